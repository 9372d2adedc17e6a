"""Further programs for the benchmark, each of which leans on one schedule. They have one size."""

import jax
import jax.numpy as jnp
from jax import lax

from cases import below, floats, program
from models import weights

MORE = {}


def more(*inputs, tolerance=1e-3):
    return program(MORE, inputs, tolerance)


@more(floats(2048, 1000))
def softmax(x):
    return jax.nn.softmax(x)


@more(floats(4096, 1000))
def sums(x):
    return x.sum(0), x.max(1), jnp.square(x).sum(), x.argmax(1)


@more(floats(2000, 2048))
def transpose(x):
    return x.T + 1


@more(floats(1 << 19))
def sort(x):
    return jnp.sort(x)


@more(floats(64, 32000))
def top_k(x):
    return lax.top_k(x, 10)


@more(floats(1 << 21), floats(512, 1024))
def cumsum(x, y):
    return x.cumsum(), y.cumsum(0)


@more(floats(8000, 256), below(8000, 16384))
def embedding(table, words):
    return jax.grad(lambda t: jnp.square(t[words]).sum())(table)


@more(floats(1 << 20), below(1000, 1 << 20))
def segment_sum(x, segments):
    return jax.ops.segment_sum(x, segments, 1000)


@more(floats(64, 32, 128), weights(384, 1024))
def lstm(xs, w):
    def cell(state, x):
        i, f, g, o = jnp.split(jnp.concatenate([x, state[0]], 1) @ w, 4, 1)
        c = jax.nn.sigmoid(f) * state[1] + jax.nn.sigmoid(i) * jnp.tanh(g)
        h = jax.nn.sigmoid(o) * jnp.tanh(c)
        return (h, c), h
    return lax.scan(cell, (jnp.zeros((32, 256)),) * 2, xs)[1]


@more(floats(8, 64, 28, 28), floats(64, 64, 3, 3), floats(128, 64, 3, 3), tolerance=0.01)
def residual_step(x, first, second):
    def layer(x, w, step):
        y = lax.conv(x, w, (step, step), "SAME")
        y = (y - y.mean((0, 2, 3), keepdims=True)) * lax.rsqrt(y.var((0, 2, 3), keepdims=True) + 1e-5)
        return jax.nn.relu(y)
    return jax.grad(lambda a, b: layer(x + layer(x, a, 1), b, 2).mean(), (0, 1))(first, second)


@more(floats(8, 56, 56, 96), floats(3, 3, 1, 96))
def depthwise(x, w):
    return lax.conv_general_dilated(x, w, (1, 1), "SAME", feature_group_count=96,
                                    dimension_numbers=("NHWC", "HWIO", "NHWC"))


@more(floats(1, 1024), weights(1024, 4096), weights(4096, 1024), floats(16, 1024, 64))
def decode(x, up, down, keys):
    shares = jax.nn.softmax(jnp.einsum("hd,hkd->hk", x.reshape(16, 64), keys) / 8)
    return jax.nn.silu(jnp.einsum("hk,hkd->hd", shares, keys).reshape(1, -1) @ up) @ down


@more(floats(1024, 3))
def nbody(places):
    apart = places[None] - places[:, None]
    return (apart * (jnp.square(apart).sum(-1, keepdims=True) + 0.01) ** -1.5).sum(1)


@more(floats(20000, 16), floats(32, 16), tolerance=0.01)
def k_means(points, centres):
    nearest = jnp.square(points[:, None] - centres).sum(-1).argmin(1)
    return jax.ops.segment_sum(points, nearest, 32) / (jnp.bincount(nearest, length=32)[:, None] + 1)


@more(floats(3))
def small_steps(state):
    def step(s, _):
        s = s + 0.001 * jnp.stack([s[1], -s[0], s[0] * s[1] - s[2]])
        return s, s
    return lax.scan(step, state, length=2000)[1]

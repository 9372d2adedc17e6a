"""Whole programs in JAX, at a small size for the tests and a realistic one for the benchmark.

Each maker returns the function, its inputs as stored.draw takes them, and a tolerance: how far a
result may be from JAX's, as a share of the result's root mean square.
"""

import jax
import jax.numpy as jnp
from jax import lax


def weights(*shape, kind="f32"):
    fan_in = 1
    for size in shape[:-1]:
        fan_in *= size
    return [kind, list(shape), round(fan_in**-0.5, 4)]


def layer(*shape):
    return [weights(*shape), ["f32", [shape[-1]], 0.1]]


def training(forward, inputs, classes):
    """One step of gradient descent. It gives the loss and the new parameters."""
    def loss(parameters, x, labels):
        scores = jax.nn.log_softmax(forward(x, *parameters))
        return -jnp.mean(jnp.sum(scores * jax.nn.one_hot(labels, classes), axis=-1))

    def step(x, labels, *parameters):
        value, gradients = jax.value_and_grad(loss)(parameters, x, labels)
        return value, *(p - 0.5 * g for p, g in zip(parameters, gradients))

    return step, [inputs[0], ["i32", inputs[0][1][:1], classes], *inputs[1:]], 2e-3


def mlp(is_large):
    batch, *sizes = (256, 784, 1024, 512, 10) if is_large else (40, 70, 48, 64, 10)

    def forward(x, w1, b1, w2, b2, w3, b3):
        return jax.nn.relu(jax.nn.relu(x @ w1 + b1) @ w2 + b2) @ w3 + b3

    parameters = [part for pair in zip(sizes, sizes[1:]) for part in layer(*pair)]
    return forward, [["f32", [batch, sizes[0]], 1], *parameters], 1e-4


def mlp_step(is_large):
    return training(*mlp(is_large)[:2], 10)


def cnn(is_large):
    batch, side, first, second, hidden = (64, 28, 32, 64, 256) if is_large else (3, 12, 8, 16, 20)

    def block(x, w, b):
        x = lax.conv_general_dilated(x, w, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        return lax.reduce_window(jax.nn.relu(x + b), -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1),
                                 "VALID")

    def forward(x, w1, b1, w2, b2, w3, b3, w4, b4):
        x = block(block(x, w1, b1), w2, b2).reshape(batch, -1)
        return jax.nn.relu(x @ w3 + b3) @ w4 + b4

    return forward, [["f32", [batch, side, side, 1], 1], *layer(3, 3, 1, first),
                     *layer(3, 3, first, second), *layer((side // 4) ** 2 * second, hidden),
                     *layer(hidden, 10)], 1e-4


def cnn_step(is_large):
    return training(*cnn(is_large)[:2], 10)


def dropout(is_large):
    def forward(key, x):
        keep = jax.random.bernoulli(jax.random.wrap_key_data(key), 0.9, x.shape)
        return jnp.where(keep, x / 0.9, 0)

    return forward, [["u32", [2], 2**31], ["f32", [1024, 1024] if is_large else [20, 33], 1]], 1e-5


def transformer(is_large):
    """A checkpointed block in bf16, with the gradients of a loss."""
    batch, length, width, heads = (4, 256, 256, 4) if is_large else (2, 24, 32, 2)

    def norm(x, scale):
        x = x.astype(jnp.float32)
        x = (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)
        return x.astype(jnp.bfloat16) * (1 + scale)

    @jax.checkpoint
    def block(parameters, x):
        scale1, qkv, out, scale2, up, down = parameters
        q, k, v = jnp.split((norm(x, scale1) @ qkv).reshape(batch, length, 3 * heads, -1), 3, axis=2)
        scores = jnp.einsum("bqhd,bkhd->bhqk", q, k).astype(jnp.float32) * (width / heads) ** -0.5
        scores = jnp.where(jnp.tri(length, dtype=bool), scores, -1e30)
        mixed = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores).astype(x.dtype), v)
        x = x + mixed.reshape(x.shape) @ out
        return x + jax.nn.gelu(norm(x, scale2) @ up) @ down

    def step(x, *parameters):
        value, gradients = jax.value_and_grad(
            lambda p: jnp.square(block(p, x).astype(jnp.float32)).mean())(parameters)
        return value, *gradients

    scale = ["bf16", [width], 0.1]
    shapes = (width, 3 * width), (width, width), (width, 4 * width), (4 * width, width)
    qkv, out, up, down = (weights(*shape, kind="bf16") for shape in shapes)
    return step, [["bf16", [batch, length, width], 1], scale, qkv, out, scale, up, down], 0.1


def stencil(is_large):
    shape, steps = ([1024, 1024], 50) if is_large else ([19, 37], 7)

    def relax(_, u):
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        return u.at[1:-1, 1:-1].set(0.2 * (u[1:-1, 1:-1] + around))

    return lambda u: lax.fori_loop(0, steps, relax, u), [["f32", shape, 1]], 1e-4


MODELS = {make.__name__: make for make in (mlp, mlp_step, cnn, cnn_step, dropout, transformer, stencil)}

"""Programs that reach each schedule, and each way to share memory. They are given as in models.py."""

import jax
import jax.numpy as jnp
from jax import lax

CASES = {}


def program(table, inputs, tolerance):
    def add(function):
        table[function.__name__] = lambda is_large: (function, list(inputs), tolerance)
    return add


def case(*inputs, tolerance=1e-4):
    return program(CASES, inputs, tolerance)


def floats(*shape, kind="f32"):
    return [kind, list(shape), 1]


def below(limit, *shape):
    return ["i32", list(shape), limit]


@case(floats(37, 300), floats(3, 2100), floats(50, 10))
def rows(x, y, z):
    centred = y - y.mean(-1, keepdims=True)
    return (jax.nn.softmax(x), x.argmax(-1), centred * lax.rsqrt(jnp.square(centred).mean(-1))[:, None],
            jax.nn.logsumexp(z, -1), (z > 1).any(-1))


@case(floats(1031, 20), floats(70001), floats(6, 5, 70))
def long_sums(x, y, z):
    return x.sum(0), x.argmin(0), y.sum() + 300, y.argmax(), jnp.square(z).sum((0, 2))


@case(floats(4099, kind="bf16"), floats(600, 3, kind="f16"), tolerance=0.01)
def small_floats(x, y):
    ones = jnp.minimum(jnp.abs(x) + 1, 1)
    return (lax.reduce(ones, jnp.bfloat16(0), lax.add, [0]), ones @ ones,
            lax.reduce(jnp.abs(y), jnp.float16(0), lax.add, [0]))


@case(floats(40, 50), floats(6, 4, 10))
def layouts(x, y):
    mixed = y.transpose(2, 0, 1).reshape(15, 16)[::-1, 1::3]
    padded = lax.pad(mixed, 2.0, [(-2, 3, 1), (1, -1, 2)])
    return (x.T + 1, jnp.concatenate([padded, padded[:, :3] * 2, padded[:, ::-1]], 1).reshape(-1)[5:],
            jnp.roll(x, (3, -7), (0, 1)), x, x[:0].sum(0), x[:0])


@case(floats(3, 40))
def many_parts(x):
    return jnp.concatenate([x[:, i % 7:i % 7 + 1 + i % 2] for i in range(40)], 1)


@case(floats(3, 700), floats(40, 3))
def running_totals(x, y):
    return x.cumsum(1), lax.cummax(y, 0, reverse=True)


@case(below(50, 2, 333), floats(2, 333), floats(9, 4))
def sorts(keys, values, z):
    return *lax.sort((keys, values), num_keys=1), *lax.top_k(values, 5), jnp.sort(z, 0)


@case(below(99, 2, 33000))
def best_few(x):
    return lax.top_k(x, 7)


@case(floats(30, 20), below(34, 100), floats(100, 20))
def scatters(table, places, updates):
    return (table[places], table.at[places].add(updates), table[:, 0].at[places].max(updates[:, 0]),
            table.at[places].set(updates),
            table[0].at[places].apply(lambda x: x * 0.5 + 1))


@case(below(7, 4200))
def scatter_in_turns(places):
    return jnp.ones(7, jnp.uint32).at[places].apply(lambda x: x * 3 + 1)


@case(floats(2, 9, 8, 3))
def pooling(x):
    def pool(x):
        return lax.reduce_window(x, -jnp.inf, lax.max, (1, 3, 2, 1), (1, 2, 3, 1),
                                 ((0, 0), (1, 1), (1, 0), (0, 0)))
    return jax.value_and_grad(lambda x: jnp.square(pool(x)).sum())(x)


@case(floats(3, 16, 11, 13), floats(24, 8, 3, 2), floats(16, 1, 3, 3))
def convolutions(x, w, depthwise):
    def loss(x, w, depthwise):
        x = lax.conv_general_dilated(x, depthwise, (1, 1), "SAME", feature_group_count=16)
        y = lax.conv_general_dilated(x, w, (2, 1), ((2, 0), (1, 1)), rhs_dilation=(1, 2),
                                     feature_group_count=2)
        return jnp.square(y).mean()
    return jax.grad(loss, (0, 1, 2))(x, w, depthwise)


@case(floats(3, 33, 2, 40), floats(2, 40, 3, 21), floats(2300, 9), floats(2300, 10))
def products(a, b, c, d):
    return jnp.tanh(jnp.einsum("bmhk,hkbn->nbhm", a, b) * 0.1), c.T @ d, c @ c[0], c[:, 0] @ d


@case(floats(5, 48, 48), floats(32, 48))
def scan_of_layers(stack, x):
    def layer(x, w):
        y = jnp.tanh(x @ w * 0.2)
        return y, y.sum(0)
    return lax.scan(layer, x, stack)


@case(floats(2000), floats(6))
def update_in_a_branch(log, values):
    def step(i, log):
        return lax.cond(values[i] > 0, lambda: log.at[i].set(log[i + 1] + values[i]), lambda: log)
    return lax.fori_loop(0, 6, step, log)


@case(floats(20), floats(20), below(5))
def carried_values(a, b, turns):
    def inner(_, u):
        return jnp.roll(u, 1) * 0.9

    def outer(i, state):
        older, old, log, _ = state
        new = lax.fori_loop(0, i, inner, old) + older
        log = lax.cond(new[0] > 0, lambda: log.at[i].set(log[i - 1] + new[1]), lambda: log)
        return old, new, log, a

    state = lax.fori_loop(0, turns + 2, outer, (a, b, jnp.zeros(9), b))
    shrunk = lax.while_loop(lambda x: jnp.abs(x).max() > 0.01, lambda x: x * 0.5, state[1])
    return *state, shrunk, state[1]

#!/usr/bin/env python3
"""Prints random small programs as JAX exports them, each with JAX's results in checks.

`pipectl run` takes the output. Case N of a family depends on the seed, the family and N alone.
"""

import argparse
import re
import zlib

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax

jax.config.update("jax_enable_x64", True)

BF16 = jnp.bfloat16
FLOATS = [np.float32, np.float32, np.float64, np.float16, BF16]
SIGNED = [np.int8, np.int16, np.int32, np.int64]
INTEGERS = [*SIGNED, np.uint8, np.uint16, np.uint32, np.uint64]
NUMBERS = FLOATS + INTEGERS
ANY = [*NUMBERS, np.bool_]
FAMILIES = {}


class Dice:
    def __init__(self, *seed):
        self.random = np.random.default_rng(seed)

    def int(self, low, high):
        return int(self.random.integers(low, high + 1))

    def ints(self, count, low, high):
        return tuple(self.int(low, high) for _ in range(count))

    def pick(self, choices):
        return choices[self.int(0, len(choices) - 1)]

    def order(self, count):
        return tuple(int(i) for i in self.random.permutation(count))

    def some(self, count):
        return tuple(sorted(self.order(count)[: self.int(0, count)]))

    def shape(self, low=0, high=3):
        return self.ints(self.int(low, high), 1, 4)

    def small(self, shape, kind, low=-4, high=4):
        """Whole numbers, whose sums are exact in any order."""
        if np.dtype(kind).kind in "ub":
            low = max(low, 0)
        return np.asarray(self.random.integers(low, high + 1, shape)).astype(kind)

    def reals(self, shape, kind, low=-4.0, high=4.0):
        return np.asarray(self.random.uniform(low, high, shape)).astype(kind)

    def edgy(self, shape, kind):
        """Ordinary values among those at which the rules change."""
        if kind == np.bool_:
            return self.small(shape, kind, 0, 1)
        if kind in FLOATS:
            edges = [0, -0.0, 1, -1, 0.5, -2.5, 3.5, 300, -200, 6e4, np.inf, -np.inf, np.nan]
            usual = self.reals(shape, kind)
        else:
            limits = np.iinfo(kind)
            edges = [0, 1, limits.min, limits.max, limits.bits, -1 if limits.min else 2]
            usual = self.small(shape, kind, -70, 70)
        special = self.random.choice(np.array(edges, dtype=kind), shape)
        return np.where(self.random.random(shape) < 0.5, special, usual).astype(kind)


def family(function):
    """A family takes dice, and gives a function, its inputs, and how inexact it may be."""
    FAMILIES[function.__name__] = function
    return function


def elementwise(names, kinds, arity, slack=0):
    for name in names.split():

        def make(d, name=name):
            kind = d.pick(kinds)
            return getattr(lax, name), [d.edgy((12,), kind) for _ in range(arity)], slack

        FAMILIES[name if name not in FAMILIES else name + "_int"] = make


def smooth(names, low, high, slack):
    for name in names.split():

        def make(d, name=name):
            x = d.reals((8,), d.pick(FLOATS), low, high)
            return getattr(lax, name), [x], slack

        FAMILIES[name] = make


elementwise("add sub mul max min rem", FLOATS, 2)
elementwise("div atan2 pow", FLOATS, 2, 8)
elementwise("add sub mul max min rem div", INTEGERS, 2)
elementwise("eq ne lt le gt ge", ANY, 2)
elementwise("bitwise_and bitwise_or bitwise_xor", [*INTEGERS, np.bool_], 2)
elementwise("shift_left shift_right_logical shift_right_arithmetic", INTEGERS, 2)
elementwise("bitwise_not clz population_count", INTEGERS, 1)
elementwise("neg abs sign", FLOATS + SIGNED, 1)
elementwise("floor ceil round is_finite square", FLOATS, 1)
elementwise("sqrt rsqrt cbrt log log1p tanh logistic erf erfc atan asinh sin cos", FLOATS, 1, 8)
elementwise("clamp", NUMBERS, 3)
smooth("exp exp2 expm1 sinh cosh", -4, 4, 16)
smooth("tan asin acos atanh erf_inv", -0.999, 0.999, 16)
smooth("acosh", 1, 9, 16)
smooth("lgamma digamma", -3, 12, 200)
smooth("bessel_i1e", -30, 30, 16)


@family
def zeta(d):
    kind = d.pick([np.float32, np.float64])
    return lax.zeta, [d.reals((6,), kind, 1.2, 6), d.reals((6,), kind, 0.8, 9)], 200


@family
def polygamma(d):
    kind = d.pick([np.float32, np.float64])
    return lax.polygamma, [d.small((6,), kind, 0, 3), d.reals((6,), kind, 0.8, 9)], 200


@family
def nextafter(d):
    kind = d.pick(FLOATS)
    return lax.nextafter, [d.reals((8,), kind), d.edgy((8,), kind)], 0


@family
def integer_power(d):
    kind = d.pick(INTEGERS)
    return jnp.power, [d.edgy((8,), kind), d.small((8,), kind, 0, 40)], 0


@family
def convert(d):
    to = d.pick(ANY)
    return lambda x: lax.convert_element_type(x, to), [d.edgy((16,), d.pick(ANY))], 0


@family
def bitcast(d):
    source, to = d.pick(INTEGERS), d.pick(INTEGERS)
    parts = np.dtype(to).itemsize // np.dtype(source).itemsize
    shape = d.shape(0, 2) + ((parts,) if parts > 1 else ())
    return lambda x: lax.bitcast_convert_type(x, to), [d.edgy(shape, source)], 0


@family
def reduce_precision(d):
    bits = d.int(2, 8), d.int(1, 12)
    return lambda x: lax.reduce_precision(x, *bits), [d.edgy((16,), d.pick(FLOATS))], 0


@family
def select(d):
    shape, kind = d.shape(), d.pick(ANY)
    which = d.edgy(d.pick([shape, ()]), np.bool_)
    return lax.select, [which, d.edgy(shape, kind), d.edgy(shape, kind)], 0


@family
def layout(d):
    shape = d.shape(1, 3)
    rank = len(shape) + 1
    order, flipped, new = d.order(rank), d.some(rank), d.int(0, rank - 1)

    def f(x):
        x = jnp.repeat(jnp.expand_dims(x, new), 2, new)
        x = x + lax.broadcasted_iota(x.dtype, x.shape, order[0])
        return lax.rev(lax.transpose(x, order), flipped).reshape(2, -1)

    return f, [d.small(shape, d.pick(NUMBERS))], 0


@family
def slice_and_join(d):
    shape = d.ints(d.int(1, 3), 1, 5)
    start = [d.int(0, size) for size in shape]
    limit = [d.int(first, size) for first, size in zip(start, shape, strict=True)]
    strides, along = d.ints(len(shape), 1, 3), d.int(0, len(shape) - 1)

    def f(x):
        part = lax.slice_in_dim(x, start[along], limit[along], axis=along)
        return lax.slice(x, start, limit, strides), lax.concatenate([part, x, part], along)

    return f, [d.edgy(shape, d.pick(ANY))], 0


@family
def pad(d):
    shape, kind = d.ints(d.int(1, 2), 2, 4), d.pick(ANY)
    widths = [(d.int(-1, 2), d.int(-1, 2), d.int(0, 2)) for _ in shape]
    return lambda x, y: lax.pad(x, y, widths), [d.edgy(shape, kind), d.edgy((), kind)], 0


@family
def dynamic_slices(d):
    shape, kind = d.shape(1, 3), d.pick(ANY)
    sizes = [d.int(1, size) for size in shape]

    def f(x, update, starts):
        starts = list(starts)
        return lax.dynamic_slice(x, starts, sizes), lax.dynamic_update_slice(x, update, starts)

    starts = d.small((len(shape),), d.pick(INTEGERS), -6, 6)
    return f, [d.edgy(shape, kind), d.edgy(sizes, kind), starts], 0


@family
def reduce(d):
    shape = d.shape(1, 4)
    axes = d.some(len(shape))
    how = d.pick([jnp.sum, jnp.max, jnp.min, jnp.any, jnp.all])
    make = d.small if how is jnp.sum else d.edgy
    return lambda x: how(x, axes), [make(shape, d.pick(ANY))], 0


@family
def arg_extreme(d):
    shape = d.shape(1, 3)
    axis, how = d.int(0, len(shape) - 1), d.pick([jnp.argmax, jnp.argmin])
    return lambda x: how(x, axis), [d.edgy(shape, d.pick(NUMBERS))], 0


@family
def reduce_window(d):
    rank = d.int(1, 2)
    window = [d.ints(rank, 1, 3), d.ints(rank, 1, 2), [d.ints(2, 0, 2) for _ in range(rank)]]
    window += [d.ints(rank, 1, 2), d.ints(rank, 1, 2)]
    kind = d.pick([np.float32, np.int32, np.float64])
    start, how = d.pick([(0, lax.add), (-9, lax.max)])
    x = d.small(d.ints(rank, 3, 6), kind)
    return lambda x: lax.reduce_window(x, kind(start), how, *window), [x], 0


@family
def cumulative(d):
    shape = d.shape(1, 2)
    how, axis, backwards = d.pick([lax.cumsum, lax.cummax]), d.int(0, len(shape) - 1), d.int(0, 1)
    return lambda x: how(x, axis, bool(backwards)), [d.small(shape, d.pick(NUMBERS))], 0


@family
def long_cumulative(d):
    shape, axis = d.pick([((d.int(64, 90), 2), 0), ((2, d.int(64, 90)), 1), ((1100,), 0)])
    how, backwards = d.pick([lax.cumsum, lax.cumsum, lax.cummin]), d.int(0, 1)
    return lambda x: how(x, axis, bool(backwards)), [d.small(shape, np.int8)], 0


@family
def select_and_scatter(d):
    window = d.ints(2, 1, 3), d.ints(2, 1, 2), d.pick(["SAME", "VALID"])

    def loss(x):
        pooled = lax.reduce_window(x, -np.inf, lax.max, *window)
        return jnp.sum(pooled * pooled)

    return jax.grad(loss), [d.small(d.ints(2, 3, 6), np.float32)], 0


@family
def sort(d):
    shape, keys = d.ints(d.int(1, 2), 1, 7), d.int(1, 2)
    axis = d.int(0, len(shape) - 1)
    inputs = [d.edgy(shape, d.pick(ANY)) for _ in range(keys + d.int(0, 1))]
    return lambda *x: lax.sort(x, axis, True, keys), inputs, 0


@family
def top_k(d):
    k, shape = d.int(1, 5), (*d.shape(0, 1), d.int(5, 9))
    return lambda x: lax.top_k(x, k), [d.small(shape, d.pick(NUMBERS))], 0


def indexing(d):
    """An operand's shape, a slice's, the indices, and the fields that gather and scatter share."""
    shape = d.ints(d.int(1, 3), 2, 4)
    order = d.order(len(shape))
    batched = order[: d.int(0, min(1, len(shape) - 1))]
    others = order[len(batched) :]
    mapped = others[: d.int(1, len(others))]
    collapsed = tuple(sorted(i for i in others if d.int(0, 1)))
    sizes = [1 if i in collapsed + batched else d.int(1, size) for i, size in enumerate(shape)]
    batch = list(d.ints(d.int(0, 2), 1, 3))
    places = tuple(d.int(0, len(batch)) for _ in batched)
    for place, i in zip(places, batched, strict=True):
        batch.insert(place, shape[i])
    kept = len(others) - len(collapsed)
    window = tuple(sorted(d.order(len(batch) + kept)[:kept]))
    indices = d.small((*batch, len(mapped)), d.pick([np.int32, np.int64, np.uint32]), -1, 3)
    return shape, sizes, indices, (window, collapsed, mapped, batched, places)


@family
def gather(d):
    shape, sizes, indices, fields = indexing(d)
    numbers = lax.GatherDimensionNumbers(*fields)

    def f(x, at):
        return lax.gather(x, at, numbers, sizes, mode="promise_in_bounds")

    return f, [d.edgy(shape, d.pick(ANY)), indices], 0


@family
def scatter(d):
    shape, sizes, indices, fields = indexing(d)
    kind, how = d.pick(NUMBERS), d.pick([lax.scatter_add, lax.scatter_max, lax.scatter_min])
    x = d.small(shape, kind)
    updates = lax.gather(x, indices, lax.GatherDimensionNumbers(*fields), sizes).shape
    numbers = lax.ScatterDimensionNumbers(*fields)
    return lambda *x: how(*x, numbers), [x, indices, d.small(updates, kind)], 0


@family
def dot_general(d):
    batch, summed = d.shape(0, 1), d.shape(0, 2)
    shared = len(batch) + len(summed)
    kind, result = d.pick(
        [(kind, None) for kind in (*FLOATS, np.int32, np.uint8, np.bool_)]
        + [(BF16, np.float32), (np.int8, np.int32), (np.float32, np.float64)]
    )
    inputs, places = [], []
    for _ in range(2):
        shape = batch + summed + d.shape(0, 2)
        order = d.order(len(shape))
        inputs.append(d.small([shape[i] for i in order], kind, -3, 3))
        places.append([order.index(i) for i in range(shared)])
    numbers = [p[len(batch) :] for p in places], [p[: len(batch)] for p in places]
    precision = d.pick([None, "highest", "F32_F32_F32" if kind == np.float32 else "high"])
    return lambda x, y: lax.dot_general(x, y, numbers, precision, result), inputs, 0


@family
def convolution(d):
    rank, kind = d.int(1, 2), d.pick([np.float32, np.float32, np.float64, np.int32, BF16])
    features, batches = d.pick([(1, 1), (1, 1), (2, 1), (1, 2)])
    taken = d.int(1, 2)
    shapes = [
        (batches * d.int(1, 2), features * taken, *d.ints(rank, 3, 5)),
        (features * batches * d.int(1, 2), taken, *d.ints(rank, 1, 2)),
    ]
    orders = [d.order(rank + 2) for _ in range(3)]
    numbers = lax.ConvDimensionNumbers(*[tuple(map(o.index, range(rank + 2))) for o in orders])
    inputs = [d.small([s[i] for i in o], kind, -2, 2) for s, o in zip(shapes, orders, strict=False)]
    window = [d.ints(rank, 1, 2), [(d.int(-1, 2), d.int(1, 2)) for _ in range(rank)]]
    window += [d.ints(rank, 1, 2), d.ints(rank, 1, 2)]
    return lambda *x: lax.conv_general_dilated(*x, *window, numbers, features, batches), inputs, 0


@family
def loops(d):
    trips = d.int(0, 4)

    def f(x, bound):
        x = lax.fori_loop(0, trips, lambda i, y: y + i.astype(y.dtype), x)
        x = lax.fori_loop(0, bound, lambda _, y: y[::-1] + 1, x)
        return lax.while_loop(lambda y: jnp.sum(y) < 60, lambda y: y + 3, x)

    return f, [d.small(d.shape(1, 2), d.pick([np.float32, np.int32])), d.small((), np.int64)], 0


@family
def scan(d):
    backwards = bool(d.int(0, 1))

    def f(x):
        return lax.scan(lambda a, row: (a + row, a * row), x[0], x, reverse=backwards)

    return f, [d.small(d.shape(1, 3), d.pick([np.float32, np.int32]))], 0


@family
def branches(d):
    def f(x, which):
        x = lax.cond(x.ravel()[0] > 0, lambda y: y * 2, lambda y: y - 1, x)
        return lax.switch(which, [jnp.negative, lambda y: y, jnp.zeros_like], x)

    return f, [d.small(d.shape(), np.float32), d.small((), np.int32, -1, 3)], 0


@family
def wrappers(d):
    mesh = jax.sharding.Mesh(np.array(jax.devices()[:1]), ("x",))
    sharding = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("x"))
    twice = lax.composite(lambda x: x + x, "test.twice")

    def f(x):
        x, y = lax.optimization_barrier((twice(x), x))
        return lax.with_sharding_constraint(x * y, sharding)

    return f, [d.small(d.shape(1, 2), np.float32)], 0


@family
def random_bits(d):
    how = d.pick(list(lax.RandomAlgorithm))
    narrow = [] if how == lax.RandomAlgorithm.RNG_THREE_FRY else [np.uint8, np.uint16]
    shape, kind = d.ints(d.int(0, 3), 1, 5), d.pick([np.uint32, np.uint64, *narrow])
    return lambda key: lax.rng_bit_generator(key, shape, kind, how), [d.edgy((4,), np.uint32)], 0


@family
def random_numbers(d):
    how = d.pick([jax.random.normal, jax.random.uniform])
    return lambda key: how(key, (5,), np.float32), [d.edgy((2,), np.uint32)], 16


def type_of(x):
    names = {"bool": "i1", "bfloat16": "bf16"}
    name = names.get(x.dtype.name) or re.sub("loat|nt", "", x.dtype.name)
    return f"tensor<{''.join(f'{size}x' for size in x.shape)}{name}>"


def literal(x):
    if not x.size:
        return f"dense<> : {type_of(x)}"
    if x.dtype == np.bool_:
        return f"dense<{str(x.tolist()).lower()}> : {type_of(x)}"
    return f'dense<"0x{x.tobytes().hex()}"> : {type_of(x)}'


def checks(name, expected, slack):
    """Slack counts units in the last place of the larger of 1 and the expected value."""
    if not slack:
        return [f"check.expect_eq_const {name}, {literal(expected)}"]
    wide = expected.astype(np.float64)
    scale = np.where(np.isfinite(wide), 2 ** np.ceil(np.log2(np.fmax(abs(wide), 1))), 2)
    inverse = np.fmax(1 / scale, 2.0**-14 if expected.dtype == np.float16 else 0)
    units = min(slack, 2) if expected.dtype.itemsize == 2 else slack
    tolerance = units * float(jnp.finfo(expected.dtype).eps)
    scaled, tag = (wide * inverse).astype(expected.dtype), name.replace("#", "_")
    return [
        f"{tag}_by = stablehlo.constant {literal(inverse.astype(expected.dtype))}",
        f"{tag}_to = stablehlo.multiply {name}, {tag}_by : {type_of(expected)}",
        f"check.expect_almost_eq_const {tag}_to, {literal(scaled)}, tolerance = {tolerance:.3e}",
    ]


def export(name, seed, number, generic):
    function, inputs, slack = FAMILIES[name](Dice(seed, zlib.crc32(name.encode()), number))
    lowered = jax.jit(function, keep_unused=True).lower(*inputs)
    results = [np.asarray(x) for x in jax.tree.leaves(lowered.compile()(*inputs))]
    lines = [f"%in{i} = stablehlo.constant {literal(x)}" for i, x in enumerate(inputs)]
    arguments = ", ".join(f"%in{i}" for i in range(len(inputs)))
    types = [", ".join(map(type_of, values)) for values in (inputs, results)]
    lines.append(f"%out:{len(results)} = call @case({arguments}) : ({types[0]}) -> ({types[1]})")
    for i, result in enumerate(results):
        lines += checks(f"%out#{i}", result, slack)
    module = lowered.compiler_ir("stablehlo").operation.get_asm(print_generic_op_form=generic)
    module = module.replace("public @main", "private @case").replace('"main"', '"case"')
    body = "".join(f"  {line}\n" for line in lines)
    return f"// {name} {number}\n{module.strip()}\nfunc.func @main() {{\n{body}  return\n}}\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="*", help="by default, all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=1, help="cases of each family")
    parser.add_argument("--generic", action="store_true", help="print MLIR's generic form")
    options = parser.parse_args()
    parts = [
        export(name, options.seed, number, options.generic)
        for name in options.families or FAMILIES
        for number in range(options.count)
    ]
    print(f"// Made by stablehlo_cases.py with JAX {jax.__version__}, from seed {options.seed}.")
    print("// -----\n".join(parts), end="")


if __name__ == "__main__":
    with np.errstate(all="ignore"):
        main()

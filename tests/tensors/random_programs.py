"""Runs random programs on integers, and compares each result exactly with NumPy's.

They mix layout ops, reductions, products, updates, loops and branches over shared values, which
tests fusion, the algebra of positions and the sharing of memory. A failed program is printed.
"""

import argparse
import itertools
import math
import pathlib
import random
import tempfile

import numpy

import stored

SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 33, 48, 70]
MOST_ELEMENTS = 12000
NAMES = itertools.count()


def type_of(shape, element="i32"):
    return "tensor<" + "".join(f"{size}x" for size in shape) + element + ">"


def types(values):
    return ", ".join(type_of(value.shape) for value in values)


def names(values):
    return ", ".join(value.name for value in values)


def array(numbers):
    return "array<i64" + (": " + ", ".join(map(str, numbers)) if len(numbers) else "") + ">"


class Value:
    def __init__(self, shape):
        self.name, self.shape, self.size = f"%v{next(NAMES)}", tuple(shape), math.prod(shape)


def combiner(name):
    x, y, z = Value(()), Value(()), Value(())
    return (f"({{ ^bb0({x.name}: tensor<i32>, {y.name}: tensor<i32>): "
            f"{z.name} = stablehlo.{name} {x.name}, {y.name} : tensor<i32> "
            f"stablehlo.return {z.name} : tensor<i32> }})")


class Region:
    """Ops as lines of text, and as steps that fill a dictionary with NumPy's values."""

    def __init__(self, dice, values, depth):
        self.dice, self.values, self.depth = dice, list(values), depth
        self.lines, self.steps = [], []

    def run(self, known, results):
        for step in self.steps:
            step(known)
        return [known[value] for value in results]

    def op(self, name, operands, function, rest=""):
        shape = function(*(numpy.zeros(x.shape, "int32") for x in operands)).shape
        result = Value(shape)
        self.lines.append(f'{result.name} = "stablehlo.{name}"({names(operands)}) {rest} : '
                          f"({types(operands)}) -> {type_of(shape)}")
        self.steps.append(lambda known: known.update(
            {result: numpy.asarray(function(*(known[x] for x in operands))).astype("int32")}))
        return result

    def pick(self):
        return self.dice.choice(self.values[-4:] if self.dice.random() < 0.7 else self.values)

    def constant(self, number):
        return self.op("constant", [], lambda: numpy.array(number),
                       f"{{value = dense<{number}> : tensor<i32>}}")

    def reshape(self, x, shape):
        return self.op("reshape", [x], lambda a: a.reshape(shape))

    def slice(self, x, cuts):
        lists = [array([getattr(cut, part) for cut in cuts]) for part in ("start", "stop", "step")]
        return self.op("slice", [x], lambda a: a[tuple(cuts)],
                       "{{start_indices = {}, limit_indices = {}, strides = {}}}".format(*lists))

    def spread(self, x, shape):
        return self.op("broadcast_in_dim", [x], lambda a: numpy.broadcast_to(a, shape),
                       f"{{broadcast_dimensions = {array(range(len(shape))[len(shape) - len(x.shape):])}}}")

    def shaped(self, shape):
        """Some value, made to have that shape."""
        size = math.prod(shape)
        equal = [x for x in self.values if x.size == size]
        if equal and self.dice.random() < 0.8:
            return self.reshape(self.dice.choice(equal[-3:]), shape)
        x = self.pick()
        x = self.spread(self.reshape(x, [x.size]), [-(-size // x.size), x.size])
        return self.reshape(self.slice(self.reshape(x, [x.size]), [slice(0, size, 1)]), shape)

    def make_map(self, x, other=None):
        name, function = self.dice.choice([("add", numpy.add), ("xor", numpy.bitwise_xor),
                                           ("multiply", numpy.multiply), ("subtract", numpy.subtract)])
        return self.op(name, [x, other or self.shaped(x.shape)], function)

    def make_reshape(self, x):
        first = self.dice.choice([size for size in SIZES if x.size % size == 0])
        second = self.dice.choice([size for size in SIZES if x.size // first % size == 0])
        return self.reshape(x, self.dice.sample([first, second, x.size // first // second], 3))

    def make_transpose(self, x):
        order = self.dice.sample(range(len(x.shape)), len(x.shape))
        return self.op("transpose", [x], lambda a: a.transpose(order), f"{{permutation = {array(order)}}}")

    def axes(self, x):
        return tuple(i for i in range(len(x.shape)) if self.dice.random() < 0.5)

    def make_reverse(self, x):
        axes = self.axes(x)
        return self.op("reverse", [x], lambda a: numpy.flip(a, axes), f"{{dimensions = {array(axes)}}}")

    def make_slice(self, x):
        return self.slice(x, [slice(self.dice.randrange(min(size, 3)), size, self.dice.choice([1, 1, 2]))
                              for size in x.shape])

    def make_pad(self, x):
        low, high, gaps = ([self.dice.choice([0, 0, 1, 2]) for _ in x.shape] for _ in range(3))

        def pad(a, filler):
            ends = [start + (size - 1) * (gap + 1) + 1 for start, size, gap in zip(low, a.shape, gaps)]
            result = numpy.full(numpy.add(ends, high).tolist(), filler)
            result[tuple(slice(start, end, gap + 1) for start, end, gap in zip(low, ends, gaps))] = a
            return result

        return self.op("pad", [x, self.shaped(())], pad,
                       f"{{edge_padding_low = {array(low)}, edge_padding_high = {array(high)}, "
                       f"interior_padding = {array(gaps)}}}")

    def make_concatenate(self, x):
        axis = self.dice.randrange(len(x.shape))
        other = self.shaped(x.shape[:axis] + (self.dice.choice(SIZES[:6]),) + x.shape[axis + 1:])
        return self.op("concatenate", [x, other, x][:self.dice.choice([2, 3])],
                       lambda *all: numpy.concatenate(all, axis), f"{{dimension = {axis} : i64}}")

    def make_reduce(self, x):
        axes = self.dice.choice([self.axes(x), (len(x.shape) - 1,)])
        name, function = self.dice.choice([("add", numpy.add), ("maximum", numpy.maximum)])
        total = self.op("reduce", [x, self.constant(self.dice.choice([0, 7]))],
                        lambda a, first: function(first, function.reduce(a, axes, "int32")),
                        f"{combiner(name)} {{dimensions = {array(axes)}}}")
        self.values.append(total)
        kept = self.reshape(total, [1 if i in axes else size for i, size in enumerate(x.shape)])
        return self.make_map(x, self.spread(kept, x.shape))

    def make_dot(self, x):
        axis = self.dice.randrange(len(x.shape))
        other = self.shaped([x.shape[axis], self.dice.choice(SIZES)])
        return self.op("dot_general", [x, other], lambda a, b: numpy.tensordot(a, b, (axis, 0)),
                       f"{{dot_dimension_numbers = #stablehlo.dot<lhs_contracting_dimensions = [{axis}], "
                       "rhs_contracting_dimensions = [0]>}")

    def make_update(self, x):
        sizes = [self.dice.choice([1, size, self.dice.randint(1, size)]) for size in x.shape]
        starts = [self.dice.choice([self.constant(1), self.shaped(())]) for _ in sizes]

        def window(at):
            low = numpy.clip(at, 0, numpy.subtract(x.shape, sizes))
            return tuple(map(slice, low, low + sizes))

        def update(a, piece, *at):
            a = a.copy()
            a[window(at)] = piece
            return a

        piece = self.op("dynamic_slice", [x, *starts[::-1]], lambda a, *at: a[window(at)],
                        f"{{slice_sizes = {array(sizes)}}}")
        self.values.append(piece)
        return self.op("dynamic_update_slice", [x, self.make_map(piece), *starts], update)

    def inner(self, arguments, shapes):
        region = Region(self.dice, self.values + arguments, self.depth + 1)
        region.grow(self.dice.randint(0, 4))
        results = [self.dice.choice([x for x in region.values if x.shape == shape][-3:])
                   if self.dice.random() < 0.6 else region.make_map(region.shaped(shape))
                   for shape in shapes]
        return region, results

    def make_loop(self, x):
        first = [x, self.shaped(x.shape), self.pick()][:self.dice.randint(1, 3)]
        counter = Value(())
        arguments = [counter, *(Value(value.shape) for value in first)]
        turns = self.dice.randint(0, 3)
        zero, one, limit = self.constant(0), self.constant(1), self.constant(turns)
        body, results = self.inner(arguments, [value.shape for value in first])
        following = [body.op("add", [counter, one], numpy.add), *results]
        last = [Value(value.shape) for value in arguments]
        pairs = ", ".join(f"{a.name} = {b.name}" for a, b in zip(arguments, [zero, *first]))
        self.lines += [f"{names(last)} = stablehlo.while({pairs}) : {types(last)} cond {{",
                       f"%go = stablehlo.compare LT, {counter.name}, {limit.name} : "
                       "(tensor<i32>, tensor<i32>) -> tensor<i1>", "stablehlo.return %go : tensor<i1>",
                       "} do {", *body.lines, f"stablehlo.return {names(following)} : {types(last)}", "}"]

        def step(known):
            state = [known[value] for value in (zero, *first)]
            for _ in range(turns):
                state = body.run(known | dict(zip(arguments, state)), following)
            known.update(zip(last, state))

        self.steps.append(step)
        self.values += last[2:]
        return last[1]

    def make_case(self, x):
        choice = self.op("and", [self.shaped(()), self.constant(1)], numpy.bitwise_and)
        results = [Value(x.shape), Value(x.shape)]
        branches = [self.inner([], [x.shape, x.shape]) for _ in range(2)]
        texts = ["\n".join([*region.lines, f"stablehlo.return {names(given)} : {types(given)}"])
                 for region, given in branches]
        self.lines.append(f'{names(results)} = "stablehlo.case"({choice.name}) ({{\n{texts[0]}\n}}, '
                          f"{{\n{texts[1]}\n}}) : (tensor<i32>) -> ({types(results)})")

        def step(known):
            region, given = branches[int(known[choice])]
            known.update(zip(results, region.run(dict(known), given)))

        self.steps.append(step)
        self.values.append(results[1])
        return results[0]

    def grow(self, count):
        makers = [getattr(self, name) for name in dir(self) if name.startswith("make_")
                  and (self.depth < 2 or name not in ("make_loop", "make_case"))]
        for _ in range(count):
            x = self.pick()
            if not x.shape:
                x = self.make_reshape(x)
                self.values.append(x)
            made = self.dice.choice(makers + [self.make_map] * 2)(x)
            if made.size <= MOST_ELEMENTS:
                self.values.append(made)


def check(seed, backend):
    dice = random.Random(seed)
    shapes = [dice.choices(SIZES[:8], k=dice.randint(0, 1)) + dice.choices(SIZES, k=2) for _ in range(2)]
    parameters = [Value(shape) for shape in shapes]
    body = Region(dice, parameters, 0)
    body.grow(12)
    results = body.values[-2:] + dice.choices(body.values, k=2)
    signature = ", ".join(f"{x.name}: {type_of(x.shape)}" for x in parameters)
    text = "\n".join([f"func.func @main({signature}) -> ({types(results)}) {{", *body.lines,
                      f"return {names(results)} : {types(results)}", "}"])
    arrays = stored.draw([["i32", shape, 9] for shape in shapes])
    expected = body.run(dict(zip(parameters, arrays)), results)
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "random.mlir")
        path.write_text(text)
        try:
            _, found = stored.pipectl("run", path, arrays, len(results), folder, "--backend", backend)
            wrong = [x.name for x, a, b in zip(results, found, expected) if not numpy.array_equal(a, b)]
        except RuntimeError as error:
            wrong = error
    if wrong:
        print(f"// Seed {seed} failed: {wrong}\n{text}", flush=True)
    return not wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", required=True)
    parser.add_argument("first", type=int, help="seed")
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    numpy.seterr(over="ignore")
    return not all([check(options.first + i, options.backend) for i in range(options.count)])


if __name__ == "__main__":
    raise SystemExit(main())

"""Seeded random kernels with affine accesses, which are free of races by construction."""

import math
import random
import re


class Kernel:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.extents = {}  # of the variables in scope
        self.most_read = 0
        self.names = 0

    def name(self, letter):
        self.names += 1
        return f"{letter}{self.names}"

    def affine(self, factors):
        """A sum of variables, with its least and greatest value."""
        count = self.random.randint(1, min(3, len(self.extents)))
        names = self.random.sample(sorted(self.extents), count)
        chosen = [(self.random.choice(factors), name) for name in names]
        ends = [factor * (self.extents[name] - 1) for factor, name in chosen]
        text = " + ".join(f"{factor} * {name}" for factor, name in chosen)
        return text, sum(min(end, 0) for end in ends), sum(max(end, 0) for end in ends)

    def load(self):
        text, low, high = self.affine([1, 1, 1, -1, 2, 3, -7, 12, 12, 24, 144])
        offset = self.random.randint(0, 3) - low
        self.most_read = max(self.most_read, high + offset)
        text = f"{text} + {offset}"
        divisor = self.random.randint(2, 9)
        plain = [text] * 6
        others = [f"({text}) / {divisor}", f"({text}) % {divisor}", f"min({text}, {divisor * 3})"]
        return f"{self.random.choice('ab')}[{self.random.choice(plain + others)}]"

    def condition(self):
        text, low, high = self.affine([1, 1, -1, 2])
        relation = self.random.choice(["<", "<=", ">", ">=", "!=", "=="])
        test = f"{text} {relation} {self.random.randint(low, high)}"
        kind = self.random.randrange(8)
        if kind < 2:
            return f"({test} {'&&' if kind else '||'} {self.condition()})"
        return f"{self.load()} > 0" if kind == 2 else test

    def value(self, depth=2):
        kind = self.random.randrange(6) if depth else 0
        if kind < 2:
            return self.load()
        left, right = self.value(depth - 1), self.value(depth - 1)
        if kind == 2:
            return f"({self.condition()} ? {left} : {self.random.choice([right, '0u'])})"
        return f"({left} {self.random.choice('+-***')} {right})"

    def open_loop(self):
        name, extent = self.name("k"), self.random.randint(1, 12)
        outer = self.random.choice(sorted(self.extents))
        step = self.random.choice([1, 1, 1, 2, 3])
        heads = [
            f"{name} = 0; {name} < {extent}; {name} += {step}",
            f"{name} = 0; {name} < {extent}; {name}++",
            f"{name} = {extent - 1}; {name} >= 0; {name} -= {step}",
            f"{name} = {outer}; {name} < {extent}; {name} += {step}",
            f"{name} = 0; {name} < min({outer}, {extent}); {name}++",
        ]
        self.lines.append(f"for (int {self.random.choice(heads)}) {{")
        self.extents[name] = extent
        if self.random.randrange(6) == 0:
            self.lines.append(f"if ({name} + {outer} > {self.random.randint(0, 12)}) break;")
        return name

    def close(self, name=None):
        self.extents.pop(name, None)
        self.lines.append("}")

    def place(self):
        """One of the thread's own four elements, or its variable."""
        loops = [name for name in self.extents if name[0] == "k"]
        parts = ["0", "0", "1"] + [f"({name} + {self.random.randrange(2)}) % 4" for name in loops]
        parts += [name for name in loops if self.extents[name] <= 4]
        part = self.random.choice(parts)
        return self.random.choice([f"out[own + step * ({part})]", f"kept[{part}]", "sum"])

    def run_of_stores(self):
        """As a vector's parts are stored, but at times with one out of step."""
        value, update = self.value(1), self.random.choice(["=", "+="])
        place = self.random.choice(["kept[{}]", "out[own + step * {}]"])
        for part in range(self.random.randint(2, 4)):
            shift = self.random.choice([part, part, part, 3])
            self.lines.append(f"{place.format(part)} {update} {value.replace(']', f' + {shift}]')};")

    def fetch_ahead(self, halves, barrier=""):
        """Each trip leaves a value for the next, but at times not quite as a prefetch would."""
        pick = self.random
        trip, half, trips = self.name("k"), self.name("h"), pick.randint(1, 24)
        self.extents[trip] = trips + 2
        value = self.value(1)
        self.extents[trip] = trips
        guard = pick.choice(["1", f"{trip} + 1 < {trips}", f"{trip} + 1 < {trips}", self.condition()])
        factor = self.value(0)
        del self.extents[trip]
        written, read = halves
        now = pick.choice([half, f"{trip} % 2"])
        later = pick.choice([f"1 - {half}", f"{half} ^ 1", f"({trip} + 1) & 1"])
        first, ahead = (re.sub(rf"\b{trip}\b", at, value) for at in ("0", f"({trip} + 1)"))
        self.lines += [
            f"int {half} = 0;",
            f"{written.format(0)} = {pick.choice([first, first, '7'])};",
            f"{written.format(1)} = 9; {barrier}",
            f"for (int {trip} = 0; {trip} < {trips}; {trip}++) {{",
        ]
        steps = [f"if ({guard}) {written.format(later)} = {ahead};", f"sum += {read.format(now)} * {factor};"]
        pick.shuffle(steps)
        self.lines += [*steps, f"{half} = {pick.choice([f'1 - {half}', f'{half} ^ 1'])}; {barrier}", "}"]
        if pick.randrange(2):
            self.lines.append(f"sum += {read.format(pick.choice([half, 0, 1]))}; {barrier}")

    def statement(self, depth):
        if depth > 1 and self.random.randrange(8) == 0:
            self.fetch_ahead([self.random.choice(["kept[{}]", "held"])] * 2)
            return
        kind = self.random.randrange(7) if depth else 6
        if kind < 3:
            name = self.open_loop() if kind < 2 else self.lines.append(f"if ({self.condition()}) {{")
            for _ in range(self.random.choice([1, 1, 2])):
                self.statement(depth - 1)
            self.close(name)
            return
        if kind == 3:
            self.run_of_stores()
            return
        place, value = self.place(), self.value()
        updates = [f"+= {value}"] * 4 + [f"= {value}", f"-= {value}", f"= max({place}, {value})"]
        updates += [f"= {self.place()} * 3 + {value}"]
        self.lines.append(f"{place} {self.random.choice(updates)};")

    def exchange(self, threads):
        """Through shared memory, in the threads' own order or in another."""
        turn = self.random.randrange(threads)
        start = self.random.choice(["sum", "0u"])
        orders = ["t", f"{threads - 1} - t", f"(t + {turn}) % {threads}"]
        self.lines.append(f"s[{self.random.choice(orders)}] = {start} + {self.value(1)};")
        self.lines.append("__syncthreads();")
        self.lines.append(f"sum += s[{self.random.choice([*orders, 't / 2', str(turn)])}];")
        self.lines.append("__syncthreads();")


def own_places(kernel, sizes):
    """Lays the threads' elements out in a random order of dimensions, with gaps and reversals."""
    order = [*sizes, "part"]
    kernel.random.shuffle(order)
    stride, terms, step = 1, [str(kernel.random.randrange(3))], 0
    for name in order:
        extent = sizes.get(name, 4)
        if name == "part":
            step = stride
        else:
            index = f"({extent - 1} - {name})" if kernel.random.randrange(5) == 0 else name
            terms.append(f"{stride} * {index}")
        stride = stride * extent + kernel.random.choice([0, 0, 0, 1])
    kernel.lines.append(f"int own = {' + '.join(terms)}, step = {step};")
    return stride + 3


def random_kernel(seed):
    """Its text, with a CASE line. All numbers wrap, so every order of sums gives the same bits."""
    kernel = Kernel(seed)
    pick = kernel.random
    sizes = {"x": pick.randint(1, 20), "y": pick.randint(1, 12)}
    block = [pick.choice([1, 3, 4, 8, 16]), pick.choice([1, 2, 5])]
    if pick.randrange(3):
        grid = [-(-sizes[name] // side) + pick.randrange(2) for name, side in zip("xy", block)]
        kernel.lines += [f"int {n} = blockIdx.{n} * blockDim.{n} + threadIdx.{n};" for n in "xy"]
        reach = {name: count * side for name, count, side in zip("xy", grid, block)}
    else:
        block = [math.prod(block), 1]
        grid = [-(-sizes["x"] * sizes["y"] // block[0]), 1]
        kernel.lines.append("int id = blockIdx.x * blockDim.x + threadIdx.x;")
        kernel.lines.append(f"int x = id % {sizes['x']}, y = id / {sizes['x']};")
        reach = {"x": sizes["x"], "y": grid[0] * block[0] // sizes["x"] + 1}
    threads = math.prod(block)
    kernel.lines.append("unsigned sum = 0, held = 0, kept[4] = {};")
    if pick.randrange(3) == 0:
        kernel.lines.append(f"__shared__ unsigned s[{threads}];")
        kernel.lines.append("int t = threadIdx.y * blockDim.x + threadIdx.x;")
        kernel.extents = dict(reach)
        repeats = pick.randint(1, 40)
        kernel.lines.append(f"for (int r = 0; r < {repeats}; r++) {{")
        kernel.extents["r"] = repeats
        kernel.exchange(threads)
        kernel.close("r")
        if pick.randrange(2):
            kernel.lines.append(f"__shared__ unsigned two[2][{threads}];")
            other = pick.choice(["t", f"{threads - 1} - t", "t / 2"])
            kernel.fetch_ahead(["two[{}][t]", f"two[{{}}][{other}]"], "__syncthreads();")
    kernel.lines.append(f"if (x >= {sizes['x']} || y >= {sizes['y']}) return;")
    kernel.extents = dict(sizes)
    count = own_places(kernel, sizes)
    for _ in range(pick.randint(1, 3)):
        kernel.statement(3)
    kernel.lines.append("out[own] += sum + kept[0] + 2 * kept[1] + 3 * kept[2] + 4 * kept[3];")
    read = f"u32[{kernel.most_read + 4}]<5"
    shape = " ".join(",".join(map(str, each)) for each in (grid, block))
    body = "".join(f"    {line}\n" for line in kernel.lines)
    return (
        f"// CASE {shape}: {read} {read} u32[{count}] => raised\n"
        f"__global__ void random_{seed}(const unsigned *a, const unsigned *b, unsigned *out)\n"
        f"{{\n{body}}}\n\n"
    )

"""The kernels of waves.cl, against NumPy and against LLVM's constant folder."""

import numpy as np
from harness import LANES, Module, case, random, same


def load(arch, *flags):
    return Module("waves.cl", arch, f"-DAMD_LANES={LANES[arch]}", *flags)


def words(count):
    return random.integers(0, 2**20, count, np.uint32)


def thread_numbers(arch, version):
    out = np.zeros((6, 12, 14), np.uint32)
    module = Module("small.cl", arch, f"-mcode-object-version={version}")
    module.run("place", [2, 4, 3], [7, 3, 2], out, 200, 5 << 32, 60000)
    z, y, x = np.indices(out.shape)
    same(out, x + 100 * y + 10000 * z + 60205)


def shared_memory(arch):
    data, x = words(200), np.arange(200)
    expected = data[::-1] + data[x // 4] + data[x // 4 + 64] + data[::-1] % 256 + 10 * data[x // 2]
    load(arch).run("reverse", [1], [200], data)
    same(data, expected)


def flat_addresses(arch):
    data = words(96)
    expected = data + 3007
    load(arch).run("flat", [1], [96], data)
    same(data, expected)


def atomics(arch):
    module = load(arch)
    types = {"short": "i2", "int": "i4", "long": "i8", "float": "f4", "double": "f8"}
    for name, dtype in types.items():
        values, totals = random.integers(-999, 999, 99).astype(dtype), np.full(20, 300, dtype)
        every = np.append(values, totals[:1])
        unsigned = every.view(dtype.replace("i", "u"))
        expected = [300 + values.sum(), 300 - values.sum(), every.min(), every.max()]
        expected += [every[unsigned.argmin()], every[unsigned.argmax()]]
        if dtype[0] == "i":
            expected += [300 & np.bitwise_and.reduce(values | 0x55)]
            expected += [300 | np.bitwise_or.reduce(values & 0x55)]
            expected += [np.bitwise_xor.reduce(every), ~300]
        module.run(f"atomics_{name}", [1], [99], values, totals)
        same(totals.reshape(2, 10)[:, : len(expected)], [expected, expected], name)


def scan(arch, strategy):
    data, total = words(LANES[arch]), np.zeros(1, np.uint32)
    added = np.where(data % 5, data, 0)
    expected = np.where(data % 5, np.cumsum(added) - added, data)
    flags = ["-mllvm", f"-amdgpu-atomic-optimizer-strategy={strategy}"]
    Module("small.cl", arch, *flags).run("scan", [1], [LANES[arch]], data, total)
    same(data, expected)
    same(total, added.sum())


def lanes(arch):
    count = LANES[arch]
    data, out, x = words(count), np.zeros((10, count), np.uint32), np.arange(count)
    load(arch).run("lanes", [1], [count], data, out)
    same(out[:4], [data[(x * 5 + 3) % count], data[::-1], data[x ^ 5], data[x ^ 3]])
    same(out[4], data[19])
    same(out[5], np.where(x > 6, data[7], 0))
    same(out[6], np.cumsum(data % 2) - data % 2)
    same(out[7], np.where(x % 16 < 13, np.roll(data, -3), 77))
    same(out[8], np.roll(data.reshape(-1, 16), 3, axis=1).ravel())
    same(out[9], np.where(x // 4 % 2, 77, data[x ^ 15]))


def own_functions(arch):
    out = np.zeros((18, 2), np.uint64)
    load(arch).run("folded", [1], [1], out)
    assert out[:15].all()
    same(out[:, 1], out[:, 0])


def estimate(arch):
    data = np.array([3.0, 7.0, 1e100])
    exact = 1 / data
    load(arch).run("estimate", [1], [3], data)
    ulps = abs(data - exact) / np.spacing(exact)
    assert (ulps > 2**20).all() and (ulps < 2**29).all(), ulps


def clocks(arch):
    out = np.zeros(4, np.uint64)
    load(arch).run("clocks", [1], [1], out)
    assert out[2] > out[0] and out[3] > out[1], out


def add_cases(arch):
    for version in (4, 5, 6):
        case(f"{arch}: code object v{version}", thread_numbers, arch, version, arch=arch)
    for strategy in ("DPP", "Iterative"):
        case(f"{arch}: LLVM's {strategy} scan", scan, arch, strategy, arch=arch)
    plain = (shared_memory, flat_addresses, atomics, lanes, own_functions, estimate, clocks)
    for function in plain:
        case(f"{arch}: {function.__name__.replace('_', ' ')}", function, arch, arch=arch)

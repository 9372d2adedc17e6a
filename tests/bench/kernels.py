"""Runs each benchmark kernel through `pipectl run`, in each language, against NumPy. Prints TAP."""

import argparse
import math
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

KERNELS = Path(__file__).resolve().parent / "kernels"
random = np.random.default_rng(1)


def floats(shape, low=-1.0, high=1.0):
    return random.uniform(low, high, shape).astype(np.float32)


def blank(shape, dtype=np.float32):
    return np.full(shape, 77, dtype)


def blocks(*sizes, per):
    return tuple(-(-size // per) for size in sizes)


def close(got, expected, tolerance=1e-5):
    np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance)


class Source:
    def __init__(self, path, backend):
        self.path = path
        self.backend = backend

    def run(self, grid, block, *arguments, kernel=None):
        """Arrays are passed in and updated in place."""
        command = ["pipectl", "run", self.path, "--backend", self.backend]
        command += ["--kernel", kernel] if kernel else []
        command += ["--grid", ",".join(map(str, grid)), "--block", ",".join(map(str, block)), "--"]
        arrays = {}
        for i, argument in enumerate(arguments):
            if isinstance(argument, np.ndarray):
                np.save(f"in{i}.npy", argument)
                arrays[f"out{i}.npy"] = argument
                argument = f"inout:in{i}.npy:out{i}.npy"
            command.append(str(argument))
        result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
        print(result.stdout, end="")
        assert result.returncode == 0, f"exit {result.returncode}: {result.stderr}"
        for name, array in arrays.items():
            array[...] = np.load(name)


def saxpy(source):
    x, y = floats(1003), floats(1003)
    expected = np.concatenate([2.5 * x[:1001] + y[:1001], y[1001:]])
    source.run(blocks(1001, per=96), (96,), 1001, 2.5, x, y)
    close(y, expected)


def matmul_naive(source):
    a, b, c = floats((37, 21)), floats((21, 50)), blank((37, 50))
    source.run(blocks(50, 37, per=16), (16, 16), a, b, c, 37, 50, 21)
    close(c, a.astype(float) @ b)


def matmul_tiled(source):
    matmul_naive(source)


def transpose(source):
    image, out = floats((45, 71)), blank((71, 45))
    source.run(blocks(71, 45, per=32), (32, 8), image, out, 71, 45)
    np.testing.assert_array_equal(out, image.T)


def stencil(source):
    v, out = floats((19, 35)), blank((19, 35))
    source.run(blocks(35, 19, per=16), (16, 16), v, out, 35, 19, 0.2)
    expected = v.copy()
    around = v[:-2, 1:-1] + v[2:, 1:-1] + v[1:-1, :-2] + v[1:-1, 2:]
    expected[1:-1, 1:-1] += 0.2 * (around - 4 * v[1:-1, 1:-1])
    close(out, expected)


def convolution(source):
    image, weights, out = floats((19, 35)), floats((5, 5)), blank((19, 35))
    source.run(blocks(35, 19, per=16), (16, 16), image, weights, out, 35, 19, 2)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 2, mode="edge"), (5, 5))
    close(out, (windows * weights.astype(float)).sum(axis=(2, 3)))


def reduction(source):
    values, sums = floats(1337), blank(3)
    source.run((3,), (256,), values, sums, 1337)
    close(sums, np.add.reduceat(values.astype(float), [0, 512, 1024]))


def softmax(source):
    rows, out = floats((3, 301), 90, 100), blank((3, 301))
    source.run((3,), (256,), rows, out, 301)
    powers = np.exp(rows.astype(float))
    np.testing.assert_allclose(out, powers / powers.sum(axis=1, keepdims=True), rtol=1e-5)


def nbody(source):
    bodies, out = floats((301, 4), 0, 1), blank((301, 4))
    source.run((2,), (256,), bodies, out, 301, 0.01)
    apart = bodies[None, :, :3].astype(float) - bodies[:, None, :3]
    pull = bodies[:, 3] * ((apart**2).sum(axis=2) + 0.01) ** -1.5
    close(out, np.pad((apart * pull[..., None]).sum(axis=1), ((0, 0), (0, 1))), 1e-3)


def mandelbrot(source):
    counts = blank((35, 45), np.int32)
    source.run(blocks(45, 35, per=16), (16, 16), counts, 45, 35, -2.03125, -1.03125, 0.0625, 20)
    c = (-2.03125 + 0.0625 * np.arange(45)) + 1j * (-1.03125 + 0.0625 * np.arange(35))[:, None]
    z, expected = np.zeros_like(c), np.zeros_like(counts)
    for _ in range(20):
        inside = abs(z) <= 2
        expected += inside
        z = np.where(inside, z * z + c, z)
    np.testing.assert_array_equal(counts, expected)


def black_scholes(source):
    price, strike, years = floats(301, 5, 30), floats(301, 1, 100), floats(301, 0.25, 10)
    calls, puts = blank(301), blank(301)
    source.run((3,), (128,), price, strike, years, calls, puts, 0.02, 0.3, 301)
    normal = np.vectorize(lambda d: math.erfc(-d / math.sqrt(2)) / 2)
    spread, discounted = 0.3 * np.sqrt(years), strike * np.exp(-0.02 * years)
    d = np.log(price / discounted) / spread + spread / 2
    close(calls, price * normal(d) - discounted * normal(d - spread), 1e-4)
    close(puts, discounted * normal(spread - d) - price * normal(-d), 1e-4)


def histogram(source):
    data, bins = random.integers(0, 256, 5003, np.uint8), np.zeros(256, np.uint32)
    source.run((3,), (100,), data, bins, 5003)
    np.testing.assert_array_equal(bins, np.bincount(data, minlength=256))


def spmv(source):
    matrix = floats((131, 57)) * (floats((131, 57), 0, 1) < floats((131, 1), -0.1, 0.5))
    rows, columns = np.nonzero(matrix)
    starts = np.searchsorted(rows, np.arange(132)).astype(np.int32)
    x, y = floats(57), blank(131)
    source.run((3,), (64,), starts, columns.astype(np.int32), matrix[rows, columns], x, y, 131)
    close(y, matrix.astype(float) @ x)


def bitonic_sort(source):
    keys = random.integers(0, 2**32, 512, np.uint32)
    expected = np.sort(keys)
    source.run((2,), (256,), keys, 2, 256, kernel="bitonic_block")
    source.run((2,), (256,), keys, 512, 256, kernel="bitonic_step")
    source.run((2,), (256,), keys, 512, 512, kernel="bitonic_block")
    np.testing.assert_array_equal(keys, expected)


def scan(source):
    values, out = random.integers(-99, 99, 700, np.int32), blank(700, np.int32)
    totals, running = blank(3, np.int32), blank(3, np.int32)
    source.run((3,), (256,), values, out, totals, 700, kernel="scan_blocks")
    source.run((1,), (256,), totals, running, blank(1, np.int32), 3, kernel="scan_blocks")
    source.run((3,), (256,), out, running, 700, kernel="add_totals")
    np.testing.assert_array_equal(out, np.cumsum(values))


def layer_norm(source):
    x, gamma, beta, out = floats((3, 301), -2, 4), floats(301), floats(301), blank((3, 301))
    source.run((3,), (256,), x, gamma, beta, out, 301, 0.001)
    centred = x - x.mean(axis=1, keepdims=True, dtype=float)
    close(out, centred / np.sqrt(centred.var(axis=1, keepdims=True) + 0.001) * gamma + beta)


def stencil_3d(source):
    v, out = floats((19, 19, 19)), blank((19, 19, 19))
    source.run(blocks(19, 19, per=16), (16, 16), v, out, 19)
    around = sum(np.roll(v, shift, axis) for shift in (-1, 1) for axis in range(3))
    expected = blank(v.shape)
    expected[1:-1, 1:-1, 1:-1] = (around - 6 * v)[1:-1, 1:-1, 1:-1]
    close(out, expected)


def graph_step(source):
    edges = floats((131, 131), 0, 1) < 0.03
    vertices, neighbours = np.nonzero(edges)
    starts = np.searchsorted(vertices, np.arange(132)).astype(np.int32)
    depths = random.choice(np.int32([-1, -1, -1, 1, 2]), 131)
    expected = np.where((depths == -1) & edges[depths == 2].any(axis=0), 3, depths)
    source.run((3,), (64,), starts, neighbours.astype(np.int32), depths, 2, 131)
    np.testing.assert_array_equal(depths, expected)


def fft_stage(source):
    values, other = floats(16), blank(16)
    expected = np.fft.fft(values.view(np.complex64))
    for span in (1, 2, 4):
        source.run((1,), (64,), values, other, span, 4)
        values, other = other, values
    close(values.view(np.complex64), expected)


def monte_carlo(source):
    hits = blank(128, np.uint32)
    source.run((2,), (64,), hits, 37)
    bits = np.arange(128 * 37, dtype=np.uint32).reshape(128, 37)
    bits = (bits ^ bits >> 16) * np.uint32(0x9E3779B1)
    bits = (bits ^ bits >> 13) * np.uint32(0x85EBCA6B)
    bits ^= bits >> 16
    inside = (bits & 0x7FFF) ** 2 + (bits >> 17) ** 2 < 2**30
    np.testing.assert_array_equal(hits, inside.sum(axis=1))


def cheapest_path(source):
    costs, totals = random.integers(0, 10, (2, 9, 256), np.int32), blank((2, 256), np.int32)
    source.run((2,), (256,), costs, totals, 9)
    expected = np.zeros_like(totals)
    for row in range(9):
        above = np.pad(expected, ((0, 0), (1, 1)), mode="edge")
        expected = np.minimum.reduce([above[:, :-2], expected, above[:, 2:]]) + costs[:, row]
    np.testing.assert_array_equal(totals, expected)


def k_means(source):
    points, centres = floats((301, 8), 0, 99).round(), floats((7, 8), 0, 99).round()
    labels, counts = blank(301, np.int32), np.zeros(7, np.int32)
    source.run((3,), (128,), points, centres, labels, counts, 7, 301)
    expected = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
    np.testing.assert_array_equal(labels, expected)
    np.testing.assert_array_equal(counts, np.bincount(expected, minlength=7))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("names", nargs="*", help="such as scan, scan.cl or .cu")
    options = parser.parse_args()
    paths = [path for path in sorted(KERNELS.glob("*.*")) if path.stem != "empty"]
    if options.names:
        paths = [path for path in paths if {path.stem, path.name, path.suffix} & {*options.names}]
    print(f"1..{len(paths)}")
    for number, path in enumerate(paths, 1):
        try:
            globals()[path.stem](Source(path, options.backend))
            print(f"ok {number} - {path.name}", flush=True)
        except (AssertionError, subprocess.TimeoutExpired) as error:
            print(f"not ok {number} - {path.name}")
            print("\n".join("# " + line for line in str(error).splitlines()), flush=True)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["KERNPIPE_CACHE_DIR"] = os.path.join(folder, "cache")
    main()

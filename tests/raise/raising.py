"""Compares raised kernels with the same kernels as they are. Prints TAP.

A line `// CASE GRID BLOCK [shared=BYTES]: ARGUMENT... => TEXT` before a kernel is a launch of it,
and TEXT is part of what `-v` must say. An ARGUMENT is as for pipectl, or an array: TYPE[COUNT] is
random, `<N` after it bounds it, and `=N` says what it must end as; ones[COUNT]; order[COUNT];
wild[COUNT], which has a NaN and two infinities.
"""

import argparse
import math
import os
import re
import subprocess
import sys
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from random_kernels import random_kernel

HERE = Path(__file__).resolve().parent
TYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "i8": "i1", "u8": "u1", "i32": "i4", "u32": "u4"}


@dataclass
class Case:
    path: Path
    kernel: str
    launch: list
    words: list
    expected: str
    line: int = 0
    language: str = "cu"

    def __str__(self):
        return f"{self.kernel} ({self.language}, {' '.join(self.launch[1::2])})"


def parse_case(path, kernel, text):
    shape, words, expected = re.fullmatch(r"(.*?): (.*) => (.*)", text).groups()
    grid, block, *shared = shape.split()
    launch = ["--grid", grid, "--block", block]
    launch += ["--shared", shared[0].split("=")[1]] if shared else []
    return Case(path, kernel, launch, words.split(), expected)


def read_cases(path):
    cases, waiting = [], []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if line.startswith("// CASE "):
            waiting.append(line.removeprefix("// CASE "))
        elif found := re.match(r"(?:KERNEL|__global__ void) (\w+)\(", line):
            cases += [parse_case(path, found[1], text) for text in waiting]
            waiting = []
        elif line.endswith("// HERE"):
            cases[-1].line = number
    return cases


def benchmark_cases():
    lines = (HERE / "benchmark_cases.txt").read_text().splitlines()
    rows = [line.split(maxsplit=2) for line in lines if not line.startswith("#")]
    folder = HERE.parent / "bench" / "kernels"
    return [parse_case(folder / f"{name}.cu", kernel, text) for name, kernel, text in rows]


def make_argument(word, random):
    """An array, or else the word."""
    found = re.fullmatch(r"(\w+)\[([\d*]+)\](?:<(\d+))?(?:=\d+)?", word)
    if not found:
        return word
    kind, count = found[1], math.prod(map(int, found[2].split("*")))
    if kind == "ones":
        return np.ones(count, np.float32)
    if kind == "wild":
        values = random.uniform(-1, 1, count).astype(np.float32)
        values[random.choice(count, 3)] = np.nan, np.inf, -np.inf
        return values
    if kind == "order":
        return random.permutation(count).astype(np.int32)
    if kind[0] == "f":
        return random.uniform(-1, 1, count).astype(TYPES[kind])
    low = 0 if found[3] or kind[0] == "u" else -100
    return random.integers(low, int(found[3] or 100), count).astype(TYPES[kind])


def pipectl(verb, case, arguments, *options):
    command = ["pipectl", verb, case.path, "-x", case.language, "-k", case.kernel, *case.launch]
    words = [
        each if isinstance(each, str) else f"inout:in{i}.npy:out{i}.npy"
        for i, each in enumerate(arguments)
    ]
    command += [*options, "--", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def run(case, arguments, *options):
    result = pipectl("run", case, arguments, *options)
    assert result.returncode == 0, f"{' '.join(options)}: {result.stderr}"
    arrays = [i for i, each in enumerate(arguments) if not isinstance(each, str)]
    return {i: np.load(f"out{i}.npy") for i in arrays}, result.stderr


def run_with_xla(case, arguments):
    from xla_runner import run_module

    def read_variable(name):
        run(case, arguments, "-b", "cpu", "--get", f"{name}=variable.npy")
        return np.load("variable.npy").ravel()

    result = pipectl("compile", case, arguments, "--emit=stablehlo", "-o", "-")
    assert result.returncode == 0, result.stderr
    return run_module(result.stdout, arguments, read_variable)


def compare(case, arguments, native, raised, side):
    for i, want in native.items():
        got, name = raised[i], f"{side}, argument {i + 1}"
        if want.dtype.kind == "f":
            scale = max(1, np.abs(want[np.isfinite(want)]).max(initial=0))
            np.testing.assert_allclose(got, want, 2e-5, 2e-6 * scale, err_msg=name)
            if np.array_equal(want, arguments[i]):
                np.testing.assert_array_equal(got, want, name)
        else:
            np.testing.assert_array_equal(got, want, name)
        if "]=" in case.words[i]:
            np.testing.assert_array_equal(got, int(case.words[i].split("=")[1]), name)


def check_refusal(case, arguments):
    result = pipectl("run", case, arguments, "-b", "cpu", "--raise=require")
    assert result.returncode == 1, f"exit status {result.returncode}"
    assert case.expected.removeprefix("refused ") in result.stderr, result.stderr
    assert not case.line or f"{case.path.name}:{case.line}:" in result.stderr, result.stderr


def check(case, sides):
    random = np.random.default_rng(zlib.crc32(case.kernel.encode()))
    arguments = [make_argument(word, random) for word in case.words]
    for i, each in enumerate(arguments):
        if not isinstance(each, str):
            np.save(f"in{i}.npy", each)
    if case.expected.startswith("refused"):
        check_refusal(case, arguments)
        return
    native, _ = run(case, arguments, "-b", "cpu")
    for side in sides:
        if side == "xla":
            raised = run_with_xla(case, arguments)
        else:
            flags = [] if side == "tensors" else ["--raise=require"]
            raised, said = run(case, arguments, "-b", side, "-v", *flags)
            assert "is raised to" in said and case.expected in said, said
        compare(case, arguments, native, raised, side)


def all_cases(seeds):
    cases = [case for path in sorted(HERE.glob("kernels/*.cu")) for case in read_cases(path)]
    for case in read_cases(HERE / "kernels" / "algebra.cu"):
        case.language = "cl"
        cases.append(case)
    # One file, as the frontend takes longer to start than to read a kernel.
    path = Path("random.cu")
    path.write_text("".join(map(random_kernel, seeds)))
    return cases + benchmark_cases() + read_cases(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help="take only the cases with one of these")
    parser.add_argument("--on", default="cpu", help="backends or xla, with commas")
    parser.add_argument("--in-turn", default="", help="more of them, of which each case takes one")
    parser.add_argument("--random", type=int, default=20, help="how many random kernels")
    parser.add_argument("--seed", type=int, default=0, help="the first one's")
    options = parser.parse_args()
    turns = options.in_turn.split(",")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.setdefault("KERNPIPE_CACHE_DIR", f"{folder}/cache")
        cases = all_cases(range(options.seed, options.seed + options.random))
        cases = [case for case in cases if any(n in str(case) for n in options.names or [""])]
        print(f"1..{len(cases)}")
        failures = 0
        for number, case in enumerate(cases, 1):
            sides = [side for side in [*options.on.split(","), turns[number % len(turns)]] if side]
            try:
                check(case, sides)
                print(f"ok {number} - {case}", flush=True)
            except AssertionError as error:
                failures += 1
                print(f"not ok {number} - {case}")
                print("\n".join(f"# {line}" for line in str(error).splitlines() if line))
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()

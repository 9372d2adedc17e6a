"""Runs the library's kernels through pipectl, on the backend that the first argument names."""

import os
import subprocess
import sys

import numpy as np

backend, *wanted = sys.argv[1:]
random = np.random.default_rng(1)
EPSILON = {"f64": 2.0**-52, "f32": 2.0**-23, "f16": 2.0**-10, "bf16": 2.0**-7}


def widen(stored):
    if stored.dtype.kind == "V":
        stored = (stored.view(np.uint16).astype(np.uint32) << 16).view(np.float32)
    return stored.astype(np.float64)


def save(name, values, kind):
    """Gives the values as they were stored. A bfloat16 is kept as its bits."""
    stored = np.ascontiguousarray(values, {"f64": "f8", "f16": "f2", "i32": "i4"}.get(kind, "f4"))
    if kind == "bf16":
        stored = (stored.view(np.uint32) >> 16).astype(np.uint16).view("V2")
    np.save(f"{name}.npy", stored)
    return widen(stored)


def draw(name, kind, *shape):
    return save(name, random.uniform(-1, 1, shape), kind)


def run(kernel, settings, *arguments):
    defines = [f"-D{name}={value}" for name, value in settings.items()]
    command = ["pipectl", "run", "-b", backend, f"library:{kernel}", *defines, "--"]
    return subprocess.run(
        command + [str(each) for each in arguments], capture_output=True, text=True, check=False
    )


def output(kernel, settings, *arguments):
    done = run(kernel, settings, *arguments)
    assert done.returncode == 0 and not done.stdout + done.stderr, done.stdout + done.stderr
    return widen(np.load("out.npy"))


def compare(got, want, bound):
    wrong = np.argwhere(~(np.abs(got - want) <= bound))
    assert not len(wrong), f"{len(wrong)} wrong, the first at {wrong[0]}"


def run_cases(cases):
    chosen = [name for name in cases if not wanted or any(word in name for word in wanted)]
    share, shares = map(int, os.environ.get("KP_SHARE", "0/1").split("/"))
    chosen = chosen[share::shares]
    print(f"1..{len(chosen)}", flush=True)
    failures = 0
    for number, name in enumerate(chosen, 1):
        try:
            cases[name]()
            print(f"ok {number} - {name}", flush=True)
        except AssertionError as problem:
            failures += 1
            print(f"not ok {number} - {name}\n# " + str(problem).replace("\n", "\n# "), flush=True)
    sys.exit(failures > 0)

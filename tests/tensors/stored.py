"""Runs stored exports of JAX with pipectl, and compares with what JAX computed.

An export's first lines describe its inputs, which are drawn again here, and hold a digest of each
of JAX's results: weighted sums of its elements, in buckets. A small result has one in each bucket.
"""

import argparse
import json
import pathlib
import subprocess
import tempfile

import numpy

BUCKETS = 61
TYPES = {"f16": "float16", "f32": "float32", "f64": "float64", "i32": "int32", "u32": "uint32"}


def draw(inputs):
    """Each is [type, shape, scale]: normal floats times the scale, or integers below it."""
    random = numpy.random.RandomState(1)
    arrays = []
    for kind, shape, scale in inputs:
        if kind[0] in "iu":
            array = numpy.asarray(random.randint(0, scale, shape), TYPES[kind])
        else:
            array = numpy.asarray(random.standard_normal(shape) * scale, TYPES.get(kind, "float32"))
        if kind == "bf16":
            array = numpy.asarray(array.view("uint32") >> 16, "uint16").view("V2")
        arrays.append(array)
    return arrays


def numbers(array):
    array = numpy.asarray(array).ravel()
    if array.dtype.kind == "V":
        array = (array.view("uint16").astype("uint32") << 16).view("float32")
    return array.astype("float64")


def digest(array):
    values = numbers(array)
    weights = numpy.random.RandomState(2).randint(4, 13, values.size) / 8
    return numpy.bincount(numpy.arange(values.size) % BUCKETS, values * weights)


def pipectl(command, path, arrays, result_count, folder, *options, prefix=()):
    """Returns what it printed, and its results."""
    arguments = []
    for i, array in enumerate(arrays):
        numpy.save(f"{folder}/in{i}.npy", array)
        arguments.append(f"in:{folder}/in{i}.npy")
    results = [f"{folder}/out{i}.npy" for i in range(result_count)]
    arguments += [f"out:{result}" for result in results]
    done = subprocess.run([*prefix, "pipectl", command, str(path), *options, "--", *arguments],
                          capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"pipectl ended with {done.returncode}: {done.stderr[-2000:]}")
    return done, [numpy.load(result) for result in results]


def check(path, options):
    with open(path) as file:
        head = {key[3:]: json.loads(value)
                for key, _, value in (next(file).partition(": ") for _ in range(3))}
    with tempfile.TemporaryDirectory() as folder:
        _, results = pipectl("run", options.run or path, draw(head["inputs"]), len(head["results"]),
                             folder, "--backend", options.backend,
                             *([f"--passes={options.passes}"] if options.passes else []))
    for i, (result, (shape, size, expected)) in enumerate(zip(results, head["results"])):
        if list(result.shape) != shape:
            raise RuntimeError(f"result {i} has the shape {result.shape}, not {shape}")
        tolerance = 0 if result.dtype.kind in "biu" else head["tolerance"]
        allowed = tolerance * size * max(result.size / BUCKETS, 1) ** 0.5
        errors = abs(digest(result) - expected)
        if not (errors <= allowed).all():
            raise RuntimeError(f"result {i} is off by {errors.max():g}; {allowed:g} is allowed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--backend", required=True)
    parser.add_argument("--passes", help="a pipeline in place of the backend's own")
    parser.add_argument("--run", help="a file to run in the export's place, such as its bundle")
    parser.add_argument("exports", nargs="+", type=pathlib.Path)
    options = parser.parse_args()
    failures = 0
    for path in options.exports:
        try:
            check(path, options)
        except RuntimeError as error:
            print(f"{path.stem}: {error}", flush=True)
            failures += 1
    return failures > 0


if __name__ == "__main__":
    raise SystemExit(main())

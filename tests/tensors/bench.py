"""Times the programs of models.py beside jax.jit, and checks that both give the same results.

Run it with a Python that has JAX. Each side runs each program in a process of its own, with no
cache. A ratio is JAX's figure over kernpipe's, so above 1 kernpipe is ahead.
"""

import argparse
import concurrent.futures
import json
import os
import pathlib
import re
import statistics
import subprocess
import sys
import tempfile
import time

import numpy

import stored

NAMES = ["mlp", "mlp_step", "cnn", "cnn_step", "dropout", "transformer", "stencil"]
FIGURES = ["ms", "compile_ms", "peak_mib"]
PEAK = ["/usr/bin/time", "--format=%M"]


def seconds_of(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def run_jax(options):
    """Leaves each program's text, results and figures in the folder."""
    import jax

    import export
    from more_models import MORE

    def prepare(name):
        function, inputs, tolerance = (export.MODELS | export.CASES | MORE)[name](not options.small)
        arguments = export.for_jax(stored.draw(inputs))
        lowered = jax.jit(function, keep_unused=True).lower(*arguments)
        (options.jax / f"{name}.mlir").write_text(lowered.as_text())
        return arguments, inputs, tolerance, *seconds_of(lowered.compile)

    def measure(name, arguments, inputs, tolerance, compiling, compiled):
        def call():
            return jax.block_until_ready(compiled(*arguments))

        results = jax.tree.leaves(call())
        runs = max(5, min(200, int(options.seconds / seconds_of(call)[0])))
        figures = {"ms": 1e3 * statistics.median(seconds_of(call)[0] for _ in range(runs)),
                   "compile_ms": 1e3 * compiling, "runs": runs, "inputs": inputs, "tolerance": tolerance}
        numpy.savez(options.jax / name, *(stored.numbers(result) for result in results))
        (options.jax / f"{name}.json").write_text(json.dumps(figures))

    # Starting the compiler is not counted, and f32 means f32 on a GPU too.
    jax.config.update("jax_default_matmul_precision", "highest")
    jax.jit(lambda x: x + 1)(1)
    with concurrent.futures.ThreadPoolExecutor(len(options.names)) as pool:
        for name, prepared in zip(options.names, list(pool.map(prepare, options.names))):
            measure(name, *prepared)


def start_jax(options, folder, names):
    command = [sys.executable, "-B", __file__, "--jax", folder, "--seconds", str(options.seconds),
               *names, *(["--small"] if options.small else [])]
    done = subprocess.run(([] if options.together else PEAK) + command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done


def peak_mib(options, done):
    return float("nan") if options.together else int(done.stderr.split()[-1]) / 1024


def compare(options, folder, name, jax_done):
    theirs = json.loads((folder / f"{name}.json").read_text())
    theirs["peak_mib"] = peak_mib(options, jax_done)
    expected = list(numpy.load(folder / f"{name}.npz").values())
    os.environ["KERNPIPE_CACHE_DIR"] = str(folder / f"{name}.cache")
    done, results = stored.pipectl(
        "bench", folder / f"{name}.mlir", stored.draw(theirs["inputs"]), len(expected), folder, "--json",
        "--backend", options.backend, "--runs", str(theirs["runs"]),
        prefix=[] if options.together else PEAK)
    for i, (result, wanted) in enumerate(zip(results, expected)):
        error = numpy.linalg.norm(stored.numbers(result) - wanted)
        if not error <= theirs["tolerance"] * numpy.linalg.norm(wanted):
            raise RuntimeError(f"result {i} is off by {error / numpy.linalg.norm(wanted):g} of its norm")
    report = json.loads(done.stdout)
    ours = {"ms": report["host_median_us"] / 1e3, "compile_ms": report["compile_ms"],
            "peak_mib": peak_mib(options, done)}
    return [(ours[figure], theirs[figure]) for figure in FIGURES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help="of models.py, more_models.py or cases.py")
    parser.add_argument("--more", action="store_true", help="run those of more_models.py")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--seconds", type=float, default=1, help="to time each program for")
    parser.add_argument("--small", action="store_true", help="use the tests' sizes")
    parser.add_argument("--together", action="store_true",
                        help="let one JAX process compile all at once; measures no memory")
    parser.add_argument("--jax", type=pathlib.Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.jax:
        return run_jax(options)

    if options.more:
        source = pathlib.Path(__file__).with_name("more_models.py").read_text()
        options.names = re.findall(r"^@more.*\ndef (\w+)", source, re.MULTILINE)
    ratios = []
    print(f"{'':14}" + "".join(f"{figure:>12}{'JAX':>9}{'ratio':>7}" for figure in FIGURES), flush=True)
    with tempfile.TemporaryDirectory() as folder:
        together = options.together and start_jax(options, folder, options.names)
        for name in options.names:
            try:
                pairs = compare(options, pathlib.Path(folder), name,
                                together or start_jax(options, folder, [name]))
            except RuntimeError as error:
                print(f"{name}: {error}", flush=True)
                continue
            ratios.append([theirs / ours for ours, theirs in pairs])
            print(f"{name:14}" + "".join(f"{a:12.3f}{b:9.3f}{b / a:7.2f}" if b < 10 else
                                         f"{a:12.1f}{b:9.1f}{b / a:7.2f}" for a, b in pairs), flush=True)
    means = numpy.exp(numpy.log(ratios).mean(axis=0)) if ratios else []
    print(f"{'geometric mean':14}" + "".join(f"{mean:28.2f}" for mean in means))
    return len(ratios) < len(options.names)


if __name__ == "__main__":
    sys.exit(main())

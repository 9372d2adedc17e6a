"""Times the programs of models.py beside jax.jit, and checks that both give the same results.

Run it with a Python that has JAX. Each side runs each program in a process of its own, with an
empty cache. A ratio is JAX's figure over kernpipe's, so above 1 kernpipe is ahead.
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


def seconds_of(function):
    start = time.perf_counter()
    result = function()
    return time.perf_counter() - start, result


def serve(options):
    """JAX's process. It prints a line for each export, and times nothing before its input ends."""
    import jax

    import export
    from more_models import MORE

    def prepare(name):
        function, inputs, tolerance = (export.MODELS | MORE)[name](not options.small)
        arguments = export.for_jax(stored.draw(inputs))
        lowered = jax.jit(function, keep_unused=True).lower(*arguments)
        (options.serve / f"{name}.mlir").write_text(lowered.as_text())
        os.write(1, json.dumps({"name": name, "inputs": inputs, "tolerance": tolerance,
                                "results": len(jax.tree.leaves(lowered.out_info))}).encode() + b"\n")
        return arguments, *seconds_of(lowered.compile)

    def measure(name, arguments, compiling, compiled):
        def call():
            return jax.block_until_ready(compiled(*arguments))

        results = jax.tree.leaves(call())
        runs = max(5, min(200, int(options.seconds / seconds_of(call)[0])))
        figures = {"ms": 1e3 * statistics.median(seconds_of(call)[0] for _ in range(runs)),
                   "compile_ms": 1e3 * compiling, "runs": runs}
        (options.serve / f"{name}.json").write_text(json.dumps(figures))
        numpy.savez(options.serve / name, *(numpy.asarray(x).view("V2") if x.dtype == "bfloat16" else x
                                            for x in results))

    # Starting the compiler is not counted, and f32 means f32 on a GPU too.
    jax.config.update("jax_default_matmul_precision", "highest")
    jax.jit(lambda x: x + 1)(1)
    with concurrent.futures.ThreadPoolExecutor(len(options.names)) as pool:
        prepared = list(pool.map(prepare, options.names))
    sys.stdin.read()
    for name, parts in zip(options.names, prepared):
        measure(name, *parts)


def peak_meter(options, path):
    return [] if options.together else ["/usr/bin/time", "--format=%M", f"--output={path}"]


def peak_mib(path):
    return int(path.read_text()) / 1024 if path.exists() else float("nan")


def run_kernpipe(options, folder, program, runs):
    own = folder / program["name"]
    own.mkdir(exist_ok=True)
    done, results = stored.pipectl(
        "bench", f"{own}.mlir", stored.draw(program["inputs"]), program["results"], own, "--json",
        "--backend", options.backend, "--runs", str(runs),
        prefix=[*peak_meter(options, own / "peak"), "env", f"KERNPIPE_CACHE_DIR={own}/cache"])
    report = json.loads(done.stdout)
    return {"ms": report["host_median_us"] / 1e3, "compile_ms": report["compile_ms"],
            "peak_mib": peak_mib(own / "peak")}, results


def run_jax(options, folder, names):
    """Returns the programs. Together, kernpipe compiles each meanwhile, as its "first" run."""
    command = [sys.executable, "-B", __file__, "--serve", folder, "--seconds", str(options.seconds),
               *names, *(["--small"] if options.small else [])]
    programs = []
    with subprocess.Popen(peak_meter(options, folder / "peak") + command, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as process:
        with concurrent.futures.ThreadPoolExecutor(len(names)) as pool:
            for _, line in zip(names, process.stdout):
                programs.append(json.loads(line))
                if options.together:
                    programs[-1]["first"] = pool.submit(run_kernpipe, options, folder, programs[-1], 1)
    if process.returncode:
        sys.exit("JAX failed")
    return sorted(programs, key=lambda program: names.index(program["name"]))


def compare(options, folder, program):
    name = program["name"]
    theirs = json.loads((folder / f"{name}.json").read_text()) | {"peak_mib": peak_mib(folder / "peak")}
    ours, results = run_kernpipe(options, folder, program, theirs["runs"])
    if options.together:
        ours["compile_ms"] = program["first"].result()[0]["compile_ms"]
    for i, wanted in enumerate(map(stored.numbers, numpy.load(folder / f"{name}.npz").values())):
        error = numpy.linalg.norm(stored.numbers(results[i]) - wanted) / numpy.linalg.norm(wanted)
        if not error <= program["tolerance"]:
            raise RuntimeError(f"result {i} is off by {error:g} of its norm")
    return [(ours[figure], theirs[figure]) for figure in FIGURES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help="of models.py or more_models.py")
    parser.add_argument("--more", action="store_true", help="run all of more_models.py")
    parser.add_argument("--backend", default="cpu")
    parser.add_argument("--seconds", type=float, default=1, help="to time each program for")
    parser.add_argument("--small", action="store_true", help="use the tests' sizes")
    parser.add_argument("--together", action="store_true",
                        help="compile all programs on both sides at once, and measure no memory")
    parser.add_argument("--serve", type=pathlib.Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve(options)
    if options.more:
        source = pathlib.Path(__file__).with_name("more_models.py").read_text()
        options.names = re.findall(r"^@more.*\ndef (\w+)", source, re.MULTILINE)

    ratios = []
    print(f"{'':14}" + "".join(f"{figure:>12}{'JAX':>9}{'ratio':>7}" for figure in FIGURES), flush=True)
    with tempfile.TemporaryDirectory() as path:
        batches = [options.names] if options.together else [[name] for name in options.names]
        for program in (each for names in batches for each in run_jax(options, pathlib.Path(path), names)):
            try:
                pairs = compare(options, pathlib.Path(path), program)
            except RuntimeError as error:
                print(f"{program['name']}: {error}", flush=True)
                continue
            ratios.append([theirs / ours for ours, theirs in pairs])
            print(f"{program['name']:14}" + "".join(f"{a:12.5g}{b:9.5g}{b / a:7.2f}" for a, b in pairs),
                  flush=True)
    means = numpy.exp(numpy.log(ratios).mean(axis=0)) if ratios else []
    print(f"{'geometric mean':14}" + "".join(f"{mean:28.2f}" for mean in means))
    return len(ratios) < len(options.names)


if __name__ == "__main__":
    sys.exit(main())

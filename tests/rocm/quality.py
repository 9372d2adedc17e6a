"""Compares the rocm backend's code with what clang -O3 makes of the benchmark's kernels.

Both run on the simulator, with their results checked. Prints TAP, with the tables as comments.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import geometric_mean

HERE = Path(__file__).resolve().parent
KERNELS = HERE.parent / "bench" / "kernels"
WORKLOAD = Path(os.environ["KP_BUILD"]) / "tests" / "rocm" / "workload"
TOOLS = Path(os.environ["KP_LLVM_BIN"])

CLANG = [TOOLS / "clang", "-x", "hip", "-O3", "--cuda-device-only", "--no-gpu-bundle-output"]
CLANG += ["-nogpuinc", "-nogpulib", "-include", HERE / "hip_builtins.cuh"]
CLANG += ["-Rpass-analysis=kernel-resource-usage"]

# Of a workload with several kernels: the sum, the most and the least.
Figures = namedtuple("Figures", "instructions scratch occupancy")


def run(*command, **settings):
    done = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"Bail out! {' '.join(map(str, command))}\n{done.stderr}")
    return done


def count(arch, *arguments):
    with tempfile.NamedTemporaryFile("r") as counts:
        run(WORKLOAD, *arguments, HIPSIM_ARCH=arch, HIPSIM_COUNTS=counts.name)
        return sum(int(line.split()[1]) for line in counts)


def measure_kernpipe(arch, name, block, size):
    options = ["--backend", "rocm", "--arch", arch, "--block", ",".join(block), "--json"]
    report = json.loads(run("pipectl", "inspect", KERNELS / f"{name}.cu", *options).stdout)
    figures = [binary["figures"] for binary in report["binaries"]]
    return Figures(
        count(arch, KERNELS, name, "cu", size),
        max(kernel["scratch_bytes"] for kernel in figures),
        min(kernel["occupancy"] for kernel in figures),
    )


def measure_clang(arch, name, size, *options):
    with tempfile.TemporaryDirectory() as folder:
        files = [KERNELS / f"{name}.cu", "-o", f"{folder}/{name}.hsaco"]
        remarks = run(*CLANG, f"--offload-arch={arch}", *options, *files).stderr
        return Figures(
            count(arch, folder, name, "hsaco", size),
            max(map(int, re.findall(r"ScratchSize \[bytes/lane\]: (\d+)", remarks))),
            min(map(int, re.findall(r"Occupancy \[waves/SIMD\]: (\d+)", remarks))),
        )


def compare(arch, workloads, options):
    """Prints a table, and returns each claim with whether it holds."""
    pairs = []
    print(f"# {arch:14} {'kernpipe':>10} {'clang':>10}  ratio  scratch  occupancy")
    for name, *block in workloads:
        shape = [f"-DBLOCK_X={block[0]}", f"-DBLOCK_Y={block[1]}"] if options.tell_block else []
        ours = measure_kernpipe(arch, name, block, options.size)
        peer = measure_clang(arch, name, options.size, *shape)
        pairs.append((ours, peer))
        print(
            f"# {name:14} {ours.instructions:10} {peer.instructions:10}"
            f"  {ours.instructions / peer.instructions:5.2f}"
            f"  {ours.scratch:3} {peer.scratch:3}  {ours.occupancy:4} {peer.occupancy:4}",
            flush=True,
        )
    ratios = [ours.instructions / peer.instructions for ours, peer in pairs]
    mean, worst = geometric_mean(ratios), max(ratios)
    kept = sum(ours.occupancy >= peer.occupancy for ours, peer in pairs)
    spills = any(ours.scratch and not peer.scratch for ours, peer in pairs)
    return [
        (mean <= 1.05, f"{arch}: the geometric mean, {mean:.3f}, is at most 1.05"),
        (worst <= 1.3, f"{arch}: the worst ratio, {worst:.3f}, is at most 1.3"),
        (not spills, f"{arch}: no scratch where clang has none"),
        (kept >= 0.9 * len(pairs), f"{arch}: occupancy is no lower on {kept} of {len(pairs)}"),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only the kernels whose names contain one")
    parser.add_argument("--arch", action="append", choices=["gfx1100", "gfx942"])
    parser.add_argument("--size", default="small", choices=["small", "normal"])
    parser.add_argument("--tell-block", action="store_true", help="clang knows the block's shape")
    options = parser.parse_args()

    workloads = [line.split() for line in run(WORKLOAD).stdout.splitlines()]
    workloads = [w for w in workloads if any(name in w[0] for name in options.names or [""])]
    if not workloads:
        parser.error("no kernel has such a name")
    archs = options.arch or ["gfx1100", "gfx942"]
    claims = [claim for arch in archs for claim in compare(arch, workloads, options)]
    for number, (holds, claim) in enumerate(claims, 1):
        print(f"{'ok' if holds else 'not ok'} {number} - {claim}")
    print(f"1..{len(claims)}")
    sys.exit(not all(holds for holds, _ in claims))


main()

"""Compares the rocm backend's code with what clang -O3 makes of the benchmark's kernels.

Both run on the simulator, with their results checked. Prints TAP, with the tables as comments.
"""

import argparse
import os
import re
import struct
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

# AMD's math library. Its version 5.2 is older than both processors, so each gets its nearest.
LIBRARY = next(Path("/usr/lib").glob("*/amdgcn/bitcode"), None)
LIBRARY_PARTS = ["ocml", "oclc_finite_only_off", "oclc_unsafe_math_off", "oclc_daz_opt_off"]
LIBRARY_ISAS = {"gfx1100": "oclc_isa_version_1030", "gfx942": "oclc_isa_version_940"}

# Of a workload with several kernels: the sum, the most and the least.
Figures = namedtuple("Figures", "instructions scratch occupancy")


def run(*command, **settings):
    done = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, check=False
    )
    if done.returncode:
        sys.exit(f"Bail out! {' '.join(map(str, command))}\n{done.stderr}")
    return done


def count(arch, *arguments, **settings):
    with tempfile.NamedTemporaryFile("r") as counts:
        run(WORKLOAD, *arguments, HIPSIM_ARCH=arch, HIPSIM_COUNTS=counts.name, **settings)
        return sum(int(line.split()[1]) for line in counts)


def cached_figures(cache, name):
    """That figure of each binary that ran. See docs/bundles.md for the format."""
    pattern = re.escape(struct.pack("<Q", len(name)) + name + b"\0") + b"(.{8})"
    entries = b"".join(path.read_bytes() for path in Path(cache).glob("*.kpb"))
    return [struct.unpack("<q", value)[0] for value in re.findall(pattern, entries, re.DOTALL)]


def measure_kernpipe(arch, name, size):
    with tempfile.TemporaryDirectory() as cache:
        return Figures(
            count(arch, name, KERNELS, "cu", size, KERNPIPE_CACHE_DIR=cache),
            max(cached_figures(cache, b"scratch_bytes")),
            min(cached_figures(cache, b"occupancy")),
        )


def needs_library(name):
    return re.search(r"\b(sinf|cosf)\(", (KERNELS / f"{name}.cu").read_text())


def measure_clang(arch, name, size, *options):
    for part in LIBRARY_PARTS + [LIBRARY_ISAS[arch]] if needs_library(name) else []:
        options += ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", LIBRARY / f"{part}.bc")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).parent.mkdir(exist_ok=True)
        files = [KERNELS / f"{name}.cu", "-o", f"{folder}/{name}.hsaco"]
        remarks = run(*CLANG, f"--offload-arch={arch}", *options, *files).stderr
        return Figures(
            count(arch, name, folder, "hsaco", size),
            max(map(int, re.findall(r"ScratchSize \[bytes/lane\]: (\d+)", remarks))),
            min(map(int, re.findall(r"Occupancy \[waves/SIMD\]: (\d+)", remarks))),
        )


def compare(arch, workloads, options):
    """Prints a table, and returns each claim with whether it holds."""
    pairs = []
    print(f"# {arch:21} {'kernpipe':>10} {'clang':>10}  ratio  scratch  occupancy")
    for name, *block in workloads:
        if needs_library(name) and not LIBRARY:
            print(f"# {name} is left out: clang needs rocm-device-libs for it")
            continue
        shape = [f"-DBLOCK_X={block[0]}", f"-DBLOCK_Y={block[1]}"] if options.tell_block else []
        ours = measure_kernpipe(arch, name, options.size)
        peer = measure_clang(arch, name, options.size, *shape)
        pairs.append((ours, peer))
        print(
            f"# {name:21} {ours.instructions:10} {peer.instructions:10}"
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
    parser.add_argument("--arch", action="append", choices=LIBRARY_ISAS)
    parser.add_argument("--size", default="small", choices=["small", "normal"])
    parser.add_argument("--tell-block", action="store_true", help="clang knows the block's shape")
    options = parser.parse_args()

    workloads = [line.split() for line in run(WORKLOAD).stdout.splitlines()]
    workloads = [w for w in workloads if any(name in w[0] for name in options.names or [""])]
    if not workloads:
        parser.error("no kernel has such a name")
    archs = options.arch or LIBRARY_ISAS
    claims = [claim for arch in archs for claim in compare(arch, workloads, options)]
    for number, (holds, claim) in enumerate(claims, 1):
        print(f"{'ok' if holds else 'not ok'} {number} - {claim}")
    print(f"1..{len(claims)}")
    sys.exit(not all(holds for holds, _ in claims))


main()

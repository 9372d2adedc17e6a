"""A kernel that goes wrong ends the process with its cause, and instructions are counted."""

from pathlib import Path

import numpy as np
from harness import LANES, Module, call, case, same, status, upload

LAUNCH_FAILURE = 719
# The first index that is out of bounds, and the message.
BOUNDS = {
    "global_store": (16, "out of bounds in global memory"),
    "global_load": (16, "out of bounds in global memory"),
    "scalar_load": (16, "out of bounds in global memory"),
    "global_atomic": (16, "out of bounds in global memory"),
    "shared_store": (16, "out of bounds in LDS"),
    "scratch_store": (20, "out of bounds in scratch"),
}
FAULTS = {
    "constant_store": "read-only memory",
    "misaligned_atomic": "not aligned",
    "unknown": "unknown instruction\n  in unknown, group 0,0,0, wave 0",
    "undecodable": "does not decode",
    "uncounted_register": "beyond the descriptor's count",
    "no_wait": "before its s_waitcnt",
    "endless": "HIPSIM_INSTRUCTION_LIMIT",
}


def run(arch, kernel, index, grid=1, block=1):
    Module("faults.cl", arch).run(kernel, [grid], [block], np.zeros(16, np.uint32), index)


def within_bounds(arch):
    for kernel in BOUNDS:
        run(arch, kernel, 15)


def trap(arch):
    assert Module("faults.cl", arch).launch("trap", [1], [1], upload(np.zeros(1)), 0) == 0
    same([status("hipDeviceSynchronize") for _ in range(2)], LAUNCH_FAILURE)


def counts(arch):
    for rounds in (10, 5010):
        run(arch, "counted", rounds, 3, 65)
    call("hipDeviceSynchronize")
    first, second = [line.split() for line in Path(arch).read_text().splitlines()]
    waves = 3 * (64 // LANES[arch] + 1)
    same([first[0], first[3]], ["counted", str(waves)])
    same([int(second[i]) - int(first[i]) for i in (1, 2)], [4 * 5000 * waves, 5000 * waves])


def add_cases(arch):
    case(f"{arch}: the last element is within bounds", within_bounds, arch, arch=arch)
    for kernel, (index, message) in BOUNDS.items():
        case(f"{arch}: {kernel} past the end", run, arch, kernel, index, fault=message, arch=arch)
    for kernel, message in FAULTS.items():
        settings = {"arch": arch, "instruction_limit": "10000"}
        case(f"{arch}: fault of {kernel}", run, arch, kernel, 0, fault=message, **settings)
    case(f"{arch}: a trap fails every later wait", trap, arch, says="executed s_trap", arch=arch)
    case(f"{arch}: instruction counts", counts, arch, arch=arch, counts=arch)

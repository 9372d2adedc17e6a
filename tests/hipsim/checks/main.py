"""Tests hipsim on code that plain clang built."""

import arithmetic
import faults
import harness
import interface
import matrices
import waves

for arch in harness.LANES:
    for part in (arithmetic, waves, matrices, faults):
        part.add_cases(arch)
interface.add_cases()
harness.main()

# shellcheck shell=bash
# The distribution's own Python is the one that has its NumPy.
OPENBLAS_NUM_THREADS=1 exec /usr/bin/python3 -B "$KP_SOURCE/tests/hipsim/checks/main.py" "$@"

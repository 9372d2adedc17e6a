# shellcheck shell=bash
# The distribution's own Python is the one that has its NumPy.
exec /usr/bin/python3 "$KP_SOURCE/tests/bench/kernels.py"

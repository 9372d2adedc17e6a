#!/bin/bash
# The library's kernels on the cpu backend. The cases are in kernels.py.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

KERNPIPE_CACHE_DIR=$PWD/cache /usr/bin/python3 -B "$KP_SOURCE/tests/library/kernels.py" cpu

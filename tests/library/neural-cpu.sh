#!/bin/bash
# Attention and the kernels on rows on the cpu backend. The cases are in neural.py.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

KERNPIPE_CACHE_DIR=$PWD/cache /usr/bin/python3 -B "$KP_SOURCE/tests/library/neural.py" cpu

#!/bin/bash
# pipectl run and bench, against NumPy. The cases are in run.py.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

if [[ -e $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so && -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so ]]; then
    KERNPIPE_CACHE_DIR=$PWD/cache /usr/bin/python3 "$KP_SOURCE/tests/cli/run.py"
else
    tap_skip "run and bench" "they need the clang and cpu plugins"
    tap_done
fi

#!/bin/bash
# For each benchmark kernel, the dump after each pass of the cpu pipeline must be valid MLIR and
# read back as the same text.
set -o pipefail
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/ir/dumps.bash
. "$KP_SOURCE/tests/ir/dumps.bash"

# dump_kernels FILE OPTION...
dump_kernels() {
    local kernels kernel
    kernels=$(pipectl opt "$1" | sed -n 's/^func.func @\([^(]*\)(.*kp\.kernel.*/\1/p') || return
    for kernel in $kernels; do
        pipectl opt "$@" --kernel "$kernel" --backend cpu --print-after=all -o /dev/null || return
    done
}

# OpenCL goes with the block shape open and CUDA with it fixed, as the passes differ.
for file in "$KP_SOURCE"/tests/bench/kernels/*.{cl,cu}; do
    if [[ ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so || ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so ]]; then
        tap_skip "${file##*/}" "it needs the clang and cpu plugins"
    elif [[ $file == *.cl ]]; then
        tap_ok "${file##*/}" dumps_hold dump_kernels "$file" --locations
    else
        tap_ok "${file##*/}" dumps_hold dump_kernels "$file" --block 16,16
    fi
done
tap_done

#!/bin/bash
# For each benchmark kernel, the dump after each pass of the cpu pipeline must be valid MLIR and
# read back as the same text.
set -o pipefail
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/ir/dumps.bash
. "$KP_SOURCE/tests/ir/dumps.bash"

# Writes each different dump to a file of its own, and all of them to all.mlir.
split_dumps() {
    awk '/^\/\/ -----/ {
             if (!seen[dump]++) {
                 file = "step" ++count ".mlir"
                 printf "%s", dump > file
                 close(file)
                 print dump $0 > "all.mlir"
             }
             dump = ""
         }
         !/^\/\// { dump = dump $0 "\n" }'
}

dumps_hold() {
    cd "$(mktemp -d -p .)" || return
    pipectl opt "$@" --backend cpu --print-after=all -o /dev/null | split_dumps || return
    mlir_accepts all.mlir || return
    reads_back step*.mlir
}

# OpenCL goes with the block shape open and CUDA with it fixed, as the passes differ.
for file in "$KP_SOURCE"/tests/bench/kernels/*.{cl,cu}; do
    if [[ ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so || ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so ]]; then
        tap_skip "${file##*/}" "it needs the clang and cpu plugins"
    elif [[ $file == *.cl ]]; then
        tap_ok "${file##*/}" dumps_hold "$file" --locations
    else
        tap_ok "${file##*/}" dumps_hold "$file" --block 16,16
    fi
done
tap_done

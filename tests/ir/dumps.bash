# shellcheck shell=bash
# The check on IR text that the scripts in this folder share.

PATH=$KP_BUILD:$KP_LLVM_BIN:$PATH

# dumps_hold COMMAND...: each dump that it prints reads back the same, and mlir-opt accepts it.
dumps_hold() {
    "$@" | "$KP_BUILD/tests/ir/read_back" |
        mlir-opt --allow-unregistered-dialect --split-input-file --mlir-disable-threading \
            -o /dev/null
}

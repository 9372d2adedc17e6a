# shellcheck shell=bash
# The check on IR text that the scripts in this folder share.

PATH=$KP_BUILD:$KP_LLVM_BIN:$PATH

# MLIR 19 has no vectors of pointers, so it is spared the dumps that do.
for_this_mlir() {
    if [[ ${KP_LLVM_VERSION-} == 19.* ]]; then
        awk 'BEGIN { RS = ORS = "// -----\n" } !/x!llvm\.ptr/'
    else
        cat
    fi
}

# dumps_hold COMMAND...: each dump that it prints reads back the same, and mlir-opt accepts it.
dumps_hold() {
    "$@" | "$KP_BUILD/tests/ir/read_back" | for_this_mlir |
        mlir-opt --allow-unregistered-dialect --split-input-file --mlir-disable-threading \
            -o /dev/null
}

# with_recent_mlir NAME COMMAND...: a test of text that older versions of MLIR do not read.
with_recent_mlir() {
    if [[ ${KP_LLVM_VERSION-} =~ ^(19|20|21)\. ]]; then
        tap_skip "$1" "it needs MLIR 22"
    else
        tap_ok "$@"
    fi
}

# Ends a script whose tests all need FileCheck or mlir-opt, in a build that has neither.
require_llvm_tools() {
    [[ -z $KP_LLVM_BIN ]] || return 0
    echo "1..0 # SKIP this build has no LLVM"
    exit
}

# shellcheck shell=bash
# Checks on IR text that the scripts in this folder share.

PATH=$KP_BUILD:$KP_LLVM_BIN:$PATH

# mlir_accepts FILE: the file may hold several modules, with "// -----" between them.
mlir_accepts() {
    mlir-opt --allow-unregistered-dialect --split-input-file --mlir-disable-threading "$1" \
        -o /dev/null
}

# reads_back FILE...: each is as the printer writes it, and reading it changes nothing.
reads_back() {
    local file option
    for file; do
        [[ -s $file ]] || return
        option=
        grep -qE ' loc\(.*\)$' "$file" && option=--locations
        pipectl opt "$file" $option | diff "$file" - || return
    done
}

#!/bin/bash
# Runs the RUN lines of every test file under tests/ir, or of the files given as arguments.
# docs/ir.md describes those files.
set -o pipefail

if (($#)); then
    mapfile -t files < <(realpath -- "$@")
else
    mapfile -t files < <(find "$KP_SOURCE/tests/ir" -type f \
        \( -name '*.mlir' -o -name '*.ll' -o -name '*.cl' -o -name '*.cu' -o -name '*.hip' \) |
        LC_ALL=C sort)
fi

# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/ir/dumps.bash
. "$KP_SOURCE/tests/ir/dumps.bash"
require_llvm_tools

# refuses FILE [OPTION...]: `pipectl opt` must fail with status 1 on each part of the file between
# "// -----" lines, with a message that has the text of that part's "// ERROR:" lines. In them,
# @+N stands for the file and number of the line N below.
refuses() {
    local file=$1 part status expected failed=0
    shift
    awk '/^\/\/ -----/ { close(part); count++; line = 0; next }
         { part = sprintf("part%03d.mlir", count); print > part; line++ }
         sub(/^ *\/\/ ERROR: /, "") {
             if (match($0, /@\+[0-9]+/))
                 sub(/@\+[0-9]+/, part ":" line + substr($0, RSTART + 2, RLENGTH - 2))
             print > (part ".expected"); close(part ".expected")
         }' "$file"
    for part in part*.mlir; do
        pipectl opt "$part" "$@" >/dev/null 2>message
        status=$?
        expected=$(<"$part.expected")
        if ((status != 1)) || [[ -z $expected || $(head -n 1 message) != *"$expected"* ]]; then
            echo "$part: status $status; expected: $expected"
            cat message
            failed=1
        fi
    done
    return $failed
}

# Each file runs in an empty folder.
run_lines() {
    local file=$1 command count=0 quoted folder
    printf -v quoted %q "$file"
    printf -v folder %q "${file%/*}"
    cd "$(mktemp -d -p .)" || return
    # shellcheck disable=SC2162 # A backslash continues a line.
    while read command; do
        command=${command//%t/temporary}
        command=${command//%S/"$folder"}
        command=${command//%s/"$quoted"}
        count=$((count + 1))
        if ! (eval "$command") </dev/null; then
            echo "failed: $command"
            return 1
        fi
    done < <(sed -nE '/^[[:space:]]*(\/\/|;) *RUN:/ { s/^[^:]*://; s/\r$//; s/\\(.)/\\\\\1/g; p; }' "$file")
    ((count > 0)) || echo "the file has no RUN line"
    ((count > 0))
}

for file in "${files[@]}"; do
    name=${file#"$KP_SOURCE"/tests/ir/}
    [[ $name == *inputs/* ]] && continue
    if [[ $file != *.mlir && ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so ]]; then
        tap_skip "$name" "the clang plugin is not built"
        continue
    fi
    if [[ ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/vulkan.so ]] && grep -q 'backend vulkan' "$file"; then
        tap_skip "$name" "the vulkan plugin is not built"
        continue
    fi
    tap_ok "$name" run_lines "$file"
    if [[ $file == *.mlir ]] && ! grep -qE 'RUN: *(refuses|split-file)|^// INVALID' "$file"; then
        tap_ok "$name reads back, and mlir-opt accepts it" dumps_hold pipectl opt "$file"
    fi
done
tap_done

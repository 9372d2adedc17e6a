#!/bin/bash
# Every benchmark kernel, in every language, compiles for a backend that takes only the base ops.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
export KERNPIPE_PLUGIN_PATH=$KP_BUILD/tests/expand/.libs

emitter_refuses() {
    cat >maximum.mlir <<'END'
func.func @k() attributes {kp.kernel} {
  %x = "kp.thread_id"() {dimension = 0 : i64} : () -> i32
  %y = arith.maxsi %x, %x : i32
  return
}
END
    pipectl compile maximum.mlir --backend base --passes=lower-arguments -o out 2>&1 |
        grep "maximum.mlir:3:.*'arith.maxsi' reached the emitter"
}
tap_ok "the emitter notices an op beyond the base set" emitter_refuses

for file in "$KP_SOURCE"/tests/bench/kernels/*.{cl,cu,hip}; do
    if [[ -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so ]]; then
        tap_ok "${file##*/}" pipectl compile "$file" --backend base --no-cache -o out
    else
        tap_skip "${file##*/}" "the clang plugin is not built"
    fi
done
tap_done

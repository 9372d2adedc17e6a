#!/bin/bash
# What libkernpipe and the plugins link to, hold and export.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/abi/common.bash
. "$KP_SOURCE/tests/abi/common.bash"

library=$KP_BUILD/.libs/libkernpipe.so

exports() {
    exports_of "$1" | cut -d@ -f1 | sort
}

declared() {
    cat "$KP_SOURCE"/core/include/{,kernpipe/}*.h "$KP_SOURCE"/plugin-api/kernpipe/*.h | tr '\n' ' ' |
        grep -oE 'KP_API [^(;#]*\(' | grep -oE 'kp_[a-z0-9_]+\($' | tr -d '(' | grep -vx kp_plugin_entry | sort
}

needs_only_basics() {
    readelf -d "$library" | grep NEEDED >needed &&
        ! grep -vE '\[(lib(c|m|dl|pthread|xxhash|asan|ubsan|tsan)\.so|ld-linux)' needed
}

holds_no_backend_name() {
    readelf -p .rodata "$library" | sed -n 's/^ *\[ *[0-9a-f]*\]  //p' >held && grep -q "unknown pass" held &&
        ! grep -iwE 'cpu|vulkan|rocm' held && ! grep -x check held
}

tap_ok "the library needs no LLVM, nor anything but libc and xxhash" needs_only_basics
tap_ok "it holds no backend's name" holds_no_backend_name
tap_ok "it exports just what the headers declare" diff <(declared) <(exports "$library")
for plugin in "$KERNPIPE_PLUGIN_SYSTEM_PATH"/*.so; do
    [[ -f $plugin ]] || continue
    tap_ok "${plugin##*/} exports one function" diff <(echo kp_plugin_entry) <(exports "$plugin")
    tap_ok "${plugin##*/} says what it offers" grep -q kernpipe <(readelf -n "$plugin")
done
tap_done

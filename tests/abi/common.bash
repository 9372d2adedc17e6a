# shellcheck shell=bash disable=SC2034
# What the ABI's guards and the script that freezes their baselines share.

abi=$KP_SOURCE/tests/abi
headers=("$KP_SOURCE/core/include" "$KP_SOURCE/plugin-api")
symbols=$KP_SOURCE/tools/packaging/debian/libkernpipe0.symbols

layout() {
    python3 "$abi/layout.py" "$@"
}

# build_stub OUTPUT FOLDER...: a library with those headers' functions. libabigail reads this, so
# that it sees neither the core's private types nor the build's flags.
build_stub() {
    layout stub "${@:2}" | cc -g -shared -fPIC -w "${@/#/-I}" -x c - -o "$1"
}

# NAME@VERSION for each symbol that a library defines, less the marks that the linker adds when
# it links to LLVM 19.
exports_of() {
    nm --dynamic --defined-only "$1" |
        awk '$2 != "A" && $3 !~ /^(__bss_start|_edata|_end)$/ { sub(/@@/, "@", $3); print $3 }' | LC_ALL=C sort
}

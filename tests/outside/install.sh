# shellcheck shell=bash
# What `make install` gives is enough to build and run the example, with nothing from the build tree.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/outside/stage.bash
. "$KP_SOURCE/tests/outside/stage.bash"

tap_ok "make install" install_staged

knows_its_folders() {
    grep -qaF "$plugindir" "$stage$libdir/libkernpipe.so" &&
        grep -qaF "$datadir" "$stage$libdir/libkernpipe.so"
}

build_example() {
    local flags
    read -ra flags < <(PKG_CONFIG_LIBDIR=$stage$(make_variable pkgconfigdir) \
        PKG_CONFIG_SYSROOT_DIR=$stage PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 \
        PKG_CONFIG_ALLOW_SYSTEM_LIBS=1 pkg-config --cflags --libs kernpipe)
    cc -std=c11 -Wall -Wextra -pedantic -Werror "$KP_SOURCE/docs/examples/saxpy.c" "${flags[@]}" -o saxpy
}

run_example() {
    diff <(staged ./saxpy 2>&1) <(echo 12 24 36 48)
}

compile_each_language() {
    local extension
    for extension in cl cu hip; do
        staged "$pipectl" compile "$KP_SOURCE/tests/bench/kernels/black_scholes.$extension" \
            --backend cpu --block 64,1,1 -o "$extension.kpb" || return
    done
}

tap_ok "the library holds the folders that were installed to" knows_its_folders
tap_ok "the example builds with pkg-config" build_example
tap_ok "the example gives the right result" run_example
tap_ok "the installed pipectl finds its device headers and math" compile_each_language
tap_done

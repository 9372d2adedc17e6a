# shellcheck shell=bash
# What `make install` gives is enough to build and run the examples and the plugins to copy, with
# nothing from the build tree.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/outside/stage.bash
. "$KP_SOURCE/tests/outside/stage.bash"

tap_ok "make install" install_staged
examples=$stage$(make_variable exampledir)
finding=(PKG_CONFIG_LIBDIR="$stage$(make_variable pkgconfigdir)" PKG_CONFIG_SYSROOT_DIR="$stage"
    PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 PKG_CONFIG_ALLOW_SYSTEM_LIBS=1)
read -ra flags < <(env "${finding[@]}" pkg-config --cflags --libs kernpipe)
flags+=(-Wall -Wextra -pedantic -Werror)

knows_its_folders() {
    grep -qaF "$plugindir" "$stage$libdir/libkernpipe.so" &&
        grep -qaF "$datadir" "$stage$libdir/libkernpipe.so"
}

# A tool that includes any one of them must find all that it needs.
headers_stand_alone() {
    local header
    for header in "$KP_SOURCE"/{core/include,plugin-api}/kernpipe/*.h; do
        echo "#include <kernpipe/${header##*/}>" >header.c
        cc -std=c11 -fsyntax-only header.c "${flags[@]}" &&
            c++ -x c++ -fsyntax-only header.c "${flags[@]}" || return
    done
}

compile_each_language() {
    local extension
    for extension in cl cu hip; do
        staged "$pipectl" compile "$KP_SOURCE/tests/bench/kernels/black_scholes.$extension" \
            --backend cpu --block 64,1,1 -o "$extension.kpb" || return
    done
}

# complete_line WORD...: what bash offers for the last word.
complete_line() {
    # shellcheck disable=SC2016
    staged bash -c '. "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _kernpipe_complete "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"' \
        "$stage$(make_variable completiondir)/${pipectl##*/}" "$pipectl" "$@"
}

tap_ok "the library holds the folders that were installed to" knows_its_folders
tap_ok "no libtool file is installed" same "" find "$stage" -name '*.la'
tap_ok "each header is installed, and is C and C++" headers_stand_alone
tap_ok "the installed pipectl finds its device headers and math" compile_each_language
tap_ok "bash completes a command" same conform complete_line conf
tap_ok "bash completes an option" same --backend complete_line run --ba
tap_ok "bash completes a backend" same cpu complete_line run --backend = cp

tap_ok "the C example builds" cc -std=c11 "$examples/saxpy.c" "${flags[@]}" -o saxpy
tap_ok "the C example gives the right result" same "12 24 36 48" staged ./saxpy
tap_ok "the C++ example builds" c++ -std=c++17 "$examples/reduce.cpp" "${flags[@]}" -o reduce
tap_ok "the C++ example gives the right result" same "500500 499.5" staged ./reduce
# It has no call that copies. Smoothing adds a half to each square.
tap_ok "the Python example writes into its array" same "0.0 1.5 4.5 996004.5 0.0" \
    staged python3 "$examples/smooth.py"

expected_heat() {
    staged python3 - <<'EOF'
import numpy as np
plate = np.zeros((32, 66), np.float32)
plate[0] = 100
for _ in range(40):
    plate[1:-1, 1:-1] = (plate[1:-1, :-2] + plate[1:-1, 2:] + plate[:-2, 1:-1] + plate[2:, 1:-1]) / 4
print(f"{plate[1:-1].sum(dtype=np.float64):.2f}")
EOF
}

# The ranks talk through shared memory and the loopback alone.
run_ranks() {
    staged HOME="$PWD" KERNPIPE_CACHE_DIR="$PWD/ranks" "$@" timeout 120 mpirun --allow-run-as-root \
        --oversubscribe --mca plm isolated --mca pml ob1 --mca btl self,vader \
        --mca oob_tcp_if_include lo -n 4 ./heat
}

ranks_hit_the_cache() {
    same "$heat" run_ranks LD_DEBUG=files LD_DEBUG_OUTPUT=loads &&
        [[ $(grep -l /cpu.so loads.* | wc -l) == 4 ]] && ! grep /clang.so loads.*
}

if hash mpicc mpirun 2>/dev/null; then
    heat=$(expected_heat)
    tap_ok "the MPI example builds" mpicc -std=c11 "$examples/heat.c" "${flags[@]}" -o heat
    tap_ok "four ranks agree with NumPy" same "$heat" run_ranks
    tap_ok "the cache that they filled together serves them all" ranks_hit_the_cache
else
    tap_skip "the MPI example" "Open MPI is not installed"
fi

# shellcheck source=tests/outside/plugins.bash
. "$KP_SOURCE/tests/outside/plugins.bash"

uninstalls() {
    make -s -C "$KP_BUILD" uninstall DESTDIR="$stage" && ! find "$stage" ! -type d | grep .
}
tap_ok "make uninstall leaves no file" uninstalls
tap_done

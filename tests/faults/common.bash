# shellcheck shell=bash
# Set-up for the scripts of this folder: a kernel, an empty cache, and pipectl with no wrapper.
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

built=$KERNPIPE_PLUGIN_SYSTEM_PATH
if [[ ! -e $built/cpu.so || ! -e $built/clang.so ]]; then
    echo "1..0 # SKIP needs the cpu and clang plugins"
    exit
fi
export KERNPIPE_CACHE_DIR=$PWD/cache LD_LIBRARY_PATH=$KP_BUILD/.libs PATH=$KP_BUILD/.libs:$PATH
unset KERNPIPE_PLUGIN_PATH KERNPIPE_CACHE_LIMIT

echo 'kernel void k(global int *out) { out[get_global_id(0)] = 42; }' >k.cl
# shellcheck disable=SC2034
run_k=(pipectl run k.cl --backend cpu --grid 4 --block 1024 out:out.npy:i32:4096)

output_is_right() {
    [[ $(tail -c 16384 out.npy | od -An -v -td4 -w4 | sort -u) -eq 42 ]]
}

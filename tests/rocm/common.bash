# shellcheck shell=bash
# What the scripts of this folder share.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache
export HIPSIM=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so
PATH=$KP_LLVM_BIN:$PATH

# Every architecture that the backend takes, as its refusal of another lists them.
architectures() {
    pipectl pipeline --backend rocm --arch none 2>&1 | sed -n 's/.*choose from //p' | tr -d ,
}

# figure NAME FILE [OPTION]...: one of the figures that `pipectl inspect` shows.
figure() {
    pipectl inspect "${@:2}" --backend rocm | sed -n "s/^  $1: //p"
}

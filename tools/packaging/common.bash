# shellcheck shell=bash disable=SC2154
# What the packaging checks share. tools/dev sources each of them after its set-up, in an empty
# folder outside the checkout, which is removed if the check passes.

step() {
    echo "== $*"
}

# quietly LOG COMMAND...: shows the end of the output only if the command fails.
quietly() {
    "${@:2}" >>"$1" 2>&1 && return
    tail -n 40 "$1" >&2
    fail "'$2' failed; all of its output is in $(realpath "$1")"
}

# Sets `tarball`, and `release` to the name of its folder.
make_tarball() {
    step "make dist"
    quietly dist.log run_make dist XZ_OPT=-1
    release=kernpipe-$(sed -n 's/^VERSION = //p' "$build/Makefile")
    tarball=$PWD/$release.tar.xz
    mv "$build/$release.tar.xz" "$tarball"
}

# build_from SOURCE PREFIX [CONFIGURE OPTION]...
build_from() {
    local flags
    read -ra flags <<<"${CONFIGURE_FLAGS:-}"
    step "build in $1, for $2"
    mkdir "$1/build"
    (cd "$1/build" && quietly log ../configure --prefix="$2" --disable-dependency-tracking \
        "${flags[@]}" "${@:3}")
    quietly "$1/build/log" make -C "$1/build" -j"$(nproc)"
    quietly "$1/build/log" make -C "$1/build" -j"$(nproc)" install
}

# check_build FOLDER: its tests, or those that TESTS names.
check_build() {
    step "make check${TESTS:+ TESTS=$TESTS}"
    quietly "$1/check.log" make -C "$1" -j"$(nproc)" check ${TESTS:+"TESTS=$TESTS"}
    grep -E '^# (PASS|SKIP|FAIL)' "$1/check.log"
}

# Runs a command with none of the build tree's settings.
plainly() {
    env -i PATH=/usr/bin:/bin HOME="$PWD" "$@"
}

# sums_right PIPECTL... -- FILE BACKEND: runs sum.cu, or a bundle of it.
sums_right() {
    local file=${*: -2:1} backend=${*: -1} printed
    step "run ${file##*/} on $backend"
    printed=$("${@:1:$#-3}" run "$file" --backend "$backend" --grid 1 --block 100)
    [[ $printed == '4950 1.000' ]] || fail "it printed '$printed'"
}

# conforms PIPECTL... -- BACKEND: one case in STRIDE of the installed suite.
conforms() {
    local backend=${*: -1}
    step "conform on $backend"
    quietly "$backend.tap" "${@:1:$#-2}" conform --backend "$backend" --strict --share "0/${STRIDE:-10}"
    tail -n 1 "$backend.tap"
}

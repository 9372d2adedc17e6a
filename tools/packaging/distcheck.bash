# shellcheck shell=bash disable=SC2154
# `make distcheck` as a normal user, with no network but the loopback.

offline() {
    local become=(setpriv --reuid=nobody --regid=nogroup --clear-groups) own=()
    ((EUID == 0)) || own=(--map-current-user --keep-caps) become=(setpriv --ambient-caps=-all)
    unshare --net "${own[@]}" sh -c 'ip link set lo up && exec "$@"' sh "${become[@]}" \
        env -i PATH=/usr/bin:/bin HOME="$PWD" LLVM_CONFIG="$LLVM_CONFIG" "$@"
}

make_tarball
tar -xf "$tarball"
((EUID != 0)) || chown -R nobody: .
read -ra flags <<<"${CONFIGURE_FLAGS:-}"
cd "$release" || exit
step "make distcheck as $(offline id -un)${TESTS:+, with TESTS=$TESTS}"
# With no clang plugin this outer tree takes the generated files as they are, and builds nothing.
quietly ../distcheck.log offline ./configure --disable-clang
quietly ../distcheck.log offline make -j"$(nproc)" distcheck XZ_OPT=-1 \
    DISTCHECK_CONFIGURE_FLAGS="${flags[*]}" ${TESTS:+"TESTS=$TESTS"}
grep -E '^# (PASS|SKIP|FAIL)|ready for distribution' ../distcheck.log

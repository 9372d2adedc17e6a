# shellcheck shell=bash disable=SC2034,SC2154
# The conformance suite, or the cases that CASES names. Most of its time is the driver's compiler,
# so it runs in shares.
seconds=12

pack() {
    local source
    mkdir -p "$kit/conformance"
    # These bundles hold the IR alone, so the kit's own core and plugin compile them.
    for source in "$KP_SOURCE"/tests/conformance/kernels/*.{cu,hip,cl}; do
        pipectl compile "$source" -o "$kit/conformance/${source##*/}.kpb"
    done
}

run() {
    local cases
    read -r -a cases <<<"${CASES-}"
    in_shares tap $((($(nproc) + 1) / 2)) conform "${cases[@]}"
}

report() {
    tally tap.*
}

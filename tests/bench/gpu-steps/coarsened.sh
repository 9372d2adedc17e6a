# shellcheck shell=bash disable=SC2034,SC2154
# The conformance cases with control flow and memory in them, with four items a thread. Their
# grids are too small to be coarsened by choice.
seconds=10

run() {
    local passes
    passes=$(varied '' coarsen 'coarsen{items=4}' merge-blocks 'merge-blocks{fill=0}')
    in_shares tap $((($(nproc) + 1) / 2)) conform --passes "${passes#=}" \
        atomics/ barriers/ flow/ memory/ warps/ pitfalls/
}

report() {
    tally tap.*
}

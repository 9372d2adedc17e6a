# shellcheck shell=bash disable=SC2034,SC2154
# What each tuning pass is worth: the benchmark with one of them left out.
seconds=16

run() {
    local pass variants=()
    for pass in coarsen step-pointers unroll-partly hoist-loads merge-accesses; do
        variants+=(--passes "$(varied "-${pass%%-*}" "$pass" '')")
    done
    PEER=none in_shares table 4 bench --more --only kernels --lock lock "${variants[@]}"
}

report() {
    relative_times table.*
}

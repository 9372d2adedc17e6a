# shellcheck shell=bash disable=SC2034,SC2154
# What each tuning pass is worth: the benchmark with one of them left out.
seconds=12

run() {
    local pass variants=()
    for pass in coarsen step-pointers unroll-partly merge-blocks merge-accesses; do
        variants+=(--passes "$(varied "-${pass#merge-}" "$pass" '')")
    done
    PEER=none in_shares table 4 bench --only kernels --lock lock "${variants[@]}"
}

report() {
    relative_times table.*
}

# shellcheck shell=bash disable=SC2034,SC2154
# The naive product at 4096, raised, beside CUDA; then the benchmark's kernels under `auto`.
seconds=18

pack() {
    # shellcheck source=/dev/null
    [[ -d $kit/bench ]] || (. "$KP_SOURCE/tests/bench/gpu-steps/bench.sh" && pack)
}

run() {
    local side=4096 status=0
    [[ ${SIZE-} != small ]] || side=384
    bench --only kernels --raise auto --side $side --json raise.json matmul_naive || status=1
    PEER=none in_shares table 4 bench --only kernels --more --lock lock --raise auto || status=1
    return $status
}

report() {
    cat log
    relative_times table.*
}

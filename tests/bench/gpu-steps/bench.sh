# shellcheck shell=bash disable=SC2034,SC2154
# The benchmark beside CUDA, in one process: the figures of docs/performance.md.
seconds=18

pack() {
    local source copy
    mkdir -p "$kit/bench/more"
    for source in "$KP_SOURCE"/tests/bench/kernels/{,more/}*.cu; do
        copy=$kit/bench/${source#"$KP_SOURCE"/tests/bench/kernels/}
        cp "$source" "$copy"
        pipectl compile "$source" -o "${copy%.cu}.kpb"
    done
}

run() {
    bench --only kernels --only bandwidth --only launch --json bench.json
}

report() {
    cat log
}

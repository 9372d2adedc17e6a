# shellcheck shell=bash disable=SC2034,SC2154
# Kernels that share memory or branch, with optional features of the device switched off.
seconds=10

run() {
    local traits workers=() worker status=0
    for traits in +gpu -shared-layout -memory-model -reconvergence,-uniform-flow; do
        PEER=none KERNPIPE_VULKAN_TRAITS=${KERNPIPE_VULKAN_TRAITS-},$traits bench --more \
            --only kernels --lock lock matmul_tiled matmul_registers reduction layer_norm nbody \
            mandelbrot bitonic cheapest >"table$traits" 2>&1 &
        workers+=($!)
    done
    for worker in "${workers[@]}"; do
        wait "$worker" || status=1
    done
    return $status
}

report() {
    awk 'FNR == 1 { printf "%s%-34s", NR == 1 ? "" : "\n", FILENAME }
        NF == 2 && /^  / { printf " %s", $2 } END { print "" }' table*
}

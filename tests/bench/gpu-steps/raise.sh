# shellcheck shell=bash disable=SC2034,SC2154
# A naive and a tiled product at 4096, raised, beside CUDA; then `auto` on the kernels that multiply
# in a loop, which are all that it looks at. It needs the files that the step `bench` packs.
seconds=9

run() {
    local side=4096 status=0
    [[ ${SIZE-} != small ]] || side=256
    PEER=none in_shares table 3 bench --only kernels --more --lock lock --raise auto \
        matmul convolution k_means layer_norm monte nbody softmax spmv stencil_3d vector nearest \
        strided mandelbrot &
    bench --only kernels --lock lock --raise auto --side $side --json raise.json matmul_naive ||
        status=1
    wait $! && return $status
}

report() {
    cat log
    relative_times table.*
}

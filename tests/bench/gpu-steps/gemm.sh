# shellcheck shell=bash disable=SC2034,SC2154
# The library's matrix products beside cuBLAS, with other tiles, and on awkward sizes.
seconds=16

pack() {
    make -s -C "$KP_BUILD" tests/bench/gemm
    carry bin "$KP_BUILD/tests/bench/gemm"
}

# tiles TILE_M TILE_N TILE_K PART_M PART_N BUFFERS. A rehearsal needs a driver with no matrices.
tiles() {
    [[ ${SIZE-} != small ]] || set -- 32 32 4 4 4 "$6"
    echo "+tile_m=$1,tile_n=$2,tile_k=$3,part_m=$4,part_n=$5,buffers=$6"
}

products() {
    local peer=cublas
    [[ ${PEER-} != none ]] || peer=none
    LD_LIBRARY_PATH+=:$nvrtc_folder:$nvrtc_folder/../../cublas/lib gemm vulkan $peer 0.02 "$@"
}

# Two processes, so that a driver's crash in one leaves the other's figures.
run() {
    local side=4096 layer=2048 groups=64 status=0
    [[ ${SIZE-} != small ]] || side=128 layer=64 groups=4
    local square=${side}x${side}x$side fixed=+m=$side,n=$side,k=$side
    products "$square,type=f16" "$fixed" \
        "$(tiles 128 128 32 64 32 2)" "$(tiles 128 128 32 32 64 2)" "$(tiles 128 128 64 64 64 1)" \
        "$(tiles 128 128 64 64 32 1)" "$(tiles 128 256 32 64 64 1)" "$(tiles 256 128 16 64 64 2)" \
        "$(tiles 256 128 32 64 64 1)" "$(tiles 128 128 16 64 64 2)" "$(tiles 128 64 32 64 32 2)" \
        "256x${layer}x$((layer / 2)),type=f16,groups=$groups" \
        "$(tiles 64 128 32 32 64 2)" "$(tiles 128 128 32 64 32 2)" "$(tiles 64 128 64 32 64 1)" \
        "$square,type=f16,transpose_b" "$square,type=bf16,transpose_a" \
        "$((side / 4))x$((side / 4))x$((side / 4)),type=f16" "1x${side}x$side,type=f16,transpose_b" \
        333x517x259,type=f16 520x264x200,type=bf16,transpose_b || status=1
    products "$square" "$fixed" \
        "$(tiles 128 128 16 8 8 2)" "$(tiles 128 128 8 8 16 2)" "$(tiles 128 128 8 16 8 2)" \
        "$(tiles 128 256 8 8 16 2)" "$(tiles 128 64 8 8 8 2)" "$(tiles 128 128 16 8 16 2)" \
        333x517x259,transpose_a || status=1
    return $status
}

report() {
    sed -E 's/(tile|part)_[mnk]=|buffers=//g; s/ +/ /g' log | tail -n 40
}

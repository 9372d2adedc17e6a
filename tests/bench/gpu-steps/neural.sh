# shellcheck shell=bash disable=SC2034,SC2154
# The library's attention and kernels on rows beside PyTorch, with other tiles, and on awkward sizes.
seconds=14

pack() {
    cp "$KP_SOURCE/tests/bench/neural.py" "$kit/bin"
}

run() {
    local long=4x16x16x4096x4096 short=1x16x16x2048x2048 rows=8192 f16=type=f16,head_size
    local tiles=("+direct=0" "+warps=8" "+tile_keys=32" "+warps=8,tile_keys=32" "+part=2,tile_keys=32")
    local wide=128 narrow=64
    [[ ${SIZE-} != small ]] || long=1x1x1x40x40 short=$long rows=8 wide=16 narrow=16 tiles=()
    [[ ${PEER-} == none ]] || PEER=torch
    OPENBLAS_NUM_THREADS=1 "${PYTHON:-python3}" "$kit/bin/neural.py" "$kit"/lib/libkernpipe.so.* vulkan "$PEER" \
        "attention:$long,$f16=$wide" "${tiles[@]}" "attention:$long,$f16=$wide,causal=1" \
        "attention:$long,$f16=$narrow" +part=2 "attention:$short,type=f32,head_size=$wide" +part=4 \
        "attention:1x12x2x15x85,$f16=$narrow,causal=1,offset=70" \
        "attention:1x8x4x19x219,type=f32,head_size=$narrow,causal=1,offset=200" \
        "softmax:${rows}x4096,type=f32" +threads=128 +threads=512 \
        "softmax:${rows}x8192,type=f16" +threads=128 +threads=512 \
        "rms_norm:${rows}x8192,type=f16" "layer_norm:${rows}x4096,type=f32" \
        "layer_norm:${rows}x8192,type=f16" +threads=512 "softmax:$((rows * 4))x1001,type=f32"
}

report() {
    sed -E 's/ +/ /g' log | tail -n 60
}

# shellcheck shell=bash disable=SC2034,SC2154
# The library's attention and kernels on rows beside PyTorch, with other tiles, and on awkward sizes.
seconds=30

pack() {
    cp "$KP_SOURCE/tests/bench/neural.py" "$kit/bin"
}

run() {
    local long=4x16x16x4096x4096 short=1x16x16x2048x2048 rows=8192 wide=128 narrow=64
    [[ ${SIZE-} != small ]] || long=1x1x1x40x40 short=$long rows=8 wide=16 narrow=16
    [[ ${PEER-} == none ]] || PEER=torch
    local f16=type=f16,head_size f32=type=f32,head_size
    OPENBLAS_NUM_THREADS=1 "${PYTHON:-python3}" "$kit/bin/neural.py" "$kit"/lib/libkernpipe.so.* vulkan "$PEER" \
        "attention:$long,$f16=$wide" \
        "softmax:${rows}x4096,type=f32" +threads=128 +threads=512 \
        "softmax:${rows}x8192,type=f16" +threads=128 +threads=512 \
        "rms_norm:${rows}x4096,type=f32" "rms_norm:${rows}x8192,type=f16" \
        "layer_norm:${rows}x4096,type=f32" +threads=128 +threads=512 \
        "layer_norm:${rows}x8192,type=f16" +threads=128 +threads=512 \
        "softmax:$((rows * 4))x1001,type=f32" "softmax:$((rows * 32))x128,type=f32" \
        "reduce:$((rows * 2))x4096,type=f32" "scan:${rows}x4096,type=f32" \
        "attention:$long,$f16=$wide,causal=1" \
        "attention:1x12x2x15x85,$f16=$narrow,causal=1,offset=70" \
        "attention:1x8x4x19x219,$f32=$narrow,causal=1,offset=200" \
        "attention:$short,$f32=$wide" +part=2 "attention:$long,$f16=$narrow" +part=1
}

report() {
    sed -E 's/ +/ /g' log | tail -n 60
}

#!/bin/bash
# Attention and the kernels on rows on both lavapipes, under the validation layer. Their compilers
# are slow, so these are the small cases.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

kernels() {
    relay "$1" '' /usr/bin/python3 -B "$KP_SOURCE/tests/library/neural.py" vulkan "${@:2}"
}

use_driver system
kernels system 'by threads' 'softmax f32' 'rms_norm f32' 'reduce f32' 'scan i32'
use_driver conda
kernels conda 'f16 16' 'no keys' 'layer_norm f16'

gpu=$(device_arch),subgroup=32,shared=49152,+gpu,+denormals-f16,+matrix-bf16
# counts COUNT INSTRUCTION KERNEL SETTING...: with the tiles of a real GPU.
counts() {
    local module=modules/$tap_count.spv
    pipectl compile "library:$3" "${@:4}" -b vulkan --arch "$gpu" --emit=spirv -o "$module" &&
        [[ $("${spirv_val%val}dis" "$module" | grep -c "$2") == "$1" ]]
}
tap_ok "f16 attention uses cooperative matrices" counts 64 OpCooperativeMatrixMulAdd attention
tap_ok "so does bf16" counts 64 OpCooperativeMatrixMulAdd attention -Dtype=bf16
tap_ok "f32 attention has no private array" counts 0 OpTypePointer.Function.%_arr attention -Dtype=f32
passes=$(pipectl pipeline -b vulkan --arch "$gpu" --string)
pipectl opt library:scan -Dthreads=256 -b vulkan --arch "$gpu" -o scan.mlir \
    --passes="${passes/specialize/specialize\{most_items=4\}}"
tap_ok "a launch does not coarsen the library's kernels" grep -q 'kp.block = array<i64: 256,' scan.mlir
finish

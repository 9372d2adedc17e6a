#!/bin/bash
# The GEMM generator and the library's kernels on both lavapipes, under the validation layer.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

kernels() {
    relay "$1" '' /usr/bin/python3 -B "$KP_SOURCE/tests/library/kernels.py" vulkan "${@:2}"
}

use_driver system
KP_TEST_BACKEND=vulkan relay generator '' "$KP_BUILD/tests/library/generator" \
    '8 by 8' odd steps transposed unaligned depth element vector dots f64 i8 i64
kernels system 'all options' 'gemm bf16' strides 'q8 f32' 'grouped f32' groups

use_driver conda
KP_TEST_BACKEND=vulkan relay 'generator, conda' '' "$KP_BUILD/tests/library/generator" \
    'f16, odd' 'f16, large' 'f16, one' u8 dots
kernels conda 'gemm f16 of' 'q8 f16' 'grouped f16'

# The tiles of a real GPU are too much for lavapipe's compiler, so they are only validated.
gpu=$(device_arch),subgroup=32,shared=49152,+gpu,+denormals-f16,+matrix-bf16
for type in f32 f16 bf16; do
    pipectl compile library:gemm -Dtype=$type -b vulkan --arch "$gpu" --emit=spirv -o modules/$type.spv
done
holds_matrix_products() {
    [[ $("${spirv_val%val}dis" "$1" | grep -c OpCooperativeMatrixMulAdd) -ge 32 ]]
}
tap_ok "f16 uses cooperative matrices" holds_matrix_products modules/f16.spv
tap_ok "bf16 uses cooperative matrices" holds_matrix_products modules/bf16.spv
finish

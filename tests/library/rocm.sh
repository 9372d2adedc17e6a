#!/bin/bash
# The GEMM generator and the library's kernels on the simulated AMD GPUs.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

# holds ARCH INSTRUCTION SETTING...
holds() {
    pipectl compile library:gemm "${@:3}" -b rocm --arch "$1" --emit=asm -o code.s && grep -q "$2" code.s
}

export KERNPIPE_HIP_LIBRARY=$HIPSIM KP_TEST_BACKEND=rocm
for HIPSIM_ARCH in gfx1100 gfx942; do
    export HIPSIM_ARCH
    tap_ok "$HIPSIM_ARCH: the generator" "$KP_BUILD/tests/library/generator"
    tap_ok "$HIPSIM_ARCH: the library" /usr/bin/python3 -B "$KP_SOURCE/tests/library/kernels.py" rocm \
        'all options' 'gemm f16' 'gemm bf16' 'q8 f16' group 'dots sum'
done
tap_ok "gfx1100 multiplies f16 by WMMA" holds gfx1100 v_wmma_f32_16x16x16_f16 -Dtype=f16
tap_ok "gfx942 multiplies bf16 by MFMA" holds gfx942 v_mfma_f32_16x16x16_bf16 -Dtype=bf16
tap_ok "gfx942 multiplies f32 by MFMA" holds gfx942 v_mfma_f32_16x16x4_f32
tap_done

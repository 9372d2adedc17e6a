#!/bin/bash
# Attention and the kernels on rows on the simulated AMD GPUs.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

# passes ARCH CASE...
passes() {
    KERNPIPE_HIP_LIBRARY=$HIPSIM HIPSIM_ARCH=$1 \
        /usr/bin/python3 -B "$KP_SOURCE/tests/library/neural.py" rocm "${@:2}"
}

# holds ARCH INSTRUCTION SETTING...
holds() {
    pipectl compile library:attention -Dhead_size=16 "${@:3}" -b rocm --arch "$1" --emit=asm -o code.s &&
        grep -q "$2" code.s
}

tap_ok "gfx1100: attention" passes gfx1100 'f16 64' 'f32 128' rising 'negative scale'
tap_ok "gfx942: attention" passes gfx942 'f16 128' 'f32 64' rising 'by threads'
tap_ok "gfx1100: rows" passes gfx1100 softmax rms_norm scan
tap_ok "gfx942: rows" passes gfx942 layer_norm reduce
tap_ok "gfx1100 attends by WMMA" holds gfx1100 v_wmma_f32_16x16x16_f16
tap_ok "gfx942 attends by MFMA" holds gfx942 v_mfma_f32_16x16x16_f16
tap_ok "gfx942 attends in f32 by MFMA" holds gfx942 v_mfma_f32_16x16x4_f32 -Dtype=f32

# scalar_branches KERNEL
scalar_branches() {
    pipectl compile "$KP_SOURCE/tests/ir/execution/invariant.cu" --kernel "$1" --block 64 -b rocm \
        --arch gfx1100 --emit=asm -o code.s && grep -q v_readfirstlane code.s && ! grep -q exec_lo code.s
}
tap_ok "kp_thread_invariant keeps a loop's count in a scalar register" scalar_branches hinted
tap_ok "without it the loop is masked" expect 1 '' scalar_branches plain
tap_ok "no backend names the hint" expect 1 '' grep -rl thread_invariant "$KP_SOURCE"/plugins/{cpu,rocm,vulkan}
tap_done

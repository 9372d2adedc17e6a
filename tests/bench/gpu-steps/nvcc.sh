# shellcheck shell=bash disable=SC2034,SC2154
# Confirms the expected values of the CUDA features' cases with nvcc, all parts at once.
seconds=20

pack() {
    cp -r "$KP_SOURCE/tests/conformance/kernels/features" "$kit"
}

# Runs the kernels of one file. CUDA_ARCH stands in for the card's own architecture.
confirm() {
    local name
    name=$(basename "$1" .cuh)
    PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin nvcc -std=c++17 --expt-relaxed-constexpr -w \
        -arch="${CUDA_ARCH:-native}" "-DPART=\"$name.cuh\"" "$kit/features/confirm.cu" -o "$name" &&
        "./$name"
}

run() {
    local part
    for part in "$kit"/features/*.cuh; do
        confirm "$part" >"$(basename "$part" .cuh).tap" 2>&1 &
    done
    wait
    (($(confirmed) == $(kernels))) && is_printed
}

confirmed() {
    cat ./*.tap | grep -c '^ok'
}

kernels() {
    cat "$kit"/features/*.cuh | grep -c '^FEATURE('
}

is_printed() {
    grep -qxF -- "$(sed -n 's/^#define PRINTED_TEXT "\(.*\)\\n"$/\1/p' "$kit/features/record.h")" language.tap
}

report() {
    grep -h '^not ok\|^# \|error\|not found' ./*.tap | cut -c -140 | head -n 40
    is_printed || echo "printf's text was not seen"
    echo "$(confirmed) of $(kernels) kernels confirmed"
}

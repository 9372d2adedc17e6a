#!/bin/bash
# Runs the kernels in inputs/ that check their own results, and tries input that is no data file.
inputs=$KP_SOURCE/tests/ir/clang/inputs
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

if [[ ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so || ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so ]]; then
    tap_skip "the clang frontend" "it needs the clang and cpu plugins"
    tap_done
    exit
fi

# checks_pass FILE KERNEL THREADS
checks_pass() {
    local count line
    pipectl run "$1" --backend cpu --kernel "$2" --grid 1 --block "$3" out:report.npy:i32:2 0 || return
    read -r count line < <(tail -c 8 report.npy | od -An -td4)
    echo "$count checks; the last to fail is on line $line"
    ((count > 0 && line == 0))
}

for kernel in integers extensions long_longs conversions floats; do
    tap_ok "OpenCL $kernel" checks_pass "$inputs/builtins.cl" $kernel 1
done
for kernel in intrinsics small_floats wide_integers memory long_math; do
    tap_ok "CUDA $kernel" checks_pass "$inputs/builtins.cu" $kernel 1
done
for kernel in random_numbers:1 tiny_floats:1 pipelines:4; do
    tap_ok "CUDA ${kernel%:*}" checks_pass "$inputs/libraries.cu" "${kernel%:*}" "${kernel#*:}"
done
tap_ok "calls through pointers" checks_pass "$inputs/pointers.cu" pointers 1
tap_ok "what only vendors' compilers take" checks_pass "$inputs/vendor_forms.cu" vendor_forms 1
tap_ok "HIP vectors" checks_pass "$inputs/vectors.hip" vectors 1
tap_ok "OpenCL sub-groups" checks_pass "$inputs/builtins.cl" sub_groups 40
for kernel in declarations:1 mixed_arguments:1 conversions:1 inner_variables:40 vendors:40; do
    tap_ok "lenient OpenCL ${kernel%:*}" checks_pass "$inputs/lenient.cl" "${kernel%:*}" "${kernel#*:}"
done
tap_ok "old OpenCL" checks_pass "$inputs/old.cl" old_dialect 1
tap_ok "CUDA warps" checks_pass "$inputs/builtins.cu" warps 40

# optimized OUTPUT OPTION...
optimized() {
    "$KP_LLVM_BIN/clang" -O2 -w -emit-llvm -o "$@" "$inputs/optimized.cu" && checks_pass "$1" optimized 40
}
device=(--cuda-device-only -nogpuinc -nogpulib)
tap_ok "-O2 for spir64" optimized spir.ll -S -x cl --target=spir64
tap_ok "-O2 for nvptx64" optimized nvptx.bc -c -x cuda "${device[@]}"
tap_ok "-O2 for amdgcn" optimized amdgcn.bc -c -x hip --offload-arch=gfx90a --no-gpu-bundle-output "${device[@]}"

# fails_with TEXT FILE
fails_with() {
    pipectl opt "$2" >/dev/null 2>message
    local status=$?
    cat message
    ((status == 1)) && grep -qF -- "$1" message
}

head -c 500 nvptx.bc >cut.bc
tap_ok "cut bitcode" fails_with "cut.bc: error: " cut.bc
echo text >text.bc
tap_ok "text as bitcode" fails_with "not LLVM bitcode" text.bc
printf 'define void @f() {\n  frob\n}\n' >syntax.ll
tap_ok "a syntax error in LLVM IR" fails_with "syntax.ll:2:3: error: " syntax.ll
# With the version flag, LLVM's reader aborts on a module that does not verify.
printf '%s\n' 'define i32 @f() {' '%a = add i32 %a, 1' 'ret i32 %a }' '!llvm.module.flags = !{!0}' \
    '!0 = !{i32 2, !"Debug Info Version", i32 3}' >broken.ll
tap_ok "LLVM IR that does not verify" fails_with "broken.ll: error: " broken.ll
echo 'target datalayout = "e-p:32:32"' >narrow.ll
tap_ok "32-bit pointers" fails_with "64-bit pointers" narrow.ll

printf '%s\n' 'define i32 @f(<4 x i32> %v) {' '%x = extractelement <4 x i32> %v, i32 400000' 'ret i32 %x }' >lane.ll
tap_ok "a lane past a vector's end" pipectl opt lane.ll

echo '#define ORDERED (1 < 3 < 2)' >beside.h
printf '#include <beside.h>\nkernel void k(global int *p, int zero) {\n#pragma unroll\n%s }' \
    'p[0] = ORDERED; p[1] = 0;' >angled.cl
tap_ok "an own header in angle brackets, a chained comparison, a stray pragma" checks_pass angled.cl k 1

odd=$'@ "é\\: ; #'
mkdir "$odd"
printf '\xef\xbb\xbf#include "value.h"\r\nkernel void k(global int *p) { *p = VALUE; }' >"$odd/k.cl"
echo '#define VALUE missing' >"$odd/value.h"
tap_ok "an odd path, a BOM and CRLF" fails_with "$odd/k.cl:2:37: error: use of undeclared" "$odd/k.cl"
echo 'int x = ;' >"$odd/value.h"
tap_ok "an error in a header" fails_with "$odd/value.h:1:9: error: " "$odd/k.cl"

# A header that appears beside the source hides the one that the cached result came from.
sees_new_header() {
    mkdir folder
    echo '#define VALUE 111' >folder/value.h
    cp "$odd/k.cl" k.cl
    touch -d '1 hour ago' folder/value.h
    pipectl opt k.cl -Ifolder | grep 'constant 111' || return
    echo '#define VALUE 222' >value.h
    pipectl opt k.cl -Ifolder | grep 'constant 222'
}
tap_ok "a new header that hides another" sees_new_header
tap_done

#!/bin/bash
# CUDA and HIP files as people have them: with host code, missing headers, errors and templates.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"

if [[ ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/clang.so || ! -e $KERNPIPE_PLUGIN_SYSTEM_PATH/cpu.so ]]; then
    tap_skip "CUDA programs" "they need the clang and cpu plugins"
    tap_done
    exit
fi
export KERNPIPE_CACHE_DIR=$PWD/cache
cp "$KP_SOURCE/tests/ir/clang/inputs"/{program.cu,extension.cu,pointers.cu,expect.h} .

last_word() {
    tail -c 4 "$1" | od -An -td4 | xargs
}

# gives NUMBER FILE KERNEL [OPTION]...
gives() {
    pipectl run "$2" --backend cpu --kernel "$3" "${@:4}" out:out.npy:i32:1 || return
    echo "it gave $(last_word out.npy)"
    [[ $(last_word out.npy) == "$1" ]]
}

# says STATUS PATTERN ARGUMENT...
says() {
    pipectl "${@:3}" >message 2>&1
    local status=$?
    cat message
    ((status == $1)) && grep -q -- "$2" message
}

line_of() {
    grep -n "// $1\$" program.cu | cut -d : -f 1
}

# refused KERNEL PATTERN [MARK]
refused() {
    says 1 "^program.cu:$(line_of "${3:-$1}"):.*error: .*$2" \
        compile program.cu --backend cpu --kernel "$1" -o out.kpb
}

tap_ok "a static kernel beside host code with errors" gives 3 program.cu plain
tap_ok "a missing header is told of" \
    says 0 "program.cu:$(line_of missing-header): warning: .*'cublas_v2.h'" inspect program.cu
tap_ok "inspect lists a template" grep -q "template sums::fill<typename T, int Size = 4>" message
tap_ok "inspect lists a variable" grep -q "variable offsets: i32, 8 bytes, constant" message
tap_ok "inspect tells of a refusal" grep -q "refused: program.cu:$(line_of uses_cub): " message
tap_ok "an overload" gives 12 program.cu 'twice(unsigned int*)'
tap_ok "overloads need their parameters" says 1 "more than one kernel" run program.cu -k twice
tap_ok "the instance that host code launches" gives 12 program.cu fill
tap_ok "... also from a function whose parameter has an error" gives 7 program.cu constant
tap_ok "what only nvcc takes" gives 44 program.cu as_in_nvcc
tap_ok "an instance that it does not" gives 8 program.cu 'fill<int>'
tap_ok "an instance with an error" refused 'fill<int, 3>' "must be even" odd-size
tap_ok "a name is never code" says 1 "no kernel named" run program.cu -k 'fill<int>; int x = fill<int>'

tap_ok "an error in a function" refused calls_broken "undeclared identifier 'not_declared'"
tap_ok "an error in a lambda within host code" refused apply "undeclared identifier 'lacking'"
tap_ok "a struct that lost a field" refused lost_layout cublasHandle_t
tap_ok "a specialization that was lost" refused lost_specialization unknown_int
tap_ok "cub" refused uses_cub "cub is not supported"
tap_ok "inline PTX" refused uses_ptx "inline PTX"
tap_ok "a texture" refused uses_texture "tex1Dfetch: textures"
tap_ok "a texture object" refused uses_texture_object "tex2D: textures"
tap_ok "malloc" refused uses_malloc malloc
tap_ok "new" refused uses_new "allocating memory"
tap_ok "a nested launch" refused launches "nested launches"
tap_ok "grid sync" refused uses_grid "grid sync"

tap_ok "--set a number, and --get" gives 3 program.cu plain --set total=5 --get total=total.npy
tap_ok "... gives the sum" test "$(last_word total.npy)" = 15
tap_ok "--set from a file" gives 17 program.cu plain --set offsets=total.npy
tap_ok "an unknown variable" says 1 "no variable named 'sum'.*'total'" \
    run program.cu -k plain --set sum=1 zeros:i32:1

tap_ok "PyTorch's accessors" gives 52 extension.cu accessor
tap_ok "a dispatch makes an instance" pipectl run extension.cu -k dispatched 0 out:out.npy:f32:1
tap_ok "... whose halves add up to 3.25" test "$(last_word out.npy)" = $((0x40500000))
tap_ok "... also where the launch has errors" says 0 "kernel indexed<float>" inspect extension.cu
tap_ok "a call through a null pointer" says 1 "pointer to no function" run pointers.cu -k wild zeros:i32:1

# Small files
echo 'template <int N> __global__ void k(int *p) { *p = N; } int main() { launch(k<21>, 1); }' >named.cu
tap_ok "an instance that code with an error only names" gives 21 named.cu k
printf '#include <cublas_v2.h>\n#include <cufft.h>\n__global__ void k(int *p) { %s }' \
    '*p = cuCimagf(cufftComplex{1, 2}) * half(3) + __nv_bfloat16(4);' >implied.cu
tap_ok "the headers that a missing one brings in" gives 10 implied.cu k
echo '__global__ void k(int *p) { auto start = clock(); while (clock64() - start < 9999) *p = 1; }' >delay.cu
tap_ok "a delay ends" gives 1 delay.cu k
tap_ok "... with a warning about the clock" says 0 "warning: clock() counts" inspect delay.cu
echo '__global__ void k(int *p) { *p = T + N(2) + __cplusplus / 100; }' >macros.cpp
tap_ok "-x, -D and -std" gives 2027 macros.cpp k -x cuda -DT '-DN(x)=3*x' -std=c++20
tap_ok "an unknown standard" says 1 "-std=c++99' is no option" inspect -x cu -std=c++99 macros.cpp
printf '#include <assert.h>\n__global__ void k(int *p) { assert(*p); *p = 1; }' >asserts.cu
tap_ok "-DNDEBUG" gives 1 asserts.cu k -DNDEBUG
printf '#include <hip/hip_runtime.h>\n__global__ void k(int *p) { *p = sizeof __ballot(1); }' >hip.cu
tap_ok "HIP in a .cu file" gives 8 hip.cu k
echo '__global__ void k(int *p) { *p  =  typo; }' >typo.cu
tap_ok "an error in the only kernel" says 1 "^typo.cu:1:36: error: use of undeclared" inspect typo.cu
echo '__global__ void k(int *p) { if (*p) { }' >braces.cu
tap_ok "a missing brace" says 1 "^braces.cu:1:.* error: expected '}'" inspect braces.cu
printf 'static_assert(1 > 2, "no");\n__global__ void k(int *p) {}' >asserted.cu
tap_ok "a file's own assertion" says 1 "^asserted.cu:1:.*static assertion failed" inspect asserted.cu
printf '#error "set SIZE"\n__global__ void k(int *p) {}' >stopped.cu
tap_ok "#error" says 1 "^stopped.cu:1:.*set SIZE" inspect stopped.cu

odd='é "x" y'
mkdir "$odd" folder
printf '\xef\xbb\xbf// caf\xe9\r\n#include "late.h"\r\n#include <hip/hip_runtime.h>\r\n%s\r\n%s\r\n%s' \
    '#ifndef V' '#define V 1' $'#endif\r\n__global__ void k(int *p) { *p = V; }
    int main() { MPI_Init(0, 0); hipLaunchKernelGGL(k, 1, 1, 0, 0, nullptr); }' >"$odd/a.hip"
tap_ok "HIP with a BOM, CRLF, Latin-1 and an odd path" gives 1 "$odd/a.hip" k -Ifolder
echo '#define V 2' >folder/late.h
tap_ok "a missing header that appears" gives 2 "$odd/a.hip" k -Ifolder
tap_done

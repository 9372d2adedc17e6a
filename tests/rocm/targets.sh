# shellcheck shell=bash
# Each architecture compiles, and LLVM's own tools agree with what the backend says of the result.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

pipectl compile "$KP_SOURCE/tests/rocm/variety.cu" -o variety.kpb

# has_metadata ARCH [OPTION]... -- PATTERN...: llvm-readobj shows each pattern.
has_metadata() {
    local options=() pattern
    while [[ $1 != -- ]]; do
        options+=("$1")
        shift
    done
    pipectl compile variety.kpb --backend rocm --arch "${options[@]}" --emit=hsaco -o out.hsaco &&
        llvm-readobj --file-headers --notes --dyn-symbols --relocations out.hsaco >out.txt || return
    for pattern in "${@:2}"; do
        grep -Eq -- "$pattern" out.txt || { echo "missing: $pattern" && cat out.txt && return 1; }
    done
}

# 80 hidden bytes, five pointers and the first block's id; 1,000 bytes of LDS, aligned for the
# dynamic part; a private array of 1,600 bytes.
is_whole() {
    local lanes=32
    [[ $1 == gfx9* ]] && lanes=64
    has_metadata "$1" -- "EF_AMDGPU_MACH_AMDGCN_${1^^} " "amdgcn-amd-amdhsa--$1'?$" \
        'Type: SharedObject' 'ABIVersion: 2' 'Name: variety.kd' "wavefront_size: +$lanes$" \
        'kernarg_segment_size: 124$' 'group_segment_fixed_size: 1024$' \
        'private_segment_fixed_size: 16[0-9][0-9]$' 'max_flat_workgroup_size: 192$' &&
        ! grep -E 'hidden_|R_AMDGPU' out.txt
}

read -ra all < <(architectures)
for arch in gfx900 gfx906 gfx908 gfx90a gfx90c gfx942 gfx1010 gfx1030 gfx1100 gfx1151 gfx1201; do
    [[ " ${all[*]} " == *" $arch "* ]] || all+=("$arch")
done
for arch in "${all[@]}"; do
    tap_ok "$arch compiles, and llvm-readobj confirms the metadata" is_whole "$arch"
done
tap_ok "a target id's settings reach the code object, in their own order" \
    has_metadata gfx90a:xnack-:sramecc+ -- 'gfx90a:sramecc\+:xnack-' XNACK_OFF_V4 SRAMECC_ON_V4
tap_ok "gfx90c:xnack- compiles" has_metadata gfx90c:xnack- -- XNACK_OFF_V4
tap_ok "code with no settings suits any" has_metadata gfx942 -- XNACK_ANY_V4 SRAMECC_ANY_V4
tap_ok "a fixed block is in the metadata" \
    has_metadata gfx1100 --block 16,4 -- 'max_flat_workgroup_size: 64$' reqd_workgroup_size

cat >hungry.cu <<'END'
__global__ void hungry(float *data, int n)
{
    __shared__ float tile[WORDS];
    float sums[SUMS] = {0};
    tile[threadIdx.x] = data[0];
    __syncthreads();
    for (int i = 0; i < n; i++) {
#pragma unroll
        for (int k = 0; k < SUMS; k++)
            sums[k] = sums[k] * tile[i] + k;
    }
#pragma unroll
    for (int k = 0; k < SUMS; k++)
        data[threadIdx.x + 1024 * k] = sums[k];
}
END

# figures_match ARCH BLOCK WORDS SUMS: llc's comments on the same LLVM IR give the same figures.
figures_match() {
    local options=(hungry.cu --backend rocm --arch "$1" --block "$2" "-DWORDS=$3" "-DSUMS=$4")
    pipectl compile "${options[@]}" --emit=llvm -o - | llc -O3 -mcpu="$1" -o out.s &&
        diff <(sed -En 's/^; (LDSByteSize|Occupancy|ScratchSize): ([0-9]+).*/\2/p' out.s | sort) \
            <(figure '\(lds_bytes\|occupancy\|scratch_bytes\)' "${options[@]}" | sort)
}

for arch in gfx906 gfx942 gfx1010 gfx1030 gfx1100 gfx1102 gfx1201; do
    tap_ok "$arch: occupancy that registers limit is as llc has it" figures_match $arch 64 64 100
    tap_ok "$arch: occupancy that LDS limits is as llc has it" figures_match $arch 192 7000 2
done

pipectl compile variety.kpb --backend rocm --arch gfx90a --arch gfx1030 --arch gfx1201 -o three.kpb
tap_ok "one bundle holds several architectures, each with its figures" \
    json "[(b['arch'], b['figures']['wave_lanes'], b['figures']['vgprs'] > 0, b['figures']['sgprs'] > 0)
        for b in j['binaries']] == [('gfx90a', 64, 1, 1), ('gfx1030', 32, 1, 1), ('gfx1201', 32, 1, 1)]" \
    pipectl inspect three.kpb --json

# A kernel's source and headers in a folder of their own, compiled with a cold cache.
compile_in() {
    mkdir -p "$1" && cp "$KP_SOURCE/tests/rocm/variety.cu" "$1" &&
        (cd "$1" && env KERNPIPE_CACHE_DIR="$PWD/cache" "${@:2}" "$KP_BUILD/pipectl" compile \
            "$PWD/variety.cu" --backend rocm --arch gfx942 --emit=hsaco -o out.hsaco)
}

is_hermetic() {
    local tool
    mkdir decoys
    for tool in clang ld.lld lld hipcc llc; do
        printf '#!/bin/sh\nexit 1\n' >decoys/$tool
        chmod +x decoys/$tool
    done
    compile_in one && compile_in 'another one/deeper' PATH="$PWD/decoys:$PATH" LC_ALL=C TZ=Asia/Tokyo \
        ROCM_PATH=/none HIP_PATH=/none TMPDIR=/none LLD_REPRODUCE="$PWD/leak.tar" LLD_VERSION=other \
        CCC_OVERRIDE_OPTIONS=+-DthreadIdx=blockIdx &&
        cmp one/out.hsaco 'another one/deeper/out.hsaco' && [[ ! -e leak.tar ]] &&
        same $'cache\nout.hsaco\nvariety.cu' ls one
}
tap_ok "the bytes are the same in another folder and environment" is_hermetic

# has_instructions ARCH PATTERN...
has_instructions() {
    local pattern
    pipectl compile variety.kpb --backend rocm --arch "$1" --emit=asm -o out.s || return
    for pattern in "${@:2}"; do
        grep -q -- "$pattern" out.s || { echo "missing: $pattern" && return 1; }
    done
}
# LLVM 19 makes a loop of it there.
float_add=global_atomic_add_f32
[[ ${KP_LLVM_VERSION-} != 19.* ]] || float_add=global_atomic_cmpswap
math=(v_exp_f32 v_log_f32 v_rsq_f32 v_rsq_f64 v_mul_f16)
tap_ok "gfx1100 uses the hardware's math, lane moves and atomics" has_instructions gfx1100 \
    "${math[@]}" v_permlanex16 row_xmask:4 quad_perm v_readlane "$float_add"
tap_ok "gfx942 does too" has_instructions gfx942 \
    "${math[@]}" ds_swizzle row_ror:8 quad_perm global_atomic_add_f32 global_atomic_add_f64
tap_done

# shellcheck shell=bash
# Each family's matrix instructions are in its code.
set -o pipefail
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

pipectl compile "$KP_SOURCE/tests/conformance/kernels/matrices.cu" -o matrices.kpb

# has ARCH KERNEL COUNT PATTERN: so many lines of the assembly match.
has() {
    pipectl compile matrices.kpb --backend rocm --arch "$1" --kernel "$2" --block 64 --emit=asm \
        -o "$1-$2.s" && test "$(grep -c "$4" "$1-$2.s")" = "$3"
}

while read -r -a row; do
    tap_ok "${row[0]}: ${row[1]} has ${row[2]} of ${row[3]}" has "${row[@]}"
done <<'END'
gfx1100 f16_rows 1 v_wmma_f32_16x16x16_f16
gfx1100 bf16_rows 1 v_wmma_f32_16x16x16_bf16
gfx1100 u8_deep 2 v_wmma_i32_16x16x16_iu8
gfx1201 f16_rows 1 v_wmma_f32_16x16x16_f16
gfx1201 i8_rows 1 v_wmma_i32_16x16x16_iu8
gfx1201 chained_bf16 0 v_permlane\|ds_bpermute
gfx908 f16_rows 2 v_mfma_f32_16x16x16f16
gfx908 bf16_rows 8 v_mfma_f32_16x16x4f32
gfx90a bf16_rows 2 v_mfma_f32_16x16x16bf16_1k
gfx90a i8_rows 2 v_mfma_i32_16x16x16i8
gfx942 i8_rows 2 v_mfma_i32_16x16x32_i8
gfx942 chained_native 2 v_mfma_f32_16x16x16_f16
gfx942 chained_native 0 ds_bpermute
gfx1030 f16_rows 0 v_wmma\|v_mfma
END
tap_done

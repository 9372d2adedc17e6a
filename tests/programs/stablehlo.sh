#!/bin/bash
# StableHLO's ops against JAX's results, its older spellings, and the conventions of its tests.
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"

here=$KP_SOURCE/tests/programs

# every STEP FIRST FILE: those of its parts.
every() {
    awk -v step="$1" -v first="$2" '/^\/\/ -----/ { part++ } part % step == first' "$3"
}

# The CPU runs all cases, and each other backend a different share.
matches_jax() {
    case $backend in
    cpu) cat "$here/stablehlo_cases.mlir" ;;
    vulkan) every 4 1 "$here/stablehlo_cases.mlir" ;;
    *) every 8 2 "$here/stablehlo_cases.mlir" ;;
    esac | pipectl run - --backend "$backend"
}

# (1 + 2^-12)^2 - 1 has a bit that rounding the product would lose.
fuses_a_tiny_product() {
    pipectl run - --backend "$backend" <<<'func.func @f() {
      %x = stablehlo.constant dense<[-1.0, 0x3F800800]> : tensor<2xf32>
      %y = stablehlo.constant dense<[1.0, 0x3F800800]> : tensor<2xf32>
      %sum = stablehlo.dot %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
      check.expect_eq_const %sum, dense<0x3A000400> : tensor<f32>
      return
    }'
}

on_a_device() {
    tap_ok "$backend: random cases give JAX's results" matches_jax
    tap_ok "$backend: a tiny product rounds once a term" fuses_a_tiny_product
}

# checks TYPE FOUND EXPECTED CHECK: a function that makes that check on %x and %y.
checks() {
    echo "func.func @f() {
      %x = stablehlo.constant dense<$2> : tensor<2x$1>
      %y = stablehlo.constant dense<$3> : tensor<2x$1>
      ${4//T/tensor<2x$1>}
      return
    }"
}

run() {
    pipectl run --backend cpu "$@"
}

fails() {
    checks "${@:2}" >check.mlir && expect 1 "$1" run check.mlir && expect 1 'check.mlir:4:7: error' run check.mlir
}

refuses() {
    checks "${@:2}" >check.mlir && expect 1 "check.mlir:4:12: error: $1" run check.mlir
}

# The second part is refused on line 11, and the check on line 18 fails.
write_parts() {
    checks i32 1 1 'check.expect_eq %x, %y : T'
    echo '// -----'
    checks i32 1 1 '%z = stablehlo.fft %x : T'
    echo '// -----'
    checks i32 1 2 'check.expect_eq %x, %y : T'
    echo '// -----'
}

reports_each_part() {
    run "$1" >/dev/null 2>message
    (($? == 1)) && grep -q "$1:11:12: .*FFT" message && grep -q "$1:18:7: .*expect_eq failed" message &&
        grep -qx '2 of 3 failed' message
}

reads_back() {
    local part
    csplit -s "$1" '/^\/\/ -----/' '{*}' || return
    for part in xx*; do
        pipectl opt - <"$part" >printed && same "$(<printed)" pipectl opt printed --language mlir || return
        rm "$part"
    done
}

refuses_cuts() {
    local size whole
    whole=$(sed -n '/@older_attributes/,/^}/p' "$here/stablehlo_forms.mlir")
    for ((size = 40; size < ${#whole}; size += 23)); do
        printf %s "${whole:0:size}" >cut.mlir
        pipectl opt cut.mlir 2>message
        (($? == 1)) && grep -qE '^cut.mlir:[0-9]+:[0-9]+: error' message || return
    done
}

conventions() {
    tap_ok "other spellings and ops" run "$here/stablehlo_forms.mlir"
    tap_ok "expect_eq fails" fails 'found 255 where 3 is expected' ui8 '[1, 255]' '[1, 3]' \
        'check.expect_eq %x, %y : T'
    tap_ok "expect_almost_eq fails on a NaN" fails 'found nan where 2 is' f32 '[1.0, 0x7FC00000]' '[1.0, 2.0]' \
        'check.expect_almost_eq %x, %y, tolerance = 9.0 : T'
    tap_ok "expect_almost_eq fails past its tolerance" fails 'found 1 where 1.00199997' f32 1.0 '[1.0, 1.002]' \
        'stablehlo.custom_call @check.expect_almost_eq(%x, %y) : (T, T) -> ()'
    tap_ok "expect_close fails at 4 units" fails 'found 1 where 1.00000048' f32 1.0 '[0x3F800003, 0x3F800004]' \
        'stablehlo.custom_call @check.expect_close(%x, %y) : (T, T) -> ()'
    tap_ok "expect_close fails beside infinity" fails 'where inf is' f32 0x7F7FFFFF 0x7F800000 \
        'check.expect_close %x, %y, max_ulp_difference = 9 : T, T'
    tap_ok "narrow integers keep their widths apart" refuses "'stablehlo.add' mixes integers of 4 and 8" i4 1 1 \
        '%z = stablehlo.add %x, %y : (T, T) -> tensor<2xi8>'
    tap_ok "a shape operand must be the result's" refuses "'stablehlo.dynamic_iota' is given another" i32 3 1 \
        '%z = stablehlo.dynamic_iota %x, dim = 0 : (T) -> tensor<3x4xi32>'

    write_parts >parts.mlir
    sed 's/$/\r/' parts.mlir | iconv -t UTF-16 >wide.mlir
    tap_ok "each part runs, and errors have the file's lines" reports_each_part parts.mlir
    tap_ok "also in UTF-16 with CRLF" reports_each_part wide.mlir
}

each_backend on_a_device
KP_BACKENDS=cpu each_backend conventions
tap_ok "JAX's text prints and reads back" reads_back "$here/stablehlo_cases.mlir"
tap_ok "so do the other spellings" reads_back "$here/stablehlo_forms.mlir"
tap_ok "a file that is cut short is refused at a place" refuses_cuts
printf 'ML\xefR\x01' >bytecode.mlirbc
tap_ok "bytecode is refused with a way out" expect 1 'as_text()' pipectl run bytecode.mlirbc
tap_done

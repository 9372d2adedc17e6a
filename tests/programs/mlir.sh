#!/bin/bash
# Programs in MLIR's dialects, in both of its forms. mlir-runner gives the output of those that it
# can run; the others have CHECK lines.
set -o pipefail
# shellcheck source=tests/programs/backends.bash
. "$KP_SOURCE/tests/programs/backends.bash"
# shellcheck source=tests/ir/dumps.bash
. "$KP_SOURCE/tests/ir/dumps.bash"
require_llvm_tools

cp "$KP_SOURCE"/tests/programs/mlir/*.mlir .
on_the_host=(memref control arith vector)
on_a_device=(launch warps matrices)
llvm=$(dirname "$(realpath "$(command -v mlir-opt)")")/..

no_address() {
    sed -E 's/base@ = 0x[0-9a-f]+/base@/'
}

make_reference() {
    local libraries=("$llvm"/lib/libmlir_runner_utils.so.* "$llvm"/lib/libmlir_c_runner_utils.so.*)
    mlir-opt "$1.mlir" --math-expand-ops=ops=clampf --arith-expand --affine-expand-index-ops \
        --lower-affine --scf-forall-to-for --lower-vector-mask --lower-vector-multi-reduction \
        --expand-realloc --convert-vector-to-scf --expand-strided-metadata --lower-affine \
        --convert-math-to-funcs --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm \
        --reconcile-unrealized-casts |
        "$llvm/bin/mlir-runner" -entry-point-result=void "${libraries[@]/#/-shared-libs=}" |
        no_address >"$1.expected" && [[ -s $1.expected ]]
}

# prints_right NAME FILE
prints_right() {
    pipectl run "$2" --backend "$backend" >"$2.$backend" || return
    if [[ -e $1.expected ]]; then
        no_address <"$2.$backend" | diff "$1.expected" -
    else
        FileCheck "$1.mlir" <"$2.$backend"
    fi
}

# reprinted NAME FORM OPTION...
reprinted() {
    local name=$1 file=$1.$2.mlir
    shift 2
    mlir-opt "$name.mlir" "$@" -o "$file" && prints_right "$name" "$file"
}

forms() {
    local name
    for name in "${on_the_host[@]}" "${on_a_device[@]}"; do
        with_recent_mlir "$name: as mlir-opt prints it" reprinted "$name" custom
        with_recent_mlir "$name: generic, with locations" reprinted "$name" generic \
            --mlir-print-op-generic --mlir-print-debuginfo
        tap_ok "$name: nothing imported is left" dumps_hold pipectl opt "$name.mlir"
    done
    with_recent_mlir "control: as blocks" reprinted control blocks --lower-affine --convert-scf-to-cf
    tap_ok "launch: in other spellings" newer_spellings
    with_recent_mlir "matrices: outlined" reprinted matrices outlined --gpu-kernel-outlining
}

# The host's code, from its KERNEL line to its END line, in a kernel of one thread.
in_a_kernel() {
    local blocks='blocks(%.a, %.b, %.c) in (%.d = %.1, %.e = %.1, %.f = %.1)'
    local threads='threads(%.g, %.h, %.i) in (%.j = %.1, %.k = %.1, %.l = %.1)'
    sed -e "s|// KERNEL|%.1 = index.constant 1 gpu.launch $blocks $threads {|" \
        -e 's|// END|gpu.terminator }|' "$1.mlir" >"$1.kernel.mlir"
    grep -q gpu.launch "$1.kernel.mlir" && prints_right "$1" "$1.kernel.mlir"
}

# Such matrices are not the IR's, and are spread over the warp.
in_double_precision() {
    sed -E -e 's/(%wide = )arith.extf %product : f16 to f32/\1math.absf %product : f64/' \
        -e 's/f(16|32)/f64/g' matrices.mlir >doubles.mlir && prints_right matrices doubles.mlir
}

launches_alone() {
    /usr/bin/python3 -c 'import numpy; numpy.save("in.npy", numpy.arange(8, dtype="f4"))' &&
        pipectl run launch.mlir --backend "$backend" --kernel reverse --grid 1 inout:in.npy:out.npy &&
        same '14 13 12 11 10 9 8 7' /usr/bin/python3 -c \
            'import numpy; print(*numpy.load("out.npy").astype(int))'
}

# Newer than the mlir-opt that checks the other files.
newer_spellings() {
    sed -e 's/{boundsCheck = true}/boundsCheck(true)/' -e 's/fillResource1DFloat/fillF32Buffer1D/' \
        -e 's/%small = arith.constant -2 : i8/%p = arith.constant 3 : i8 %q = arith.constant 5 : i8 \
            %small, %borrow = arith.subui_extended %p, %q : i8, i1 cf.assert %borrow, "no borrow"/' \
        launch.mlir >newer.mlir && prints_right launch newer.mlir
}

stops_at_an_assertion() {
    local output
    output=$(not pipectl run assert.mlir --backend "$backend" 2>&1) && FileCheck assert.mlir <<<"$output"
}

programs() {
    local name
    for name in "${on_the_host[@]}"; do
        with_recent_mlir "$backend: $name" prints_right "$name" "$name.mlir"
    done
    for name in "${on_a_device[@]}"; do
        tap_ok "$backend: $name" prints_right "$name" "$name.mlir"
    done
    for name in control arith vector; do
        with_recent_mlir "$backend: $name in a kernel" in_a_kernel "$name"
    done
    tap_ok "$backend: matrices of f64" in_double_precision
    tap_ok "$backend: a gpu.func by itself" launches_alone
    tap_ok "$backend: a failed assertion" stops_at_an_assertion
}

same_everywhere() {
    local output
    for output in "$1".mlir.*; do
        cmp "$1.mlir.cpu" "$output" || return
    done
}

for name in "${on_the_host[@]}"; do
    with_recent_mlir "mlir-runner runs $name" make_reference "$name"
done
each_backend programs
KP_BACKENDS=cpu each_backend forms
tap_ok "addresses print the same on each backend" same_everywhere launch
with_recent_mlir "damaged files get errors with places" "$KP_BUILD/tests/programs/damage" 29 \
    "${on_the_host[@]/%/.mlir}" "${on_a_device[@]/%/.mlir}" ./*.generic.mlir
tap_done

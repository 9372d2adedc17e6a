#!/bin/bash
# Input past each limit of docs/limits.md is refused, within 2 s of processor time and 256 MiB.
# shellcheck source=tests/faults/common.bash
. "$KP_SOURCE/tests/faults/common.bash"

# refuses TEXT ARGUMENT...
refuses() {
    ulimit -t 2
    # A sanitizer reserves far more.
    [[ ${KP_SANITIZED:-} ]] || ulimit -d $((256 << 10))
    expect 1 "$1" pipectl "${@:2}" | cut -c -300
    return "${PIPESTATUS[0]}"
}

# repeat COUNT TEXT: in it, & is the number of the copy.
repeat() {
    seq "$1" | sed "s/.*/$2/" | tr -d '\n'
}

# kernel FILE PARAMETERS: its body is the standard input.
kernel() {
    printf 'func.func @k(%s) attributes {kp.kernel} {\n%s\nreturn\n}\n' "$2" "$(cat)" >"$1"
}

truncate -s $(((2 << 30) + 1)) large.mlir
tap_ok "a file of over 2 GiB" refuses "limit of 2147483648 bytes" opt large.mlir

repeat 100000 'scf.if %c {' | kernel deep.mlir '%c: i1'
tap_ok "regions 100,000 deep" refuses 256 opt deep.mlir
echo "\"a.b\"() {c = $(repeat 100000 '[')} : () -> ()" | kernel brackets.mlir ''
tap_ok "brackets 100,000 deep" refuses "too deep" opt brackets.mlir
echo "\"a.b\"() {$(repeat 100000 'a&, ') z} : () -> ()" | kernel attributes.mlir ''
tap_ok "100,000 attributes" refuses 256 opt attributes.mlir
echo '%v = llvm.mlir.undef : vector<4000000000xf32>' | kernel lanes.mlir ''
tap_ok "4,000,000,000 lanes" refuses 65536 opt lanes.mlir
kernel arguments.mlir "$(repeat 100000 '%a&: i64, ') %z: i64" </dev/null
tap_ok "800,000 bytes of arguments" refuses 65456 compile arguments.mlir --backend cpu -o out

# chain FILE COUNT BODY: each function's body names the one before it as @F.
chain() {
    echo '%c = arith.constant true func.call @f'"$2"'(%c) : (i1) -> ()' | kernel "$1" ''
    echo 'func.func @f0(%c: i1) { gpu.barrier return }' >>"$1"
    for ((i = 1; i <= $2; i++)); do
        echo "func.func @f$i(%c: i1) { ${3//@F/@f$((i - 1))} return }"
    done >>"$1"
}
call='func.call @F(%c) : (i1) -> ()'
chain doubles.mlir 100 "$call $call"
tap_ok "calls that double 100 times" refuses "1000000 ops" compile doubles.mlir --backend cpu -o out
chain nests.mlir 3000 "scf.if %c { $call }"
tap_ok "calls that nest 3,000 branches" refuses "256 deep" compile nests.mlir --backend cpu -o out

echo "kernel void k(global int *p) { $(repeat 40 'for (int i& = 0; i& < 4; i&++) ') p[*p]++; }" >loops.cl
stays_small() {
    ulimit -t 20
    pipectl opt loops.cl --backend cpu --block 64 -o loops.mlir && (($(wc -l <loops.mlir) < 20000))
}
tap_ok "40 nested loops of 4 trips are not unrolled to 4^40" stays_small

# npy FILE HEADER
npy() {
    /usr/bin/python3 -c 'import sys; text = sys.stdin.buffer.read()
sys.stdout.buffer.write(b"\x93NUMPY\2\0" + len(text).to_bytes(4, "little") + text)' \
        <<<"{'fortran_order': False, $2}" >"$1"
}
write_kernels
with_npy=(run two.mlir --kernel second --backend cpu --grid 1 --block 1)
npy long.npy "'descr': '<i4', 'shape': ($(repeat 400000 '1, '))"
tap_ok "a .npy header of over 1 MiB" refuses "1 MiB" "${with_npy[@]}" in:long.npy
npy rank.npy "'descr': '<i4', 'shape': ($(repeat 65 '1, '))"
tap_ok "a .npy of 65 dimensions" refuses "too large" "${with_npy[@]}" in:rank.npy
npy nested.npy "'descr': $(repeat 100000 "[('a',") '<i4', 'shape': ()"
tap_ok "a .npy of structs 100,000 deep" refuses "too large" "${with_npy[@]}" in:nested.npy
npy claims.npy "'descr': '<i4', 'shape': (1000000000000,)"
tap_ok "a .npy that claims 4 TB" refuses "cut short" "${with_npy[@]}" in:claims.npy
tap_done

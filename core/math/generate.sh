#!/bin/bash
# Usage: generate.sh LLVM_BINDIR LIBCLC_BITCODE PIPECTL OUTPUT
# Makes the math library: entries.cl with libclc inlined into it, as kernpipe's IR.
set -euo pipefail

tools=$1 libclc=$2 pipectl=$3 output=$4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$tools/clang" -x cl -cl-std=CL1.2 --target=amdgcn-amd-amdhsa -nogpulib -O1 \
    -Xclang -disable-llvm-passes -emit-llvm -c "$(dirname "$0")/entries.cl" -o "$work/entries.bc"

# Calls of AMD's instructions go to their stand-ins, and those of libclc's software fma to the real
# one. The tables' names, which are in capitals, get a prefix that no user's variable has.
"$tools/llvm-link" --suppress-warnings --only-needed -S "$work/entries.bc" "$libclc" |
    sed -E -e '/ call /s/@llvm\.ldexp\.(f32|f64)\.i32/@kp.math.ldexp.\1/' \
        -e '/ call /s/@llvm\.amdgcn\.rsq\.f64/@kp.math.rsqrt.f64/' \
        -e '/ call /s/@(_Z3fmafff|_Z[0-9]+__clc_sw_fmafff|__clc_sw_fma)\(/@llvm.fma.f32(/' \
        -e 's/@([A-Z][A-Z0-9_]*)\b/@kp.math.\1/g' |
    "$tools/opt" -o "$work/math.bc" -force-attribute=alwaysinline -force-remove-attribute=noinline \
        -internalize-public-api-list='kp.math.*.f32,kp.math.*.f64' \
        -passes='internalize,forceattrs,always-inline,function(sroa,early-cse,instsimplify,simplifycfg),globaldce'

"$pipectl" opt "$work/math.bc" --no-cache --passes=promote,fold,cse,dce -o "$work/math.mlir"

# The marks let the loader cut out one function or table without parsing the others.
{
    echo "// Generated from libclc, which is part of the LLVM Project. See NOTICE.libclc for its terms."
    sed -E -e 's|^func\.func [^@]*@([^(]*)\(|// @\1\n&|' \
        -e 's|^"kp\.global".*sym_name = "([^"]*)"|// @\1\n&|' "$work/math.mlir"
} >"$output.new"
mv "$output.new" "$output"

# shellcheck shell=bash disable=SC2154
# Builds and tests with the oldest LLVM that is supported.

# Two versions of libclc cannot be installed together.
quietly apt.log apt-get -q download libclc-19
dpkg-deb -x libclc-19_*.deb libclc
make_tarball
tar -xf "$tarball"
build_from "$release" "$PWD/prefix" --enable-werror --enable-clang --enable-cpu --enable-rocm \
    LLVM_CONFIG=/usr/bin/llvm-config-19 LIBCLC="$PWD/libclc/usr/lib/clc/amdgcn--amdhsa.bc"
grep -q '^checking for the math library.*amdgcn' "$release/build/log" ||
    fail "the math library was not generated"
sums_right plainly prefix/bin/pipectl -- "$root/tools/packaging/sum.cu" cpu
check_build "$release/build"

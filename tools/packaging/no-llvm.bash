# shellcheck shell=bash disable=SC2154
# Builds the tarball with no LLVM, and runs a bundle and the suite on what is left.

make_tarball
pipectl compile "$root/tools/packaging/sum.cu" -o sum.kpb
tar -xf "$tarball"
build_from "$release" "$PWD/prefix" LLVM_CONFIG=/bin/false
check_build "$release/build"
rm -rf "$release"
! find prefix -name '*.so*' -type f -exec readelf -d {} + | grep LLVM || fail "LLVM was linked"
for backend in vulkan check; do
    sums_right plainly prefix/bin/pipectl -- sum.kpb "$backend"
    conforms plainly prefix/bin/pipectl -- "$backend"
done

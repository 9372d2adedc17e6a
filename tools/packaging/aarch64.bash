# shellcheck shell=bash disable=SC2154
# Cross-builds the core and the check and cpu backends for aarch64, and runs them under qemu-user.

llvm=$("$LLVM_CONFIG" --version | cut -d. -f1)
sysroot=$PWD/sysroot
libraries=$sysroot/usr/lib/aarch64-linux-gnu

# An apt with lists of its own, which leaves the system's architectures alone.
arm_apt() {
    quietly apt.log apt-get -q -o APT::Architecture=arm64 -o APT::Architectures=arm64 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State="$PWD/apt" -o Dir::Cache="$PWD/apt" \
        -o Dir::State::status=/dev/null -o Debug::NoLocking=1 "$@"
}

emulated() {
    plainly qemu-aarch64 -L "$sysroot" -E LD_LIBRARY_PATH="$libraries" "$@"
}

step "unpack the libraries for arm64"
mkdir -p apt/{lists,archives}/partial "$sysroot"/usr/lib
ln -s usr/lib "$sysroot/lib"
arm_apt update
arm_apt install -y --download-only --no-install-recommends libxxhash-dev libjansson-dev "libllvm$llvm"
arm_apt download "llvm-$llvm-dev"
for package in apt/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$sysroot"
done
dpkg-deb --fsys-tarfile llvm-*.deb | tar -x -C "$sysroot" ./usr/include
mkdir include
ln -s "$sysroot/usr/include/llvm-$llvm/llvm" "$sysroot/usr/include/llvm-c-$llvm/llvm-c" \
    "$sysroot"/usr/include/{xxhash.h,xxh3.h,jansson.h} include
find "$sysroot/usr/include" -name jansson_config.h -exec ln -s {} include \;

cat >llvm-config <<EOF
#!/bin/sh
case \$1 in
--version) echo $llvm.0 ;;
--includedir) echo $PWD/include ;;
--link-shared) echo -lLLVM-$llvm ;;
esac
EOF
chmod +x llvm-config

make_tarball
pipectl compile "$root/tools/packaging/sum.cu" -o sum.kpb
pipectl compile "$root/tests/bench/kernels/saxpy.cu" -o saxpy.kpb
tar -xf "$tarball"
build_from "$release" "$PWD/prefix" --host=aarch64-linux-gnu --enable-werror --enable-cpu \
    --disable-{clang,rocm,vulkan} CC=aarch64-linux-gnu-gcc LLVM_CONFIG="$PWD/llvm-config" \
    CPPFLAGS="-isystem $PWD/include" LDFLAGS="-L$libraries -Wl,-rpath-link,$libraries" \
    XXHASH_CFLAGS=' ' XXHASH_LIBS=-lxxhash JANSSON_CFLAGS=' ' JANSSON_LIBS=-ljansson

step "look for NEON in saxpy"
emulated prefix/bin/pipectl compile saxpy.kpb --backend cpu --block 256 --emit=asm -o saxpy.s
grep -E -m1 'fmla\s+v[0-9]+\.4s' saxpy.s || fail "$PWD/saxpy.s has no vector multiply-add"
for backend in cpu check; do
    sums_right emulated prefix/bin/pipectl -- sum.kpb "$backend"
    conforms emulated prefix/bin/pipectl -- "$backend"
done

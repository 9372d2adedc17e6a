# shellcheck shell=bash disable=SC2154
# Builds the Debian packages twice, checks them, and runs kernels in a clean root. They are left in
# the build folder's debs/.

# build_debs FOLDER
build_debs() {
    step "dpkg-buildpackage in $1"
    mkdir -p "$1"
    cp "$tarball" "$1/${release/-/_}.orig.tar.xz"
    tar -xf "$tarball" -C "$1"
    cp -r "$root/tools/packaging/debian" "$1/$release"
    quietly "$1.log" env -i -C "$1/$release" PATH=/usr/bin:/bin LLVM_CONFIG="$LLVM_CONFIG" \
        DEB_BUILD_OPTIONS="${DEB_BUILD_OPTIONS:-nocheck}" "${@:2}" dpkg-buildpackage --no-sign -j"$(nproc)"
}

check_contents() {
    local package file bytes
    step "check the contents"
    for package in first/*.deb; do
        [[ $package == *-dbgsym_* ]] || dpkg-deb -x "$package" contents
    done
    ! find contents -name '*.la' | grep . || fail "libtool's files were packaged"
    while read -r file; do
        readelf -W --dynamic --program-headers --dyn-syms "$file" >elf
        ! grep -E 'RPATH|RUNPATH|GNU_STACK.*RWE' elf || fail "$file has an rpath or runs its stack"
        for mark in BIND_NOW GNU_RELRO __stack_chk_fail; do
            grep -q "$mark" elf || fail "$file lacks $mark"
        done
    done < <(find contents -type f \( -name '*.so*' -o -path '*/bin/*' \))
    bytes=$(stat -L -c %s contents/usr/lib/*/libkernpipe.so.0)
    echo "libkernpipe.so.0 has $bytes bytes"
    ((bytes < 2 << 20)) || fail "that is not under 2 MiB"
}

in_root() {
    # shellcheck disable=SC2016
    as_root unshare --mount sh -c 'mount -t proc proc root/proc && exec chroot root "$@"' sh \
        env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root DEBIAN_FRONTEND=noninteractive "$@"
}

# install_in_root PACKAGE...: ours by their files, and the rest from the mirror.
install_in_root() {
    local package wanted=()
    for package; do
        [[ $package != *kernpipe* ]] || package=/debs/$(cd first && echo "$package"_*.deb)
        wanted+=("$package")
    done
    step "install $*"
    quietly root.log in_root apt-get -q install -y --no-install-recommends "${wanted[@]}"
}

run_in_clean_root() {
    local mirror suite backend
    # shellcheck source=/dev/null
    suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" | sed -n 1p)
    step "debootstrap $suite"
    quietly root.log as_root debootstrap --variant=minbase "$suite" root "$mirror"
    # LLVM may come from the suite's updates.
    # shellcheck disable=SC2016
    apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' \
        'Created-By: Packages' | sort -u | as_root tee -a root/etc/apt/sources.list >/dev/null
    as_root mkdir root/debs
    as_root cp first/*.deb "$root/tools/packaging/sum.cu" root/debs
    quietly root.log in_root apt-get -q update

    install_in_root libkernpipe0 kernpipe-{common,tools,plugin-vulkan}
    ! in_root dpkg-query -W | grep -i llvm || fail "the vulkan plugin brought LLVM in"
    install_in_root kernpipe-plugin-{clang,cpu,check} mesa-vulkan-drivers
    for backend in cpu vulkan check; do
        sums_right in_root kp-pipectl -- /debs/sum.cu "$backend"
    done
    as_root rm -rf root
}

make_tarball
build_debs first
mkdir -p "$build/debs"
cp first/*.deb "$build/debs"
step lintian
lintian --fail-on error first/*.changes
check_contents
run_in_clean_root

build_debs second/in-a-longer-path TZ=Pacific/Auckland LC_ALL=C.UTF-8
step "compare the two builds"
for package in first/*.deb; do
    cmp "$package" "second/in-a-longer-path/${package#*/}"
done

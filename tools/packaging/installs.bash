# shellcheck shell=bash disable=SC2154
# Installs from the tarball and from a clone, and runs kernels with the source and the build gone.

# install_and_run SOURCE PROGRAM [CONFIGURE OPTION]...
install_and_run() {
    local prefix=$PWD/prefix-$1 backend
    build_from "$1" "$prefix" "${@:3}"
    rm -rf "$1" .cache
    for backend in cpu vulkan; do
        sums_right plainly "$prefix/bin/$2" -- "$root/tools/packaging/sum.cu" "$backend"
    done
    conforms plainly "$prefix/bin/$2" -- cpu
    [[ -f $prefix/share/man/man1/$2.1 && -f $prefix/share/bash-completion/completions/$2 ]] ||
        fail "$2 lacks its man page or its completion"
}

make_tarball
tar -xf "$tarball"
install_and_run "$release" pipectl

step "git clone"
git clone -q "file://$root" clone
quietly autoreconf.log autoreconf --install clone
install_and_run clone kp-pipectl --program-prefix=kp-

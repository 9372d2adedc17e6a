# shellcheck shell=bash disable=SC2154
# The part of tools/dev that installs and fetches what the build and the tests need.

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        fail "run this as root, or install sudo, or install: ${packages[*]} (N is 19 to 22)"
    fi
}

apt_get() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 "$@"
}

# The newest supported LLVM of which apt has every part.
offered_llvm() {
    local version offered
    for version in 22 21 20 19; do
        offered=$(LC_ALL=C apt-cache policy "llvm-$version-dev" "clang-$version" "libclc-$version" \
            "mlir-$version-tools" | grep -c 'Candidate: [0-9]' || true)
        if ((offered == 4)); then
            echo "$version"
            return
        fi
    done
}

all_installed() {
    local package
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || return
    done
}

install_packages() {
    local system llvm
    # shellcheck source=/dev/null
    system=$(. /etc/os-release 2>/dev/null && echo "$ID ${VERSION_ID:-}") || true
    case $system in
    'debian 12') packages+=(rocm-device-libs) ;;
    'debian 13' | 'ubuntu 24.04') ;;
    *)
        echo "Nothing is installed for you on this system. The build needs its versions of these"
        echo "Debian packages, where N is one of 19 to 22:"
        printf '  %s\n' "${packages[@]}"
        return
        ;;
    esac
    llvm=$(offered_llvm)
    if [[ -z $llvm ]] || ! all_installed "${packages[@]/N/$llvm}"; then
        apt_get update
        llvm=$(offered_llvm)
        [[ $llvm ]] || fail "apt offers none of LLVM 19 to 22"
        apt_get install -y --no-install-recommends "${packages[@]/N/$llvm}"
    fi
    export LLVM_CONFIG=${LLVM_CONFIG:-/usr/bin/llvm-config-$llvm}
}

# The vulkan tests run on a recent lavapipe too, which needs a validation layer as recent.
install_conda_lavapipe() {
    local prefix=${KP_CONDA_LAVAPIPE:-$root/build-lavapipe}
    [[ ! -d $prefix/share/vulkan/explicit_layer.d ]] || return 0
    if ! command -v micromamba >/dev/null ||
        ! micromamba create -q -y -p "$prefix" -c conda-forge 'mesa-lavapipe=26' spirv-tools \
            vulkan-validation-layers; then
        echo "tools/dev: could not get lavapipe 26 with micromamba; its tests will not run" >&2
    fi
}

# Only piglit's OpenCL tests are unpacked: the whole package takes 2 GB.
fetch_piglit() {
    export KP_PIGLIT=${KP_PIGLIT:-$root/build-piglit}
    [[ ! -d $KP_PIGLIT/tests/cl ]] || return 0
    local work status=0
    work=$(mktemp -d)
    (cd "$work" && apt-get -q download piglit &&
        dpkg-deb --fsys-tarfile piglit_*.deb | tar -x --wildcards '*tests/cl/*' &&
        mkdir -p "$KP_PIGLIT" && mv usr/lib/*/piglit/{generated_tests,tests} "$KP_PIGLIT") || status=1
    rm -rf "$work"
    return $status
}

# shellcheck shell=bash
# Runs checks on each backend: the CPU, the system's lavapipe, and hipsim.
# shellcheck source=tests/tap.sh
. "$KP_SOURCE/tests/tap.sh"
# shellcheck source=tests/cli/expect.sh
. "$KP_SOURCE/tests/cli/expect.sh"

export KERNPIPE_CACHE_DIR=$PWD/cache MESA_SHADER_CACHE_DISABLE=true
export KERNPIPE_HIP_LIBRARY=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so HIPSIM_ARCH=gfx1100

# each_backend COMMAND...: runs it with the backend's name in $backend. KP_BACKENDS narrows the
# list. One with no device fails in CI, and is a skip elsewhere.
each_backend() {
    local backend
    for backend in ${KP_BACKENDS:-cpu vulkan rocm}; do
        if pipectl devices --backend "$backend" 2>/dev/null | grep -q "^$backend 0: "; then
            "$@"
        elif [[ ${CI:-} == true ]]; then
            tap_ok "$backend has a device" false
        else
            tap_skip "$backend" "no device"
        fi
    done
}

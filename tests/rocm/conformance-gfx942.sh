# shellcheck shell=bash
# The conformance suite on the rocm backend, with a simulated gfx942.
export KERNPIPE_HIP_LIBRARY=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so HIPSIM_ARCH=gfx942
exec "$KP_BUILD/tests/conformance/conformance" --backend rocm --strict

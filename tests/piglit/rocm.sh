# shellcheck shell=bash
# shellcheck source=tests/piglit/sample.bash
. "$KP_SOURCE/tests/piglit/sample.bash"
export KERNPIPE_HIP_LIBRARY=$KP_BUILD/tests/hipsim/.libs/libamdhip64.so
sample rocm

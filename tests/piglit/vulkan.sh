# shellcheck shell=bash
# shellcheck source=tests/piglit/sample.bash
. "$KP_SOURCE/tests/piglit/sample.bash"
sample vulkan

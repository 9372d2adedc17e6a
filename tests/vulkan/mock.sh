# shellcheck shell=bash
# The launcher on a mock of a discrete GPU, whose calls can fail.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver system
use_mock
relay mock '' "$KP_BUILD/tests/vulkan/launcher"
# With one arena and no cache of freed blocks, glibc tells what is in use.
VK_INSTANCE_LAYERS='' GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.arena_max=1 \
    relay failures '' "$KP_BUILD/tests/vulkan/launcher" failures
finish

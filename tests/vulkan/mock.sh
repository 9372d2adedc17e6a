# shellcheck shell=bash
# The launcher on a mock of a discrete GPU, whose calls can fail.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver system
cat >mock.json <<END
{"file_format_version": "1.0.0",
 "ICD": {"library_path": "$KP_BUILD/tests/vulkan/.libs/libmock.so", "api_version": "1.2.0"}}
END
use_manifest "$PWD/mock.json"
relay mock '' "$KP_BUILD/tests/vulkan/launcher"
# With one arena and no cache of freed blocks, glibc tells what is in use.
VK_INSTANCE_LAYERS='' GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.arena_max=1 \
    relay failures '' "$KP_BUILD/tests/vulkan/launcher" failures
finish

# shellcheck shell=bash
# The conformance suite on the mock's interpreter, with subgroups of 32 and 64 lanes, which lavapipe
# lacks. With 32, the code is what NVIDIA's driver gets.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver conda
use_mock
KP_MOCK_LANES=32 conform "32 lanes" '' --strict
passes=$(pipectl pipeline --backend vulkan --arch +gpu --string)
KP_MOCK_LANES=32 conform "four items a thread" '' --strict --share 0/4 \
    --passes "${passes/,coarsen,/,coarsen\{items=4\},}" atomics/ barriers/ flow/ memory/ warps/
KP_MOCK_LANES=64 conform "64 lanes" '' --strict warps/ warp_of_32 warp_across_rows
finish

# shellcheck shell=bash
# The code that a GPU gets, on lavapipe: as it is chosen, and with coarsening forced.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

use_driver conda
export KERNPIPE_VULKAN_TRAITS=+gpu
passes=$(pipectl pipeline --backend vulkan --arch "$(device_arch)" --string)

conform tuned '' launches/ loop rows_of_memory structs
passes=${passes/,merge-blocks,/,merge-blocks\{fill=0\},}
conform '4 items' '' --passes "${passes/,coarsen,/,coarsen\{items=4\},}" --share 0/4 \
    atomics/ barriers/ flow/ memory/ warps/ pitfalls/ messages/
conform '2 neighbours' '' --passes "${passes/,coarsen,/,coarsen\{items=2 layout=adjacent\},}" \
    --share 1/7 barriers/ flow/ memory/
KERNPIPE_VULKAN_TRAITS+=,+fragile-overflow,+narrows-conversions,+skips-narrowing,+small-private
conform "NVIDIA's faults" '' idioms overflow_ operations_on_float features/halves large_private
finish

# shellcheck shell=bash
# The conformance suite and the application API on a recent lavapipe, from conda-forge.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

test_driver conda --one-shape 2 "$@"
finish

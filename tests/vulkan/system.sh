# shellcheck shell=bash
# The conformance suite and the application API on the system's lavapipe.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"

test_driver system --one-shape 1 "$@"
finish

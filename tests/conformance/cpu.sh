# shellcheck shell=bash
# The conformance suite on the cpu backend, with the host's own instruction set.
exec "$KP_BUILD/tests/conformance/conformance" --backend cpu --strict

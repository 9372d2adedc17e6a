# shellcheck shell=bash
# The conformance suite on the check backend, where any report is a false one.
exec "$KP_BUILD/tests/conformance/conformance" --backend check --strict

# shellcheck shell=bash
# The code's quality beside clang's.
exec /usr/bin/python3 "$KP_SOURCE/tests/rocm/quality.py" "$@"

# shellcheck shell=bash
# An eighth of the conformance suite on the cpu backend, for builds that are slow.
exec pipectl conform --backend cpu --share 0/8

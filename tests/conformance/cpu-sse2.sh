# shellcheck shell=bash
# The conformance suite on the cpu backend, held to SSE2.
if ! grep -qw sse2 /proc/cpuinfo; then
    echo "1..0 # SKIP this processor has no SSE2"
    exit
fi
KERNPIPE_CPU_ARCH=x86-64 exec "$KP_BUILD/tests/conformance/conformance" --backend cpu --strict \
    --one-shape 2

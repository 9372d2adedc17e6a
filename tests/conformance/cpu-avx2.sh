# shellcheck shell=bash
# The conformance suite on the cpu backend, held to AVX2.
if ! grep -qw avx2 /proc/cpuinfo; then
    echo "1..0 # SKIP this processor has no AVX2"
    exit
fi
KERNPIPE_CPU_ARCH=x86-64-v3 exec "$KP_BUILD/tests/conformance/conformance" --backend cpu --strict \
    --one-shape 1

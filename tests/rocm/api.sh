# shellcheck shell=bash
# The API's tests on the simulator, and code that was compiled ahead of time for any block shape.
# shellcheck source=tests/rocm/common.bash
. "$KP_SOURCE/tests/rocm/common.bash"

export KERNPIPE_HIP_LIBRARY=$HIPSIM KP_TEST_BACKEND=rocm

# passes COMMAND...: it runs some cases, and all pass.
passes() {
    "$@" >output && ! grep -e '^not ok' -e SKIP output && grep -q '^ok' output && return
    grep -v '^ok' output
    return 1
}

for program in launch queues; do
    tap_ok "tests/unit/$program passes" passes "$KP_BUILD/tests/unit/$program"
done

mkdir open
tap_ok "warps.cu compiles for both architectures into one bundle" \
    pipectl compile "$KP_SOURCE/tests/conformance/kernels/warps.cu" --backend rocm \
    --arch gfx1100 --arch gfx942 -o open/warps.cu.kpb
for arch in gfx1100 gfx942; do
    HIPSIM_ARCH=$arch KERNPIPE_CACHE_DIR=$PWD/unused tap_ok "its cases pass on $arch" \
        passes "$KP_BUILD/tests/conformance/conformance" --backend rocm --strict --bundles open warps/
done
tap_ok "they compiled nothing more" test -z "$(find . -path './unused/*.kpb')"
tap_done

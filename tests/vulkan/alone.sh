# shellcheck shell=bash
# An installation of the core, pipectl and the vulkan plugin alone runs bundles and IR.
# shellcheck source=tests/vulkan/lavapipe.bash
. "$KP_SOURCE/tests/vulkan/lavapipe.bash"
# shellcheck source=tests/outside/stage.bash
. "$KP_SOURCE/tests/outside/stage.bash"

use_driver system
tap_ok "make install" install_staged
find "$stage$plugindir" ! -type d ! -name vulkan.so -delete
rm -r "$stage$datadir/include"

cat >kernel.cu <<'END'
extern "C" __global__ void mirror(float *out)
{
    __shared__ float s[1024];
    int threads = blockDim.x * blockDim.y * blockDim.z;
    int t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    s[t] = sinf(threadIdx.x) + 2 * threadIdx.y + 100 * threadIdx.z;
    __syncthreads();
    out[blockIdx.x * threads + t] = s[threads - 1 - t] + __shfl_sync(__activemask(), t, 0);
}
END
cat >kernel.mlir <<'END'
func.func @curve(%out: !llvm.ptr<1>) attributes {kp.kernel} {
  %t = "kp.thread_id"() {dimension = 0} : () -> i32
  %x = arith.sitofp %t : i32 to f32
  %cosine = math.cos %x : f32
  %logarithm = math.log1p %x : f32
  %power = math.powf %x, %cosine : f32
  %angle = math.atan2 %logarithm, %power : f32
  %y = math.erf %angle : f32
  %p = llvm.getelementptr %out[%t] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, f32
  llvm.store %y, %p : f32, !llvm.ptr<1>
  return
}
END

alone() {
    local name settings=()
    for name in "${!VK_@}" KERNPIPE_VULKAN_DUMP MESA_SHADER_CACHE_DISABLE; do
        settings+=("$name=${!name}")
    done
    staged "${settings[@]}" "$pipectl" "$@" >>messages
}

# expect PYTHON: compares out.npy with the value that the statements leave in `want`.
expect() {
    /usr/bin/python3 -c "import math, numpy as np; $1
np.testing.assert_allclose(np.load('out.npy'), want, rtol=1e-5, atol=1e-5)"
}

runs_bundle() {
    alone run "$1" --grid 2 --block "$2,$3,$4" "out:out.npy:f32:$((2 * $2 * $3 * $4))" &&
        expect "z, y, x = np.indices(($4, $3, $2)).reshape(3, -1)
want = np.tile((np.sin(x) + 2 * y + 100 * z)[::-1] + np.arange(x.size) // 32 * 32, 2)"
}

runs_ir() {
    alone run kernel.mlir --grid 1 --block 50 out:out.npy:f32:50 &&
        expect "want = [math.erf(math.atan2(math.log1p(x), x ** math.cos(x))) for x in range(50)]"
}

needs_no_llvm() {
    ! readelf -d "$pipectl" "$stage$libdir/libkernpipe.so" "$stage$plugindir/vulkan.so" |
        grep -iE 'NEEDED.*(llvm|clang)'
}

has_no_frontend() {
    ! alone run kernel.cu --grid 1 --block 1 out:out.npy:f32:1
}

tap_ok "nothing that is left links to LLVM" needs_no_llvm
tap_ok "a source cannot be compiled there" has_no_frontend
tap_ok "a bundle is made for another device" \
    pipectl compile kernel.cu --backend vulkan --arch subgroup=64 --block 64 -o other.kpb
tap_ok "a bundle is made for this device and any block" \
    pipectl compile kernel.cu --backend vulkan --arch "$(device_arch)" -o open.kpb
for bundle in other.kpb open.kpb; do
    for shape in '64 1 1' '1 1 1' '6 4 1' '5 7 3' '32 32 1'; do
        read -ra sizes <<<"$shape"
        tap_ok "$bundle runs with a block of ${shape// /x}" runs_bundle "$bundle" "${sizes[@]}"
    done
done
tap_ok "an .mlir kernel with math functions runs" runs_ir
finish

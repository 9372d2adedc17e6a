// What the library's sources share. docs/library.md says how a source describes itself.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

using f16 = __half;
using bf16 = __nv_bfloat16;
using f32 = float;

// Folds one value from each thread of a block of whole warps, and gives all of them the result.
// `scratch` has an element for each warp, and is free again after the next barrier.
template <typename T, typename Fold> __device__ T fold_block(T value, T *scratch, Fold fold)
{
    int warps = blockDim.x / 32;

    for (int distance = 16; distance > 0; distance /= 2)
        value = fold(value, __shfl_xor_sync(~0u, value, distance));
    if (warps == 1)
        return value;
    if (threadIdx.x % 32 == 0)
        scratch[threadIdx.x / 32] = value;
    __syncthreads();
    value = scratch[0];
    for (int warp = 1; warp < warps; warp++)
        value = fold(value, scratch[warp]);
    return value;
}

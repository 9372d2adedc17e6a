/* What HIP has and CUDA lacks. */
#include "features/feature.h"

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

FEATURE(hip_spellings)
{
    HIP_DYNAMIC_SHARED(float, extremes)
    float4 sum = make_float4(1, 2, 3, t) * H(2.0f) + make_float4(1, 1, 1, 1);

    CHECK(hipThreadIdx_y * hipBlockDim_x + hipThreadIdx_x, t);
    CHECK(sum.w, 2 * t + 1);
    CHECK(make_int2(t, 1) == make_int2(3, 1), t == 3);
    CHECK(__ballot(t & 1), 0xaaaaaaaaull);
    CHECK(__shfl_down(t, 1, 16), t % 16 == 15 ? t : t + 1);
    CHECK(__popcll(__lanemask_lt()), lane);
    CHECK(__bitextract_u32(H(0x12345678u), 8, 12), 0x456);
    CHECK(__builtin_amdgcn_readfirstlane(t), t & 32);
    extremes[t] = 0;
    __syncthreads();
    atomicMin(&extremes[0], 1.5f - t);
    atomicMax(&extremes[1], 1.5f + t);
    unsafeAtomicAdd(&extremes[2], 0.5f);
    __syncthreads();
    CHECK(extremes[0], -61.5f);
    CHECK(extremes[1], 64.5f);
    CHECK(extremes[2], 32);
}

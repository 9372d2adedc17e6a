/* AMD's warp matrices. They need only their elements' alignment, and a wave has 32 lanes. */
#pragma once
#include <hip/hip_bf16.h>
#include <kernpipe_wmma.h>

namespace rocwmma {
typedef _Float16 float16_t;
typedef __half hfloat16_t;
typedef __hip_bfloat16 bfloat16_t;
typedef float float32_t;
using ::int32_t;
using ::int8_t;
using ::uint32_t;
using ::uint8_t;

namespace Constants {
constexpr uint32_t AMDGCN_WAVE_SIZE = 32;
}

__KP_WMMA(sizeof(T))

__KP_DEVICE void synchronize_workgroup() { __syncthreads(); }
template <class X, class Y> __KP_BOTH constexpr X ceilDiv(X x, Y y) { return (x + y - 1) / y; }
} // namespace rocwmma

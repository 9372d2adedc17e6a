/* What HIP adds to the device functions that every file has already. */
#pragma once
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...) \
    kernel<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__)

/* CUDA lacks these, so its users define their own. */
#define __KP_FLOAT_ATOMICS(Float)                \
    __KP_ATOMIC(atomicSub, Float, Float)         \
    __KP_ATOMIC(atomicMin, Float, Float)         \
    __KP_ATOMIC(atomicMax, Float, Float)         \
    __KP_ATOMIC(atomicCAS, Float, Float, Float)  \
    __device__ Float unsafeAtomicAdd(Float *, Float); \
    __KP_DEVICE Float safeAtomicAdd(Float *to, Float x) { return atomicAdd(to, x); }
__KP_INTEGER_ATOMICS(unsigned long)
__KP_FLOAT_ATOMICS(float)
__KP_FLOAT_ATOMICS(double)
__KP_ATOMIC(atomicExch, double, double)
__KP_DEVICE void atomicAddNoRet(float *to, float x) { atomicAdd(to, x); }

__KP_DEVICE unsigned __bitextract_u32(unsigned x, unsigned start, unsigned width)
{
    return x >> (start & 31) & ((1u << (width & 31)) - 1);
}
__KP_DEVICE unsigned __bitinsert_u32(unsigned x, unsigned field, unsigned start, unsigned width)
{
    unsigned mask = ((1u << (width & 31)) - 1) << (start & 31);
    return (x & ~mask) | (field << (start & 31) & mask);
}
__KP_DEVICE unsigned long long __ballot64(int vote) { return __ballot(vote); }
__KP_DEVICE unsigned long long __lanemask_eq() { return 1u << __lane_id(); }
__KP_DEVICE unsigned long long __lanemask_lt() { return (1u << __lane_id()) - 1; }
__KP_DEVICE unsigned long long __lanemask_gt() { return ~1u << __lane_id(); }
template <class Value> __KP_DEVICE __kp_lanes __match_any(Value x) { return __match_any_sync(~0u, x); }
template <class Value> __KP_DEVICE __kp_lanes __match_all(Value x, int *same)
{
    return __match_all_sync(__activemask(), x, same);
}
__KP_DEVICE float powif(float x, int y) { return pow(x, y); }
__KP_DEVICE double powi(double x, int y) { return pow(x, y); }
__KP_DEVICE long long wall_clock64() { return clock64(); }
__KP_DEVICE void abort() { __trap(); }

/* What files take from AMD's compiler */
#define __HIP_MEMORY_SCOPE_SINGLETHREAD 1
#define __HIP_MEMORY_SCOPE_WAVEFRONT 2
#define __HIP_MEMORY_SCOPE_WORKGROUP 3
#define __HIP_MEMORY_SCOPE_AGENT 4
#define __HIP_MEMORY_SCOPE_SYSTEM 5
#define __AMDGCN_WAVEFRONT_SIZE 32
#define __AMDGCN_WAVEFRONT_SIZE__ 32
#define __builtin_amdgcn_wavefrontsize() 32u
#define __builtin_amdgcn_s_barrier() __syncthreads()
#define __builtin_amdgcn_wave_barrier() __syncwarp()
#define __builtin_amdgcn_readfirstlane(x) __shfl(x, __ffsll(__activemask()) - 1)
#define __builtin_amdgcn_readlane(x, lane) __shfl(x, lane)
#define __builtin_amdgcn_rcpf(x) __fdividef(1, x)
#define __builtin_amdgcn_ds_bpermute(address, x) __shfl((int)(x), (address) >> 2)
#define __builtin_amdgcn_mbcnt_lo(mask, sum) (__popc((mask) & __lanemask_lt()) + (unsigned)(sum))
#define __builtin_amdgcn_mbcnt_hi(mask, sum) ((unsigned)(sum))
#define __builtin_amdgcn_fence(...) __threadfence()
#define __builtin_amdgcn_s_sleep(time) __nanosleep(time)
#define __builtin_amdgcn_s_setprio(priority) ((void)0)
#define __builtin_amdgcn_s_waitcnt(counts) ((void)0)
#define __builtin_amdgcn_sched_barrier(mask) ((void)0)
#define __builtin_amdgcn_sched_group_barrier(...) ((void)0)

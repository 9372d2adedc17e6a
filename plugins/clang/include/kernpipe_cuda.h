/* What most kernels need. It is quick to read where nothing can be precompiled, as it holds little
 * but declarations: the importer knows the functions by name. kernpipe_cuda_all.h has the rest. */
#pragma once

#define __KERNPIPE__ 1
#undef __CUDA__
#undef __NVPTX__
#undef __PTX__
#ifdef __HIPCC__
#undef __CUDA_ARCH__
#undef __CUDA_ARCH_LIST__
#define __HIP__ 1
#define __HIP_DEVICE_COMPILE__ 1
#else
#define __CUDACC__ 1
#undef __CUDA_ARCH_LIST__
#define __CUDA_ARCH_LIST__ __CUDA_ARCH__
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1
#define CUDA_VERSION 12000
#define CUDART_VERSION 12000
#endif

/* Files test for these, and they keep out an SDK's own headers. */
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
#define __VECTOR_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __grid_constant__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __maxnreg__(count)
#define __cluster_dims__(...)
#define __inline_hint__
#define __forceinline __forceinline__
#define __launch_bounds__(...) __attribute__((launch_bounds(__KP_FIRST(__VA_ARGS__, 0))))
#define __KP_FIRST(first, ...) first

/* With no debug information of its own, inlined code takes the line of its call. */
#define __KP_INLINE __inline__ __attribute__((always_inline, nodebug))
#define __KP_DEVICE __device__ __KP_INLINE
#define __KP_BOTH __host__ __device__ __KP_INLINE
#define __KP_PURE __device__ __attribute__((const))

/* Refuses each kernel that reaches the call, at the call's place or at the one given. */
extern "C" __host__ __device__ void __kp_refuse(const char *reason, const char *file = 0,
                                                int line = 0, int column = 0);

#include <float.h>
#include <limits.h>
#include <stddef.h>
#include <stdint.h>

typedef unsigned int uint;
typedef unsigned short ushort;
typedef unsigned long ulong;

#include <kernpipe_cuda_types.h>

#include <kernpipe_cuda_device.h>
#include <kernpipe_cuda_math.h>

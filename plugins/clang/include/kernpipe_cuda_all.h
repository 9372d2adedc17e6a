/* All that a CUDA or HIP file has with no include. This is what gets precompiled. */
#pragma once
#include <kernpipe_cuda.h>

/* These must come before the standard headers that name them. */
extern "C" __device__ void *malloc(size_t);
extern "C" __device__ void free(void *);
/* So that a refusal has the line of the kernel, and not that of <new>. */
__device__ __attribute__((nodebug)) void *operator new(size_t), *operator new[](size_t);

/* The vendors' headers bring in these, and files count on it. */
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>
#ifdef __GLIBCXX__
#include <bits/stl_algobase.h>
#else
#include <algorithm>
#endif

#include <kernpipe_cuda_intrinsics.h>
#include <kernpipe_cuda_lenient.h>
#include <kernpipe_cuda_rounding.h>
#include <kernpipe_cuda_special.h>

#define __KP_API(name) cuda##name
#define __KP_DEVICE_PROPERTIES cudaDeviceProp
#include <kernpipe_runtime_api.h>

#include <kernpipe_cuda_refused.h>
#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#endif

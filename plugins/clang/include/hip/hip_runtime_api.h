/* The runtime API in HIP's spelling, and the names that it does not share with CUDA's. */
#pragma once

/* As in kernpipe_cuda_start.h, for a file that is read as CUDA. */
#if !defined __HIPCC__ && !defined __HIP_PLATFORM_AMD__ && !defined __HIP_PLATFORM_HCC__
#define __HIP_PLATFORM_NVIDIA__ 1
#define __HIP_PLATFORM_NVCC__ 1
#endif
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 2
#define HIP_VERSION_PATCH 0
#define HIP_VERSION 60200000
#define HIP_SYMBOL(name) name

#define __KP_API(name) hip##name
#define __KP_DEVICE_PROPERTIES hipDeviceProp_t
#include <kernpipe_runtime_api.h>

typedef void *hipDeviceptr_t;
typedef hipFuncCache hipFuncCache_t;
typedef hipPointerAttributes hipPointerAttribute_t;
constexpr hipError_t hipErrorOutOfMemory = hipErrorMemoryAllocation;
enum { hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined = 4 };
enum hipDeviceAttribute_t {
    hipDeviceAttributeClockRate, hipDeviceAttributeComputeCapabilityMajor,
    hipDeviceAttributeComputeCapabilityMinor, hipDeviceAttributeCooperativeLaunch,
    hipDeviceAttributeManagedMemory, hipDeviceAttributeMaxSharedMemoryPerBlock,
    hipDeviceAttributeMaxThreadsPerBlock, hipDeviceAttributeMaxThreadsPerMultiProcessor,
    hipDeviceAttributeMultiprocessorCount, hipDeviceAttributeWarpSize
};
hipError_t hipDeviceGetAttribute(int *, hipDeviceAttribute_t, int);
template <class Any> hipError_t hipHostMalloc(Any **, size_t, unsigned = 0);
hipError_t hipHostFree(void *);
hipError_t hipInit(unsigned);
hipError_t hipMemcpyHtoD(hipDeviceptr_t, void *, size_t);
hipError_t hipMemcpyDtoH(void *, hipDeviceptr_t, size_t);
hipError_t hipMemcpyDtoD(hipDeviceptr_t, hipDeviceptr_t, size_t);

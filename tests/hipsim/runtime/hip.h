/* The part of HIP's C interface that the simulator offers. Enumerations are plain ints. */
#ifndef HIPSIM_HIP_H
#define HIPSIM_HIP_H

#include <stddef.h>

#define HIP_ERRORS(X)                           \
    X(hipSuccess, 0)                            \
    X(hipErrorInvalidValue, 1)                  \
    X(hipErrorOutOfMemory, 2)                   \
    X(hipErrorNotInitialized, 3)                \
    X(hipErrorInvalidConfiguration, 9)          \
    X(hipErrorNoDevice, 100)                    \
    X(hipErrorInvalidDevice, 101)               \
    X(hipErrorInvalidImage, 200)                \
    X(hipErrorNoBinaryForGpu, 209)              \
    X(hipErrorUnsupportedLimit, 215)            \
    X(hipErrorInvalidHandle, 400)               \
    X(hipErrorNotFound, 500)                    \
    X(hipErrorNotReady, 600)                    \
    X(hipErrorIllegalAddress, 700)              \
    X(hipErrorLaunchOutOfResources, 701)        \
    X(hipErrorLaunchTimeOut, 702)               \
    X(hipErrorHostMemoryAlreadyRegistered, 712) \
    X(hipErrorLaunchFailure, 719)               \
    X(hipErrorUnknown, 999)

#define HIP_ERROR_CONSTANT(name, number) name = (number),
enum { HIP_ERRORS(HIP_ERROR_CONSTANT) };

enum {
    hipMemcpyHostToHost,
    hipMemcpyHostToDevice,
    hipMemcpyDeviceToHost,
    hipMemcpyDeviceToDevice,
    hipMemcpyDefault,
};
enum { hipStreamNonBlocking = 1, hipEventDisableTiming = 2, hipLimitStackSize = 0 };
enum { HIP_LAUNCH_PARAM_BUFFER_POINTER = 1, HIP_LAUNCH_PARAM_BUFFER_SIZE, HIP_LAUNCH_PARAM_END };
enum {
    HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
    HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
    HIP_FUNC_ATTRIBUTE_NUM_REGS,
    HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
};

typedef struct hip_stream hip_stream;
typedef struct hip_event hip_event;
typedef struct hip_module hip_module;
typedef struct hip_function hip_function;
typedef void hip_callback(hip_stream *stream, int status, void *data);

#pragma GCC visibility push(default)
int hipInit(unsigned flags);
int hipRuntimeGetVersion(int *version);
const char *hipGetErrorName(int status);
const char *hipGetErrorString(int status);
int hipGetLastError(void);
int hipGetDeviceCount(int *count);
int hipGetDevice(int *device);
int hipSetDevice(int device);
int hipDeviceGetAttribute(int *value, int attribute, int device);
int hipDeviceGetName(char *name, int size, int device);
int hipDeviceTotalMem(size_t *bytes, int device);
int hipDeviceSetLimit(int limit, size_t value);
int hipGetDeviceProperties(void *properties, int device);
int hipGetDevicePropertiesR0600(void *properties, int device);
int hipDeviceSynchronize(void);

int hipMemGetInfo(size_t *free_bytes, size_t *total_bytes);
int hipMalloc(void **memory, size_t size);
int hipFree(void *memory);
int hipHostMalloc(void **memory, size_t size, unsigned flags);
int hipHostFree(void *memory);
int hipHostRegister(void *memory, size_t size, unsigned flags);
int hipHostUnregister(void *memory);
int hipHostGetDevicePointer(void **address, void *memory, unsigned flags);
int hipMemcpy(void *to, const void *from, size_t size, int kind);
int hipMemcpyAsync(void *to, const void *from, size_t size, int kind, hip_stream *stream);
int hipMemset(void *to, int value, size_t size);
int hipMemsetAsync(void *to, int value, size_t size, hip_stream *stream);
int hipMemsetD8Async(void *to, unsigned char value, size_t count, hip_stream *stream);
int hipMemsetD16Async(void *to, unsigned short value, size_t count, hip_stream *stream);
int hipMemsetD32Async(void *to, int value, size_t count, hip_stream *stream);

int hipStreamCreate(hip_stream **stream);
int hipStreamCreateWithFlags(hip_stream **stream, unsigned flags);
int hipStreamDestroy(hip_stream *stream);
int hipStreamSynchronize(hip_stream *stream);
int hipStreamQuery(hip_stream *stream);
int hipStreamWaitEvent(hip_stream *stream, hip_event *event, unsigned flags);
int hipStreamAddCallback(hip_stream *stream, hip_callback *callback, void *data, unsigned flags);
int hipEventCreate(hip_event **event);
int hipEventCreateWithFlags(hip_event **event, unsigned flags);
int hipEventDestroy(hip_event *event);
int hipEventRecord(hip_event *event, hip_stream *stream);
int hipEventQuery(hip_event *event);
int hipEventSynchronize(hip_event *event);
int hipEventElapsedTime(float *milliseconds, hip_event *start, hip_event *end);

int hipModuleLoadData(hip_module **module, const void *image);
int hipModuleUnload(hip_module *module);
int hipModuleGetFunction(hip_function **function, hip_module *module, const char *name);
int hipModuleGetGlobal(void **address, size_t *size, hip_module *module, const char *name);
int hipFuncGetAttribute(int *value, int attribute, hip_function *function);
int hipModuleLaunchKernel(hip_function *function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                          unsigned block_x, unsigned block_y, unsigned block_z,
                          unsigned shared_bytes, hip_stream *stream, void **parameters,
                          void **extra);
#pragma GCC visibility pop

#endif

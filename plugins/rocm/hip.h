/* The HIP runtime, which is opened at run time. */
#ifndef ROCM_HIP_H
#define ROCM_HIP_H

#include <kernpipe/support.h>

typedef unsigned hipError_t;
typedef unsigned hipDeviceAttribute_t;
typedef unsigned hipMemcpyKind;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *data);

enum {
#define HIP_FUNCTION(name, parameters)
#define HIP_CONSTANT(name, value) name = (value),
#define HIP_LAYOUT(name, value) name = (value),
#include "hip.def"
};

typedef struct hip_runtime {
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define HIP_FUNCTION(name, parameters) hipError_t(*name) parameters;
#define HIP_CONSTANT(name, value)
#define HIP_LAYOUT(name, value)
#include "hip.def"
    const char *(*hipGetErrorName)(hipError_t result);
    hipError_t (*get_properties)(void *properties, int device);
    size_t arch_offset;
    const char *file;
} hip_runtime;

/* Fails as KP_ERROR_NO_DEVICE. The library stays loaded. */
kp_status hip_open(hip_runtime *hip, kp_error **error);
/* Turns what `function` returned into a status. */
kp_status hip_check(const hip_runtime *hip, hipError_t result, const char *function,
                    kp_error **error);

#define HIP_CALL(hip, error, function, ...) \
    hip_check(hip, (hip)->function(__VA_ARGS__), #function, error)

#endif

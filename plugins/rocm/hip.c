/* Finds the HIP runtime and its functions. */
#include "hip.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* The runtime starts threads, so it can never be unloaded. */
enum { OPEN_FLAGS = RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE };

static const char *const library_names[] = {"libamdhip64.so.7", "libamdhip64.so.6",
                                            "libamdhip64.so.5"};

static const struct {
    const char *name;
    size_t offset;
} functions[] = {
#define HIP_FUNCTION(name, parameters) {#name, offsetof(hip_runtime, name)},
#define HIP_CONSTANT(name, value)
#define HIP_LAYOUT(name, value)
#include "hip.def"
    {"hipGetErrorName", offsetof(hip_runtime, hipGetErrorName)},
    {"hipGetDeviceProperties", offsetof(hip_runtime, get_properties)},
};

/* One that the application has loaded comes first, as two runtimes cannot share a process. */
static void *open_installed(hip_runtime *hip, kp_error **error)
{
    kp_text *reasons = kp_text_create();
    void *library = NULL;

    for (size_t i = 0; !library && i < KP_COUNT_OF(library_names); i++) {
        hip->file = library_names[i];
        library = dlopen(hip->file, OPEN_FLAGS | RTLD_NOLOAD);
    }
    for (size_t i = 0; !library && i < KP_COUNT_OF(library_names); i++) {
        hip->file = library_names[i];
        library = dlopen(hip->file, OPEN_FLAGS);
        if (!library)
            kp_text_format(reasons, "%s%s", i ? "; " : "", dlerror());
    }
    if (!library)
        kp_fail(error, KP_ERROR_NO_DEVICE, "no HIP runtime (libamdhip64) can be loaded: %s",
                kp_text_data(reasons));
    kp_text_free(reasons);
    return library;
}

static void *open_library(hip_runtime *hip, kp_error **error)
{
    hip->file = secure_getenv("KERNPIPE_HIP_LIBRARY");
    if (!hip->file || !*hip->file)
        return open_installed(hip, error);

    void *library = dlopen(hip->file, OPEN_FLAGS);
    if (!library)
        kp_fail(error, KP_ERROR_NO_DEVICE,
                "the HIP runtime that KERNPIPE_HIP_LIBRARY names cannot be loaded: %s", dlerror());
    return library;
}

static bool look_up(void *library, const char *name, void *field)
{
    void *function = dlsym(library, name);

    if (function)
        memcpy(field, (const void *)&function, sizeof function);
    return function != NULL;
}

kp_status hip_open(hip_runtime *hip, kp_error **error)
{
    void *library = open_library(hip, error);
    kp_status status = KP_OK;

    if (!library)
        return KP_ERROR_NO_DEVICE;
    for (size_t i = 0; !status && i < KP_COUNT_OF(functions); i++) {
        if (!look_up(library, functions[i].name, (char *)hip + functions[i].offset))
            status = kp_fail(error, KP_ERROR_NO_DEVICE, "%s is no HIP runtime: it lacks %s",
                             hip->file, functions[i].name);
    }
    bool is_new = look_up(library, "hipGetDevicePropertiesR0600", (void *)&hip->get_properties);
    hip->arch_offset = is_new ? HIP_6_ARCH_OFFSET : HIP_5_ARCH_OFFSET;
    dlclose(library);
    return status;
}

static kp_status status_for(hipError_t result)
{
    switch (result) {
    case hipErrorOutOfMemory:
        return KP_ERROR_NO_MEMORY;
    case hipErrorIllegalAddress:
    case hipErrorLaunchTimeOut:
    case hipErrorLaunchFailure:
        return KP_ERROR_KERNEL;
    default:
        return KP_ERROR_SYSTEM;
    }
}

kp_status hip_check(const hip_runtime *hip, hipError_t result, const char *function,
                    kp_error **error)
{
    if (result == hipSuccess)
        return KP_OK;
    return kp_fail(error, status_for(result), "%s failed with %s (%u)", function,
                   hip->hipGetErrorName(result), result);
}

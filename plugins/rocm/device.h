/* The launcher's objects. A kp_driver_memory is the device's address itself. */
#ifndef ROCM_DEVICE_H
#define ROCM_DEVICE_H

#include "hip.h"

#include <kernpipe/plugin.h>

struct kp_driver_device {
    const hip_runtime *hip;
    int ordinal; /* HIP's number for it */
    kp_device_info info;
};

struct kp_driver_program {
    hipModule_t module;
    hipFunction_t function;
    kp_arena *arena; /* holds the name, and the image, which HIP may read until the module goes */
    const char *name;
};

enum { ROCM_NAME_BYTES = 128 };

struct kp_driver_queue {
    kp_driver_device *device;
    hipStream_t stream;
    void *staging;                     /* pinned memory, or NULL until a copy needs it */
    char last_kernel[ROCM_NAME_BYTES]; /* for messages */
};

/* HIP has a current device for each thread, which the application may be using too. This makes ours
 * current, and rocm_leave brings back `*previous`. */
kp_status rocm_enter(const kp_driver_device *device, int *previous, kp_error **error);
void rocm_leave(const kp_driver_device *device, int previous);

/* HIP_CALL, with `device` current. */
#define DEVICE_CALL(device, error, ...)                            \
    __extension__({                                                \
        int previous_;                                             \
        kp_status status_ = rocm_enter(device, &previous_, error); \
        if (!status_) {                                            \
            status_ = HIP_CALL((device)->hip, error, __VA_ARGS__); \
            rocm_leave(device, previous_);                         \
        }                                                          \
        status_;                                                   \
    })

/* Returns `status`, and if that is a kernel's fault adds a note that names `last_kernel`. */
kp_status rocm_blame(kp_status status, const char *last_kernel, kp_error **error);

extern const kp_launcher rocm_launcher;

#define LAUNCHER_FUNCTION(name) __typeof__(*rocm_launcher.name) rocm_##name
LAUNCHER_FUNCTION(queue_create);
LAUNCHER_FUNCTION(queue_destroy);
LAUNCHER_FUNCTION(queue_dispatch);
LAUNCHER_FUNCTION(queue_write);
LAUNCHER_FUNCTION(queue_read);
LAUNCHER_FUNCTION(queue_copy);
LAUNCHER_FUNCTION(queue_fill);
LAUNCHER_FUNCTION(queue_record);
LAUNCHER_FUNCTION(queue_after);
LAUNCHER_FUNCTION(event_wait);
LAUNCHER_FUNCTION(event_elapsed);
LAUNCHER_FUNCTION(event_destroy);

#endif

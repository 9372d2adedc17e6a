/* The launcher of every backend that has a kp_host_runner. */
#ifndef KP_RUNTIME_HOST_LAUNCHER_H
#define KP_RUNTIME_HOST_LAUNCHER_H

#include <kernpipe/plugin.h>

extern const kp_launcher kp_host_launcher;

/* Stands for the launcher's driver_open, which would not know the backend. */
kp_status kp_host_driver_open(const kp_backend *backend, kp_driver **driver,
                              const kp_device_info *const **devices, kp_error **error);

#endif

/* The launcher's objects, and the functions that its table is made of. */
#ifndef CPU_DEVICE_H
#define CPU_DEVICE_H

#include "pool.h"

#include <kernpipe/plugin.h>

struct kp_driver_device {
    cpu_pool *pool;
    _Atomic uint32_t mappings_made;
};

struct kp_driver_memory {
    char *bytes;
    void *owned;         /* NULL for wrapped memory */
    size_t mapped_bytes; /* 0 unless `owned` is a mapping */
};

kp_status cpu_memory_create(kp_driver_device *device, uint64_t size, void *host,
                            kp_driver_memory **memory, uint64_t *address, kp_error **error);
void cpu_memory_destroy(kp_driver_device *device, kp_driver_memory *memory);

kp_status cpu_queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error);
void cpu_queue_destroy(kp_driver_queue *queue);
kp_status cpu_queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch, kp_error **error);
kp_status cpu_queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                          const void *host, uint64_t size, kp_error **error);
kp_status cpu_queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                         void *host, uint64_t size, kp_error **error);
kp_status cpu_queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                         kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                         kp_error **error);
kp_status cpu_queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                         uint64_t size, const void *pattern, uint32_t pattern_size,
                         kp_error **error);
kp_status cpu_queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                           kp_error **error);
kp_status cpu_queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error);

kp_status cpu_event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error);
kp_status cpu_event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                            kp_error **error);
void cpu_event_destroy(kp_driver_event *event);

#endif

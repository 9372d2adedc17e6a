/* A launcher on the host's memory, which does all work in the call that queues it. */
#include "runtime/host_launcher.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ALIGNMENT = 128 };

struct kp_driver_device {
    const kp_host_runner *runner;
};

struct kp_driver {
    kp_arena *arena;
    kp_driver_device device;
    kp_device_info info;
    const kp_device_info *devices[2];
};

struct kp_driver_memory {
    char *bytes;
    void *owned;
    uint64_t address;
};

struct kp_driver_queue {
    const kp_host_runner *runner;
};

struct kp_driver_event {
    int64_t ns;
};

static uint64_t bytes_of_pages(int name)
{
    return (uint64_t)sysconf(name) * (uint64_t)sysconf(_SC_PAGESIZE);
}

kp_status kp_host_driver_open(const kp_backend *backend, kp_driver **driver,
                              const kp_device_info *const **devices, kp_error **error)
{
    const kp_host_runner *runner = backend->runner;
    kp_arena *arena = kp_arena_create();
    kp_driver *made = kp_arena_allocate(arena, 1, sizeof *made);

    made->arena = arena;
    made->device.runner = runner;
    made->devices[0] = &made->info;
    made->info = (kp_device_info){
        .size = sizeof made->info,
        .rank = runner->rank,
        .name = runner->device_name ? runner->device_name : backend->name,
        .memory_bytes = bytes_of_pages(_SC_PHYS_PAGES),
        .max_buffer_bytes = bytes_of_pages(_SC_PHYS_PAGES),
        .compute_units = 1,
        .flags = KP_DEVICE_WRAPS_HOST_MEMORY,
    };
    kp_status status = backend->describe(NULL, arena, &made->info.target, error);
    if (status) {
        kp_arena_free(arena);
        return status;
    }
    *driver = made;
    *devices = made->devices;
    return KP_OK;
}

static void driver_close(kp_driver *driver)
{
    kp_arena_free(driver->arena);
}

static kp_status device_open(kp_driver *driver, uint32_t index, kp_driver_device **device,
                             kp_error **error)
{
    (void)index;
    (void)error;
    *device = &driver->device;
    return KP_OK;
}

static void device_close(kp_driver_device *device)
{
    (void)device;
}

static kp_status memory_create(kp_driver_device *device, uint64_t size, void *host,
                               kp_driver_memory **memory, uint64_t *address, kp_error **error)
{
    void *owned = NULL;

    /* An atomic on a last byte takes the whole word around it. */
    if (!host && posix_memalign(&owned, ALIGNMENT, size + sizeof(uint32_t)) != 0)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for a buffer of %" PRIu64 " bytes",
                       size);
    char *bytes = host ? host : owned;
    *address = (uintptr_t)bytes;
    kp_status status =
        device->runner->map ? device->runner->map(bytes, size, address, error) : KP_OK;
    if (status) {
        free(owned);
        return status;
    }
    *memory = kp_allocate(1, sizeof **memory);
    **memory = (kp_driver_memory){bytes, owned, *address};
    return KP_OK;
}

static void memory_destroy(kp_driver_device *device, kp_driver_memory *memory)
{
    if (device->runner->unmap)
        device->runner->unmap(memory->address);
    free(memory->owned);
    kp_free(memory);
}

static kp_status memory_available(kp_driver_device *device, uint64_t *bytes, kp_error **error)
{
    (void)device;
    (void)error;
    *bytes = bytes_of_pages(_SC_AVPHYS_PAGES);
    return KP_OK;
}

static kp_status program_load(kp_driver_device *device, const void *binary, uint64_t size,
                              kp_driver_program **program, kp_error **error)
{
    return device->runner->load(binary, size, program, error);
}

static void program_destroy(kp_driver_device *device, kp_driver_program *program)
{
    device->runner->unload(program);
}

static kp_status queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error)
{
    (void)error;
    *queue = kp_allocate(1, sizeof **queue);
    (*queue)->runner = device->runner;
    return KP_OK;
}

static void queue_destroy(kp_driver_queue *queue)
{
    kp_free(queue);
}

static kp_status queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch,
                                kp_error **error)
{
    return queue->runner->run(dispatch, error);
}

static kp_status queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                             const void *host, uint64_t size, kp_error **error)
{
    (void)queue;
    (void)error;
    memmove(memory->bytes + offset, host, size);
    return KP_OK;
}

static kp_status queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            void *host, uint64_t size, kp_error **error)
{
    return queue_write(queue, &(kp_driver_memory){.bytes = host}, 0, memory->bytes + offset, size,
                       error);
}

static kp_status queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                            kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                            kp_error **error)
{
    return queue_write(queue, to, to_offset, from->bytes + from_offset, size, error);
}

static kp_status queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            uint64_t size, const void *pattern, uint32_t pattern_size,
                            kp_error **error)
{
    char *start = memory->bytes + offset;

    (void)queue;
    (void)error;
    memcpy(start, pattern, pattern_size);
    for (uint64_t done = pattern_size; done < size; done *= 2)
        memcpy(start + done, start, done < size - done ? done : size - done);
    return KP_OK;
}

static kp_status queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                              kp_error **error)
{
    struct timespec now;

    (void)queue;
    (void)timed;
    (void)error;
    clock_gettime(CLOCK_MONOTONIC, &now);
    *event = kp_allocate(1, sizeof **event);
    (*event)->ns = now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
    return KP_OK;
}

static kp_status queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error)
{
    (void)queue;
    (void)event;
    (void)error;
    return KP_OK;
}

static kp_status event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error)
{
    (void)event;
    (void)timeout_ns;
    (void)error;
    return KP_OK;
}

static kp_status event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                               kp_error **error)
{
    (void)error;
    *ns = end->ns - start->ns;
    return KP_OK;
}

static void event_destroy(kp_driver_event *event)
{
    kp_free(event);
}

const kp_launcher kp_host_launcher = {
    .size = sizeof kp_host_launcher,
    .driver_close = driver_close,
    .device_open = device_open,
    .device_close = device_close,
    .memory_create = memory_create,
    .memory_destroy = memory_destroy,
    .memory_available = memory_available,
    .program_load = program_load,
    .program_destroy = program_destroy,
    .queue_create = queue_create,
    .queue_destroy = queue_destroy,
    .queue_dispatch = queue_dispatch,
    .queue_write = queue_write,
    .queue_read = queue_read,
    .queue_copy = queue_copy,
    .queue_fill = queue_fill,
    .queue_record = queue_record,
    .queue_after = queue_after,
    .event_wait = event_wait,
    .event_elapsed = event_elapsed,
    .event_destroy = event_destroy,
};

/* Queues are HIP's streams. This file has them, their launches and their events. */
#include "code_object.h"
#include "device.h"

#include <stdalign.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

struct kp_driver_event {
    kp_driver_device *device;
    hipEvent_t handle;
    char last_kernel[ROCM_NAME_BYTES];
};

kp_status rocm_queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error)
{
    hipStream_t stream = NULL;
    kp_status status =
        DEVICE_CALL(device, error, hipStreamCreateWithFlags, &stream, hipStreamNonBlocking);

    if (status)
        return status;
    *queue = kp_allocate(1, sizeof **queue);
    (*queue)->device = device;
    (*queue)->stream = stream;
    return KP_OK;
}

void rocm_queue_destroy(kp_driver_queue *queue)
{
    DEVICE_CALL(queue->device, NULL, hipStreamDestroy, queue->stream);
    if (queue->staging)
        DEVICE_CALL(queue->device, NULL, hipHostFree, queue->staging);
    kp_free(queue);
}

/* The hardware counts a grid in threads, with 32 bits for each axis. Only x can go past that. */
kp_status rocm_queue_dispatch(kp_driver_queue *queue, const kp_dispatch *dispatch, kp_error **error)
{
    const uint32_t *grid = dispatch->grid;
    const uint32_t *block = dispatch->block;
    uint32_t most_blocks = UINT32_MAX / block[0];
    uint64_t offset = rocm_first_block_offset(dispatch->argument_bytes);
    size_t size = offset + sizeof(uint32_t);
    alignas(max_align_t) char arguments[ROCM_MOST_ARGUMENT_BYTES];
    void *extra[] = {(void *)HIP_LAUNCH_PARAM_BUFFER_POINTER, arguments,
                     (void *)HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, (void *)HIP_LAUNCH_PARAM_END};
    unsigned shared_bytes = (unsigned)roundup(dispatch->dynamic_shared_bytes, sizeof(uint32_t));
    kp_status status = KP_OK;

    if (size > sizeof arguments)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "the arguments are too large for HIP");
    memset(arguments, 0, size);
    memcpy(arguments, dispatch->arguments, dispatch->argument_bytes);
    strncpy(queue->last_kernel, dispatch->program->name, sizeof queue->last_kernel - 1);
    for (uint32_t first = 0, count; !status && first < grid[0]; first += count) {
        count = MIN(grid[0] - first, most_blocks);
        memcpy(arguments + offset, &first, sizeof first);
        status = DEVICE_CALL(queue->device, error, hipModuleLaunchKernel,
                             dispatch->program->function, count, grid[1], grid[2], block[0],
                             block[1], block[2], shared_bytes, queue->stream, NULL, extra);
    }
    if (status)
        kp_error_add_note(error, "note: while launching kernel '%s'", dispatch->program->name);
    return status;
}

kp_status rocm_queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                            kp_error **error)
{
    hipEvent_t handle = NULL;
    kp_status status = DEVICE_CALL(queue->device, error, hipEventCreateWithFlags, &handle,
                                   timed ? 0 : hipEventDisableTiming);

    if (status)
        return rocm_blame(status, queue->last_kernel, error);
    kp_driver_event *made = kp_allocate(1, sizeof *made);
    made->device = queue->device;
    made->handle = handle;
    memcpy(made->last_kernel, queue->last_kernel, sizeof made->last_kernel);
    status = DEVICE_CALL(queue->device, error, hipEventRecord, handle, queue->stream);
    if (status)
        rocm_event_destroy(made);
    else
        *event = made;
    return rocm_blame(status, queue->last_kernel, error);
}

kp_status rocm_queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error)
{
    return DEVICE_CALL(queue->device, error, hipStreamWaitEvent, queue->stream, event->handle, 0);
}

kp_status rocm_blame(kp_status status, const char *last_kernel, kp_error **error)
{
    if (status == KP_ERROR_KERNEL && *last_kernel)
        kp_error_add_note(error, "note: the last kernel in the queue was '%s'", last_kernel);
    return status;
}

static uint64_t now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* HIP has no wait with a timeout. Each pause is an eighth of the time so far, up to 1 ms. */
static hipError_t poll_event(const kp_driver_event *event, uint64_t timeout_ns)
{
    uint64_t start = now_ns();

    for (;;) {
        hipError_t result = event->device->hip->hipEventQuery(event->handle);
        uint64_t waited = now_ns() - start;
        if (result != hipErrorNotReady || waited >= timeout_ns)
            return result;
        nanosleep(&(struct timespec){.tv_nsec = (long)MIN(waited / 8, 1000000)}, NULL);
    }
}

kp_status rocm_event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error)
{
    const hip_runtime *hip = event->device->hip;
    hipError_t result = timeout_ns == KP_FOREVER ? hip->hipEventSynchronize(event->handle)
                                                 : poll_event(event, timeout_ns);

    if (result == hipErrorNotReady)
        return KP_ERROR_TIMEOUT;
    return rocm_blame(hip_check(hip, result, "the queued work", error), event->last_kernel, error);
}

kp_status rocm_event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                             kp_error **error)
{
    float milliseconds = 0;
    kp_status status = DEVICE_CALL(end->device, error, hipEventElapsedTime, &milliseconds,
                                   start->handle, end->handle);

    *ns = (int64_t)((double)milliseconds * 1e6);
    return status;
}

void rocm_event_destroy(kp_driver_event *event)
{
    DEVICE_CALL(event->device, NULL, hipEventDestroy, event->handle);
    kp_free(event);
}

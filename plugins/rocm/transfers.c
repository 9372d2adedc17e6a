/* Copies and fills.
 *
 * HIP makes the caller wait for a copy with pageable memory, and so for all that is queued before
 * it. Ours go through the queue's pinned buffer instead. The host's half of each piece runs as a
 * callback in the stream's order, so one buffer serves any number of them. */
#include "device.h"

#include <string.h>
#include <sys/param.h>

enum { STAGING_BYTES = 4 << 20 };

typedef struct host_copy {
    void *to;
    const void *from;
    size_t size;
} host_copy;

static void run_host_copy(hipStream_t stream, hipError_t result, void *data)
{
    host_copy *copy = data;

    (void)stream;
    if (result == hipSuccess)
        memcpy(copy->to, copy->from, copy->size);
    kp_free(copy);
}

static kp_status copy_async(kp_driver_queue *queue, void *to, const void *from, size_t size,
                            hipMemcpyKind kind, kp_error **error)
{
    kp_status status =
        DEVICE_CALL(queue->device, error, hipMemcpyAsync, to, from, size, kind, queue->stream);
    return rocm_blame(status, queue->last_kernel, error);
}

static kp_status copy_on_host(kp_driver_queue *queue, void *to, const void *from, size_t size,
                              kp_error **error)
{
    host_copy *copy = kp_allocate(1, sizeof *copy);

    *copy = (host_copy){to, from, size};
    kp_status status = DEVICE_CALL(queue->device, error, hipStreamAddCallback, queue->stream,
                                   run_host_copy, copy, 0);
    if (status)
        kp_free(copy);
    return rocm_blame(status, queue->last_kernel, error);
}

static kp_status stage_piece(kp_driver_queue *queue, void *to, const void *from, size_t size,
                             hipMemcpyKind kind, kp_error **error)
{
    void *staging = queue->staging;
    bool writes = kind == hipMemcpyHostToDevice;
    kp_status status = writes ? copy_on_host(queue, staging, from, size, error)
                              : copy_async(queue, staging, from, size, kind, error);

    if (status)
        return status;
    return writes ? copy_async(queue, to, staging, size, kind, error)
                  : copy_on_host(queue, to, staging, size, error);
}

static kp_status transfer(kp_driver_queue *queue, char *to, const char *from, size_t size,
                          hipMemcpyKind kind, kp_error **error)
{
    kp_status status = KP_OK;

    /* With nothing to wait for, HIP's own way is quicker. */
    if (queue->device->hip->hipStreamQuery(queue->stream) == hipSuccess)
        return copy_async(queue, to, from, size, kind, error);
    if (!queue->staging)
        status =
            DEVICE_CALL(queue->device, error, hipHostMalloc, &queue->staging, STAGING_BYTES, 0);
    for (size_t done = 0; !status && done < size; done += STAGING_BYTES)
        status = stage_piece(queue, to + done, from + done, MIN(size - done, STAGING_BYTES), kind,
                             error);
    /* The caller may free its memory after a failure, so no piece may stay queued. */
    if (status)
        queue->device->hip->hipStreamSynchronize(queue->stream);
    return status;
}

kp_status rocm_queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                           const void *host, uint64_t size, kp_error **error)
{
    return transfer(queue, (char *)memory + offset, host, size, hipMemcpyHostToDevice, error);
}

kp_status rocm_queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                          void *host, uint64_t size, kp_error **error)
{
    return transfer(queue, host, (char *)memory + offset, size, hipMemcpyDeviceToHost, error);
}

kp_status rocm_queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                          kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                          kp_error **error)
{
    return copy_async(queue, (char *)to + to_offset, (char *)from + from_offset, size,
                      hipMemcpyDeviceToDevice, error);
}

/* HIP's widest pattern has four bytes. Copies double one of eight. */
static kp_status fill_pairs(kp_driver_queue *queue, char *to, size_t size, const int words[2],
                            kp_error **error)
{
    kp_status status = KP_OK;

    for (size_t i = 0; !status && i < 2; i++)
        status = DEVICE_CALL(queue->device, error, hipMemsetD32Async, to + i * sizeof(int),
                             words[i], 1, queue->stream);
    for (size_t done = 2 * sizeof(int); !status && done < size; done *= 2)
        status = copy_async(queue, to + done, to, MIN(done, size - done), hipMemcpyDeviceToDevice,
                            error);
    return status;
}

kp_status rocm_queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                          uint64_t size, const void *pattern, uint32_t pattern_size,
                          kp_error **error)
{
    const kp_driver_device *device = queue->device;
    char *to = (char *)memory + offset;
    union {
        unsigned char byte;
        unsigned short half;
        int words[2];
    } value = {0};

    memcpy(&value, pattern, pattern_size);
    if (pattern_size == 1)
        return DEVICE_CALL(device, error, hipMemsetD8Async, to, value.byte, size, queue->stream);
    if (pattern_size == 2)
        return DEVICE_CALL(device, error, hipMemsetD16Async, to, value.half, size / 2,
                           queue->stream);
    if (pattern_size == 4 || value.words[0] == value.words[1])
        return DEVICE_CALL(device, error, hipMemsetD32Async, to, value.words[0], size / 4,
                           queue->stream);
    return fill_pairs(queue, to, size, value.words, error);
}

/* Buffers. */
#include "runtime/objects.h"

#include <inttypes.h>

static kp_status create(kp_device *device, uint64_t size, void *host, kp_buffer **buffer,
                        kp_error **error)
{
    kp_buffer fields = {.references = 1, .device = device, .size = size, .host = host};

    if (kp_is_inherited(device->context))
        return kp_refuse_inherited(error);
    if (size) {
        kp_status status = device->launcher->memory_create(device->handle, size, host,
                                                           &fields.handle, &fields.address, error);
        if (status)
            return status;
    }
    kp_retain(&device->references);
    *buffer = kp_allocate(1, sizeof **buffer);
    **buffer = fields;
    return KP_OK;
}

kp_status kp_buffer_create(kp_device *device, uint64_t size, kp_buffer **buffer, kp_error **error)
{
    uint64_t limit = device->info.max_buffer_bytes;

    *buffer = NULL;
    if (limit && size > limit)
        return kp_fail(error, KP_ERROR_NO_MEMORY,
                       "a buffer of %" PRIu64 " bytes is past the limit of %" PRIu64 " on %s", size,
                       limit, device->info.name);
    return create(device, size, NULL, buffer, error);
}

kp_status kp_buffer_wrap(kp_device *device, void *host, uint64_t size, kp_buffer **buffer,
                         kp_error **error)
{
    *buffer = NULL;
    if (!(device->info.flags & KP_DEVICE_WRAPS_HOST_MEMORY))
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "%s cannot use host memory in place",
                       device->info.name);
    if (!host && size)
        return kp_fail(error, KP_ERROR_INVALID, "the host memory to wrap is NULL");
    return create(device, size, host, buffer, error);
}

void kp_buffer_release(kp_buffer *buffer)
{
    if (!buffer || kp_is_inherited(buffer->device->context) || !kp_drop(&buffer->references))
        return;
    if (buffer->size)
        buffer->device->launcher->memory_destroy(buffer->device->handle, buffer->handle);
    kp_device_release(buffer->device);
    kp_free(buffer);
}

uint64_t kp_buffer_size(const kp_buffer *buffer)
{
    return buffer->size;
}

uint64_t kp_buffer_address(const kp_buffer *buffer)
{
    return buffer->address;
}

kp_status kp_upload_reserve(kp_device *device, uint64_t size, kp_upload *upload, kp_error **error)
{
    kp_buffer *buffer;
    kp_status status = kp_buffer_create(device, size + KP_MAX_ALIGNMENT, &buffer, error);

    *upload = (kp_upload){buffer, buffer ? kp_round_up(buffer->address, KP_MAX_ALIGNMENT) : 0};
    return status;
}

kp_status kp_upload_write(const kp_upload *upload, uint64_t offset, const void *data, uint64_t size,
                          kp_error **error)
{
    kp_buffer *buffer = upload->buffer;
    kp_queue *queue = NULL;
    /* A queue of its own, as every queue of the device will count on these bytes. */
    kp_status status = kp_queue_create(buffer->device, &queue, error);

    if (!status)
        status = kp_queue_write(queue, buffer, upload->address - buffer->address + offset, data,
                                size, error);
    if (!status)
        status = kp_queue_finish(queue, KP_FOREVER, error);
    kp_queue_release(queue);
    return status;
}

kp_status kp_upload_create(kp_device *device, const void *data, uint64_t size, kp_upload *upload,
                           kp_error **error)
{
    kp_status status = kp_upload_reserve(device, size, upload, error);

    if (upload->buffer)
        status = kp_upload_write(upload, 0, data, size, error);
    if (status) {
        kp_buffer_release(upload->buffer);
        *upload = (kp_upload){0};
    }
    return status;
}

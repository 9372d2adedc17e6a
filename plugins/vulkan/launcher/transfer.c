/* Copies and fills. Host memory goes through staging blocks, one for each batch, so that the host
 * fills or empties one while the device copies another. */
#include "queue.h"

#include <string.h>

enum {
    PART_BYTES = 256 << 20, /* some drivers count a transfer's bytes in 32 bits */
    GUESSED_BYTES_PER_NS = 32,
    SEED_BYTES = 64 << 10,
    STAGING_ALIGNMENT = 64,
};

typedef struct place {
    VkBuffer buffer;
    uint64_t offset;
} place;

static place place_in(const kp_driver_memory *memory, uint64_t offset)
{
    return (place){memory->block->buffer, memory->offset + offset};
}

static place past(place start, uint64_t bytes)
{
    return (place){start.buffer, start.offset + bytes};
}

/* Into the open batch. */
static kp_status record_copy(kp_driver_queue *queue, place to, place from, uint64_t size,
                             kp_error **error)
{
    VkBufferCopy region = {from.offset, to.offset, size};

    vulkan_batch_order(queue, false);
    queue->device->vk.CmdCopyBuffer(queue->open->commands, from.buffer, to.buffer, 1, &region);
    /* A batch with no staging left should not keep the device waiting. */
    if (queue->open->staged_bytes == VULKAN_STAGING_BYTES)
        return vulkan_batch_submit(queue, error);
    return vulkan_batch_count(queue, size / GUESSED_BYTES_PER_NS, error);
}

static kp_status copy(kp_driver_queue *queue, place to, place from, uint64_t size, kp_error **error)
{
    kp_status status = KP_OK;

    for (uint64_t at = 0; at < size && !status; at += PART_BYTES) {
        status = vulkan_batch_open(queue, error);
        if (!status)
            status = record_copy(queue, past(to, at), past(from, at),
                                 vulkan_least(size - at, PART_BYTES), error);
    }
    return status;
}

/* Staging */

/* Short of memory, a queue makes do with the blocks that it has. */
static kp_status attach_staging(kp_driver_queue *queue, kp_error **error)
{
    for (;;) {
        VkResult result = VK_NOT_READY;
        if (queue->staging_count < VULKAN_QUEUE_STAGING_BLOCKS)
            result = vulkan_staging_take(queue->device, &queue->open->staging);
        if (result == VK_SUCCESS) {
            queue->staging_count++;
            return KP_OK;
        }
        if (!queue->staging_count)
            return vulkan_fail(queue->device, result, error, "make a staging buffer on %s",
                               queue->device->adapter->info.name);
        kp_status status = vulkan_batch_wait(queue, queue->retired + 1, error);
        if (status)
            return status;
    }
}

/* Opens a batch, and takes up to `*size` bytes of its staging. */
static kp_status stage(kp_driver_queue *queue, uint64_t *size, place *staged, char **host,
                       kp_error **error)
{
    kp_status status = vulkan_batch_open(queue, error);

    if (!status && !queue->open->staging)
        status = attach_staging(queue, error);
    if (status)
        return status;

    vulkan_batch *batch = queue->open;
    *size = vulkan_least(*size, VULKAN_STAGING_BYTES - batch->staged_bytes);
    *staged = (place){batch->staging->buffer, batch->staged_bytes};
    *host = batch->staging->host + batch->staged_bytes;
    batch->staged_bytes += vulkan_round_up(*size, STAGING_ALIGNMENT);
    return KP_OK;
}

static kp_status upload(kp_driver_queue *queue, place to, const char *from, uint64_t size,
                        kp_error **error)
{
    kp_status status = KP_OK;

    for (uint64_t at = 0, part; at < size && !status; at += part) {
        place staged;
        char *host;
        part = size - at;
        status = stage(queue, &part, &staged, &host, error);
        if (status)
            break;
        memcpy(host, from + at, part);
        status = record_copy(queue, past(to, at), staged, part, error);
    }
    return status;
}

static kp_status download(kp_driver_queue *queue, char *to, place from, uint64_t size,
                          kp_error **error)
{
    kp_driver_device *device = queue->device;
    kp_status status = KP_OK;

    for (uint64_t at = 0, part; at < size && !status; at += part) {
        place staged;
        char *host;
        part = size - at;
        status = stage(queue, &part, &staged, &host, error);
        if (status)
            break;
        pthread_mutex_lock(&device->read_lock);
        KP_PUSH(device->reads,
                (vulkan_read){queue->timeline, queue->submitted + 1, host, to + at, part, false});
        pthread_mutex_unlock(&device->read_lock);
        queue->open->has_reads = true;
        status = record_copy(queue, staged, past(from, at), part, error);
    }
    return status;
}

/* From the newest back, so that whatever an arrived read followed is seen to have arrived too. */
static void mark_arrivals(kp_driver_device *device)
{
    VkSemaphore asked = VK_NULL_HANDLE;
    uint64_t done = 0;

    for (size_t i = kp_array_count(device->reads); i-- > 0;) {
        vulkan_read *read = &device->reads[i];
        if (read->semaphore != asked) {
            asked = read->semaphore;
            if (device->vk.GetSemaphoreCounterValue(device->handle, asked, &done) != VK_SUCCESS)
                vulkan_mark_lost(device, vulkan_result_text(VK_ERROR_DEVICE_LOST));
        }
        read->has_arrived = !device->loss && done >= read->value;
    }
}

void vulkan_deliver_reads(kp_driver_device *device, VkSemaphore abandoned)
{
    size_t kept = 0;

    pthread_mutex_lock(&device->read_lock);
    mark_arrivals(device);
    for (size_t i = 0; i < kp_array_count(device->reads); i++) {
        vulkan_read read = device->reads[i];
        if (read.has_arrived)
            memcpy(read.to, read.from, read.size);
        else if (read.semaphore != abandoned)
            device->reads[kept++] = read;
    }
    kp_array_truncate(device->reads, kept);
    pthread_mutex_unlock(&device->read_lock);
}

static bool is_being_read_into(kp_driver_device *device, const void *host, uint64_t size)
{
    bool found = false;

    pthread_mutex_lock(&device->read_lock);
    for (size_t i = 0; i < kp_array_count(device->reads) && !found; i++)
        found = vulkan_ranges_overlap(device->reads[i].to, device->reads[i].size, host, size);
    pthread_mutex_unlock(&device->read_lock);
    return found;
}

/* Commands */

kp_status vulkan_queue_write(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                             const void *host, uint64_t size, kp_error **error)
{
    kp_status status = KP_OK;

    pthread_mutex_lock(&queue->lock);
    /* The bytes are taken now, so earlier work that may produce them must end first. */
    if (is_being_read_into(queue->device, host, size) ||
        vulkan_is_wrapped(queue->device, host, size))
        status = vulkan_batch_drain(queue, error);
    if (!status)
        status = upload(queue, place_in(memory, offset), host, size, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

kp_status vulkan_queue_read(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            void *host, uint64_t size, kp_error **error)
{
    pthread_mutex_lock(&queue->lock);
    kp_status status = download(queue, host, place_in(memory, offset), size, error);
    /* After a failure the caller may free these bytes. Else later work may read them. */
    if (status)
        vulkan_batch_drain(queue, NULL);
    else if (vulkan_is_wrapped(queue->device, host, size))
        status = vulkan_batch_drain(queue, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

kp_status vulkan_queue_copy(kp_driver_queue *queue, kp_driver_memory *to, uint64_t to_offset,
                            kp_driver_memory *from, uint64_t from_offset, uint64_t size,
                            kp_error **error)
{
    pthread_mutex_lock(&queue->lock);
    kp_status status =
        copy(queue, place_in(to, to_offset), place_in(from, from_offset), size, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* `unit` is the same 4 bytes twice, so it holds the word at every phase. */
static kp_status fill_by_words(kp_driver_queue *queue, place to, uint64_t size, const char *unit,
                               kp_error **error)
{
    uint64_t head = vulkan_least(-to.offset % 4, size);
    uint64_t end = size - (size - head) % 4;
    kp_status status = upload(queue, to, unit, head, error);
    uint32_t word;

    memcpy(&word, unit + head, sizeof word);
    for (uint64_t at = head; at < end && !status; at += PART_BYTES) {
        uint64_t part = vulkan_least(end - at, PART_BYTES);
        status = vulkan_batch_open(queue, error);
        if (status)
            break;
        vulkan_batch_order(queue, false);
        queue->device->vk.CmdFillBuffer(queue->open->commands, to.buffer, to.offset + at, part,
                                        word);
        status = vulkan_batch_count(queue, part / GUESSED_BYTES_PER_NS, error);
    }
    return status ? status : upload(queue, past(to, end), unit + end % 4, size - end, error);
}

/* Vulkan fills with 4 bytes only. A longer pattern is written once and doubled by copies. */
static kp_status fill_by_doubling(kp_driver_queue *queue, place to, uint64_t size, const char *unit,
                                  kp_error **error)
{
    uint64_t filled = vulkan_least(size, SEED_BYTES);
    char *seed = kp_allocate(filled, 1);

    for (uint64_t at = 0; at < filled; at += 8)
        memcpy(seed + at, unit, 8);
    kp_status status = upload(queue, to, seed, filled, error);
    kp_free(seed);
    for (; filled < size && !status; filled *= 2)
        status = copy(queue, past(to, filled), to, vulkan_least(filled, size - filled), error);
    return status;
}

kp_status vulkan_queue_fill(kp_driver_queue *queue, kp_driver_memory *memory, uint64_t offset,
                            uint64_t size, const void *pattern, uint32_t pattern_size,
                            kp_error **error)
{
    place to = place_in(memory, offset);
    char unit[8];

    for (uint32_t i = 0; i < sizeof unit; i++)
        unit[i] = ((const char *)pattern)[i % pattern_size];
    pthread_mutex_lock(&queue->lock);
    kp_status status = memcmp(unit, unit + 4, 4) == 0
                           ? fill_by_words(queue, to, size, unit, error)
                           : fill_by_doubling(queue, to, size, unit, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

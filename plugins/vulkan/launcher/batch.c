/* The life of a batch: opened, recorded, submitted, and retired when it is seen to be done. */
#include "queue.h"

#include <time.h>

enum {
    STAGES = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
    WRITES = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
    READS = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT,
    SPIN_NS = 100000, /* a thread that sleeps wakes later than a short kernel ends */
    NAMED_KERNELS = 4,
};

static vulkan_batch *batch_of(kp_driver_queue *queue, uint64_t number)
{
    return &queue->batches[number % VULKAN_BATCHES];
}

static uint32_t first_stamp(const kp_driver_queue *queue, const vulkan_batch *batch)
{
    return (uint32_t)(batch - queue->batches) * VULKAN_BATCH_STAMPS;
}

static void clear(kp_driver_queue *queue, vulkan_batch *batch)
{
    if (batch->staging) {
        vulkan_staging_return(queue->device, batch->staging);
        queue->staging_count--;
    }
    *batch = (vulkan_batch){.commands = batch->commands};
}

/* Failure */

/* The kernels that were not seen to end, oldest first and each once. */
static const char **list_suspects(kp_driver_queue *queue)
{
    const char **names = NULL;
    kp_map *seen = kp_map_create();

    for (uint64_t number = queue->retired + 1; number <= queue->submitted + !!queue->open;
         number++) {
        vulkan_batch *batch = batch_of(queue, number);
        for (uint32_t i = 0; i < batch->kernel_count; i++) {
            if (!kp_map_get(seen, batch->kernels[i]))
                KP_PUSH(names, batch->kernels[i]);
            kp_map_set(seen, batch->kernels[i], batch);
        }
    }
    kp_map_free(seen);
    return names;
}

static void explain_loss(kp_driver_queue *queue)
{
    kp_driver_device *device = queue->device;
    const char **names = list_suspects(queue);
    size_t count = kp_array_count(names);
    kp_text *text = kp_text_create();

    kp_text_format(text, "%s was lost", device->adapter->info.name);
    for (size_t i = 0; i < count && i < NAMED_KERNELS; i++)
        kp_text_format(text, "%s '%s'", i ? " or" : " while running kernel", names[i]);
    if (count > NAMED_KERNELS)
        kp_text_add(text, " or a later one");
    if (count)
        kp_text_add(text,
                    ": a bad address, or a launch that outlasts the driver's watchdog, does that");
    vulkan_mark_lost(device, vulkan_intern(device, kp_text_data(text)));
    kp_fail(&queue->failure, KP_ERROR_KERNEL, "%s", count ? kp_text_data(text) : device->loss);
    kp_text_free(text);
    kp_array_free(names);
}

/* The core frees what failed work used, so the device must be done with it first. */
static void abandon(kp_driver_queue *queue, VkResult result)
{
    if (queue->failure)
        return;
    if (result == VK_ERROR_DEVICE_LOST)
        explain_loss(queue);
    else
        vulkan_fail(NULL, result, &queue->failure, "run the queued work on %s",
                    queue->device->adapter->info.name);
    pthread_mutex_lock(&queue->engine->lock);
    queue->device->vk.QueueWaitIdle(queue->engine->handle);
    pthread_mutex_unlock(&queue->engine->lock);
    vulkan_deliver_reads(queue->device, queue->timeline);
    for (size_t i = 0; i < VULKAN_BATCHES; i++)
        clear(queue, &queue->batches[i]);
    queue->open = NULL;
}

kp_status vulkan_queue_check(kp_driver_queue *queue, kp_error **error)
{
    if (queue->device->loss)
        abandon(queue, VK_ERROR_DEVICE_LOST);
    if (!queue->failure)
        return KP_OK;
    return kp_fail(error, kp_error_status(queue->failure), "%s", kp_error_message(queue->failure));
}

static kp_status fail(kp_driver_queue *queue, VkResult result, kp_error **error)
{
    abandon(queue, result);
    return vulkan_queue_check(queue, error);
}

/* Retiring */

int64_t vulkan_ns_between(const vulkan_adapter *adapter, uint64_t start, uint64_t end)
{
    /* The counter wraps at its own width. */
    uint32_t unused_bits = 64 - adapter->timestamp_bits;
    int64_t ticks = (int64_t)((end - start) << unused_bits) >> unused_bits;

    return (int64_t)((double)ticks * adapter->properties.limits.timestampPeriod);
}

static void read_stamps(kp_driver_queue *queue, const vulkan_batch *batch)
{
    const uint64_t *ticks = (const uint64_t *)queue->ticks->host + first_stamp(queue, batch);

    for (uint32_t i = 0; i < batch->stamp_count; i++)
        if (batch->stamped[i])
            batch->stamped[i]->ticks = ticks[i];
    if (batch->timed) {
        int64_t ns = vulkan_ns_between(queue->device->adapter, ticks[batch->timed_stamp],
                                       ticks[batch->timed_stamp + 1]);
        batch->timed->timed_ns = ns > 0 ? (uint64_t)ns : 0;
        batch->timed->timed_arguments = batch->timed_arguments;
        batch->timed->timed_blocks = batch->timed_blocks;
    }
}

kp_status vulkan_batch_retire(kp_driver_queue *queue, VkResult awaited, kp_error **error)
{
    kp_driver_device *device = queue->device;
    uint64_t done = 0;
    VkResult result = awaited;

    if (result == VK_SUCCESS)
        result = device->vk.GetSemaphoreCounterValue(device->handle, queue->timeline, &done);
    /* Some drivers show a loss only by signalling everything. */
    if (result == VK_SUCCESS && done > queue->submitted)
        result = VK_ERROR_DEVICE_LOST;
    if (result != VK_SUCCESS || queue->failure)
        return fail(queue, result, error);

    if (done > queue->retired)
        vulkan_deliver_reads(device, VK_NULL_HANDLE);
    if (device->loss)
        return vulkan_queue_check(queue, error);
    while (queue->retired < done) {
        vulkan_batch *batch = batch_of(queue, ++queue->retired);
        if (batch->stamp_count)
            read_stamps(queue, batch);
        clear(queue, batch);
    }
    return KP_OK;
}

static uint64_t now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

VkResult vulkan_batch_await(kp_driver_queue *queue, uint64_t number, uint64_t timeout_ns)
{
    kp_driver_device *device = queue->device;
    /* A software driver needs the core that spinning would take. */
    uint64_t spin_ns =
        VULKAN_HAS(&device->adapter->traits, GPU) ? vulkan_least(timeout_ns, SPIN_NS) : 0;
    uint64_t spin_end = now_ns() + spin_ns;
    VkSemaphoreWaitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
        .semaphoreCount = 1,
        .pSemaphores = &queue->timeline,
        .pValues = &number,
    };

    do {
        uint64_t done;
        VkResult result =
            device->vk.GetSemaphoreCounterValue(device->handle, queue->timeline, &done);
        if (result != VK_SUCCESS || done >= number)
            return result;
    } while (now_ns() < spin_end);
    return timeout_ns ? device->vk.WaitSemaphores(device->handle, &info, timeout_ns) : VK_TIMEOUT;
}

kp_status vulkan_batch_wait(kp_driver_queue *queue, uint64_t number, kp_error **error)
{
    VkResult result = VK_TIMEOUT;

    while (result == VK_TIMEOUT)
        result = vulkan_batch_await(queue, number, UINT64_MAX);
    return vulkan_batch_retire(queue, result, error);
}

kp_status vulkan_batch_drain(kp_driver_queue *queue, kp_error **error)
{
    kp_status status = vulkan_batch_submit(queue, error);

    return status ? status : vulkan_batch_wait(queue, queue->submitted, error);
}

/* Recording */

static VkResult begin(kp_driver_queue *queue, vulkan_batch *batch)
{
    kp_driver_device *device = queue->device;
    VkCommandBufferAllocateInfo allocation = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = queue->pool,
        .commandBufferCount = 1,
    };
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    VkResult result = VK_SUCCESS;

    if (!batch->commands)
        result = device->vk.AllocateCommandBuffers(device->handle, &allocation, &batch->commands);
    return result == VK_SUCCESS ? device->vk.BeginCommandBuffer(batch->commands, &info) : result;
}

kp_status vulkan_batch_open(kp_driver_queue *queue, kp_error **error)
{
    kp_status status = vulkan_queue_check(queue, error);

    if (status || queue->open)
        return status;
    if (queue->submitted - queue->retired == VULKAN_BATCHES)
        status = vulkan_batch_wait(queue, queue->retired + 1, error);
    else if (queue->submitted > queue->retired)
        status = vulkan_batch_retire(queue, VK_SUCCESS, error);
    if (status)
        return status;

    vulkan_batch *batch = batch_of(queue, queue->submitted + 1);
    VkResult result = begin(queue, batch);
    if (result != VK_SUCCESS)
        return fail(queue, result, error);
    queue->open = batch;
    if (queue->is_sender_asleep)
        pthread_cond_signal(&queue->wake);
    return KP_OK;
}

static void add_barrier(kp_driver_queue *queue, VkPipelineStageFlags from, VkAccessFlags written,
                        VkPipelineStageFlags to, VkAccessFlags used)
{
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, written, used};

    queue->device->vk.CmdPipelineBarrier(queue->open->commands, from, to, 0, 1, &barrier, 0, NULL,
                                         0, NULL);
}

void vulkan_batch_order(kp_driver_queue *queue, bool is_launch)
{
    if (is_launch && queue->open->ends_in_launch)
        add_barrier(queue, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
    else
        add_barrier(queue, STAGES, WRITES, STAGES, READS | WRITES);
    queue->open->ends_in_launch = is_launch;
}

kp_status vulkan_batch_count(kp_driver_queue *queue, uint64_t guessed_ns, kp_error **error)
{
    vulkan_batch *batch = queue->open;

    batch->guessed_ns += guessed_ns;
    if (++batch->command_count < VULKAN_BATCH_COMMANDS && batch->guessed_ns < VULKAN_BATCH_NS)
        return KP_OK;
    return vulkan_batch_submit(queue, error);
}

static VkResult create_stamps(kp_driver_queue *queue)
{
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = VULKAN_BATCHES * VULKAN_BATCH_STAMPS,
    };
    VkQueryPool pool;
    VkResult result = VK_SUCCESS;

    if (!queue->ticks)
        result =
            vulkan_block_on_host(queue->device, info.queryCount * sizeof(uint64_t), &queue->ticks);
    if (result == VK_SUCCESS)
        result = vkCreateQueryPool(queue->device->handle, &info, NULL, &pool);
    if (result == VK_SUCCESS)
        queue->stamps = pool;
    return result;
}

kp_status vulkan_batch_open_for_stamps(kp_driver_queue *queue, uint32_t count, kp_error **error)
{
    VkResult result = queue->stamps ? VK_SUCCESS : create_stamps(queue);
    kp_status status = KP_OK;

    if (result != VK_SUCCESS)
        return vulkan_fail(queue->device, result, error, "make timestamps");
    if (queue->open && queue->open->stamp_count + count > VULKAN_BATCH_STAMPS)
        status = vulkan_batch_submit(queue, error);
    return status ? status : vulkan_batch_open(queue, error);
}

void vulkan_batch_stamp(kp_driver_queue *queue, kp_driver_event *event)
{
    const vulkan_calls *vk = &queue->device->vk;
    vulkan_batch *batch = queue->open;
    uint32_t first = first_stamp(queue, batch);

    if (!batch->stamp_count)
        vk->CmdResetQueryPool(batch->commands, queue->stamps, first, VULKAN_BATCH_STAMPS);
    vk->CmdWriteTimestamp(batch->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queue->stamps,
                          first + batch->stamp_count);
    batch->stamped[batch->stamp_count++] = event;
}

/* Submitting */

/* Stamps are copied by the device, since asking for them makes some drivers wait until idle. */
static VkResult end(kp_driver_queue *queue)
{
    const vulkan_calls *vk = &queue->device->vk;
    vulkan_batch *batch = queue->open;
    uint32_t first = first_stamp(queue, batch);

    if (batch->stamp_count) {
        vulkan_batch_order(queue, false);
        vk->CmdCopyQueryPoolResults(batch->commands, queue->stamps, first, batch->stamp_count,
                                    queue->ticks->buffer, first * sizeof(uint64_t),
                                    sizeof(uint64_t),
                                    VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    }
    if (batch->stamp_count || batch->has_reads || queue->device->wrapped_count)
        add_barrier(queue, STAGES, WRITES, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    return vk->EndCommandBuffer(batch->commands);
}

static VkResult send(kp_driver_queue *queue)
{
    static const VkPipelineStageFlags everything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const vulkan_batch *batch = queue->open;
    uint64_t number = queue->submitted + 1;
    VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = batch->awaited ? 1 : 0,
        .pWaitSemaphoreValues = &batch->awaited_value,
        .signalSemaphoreValueCount = 1,
        .pSignalSemaphoreValues = &number,
    };
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pNext = &values,
        .waitSemaphoreCount = values.waitSemaphoreValueCount,
        .pWaitSemaphores = &batch->awaited,
        .pWaitDstStageMask = &everything,
        .commandBufferCount = 1,
        .pCommandBuffers = &batch->commands,
        .signalSemaphoreCount = 1,
        .pSignalSemaphores = &queue->timeline,
    };

    pthread_mutex_lock(&queue->engine->lock);
    VkResult result =
        queue->device->vk.QueueSubmit(queue->engine->handle, 1, &info, VK_NULL_HANDLE);
    pthread_mutex_unlock(&queue->engine->lock);
    return result;
}

kp_status vulkan_batch_submit(kp_driver_queue *queue, kp_error **error)
{
    kp_status status = vulkan_queue_check(queue, error);

    if (status || !queue->open)
        return status;
    VkResult result = end(queue);
    if (result == VK_SUCCESS)
        result = send(queue);
    if (result != VK_SUCCESS)
        return fail(queue, result, error);
    queue->submitted++;
    queue->open = NULL;
    return KP_OK;
}

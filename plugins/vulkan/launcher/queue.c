/* Queues and events. Each queue has a thread that submits a batch which nobody fills or waits for,
 * so that work starts soon without each command paying for a submission. */
#include "queue.h"

#include <signal.h>
#include <string.h>
#include <time.h>

enum {
    TICK_NS = 200000,
    IDLE_TICKS = 50, /* before the sender sleeps until it is woken, which costs its waker time */
};

static void wait_a_tick(kp_driver_queue *queue)
{
    struct timespec end;

    clock_gettime(CLOCK_MONOTONIC, &end);
    end.tv_sec += (end.tv_nsec + TICK_NS) / 1000000000;
    end.tv_nsec = (end.tv_nsec + TICK_NS) % 1000000000;
    pthread_cond_timedwait(&queue->wake, &queue->lock, &end);
}

static void *run_sender(void *data)
{
    kp_driver_queue *queue = data;
    uint32_t idle_ticks = IDLE_TICKS;

    pthread_mutex_lock(&queue->lock);
    while (!queue->is_closing) {
        uint64_t submitted = queue->submitted;
        bool was_open = queue->open != NULL;
        if (!was_open && idle_ticks >= IDLE_TICKS) {
            queue->is_sender_asleep = true;
            pthread_cond_wait(&queue->wake, &queue->lock);
            queue->is_sender_asleep = false;
            idle_ticks = 0;
            continue;
        }
        wait_a_tick(queue);
        idle_ticks = was_open || queue->submitted != submitted ? 0 : idle_ticks + 1;
        if (was_open && queue->submitted == submitted)
            vulkan_batch_submit(queue, NULL);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

/* The application's signals are not for this thread. */
static int start_sender(kp_driver_queue *queue)
{
    sigset_t all;
    sigset_t usual;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    int failure = pthread_create(&queue->sender, NULL, run_sender, queue);
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    queue->has_sender = !failure;
    return failure;
}

static vulkan_engine *claim_engine(kp_driver_device *device)
{
    vulkan_engine *engine = device->engines;

    pthread_mutex_lock(&device->lock);
    for (uint32_t i = 1; i < device->adapter->queue_count; i++)
        if (device->engines[i].users < engine->users)
            engine = &device->engines[i];
    engine->users++;
    pthread_mutex_unlock(&device->lock);
    return engine;
}

static VkResult create_objects(kp_driver_queue *queue)
{
    VkSemaphoreTypeCreateInfo type = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE,
    };
    VkSemaphoreCreateInfo semaphore_info = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0};
    VkCommandPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = queue->device->adapter->family,
    };
    VkSemaphore timeline;
    VkCommandPool pool;
    VkResult result = vkCreateSemaphore(queue->device->handle, &semaphore_info, NULL, &timeline);

    if (result != VK_SUCCESS)
        return result;
    queue->timeline = timeline;
    result = vkCreateCommandPool(queue->device->handle, &pool_info, NULL, &pool);
    if (result == VK_SUCCESS)
        queue->pool = pool;
    return result;
}

kp_status vulkan_queue_create(kp_driver_device *device, kp_driver_queue **queue, kp_error **error)
{
    kp_status status = vulkan_check_alive(device, error);
    pthread_condattr_t monotonic;

    if (status)
        return status;
    kp_driver_queue *made = kp_allocate(1, sizeof *made);
    made->device = device;
    made->engine = claim_engine(device);
    pthread_mutex_init(&made->lock, NULL);
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&made->wake, &monotonic);
    pthread_condattr_destroy(&monotonic);

    VkResult result = create_objects(made);
    int failure = result == VK_SUCCESS ? start_sender(made) : 0;
    if (result != VK_SUCCESS)
        status =
            vulkan_fail(device, result, error, "make a queue on %s", device->adapter->info.name);
    else if (failure)
        status =
            kp_fail(error, KP_ERROR_SYSTEM, "cannot start a queue's thread: %s", strerror(failure));
    if (status)
        vulkan_queue_destroy(made);
    else
        *queue = made;
    return status;
}

void vulkan_queue_destroy(kp_driver_queue *queue)
{
    kp_driver_device *device = queue->device;

    pthread_mutex_lock(&queue->lock);
    queue->is_closing = true;
    pthread_cond_signal(&queue->wake);
    pthread_mutex_unlock(&queue->lock);
    if (queue->has_sender)
        pthread_join(queue->sender, NULL);

    vkDestroyCommandPool(device->handle, queue->pool, NULL);
    vkDestroyQueryPool(device->handle, queue->stamps, NULL);
    vkDestroySemaphore(device->handle, queue->timeline, NULL);
    vulkan_block_destroy(device, queue->ticks);
    if (queue->arguments)
        vulkan_memory_destroy(device, queue->arguments);
    if (queue->spill)
        vulkan_memory_destroy(device, queue->spill);
    pthread_mutex_lock(&device->lock);
    queue->engine->users--;
    pthread_mutex_unlock(&device->lock);
    kp_error_free(queue->failure);
    pthread_cond_destroy(&queue->wake);
    pthread_mutex_destroy(&queue->lock);
    kp_free(queue);
}

/* Events */

/* A timed event stays in its batch, so that a pair around a launch measures no submission. */
static kp_status place_event(kp_driver_queue *queue, bool timed, kp_driver_event *event,
                             kp_error **error)
{
    bool is_stamped = timed && queue->device->adapter->timestamp_bits;
    kp_status status = is_stamped ? vulkan_batch_open_for_stamps(queue, 1, error)
                                  : vulkan_batch_submit(queue, error);

    if (!status && is_stamped)
        vulkan_batch_stamp(queue, event);
    event->batch = queue->submitted + is_stamped;
    return status;
}

kp_status vulkan_queue_record(kp_driver_queue *queue, uint32_t timed, kp_driver_event **event,
                              kp_error **error)
{
    kp_driver_event *made = kp_allocate(1, sizeof *made);

    made->queue = queue;
    pthread_mutex_lock(&queue->lock);
    kp_status status = place_event(queue, timed, made, error);
    pthread_mutex_unlock(&queue->lock);
    if (status)
        kp_free(made);
    else
        *event = made;
    return status;
}

static kp_status submit_event(const kp_driver_event *event, bool is_poll, kp_error **error)
{
    kp_driver_queue *queue = event->queue;

    pthread_mutex_lock(&queue->lock);
    kp_status status = event->batch > queue->submitted && !is_poll
                           ? vulkan_batch_submit(queue, error)
                           : vulkan_queue_check(queue, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* The signal is submitted before its wait, or two queues on one engine would block each other. */
kp_status vulkan_queue_after(kp_driver_queue *queue, kp_driver_event *event, kp_error **error)
{
    kp_status status = submit_event(event, false, error);

    if (status || !event->batch)
        return status;
    pthread_mutex_lock(&queue->lock);
    status = vulkan_batch_submit(queue, error);
    if (!status)
        status = vulkan_batch_open(queue, error);
    if (!status) {
        queue->open->awaited = event->queue->timeline;
        queue->open->awaited_value = event->batch;
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

kp_status vulkan_event_wait(kp_driver_event *event, uint64_t timeout_ns, kp_error **error)
{
    kp_driver_queue *queue = event->queue;
    kp_status status = submit_event(event, timeout_ns == 0, error);

    if (status)
        return status;
    VkResult result = vulkan_batch_await(queue, event->batch, timeout_ns);
    while (result == VK_TIMEOUT && timeout_ns == KP_FOREVER)
        result = vulkan_batch_await(queue, event->batch, timeout_ns);
    if (result == VK_TIMEOUT)
        return KP_ERROR_TIMEOUT;
    pthread_mutex_lock(&queue->lock);
    status = vulkan_batch_retire(queue, result, error);
    pthread_mutex_unlock(&queue->lock);
    return status;
}

kp_status vulkan_event_elapsed(kp_driver_event *start, kp_driver_event *end, int64_t *ns,
                               kp_error **error)
{
    const vulkan_adapter *adapter = start->queue->device->adapter;

    if (!adapter->timestamp_bits)
        return kp_fail(error, KP_ERROR_UNSUPPORTED, "%s has no timestamps", adapter->info.name);
    *ns = vulkan_ns_between(adapter, start->ticks, end->ticks);
    return KP_OK;
}

void vulkan_event_destroy(kp_driver_event *event)
{
    kp_free(event);
}

/* Queues and events, and the references that queued work holds.
 *
 * Commands are numbered. The queue holds each object once, with the number of its last use, and
 * lets go of it when an event that follows that command is seen to be done. So a loop over the
 * same objects costs no events, while one over new objects records an event now and then. */
#include "runtime/argument_block.h"
#include "runtime/mailbox.h"
#include "runtime/trace.h"

#include <inttypes.h>

enum { SEARCHED_HOLDS = 32, HOLDS_PER_EVENT = 64, BYTES_PER_EVENT = 16 << 20 };
enum { MOST_MAILBOXES = 8 };

typedef enum hold_kind { HOLD_BUFFER, HOLD_MODULE, HOLD_EVENT } hold_kind;

typedef struct hold {
    kp_references *object; /* which each of them starts with */
    hold_kind kind;
    uint64_t last_use;
} hold;

struct kp_event {
    kp_references references;
    kp_queue *queue;
    kp_driver_event *handle;
    uint64_t commands;   /* how many it follows */
    kp_event *next;      /* among the pending ones */
    kp_mailbox *mailbox; /* of the launches since the event before; or NULL */
};

struct kp_queue {
    /* The application's, and one for each event. Pending events and their queue keep each other
     * alive, until the application's release waits for them. */
    kp_references references;
    kp_device *device;
    const kp_launcher *launcher;
    kp_driver_queue *handle;

    pthread_mutex_t lock;
    uint64_t commands;
    hold *holds;        /* a growing array */
    uint32_t new_holds; /* since the last event */
    uint64_t new_bytes;
    kp_event *oldest; /* the events that were not yet seen to be done */
    kp_event *newest;
    kp_timeline *timeline; /* or NULL */

    kp_mailbox *mailbox;    /* of the launches since the last event; or NULL */
    kp_mailbox **spares;    /* a growing array */
    uint32_t mailbox_count; /* with those of events */
    kp_error *failure;      /* of a kernel, until a wait reports it */
    uint64_t failed_commands;

    pthread_mutex_t calling; /* for the scratch buffer; taken before `lock` */
    kp_buffer *scratch;
};

kp_status kp_queue_create(kp_device *device, kp_queue **queue, kp_error **error)
{
    kp_driver_queue *handle;

    *queue = NULL;
    if (kp_is_inherited(device->context))
        return kp_refuse_inherited(error);
    kp_status status = device->launcher->queue_create(device->handle, &handle, error);
    if (status)
        return status;
    kp_queue *made = kp_allocate(1, sizeof *made);
    *made = (kp_queue){
        .references = 1, .device = device, .launcher = device->launcher, .handle = handle};
    made->timeline = kp_timeline_create(device, made, handle);
    pthread_mutex_init(&made->lock, NULL);
    pthread_mutex_init(&made->calling, NULL);
    kp_retain(&device->references);
    *queue = made;
    return KP_OK;
}

static bool is_inherited(const kp_queue *queue)
{
    return kp_is_inherited(queue->device->context);
}

kp_device *kp_queue_device(const kp_queue *queue)
{
    return queue->device;
}

kp_status kp_queue_claim_scratch(kp_queue *queue, uint64_t size, kp_buffer **scratch,
                                 kp_error **error)
{
    kp_status status = KP_OK;

    pthread_mutex_lock(&queue->calling);
    if (size > (queue->scratch ? queue->scratch->size : 0)) {
        kp_buffer_release(queue->scratch);
        status = kp_buffer_create(queue->device, size, &queue->scratch, error);
    }
    *scratch = queue->scratch;
    if (status)
        pthread_mutex_unlock(&queue->calling);
    return status;
}

void kp_queue_yield_scratch(kp_queue *queue)
{
    pthread_mutex_unlock(&queue->calling);
}

static void drop_queue(kp_queue *queue)
{
    if (!kp_drop(&queue->references))
        return;
    kp_timeline_free(queue->timeline);
    queue->launcher->queue_destroy(queue->handle);
    for (size_t i = 0; i < kp_array_count(queue->spares); i++)
        kp_mailbox_free(queue->spares[i]);
    kp_mailbox_free(queue->mailbox);
    kp_array_free(queue->spares);
    kp_error_free(queue->failure);
    kp_buffer_release(queue->scratch);
    pthread_mutex_destroy(&queue->calling);
    kp_device_release(queue->device);
    kp_array_free(queue->holds);
    pthread_mutex_destroy(&queue->lock);
    kp_free(queue);
}

void kp_event_release(kp_event *event)
{
    if (!event || is_inherited(event->queue) || !kp_drop(&event->references))
        return;
    event->queue->launcher->event_destroy(event->handle);
    drop_queue(event->queue);
    kp_free(event);
}

/* The functions from here to end_command need the lock. */

/* For the command that was queued last. */
static void keep(kp_queue *queue, kp_references *object, hold_kind kind, uint64_t bytes)
{
    size_t count = kp_array_count(queue->holds);

    for (size_t i = count; i > 0 && count - i < SEARCHED_HOLDS; i--) {
        if (queue->holds[i - 1].object == object) {
            queue->holds[i - 1].last_use = queue->commands;
            return;
        }
    }
    kp_retain(object);
    KP_PUSH(queue->holds, (hold){object, kind, queue->commands});
    queue->new_holds++;
    queue->new_bytes += bytes;
}

static void keep_buffer(kp_queue *queue, kp_buffer *buffer)
{
    keep(queue, &buffer->references, HOLD_BUFFER, buffer->size);
}

static void let_go(hold held)
{
    if (held.kind == HOLD_BUFFER)
        kp_buffer_release((kp_buffer *)held.object);
    else if (held.kind == HOLD_MODULE)
        kp_module_release((kp_module *)held.object);
    else
        kp_event_release((kp_event *)held.object);
}

static void release_holds(kp_queue *queue, uint64_t done)
{
    size_t count = kp_array_count(queue->holds);
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        if (queue->holds[i].last_use > done)
            queue->holds[kept++] = queue->holds[i];
        else
            let_go(queue->holds[i]);
    }
    kp_array_truncate(queue->holds, kept);
}

static void drop_oldest(kp_queue *queue)
{
    kp_event *event = queue->oldest;

    if (event->mailbox) {
        bool is_first = !queue->failure;
        if (kp_mailbox_deliver(event->mailbox, is_first ? &queue->failure : NULL) && is_first)
            queue->failed_commands = event->commands;
        KP_PUSH(queue->spares, event->mailbox);
    }
    queue->oldest = event->next;
    if (!queue->oldest)
        queue->newest = NULL;
    kp_event_release(event);
}

/* Lets go of all that is done. A failure is left for the next wait to report. `seen` is an event
 * that is known to be done, or NULL. */
static void retire(kp_queue *queue, const kp_event *seen)
{
    uint64_t done = 0;

    while (queue->oldest &&
           (queue->oldest == seen ||
            queue->launcher->event_wait(queue->oldest->handle, 0, NULL) != KP_ERROR_TIMEOUT)) {
        done = queue->oldest->commands;
        drop_oldest(queue);
    }
    if (done)
        release_holds(queue, done);
    kp_timeline_deliver(queue->timeline);
}

/* The new event is the queue's newest, and has no other reference. */
static kp_status record(kp_queue *queue, bool timed, kp_error **error)
{
    kp_mailbox *mailbox = queue->mailbox;
    kp_driver_event *handle;
    kp_status status = KP_OK;

    if (mailbox)
        status = queue->launcher->queue_read(queue->handle, mailbox->buffer->handle, 0,
                                             &mailbox->header, sizeof mailbox->header, error);
    if (!status)
        status = queue->launcher->queue_record(queue->handle, timed, &handle, error);
    if (status)
        return status;
    kp_event *event = kp_allocate(1, sizeof *event);
    *event = (kp_event){1, queue, handle, queue->commands, NULL, mailbox};
    queue->mailbox = NULL;
    kp_retain(&queue->references);
    *(queue->newest ? &queue->newest->next : &queue->oldest) = event;
    queue->newest = event;
    queue->new_holds = 0;
    queue->new_bytes = 0;
    return KP_OK;
}

static kp_status open_mailbox(kp_queue *queue, kp_error **error)
{
    retire(queue, NULL);
    while (!kp_array_count(queue->spares) && queue->mailbox_count >= MOST_MAILBOXES) {
        queue->launcher->event_wait(queue->oldest->handle, KP_FOREVER, NULL);
        retire(queue, queue->oldest);
    }

    size_t count = kp_array_count(queue->spares);
    if (count) {
        queue->mailbox = queue->spares[count - 1];
        kp_array_truncate(queue->spares, count - 1);
    } else {
        kp_status status = kp_mailbox_create(queue->device, &queue->mailbox, error);
        if (status)
            return status;
        queue->mailbox_count++;
    }

    kp_mailbox *mailbox = queue->mailbox;
    bool is_clear = count && !mailbox->header.used && !mailbox->header.has_trap;
    mailbox->header = (kp_message_header){0};
    kp_array_truncate((void *)mailbox->senders, 0);
    return is_clear ? KP_OK
                    : queue->launcher->queue_fill(queue->handle, mailbox->buffer->handle, 0,
                                                  sizeof mailbox->header, &(uint32_t){0},
                                                  sizeof(uint32_t), error);
}

/* Takes the lock, and returns what end_command needs. */
static uint32_t begin_command(kp_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->commands++;
    return queue->new_holds;
}

static uint32_t begin_transfer(kp_queue *queue, uint32_t kind, uint64_t bytes)
{
    uint32_t start = begin_command(queue);

    kp_timeline_begin(queue->timeline, &(kp_span){.kind = kind, .bytes = bytes});
    return start;
}

static kp_status end_command(kp_queue *queue, uint32_t holds_before, kp_status status)
{
    kp_timeline_end(queue->timeline);
    if (queue->new_holds != holds_before) {
        retire(queue, NULL);
        if (queue->new_holds >= HOLDS_PER_EVENT || queue->new_bytes >= BYTES_PER_EVENT)
            record(queue, false, NULL);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

kp_status kp_queue_dispatch(kp_queue *queue, const kp_variant *variant, const kp_dispatch *dispatch,
                            char *arguments, kp_buffer *const *buffers, uint32_t buffer_count,
                            kp_error **error)
{
    uint32_t start = begin_command(queue);
    kp_status status =
        variant->catalog.size && !queue->mailbox ? open_mailbox(queue, error) : KP_OK;

    if (status)
        return end_command(queue, start, status);
    if (variant->catalog.size) {
        kp_mailbox_add_sender(queue->mailbox, variant);
        memcpy(arguments + offsetof(kp_hidden_arguments, messages),
               &queue->mailbox->buffer->address, sizeof(uint64_t));
    }
    keep(queue, &variant->module->references, HOLD_MODULE, 0);
    for (uint32_t i = 0; i < buffer_count; i++)
        keep_buffer(queue, buffers[i]);
    if (queue->timeline) {
        kp_span span = {.kind = KP_SPAN_LAUNCH, .name = variant->name};
        memcpy(span.grid, dispatch->grid, sizeof span.grid);
        memcpy(span.block, dispatch->block, sizeof span.block);
        kp_timeline_begin(queue->timeline, &span);
    }
    status = queue->launcher->queue_dispatch(queue->handle, dispatch, error);
    kp_timeline_end(queue->timeline);
    /* Each launch that prints has a whole buffer. */
    if (!status && variant->prints)
        status = record(queue, false, error);
    return end_command(queue, start, status);
}

static kp_status check_range(const kp_queue *queue, const char *verb, const kp_buffer *buffer,
                             uint64_t offset, uint64_t size, kp_error **error)
{
    if (is_inherited(queue))
        return kp_refuse_inherited(error);
    if (!buffer)
        return kp_fail(error, KP_ERROR_INVALID, "cannot %s a buffer that is NULL", verb);
    if (buffer->device != queue->device)
        return kp_fail(error, KP_ERROR_INVALID,
                       "cannot %s a buffer that belongs to another device or context", verb);
    if (offset > buffer->size || size > buffer->size - offset)
        return kp_fail(error, KP_ERROR_INVALID,
                       "cannot %s a buffer of %" PRIu64 " bytes: %" PRIu64
                       " bytes at offset %" PRIu64 " go past its end",
                       verb, buffer->size, size, offset);
    return KP_OK;
}

static kp_status check_transfer(const kp_queue *queue, const char *verb, const kp_buffer *buffer,
                                uint64_t offset, const void *host, uint64_t size, kp_error **error)
{
    if (!host && size)
        return kp_fail(error, KP_ERROR_INVALID, "cannot %s a buffer: the host memory is NULL",
                       verb);
    return check_range(queue, verb, buffer, offset, size, error);
}

kp_status kp_queue_write(kp_queue *queue, kp_buffer *buffer, uint64_t offset, const void *host,
                         uint64_t size, kp_error **error)
{
    kp_status status = check_transfer(queue, "write to", buffer, offset, host, size, error);

    if (status || !size)
        return status;
    uint32_t start = begin_transfer(queue, KP_SPAN_WRITE, size);
    keep_buffer(queue, buffer);
    status = queue->launcher->queue_write(queue->handle, buffer->handle, offset, host, size, error);
    return end_command(queue, start, status);
}

kp_status kp_queue_read(kp_queue *queue, kp_buffer *buffer, uint64_t offset, void *host,
                        uint64_t size, kp_error **error)
{
    kp_status status = check_transfer(queue, "read from", buffer, offset, host, size, error);

    if (status || !size)
        return status;
    uint32_t start = begin_transfer(queue, KP_SPAN_READ, size);
    keep_buffer(queue, buffer);
    status = queue->launcher->queue_read(queue->handle, buffer->handle, offset, host, size, error);
    return end_command(queue, start, status);
}

kp_status kp_queue_copy(kp_queue *queue, kp_buffer *to, uint64_t to_offset, kp_buffer *from,
                        uint64_t from_offset, uint64_t size, kp_error **error)
{
    kp_status status = check_range(queue, "copy to", to, to_offset, size, error);

    if (!status)
        status = check_range(queue, "copy from", from, from_offset, size, error);
    if (status || !size)
        return status;
    /* By address, as two buffers may wrap the same memory. */
    uint64_t target = to->address + to_offset;
    uint64_t source = from->address + from_offset;
    if (target < source + size && source < target + size)
        return kp_fail(error, KP_ERROR_INVALID, "cannot copy between ranges that overlap");

    uint32_t start = begin_transfer(queue, KP_SPAN_COPY, size);
    keep_buffer(queue, to);
    keep_buffer(queue, from);
    status = queue->launcher->queue_copy(queue->handle, to->handle, to_offset, from->handle,
                                         from_offset, size, error);
    return end_command(queue, start, status);
}

kp_status kp_queue_fill(kp_queue *queue, kp_buffer *buffer, uint64_t offset, uint64_t size,
                        const void *pattern, uint32_t pattern_size, kp_error **error)
{
    if (!pattern || pattern_size > 8 || __builtin_popcount(pattern_size) != 1)
        return kp_fail(error, KP_ERROR_INVALID, "a fill needs a pattern of 1, 2, 4 or 8 bytes");
    if (offset % pattern_size || size % pattern_size)
        return kp_fail(error, KP_ERROR_INVALID,
                       "the offset and size of a fill must be multiples of its pattern's %u bytes",
                       pattern_size);
    kp_status status = check_range(queue, "fill", buffer, offset, size, error);
    if (status || !size)
        return status;

    uint32_t start = begin_transfer(queue, KP_SPAN_FILL, size);
    keep_buffer(queue, buffer);
    status = queue->launcher->queue_fill(queue->handle, buffer->handle, offset, size, pattern,
                                         pattern_size, error);
    return end_command(queue, start, status);
}

kp_status kp_queue_after(kp_queue *queue, kp_event *event, kp_error **error)
{
    if (is_inherited(queue))
        return kp_refuse_inherited(error);
    if (event->queue->device != queue->device)
        return kp_fail(error, KP_ERROR_INVALID, "the event belongs to another device or context");
    if (event->queue == queue)
        return KP_OK;

    uint32_t start = begin_command(queue);
    keep(queue, &event->references, HOLD_EVENT, 0);
    return end_command(queue, start,
                       queue->launcher->queue_after(queue->handle, event->handle, error));
}

kp_status kp_queue_record(kp_queue *queue, kp_event **event, kp_error **error)
{
    *event = NULL;
    if (is_inherited(queue))
        return kp_refuse_inherited(error);
    pthread_mutex_lock(&queue->lock);
    retire(queue, NULL);
    kp_status status = record(queue, true, error);
    if (!status) {
        *event = queue->newest;
        kp_retain(&(*event)->references);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

/* The oldest pending event, with a new reference, if it follows fewer commands than `event`. */
static kp_event *earlier_event(kp_queue *queue, const kp_event *event)
{
    kp_event *oldest = queue->oldest;

    if (!oldest || oldest->commands >= event->commands)
        return NULL;
    kp_retain(&oldest->references);
    return oldest;
}

/* Has the lock before and after, and not while it waits. */
static kp_status wait_unlocked(kp_queue *queue, kp_event *event, uint64_t timeout_ns,
                               kp_error **error)
{
    pthread_mutex_unlock(&queue->lock);
    kp_status status = queue->launcher->event_wait(event->handle, timeout_ns, error);
    pthread_mutex_lock(&queue->lock);
    retire(queue, status == KP_ERROR_TIMEOUT ? NULL : event);
    return status;
}

static kp_status wait_for(kp_queue *queue, kp_event *event, uint64_t timeout_ns, kp_error **error)
{
    /* Going from one event to the next frees memory while later work runs. */
    for (kp_event *step; timeout_ns == KP_FOREVER && (step = earlier_event(queue, event));) {
        wait_unlocked(queue, step, KP_FOREVER, NULL);
        kp_event_release(step);
    }
    kp_status status = wait_unlocked(queue, event, timeout_ns, error);
    if (status == KP_ERROR_TIMEOUT)
        kp_fail(error, status, "the queued work was not done after %" PRIu64 " ns", timeout_ns);
    if (status || !queue->failure || queue->failed_commands > event->commands)
        return status;

    status = kp_error_pass_on(queue->failure, error);
    queue->failure = NULL;
    return status;
}

kp_status kp_event_wait(kp_event *event, uint64_t timeout_ns, kp_error **error)
{
    if (is_inherited(event->queue))
        return kp_refuse_inherited(error);
    pthread_mutex_lock(&event->queue->lock);
    kp_status status = wait_for(event->queue, event, timeout_ns, error);
    pthread_mutex_unlock(&event->queue->lock);
    return status;
}

kp_status kp_queue_finish(kp_queue *queue, uint64_t timeout_ns, kp_error **error)
{
    if (is_inherited(queue))
        return kp_refuse_inherited(error);
    pthread_mutex_lock(&queue->lock);
    bool is_covered = queue->newest && queue->newest->commands == queue->commands;
    kp_status status = is_covered ? KP_OK : record(queue, false, error);
    if (!status) {
        kp_event *event = queue->newest;
        kp_retain(&event->references);
        status = wait_for(queue, event, timeout_ns, error);
        kp_event_release(event);
    }
    pthread_mutex_unlock(&queue->lock);
    return status;
}

void kp_queue_release(kp_queue *queue)
{
    if (!queue || is_inherited(queue))
        return;
    kp_queue_finish(queue, KP_FOREVER, NULL);

    /* Something is left only if the device could not record an event, and so is lost. */
    pthread_mutex_lock(&queue->lock);
    if (queue->newest) {
        kp_event *last = queue->newest;
        kp_retain(&last->references);
        wait_for(queue, last, KP_FOREVER, NULL);
        kp_event_release(last);
    }
    release_holds(queue, UINT64_MAX);
    pthread_mutex_unlock(&queue->lock);
    drop_queue(queue);
}

kp_status kp_event_elapsed(kp_event *start, kp_event *end, int64_t *ns, kp_error **error)
{
    *ns = 0;
    if (start->queue->device != end->queue->device)
        return kp_fail(error, KP_ERROR_INVALID, "the two events belong to different devices");
    kp_status status = kp_event_wait(end, KP_FOREVER, error);
    if (!status)
        status = kp_event_wait(start, KP_FOREVER, error);
    if (!status)
        status = end->queue->launcher->event_elapsed(start->handle, end->handle, ns, error);
    return status;
}

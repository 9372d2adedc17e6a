/* Checks a program's accesses, and moves its memory between the host and the device. */
#include "program/memory.h"

#include <inttypes.h>
#include <stdlib.h>

/* Offsets are biased, so that a pointer just before its object still names it. */
enum { OFFSET_BITS = 44, MOST_OBJECTS = (1 << (64 - OFFSET_BITS)) - 1 };
#define OFFSET_BIAS (UINT64_C(1) << (OFFSET_BITS - 1))

/* A loop's condition needs a few bytes of a large object, and printing needs all of it. So the
 * window starts small, and grows with each miss. */
enum { FIRST_WINDOW_BITS = 8, WINDOW_GROWTH_BITS = 6, MOST_MISSES = 6 };

static uint64_t offset_of(uint64_t pointer)
{
    return (pointer & kp_low_bits(OFFSET_BITS)) - OFFSET_BIAS;
}

static kp_object *find(const kp_host_memory *memory, uint64_t pointer, uint64_t size, bool writes,
                       kp_error **error)
{
    uint64_t number = pointer >> OFFSET_BITS;
    uint64_t offset = offset_of(pointer);
    kp_object *object =
        number && number <= kp_array_count(memory->objects) ? &memory->objects[number - 1] : NULL;

    if (!object)
        kp_fail(error, KP_ERROR_KERNEL, "this pointer is %s", pointer ? "not valid" : "null");
    else if (!object->is_live)
        kp_fail(error, KP_ERROR_KERNEL, "this memory was freed");
    else if (offset > object->size || size > object->size - offset)
        kp_fail(error, KP_ERROR_KERNEL,
                "out of bounds: %" PRIu64 " bytes at offset %" PRId64 " of an object of %" PRIu64,
                size, (int64_t)offset, object->size);
    else if (writes && object->is_read_only)
        kp_fail(error, KP_ERROR_KERNEL, "this memory is read-only");
    else
        return object;
    return NULL;
}

/* Numbers are reused only when they run out, so that a use after a free is seen. */
static kp_object *unused_object(kp_host_memory *memory)
{
    if (kp_array_count(memory->objects) < MOST_OBJECTS)
        return kp_array_extend(&memory->objects, sizeof(kp_object));
    for (size_t tried = 0; tried < MOST_OBJECTS; tried++) {
        kp_object *object = &memory->objects[memory->next_reused++ % MOST_OBJECTS];
        if (!object->is_live)
            return object;
    }
    return NULL;
}

uint64_t kp_host_pointer(const kp_host_memory *memory, const kp_object *object)
{
    return (uint64_t)(object - memory->objects + 1) << OFFSET_BITS | OFFSET_BIAS;
}

kp_status kp_host_add(kp_host_memory *memory, const kp_object *object, uint64_t *pointer,
                      kp_error **error)
{
    if (object->size >= OFFSET_BIAS)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "cannot allocate %" PRId64 " bytes",
                       (int64_t)object->size);

    kp_object *added = unused_object(memory);
    if (!added)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "a program can have %d allocations at a time",
                       MOST_OBJECTS);
    *added = *object;
    added->is_live = true;
    if (added->is_own || added->is_constant)
        added->current.end = added->size;
    *pointer = kp_host_pointer(memory, added);
    return KP_OK;
}

kp_status kp_host_wait(kp_host_memory *memory, kp_error **error)
{
    kp_status status =
        memory->has_queued_work ? kp_queue_finish(memory->queue, KP_FOREVER, error) : KP_OK;

    memory->has_queued_work = false;
    memory->has_transits = false;
    return status;
}

/* After this the host may change or free its copy. */
static kp_status end_transit(kp_host_memory *memory, kp_object *object, kp_error **error)
{
    bool waits = object->is_in_transit && memory->has_transits;

    object->is_in_transit = false;
    return waits ? kp_host_wait(memory, error) : KP_OK;
}

static kp_status give_buffer(kp_host_memory *memory, kp_object *object, kp_error **error)
{
    kp_status status =
        kp_buffer_create(kp_queue_device(memory->queue), object->size, &object->buffer, error);

    if (status || object->changed.end - object->changed.start == object->size)
        return status;
    return kp_queue_fill(memory->queue, object->buffer, 0, object->size, "", 1, error);
}

static kp_status send(kp_host_memory *memory, kp_object *object, kp_error **error)
{
    kp_byte_range changed = object->changed;
    kp_status status = object->buffer ? KP_OK : give_buffer(memory, object, error);

    memory->has_queued_work = true;
    if (status || changed.start == changed.end)
        return status;
    object->changed = (kp_byte_range){0};
    object->is_in_transit = memory->has_transits = true;
    return kp_queue_write(memory->queue, object->buffer, object->buffer_offset + changed.start,
                          object->bytes + changed.start, changed.end - changed.start, error);
}

static kp_status use_on_device(kp_host_memory *memory, kp_object *object, bool writes,
                               kp_error **error)
{
    kp_status status = send(memory, object, error);

    if (writes && !object->is_read_only) {
        object->current = (kp_byte_range){0};
        object->misses = 0;
    }
    return status;
}

static kp_status fetch(kp_host_memory *memory, kp_object *object, kp_byte_range needed,
                       kp_error **error)
{
    uint64_t window = UINT64_C(1) << (FIRST_WINDOW_BITS + WINDOW_GROWTH_BITS * object->misses);
    uint64_t start = needed.start / window * window;
    uint64_t end = kp_round_up(needed.end, window);
    kp_status status = send(memory, object, error);

    end = end < object->size ? end : object->size;
    object->misses += object->misses < MOST_MISSES;
    object->current = (kp_byte_range){start, end};
    object->is_in_transit = memory->has_transits = true;
    if (!status)
        status = kp_queue_read(memory->queue, object->buffer, object->buffer_offset + start,
                               object->bytes + start, end - start, error);
    return status ? status : end_transit(memory, object, error);
}

static void mark_changed(kp_object *object, kp_byte_range range)
{
    kp_byte_range *changed = &object->changed;

    if (changed->start == changed->end || range.start < changed->start)
        changed->start = range.start;
    if (range.end > changed->end)
        changed->end = range.end;
}

kp_status kp_host_access(kp_host_memory *memory, uint64_t pointer, uint64_t size, bool writes,
                         char **bytes, kp_error **error)
{
    kp_object *object = find(memory, pointer, size, writes, error);
    kp_byte_range needed = {offset_of(pointer), offset_of(pointer) + size};
    kp_status status = KP_OK;

    if (!object)
        return KP_ERROR_KERNEL;
    if (!object->bytes)
        object->bytes = calloc(object->size + 1, 1);
    if (!object->bytes) {
        kp_fail(error, KP_ERROR_NO_MEMORY, "the host has no room for %" PRIu64 " bytes",
                object->size);
        return KP_ERROR_NO_MEMORY;
    }
    if (needed.start < object->current.start || needed.end > object->current.end)
        status = fetch(memory, object, needed, error);
    if (!status && writes) {
        status = end_transit(memory, object, error);
        mark_changed(object, needed);
    }
    *bytes = object->bytes + needed.start;
    return status;
}

kp_status kp_host_pass(kp_host_memory *memory, uint64_t pointer, bool writes, kp_argument *argument,
                       kp_error **error)
{
    if (!pointer)
        return KP_OK;

    kp_object *object = find(memory, pointer, 0, false, error);
    if (!object)
        return KP_ERROR_KERNEL;
    kp_status status = use_on_device(memory, object, writes, error);
    argument->buffer = object->buffer;
    argument->offset = object->buffer_offset + offset_of(pointer);
    return status;
}

kp_status kp_host_copy(kp_host_memory *memory, uint64_t to, uint64_t from, uint64_t size,
                       kp_error **error)
{
    if (!size || to == from)
        return KP_OK;

    kp_object *target = find(memory, to, size, true, error);
    kp_object *source = target ? find(memory, from, size, false, error) : NULL;
    kp_status status = source ? KP_OK : KP_ERROR_KERNEL;
    char *target_bytes;
    char *source_bytes;

    if (source && target->buffer) {
        status = use_on_device(memory, source, false, error);
        if (!status)
            status = use_on_device(memory, target, true, error);
        return status ? status
                      : kp_queue_copy(memory->queue, target->buffer,
                                      target->buffer_offset + offset_of(to), source->buffer,
                                      source->buffer_offset + offset_of(from), size, error);
    }
    if (!status)
        status = kp_host_access(memory, from, size, false, &source_bytes, error);
    if (!status)
        status = kp_host_access(memory, to, size, true, &target_bytes, error);
    if (!status)
        memmove(target_bytes, source_bytes, size);
    return status;
}

kp_status kp_host_fill(kp_host_memory *memory, uint64_t to, const void *pattern, uint32_t width,
                       uint64_t count, kp_error **error)
{
    uint64_t size = count < OFFSET_BIAS ? count * width : count;
    kp_status status;
    char *bytes;

    if (!size)
        return KP_OK;

    kp_object *target = find(memory, to, size, true, error);
    if (!target)
        return KP_ERROR_KERNEL;
    uint64_t offset = target->buffer_offset + offset_of(to);
    if (target->buffer && offset % width == 0) {
        status = use_on_device(memory, target, true, error);
        return status ? status
                      : kp_queue_fill(memory->queue, target->buffer, offset, size, pattern, width,
                                      error);
    }
    status = kp_host_access(memory, to, size, true, &bytes, error);
    for (uint64_t done = 0; !status && done < size; done += width)
        memcpy(bytes + done, pattern, width);
    return status;
}

static kp_status release(kp_host_memory *memory, kp_object *object, kp_error **error)
{
    kp_status status = end_transit(memory, object, error);

    if (!object->is_constant)
        free(object->bytes);
    if (object->is_own)
        kp_buffer_release(object->buffer);
    *object = (kp_object){0};
    return status;
}

kp_status kp_host_free(kp_host_memory *memory, uint64_t pointer, kp_error **error)
{
    kp_object *object = find(memory, pointer, 0, false, error);

    if (!object)
        return KP_ERROR_KERNEL;
    if (!object->is_own || offset_of(pointer))
        return kp_fail(error, KP_ERROR_KERNEL, "this frees what is not an allocation's start");
    return release(memory, object, error);
}

kp_status kp_host_close(kp_host_memory *memory, kp_error **error)
{
    kp_status status = KP_OK;

    for (size_t i = 0; i < kp_array_count(memory->objects) && !status; i++) {
        kp_object *object = &memory->objects[i];
        if (!object->is_own && object->changed.start != object->changed.end)
            status = send(memory, object, error);
    }
    for (size_t i = 0; i < kp_array_count(memory->objects); i++) {
        kp_status released = release(memory, &memory->objects[i], error);
        status = status ? status : released;
    }
    kp_array_free(memory->objects);
    return status;
}

/* Hands out windows of addresses, and the bytes behind them. */
#include "objects.h"

#include <inttypes.h>
#include <stdlib.h>

/* A window is used again only after this many others, so that a stale pointer is noticed. */
enum { FRESH_WINDOWS = 1 << 16, MOST_WINDOWS = 1 << 23 };

static size_t free_window(check_objects *objects)
{
    size_t count = kp_array_count(objects->windows);

    for (size_t tried = 0; count >= FRESH_WINDOWS && tried < count; tried++) {
        objects->next = objects->next % (count - 1) + 1;
        if (!objects->windows[objects->next])
            return objects->next;
    }
    /* Window 0 stays empty, for null pointers. Doubling keeps the search above rare. */
    for (size_t added = count < FRESH_WINDOWS ? 1 + !count : count; added > 0; added--)
        KP_PUSH(objects->windows, NULL);
    objects->next = count ? count : 1;
    return objects->next;
}

kp_status check_object_create(check_objects *objects, check_object fields, check_object **object,
                              kp_error **error)
{
    uint64_t window = free_window(objects);
    uint32_t bits = fields.is_per_thread ? CHECK_COPY_BITS : CHECK_WINDOW_BITS;

    if (fields.size > UINT64_C(1) << (bits - 1))
        return kp_fail(error, KP_ERROR_NO_MEMORY,
                       "%" PRIu64 " bytes are too many for one object of the check device",
                       fields.size);
    if (window >= MOST_WINDOWS)
        return kp_fail(error, KP_ERROR_NO_MEMORY, "the check device holds at most %d objects",
                       MOST_WINDOWS);
    fields.address += (window << CHECK_WINDOW_BITS) + (UINT64_C(1) << (bits - 1));
    *object = objects->windows[window] = kp_allocate(1, sizeof fields);
    **object = fields;
    return KP_OK;
}

void check_object_destroy(check_objects *objects, check_object *object)
{
    objects->windows[object->address >> CHECK_WINDOW_BITS] = NULL;
    check_object_free_bytes(object);
    kp_free(object);
}

kp_status check_object_allocate(check_object *object, uint32_t copies, kp_error **error)
{
    object->bytes = calloc(copies, check_object_stride(object) + !object->size);
    object->owns_bytes = true;
    if (object->bytes)
        return KP_OK;
    return kp_fail(error, KP_ERROR_NO_MEMORY, "no memory for %" PRIu64 " bytes",
                   copies * object->size);
}

void check_object_free_bytes(check_object *object)
{
    if (object->owns_bytes)
        free(object->bytes);
    object->bytes = NULL;
}

/* The device's memory. Each buffer, variable and private array is an object with a window of
 * addresses to itself, so wide that an access which misses the object still names it. */
#ifndef CHECK_OBJECTS_H
#define CHECK_OBJECTS_H

#include <kernpipe/plugin.h>

enum { CHECK_WINDOW_BITS = 40, CHECK_THREAD_BITS = 10, CHECK_THREADS = 1 << CHECK_THREAD_BITS };
/* Each thread's copy of a private array has its own part of the window. */
enum { CHECK_COPY_BITS = CHECK_WINDOW_BITS - CHECK_THREAD_BITS };

typedef struct check_object {
    uint64_t address; /* of the first byte; of thread 0's copy where each thread has one */
    uint64_t size;
    uint8_t *bytes; /* shared and private memory have them only during their kernel's launch */
    uint32_t space;
    bool is_per_thread;
    bool is_read_only;
    bool owns_bytes;
    const char *name; /* or NULL */

    /* These last for one launch. */
    uint8_t *written; /* for shared memory, whether the block has written each byte */
    struct check_page *pages;
} check_object;

typedef struct check_objects {
    check_object **windows; /* a growing array, with NULL for each that is free */
    size_t next;
} check_objects;

/* Gives a copy of `fields` a window, in which it keeps the low bits of `fields.address`. */
kp_status check_object_create(check_objects *objects, check_object fields, check_object **object,
                              kp_error **error);
void check_object_destroy(check_objects *objects, check_object *object);
/* Gives it zeroed bytes for so many copies, each rounded up to whole words. */
kp_status check_object_allocate(check_object *object, uint32_t copies, kp_error **error);
void check_object_free_bytes(check_object *object);

static inline uint64_t check_object_stride(const check_object *object)
{
    return (object->size + 7) & ~UINT64_C(7);
}

#endif

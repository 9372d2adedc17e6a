/* The memory of one call of a program.
 *
 * A host pointer is an object's number and an offset, so every access is checked. An object's bytes
 * move to wherever they are used: it gets a buffer when the device first needs it, and the host
 * keeps a window of it that is current. */
#ifndef KP_PROGRAM_MEMORY_H
#define KP_PROGRAM_MEMORY_H

#include "runtime/objects.h"

typedef struct kp_byte_range {
    uint64_t start;
    uint64_t end;
} kp_byte_range;

typedef struct kp_object {
    uint64_t size;
    kp_buffer *buffer; /* or NULL */
    uint64_t buffer_offset;
    char *bytes;           /* the host's copy, or NULL */
    kp_byte_range current; /* where that copy holds */
    kp_byte_range changed; /* the part of that which the device lacks */
    uint32_t misses;       /* since the device last wrote to it */
    bool is_live;
    bool is_own; /* the program allocated it */
    bool is_read_only;
    bool is_constant;   /* `bytes` belong to the IR */
    bool is_in_transit; /* a queued copy reads `bytes` */
} kp_object;

typedef struct kp_host_memory {
    kp_queue *queue;
    kp_object *objects; /* a growing array */
    size_t next_reused;
    bool has_transits;
    bool has_queued_work;
} kp_host_memory;

uint64_t kp_host_pointer(const kp_host_memory *memory, const kp_object *object);

/* The calls that can fail give errors with no place, except for those of kernels. */

/* Adds an object that lies in a buffer, or with `is_own` in zeroed memory. */
kp_status kp_host_add(kp_host_memory *memory, const kp_object *object, uint64_t *pointer,
                      kp_error **error);
kp_status kp_host_free(kp_host_memory *memory, uint64_t pointer, kp_error **error);
/* Where the host may read, or also write, those bytes until the next call. */
kp_status kp_host_access(kp_host_memory *memory, uint64_t pointer, uint64_t size, bool writes,
                         char **bytes, kp_error **error);
/* The argument with which a kernel reads, or also writes, the pointer's object. */
kp_status kp_host_pass(kp_host_memory *memory, uint64_t pointer, bool writes, kp_argument *argument,
                       kp_error **error);
kp_status kp_host_copy(kp_host_memory *memory, uint64_t to, uint64_t from, uint64_t size,
                       kp_error **error);
/* Repeats the `width` bytes at `pattern`. */
kp_status kp_host_fill(kp_host_memory *memory, uint64_t to, const void *pattern, uint32_t width,
                       uint64_t count, kp_error **error);
/* Waits for the work that was queued, if there is any. */
kp_status kp_host_wait(kp_host_memory *memory, kp_error **error);
/* Gives the device what the host wrote to the caller's buffers, and frees all. */
kp_status kp_host_close(kp_host_memory *memory, kp_error **error);

#endif

/* A context: the plugins, the cache and the devices that are open. */
#ifndef KP_CONTEXT_H
#define KP_CONTEXT_H

#include "loader/loader.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* The count of references that each object of the API starts with. */
typedef _Atomic uint64_t kp_references;

static inline void kp_retain(kp_references *references)
{
    atomic_fetch_add_explicit(references, 1, memory_order_relaxed);
}

/* Whether that was the last reference. */
static inline bool kp_drop(kp_references *references)
{
    return atomic_fetch_sub_explicit(references, 1, memory_order_acq_rel) == 1;
}

/* Copies a caller's struct, which may be NULL or from another release, into one of ours. */
static inline void kp_read_sized(void *ours, size_t size, const void *theirs)
{
    uint32_t their_size = theirs ? *(const uint32_t *)theirs : 0;

    if (their_size >= size) {
        memcpy(ours, theirs, size);
        return;
    }
    memset(ours, 0, size);
    if (their_size)
        memcpy(ours, theirs, their_size);
}

struct kp_context {
    kp_references references;
    uint32_t generation; /* of the process that made it */
    kp_loader *loader;
    kp_printer *print;
    void *print_data;
    kp_tracer *trace;
    void *trace_data;
    struct kp_cache *cache;            /* NULL if there is none */
    pthread_mutex_t lock;              /* for the drivers and their devices */
    struct kp_opened_driver **drivers; /* a growing array */
};

/* How many forks lie between the process that made the first context and this one. */
extern uint32_t kp_process_generation;

/* A child of fork has its parent's locks and drivers, but not their threads. So it can neither use
 * nor release what it inherits. */
static inline bool kp_is_inherited(const kp_context *context)
{
    return context->generation != kp_process_generation;
}

static inline kp_status kp_refuse_inherited(kp_error **error)
{
    kp_fail(error, KP_ERROR_INVALID,
            "the context was made before a fork: the child process must make its own");
    return KP_ERROR_INVALID;
}

#endif

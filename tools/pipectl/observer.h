/* What --trace and --verify collect from the context's tracer. */
#ifndef PIPECTL_OBSERVER_H
#define PIPECTL_OBSERVER_H

#include "pipectl.h"

#include <kernpipe/trace.h>
#include <pthread.h>

/* The IR as a pass left it. */
typedef struct stage {
    kp_ir *ir;
    char *pass; /* with its options */
    char *owner;
    uint32_t step; /* from 1 */
} stage;

typedef struct observer {
    pthread_mutex_t lock;
    json_t *events; /* NULL without --trace */
    kp_map *tracks; /* from a queue to its number */
    size_t track_count;
    int64_t start_ns;
    bool keeps_stages;
    stage *stages;     /* a growing array */
    bool is_replaying; /* the work is --verify's own, and is neither traced nor printed */
} observer;

extern const option_spec option_trace;
extern const option_spec option_verify;

/* Sets call->observer and the tracer of `options`, if an option asks for that. (trace.c) */
void observer_open(invocation *call, kp_context_options *options);
/* Writes the trace. Returns `status`, or a failure if that was EXIT_DONE. */
int observer_close(const invocation *call, int status);
void observer_drop_stages(observer *seen);

#endif

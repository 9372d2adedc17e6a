/* Spans for a context's tracer. Without one, these calls do nothing. */
#ifndef KP_RUNTIME_TRACE_H
#define KP_RUNTIME_TRACE_H

#include "runtime/objects.h"

#include <kernpipe/trace.h>

int64_t kp_now_ns(void);
/* Tells of host work that began at `start_ns` and ends now. */
void kp_trace_host(const kp_context *context, uint32_t kind, const char *name, int64_t start_ns);
/* kp_pipeline_run, with a span for each pass. */
kp_status kp_trace_pipeline(const kp_context *context, const char *name,
                            const kp_pipeline *pipeline, kp_ir *ir, kp_error **error);

/* Times a queue's commands with an event on each side. Calls need the queue's lock. */
typedef struct kp_timeline kp_timeline;

/* NULL where the context has no tracer, which the other calls take. */
kp_timeline *kp_timeline_create(const kp_device *device, const kp_queue *queue,
                                kp_driver_queue *handle);
/* The queue is idle. */
void kp_timeline_free(kp_timeline *timeline);
void kp_timeline_begin(kp_timeline *timeline, const kp_span *span);
/* Does nothing unless a command has begun. */
void kp_timeline_end(kp_timeline *timeline);
/* Tells of the commands that are done. */
void kp_timeline_deliver(kp_timeline *timeline);

#endif

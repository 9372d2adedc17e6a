/* What a context tells the tracer of kp_context_options: each step of compiling, and each command
 * that a queue runs. */
#ifndef KERNPIPE_TRACE_H
#define KERNPIPE_TRACE_H

#include <kernpipe/pipeline.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The host's work is told as it ends, by the thread that did it. */
#define KP_SPAN_SOURCE 0u /* loading a module */
#define KP_SPAN_PASS 1u
#define KP_SPAN_EMIT 2u
#define KP_SPAN_LOAD 3u /* handing a kernel's code to the driver */
/* A command is told during a later call on its queue: at the latest, the wait for it. */
#define KP_SPAN_LAUNCH 4u
#define KP_SPAN_WRITE 5u
#define KP_SPAN_READ 6u
#define KP_SPAN_COPY 7u
#define KP_SPAN_FILL 8u

/* Lives until the tracer returns. */
struct kp_span {
    uint32_t size;
    uint32_t kind;    /* KP_SPAN_* */
    const char *name; /* of the module or kernel; NULL for a copy or fill */
    /* By CLOCK_MONOTONIC. A command's times are the device's, counted from an event of its queue.
     */
    int64_t start_ns;
    int64_t end_ns;
    const kp_queue *queue; /* NULL for the host's work */
    uint64_t bytes;        /* of a copy or fill */
    uint32_t grid[3];      /* of a launch */
    uint32_t block[3];
    const kp_stage_report *pass; /* NULL for any other kind */
};

#ifdef __cplusplus
}
#endif

#endif

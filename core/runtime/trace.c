/* Tells a context's tracer what took how long. */
#include "runtime/trace.h"

#include <time.h>

typedef struct command {
    kp_span span;
    kp_driver_event *start;
    kp_driver_event *end;
    struct command *next;
} command;

struct kp_timeline {
    const kp_context *context;
    const kp_launcher *launcher;
    const kp_queue *queue;
    kp_driver_queue *handle;
    kp_driver_event *origin; /* ties the device's clock to the host's */
    int64_t origin_ns;
    command *open;
    command *oldest;
    command **tail;
};

int64_t kp_now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

void kp_trace_host(const kp_context *context, uint32_t kind, const char *name, int64_t start_ns)
{
    if (context->trace)
        context->trace(context->trace_data,
                       &(kp_span){sizeof(kp_span), kind, name, start_ns, .end_ns = kp_now_ns()});
}

typedef struct subject {
    const kp_context *context;
    const char *name;
} subject;

static void tell_of_pass(const kp_stage_report *report, void *data)
{
    const subject *of = data;
    kp_span span = {sizeof span, KP_SPAN_PASS, of->name, .end_ns = kp_now_ns(), .pass = report};

    span.start_ns = span.end_ns - (int64_t)(report->pass_ns + report->verify_ns);
    of->context->trace(of->context->trace_data, &span);
}

kp_status kp_trace_pipeline(const kp_context *context, const char *name,
                            const kp_pipeline *pipeline, kp_ir *ir, kp_error **error)
{
    kp_run_options options = {
        .size = sizeof options, .observe = tell_of_pass, .data = &(subject){context, name}};

    return kp_pipeline_run(pipeline, ir, context->trace ? &options : NULL, error);
}

kp_timeline *kp_timeline_create(const kp_device *device, const kp_queue *queue,
                                kp_driver_queue *handle)
{
    kp_driver_event *origin;

    if (!device->context->trace || device->launcher->queue_record(handle, true, &origin, NULL))
        return NULL;
    device->launcher->event_wait(origin, KP_FOREVER, NULL);

    kp_timeline *timeline = kp_allocate(1, sizeof *timeline);
    *timeline = (kp_timeline){device->context, device->launcher,         queue, handle, origin,
                              kp_now_ns(),     .tail = &timeline->oldest};
    return timeline;
}

void kp_timeline_begin(kp_timeline *timeline, const kp_span *span)
{
    kp_driver_event *start;

    if (!timeline || timeline->launcher->queue_record(timeline->handle, true, &start, NULL))
        return;
    command *made = timeline->open = kp_allocate(1, sizeof *made);
    made->start = start;
    made->span = *span;
    made->span.size = sizeof made->span;
    made->span.name = span->name ? kp_format("%s", span->name) : NULL;
    made->span.queue = timeline->queue;
}

void kp_timeline_end(kp_timeline *timeline)
{
    command *ended = timeline ? timeline->open : NULL;

    if (!ended)
        return;
    if (timeline->launcher->queue_record(timeline->handle, true, &ended->end, NULL))
        ended->end = NULL;
    *timeline->tail = ended;
    timeline->tail = &ended->next;
    timeline->open = NULL;
}

/* A command of a device that has failed has no times, and is not told. */
static void deliver_oldest(kp_timeline *timeline, bool has_times)
{
    const kp_launcher *launcher = timeline->launcher;
    command *done = timeline->oldest;
    kp_span *span = &done->span;

    if (has_times &&
        !launcher->event_elapsed(timeline->origin, done->start, &span->start_ns, NULL) &&
        !launcher->event_elapsed(done->start, done->end, &span->end_ns, NULL)) {
        span->start_ns += timeline->origin_ns;
        span->end_ns += span->start_ns;
        timeline->context->trace(timeline->context->trace_data, span);
    }
    timeline->oldest = done->next;
    if (!done->next)
        timeline->tail = &timeline->oldest;
    launcher->event_destroy(done->start);
    if (done->end)
        launcher->event_destroy(done->end);
    kp_free((void *)span->name);
    kp_free(done);
}

static void deliver(kp_timeline *timeline, uint64_t timeout_ns)
{
    while (timeline && timeline->oldest) {
        const command *next = timeline->oldest;
        kp_status status = timeline->launcher->event_wait(next->start, timeout_ns, NULL);
        if (status != KP_ERROR_TIMEOUT && next->end)
            status = timeline->launcher->event_wait(next->end, timeout_ns, NULL);
        if (status == KP_ERROR_TIMEOUT)
            return;
        deliver_oldest(timeline, !status && next->end);
    }
}

void kp_timeline_deliver(kp_timeline *timeline)
{
    deliver(timeline, 0);
}

void kp_timeline_free(kp_timeline *timeline)
{
    if (!timeline)
        return;
    deliver(timeline, KP_FOREVER);
    timeline->launcher->event_destroy(timeline->origin);
    kp_free(timeline);
}

/* Streams and events. Work runs as late as HIP allows: only when something waits for it. */
#include "runtime.h"

#include <time.h>

typedef struct work {
    work_function *perform;
    void *data;
} work;

struct hip_stream {
    int device;
    bool blocking; /* it keeps in step with its device's null stream */
    work *pending;
    uint64_t first_pending; /* the number of pending[0] */
    uint64_t started;
    uint64_t polled; /* a query has found the work up to here unfinished */
};

/* All the work that a stream had been given at some moment. */
typedef struct position {
    hip_stream *stream;
    uint64_t count;
} position;

struct hip_event {
    bool timed;
    position recorded;
    double milliseconds;
};

typedef struct callback_call {
    hip_callback *function;
    hip_stream *stream;
    void *data;
} callback_call;

static hip_stream null_streams[MAX_DEVICES];
static hip_stream **streams;

static position end_of(hip_stream *stream)
{
    return (position){stream, stream->first_pending + kp_array_count(stream->pending)};
}

static bool is_reached(position place)
{
    return !place.stream || place.stream->started >= place.count;
}

static void reach(position place)
{
    hip_stream *stream = place.stream;

    while (!is_reached(place)) {
        work next = stream->pending[stream->started++ - stream->first_pending];

        if (is_reached(end_of(stream))) {
            kp_array_truncate(stream->pending, 0);
            stream->first_pending = stream->started;
        }
        next.perform(next.data);
    }
}

/* The first query finds the work unfinished, and the second runs it. */
static int poll(position place)
{
    if (!is_reached(place) && place.stream->polled < place.count) {
        place.stream->polled = place.count;
        return hipErrorNotReady;
    }
    reach(place);
    return runtime.failure;
}

static void perform_wait(void *data)
{
    position place = *(position *)data;

    kp_free(data);
    reach(place);
}

static void add_wait(hip_stream *stream, position place)
{
    if (is_reached(place))
        return;

    position *kept = kp_allocate(1, sizeof *kept);

    *kept = place;
    KP_PUSH(stream->pending, (work){perform_wait, kept});
}

static void keep_in_step(hip_stream *stream)
{
    hip_stream *null_stream = &null_streams[stream->device];

    if (stream->blocking)
        add_wait(stream, end_of(null_stream));
    for (size_t i = 0; stream == null_stream && i < kp_array_count(streams); i++) {
        if (streams[i]->blocking && streams[i]->device == stream->device)
            add_wait(stream, end_of(streams[i]));
    }
}

hip_stream *stream_resolve(hip_stream *stream)
{
    if (stream) {
        handle_check(stream, "stream");
        return stream;
    }
    null_streams[current_device].device = current_device;
    return &null_streams[current_device];
}

int stream_device(const hip_stream *stream)
{
    return stream->device;
}

void stream_add(hip_stream *stream, work_function *perform, void *data)
{
    keep_in_step(stream);
    KP_PUSH(stream->pending, (work){perform, data});
}

void stream_finish(hip_stream *stream)
{
    if (!stream->blocking)
        keep_in_step(stream);
    reach(end_of(stream));
}

/* The youngest stream goes first, which is the order that a missing event suits least. */
void finish_all_streams(void)
{
    for (size_t i = kp_array_count(streams); i > 0; i--)
        reach(end_of(streams[i - 1]));
    for (size_t i = 0; i < MAX_DEVICES; i++)
        reach(end_of(&null_streams[i]));
}

int hipDeviceSynchronize(void)
{
    API_CALL;
    finish_all_streams();
    return runtime.failure;
}

int hipStreamCreateWithFlags(hip_stream **stream, unsigned flags)
{
    API_CALL;
    if (flags > hipStreamNonBlocking)
        misuse("unknown flags 0x%x", flags);
    *stream = handle_create("stream", sizeof **stream);
    (*stream)->device = current_device;
    (*stream)->blocking = !flags;
    KP_PUSH(streams, *stream);
    return hipSuccess;
}

int hipStreamCreate(hip_stream **stream)
{
    return hipStreamCreateWithFlags(stream, 0);
}

int hipStreamDestroy(hip_stream *stream)
{
    API_CALL;
    size_t kept = 0;

    handle_check(stream, "stream");
    stream_finish(stream);
    for (size_t i = 0; i < kp_array_count(streams); i++) {
        if (streams[i] != stream)
            streams[kept++] = streams[i];
    }
    kp_array_truncate(streams, kept);
    kp_array_free(stream->pending);
    stream->pending = NULL;
    handle_retire(stream);
    return hipSuccess;
}

int hipStreamSynchronize(hip_stream *stream)
{
    API_CALL;
    stream_finish(stream_resolve(stream));
    return runtime.failure;
}

int hipStreamQuery(hip_stream *stream)
{
    API_CALL;
    return poll(end_of(stream_resolve(stream)));
}

int hipStreamWaitEvent(hip_stream *stream, hip_event *event, unsigned flags)
{
    API_CALL;
    handle_check(event, "event");
    if (flags)
        misuse("the flags must be 0");
    add_wait(stream_resolve(stream), event->recorded);
    return hipSuccess;
}

static void perform_callback(void *data)
{
    callback_call *call = data;

    call->function(call->stream, runtime.failure, call->data);
    kp_free(call);
}

int hipStreamAddCallback(hip_stream *stream, hip_callback *callback, void *data, unsigned flags)
{
    API_CALL;
    if (flags || !callback)
        misuse("it takes a function, and no flags");

    callback_call *call = kp_allocate(1, sizeof *call);

    *call = (callback_call){callback, stream, data};
    stream_add(stream_resolve(stream), perform_callback, call);
    return hipSuccess;
}

int hipEventCreateWithFlags(hip_event **event, unsigned flags)
{
    API_CALL;
    *event = handle_create("event", sizeof **event);
    (*event)->timed = !(flags & hipEventDisableTiming);
    return hipSuccess;
}

int hipEventCreate(hip_event **event)
{
    return hipEventCreateWithFlags(event, 0);
}

int hipEventDestroy(hip_event *event)
{
    API_CALL;
    handle_check(event, "event");
    handle_retire(event);
    return hipSuccess;
}

static void perform_record(void *data)
{
    hip_event *event = data;
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    event->milliseconds = (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int hipEventRecord(hip_event *event, hip_stream *stream)
{
    API_CALL;
    handle_check(event, "event");
    stream = stream_resolve(stream);
    stream_add(stream, perform_record, event);
    event->recorded = end_of(stream);
    return hipSuccess;
}

int hipEventQuery(hip_event *event)
{
    API_CALL;
    handle_check(event, "event");
    return poll(event->recorded);
}

int hipEventSynchronize(hip_event *event)
{
    API_CALL;
    handle_check(event, "event");
    reach(event->recorded);
    return runtime.failure;
}

int hipEventElapsedTime(float *milliseconds, hip_event *start, hip_event *end)
{
    API_CALL;
    handle_check(start, "event");
    handle_check(end, "event");
    if (!start->timed || !end->timed || !start->recorded.stream || !end->recorded.stream)
        return refuse(hipErrorInvalidHandle, "both events must be timed and recorded");
    if (!is_reached(start->recorded) || !is_reached(end->recorded))
        return hipErrorNotReady;
    *milliseconds = (float)(end->milliseconds - start->milliseconds);
    return hipSuccess;
}

/* --trace: the context's spans in the Trace Event format, which Perfetto and Chrome read. */
#include "observer.h"
#include "run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const option_spec option_trace = {"trace", 0, "FILE",
                                  "write passes, copies and launches there, for Perfetto"};

/* Above any thread's id. */
enum { FIRST_QUEUE_TRACK = 1 << 23 };

static void name_track(const observer *seen, const char *what, json_int_t track, const char *name)
{
    json_array_append_new(seen->events,
                          json_pack("{ss ss si sI s{so}}", "name", what, "ph", "M", "pid", getpid(),
                                    "tid", track, "args", "name", json_text(name)));
}

static json_int_t track_of(observer *seen, const kp_queue *queue)
{
    size_t number = (size_t)kp_map_get(seen->tracks, queue);

    if (!number) {
        char *name = kp_format("queue %zu", number = ++seen->track_count);
        kp_map_set(seen->tracks, queue, (void *)number);
        name_track(seen, "thread_name", FIRST_QUEUE_TRACK + (json_int_t)number, name);
        kp_free(name);
    }
    return FIRST_QUEUE_TRACK + (json_int_t)number;
}

static json_t *details_of(const kp_span *span)
{
    if (span->pass)
        return json_pack("{so so si sb}", "kernel", json_text(span->name), "pass",
                         json_text(span->pass->stage->text), "step", span->pass->stage->index + 1,
                         "changed", span->pass->outcome == KP_CHANGED);
    if (span->kind == KP_SPAN_LAUNCH)
        return json_pack("{so so}", "grid", sizes_json(span->grid), "block",
                         sizes_json(span->block));
    if (span->queue)
        return json_pack("{sI}", "bytes", (json_int_t)span->bytes);
    return json_pack("{so}", span->kind == KP_SPAN_SOURCE ? "file" : "kernel",
                     json_text(span->name));
}

static void add_event(observer *seen, const kp_span *span)
{
    static const struct {
        const char *category;
        const char *name;
    } kinds[] = {
        [KP_SPAN_SOURCE] = {"compile", "read source"},
        [KP_SPAN_PASS] = {"pass", NULL},
        [KP_SPAN_EMIT] = {"compile", "emit"},
        [KP_SPAN_LOAD] = {"compile", "load code"},
        [KP_SPAN_LAUNCH] = {"launch", NULL},
        [KP_SPAN_WRITE] = {"copy", "copy to device"},
        [KP_SPAN_READ] = {"copy", "copy from device"},
        [KP_SPAN_COPY] = {"copy", "copy on device"},
        [KP_SPAN_FILL] = {"copy", "fill"},
    };

    if (span->kind >= KP_COUNT_OF(kinds))
        return;
    const char *name = kinds[span->kind].name;
    if (!name)
        name = span->pass ? span->pass->stage->pass->pass->name : span->name;
    json_int_t track = span->queue ? track_of(seen, span->queue) : gettid();
    json_array_append_new(seen->events,
                          json_pack("{so ss ss sf sf si sI so}", "name", json_text(name), "cat",
                                    kinds[span->kind].category, "ph", "X", "ts",
                                    (double)(span->start_ns - seen->start_ns) / 1e3, "dur",
                                    (double)(span->end_ns - span->start_ns) / 1e3, "pid", getpid(),
                                    "tid", track, "args", details_of(span)));
}

/* A plugin's pass may change the IR and not say so. */
static void keep_stage(observer *seen, const kp_stage_report *report)
{
    const kp_plugin_info *owner = report->stage->pass->owner;

    if (report->ir && (report->outcome == KP_CHANGED || owner))
        KP_PUSH(seen->stages,
                {kp_ir_clone(report->ir), kp_format("%s", report->stage->text),
                 kp_format("%s", owner ? owner->path : "the core"), report->stage->index + 1});
}

static void observe(void *data, const kp_span *span)
{
    observer *seen = data;

    pthread_mutex_lock(&seen->lock);
    if (seen->events && !seen->is_replaying)
        add_event(seen, span);
    if (seen->keeps_stages && span->pass && !seen->is_replaying)
        keep_stage(seen, span->pass);
    pthread_mutex_unlock(&seen->lock);
}

void observer_open(invocation *call, kp_context_options *options)
{
    if (!option_value(call, &option_trace) && !option_value(call, &option_verify))
        return;

    observer *seen = call->observer = kp_allocate(1, sizeof *seen);
    pthread_mutex_init(&seen->lock, NULL);
    seen->tracks = kp_map_create();
    seen->start_ns = now_ns();
    seen->keeps_stages = option_value(call, &option_verify);
    if (option_value(call, &option_trace)) {
        seen->events = json_array();
        name_track(seen, "process_name", gettid(), "kernpipe");
        name_track(seen, "thread_name", gettid(), "host");
    }
    options->trace = observe;
    options->trace_data = seen;
    /* A hit would run no pass. */
    if (seen->keeps_stages)
        options->flags |= KP_CONTEXT_NO_CACHE;
}

void observer_drop_stages(observer *seen)
{
    for (size_t i = 0; i < kp_array_count(seen->stages); i++) {
        kp_ir_free(seen->stages[i].ir);
        kp_free(seen->stages[i].pass);
        kp_free(seen->stages[i].owner);
    }
    kp_array_free(seen->stages);
    seen->stages = NULL;
}

static int write_trace(const char *path, json_t *events)
{
    json_t *trace = json_pack("{so ss}", "traceEvents", events, "displayTimeUnit", "ns");
    char *text = json_dumps(trace, JSON_COMPACT | JSON_REAL_PRECISION(15));
    staged_file *staged = NULL;
    kp_error *error = NULL;

    if (text)
        stage_file(&staged, path, text, strlen(text), &error);
    else
        kp_fail(&error, KP_ERROR_NO_MEMORY, "no memory for the trace");
    finish_files(staged, &error);
    free(text);
    json_decref(trace);
    return report_error(error);
}

int observer_close(const invocation *call, int status)
{
    observer *seen = call->observer;

    if (!seen)
        return status;
    int written = seen->events ? write_trace(option_value(call, &option_trace), seen->events) : 0;
    observer_drop_stages(seen);
    kp_map_free(seen->tracks);
    pthread_mutex_destroy(&seen->lock);
    kp_free(seen);
    return status ? status : written;
}

/* What the tests of the application API share: a device, kernels, and checks of errors. */
#ifndef KP_TESTS_RIG_H
#define KP_TESTS_RIG_H

#include "../tap.h"

#include <kernpipe/compile.h>
#include <stdlib.h>
#include <string.h>

#define ARGUMENTS(...) ((const kp_argument *const[]){__VA_ARGS__, NULL})
#define LINE(blocks, threads, ...)           \
    (&(kp_launch){.size = sizeof(kp_launch), \
                  .dimensions = 1,           \
                  .grid = {(blocks)},        \
                  .block = {(threads)},      \
                  .arguments = ARGUMENTS(__VA_ARGS__)})
/* Set-up that fails ends the test program. */
#define MUST(call) must((call), #call)

typedef struct rig {
    kp_context *context;
    kp_device *device;
    kp_module *module;
    kp_queue *queue;
} rig;

static _Thread_local kp_error *problem;

static inline void must(kp_status status, const char *call)
{
    if (!status)
        return;
    printf("Bail out! %s: %s\n", call, problem ? kp_error_text(problem) : "no message");
    exit(1);
}

/* Whether the call failed so, with `text` in its message. Clears the error. */
static inline bool failed(kp_status status, kp_status expected, const char *text)
{
    bool matches = status == expected && problem && kp_error_status(problem) == expected &&
                   strstr(kp_error_text(problem), text);

    if (!matches)
        printf("# status %d: %s\n", status, problem ? kp_error_text(problem) : "no message");
    kp_error_free(problem);
    problem = NULL;
    return matches;
}

static inline kp_context *create_context(void)
{
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    kp_context *context;

    MUST(kp_context_create(&options, &context, &problem));
    return context;
}

static inline const char *rig_backend(void)
{
    const char *name = getenv("KP_TEST_BACKEND");

    return name ? name : "cpu";
}

static inline bool is_on_cpu(void)
{
    return strcmp(rig_backend(), "cpu") == 0;
}

/* Runs tests/unit/kernels.cl. Ends the program with a skip where a plugin for that is missing. */
static inline rig open_rig(void)
{
    char *path = kp_format("%s/tests/unit/kernels.cl", getenv("KP_SOURCE"));
    rig r = {.context = create_context()};
    kp_status status = kp_device_open(r.context, rig_backend(), 0, &r.device, &problem);

    if (!status)
        status = kp_module_load_file(r.context, path, NULL, &r.module, &problem);
    if (status == KP_ERROR_NO_DEVICE ||
        (status == KP_ERROR_UNSUPPORTED && !kp_error_line(problem))) {
        printf("1..0 # SKIP %s\n", kp_error_message(problem));
        exit(0);
    }
    MUST(status);
    MUST(kp_queue_create(r.device, &r.queue, &problem));
    kp_free(path);
    return r;
}

static inline bool wraps_host_memory(rig r)
{
    return kp_device_describe(r.device)->flags & KP_DEVICE_WRAPS_HOST_MEMORY;
}

static inline void close_rig(rig r)
{
    kp_queue_release(r.queue);
    kp_module_release(r.module);
    kp_device_release(r.device);
    kp_context_release(r.context);
}

static inline kp_status launch(rig r, const char *name, const kp_launch *shape)
{
    kp_kernel *kernel;

    MUST(kp_kernel_find(r.module, name, &kernel, &problem));
    kp_status status = kp_queue_launch(r.queue, kernel, shape, &problem);
    kp_kernel_release(kernel);
    return status;
}

static inline void finish(rig r)
{
    MUST(kp_queue_finish(r.queue, KP_FOREVER, &problem));
}

static inline kp_buffer *zeros(rig r, uint64_t size)
{
    kp_buffer *buffer;

    MUST(kp_buffer_create(r.device, size, &buffer, &problem));
    MUST(kp_queue_fill(r.queue, buffer, 0, size, "", 1, &problem));
    return buffer;
}

static inline int32_t element(rig r, kp_buffer *buffer, uint64_t index)
{
    int32_t value;

    MUST(kp_queue_read(r.queue, buffer, index * sizeof value, &value, sizeof value, &problem));
    finish(r);
    return value;
}

#endif

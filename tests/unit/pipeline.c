/* Pipelines through the installed interface, from several threads that share a new context. */
#include "../tap.h"

#include <kernpipe/pipeline.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 8 };

static const char source[] = "func.func @k(%p: !llvm.ptr<1>, %n: i32) attributes {kp.kernel} {\n"
                             "  %unused = arith.addi %n, %n : i32\n"
                             "  llvm.store %n, %p : i32, !llvm.ptr<1>\n"
                             "  func.return\n"
                             "}\n";

static kp_status run(const kp_pipeline *pipeline, const kp_run_options *options, kp_text *out)
{
    kp_ir *ir = NULL;
    kp_status status = kp_ir_parse("k.mlir", source, strlen(source), &ir, NULL);

    if (!status)
        status = kp_pipeline_run(pipeline, ir, options, NULL);
    if (!status)
        kp_ir_print(ir, 0, out);
    kp_ir_free(ir);
    return status;
}

/* Returns the text of the result, which is empty after a failure. */
static void *compile(void *context)
{
    kp_arena *arena = kp_arena_create();
    kp_text *out = kp_text_create();
    kp_pipeline *pipeline = NULL;
    const kp_backend *backend;
    const kp_target *target;

    if (!kp_context_backend(context, "fixture", &backend, NULL) &&
        !backend->describe(NULL, arena, &target, NULL) &&
        kp_context_inventory(context)->plugins[0] &&
        !kp_pipeline_create(context, "fixture", target, NULL, &pipeline, NULL))
        run(pipeline, NULL, out);
    kp_pipeline_free(pipeline);
    kp_arena_free(arena);
    return out;
}

static void test_threads(kp_context *context)
{
    pthread_t threads[THREADS];
    void *results[THREADS];
    bool agree = true;

    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, compile, context);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], &results[i]);
        agree &= strcmp(kp_text_data(results[i]), kp_text_data(results[0])) == 0;
    }
    tap_ok(agree && strstr(kp_text_data(results[0]), "llvm.store"),
           "threads load plugins and compile at once");
    for (int i = 0; i < THREADS; i++)
        kp_text_free(results[i]);
}

static void record(const kp_stage_report *report, void *log)
{
    kp_text_format(log, "%s=%d ", report->stage->pass->pass->name, report->outcome);
}

static void test_observer(kp_context *context)
{
    kp_text *log = kp_text_create();
    kp_text *out = kp_text_create();
    kp_run_options options = {.size = sizeof options, .observe = record, .data = log};
    kp_pipeline *pipeline = NULL;

    kp_pipeline_create(context, NULL, NULL, "dce,dce", &pipeline, NULL);
    kp_pipeline_select(pipeline, "k", (uint32_t[]){4, 2, 1}, NULL);
    kp_pipeline_print(pipeline, out);
    tap_ok(strcmp(kp_text_data(out), "specialize{kernel=k,block=4x2x1},dce,dce") == 0,
           "specialize is put in front");
    run(pipeline, &options, out);
    tap_ok(strcmp(kp_text_data(log), "specialize=1 dce=1 dce=0 ") == 0,
           "the callback sees each outcome");

    kp_text_truncate(log, 0);
    options.size = offsetof(kp_run_options, observe);
    tap_ok(run(pipeline, &options, out) == KP_OK && kp_text_size(log) == 0,
           "fields past the size are not read");

    kp_pipeline_select(pipeline, "other", NULL, NULL);
    tap_ok(run(pipeline, NULL, out) == KP_ERROR_INVALID,
           "a pass's status is returned with no error object");
    kp_pipeline_free(pipeline);
    kp_text_free(log);
    kp_text_free(out);
}

static void test_targets(kp_context *context)
{
    kp_target future = {.size = sizeof future, .arch = "x", .execution = KP_EXECUTION_TENSORS + 1};
    kp_pipeline *pipeline = NULL;

    tap_ok(kp_pipeline_create(context, "fixture", &future, NULL, &pipeline, NULL) ==
               KP_ERROR_UNSUPPORTED,
           "an unknown execution model is refused");
    tap_ok(kp_pipeline_create(context, "absent", &future, NULL, &pipeline, NULL) ==
               KP_ERROR_NO_DEVICE,
           "a missing backend is no device");
    tap_ok(kp_pipeline_create(context, NULL, NULL, NULL, &pipeline, NULL) == KP_ERROR_INVALID,
           "a default pipeline needs a target");
}

int main(void)
{
    const char *build = getenv("KP_BUILD");
    char *folder = kp_format("%s/tests/plugins/.libs", build ? build : ".");
    kp_context_options options = {
        .size = sizeof options, .flags = KP_CONTEXT_NO_CACHE, .plugin_path = folder};
    kp_context *context = NULL;

    if (tap_ok(kp_context_create(&options, &context, NULL) == KP_OK,
               "a context takes a plugin path")) {
        test_threads(context);
        test_observer(context);
        test_targets(context);
    }
    kp_context_release(context);
    kp_free(folder);
    return tap_done();
}

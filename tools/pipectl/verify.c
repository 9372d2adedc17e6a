/* --verify: runs the IR as each pass left it on a backend that checks, and names the first pass
 * that changed the result. */
#include "observer.h"
#include "results.h"

#include <stdio.h>
#include <string.h>

const option_spec option_verify = {"verify", 0, NULL,
                                   "check the result after each pass, and name a wrong pass"};

typedef struct verifier {
    const job *work;
    job replay; /* the same launch, on the checking device */
    result_array *expected;
    const stage *stopped; /* the first of the latest stages that could not be run; or NULL */
    size_t checked;
} verifier;

static kp_status open_checker(kp_context *context, kp_device **device, kp_error **error)
{
    const kp_inventory *inventory = kp_context_inventory(context);

    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++) {
        for (size_t i = 0; (*info)->plugin && (*info)->plugin->backends[i]; i++) {
            const kp_backend *backend = (*info)->plugin->backends[i];
            if (backend->flags & KP_BACKEND_CHECKS)
                return kp_device_open(context, backend->name, 0, device, error);
        }
    }
    return kp_fail(error, KP_ERROR_NO_DEVICE,
                   "--verify needs a backend that checks kernels, and no plugin has one");
}

/* The arrays' data stays the job's own. */
static kp_status open_replay(kp_context *context, const job *work, job *replay, kp_error **error)
{
    size_t bytes = work->argument_count * sizeof(argument);

    *replay = (job){.arguments = memcpy(kp_allocate(bytes + 1, 1), work->arguments, bytes),
                    .argument_count = work->argument_count,
                    .settings = work->settings,
                    .launch = work->launch};
    for (uint32_t i = 0; i < replay->argument_count; i++)
        replay->arguments[i].passed.buffer = NULL;
    kp_status status = open_checker(context, &replay->device, error);
    if (!status)
        status = job_create_buffers(replay, error);
    replay->launch.arguments = replay->passed;
    return status;
}

static void close_replay(job *replay)
{
    kp_queue_release(replay->queue);
    for (uint32_t i = 0; i < replay->argument_count; i++)
        kp_buffer_release(replay->arguments[i].passed.buffer);
    kp_free(replay->arguments);
    kp_array_free((void *)replay->passed);
    kp_device_release(replay->device);
}

/* With `ir` NULL, it runs the source. */
static kp_status run_stage(verifier *v, const kp_ir *ir, result_array **results, kp_error **error)
{
    job *replay = &v->replay;
    kp_status status = kp_kernel_from_stage(
        v->work->kernel, ir, kp_device_describe(v->work->device)->target, &replay->kernel, error);

    if (status)
        return status;
    replay->module = kp_kernel_module(replay->kernel);
    status = job_reset(replay, true, error);
    if (!status)
        status = kp_queue_launch(replay->queue, replay->kernel, &replay->launch, error);
    if (!status)
        status = read_results(replay, results, error);
    kp_queue_finish(replay->queue, KP_FOREVER, NULL);
    kp_kernel_release(replay->kernel);
    return status;
}

static void blame(const verifier *v, const stage *guilty, const char *difference,
                  const kp_error *fault, kp_error **error)
{
    const kp_kernel_info *kernel = kp_kernel_describe(v->work->kernel);
    char *culprit = guilty ? kp_format("pass '%s'", guilty->pass)
                           : kp_format("backend '%s'", kp_device_backend(v->work->device));

    kp_fail_at(error, KP_ERROR_INTERNAL, kernel->file, kernel->line, kernel->column,
               "%s changed the result of kernel '%s': %s", culprit, kernel->name, difference);
    if (fault)
        kp_error_add_note(error, "%s", kp_error_text(fault));
    if (guilty)
        kp_error_add_note(error, "note: it is step %u of the pipeline, and comes from %s",
                          guilty->step, guilty->owner);
    if (v->stopped)
        kp_error_add_note(error, "note: the fault may lie in any pass from '%s' (step %u) on",
                          v->stopped->pass, v->stopped->step);
    if (!fault)
        kp_error_add_note(error, "note: a result may also differ because it depends on the order "
                                 "of atomics, on addresses, or on what the language leaves open");
    kp_free(culprit);
}

/* Takes over the results. */
static void compare(verifier *v, const stage *latest, result_array *results, kp_error **error)
{
    kp_text *difference = kp_text_create();

    if (!results_agree(v->expected, results, difference))
        blame(v, latest, kp_text_data(difference), NULL, error);
    kp_text_free(difference);
    free_results(v->expected);
    v->expected = results;
}

static void check_stage(verifier *v, const stage *each, kp_error **error)
{
    result_array *results = NULL;
    kp_error *cause = NULL;
    kp_status status = run_stage(v, each->ir, &results, &cause);

    if (!status) {
        compare(v, each, results, error);
        v->stopped = NULL;
        v->checked++;
        return;
    }
    free_results(results);
    if (status == KP_ERROR_KERNEL) {
        blame(v, each, "it now fails", cause, error);
    } else if (!v->stopped) {
        v->stopped = each;
        (void)fprintf(stderr, "verify: checking stopped at pass '%s' (step %u): %s\n", each->pass,
                      each->step, kp_error_message(cause));
    }
    kp_error_free(cause);
}

static void check_stages(const invocation *call, verifier *v, kp_error **error)
{
    observer *seen = call->observer;

    seen->is_replaying = true;
    if (!open_replay(call->context, v->work, &v->replay, error) &&
        run_stage(v, NULL, &v->expected, error))
        kp_error_add_note(error, "note: this is the kernel as it is written, before any pass");
    for (size_t i = 0; !*error && i < kp_array_count(seen->stages); i++)
        check_stage(v, &seen->stages[i], error);
    close_replay(&v->replay);
    seen->is_replaying = false;
}

void launch_verified(const invocation *call, const job *work, kp_error **error)
{
    size_t count = kp_array_count(call->observer->stages);
    verifier v = {.work = work};
    result_array *results = NULL;

    if (kp_kernel_describe(work->kernel)->flags & KP_KERNEL_PROGRAM)
        kp_fail(error, KP_ERROR_UNSUPPORTED, "--verify takes a kernel, and '%s' is a program",
                kp_kernel_describe(work->kernel)->name);
    else if (!count)
        kp_fail(error, KP_ERROR_UNSUPPORTED,
                "--verify has no pass to check: the grid is empty, or a bundle has the code");
    else
        check_stages(call, &v, error);

    if (!*error && !job_reset(work, true, error) &&
        !kp_queue_launch(work->queue, work->kernel, &work->launch, error) &&
        !read_results(work, &results, error))
        compare(&v, NULL, results, error);
    else
        free_results(results);
    if (!*error)
        (void)fprintf(stderr,
                      "verify: the result held after %zu of the %zu passes that may have changed "
                      "the IR, and on the device\n",
                      v.checked, count);
    free_results(v.expected);
    observer_drop_stages(call->observer);
}

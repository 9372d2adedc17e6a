/* pipectl run: launches a kernel once, on arrays from .npy files. */
#include "run.h"

#include "observer.h"

#include <inttypes.h>
#include <kernpipe/raise.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const option_spec option_verbose = {"verbose", 'v', NULL, "say what was raised, or why not"};

int64_t now_ns(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static int report_in_source(const job *work, kp_error *error)
{
    if (error)
        kp_module_quote(work->module, &error);
    return report_error(error);
}

static int load_kernel(const invocation *call, job *work)
{
    kp_error *error = NULL;
    int64_t start = now_ns();
    int status = work->module ? EXIT_DONE
                 : library_name(call)
                     ? load_from_library(call, work->device, option_values(call, &option_define),
                                         &work->module)
                     : load_module(call, &work->module);
    if (status)
        return status;
    if (kp_kernel_find(work->module, work->entry ? work->entry : option_value(call, &option_kernel),
                       &work->kernel, &error))
        return report_in_source(work, error);
    work->compile_ns = now_ns() - start;

    const kp_kernel_info *kernel = kp_kernel_describe(work->kernel);
    work->argument_count = kernel->parameter_count;
    work->arguments = kp_allocate(work->argument_count, sizeof(argument));
    if (!read_kernel_arguments(kernel, call->operands + 1,
                               kp_array_count((void *)call->operands) - 1, work->arguments, &error))
        read_settings(call, work, &error);
    return report_in_source(work, error);
}

/* Those of -D, the arguments' values as the usual ones, then `more`. Free them with free_settings.
 */
static const char **list_settings(const invocation *call, const job *work, const char *const *more)
{
    const kp_kernel_info *kernel = kp_kernel_describe(work->kernel);
    const char **settings = NULL;

    for (const char *const *each = option_values(call, &option_define); *each; each++)
        KP_PUSH(settings, kp_format("%s", *each));
    for (uint32_t i = 0; i < work->argument_count; i++) {
        const kp_parameter_info *parameter = kernel->parameters[i];
        uint64_t number = work->arguments[i].number;
        if (parameter->kind == KP_PARAMETER_SCALAR && *parameter->type &&
            strchr("iu", *parameter->type) && !(number >> (8 * parameter->bytes - 1)) && number)
            KP_PUSH(settings, kp_format("%s=any:%" PRIu64, parameter->name, number));
    }
    for (; more && *more; more++)
        KP_PUSH(settings, kp_format("%s", *more));
    KP_PUSH(settings, NULL);
    return settings;
}

static void free_settings(const char **settings)
{
    for (const char **each = settings; *each; each++)
        kp_free((void *)*each);
    kp_array_free((void *)settings);
}

kp_status job_reload(const invocation *call, job *work, const char *const *more, kp_error **error)
{
    const kp_device_info *device = kp_device_describe(work->device);
    const char **settings = list_settings(call, work, more);
    kp_module_options options = library_options(call, settings);
    kp_module *module;
    kp_kernel *kernel;
    int64_t start = now_ns();
    kp_status status = kp_library_load_module(call->context, library_name(call), device->target,
                                              device->compute_units, &options, &module, error);

    free_settings(settings);
    if (!status)
        status = kp_kernel_find(module, NULL, &kernel, error);
    if (status) {
        kp_module_release(module);
        return status;
    }
    kp_kernel_release(work->kernel);
    if (work->first_module)
        kp_module_release(work->module);
    else
        work->first_module = work->module;
    work->module = module;
    work->kernel = kernel;
    work->compile_ns = now_ns() - start;
    return KP_OK;
}

int job_keep_tuned(const invocation *call, const job *work, const char *const *best)
{
    const char **settings = list_settings(call, work, best);
    kp_module_options options = library_options(call, settings);
    kp_error *error = NULL;

    kp_library_keep_tuned(work->device, library_name(call), &options, &error);
    free_settings(settings);
    return report_error(error);
}

kp_status job_create_buffers(job *work, kp_error **error)
{
    kp_status status = kp_queue_create(work->device, &work->queue, error);

    for (uint32_t i = 0; i < work->argument_count && !status; i++) {
        argument *each = &work->arguments[i];
        if (each->is_buffer)
            status = kp_buffer_create(work->device, each->array.bytes, &each->passed.buffer, error);
        KP_PUSH(work->passed, &each->passed);
    }
    KP_PUSH(work->passed, NULL);
    return status;
}

kp_status job_prepare(job *work, kp_error **error)
{
    kp_status status = shape_launch(&work->wanted, kp_kernel_describe(work->kernel),
                                    kp_device_describe(work->device)->target, &work->launch, error);

    if (!status && !work->queue)
        status = job_create_buffers(work, error);
    work->launch.arguments = work->passed;
    if (!status && kp_kernel_has_shape(work->kernel))
        status = kp_kernel_shape(work->kernel, &work->launch, error);
    if (status)
        return status;

    int64_t start = now_ns();
    status = kp_queue_prepare(work->queue, work->kernel, &work->launch, error);
    work->compile_ns += now_ns() - start;
    return status;
}

static void explain(const job *work, kp_error **error)
{
    kp_text *text = kp_text_create();

    if (!kp_queue_explain(work->queue, work->kernel, &work->launch, text, error))
        (void)fprintf(stderr, "note: %s\n", kp_text_data(text));
    kp_text_free(text);
}

int export_stablehlo(const invocation *call, kp_text *out)
{
    const kp_target any_device = {.max_block_threads = UINT32_MAX};
    kp_error *error = NULL;
    job work = {0};
    geometry wanted;
    int status = read_geometry(call, &wanted);

    if (!status)
        status = load_kernel(call, &work);
    if (!status && !shape_launch(&wanted, kp_kernel_describe(work.kernel), &any_device,
                                 &work.launch, &error)) {
        for (uint32_t i = 0; i < work.argument_count; i++) {
            argument *each = &work.arguments[i];
            each->passed.bytes = each->is_buffer ? each->array.bytes : each->passed.bytes;
            KP_PUSH(work.passed, &each->passed);
        }
        KP_PUSH(work.passed, NULL);
        work.launch.arguments = work.passed;
        kp_kernel_to_stablehlo(work.kernel, &work.launch, out, &error);
    }
    status = status ? status : report_in_source(&work, error);
    job_close(&work);
    return status;
}

int job_open(const invocation *call, job *work)
{
    kp_error *error = NULL;
    int status = read_geometry(call, &work->wanted);

    if (!status && library_name(call))
        status = open_device(call, &work->device);
    if (!status)
        status = load_kernel(call, work);
    /* The signature had to be known before the arguments could be read. Now they choose the tiles.
     */
    if (!status && library_name(call) && job_reload(call, work, NULL, &error))
        return report_error(error);
    if (!status && !work->device)
        status = open_device(call, &work->device);
    if (status)
        return status;

    if (kp_kernel_has_shape(work->kernel) &&
        (option_value(call, &option_grid) || option_value(call, &option_global) ||
         option_value(call, &option_block) || option_value(call, &option_shared)))
        return usage_error(call->command, "this kernel sets its own grid, block and shared memory");
    if (!job_prepare(work, &error) && option_value(call, &option_verbose))
        explain(work, &error);
    if (!error)
        catch_faults(work);
    return report_in_source(work, error);
}

kp_status job_reset(const job *work, bool with_inputs, kp_error **error)
{
    kp_status status = write_settings(work, error);

    for (uint32_t i = 0; i < work->argument_count && !status; i++) {
        const argument *each = &work->arguments[i];
        const npy_array *array = &each->array;
        if (each->is_buffer && !array->data)
            status = kp_queue_fill(work->queue, each->passed.buffer, 0, array->bytes, &each->number,
                                   each->number ? array->element->bytes : 1, error);
        else if (each->is_buffer && (with_inputs || each->output))
            status = kp_queue_write(work->queue, each->passed.buffer, 0, array->data, array->bytes,
                                    error);
    }
    return status;
}

static void stage_output(const job *work, const argument *each, staged_file **staged,
                         kp_error **error)
{
    uint64_t bytes = each->array.bytes;
    char *image;
    size_t size;

    if (!npy_start_file(&each->array, &image, &size, error) &&
        !kp_queue_read(work->queue, each->passed.buffer, each->passed.offset, image + size - bytes,
                       bytes, error) &&
        !kp_queue_finish(work->queue, KP_FOREVER, error))
        stage_file(staged, each->output, image, size, error);
    free(image);
}

int job_finish(const job *work, kp_error *error)
{
    staged_file *staged = NULL;

    kp_queue_finish(work->queue, KP_FOREVER, &error);
    stop_catching_faults();
    for (uint32_t i = 0; i < work->argument_count && !error; i++) {
        if (work->arguments[i].output)
            stage_output(work, &work->arguments[i], &staged, &error);
        else if (work->arguments[i].is_printed && work->prints_results)
            print_result(work->queue, &work->arguments[i], &error);
    }
    for (size_t i = 0; i < kp_array_count(work->settings) && !error; i++) {
        argument saved = work->settings[i].argument;
        if (saved.output &&
            !kp_variable_locate(work->module, work->settings[i].variable->name, work->device,
                                &saved.passed.buffer, &saved.passed.offset, &error))
            stage_output(work, &saved, &staged, &error);
    }
    finish_files(staged, &error);
    return report_in_source(work, error);
}

static void clear_argument(argument *each)
{
    kp_buffer_release(each->passed.buffer);
    npy_clear(&each->array);
    kp_free(each->output);
    kp_free(each->value);
}

void job_close(job *work)
{
    /* This waits for any copy that still reads an array. */
    kp_queue_release(work->queue);
    for (uint32_t i = 0; i < work->argument_count; i++)
        clear_argument(&work->arguments[i]);
    for (size_t i = 0; i < kp_array_count(work->settings); i++)
        clear_argument(&work->settings[i].argument);
    kp_array_free(work->settings);
    kp_free(work->arguments);
    kp_array_free((void *)work->passed);
    kp_device_release(work->device);
    kp_kernel_release(work->kernel);
    kp_module_release(work->module);
    kp_module_release(work->first_module);
}

int job_run(const invocation *call, job *work)
{
    kp_error *error = NULL;
    int status = job_open(call, work);

    if (status)
        return status;
    if (option_value(call, &option_verify))
        launch_verified(call, work, &error);
    else if (!job_reset(work, true, &error))
        kp_queue_launch(work->queue, work->kernel, &work->launch, &error);
    return job_finish(work, error);
}

static int run_run(const invocation *call)
{
    job work = {.prints_results = true};
    int status = names_mlir(call) && !library_name(call) ? run_parts(call) : job_run(call, &work);

    job_close(&work);
    return status;
}

const command command_run = {
    .name = "run",
    .operands = RUN_OPERANDS,
    .summary = "run a kernel or a program on arrays from .npy files",
    .details =
        "Give one ARG for each of the kernel's parameters:\n"
        "  NUMBER                     a scalar\n"
        "  in:FILE.npy                an array\n"
        "  inout:IN.npy:OUT.npy       an array that is saved afterwards\n"
        "  out:FILE.npy[:TYPE:SHAPE]  zeros that are saved afterwards; by default they have the\n"
        "                             parameter's type and the first input array's shape\n"
        "  zeros:TYPE:SHAPE           zeros that are not saved\n"
        "  null                       a null pointer\n"
        "  value:FILE.npy             a struct or vector, by value\n"
        "  local:BYTES                memory for OpenCL's local pointer\n"
        "TYPE is i8 to i64, u8 to u64, bool, f16, bf16, f32 or f64. SHAPE reads like 1024x768.\n"
        "--global picks a block if none is given; otherwise the grid and block default to 1.\n"
        "A program takes no grid. Its results follow its parameters, as out:FILE.npy; those that\n"
        "are left out are dropped, or printed if they are one number.",
    .options = (const option_spec *const[]){RUN_OPTIONS, &option_trace, &option_verify, NULL},
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_run,
};

/* Runs jobs on kernpipe, through its public interface. */
#include "runner.h"

#include <err.h>
#include <string.h>

static kp_context *context;
static kp_device *device;
static kp_queue *queue;
static kp_event *clock_start;
static _Thread_local kp_error *error;

static void require(kp_status status)
{
    if (status != KP_OK)
        errx(status == KP_ERROR_NO_DEVICE ? 77 : 1, "%s", kp_error_text(error));
}

static const char *open_device(const struct runner_options *options)
{
    kp_context_options context_options = {.size = sizeof context_options,
                                          .flags = options->no_cache ? KP_CONTEXT_NO_CACHE : 0};

    require(kp_context_create(&context_options, &context, &error));
    require(kp_device_open(context, options->backend, options->device, &device, &error));
    require(kp_queue_create(device, &queue, &error));
    return kp_device_describe(device)->name;
}

bool kernpipe_flushes_denormals(void)
{
    return device && kp_device_describe(device)->target->features & KP_FEATURE_FLUSHES_DENORMALS;
}

static void close_device(void)
{
    kp_queue_release(queue);
    kp_device_release(device);
    kp_context_release(context);
}

static void *load_program(const char *path, const char *passes)
{
    const char *policy = passes && passes[0] == '-' ? strchr(passes, '=') + 1 : NULL;
    kp_module_options options = {
        .size = sizeof options, .pipeline = policy ? NULL : passes, .raise = policy};
    kp_module *module;

    require(kp_module_load_file(context, path, &options, &module, &error));
    return module;
}

static void release_program(void *program)
{
    kp_module_release(program);
}

static void *find_kernel(void *program, const char *name)
{
    kp_kernel *kernel;

    require(kp_kernel_find(program, name, &kernel, &error));
    return kernel;
}

static void release_kernel(void *kernel)
{
    kp_kernel_release(kernel);
}

static void *create_buffer(size_t bytes)
{
    kp_buffer *buffer;

    require(kp_buffer_create(device, bytes, &buffer, &error));
    return buffer;
}

static void release_buffer(void *buffer)
{
    kp_buffer_release(buffer);
}

static void finish(void)
{
    require(kp_queue_finish(queue, KP_FOREVER, &error));
}

static void write_buffer(void *buffer, const void *data, size_t bytes)
{
    require(kp_queue_write(queue, buffer, 0, data, bytes, &error));
    finish();
}

static void read_buffer(void *buffer, void *data, size_t bytes)
{
    require(kp_queue_read(queue, buffer, 0, data, bytes, &error));
    finish();
}

static void submit(void *kernel, const struct launch *launch, void *const *buffers, bool runs)
{
    kp_argument values[MAX_ARGUMENTS];
    const kp_argument *arguments[MAX_ARGUMENTS + 1] = {NULL};
    kp_launch request = {.size = sizeof request,
                         .dimensions = 2,
                         .grid = {launch->grid.x, launch->grid.y},
                         .block = {launch->block.x, launch->block.y},
                         .arguments = arguments};

    for (uint32_t i = 0; i < launch->argument_count; i++) {
        const struct argument *argument = &launch->arguments[i];

        values[i] = argument->array ? *KP_BUFFER(buffers[argument->array->index])
                                    : (kp_argument){.size = sizeof(kp_argument),
                                                    .value = &argument->bits,
                                                    .bytes = sizeof argument->bits};
        arguments[i] = &values[i];
    }
    require((runs ? kp_queue_launch : kp_queue_prepare)(queue, kernel, &request, &error));
}

static void prepare_kernel(void *kernel, const struct launch *launch, void *const *buffers)
{
    submit(kernel, launch, buffers, false);
}

static void launch_kernel(void *kernel, const struct launch *launch, void *const *buffers)
{
    submit(kernel, launch, buffers, true);
}

static void copy_buffer(void *to, void *from, size_t bytes)
{
    require(kp_queue_copy(queue, to, 0, from, 0, bytes, &error));
}

static void start_clock(void)
{
    require(kp_queue_record(queue, &clock_start, &error));
}

static double stop_clock(void)
{
    kp_event *end;
    int64_t ns;

    require(kp_queue_record(queue, &end, &error));
    require(kp_event_elapsed(clock_start, end, &ns, &error));
    kp_event_release(clock_start);
    kp_event_release(end);
    finish();
    return 1e-9 * ns;
}

const struct runner kernpipe_runner = {
    .name = "kernpipe",
    .cache_variable = "KERNPIPE_CACHE_DIR",
    .open = open_device,
    .close = close_device,
    .load_program = load_program,
    .release_program = release_program,
    .find_kernel = find_kernel,
    .release_kernel = release_kernel,
    .create_buffer = create_buffer,
    .release_buffer = release_buffer,
    .write = write_buffer,
    .read = read_buffer,
    .prepare = prepare_kernel,
    .launch = launch_kernel,
    .finish = finish,
    .copy = copy_buffer,
    .start_clock = start_clock,
    .stop_clock = stop_clock,
};

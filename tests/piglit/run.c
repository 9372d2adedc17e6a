/* Builds and runs one test through the public interface. */
#include "piglit.h"

#include <kernpipe/compile.h>
#include <string.h>

/* Fills an output that has no input, so that a missing store shows. */
enum { UNTOUCHED = 0xa5 };
enum { CHOSEN_THREADS = 64 };

struct slot {
    struct value input, expected;
    kp_argument argument;
    unsigned char *result;
};

struct run {
    kp_device *device;
    kp_arena *arena;
    kp_kernel *kernel;
    kp_queue *queue;
    struct slot slots[MAX_ARGUMENTS];
    const kp_argument *arguments[MAX_ARGUMENTS + 1];
};

kp_status bench_open(struct bench *bench, const char *backend, uint32_t device, kp_error **error)
{
    /* With a cache, a second run would not test the compiler. */
    kp_context_options options = {.size = sizeof options, .flags = KP_CONTEXT_NO_CACHE};
    kp_status status = kp_context_create(&options, &bench->context, error);

    return status ? status : kp_device_open(bench->context, backend, device, &bench->device, error);
}

void bench_close(struct bench *bench)
{
    kp_module_release(bench->module);
    kp_device_release(bench->device);
    kp_context_release(bench->context);
}

static kp_status build(struct bench *bench, const struct program *program, kp_error **error)
{
    if (bench->program == program && bench->module)
        return KP_OK;

    char *words = kp_format("%s", program->build_options);
    const char **defines = NULL, **folders = NULL, **others = NULL;

    for (char *rest = words, *word; (word = strtok_r(rest, " \t", &rest));) {
        if (strcmp(word, "-D") == 0)
            KP_PUSH(defines, strtok_r(rest, " \t", &rest));
        else if (strcmp(word, "-I") == 0)
            KP_PUSH(folders, strtok_r(rest, " \t", &rest));
        else if (strncmp(word, "-D", 2) == 0 || strncmp(word, "-I", 2) == 0)
            KP_PUSH(*(word[1] == 'D' ? &defines : &folders), word + 2);
        else
            KP_PUSH(others, word);
    }
    KP_PUSH(defines, NULL);
    KP_PUSH(folders, NULL);
    KP_PUSH(others, NULL);

    kp_module_options options = {.size = sizeof options,
                                 .language = "cl",
                                 .defines = defines,
                                 .include_folders = folders,
                                 .options = others};
    kp_module_release(bench->module);
    bench->module = NULL;
    bench->program = program;
    kp_status status =
        kp_module_load_memory(bench->context, program->source_path, program->source,
                              strlen(program->source), &options, &bench->module, error);

    kp_array_free(defines);
    kp_array_free(folders);
    kp_array_free(others);
    kp_free(words);
    return status;
}

static kp_status compile_kernels(struct bench *bench, kp_error **error)
{
    kp_compile_options options = {
        .size = sizeof options,
        .backend = kp_device_backend(bench->device),
        .archs = (const char *[]){kp_device_describe(bench->device)->target->arch, NULL},
    };
    kp_text *bundle = kp_text_create();
    kp_status status = KP_OK;

    if (kp_module_kernel_count(bench->module) > 0)
        status = kp_module_compile(bench->module, &options, bundle, error);
    kp_text_free(bundle);
    return status;
}

static kp_status bind_buffer(struct run *run, struct slot *slot, kp_error **error)
{
    size_t size = slot->input.type ? slot->input.size : slot->expected.size;

    if (slot->expected.type && slot->expected.size != size)
        return kp_fail(error, KP_ERROR_INVALID, "an input and its output differ in size");
    slot->result = kp_arena_allocate(run->arena, size, 1);
    if (slot->input.bytes)
        memcpy(slot->result, slot->input.bytes, size);
    else
        memset(slot->result, UNTOUCHED, size);

    kp_status status = kp_buffer_create(run->device, size, &slot->argument.buffer, error);
    return status ? status
                  : kp_queue_write(run->queue, slot->argument.buffer, 0, slot->result, size, error);
}

static kp_status bind_argument(struct run *run, const struct test *test, uint32_t index,
                               kp_error **error)
{
    struct slot *slot = &run->slots[index];
    const char *input = test->inputs[index], *output = test->outputs[index];

    if (!input && !output)
        return kp_fail(error, KP_ERROR_INVALID, "the test has no argument %u", index);
    if ((input && parse_value(run->arena, input, &slot->input, error)) ||
        (output && parse_value(run->arena, output, &slot->expected, error)))
        return KP_ERROR_INVALID;

    slot->argument.size = sizeof slot->argument;
    run->arguments[index] = &slot->argument;
    if (output || (slot->input.is_buffer && slot->input.bytes))
        return bind_buffer(run, slot, error);
    slot->argument.value = slot->input.bytes;
    if (kp_kernel_describe(run->kernel)->parameters[index]->kind != KP_PARAMETER_BUFFER)
        slot->argument.bytes = slot->input.size;
    return KP_OK;
}

static kp_status launch(struct run *run, const struct test *test, kp_error **error)
{
    const uint32_t *required = kp_kernel_describe(run->kernel)->required_block;
    kp_launch shape = {
        .size = sizeof shape, .dimensions = test->dimensions, .arguments = run->arguments};
    uint32_t room = CHOSEN_THREADS;

    for (uint32_t i = 0; i < test->dimensions; i++) {
        uint32_t block = test->local[i] ? test->local[i] : required[i];

        if (!block) {
            for (block = room; test->global[i] % block != 0;)
                block--;
            room /= block;
        }
        if (test->global[i] % block != 0)
            return kp_fail(error, KP_ERROR_INVALID, "the local size does not divide the global");
        shape.block[i] = block;
        shape.grid[i] = test->global[i] / block;
        shape.global_offset[i] = test->offset[i];
    }
    return kp_queue_launch(run->queue, run->kernel, &shape, error);
}

static kp_status execute(struct run *run, const struct test *test, kp_error **error)
{
    uint32_t count = kp_kernel_describe(run->kernel)->parameter_count;
    kp_status status = kp_queue_create(run->device, &run->queue, error);

    for (uint32_t i = 0; i < count && i < MAX_ARGUMENTS && !status; i++)
        status = bind_argument(run, test, i, error);
    if (!status)
        status = launch(run, test, error);
    for (struct slot *slot = run->slots; slot < run->slots + MAX_ARGUMENTS && !status; slot++) {
        if (slot->expected.bytes)
            status = kp_queue_read(run->queue, slot->argument.buffer, 0, slot->result,
                                   slot->expected.size, error);
    }
    return status ? status : kp_queue_finish(run->queue, KP_FOREVER, error);
}

static kp_status compare_outputs(const struct run *run, const struct test *test, kp_error **error)
{
    for (uint32_t i = 0; i < MAX_ARGUMENTS; i++) {
        const struct slot *slot = &run->slots[i];

        if (test->outputs[i] && !slot->expected.bytes)
            return kp_fail(error, KP_ERROR_INVALID, "the kernel has no output %u", i);
        if (test->outputs[i] && compare_value(&slot->expected, slot->result, error)) {
            kp_error_add_note(error, "in argument %u", i);
            return KP_ERROR_INVALID;
        }
    }
    return KP_OK;
}

static kp_status run_kernel(struct bench *bench, const struct test *test, kp_error **error)
{
    struct run run = {.device = bench->device, .arena = kp_arena_create()};
    kp_status status = kp_kernel_find(bench->module, test->kernel, &run.kernel, error);

    if (!status)
        status = execute(&run, test, error);
    if (!status && !test->must_differ)
        status = compare_outputs(&run, test, error);
    else if (!status && compare_outputs(&run, test, NULL) == KP_OK)
        status = kp_fail(error, KP_ERROR_INVALID, "the results should differ");

    kp_queue_release(run.queue);
    for (uint32_t i = 0; i < MAX_ARGUMENTS; i++)
        kp_buffer_release(run.slots[i].argument.buffer);
    kp_kernel_release(run.kernel);
    kp_arena_free(run.arena);
    return status;
}

kp_status run_test(struct bench *bench, const struct test *test, kp_error **error)
{
    if (test->program->must_not_build) {
        if (build(bench, test->program, NULL) == KP_ERROR_INVALID)
            return KP_OK;
        return kp_fail(error, KP_ERROR_INVALID, "the program is not refused as invalid");
    }

    kp_status status = build(bench, test->program, error);
    if (status)
        return status;
    return test->only_builds ? compile_kernels(bench, error) : run_kernel(bench, test, error);
}

/* Loads a job on a runner, runs it and checks it. */
#include "bench.h"

#include <err.h>
#include <string.h>

#define VARIANT_ELEMENTS (1 << 18)

static bool has_wrong_result;

static void load_kernels(const struct bench *bench, uint32_t side, struct instance *instance)
{
    const struct launch *launches = instance->job->launches;

    instance->program = instance->runner->load_program(instance->path, bench->passes[side]);
    for (size_t i = 0; i < kp_array_count(launches); i++)
        KP_PUSH(instance->kernels,
                instance->runner->find_kernel(instance->program, launches[i].kernel));
}

struct instance instance_load(const struct bench *bench, uint32_t side, const char *name,
                              const struct job *job)
{
    const struct runner *runner = bench->sides[side];
    struct instance instance = {.runner = runner, .name = bench->names[side], .job = job};

    instance.path = kp_format("%s/%s.%s", bench->folder, name,
                              runner->extension ? runner->extension : bench->extension);
    load_kernels(bench, side, &instance);
    for (uint32_t i = 0; i < job->array_count; i++) {
        instance.buffers[i] = runner->create_buffer(job->arrays[i].bytes);
        if (bench->device_clock && job->arrays[i].expected)
            instance.originals[i] = runner->create_buffer(job->arrays[i].bytes);
    }
    return instance;
}

void instance_fill(const struct instance *instance)
{
    for (uint32_t i = 0; i < instance->job->array_count; i++) {
        const struct array *array = &instance->job->arrays[i];

        instance->runner->write(instance->buffers[i], array->data, array->bytes);
        if (instance->originals[i])
            instance->runner->copy(instance->originals[i], instance->buffers[i], array->bytes);
    }
}

struct instance instance_load_variant(const struct bench *bench, uint32_t side,
                                      const struct instance *first)
{
    struct instance instance = *first;

    instance.is_variant = true;
    instance.name = bench->names[side];
    instance.path = kp_format("%s", first->path);
    instance.kernels = NULL;
    load_kernels(bench, side, &instance);
    return instance;
}

void instance_prepare(const struct instance *instance)
{
    const struct launch *launches = instance->job->launches;

    for (size_t i = 0; instance->runner->prepare && i < kp_array_count(launches); i++)
        instance->runner->prepare(instance->kernels[i], &launches[i], instance->buffers);
}

void instance_reset(const struct instance *instance)
{
    for (uint32_t i = 0; i < instance->job->array_count; i++) {
        const struct array *array = &instance->job->arrays[i];

        if (instance->originals[i])
            instance->runner->copy(instance->buffers[i], instance->originals[i], array->bytes);
        else if (array->expected)
            instance->runner->write(instance->buffers[i], array->data, array->bytes);
    }
}

static void launch_all(const struct instance *instance)
{
    const struct launch *launches = instance->job->launches;
    size_t count = kp_array_count(launches);

    for (size_t i = 0; i < count; i++)
        instance->runner->launch(instance->kernels[i], &launches[i], instance->buffers);
}

double instance_run(const struct instance *instance)
{
    const struct job *job = instance->job;

    for (uint32_t i = 0; i < job->array_count; i++)
        if (job->arrays[i].restored)
            instance->runner->write(instance->buffers[i], job->arrays[i].data,
                                    job->arrays[i].bytes);

    double start = now();

    launch_all(instance);
    instance->runner->finish();
    return now() - start;
}

struct ballast ballast_create(const struct bench *bench, const struct runner *runner)
{
    struct job job = {.size = bench->size};
    size_t bytes = job_pick(&job, 1 << 16, 1 << 26, 1 << 29);
    struct ballast ballast = {runner, bytes, runner->create_buffer(bytes),
                              runner->create_buffer(bytes)};

    /* Memory that was never written may be one page of zeros. */
    claim_device(bench);
    runner->copy(ballast.from, ballast.to, bytes);
    runner->finish();
    yield_device(bench);
    return ballast;
}

void ballast_release(const struct ballast *ballast)
{
    ballast->runner->release_buffer(ballast->to);
    ballast->runner->release_buffer(ballast->from);
}

double instance_run_on_device(const struct instance *instance, const struct ballast *ballast)
{
    const struct runner *runner = instance->runner;

    for (uint32_t i = 0; i < instance->job->array_count; i++)
        if (instance->job->arrays[i].restored)
            runner->copy(instance->buffers[i], instance->originals[i],
                         instance->job->arrays[i].bytes);
    runner->copy(ballast->to, ballast->from, ballast->bytes);
    runner->start_clock();
    launch_all(instance);
    return runner->stop_clock();
}

bool saw_wrong_result(void)
{
    return has_wrong_result;
}

bool instance_check(const struct instance *instance)
{
    for (uint32_t i = 0; i < instance->job->array_count; i++) {
        struct array array = instance->job->arrays[i];

        if (!array.expected)
            continue;
        if (instance->is_variant && array.count > VARIANT_ELEMENTS) {
            array.bytes = array.bytes / array.count * VARIANT_ELEMENTS;
            array.count = VARIANT_ELEMENTS;
        }
        memset(array.result, 0xff, array.bytes);
        instance->runner->read(instance->buffers[i], array.result, array.bytes);
        if (!job_check(&array, instance->path)) {
            warnx("%s gave a wrong result", instance->name);
            has_wrong_result = true;
            return false;
        }
    }
    return true;
}

void instance_release(struct instance *instance)
{
    for (uint32_t i = 0; !instance->is_variant && i < instance->job->array_count; i++) {
        instance->runner->release_buffer(instance->buffers[i]);
        if (instance->originals[i])
            instance->runner->release_buffer(instance->originals[i]);
    }
    for (size_t i = 0; i < kp_array_count(instance->kernels); i++)
        instance->runner->release_kernel(instance->kernels[i]);
    instance->runner->release_program(instance->program);
    kp_array_free(instance->kernels);
    kp_free(instance->path);
}

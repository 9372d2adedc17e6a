/* Loads a job on a runner, runs it and checks it. */
#include "bench.h"

#include <err.h>

struct instance instance_load(const struct bench *bench, const struct runner *runner,
                              const char *name, const struct job *job)
{
    struct instance instance = {.runner = runner, .job = job};

    instance.path = kp_format("%s/%s.%s", bench->folder, name,
                              runner->extension ? runner->extension : bench->extension);
    instance.program = runner->load_program(instance.path);
    for (size_t i = 0; i < kp_array_count(job->launches); i++)
        KP_PUSH(instance.kernels, runner->find_kernel(instance.program, job->launches[i].kernel));
    for (uint32_t i = 0; i < job->array_count; i++) {
        instance.buffers[i] = runner->create_buffer(job->arrays[i].bytes);
        runner->write(instance.buffers[i], job->arrays[i].data, job->arrays[i].bytes);
    }
    return instance;
}

double instance_run(const struct instance *instance)
{
    const struct job *job = instance->job;
    size_t launch_count = kp_array_count(job->launches);

    for (uint32_t i = 0; i < job->array_count; i++)
        if (job->arrays[i].restored)
            instance->runner->write(instance->buffers[i], job->arrays[i].data,
                                    job->arrays[i].bytes);

    double start = now();

    for (size_t i = 0; i < launch_count; i++)
        instance->runner->launch(instance->kernels[i], &job->launches[i], instance->buffers);
    instance->runner->finish();
    return now() - start;
}

void instance_check(const struct instance *instance)
{
    for (uint32_t i = 0; i < instance->job->array_count; i++) {
        const struct array *array = &instance->job->arrays[i];

        if (!array->expected)
            continue;

        void *result = kp_allocate(array->bytes, 1);

        instance->runner->read(instance->buffers[i], result, array->bytes);
        if (!job_check(array, result, instance->path))
            errx(1, "%s gave a wrong result", instance->runner->name);
        kp_free(result);
    }
}

void instance_release(struct instance *instance)
{
    for (uint32_t i = 0; i < instance->job->array_count; i++)
        instance->runner->release_buffer(instance->buffers[i]);
    for (size_t i = 0; i < kp_array_count(instance->kernels); i++)
        instance->runner->release_kernel(instance->kernels[i]);
    instance->runner->release_program(instance->program);
    kp_array_free(instance->kernels);
    kp_free(instance->path);
}

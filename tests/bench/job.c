/* Builds a job's arrays and checks results against them. */
#include "job.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

uint32_t job_pick(const struct job *job, uint32_t small, uint32_t normal, uint32_t large)
{
    return (uint32_t[]){small, normal, large}[job->size];
}

uint32_t job_random(struct job *job)
{
    job->random = job->random * 6364136223846793005u + 1442695040888963407u;
    return job->random >> 32;
}

struct array *job_array(struct job *job, enum element element, size_t count)
{
    size_t bytes = count * (element == ELEMENT_BYTE ? 1 : 4);
    struct array *array = &job->arrays[job->array_count];

    *array = (struct array){.index = job->array_count++,
                            .element = element,
                            .count = count,
                            .bytes = bytes,
                            .data = kp_allocate(bytes, 1)};
    return array;
}

struct array *job_random_floats(struct job *job, size_t count, float low, float high)
{
    struct array *array = job_array(job, ELEMENT_FLOAT, count);

    for (size_t i = 0; i < count; i++)
        array->floats[i] = low + (high - low) * 0x1p-32 * job_random(job);
    return array;
}

struct array *job_output(struct job *job, enum element element, size_t count, double tolerance)
{
    struct array *array = job_array(job, element, count);

    memset(array->data, 0xff, array->bytes);
    array->expected = kp_allocate(count, sizeof(double));
    array->tolerance = tolerance;
    return array;
}

double *job_update(struct array *array, double tolerance)
{
    array->restored = true;
    array->tolerance = tolerance;
    array->expected = kp_allocate(array->count, sizeof(double));
    return array->expected;
}

void job_launch(struct job *job, struct launch launch)
{
    KP_PUSH(job->launches, launch);
}

static double element_at(const struct array *array, const void *data, size_t i)
{
    if (array->element == ELEMENT_FLOAT)
        return ((const float *)data)[i];
    return array->element == ELEMENT_UINT ? ((const uint32_t *)data)[i]
                                          : ((const uint8_t *)data)[i];
}

bool job_check(const struct array *array, const void *result, const char *label)
{
    double mean = 0;
    size_t wrong = 0, first = 0;

    for (size_t i = 0; i < array->count; i++)
        mean += fabs(array->expected[i]) / array->count;
    for (size_t i = 0; i < array->count; i++) {
        double error = fabs(element_at(array, result, i) - array->expected[i]);

        if (error <= array->tolerance * fmax(mean, fabs(array->expected[i])))
            continue;
        if (wrong++ == 0)
            first = i;
    }
    if (wrong <= array->stray_rate * array->count)
        return true;
    fprintf(stderr, "%s: %zu of %zu results are wrong; element %zu of array %u is %.9g, not %.9g\n",
            label, wrong, array->count, first, array->index, element_at(array, result, first),
            array->expected[first]);
    return false;
}

void job_free(struct job *job)
{
    for (uint32_t i = 0; i < job->array_count; i++) {
        kp_free(job->arrays[i].data);
        kp_free(job->arrays[i].expected);
    }
    kp_array_free(job->launches);
}

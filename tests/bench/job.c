/* Builds a job's arrays and checks results against them. */
#include "job.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CHECK_PIECES 64
#define SAMPLE_PERIOD 37 /* a prime, so that each place in a block has its turn */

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
                            .row = count,
                            .period = 1,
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
    job_update(array, tolerance);
    array->restored = false;
    return array;
}

double *job_update(struct array *array, double tolerance)
{
    array->restored = true;
    array->tolerance = tolerance;
    array->expected = kp_allocate(array->count, sizeof(double));
    array->result = kp_allocate(array->bytes, 1);
    return array->expected;
}

void job_sample(const struct job *job, struct array *array, size_t row)
{
    array->row = row;
    array->period = job_pick(job, 1, 1, SAMPLE_PERIOD);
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

struct check {
    const struct array *array;
    double mean;
    struct piece {
        double magnitude;
        size_t wrong, first;
    } pieces[CHECK_PIECES];
};

static size_t piece_start(const struct array *array, size_t piece)
{
    return array->count * piece / CHECK_PIECES;
}

static void sum_piece(size_t piece, void *data)
{
    struct check *check = data;
    const struct array *array = check->array;
    double sum = 0;

    for (size_t i = piece_start(array, piece), end = piece_start(array, piece + 1); i < end; i++)
        sum += fabs(array->expected[i]);
    check->pieces[piece].magnitude = sum;
}

static void check_piece(size_t index, void *data)
{
    struct check *check = data;
    const struct array *array = check->array;
    struct piece *piece = &check->pieces[index];

    for (size_t i = piece_start(array, index), end = piece_start(array, index + 1); i < end; i++) {
        if (array->period > 1 && i / array->row % array->period != 0)
            continue;

        double error = fabs(element_at(array, array->result, i) - array->expected[i]);

        if (error == 0 || error <= array->tolerance * fmax(check->mean, fabs(array->expected[i])))
            continue;
        if (piece->wrong++ == 0)
            piece->first = i;
    }
}

bool job_check(const struct array *array, const char *label)
{
    struct check check = {.array = array};
    size_t wrong = 0, first = 0;

    in_parallel(CHECK_PIECES, sum_piece, &check);
    for (size_t i = 0; i < CHECK_PIECES; i++)
        check.mean += check.pieces[i].magnitude * array->period / array->count;
    in_parallel(CHECK_PIECES, check_piece, &check);
    for (size_t i = 0; i < CHECK_PIECES; i++) {
        first = wrong ? first : check.pieces[i].first;
        wrong += check.pieces[i].wrong;
    }
    if (wrong * array->period <= array->stray_rate * array->count)
        return true;
    fprintf(stderr, "%s: %zu of %zu results are wrong; element %zu of array %u is %.9g, not %.9g\n",
            label, wrong, array->count, first, array->index,
            element_at(array, array->result, first), array->expected[first]);
    return false;
}

void job_free(struct job *job)
{
    for (uint32_t i = 0; i < job->array_count; i++) {
        kp_free(job->arrays[i].data);
        kp_free(job->arrays[i].expected);
        kp_free(job->arrays[i].result);
    }
    kp_array_free(job->launches);
}

struct shared_work {
    atomic_size_t next;
    size_t count;
    void (*work)(size_t index, void *data);
    void *data;
};

static void *take_work(void *data)
{
    struct shared_work *shared = data;

    for (size_t index; (index = shared->next++) < shared->count;)
        shared->work(index, shared->data);
    return NULL;
}

void in_parallel(size_t count, void (*work)(size_t index, void *data), void *data)
{
    struct shared_work shared = {0, count, work, data};
    pthread_t *threads = NULL, thread;

    for (long i = sysconf(_SC_NPROCESSORS_ONLN); i > 1; i--)
        if (pthread_create(&thread, NULL, take_work, &shared) == 0)
            KP_PUSH(threads, thread);
    take_work(&shared);
    for (size_t i = 0; i < kp_array_count(threads); i++)
        pthread_join(threads[i], NULL);
    kp_array_free(threads);
}

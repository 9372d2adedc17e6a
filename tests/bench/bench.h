/* What the benchmark's measurements share. Each prints a table, and returns the same as JSON. */
#ifndef KP_BENCH_BENCH_H
#define KP_BENCH_BENCH_H

#include "runner.h"

#include <jansson.h>

#define MAX_SIDES 32

struct bench {
    char **argv;
    uint32_t side_count;
    const struct runner *sides[MAX_SIDES]; /* kernpipe, its peer, then kernpipe's other pipelines */
    const char *names[MAX_SIDES];
    const char *passes[MAX_SIDES];
    uint32_t runner_count; /* 2 with a peer */
    bool device_clock;
    int lock; /* the file of --lock, or -1 */
    uint32_t share, shares;
    bool takes_more; /* the kernels of more_workloads too */
    struct runner_options options;
    const char *folder;    /* of the kernels */
    const char *extension; /* of those that kernpipe runs */
    char **filters;        /* ended by NULL */
    enum job_size size;
    double seconds;  /* for which a kernel is repeated */
    bool start_each; /* time the first result of every kernel, not only of the smallest */
};

json_t *measure_kernels(const struct bench *bench);
/* `kernels` is what measure_kernels gave, or NULL. */
json_t *measure_bandwidth(const struct bench *bench, const json_t *kernels);
json_t *measure_memory(const struct bench *bench);
json_t *measure_launch(const struct bench *bench);
json_t *measure_startup(const struct bench *bench);
json_t *measure_growth(const struct bench *bench);
/* The fresh process that measure_startup times. `request` is "SIDE:KERNEL". */
void run_first_result(const struct bench *bench, const char *request);

/* Whether any side has given a wrong result. */
bool saw_wrong_result(void);

/* A job, loaded on one runner. */
struct instance {
    const struct runner *runner;
    const char *name; /* of its side */
    const struct job *job;
    char *path;
    void *program;
    void **kernels; /* one for each launch */
    void *buffers[MAX_ARRAYS];
    void *originals[MAX_ARRAYS]; /* of checked arrays, under the device's clock */
    bool is_variant; /* of kernpipe's pipeline: it borrows the buffers of kernpipe's own side */
};

struct instance instance_load(const struct bench *bench, uint32_t side, const char *name,
                              const struct job *job);
/* Sends the job's arrays to the device. */
void instance_fill(const struct instance *instance);
/* As instance_load, for a side past the runners. */
struct instance instance_load_variant(const struct bench *bench, uint32_t side,
                                      const struct instance *first);
/* Compiles what a run needs. Several instances may do so at once. */
void instance_prepare(const struct instance *instance);
/* Resets the outputs, so that no earlier run's can pass for the next one's. */
void instance_reset(const struct instance *instance);
/* Returns the seconds from the first launch until all are done. */
double instance_run(const struct instance *instance);
/* Two buffers larger than any cache. A copy between them runs before each job that the device's
 * clock times, so that it starts cold and its launches are queued before the device needs them. */
struct ballast {
    const struct runner *runner;
    size_t bytes;
    void *to, *from;
};

struct ballast ballast_create(const struct bench *bench, const struct runner *runner);
void ballast_release(const struct ballast *ballast);
/* As instance_run, by the device's clock. */
double instance_run_on_device(const struct instance *instance, const struct ballast *ballast);
/* Whether the last run's results are right. Of a variant's it checks only the start. */
bool instance_check(const struct instance *instance);
void instance_release(struct instance *instance);

/* Between these two, no other process with the same --lock uses the device. */
void claim_device(const struct bench *bench);
void yield_device(const struct bench *bench);
bool is_selected(const struct bench *bench, const char *name);
/* Seconds on a clock that all processes share. */
double now(void);
/* Sorts the samples. */
double median(double *samples, size_t count);
char *scratch_create(void);
/* Removes the folder with all that is in it, and frees its name. */
void scratch_remove(char *folder);

void print_heading(const struct bench *bench, const char *title);
/* Prints one figure for each side and the peer's over kernpipe's, and returns them as an object. */
json_t *report_row(const struct bench *bench, const char *name, const double *figures);

#endif

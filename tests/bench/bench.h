/* What the benchmark's measurements share. Each prints a table, and returns the same as JSON. */
#ifndef KP_BENCH_BENCH_H
#define KP_BENCH_BENCH_H

#include "runner.h"

#include <jansson.h>

#define MAX_SIDES 2

struct bench {
    char **argv;
    uint32_t side_count;
    const struct runner *sides[MAX_SIDES]; /* kernpipe, then its peer */
    struct runner_options options;
    const char *folder;    /* of the kernels */
    const char *extension; /* of those that kernpipe runs */
    char **filters;        /* ended by NULL */
    enum job_size size;
    bool start_each; /* time the first result of every kernel, not only of the smallest */
};

json_t *measure_kernels(const struct bench *bench);
json_t *measure_launch(const struct bench *bench);
json_t *measure_startup(const struct bench *bench);
json_t *measure_growth(const struct bench *bench);
/* The fresh process that measure_startup times. `request` is "SIDE:KERNEL". */
void run_first_result(const struct bench *bench, const char *request);

/* A job, loaded on one runner. */
struct instance {
    const struct runner *runner;
    const struct job *job;
    char *path;
    void *program;
    void **kernels; /* one for each launch */
    void *buffers[MAX_ARRAYS];
};

struct instance instance_load(const struct bench *bench, const struct runner *runner,
                              const char *name, const struct job *job);
/* Returns the seconds from the first launch until all are done. */
double instance_run(const struct instance *instance);
/* Exits if the last run's results are wrong. */
void instance_check(const struct instance *instance);
void instance_release(struct instance *instance);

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

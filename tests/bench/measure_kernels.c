/* The time of warm launches: of each kernel, and of one that does nothing. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

#define MIN_ROUNDS 5
#define MAX_ROUNDS 50
#define ROUNDS_SECONDS 1.2

/* The sides take turns, so that a change in the machine's load falls on both. A turn is `burst`
 * runs after one that is not counted, which wakes the side's threads and refills its caches. */
static void time_job(const struct bench *bench, const char *name, const struct job *job,
                     uint32_t burst, double *seconds)
{
    struct instance instances[MAX_SIDES];
    double *samples[MAX_SIDES] = {NULL};

    for (uint32_t side = 0; side < bench->side_count; side++) {
        instances[side] = instance_load(bench, bench->sides[side], name, job);
        instance_run(&instances[side]);
        instance_check(&instances[side]);
    }

    double deadline = now() + (bench->size == SIZE_SMALL ? 0 : ROUNDS_SECONDS);

    for (uint32_t round = 0; round < MIN_ROUNDS || (round < MAX_ROUNDS && now() < deadline);
         round++) {
        for (uint32_t side = 0; side < bench->side_count; side++) {
            instance_run(&instances[side]);
            for (uint32_t i = 0; i < burst; i++)
                KP_PUSH(samples[side], instance_run(&instances[side]));
        }
    }
    for (uint32_t side = 0; side < bench->side_count; side++) {
        instance_check(&instances[side]);
        instance_release(&instances[side]);
        seconds[side] = median(samples[side], kp_array_count(samples[side]));
        kp_array_free(samples[side]);
    }
}

json_t *measure_kernels(const struct bench *bench)
{
    json_t *rows = json_object();
    double logarithms[MAX_SIDES] = {0}, figures[MAX_SIDES] = {0};

    print_heading(bench, "Kernels, ms");
    for (const struct workload *workload = workloads; workload->name; workload++) {
        struct job job = {.size = bench->size};

        if (!is_selected(bench, workload->name))
            continue;
        workload->describe(&job);
        time_job(bench, workload->name, &job, 2, figures);
        job_free(&job);
        for (uint32_t side = 0; side < bench->side_count; side++) {
            figures[side] *= 1e3;
            logarithms[side] += log(figures[side]);
        }
        json_object_set_new(rows, workload->name, report_row(bench, workload->name, figures));
    }
    for (uint32_t side = 0; side < bench->side_count; side++)
        figures[side] = exp(logarithms[side] / json_object_size(rows));
    return json_pack("{so so}", "ms", rows, "geometric_mean",
                     report_row(bench, "geometric mean", figures));
}

static json_t *time_empty(const struct bench *bench, const char *name, uint32_t blocks,
                          uint32_t launches)
{
    struct job job = {0};
    double figures[MAX_SIDES] = {0};

    for (uint32_t i = 0; i < launches; i++)
        job_launch(&job, (struct launch){.kernel = "empty", .grid = {blocks, 1}, .block = {64, 1}});
    time_job(bench, "empty", &job, launches > 1 ? 4 : 100, figures);
    job_free(&job);
    for (uint32_t side = 0; side < bench->side_count; side++)
        figures[side] *= 1e6 / launches;
    return report_row(bench, name, figures);
}

json_t *measure_launch(const struct bench *bench)
{
    json_t *rows = json_object();

    print_heading(bench, "An empty kernel, us");
    json_object_set_new(rows, "waited_us", time_empty(bench, "launch and wait, 1 block", 1, 1));
    json_object_set_new(rows, "waited_64_blocks_us",
                        time_empty(bench, "launch and wait, 64 blocks", 64, 1));
    json_object_set_new(rows, "queued_us", time_empty(bench, "one of 200 queued launches", 1, 200));
    return rows;
}

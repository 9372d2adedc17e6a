/* The time of warm launches: of each kernel, and of one that does nothing. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

#define MIN_ROUNDS 5
#define MAX_ROUNDS 50
#define DEVICE_ROUNDS 7

/* `ballasts` has one for each runner, or is NULL for the wall clock. */
static double run_once(const struct instance *instance, const struct ballast *ballasts)
{
    if (!ballasts)
        return instance_run(instance);
    return instance_run_on_device(instance, ballasts + (instance->runner != &kernpipe_runner));
}

static void prepare_side(size_t side, void *instances)
{
    instance_prepare((struct instance *)instances + side);
}

static void load_sides(const struct bench *bench, const char *name, const struct job *job,
                       struct instance *instances)
{
    for (uint32_t side = 0; side < bench->side_count; side++)
        instances[side] = side < bench->runner_count
                              ? instance_load(bench, side, name, job)
                              : instance_load_variant(bench, side, instances);
    in_parallel(bench->side_count, prepare_side, instances);
}

/* The sides take turns, so that a change in the machine's load falls on both. By the wall clock, a
 * turn is `burst` runs after one that is not counted, which wakes the side's threads and refills
 * its caches. kernpipe's own pipeline goes last, as the variants write to its buffers.
 * A wrong result has no time. */
static void time_job(const struct bench *bench, const char *name, const struct job *job,
                     const struct ballast *ballasts, uint32_t burst, double *seconds)
{
    struct instance instances[MAX_SIDES];
    double *samples[MAX_SIDES] = {NULL};
    bool is_right[MAX_SIDES];

    load_sides(bench, name, job, instances);
    claim_device(bench);
    for (uint32_t side = 0; side < bench->side_count; side++) {
        if (instances[side].is_variant)
            instance_reset(&instances[side]);
        else
            instance_fill(&instances[side]);
        run_once(&instances[side], ballasts);
        is_right[side] = instance_check(&instances[side]);
    }

    double deadline = now() + (bench->size == SIZE_SMALL ? 0 : bench->seconds);
    uint32_t most = ballasts ? DEVICE_ROUNDS : MAX_ROUNDS;

    for (uint32_t round = 0; round < MIN_ROUNDS || (round < most && now() < deadline); round++) {
        for (uint32_t side = bench->side_count; side-- > 0;) {
            if (!ballasts)
                run_once(&instances[side], NULL);
            for (uint32_t i = 0; i < burst; i++)
                KP_PUSH(samples[side], run_once(&instances[side], ballasts));
        }
    }
    for (uint32_t side = 0; side < bench->side_count; side++) {
        if (!instances[side].is_variant)
            is_right[side] = is_right[side] && instance_check(&instances[side]);
        instance_release(&instances[side]);
        seconds[side] = is_right[side] ? median(samples[side], kp_array_count(samples[side])) : NAN;
        kp_array_free(samples[side]);
    }
    yield_device(bench);
}

struct task {
    const struct workload *workload;
    struct job job;
};

static void describe_task(size_t index, void *data)
{
    struct task *task = (struct task *)data + index;

    task->workload->describe(&task->job);
}

static void add_tasks(const struct bench *bench, const struct workload *workload,
                      struct task **tasks)
{
    for (uint32_t seen = 0; workload->name; workload++)
        if (is_selected(bench, workload->name) && seen++ % bench->shares == bench->share)
            KP_PUSH(*tasks, (struct task){workload, {.size = bench->size}});
}

/* The least that a run moves: each array once, and twice if it is both read and written. */
static json_int_t least_traffic(const struct job *job)
{
    json_int_t bytes = 0;

    for (uint32_t i = 0; i < job->array_count; i++)
        bytes += (json_int_t)job->arrays[i].bytes * (job->arrays[i].restored ? 2 : 1);
    return bytes;
}

static json_t *time_tasks(const struct bench *bench, const char *title, struct task *tasks,
                          size_t count, const struct ballast *ballasts)
{
    if (count == 0)
        return json_object();

    json_t *rows = json_object(), *bytes = json_object();
    double logarithms[MAX_SIDES] = {0}, figures[MAX_SIDES] = {0};

    print_heading(bench, title);
    for (size_t i = 0; i < count; i++) {
        const char *name = tasks[i].workload->name;

        time_job(bench, name, &tasks[i].job, ballasts, ballasts ? 1 : 2, figures);
        json_object_set_new(bytes, name, json_integer(least_traffic(&tasks[i].job)));
        job_free(&tasks[i].job);
        for (uint32_t side = 0; side < bench->side_count; side++) {
            figures[side] *= 1e3;
            logarithms[side] += log(figures[side]);
        }
        json_object_set_new(rows, name, report_row(bench, name, figures));
    }
    for (uint32_t side = 0; side < bench->side_count; side++)
        figures[side] = exp(logarithms[side] / count);
    return json_pack("{so so so}", "ms", rows, "bytes", bytes, "geometric_mean",
                     report_row(bench, "geometric mean", figures));
}

json_t *measure_kernels(const struct bench *bench)
{
    struct ballast pair[2], *ballasts = bench->device_clock ? pair : NULL;
    struct task *tasks = NULL;

    add_tasks(bench, workloads, &tasks);

    size_t usual = kp_array_count(tasks);

    if (bench->takes_more)
        add_tasks(bench, more_workloads, &tasks);
    in_parallel(kp_array_count(tasks), describe_task, tasks);
    for (uint32_t i = 0; ballasts && i < bench->runner_count; i++)
        ballasts[i] = ballast_create(bench, bench->sides[i]);

    json_t *report = time_tasks(bench, "Kernels, ms", tasks, usual, ballasts);

    if (kp_array_count(tasks) > usual)
        json_object_set_new(report, "more",
                            time_tasks(bench, "More kernels, ms", tasks + usual,
                                       kp_array_count(tasks) - usual, ballasts));
    for (uint32_t i = 0; ballasts && i < bench->runner_count; i++)
        ballast_release(&ballasts[i]);
    kp_array_free(tasks);
    return report;
}

static double copy_bandwidth(const struct bench *bench, const struct runner *runner)
{
    struct ballast ballast = ballast_create(bench, runner);
    double samples[2 * DEVICE_ROUNDS];

    claim_device(bench);
    for (size_t i = 0; i < KP_COUNT_OF(samples); i++) {
        runner->copy(ballast.to, ballast.from, ballast.bytes);
        runner->start_clock();
        runner->copy(ballast.to, ballast.from, ballast.bytes);
        samples[i] = runner->stop_clock();
    }
    yield_device(bench);
    ballast_release(&ballast);
    return 2e-9 * ballast.bytes / median(samples, KP_COUNT_OF(samples));
}

json_t *measure_bandwidth(const struct bench *bench, const json_t *kernels)
{
    const json_t *saxpy = json_object_get(json_object_get(kernels, "ms"), "saxpy");
    json_int_t bytes =
        json_integer_value(json_object_get(json_object_get(kernels, "bytes"), "saxpy"));
    json_t *rows = json_object();
    double best = 0;

    printf("\nBytes read and written, GB/s\n");
    for (uint32_t i = 0; i < bench->runner_count; i++) {
        double copy = copy_bandwidth(bench, bench->sides[i]);

        printf("  a copy by %-24s %10.0f\n", bench->names[i], copy);
        json_object_set_new(rows, bench->names[i], json_pack("{sf}", "copy_gb_s", copy));
        best = fmax(best, copy);
    }
    for (uint32_t i = 0; saxpy && i < bench->runner_count; i++) {
        double ms = json_real_value(json_object_get(saxpy, bench->names[i]));
        double rate = 1e-6 * bytes / ms;
        json_t *row = json_object_get(rows, bench->names[i]);

        printf("  saxpy by %-25s %10.0f  %.1f%% of the faster copy\n", bench->names[i], rate,
               100 * rate / best);
        json_object_set_new(row, "saxpy_gb_s", json_real(rate));
        json_object_set_new(row, "saxpy_share", json_real(rate / best));
    }
    return rows;
}

static json_t *time_empty(const struct bench *bench, const char *name, uint32_t blocks,
                          uint32_t launches)
{
    struct job job = {0};
    double figures[MAX_SIDES] = {0};

    for (uint32_t i = 0; i < launches; i++)
        job_launch(&job, (struct launch){.kernel = "empty", .grid = {blocks, 1}, .block = {64, 1}});
    time_job(bench, "empty", &job, NULL, launches > 1 ? 4 : 100, figures);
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

/* pipectl bench: times warm launches of a kernel. */
#include "run.h"

#include <stdio.h>
#include <stdlib.h>

static const option_spec option_runs = {"runs", 0, "N",
                                        "time N launches, not as many as fit in half a second"};
static const option_spec option_warmup = {"warmup", 0, "N",
                                          "launches before the timed ones; 1 by default"};

enum { LEAST_RUNS = 5, USUAL_MOST_RUNS = 10000, MOST_RUNS = 10000000, BUDGET_NS = 500000000 };

/* Growing arrays, with an entry for each timed launch. */
typedef struct samples {
    int64_t *device_ns;
    int64_t *host_ns;
} samples;

static kp_status time_launch(const job *work, samples *times, kp_error **error)
{
    kp_event *start = NULL;
    kp_event *end = NULL;
    int64_t device_ns = 0;

    if (job_reset(work, false, error) || kp_queue_finish(work->queue, KP_FOREVER, error))
        return kp_error_status(*error);

    int64_t started = now_ns();
    if (!kp_queue_record(work->queue, &start, error) &&
        !kp_queue_launch(work->queue, work->kernel, &work->launch, error) &&
        !kp_queue_record(work->queue, &end, error) &&
        !kp_queue_finish(work->queue, KP_FOREVER, error)) {
        KP_PUSH(times->host_ns, now_ns() - started);
        kp_event_elapsed(start, end, &device_ns, error);
        KP_PUSH(times->device_ns, device_ns);
    }
    kp_event_release(start);
    kp_event_release(end);
    return *error ? kp_error_status(*error) : KP_OK;
}

/* With `runs` 0, the budget decides. */
static void measure(const job *work, uint64_t warmup, uint64_t runs, int64_t budget_ns,
                    samples *times, kp_error **error)
{
    job_reset(work, true, error);
    for (uint64_t i = 0; i < warmup && !*error; i++)
        time_launch(work, times, error);
    kp_array_truncate(times->device_ns, 0);
    kp_array_truncate(times->host_ns, 0);

    int64_t deadline = now_ns() + budget_ns;
    for (uint64_t i = 0; i < (runs ? runs : USUAL_MOST_RUNS) && !*error; i++) {
        if (!runs && i >= LEAST_RUNS && now_ns() > deadline)
            break;
        time_launch(work, times, error);
    }
}

static int compare_times(const void *left, const void *right)
{
    int64_t x = *(const int64_t *)left;
    int64_t y = *(const int64_t *)right;
    return (x > y) - (x < y);
}

/* Leaves the array sorted. */
static double median_us(int64_t *times)
{
    size_t count = kp_array_count(times);

    qsort(times, count, sizeof *times, compare_times);
    int64_t middle_two = times[(count - 1) / 2] + times[count / 2];
    return (double)middle_two / 2e3;
}

double job_median_us(const job *work, int64_t budget_ns, kp_error **error)
{
    samples times = {0};

    measure(work, 1, 0, budget_ns, &times, error);
    double median = *error || !times.device_ns ? 0 : median_us(times.device_ns);
    kp_array_free(times.device_ns);
    kp_array_free(times.host_ns);
    return median;
}

static void print_times(const invocation *call, const job *work, const samples *times)
{
    const char *kernel = kp_kernel_describe(work->kernel)->name;
    const char *backend = kp_device_backend(work->device);
    const char *device = kp_device_describe(work->device)->name;
    const kp_launch *launch = &work->launch;
    size_t runs = kp_array_count(times->device_ns);
    double median = median_us(times->device_ns);
    double least = (double)times->device_ns[0] / 1e3;
    double most = (double)times->device_ns[runs - 1] / 1e3;
    double host = median_us(times->host_ns);
    double compile_ms = (double)work->compile_ns / 1e6;

    if (option_value(call, &option_json)) {
        print_json(json_pack("{so so so so so sI sf sf sf sf sf}", "kernel", json_text(kernel),
                             "backend", json_text(backend), "device", json_text(device), "grid",
                             sizes_json(launch->grid), "block", sizes_json(launch->block), "runs",
                             (json_int_t)runs, "median_us", median, "min_us", least, "max_us", most,
                             "host_median_us", host, "compile_ms", compile_ms));
        return;
    }
    printf("%s on %s (%s), grid %u,%u,%u, block %u,%u,%u\n", kernel, backend, device,
           launch->grid[0], launch->grid[1], launch->grid[2], launch->block[0], launch->block[1],
           launch->block[2]);
    printf("median   %12.2f us  of %zu launches, from %.2f to %.2f\n", median, runs, least, most);
    printf("on host  %12.2f us  to launch and wait\n", host);
    printf("compile  %12.2f ms\n", compile_ms);
}

static int run_bench(const invocation *call)
{
    uint64_t runs = 0;
    uint64_t warmup = 1;
    samples times = {0};
    job work = {0};
    kp_error *error = NULL;

    if (option_number(call, &option_runs, MOST_RUNS, &runs) ||
        option_number(call, &option_warmup, MOST_RUNS, &warmup))
        return EXIT_USAGE;
    if (!runs && option_value(call, &option_runs))
        return usage_error(call->command, "--runs needs at least one launch");

    int status = job_open(call, &work);
    if (!status) {
        measure(&work, warmup, runs, BUDGET_NS, &times, &error);
        status = job_finish(&work, error);
    }
    if (!status && times.device_ns)
        print_times(call, &work, &times);
    kp_array_free(times.device_ns);
    kp_array_free(times.host_ns);
    job_close(&work);
    return status;
}

const command command_bench = {
    .name = "bench",
    .operands = RUN_OPERANDS,
    .summary = "time warm launches of a kernel",
    .details =
        "It takes the ARGs of 'run', and writes the same files. Before each launch, and not\n"
        "timed, inout: is restored and out: and zeros: are cleared. The compile time is that\n"
        "of a cache hit if there is one; --no-cache gives the full time.",
    .options =
        (const option_spec *const[]){RUN_OPTIONS, &option_runs, &option_warmup, &option_json, NULL},
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_bench,
};

/* The time and memory that a fresh process needs to go from a source to its first result. */
#include "bench.h"

#include <err.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define ROUNDS 3

enum figure { COLD_MS, WARM_MS, PROCESS_MIB, PEAK_MIB, FIGURE_COUNT };

/* What the fresh process writes to its standard output. */
struct first_result {
    double time;
    double process_mib;
    double child_mib; /* of the largest program that it started */
};

/* getrusage would count the memory of the process that started this one. */
static double peak_mib(void)
{
    FILE *status = fopen("/proc/self/status", "r");
    char line[256];
    double kib = 0;

    if (!status)
        err(1, "/proc/self/status");
    while (kib == 0 && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0)
            kib = strtod(line + 6, NULL);
    fclose(status);
    if (kib == 0)
        errx(1, "this system does not report peak memory");
    return kib / 1024;
}

void run_first_result(const struct bench *bench, const char *request)
{
    char *name;
    unsigned long side = strtoul(request, &name, 10);
    const struct workload *workload = workloads;
    struct job job = {.size = SIZE_SMALL};
    struct rusage children;

    while (workload->name && (*name != ':' || strcmp(workload->name, name + 1) != 0))
        workload++;
    if (!workload->name || side >= bench->side_count)
        errx(2, "'%s' names no side and kernel", request);
    workload->describe(&job);
    bench->sides[side]->open(&bench->options);

    struct instance instance = instance_load(bench, side, workload->name, &job);

    instance_fill(&instance);
    instance_run(&instance);
    if (!instance_check(&instance))
        exit(1);

    struct first_result result = {.time = now(), .process_mib = peak_mib()};

    getrusage(RUSAGE_CHILDREN, &children);
    result.child_mib = children.ru_maxrss / 1024.0;
    fwrite(&result, sizeof result, 1, stdout);
    instance_release(&instance);
    bench->sides[side]->close();
    job_free(&job);
}

/* The result's time counts from just before the process is made. */
static struct first_result time_process(const struct bench *bench, uint32_t side, const char *name,
                                        const char *cache)
{
    char *request = kp_format("--first-result=%u:%s", side, name);
    char *variable = kp_format("%s=%s", bench->sides[side]->cache_variable, cache);
    char **arguments = NULL, **environment = NULL;
    posix_spawn_file_actions_t actions;
    struct first_result result;
    int ends[2], status;
    pid_t child;

    KP_PUSH(arguments, bench->argv[0]);
    KP_PUSH(arguments, request);
    for (char **argument = bench->argv + 1; *argument; argument++)
        KP_PUSH(arguments, *argument);
    KP_PUSH(arguments, NULL);
    KP_PUSH(environment, variable);
    for (char **entry = environ; *entry; entry++)
        if (strncmp(*entry, variable, strcspn(variable, "=") + 1) != 0)
            KP_PUSH(environment, *entry);
    KP_PUSH(environment, NULL);
    if (pipe(ends) != 0)
        err(1, "pipe");
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);

    double start = now();

    if (posix_spawn(&child, "/proc/self/exe", &actions, NULL, arguments, environment) != 0)
        errx(1, "could not start a fresh process");
    close(ends[1]);
    if (read(ends[0], &result, sizeof result) != sizeof result || waitpid(child, &status, 0) < 0 ||
        status != 0)
        errx(1, "%s failed on %s in a fresh process", name, bench->sides[side]->name);
    result.time -= start;
    close(ends[0]);
    posix_spawn_file_actions_destroy(&actions);
    kp_array_free(arguments);
    kp_array_free(environment);
    kp_free(request);
    kp_free(variable);
    return result;
}

static json_t *measure_workload(const struct bench *bench, const char *name)
{
    static const char *const names[FIGURE_COUNT][2] = {
        {"cold_ms", "empty cache, ms"},
        {"warm_ms", "warm cache, ms"},
        {"process_mib", "peak of the process, MiB"},
        {"peak_mib", "peak, children included, MiB"},
    };
    double samples[FIGURE_COUNT][MAX_SIDES][ROUNDS];
    char *title = kp_format("First result of %s", name);
    json_t *rows = json_object();

    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t side = 0; side < bench->side_count; side++) {
            char *cache = scratch_create();
            struct first_result cold = time_process(bench, side, name, cache);

            samples[COLD_MS][side][round] = 1e3 * cold.time;
            samples[WARM_MS][side][round] = 1e3 * time_process(bench, side, name, cache).time;
            samples[PROCESS_MIB][side][round] = cold.process_mib;
            samples[PEAK_MIB][side][round] = fmax(cold.process_mib, cold.child_mib);
            scratch_remove(cache);
        }
    }
    print_heading(bench, title);
    for (uint32_t figure = 0; figure < FIGURE_COUNT; figure++) {
        double figures[MAX_SIDES] = {0};

        for (uint32_t side = 0; side < bench->side_count; side++)
            figures[side] = median(samples[figure][side], ROUNDS);
        json_object_set_new(rows, names[figure][0], report_row(bench, names[figure][1], figures));
    }
    kp_free(title);
    return rows;
}

json_t *measure_startup(const struct bench *bench)
{
    json_t *rows = json_object();

    for (const struct workload *workload = workloads; workload->name; workload++) {
        if (!is_selected(bench, workload->name))
            continue;
        json_object_set_new(rows, workload->name, measure_workload(bench, workload->name));
        if (!bench->start_each)
            break;
    }
    return rows;
}

/* Clocks, medians, scratch folders and table rows. */
#include "../folders.h"
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>

void claim_device(const struct bench *bench)
{
    if (bench->lock >= 0 && flock(bench->lock, LOCK_EX) != 0)
        err(1, "--lock");
}

void yield_device(const struct bench *bench)
{
    if (bench->lock >= 0)
        flock(bench->lock, LOCK_UN);
}

bool is_selected(const struct bench *bench, const char *name)
{
    for (char **filter = bench->filters; *filter; filter++)
        if (strstr(name, *filter))
            return true;
    return !bench->filters[0];
}

double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static int compare_samples(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    return (a > b) - (a < b);
}

double median(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return (samples[(count - 1) / 2] + samples[count / 2]) / 2;
}

char *read_text(const char *path)
{
    FILE *file = fopen(path, "r");
    char *text = NULL;
    size_t capacity = 0;

    if (!file || getdelim(&text, &capacity, '\0', file) < 0)
        err(1, "%s", path);
    fclose(file);
    return text;
}

char *scratch_create(void)
{
    const char *parent = getenv("TMPDIR");
    char *folder = kp_format("%s/kernpipe-bench-XXXXXX", parent ? parent : "/tmp");

    if (!mkdtemp(folder))
        err(1, "%s", folder);
    return folder;
}

void scratch_remove(char *folder)
{
    if (!remove_folder(folder))
        warn("%s", folder);
    kp_free(folder);
}

void print_heading(const struct bench *bench, const char *title)
{
    printf("\n%-36s", title);
    for (uint32_t side = 0; side < bench->side_count; side++)
        printf(" %10s", bench->names[side]);
    printf("%s\n", bench->runner_count > 1 ? "     ratio" : "");
}

json_t *report_row(const struct bench *bench, const char *name, const double *figures)
{
    json_t *row = json_object();

    printf("  %-34s", name);
    for (uint32_t side = 0; side < bench->side_count; side++) {
        printf(" %10.4f", figures[side]);
        json_object_set_new(row, bench->names[side], json_real(figures[side]));
    }
    if (bench->runner_count > 1 && figures[0] > 0) {
        printf(" %8.2fx", figures[1] / figures[0]);
        json_object_set_new(row, "ratio", json_real(figures[1] / figures[0]));
    }
    printf("\n");
    return row;
}

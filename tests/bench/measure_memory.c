/* The bandwidth of the host's memory, by the C library's loops on all processors. */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

#define PARTS 16
#define ROUNDS 7
#define LINE 64

/* Two arrays of PARTS parts each. */
struct arrays {
    char *to, *from;
    size_t part;
};

static void read_part(size_t index, void *data)
{
    const struct arrays *arrays = data;

    if (memchr(arrays->from + index * arrays->part, 0, arrays->part))
        errx(1, "the memory does not hold what was written");
}

static void copy_part(size_t index, void *data)
{
    const struct arrays *arrays = data;

    memcpy(arrays->to + index * arrays->part, arrays->from + index * arrays->part, arrays->part);
}

/* Unlike a copy, this writes only lines that it has just read. */
static void update_part(size_t index, void *data)
{
    const struct arrays *arrays = data;
    char *part = arrays->to + index * arrays->part;

    memmove(part, part + LINE, arrays->part - LINE);
}

json_t *measure_memory(const struct bench *bench)
{
    static const struct {
        const char *name;
        void (*work)(size_t index, void *data);
        int accesses; /* of each byte */
    } loops[] = {{"read", read_part, 1}, {"copy", copy_part, 2}, {"update", update_part, 2}};
    size_t bytes = job_pick(&(struct job){.size = bench->size}, 1 << 16, 1 << 27, 1 << 28);
    struct arrays arrays = {kp_allocate(bytes, 1), kp_allocate(bytes, 1), bytes / PARTS};
    json_t *rows = json_object();

    memset(arrays.from, 1, bytes);
    memset(arrays.to, 1, bytes);
    printf("\nThe host's memory, GB/s\n");
    for (size_t i = 0; i < KP_COUNT_OF(loops); i++) {
        double samples[ROUNDS];

        for (size_t round = 0; round < ROUNDS; round++) {
            double start = now();

            in_parallel(PARTS, loops[i].work, &arrays);
            samples[round] = 1e-9 * loops[i].accesses * bytes / (now() - start);
        }

        double rate = median(samples, ROUNDS);

        printf("  %-34s %10.1f\n", loops[i].name, rate);
        json_object_set_new(rows, loops[i].name, json_real(rate));
    }
    kp_free(arrays.to);
    kp_free(arrays.from);
    return rows;
}

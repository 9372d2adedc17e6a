/* How kernpipe's compile time grows, from a generated kernel to one ten times longer. */
#include "bench.h"

#include <err.h>
#include <stdio.h>
#include <string.h>

#define THREADS 64
#define ROUNDS 3

/* Writes one step of a kernel, and does the same to each thread's `x`. */
typedef void step_writer(FILE *file, uint32_t step, const uint32_t *in, uint32_t *x);

static void write_arithmetic(FILE *file, uint32_t step, const uint32_t *in, uint32_t *x)
{
    fprintf(file, "x = (x ^ x >> %u) * %uu + in[t + %u];\n", 1 + step % 13, 2 * step + 3, step);
    for (uint32_t t = 0; t < THREADS; t++)
        x[t] = (x[t] ^ x[t] >> (1 + step % 13)) * (2 * step + 3) + in[t + step];
}

static void write_branch(FILE *file, uint32_t step, const uint32_t *in, uint32_t *x)
{
    fprintf(file, "if (x >> %u & 1) x += in[t + %u]; else x = x * 5 + 1;\n", step % 32, step);
    for (uint32_t t = 0; t < THREADS; t++)
        x[t] = x[t] >> step % 32 & 1 ? x[t] + in[t + step] : x[t] * 5 + 1;
}

static void write_barriers(FILE *file, uint32_t step, const uint32_t *in, uint32_t *x)
{
    uint32_t s[THREADS];

    fprintf(file,
            "if (in[%u] & 1) { s[t] = x; barrier(CLK_LOCAL_MEM_FENCE);\n"
            "    x = x * 3 + s[t ^ %u]; barrier(CLK_LOCAL_MEM_FENCE); }\n",
            step, step % THREADS);
    memcpy(s, x, sizeof s);
    for (uint32_t t = 0; t < THREADS && (in[step] & 1); t++)
        x[t] = x[t] * 3 + s[t ^ step % THREADS];
}

static void generate(struct job *job, const char *folder, step_writer *write_step, uint32_t steps)
{
    const struct extent grid = {1, 1}, block = {THREADS, 1};
    struct array *in = job_array(job, ELEMENT_UINT, THREADS + steps);
    struct array *out = job_output(job, ELEMENT_UINT, THREADS, 0);
    char *path = kp_format("%s/generated.cl", folder);
    FILE *file = fopen(path, "w");
    uint32_t x[THREADS];

    if (!file)
        err(1, "%s", path);
    for (size_t i = 0; i < in->count; i++)
        in->uints[i] = job_random(job);
    memcpy(x, in->uints, sizeof x);
    fprintf(file,
            "kernel void generated(global const uint *in, global uint *out) {\n"
            "local uint s[%d];\nint t = get_local_id(0);\nuint x = in[t];\n",
            THREADS);
    for (uint32_t step = 0; step < steps; step++)
        write_step(file, step, in->uints, x);
    fprintf(file, "out[t] = x;\n}\n");
    if (fclose(file) != 0)
        err(1, "%s", path);
    for (uint32_t t = 0; t < THREADS; t++)
        out->expected[t] = x[t];
    LAUNCH(job, "generated", grid, block, ARRAY(in), ARRAY(out));
    kp_free(path);
}

static double compile_ms(const struct bench *bench, step_writer *write_step, uint32_t steps)
{
    struct job job = {0};
    double samples[ROUNDS];

    generate(&job, bench->folder, write_step, steps);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        double start = now();
        struct instance instance = instance_load(bench, 0, "generated", &job);

        instance_fill(&instance);
        instance_run(&instance);
        samples[round] = 1e3 * (now() - start);
        instance_check(&instance);
        instance_release(&instance);
    }
    job_free(&job);
    return median(samples, ROUNDS);
}

json_t *measure_growth(const struct bench *bench)
{
    static const struct {
        const char *name;
        step_writer *write_step;
        uint32_t steps;
    } kinds[] = {
        {"arithmetic", write_arithmetic, 100},
        {"branches", write_branch, 50},
        {"barriers", write_barriers, 20},
    };
    char *folder = scratch_create();
    struct bench generated = *bench;
    json_t *rows = json_object();

    generated.folder = folder;
    generated.extension = "cl";
    generated.options.no_cache = true;
    kernpipe_runner.open(&generated.options);
    printf("\n%-25s %10s %10s %10s %9s\n", "Compile time, ms", "steps", "once", "ten times",
           "growth");
    for (size_t i = 0; i < KP_COUNT_OF(kinds); i++) {
        uint32_t steps = kinds[i].steps * (uint32_t[]){1, 10, 40}[bench->size] / 10;
        double once = compile_ms(&generated, kinds[i].write_step, steps);
        double tenfold = compile_ms(&generated, kinds[i].write_step, 10 * steps);

        printf("  %-23s %10u %10.3f %10.3f %8.2fx\n", kinds[i].name, steps, once, tenfold,
               tenfold / once);
        json_object_set_new(rows, kinds[i].name,
                            json_pack("{si sf sf sf}", "steps", (int)steps, "once_ms", once,
                                      "ten_times_ms", tenfold, "growth", tenfold / once));
    }
    kernpipe_runner.close();
    scratch_remove(folder);
    return rows;
}

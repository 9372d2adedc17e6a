/* The kernels in kernels/more, which keep the GPU's tuning from being fitted to the others. */
#include "job.h"

#include <math.h>

static const struct extent line = {256, 1}, square = {16, 16};

static void relu(struct job *job)
{
    uint32_t n = job_pick(job, 1000, 1 << 22, 1 << 25);
    struct array *in = job_random_floats(job, n, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, n, 0);

    for (uint32_t i = 0; i < n; i++)
        out->expected[i] = in->floats[i] > 0 ? in->floats[i] : 0;
    LAUNCH(job, "relu", job_cover(n, 1, line), line, ARRAY(in), ARRAY(out), INT(n));
}

static void brighten(struct job *job)
{
    uint32_t n = job_pick(job, 1001, 1 << 22, 1 << 26);
    struct array *in = job_array(job, ELEMENT_BYTE, n);
    struct array *out = job_output(job, ELEMENT_BYTE, n, 0);

    for (uint32_t i = 0; i < n; i++) {
        in->octets[i] = job_random(job) >> 24;
        out->expected[i] = in->octets[i] < 215 ? in->octets[i] + 40 : 255;
    }
    LAUNCH(job, "brighten", job_cover(n, 1, line), line, ARRAY(in), ARRAY(out), INT(40), INT(n));
}

static void strided_update(struct job *job)
{
    const struct extent grid = {job_pick(job, 2, 256, 1024), 1};
    uint32_t n = job_pick(job, 9999, 1 << 22, 1 << 25);
    struct array *x = job_random_floats(job, n, -1, 1);
    struct array *y = job_random_floats(job, n, -1, 1);
    double *expected = job_update(y, 1e-6);

    for (uint32_t i = 0; i < n; i++)
        expected[i] = 0.5 * y->floats[i] + x->floats[i];
    LAUNCH(job, "strided_update", grid, line, ARRAY(x), ARRAY(y), FLOAT(0.5f), INT(n));
}

static void add_float4(struct job *job)
{
    size_t n = job_pick(job, 1000, 1 << 20, 1 << 23);
    struct array *a = job_random_floats(job, 4 * n, -1, 1);
    struct array *b = job_random_floats(job, 4 * n, -1, 1);
    struct array *c = job_output(job, ELEMENT_FLOAT, 4 * n, 1e-6);

    for (size_t i = 0; i < 4 * n; i++)
        c->expected[i] = (double)a->floats[i] + b->floats[i];
    LAUNCH(job, "add_float4", job_cover(n, 1, line), line, ARRAY(a), ARRAY(b), ARRAY(c), INT(n));
}

static void dot_product(struct job *job)
{
    uint32_t n = job_pick(job, 1000, 1 << 22, 1 << 25);
    struct extent grid = job_cover(n, 1, line);
    struct array *a = job_random_floats(job, n, 0, 1);
    struct array *b = job_random_floats(job, n, 0, 1);
    struct array *sums = job_output(job, ELEMENT_FLOAT, grid.x, 1e-5);

    for (uint32_t i = 0; i < n; i++)
        sums->expected[i / line.x] += (double)a->floats[i] * b->floats[i];
    LAUNCH(job, "dot_product", grid, line, ARRAY(a), ARRAY(b), ARRAY(sums), INT(n));
}

static void matrix_vector(struct job *job)
{
    const struct extent block = {32, 8};
    size_t rows = job_pick(job, 16, 2048, 8192), columns = job_pick(job, 700, 2000, 8000);
    const struct extent grid = {rows / block.y, 1};
    struct array *a = job_random_floats(job, rows * columns, -1, 1);
    struct array *x = job_random_floats(job, columns, -1, 1);
    struct array *y = job_output(job, ELEMENT_FLOAT, rows, 1e-4);

    for (size_t row = 0; row < rows; row++)
        for (size_t i = 0; i < columns; i++)
            y->expected[row] += (double)a->floats[row * columns + i] * x->floats[i];
    LAUNCH(job, "matrix_vector", grid, block, ARRAY(a), ARRAY(x), ARRAY(y), INT(columns));
}

static void plain_transpose(struct job *job)
{
    size_t n = job_pick(job, 45, 2048, 6000);
    struct array *in = job_random_floats(job, n * n, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, n * n, 0);

    for (size_t y = 0; y < n; y++)
        for (size_t x = 0; x < n; x++)
            out->expected[y * n + x] = in->floats[x * n + y];
    LAUNCH(job, "plain_transpose", job_cover(n, n, square), square, ARRAY(in), ARRAY(out), INT(n));
}

static void moving_sum(struct job *job)
{
    const uint32_t halo = 16;
    uint32_t n = job_pick(job, 1024, 1 << 22, 1 << 25);
    struct array *in = job_random_floats(job, n + halo, 0, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, n, 1e-5);
    double sum = 0;

    for (uint32_t i = 0; i < halo; i++)
        sum += in->floats[i];
    for (uint32_t i = 0; i < n; i++) {
        out->expected[i] = sum + in->floats[i + halo];
        sum = out->expected[i] - in->floats[i];
    }
    LAUNCH(job, "moving_sum", job_cover(n, 1, line), line, ARRAY(in), ARRAY(out));
}

static void nearest_centre(struct job *job)
{
    const size_t count = 24, dimensions = 19;
    size_t n = job_pick(job, 300, 1 << 16, 1 << 20);
    struct array *points = job_random_floats(job, dimensions * n, 0, 1);
    struct array *centres = job_random_floats(job, count * dimensions, 0, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, n, 1e-5);

    job_sample(job, out, 1);
    for (size_t i = 0; i < n; i += out->period) {
        out->expected[i] = INFINITY;
        for (size_t c = 0; c < count; c++) {
            double distance = 0;

            for (size_t d = 0; d < dimensions; d++) {
                double apart = points->floats[d * n + i] - centres->floats[c * dimensions + d];

                distance += apart * apart;
            }
            out->expected[i] = fmin(out->expected[i], distance);
        }
    }
    LAUNCH(job, "nearest_centre", job_cover(n, 1, line), line, ARRAY(points), ARRAY(centres),
           ARRAY(out), INT(n), INT(count), INT(dimensions));
}

static void matmul_registers(struct job *job)
{
    const struct extent tile = {64, 64};
    size_t n = job_pick(job, 128, 512, 2048);
    struct array *a = job_random_floats(job, n * n, -1, 1);
    struct array *b = job_random_floats(job, n * n, -1, 1);
    struct array *c = job_output(job, ELEMENT_FLOAT, n * n, 1e-4);

    multiply_squares(job, n);
    LAUNCH(job, "matmul_registers", job_cover(n, n, tile), square, ARRAY(a), ARRAY(b), ARRAY(c),
           INT(n));
}

const struct workload more_workloads[] = {
    {"more/relu", relu},
    {"more/brighten", brighten},
    {"more/strided_update", strided_update},
    {"more/add_float4", add_float4},
    {"more/dot_product", dot_product},
    {"more/matrix_vector", matrix_vector},
    {"more/plain_transpose", plain_transpose},
    {"more/moving_sum", moving_sum},
    {"more/nearest_centre", nearest_centre},
    {"more/matmul_registers", matmul_registers},
    {NULL, NULL},
};

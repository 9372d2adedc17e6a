/* The inputs, launches and right results of each kernel in kernels/. */
#include "job.h"

#include <math.h>

static const struct extent line = {256, 1}, square = {16, 16};

struct extent job_cover(uint32_t width, uint32_t height, struct extent tile)
{
    return (struct extent){(width + tile.x - 1) / tile.x, (height + tile.y - 1) / tile.y};
}

static void saxpy(struct job *job)
{
    uint32_t n = job_pick(job, 1000, 1 << 22, 1 << 26);
    struct array *x = job_random_floats(job, n, -1, 1);
    struct array *y = job_random_floats(job, n, -1, 1);
    double *expected = job_update(y, 1e-6);

    for (uint32_t i = 0; i < n; i++)
        expected[i] = 2.5 * x->floats[i] + y->floats[i];
    LAUNCH(job, "saxpy", job_cover(n, 1, line), line, INT(n), FLOAT(2.5f), ARRAY(x), ARRAY(y));
}

void multiply_squares(struct job *job, size_t n)
{
    struct array *a = job->arrays, *b = a + 1, *c = a + 2;

    job_sample(job, c, n);
    for (size_t row = 0; row < n; row += c->period)
        for (size_t i = 0; i < n; i++)
            for (size_t column = 0; column < n; column++)
                c->expected[row * n + column] +=
                    (double)a->floats[row * n + i] * b->floats[i * n + column];
}

size_t product_side;

static void matmul(struct job *job, const char *kernel)
{
    size_t n = product_side ? product_side : job_pick(job, 45, 512, 2048);
    struct array *a = job_random_floats(job, n * n, -1, 1);
    struct array *b = job_random_floats(job, n * n, -1, 1);
    struct array *c = job_output(job, ELEMENT_FLOAT, n * n, 1e-4);

    multiply_squares(job, n);
    LAUNCH(job, kernel, job_cover(n, n, square), square, ARRAY(a), ARRAY(b), ARRAY(c), INT(n),
           INT(n), INT(n));
}

static void matmul_naive(struct job *job)
{
    matmul(job, "matmul_naive");
}

static void matmul_tiled(struct job *job)
{
    matmul(job, "matmul_tiled");
}

static void transpose(struct job *job)
{
    const struct extent tile = {32, 32}, block = {32, 8};
    size_t width = job_pick(job, 70, 2048, 8192), height = job_pick(job, 45, 2048, 8192);
    struct array *in = job_random_floats(job, width * height, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, width * height, 0);

    job_sample(job, out, height);
    for (size_t x = 0; x < width; x += out->period)
        for (size_t y = 0; y < height; y++)
            out->expected[x * height + y] = in->floats[y * width + x];
    LAUNCH(job, "transpose", job_cover(width, height, tile), block, ARRAY(in), ARRAY(out),
           INT(width), INT(height));
}

static void stencil(struct job *job)
{
    size_t width = job_pick(job, 70, 2048, 8192), height = job_pick(job, 45, 2048, 4096);
    struct array *in = job_random_floats(job, width * height, 0, 100);
    struct array *out = job_output(job, ELEMENT_FLOAT, width * height, 1e-5);
    const float *v = in->floats;

    for (size_t i = 0; i < in->count; i++)
        out->expected[i] = v[i];
    for (size_t y = 1; y + 1 < height; y++)
        for (size_t i = y * width + 1; i < (y + 1) * width - 1; i++)
            out->expected[i] =
                0.5 * v[i] + 0.125 * ((double)v[i - 1] + v[i + 1] + v[i - width] + v[i + width]);
    LAUNCH(job, "stencil", job_cover(width, height, square), square, ARRAY(in), ARRAY(out),
           INT(width), INT(height), FLOAT(0.125f));
}

static int clamp_index(int i, int count)
{
    if (i < 0)
        return 0;
    return i < count ? i : count - 1;
}

static void convolution(struct job *job)
{
    const int radius = 3, side = 2 * radius + 1;
    int width = job_pick(job, 70, 1024, 4096), height = job_pick(job, 45, 1024, 4096);
    struct array *in = job_random_floats(job, width * height, 0, 1);
    struct array *filter = job_random_floats(job, side * side, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, width * height, 1e-4);

    job_sample(job, out, width);
    for (int y = 0; y < height; y += out->period) {
        for (int tap = 0; tap < side * side; tap++) {
            const float *row = in->floats + clamp_index(y + tap / side - radius, height) * width;
            int shift = tap % side - radius;

            for (int x = 0; x < width; x++)
                out->expected[y * width + x] +=
                    (double)filter->floats[tap] * row[clamp_index(x + shift, width)];
        }
    }
    LAUNCH(job, "convolution", job_cover(width, height, square), square, ARRAY(in), ARRAY(filter),
           ARRAY(out), INT(width), INT(height), INT(radius));
}

static void reduction(struct job *job)
{
    uint32_t n = job_pick(job, 3000, 1 << 22, 1 << 26);
    struct extent grid = job_cover(n, 1, (struct extent){512, 1});
    struct array *in = job_random_floats(job, n, 0, 1);
    struct array *sums = job_output(job, ELEMENT_FLOAT, grid.x, 1e-5);

    for (uint32_t i = 0; i < n; i++)
        sums->expected[i / 512] += in->floats[i];
    LAUNCH(job, "reduction", grid, line, ARRAY(in), ARRAY(sums), INT(n));
}

static void softmax(struct job *job)
{
    const struct extent grid = {job_pick(job, 5, 2048, 16384), 1};
    size_t columns = job_pick(job, 300, 1024, 2048);
    struct array *in = job_random_floats(job, grid.x * columns, -8, 8);
    struct array *out = job_output(job, ELEMENT_FLOAT, in->count, 1e-5);

    for (size_t start = 0; start < in->count; start += columns) {
        double sum = 0;

        for (size_t i = start; i < start + columns; i++)
            sum += out->expected[i] = exp((double)in->floats[i]);
        for (size_t i = start; i < start + columns; i++)
            out->expected[i] /= sum;
    }
    LAUNCH(job, "softmax", grid, line, ARRAY(in), ARRAY(out), INT(columns));
}

static const float softening = 0.01f;

static void accelerate(size_t body, const struct array *bodies, const struct array *out)
{
    const float *self = bodies->floats + 4 * body, *end = bodies->floats + bodies->count;
    double sums[3] = {0};

    for (const float *other = bodies->floats; other < end; other += 4) {
        double d[3] = {other[0] - self[0], other[1] - self[1], other[2] - self[2]};
        double squared = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + softening;
        double pull = other[3] / (squared * sqrt(squared));

        for (size_t axis = 0; axis < 3; axis++)
            sums[axis] += d[axis] * pull;
    }
    for (size_t axis = 0; axis < 3; axis++)
        out->expected[4 * body + axis] = sums[axis];
}

static void nbody(struct job *job)
{
    size_t n = job_pick(job, 300, 4096, 65536);
    struct array *bodies = job_random_floats(job, 4 * n, 0, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, 4 * n, 1e-4);

    job_sample(job, out, 4);
    for (size_t body = 0; body < n; body += out->period)
        accelerate(body, bodies, out);
    LAUNCH(job, "nbody", job_cover(n, 1, line), line, ARRAY(bodies), ARRAY(out), INT(n),
           FLOAT(softening));
}

static void mandelbrot(struct job *job)
{
    const uint32_t limit = 256;
    uint32_t side = job_pick(job, 70, 1024, 4096);
    float spacing = 3.0f / side;
    struct array *counts = job_output(job, ELEMENT_UINT, side * side, 0);

    /* Near the set's edge, whether products are contracted changes the count. */
    counts->stray_rate = 0.005;
    job_sample(job, counts, 1);
    for (uint32_t i = 0; i < counts->count; i += counts->period) {
        uint32_t column = i % side, row = i / side, count = 0;
        double cx = -2.0 + column * (double)spacing, cy = -1.5 + row * (double)spacing;

        for (double x = 0, y = 0; count < limit && x * x + y * y <= 4; count++) {
            double next = x * x - y * y + cx;

            y = 2 * x * y + cy;
            x = next;
        }
        counts->expected[i] = count;
    }
    LAUNCH(job, "mandelbrot", job_cover(side, side, square), square, ARRAY(counts), INT(side),
           INT(side), FLOAT(-2.0f), FLOAT(-1.5f), FLOAT(spacing), INT(limit));
}

static void black_scholes(struct job *job)
{
    const float rate = 0.02f, volatility = 0.3f;
    uint32_t n = job_pick(job, 1000, 1 << 20, 1 << 24);
    struct array *prices = job_random_floats(job, n, 5, 30);
    struct array *strikes = job_random_floats(job, n, 1, 100);
    struct array *years = job_random_floats(job, n, 0.25f, 10);
    struct array *calls = job_output(job, ELEMENT_FLOAT, n, 1e-4);
    struct array *puts = job_output(job, ELEMENT_FLOAT, n, 1e-4);

    job_sample(job, calls, 1);
    job_sample(job, puts, 1);
    for (uint32_t i = 0; i < n; i += calls->period) {
        double price = prices->floats[i], term = years->floats[i];
        double discounted = strikes->floats[i] * exp(-rate * term);
        double spread = volatility * sqrt(term);
        double d = log(price / discounted) / spread + spread / 2;

        calls->expected[i] =
            (price * erfc(-d * M_SQRT1_2) - discounted * erfc((spread - d) * M_SQRT1_2)) / 2;
        puts->expected[i] = calls->expected[i] + discounted - price;
    }
    LAUNCH(job, "black_scholes", job_cover(n, 1, line), line, ARRAY(prices), ARRAY(strikes),
           ARRAY(years), ARRAY(calls), ARRAY(puts), FLOAT(rate), FLOAT(volatility), INT(n));
}

static void histogram(struct job *job)
{
    const struct extent grid = {job_pick(job, 3, 256, 2048), 1};
    uint32_t n = job_pick(job, 5000, 1 << 23, 1 << 28);
    struct array *data = job_array(job, ELEMENT_BYTE, n);
    struct array *bins = job_array(job, ELEMENT_UINT, 256);
    double *expected = job_update(bins, 0);

    for (uint32_t i = 0; i < n; i++) {
        data->octets[i] = job_random(job) >> 24;
        expected[data->octets[i]]++;
    }
    LAUNCH(job, "histogram", grid, line, ARRAY(data), ARRAY(bins), INT(n));
}

/* Rows have 1 to 31 entries, scattered over a band of 4,096 columns round the diagonal. */
static void spmv(struct job *job)
{
    uint32_t rows = job_pick(job, 300, 1 << 18, 1 << 21);
    struct array *starts = job_array(job, ELEMENT_UINT, rows + 1);

    for (uint32_t row = 0; row < rows; row++)
        starts->uints[row + 1] = starts->uints[row] + 1 + job_random(job) % 31;

    struct array *columns = job_array(job, ELEMENT_UINT, starts->uints[rows]);
    struct array *values = job_random_floats(job, columns->count, -1, 1);
    struct array *x = job_random_floats(job, rows, -1, 1);
    struct array *y = job_output(job, ELEMENT_FLOAT, rows, 1e-5);

    for (uint32_t row = 0; row < rows; row++) {
        uint32_t first = starts->uints[row], end = starts->uints[row + 1];
        uint32_t gap = 4096 / (end - first);

        for (uint32_t i = first; i < end; i++) {
            columns->uints[i] = (row - 2048 + (i - first) * gap + job_random(job) % gap) % rows;
            y->expected[row] += (double)values->floats[i] * x->floats[columns->uints[i]];
        }
    }
    LAUNCH(job, "spmv", job_cover(rows, 1, line), line, ARRAY(starts), ARRAY(columns),
           ARRAY(values), ARRAY(x), ARRAY(y), INT(rows));
}

static void bitonic_sort(struct job *job)
{
    uint32_t n = job_pick(job, 1024, 1 << 18, 1 << 22);
    struct extent grid = job_cover(n, 1, line);
    struct array *keys = job_array(job, ELEMENT_UINT, n);
    double *expected = job_update(keys, 0);
    uint32_t key = 0;

    /* Rising keys, dealt out in a random order. */
    for (uint32_t i = 0; i < n; i++) {
        uint32_t place = job_random(job) % (i + 1);

        key += job_random(job) % (UINT32_MAX / n);
        expected[i] = key;
        keys->uints[i] = keys->uints[place];
        keys->uints[place] = key;
    }
    LAUNCH(job, "bitonic_block", grid, line, ARRAY(keys), INT(2), INT(line.x));
    for (uint32_t size = 2 * line.x; size <= n; size *= 2) {
        for (uint32_t stride = size / 2; stride >= line.x; stride /= 2)
            LAUNCH(job, "bitonic_step", grid, line, ARRAY(keys), INT(size), INT(stride));
        LAUNCH(job, "bitonic_block", grid, line, ARRAY(keys), INT(size), INT(size));
    }
}

/* Three levels of blocks of 256 cover 2^24 elements. */
static void scan(struct job *job)
{
    uint32_t n = job_pick(job, 1000, 1 << 21, 1 << 24), sum = 0;
    struct extent grid = job_cover(n, 1, line), upper = job_cover(grid.x, 1, line), one = {1, 1};
    struct array *in = job_array(job, ELEMENT_UINT, n);
    struct array *out = job_output(job, ELEMENT_UINT, n, 0);
    struct array *totals = job_array(job, ELEMENT_UINT, grid.x);
    struct array *upper_totals = job_array(job, ELEMENT_UINT, upper.x);
    struct array *total = job_output(job, ELEMENT_UINT, 1, 0);

    for (uint32_t i = 0; i < n; i++) {
        in->uints[i] = job_random(job) % 100;
        out->expected[i] = sum += in->uints[i];
    }
    total->expected[0] = sum;
    LAUNCH(job, "scan_blocks", grid, line, ARRAY(in), ARRAY(out), ARRAY(totals), INT(n));
    LAUNCH(job, "scan_blocks", upper, line, ARRAY(totals), ARRAY(totals), ARRAY(upper_totals),
           INT(grid.x));
    LAUNCH(job, "scan_blocks", one, line, ARRAY(upper_totals), ARRAY(upper_totals), ARRAY(total),
           INT(upper.x));
    LAUNCH(job, "add_totals", upper, line, ARRAY(totals), ARRAY(upper_totals), INT(grid.x));
    LAUNCH(job, "add_totals", grid, line, ARRAY(out), ARRAY(totals), INT(n));
}

static void layer_norm(struct job *job)
{
    const float epsilon = 1e-5f;
    const struct extent grid = {job_pick(job, 5, 2048, 16384), 1};
    size_t columns = job_pick(job, 300, 1024, 2048);
    struct array *in = job_random_floats(job, grid.x * columns, -2, 4);
    struct array *gamma = job_random_floats(job, columns, 0.5f, 1.5f);
    struct array *beta = job_random_floats(job, columns, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, in->count, 1e-5);

    for (size_t start = 0; start < in->count; start += columns) {
        const float *x = in->floats + start;
        double mean = 0, variance = 0;

        for (size_t i = 0; i < columns; i++)
            mean += (double)x[i] / columns;
        for (size_t i = 0; i < columns; i++)
            variance += (x[i] - mean) * (x[i] - mean) / columns;
        for (size_t i = 0; i < columns; i++)
            out->expected[start + i] =
                (x[i] - mean) / sqrt(variance + epsilon) * gamma->floats[i] + beta->floats[i];
    }
    LAUNCH(job, "layer_norm", grid, line, ARRAY(in), ARRAY(gamma), ARRAY(beta), ARRAY(out),
           INT(columns), FLOAT(epsilon));
}

static void stencil_3d(struct job *job)
{
    size_t side = job_pick(job, 21, 160, 352), plane = side * side;
    struct array *in = job_random_floats(job, side * plane, 0, 1);
    struct array *out = job_array(job, ELEMENT_FLOAT, in->count);
    double *expected = job_update(out, 1e-5);
    const float *v = in->floats;

    for (size_t z = 1; z + 1 < side; z++)
        for (size_t row = z * plane + side; row < (z + 1) * plane - side; row += side)
            for (size_t i = row + 1; i < row + side - 1; i++)
                expected[i] = (double)v[i - 1] + v[i + 1] + v[i - side] + v[i + side] +
                              v[i - plane] + v[i + plane] - 6.0 * v[i];
    LAUNCH(job, "stencil_3d", job_cover(side, side, square), square, ARRAY(in), ARRAY(out),
           INT(side));
}

/* Each vertex has 1 to 15 edges to anywhere. The search starts from one vertex in 256. */
static void graph_step(struct job *job)
{
    uint32_t n = job_pick(job, 1000, 1 << 18, 1 << 21);
    struct array *starts = job_array(job, ELEMENT_UINT, n + 1);

    for (uint32_t vertex = 0; vertex < n; vertex++)
        starts->uints[vertex + 1] = starts->uints[vertex] + 1 + job_random(job) % 15;

    struct array *neighbours = job_array(job, ELEMENT_UINT, starts->uints[n]);
    struct array *depths = job_array(job, ELEMENT_UINT, n);
    double *expected = job_update(depths, 0);

    for (size_t edge = 0; edge < neighbours->count; edge++)
        neighbours->uints[edge] = (uint64_t)job_random(job) * n >> 32;
    for (uint32_t vertex = 0; vertex < n; vertex++)
        expected[vertex] = depths->uints[vertex] = vertex % 256 ? UINT32_MAX : 0;
    for (uint32_t level = 0; level < 4; level++) {
        for (uint32_t vertex = 0; vertex < n; vertex++) {
            uint32_t end = expected[vertex] == level ? starts->uints[vertex + 1] : 0;

            for (uint32_t edge = starts->uints[vertex]; edge < end; edge++)
                if (expected[neighbours->uints[edge]] == UINT32_MAX)
                    expected[neighbours->uints[edge]] = level + 1;
        }
        LAUNCH(job, "graph_step", job_cover(n, 1, line), line, ARRAY(starts), ARRAY(neighbours),
               ARRAY(depths), INT(level), INT(n));
    }
}

static void fft_stage(struct job *job)
{
    const size_t span = 128;
    size_t pairs = job_pick(job, 384, 1 << 20, 1 << 23);
    struct array *in = job_random_floats(job, 4 * pairs, -1, 1);
    struct array *out = job_output(job, ELEMENT_FLOAT, in->count, 1e-5);

    for (size_t i = 0; i < pairs; i++) {
        double angle = -M_PI * (i % span) / span;
        const float *a = in->floats + 2 * i, *b = a + 2 * pairs;
        double turned[] = {b[0] * cos(angle) - b[1] * sin(angle),
                           b[0] * sin(angle) + b[1] * cos(angle)};
        double *low = out->expected + 2 * (2 * i - i % span);

        for (size_t part = 0; part < 2; part++) {
            low[part] = a[part] + turned[part];
            low[2 * span + part] = a[part] - turned[part];
        }
    }
    LAUNCH(job, "fft_stage", job_cover(pairs, 1, line), line, ARRAY(in), ARRAY(out), INT(span),
           INT(pairs));
}

static void monte_carlo(struct job *job)
{
    const uint32_t samples = 250;
    uint32_t n = job_pick(job, 512, 1 << 16, 1 << 21);
    struct array *hits = job_output(job, ELEMENT_UINT, n, 0);

    job_sample(job, hits, 1);
    for (uint32_t i = 0; i < n; i += hits->period) {
        for (uint32_t sample = 0; sample < samples; sample++) {
            uint32_t bits = i * samples + sample;

            bits = (bits ^ bits >> 16) * 0x9e3779b1u;
            bits = (bits ^ bits >> 13) * 0x85ebca6bu;
            bits ^= bits >> 16;

            uint32_t x = bits & 0x7fff, y = bits >> 17;

            hits->expected[i] += x * x + y * y < 1u << 30;
        }
    }
    LAUNCH(job, "monte_carlo", job_cover(n, 1, line), line, ARRAY(hits), INT(samples));
}

static void cheapest_path(struct job *job)
{
    const struct extent grid = {job_pick(job, 3, 160, 2048), 1};
    const int rows = 100, width = line.x;
    struct array *costs = job_array(job, ELEMENT_UINT, (size_t)grid.x * rows * width);
    struct array *totals = job_output(job, ELEMENT_UINT, (size_t)grid.x * width, 0);

    for (size_t row = 0; row < (size_t)grid.x * rows; row++) {
        double *total = totals->expected + row / rows * width, left = total[0];

        for (int x = 0; x < width; x++) {
            double best = fmin(fmin(left, total[x]), total[clamp_index(x + 1, width)]);

            left = total[x];
            total[x] = best + (costs->uints[row * width + x] = job_random(job) % 10);
        }
    }
    LAUNCH(job, "cheapest_path", grid, line, ARRAY(costs), ARRAY(totals), INT(rows));
}

/* Coordinates are whole numbers, so that distances are exact and ties go one way. */
static void k_means(struct job *job)
{
    const size_t count = 100, dimensions = 8;
    size_t n = job_pick(job, 300, 1 << 16, 1 << 20);
    struct array *points = job_array(job, ELEMENT_FLOAT, n * dimensions);
    struct array *centres = job_array(job, ELEMENT_FLOAT, count * dimensions);
    struct array *labels = job_output(job, ELEMENT_UINT, n, 0);
    struct array *counts = job_array(job, ELEMENT_UINT, count);

    job_update(counts, 0);
    for (size_t i = 0; i < centres->count; i++)
        centres->floats[i] = job_random(job) >> 24;
    for (size_t i = 0; i < n; i++) {
        float *point = points->floats + i * dimensions, best = INFINITY;

        for (size_t d = 0; d < dimensions; d++)
            point[d] = job_random(job) >> 24;
        for (size_t c = 0; c < count; c++) {
            const float *centre = centres->floats + c * dimensions;
            float squares = 0;

            for (size_t d = 0; d < dimensions; d++)
                squares += (point[d] - centre[d]) * (point[d] - centre[d]);
            if (squares < best) {
                best = squares;
                labels->expected[i] = c;
            }
        }
        counts->expected[(size_t)labels->expected[i]]++;
    }
    LAUNCH(job, "k_means", job_cover(n, 1, line), line, ARRAY(points), ARRAY(centres),
           ARRAY(labels), ARRAY(counts), INT(count), INT(n));
}

const struct workload workloads[] = {
    {"saxpy", saxpy},
    {"matmul_naive", matmul_naive},
    {"matmul_tiled", matmul_tiled},
    {"transpose", transpose},
    {"stencil", stencil},
    {"convolution", convolution},
    {"reduction", reduction},
    {"softmax", softmax},
    {"nbody", nbody},
    {"mandelbrot", mandelbrot},
    {"black_scholes", black_scholes},
    {"histogram", histogram},
    {"spmv", spmv},
    {"bitonic_sort", bitonic_sort},
    {"scan", scan},
    {"layer_norm", layer_norm},
    {"stencil_3d", stencil_3d},
    {"graph_step", graph_step},
    {"fft_stage", fft_stage},
    {"monte_carlo", monte_carlo},
    {"cheapest_path", cheapest_path},
    {"k_means", k_means},
    {NULL, NULL},
};

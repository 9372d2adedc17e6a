// Other ways to index, guard and loop.
#include <cuda_fp16.h>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

// CASE 3 64: f32[1003] f32[1100] 2.5 1001 => to element-wise
__global__ void grid_stride(const float *x, float *y, float a, size_t n)
{
    for (size_t i = INDEX; i < n; i += blockDim.x * gridDim.x)
        y[i] = a * x[i] + y[i];
}

// CASE 7 256: f32[37*45] f32[45] f32[45*37] 37 45 => to element-wise
__global__ void flat_transpose(const float *in, const float *bias, float *out, int rows, int columns)
{
    int i = INDEX;
    if (i < rows * columns)
        out[i % columns * rows + i / columns] = in[i] + bias[i % columns];
}

// CASE 2 64: i32[101] i32[101] 101 => to element-wise
__global__ void reverse(const int *in, int *out, int n)
{
    int i = INDEX;
    if (i < n)
        out[n - 1 - i] = in[i] * 3 + i;
}

// CASE 5 256: f32[3*17*19] f32[3*23*19] f32[23] f32[3*17*23] 3 17 23 19 => 1 product
__global__ void batched_with_epilogue(const float *a, const float *bt, const float *bias, float *c,
                                      int batch, int m, int n, int k)
{
    int id = INDEX, j = id % n, i = id / n % m, b = id / (m * n);
    if (b >= batch)
        return;
    float sum = bias[j];
    for (int l = 0; l < k; l++)
        sum += a[(b * m + i) * k + l] * bt[(b * n + j) * k + l];
    c[id] = fmaxf(sum, 0.0f);
}

// CASE 2,2 16,16: f16[24*20] f16[24*28] f32[20*28] 20 28 24 => 1 product
__global__ void halves_by_columns(const __half *a, const __half *b, float *c, int m, int n, int k)
{
    int i = INDEX, j = blockIdx.y * blockDim.y + threadIdx.y;
    if (i < m && j < n) {
        const __half *x = a + i, *y = b + j * k;
        float sum = 0;
        for (int l = k; l > 0; l--, x += m, y++)
            sum += __half2float(*x) * __half2float(*y);
        c[j * m + i] = sum;
    }
}

// CASE 1,1 16,16: i8[13*20] i8[20*11] i32[13*11] 13 11 20 => 1 product
__global__ void whole_numbers(const char *a, const char *b, int *c, int m, int n, int k)
{
    int j = threadIdx.x, i = threadIdx.y;
    if (i < m && j < n)
        for (int l = 0; l < k; l++)
            c[i * n + j] -= a[i * k + l] * b[l * n + j];
}

// CASE 6 128: f32[3*11*13] f32[5*3*3*3] f32[5*11*13] 3 5 11 13 => 1 product
__global__ void padded_convolution(const float *in, const float *w, float *out, int channels, int filters,
                                   int height, int width)
{
    int id = INDEX, x = id % width, y = id / width % height, f = id / width / height;
    if (f >= filters)
        return;
    float sum = 0;
    for (int c = 0; c < channels; c++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                bool inside = (unsigned)(y + dy) < height && (unsigned)(x + dx) < width;
                sum += (inside ? in[(c * height + y + dy) * width + x + dx] : 0.0f) *
                       w[((f * channels + c) * 3 + dy + 1) * 3 + dx + 1];
            }
    out[id] = sum;
}

__constant__ float unused = 7, taps[5] = {1, -2, 3, -4, 5};

// CASE 2 64: f32[101] f32[101] null 101 => gather
__global__ void clamped_filter(const float *in, float *out, const float *bias, int n)
{
    int i = INDEX;
    if (i >= n)
        return;
    float sum = bias ? bias[i] : 0.0f;
    for (int d = 0; d < 5; d++) {
        int at = i + d - 2;
        at = at < 0 ? 0 : at >= n ? n - 1 : at;
        sum += taps[d] * in[at];
    }
    out[i] = sum;
}

// CASE 1,1 8,8: f32[14*16] f32[7*8] 7 8 => 1 reduction
__global__ void max_pool(const float *in, float *out, int height, int width)
{
    int x = threadIdx.x, y = threadIdx.y;
    if (y >= height)
        return;
    float best = -INFINITY;
    for (int i = 0; i < 4; i++) {
        float value = in[(2 * y + i / 2) * 2 * width + 2 * x + i % 2];
        if (value > best)
            best = value;
    }
    out[y * width + x] = best;
}

// CASE 30 16: f32[50*12] i32[30]<50 f32[30*12] 12 => 1 gather
__global__ void embedding(const float *table, const int *rows, float *out, int width)
{
    if (threadIdx.x < width)
        out[blockIdx.x * width + threadIdx.x] = table[rows[blockIdx.x] * width + threadIdx.x];
}

// CASE 2 64: f32[101] order[101] f32[120] 101 => 1 scatter
__global__ void permute(const float *in, const int *to, float *out, int n)
{
    int i = INDEX;
    if (i < n && in[i] > -0.5f)
        out[to[i]] = in[i];
}

// CASE 2 64: i32[500]<16 i32[16] 500 => 1 scatter
__global__ void count(const int *keys, int *bins, int n)
{
    for (int i = INDEX; i < n; i += 128)
        atomicAdd(&bins[keys[i]], 2);
}

// CASE 2 32: f32[50*70] i32[50] f32[50] 50 70 => 1 loop
__global__ void arg_max(const float *in, int *where, float *what, int rows, int columns)
{
    int row = INDEX, at = 0;
    if (row >= rows)
        return;
    float best = in[row * columns];
    for (int j = 1; j < columns; j++)
        if (in[row * columns + j] > best) {
            best = in[row * columns + j];
            at = j;
        }
    where[row] = at;
    what[row] = best;
}

// CASE 2 64: u32[128] f64[128] 90 => 1 loop
__global__ void uneven_recurrence(unsigned *state, double *out, int most)
{
    unsigned i = INDEX, x = state[i], trips = 0;
    for (; trips < i && trips < most; trips++) {
        x ^= x << 13;
        x = (x ^ x >> 17) * 2654435761u + x / 7;
    }
    state[i] = x;
    out[i] = trips + x / 4294967296.0;
}

// The index wraps, and must be computed as the kernel does.
// CASE 2 64: i32[128] f32[64] f32[128] => gather
__global__ void wrapping_index(int *out, const float *in, float *picked)
{
    unsigned i = INDEX, hash = i * 0x9e3779b9u;
    out[i] = (int)hash / 3 + (hash < 0x40000000u) + (short)(i * 1000) % 7;
    picked[i] = in[hash >> 26];
}

// CASE 1 64: f32[64] f32[64*8] => to element-wise
__global__ void functions(const float *in, float *out)
{
    float x = in[threadIdx.x], *y = out + threadIdx.x * 8;
    y[0] = expf(x) + exp2f(x) + log2f(fabsf(x) + 1);
    y[1] = copysignf(3, x) + truncf(x * 5) + floorf(x * 7);
    y[2] = fmaxf(x, sqrtf(x));
    y[3] = !(logf(x) < -1) ? tanhf(x) : sinf(x);
    y[4] = fmaf(x, x, (unsigned)(x * x * 100));
    y[6] = (int)(x * 100) % 7 + __popc(__float_as_uint(x));
}

// A sum that passes over a NaN beside it, and leaves a negative zero alone.
// CASE 1 32: f32[32*32] f32[32] 32 => reduction
__global__ void masked_garbage(float *a, float *y, int n)
{
    int i = threadIdx.x;
    for (int j = i; j < n; j++)
        a[i * n + j] = NAN;
    for (int j = 0; j < i; j++)
        y[i] += a[i * n + j] * 2;
}

// CASE 1 64: f32[70] f32[64] i32[64] 70 => raised
__global__ void break_on_index(const float *in, float *out, int *trips, int n)
{
    int t = threadIdx.x, i = 0;
    float sum = 0;
    for (; i < 12; i++) {
        if (t + i >= n)
            break;
        sum += in[t + i];
    }
    for (int s = 1; s <= t; s *= 2)
        i += 100;
    out[t] = sum;
    trips[t] = i;
}

// CASE 1 8: i32[16] i32[8] => raised
__global__ void compared_pointers(const int *in, int *out)
{
    const int *at = in + threadIdx.x - 3;
    out[threadIdx.x] = at < in ? -1 : *at;
}

// CASE 3 256: f32[2*3*10*12] f32[2*3*10*12] 2 3 10 12 => to element-wise
__global__ void merge_heads(const float *in, float *out, int batches, int heads, int n, int width)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= batches * heads * n * width)
        return;
    int batch = id / (heads * n * width), rest = id % (heads * n * width);
    int head = rest / (n * width), row = rest % (n * width) / width, column = rest % width;
    out[((batch * n + row) * heads + head) * width + column] = in[id];
}

// CASE 2 32: f32[4*5] f32[4*11] f32[4*16] 5 11 => raised
__global__ void concatenate(const float *left, float *right, float *out, int m, int n)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x, row = id / (m + n), column = id % (m + n);
    const float *from = column < m ? left + row * m : right + row * n - m;
    out[id] = from[column];
}

// CASE 2 32: f32[64] f32[64] f32[64] => raised
__global__ void sort_by_sign(const float *in, float *low, float *high)
{
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    float *to = in[id] < 0 ? low : high;
    to[id] += in[id];
}

// CASE 2 32: i32[64] i32[2] i32[2] => raised
__global__ void all_store_the_same(const int *in, int *firsts, int *flags)
{
    int value = in[blockIdx.x * blockDim.x + threadIdx.x];
    firsts[blockIdx.x] = in[blockIdx.x * blockDim.x];
    if (value > 50)
        flags[0] = 1;
    if (value > 500)
        flags[1] = 1;
}

//! summary Softmax along each row
//! about Takes x and y, which may be one buffer. It computes in f32.
//! option type = f32 in f32 f16 bf16 # the type of x and y
//! integer rows ~ 4096 # how many rows
//! integer columns ~ 1024 # the length of each
//! real scale = 1 # the factor of x
//! tunable threads = device_vector_bits ? 32 : min(max(power_of_two(columns / 16), 32), 512) in 32 64 128 256 512 1024 # threads for a row
//! tunable items = device_vector_bits ? 0 : min(divide_up(columns, threads), 32) in 0 4 8 16 32 # elements that each keeps in registers
//! require min(rows, columns) >= 0 && columns <= 2147482624 # takes sizes from 0 to 2147482624
//! require threads % 32 == 0 && items >= 0 && items <= 32 # needs whole warps, and up to 32 items
//! require min(x, y) >= rows * columns # needs rows * columns elements in x and in y
//! kernel softmax_{type}
//! block threads
//! grid rows
#include "library.cuh"

constexpr int most_items = 32;

// A block takes a row. What does not fit in registers is read again in each of the three passes.
template <typename T>
__device__ void softmax(const T *x, T *y, int columns, float scale, int items)
{
    __shared__ float peaks[32], sums[32];
    int threads = blockDim.x, thread = threadIdx.x, rest = items * threads;
    float kept[most_items], peak = -INFINITY, sum = 0;

    x += (long long)blockIdx.x * columns;
    y += (long long)blockIdx.x * columns;
    for (int i = 0; i < items; i++) {
        int column = i * threads + thread;
        kept[i] = column < columns ? float(x[column]) * scale : -INFINITY;
        peak = fmaxf(peak, kept[i]);
    }
    for (int first = rest; first < columns; first += threads)
        if (first + thread < columns)
            peak = fmaxf(peak, float(x[first + thread]) * scale);
    peak = fold_block(peak, peaks, [](float a, float b) { return fmaxf(a, b); });

    for (int i = 0; i < items; i++) {
        kept[i] = expf(kept[i] - peak);
        sum += kept[i];
    }
    for (int first = rest; first < columns; first += threads)
        if (first + thread < columns)
            sum += expf(__fmul_rn(float(x[first + thread]), scale) - peak);
    float share = 1 / fold_block(sum, sums, [](float a, float b) { return a + b; });

    for (int i = 0; i < items; i++)
        if (i * threads + thread < columns)
            y[i * threads + thread] = T(kept[i] * share);
    for (int first = rest; first < columns; first += threads)
        if (first + thread < columns)
            y[first + thread] = T(expf(__fmul_rn(float(x[first + thread]), scale) - peak) * share);
}

#define VARIANT(T)                                                                              \
    __global__ void softmax_##T(const T *x, T *y, int rows, int columns, float scale, int items) \
    {                                                                                           \
        softmax(x, y, columns, scale, items);                                                   \
    }
VARIANT(f32)
VARIANT(f16)
VARIANT(bf16)

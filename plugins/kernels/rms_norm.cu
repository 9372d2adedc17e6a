//! summary RMS normalisation of each row
//! about Takes x, weights and y, and computes y = x / sqrt(mean(x * x) + epsilon) * weights in f32.
//! about There is a weight for each column. x and y may be one buffer.
//! option type = f32 in f32 f16 bf16 # the type of all arrays
//! kernel rms_norm_{type}
#include "rows.cuh"
//! real epsilon = 1e-6 # added to the mean square
//! require weights >= columns # needs a weight for each column

template <typename Row, typename T>
__device__ void rms_norm(Row row, const T *weights, float epsilon, float *scratch)
{
    float squares = row.fold(Same(), [](float x) { return x * x; }, 0, Sum(), scratch);
    float factor = rsqrtf(squares / row.columns + epsilon);

    row.each(Same(), [&](auto x, int column) {
        auto weight = row.read(weights, column);
        row.write(column, [&](int i) { return x[i] * factor * float(weight[i]); });
    });
}

#define VARIANT(T)                                                                          \
    __global__ void rms_norm_##T(const T *x, const T *weights, T *y, int rows, int columns, \
                                 float epsilon, int width, int items)                       \
    {                                                                                       \
        __shared__ float scratch[32];                                                       \
        with_row(x, y, rows, columns, width, items, uintptr_t(weights),                     \
                 [&](auto row) { rms_norm(row, weights, epsilon, scratch); });              \
    }
VARIANT(f32)
VARIANT(f16)
VARIANT(bf16)

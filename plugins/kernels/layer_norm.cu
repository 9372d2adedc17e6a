//! summary Layer normalisation of each row
//! about Takes x, weights, biases and y, and computes y = (x - mean) / sqrt(variance + epsilon) * weights + biases in f32.
//! about There is a weight and a bias for each column. x and y may be one buffer.
//! option type = f32 in f32 f16 bf16 # the type of all arrays
//! kernel layer_norm_{type}
#include "rows.cuh"
//! real epsilon = 1e-5 # added to the variance
//! require min(weights, biases) >= columns # needs a weight and a bias for each column

// The variance has a pass of its own, so that a large mean cannot cancel it.
template <typename Row, typename T>
__device__ void layer_norm(Row row, const T *weights, const T *biases, float epsilon, float *scratch)
{
    float mean = row.fold(Same(), Same(), 0, Sum(), scratch) / row.columns;
    auto centred = [=](float x) { return x - mean; };

    row.change(centred);
    float squares = row.fold(centred, [](float x) { return x * x; }, 0, Sum(), scratch + 32);
    float factor = rsqrtf(squares / row.columns + epsilon);

    row.each(centred, [&](auto x, int column) {
        auto weight = row.read(weights, column), bias = row.read(biases, column);
        row.write(column, [&](int i) { return x[i] * factor * float(weight[i]) + float(bias[i]); });
    });
}

#define VARIANT(T)                                                                             \
    __global__ void layer_norm_##T(const T *x, const T *weights, const T *biases, T *y,        \
                                   int rows, int columns, float epsilon, int width, int items) \
    {                                                                                          \
        __shared__ float scratch[64];                                                          \
        with_row(x, y, rows, columns, width, items, uintptr_t(weights) | uintptr_t(biases),    \
                 [&](auto row) { layer_norm(row, weights, biases, epsilon, scratch); });       \
    }
VARIANT(f32)
VARIANT(f16)
VARIANT(bf16)

//! summary Softmax along each row
//! about Takes x and y, which may be one buffer. It computes in f32.
//! option type = f32 in f32 f16 bf16 # the type of x and y
//! kernel softmax_{type}
#include "rows.cuh"
//! real scale = 1 # the factor of x

template <typename Row> __device__ void softmax(Row row, float scale, float *scratch)
{
    auto scaled = [=](float x) { return __fmul_rn(x, scale); };
    row.change(scaled);
    float peak = row.fold(scaled, Same(), -INFINITY, Larger(), scratch);

    auto power = [=](float x) { return exp2f((x - peak) * log2_e); };
    auto both = [=](float x) { return power(scaled(x)); };
    row.change(power);
    float share = 1 / row.fold(both, Same(), 0, Sum(), scratch + 32);

    row.each(both, [&](auto powers, int column) {
        row.write(column, [&](int i) { return powers[i] * share; });
    });
}

#define VARIANT(T)                                                                              \
    __global__ void softmax_##T(const T *x, T *y, int rows, int columns, float scale, int width, \
                                int items)                                                      \
    {                                                                                           \
        __shared__ float scratch[64];                                                           \
        with_row(x, y, rows, columns, width, items, 0,                                          \
                 [&](auto row) { softmax(row, scale, scratch); });                              \
    }
VARIANT(f32)
VARIANT(f16)
VARIANT(bf16)

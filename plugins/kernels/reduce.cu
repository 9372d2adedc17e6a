//! summary The sum, maximum or minimum of each row
//! about Takes x, and y with an element for each row. A block takes a row, so cut a long array into many.
//! kernel reduce_{type}
#include "folds.cuh"
//! require y >= rows # needs an element in y for each row

// A long sum starts again after this many steps, so that its later terms are not lost.
constexpr int steps_in_part = 256;

template <typename T> __device__ void reduce(const T *x, Wide<T> *y, Line<T> line, Operation<T> fold)
{
    __shared__ Wide<T> scratch[32];
    Wide<T> total = fold.identity();

    if (!line.exists)
        return;
    for (int start = 0; start < line.length; start += steps_in_part * line.step) {
        int end = min(start + steps_in_part * line.step, line.length);
        Wide<T> part = fold.identity();
        for (int first = start; first < end; first += line.step) {
            auto values = line.read(x, first, fold.identity());
            Wide<T> own = values[0];
            for (int i = 1; i < line.width; i++)
                own = fold(own, values[i]);
            part = fold(part, own);
        }
        total = fold(total, part);
    }
    total = fold_block(total, scratch, fold);
    if (threadIdx.x == 0)
        y[line.row] = total;
}

#define VARIANT(T)                                                                         \
    __global__ void reduce_##T(const T *x, Wide<T> *y, int rows, int columns, int missing, \
                               int operation)                                              \
    {                                                                                      \
        reduce<T>(x, y, {rows, columns, missing}, {operation});                            \
    }
VARIANT(f32)
VARIANT(f16)
VARIANT(bf16)
VARIANT(i32)

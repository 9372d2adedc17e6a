//! summary The running sum, maximum or minimum along each row
//! about Takes x and y, which may be one buffer if they have one type, then starts if `continued` is set.
//! about A block takes a row, so cut a long array into many.
#include "folds.cuh"
//! option exclusive = 0 in 0 1 # whether each result leaves out its own element
//! option continued = 0 in 0 1 # whether each row goes on from its element of starts
//! require y >= rows * columns - missing # needs rows * columns - missing elements in y
//! require !continued || starts >= rows # needs an element in starts for each row
//! kernel scan_{type}_{continued}

// Gives the fold of `carry` and the earlier threads' values, and adds all the values to `carry`.
template <typename T>
__device__ Wide<T> scan_block(Wide<T> value, Wide<T> &carry, Wide<T> *scratch, Operation<T> fold)
{
    int lane = threadIdx.x % 32, own_warp = threadIdx.x / 32, warps = blockDim.x / 32;
    Wide<T> before = carry;

    for (int distance = 1; distance < 32; distance *= 2) {
        Wide<T> earlier = __shfl_up_sync(~0u, value, distance);
        value = lane < distance ? value : fold(earlier, value);
    }
    if (warps == 1) {
        carry = fold(carry, __shfl_sync(~0u, value, 31));
    } else {
        if (lane == 31)
            scratch[own_warp] = value;
        __syncthreads();
        Wide<T> total = scratch[0];
        for (int warp = 1; warp < warps; warp++) {
            before = warp == own_warp ? fold(carry, total) : before;
            total = fold(total, scratch[warp]);
        }
        carry = fold(carry, total);
    }
    value = __shfl_up_sync(~0u, value, 1);
    return lane ? fold(before, value) : before;
}

template <typename T>
__device__ void scan(const T *x, Wide<T> *y, const Wide<T> *starts, bool is_continued, Line<T> line,
                     Operation<T> fold, bool is_exclusive)
{
    // Steps take turns with the halves, so that each needs one barrier.
    __shared__ Wide<T> scratch[2][32];

    if (!line.exists)
        return;
    Wide<T> carry = is_continued ? starts[line.row] : fold.identity();
    for (int first = 0, half = 0; first < line.length; first += line.step, half ^= 1) {
        auto values = line.read(x, first, fold.identity());
        for (int i = 1; i < line.width; i++)
            values.elements[i] = fold(values[i - 1], values[i]);
        Wide<T> before = scan_block(values[line.width - 1], carry, scratch[half], fold);
        line.write(y, first, make_pack<Wide<T>, Line<T>::width>([&](int i) {
                       return i < is_exclusive ? before : fold(before, values[i - is_exclusive]);
                   }));
    }
}

#define SIZES int rows, int columns, int missing, int operation, int exclusive
#define VARIANTS(T)                                                                    \
    __global__ void scan_##T##_0(const T *x, Wide<T> *y, SIZES)                        \
    {                                                                                  \
        scan<T>(x, y, y, false, {rows, columns, missing}, {operation}, exclusive);     \
    }                                                                                  \
    __global__ void scan_##T##_1(const T *x, Wide<T> *y, const Wide<T> *starts, SIZES) \
    {                                                                                  \
        scan<T>(x, y, starts, true, {rows, columns, missing}, {operation}, exclusive); \
    }
VARIANTS(f32)
VARIANTS(f16)
VARIANTS(bf16)
VARIANTS(i32)

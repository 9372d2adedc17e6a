// For kernels that fold each row of a matrix in one pass. Their manifests share these lines.
//! option type = f32 in f32 f16 bf16 i32 # the type of x; other arrays are i32 for i32, else f32
//! option operation = sum in sum max min # a NaN carries through each, and sums of i32 wrap
//! integer rows ~ 4096 # how many rows
//! integer columns ~ 1024 # the length of each
//! integer missing = 0 # how many elements the last row lacks
//! let is_gpu = !device_vector_bits && device_subgroup_size >= 32
//! tunable threads = is_gpu ? min(max(power_of_two(columns / 16), 32), rows < 1024 ? 1024 : 256) : 32 in 32 64 128 256 512 1024 # threads for a row
//! let block_rows = threads == 32 && !device_vector_bits ? 4 : 1
//! require min(rows, columns) >= 0 && columns <= 2145386496 # takes sizes from 0 to 2145386496
//! require missing >= 0 && missing <= columns # needs missing to be from 0 to columns
//! require threads % 32 == 0 # needs whole warps
//! require x >= rows * columns - missing # needs rows * columns - missing elements in x
//! block threads, block_rows
//! grid divide_up(rows, block_rows)
#include "library.cuh"

template <typename T> struct Widened {
    using Type = float;
    static __device__ float largest() { return INFINITY; }
    static __device__ float smallest() { return -INFINITY; }
    static __device__ float add(float a, float b) { return a + b; }
};

template <> struct Widened<int> {
    using Type = int;
    static __device__ int largest() { return INT_MAX; }
    static __device__ int smallest() { return INT_MIN; }
    static __device__ int add(unsigned a, unsigned b) { return a + b; }
};

template <typename T> using Wide = typename Widened<T>::Type;

template <typename T> struct Operation {
    enum { sum, largest, smallest };
    int kind;

    __device__ Wide<T> identity() const
    {
        return kind == sum ? 0 : kind == largest ? Widened<T>::smallest() : Widened<T>::largest();
    }

    __device__ Wide<T> operator()(Wide<T> a, Wide<T> b) const
    {
        if (kind == sum)
            return Widened<T>::add(a, b);
        return (kind == largest ? a > b : a < b) || a != a ? a : b;
    }
};

// This thread's row. In each step, each thread takes `width` neighbours.
template <typename T> struct Line {
    static constexpr int width = 16 / sizeof(T);
    unsigned row;
    unsigned long long start;
    int length, step;
    bool exists;

    __device__ Line(int rows, int columns, int missing)
    {
        row = blockIdx.x * blockDim.y + threadIdx.y;
        start = (unsigned long long)row * unsigned(columns);
        length = columns - (row == unsigned(rows - 1) ? missing : 0);
        step = blockDim.x * width;
        exists = blockDim.y == 1 || row < unsigned(rows);
    }

    __device__ bool is_whole(const void *row_start, int first) const
    {
        return uintptr_t(row_start) % 16 == 0 && first + step <= length;
    }

    __device__ Pack<Wide<T>, width> read(const T *x, int first, Wide<T> filler) const
    {
        int column = first + threadIdx.x * width;

        x += start;
        if (!is_whole(x, first))
            return make_pack<Wide<T>, width>(
                [&](int i) { return column + i < length ? Wide<T>(x[column + i]) : filler; });
        Pack<T, width> pack = load_pack<width>(x + column);
        return make_pack<Wide<T>, width>([&](int i) { return pack[i]; });
    }

    __device__ void write(Wide<T> *y, int first, Pack<Wide<T>, width> values) const
    {
        int column = first + threadIdx.x * width;

        y += start;
        if (is_whole(y, first)) {
            for (int part = 0; part < width; part += 4)
                store_pack(y + column + part,
                           make_pack<Wide<T>, 4>([&](int i) { return values[part + i]; }));
            return;
        }
        for (int i = 0; i < width; i++)
            if (column + i < length)
                y[column + i] = values[i];
    }
};

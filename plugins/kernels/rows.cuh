// For kernels that go over each row of a matrix several times. Their manifests share these lines.
//! integer rows ~ 4096 # how many rows
//! integer columns ~ 1024 # the length of each
//! let is_gpu = !device_vector_bits && device_subgroup_size >= 32
//! let width = device_vector_bits ? 1 : type == 0 ? 4 : 8
//! tunable threads = !is_gpu ? 32 : min(max(power_of_two(columns / (4 * width)), 32), columns > 32768 ? 1024 : 512) in 32 64 128 256 512 1024 # threads for a row
//! tunable items = !is_gpu || columns > 64 * threads ? 0 : divide_up(columns, threads * width) * width in 0 8 16 32 64 # elements that each keeps in registers
//! let block_rows = threads == 32 && !device_vector_bits ? 4 : 1
//! require min(rows, columns) >= 0 && columns <= 2147418112 # takes sizes from 0 to 2147418112
//! require threads % 32 == 0 && items >= 0 && items <= 64 # needs whole warps, and up to 64 items
//! require min(x, y) >= rows * columns # needs rows * columns elements in x and in y
//! block threads, block_rows
//! grid divide_up(rows, block_rows)
#include "library.cuh"

// One thread's share of a row, in packs: in registers, or with no `packs` read again in each pass.
// A pass takes the function `again`, which makes of an element so read what `change` would have.
template <typename T, int count> struct Row {
    static constexpr int width = count;
    using Piece = Pack<T, width>;
    const T *x;
    T *y;
    int columns, packs;
    float *kept;

    __device__ int column_of(int pack) const { return (pack * blockDim.x + threadIdx.x) * width; }

    static __device__ Piece read(const T *array, int column) { return load_pack<width>(array + column); }

    // With no branch, so that all loads are under way together.
    __device__ void load() const
    {
        for (int pack = 0; pack < packs; pack++) {
            Piece piece = read(x, min(column_of(pack), columns - width));
            for (int i = 0; i < width; i++)
                kept[pack * width + i] = float(piece[i]);
        }
    }

    template <typename Change> __device__ void change(Change change) const
    {
        for (int i = 0; i < packs * width; i++)
            kept[i] = change(kept[i]);
    }

    template <typename Again, typename Visit> __device__ void each(Again again, Visit visit) const
    {
        for (int pack = 0; pack < packs; pack++) {
            auto values = make_pack<float, width>([&](int i) { return kept[pack * width + i]; });
            if (column_of(pack) < columns)
                visit(values, column_of(pack));
        }
        if (packs)
            return;
        for (int first = 0; first < columns; first += blockDim.x * width) {
            int column = first + column_of(0);
            if (column < columns) {
                Piece piece = read(x, column);
                visit(make_pack<float, width>([&](int i) { return again(float(piece[i])); }), column);
            }
        }
    }

    // Over the whole row, of each element's `term`.
    template <typename Again, typename Term, typename Fold>
    __device__ float fold(Again again, Term term, float start, Fold fold, float *scratch) const
    {
        each(again, [&](Pack<float, width> values, int) {
            for (int i = 0; i < width; i++)
                start = fold(start, term(values[i]));
        });
        return fold_block(start, scratch, fold);
    }

    template <typename Element> __device__ void write(int column, Element element) const
    {
        store_pack(y + column, make_pack<T, width>(element));
    }
};

struct Same {
    __device__ float operator()(float x) const { return x; }
};

// Gives `work` this thread's Row, in packs of 16 bytes if `width` and all addresses allow it.
// `others` has the bits of the other arrays' addresses.
template <typename T, typename Work>
__device__ void with_row(const T *x, T *y, int rows, int columns, int width, int items,
                         uintptr_t others, Work work)
{
    constexpr int wide = 16 / sizeof(T);
    unsigned row = blockIdx.x * blockDim.y + threadIdx.y;
    unsigned long long start = (unsigned long long)row * unsigned(columns);
    auto run = [&](auto share) {
        float kept[64];
        share.kept = kept;
        share.load();
        work(share);
    };

    if (columns <= 0 || (blockDim.y > 1 && row >= unsigned(rows)))
        return;
    // Each form is a whole copy, so that the one that runs is short and has no jumps.
    bool is_wide = width > 1 && columns % wide == 0 && (uintptr_t(x) | uintptr_t(y) | others) % 16 == 0;
    int threads = blockDim.x;
    if (is_wide && columns <= items / wide * wide * threads)
        run(Row<T, wide>{x + start, y + start, columns, items / wide});
    else if (!is_wide && columns <= items * threads)
        run(Row<T, 1>{x + start, y + start, columns, items});
    else if (is_wide)
        run(Row<T, wide>{x + start, y + start, columns, 0});
    else
        run(Row<T, 1>{x + start, y + start, columns, 0});
}

//! summary Attention in one pass, against a cache of keys and values
//! about Takes q, k, v and out, and computes softmax(scale * q k') v for each head.
//! about Packed, q and out are [batch][heads][queries][head_size], and k and v are [batch][kv_heads][keys][head_size].
//! option type = f16 in f32 f16 bf16 # the type of all four arrays
//! option head_size = 128 in 16 32 48 64 80 96 112 128 160 192 256 # the length of a query, key or value
//! option causal = 0 in 0 1 # whether query i sees only the keys up to offset + i
//! integer batch ~ 1 # how many sequences
//! integer heads ~ 32 # the heads of q
//! integer kv_heads ~ heads # the heads of k and v, each for an equal run of q's
//! integer queries ~ 1024 # the queries of each head
//! integer keys ~ 1024 # the keys of each head
//! integer offset = 0 # the first query's place among the keys
//! real scale = 0 # the factor of the scores; 0 means 1 / sqrt(head_size)
//! integer q_row = 0 # elements from one query to the next, in q and out; 0 means head_size
//! integer q_head = 0 # from one head to the next; 0 means queries * q_row
//! integer q_batch = 0 # from one sequence to the next; 0 means heads * queries * head_size
//! integer kv_row = 0 # the same for k and v
//! integer kv_head = 0 # 0 means keys * kv_row
//! integer kv_batch = 0 # 0 means kv_heads * keys * head_size
//! let bytes = type == 0 ? 4 : 2
//! let has_matrices = type == 0 ? device_matrices_f32 : type == 1 ? device_matrices_f16 : device_matrices_bf16
//! let is_gpu = !device_vector_bits && device_subgroup_size >= 32
//! let usual_rows = queries * (heads / max(kv_heads, 1))
//! tunable strategy = has_matrices || device_vector_bits in threads matrices # what computes the products
//! let lanes = strategy ? device_matrix_lanes : 32
//! let has_many_rows = is_gpu && usual_rows >= 128 && batch * kv_heads * usual_rows >= 128 * max(device_units, 1)
//! tunable part = strategy ? (has_many_rows && head_size <= 64 ? 2 : 1) : !is_gpu || usual_rows <= 16 || head_size > 128 ? 1 : has_many_rows ? 4 : 2 in 1 2 4 # a warp's queries, in 16s for matrices and in 4s for threads
//! let warp_rows = part * (strategy ? 16 : 4)
//! tunable warps = is_gpu ? (strategy || usual_rows <= 32 ? 4 : 8) : min(max(power_of_two(divide_up(usual_rows, warp_rows)), 2), device_vector_bits ? 8 : 4) in 1 2 4 8 # in a block
//! let scratch_bytes = strategy ? warps * 1280 : 0
//! let line_bytes = head_size * bytes + (strategy ? 16 : 0)
//! let most_keys = min((device_shared_bytes - scratch_bytes - strategy * warps * 256 * bytes) / (2 * line_bytes), 256 * warps * lanes / (head_size * bytes))
//! tunable tile_keys = strategy && is_gpu && most_keys >= 32 ? (most_keys >= 64 ? 64 : 32) : strategy || is_gpu && most_keys >= 16 ? 16 : 8 in 8 16 32 64 128 # keys in shared memory at a time
//! tunable direct = device_opaque_matrices && is_gpu in 0 1 # whether to test if scores can become a left operand in place
//! require warps >= 1 && part >= 1 && part * head_size <= (strategy ? 256 : 512) && part <= 4 && part * tile_keys <= 128 # cannot hold so large a part in registers
//! require tile_keys > 0 && tile_keys % (strategy ? 16 : 8) == 0 && tile_keys <= most_keys # needs a tile_keys that fits, and is a multiple of 16 for matrices or of 8 for threads
//! require min(min(batch, queries), min(keys, offset)) >= 0 && max(queries + offset, keys) <= 2147482624 # takes sizes from 0 to 2147482624
//! require kv_heads > 0 && heads > 0 && heads % max(kv_heads, 1) == 0 # needs heads to be a multiple of kv_heads
//! require heads / max(kv_heads, 1) * queries <= 2147482624 && max(batch, kv_heads) <= 65535 # takes up to 65535 sequences and kv_heads, and 2147482624 queries for each
//! require min(min(q_row, kv_row), min(min(q_head, kv_head), min(q_batch, kv_batch))) >= 0 # takes no negative stride
//! require q_row % (16 / bytes) + q_head % (16 / bytes) + q_batch % (16 / bytes) + kv_row % (16 / bytes) + kv_head % (16 / bytes) + kv_batch % (16 / bytes) == 0 # needs strides that are multiples of 16 bytes
//! require !batch || !queries || min(q, out) >= (batch - 1) * (q_batch ? q_batch : heads * queries * head_size) + (heads - 1) * (q_head ? q_head : queries * (q_row ? q_row : head_size)) + (queries - 1) * (q_row ? q_row : head_size) + head_size # needs more elements in q and out for these sizes
//! require !batch || !keys || min(k, v) >= (batch - 1) * (kv_batch ? kv_batch : kv_heads * keys * head_size) + (kv_heads - 1) * (kv_head ? kv_head : keys * (kv_row ? kv_row : head_size)) + (keys - 1) * (kv_row ? kv_row : head_size) + head_size # needs more elements in k and v for these sizes
//! align 16
//! kernel attention_{strategy}_{type}
//! block warps * lanes
//! grid divide_up(heads / kv_heads * queries, warps * warp_rows), kv_heads, batch
//! shared 2 * tile_keys * line_bytes + scratch_bytes

// After Dao, "FlashAttention-2" (2023). A block takes some rows through all the keys of one KV head,
// where a row is one query of one of the heads that share it. Each warp keeps its rows' queries and
// sums in registers, in one of the two forms below.
#include "library.cuh"

#include <mma.h>

using namespace nvcuda;

struct Tiling {
    int head_size, part, tile_keys, direct;
};

struct Rows {
    int count, group, keys, offset, causal;
    long long query_stride, head_stride;

    // Rows past the end repeat the last one, and are not stored.
    __device__ long long place(int row) const
    {
        unsigned held = min(row, count - 1);
        return held / group * query_stride + held % group * head_stride;
    }

    __device__ int visible_keys(int row) const
    {
        return causal ? min(offset + int(unsigned(min(row, count - 1)) / group) + 1, keys) : keys;
    }
};

// On a matrix unit, where a thread does not know which elements it holds. A row's scores are taken
// from a reference that may lag behind their maximum, so the trip through shared memory that finds
// the maximum is rare. In such a trip, two lanes take each row of a tile.
template <typename T> struct InMatrices {
    static constexpr int side = 16, half_row = 8, scratch_line = 20, padding = 16 / sizeof(T);
    static constexpr float most_lag = 8; // in powers of two, which f16 can hold
    using Sums = wmma::fragment<wmma::accumulator, side, side, side, float>;
    using Left = wmma::fragment<wmma::matrix_a, side, side, side, T, wmma::row_major>;
    template <typename Order> using Right = wmma::fragment<wmma::matrix_b, side, side, side, T, Order>;
    static constexpr int held = Sums::num_elements;

    Tiling tiling;
    Rows rows;
    int first_row, lane, across, along;
    float factor, *scratch;
    bool is_direct;

    struct State {
        Left queries[16];
        Sums results[16], references[4], totals[4];
    };
    struct Scores {
        Left weights[8];
    };

    static __device__ int lanes() { return kp_native_subgroup(); }
    static __device__ int warp_rows(int part) { return part * side; }
    __device__ int own_row(int part) const { return first_row + part * side + lane / 2; }
    __device__ int own_column() const { return lane % 2 * half_row; }

    // A matrix whose row and columns are this lane's `values`.
    template <typename Matrix, typename E>
    __device__ void gather(Matrix &matrix, Pack<E, half_row> values) const
    {
        constexpr int line = sizeof(E) == 4 ? scratch_line : side + half_row;

        __syncwarp();
        if (lane < 32)
            store_pack((E *)scratch + lane / 2 * line + own_column(), values);
        __syncwarp();
        wmma::load_matrix_sync(matrix, (E *)scratch, line, wmma::mem_row_major);
    }

    __device__ Pack<float, half_row> scatter(const Sums &matrix) const
    {
        wmma::store_matrix_sync(scratch, matrix, scratch_line, wmma::mem_row_major);
        return load_pack<half_row>(scratch + lane / 2 % side * scratch_line + own_column());
    }

    template <typename Fold> __device__ float fold_row(const Sums &matrix, Fold fold) const
    {
        Pack<float, half_row> values = scatter(matrix);
        float result = values[0];

        for (int i = 1; i < half_row; i++)
            result = fold(result, values[i]);
        return fold(result, __shfl_xor_sync(~0u, result, 1));
    }

    __device__ bool layouts_agree() const
    {
        auto number = [&](int i) { return float(lane * half_row + i); };
        Sums sums;
        Left left;
        bool agree = true;

        gather(sums, make_pack<float, half_row>(number));
        gather(left, make_pack<T, half_row>(number));
        for (int i = 0; i < held; i++)
            agree &= sums.x[i] == float(left.x[i]);
        return __all_sync(~0u, agree);
    }

    __device__ void start(State &state, const T *q, float scale, char *memory)
    {
        across = tiling.head_size / side;
        along = tiling.tile_keys / side;
        scratch = (float *)memory + threadIdx.x / lanes() * side * scratch_line;
        factor = fabsf(scale) * log2_e;
        is_direct = tiling.direct && lanes() == 32 && layouts_agree();
        for (int p = 0; p < tiling.part; p++) {
            const T *query = q + rows.place(own_row(p)) + own_column();
            Pack<T, half_row> pieces[16];
            for (int d = 0; d < across; d++)
                pieces[d] = load_pack<half_row>(query + d * side);
            for (int d = 0; d < across; d++) {
                auto negated = [&](int i) { return -float(pieces[d][i]); };
                gather(state.queries[p * across + d],
                       scale < 0 ? make_pack<T, half_row>(negated) : pieces[d]);
                wmma::fill_fragment(state.results[p * across + d], 0);
            }
            wmma::fill_fragment(state.references[p], -FLT_MAX);
            wmma::fill_fragment(state.totals[p], 0);
        }
    }

    __device__ void mask(Sums *scores, int part, int first_key) const
    {
        int visible = rows.visible_keys(own_row(part)) - first_key - own_column();
        Sums room;

        gather(room, make_pack<float, half_row>([&](int i) { return float(visible) - i; }));
        for (int n = 0; n < along; n++)
            for (int i = 0; i < held; i++)
                scores[n].x[i] = room.x[i] > n * side ? scores[n].x[i] : -INFINITY;
    }

    __device__ void raise_references(State &state, const Sums *scores, int part) const
    {
        Sums &references = state.references[part], peaks = scores[0];
        float lag = 0;

        for (int i = 0; i < held; i++) {
            for (int n = 1; n < along; n++)
                peaks.x[i] = fmaxf(peaks.x[i], scores[n].x[i]);
            lag = fmaxf(lag, peaks.x[i] - references.x[i]);
        }
        // A vote spans only 32 lanes.
        if (lanes() == 32 && !__any_sync(~0u, lag * factor > most_lag))
            return;
        float peak = fold_row(peaks, Larger());
        gather(peaks, make_pack<float, half_row>([&](int) { return peak; }));
        for (int i = 0; i < held; i++) {
            float raised = fmaxf(references.x[i], peaks.x[i]);
            float shrink = exp2f((references.x[i] - raised) * factor);
            references.x[i] = raised;
            state.totals[part].x[i] *= shrink;
            for (int d = 0; d < across; d++)
                state.results[part * across + d].x[i] *= shrink;
        }
    }

    __device__ void score(State &state, Scores &out, const T *keys, int first_key, bool is_edge) const
    {
        int line = tiling.head_size + padding, count = tiling.part * along;
        Sums scores[8];

        for (int i = 0; i < count; i++)
            wmma::fill_fragment(scores[i], 0);
        for (int d = 0; d < across; d++)
            for (int n = 0; n < along; n++) {
                Right<wmma::col_major> key;
                wmma::load_matrix_sync(key, keys + n * side * line + d * side, line);
                for (int p = 0; p < tiling.part; p++)
                    wmma::mma_sync(scores[p * along + n], state.queries[p * across + d], key,
                                   scores[p * along + n]);
            }
        for (int p = 0; p < tiling.part; p++) {
            if (is_edge)
                mask(scores + p * along, p, first_key);
            raise_references(state, scores + p * along, p);
        }
        for (int p = 0; p < tiling.part; p++)
            for (int n = 0; n < along; n++)
                for (int i = 0; i < held; i++) {
                    float &score = scores[p * along + n].x[i];
                    score = exp2f((score - state.references[p].x[i]) * factor);
                    state.totals[p].x[i] += score;
                }
        if (is_direct)
            for (int n = 0; n < count; n++)
                for (int i = 0; i < held; i++)
                    out.weights[n].x[i] = T(scores[n].x[i]);
        else
            for (int n = 0; n < count; n++)
                wmma::convert_fragment(out.weights[n], scores[n]);
    }

    __device__ void add(State &state, const Scores &scores, const T *values) const
    {
        int line = tiling.head_size + padding;

        for (int n = 0; n < along; n++)
            for (int d = 0; d < across; d++) {
                Right<wmma::row_major> value;
                wmma::load_matrix_sync(value, values + n * side * line + d * side, line);
                for (int p = 0; p < tiling.part; p++)
                    wmma::mma_sync(state.results[p * across + d], scores.weights[p * along + n],
                                   value, state.results[p * across + d]);
            }
    }

    __device__ void finish(const State &state, T *out) const
    {
        for (int p = 0; p < tiling.part; p++) {
            float total = fold_row(state.totals[p], Sum()), share = rows.keys ? 1 / total : 0;
            T *result = out + rows.place(own_row(p)) + own_column();
            for (int d = 0; d < across; d++) {
                Pack<float, half_row> sums = scatter(state.results[p * across + d]);
                if (lane < 32 && own_row(p) < rows.count)
                    store_pack(result + d * side,
                               make_pack<T, half_row>([&](int i) { return sums[i] * share; }));
            }
        }
    }
};

// With no matrix unit. A team of eight lanes shares a row: each has an eighth of its query and
// result, and the score of every eighth key.
template <typename T> struct InThreads {
    static constexpr int team = 8, padding = 0;

    Tiling tiling;
    Rows rows;
    int first_row, lane, across, along;

    struct State {
        float queries[64], results[64], peaks[4], totals[4];
    };
    struct Scores {
        float weights[16];
    };

    static __device__ int lanes() { return 32; }
    static __device__ int warp_rows(int part) { return part * (32 / team); }
    __device__ int own_row(int part) const { return first_row + part * (32 / team) + lane / team; }

    // Visits this lane's columns in runs, which become wide accesses.
    template <typename Visit> __device__ void each_column(Visit visit) const
    {
        int run = across % 4 ? 2 : 4, first = lane % team * run;

        for (int d = 0; d < across; d += run)
            for (int i = 0; i < run; i++)
                visit(d + i, first + d * team + i);
    }

    __device__ void read(float *own, const T *row) const
    {
        each_column([&](int d, int column) { own[d] = float(row[column]); });
    }

    __device__ void start(State &state, const T *q, float scale, char *)
    {
        across = tiling.head_size / team;
        along = tiling.tile_keys / team;
        for (int p = 0; p < tiling.part; p++) {
            read(state.queries + p * across, q + rows.place(own_row(p)));
            state.peaks[p] = -FLT_MAX;
            state.totals[p] = 0;
        }
        for (int i = 0; i < tiling.part * across; i++) {
            state.queries[i] *= scale * log2_e;
            state.results[i] = 0;
        }
    }

    // Gives the team's lane i the sum of all its lanes' `terms[i]`.
    __device__ float sum_and_deal(float *terms) const
    {
        for (int step = 1; step <= 3; step++) {
            int distance = team >> step;
            for (int i = 0; i < distance; i++) {
                float low = terms[i], high = terms[i + distance];
                bool is_high = lane & distance;
                terms[i] = (is_high ? high : low) + __shfl_xor_sync(~0u, is_high ? low : high, distance);
            }
        }
        return terms[0];
    }

    __device__ void multiply(const State &state, float *scores, const T *keys) const
    {
        float terms[4][team], key[32];

        for (int i = 0; i < team; i++) {
            read(key, keys + i * tiling.head_size);
            for (int p = 0; p < tiling.part; p++) {
                const float *query = state.queries + p * across;
                float sum = query[0] * key[0];
                for (int d = 1; d < across; d++)
                    sum += query[d] * key[d];
                terms[p][i] = sum;
            }
        }
        for (int p = 0; p < tiling.part; p++)
            scores[p * along] = sum_and_deal(terms[p]);
    }

    __device__ void score(State &state, Scores &out, const T *keys, int first_key, bool) const
    {
        for (int n = 0; n < along; n++)
            multiply(state, out.weights + n, keys + n * team * tiling.head_size);
        for (int p = 0; p < tiling.part; p++) {
            int visible = rows.visible_keys(own_row(p)) - first_key - lane % team;
            float *weights = out.weights + p * along, peak = state.peaks[p];
            for (int n = 0; n < along; n++) {
                weights[n] = n * team < visible ? weights[n] : -INFINITY;
                peak = fmaxf(peak, weights[n]);
            }
            peak = fold_lanes(peak, team, Larger());

            float shrink = exp2f(state.peaks[p] - peak);
            state.peaks[p] = peak;
            state.totals[p] *= shrink;
            for (int d = 0; d < across; d++)
                state.results[p * across + d] *= shrink;
            for (int n = 0; n < along; n++) {
                weights[n] = exp2f(weights[n] - peak);
                state.totals[p] += weights[n];
            }
        }
    }

    __device__ void add(State &state, const Scores &scores, const T *values) const
    {
        for (int key = 0; key < tiling.tile_keys; key++) {
            float value[32];
            read(value, values + key * tiling.head_size);
            for (int p = 0; p < tiling.part; p++) {
                float weight = __shfl_sync(~0u, scores.weights[p * along + key / team], key % team, team);
                float *results = state.results + p * across;
                for (int d = 0; d < across; d++)
                    results[d] += weight * value[d];
            }
        }
    }

    __device__ void finish(const State &state, T *out) const
    {
        for (int p = 0; p < tiling.part; p++) {
            float total = fold_lanes(state.totals[p], team, Sum()), share = rows.keys ? 1 / total : 0;
            T *result = out + rows.place(own_row(p));
            if (own_row(p) < rows.count)
                each_column([&](int d, int column) {
                    result[column] = T(state.results[p * across + d] * share);
                });
        }
    }
};

// Brings tiles of keys or values to shared memory by way of registers, so that the wait for one
// overlaps the work on another. Keys past `end` repeat the last one, whose weight there is 0.
template <typename T> struct Courier {
    static constexpr int width = 16 / sizeof(T);
    int tile_keys, row_pieces, line, end;
    unsigned stride;

    template <typename Visit> __device__ void each_piece(Visit visit) const
    {
        unsigned pieces = tile_keys * row_pieces;

        for (int i = 0; i < int((pieces + blockDim.x - 1) / blockDim.x); i++) {
            unsigned piece = i * blockDim.x + threadIdx.x;
            if (blockDim.x % row_pieces == 0)
                visit(i, i * (blockDim.x / row_pieces) + threadIdx.x / row_pieces,
                      threadIdx.x % row_pieces * width, piece < pieces);
            else
                visit(i, piece / row_pieces, piece % row_pieces * width, piece < pieces);
        }
    }

    __device__ void fetch(Words *carried, const T *from, int first_key) const
    {
        each_piece([&](int i, unsigned row, unsigned column, bool) {
            unsigned long long key = min(first_key + row, unsigned(end - 1));
            carried[i] = *(const Words *)(from + column + key * stride);
        });
    }

    __device__ void put(const Words *carried, T *tile) const
    {
        each_piece([&](int i, unsigned row, unsigned column, bool is_inside) {
            if (is_inside)
                *(Words *)(tile + row * line + column) = carried[i];
        });
    }
};

template <typename Form, typename T>
__device__ void attend(const T *q, const T *k, const T *v, T *out, Rows rows, unsigned kv_row,
                       float scale, Tiling tiling)
{
    extern __shared__ Words memory[];
    int lanes = Form::lanes(), warp_rows = Form::warp_rows(tiling.part);
    int block_rows = blockDim.x / lanes * warp_rows, line = tiling.head_size + Form::padding;
    // The last rows see the most keys, so they start first.
    int first_row = (gridDim.x - 1 - blockIdx.x) * block_rows;
    int end = rows.visible_keys(first_row + block_rows - 1), seen_by_all = rows.visible_keys(first_row);
    T *keys = (T *)memory, *values = keys + tiling.tile_keys * line;
    Courier<T> courier = {tiling.tile_keys, tiling.head_size / Courier<T>::width, line, end, kv_row};
    Form form = {tiling, rows, first_row + int(threadIdx.x / lanes) * warp_rows, int(threadIdx.x % lanes)};
    typename Form::State state;
    Words carried[16];

    if (end > 0) {
        courier.fetch(carried, k, 0);
        courier.put(carried, keys);
    }
    form.start(state, q, scale, (char *)(values + tiling.tile_keys * line));
    __syncthreads();
    for (int key = 0; key < end; key += tiling.tile_keys) {
        typename Form::Scores scores;
        courier.fetch(carried, v, key);
        form.score(state, scores, keys, key, key + tiling.tile_keys > seen_by_all);
        courier.put(carried, values);
        __syncthreads();
        courier.fetch(carried, k, key + tiling.tile_keys);
        form.add(state, scores, values);
        courier.put(carried, keys);
        __syncthreads();
    }
    form.finish(state, out);
}

#define VARIANT(name, Form, T)                                                                     \
    __global__ void attention_##name##_##T(                                                        \
        const T *q, const T *k, const T *v, T *out, int batch, int heads, int kv_heads,            \
        int queries, int keys, int offset, float scale, int q_row, long long q_head,               \
        long long q_batch, int kv_row, long long kv_head, long long kv_batch, int head_size,       \
        int causal, int part, int tile_keys, int direct)                                           \
    {                                                                                              \
        int group = unsigned(heads) / kv_heads;                                                    \
        q_row = q_row ? q_row : head_size;                                                         \
        q_head = q_head ? q_head : (long long)queries * q_row;                                     \
        q_batch = q_batch ? q_batch : (long long)heads * queries * head_size;                      \
        kv_row = kv_row ? kv_row : head_size;                                                      \
        kv_head = kv_head ? kv_head : (long long)keys * kv_row;                                    \
        kv_batch = kv_batch ? kv_batch : (long long)kv_heads * keys * head_size;                   \
        long long q_start = blockIdx.z * q_batch + blockIdx.y * group * q_head;                    \
        long long kv_start = blockIdx.z * kv_batch + blockIdx.y * kv_head;                         \
        attend<Form<T>>(q + q_start, k + kv_start, v + kv_start, out + q_start,                    \
                        {queries * group, group, keys, offset, causal, q_row, q_head}, kv_row,     \
                        scale ? scale : 1 / sqrtf(head_size), {head_size, part, tile_keys, direct}); \
    }
#define VARIANTS(T) VARIANT(matrices, InMatrices, T) VARIANT(threads, InThreads, T)
VARIANTS(f32)
VARIANTS(f16)
VARIANTS(bf16)

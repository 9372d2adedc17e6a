// Products through nvcuda::wmma and rocwmma. matrices.c says what each must give.
#include <mma.h>
#include <rocwmma/rocwmma.hpp>

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;

#define PARAMETERS(In, Out) const In *a, const In *b, Out *c, int m, int n, int k, int pad
#define WARP ((threadIdx.y * blockDim.x + threadIdx.x) / warpSize)
#define WARPS (blockDim.y * blockDim.x / warpSize)

template <class T> __device__ const T *at(const T *p, int row, int column, int stride, row_major *)
{
    return p + row * stride + column;
}

template <class T> __device__ const T *at(const T *p, int row, int column, int stride, col_major *)
{
    return p + column * stride + row;
}

// The warps take unequal numbers of tiles.
template <int M, int N, int K, class A, class B, class C, class In, class Out>
__device__ void product(PARAMETERS(In, Out))
{
    int lda = (__is_same(A, row_major) ? k : m) + pad;
    int ldb = (__is_same(B, row_major) ? n : k) + pad;
    int ldc = (__is_same(C, row_major) ? n : m) + pad;
    wmma::layout_t layout = __is_same(C, row_major) ? wmma::mem_row_major : wmma::mem_col_major;

    for (int tile = WARP; tile < m / M * (n / N); tile += WARPS) {
        int row = tile / (n / N) * M, column = tile % (n / N) * N;
        Out *out = (Out *)at(c, row, column, ldc, (C *)0);
        wmma::fragment<wmma::matrix_a, M, N, K, In, A> left;
        wmma::fragment<wmma::matrix_b, M, N, K, In, B> right;
        wmma::fragment<wmma::accumulator, M, N, K, Out> sum;

        wmma::load_matrix_sync(sum, out, ldc, layout);
        for (int i = 0; i < k; i += K) {
            wmma::load_matrix_sync(left, at(a, row, i, lda, (A *)0), lda);
            wmma::load_matrix_sync(right, at(b, i, column, ldb, (B *)0), ldb);
            wmma::mma_sync(sum, left, right, sum);
        }
        wmma::store_matrix_sync(out, sum, ldc, layout);
    }
}

#define PRODUCT(name, In, Out, ...) \
    __global__ void name(PARAMETERS(In, Out)) { product<__VA_ARGS__>(a, b, c, m, n, k, pad); }
PRODUCT(f16_rows, half, float, 16, 16, 16, row_major, row_major, row_major)
PRODUCT(f16_columns, half, float, 16, 16, 16, col_major, col_major, col_major)
PRODUCT(f16_into_f16, half, half, 16, 16, 16, row_major, col_major, row_major)
PRODUCT(f16_32x8, half, float, 32, 8, 16, row_major, col_major, row_major)
PRODUCT(f16_8x32, half, float, 8, 32, 16, col_major, row_major, col_major)
PRODUCT(bf16_rows, nv_bfloat16, float, 16, 16, 16, row_major, col_major, row_major)
PRODUCT(f32_rows, float, float, 16, 16, 16, row_major, col_major, row_major)
PRODUCT(i8_rows, signed char, int, 16, 16, 16, row_major, col_major, row_major)
PRODUCT(u8_deep, unsigned char, int, 16, 16, 32, col_major, row_major, row_major)

// A warp for each tile, and some to spare.
__global__ void elements(PARAMETERS(half, float))
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum, old;
    int row = threadIdx.x / warpSize * 16, column = threadIdx.y * 16;

    wmma::fill_fragment(sum, 1.0f);
    for (int i = 0; i < k; i += 16) {
        if (row < m && column < n) {
            wmma::load_matrix_sync(left, a + row * (k + pad) + i, k + pad);
            wmma::load_matrix_sync(right, b + i * (n + pad) + column, n + pad);
            for (int j = 0; j < left.num_elements; j++)
                left.x[j] = left.x[j] + left.x[j];
            wmma::mma_sync(sum, left, right, sum);
        }
    }
    if (row < m && column < n) {
        wmma::load_matrix_sync(old, c + row * (n + pad) + column, n + pad, wmma::mem_row_major);
        for (int j = 0; j < old.num_elements; j++)
            old.x[j] = fmaxf(sum.x[j], 0.0f) - 3.0f * old.x[j];
        wmma::store_matrix_sync(c + row * (n + pad) + column, old, n + pad, wmma::mem_row_major);
    }
}

// Two warps with two accumulators each. The shared memory is used as three types.
__global__ void through_shared(PARAMETERS(half, float))
{
    __shared__ uint4 staged[256];
    half *tiles = (half *)staged;
    float *sums = (float *)staged;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum[2];
    int t = threadIdx.x;

    for (int j = 0; j < 2; j++)
        wmma::fill_fragment(sum[j], 0.0f);
    for (int i = 0; i < k; i += 16) {
        wmma::fragment<wmma::matrix_a, 16, 16, 16, half, row_major> left;
        wmma::fragment<wmma::matrix_b, 16, 16, 16, half, col_major> right;
        staged[t / 2 * 3 + t % 2] = *(const uint4 *)(a + t / 2 * (k + pad) + i + t % 2 * 8);
        staged[96 + t / 2 * 3 + t % 2] = *(const uint4 *)(b + t / 2 * (k + pad) + i + t % 2 * 8);
        __syncthreads();
        wmma::load_matrix_sync(left, tiles + t / 32 * 16 * 24, 24);
#pragma unroll
        for (int j = 0; j < 2; j++) {
            wmma::load_matrix_sync(right, tiles + (32 + j * 16) * 24, 24);
            wmma::mma_sync(sum[j], left, right, sum[j]);
        }
        __syncthreads();
    }
    for (int j = 0; j < 2; j++)
        wmma::store_matrix_sync(sums + t / 32 * 512 + j * 16, sum[j], 32, wmma::mem_row_major);
    for (int row = t / 32 * 16; row < t / 32 * 16 + 16; row++)
        c[row * (n + pad) + t % 32] += sums[row * 32 + t % 32];
}

// What attention needs: an accumulator that becomes an operand, and rows that are scaled.
template <class In> __device__ void chain(PARAMETERS(In, float), int lanes)
{
    __shared__ __align__(16) float factors[32];
    wmma::fragment<wmma::matrix_a, 16, 16, 16, In, row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, In, row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum, scale;

    if (threadIdx.x < 32)
        factors[threadIdx.x] = threadIdx.x + 1;
    __syncthreads();
    for (int row = threadIdx.x / lanes * 16; row < m; row += blockDim.x / lanes * 16) {
        wmma::load_matrix_sync(left, a + row * (k + pad), k + pad);
        wmma::load_matrix_sync(right, b, n + pad);
        wmma::fill_fragment(sum, 0.0f);
        wmma::mma_sync(sum, left, right, sum);
        wmma::convert_fragment(left, sum);
        wmma::fill_fragment(sum, 0.0f);
        wmma::mma_sync(sum, left, right, sum);
        wmma::load_matrix_sync(scale, factors + row, 0, wmma::mem_col_major);
        for (int j = 0; j < sum.num_elements; j++)
            sum.x[j] *= scale.x[j];
        wmma::store_matrix_sync(c + row * (n + pad), sum, n + pad, wmma::mem_row_major);
    }
}

__global__ void chained_bf16(PARAMETERS(nv_bfloat16, float)) { chain(a, b, c, m, n, k, pad, 32); }

__global__ void chained_native(PARAMETERS(half, float))
{
    chain(a, b, c, m, n, k, pad, kp_native_subgroup());
}

// The whole warp multiplies, though only some lanes use the product.
__global__ void used_in_a_branch(PARAMETERS(half, float))
{
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, row_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum, product;
    __shared__ volatile int turns[64];
    int row = WARP * 16;

    wmma::load_matrix_sync(sum, c + row * (n + pad), n + pad, wmma::mem_row_major);
    for (int turn = 0; turn < pad; turn++) {
        wmma::load_matrix_sync(left, a + row * (k + pad), k + pad);
        wmma::load_matrix_sync(right, b, n + pad);
        wmma::fill_fragment(product, 0.0f);
        wmma::mma_sync(product, left, right, product);
        if (threadIdx.x % pad == turn) {
            turns[threadIdx.x] = turn;
            for (int j = 0; j < sum.num_elements; j++)
                sum.x[j] += product.x[j];
        }
    }
    wmma::store_matrix_sync(c + row * (n + pad), sum, n + pad, wmma::mem_row_major);
}

// rocwmma's strides need no alignment.
__global__ void odd_strides(const rocwmma::float16_t *a, const rocwmma::float16_t *b, float *c,
                            int m, int n, int k, int pad)
{
    using namespace rocwmma;
    auto left = fragment<matrix_a, 16, 16, 16, float16_t, row_major>();
    auto right = fragment<matrix_b, 16, 16, 16, float16_t, col_major>();
    auto sum = fragment<accumulator, 16, 16, 16, float32_t, row_major>();
    int row = threadIdx.x / Constants::AMDGCN_WAVE_SIZE * 16, column = threadIdx.y * 16;

    load_matrix_sync(sum, c + row * (n + pad) + column, n + pad);
    for (int i = 0; i < k; i += 16) {
        load_matrix_sync(left, a + row * (k + pad) + i, k + pad);
        load_matrix_sync(right, b + column * (k + pad) + i, k + pad);
        mma_sync(sum, left, right, sum);
    }
    store_matrix_sync(c + row * (n + pad) + column, sum, n + pad);
}

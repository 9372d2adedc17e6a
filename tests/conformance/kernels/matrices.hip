// A product through rocwmma, whose strides need no alignment.
#include <hip/hip_runtime.h>
#include <rocwmma/rocwmma.hpp>

using namespace rocwmma;

__global__ void odd_strides(const float16_t *a, const float16_t *b, float32_t *c, int m, int n,
                            int k, int pad)
{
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

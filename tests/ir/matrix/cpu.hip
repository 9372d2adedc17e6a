// On the cpu, rows of the accumulator are vectors that a loop over k carries: as many as leave
// room for the operands.
// RUN: pipectl opt %s --backend cpu --block 32 | FileCheck %s
#include <hip/hip_runtime.h>
#include <rocwmma/rocwmma.hpp>

using namespace rocwmma;

// CHECK-NOT: kp.gather
// CHECK: scf.while {{.*}}vector<16xf32>, vector<16xf32>
// CHECK: llvm.intr.fmuladd{{.*}} -> vector<16xf32>
// CHECK-NOT: kp.scatter
__global__ void product(const bfloat16_t *a, const bfloat16_t *b, float32_t *c, int stride)
{
    auto left = fragment<matrix_a, 16, 16, 16, bfloat16_t, row_major>();
    auto right = fragment<matrix_b, 16, 16, 16, bfloat16_t, col_major>();
    auto sum = fragment<accumulator, 16, 16, 16, float32_t>();

    load_matrix_sync(left, a, stride);
    load_matrix_sync(right, b, stride);
    load_matrix_sync(sum, c, stride, mem_row_major);
    mma_sync(sum, left, right, sum);
    store_matrix_sync(c, sum, stride, mem_row_major);
}

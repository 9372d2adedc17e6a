// What NVIDIA's driver gets: one cooperative matrix for the accumulator all through the loop, and
// loads straight from shared memory that is declared as another type.
// RUN: traits=+gpu,+int16,+f16,+storage16,+shared-layout,+memory-model,+full-subgroups; \
// RUN:   traits+=,+specials-f16,+denormals-f16,+round-even-f16,+matrix; echo $traits > traits
// RUN: pipectl opt %s --backend vulkan --arch $(<traits) --block 32 | FileCheck %s
// RUN: pipectl opt %s --backend vulkan --arch $(<traits),subgroup=8 --block 32 \
// RUN:   | FileCheck %s --check-prefix=SPLIT
// RUN: pipectl opt %s --backend vulkan --arch $(<traits),-memory-model --block 32 \
// RUN:   | FileCheck %s --check-prefix=EXPANDED
// OpCooperativeMatrixMulAddKHR has the opcode 0x116b, and six words.
// RUN: pipectl compile %s --backend vulkan --arch $(<traits) --block 32 --emit=spirv -o - \
// RUN:   | od -An -v -tx4 | grep 0006116b
#include <mma.h>

using namespace nvcuda::wmma;

// CHECK: scf.while {{.*}} -> ({{[^f]*}}!kp.matrix<16x16xf32, accumulator>)
// CHECK-NOT: vulkan.matrix_
// CHECK: llvm.store {{.*}} : vector<4xi32>, !llvm.ptr<3>
// CHECK-NOT: vulkan.matrix_
// CHECK: "kp.matrix_load"{{.*}}(!llvm.ptr<3>, i32) -> !kp.matrix<16x16xf16, a>
// CHECK-NOT: vulkan.matrix_
// CHECK: "kp.matrix_load"{{.*}}(!llvm.ptr<1>, i32) -> !kp.matrix<16x16xf16, b>
// CHECK-NOT: vulkan.matrix_
// CHECK: "kp.matrix_mul_add"
// CHECK-NOT: vulkan.matrix_
// CHECK: scf.yield
// CHECK-COUNT-8: vulkan.matrix_part
// CHECK: "kp.matrix_store"

// SPLIT-COUNT-8: "kp.matrix_mul_add"{{.*}} -> !kp.matrix<8x8xf32, accumulator>

// EXPANDED-NOT: kp.matrix
// EXPANDED: kp.shuffle
// EXPANDED-NOT: kp.matrix
__global__ void product(const uint4 *a, const half *b, float *c, int k)
{
    __shared__ uint4 staged[32];
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> sum, scaled;

    fill_fragment(sum, 0.0f);
    for (int i = 0; i < k; i += 16) {
        staged[threadIdx.x] = a[2 * i + threadIdx.x];
        __syncthreads();
        load_matrix_sync(left, (const half *)staged, 16);
        load_matrix_sync(right, b + i, k);
        mma_sync(sum, left, right, sum);
        __syncthreads();
    }
    for (int i = 0; i < sum.num_elements; i++)
        scaled.x[i] = 3.0f * sum.x[i];
    store_matrix_sync(c, scaled, 16, mem_row_major);
}

// RUN: pipectl pipeline --backend vulkan --arch +gpu --string | sed 's/,coarsen,/,/' >plain
// RUN: sed 's/^specialize/&{aligned=1 distinct=1}/' plain >facts
// RUN: pipectl compile %s -o %t.kpb
// RUN: for passes in plain facts; do for kernel in four own_row chased in_a_struct; do \
// RUN:   pipectl opt %t.kpb --backend vulkan --arch +gpu --kernel $kernel --block 64 --passes="$(<$passes)"; \
// RUN:   done >$passes.mlir; done
// RUN: FileCheck %s --check-prefix=PLAIN <plain.mlir
// RUN: FileCheck %s <facts.mlir

// Where the pointers may alias or be unaligned, the order and the widths stay.
// PLAIN-LABEL: func.func @four
// PLAIN-NOT: {{vector<|read_only.* -> f32}}
// PLAIN: llvm.load {{.*}}4} {{.*}} -> f32
// PLAIN-NOT: llvm.load
// PLAIN: llvm.store
// PLAIN: llvm.load
// PLAIN-NOT: vector<
// CHECK-LABEL: func.func @four
// CHECK: llvm.load {{.*}}read_only{{.*}} -> vector<4xf32>
// CHECK-NOT: llvm.load
// CHECK: llvm.store {{.*}} vector<4xf32>
// CHECK-NOT: llvm.store
extern "C" __global__ void four(const float *in, float *out)
{
    int first = 4 * threadIdx.x;
    for (int i = 0; i < 4; i++)
        out[first + i] = in[first + i] + 1;
}

// The alignment is followed through a pointer that the loop steps.
// CHECK-LABEL: func.func @own_row
// CHECK: scf.while {{.*}}!llvm.ptr
// CHECK-COUNT-2: llvm.load {{.*}} -> vector<4xf32>
extern "C" __global__ void own_row(const float *in, float *out, int n, int width)
{
    int first = 4 * (int)threadIdx.x * width;
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += in[first + i];
    out[threadIdx.x] = sum;
}

// A pointer in memory may lead into any argument's buffer.
// CHECK-LABEL: func.func @chased
// CHECK: llvm.store
// CHECK: llvm.load {{.*}}{alignment = 4} {{.*}} -> f32
extern "C" __global__ void chased(const float *in, float *out, float **table)
{
    table[0][threadIdx.x] = 1;
    out[threadIdx.x] = in[threadIdx.x];
}

struct view {
    float *data;
};

// CHECK-LABEL: func.func @in_a_struct
// CHECK-NOT: no_alias
// CHECK: llvm.store
// CHECK: llvm.load {{.*}}{alignment = 4} {{.*}} -> f32
extern "C" __global__ void in_a_struct(const float *in, float *out, view other)
{
    other.data[threadIdx.x] = 1;
    out[threadIdx.x] = in[threadIdx.x];
}

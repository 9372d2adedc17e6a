// RUN: pipectl pipeline --backend vulkan --arch +gpu --string \
// RUN:   | sed 's/^specialize/&{aligned=1 distinct=1}/; s/,coarsen,/,coarsen{items=2},/' >passes
// RUN: for kernel in scattered_pairs prefetches; do \
// RUN:   pipectl opt %s --backend vulkan --arch +gpu --kernel $kernel --block 64 --passes="$(<passes)"; \
// RUN:   done | FileCheck %s

// Two items may store to one place, and still each stores its pair at once.
// CHECK-LABEL: func.func @scattered_pairs
// CHECK-COUNT-2: llvm.store {{.*}} vector<2xf32>
// CHECK-NOT: llvm.store
extern "C" __global__ void scattered_pairs(const int *places, float2 *out, float x)
{
    out[places[threadIdx.x]] = make_float2(x, x * threadIdx.x);
}

// Only the load before the loop is read-only.
// CHECK-LABEL: func.func @prefetches
// CHECK: llvm.load {{.*}}read_only
// CHECK: scf.while
// CHECK-NOT: read_only
extern "C" __global__ void prefetches(const float *in, float *out, int n)
{
    __shared__ float tile[64];
    float next = in[threadIdx.x], sum = 0;
    for (int i = 1; i < n; i++) {
        tile[threadIdx.x] = next;
        next = in[64 * i + threadIdx.x];
        __syncthreads();
        sum += tile[63 - threadIdx.x];
        __syncthreads();
    }
    out[threadIdx.x] = sum;
}

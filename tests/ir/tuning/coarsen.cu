// RUN: pipectl compile %s -o %t.kpb
// RUN: for kernel in stream early_exit waits own_loop asserts; do \
// RUN:   pipectl opt %t.kpb --backend vulkan --arch +gpu --kernel $kernel --block 256 || break; done | FileCheck %s
// RUN: pipectl opt %t.kpb --backend vulkan --arch +gpu --kernel rows --block 16,16 | FileCheck %s --check-prefix=ROWS
// RUN: pipectl opt %t.kpb --backend vulkan --arch +gpu --kernel warps --block 96 | FileCheck %s --check-prefix=WARPS
// RUN: pipectl opt %t.kpb --backend vulkan --kernel stream --block 256 | FileCheck %s --check-prefix=KEPT
// RUN: pipectl opt %t.kpb --kernel stream --block 256 '--passes=specialize{most_items=1},inline,promote,fold,coarsen' | FileCheck %s --check-prefix=KEPT
// RUN: ! pipectl opt %t.kpb '--passes=coarsen{items=3}' 2>errors && grep 'must be a power of two' errors

#include <assert.h>

// KEPT: kp.block = array<i64: 256, 1, 1>

// Four blocks of 64 threads become one, unless they lie past the grid.
// Where all items pass the test, their loads come first, though the pointers may alias.
// CHECK-LABEL: func.func @stream
// CHECK-SAME: kp.block = array<i64: 256, 1, 1>{{.*}} kp.merged_blocks = 4
// CHECK: arith.cmpi ult
// CHECK-NEXT: scf.if
// CHECK: scf.if
// CHECK-NOT: {{llvm.store|scf.if}}
// CHECK-COUNT-4: llvm.load
// CHECK-COUNT-4: llvm.store
// CHECK: else
// CHECK-COUNT-4: scf.if
extern "C" __global__ void stream(const float *in, float *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = 2 * in[i];
}

// The items may disagree on reaching the barrier.
// CHECK-LABEL: func.func @early_exit
// CHECK-SAME: kp.block = array<i64: 256, 1, 1>
extern "C" __global__ void early_exit(int *data)
{
    if (data[threadIdx.x] < 0)
        return;
    __syncthreads();
    data[threadIdx.x] = 1;
}

// One item may wait for a later one of the same thread.
// CHECK-LABEL: func.func @waits
// CHECK-SAME: kp.block = array<i64: 256, 1, 1>
extern "C" __global__ void waits(volatile int *flags)
{
    flags[threadIdx.x] = flags[threadIdx.x + 64];
}

// The items would only take turns.
// CHECK-LABEL: func.func @own_loop
// CHECK-SAME: kp.block = array<i64: 256, 1, 1>
extern "C" __global__ void own_loop(const int *next, int *out)
{
    int steps = 0;
    for (int i = threadIdx.x; i >= 0; i = next[i])
        steps++;
    out[threadIdx.x] = steps;
}

// The message names the thread.
// CHECK-LABEL: func.func @asserts
// CHECK-SAME: kp.block = array<i64: 256, 1, 1>
// CHECK-NOT: kp.merged_blocks
// CHECK-SAME: {{$}}
extern "C" __global__ void asserts(int *data)
{
    assert(data[threadIdx.x]);
}

// What does not depend on the row is loaded once.
// ROWS: kp.merged_blocks = 4
// ROWS-COUNT-5: llvm.load
// ROWS-NOT: llvm.load
extern "C" __global__ void rows(const float *a, const float *b, float *out)
{
    out[threadIdx.y * 16 + threadIdx.x] = a[threadIdx.y] * b[threadIdx.x];
}

// Three warps cannot be halved.
// WARPS: kp.block = array<i64: 96, 1, 1>
extern "C" __global__ void warps(int *data)
{
    data[threadIdx.x] = __shfl_xor_sync(~0u, data[threadIdx.x], 1);
}

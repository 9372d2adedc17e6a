// RUN: pipectl pipeline --backend vulkan --string | sed 's/,lower-small-floats.*//' >early
// RUN: pipectl opt %s --passes="$(<early)" -o %t.mlir
// RUN: pipectl opt %t.mlir --passes=step-pointers,dce | FileCheck %s --check-prefix=STEP
// RUN: pipectl opt %t.mlir '--passes=unroll-partly{copies=4 tail=2},fold,cse,dce' | FileCheck %s --check-prefix=UNROLL
// RUN: ! pipectl opt %t.mlir '--passes=unroll-partly{copies=33}' 2>errors && grep 'at most 32' errors

// STEP-LABEL: func.func @column
// STEP: scf.for {{.*}}!llvm.ptr
// STEP-NOT: arith.muli
// STEP: scf.yield
// UNROLL-LABEL: func.func @column
// UNROLL: scf.for
// UNROLL-COUNT-4: llvm.load
// UNROLL-NOT: llvm.load
// UNROLL: scf.for
// UNROLL-COUNT-2: llvm.load
// UNROLL-NOT: llvm.load
// UNROLL: scf.for
// UNROLL: llvm.load
// UNROLL-NOT: llvm.load
extern "C" __global__ void column(const float *in, float *out, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += in[i * n + (int)threadIdx.x];
    out[threadIdx.x] = sum;
}

// An unsigned index may wrap, and a pointer would not.
// STEP-LABEL: func.func @wraps
// STEP: scf.for
// STEP-NOT: !llvm.ptr
// STEP-NEXT: arith.muli
// UNROLL-LABEL: func.func @wraps
extern "C" __global__ void wraps(const float *in, float *out, int n, unsigned stride)
{
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += in[i * stride];
    out[threadIdx.x] = sum;
}

// UNROLL-LABEL: func.func @synchronises
// UNROLL: gpu.barrier
// UNROLL-NOT: gpu.barrier
extern "C" __global__ void synchronises(float *data, int n)
{
    for (int i = 0; i < n; i++) {
        data[threadIdx.x] += data[512 + i];
        __syncthreads();
    }
}

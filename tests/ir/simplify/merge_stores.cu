// RUN: pipectl opt %s --backend cpu --block 64 --kernel one_place --print-after=split-at-barriers 2>&1 | FileCheck %s --check-prefix=ONE
// RUN: pipectl opt %s --backend cpu --block 64 --kernel two_places --print-after=split-at-barriers 2>&1 | FileCheck %s --check-prefix=TWO

// ONE-NOT: scf.if
// ONE: arith.select
// ONE: llvm.store
// ONE-NOT: llvm.store
// ONE: func.return
__global__ void one_place(const float *x, float *y, int n)
{
    int i = threadIdx.x;
    if (x[i] > 1)
        y[i + n] = 1;
    else if (x[i] < -1)
        y[i + n] = -1;
    else
        y[i + n] = x[i];
}

// TWO: llvm.store
// TWO: } else {
// TWO: llvm.store
__global__ void two_places(const float *x, float *y, int n)
{
    int i = threadIdx.x;
    if (x[i] > 1)
        y[i + n] = 1;
    else
        y[i - n] = 2;
}

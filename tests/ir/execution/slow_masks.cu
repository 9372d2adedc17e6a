// RUN: pipectl compile %s --backend cpu --arch x86-64-v3 --block 64 --emit=llvm -o - --kernel strided_sum | FileCheck %s --check-prefix=SUM
// RUN: pipectl compile %s --backend cpu --arch x86-64-v3 --block 64 --emit=asm -o - --kernel keep_largest | FileCheck %s --check-prefix=BLEND
// RUN: pipectl compile %s --backend cpu --arch x86-64-v3 --block 64 --emit=llvm -o - --kernel column | FileCheck %s --check-prefix=COLUMN

// Full trips need no mask, and the mask of the others stays in words.
// SUM: load <32 x float>
// SUM-NOT: phi <32 x i1>
// SUM: call {{.*}} @llvm.masked.load
__global__ void strided_sum(const float *x, float *sums, int n)
{
    float sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        sum += x[i];
    sums[threadIdx.x] = sum;
}

// BLEND-NOT: maskmov
// BLEND: vblendvps
// BLEND-NOT: maskmov
__global__ void keep_largest(float *x, int n)
{
    __shared__ float largest[64];
    largest[threadIdx.x] = 0;
    __syncthreads();
    if (x[threadIdx.x] > n)
        largest[threadIdx.x] = n;
    __syncthreads();
    x[threadIdx.x] = largest[63 - threadIdx.x];
}

// COLUMN-NOT: call {{.*}} @llvm.masked.gather
// COLUMN: load float
// COLUMN-NOT: call {{.*}} @llvm.masked.gather
__global__ void column(const float *x, float *y)
{
    y[threadIdx.x] = expf(x[threadIdx.x * 33]);
}

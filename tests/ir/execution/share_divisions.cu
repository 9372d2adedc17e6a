// RUN: pipectl opt %s --backend cpu --arch x86-64-v3 --block 64 --kernel bias --print-after=pack-work-items 2>&1 | FileCheck %s
// RUN: pipectl run %s --backend cpu --kernel agrees --grid 9 --block 64 -- 0 50 33 | FileCheck %s --check-prefix=RIGHT
// RUN: pipectl run %s --backend cpu --kernel agrees --grid 9 --block 64 -- -4 128 -40 | FileCheck %s --check-prefix=RIGHT

// CHECK: arith.divui {{.*}} : i32
// CHECK: scf.if
// CHECK-NOT: kp.gather
// CHECK: } else {
// CHECK: arith.remsi {{.*}} : vector<16xi32>
__global__ void bias(float *x, const float *b, int channels)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] += b[i % channels];
}

// C's definition of the quotient and the remainder
__device__ bool divides(int x, int y, int q, int r)
{
    return q * y + r == x && abs(r) < abs(y) && (r == 0 || (r < 0) == (x < 0));
}

// RIGHT-NOT: wrong
// RIGHT: done
// RIGHT-NOT: wrong
__global__ void agrees(int start, int n, int m)
{
    int i = (start + (int)blockIdx.x) * 64 + threadIdx.x;
    int r = i % n;
    if (!divides(i, n, i / n, r) || !divides(r, m, r / m, r % m))
        printf("wrong %d\n", i);
    if (i == 300)
        printf("done\n");
}

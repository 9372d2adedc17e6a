// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel hinted --block 64 | FileCheck %s --check-prefix=SCALAR --implicit-check-not='xi1>'
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel plain --block 64 | FileCheck %s --check-prefix=MASKED
// RUN: pipectl opt %s --passes=inline,promote,fold,dce,uniform-barriers | FileCheck %s --check-prefix=BARRIERS

// With the hint the loop stays as it is. Without, it runs until no thread goes on, under masks.
// SCALAR: arith.cmpi {{.*}} : i32
// MASKED: xi1>
// BARRIERS: @hinted
// BARRIERS-NOT: kp.barrier_any
// BARRIERS: @plain
// BARRIERS: kp.barrier_any
__device__ void rotate(float *x, int rounds)
{
    __shared__ float ring[65];

    for (int i = 0; i < rounds; i++) {
        ring[threadIdx.x] = x[threadIdx.x];
        __syncthreads();
        x[threadIdx.x] = ring[threadIdx.x + 1];
        __syncthreads();
    }
}

__global__ void hinted(const int *rounds, float *x)
{
    rotate(x, kp_thread_invariant(rounds[threadIdx.x]));
}

__global__ void plain(const int *rounds, float *x)
{
    rotate(x, rounds[threadIdx.x]);
}

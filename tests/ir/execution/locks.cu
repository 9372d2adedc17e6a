// RUN: timeout 20 pipectl run %s --backend cpu --kernel by_swap --grid 3 --block 100 | FileCheck %s
// RUN: timeout 20 pipectl run %s --backend cpu --kernel by_ticket --grid 3 --block 100 | FileCheck %s
// RUN: pipectl compile %s --backend cpu --arch x86-64-v4 --emit=ir -o - --kernel no_lock --block 64 | FileCheck %s --check-prefix=PACKED

// CHECK: 44850
__device__ volatile int count, total;
__device__ int lock, tickets;

__device__ void add_own_number()
{
    total = total + blockIdx.x * blockDim.x + threadIdx.x;
    if (count == 299)
        printf("%d\n", total);
    __threadfence();
    count = count + 1;
    __threadfence();
}

__global__ void by_swap()
{
    while (atomicCAS(&lock, 0, 1) != 0)
        continue;
    add_own_number();
    atomicExch(&lock, 0);
}

__global__ void by_ticket()
{
    int ticket = atomicAdd(&tickets, 1);
    while (count != ticket)
        continue;
    add_own_number();
}

// An update that only retries waits for no one.
// PACKED: math.sqrt {{.*}} vector<
__global__ void no_lock(const float *x, volatile int *largest)
{
    int seen, own = __float_as_int(sqrtf(x[threadIdx.x]));
    do
        seen = *largest;
    while (atomicCAS((int *)largest, seen, max(seen, own)) != seen);
}

// Needs the device headers, a barrier, an atomic, printf and the math library.
__global__ void sum()
{
    __shared__ int total;

    if (threadIdx.x == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, threadIdx.x);
    __syncthreads();
    if (threadIdx.x == 0)
        printf("%d %.3f\n", total, tanhf(total));
}

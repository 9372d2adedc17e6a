// The source of v1/frozen.kpb.
__constant__ int weights[4] = {1, 10, 100, 1000};
__device__ int total;

__global__ void frozen(int start, float scale)
{
    __shared__ int s[64];
    int t = threadIdx.x;

    s[t] = start + t;
    __syncthreads();
    int sum = s[63 - t] * weights[t % 4];
    for (int distance = 16; distance; distance /= 2)
        sum += __shfl_xor_sync(~0u, sum, distance);
    if (t % 32 == 0)
        atomicAdd(&total, sum);
    __syncthreads();
    if (t == 0)
        printf("%d %.2f\n", total, sinf(scale));
}

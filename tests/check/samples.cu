// Right kernels that give the passes much to do, for --verify and --trace.
__device__ int launches;
__constant__ float weights[3] = {0.25f, 0.5f, 0.25f};

__global__ void difference(const float *x, float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = x[i] - 3 * expf(x[i] / n);
}

__global__ void smooth_and_sum(const float *x, float *y, int n)
{
    __shared__ float s[96];
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    float mine[3], sum = 0;
    s[t] = 0;
    if (i >= n)
        return;
    s[t] = x[i];
    __syncthreads();
    for (int k = 0; k < 3; k++)
        mine[k] = s[(t + k) % blockDim.x] * weights[k];
    for (int k = 0; k <= t % 3; k++)
        sum += mine[k];
    y[i] = sum + __shfl_sync(1, sum, 0) + __popc(__ballot_sync(~0u, t % 3));
    if (i == 0)
        printf("launch %d\n", atomicAdd(&launches, 1));
}

__global__ void racy(const float *x, float *y, int n)
{
    y[0] = x[threadIdx.x] + n;
}

__global__ void wild(const float *x, float *y, int n)
{
    y[(size_t)n << 34] = x[0];
}

__global__ void either_space(const float *x, float *y, int n)
{
    __shared__ float s[96];
    s[threadIdx.x] = n;
    const float *source = threadIdx.x % 2 ? s : x;
    if (blockIdx.x == 0)
        y[threadIdx.x] = source[threadIdx.x];
}

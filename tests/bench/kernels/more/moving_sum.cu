// The sum of each 17 neighbours, through a shared tile with a halo. `in` has 16 more than `out`.
#define BLOCK 256
#define HALO 16

__global__ void moving_sum(const float *in, float *out)
{
    __shared__ float tile[BLOCK + HALO];
    int i = blockIdx.x * BLOCK + threadIdx.x;

    tile[threadIdx.x] = in[i];
    if (threadIdx.x < HALO)
        tile[threadIdx.x + BLOCK] = in[i + BLOCK];
    __syncthreads();

    float sum = 0.0f;
    for (int j = 0; j <= HALO; j++)
        sum += tile[threadIdx.x + j];
    out[i] = sum;
}

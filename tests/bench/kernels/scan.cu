// An inclusive prefix sum in blocks of 256: scan the blocks, scan their totals, and add those back.
#define BLOCK 256

__global__ void scan_blocks(const int *in, int *out, int *totals, int n)
{
    __shared__ int sums[BLOCK];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    sums[t] = i < n ? in[i] : 0;
    __syncthreads();

    for (int offset = 1; offset < BLOCK; offset *= 2) {
        int before = t >= offset ? sums[t - offset] : 0;
        __syncthreads();
        sums[t] += before;
        __syncthreads();
    }
    if (i < n)
        out[i] = sums[t];
    if (t == BLOCK - 1)
        totals[blockIdx.x] = sums[t];
}

__global__ void add_totals(int *out, const int *totals, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (blockIdx.x > 0 && i < n)
        out[i] += totals[blockIdx.x - 1];
}

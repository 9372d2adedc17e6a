// Each block of 256 sums its products, one a thread, with shuffles.
__global__ void dot_product(const float *a, const float *b, float *sums, int n)
{
    __shared__ float partial[8];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? a[i] * b[i] : 0.0f;

    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, offset);
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = sum;
    __syncthreads();
    if (threadIdx.x == 0) {
        for (int warp = 1; warp < 8; warp++)
            sum += partial[warp];
        sums[blockIdx.x] = sum;
    }
}

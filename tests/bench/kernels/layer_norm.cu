// Normalises each row, then scales and shifts it. One block of 256 takes a row.
#define BLOCK 256

__device__ float warp_sum(float value)
{
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(0xffffffff, value, offset);
    return value;
}

__device__ float block_sum(float value, float *partial)
{
    int lane = threadIdx.x % 32;
    value = warp_sum(value);
    if (lane == 0)
        partial[threadIdx.x / 32] = value;
    __syncthreads();
    value = warp_sum(lane < BLOCK / 32 ? partial[lane] : 0.0f);
    __syncthreads();
    return value;
}

__global__ void layer_norm(const float *in, const float *gamma, const float *beta, float *out,
                           int columns, float epsilon)
{
    __shared__ float partial[BLOCK / 32];
    const float *x = in + (size_t)blockIdx.x * columns;
    float *y = out + (size_t)blockIdx.x * columns;

    float sum = 0.0f;
    for (int i = threadIdx.x; i < columns; i += BLOCK)
        sum += x[i];
    float mean = block_sum(sum, partial) / columns;

    float squares = 0.0f;
    for (int i = threadIdx.x; i < columns; i += BLOCK)
        squares += (x[i] - mean) * (x[i] - mean);
    float scale = rsqrtf(block_sum(squares, partial) / columns + epsilon);

    for (int i = threadIdx.x; i < columns; i += BLOCK)
        y[i] = (x[i] - mean) * scale * gamma[i] + beta[i];
}

// y = A * x, one row a warp. Blocks are 32 by 8, and the rows a multiple of 8.
__global__ void matrix_vector(const float *a, const float *x, float *y, int columns)
{
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    float sum = 0.0f;

    for (int i = threadIdx.x; i < columns; i += 32)
        sum += a[row * columns + i] * x[i];
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_xor_sync(0xffffffff, sum, offset);
    if (threadIdx.x == 0)
        y[row] = sum;
}

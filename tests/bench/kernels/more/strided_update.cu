// y = a * y + x, in a loop that strides over the grid.
__global__ void strided_update(const float *x, float *y, float a, unsigned int n)
{
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        y[i] = a * y[i] + x[i];
}

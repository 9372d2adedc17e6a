// y = A * x for a sparse matrix in compressed rows (CSR), one row a thread.
__global__ void spmv(const int *starts, const int *columns, const float *values, const float *x,
                     float *y, int rows)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows)
        return;

    float sum = 0.0f;
    int end = starts[row + 1];
    for (int i = starts[row]; i < end; i++)
        sum += values[i] * x[columns[i]];
    y[row] = sum;
}

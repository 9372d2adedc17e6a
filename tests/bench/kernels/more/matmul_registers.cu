// A product of squares whose side is a multiple of 64. Each of 16 by 16 threads keeps 4 by 4 sums.
__global__ void matmul_registers(const float *a, const float *b, float *c, int n)
{
    __shared__ float a_tile[16][68];
    __shared__ float b_tile[16][64];
    int x = threadIdx.x, y = threadIdx.y;
    int top = blockIdx.y * 64, left = blockIdx.x * 64;
    float sums[4][4] = {};

    for (int start = 0; start < n; start += 16) {
        for (int j = 0; j < 64; j += 16) {
            a_tile[x][y + j] = a[(top + y + j) * n + start + x];
            b_tile[y][x + j] = b[(start + y) * n + left + x + j];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += a_tile[k][4 * y + i] * b_tile[k][4 * x + j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(top + 4 * y + i) * n + left + 4 * x + j] = sums[i][j];
}

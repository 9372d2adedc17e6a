// c (m by n) = a (m by k) * b (k by n), one element a thread. Blocks are 16 by 16.
__kernel void matmul_naive(__global const float *a, __global const float *b, __global float *c,
                           int m, int n, int k)
{
    int column = get_global_id(0);
    int row = get_global_id(1);
    if (row >= m || column >= n)
        return;

    float sum = 0.0f;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}

// The softmax of each row, one block of 256 a row.
#define BLOCK 256

__global__ void softmax(const float *in, float *out, int columns)
{
    __shared__ float partial[BLOCK];
    int t = threadIdx.x;
    const float *x = in + (size_t)blockIdx.x * columns;
    float *y = out + (size_t)blockIdx.x * columns;

    float largest = -INFINITY;
    for (int i = t; i < columns; i += blockDim.x)
        largest = fmaxf(largest, x[i]);
    partial[t] = largest;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] = fmaxf(partial[t], partial[t + stride]);
        __syncthreads();
    }
    largest = partial[0];
    __syncthreads();

    float sum = 0.0f;
    for (int i = t; i < columns; i += blockDim.x) {
        y[i] = expf(x[i] - largest);
        sum += y[i];
    }
    partial[t] = sum;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride];
        __syncthreads();
    }

    float scale = 1.0f / partial[0];
    for (int i = t; i < columns; i += blockDim.x)
        y[i] *= scale;
}

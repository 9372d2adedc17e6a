// The softmax of each row, one block of 256 a row.
#define BLOCK 256

__kernel void softmax(__global const float *in, __global float *out, int columns)
{
    __local float partial[BLOCK];
    int t = get_local_id(0);
    __global const float *x = in + (size_t)get_group_id(0) * columns;
    __global float *y = out + (size_t)get_group_id(0) * columns;

    float largest = -INFINITY;
    for (int i = t; i < columns; i += get_local_size(0))
        largest = fmax(largest, x[i]);
    partial[t] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] = fmax(partial[t], partial[t + stride]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    largest = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);

    float sum = 0.0f;
    for (int i = t; i < columns; i += get_local_size(0)) {
        y[i] = exp(x[i] - largest);
        sum += y[i];
    }
    partial[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    float scale = 1.0f / partial[0];
    for (int i = t; i < columns; i += get_local_size(0))
        y[i] *= scale;
}

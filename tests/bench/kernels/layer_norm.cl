// Normalises each row, then scales and shifts it. One block of 256 takes a row.
#define BLOCK 256

float block_sum(float value, __local float *partial)
{
    int t = get_local_id(0);
    partial[t] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride)
            partial[t] += partial[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    value = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}

__kernel void layer_norm(__global const float *in, __global const float *gamma,
                         __global const float *beta, __global float *out, int columns,
                         float epsilon)
{
    __local float partial[BLOCK];
    __global const float *x = in + (size_t)get_group_id(0) * columns;
    __global float *y = out + (size_t)get_group_id(0) * columns;

    float sum = 0.0f;
    for (int i = get_local_id(0); i < columns; i += BLOCK)
        sum += x[i];
    float mean = block_sum(sum, partial) / columns;

    float squares = 0.0f;
    for (int i = get_local_id(0); i < columns; i += BLOCK)
        squares += (x[i] - mean) * (x[i] - mean);
    float scale = rsqrt(block_sum(squares, partial) / columns + epsilon);

    for (int i = get_local_id(0); i < columns; i += BLOCK)
        y[i] = (x[i] - mean) * scale * gamma[i] + beta[i];
}

// Each block of 256 sums 512 elements by a tree in shared memory.
#define BLOCK 256

__kernel void reduction(__global const float *in, __global float *sums, unsigned int n)
{
    __local float partial[BLOCK];
    unsigned int t = get_local_id(0);
    unsigned int i = get_group_id(0) * get_local_size(0) * 2 + t;

    float sum = i < n ? in[i] : 0.0f;
    if (i + get_local_size(0) < n)
        sum += in[i + get_local_size(0)];
    partial[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (unsigned int stride = get_local_size(0) / 2; stride > 0; stride >>= 1) {
        if (t < stride)
            partial[t] += partial[t + stride];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0)
        sums[get_group_id(0)] = partial[0];
}

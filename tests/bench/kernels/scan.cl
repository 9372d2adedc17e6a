// An inclusive prefix sum in blocks of 256: scan the blocks, scan their totals, and add those back.
#define BLOCK 256

__kernel void scan_blocks(__global const int *in, __global int *out, __global int *totals, int n)
{
    __local int sums[BLOCK];
    int t = get_local_id(0);
    int i = get_global_id(0);
    sums[t] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int offset = 1; offset < BLOCK; offset *= 2) {
        int before = t >= offset ? sums[t - offset] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[t] += before;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        out[i] = sums[t];
    if (t == BLOCK - 1)
        totals[get_group_id(0)] = sums[t];
}

__kernel void add_totals(__global int *out, __global const int *totals, int n)
{
    int i = get_global_id(0);
    if (get_group_id(0) > 0 && i < n)
        out[i] += totals[get_group_id(0) - 1];
}

// Counts bytes into shared bins, which each block then adds to `bins`. Any grid covers the data.
#define BINS 256

__kernel void histogram(__global const unsigned char *data, __global unsigned int *bins, int n)
{
    __local unsigned int counts[BINS];
    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        atomic_add(&counts[data[i]], 1u);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int bin = get_local_id(0); bin < BINS; bin += get_local_size(0))
        atomic_add(&bins[bin], counts[bin]);
}

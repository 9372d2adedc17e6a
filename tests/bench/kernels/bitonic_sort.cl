// A bitonic sort of a power of two of keys, one a thread, in blocks of 256. The host runs
// bitonic_block(2, 256); then, for each larger size, bitonic_step with strides from size / 2 down
// to 256, and bitonic_block(size, size).
#define BLOCK 256

// For each size from `first` to `last`, all the steps that stay within a block.
__kernel void bitonic_block(__global unsigned int *keys, unsigned int first, unsigned int last)
{
    __local unsigned int tile[BLOCK];
    unsigned int t = get_local_id(0);
    unsigned int i = get_global_id(0);
    tile[t] = keys[i];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (unsigned int size = first; size <= last; size <<= 1) {
        for (unsigned int stride = min(size, (unsigned int)BLOCK) / 2; stride > 0; stride >>= 1) {
            unsigned int partner = t ^ stride;
            if (partner > t) {
                unsigned int low = tile[t], high = tile[partner];
                if ((low > high) == ((i & size) == 0)) {
                    tile[t] = high;
                    tile[partner] = low;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    keys[i] = tile[t];
}

__kernel void bitonic_step(__global unsigned int *keys, unsigned int size, unsigned int stride)
{
    unsigned int i = get_global_id(0);
    unsigned int partner = i ^ stride;
    if (partner > i) {
        unsigned int low = keys[i], high = keys[partner];
        if ((low > high) == ((i & size) == 0)) {
            keys[i] = high;
            keys[partner] = low;
        }
    }
}

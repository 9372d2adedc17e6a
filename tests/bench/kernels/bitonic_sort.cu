// A bitonic sort of a power of two of keys, one a thread, in blocks of 256. The host runs
// bitonic_block(2, 256); then, for each larger size, bitonic_step with strides from size / 2 down
// to 256, and bitonic_block(size, size).
#define BLOCK 256

// For each size from `first` to `last`, all the steps that stay within a block.
__global__ void bitonic_block(unsigned int *keys, unsigned int first, unsigned int last)
{
    __shared__ unsigned int tile[BLOCK];
    unsigned int t = threadIdx.x;
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[t] = keys[i];
    __syncthreads();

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
            __syncthreads();
        }
    }
    keys[i] = tile[t];
}

__global__ void bitonic_step(unsigned int *keys, unsigned int size, unsigned int stride)
{
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned int partner = i ^ stride;
    if (partner > i) {
        unsigned int low = keys[i], high = keys[partner];
        if ((low > high) == ((i & size) == 0)) {
            keys[i] = high;
            keys[partner] = low;
        }
    }
}

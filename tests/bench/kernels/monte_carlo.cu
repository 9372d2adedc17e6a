// Each thread counts the points that fall in a quarter circle. The points are hashes of a counter.
__device__ unsigned int scramble(unsigned int x)
{
    x = (x ^ (x >> 16)) * 0x9e3779b1u;
    x = (x ^ (x >> 13)) * 0x85ebca6bu;
    return x ^ (x >> 16);
}

__global__ void monte_carlo(unsigned int *hits, unsigned int samples)
{
    unsigned int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned int count = 0;
    for (unsigned int sample = 0; sample < samples; sample++) {
        unsigned int bits = scramble(i * samples + sample);
        unsigned int x = bits & 0x7fff, y = bits >> 17;
        if (x * x + y * y < 1u << 30)
            count++;
    }
    hits[i] = count;
}

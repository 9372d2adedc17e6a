// Adds to each byte, and saturates.
__global__ void brighten(const unsigned char *in, unsigned char *out, int amount, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        out[i] = min(in[i] + amount, 255);
}

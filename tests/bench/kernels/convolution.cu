// A square filter of 2 * radius + 1 a side, with edges clamped. Blocks are 16 by 16.
__global__ void convolution(const float *in, const float *filter, float *out, int width, int height,
                            int radius)
{
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height)
        return;

    int side = 2 * radius + 1;
    float sum = 0.0f;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int row = min(max(y + dy, 0), height - 1);
            int column = min(max(x + dx, 0), width - 1);
            sum += in[row * width + column] * filter[(dy + radius) * side + dx + radius];
        }
    }
    out[y * width + x] = sum;
}

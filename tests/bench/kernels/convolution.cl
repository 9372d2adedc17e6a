// A square filter of 2 * radius + 1 a side, with edges clamped. Blocks are 16 by 16.
__kernel void convolution(__global const float *in, __global const float *filter,
                          __global float *out, int width, int height, int radius)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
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

// One step of heat diffusion on five points, with fixed edges. Blocks are 16 by 16.
__kernel void stencil(__global const float *in, __global float *out, int width, int height,
                      float rate)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    int i = y * width + x;
    float value = in[i];
    if (x > 0 && x < width - 1 && y > 0 && y < height - 1)
        value += rate * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width] - 4.0f * value);
    out[i] = value;
}

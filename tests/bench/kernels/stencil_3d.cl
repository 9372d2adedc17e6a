// The Laplacian on seven points, inside a cube. Blocks are 16 by 16, and each thread walks a column.
__kernel void stencil_3d(__global const float *in, __global float *out, int side)
{
    int x = get_global_id(0);
    int y = get_global_id(1);
    if (x < 1 || y < 1 || x >= side - 1 || y >= side - 1)
        return;

    int plane = side * side;
    for (int z = 1; z < side - 1; z++) {
        int i = z * plane + y * side + x;
        out[i] = in[i - 1] + in[i + 1] + in[i - side] + in[i + side] + in[i - plane] +
                 in[i + plane] - 6.0f * in[i];
    }
}

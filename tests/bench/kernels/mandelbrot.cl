// The steps that each point takes to escape, up to `limit`. Blocks are 16 by 16.
__kernel void mandelbrot(__global int *counts, int width, int height, float left, float top,
                         float spacing, int limit)
{
    int column = get_global_id(0);
    int row = get_global_id(1);
    if (column >= width || row >= height)
        return;

    float cx = left + column * spacing;
    float cy = top + row * spacing;
    float x = 0.0f, y = 0.0f;
    int count = 0;
    while (count < limit && x * x + y * y <= 4.0f) {
        float next = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next;
        count++;
    }
    counts[row * width + column] = count;
}

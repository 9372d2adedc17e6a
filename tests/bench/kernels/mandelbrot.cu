// The steps that each point takes to escape, up to `limit`. Blocks are 16 by 16.
__global__ void mandelbrot(int *counts, int width, int height, float left, float top, float spacing,
                           int limit)
{
    int column = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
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

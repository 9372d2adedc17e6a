// Labels each point with its nearest centre, and counts the points of each. One point a thread.
#define DIMENSIONS 8

__global__ void k_means(const float *points, const float *centres, int *labels, int *counts,
                        int centre_count, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float best = INFINITY;
    int label = 0;
    for (int c = 0; c < centre_count; c++) {
        float squares = 0.0f;
        for (int d = 0; d < DIMENSIONS; d++) {
            float apart = points[i * DIMENSIONS + d] - centres[c * DIMENSIONS + d];
            squares += apart * apart;
        }
        if (squares < best) {
            best = squares;
            label = c;
        }
    }
    labels[i] = label;
    atomicAdd(&counts[label], 1);
}

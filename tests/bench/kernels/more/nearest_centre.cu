// Each point's squared distance to the nearest centre. Points are stored a coordinate at a time.
__global__ void nearest_centre(const float *points, const float *centres, float *out, int n,
                               int count, int dimensions)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;

    float best = INFINITY;
    for (int c = 0; c < count; c++) {
        float distance = 0.0f;
        for (int d = 0; d < dimensions; d++) {
            float apart = points[d * n + i] - centres[c * dimensions + d];
            distance += apart * apart;
        }
        if (distance < best)
            best = distance;
    }
    out[i] = best;
}

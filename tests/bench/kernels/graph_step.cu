// One level of a breadth-first search, one vertex a thread. An unvisited vertex has the depth -1.
__global__ void graph_step(const int *starts, const int *neighbours, int *depths, int level, int n)
{
    int vertex = blockIdx.x * blockDim.x + threadIdx.x;
    if (vertex >= n || depths[vertex] != level)
        return;

    for (int edge = starts[vertex]; edge < starts[vertex + 1]; edge++) {
        int other = neighbours[edge];
        if (depths[other] == -1)
            depths[other] = level + 1;
    }
}

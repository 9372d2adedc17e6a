// One level of a breadth-first search, one vertex a thread. An unvisited vertex has the depth -1.
__kernel void graph_step(__global const int *starts, __global const int *neighbours,
                         __global int *depths, int level, int n)
{
    int vertex = get_global_id(0);
    if (vertex >= n || depths[vertex] != level)
        return;

    for (int edge = starts[vertex]; edge < starts[vertex + 1]; edge++) {
        int other = neighbours[edge];
        if (depths[other] == -1)
            depths[other] = level + 1;
    }
}

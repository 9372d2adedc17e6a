// The cheapest way down a grid of costs, moving at most one column a row, by dynamic programming.
// A block of 256 takes a grid of its own, whose rows are 256 wide.
#define BLOCK 256

__kernel void cheapest_path(__global const int *costs, __global int *totals, int rows)
{
    __local int above[BLOCK];
    int t = get_local_id(0);
    int left = max(t - 1, 0), right = min(t + 1, BLOCK - 1);
    int total = 0;

    for (int row = 0; row < rows; row++) {
        above[t] = total;
        barrier(CLK_LOCAL_MEM_FENCE);
        total = min(total, min(above[left], above[right]));
        total += costs[(get_group_id(0) * rows + row) * BLOCK + t];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    totals[get_group_id(0) * BLOCK + t] = total;
}

// The cheapest way down a grid of costs, moving at most one column a row, by dynamic programming.
// A block of 256 takes a grid of its own, whose rows are 256 wide.
#define BLOCK 256

__global__ void cheapest_path(const int *costs, int *totals, int rows)
{
    __shared__ int above[BLOCK];
    int t = threadIdx.x;
    int left = max(t - 1, 0), right = min(t + 1, BLOCK - 1);
    int total = 0;

    for (int row = 0; row < rows; row++) {
        above[t] = total;
        __syncthreads();
        total = min(total, min(above[left], above[right]));
        total += costs[(blockIdx.x * rows + row) * BLOCK + t];
        __syncthreads();
    }
    totals[blockIdx.x * BLOCK + t] = total;
}

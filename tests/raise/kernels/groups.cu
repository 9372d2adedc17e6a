// Cooperative groups, whose header is slow to read.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

// CASE 2 64: f32[4*70] 70 => to 1 reduction,
__global__ void centre_rows(float *data, int n)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    float *row = data + (blockIdx.x * 2 + warp.meta_group_rank()) * n, sum = 0;
    for (int i = warp.thread_rank(); i < n; i += 32)
        sum += row[i];
    sum = cg::reduce(warp, sum, cg::plus<float>());
    warp.sync();
    for (int i = warp.thread_rank(); i < n; i += 32)
        row[i] -= sum / n;
}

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

// CASE 2 64: f32[128] f32[2] => to 1 reduction,
__global__ void first_warp_sums(const float *in, float *out)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    if (threadIdx.x >= 32)
        return;
    float sum = in[blockIdx.x * 64 + threadIdx.x];
    for (int by = 16; by > 0; by /= 2)
        sum += warp.shfl_down(sum, by);
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

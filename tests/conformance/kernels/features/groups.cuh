/* Cooperative groups. */
#include "feature.h"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

FEATURE(block_groups)
{
    __shared__ int ring[64];
    cg::thread_block block = cg::this_thread_block();

    CHECK(block.thread_rank(), t);
    CHECK(block.size(), 64);
    CHECK(block.group_index().x, blockIdx.x);
    CHECK(block.thread_index().y, t / 16);
    CHECK(cg::this_grid().thread_rank(), blockIdx.x * 64 + t);
    CHECK(cg::this_grid().size(), 128);
    ring[t] = t;
    cg::sync(block);
    CHECK(ring[63 - t], 63 - t);
    cg::thread_group eight = cg::tiled_partition(block, 8);
    CHECK(eight.thread_rank() * 100 + eight.size(), t % 8 * 100 + 8);
}

FEATURE(tiles)
{
    cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
    auto tile = cg::tiled_partition<8>(warp);

    CHECK(warp.meta_group_rank() * 10 + warp.meta_group_size(), t / 32 * 10 + 2);
    CHECK(tile.meta_group_rank() * 10 + tile.meta_group_size(), lane / 8 * 10 + 4);
    CHECK(tile.thread_rank(), t % 8);
    CHECK(tile.shfl(t, 3), t / 8 * 8 + 3);
    CHECK(tile.shfl_up(t, 2), t % 8 < 2 ? t : t - 2);
    CHECK(tile.shfl_down(t, 2), t % 8 > 5 ? t : t + 2);
    CHECK(tile.shfl_xor(t * 0.5, 5), (t ^ 5) * 0.5);
    CHECK(tile.ballot(t % 4 == 0), 0x11);
    CHECK(tile.any(t == 9) != 0, t / 8 == 1);
    CHECK(tile.all(t != 9) != 0, t / 8 != 1);
    tile.sync();
    CHECK(cg::reduce(warp, t * 0.5f, cg::plus<float>()), t < 32 ? 248 : 760);
    CHECK(cg::reduce(tile, t, cg::greater<int>()), t | 7);
    CHECK(cg::reduce(tile, t, cg::less<int>()), t & ~7);
    CHECK(cg::inclusive_scan(tile, 2), t % 8 * 2 + 2);
    CHECK(cg::exclusive_scan(warp, lane), lane * (lane - 1) / 2);
}

FEATURE(partitions)
{
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    cg::coalesced_group side = cg::binary_partition(warp, lane % 4 == 0);

    CHECK(side.size(), lane % 4 ? 24 : 8);
    CHECK(side.thread_rank(), lane % 4 ? lane - lane / 4 - 1 : lane / 4);
    CHECK(side.shfl(lane, 1), lane % 4 ? 2 : 4);
    CHECK(cg::reduce(side, lane, cg::plus<int>()), lane % 4 ? 384 : 112);
    CHECK(cg::labeled_partition(warp, lane % 3).size(), lane % 3 == 2 ? 10 : 11);
}

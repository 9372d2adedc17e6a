// Shuffles and votes in warps of 32. Mirrored: the host runs this text too.
#include "common.h"

// The lanes that this thread's warp has: the block's last may be partial.
#define LANES min(32, THREADS - (t & ~31))
#define PRESENT (ALL_LANES >> (32 - LANES))

KERNEL(shuffle_by_index, ANY_BLOCK)
{
    u32 x = IN(0);
    OUT(0) = __shfl_sync(PRESENT, x, 0);
    OUT(1) = __shfl_sync(PRESENT, x, LANES - 1);
    OUT(2) = __shfl_sync(PRESENT, x, IN(1) % LANES);
    OUT(3) = __shfl_sync(PRESENT, t, n % LANES + 32);
    OUT(4) = __shfl_sync(PRESENT, n, t % 32 / 2);
}

KERNEL(shuffle_up_down_and_across, WHOLE_WARPS)
{
    u32 x = IN(0);
    OUT(0) = __shfl_up_sync(ALL_LANES, x, 3);
    OUT(1) = __shfl_down_sync(ALL_LANES, x, 5);
    OUT(2) = __shfl_xor_sync(ALL_LANES, x, 21);
    OUT(3) = __shfl_up_sync(ALL_LANES, x, n % 32);
    OUT(4) = __shfl_down_sync(ALL_LANES, x, IN(1) % 32);
    OUT(5) = __shfl_xor_sync(ALL_LANES, t, n % 32);
}

KERNEL(shuffle_in_segments, WHOLE_WARPS)
{
    u32 x = IN(0);
    OUT(0) = __shfl_sync(ALL_LANES, x, 11, 8);
    OUT(1) = __shfl_up_sync(ALL_LANES, x, 2, 4);
    OUT(2) = __shfl_down_sync(ALL_LANES, x, 3, 16);
    OUT(3) = __shfl_xor_sync(ALL_LANES, x, 5, 8);
    OUT(4) = __shfl_sync(ALL_LANES, x, t + 1, 2 << n % 4);
}

KERNEL(shuffle_each_type, WHOLE_WARPS)
{
    OUT(0) = fold64(__shfl_xor_sync(ALL_LANES, (u64)IN(0) << 32 | IN(1), 1));
    OUT(1) = (u32)__shfl_down_sync(ALL_LANES, (double)IN(2), 1);
    OUT(2) = __float_as_uint(__shfl_up_sync(ALL_LANES, (float)IN(3), 1));
    OUT(3) = fold64(__shfl_sync(ALL_LANES, -(i64)IN(4), 31));
}

KERNEL(scan_in_a_partial_warp, ANY_BLOCK)
{
    u32 x = IN(0);
    for (int offset = 1; offset < 32; offset *= 2) {
        u32 before = __shfl_up_sync(PRESENT, x, offset);
        if (t % 32 >= offset)
            x += before;
    }
    OUT(0) = x;
}

KERNEL(block_sum_by_shuffles, WHOLE_WARPS)
{
    __shared__ u32 partial[32];
    u32 x = IN(0);
    for (int offset = warpSize / 2; offset > 0; offset /= 2)
        x += __shfl_down_sync(ALL_LANES, x, offset);
    if (t % 32 == 0)
        partial[t / 32] = x;
    __syncthreads();
    if (t < 32) {
        x = t < THREADS / 32 ? partial[t] : 0;
        for (int offset = 16; offset > 0; offset /= 2)
            x += __shfl_xor_sync(ALL_LANES, x, offset);
        OUT(0) = x;
    }
}

KERNEL(votes, ANY_BLOCK)
{
    OUT(0) = __ballot_sync(PRESENT, IN(0) & 2);
    OUT(1) = __ballot_sync(PRESENT, 1);
    OUT(2) = !!__any_sync(PRESENT, t == 40) + 2 * !!__any_sync(PRESENT, IN(1) % 32 == 0);
    OUT(3) = !!__all_sync(PRESENT, t < THREADS) + 2 * !!__all_sync(PRESENT, t != 33);
}

KERNEL(votes_under_a_branch, ANY_BLOCK)
{
    u32 takers = __ballot_sync(PRESENT, IN(0) % 3);
    if (IN(0) % 3) {
        OUT(0) = __ballot_sync(takers, IN(1) & 1);
        OUT(1) = !!__all_sync(takers, IN(0) % 3) + 2 * !!__any_sync(takers, IN(0) % 3 == 0);
        OUT(2) = __shfl_sync(takers, IN(2), __ffs(takers) - 1);
    } else {
        OUT(3) = __ballot_sync(PRESENT & ~takers, 1);
    }
}

KERNEL(halves_of_a_warp_vote_apart, WHOLE_WARPS)
{
    u32 mine = t & 16 ? 0xffff0000u : 0x0000ffffu;
    OUT(0) = __ballot_sync(mine, IN(0) & 1) & mine;
    OUT(1) = !!__any_sync(mine, t % 32 == 3) + 2 * !!__all_sync(mine, t % 32 != 20);
}

KERNEL(warps_take_different_paths, WHOLE_WARPS)
{
    u32 x = IN(0);
    if (t / 32 % 2) {
        x += __shfl_xor_sync(ALL_LANES, x, 7);
    } else {
        for (int i = 0; i < t / 32 % 5 + 1; i++)
            x = mix(x, __shfl_sync(ALL_LANES, x, i));
    }
    OUT(0) = x;
}

KERNEL(result_differs_between_warps, WHOLE_WARPS)
{
    u32 leader = __shfl_sync(ALL_LANES, IN(0), 0), x = 0;
    for (u32 i = 0; i < leader % 5; i++)
        x += in[i + t];
    if (__any_sync(ALL_LANES, IN(1) % 40 == 0))
        OUT(1) = in[leader % 1000];
    __syncthreads();
    OUT(0) = x + leader;
}

KERNEL(loop_until_the_warp_is_done, ANY_BLOCK)
{
    u32 work = IN(0) % 50 == 0 ? 9 : IN(0) % 4, rounds = 0;
    for (; __any_sync(PRESENT, work > 0); rounds++)
        work -= work > 0;
    OUT(0) = rounds;
}

KERNEL(votes_after_returns, ANY_BLOCK)
{
    u32 stayers = __ballot_sync(PRESENT, IN(0) % 4 != 0);
    if (IN(0) % 4 == 0)
        return;
    OUT(0) = __ballot_sync(stayers, 1);
    OUT(1) = __shfl_sync(stayers, g, 31 - __clz(stayers));
}

KERNEL(one_atomic_for_a_warp, ANY_BLOCK)
{
    u32 takers = __ballot_sync(PRESENT, IN(0) & 1), base = 0;
    int lane = t % 32, leader = __ffs(takers) - 1;
    if (IN(0) & 1) {
        if (lane == leader)
            base = atomicAdd(&out[0], (u32)__popc(takers)) - UNTOUCHED;
        base = __shfl_sync(takers, base, leader);
        out[SLOT_WORDS + base + __popc(takers & ((1u << lane) - 1))] += 1;
    }
}

KERNEL(warp_barrier, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    for (int i = 1; i < 3; i++) {
        s[t] = x;
        __syncwarp(PRESENT);
        x = mix(x, s[(t & ~31) + (t % 32 + i * 15) % LANES]);
        __syncwarp(PRESENT);
    }
    OUT(0) = x;
}

KERNEL(volatile_warp_reduction, WHOLE_WARPS | POWER_OF_TWO)
{
    __shared__ u32 s[2048];
    s[t] = IN(0);
    s[t + THREADS] = IN(1);
    __syncthreads();
    for (int stride = THREADS; stride > 32; stride /= 2) {
        if (t < stride)
            s[t] += s[t + stride];
        __syncthreads();
    }
    if (t < 32) {
        volatile u32 *v = s;
        for (int stride = 32; stride > 0; stride /= 2) {
            u32 sum = v[t] + v[t + stride];
            IN_STEP();
            v[t] = sum;
            IN_STEP();
        }
    }
    if (t == 0)
        out[BLOCK] = s[0];
}

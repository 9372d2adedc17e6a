/* What threads do together: atomics, shuffles, votes, barriers, fences and cache hints. */
#include "feature.h"

struct targets {
    int sum, least, most, exchanged, swapped;
    unsigned all_bits, any_bits, odd_bits, up, down;
    float half_sum;
    double quarter_sum;
    unsigned long long wide_sum, wide_most;
    unsigned short narrow;
};

__device__ __forceinline__ void update_and_check(record *&next, targets *p, int t)
{
    if (t == 0)
        *p = {0, 0, 0, -1, 0, ~0u};
    __syncthreads();
    atomicAdd(&p->sum, t);
    atomicSub(&p->sum, 1);
    atomicMin(&p->least, 5 - t);
    atomicMax_block(&p->most, t);
    int before = atomicExch(&p->exchanged, 7);
    int was = atomicCAS(&p->swapped, 0, 9);
    atomicAnd(&p->all_bits, ~(1u << t % 8));
    atomicOr(&p->any_bits, 1u << t % 12);
    atomicXor(&p->odd_bits, 1u << t % 3);
    atomicInc(&p->up, 9);
    atomicDec(&p->down, 9);
    atomicAdd(&p->half_sum, 0.5f);
    atomicAdd(&p->quarter_sum, 0.25);
    atomicAdd(&p->wide_sum, 1ull << 30);
    atomicMax(&p->wide_most, (unsigned long long)t << 32);
    atomicCAS(&p->narrow, (unsigned short)0, (unsigned short)0xabcd);
    CHECK(__syncthreads_count(before == -1), 1);
    CHECK(__syncthreads_count(was == 0), 1);
    CHECK(p->sum, 1952);
    CHECK(p->least, -58);
    CHECK(p->most, 63);
    CHECK(p->swapped, 9);
    CHECK(p->all_bits, 0xffffff00);
    CHECK(p->any_bits, 0xfff);
    CHECK(p->odd_bits, 6);
    CHECK(p->up, 4);
    CHECK(p->down, 6);
    CHECK(p->half_sum, 32);
    CHECK(p->quarter_sum, 16);
    CHECK(p->wide_sum, 1ull << 36);
    CHECK(p->wide_most, 63ull << 32);
    CHECK(p->narrow, 0xabcd);
}

FEATURE(atomics)
{
    __shared__ targets shared;
    update_and_check(next, (targets *)scratch, t);
    update_and_check(next, &shared, t);
}

FEATURE(shuffles)
{
    CHECK(__shfl_sync(ALL, t, 37), t / 32 * 32 + 5);
    CHECK(__shfl_sync(ALL, t, 10, 8), t / 8 * 8 + 2);
    CHECK(__shfl_up_sync(ALL, t * 0.5f, 3), (lane < 3 ? t : t - 3) * 0.5f);
    CHECK(__shfl_down_sync(ALL, t * 0.25, 3, 16), (t % 16 > 12 ? t : t + 3) * 0.25);
    CHECK(__shfl_xor_sync(ALL, (long long)t << 33, 21), (long long)(t ^ 21) << 33);
    CHECK(__shfl_xor_sync(ALL, t, 8, 8), t & 8 ? t - 8 : t);
    int half = -1;
    if (lane < 16)
        half = __shfl_xor_sync(0xffff, t, 1);
    CHECK(half, lane < 16 ? t ^ 1 : -1);
}

FEATURE(votes)
{
    CHECK(__ballot_sync(ALL, t % 4 == 1), 0x22222222);
    CHECK(__any_sync(ALL, t == 40) != 0, t >= 32);
    CHECK(__all_sync(ALL, t != 40) != 0, t < 32);
    CHECK(__uni_sync(ALL, t < 40) != 0, t < 32);
    CHECK(__match_any_sync(ALL, t / 8), 0xffu << (lane & 24));
    int same;
    CHECK(__match_all_sync(ALL, t < 40, &same), t < 32 ? ALL : 0);
    CHECK(same != 0, t < 32);
    CHECK(__reduce_add_sync(ALL, t), t < 32 ? 496 : 1520);
    CHECK(__reduce_max_sync(ALL, -t), -(t & 32));
    unsigned side = lane < 8 ? 0xff : 0xffffff00;
    CHECK(__ballot_sync(side, t & 1), side & 0xaaaaaaaa);
    CHECK(__reduce_or_sync(side, 1u << lane), side);
    __syncwarp();
    CHECK(__activemask() >> lane & 1, 1);
}

FEATURE(barriers)
{
    __shared__ int ring[64];

    CHECK(__syncthreads_count(t % 3 == 0), 22);
    CHECK(__syncthreads_and(t < 64) != 0, true);
    CHECK(__syncthreads_and(t < 63) != 0, false);
    CHECK(__syncthreads_or(t == 63) != 0, true);
    CHECK(__syncthreads_or(t == 64) != 0, false);
    ring[t] = 3 * t;
    __syncwarp();
    CHECK(ring[t ^ 31], 3 * (t ^ 31));
}

/* The block that finishes last sees what the other wrote before its fence. */
FEATURE(fences)
{
    __shared__ bool is_last;
    volatile int *words = (int *)(scratch - blockIdx.x * (SCRATCH_BYTES / FEATURE_BLOCKS));

    words[blockIdx.x * 64 + t] = t + 1;
    __threadfence();
    __syncthreads();
    if (t == 0)
        is_last = atomicAdd((int *)&words[128], 1) == 1;
    __threadfence_block();
    __syncthreads();
    __threadfence_system();
    CHECK(is_last ? words[t] + words[64 + t] : 2 * t + 2, 2 * t + 2);
}

FEATURE(cache_hints)
{
    int *words = (int *)scratch;
    float2 *pairs = (float2 *)(words + 256);

    __stwb(&words[t], t);
    __stcg(&words[64 + t], 2 * t);
    __stcs(&words[128 + t], 3 * t);
    __stwt(&pairs[t], make_float2(t, 0.5f));
    __syncthreads();
    CHECK(__ldca(&words[t ^ 33]), t ^ 33);
    CHECK(__ldcg(&words[64 + (t ^ 33)]), 2 * (t ^ 33));
    CHECK(__ldcs(&words[128 + (t ^ 33)]), 3 * (t ^ 33));
    CHECK(__ldcv(&pairs[t ^ 33]).x, t ^ 33);
    CHECK(__ldlu(&pairs[t]).y, 0.5f);
    CHECK(__ldg((const int4 *)(words + 400)).z, 0);
}

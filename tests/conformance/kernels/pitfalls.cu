// Small kernels that other compilers have got wrong. Their right results are in formulas.c.
#include "common.h"

KERNEL(barriers_under_conditions, ANY_BLOCK)
{
    __shared__ u32 s[64];
    u32 sum = 0;
    for (int i = 0; i < 3; i++) {
        s[t] = t + i;
        if (n > 0)
            __syncthreads();
        sum += s[63 - t];
        if (n > 0)
            __syncthreads();
    }
    out[t] = sum;
}

KERNEL(barriers_in_an_uneven_loop, ANY_BLOCK)
{
    u32 count = 0;
    for (int i = 0; i < 2 + t; i++) {
        if (i < 2)
            __syncthreads();
        count++;
    }
    out[t] = count;
}

KERNEL(return_before_a_barrier, ANY_BLOCK)
{
    __shared__ u32 s[64];
    if (t >= n)
        return;
    s[t] = t;
    __syncthreads();
    out[t] = s[n - 1 - t];
}

KERNEL(return_before_a_barrier_loop, ANY_BLOCK)
{
    __shared__ u32 s[64];
    u32 sum = 0;
    if (t >= n)
        return;
    for (int i = 0; i < 3; i++) {
        s[t] = t + i;
        __syncthreads();
        sum += s[n - 1 - t];
        __syncthreads();
    }
    out[t] = sum;
}

KERNEL(warp_across_rows, ANY_BLOCK)
{
    out[t] = __shfl_sync(0xffffff, t, 23);
}

KERNEL(long_loop, ANY_BLOCK)
{
    u32 count = 0;
    while (count < ((const volatile u32 *)in)[AT_100000])
        count++;
    out[0] = count;
}

// The quotients may be anything, so they are stored and then overwritten.
KERNEL(division_never_traps, ANY_BLOCK)
{
    volatile u32 *result = out + t;
    int zero = in[AT_ZERO], minus_one = in[AT_MINUS_ONE], least = -2147483647 - 1;
    *result = 7 / zero;
    *result = least / minus_one;
    *result = (least + t) % minus_one;
    *result = (least + t) / (minus_one + t);
    *result = 7u % (u32)(zero * t);
    *result = fold64(((i64)least << 32) / (minus_one + t));
    *result = fold64(7ull / (u64)(zero + t));
    *result = 1;
}

KERNEL(path_that_never_returns, ANY_BLOCK)
{
    if (t % 36 == 0 && (int)in[AT_ZERO] < 0)
        for (;;)
            ;
    __syncthreads();
    out[t] = t % 36;
}

KERNEL(warp_of_32, ANY_BLOCK)
{
    int sum = t;
    for (int offset = 16; offset > 0; offset /= 2)
        sum += __shfl_xor_sync(ALL_LANES, sum, offset);
    out[t] = sum;
}

KERNEL(block_of_384, ANY_BLOCK)
{
    __shared__ u32 s[384];
    s[t] = 1;
    for (int stride = 256; stride > 0; stride /= 2) {
        __syncthreads();
        if (t < stride && t + stride < THREADS)
            s[t] += s[t + stride];
    }
    if (t == 0)
        out[0] = s[0];
}

KERNEL(shared_memory_as_bytes, ANY_BLOCK)
{
    __shared__ u32 s[16];
    ((u8 *)s)[t] = t;
    __syncthreads();
    if (t < 16)
        out[t] = s[t];
}

KERNEL(pointer_to_either_space, ANY_BLOCK)
{
    __shared__ u32 s[64];
    s[t] = 1000 + t;
    const u32 *source = t % 2 == 0 ? s : in;
    __syncthreads();
    out[t] = source[t];
}

KERNEL(float_atomics, ANY_BLOCK)
{
    atomicAdd((float *)out, 0.5f);
}

KERNEL(large_grid, ANY_BLOCK)
{
    out[blockIdx.x] = gridDim.x;
}

KERNEL(math_follows_c, ANY_BLOCK)
{
    const float *f = (const float *)in;
    out[0] = (int)rintf(powf(f[AT_MINUS_TWO_F32], f[AT_THREE_F32]) * 4096);
    out[1] = (int)rintf(powf(f[AT_ZERO], f[AT_ZERO]) * 4096);
    out[2] = (int)rintf(tanhf(f[AT_100_F32]) * 4096);
    out[3] = (int)rintf(tanhf(-f[AT_100_F32]) * 4096);
}

KERNEL(large_private_arrays, ANY_BLOCK)
{
    float mine[4096];
    for (int i = 0; i < 4096; i++)
        mine[i] = (float)(i + 3 * t);
    __syncthreads();
    out[g] = (u32)mine[in[t] % 4096];
}

// More of them than a backend may hold at a time.
KERNEL(large_private_arrays_in_a_grid, ANY_BLOCK)
{
    u32 mine[4096];
    for (int i = 0; i < n; i++)
        mine[(in[t] + i) % 4096] = (in[t] + i) % 4096 + g;
    __syncthreads();
    out[g] = mine[in[t] % 4096];
}

#define TWICE(step, i) step(i) step(i + 1)
#define EIGHT(step, i) TWICE(step, i) TWICE(step, i + 2) TWICE(step, i + 4) TWICE(step, i + 6)
#define THIRTY_TWO(step, i) \
    EIGHT(step, i) EIGHT(step, i + 8) EIGHT(step, i + 16) EIGHT(step, i + 24)
#define MAYBE_BARRIER(i) \
    if (in[i] & 1) {     \
        __syncthreads(); \
        count++;         \
    }

KERNEL(many_conditional_barriers, ANY_BLOCK)
{
    u32 count = t;
    THIRTY_TWO(MAYBE_BARRIER, 0)
    THIRTY_TWO(MAYBE_BARRIER, 32)
    out[t] = count;
}

// With three threads, a vector store of one field has a single lane.
KERNEL(narrow_fields_keep_their_neighbours, ANY_BLOCK)
{
    __shared__ struct {
        u16 low;
        u8 high;
    } pairs[3];
    pairs[t].low = in[t + 8];
    pairs[t].high = in[t + 16];
    __syncthreads();
    out[t] = pairs[2 - t].low | pairs[2 - t].high << 16;
}

__global__ void past_4_gib(u8 *bytes)
{
    bytes[(1ull << 32) + 5] = 7;
}

// Both indices wrap between two lanes, which then lie 4 GiB apart.
__global__ void wrap_at_4_gib(u8 *bytes, u32 start)
{
    bytes[start + threadIdx.x] = 1 + threadIdx.x;
    (bytes + 0x80000100ull)[(int)(start + 0x80000000u + threadIdx.x)] = 101 + threadIdx.x;
}

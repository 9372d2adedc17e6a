// Atomics, with results that do not depend on their order. Mirrored: the host runs this text too.
#include "common.h"

// `w` is ten words and `index` is below the number of such sets.
#define EACH_ATOMIC(w, index)                                  \
    atomicAdd(&w[index][0], IN(0));                            \
    atomicSub(&w[index][1], IN(1));                            \
    atomicMin(&w[index][2], IN(2));                            \
    atomicMax(&w[index][3], IN(3));                            \
    atomicMin((int *)&w[index][4], (int)IN(4));                \
    atomicMax((int *)&w[index][5], (int)IN(5));                \
    atomicAnd(&w[index][6], ~(1u << IN(6) % 61 % 32));         \
    atomicOr(&w[index][7], IN(7) % 16 ? 0 : 1u << IN(6) % 32); \
    atomicXor(&w[index][8], IN(8));                            \
    atomicAdd(&w[index][9], 3u);

typedef u32 ten_words[10];

KERNEL(global_at_one_address, ANY_BLOCK){EACH_ATOMIC(((ten_words *)out), 0)}

KERNEL(global_at_colliding_addresses, ANY_BLOCK)
{
    if (IN(9) % 4) {
        EACH_ATOMIC(((ten_words *)out), IN(10) % 7)
    }
}

KERNEL(shared_at_one_address_under_a_branch, ANY_BLOCK)
{
    __shared__ u32 s[1][10];
    for (int i = t; i < 10; i += THREADS)
        s[0][i] = in[i + 8];
    __syncthreads();
    if (IN(9) % 3 == 0) {
        EACH_ATOMIC(s, 0)
    }
    __syncthreads();
    for (int i = t; i < 10; i += THREADS)
        out[BLOCK * 10 + i] = s[0][i];
}

KERNEL(shared_at_colliding_addresses, ANY_BLOCK)
{
    __shared__ u32 s[5][10];
    for (int i = t; i < 50; i += THREADS)
        s[i / 10][i % 10] = in[i];
    __syncthreads();
    EACH_ATOMIC(s, IN(10) % 5)
    __syncthreads();
    for (int i = t; i < 50; i += THREADS)
        out[BLOCK * 50 + i] = s[i / 10][i % 10];
}

KERNEL(old_values_at_own_addresses, ANY_BLOCK)
{
    OUT(0) = EDGE(0);
    OUT(1) = atomicAdd(&OUT(0), IN(0));
    OUT(2) = atomicMin(&OUT(0), IN(1));
    OUT(3) = atomicMax((int *)&OUT(0), (int)IN(2));
    OUT(4) = atomicXor(&OUT(0), IN(3));
    OUT(5) = atomicExch(&OUT(0), IN(4) % 3);
    OUT(6) = atomicCAS(&OUT(0), 1u, IN(5));
    OUT(7) = atomicInc(&OUT(0), 2u);
    OUT(8) = atomicDec(&OUT(0), IN(6) % 3);
}

/* Positive floats order as their bits do. */
KERNEL(largest_float_by_its_bits, ANY_BLOCK)
{
    atomicMax(&out[t % 3], __float_as_uint((float)(IN(0) % 1000) * 0.5f));
}

KERNEL(tickets_are_unique, ANY_BLOCK)
{
    if (IN(0) % 3) {
        u32 ticket = atomicAdd(&out[0], 1u) - UNTOUCHED;
        atomicAdd(&out[SLOT_WORDS + ticket], 1u);
    }
    u32 size = IN(1) % 4, start = atomicAdd(&out[1], size) - UNTOUCHED;
    for (u32 i = 0; i < size; i++)
        atomicAdd(&out[2 * SLOT_WORDS + start + i], 1u);
}

KERNEL(shared_tickets_by_bin, ANY_BLOCK)
{
    __shared__ u32 counts[3];
    if (t == 0)
        counts[0] = counts[1] = counts[2] = 0;
    __syncthreads();
    u32 bin = IN(0) % 3;
    out[bin * SLOT_WORDS + g - t + atomicAdd(&counts[bin], 1u)] += bin + 1;
}

KERNEL(exchange_loses_nothing, ANY_BLOCK)
{
    __shared__ u32 cell, sum;
    if (t == 0)
        cell = sum = 0;
    __syncthreads();
    atomicAdd(&sum, atomicExch(&cell, IN(0)));
    __syncthreads();
    OUT(0) = sum + cell;
}

KERNEL(one_swap_wins, ANY_BLOCK)
{
    if (atomicCAS(&out[0], UNTOUCHED, 5u) == UNTOUCHED)
        atomicAdd(&out[1], 1u);
    if (atomicExch(&out[2], 9u) != 9)
        atomicAdd(&out[3], 1u);
    if (!(atomicOr(&out[4], 1u << t % 8) & 1u << t % 8))
        atomicAdd(&out[5], 1u);
}

KERNEL(compare_and_swap_loop, ANY_BLOCK)
{
    u32 *cell = &out[t % 16], seen = UNTOUCHED, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(cell, assumed, (assumed + 1) * (IN(0) | 1) - 1);
    } while (seen != assumed);
}

KERNEL(wrapping_counters, ANY_BLOCK)
{
    atomicAdd(&out[2], atomicInc(&out[0], 6u));
    atomicAdd(&out[3], atomicDec(&out[1], 10u));
}

KERNEL(sixty_four_bits, ANY_BLOCK)
{
    __shared__ u64 total;
    u64 *wide = (u64 *)out, value = (u64)IN(0) << 32 | IN(1);
    if (t == 0)
        total = 0;
    __syncthreads();
    atomicAdd(&total, value);
    atomicAdd(&wide[t % 3], value);
    atomicMax(&wide[3], value);
    atomicMin((i64 *)&wide[4], (i64)value);
    atomicCAS(&wide[SLOT_WORDS + g], (u64)UNTOUCHED << 32 | UNTOUCHED | (t & 1), value);
    __syncthreads();
    OUT(1) = fold64(total);
}

KERNEL(floats_and_doubles, ANY_BLOCK)
{
    __shared__ float sums[2];
    if (t == 0)
        sums[0] = sums[1] = 0;
    __syncthreads();
    atomicAdd(&sums[IN(0) & 1], (float)(IN(1) % 64));
    if (t % 3 == 0)
        atomicAdd((float *)out, 0.25f);
    atomicAdd((double *)out + 1 + t % 2, (double)(IN(2) % 1000));
    OUT(2) = __float_as_uint(atomicAdd((float *)&OUT(3), 1.5f));
    __syncthreads();
    OUT(1) = (u32)sums[t & 1];
}

static __device__ void add_to_half(u16 *cell, u16 amount)
{
    u16 seen = 0, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(cell, assumed, (u16)(assumed + amount));
    } while (seen != assumed);
}

KERNEL(sixteen_bits, ANY_BLOCK)
{
    __shared__ u16 s[5];
    for (int i = t; i < 5; i += THREADS)
        s[i] = i;
    __syncthreads();
    add_to_half(&s[IN(0) % 5], IN(1));
    add_to_half((u16 *)out + 1 + IN(2) % 40, IN(3));
    __syncthreads();
    OUT(1) = s[t % 5];
}

KERNEL(either_space, ANY_BLOCK)
{
    __shared__ u32 words[1][10];
    __shared__ float sum;
    ten_words *either = IN(9) & 1 ? words : (ten_words *)out;
    for (int i = t; i < 10; i += THREADS)
        words[0][i] = in[i + 8];
    if (t == 0)
        sum = 0;
    __syncthreads();
    EACH_ATOMIC(either, 0)
    atomicAdd(IN(10) & 1 ? &sum : (float *)out + 10, 0.5f);
    __syncthreads();
    OUT(1) = words[0][t % 10] + (u32)(2 * sum);
}

KERNEL(every_type_in_one_shared_array, ANY_BLOCK)
{
    __shared__ struct {
        u64 wide[2];
        double precise[2];
        float real[2];
        u32 word[2];
        u8 bytes[1024];
    } s;
    for (int i = t; i < 2; i += THREADS) {
        s.wide[i] = s.word[i] = 0;
        s.precise[i] = s.real[i] = 0;
    }
    __syncthreads();
    s.bytes[t] = IN(0);
    atomicAdd(&s.wide[IN(1) & 1], (u64)IN(2) << 9);
    atomicAdd(&s.precise[IN(3) & 1], (double)IN(4));
    atomicAdd(&s.real[IN(5) & 1], 0.5f);
    atomicMax(&s.word[IN(6) & 1], IN(7));
    __syncthreads();
    OUT(0) = fold64(s.wide[t & 1]) + fold64((u64)s.precise[t & 1]);
    OUT(1) = (u32)(2 * s.real[t & 1]) + s.word[t & 1] + s.bytes[THREADS - 1 - t];
}

KERNEL(blocks_contend, ANY_BLOCK)
{
    for (int i = 0; i < 200 + t % 8; i++)
        atomicAdd(&out[(i + t) % 2], (u32)i);
}

KERNEL(last_block_sums, ANY_BLOCK)
{
    __shared__ bool is_last;
    if (t == 0) {
        ((volatile u32 *)out)[8 + BLOCK] = IN(0);
        __threadfence();
        is_last = atomicAdd(&out[0], 1u) - UNTOUCHED == (u32)BLOCKS - 1;
    }
    __syncthreads();
    for (int i = t; is_last && i < BLOCKS; i += THREADS)
        atomicAdd(&out[1], ((volatile u32 *)out)[8 + i]);
}

KERNEL(last_block_reads_plainly, ANY_BLOCK)
{
    __shared__ bool is_last;
    OUT(1) = IN(0);
    __threadfence();
    __syncthreads();
    if (t == 0)
        is_last = atomicInc(&out[0], ~0u) - UNTOUCHED == (u32)BLOCKS - 1;
    __syncthreads();
    if (!is_last)
        return;
    u32 sum = 0;
    for (int i = 0; i < BLOCKS; i++)
        sum += out[SLOT_WORDS + i * THREADS + t];
    out[2 * SLOT_WORDS + t] = sum;
}

// Control flow that differs between threads. Mirrored: the host runs this text too.
#include "common.h"

KERNEL(indices, ANY_BLOCK)
{
    OUT(0) = threadIdx.x | threadIdx.y << 11 | threadIdx.z << 22;
    OUT(1) = blockDim.x | blockDim.y << 11 | blockDim.z << 22;
    OUT(2) = blockIdx.x | blockIdx.y << 11 | blockIdx.z << 22;
    OUT(3) = gridDim.x | gridDim.y << 11 | gridDim.z << 22;
    OUT(4) = threadIdx.y * 3 - threadIdx.x * threadIdx.z + warpSize;
}

KERNEL(nested_ifs, ANY_BLOCK)
{
    u32 x = IN(0), y = 1;
    if (x & 1) {
        if (x & 2)
            y = IN(1);
        else if (t % 3 == 0)
            OUT(1) = y = IN(2) + 1;
        x += y;
    } else if (n > 1) {
        if (t < 5 || (x & 4 && IN(3) & 8))
            OUT(2) = x;
        else
            y = in[x >> 20];
    }
    OUT(0) = x ^ y;
}

KERNEL(branch_on_each_axis, ANY_BLOCK)
{
    u32 x = 0;
    if (threadIdx.y & 1)
        x += in[threadIdx.y];
    if (threadIdx.z == 1)
        OUT(1) = x;
    if (threadIdx.x < 2)
        x ^= in[threadIdx.x + 64];
    for (u32 i = 0; i < threadIdx.y; i++)
        x = mix(x, in[i + threadIdx.z]);
    if (threadIdx.x == threadIdx.y)
        OUT(2) = x;
    OUT(0) = x;
}

KERNEL(comparisons_with_the_index, ANY_BLOCK)
{
    int half_way = THREADS / 2;
    u32 bits = (t < half_way) | (t <= 7) << 1 | (t > 16) << 2 | (t >= n) << 3 | (t == 31) << 4;
    bits |= (t - 3 < 0) << 5 | ((u32)t - 3 < 9u) << 6 | (n - t > 4) << 7 | ((i8)(t * 5) < 0) << 8;
    OUT(0) = bits;
    if ((u32)t + 0x7ffffff0u < 0x80000000u)
        OUT(1) = 1;
    if ((int)((u32)t + 0x7ffffff0u + in[AT_ZERO]) > 0)
        OUT(2) = 2;
    if (t != 9 && (t & 8))
        OUT(3) = 3;
}

KERNEL(constants_meet_after_a_branch, ANY_BLOCK)
{
    int stride = 1, base = n;
    if (IN(0) & 1) {
        OUT(1) = 1;
        stride = 2;
        base = 0;
    }
    OUT(0) = in[base + stride * t] + in[stride];
}

KERNEL(branch_that_nobody_takes, ANY_BLOCK)
{
    u32 x = IN(0);
    if (t > 5000 + n) {
        out[WORDS - 1] = 1;
        while (in[AT_ZERO] == 0)
            out[WORDS - 2] = x++;
    }
    OUT(0) = x;
}

KERNEL(uneven_loop, ANY_BLOCK)
{
    u32 x = 0, i;
    for (i = 0; i < IN(0) % 19; i++)
        x = mix(x, IN(i));
    OUT(0) = x;
    OUT(1) = i;
}

KERNEL(uniform_counter_leaves_unevenly, ANY_BLOCK)
{
    int i = 0;
    u32 last = 0;
    for (; i < 40; i++) {
        last = in[i + 8];
        if ((last ^ IN(0)) % 11 == 0)
            break;
    }
    OUT(0) = i;
    OUT(1) = last;
    OUT(2) = in[i + t];
}

KERNEL(consecutive_index_leaves_unevenly, ANY_BLOCK)
{
    int i = t;
    while (in[i] % 5 != 0)
        i += 7;
    OUT(0) = in[i + 1];
    OUT(1) = i;
}

KERNEL(break_and_continue, ANY_BLOCK)
{
    u32 x = IN(0);
    for (int i = 0; i < 20; i++) {
        if ((x >> i & 3) == 0)
            continue;
        if (IN(i) % 13 == 0)
            break;
        OUT(i + 1) = x += i;
    }
    OUT(0) = x;
}

/* What a thread loaded on its last trip, while others go on. */
KERNEL(last_loaded_value, ANY_BLOCK)
{
    u32 x = 0;
    int i = 0;
    do {
        for (u32 j = t & 7; j < 8; j -= 2)
            OUT(2) += j;
        x = IN(i);
    } while (x % 3 != 0 && ++i < 9);
    OUT(0) = x;
    OUT(1) = i;
}

KERNEL(counter_wraps_to_its_end, ANY_BLOCK)
{
    for (u32 j = -2u; j > 9; j += 3) {
        OUT(0) += j;
        __syncthreads();
    }
}

KERNEL(barriers_as_often_as_loaded, ANY_BLOCK)
{
    __shared__ u32 s[1];
    if (t == 0)
        s[0] = 9 + BLOCK;
    __syncthreads();
    for (u32 i = in[s[0]] % 4 + 4; i < 9; i++)
        __syncthreads();
    OUT(0) = t;
}

KERNEL(private_index_outlives_a_branch, ANY_BLOCK)
{
    u32 a[6] = {1, 2, 3, 4, 5, 6}, i = t % 4, other = i;
    OUT(0) = a[i];
    if (g % 5 == 0) {
        a[1] = 9;
        other ^= 1;
    }
    OUT(1) = other;
    OUT(2) = a[i];
}

KERNEL(case_falls_into_default, ANY_BLOCK)
{
    u8 x = 1 ^ g;
    u32 y = t;
    switch (g % 8) {
    case 0:
        break;
    case 2:
        OUT(1) = mix(x, IN(0));
        __attribute__((fallthrough));
    default:
        y = mix(x, g);
    }
    OUT(0) = y;
}

KERNEL(nested_loops, ANY_BLOCK)
{
    u32 x = 0;
    for (int i = 0; i < t % 5; i++) {
        for (int j = 0; j < 3; j++) {
            int k = i;
            do {
                x = mix(x, in[g + k]);
                if (x % 7 == 0)
                    break;
            } while (++k < j + 3);
            if (k == 2)
                continue;
            x += k;
        }
    }
    OUT(0) = x;
}

KERNEL(uniform_loop_under_a_branch, ANY_BLOCK)
{
    u32 x = IN(0), steps = 0;
    if (x % 3 == 1) {
        for (int i = 0; i < n % 23 + 2; i++) {
            x += in[i] * t;
            steps++;
        }
    }
    OUT(0) = x;
    OUT(1) = steps;
}

KERNEL(return_from_loops, ANY_BLOCK)
{
    if (g >= n)
        return;
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j <= i; j++) {
            if (IN(i + j) % 17 == 0) {
                OUT(0) = i * 10 + j;
                return;
            }
        }
        OUT(i + 2) = i;
    }
    OUT(1) = 1;
}

KERNEL(goto_out_of_loops, ANY_BLOCK)
{
    int i, j = -1;
    for (i = 0; i < 5; i++) {
        for (j = 0; j < 4; j++) {
            if (IN(i * 4 + j) % 23 == 0)
                goto found;
            if (IN(i * 4 + j) % 29 == 1)
                goto done;
        }
    }
    OUT(1) = 1;
found:
    OUT(2) = i;
done:
    OUT(0) = i * 10 + j;
}

KERNEL(irreducible_loop, ANY_BLOCK)
{
    u32 x = IN(0);
    int fuel = t % 9;
    if (x & 1)
        goto second;
first:
    x = mix(x, IN(1));
    if (x % 5 == 0)
        goto done;
second:
    OUT(1) = x += fuel;
    if (fuel-- > 0)
        goto first;
done:
    OUT(0) = x + fuel;
}

KERNEL(state_machine_of_gotos, ANY_BLOCK)
{
    u32 x = IN(0);
    int fuel = 12;
    if (x % 3 == 0)
        goto green;
    if (x % 3 == 1)
        goto blue;
red:
    x = mix(x, 1);
    if (--fuel < 0)
        goto done;
    if (x & 16)
        goto blue;
green:
    x = mix(x, IN(1));
    if (--fuel < 0 || x % 9 == 0)
        goto done;
    if (x & 32)
        goto red;
blue:
    OUT(1) = x = mix(x, 3);
    if (x & 64)
        goto green;
    goto red;
done:
    OUT(0) = x + fuel;
}

KERNEL(switch_with_fall_through, ANY_BLOCK)
{
    u32 x = IN(0);
    for (int i = 0; i < 4; i++) {
        switch (IN(i + 1) % 11) {
        case 0:
            x += 5;
            __attribute__((fallthrough));
        case 1:
        case 7:
            x *= 3;
            break;
        case 2:
            continue;
        case 3:
            OUT(1) = x;
            return;
        default:
            x ^= IN(9);
            __attribute__((fallthrough));
        case 9:
            x -= i;
        }
        x = mix(x, i);
    }
    OUT(0) = x;
}

KERNEL(switch_into_a_loop, ANY_BLOCK)
{
    int count = t % 11 + 1, rounds = (count + 2) / 3, i = 0;
    u32 x = 0;
    switch (count % 3) {
    case 0:
        do {
            x = mix(x, IN(i++));
            __attribute__((fallthrough));
        case 2:
            x += IN(i++);
            __attribute__((fallthrough));
        case 1:
            x ^= IN(i++);
        } while (--rounds > 0);
    }
    OUT(0) = x + i;
}

KERNEL(switch_as_a_table, ANY_BLOCK)
{
    static const u32 primes[] = {2, 3, 5, 7, 11};
    u32 x = 0;
    switch ((i64)(int)EDGE(0) * 2) {
    case -2:
        x = 17;
        break;
    case 0:
        x = 4;
        break;
    case 2:
        x = 99;
        break;
    case 4:
        x = 23;
        break;
    case -4294967296ll:
        x = 8;
        break;
    }
    OUT(0) = x * primes[IN(0) % 5];
}

KERNEL(values_swap_in_a_loop, ANY_BLOCK)
{
    u32 a = IN(0), b = n, c = t;
    for (int i = 0; i < t % 7; i++) {
        u32 old = a;
        a = b;
        b = c;
        c = old;
    }
    OUT(0) = a;
    OUT(1) = b;
    OUT(2) = c;
}

KERNEL(flags_carried_by_a_loop, ANY_BLOCK)
{
    bool seen = false, parity = t & 1, running = true;
    for (int i = 0; running; i++) {
        seen |= IN(i) % 4 == 0;
        parity ^= seen;
        running = i < 12 && IN(i + 1) % 6 != 0;
    }
    OUT(0) = seen + 2 * parity;
}

KERNEL(counted_loop_forms, ANY_BLOCK)
{
    u32 x = 0;
    for (int i = t % 13; i >= 0; i -= 3)
        x = mix(x, i);
    for (u32 i = t % 6; i-- > 0;)
        x = mix(x, i);
    for (u8 i = 250 + t % 4; i != 3; i++)
        x = mix(x, i);
    for (int i = -(t % 4); i <= 2; i++)
        x = mix(x, i);
    for (u32 i = 1; i <= (u32)t; i <<= 1)
        x = mix(x, i);
    for (i64 i = n; i < (i64)t * 3; i += 97)
        x = mix(x, (u32)i);
    OUT(0) = x;
}

KERNEL(loops_at_the_ends_of_a_type, ANY_BLOCK)
{
    u32 x = 0, top = in[AT_MINUS_ONE];
    for (u32 i = top - t % 5; i < top; i++)
        x = mix(x, i);
    for (u32 i = 0x7ffffffdu; i < 0x80000000u + t % 3; i++)
        x = mix(x, i);
    for (int i = (int)(top >> 1) - t % 4; i < (int)(top >> 1); i++)
        x = mix(x, i);
    for (u32 i = t; i < top / 4 * 3; i += top / 4)
        x = mix(x, i);
    OUT(0) = x;
}

KERNEL(loading_loops_at_the_ends_of_a_type, ANY_BLOCK)
{
    u32 x = 0, top = in[AT_MINUS_ONE];
    int highest = (int)(top >> 1), step = 1 + t % 3;
    for (int i = highest - t % 23; i < highest; i++)
        x = mix(x, in[i & 1023]);
    for (int i = -highest - 1; i < t % 19 - highest - 1; i += step)
        x = mix(x, in[i & 1023]);
    for (u32 i = 0x7ffffff0u; i < 0x7ffffff8u + t % 29; i += step)
        x = mix(x, in[i & 1023]);
    for (u32 i = top - t % 21; i < top; i++)
        x = mix(x, in[i & 1023]);
    for (u32 i = t; i < top / 8 * 7; i += top / 16 + t)
        x = mix(x, in[i & 1023]);
    for (int i = 10 * t; i >= 0 && i < 9999; i += (int)top * (200 + t))
        x = mix(x, in[i]);
    OUT(0) = x;
}

KERNEL(grid_stride_loop, ANY_BLOCK)
{
    for (int i = g; i < 5 * n + 3; i += THREADS * BLOCKS)
        out[i] = in[i] + i;
}

KERNEL(block_stride_loop, ONE_DIMENSION)
{
    u32 sum = 0;
    for (u32 i = threadIdx.x; i < (u32)n + 70; i += blockDim.x)
        sum += in[blockIdx.x * 100 + i];
    OUT(0) = sum;
}

KERNEL(one_thread_works_long, ANY_BLOCK)
{
    u32 x = IN(0);
    for (int i = 0; i < (t == THREADS - 1 ? 3000 : 1); i++)
        x = mix(x, i);
    OUT(0) = x;
}

KERNEL(short_circuits_have_effects, ANY_BLOCK)
{
    u32 x = IN(0), calls = 0;
    bool result = (x & 1 && (calls += 1, x & 2)) || (x & 4 ? (OUT(1) = 7) > (x & 15) : calls++ > 0);
    OUT(0) = calls * 2 + result;
}

static __device__ __noinline__ int find_multiple(const u32 *values, u32 divisor, u32 *tried)
{
    for (int i = 0; i < 10; i++) {
        ++*tried;
        if (values[i] % divisor == 0)
            return i;
    }
    return -1;
}

KERNEL(calls_under_branches, ANY_BLOCK)
{
    u32 tried = 0;
    int found = t & 1 ? find_multiple(in + g, 7, &tried) : 3;
    if (found > 2)
        found += find_multiple(in + n, t + 1, &OUT(2));
    OUT(0) = found;
    OUT(1) = tried;
}

KERNEL(guarded_division, ANY_BLOCK)
{
    int a = EDGE(0), b = EDGE(1);
    if (b != 0 && b != -1)
        OUT(0) = a / b + (u32)(a % b);
    if (t & 1 && in[AT_ZERO] != 0)
        OUT(1) = n / in[AT_ZERO];
    for (u32 x = IN(0) % 1000, y = IN(1) % 100; y != 0;) {
        u32 rest = x % y;
        OUT(2) = x = y;
        y = rest;
    }
}

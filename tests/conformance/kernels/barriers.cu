// Barriers and shared memory. Mirrored: the host runs this text too.
#include "common.h"

KERNEL(reverse_through_shared, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    s[t] = IN(0);
    __syncthreads();
    OUT(0) = s[THREADS - 1 - t];
}

KERNEL(every_type_lives_across, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    bool flag = IN(0) & 1;
    i8 narrow = IN(1);
    u16 middle = IN(2);
    u64 wide = (u64)IN(3) * IN(4);
    float single = (float)(IN(5) >> 8);
    double twice = IN(6) * 0.5;
    const u32 *pointer = in + IN(7) % 100;
    u32 uniform = in[BLOCK + 9];
    s[t] = IN(8);
    __syncthreads();
    u32 other = s[(t + 1) % THREADS];
    __syncthreads();
    OUT(0) = flag ? narrow : middle;
    OUT(1) = fold64(wide + other);
    OUT(2) = (u32)single + (u32)twice;
    OUT(3) = *pointer + uniform;
}

KERNEL(load_is_not_repeated_after_a_barrier, ANY_BLOCK)
{
    __shared__ u32 s[1024], common;
    s[t] = IN(0);
    if (t == 0)
        common = IN(1);
    __syncthreads();
    u32 before = s[t], common_before = common, global_before = OUT(3);
    __syncthreads();
    s[THREADS - 1 - t] = t;
    out[3 * SLOT_WORDS + g - t + (t + 1) % THREADS] = t;
    if (t == THREADS - 1)
        common = 5;
    __syncthreads();
    OUT(0) = before - s[t];
    OUT(1) = common_before - common;
    OUT(2) = global_before - OUT(3);
}

KERNEL(rotate_in_a_loop, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0), uniform = 1;
    for (int i = 0; i < n % 4 + 2; i++) {
        s[t] = x;
        __syncthreads();
        x = mix(x, s[(t + i + 1) % THREADS]);
        uniform += s[0];
        __syncthreads();
    }
    OUT(0) = x;
    OUT(1) = uniform;
}

KERNEL(values_swap_across_barriers, ANY_BLOCK)
{
    u32 a = IN(0), b = IN(1), c = n, previous = 0;
    for (int i = 0; i < n % 3 + 2; i++) {
        previous = a;
        __syncthreads();
        a = b;
        b = c;
        c = previous;
    }
    OUT(0) = a;
    OUT(1) = b;
    OUT(2) = c + 3 * previous;
}

KERNEL(double_buffering, ANY_BLOCK)
{
    __shared__ u32 s[2][1024];
    u32 *from = s[0], *to = s[1];
    from[t] = IN(0);
    for (int offset = 1; offset < THREADS; offset *= 2) {
        __syncthreads();
        to[t] = from[t] + (t >= offset ? from[t - offset] : 0);
        u32 *old = from;
        from = to;
        to = old;
    }
    OUT(0) = from[t];
}

KERNEL(tree_of_any_size, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    s[t] = IN(0);
    for (int live = THREADS; live > 1; live = (live + 1) / 2) {
        __syncthreads();
        if (t < live / 2)
            s[t] += s[t + (live + 1) / 2];
    }
    if (t == 0)
        out[BLOCK] = s[0];
}

KERNEL(interleaved_tree, POWER_OF_TWO)
{
    __shared__ u32 s[1024], r[1024];
    r[t] = s[t] = IN(0);
    __syncthreads();
    for (int stride = 1; stride < THREADS; stride *= 2) {
        if (t % (2 * stride) == 0)
            s[t] += s[t + stride];
        if (2 * stride * t < THREADS)
            r[2 * stride * t] ^= r[2 * stride * t + stride];
        __syncthreads();
    }
    OUT(0) = s[t];
    OUT(1) = r[t];
}

KERNEL(up_and_down_sweep, POWER_OF_TWO)
{
    __shared__ u32 s[2048];
    int offset = 1;
    s[2 * t] = IN(0);
    s[2 * t + 1] = IN(1);
    for (int d = THREADS; d > 0; d >>= 1, offset *= 2) {
        __syncthreads();
        if (t < d)
            s[offset * (2 * t + 2) - 1] += s[offset * (2 * t + 1) - 1];
    }
    if (t == 0)
        s[2 * THREADS - 1] = 0;
    for (int d = 1; d <= THREADS; d *= 2) {
        offset >>= 1;
        __syncthreads();
        if (t < d) {
            int left = offset * (2 * t + 1) - 1, right = left + offset;
            u32 old = s[left];
            s[left] = s[right];
            s[right] += old;
        }
    }
    __syncthreads();
    OUT(0) = s[2 * t];
    OUT(1) = s[2 * t + 1];
}

KERNEL(transpose_of_the_block, ANY_BLOCK)
{
    __shared__ u32 s[2048];
    u32 x = threadIdx.x, y = threadIdx.y + blockDim.y * threadIdx.z, rows = blockDim.y * blockDim.z;
    s[y * (blockDim.x + 1) + x] = IN(0);
    __syncthreads();
    OUT(0) = s[t % rows * (blockDim.x + 1) + t / rows];
    OUT(1) = s[y * (blockDim.x + 1)] + s[x];
}

KERNEL(tile_with_a_halo, ONE_DIMENSION)
{
    __shared__ u32 s[1024 + 2];
    u32 x = threadIdx.x, i = blockIdx.x * blockDim.x + x;
    s[x + 1] = in[i];
    if (x == 0)
        s[0] = i > 0 ? in[i - 1] : 0;
    if (x == blockDim.x - 1)
        s[x + 2] = in[i + 1];
    __syncthreads();
    out[i] = s[x] + 2 * s[x + 1] + 3 * s[x + 2];
}

KERNEL(barriers_in_both_arms, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    if (BLOCK & 1) {
        s[t] = x;
        __syncthreads();
        x += s[THREADS - 1 - t];
    } else {
        s[THREADS - 1 - t] = x * 3;
        __syncthreads();
        x ^= s[t / 2];
        __syncthreads();
        s[t] = 0;
    }
    OUT(0) = x;
}

KERNEL(nested_barrier_loops, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    for (int i = 0; i < BLOCK % 3 + 1; i++) {
        for (int j = 0; j < i; j++) {
            s[t] = x;
            __syncthreads();
            for (int k = 0; k < t % 3; k++)
                x = mix(x, s[(t + k + j) % THREADS]);
            __syncthreads();
        }
        x += i;
    }
    OUT(0) = x;
}

KERNEL(barrier_loop_with_break_and_continue, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    int i;
    for (i = 0; i < 6; i++) {
        __syncthreads();
        s[t] = x = mix(x, i);
        __syncthreads();
        if (s[0] % 3 == 0)
            continue;
        if (s[THREADS - 1] % 4 == 0)
            break;
        x += s[t / 2];
    }
    OUT(0) = x + i;
}

KERNEL(loop_until_nothing_changes, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    __shared__ bool changed;
    int rounds = 0;
    s[t] = IN(0);
    do {
        __syncthreads();
        if (t == 0)
            changed = false;
        u32 left = s[t % 4 ? t - 1 : t];
        __syncthreads();
        if (left > s[t]) {
            s[t] = left;
            changed = true;
        }
        rounds++;
        __syncthreads();
    } while (changed);
    OUT(0) = s[t] + rounds;
}

KERNEL(condition_only_looks_varying, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    if (in[t * in[AT_ZERO]] == (u32)(BLOCK & 1)) {
        for (int i = t; i < 2 * THREADS; i += THREADS) {
            s[t] = x;
            __syncthreads();
            x = mix(x, s[THREADS - 1 - t]);
            __syncthreads();
        }
    }
    OUT(0) = x;
}

KERNEL(threads_return_round_by_round, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    s[t] = IN(0);
    for (int i = 0; i < 4; i++) {
        __syncthreads();
        u32 other = s[(t + 1) % THREADS];
        if (IN(i + 1) % 3 == 0) {
            OUT(0) = other;
            return;
        }
        __syncthreads();
        s[t] += other;
    }
    OUT(1) = s[t];
}

KERNEL(threads_write_and_return_from_a_loop, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = 0;
    for (int i = 0; i < n % 2 + 2; i++) {
        if (IN(i) % 4 == 0) {
            s[t] = 1000;
            if (t % 2)
                s[t] += IN(5);
            return;
        }
        s[t] = t + i;
        __syncthreads();
        x += s[THREADS - 1 - t];
        __syncthreads();
    }
    OUT(0) = x;
}

KERNEL(other_arm_writes_and_returns, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    if (IN(0) % 3) {
        s[t] = t;
        __syncthreads();
        OUT(0) = s[THREADS - 1 - t];
    } else {
        s[t] = 1000;
    }
}

KERNEL(either_test_writes_and_returns, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    if (t % 5 == 0 || IN(0) % 3 == 0) {
        s[t] = 1000;
        return;
    }
    s[t] = t;
    for (int i = 0; i < n % 2 + 2; i++) {
        __syncthreads();
        OUT(i) = s[THREADS - 1 - t];
        __syncthreads();
        if (t % 7 == i || IN(i + 1) % 4 == 0) {
            s[t] = 2000 + i;
            return;
        }
        s[t] += 1;
    }
}

KERNEL(first_thread_returns_early, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    s[t] = IN(0);
    if (t < THREADS / 2 || BLOCK == 1)
        return;
    u32 uniform = in[BLOCK + 8];
    for (int i = 0; i < n % 2 + 1; i++) {
        __syncthreads();
        uniform += s[i % THREADS];
    }
    OUT(0) = uniform + s[t - THREADS / 2];
}

KERNEL(threads_leave_a_barrier_loop_for_good, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = 0;
    for (int i = t; i < 2 * THREADS + THREADS / 2; i += THREADS) {
        s[t] = in[i];
        __syncthreads();
        x += s[t / 2];
        __syncthreads();
    }
    OUT(0) = x;
}

KERNEL(barrier_in_a_goto_loop, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    int fuel = 2;
    s[t] = x;
    if (BLOCK & 1)
        goto read;
write:
    s[t] = x + 1;
read:
    __syncthreads();
    x = mix(x, s[THREADS - 1 - t]);
    __syncthreads();
    if (fuel-- > 0)
        goto write;
    OUT(0) = x;
}

static __device__ __noinline__ u32 from_thread(u32 value, int t, int source)
{
    __shared__ u32 slot;
    __syncthreads();
    if (t == source)
        slot = value;
    __syncthreads();
    return slot;
}

KERNEL(barriers_in_a_called_function, ANY_BLOCK)
{
    u32 first = from_thread(IN(0), t, 0);
    switch (first % 3) {
    case 0:
        first += from_thread(IN(1), t, THREADS - 1);
        break;
    case 1:
        first ^= from_thread(t, t, first % THREADS);
    }
    OUT(0) = first + t;
}

KERNEL(counting_barriers, ANY_BLOCK)
{
    OUT(0) = __syncthreads_count(IN(0) & 4);
    OUT(1) = !!__syncthreads_and(t < THREADS) + 2 * !!__syncthreads_and(t != THREADS - 1);
    OUT(2) = !!__syncthreads_or(t == THREADS - 1) + 2 * !!__syncthreads_or(t < 0);
    int rounds = 0;
    while (__syncthreads_or(rounds < (int)(IN(1) % 4)))
        rounds++;
    OUT(3) = rounds;
}

KERNEL(private_array_across_barriers, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 mine[9];
    u32 *chosen = &mine[IN(9) % 9];
    for (int i = 0; i < 9; i++)
        mine[i] = IN(i);
    for (int i = 0; i < 2; i++) {
        s[t] = mine[(t + i) % 9];
        __syncthreads();
        *chosen += s[THREADS - 1 - t];
        __syncthreads();
    }
    for (int i = 0; i < 9; i++)
        OUT(i) = mine[i];
}

KERNEL(register_tile, ANY_BLOCK)
{
    __shared__ float s[1024];
    float sums[2][3] = {{0}};
    for (int round = 0; round < n % 2 + 2; round++) {
        s[t] = (float)(IN(round) % 16);
        __syncthreads();
        for (int k = 0; k < 4; k++)
            for (int i = 0; i < 2; i++)
                for (int j = 0; j < 3; j++)
                    sums[i][j] += s[(threadIdx.y + i + k) % THREADS] * s[(t + j) % THREADS];
        __syncthreads();
    }
    for (int i = 0; i < 6; i++)
        OUT(i) = (u32)sums[i / 3][i % 3];
}

KERNEL(shared_arrays_of_mixed_types, ANY_BLOCK)
{
    __shared__ u8 bytes[1025];
    __shared__ double doubles[1024];
    __shared__ struct {
        u16 low;
        u8 high;
    } pairs[1024];
    int other = THREADS - 1 - t;
    bytes[t + 1] = IN(0);
    doubles[t] = IN(1);
    pairs[t].low = IN(2);
    pairs[t].high = IN(3);
    __syncthreads();
    OUT(0) = bytes[other + 1] + (u32)doubles[other];
    OUT(1) = pairs[other].low | pairs[other].high << 16;
    OUT(2) = ((const u32 *)doubles)[2 * other + 1];
}

KERNEL(dynamic_shared_memory, DYNAMIC_SHARED)
{
    EXTERN_SHARED(u32, dynamic_words);
    EXTERN_SHARED(u8, dynamic_bytes);
    __shared__ u8 fixed[1027];
    u16 *halves = (u16 *)(dynamic_words + THREADS);
    int other = THREADS - 1 - t;
    dynamic_words[t] = IN(0);
    halves[2 * t] = IN(1);
    halves[2 * t + 1] = IN(2);
    fixed[t] = IN(3);
    __syncthreads();
    OUT(0) = dynamic_words[other] + fixed[other];
    OUT(1) = dynamic_words[THREADS + other];
    OUT(2) = dynamic_bytes[4 * other + 1];
}

KERNEL(thread_invariant_promise, ANY_BLOCK)
{
    __shared__ u32 s[1024];
    u32 x = IN(0);
    int rounds = kp_thread_invariant((int)(in[g / THREADS + 8] % 3 + 1));
    for (int i = 0; i < rounds; i++) {
        s[t] = x;
        __syncthreads();
        x = mix(x, s[THREADS - 1 - t]);
        __syncthreads();
    }
    if (t % 5 == 3)
        OUT(1) = kp_thread_invariant(in[g - t + 8]);
    OUT(0) = x;
}

// Planted bugs, and right kernels that look much like them. bugs.sh runs each kernel in 2 blocks of
// 64 threads, on 128 zeros. "BUG:" gives a pattern for the report that its line must get, and
// "NOTE:" one for the other place. A kernel with neither must run with no report.
#define KERNEL(name) __global__ void name(int *data)
#define t ((int)threadIdx.x)
#define g ((int)(blockIdx.x * 64 + threadIdx.x))

__device__ int first_table[8], second_table[8], lock, count;
__constant__ int weights[4] = {1, 2, 3, 4};

KERNEL(reads_past_a_buffer)
{
    data[g] = data[128 + g]; // BUG: block 0,0,0, thread 0,0,0: out of bounds: it reads 4 bytes at offset 512 of 'data', which has 512 bytes
}

KERNEL(guard_is_off_by_one)
{
    if (g + 1 <= 128)
        data[g + 1] = 1; // BUG: block 1,0,0, thread 63,0,0: out of bounds: it writes 4 bytes at offset 512 of 'data'
}

KERNEL(reads_before_a_buffer)
{
    count = data[g - 1]; // BUG: block 0,0,0, thread 0,0,0: out of bounds: it reads 4 bytes at offset -4 of 'data'
}

KERNEL(access_straddles_the_end)
{
    long long wide;
    memcpy(&wide, (char *)data + 505, sizeof wide); // BUG: out of bounds: it reads * bytes at offset 5?? of 'data'
    count = wide == 1;
}

KERNEL(far_past_a_buffer)
{
    data[(size_t)g << 30] = 1; // BUG: thread 1,0,0: out of bounds: it writes 4 bytes at offset 4294967296 of 'data'
}

KERNEL(atomic_past_a_buffer)
{
    atomicAdd(&data[g * 2], 1); // BUG: block 1,0,0, thread 0,0,0: out of bounds: it atomically updates 4 bytes at offset 512
}

KERNEL(null_pointer)
{
    ((int *const *)data)[0][t] = 1; // BUG: thread 0,0,0: null pointer: it writes 4 bytes at address 0x0
}

KERNEL(shared_array_runs_into_the_next)
{
    __shared__ int a[64], b[64];
    b[t] = 0;
    a[t + 1] = t; // BUG: thread 63,0,0: out of bounds: it writes 4 bytes at offset 256 of shared '*a', which has 256 bytes
    __syncthreads();
    data[g] = a[1] + b[1];
}

KERNEL(dynamic_shared_is_too_small)
{
    extern __shared__ int s[];
    s[t] = t; // BUG: thread 32,0,0: out of bounds: it writes 4 bytes at offset 128 of dynamic shared memory, which has 128 bytes
}

// Optimisation would unroll the loop, and drop the array.
KERNEL(private_array_overflows)
{
    int mine[4];
    for (int i = 0; i <= 4; i++)
        mine[i] = i; // BUG: thread 0,0,0: out of bounds: it writes 4 bytes at offset 16 of a private array, which has 16 bytes
    data[g] = mine[1];
}

KERNEL(load_that_optimisation_would_drop)
{
    int sum = 0;
    for (int i = 0; i < 2; i++)
        sum = data[g + 200 - 200 * i]; // BUG: out of bounds: it reads 4 bytes at offset 800
    data[g] = sum + 1;
}

KERNEL(variable_runs_into_the_next)
{
    if (g <= 8)
        first_table[g] = second_table[0]; // BUG: thread 8,0,0: out of bounds: it writes 4 bytes at offset 32 of 'first_table', which has 32 bytes
}

KERNEL(constant_table_is_too_short)
{
    data[g] = weights[t % 5]; // BUG: thread 4,0,0: out of bounds: it reads 4 bytes at offset 16 of 'weights'
}

KERNEL(another_threads_private_memory)
{
    __shared__ int *theirs;
    int mine[2] = {t, t};
    if (t == 0)
        theirs = mine;
    __syncthreads();
    data[g] = theirs[t % 2]; // BUG: thread 1,0,0: another thread's private memory
}

KERNEL(misaligned_vector)
{
    if (g == 3)
        *(int4 *)(data + g) = make_int4(1, 2, 3, 4); // BUG: thread 3,0,0: access not aligned to 16 bytes: it writes * at offset 12 of 'data'
}

KERNEL(misaligned_shared_word)
{
    __shared__ char bytes[512];
    int *word = (int *)(bytes + 6 * t);
    *word = t; // BUG: thread 1,0,0: access not aligned to 4 bytes: it writes 4 bytes at offset 6 of shared
}

KERNEL(misaligned_private_word)
{
    char bytes[80];
    int *word = (int *)(bytes + t);
    *word = t; // BUG: thread 1,0,0: access not aligned to 4 bytes: * of a private array
    data[g] = bytes[t % 4];
}

KERNEL(halo_is_never_loaded)
{
    __shared__ int s[65];
    s[t] = t;
    __syncthreads();
    data[g] = s[t] + s[t + 1]; // BUG: thread 63,0,0: uninitialised shared memory: it reads 4 bytes at offset 256
}

KERNEL(shared_histogram_is_not_cleared)
{
    __shared__ int bins[4];
    atomicAdd(&bins[t % 4], 1); // BUG: thread 0,0,0: uninitialised shared memory
}

KERNEL(only_the_first_block_initialises)
{
    __shared__ int s;
    if (g == 0)
        s = 7;
    __syncthreads();
    data[g] = s; // BUG: block 1,0,0, thread 0,0,0: uninitialised shared memory
}

KERNEL(barrier_is_missing_after_a_write)
{
    __shared__ int s[64];
    s[t] = t;            // NOTE: block 0,0,0, thread 63,0,0 writes it here
    data[g] = s[63 - t]; // BUG: block 0,0,0, thread 0,0,0: data race: it reads 4 bytes at offset 252 of shared
}

KERNEL(barrier_is_missing_at_the_end_of_a_loop)
{
    __shared__ int s[64];
    for (int i = 0; i < 2; i++) {
        s[t] = t + i; // BUG: thread 0,0,0: data race: it writes
        __syncthreads();
        data[g] += s[63 - t]; // NOTE: thread 63,0,0 reads it here
    }
}

KERNEL(writer_is_one_of_many_readers)
{
    __shared__ int s;
    if (t == 0)
        s = 1;
    __syncthreads();
    data[g] = s; // NOTE: thread 0,0,0 reads it here
    if (t == 63)
        s = 2; // BUG: thread 63,0,0: data race
}

KERNEL(sum_without_atomics)
{
    data[0] += t; // BUG: data race: it writes 4 bytes at offset 0 of 'data'
}

KERNEL(blocks_write_one_place)
{
    data[t] = g; // BUG: block 1,0,0, thread 0,0,0: data race*note: block 0,0,0, thread 0,0,0 writes
}

KERNEL(barrier_does_not_reach_other_blocks)
{
    data[g] = 1; // BUG: block 1,0,0, thread 0,0,0: data race: it writes
    __syncthreads();
    if (data[127 - g] == 9) // NOTE: block 0,0,0, thread 63,0,0 reads it here
        __trap();
}

KERNEL(byte_races_with_its_word)
{
    if (g == 0)
        data[0] = 1; // NOTE: thread 0,0,0 writes it here
    if (g == 1)
        ((char *)data)[2] = 2; // BUG: thread 1,0,0: data race: it writes 1 byte at offset 2
}

KERNEL(atomic_result_is_read_too_early)
{
    __shared__ int s;
    if (t == 0)
        s = 0;
    __syncthreads();
    atomicAdd(&s, 1); // NOTE: atomically updates it here
    if (t == 63)
        data[g] = s; // BUG: thread 63,0,0: data race
}

KERNEL(warp_barrier_does_not_reach_other_warps)
{
    __shared__ int s[64];
    s[t] = t; // NOTE: thread 32,0,0 writes it here
    __syncwarp();
    data[g] = s[t ^ 32]; // BUG: thread 0,0,0: data race
}

KERNEL(shuffle_is_no_memory_barrier)
{
    __shared__ int s[64];
    s[t] = t; // NOTE: thread 1,0,0 writes it here
    int other = __shfl_xor_sync(~0u, t, 1);
    data[g] = s[other]; // BUG: thread 0,0,0: data race
}

KERNEL(fence_is_missing_before_the_ticket)
{
    if (t == 0) {
        data[blockIdx.x] = 5; // NOTE: block 0,0,0, thread 0,0,0 writes it here
        if (atomicAdd(&count, 1) == 1)
            data[2] = data[0]; // BUG: block 1,0,0, thread 0,0,0: data race
    }
}

KERNEL(fence_is_only_for_the_block)
{
    if (t == 0) {
        data[blockIdx.x] = 5; // NOTE: block 0,0,0, thread 0,0,0 writes it here
        __threadfence_block();
        if (atomicAdd(&count, 1) == 1)
            data[2] = data[0]; // BUG: block 1,0,0, thread 0,0,0: data race
    }
}

KERNEL(barrier_under_a_branch)
{
    if (t < 32)
        __syncthreads(); // NOTE: thread 0,0,0 waited here without it
    data[g] = 1;
    __syncthreads(); // BUG: thread 32,0,0: divergent barrier
}

KERNEL(barrier_in_each_arm)
{
    if (t % 2) {
        __syncthreads();
        data[g] = 1;
    } else {
        data[g] = 2;
        __syncthreads();
    }
} // ANYWHERE: divergent barrier*waited here without it

KERNEL(barrier_in_different_rounds)
{
    for (int i = 0; i < 2; i++) {
        if (t % 2 == i)
            __syncthreads(); // BUG: thread 1,0,0: divergent barrier*in an earlier round
    }
}

KERNEL(false_promise)
{
    data[g] = kp_thread_invariant(t / 40); // BUG: thread 40,0,0: false kp_thread_invariant: it has 0x1*thread 0,0,0 has 0x0
}

KERNEL(lanes_of_a_warp_spin_on_one_lock)
{
    while (atomicCAS(&lock, 0, 1)) // BUG: thread 1,0,0: endless loop: it waits for a thread of its own warp
        ;
    atomicExch(&lock, 0);
}

KERNEL(right_neighbours_write_bytes_of_one_word)
{
    ((char *)data)[g] = g;
}

KERNEL(right_all_set_one_flag)
{
    data[0] = 1;
}

KERNEL(right_threads_return_before_a_barrier)
{
    __shared__ int s[64];
    if (t < 40) {
        s[t] = t;
        __syncthreads();
        data[g] = s[63 - t];
    } else {
        s[t] = 0;
    }
}

KERNEL(right_part_of_a_warp_meets)
{
    __shared__ int s[64];
    if (t % 32 < 8) {
        s[t] = t;
        __syncwarp(0xff);
        data[g] = s[t ^ 7];
    }
}

KERNEL(right_read_goes_through_a_shuffle_first)
{
    int sum = data[g ^ 1];
    data[g] = sum + __shfl_xor_sync(~0u, sum, 1) + 1;
}

KERNEL(right_last_block_resets_the_counter)
{
    if (t == 0) {
        data[blockIdx.x] = 5;
        __threadfence();
        if (atomicAdd(&count, 1) == 1) {
            data[2] = data[0] + data[1];
            count = 0;
        }
    }
}

KERNEL(right_warps_take_a_lock)
{
    if (t % 32 == 0) {
        while (atomicCAS(&lock, 0, 1))
            ;
        __threadfence();
        data[0] += 1;
        __threadfence();
        atomicExch(&lock, 0);
    }
}

KERNEL(right_block_waits_for_the_one_before)
{
    if (t == 0 && blockIdx.x > 0) {
        while (!*(volatile int *)&count)
            ;
    }
    __syncthreads();
    data[63 - t] += 1;
    __syncthreads();
    if (t == 0) {
        __threadfence();
        *(volatile int *)&count = 1;
    }
}

KERNEL(right_swap_loop_starts_with_a_plain_load)
{
    int seen = *data, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(data, assumed, assumed + 2);
    } while (seen != assumed);
}

KERNEL(right_struct_is_copied_with_its_padding)
{
    struct pair {
        int wide;
        short narrow;
    };
    __shared__ pair s[64];
    s[t].wide = t;
    s[t].narrow = t;
    __syncthreads();
    if (blockIdx.x == 0)
        ((pair *)data)[t] = s[63 - t];
}

KERNEL(constant_table_is_written)
{
    static const int table[4] = {1, 2, 3, 4};
    int *target = g < 200 ? (int *)table : data;
    target[t % 4] = 1; // BUG: thread 0,0,0: write to constant memory
}

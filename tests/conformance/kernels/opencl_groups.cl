// Work-items working together. Each kernel checks itself against plain loops over the input, and
// writes 0, or the line of the last check that failed.
#define KERNEL(name, size)                                                   \
    kernel __attribute__((intel_reqd_sub_group_size(size))) void name(       \
        global const uint *in, global uint *out, int n)
#define G get_global_id(0) + get_global_size(0) * get_global_id(1)
#define CHECK(...) failed = (__VA_ARGS__) ? failed : __LINE__

static uint sub_group_basics(global const uint *in, uint width)
{
    uint t = get_local_linear_id(), threads = get_local_size(0) * get_local_size(1), failed = 0;
    uint lane = t % width, first = t - lane, size = min(width, threads - first);
    uint sum = 0, before = 0, odd = 0;
    int least = INT_MAX;

    for (uint i = 0; i < size; i++) {
        sum += in[first + i];
        before += i < lane ? in[first + i] : 0;
        least = i <= lane ? min(least, (int)in[first + i]) : least;
        odd |= (in[first + i] & 1) << i;
    }
    CHECK(get_sub_group_local_id() == lane && get_sub_group_id() == t / width);
    CHECK(get_sub_group_size() == size && get_max_sub_group_size() == width);
    CHECK(get_num_sub_groups() == (threads + width - 1) / width);
    CHECK(sub_group_reduce_add(in[t]) == sum);
    CHECK(sub_group_scan_exclusive_add(in[t]) == before);
    CHECK(sub_group_scan_inclusive_min((int)in[t]) == least);
    CHECK(sub_group_reduce_max((float)lane) == size - 1);
    CHECK(all(sub_group_broadcast((uint2)(in[t], t), 1) == (uint2)(in[first + 1], first + 1)));
    CHECK(sub_group_shuffle_xor((ulong)t << 33, 1) == (ulong)(t ^ 1) << 33);
    CHECK(sub_group_any(t == 35) == (35 - first < size));
    CHECK(sub_group_all(t != 35) == (35 - first >= size));
    uint4 votes = sub_group_ballot(in[t] & 1);
    CHECK(all(votes == (uint4)(odd, 0, 0, 0)) && sub_group_inverse_ballot(votes) == (in[t] & 1));
    CHECK(sub_group_ballot_bit_count((uint4)-1) == size);
    CHECK(sub_group_ballot_find_msb((uint4)-1) == size - 1 && sub_group_ballot_find_lsb((uint4)6) == 1);
    CHECK(sub_group_ballot_bit_extract(votes, 1) == (in[first + 1] & 1));
    CHECK(sub_group_ballot_exclusive_scan(votes) == popcount(odd & ((1u << lane) - 1)));
    CHECK(sub_group_ballot_inclusive_scan((uint4)-1) == lane + 1);
    CHECK(get_sub_group_ge_mask().x == (uint)((1ul << width) - (1ul << lane)));
    CHECK(get_sub_group_gt_mask().x + get_sub_group_eq_mask().x == get_sub_group_ge_mask().x);
    if (size == width) {
        CHECK(sub_group_rotate(t, -3) == first + (lane - 3) % width);
        CHECK(sub_group_clustered_rotate(t, 1, 4) == t - t % 4 + (t + 1) % 4);
    }
    return failed;
}

KERNEL(sub_groups_of_32, 32)
{
    out[G] = sub_group_basics(in, 32);
}

KERNEL(sub_groups_of_8, 8)
{
    out[G] = sub_group_basics(in, 8);
}

KERNEL(sub_groups_with_gaps, 32)
{
    uint t = get_local_linear_id(), threads = get_local_size(0) * get_local_size(1), failed = 0;
    uint first = t - t % 32, leader = t, product = 1, bits = 0, cluster = 0;
    float most = -INFINITY;

    for (uint i = first; i < min(first + 32, threads); i++) {
        if (in[i] % 3 == 0)
            continue;
        leader = min(leader, i);
        product *= in[i] | 1;
        bits ^= i <= t ? in[i] : 0;
        most = i < t ? fmax(most, in[i] % 1000) : most;
        cluster += i / 4 == t / 4 ? in[i] : 0;
    }
    if (in[t] % 3 != 0) {
        CHECK(sub_group_elect() == (t == leader));
        CHECK(sub_group_broadcast_first(t) == leader);
        CHECK(sub_group_non_uniform_reduce_mul(in[t] | 1) == product);
        CHECK(sub_group_non_uniform_scan_inclusive_xor(in[t]) == bits);
        CHECK(sub_group_non_uniform_scan_exclusive_max((float)(in[t] % 1000)) == most);
        CHECK(sub_group_non_uniform_scan_exclusive_logical_and(1 << t % 2) == 1);
        CHECK(sub_group_clustered_reduce_add(in[t], 4) == cluster);
        CHECK(sub_group_non_uniform_all_equal(first));
        CHECK(sub_group_non_uniform_all_equal(t) == !sub_group_non_uniform_any(t != leader));
    }
    out[G] = failed;
}

KERNEL(work_group_collectives, 32)
{
    uint t = get_local_linear_id(), threads = get_local_size(0) * get_local_size(1), failed = 0;
    ulong sum = 0;
    uint before = 0;
    int most = INT_MIN;

    for (uint i = 0; i < threads; i++) {
        sum += in[i];
        before += i < t ? in[i] : 0;
        most = i <= t ? max(most, (int)in[i]) : most;
    }
    CHECK(work_group_reduce_add((ulong)in[t]) == sum);
    CHECK(work_group_scan_exclusive_add(in[t]) == before);
    CHECK(work_group_scan_inclusive_max((int)in[t]) == most);
    CHECK(work_group_scan_exclusive_min(-1.0f * t) == (t ? 1.0f - t : INFINITY));
    CHECK(work_group_broadcast(in[t], 3, 2) == in[3 + 2 * get_local_size(0)]);
    out[G] = failed;
}

KERNEL(async_copies, 32)
{
    local uint4 vectors[100];
    local ushort3 strided[40];
    local uint results[70];
    uint t = get_local_linear_id(), failed = 0;
    global const ushort *shorts = (global const ushort *)in;
    event_t events[2];

    events[0] = async_work_group_copy(vectors, (global const uint4 *)in, 100, 0);
    events[1] = async_work_group_strided_copy(strided, (global const ushort3 *)in, 40, n, 0);
    prefetch(in, 16);
    wait_group_events(2, events);
    CHECK(vectors[99 - t].w == in[4 * (99 - t) + 3] && vectors[t].x == in[4 * t]);
    CHECK(strided[t % 40].z == shorts[t % 40 * n * 4 + 2]);
    results[t] = failed + (t << 16);
    barrier(CLK_LOCAL_MEM_FENCE);
    events[0] = async_work_group_strided_copy(out, results, 70, 1, 0);
    wait_group_events(1, events);
}

static uint spaces_of(uint *p)
{
    return (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL);
}

KERNEL(address_spaces, 32)
{
    local uint shared[70];
    uint t = get_local_linear_id(), own[3] = {1, 2, 3}, failed = 0;
    uint *p = t % 3 == 0 ? (uint *)out : t % 3 == 1 ? (uint *)shared : (uint *)own;

    CHECK(spaces_of(p) == 1 << t % 3 && spaces_of(shared) == 2 && spaces_of(NULL) == 0);
    for (int i = 0; i < n; i++)
        p++;
    CHECK(spaces_of(p) == 1 << t % 3);
    CHECK(get_fence(p) == (t % 3 == 1 ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE));
    CHECK(t % 3 != 2 || *to_private(p) == n + 1);
    out[G] = failed;
}

KERNEL(c11_atomics, 32)
{
    local atomic_flag flag;
    local atomic_uint winners, most;
    local atomic_float total;
    uint t = get_local_linear_id(), failed = 0, seen = 0;

    if (t == 0) {
        atomic_flag_clear(&flag);
        atomic_init(&winners, 0);
        atomic_store(&most, 0);
        atomic_store_explicit(&total, 0, memory_order_relaxed, memory_scope_work_group);
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    if (!atomic_flag_test_and_set(&flag))
        CHECK(atomic_compare_exchange_strong(&winners, &seen, 1));
    atomic_fetch_max_explicit(&most, t << 25, memory_order_acq_rel);
    atomic_fetch_add(&total, 0.5f);
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    CHECK(atomic_load(&winners) == 1 && atomic_load(&most) == 69u << 25 && atomic_load(&total) == 35);
    out[G] = failed;
}

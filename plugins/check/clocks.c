/* Barriers give an exact order. For fences and atomics one number a thread stands in for a vector
 * clock: an access is ordered once a fence and an atomic write have followed it, and the other
 * thread has read some atomic write that came later. That may miss a race, but invents none. */
#include "clocks.h"

#include <string.h>

static void raise_to(uint64_t *time, uint64_t least)
{
    if (*time < least)
        *time = least;
}

check_clocks *check_clocks_create(uint32_t threads)
{
    check_clocks *clocks = kp_allocate(1, sizeof *clocks);

    clocks->threads = threads;
    return clocks;
}

void check_clocks_free(check_clocks *clocks)
{
    if (!clocks)
        return;
    for (size_t i = 0; i < kp_array_count(clocks->blocks); i++)
        kp_free(clocks->blocks[i].released);
    kp_array_free(clocks->blocks);
    kp_free(clocks->barriers.parts);
    kp_free(clocks->exchanges.parts);
    kp_free(clocks);
}

/* What earlier blocks left in the other arrays is too old to order anything of the new one. */
void check_clocks_start_block(check_clocks *clocks)
{
    const uint64_t *released = clocks->released[KP_SCOPE_DEVICE];
    size_t bytes = clocks->threads * sizeof *released;
    bool has_released = false;

    for (uint32_t thread = 0; thread < clocks->threads; thread++)
        has_released |= released[thread] > clocks->block_start;
    if (has_released)
        clocks->blocks[kp_array_count(clocks->blocks) - 1].released =
            memcpy(kp_allocate(bytes, 1), released, bytes);
    if (clocks->has_acquired)
        memset(clocks->acquired, 0, bytes);
    clocks->has_acquired = false;
    clocks->block_start = ++clocks->now;
    KP_PUSH(clocks->blocks, {.start = clocks->now});
}

static void share_acquired(check_clocks *clocks, check_crew crew)
{
    uint64_t latest = 0;

    if (!clocks->has_acquired)
        return;
    EACH_THREAD (thread, crew)
        raise_to(&latest, clocks->acquired[thread]);
    EACH_THREAD (thread, crew)
        clocks->acquired[thread] = latest;
}

void check_clocks_barrier(check_clocks *clocks, check_crew crew)
{
    clocks->now++;
    EACH_THREAD (thread, crew)
        clocks->passed[thread] = clocks->now;
    share_acquired(clocks, crew);
}

void check_clocks_meet(check_clocks *clocks, check_meetings *meetings, check_crew crew)
{
    uint32_t warp = crew.threads[0] / KP_WARP_SIZE;
    uint64_t seen[KP_WARP_SIZE] = {0};

    clocks->now++;
    share_acquired(clocks, crew);
    if (crew.count == KP_WARP_SIZE || warp * KP_WARP_SIZE + crew.count == clocks->threads) {
        meetings->whole[warp] = clocks->now;
        return;
    }
    if (!meetings->parts)
        meetings->parts = kp_allocate(clocks->threads, sizeof *meetings->parts);
    EACH_THREAD (thread, crew) {
        for (uint32_t lane = 0; lane < KP_WARP_SIZE; lane++)
            raise_to(&seen[lane], meetings->parts[thread][lane]);
        seen[thread % KP_WARP_SIZE] = clocks->now;
    }
    EACH_THREAD (thread, crew)
        memcpy(meetings->parts[thread], seen, sizeof seen);
}

static uint64_t last_met(const check_meetings *meetings, uint32_t thread, uint32_t other)
{
    if (thread / KP_WARP_SIZE != other / KP_WARP_SIZE)
        return 0;

    uint64_t time = meetings->whole[thread / KP_WARP_SIZE];
    if (meetings->parts)
        raise_to(&time, meetings->parts[thread][other % KP_WARP_SIZE]);
    return time;
}

/* A fence also covers what other threads did before they met this one. */
static void fence_in(check_clocks *clocks, check_crew crew, uint64_t *fenced)
{
    uint64_t passed = 0;

    EACH_THREAD (thread, crew) {
        uint32_t first = thread - thread % KP_WARP_SIZE;
        for (uint32_t other = first; other < first + KP_WARP_SIZE; other++)
            raise_to(&fenced[other], last_met(&clocks->barriers, thread, other));
        fenced[thread] = clocks->now;
        raise_to(&passed, clocks->passed[thread]);
    }
    for (uint32_t thread = 0; thread < clocks->threads; thread++)
        raise_to(&fenced[thread], passed);
}

void check_clocks_fence(check_clocks *clocks, check_crew crew, uint32_t scope)
{
    clocks->now++;
    clocks->has_new_fence = true;
    fence_in(clocks, crew, clocks->fenced[KP_SCOPE_BLOCK]);
    if (scope != KP_SCOPE_BLOCK)
        fence_in(clocks, crew, clocks->fenced[KP_SCOPE_DEVICE]);
}

void check_clocks_release(check_clocks *clocks)
{
    clocks->now++;
    if (clocks->has_new_fence)
        memcpy(clocks->released, clocks->fenced, sizeof clocks->fenced);
    clocks->has_new_fence = false;
}

size_t check_clocks_block_at(const check_clocks *clocks, uint64_t time)
{
    size_t low = 0;
    size_t high = kp_array_count(clocks->blocks);

    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (clocks->blocks[middle].start <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

bool check_clocks_ordered(const check_clocks *clocks, check_stamp earlier, check_access_kind kind,
                          uint32_t thread)
{
    uint64_t time = earlier.time;
    uint32_t other = earlier.thread;
    bool is_own_block = time >= clocks->block_start;
    bool is_read = kind == CHECK_READ || kind == CHECK_ATOMIC_READ;

    if (is_own_block && (other == thread || time < clocks->passed[thread] ||
                         time < last_met(&clocks->barriers, thread, other) ||
                         (is_read && time < last_met(&clocks->exchanges, thread, other))))
        return true;
    /* Atomics need no fence: the last block may reset the counter that told it that it is last. */
    if (kind == CHECK_ATOMIC_WRITE || kind == CHECK_ATOMIC_READ)
        return time <= clocks->acquired[thread];
    if (time >= clocks->acquired[thread])
        return false;

    const uint64_t *released = is_own_block
                                   ? clocks->released[KP_SCOPE_BLOCK]
                                   : clocks->blocks[check_clocks_block_at(clocks, time)].released;
    return released && time < released[other];
}

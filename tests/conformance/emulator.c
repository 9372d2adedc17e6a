/* Each thread of a block is a coroutine, which runs until it must wait for others. */
#include "emulator.h"

#include <ucontext.h>

#define MAX_THREADS 1024
#define STACK_BYTES 32768
#define WARP 32

enum state { RUNNABLE, AT_BLOCK, AT_WARP, RETURNED };

struct thread {
    ucontext_t context;
    enum state state;
    uint32_t mask;
    bool yes;
    uint64_t offered;
    int source; /* the lane whose offer it takes */
    uint32_t tally;
    uint64_t taken;
};

struct shape threadIdx, blockIdx, blockDim, gridDim;

static const struct emulation *job;
static struct thread threads[MAX_THREADS];
static char stacks[MAX_THREADS][STACK_BYTES];
static ucontext_t scheduler;
static int thread_count, current, current_block;

static struct shape position(uint32_t index, struct shape shape)
{
    return (struct shape){index % shape.x, index / shape.x % shape.y, index / shape.x / shape.y};
}

static struct thread *wait_at(enum state state, uint32_t mask, bool yes)
{
    struct thread *self = &threads[current];

    self->state = state;
    self->mask = mask;
    self->yes = yes;
    swapcontext(&self->context, &scheduler);
    return self;
}

int meet_block(bool yes)
{
    return wait_at(AT_BLOCK, 0, yes)->tally;
}

uint32_t meet_warp(uint32_t mask, bool yes)
{
    return wait_at(AT_WARP, mask, yes)->tally;
}

uint64_t shuffle_bits(enum shuffle kind, uint32_t mask, uint64_t bits, int operand, int width)
{
    int lane = current % WARP, first = lane - lane % width;
    int sources[] = {first + operand % width, lane - operand, lane + operand, lane ^ operand};
    bool outside = sources[kind] >= first + width || (kind == SHUFFLE_UP && sources[kind] < first);

    threads[current].offered = bits;
    threads[current].source = outside ? lane : sources[kind];
    return wait_at(AT_WARP, mask, false)->taken;
}

/* Lets the lanes that thread `t` waits for go on, if they have all arrived. */
static bool release_lanes(int t)
{
    struct thread *warp = &threads[t - t % WARP];
    uint32_t mask = threads[t].mask, present = 0, tally = 0;

    for (int lane = 0; lane < WARP && t - t % WARP + lane < thread_count; lane++) {
        if (!(mask >> lane & 1) || warp[lane].state == RETURNED)
            continue;
        if (warp[lane].state != AT_WARP || warp[lane].mask != mask)
            return false;
        present |= 1u << lane;
        tally |= (uint32_t)warp[lane].yes << lane;
    }
    for (int lane = 0; lane < WARP; lane++) {
        if (!(present >> lane & 1))
            continue;
        warp[lane].tally = tally;
        warp[lane].taken = warp[warp[lane].source].offered;
        warp[lane].state = RUNNABLE;
    }
    return present != 0;
}

/* Returns whether any thread can go on. */
static bool release_threads(void)
{
    bool released = false, in_warps = false;
    uint32_t tally = 0;

    for (int t = 0; t < thread_count; t++) {
        if (threads[t].state == AT_WARP) {
            in_warps = true;
            released |= release_lanes(t);
        }
        tally += threads[t].state == AT_BLOCK && threads[t].yes;
    }
    for (int t = 0; t < thread_count && !in_warps; t++) {
        if (threads[t].state == AT_BLOCK) {
            threads[t].tally = tally;
            threads[t].state = RUNNABLE;
            released = true;
        }
    }
    return released;
}

static void run_thread(void)
{
    job->kernel(job->in, job->out, job->n, current, current_block * thread_count + current);
    threads[current].state = RETURNED;
}

static void start_thread(int t)
{
    ucontext_t *context = &threads[t].context;

    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stacks[t], .ss_size = STACK_BYTES};
    context->uc_link = &scheduler;
    makecontext(context, run_thread, 0);
    threads[t].state = RUNNABLE;
}

static bool run_block(void)
{
    for (int t = 0; t < thread_count; t++)
        start_thread(t);
    do {
        for (int i = 0; i < thread_count; i++) {
            current = job->backwards ? thread_count - 1 - i : i;
            threadIdx = position(current, blockDim);
            if (threads[current].state == RUNNABLE)
                swapcontext(&scheduler, &threads[current].context);
        }
    } while (release_threads());
    for (int t = 0; t < thread_count; t++)
        if (threads[t].state != RETURNED)
            return false;
    return true;
}

bool emulate(const struct emulation *emulation)
{
    int blocks = shape_size(emulation->grid);

    job = emulation;
    gridDim = job->grid;
    blockDim = job->block;
    thread_count = shape_size(blockDim);
    for (int i = 0; i < blocks; i++) {
        current_block = job->backwards ? blocks - 1 - i : i;
        blockIdx = position(current_block, gridDim);
        if (!run_block())
            return false;
    }
    return true;
}

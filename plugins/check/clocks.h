/* Which accesses are ordered. Time counts the launch's barriers, fences and atomic writes. */
#ifndef CHECK_CLOCKS_H
#define CHECK_CLOCKS_H

#include "program.h"

enum { CHECK_TIME_BITS = 64 - CHECK_THREAD_BITS - CHECK_SITE_BITS };

/* An access that has happened. Time 0 stands for none. */
typedef struct check_stamp {
    uint64_t time : CHECK_TIME_BITS;
    uint64_t thread : CHECK_THREAD_BITS;
    uint64_t site : CHECK_SITE_BITS;
} check_stamp;

/* When the lanes of each warp last met. */
typedef struct check_meetings {
    uint64_t whole[CHECK_THREADS / KP_WARP_SIZE];
    /* For parts of a warp: the time up to which a thread has seen each lane. */
    uint64_t (*parts)[KP_WARP_SIZE];
} check_meetings;

typedef struct check_past_block {
    uint64_t start;
    uint64_t *released; /* for each thread, or NULL */
} check_past_block;

typedef struct check_clocks {
    uint64_t now;
    uint64_t block_start;
    uint32_t threads;
    uint64_t passed[CHECK_THREADS]; /* the time of each thread's last barrier */
    check_meetings barriers;        /* of warps, which order all accesses */
    check_meetings exchanges;       /* shuffles and votes, which order only earlier reads */

    /* By scope: a thread's accesses before this time have had a fence after them, and then also an
     * atomic write. */
    uint64_t fenced[2][CHECK_THREADS];
    uint64_t released[2][CHECK_THREADS];
    bool has_new_fence;
    /* The time of the latest atomic write that each thread knows of. */
    uint64_t acquired[CHECK_THREADS];
    bool has_acquired;
    check_past_block *blocks; /* a growing array, which ends with the running one */
} check_clocks;

check_clocks *check_clocks_create(uint32_t threads);
void check_clocks_free(check_clocks *clocks);
void check_clocks_start_block(check_clocks *clocks);
void check_clocks_barrier(check_clocks *clocks, check_crew crew);
/* The crew is of one warp. */
void check_clocks_meet(check_clocks *clocks, check_meetings *meetings, check_crew crew);
void check_clocks_fence(check_clocks *clocks, check_crew crew, uint32_t scope);
/* Comes before an atomic write. */
void check_clocks_release(check_clocks *clocks);
/* Whether an access of that kind happened before what `thread` of the running block does now. */
bool check_clocks_ordered(const check_clocks *clocks, check_stamp earlier, check_access_kind kind,
                          uint32_t thread);
/* The linear index of the block that ran at that time. */
size_t check_clocks_block_at(const check_clocks *clocks, uint64_t time);

#endif

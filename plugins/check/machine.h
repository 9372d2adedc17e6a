/* The state of one launch. Blocks run one after another, and a block's threads run in step: each
 * instruction is done for all that reach it before the next. So the other threads of a barrier are
 * always at hand, and what they agree on is computed once. */
#ifndef CHECK_MACHINE_H
#define CHECK_MACHINE_H

#include "clocks.h"

enum { CHECK_MOST_OPERANDS = 3 };
/* The checks that KERNPIPE_CHECK_SKIP can turn off. */
enum { CHECK_RACES = 1, CHECK_UNINITIALIZED = 2, CHECK_BARRIERS = 4, CHECK_ALIGNMENT = 8 };

/* One scalar for each thread. */
typedef struct check_row {
    uint64_t *cells;
    uint32_t spread; /* all ones; or 0 if cell 0 holds the value of every thread that can ask */
} check_row;

/* The first barrier that a thread missed, or NULL, and a thread that was there. */
typedef struct check_absence {
    const check_instruction *barrier;
    uint32_t witness;
} check_absence;

struct check_machine {
    const kp_driver_program *program;
    const check_objects *objects;
    size_t window_count;
    uint32_t checks;
    uint32_t shape[3];
    uint32_t block_id[3];
    uint32_t grid[3];
    check_crew everyone;
    check_row *rows;
    uint16_t *lists;      /* the free end of a stack of crews */
    bool is_taking_turns; /* the warps run one after another, so no row can stand for all */
    uint64_t changes;     /* counts the writes that changed memory */
    check_absence absences[CHECK_THREADS];
    check_clocks *clocks;           /* NULL unless races are looked for */
    check_object **shadowed;        /* a growing array of those that have pages */
    struct check_page **used_pages; /* likewise */
    kp_error *error;
};

static inline check_row *check_row_of(const check_machine *m, check_place place, uint32_t lane)
{
    return &m->rows[place.row + (place.lanes ? lane : 0)];
}

static inline uint32_t check_row_count(check_place place)
{
    return place.lanes ? place.lanes : 1;
}

static inline uint64_t check_read(const check_row *row, uint32_t thread)
{
    return row->cells[thread & row->spread];
}

/* The cells, for the caller to fill in those of its crew. */
static inline uint64_t *check_spread(check_row *row)
{
    row->spread = UINT32_MAX;
    return row->cells;
}

static inline void check_fill(const check_machine *m, check_row *row, check_crew crew,
                              uint64_t value)
{
    if (m->is_taking_turns) {
        uint64_t *cells = check_spread(row);
        EACH_THREAD (thread, crew)
            cells[thread] = value;
    } else {
        row->spread = 0;
        row->cells[0] = value;
    }
}

/* Takes the first warp's threads off a crew. */
static inline check_crew check_take_warp(check_crew *crew, uint32_t size)
{
    check_crew warp = {crew->threads, 1};
    uint32_t last = warp.threads[0] | (size - 1);

    while (warp.count < crew->count && warp.threads[warp.count] <= last)
        warp.count++;
    *crew = (check_crew){crew->threads + warp.count, crew->count - warp.count};
    return warp;
}

/* Runs a launch to its end or its first fault. (launch.c) */
kp_status check_launch(const check_objects *objects, const kp_dispatch *dispatch, uint32_t checks,
                       kp_error **error);

/* control.c */
bool check_run_region(check_machine *m, const check_region *region, check_crew crew);
check_handler check_run_if, check_run_while, check_run_each_thread;

/* values.c */
void check_copy(const check_machine *m, check_row *to, const check_row *from, check_crew crew);
check_handler check_run_constant, check_run_argument, check_run_arithmetic, check_run_assemble,
    check_run_rearrange, check_run_select_lanes, check_run_insert, check_run_mask_bits;

/* access.c */
check_handler check_run_private, check_run_load, check_run_store, check_run_atomic;

/* threads.c */
check_handler check_run_thread_id, check_run_thread_index, check_run_block_id, check_run_barrier,
    check_run_warp_barrier, check_run_fence, check_run_shuffle, check_run_ballot,
    check_run_invariant;

/* One thread's access to one element. */
typedef struct check_touch {
    const check_instruction *in;
    uint32_t thread;
    check_access_kind kind;
    check_object *object;
    int64_t offset;
    uint8_t *bytes;
    bool keeps_value; /* a write of what is there already */
} check_touch;

/* Notes the access, and fails if it races with an earlier one. (races.c) */
bool check_for_race(check_machine *m, const check_touch *touch);
void check_free_shadows(check_machine *m);

/* Reports. Those that return a bool return false. (report.c) */
bool check_fail(check_machine *m, const check_instruction *in, uint32_t thread, const char *format,
                ...) KP_PRINTF(4, 5);
/* The message names the fault, then the access and its object. `object` may be NULL. */
bool check_fail_access(check_machine *m, const check_touch *touch, const char *fault);
/* "FILE:LINE:COLUMN: note: block B, thread T ", then `deed`. The block is a linear index. */
void check_add_note(check_machine *m, const check_instruction *in, uint64_t block, uint32_t thread,
                    const char *deed);
uint64_t check_block_index(const check_machine *m);
const char *check_verb(const check_instruction *in);

#endif

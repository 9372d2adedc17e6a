/* Ids, barriers, and what the lanes of a warp do together. */
#include "machine.h"

#include <inttypes.h>

bool check_run_thread_id(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));
    uint32_t below = 1;

    for (uint32_t axis = 0; axis < in->immediate; axis++)
        below *= m->shape[axis];
    EACH_THREAD (thread, crew)
        cells[thread] = thread / below % m->shape[in->immediate];
    return true;
}

bool check_run_thread_index(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));

    EACH_THREAD (thread, crew)
        cells[thread] = thread;
    return true;
}

bool check_run_block_id(check_machine *m, const check_instruction *in, check_crew crew)
{
    check_fill(m, check_row_of(m, in->results[0], 0), crew, m->block_id[in->immediate]);
    return true;
}

/* A thread that misses a barrier is taken to be on its way to return, where it no longer counts.
 * It is at fault only if it comes to another barrier instead. */
static bool take_attendance(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint32_t present = 0;

    for (uint32_t thread = 0; thread < m->everyone.count; thread++) {
        check_absence *absence = &m->absences[thread];
        if (present == crew.count || crew.threads[present] != thread) {
            if (!absence->barrier)
                *absence = (check_absence){in, crew.threads[0]};
            continue;
        }
        present++;
        if (absence->barrier) {
            check_fail(m, in, thread,
                       "divergent barrier: it waits here, and has missed one that others passed");
            check_add_note(m, absence->barrier, check_block_index(m), absence->witness,
                           absence->barrier == in ? "waited here without it, in an earlier round"
                                                  : "waited here without it");
            return false;
        }
    }
    return true;
}

bool check_run_barrier(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint64_t votes = 0;

    if (m->checks & CHECK_BARRIERS && !take_attendance(m, in, crew))
        return false;
    if (m->clocks)
        check_clocks_barrier(m->clocks, crew);
    if (!in->result_count)
        return true;
    EACH_THREAD (thread, crew)
        votes += check_read(check_row_of(m, in->operands[0], 0), thread);
    if (kp_value_type(kp_op_result(in->op, 0)) == KP_I1)
        votes = votes > 0;
    check_fill(m, check_row_of(m, in->results[0], 0), crew, votes);
    return true;
}

bool check_run_warp_barrier(check_machine *m, const check_instruction *in, check_crew crew)
{
    (void)in;
    while (m->clocks && crew.count)
        check_clocks_meet(m->clocks, &m->clocks->barriers, check_take_warp(&crew, KP_WARP_SIZE));
    return true;
}

bool check_run_fence(check_machine *m, const check_instruction *in, check_crew crew)
{
    if (m->clocks)
        check_clocks_fence(m->clocks, crew, (uint32_t)in->immediate);
    return true;
}

/* A lane that is not running gives any value; here, the reader's own. */
bool check_run_shuffle(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_row *values = check_row_of(m, in->operands[0], 0);
    const check_row *sources = check_row_of(m, in->operands[1], 0);
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));
    uint32_t last = m->program->warp_size - 1;

    while (crew.count) {
        check_crew warp = check_take_warp(&crew, last + 1);
        uint32_t running = 0;
        EACH_THREAD (thread, warp)
            running |= 1U << (thread & last);
        EACH_THREAD (thread, warp) {
            uint32_t lane = (uint32_t)check_read(sources, thread) & last;
            cells[thread] =
                check_read(values, running >> lane & 1 ? (thread & ~last) | lane : thread);
        }
        if (m->clocks)
            check_clocks_meet(m->clocks, &m->clocks->exchanges, warp);
    }
    return true;
}

bool check_run_ballot(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_row *votes = check_row_of(m, in->operands[0], 0);
    uint64_t *cells = check_spread(check_row_of(m, in->results[0], 0));
    uint32_t last = m->program->warp_size - 1;

    while (crew.count) {
        check_crew warp = check_take_warp(&crew, last + 1);
        uint64_t bits = 0;
        EACH_THREAD (thread, warp)
            bits |= check_read(votes, thread) << (thread & last);
        EACH_THREAD (thread, warp)
            cells[thread] = bits;
        if (m->clocks)
            check_clocks_meet(m->clocks, &m->clocks->exchanges, warp);
    }
    return true;
}

bool check_run_invariant(check_machine *m, const check_instruction *in, check_crew crew)
{
    for (uint32_t lane = 0; lane < check_row_count(in->results[0]); lane++) {
        const check_row *row = check_row_of(m, in->operands[0], lane);
        uint64_t first = check_read(row, crew.threads[0]);
        EACH_THREAD (thread, crew) {
            if (check_read(row, thread) == first)
                continue;
            char *deed = kp_format("has 0x%" PRIx64, first);
            check_fail(m, in, thread, "false kp_thread_invariant: it has 0x%" PRIx64,
                       check_read(row, thread));
            check_add_note(m, in, check_block_index(m), crew.threads[0], deed);
            kp_free(deed);
            return false;
        }
        check_fill(m, check_row_of(m, in->results[0], lane), crew, first);
    }
    return true;
}

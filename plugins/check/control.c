/* Regions, branches and loops. A crew splits where its threads disagree, and is whole again after.
 */
#include "machine.h"

/* A loop is tested for progress once in so many rounds. */
enum { PATIENCE = 64 };

static bool run_in_step(check_machine *m, const check_instruction *first,
                        const check_instruction *end, check_crew crew)
{
    for (const check_instruction *in = first; in < end; in++) {
        if (!in->run(m, in, crew))
            return false;
    }
    return true;
}

static bool run_in_turns(check_machine *m, const check_instruction *first,
                         const check_instruction *end, check_crew crew)
{
    bool goes_on = true;

    m->is_taking_turns = true;
    while (goes_on && crew.count)
        goes_on = run_in_step(m, first, end, check_take_warp(&crew, m->program->warp_size));
    m->is_taking_turns = false;
    return goes_on;
}

/* Between barriers, code that may spin runs warp by warp, so that one warp can finish with a lock
 * before the next asks for it. */
bool check_run_region(check_machine *m, const check_region *region, check_crew crew)
{
    const check_instruction *end = region->instructions + region->count;

    if (!m->program->may_wait || m->is_taking_turns)
        return run_in_step(m, region->instructions, end, crew);
    for (const check_instruction *first = region->instructions, *next; first < end; first = next) {
        bool may_wait = false;
        for (next = first; next < end && !next->meets; next++)
            may_wait |= next->may_wait;
        next += next == first;
        if (!(may_wait ? run_in_turns : run_in_step)(m, first, next, crew))
            return false;
    }
    return true;
}

/* With `is_part`, other threads have cells in the same rows. */
static void pass_on(const check_machine *m, const check_place *to, const check_place *from,
                    uint32_t count, check_crew crew, bool is_part)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t lane = 0; lane < check_row_count(to[i]); lane++) {
            check_row *target = check_row_of(m, to[i], lane);
            const check_row *source = check_row_of(m, from[i], lane);
            if (!is_part) {
                check_copy(m, target, source, crew);
                continue;
            }
            uint64_t *cells = check_spread(target);
            EACH_THREAD (thread, crew)
                cells[thread] = check_read(source, thread);
        }
    }
}

/* parts[0] gets those for which it is true. `lists` has room for twice the crew, which may itself
 * be its first half. */
static void split(const check_row *condition, check_crew crew, uint16_t *lists, uint32_t room,
                  check_crew parts[2])
{
    parts[0] = (check_crew){lists, 0};
    parts[1] = (check_crew){lists + room, 0};
    if (!condition->spread) {
        parts[!condition->cells[0]] = crew;
        return;
    }
    EACH_THREAD (thread, crew) {
        bool side = !condition->cells[thread];
        lists[side * room + parts[side].count++] = (uint16_t)thread;
    }
}

/* An arm with no barrier goes first, as its threads may be about to return. */
bool check_run_if(check_machine *m, const check_instruction *in, check_crew crew)
{
    uint16_t *lists = m->lists;
    int first = in->regions[0].meets && !in->regions[1].meets;
    check_crew parts[2];

    m->lists += (size_t)2 * crew.count;
    split(check_row_of(m, in->operands[0], 0), crew, lists, crew.count, parts);
    for (int i = 0; i < 2; i++) {
        const check_region *arm = &in->regions[i ^ first];
        check_crew part = parts[i ^ first];
        if (!part.count)
            continue;
        if (!check_run_region(m, arm, part))
            return false;
        pass_on(m, in->results, arm->yields, in->result_count, part, part.count < crew.count);
    }
    m->lists = lists;
    return true;
}

static bool carries_the_same(const check_machine *m, const check_instruction *loop, check_crew crew)
{
    for (uint32_t i = 0; i < loop->operand_count; i++) {
        for (uint32_t lane = 0; lane < check_row_count(loop->operands[i]); lane++) {
            const check_row *old = check_row_of(m, loop->regions[0].arguments[i], lane);
            const check_row *next = check_row_of(m, loop->regions[1].yields[i], lane);
            EACH_THREAD (thread, crew) {
                if (check_read(old, thread) != check_read(next, thread))
                    return false;
            }
        }
    }
    return true;
}

static bool fail_as_endless(check_machine *m, const check_instruction *loop, uint32_t thread)
{
    return check_fail(m, loop, thread, "endless loop: %s",
                      loop->polls ? "it waits for a thread of its own warp, or of a later warp or "
                                    "block, which a device need not run meanwhile"
                                  : "a round of it changes nothing");
}

bool check_run_while(check_machine *m, const check_instruction *in, check_crew crew)
{
    const check_region *test = &in->regions[0];
    const check_region *body = &in->regions[1];
    uint16_t *lists = m->lists;
    check_crew parts[2] = {crew};

    m->lists += (size_t)2 * crew.count;
    pass_on(m, test->arguments, in->operands, in->operand_count, crew, false);
    for (uint64_t round = 1;; round++) {
        uint64_t changes = m->changes;
        if (!check_run_region(m, test, parts[0]))
            return false;
        split(check_row_of(m, test->yields[0], 0), parts[0], lists, crew.count, parts);
        if (parts[1].count)
            pass_on(m, in->results, test->yields + 1, in->result_count, parts[1],
                    parts[1].count < crew.count);
        if (!parts[0].count)
            break;
        pass_on(m, body->arguments, test->yields + 1, in->result_count, parts[0], false);
        if (!check_run_region(m, body, parts[0]))
            return false;
        if (round % PATIENCE == 0 && m->changes == changes && !parts[1].count &&
            carries_the_same(m, in, parts[0]))
            return fail_as_endless(m, in, parts[0].threads[0]);
        pass_on(m, test->arguments, body->yields, in->operand_count, parts[0], false);
    }
    m->lists = lists;
    return true;
}

/* Thread 0 has run the code around it for the whole block, so there is a barrier on each side. */
bool check_run_each_thread(check_machine *m, const check_instruction *in, check_crew crew)
{
    (void)crew;
    for (uint32_t row = 0; row < m->program->row_count; row++)
        m->rows[row].spread = 0;
    return check_run_barrier(m, in, m->everyone) && check_run_region(m, in->regions, m->everyone) &&
           check_run_barrier(m, in, m->everyone);
}

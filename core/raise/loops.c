/* Loops: runs their trips in parallel, unrolled, or as serial loops. */
#include "raise/loop_run.h"

enum { MOST_UNCOUNTED_TRIPS = 256, MOST_UNROLLED_TRIPS = 16, MOST_UNROLLED_OPS = 600 };

/* After the last test. */
static void give_results(const kp_loop_run *l)
{
    for (uint32_t i = 0; i < l->op->result_count; i++)
        *kp_slot_at(l->r, l->op->results[i]) = *kp_slot_at(l->r, l->body->arguments[i + l->is_for]);
}

static kp_slot yielded(const kp_loop_run *l, uint32_t variable)
{
    kp_slot slot = *kp_operand_slot(l->r, l->body->last, variable - l->is_for);

    if (slot.memory && !kp_type_is_pointer(l->variables[variable]->type))
        kp_refuse(l->r->a, "carries an address as a number");
    return slot;
}

static void run_body(const kp_loop_run *l, kp_term *condition)
{
    kp_term *context = kp_assume(l->r->a, condition);

    if (l->reads_in_test)
        kp_test_loop(l);
    kp_execute_region(l->r, l->body);
    l->r->a->context = context;
    l->r->a->op = l->op;
}

/* Gives the counters their last values, which for an scf.while takes one more test. */
static void finish(const kp_loop_run *l, kp_term *axis, kp_term *condition)
{
    kp_algebra *a = l->r->a;
    kp_term *trips = kp_number(a, l->trips);

    if (condition != a->yes && l->is_for) {
        kp_term *way = kp_offset(a, kp_add(a, l->upper, -1, l->start[0].term), l->steps[0] - 1);
        trips = kp_most(a, kp_quotient(a, way, l->steps[0]), kp_number(a, 0));
    } else if (condition != a->yes) {
        kp_term *own = kp_new_axis(a, l->trips, 0);
        kp_box box = {own->axes, kp_substitute(a, condition, axis->axes, own->axes), NULL,
                      kp_constant(a, KP_I32, 1)};
        trips = kp_least(a, kp_most(a, kp_reduce(a, KP_OP_ADD, box), kp_number(a, 0)), trips);
    }
    kp_set_counters(l, trips);
    kp_test_loop(l);
    give_results(l);
}

static void unroll(const kp_loop_run *l)
{
    kp_algebra *a = l->r->a;

    for (int64_t trip = 0; trip < l->trips && !a->refusal; trip++) {
        kp_set_counters(l, kp_number(a, trip));
        kp_term *condition = kp_foresee_test(l);
        if (condition == a->no)
            continue;
        run_body(l, condition);
        for (uint32_t i = 0; i < l->count && !a->refusal; i++) {
            if (!l->is_counter[i])
                l->state[i] =
                    kp_choose(l->r, condition, yielded(l, i), l->state[i], l->variables[i]->type);
        }
    }
    kp_term *axis = kp_new_axis(a, l->trips, 0);
    kp_set_counters(l, axis);
    if (!a->refusal)
        finish(l, axis, l->trips ? kp_foresee_test(l) : a->yes);
}

static bool tests_indices(const kp_term *condition)
{
    if (condition->form != KP_TERM_ALL && condition->form != KP_TERM_NOT)
        return condition->form == KP_TERM_NONNEGATIVE || condition->form == KP_TERM_CONSTANT;
    for (uint32_t i = 0; i < condition->operands.count; i++) {
        if (!tests_indices(condition->operands.at[i]))
            return false;
    }
    return true;
}

/* Unrolls a loop with no count from this trip on, for the threads that have not left it. */
static void follow(const kp_loop_run *l, int trip)
{
    kp_algebra *a = l->r->a;
    kp_term *condition = kp_test_loop(l);
    kp_slot *early = kp_arena_allocate(a->arena, l->op->result_count + 1, sizeof *early);

    if (!tests_indices(condition))
        kp_refuse(a, "ends on data");
    if (trip == MOST_UNCOUNTED_TRIPS && condition != a->no)
        kp_refuse(a, "has more than %d trips, which cannot be counted", MOST_UNCOUNTED_TRIPS);
    give_results(l);
    if (condition == a->no || a->refusal)
        return;
    for (uint32_t i = 0; i < l->op->result_count; i++)
        early[i] = *kp_slot_at(l->r, l->op->results[i]);

    kp_term *context = kp_assume(a, condition);
    run_body(l, condition);
    for (uint32_t i = 0; i < l->count; i++)
        l->state[i] = yielded(l, i);
    if (!a->refusal)
        follow(l, trip + 1);
    a->context = context;
    for (uint32_t i = 0; i < l->op->result_count && !a->refusal; i++) {
        const kp_value *result = l->op->results[i];
        kp_slot *slot = kp_slot_at(l->r, result);
        if (result->uses)
            *slot = kp_choose(l->r, condition, *slot, early[i], result->type);
    }
}

static kp_loop *open_loop(const kp_loop_run *l, bool is_serial)
{
    kp_analysis *r = l->r;
    kp_loop *loop = kp_arena_allocate(r->a->arena, 1, sizeof *loop);
    uint32_t depth = r->loop ? r->loop->depth + 1 : 1;

    *loop = (kp_loop){.outer = r->loop,
                      .op = l->op,
                      .axis = kp_new_axis(r->a, l->trips, is_serial ? depth : 0),
                      .context = r->a->context,
                      .depth = depth,
                      .start = r->time,
                      .is_serial = is_serial};
    KP_PUSH(r->loops, loop);
    r->loop = loop;
    return loop;
}

static kp_term *enter_trip(const kp_loop_run *l, const kp_loop *loop)
{
    kp_algebra *a = l->r->a;
    kp_term *trip = kp_add(a, loop->axis, -1, l->before);

    kp_set_counters(l, trip);
    return kp_both(a, kp_nonnegative(a, trip), kp_foresee_test(l));
}

static bool is_needed(const kp_loop_run *l, uint32_t variable)
{
    const kp_op *end = l->op->regions[0]->last;

    if (l->is_for)
        return l->op->results[variable - 1]->uses != NULL;
    for (const kp_use *use = l->variables[variable]->uses; use; use = use->next) {
        if (use->op != end || !kp_use_index(use) || l->op->results[kp_use_index(use) - 1]->uses)
            return true;
    }
    return false;
}

static void close_variable(const kp_loop_run *l, const kp_loop *loop, kp_term *condition,
                           uint32_t i, kp_term *next)
{
    kp_algebra *a = l->r->a;
    kp_type type = l->variables[i]->type;
    kp_term *last = NULL;

    if (!is_needed(l, i))
        return;
    if (next->carried >> loop->depth & 1)
        last = kp_accumulate(a, (kp_box){loop->axis->axes, condition, NULL, next}, l->state[i].term,
                             kp_typed(a, l->start[i].term, type));
    else if (condition == a->yes)
        last = kp_substitute(a, next, loop->axis->axes, KP_TERMS(kp_number(a, l->trips - 1)));
    if (last)
        l->state[i] = kp_slot_of(a, last);
    else
        kp_demote(l->r, loop);
}

static void run_in_parallel(const kp_loop_run *l)
{
    kp_analysis *r = l->r;
    kp_term *thread = kp_own_part(r, &(kp_memory){.space = KP_SPACE_PRIVATE, .bytes = 1}).term;
    kp_loop *loop = open_loop(l, false);

    for (uint32_t i = 0; i < l->count; i++) {
        if (!l->is_counter[i])
            l->state[i] = (kp_slot){.term = kp_left_by_trip(r->a, loop, l->variables[i], thread,
                                                            l->variables[i]->type)};
    }
    kp_term *condition = enter_trip(l, loop);
    kp_carry *carries = kp_arena_allocate(r->a->arena, l->count + 1, sizeof *carries);
    run_body(l, condition);
    for (uint32_t i = 0; i < l->count && !r->a->refusal; i++) {
        kp_type type = l->variables[i]->type;
        if (!l->is_counter[i])
            carries[i] = (kp_carry){l->variables[i], l->state[i].term,
                                    kp_typed(r->a, l->start[i].term, type),
                                    kp_typed(r->a, yielded(l, i).term, type)};
    }
    r->loop = loop->outer;
    if (kp_is_number(l->before) && !l->before->number && !r->a->refusal)
        kp_see_through_prefetches(r, loop, condition, carries, l->count);
    kp_close_trips(r, loop, carries, l->count);
    r->a->op = l->op;
    for (uint32_t i = 0; i < l->count && !r->a->refusal; i++) {
        if (!l->is_counter[i])
            close_variable(l, loop, condition, i, carries[i].next);
    }
    if (!r->a->refusal)
        finish(l, loop->axis, condition);
}

/* A serial loop carries only memory, so each other variable gets an element for each thread. */
static void spill(const kp_loop_run *l, const kp_slot *homes, bool is_first)
{
    kp_algebra *a = l->r->a;

    for (uint32_t i = 0; i < l->count && !a->refusal; i++) {
        if (l->is_counter[i])
            continue;
        kp_type type = l->variables[i]->type;
        kp_slot value = is_first ? l->start[i] : yielded(l, i);
        kp_box store = {l->r->thread_axes, a->context, homes[i].term,
                        kp_typed(a, value.term, type)};
        kp_write(l->r, homes[i].memory, store, 0);
    }
}

static void reload(const kp_loop_run *l, const kp_slot *homes)
{
    for (uint32_t i = 0; i < l->count && !l->r->a->refusal; i++) {
        if (!l->is_counter[i])
            l->state[i] = kp_slot_of(l->r->a, kp_read(l->r, homes[i].memory->version, homes[i].term,
                                                      l->variables[i]->type));
    }
}

static void close_cycles(kp_analysis *r, kp_loop *loop)
{
    size_t kept = 0;

    for (size_t i = 0; i < kp_array_count(loop->cycles); i++) {
        kp_memory_version *argument = loop->cycles[i].argument;
        kp_memory *memory = argument->memory;
        kp_memory_version *last = memory->version;
        memory->version = argument->previous;
        if (last == argument)
            continue;
        kp_require_known(r, last);
        loop->cycles[kept++] = (kp_cycle){
            argument, last,
            kp_add_version(r, memory, (kp_memory_version){KP_VERSION_RESULT, .source = loop})};
    }
    kp_array_truncate(loop->cycles, kept);
}

static void run_in_series(const kp_loop_run *l)
{
    kp_analysis *r = l->r;
    kp_slot *homes = kp_arena_allocate(r->a->arena, l->count, sizeof *homes);

    for (uint32_t i = 0; i < l->count; i++) {
        if (!l->is_counter[i])
            homes[i] =
                kp_add_memory(r, (kp_memory){"a variable", .space = KP_SPACE_PRIVATE, .bytes = 1,
                                             .type = l->variables[i]->type, .is_variable = true});
    }
    spill(l, homes, true);

    kp_loop *loop = open_loop(l, true);
    for (size_t i = 0; i < kp_array_count((void *)r->memories); i++)
        KP_PUSH(loop->cycles, (kp_cycle){.argument = kp_add_version(
                                             r, r->memories[i],
                                             (kp_memory_version){.form = KP_VERSION_ARGUMENT})});
    reload(l, homes);

    kp_term *condition = enter_trip(l, loop);
    kp_assume(r->a, condition);
    run_body(l, condition);
    spill(l, homes, false);
    r->a->context = loop->context;
    r->loop = loop->outer;
    close_cycles(r, loop);
    reload(l, homes);
    if (!r->a->refusal)
        finish(l, loop->axis, condition);
}

static bool moves_pointer(const kp_loop_run *l)
{
    for (uint32_t i = 0; i < l->count; i++) {
        if (!l->is_counter[i] && (kp_type_is_pointer(l->variables[i]->type) || l->start[i].memory))
            return true;
    }
    return false;
}

void kp_execute_loop(kp_analysis *r, const kp_op *op)
{
    kp_loop_run l = kp_prepare_loop(r, op);
    bool is_counted = kp_count_trips(&l);
    bool is_demoted = moves_pointer(&l) || kp_is_learnt(r, op, op);
    bool is_short = l.trips <= MOST_UNROLLED_TRIPS &&
                    l.trips * (int64_t)kp_region_size(l.body) <= MOST_UNROLLED_OPS;

    l.reads_in_test &= is_counted;
    for (uint32_t i = 0; i < l.count; i++)
        l.state[i] = l.start[i];
    if (!is_counted && l.is_for)
        kp_refuse(r->a, "ends on data, or has bounds that may wrap");
    else if (!is_counted)
        follow(&l, 0);
    else if (l.trips < 2 || (is_demoted && is_short))
        unroll(&l);
    else if (l.trips > KP_MOST_TRIPS || (r->loop && r->loop->depth == KP_DEEPEST_LOOP))
        kp_refuse(r->a, "has too many trips, or is nested too deep");
    else if (moves_pointer(&l))
        kp_refuse(r->a, "moves a pointer by steps that are not constant");
    else if (!is_demoted)
        run_in_parallel(&l);
    else if (r->loop && !r->loop->is_serial)
        kp_demote(r, r->loop);
    else
        run_in_series(&l);
}

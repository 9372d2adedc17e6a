/* Loops: counts their trips, and runs them in parallel, unrolled, or as serial loops. */
#include "raise/analysis.h"

enum { MOST_UNCOUNTED_TRIPS = 256, MOST_UNROLLED_TRIPS = 16, MOST_UNROLLED_OPS = 600 };
enum { TOGGLE_DEPTH = 4 };
#define MOST_TRIPS INT64_C(0x7fffffff)

/* Both kinds of loop, as a state that is tested and then advanced. An scf.for's starts with its
 * counter. */
typedef struct loop_run {
    kp_analysis *r;
    const kp_op *op;
    bool is_for;
    const kp_region *body;
    kp_value **variables;
    uint32_t count;
    kp_slot *start;
    kp_slot *state;
    int64_t *steps;
    bool *is_counter; /* it starts as an index and moves by its step */
    bool *is_toggle;  /* a counter that moves back in every other trip */
    kp_term *upper;
    int64_t trips;   /* the most that any thread takes */
    kp_term *before; /* the points of the axis that come before a thread's first trip */
} loop_run;

static kp_slot *operand_slot(const loop_run *l, const kp_op *op, uint32_t index)
{
    return kp_slot_at(l->r, kp_operand(op, index));
}

/* Gives the body its arguments, and returns the condition under which it runs. */
static kp_term *test(const loop_run *l)
{
    kp_algebra *a = l->r->a;
    const kp_op *end = l->op->regions[0]->last;

    for (uint32_t i = 0; i < l->count; i++)
        *kp_slot_at(l->r, l->variables[i]) = l->state[i];
    if (l->is_for)
        return kp_below(a, l->state[0].term, l->upper);
    kp_execute_region(l->r, l->op->regions[0]);
    a->op = l->op;
    if (a->refusal)
        return a->no;
    for (uint32_t i = 0; i < l->body->argument_count; i++)
        *kp_slot_at(l->r, l->body->arguments[i]) = *operand_slot(l, end, i + 1);
    return kp_decide(a, operand_slot(l, end, 0)->term);
}

/* After the last test. */
static void give_results(const loop_run *l)
{
    for (uint32_t i = 0; i < l->op->result_count; i++)
        *kp_slot_at(l->r, l->op->results[i]) = *kp_slot_at(l->r, l->body->arguments[i + l->is_for]);
}

static kp_slot yielded(const loop_run *l, uint32_t variable)
{
    kp_slot slot = *operand_slot(l, l->body->last, variable - l->is_for);

    if (slot.memory && !kp_type_is_pointer(l->variables[variable]->type))
        kp_refuse(l->r->a, "carries an address as a number");
    return slot;
}

static bool find_step(const loop_run *l, uint32_t variable, int64_t *step)
{
    const kp_value *value = kp_operand(l->body->last, variable - l->is_for);
    int64_t amount;

    for (*step = 0; value != l->variables[variable];) {
        const kp_op *op = value->op;
        if (!l->is_for && !op && value->region == l->body) {
            value = kp_operand(l->op->regions[0]->last, value->index + 1);
            continue;
        }
        if (!op || (op->kind != KP_OP_ADD && op->kind != KP_OP_ADDRESS) ||
            !kp_value_as_int(kp_operand(op, 1), &amount) ||
            __builtin_mul_overflow(amount, op->kind == KP_OP_ADD ? 1 : op->immediate, &amount) ||
            __builtin_add_overflow(*step, amount, step))
            return false;
        value = kp_operand(op, 0);
    }
    return true;
}

/* What a trip makes of the variable if it is that number, where nothing else goes in; or NULL. */
static kp_term *advance(const loop_run *l, uint32_t variable, const kp_value *value,
                        kp_term *number, int room)
{
    const kp_op *op = value->op;
    kp_term *x[2];
    int64_t constant;

    if (value == l->variables[variable])
        return number;
    if (!l->is_for && !op && value->region == l->body)
        return advance(l, variable, kp_operand(l->op->regions[0]->last, value->index + 1), number,
                       room);
    if (!kp_type_is_int(value->type) || value->type == KP_I1 || !op || !room)
        return NULL;
    if (kp_value_as_int(value, &constant))
        return kp_slot_of(l->r->a, kp_constant(l->r->a, value->type, (uint64_t)constant)).term;
    if (op->operand_count != 2 || !kp_op_table[op->kind].evaluate)
        return NULL;
    for (uint32_t i = 0; i < 2; i++) {
        x[i] = advance(l, variable, kp_operand(op, i), number, room - 1);
        if (!x[i])
            return NULL;
    }
    return kp_integer_op(l->r->a, op, x);
}

/* As `half ^= 1` or `half = 1 - half` is. */
static bool find_toggle(const loop_run *l, uint32_t variable, int64_t *step)
{
    const kp_value *next = kp_operand(l->body->last, variable - l->is_for);
    kp_term *start = l->start[variable].term;
    kp_term *other = kp_is_number(start) ? advance(l, variable, next, start, TOGGLE_DEPTH) : NULL;

    if (!other || !kp_is_number(other) || advance(l, variable, next, other, TOGGLE_DEPTH) != start)
        return false;
    *step = other->number - start->number;
    return true;
}

static kp_slot counter_after(const loop_run *l, uint32_t variable, kp_term *trips)
{
    if (l->is_toggle[variable])
        trips = kp_remainder(l->r->a, trips, 2);
    return (kp_slot){.term = kp_add(l->r->a, l->start[variable].term, l->steps[variable], trips),
                     .memory = l->start[variable].memory};
}

static void set_counters(const loop_run *l, kp_term *trips)
{
    for (uint32_t i = 0; i < l->count; i++) {
        if (l->is_counter[i])
            l->state[i] = counter_after(l, i, trips);
    }
}

static bool count_for(loop_run *l)
{
    kp_algebra *a = l->r->a;
    kp_type type = l->variables[0]->type;
    kp_term *lower = kp_exact(a, l->start[0].term, type, true);
    kp_term *step = kp_exact(a, operand_slot(l, l->op, 2)->term, type, true);
    int64_t low;
    int64_t high;

    l->upper = kp_exact(a, operand_slot(l, l->op, 1)->term, type, true);
    if (!lower || !l->upper || !step || !kp_is_number(step) || step->number <= 0)
        return false;
    l->start[0].term = lower;
    l->steps[0] = step->number;
    l->is_counter[0] = true;
    if (!kp_bounds(a, kp_add(a, l->upper, -1, lower), &low, &high) || high <= 0)
        return true;
    l->trips = (high - 1) / step->number + 1;

    /* In a triangular nest, the counter itself is the better axis. */
    int64_t first;
    if (step->number == 1 && kp_bounds(a, lower, &first, &low) &&
        kp_bounds(a, l->upper, &low, &high) && high - first <= l->trips)
        l->before = kp_offset(a, lower, -first);
    return true;
}

static bool is_falling(kp_algebra *a, kp_term *condition, kp_term *axis)
{
    kp_terms parts = kp_conjuncts(a, condition);

    for (uint32_t i = 0; i < parts.count; i++) {
        const kp_term *part = parts.at[i];
        if (!kp_terms_have(part->axes, axis))
            continue;
        if (part->form != KP_TERM_NONNEGATIVE)
            return false;
        int64_t factor = kp_factor_of(part->operands.at[0], axis);
        if (factor > 0 || kp_terms_have(kp_add(a, part->operands.at[0], -factor, axis)->axes, axis))
            return false;
    }
    return true;
}

static bool has_ended(const loop_run *l, int64_t trips)
{
    set_counters(l, kp_number(l->r->a, trips));
    return test(l) == l->r->a->no;
}

/* For a test with `!=`, which a search would step over. */
static bool solve_for_end(loop_run *l, int64_t most)
{
    kp_algebra *a = l->r->a;
    kp_term *axis = kp_new_axis(a, most, 0);
    int64_t first;

    set_counters(l, axis);
    kp_term *context = kp_assume(a, kp_not(a, test(l)));
    bool ends = kp_bounds(a, axis, &first, &l->trips) && l->trips < axis->high;
    a->context = context;
    return ends && has_ended(l, l->trips);
}

static bool search_for_end(loop_run *l, int64_t most)
{
    int64_t running = -1;

    for (; !has_ended(l, l->trips); l->trips = 2 * l->trips + 1) {
        running = l->trips;
        if (l->trips >= most)
            return false;
    }
    while (running + 1 < l->trips) {
        int64_t middle = (running + l->trips) / 2;
        *(has_ended(l, middle) ? &l->trips : &running) = middle;
    }
    return true;
}

/* Searches for the trip that no thread takes, then proves that a thread which has stopped would not
 * go on before that. */
static bool count_while(loop_run *l)
{
    kp_algebra *a = l->r->a;
    kp_loop probe = {.depth = KP_DEEPEST_LOOP + 1, .axis = kp_number(a, 0)};
    int64_t most = MOST_TRIPS;

    if (kp_region_effects(l->op->regions[0]))
        return false;
    for (uint32_t i = 0; i < l->count; i++) {
        kp_type type = l->start[i].memory ? KP_I64 : l->variables[i]->type;
        l->state[i] =
            (kp_slot){.term = kp_left_by_trip(a, &probe, l->variables[i], probe.axis, type),
                      .memory = l->start[i].memory};
        if (l->is_counter[i] && (l->steps[i] > MOST_TRIPS / 8 || l->steps[i] < -MOST_TRIPS / 8))
            most = UINT16_MAX; /* or the search itself would overflow */
    }
    if (!search_for_end(l, most) && !solve_for_end(l, most))
        return false;

    kp_term *axis = kp_new_axis(a, l->trips + 1, 0);
    set_counters(l, axis);
    kp_term *condition = test(l);
    return !(condition->carried >> probe.depth) && is_falling(a, condition, axis);
}

static void run_body(const loop_run *l, kp_term *condition)
{
    kp_term *context = kp_assume(l->r->a, condition);

    kp_execute_region(l->r, l->body);
    l->r->a->context = context;
    l->r->a->op = l->op;
}

/* Gives the counters their last values, which for an scf.while takes one more test. */
static void finish(const loop_run *l, kp_term *axis, kp_term *condition)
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
    set_counters(l, trips);
    test(l);
    give_results(l);
}

static void unroll(const loop_run *l)
{
    kp_algebra *a = l->r->a;

    for (int64_t trip = 0; trip < l->trips && !a->refusal; trip++) {
        set_counters(l, kp_number(a, trip));
        kp_term *condition = test(l);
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
    set_counters(l, axis);
    if (!a->refusal)
        finish(l, axis, l->trips ? test(l) : a->yes);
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
static void follow(const loop_run *l, int trip)
{
    kp_algebra *a = l->r->a;
    kp_term *condition = test(l);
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

static kp_loop *open_loop(const loop_run *l, bool is_serial)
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

static kp_term *enter_trip(const loop_run *l, const kp_loop *loop)
{
    kp_algebra *a = l->r->a;
    kp_term *trip = kp_add(a, loop->axis, -1, l->before);

    set_counters(l, trip);
    return kp_both(a, kp_nonnegative(a, trip), test(l));
}

static bool is_needed(const loop_run *l, uint32_t variable)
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

static void close_variable(const loop_run *l, const kp_loop *loop, kp_term *condition, uint32_t i,
                           kp_term *next)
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

static void run_in_parallel(const loop_run *l)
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
            carries[i] = (kp_carry){l->variables[i], kp_typed(r->a, l->start[i].term, type),
                                    kp_typed(r->a, yielded(l, i).term, type)};
    }
    r->loop = loop->outer;
    if (kp_is_number(l->before) && !l->before->number && !r->a->refusal)
        kp_see_through_prefetches(r, loop, condition, carries, l->count);
    kp_close_trips(r, loop);
    r->a->op = l->op;
    for (uint32_t i = 0; i < l->count && !r->a->refusal; i++) {
        if (!l->is_counter[i])
            close_variable(l, loop, condition, i, carries[i].next);
    }
    if (!r->a->refusal)
        finish(l, loop->axis, condition);
}

/* A serial loop carries only memory, so each other variable gets an element for each thread. */
static void spill(const loop_run *l, const kp_slot *homes, bool is_first)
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

static void reload(const loop_run *l, const kp_slot *homes)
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

static void run_in_series(const loop_run *l)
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

static loop_run prepare(kp_analysis *r, const kp_op *op)
{
    bool is_for = op->kind == KP_OP_FOR;
    uint32_t count = op->regions[0]->argument_count;
    kp_arena *arena = r->a->arena;
    loop_run l = {r,
                  op,
                  is_for,
                  op->regions[!is_for],
                  op->regions[0]->arguments,
                  count,
                  kp_arena_allocate(arena, count + 1, sizeof(kp_slot)),
                  kp_arena_allocate(arena, count + 1, sizeof(kp_slot)),
                  kp_arena_allocate(arena, count + 1, sizeof(int64_t)),
                  kp_arena_allocate(arena, count + 1, sizeof(bool)),
                  kp_arena_allocate(arena, count + 1, sizeof(bool)),
                  .before = kp_number(r->a, 0)};

    for (uint32_t i = 0; i < count; i++) {
        l.start[i] = *operand_slot(&l, op, is_for && i ? i - 1 + KP_FOR_BOUNDS : i);
        if (i < is_for || l.start[i].term->type)
            continue;
        l.is_toggle[i] = find_toggle(&l, i, &l.steps[i]) && l.steps[i];
        l.is_counter[i] = l.is_toggle[i] || find_step(&l, i, &l.steps[i]);
    }
    return l;
}

static bool moves_pointer(const loop_run *l)
{
    for (uint32_t i = 0; i < l->count; i++) {
        if (!l->is_counter[i] && (kp_type_is_pointer(l->variables[i]->type) || l->start[i].memory))
            return true;
    }
    return false;
}

void kp_execute_loop(kp_analysis *r, const kp_op *op)
{
    loop_run l = prepare(r, op);
    bool is_counted = l.is_for ? count_for(&l) : count_while(&l);
    bool is_demoted = moves_pointer(&l) || kp_is_learnt(r, op, op);
    bool is_short = l.trips <= MOST_UNROLLED_TRIPS &&
                    l.trips * (int64_t)kp_region_size(l.body) <= MOST_UNROLLED_OPS;

    for (uint32_t i = 0; i < l.count; i++)
        l.state[i] = l.start[i];
    if (!is_counted && l.is_for)
        kp_refuse(r->a, "ends on data, or has bounds that may wrap");
    else if (!is_counted)
        follow(&l, 0);
    else if (l.trips < 2 || (is_demoted && is_short))
        unroll(&l);
    else if (l.trips > MOST_TRIPS || (r->loop && r->loop->depth == KP_DEEPEST_LOOP))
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

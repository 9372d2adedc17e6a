/* Finds the variables of a loop that follow from the number of its trip, and counts its trips. */
#include "raise/loop_run.h"

enum { TOGGLE_DEPTH = 4 };

kp_term *kp_test_loop(const kp_loop_run *l)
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
        *kp_slot_at(l->r, l->body->arguments[i]) = *kp_operand_slot(l->r, end, i + 1);
    return kp_decide(a, kp_operand_slot(l->r, end, 0)->term);
}

kp_term *kp_foresee_test(const kp_loop_run *l)
{
    l->r->is_probing = l->reads_in_test;
    kp_term *condition = kp_test_loop(l);
    l->r->is_probing = false;
    return condition;
}

/* Looks through what an scf.while's test only passes on. */
static const kp_value *source_of(const kp_loop_run *l, const kp_value *value)
{
    if (l->is_for || value->op || value->region != l->body)
        return value;
    return kp_operand(l->op->regions[0]->last, value->index + 1);
}

static const kp_value *next_of(const kp_loop_run *l, uint32_t variable)
{
    return source_of(l, kp_operand(l->body->last, variable - l->is_for));
}

static int find_partner(const kp_loop_run *l, uint32_t variable)
{
    for (uint32_t i = l->is_for; i < l->count; i++) {
        if (i != variable && kp_type_is_pointer(l->variables[i]->type) &&
            next_of(l, variable) == l->variables[i] && next_of(l, i) == l->variables[variable])
            return (int)i;
    }
    return -1;
}

static bool find_step(const kp_loop_run *l, uint32_t variable, int64_t *step)
{
    const kp_value *value = next_of(l, variable);
    int64_t amount;

    for (*step = 0; value != l->variables[variable];) {
        const kp_op *op = value->op;
        if (!op || (op->kind != KP_OP_ADD && op->kind != KP_OP_ADDRESS) ||
            !kp_value_as_int(kp_operand(op, 1), &amount) ||
            __builtin_mul_overflow(amount, op->kind == KP_OP_ADD ? 1 : op->immediate, &amount) ||
            __builtin_add_overflow(*step, amount, step))
            return false;
        value = source_of(l, kp_operand(op, 0));
    }
    return true;
}

/* What a trip makes of the variable if it is that number, where nothing else goes in; or NULL. */
static kp_term *advance(const kp_loop_run *l, uint32_t variable, const kp_value *value,
                        kp_term *number, int room)
{
    const kp_op *op = value->op;
    kp_term *x[2];
    int64_t constant;

    if (value == l->variables[variable])
        return number;
    if (!kp_type_is_int(value->type) || value->type == KP_I1 || !op || !room)
        return NULL;
    if (kp_value_as_int(value, &constant))
        return kp_slot_of(l->r->a, kp_constant(l->r->a, value->type, (uint64_t)constant)).term;
    if (op->operand_count != 2 || !kp_op_table[op->kind].evaluate)
        return NULL;
    for (uint32_t i = 0; i < 2; i++) {
        x[i] = advance(l, variable, source_of(l, kp_operand(op, i)), number, room - 1);
        if (!x[i])
            return NULL;
    }
    return kp_integer_op(l->r->a, op, x);
}

/* As `half ^= 1` or `half = 1 - half` is. */
static bool find_toggle(const kp_loop_run *l, uint32_t variable, int64_t *step)
{
    const kp_value *next = next_of(l, variable);
    kp_term *start = l->start[variable].term;
    kp_term *other = kp_is_number(start) ? advance(l, variable, next, start, TOGGLE_DEPTH) : NULL;

    if (!other || !kp_is_number(other) || advance(l, variable, next, other, TOGGLE_DEPTH) != start)
        return false;
    *step = other->number - start->number;
    return true;
}

static kp_slot counter_after(const kp_loop_run *l, uint32_t variable, kp_term *trips)
{
    kp_algebra *a = l->r->a;
    int partner = l->partners[variable];

    if (l->is_toggle[variable] || partner >= 0)
        trips = kp_remainder(a, trips, 2);
    if (partner >= 0)
        return kp_choose(l->r, kp_below(a, trips, kp_number(a, 1)), l->start[variable],
                         l->start[partner], l->variables[variable]->type);
    return (kp_slot){.term = kp_add(a, l->start[variable].term, l->steps[variable], trips),
                     .memory = l->start[variable].memory};
}

void kp_set_counters(const kp_loop_run *l, kp_term *trips)
{
    for (uint32_t i = 0; i < l->count; i++) {
        if (l->is_counter[i])
            l->state[i] = counter_after(l, i, trips);
    }
}

static bool count_for(kp_loop_run *l)
{
    kp_algebra *a = l->r->a;
    kp_type type = l->variables[0]->type;
    kp_term *lower = kp_exact(a, l->start[0].term, type, true);
    kp_term *step = kp_exact(a, kp_operand_slot(l->r, l->op, 2)->term, type, true);
    int64_t low;
    int64_t high;

    l->upper = kp_exact(a, kp_operand_slot(l->r, l->op, 1)->term, type, true);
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

static bool has_ended(const kp_loop_run *l, int64_t trips)
{
    kp_set_counters(l, kp_number(l->r->a, trips));
    return kp_foresee_test(l) == l->r->a->no;
}

/* For a test with `!=`, which a search would step over. */
static bool solve_for_end(kp_loop_run *l, int64_t most)
{
    kp_algebra *a = l->r->a;
    kp_term *axis = kp_new_axis(a, most, 0);
    int64_t first;

    kp_set_counters(l, axis);
    kp_term *context = kp_assume(a, kp_not(a, kp_foresee_test(l)));
    bool ends = kp_bounds(a, axis, &first, &l->trips) && l->trips < axis->high;
    a->context = context;
    return ends && has_ended(l, l->trips);
}

static bool search_for_end(kp_loop_run *l, int64_t most)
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
static bool count_while(kp_loop_run *l)
{
    kp_algebra *a = l->r->a;
    int64_t most = KP_MOST_TRIPS;

    l->reads_in_test = kp_region_effects(l->op->regions[0]) != 0;
    if (kp_region_effects(l->op->regions[0]) & ~(KP_EFFECT_READS | KP_EFFECT_PINNED))
        return false;
    for (uint32_t i = 0; i < l->count; i++) {
        kp_type type = l->start[i].memory ? KP_I64 : l->variables[i]->type;
        l->state[i] =
            (kp_slot){.term = kp_unknown(a, l->variables[i], type), .memory = l->start[i].memory};
        if (l->is_counter[i] &&
            (l->steps[i] > KP_MOST_TRIPS / 8 || l->steps[i] < -KP_MOST_TRIPS / 8))
            most = UINT16_MAX; /* or the search itself would overflow */
    }
    if (!search_for_end(l, most) && !solve_for_end(l, most))
        return false;

    kp_term *axis = kp_new_axis(a, l->trips + 1, 0);
    kp_set_counters(l, axis);
    kp_term *condition = kp_foresee_test(l);
    return !kp_is_unknown(condition) && is_falling(a, condition, axis);
}

bool kp_count_trips(kp_loop_run *l)
{
    return l->is_for ? count_for(l) : count_while(l);
}

kp_loop_run kp_prepare_loop(kp_analysis *r, const kp_op *op)
{
    bool is_for = op->kind == KP_OP_FOR;
    uint32_t count = op->regions[0]->argument_count;
    kp_arena *arena = r->a->arena;
    kp_loop_run l = {r,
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
                     kp_arena_allocate(arena, count + 1, sizeof(int)),
                     .before = kp_number(r->a, 0)};

    for (uint32_t i = 0; i < count; i++) {
        l.start[i] = *kp_operand_slot(r, op, is_for && i ? i - 1 + KP_FOR_BOUNDS : i);
        l.partners[i] = i < is_for ? -1 : find_partner(&l, i);
        l.is_counter[i] = l.partners[i] >= 0;
        if (i < is_for || l.is_counter[i] || l.start[i].term->type)
            continue;
        l.is_toggle[i] = find_toggle(&l, i, &l.steps[i]) && l.steps[i];
        l.is_counter[i] = l.is_toggle[i] || find_step(&l, i, &l.steps[i]);
    }
    return l;
}

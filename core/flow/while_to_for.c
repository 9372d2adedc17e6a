/* Turns a counted scf.while into scf.for, which counts up, signed, to a bound that it excludes.
 *
 * A counter that goes down is mirrored as ~i, which reverses the order and cannot overflow. Where
 * the bounds may not fit the counter's type as signed numbers, the new loop counts in 64 bits. */
#include "flow/counter.h"
#include "ir/evaluate.h"

/* A 64-bit bound may be cut to this: no loop lives to take that many steps. */
#define FAR_BOUND (INT64_C(1) << 62)

enum { GUARDS_SEARCHED = 8 };

__extension__ typedef __int128 wide;

typedef struct interval {
    wide low;
    wide high;
} interval;

typedef struct counted {
    kp_op *loop;
    const kp_ranges *ranges;
    kp_value *counter; /* an argument of the first region */
    kp_value *initial;
    kp_value *next;
    kp_value *step;
    kp_value *bound;
    const kp_op *extension; /* of the counter, in the test */
    uint32_t predicate;     /* true to go on, with the bound on its right */
    bool tests_next;
    bool is_rotated; /* the first region is the body, so it runs at least once */
    bool is_down;
    bool is_step_negated;
    interval stride; /* positive */

    /* The plan. */
    kp_type type;
    bool is_signed;
    bool is_bound_signed;
    bool is_entered; /* the first value is known to be within the bound */
    bool is_bound_cut;
    bool never_wraps;
    bool counts_trips; /* the new loop goes from 0, and carries the old counter */
    uint64_t excess;   /* of the upper bound over the old one */
} counted;

static interval limits_of(kp_type type, bool is_signed)
{
    wide high = kp_low_bits(kp_type_bits(type) - is_signed);
    return (interval){is_signed ? -high - 1 : 0, high};
}

static interval range_of(const counted *c, const kp_value *value, bool is_signed)
{
    int64_t low;
    int64_t high;
    uint64_t unsigned_low;
    uint64_t unsigned_high;

    if (is_signed) {
        if (kp_value_as_int(value, &low))
            return (interval){low, low};
        kp_range_signed(c->ranges, value, &low, &high);
        return (interval){low, high};
    }
    if (kp_value_as_uint(value, &unsigned_low))
        return (interval){unsigned_low, unsigned_low};
    kp_range_unsigned(c->ranges, value, &unsigned_low, &unsigned_high);
    return (interval){unsigned_low, unsigned_high};
}

typedef struct comparison {
    uint32_t predicate;
    kp_value *left;
    kp_value *right;
} comparison;

static bool as_comparison(const kp_value *condition, bool truth, comparison *found)
{
    const kp_value *inverse = kp_negated(condition);
    const kp_op *op = kp_defined_by(inverse ? inverse : condition, KP_OP_COMPARE);

    if (!op)
        return false;
    *found = (comparison){(uint32_t)op->immediate, kp_operand(op, 0), kp_operand(op, 1)};
    if (truth == (inverse != NULL))
        found->predicate = kp_predicate_inverse(KP_OP_COMPARE, found->predicate);
    return true;
}

static comparison swapped(comparison test)
{
    return (comparison){kp_predicate_swapped(KP_OP_COMPARE, test.predicate), test.right, test.left};
}

/* What the ifs around the loop have tested, each both ways round. */
static size_t find_guards(const kp_op *loop, comparison guards[2 * GUARDS_SEARCHED])
{
    const kp_region *region = loop->parent;
    size_t count = 0;

    for (int i = 0; i < GUARDS_SEARCHED && region->owner; i++, region = region->owner->parent) {
        const kp_op *owner = region->owner;
        if (owner->kind != KP_OP_IF ||
            !as_comparison(kp_operand(owner, 0), region == owner->regions[0], &guards[count]))
            continue;
        guards[count + 1] = swapped(guards[count]);
        count += 2;
    }
    return count;
}

static bool is_signed_test(uint32_t predicate)
{
    return predicate >= KP_SLT && predicate <= KP_SGE;
}

/* The range of a value at the loop, whose guard often says that a bound is positive. */
static interval guarded_range(const counted *c, const kp_value *value, bool is_signed)
{
    comparison guards[2 * GUARDS_SEARCHED];
    size_t count = find_guards(c->loop, guards);
    interval range = range_of(c, value, is_signed);
    bool is_zero_extended = kp_defined_by(value, KP_OP_ZEXT) != NULL;

    if (is_zero_extended || kp_defined_by(value, KP_OP_SEXT))
        value = kp_operand(value->op, 0);
    for (size_t i = 0; i < count; i++) {
        uint32_t predicate = guards[i].predicate;
        int64_t least;
        if (guards[i].left != value || !kp_value_as_int(guards[i].right, &least) ||
            least == INT64_MAX)
            continue;
        if (predicate == KP_NE && least == 0)
            predicate = KP_UGT;
        least += predicate == KP_SGT || predicate == KP_UGT;
        bool holds =
            predicate == KP_SGT || predicate == KP_SGE ||
            ((predicate == KP_UGT || predicate == KP_UGE) && (is_zero_extended || range.low >= 0));
        if (holds && least >= 0 && least > range.low && least <= range.high)
            range.low = least;
    }
    return range;
}

/* Whether a guard says that the counter starts short of the bound. */
static bool is_guarded(const counted *c)
{
    static const uint32_t predicates[2][2] = {{KP_ULT, KP_UGT}, {KP_SLT, KP_SGT}};
    comparison guards[2 * GUARDS_SEARCHED];
    size_t count = find_guards(c->loop, guards);

    for (size_t i = 0; i < count; i++) {
        if (guards[i].left == c->initial && guards[i].right == c->bound &&
            guards[i].predicate == predicates[c->is_signed][c->is_down])
            return true;
    }
    return false;
}

/* Matching */

static bool holds_only_plain_ops(const kp_region *region)
{
    for (const kp_op *op = region->first; op != region->last; op = op->next) {
        if (!kp_is_plain(op))
            return false;
    }
    return true;
}

static bool match_step(counted *c)
{
    c->stride = range_of(c, c->step, true);
    c->is_down = c->next->op->kind == KP_OP_SUB;
    c->is_step_negated = c->stride.high < 0;
    if (c->is_step_negated) {
        c->is_down = !c->is_down;
        c->stride = (interval){-c->stride.high, -c->stride.low};
    }
    return c->stride.low > 0 && c->stride.high <= limits_of(c->step->type, true).high;
}

static bool match_counter(counted *c, comparison test)
{
    const kp_op *loop = c->loop;
    const kp_region *head = loop->regions[0];
    kp_value *tested = test.left;

    c->extension = NULL;
    if (kp_defined_by(tested, KP_OP_SEXT) || kp_defined_by(tested, KP_OP_ZEXT)) {
        c->extension = tested->op;
        tested = kp_operand(tested->op, 0);
    }
    c->counter = NULL;
    for (uint32_t i = 0; i < head->argument_count && tested->type != KP_I1; i++) {
        kp_value *argument = head->arguments[i];
        kp_value *next = kp_while_next(loop, argument);
        if ((tested == argument || tested == next) && kp_counter_step(loop, argument, next))
            c->counter = argument;
    }
    if (!c->counter || !kp_is_invariant(loop, test.right))
        return false;
    c->initial = kp_operand(loop, c->counter->index);
    c->next = kp_while_next(loop, c->counter);
    c->step = kp_counter_step(loop, c->counter, c->next);
    c->bound = test.right;
    c->predicate = test.predicate;
    c->tests_next = tested == c->next;
    c->is_rotated = c->tests_next || !holds_only_plain_ops(head);
    return (!c->is_rotated || !loop->regions[1]->first->next) && match_step(c);
}

/* Planning */

static interval mirrored(const counted *c, interval range)
{
    return c->is_down ? (interval){-1 - range.high, -1 - range.low} : range;
}

static bool is_promised_not_to_wrap(const counted *c, interval first)
{
    uint32_t flags = c->next->op->flags;

    if (c->is_signed)
        return flags & KP_FLAG_NO_SIGNED_WRAP;
    if ((flags & KP_FLAG_NO_UNSIGNED_WRAP) && !c->is_step_negated)
        return true;
    return (flags & KP_FLAG_NO_SIGNED_WRAP) && !c->is_down &&
           first.high <= limits_of(c->counter->type, true).high;
}

/* Whether a counter that starts short of its bound cannot step over it. */
static bool meets_bound(const counted *c, interval first, interval bound)
{
    uint64_t low_bits = (uint64_t)c->stride.low - 1;

    if (c->stride.low != c->stride.high)
        return false;
    if (first.low == first.high && bound.low == bound.high)
        return (bound.low - first.low) % c->stride.low == 0;
    return (low_bits & (low_bits + 1)) == 0 &&
           (low_bits & ~kp_known_zeros(c->ranges, c->initial)) == 0 &&
           (low_bits & ~kp_known_zeros(c->ranges, c->bound)) == 0;
}

static bool fits(interval range, kp_type type)
{
    interval limits = limits_of(type, true);
    return range.low >= limits.low && range.high <= limits.high;
}

/* `last` is the highest value with which the body may run. */
static bool plan_type(counted *c, interval first, interval bound, wide last)
{
    interval lower = {first.low, first.high + (c->is_rotated && !c->is_entered)};
    interval upper = {bound.low, bound.high + c->excess};

    c->type = c->counter->type;
    if (c->extension || !fits(lower, c->type) || !fits(upper, c->type))
        c->type = KP_I64;
    c->is_bound_cut = !fits(upper, c->type);
    c->never_wraps = last + c->stride.high <= limits_of(c->type, true).high ||
                     kp_type_bits(c->type) > kp_type_bits(c->counter->type) ||
                     (c->is_signed && (c->next->op->flags & KP_FLAG_NO_SIGNED_WRAP));
    if (!c->is_bound_cut)
        return fits(lower, c->type) && c->excess <= INT64_MAX;
    return !c->is_down && c->excess <= 2 && first.high < FAR_BOUND / 2 &&
           (c->stride.high == 1 || c->counter->type != KP_I64);
}

static bool plan_ordered(counted *c, bool is_bound_signed)
{
    uint32_t outcomes = kp_predicate_outcomes(KP_OP_COMPARE, c->predicate);
    uint32_t onward = c->is_down ? KP_OUTCOME_GREATER : KP_OUTCOME_LESS;

    c->is_bound_signed = is_bound_signed;
    c->is_signed = c->extension ? c->extension->kind == KP_OP_SEXT : is_bound_signed;

    interval first = mirrored(c, guarded_range(c, c->initial, c->is_signed));
    interval bound = mirrored(c, guarded_range(c, c->bound, is_bound_signed));
    if (c->is_signed && !is_bound_signed && (c->is_down || first.low < 0))
        return false;
    c->is_entered = first.high < bound.low || is_guarded(c);
    if (c->predicate == KP_NE) {
        if (!meets_bound(c, first, bound) ||
            !(c->is_entered || (!c->tests_next && first.high <= bound.low)))
            return false;
    } else if ((outcomes & ~KP_OUTCOME_EQUAL) != onward) {
        return false;
    }

    c->excess = (outcomes & KP_OUTCOME_EQUAL) != 0;
    if (c->is_rotated && !c->tests_next) {
        if (c->stride.low != c->stride.high)
            return false;
        c->excess += (uint64_t)c->stride.low;
    }
    wide last = bound.high + c->excess - (c->predicate == KP_NE ? c->stride.low : 1);
    if (c->is_rotated && !c->is_entered && first.high > last)
        last = first.high;

    wide limit = mirrored(c, limits_of(c->counter->type, c->is_signed)).high;
    return (last + c->stride.high <= limit || is_promised_not_to_wrap(c, first)) &&
           plan_type(c, first, bound, last);
}

static bool plan(counted *c)
{
    if (c->predicate != KP_NE)
        return c->predicate != KP_EQ && plan_ordered(c, is_signed_test(c->predicate));
    if (plan_ordered(c, true) || plan_ordered(c, false))
        return true;
    c->type = KP_I64;
    c->never_wraps = true;
    c->counts_trips = true;
    return c->stride.high == 1 && !c->extension;
}

/* Building */

static kp_value *add_without_wrap(kp_builder *b, kp_value *x, uint64_t y)
{
    if (y == 0)
        return x;
    kp_value *sum = kp_build_binary_int(b, KP_OP_ADD, x, y);
    sum->op->flags = KP_FLAG_NO_SIGNED_WRAP;
    return sum;
}

static kp_value *mirror(const counted *c, kp_builder *b, kp_value *x)
{
    if (!c->is_down)
        return x;
    kp_value *image = kp_build_binary(b, KP_OP_SUB, kp_build_int(b, x->type, UINT64_MAX), x);
    image->op->flags = KP_FLAG_NO_SIGNED_WRAP;
    return image;
}

/* Lower, upper and step. */
static void build_bounds(const counted *c, kp_builder *b, kp_value *bounds[3])
{
    kp_value *step = kp_hoist_invariant(c->loop, c->step);
    kp_value *upper = kp_build_resize(b, c->bound, c->type, c->is_bound_signed);

    if (c->is_bound_cut)
        upper =
            kp_build_binary_int(b, c->is_bound_signed ? KP_OP_SMIN : KP_OP_UMIN, upper, FAR_BOUND);
    bounds[0] = mirror(c, b, kp_build_resize(b, c->initial, c->type, c->is_signed));
    bounds[1] = add_without_wrap(b, mirror(c, b, upper), c->excess);
    if (c->is_rotated && !c->is_entered)
        bounds[1] = kp_build_binary(b, KP_OP_SMAX, bounds[1], add_without_wrap(b, bounds[0], 1));
    if (c->stride.low == c->stride.high) {
        bounds[2] = kp_build_int(b, c->type, (uint64_t)c->stride.low);
        return;
    }
    if (c->is_step_negated)
        step = kp_build_binary(b, KP_OP_SUB, kp_build_zero(b, step->type), step);
    bounds[2] = kp_build_resize(b, step, c->type, true);
}

/* A counter that may wrap on its way to the bound takes their distance, modulo its size. */
static void build_trip_bounds(const counted *c, kp_builder *b, kp_value *bounds[3])
{
    kp_value *trips = c->is_down ? kp_build_binary(b, KP_OP_SUB, c->initial, c->bound)
                                 : kp_build_binary(b, KP_OP_SUB, c->bound, c->initial);

    if (c->tests_next)
        trips = kp_build_binary_int(b, KP_OP_SUB, trips, 1);
    if (trips->type == KP_I64)
        trips = kp_build_binary_int(b, KP_OP_UMIN, trips, FAR_BOUND);
    bounds[0] = kp_build_zero(b, KP_I64);
    bounds[1] = add_without_wrap(b, kp_build_resize(b, trips, KP_I64, false), c->is_rotated);
    bounds[2] = kp_build_int(b, KP_I64, 1);
}

static void erase_unused(kp_op *last, const kp_op *stop)
{
    for (kp_op *op = last, *previous; op != stop; op = previous) {
        previous = op->previous;
        if (kp_is_plain(op) && op->result_count == 1 && !op->results[0]->uses)
            kp_op_erase(op);
    }
}

/* The test that ends the loop runs once more after it, for the results. */
static void forward_last_test(kp_op *old, kp_op *loop)
{
    const kp_region *head = old->regions[0];
    kp_builder b = kp_before(old);
    kp_map *values = kp_map_create();

    for (uint32_t i = 0; i < head->argument_count; i++)
        kp_map_set(values, head->arguments[i], loop->results[i]);
    for (const kp_op *op = head->first; op != head->last; op = op->next)
        kp_build_clone(&b, op, values);
    for (uint32_t i = 0; i < old->result_count; i++) {
        kp_value *forwarded = kp_operand(head->last, i + 1);
        kp_value *copy = kp_map_get(values, forwarded);
        kp_value_replace_uses(old->results[i], copy ? copy : forwarded);
    }
    erase_unused(old->previous, loop);
    kp_map_free(values);
}

/* The results are values of the last iteration. */
static void forward_last_iteration(kp_op *old, kp_op *loop)
{
    kp_op *yield = loop->regions[0]->last;
    kp_builder b = kp_before(loop);
    kp_map *results = kp_map_create();

    for (uint32_t i = 0; i < loop->result_count; i++)
        kp_map_set(results, kp_while_source(old, kp_operand(yield, i)), loop->results[i]);
    for (uint32_t i = 0; i < old->result_count; i++) {
        kp_value *forwarded = kp_operand(old->regions[0]->last, i + 1);
        kp_value *result = kp_map_get(results, forwarded);
        if (!result && old->results[i]->uses) {
            kp_op_add_operand(loop, kp_build_undefined(&b, forwarded->type));
            kp_region_add_argument(loop->regions[0], forwarded->type);
            kp_op_add_operand(yield, forwarded);
            result = kp_op_add_result(loop, forwarded->type);
        }
        kp_value_replace_uses(old->results[i], result);
    }
    kp_map_free(results);
}

static void move_body(const counted *c, kp_op *loop)
{
    kp_region *head = c->loop->regions[0];
    kp_region *tail = c->loop->regions[1];
    kp_region *body = loop->regions[0];
    kp_builder b = kp_at_start(body);

    if (!c->counts_trips) {
        kp_value *counter = mirror(c, &b, body->arguments[0]);
        kp_value_replace_uses(c->counter, kp_build_resize(&b, counter, c->counter->type, true));
    }
    for (uint32_t i = 0; i < head->argument_count; i++)
        kp_value_replace_uses(head->arguments[i], body->arguments[i + 1]);
    for (uint32_t i = 0; i < tail->argument_count; i++)
        kp_value_replace_uses(tail->arguments[i], kp_operand(head->last, i + 1));
    kp_build_splice(&b, head);
    kp_build_splice(&b, tail);
}

static void build(counted *c)
{
    kp_op *old = c->loop;
    kp_builder b = kp_before(old);
    kp_value *bounds[3];
    uint32_t slot = c->counter->index;

    c->bound = kp_hoist_invariant(old, c->bound);
    (c->counts_trips ? build_trip_bounds : build_bounds)(c, &b, bounds);

    kp_op *loop = kp_build_for(&b, bounds[0], bounds[1], bounds[2], 0, NULL);
    kp_region *body = loop->regions[0];
    loop->flags = c->never_wraps && c->stride.high > 1 ? KP_FLAG_NO_SIGNED_WRAP : 0;
    kp_attributes_copy(&loop->attributes, &old->attributes);
    for (uint32_t i = 0; i < old->operand_count; i++) {
        kp_op_add_operand(loop, kp_operand(old, i));
        kp_region_add_argument(body, kp_operand(old, i)->type);
        kp_op_add_result(loop, kp_operand(old, i)->type);
    }
    b = kp_at_end(body);
    kp_build_move(&b, old->regions[1]->last);
    (c->is_rotated ? forward_last_iteration : forward_last_test)(old, loop);
    move_body(c, loop);
    kp_op_erase(old);

    if (!c->counts_trips && !loop->results[slot]->uses) {
        kp_op_remove_operand(loop, slot + 3);
        kp_op_remove_operand(body->last, slot);
        kp_region_remove_argument(body, slot + 1);
        kp_op_remove_result(loop, slot);
    }
    erase_unused(body->last, NULL);
}

bool kp_while_to_for(kp_op *loop, const kp_ranges *ranges)
{
    counted c = {.loop = loop, .ranges = ranges};
    comparison test;

    if (!as_comparison(kp_operand(loop->regions[0]->last, 0), true, &test) ||
        !(match_counter(&c, test) || match_counter(&c, swapped(test))) || !plan(&c))
        return false;
    build(&c);
    return true;
}

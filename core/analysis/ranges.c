/* Finds the bounds and known bits of a function's integers.
 *
 * A loop's carried values are first assumed to keep what holds on entry. Each round goes over a
 * whole nest of loops once and weakens the assumptions that fail, so the time does not grow with
 * the depth of the nest. */
#include "analysis/facts.h"

#include "support/memory.h"

#include <string.h>

enum { MAX_ROUNDS = 12, MAX_BIT_LOSSES = 3, MAX_GRID_Y_AND_Z = 65535 };

typedef struct record {
    kp_facts facts;
    uint32_t bit_losses;
} record;

struct kp_ranges {
    uint32_t *slots; /* by value id: one more than the index of its record, or 0 */
    uint32_t slot_count;
    record *records; /* a growing array */
    uint32_t fixed_block[3];
    uint32_t max_block[3];
    uint32_t max_threads;
    uint32_t round;
    bool weakened;
};

static record *find(const kp_ranges *ranges, const kp_value *value)
{
    uint32_t slot = value->id < ranges->slot_count ? ranges->slots[value->id] : 0;
    return slot ? &ranges->records[slot - 1] : NULL;
}

static void set(kp_ranges *ranges, const kp_value *value, kp_facts facts)
{
    if (value->id >= ranges->slot_count) {
        uint32_t count = value->id + (value->id / 2) + 1;
        ranges->slots = kp_reallocate(ranges->slots, count, sizeof *ranges->slots);
        memset(ranges->slots + ranges->slot_count, 0,
               (count - ranges->slot_count) * sizeof *ranges->slots);
        ranges->slot_count = count;
    }
    if (!ranges->slots[value->id]) {
        kp_array_extend((void *)&ranges->records, sizeof(record));
        ranges->slots[value->id] = (uint32_t)kp_array_count(ranges->records);
    }
    ranges->records[ranges->slots[value->id] - 1].facts = facts;
}

kp_facts kp_facts_of(const kp_ranges *ranges, const kp_value *value)
{
    uint32_t bits = kp_type_bits(value->type);
    uint64_t constant;

    if (kp_value_as_uint(value, &constant))
        return kp_facts_exactly(bits, constant);
    const record *found = find(ranges, value);
    return found ? found->facts : kp_facts_unknown(bits);
}

/* The launch */

static kp_interval launch_bounds(const kp_ranges *ranges, const kp_op *op)
{
    uint32_t axis = (uint32_t)(op->immediate % 3);
    uint32_t max_grid = axis == 0 ? INT32_MAX : MAX_GRID_Y_AND_Z;

    switch (op->kind) {
    case KP_OP_THREAD_ID:
        return (kp_interval){0, ranges->max_block[axis] - 1};
    case KP_OP_BLOCK_SIZE:
        return (kp_interval){kp_wide_max(ranges->fixed_block[axis], 1), ranges->max_block[axis]};
    case KP_OP_THREAD_INDEX:
        return (kp_interval){0, ranges->max_threads - 1};
    case KP_OP_BARRIER_COUNT:
        return (kp_interval){0, ranges->max_threads};
    case KP_OP_BLOCK_ID:
        return (kp_interval){0, max_grid - 1};
    case KP_OP_GRID_SIZE:
        return (kp_interval){1, max_grid};
    default:
        return kp_unsigned_limits(64);
    }
}

static uint32_t limited(uint32_t value, kp_wide limit)
{
    return limit > 0 && limit < value ? (uint32_t)limit : value;
}

kp_ranges *kp_ranges_create(const kp_op *function, const kp_target *target)
{
    kp_ranges *ranges = kp_allocate(1, sizeof *ranges);
    const uint32_t *block = ranges->fixed_block;
    uint32_t threads = limited(INT32_MAX, target ? target->max_block_threads : 0);
    bool fixed = kp_kernel_fixed_block(function, ranges->fixed_block);

    threads = limited(threads, kp_attribute_int(&function->attributes, "kp.max_block_threads", 0));
    if (fixed)
        threads = limited(INT32_MAX, (kp_wide)block[0] * block[1] * block[2]);
    ranges->max_threads = threads;
    for (int i = 0; i < 3; i++) {
        uint32_t by_target = target ? target->max_block[i] : 0;
        ranges->max_block[i] = limited(threads, fixed ? block[i] : by_target);
    }
    return ranges;
}

/* Single ops */

static void update_induction(kp_ranges *ranges, const kp_op *loop)
{
    kp_facts lower = kp_facts_of(ranges, kp_operand(loop, 0));
    kp_facts upper = kp_facts_of(ranges, kp_operand(loop, 1));
    uint64_t kept = kp_low_bits(kp_trailing_ones(kp_facts_of(ranges, kp_operand(loop, 2)).zeros));
    kp_facts facts = kp_facts_unknown(lower.bits);

    facts.as_signed = (kp_interval){lower.as_signed.low, upper.as_signed.high - 1};
    facts.zeros = lower.zeros & kept;
    facts.ones = lower.ones & kept;
    set(ranges, loop->regions[0]->arguments[0], kp_facts_refine(facts));
}

static void update_branch(kp_ranges *ranges, const kp_op *branch)
{
    for (uint32_t i = 0; i < branch->result_count; i++) {
        if (!kp_type_is_int(branch->results[i]->type))
            continue;
        kp_facts yes = kp_facts_of(ranges, kp_operand(branch->regions[0]->last, i));
        kp_facts no = kp_facts_of(ranges, kp_operand(branch->regions[1]->last, i));
        set(ranges, branch->results[i], kp_facts_join(yes, no));
    }
}

void kp_ranges_update(kp_ranges *ranges, const kp_op *op)
{
    if (op->kind == KP_OP_FOR)
        update_induction(ranges, op);
    if (op->kind == KP_OP_IF)
        update_branch(ranges, op);
    if (op->region_count > 0 || op->result_count != 1 || op->kind == KP_OP_CONSTANT ||
        !kp_type_is_int(op->results[0]->type))
        return;

    kp_facts facts = kp_facts_derive(ranges, op);
    kp_interval bounds = launch_bounds(ranges, op);
    if (!kp_interval_within(facts.as_unsigned, bounds)) {
        facts.as_unsigned = bounds;
        facts = kp_facts_refine(facts);
    }
    set(ranges, op->results[0], facts);
}

/* Loops */

/* A bound that moves jumps to zero, to a quarter of the type's range, or to its end. Stopping at
 * a quarter leaves a counter room to step without wrapping. */
static kp_interval widen(kp_interval old, kp_interval seen, kp_interval limits)
{
    kp_wide quarter = (limits.high - limits.low) / 4;

    if (seen.low < old.low)
        old.low = seen.low >= 0 ? 0 : limits.low;
    if (seen.high > old.high)
        old.high = seen.high <= quarter ? quarter : limits.high;
    return old;
}

static bool covers(const kp_facts *outer, const kp_facts *inner)
{
    return kp_interval_within(inner->as_signed, outer->as_signed) &&
           kp_interval_within(inner->as_unsigned, outer->as_unsigned) &&
           !(outer->zeros & ~inner->zeros) && !(outer->ones & ~inner->ones);
}

/* Weakens what is assumed of a carried value until it holds for `source` too. */
static bool admit(kp_ranges *ranges, const kp_value *carried, const kp_value *source)
{
    record *assumed = &ranges->records[ranges->slots[carried->id] - 1];
    kp_facts *facts = &assumed->facts;
    kp_facts seen = kp_facts_of(ranges, source);

    if (covers(facts, &seen))
        return false;

    /* The bits above a lost one would mostly follow it, one in each round. */
    uint64_t lost = (facts->zeros & ~seen.zeros) | (facts->ones & ~seen.ones);
    uint64_t kept = kp_low_bits(kp_trailing_ones(~lost));
    if ((lost & kp_low_bits(kp_trailing_ones(facts->zeros | facts->ones))) &&
        ++assumed->bit_losses > MAX_BIT_LOSSES)
        kept = 0;
    facts->zeros &= kept;
    facts->ones &= kept;
    facts->as_signed = widen(facts->as_signed, seen.as_signed, kp_signed_limits(seen.bits));
    facts->as_unsigned = widen(facts->as_unsigned, seen.as_unsigned, kp_unsigned_limits(seen.bits));
    *facts = kp_facts_join(kp_facts_refine(*facts), seen);
    return true;
}

static void enter_carried(kp_ranges *ranges, const kp_value *carried, const kp_value *initial)
{
    if (!kp_type_is_int(carried->type))
        return;
    if (ranges->round == MAX_ROUNDS)
        set(ranges, carried, kp_facts_unknown(kp_type_bits(carried->type)));
    else if (ranges->round == 0)
        set(ranges, carried, kp_facts_of(ranges, initial));
    else
        admit(ranges, carried, initial);
}

static void repeat_carried(kp_ranges *ranges, const kp_value *carried, const kp_value *next)
{
    if (kp_type_is_int(carried->type) && admit(ranges, carried, next))
        ranges->weakened = true;
}

static void visit(kp_ranges *ranges, const kp_op *op);

static void visit_region(kp_ranges *ranges, const kp_region *region)
{
    KP_EACH_OP (op, region)
        visit(ranges, op);
}

static void visit_for(kp_ranges *ranges, const kp_op *loop)
{
    const kp_region *body = loop->regions[0];

    update_induction(ranges, loop);
    for (uint32_t i = 0; i < loop->result_count; i++)
        enter_carried(ranges, body->arguments[i + 1], kp_operand(loop, KP_FOR_BOUNDS + i));
    visit_region(ranges, body);
    for (uint32_t i = 0; i < loop->result_count; i++) {
        repeat_carried(ranges, body->arguments[i + 1], kp_operand(body->last, i));
        if (kp_type_is_int(loop->results[i]->type))
            set(ranges, loop->results[i], kp_facts_of(ranges, body->arguments[i + 1]));
    }
}

static void visit_while(kp_ranges *ranges, const kp_op *loop)
{
    const kp_region *head = loop->regions[0];
    const kp_region *body = loop->regions[1];
    const kp_op *test = kp_defined_by(kp_operand(head->last, 0), KP_OP_COMPARE);

    for (uint32_t i = 0; i < head->argument_count; i++)
        enter_carried(ranges, head->arguments[i], kp_operand(loop, i));
    visit_region(ranges, head);
    for (uint32_t i = 0; i < loop->result_count; i++) {
        const kp_value *forwarded = kp_operand(head->last, i + 1);
        if (!kp_type_is_int(forwarded->type))
            continue;
        kp_facts facts = kp_facts_of(ranges, forwarded);
        set(ranges, loop->results[i], facts);
        if (test && kp_operand(test, 0) == forwarded)
            facts = kp_facts_given(facts, (uint32_t)test->immediate,
                                   kp_facts_of(ranges, kp_operand(test, 1)));
        set(ranges, body->arguments[i], facts);
    }
    visit_region(ranges, body);
    for (uint32_t i = 0; i < head->argument_count; i++)
        repeat_carried(ranges, head->arguments[i], kp_operand(body->last, i));
}

static void visit(kp_ranges *ranges, const kp_op *op)
{
    if (op->kind == KP_OP_FOR) {
        visit_for(ranges, op);
    } else if (op->kind == KP_OP_WHILE) {
        visit_while(ranges, op);
    } else {
        for (uint32_t i = 0; i < op->region_count; i++)
            visit_region(ranges, op->regions[i]);
        kp_ranges_update(ranges, op);
    }
}

void kp_ranges_solve(kp_ranges *ranges, const kp_op *op)
{
    if (op->kind != KP_OP_FOR && op->kind != KP_OP_WHILE) {
        for (uint32_t i = 0; i < op->region_count; i++) {
            KP_EACH_OP (inner, op->regions[i])
                kp_ranges_solve(ranges, inner);
        }
        kp_ranges_update(ranges, op);
        return;
    }
    /* The last round assumes nothing, so it cannot fail. */
    ranges->weakened = true;
    for (ranges->round = 0; ranges->weakened; ranges->round++) {
        ranges->weakened = false;
        visit(ranges, op);
    }
}

kp_ranges *kp_ranges_compute(kp_op *function, const kp_target *target)
{
    kp_ranges *ranges = kp_ranges_create(function, target);
    kp_ranges_solve(ranges, function);
    return ranges;
}

void kp_ranges_free(kp_ranges *ranges)
{
    if (!ranges)
        return;
    kp_free(ranges->slots);
    kp_array_free(ranges->records);
    kp_free(ranges);
}

/* Queries */

void kp_range_signed(const kp_ranges *ranges, const kp_value *value, int64_t *low, int64_t *high)
{
    kp_interval bounds = kp_facts_of(ranges, value).as_signed;
    *low = (int64_t)bounds.low;
    *high = (int64_t)bounds.high;
}

void kp_range_unsigned(const kp_ranges *ranges, const kp_value *value, uint64_t *low,
                       uint64_t *high)
{
    kp_interval bounds = kp_facts_of(ranges, value).as_unsigned;
    *low = (uint64_t)bounds.low;
    *high = (uint64_t)bounds.high;
}

uint64_t kp_known_zeros(const kp_ranges *ranges, const kp_value *value)
{
    return kp_facts_of(ranges, value).zeros;
}

uint64_t kp_known_ones(const kp_ranges *ranges, const kp_value *value)
{
    return kp_facts_of(ranges, value).ones;
}

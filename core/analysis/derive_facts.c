/* The facts of an op's result from those of its operands. */
#include "analysis/facts.h"

#include "ir/evaluate.h"

/* Products of 64-bit numbers that reach this are as good as unbounded. */
#define FAR ((kp_wide)1 << 100)

typedef kp_facts derivation(const kp_op *op, kp_facts x, kp_facts y);

static kp_wide product(kp_wide x, kp_wide y)
{
    kp_wide exact;

    if (__builtin_mul_overflow(x, y, &exact))
        return FAR; /* only two large unsigned numbers get here */
    return kp_wide_max(-FAR, kp_wide_min(exact, FAR));
}

static kp_interval around(kp_wide a, kp_wide b, kp_wide c, kp_wide d)
{
    return (kp_interval){kp_wide_min(kp_wide_min(a, b), kp_wide_min(c, d)),
                         kp_wide_max(kp_wide_max(a, b), kp_wide_max(c, d))};
}

static bool is_valid_shift(kp_facts amount)
{
    return amount.as_unsigned.high < amount.bits;
}

/* The bounds of an add, sub, mul or shl before it wraps. */
static kp_interval exact_bounds(kp_kind kind, kp_facts left, kp_facts right, bool is_signed)
{
    kp_interval x = is_signed ? left.as_signed : left.as_unsigned;
    kp_interval y = is_signed ? right.as_signed : right.as_unsigned;

    if (kind == KP_OP_ADD)
        return (kp_interval){x.low + y.low, x.high + y.high};
    if (kind == KP_OP_SUB)
        return (kp_interval){x.low - y.high, x.high - y.low};
    if (kind == KP_OP_SHL) {
        if (!is_valid_shift(right))
            return (kp_interval){-FAR, FAR};
        y.low = (kp_wide)1 << (int)right.as_unsigned.low;
        y.high = (kp_wide)1 << (int)right.as_unsigned.high;
    }
    return around(product(x.low, y.low), product(x.low, y.high), product(x.high, y.low),
                  product(x.high, y.high));
}

uint32_t kp_facts_no_wrap(kp_kind kind, kp_facts x, kp_facts y)
{
    uint32_t flags = 0;

    if (kp_interval_within(exact_bounds(kind, x, y, true), kp_signed_limits(x.bits)))
        flags |= KP_FLAG_NO_SIGNED_WRAP;
    if (kp_interval_within(exact_bounds(kind, x, y, false), kp_unsigned_limits(x.bits)))
        flags |= KP_FLAG_NO_UNSIGNED_WRAP;
    return flags;
}

static kp_interval wrapped(kp_interval exact, kp_interval limits, bool cannot_wrap)
{
    if (cannot_wrap)
        return kp_interval_common(exact, limits);
    if (exact.low <= -FAR || exact.high >= FAR)
        return limits;

    kp_wide low = limits.low + ((exact.low - limits.low) & (limits.high - limits.low));
    kp_interval result = {low, low + (exact.high - exact.low)};
    return kp_interval_within(result, limits) ? result : limits;
}

static kp_facts wrapping_bounds(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = kp_facts_unknown(x.bits);

    result.as_signed = wrapped(exact_bounds(op->kind, x, y, true), result.as_signed,
                               op->flags & KP_FLAG_NO_SIGNED_WRAP);
    result.as_unsigned = wrapped(exact_bounds(op->kind, x, y, false), result.as_unsigned,
                                 op->flags & KP_FLAG_NO_UNSIGNED_WRAP);
    return result;
}

/* A carry is known where the least and the greatest sum agree on it. x - y is x + ~y + 1. */
static kp_facts of_sum(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = wrapping_bounds(op, x, y);
    bool subtracts = op->kind == KP_OP_SUB;
    uint64_t y_least = subtracts ? y.zeros : y.ones;
    uint64_t y_greatest = subtracts ? ~y.ones : ~y.zeros;
    uint64_t least = x.ones + y_least + subtracts;
    uint64_t greatest = ~x.zeros + y_greatest + subtracts;
    uint64_t known = (x.zeros | x.ones) & (y.zeros | y.ones) & ~(least ^ greatest);

    result.ones = least & known;
    result.zeros = ~least & known;
    return result;
}

static kp_facts of_product(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = wrapping_bounds(op, x, y);
    uint32_t by_x = kp_trailing_ones(x.zeros | x.ones) + kp_trailing_ones(y.zeros);
    uint32_t by_y = kp_trailing_ones(y.zeros | y.ones) + kp_trailing_ones(x.zeros);
    uint64_t known = kp_low_bits(by_x < by_y ? by_x : by_y) & kp_low_bits(x.bits);

    result.ones = (x.ones * y.ones) & known;
    result.zeros = ~result.ones & known;
    return result;
}

static kp_facts of_left_shift(const kp_op *op, kp_facts x, kp_facts y)
{
    if (!is_valid_shift(y))
        return kp_facts_unknown(x.bits);

    kp_facts result = wrapping_bounds(op, x, y);
    uint32_t least = (uint32_t)y.as_unsigned.low;
    result.zeros = kp_low_bits(kp_trailing_ones(x.zeros) + least);
    if (y.as_unsigned.high == least) {
        uint64_t factor = kp_low_bits(least) + 1;
        result.zeros |= x.zeros * factor;
        result.ones = x.ones * factor;
    }
    return result;
}

static kp_facts of_right_shift(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = kp_facts_unknown(x.bits);

    if (!is_valid_shift(y))
        return result;

    int least = (int)y.as_unsigned.low;
    int most = (int)y.as_unsigned.high;
    kp_interval from = op->kind == KP_OP_SSHR ? x.as_signed : x.as_unsigned;
    *(op->kind == KP_OP_SSHR ? &result.as_signed : &result.as_unsigned) =
        around(from.low >> least, from.low >> most, from.high >> least, from.high >> most);
    if (least == most) {
        result.zeros = x.zeros >> least;
        result.ones = x.ones >> least;
    }
    return result;
}

static kp_facts of_division(const kp_op *op, kp_facts left, kp_facts right)
{
    kp_facts result = kp_facts_unknown(left.bits);
    bool is_signed = op->kind == KP_OP_SDIV || op->kind == KP_OP_SREM;
    kp_interval x = is_signed ? left.as_signed : left.as_unsigned;
    kp_interval y = is_signed ? right.as_signed : right.as_unsigned;
    kp_interval *bounds = is_signed ? &result.as_signed : &result.as_unsigned;

    if (y.low <= 0)
        return result;
    if (op->kind == KP_OP_SDIV || op->kind == KP_OP_UDIV) {
        *bounds = around(x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high);
        return result;
    }
    bounds->low = kp_wide_max(kp_wide_min(x.low, 0), 1 - y.high);
    bounds->high = kp_wide_min(kp_wide_max(x.high, 0), y.high - 1);
    uint64_t kept = kp_low_bits(kp_trailing_ones(right.zeros));
    result.zeros = left.zeros & kept;
    result.ones = left.ones & kept;
    return result;
}

static kp_facts of_logic(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = kp_facts_unknown(x.bits);

    if (op->kind == KP_OP_AND) {
        result.zeros = x.zeros | y.zeros;
        result.ones = x.ones & y.ones;
        result.as_unsigned.high = kp_wide_min(x.as_unsigned.high, y.as_unsigned.high);
        return result;
    }
    result.as_unsigned.high = x.as_unsigned.high + y.as_unsigned.high;
    if (op->kind == KP_OP_OR) {
        result.zeros = x.zeros & y.zeros;
        result.ones = x.ones | y.ones;
        result.as_unsigned.low = kp_wide_max(x.as_unsigned.low, y.as_unsigned.low);
    } else {
        result.zeros = (x.zeros & y.zeros) | (x.ones & y.ones);
        result.ones = (x.zeros & y.ones) | (x.ones & y.zeros);
    }
    return result;
}

static kp_facts of_extreme(const kp_op *op, kp_facts x, kp_facts y)
{
    bool is_signed = op->kind == KP_OP_SMIN || op->kind == KP_OP_SMAX;
    bool is_least = op->kind == KP_OP_SMIN || op->kind == KP_OP_UMIN;
    uint32_t predicate = is_signed ? (is_least ? KP_SLE : KP_SGE) : (is_least ? KP_ULE : KP_UGE);

    return kp_facts_given(kp_facts_given(kp_facts_join(x, y), predicate, x), predicate, y);
}

static kp_facts of_magnitude(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = kp_facts_unknown(x.bits);

    (void)y;
    if (op->kind == KP_OP_ABS)
        result.as_unsigned.high = kp_wide_max(-x.as_signed.low, x.as_signed.high);
    else
        result.as_unsigned.high = x.bits;
    return result;
}

static kp_facts of_resize(const kp_op *op, kp_facts x, kp_facts y)
{
    kp_facts result = kp_facts_unknown(kp_type_bits(op->results[0]->type));

    (void)y;
    result.zeros = x.zeros;
    result.ones = x.ones;
    if (op->kind != KP_OP_ZEXT)
        result.as_signed = wrapped(x.as_signed, result.as_signed, false);
    if (op->kind != KP_OP_SEXT)
        result.as_unsigned = wrapped(x.as_unsigned, result.as_unsigned, false);
    return result;
}

static kp_facts of_comparison(const kp_op *op, kp_facts x, kp_facts y)
{
    uint32_t predicate = (uint32_t)op->immediate;

    if (!kp_type_is_int(kp_operand(op, 0)->type))
        return kp_facts_unknown(1);
    if (kp_facts_prove(x, predicate, y))
        return kp_facts_exactly(1, 1);
    if (kp_facts_prove(x, kp_predicate_inverse(op->kind, predicate), y))
        return kp_facts_exactly(1, 0);
    return kp_facts_unknown(1);
}

static kp_facts of_first(const kp_op *op, kp_facts x, kp_facts y)
{
    (void)op;
    (void)y;
    return x;
}

static kp_facts of_either(const kp_op *op, kp_facts x, kp_facts y)
{
    (void)op;
    return kp_facts_join(x, y);
}

static derivation *const derivations[KP_OP_LIMIT] = {
    [KP_OP_ADD] = of_sum,
    [KP_OP_SUB] = of_sum,
    [KP_OP_MUL] = of_product,
    [KP_OP_SDIV] = of_division,
    [KP_OP_UDIV] = of_division,
    [KP_OP_SREM] = of_division,
    [KP_OP_UREM] = of_division,
    [KP_OP_AND] = of_logic,
    [KP_OP_OR] = of_logic,
    [KP_OP_XOR] = of_logic,
    [KP_OP_SHL] = of_left_shift,
    [KP_OP_SSHR] = of_right_shift,
    [KP_OP_USHR] = of_right_shift,
    [KP_OP_SMIN] = of_extreme,
    [KP_OP_SMAX] = of_extreme,
    [KP_OP_UMIN] = of_extreme,
    [KP_OP_UMAX] = of_extreme,
    [KP_OP_ABS] = of_magnitude,
    [KP_OP_LEADING_ZEROS] = of_magnitude,
    [KP_OP_TRAILING_ZEROS] = of_magnitude,
    [KP_OP_POPULATION] = of_magnitude,
    [KP_OP_COMPARE] = of_comparison,
    [KP_OP_SEXT] = of_resize,
    [KP_OP_ZEXT] = of_resize,
    [KP_OP_TRUNCATE] = of_resize,
    [KP_OP_THREAD_INVARIANT] = of_first,
    [KP_OP_BROADCAST] = of_first,
    [KP_OP_EXTRACT] = of_first,
    [KP_OP_PERMUTE] = of_first,
    [KP_OP_INSERT] = of_either,
    [KP_OP_REARRANGE] = of_either,
};

/* An arm of a select that its own condition compares, as in a minimum or a clamp. */
static kp_facts of_arm(const kp_ranges *ranges, const kp_op *select, uint32_t index)
{
    const kp_value *arm = kp_operand(select, index);
    const kp_op *test = kp_defined_by(kp_operand(select, 0), KP_OP_COMPARE);
    kp_facts facts = kp_facts_of(ranges, arm);

    if (!test || (kp_operand(test, 0) != arm && kp_operand(test, 1) != arm))
        return facts;

    uint32_t predicate = (uint32_t)test->immediate;
    bool on_left = kp_operand(test, 0) == arm;
    if (index == 2)
        predicate = kp_predicate_inverse(test->kind, predicate);
    if (!on_left)
        predicate = kp_predicate_swapped(test->kind, predicate);
    kp_facts given =
        kp_facts_given(facts, predicate, kp_facts_of(ranges, kp_operand(test, on_left)));
    return kp_interval_within(given.as_signed, facts.as_signed) ? given : facts;
}

kp_facts kp_facts_derive(const kp_ranges *ranges, const kp_op *op)
{
    uint32_t bits = kp_type_bits(op->results[0]->type);
    kp_facts result = kp_facts_unknown(bits);

    if (derivations[op->kind]) {
        kp_facts x = kp_facts_of(ranges, kp_operand(op, 0));
        kp_facts y = op->operand_count > 1 ? kp_facts_of(ranges, kp_operand(op, 1)) : x;
        result = derivations[op->kind](op, x, y);
    } else if (op->kind == KP_OP_SELECT) {
        result = kp_facts_join(of_arm(ranges, op, 1), of_arm(ranges, op, 2));
    } else if (op->kind == KP_OP_FROM_ELEMENTS) {
        result = kp_facts_of(ranges, kp_operand(op, 0));
        for (uint32_t i = 1; i < op->operand_count; i++)
            result = kp_facts_join(result, kp_facts_of(ranges, kp_operand(op, i)));
    } else if (op->kind == KP_OP_MASK_BITS) {
        result.zeros = ~kp_low_bits(kp_type_lanes(kp_operand(op, 0)->type));
    } else {
        return result;
    }
    result.zeros &= kp_low_bits(bits);
    result.ones &= kp_low_bits(bits);
    return kp_facts_refine(result);
}

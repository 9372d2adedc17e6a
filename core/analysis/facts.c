/* Making, combining and comparing facts about integers. */
#include "analysis/facts.h"

#include "ir/evaluate.h"

kp_facts kp_facts_unknown(uint32_t bits)
{
    return (kp_facts){kp_signed_limits(bits), kp_unsigned_limits(bits), 0, 0, bits};
}

kp_facts kp_facts_exactly(uint32_t bits, uint64_t value)
{
    int64_t number = kp_sign_extend(value, bits);
    return (kp_facts){{number, number}, {value, value}, ~value & kp_low_bits(bits), value, bits};
}

static bool is_empty(kp_interval interval)
{
    return interval.low > interval.high;
}

static kp_interval hull(kp_interval x, kp_interval y)
{
    if (is_empty(x) || is_empty(y))
        return is_empty(x) ? y : x;
    return (kp_interval){kp_wide_min(x.low, y.low), kp_wide_max(x.high, y.high)};
}

static kp_interval moved(kp_interval interval, kp_wide distance)
{
    return (kp_interval){interval.low + distance, interval.high + distance};
}

/* The unsigned bounds of those values that have the given sign bit. */
static kp_interval half_with_sign(const kp_facts *facts, bool negative)
{
    uint64_t sign = UINT64_C(1) << (facts->bits - 1);
    uint64_t ones = facts->ones | (negative ? sign : 0);
    uint64_t zeros = facts->zeros | (negative ? 0 : sign);

    if (ones & zeros)
        return (kp_interval){1, 0};
    kp_interval half = {ones, ~zeros & kp_low_bits(facts->bits)};
    half = kp_interval_common(half, facts->as_unsigned);
    half = kp_interval_common(half, moved(facts->as_signed, negative ? 2 * (kp_wide)sign : 0));

    /* Each end moves in to the nearest number with the known low bits. */
    uint64_t low_bits = kp_low_bits(kp_trailing_ones(ones | zeros));
    half.low += (ones - (uint64_t)half.low) & low_bits;
    half.high -= ((uint64_t)half.high - ones) & low_bits;
    return half;
}

kp_facts kp_facts_refine(kp_facts facts)
{
    kp_interval positive = half_with_sign(&facts, false);
    kp_interval negative = half_with_sign(&facts, true);

    facts.as_unsigned = hull(positive, negative);
    facts.as_signed = hull(positive, moved(negative, -((kp_wide)1 << facts.bits)));
    if (is_empty(facts.as_unsigned))
        return kp_facts_unknown(facts.bits);

    uint64_t low = (uint64_t)facts.as_unsigned.low;
    uint64_t differing = low ^ (uint64_t)facts.as_unsigned.high;
    uint64_t prefix = kp_low_bits(facts.bits);
    if (differing)
        prefix &= ~(UINT64_MAX >> __builtin_clzll(differing));
    facts.ones |= low & prefix;
    facts.zeros |= ~low & prefix;
    return facts.ones & facts.zeros ? kp_facts_unknown(facts.bits) : facts;
}

kp_facts kp_facts_join(kp_facts x, kp_facts y)
{
    return (kp_facts){hull(x.as_signed, y.as_signed), hull(x.as_unsigned, y.as_unsigned),
                      x.zeros & y.zeros, x.ones & y.ones, x.bits};
}

static kp_interval *bounds_for(kp_facts *facts, uint32_t predicate)
{
    return predicate >= KP_ULT ? &facts->as_unsigned : &facts->as_signed;
}

kp_facts kp_facts_given(kp_facts x, uint32_t predicate, kp_facts y)
{
    kp_interval *bounds = bounds_for(&x, predicate);
    const kp_interval *other = bounds_for(&y, predicate);
    uint32_t outcomes = kp_predicate_outcomes(KP_OP_COMPARE, predicate);
    int strict = !(outcomes & KP_OUTCOME_EQUAL);

    if (!(outcomes & KP_OUTCOME_GREATER))
        bounds->high = kp_wide_min(bounds->high, other->high - strict);
    if (!(outcomes & KP_OUTCOME_LESS))
        bounds->low = kp_wide_max(bounds->low, other->low + strict);
    return kp_facts_refine(x);
}

bool kp_facts_prove(kp_facts x, uint32_t predicate, kp_facts y)
{
    const kp_interval *left = bounds_for(&x, predicate);
    const kp_interval *right = bounds_for(&y, predicate);
    uint32_t possible = 0;

    if (left->low < right->high)
        possible |= KP_OUTCOME_LESS;
    if (left->high > right->low)
        possible |= KP_OUTCOME_GREATER;
    if (!is_empty(kp_interval_common(x.as_signed, y.as_signed)) &&
        !is_empty(kp_interval_common(x.as_unsigned, y.as_unsigned)) &&
        !((x.ones & y.zeros) | (x.zeros & y.ones)))
        possible |= KP_OUTCOME_EQUAL;
    return !(possible & ~kp_predicate_outcomes(KP_OP_COMPARE, predicate));
}

/* What is known of an integer: its bounds read as signed and as unsigned, and its known bits.
 *
 * Facts take an op's no-wrap flags at their word. Anything else that gives "any value", such as a
 * division that may be by zero, has no facts. */
#ifndef KP_FACTS_H
#define KP_FACTS_H

#include "analysis/analysis.h"

/* Holds any sum or difference of two 64-bit numbers. */
typedef __int128 kp_wide;

typedef struct kp_interval {
    kp_wide low;
    kp_wide high; /* inclusive */
} kp_interval;

typedef struct kp_facts {
    kp_interval as_signed;
    kp_interval as_unsigned;
    uint64_t zeros;
    uint64_t ones;
    uint32_t bits;
} kp_facts;

static inline kp_wide kp_wide_min(kp_wide x, kp_wide y)
{
    return x < y ? x : y;
}

static inline kp_wide kp_wide_max(kp_wide x, kp_wide y)
{
    return x > y ? x : y;
}

static inline kp_interval kp_signed_limits(uint32_t bits)
{
    kp_wide half = (kp_wide)1 << (bits - 1);
    return (kp_interval){-half, half - 1};
}

static inline kp_interval kp_unsigned_limits(uint32_t bits)
{
    return (kp_interval){0, kp_low_bits(bits)};
}

static inline bool kp_interval_within(kp_interval inner, kp_interval outer)
{
    return inner.low >= outer.low && inner.high <= outer.high;
}

static inline kp_interval kp_interval_common(kp_interval x, kp_interval y)
{
    return (kp_interval){kp_wide_max(x.low, y.low), kp_wide_min(x.high, y.high)};
}

/* How many of the lowest bits are set. */
static inline uint32_t kp_trailing_ones(uint64_t bits)
{
    return bits == UINT64_MAX ? 64 : (uint32_t)__builtin_ctzll(~bits);
}

kp_facts kp_facts_unknown(uint32_t bits);
kp_facts kp_facts_exactly(uint32_t bits, uint64_t value);
/* Lets the bounds and the bits sharpen each other. Facts that no value meets become unknown. */
kp_facts kp_facts_refine(kp_facts facts);
/* What holds for a value that comes from either. */
kp_facts kp_facts_join(kp_facts x, kp_facts y);
/* What holds for x where arith.cmpi of x and y is true. */
kp_facts kp_facts_given(kp_facts x, uint32_t predicate, kp_facts y);
/* Whether arith.cmpi is true for all such values. */
bool kp_facts_prove(kp_facts x, uint32_t predicate, kp_facts y);
/* The no-wrap flags that hold for an add, sub, mul or shl of such values. */
uint32_t kp_facts_no_wrap(kp_kind kind, kp_facts x, kp_facts y);

kp_facts kp_facts_of(const kp_ranges *ranges, const kp_value *value);
/* The facts of an op's one integer result, from those of its operands. */
kp_facts kp_facts_derive(const kp_ranges *ranges, const kp_op *op);

/* For a pass that keeps facts current while it rewrites a function from top to bottom. The
 * first knows nothing yet. The second covers an op and all inside it, and is for outermost loops.
 * The third covers an op's results, or a loop's induction variable. */
kp_ranges *kp_ranges_create(const kp_op *function, const kp_target *target);
void kp_ranges_solve(kp_ranges *ranges, const kp_op *op);
void kp_ranges_update(kp_ranges *ranges, const kp_op *op);

#endif

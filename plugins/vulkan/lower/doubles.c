/* Each starts from the f32 instruction, which has 21 good bits, and doubles those twice by Newton's
 * method. A last step on the exact residual then rounds correctly (Markstein, "Computation of
 * elementary functions on the IBM RISC System/6000 processor", 1990).
 *
 * Operands that f32 cannot hold take a branch that splits off their exponents. */
#include "doubles.h"

#include "../../math-common/formula.h"

#include <float.h>
#include <math.h>

enum { FRACTION_BITS = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1, DENORMAL_SHIFT = 64 };

/* The widest exponent of a number that goes through f32 as it is. */
enum { SEED_RANGE = 120 };
/* With such a divisor, neither the quotient of such a number nor its residual leaves f64. */
enum { DIVIDEND_RANGE = 800 };

#define LN2_TAIL 0x1.abc9e3b39803fp-56 /* what M_LN2 leaves out */
#define SIGN (UINT64_C(1) << 63)
#define FRACTION ((UINT64_C(1) << FRACTION_BITS) - 1)

/* significand * 2^exponent, with the first in [1, 2) and the second an i32. */
typedef struct parts {
    kp_value *significand;
    kp_value *exponent;
} parts;

static kp_value *bits_of(kp_builder *b, kp_value *x)
{
    return CAST("arith.bitcast", x, KP_I64);
}

static kp_value *high_word(kp_builder *b, kp_value *x)
{
    return CAST("arith.trunci", WITH_INT("arith.shrui", bits_of(b, x), 32), KP_I32);
}

/* Whether x lies in [2^-range, 2^range). Most GPUs compare integers far faster than doubles. */
static kp_value *is_within(kp_builder *b, kp_value *x, uint32_t range)
{
    uint32_t unit = 1U << (FRACTION_BITS - 32);
    kp_value *above = WITH_INT("arith.subi", high_word(b, x), (BIAS - range) * unit);

    return kp_build_compare_int(b, KP_ULT, above, (uint64_t)2 * range * unit);
}

static kp_value *is_positive_and_finite(kp_builder *b, kp_value *x)
{
    kp_value *is_positive = compare_with(b, x, KP_FLOAT_OGT, 0);
    return BINARY("arith.andi", is_positive, compare_with(b, x, KP_FLOAT_OLT, INFINITY));
}

/* x is positive and finite. */
static parts split(kp_builder *b, kp_value *x)
{
    kp_value *is_denormal = compare_with(b, x, KP_FLOAT_OLT, DBL_MIN);
    kp_value *normal = SELECT(is_denormal, times(b, x, ldexp(1, DENORMAL_SHIFT)), x);
    kp_value *field = WITH_INT("arith.shrui", high_word(b, normal), FRACTION_BITS - 32);
    kp_value *bias = SELECT(is_denormal, kp_build_int(b, KP_I32, BIAS + DENORMAL_SHIFT),
                            kp_build_int(b, KP_I32, BIAS));
    kp_value *exponent = BINARY("arith.subi", field, bias);
    kp_value *fraction = WITH_INT("arith.andi", bits_of(b, normal), FRACTION);
    kp_value *bits = WITH_INT("arith.ori", fraction, (uint64_t)BIAS << FRACTION_BITS);

    return (parts){CAST("arith.bitcast", bits, KP_F64), exponent};
}

static kp_value *power_of_two(kp_builder *b, kp_value *exponent)
{
    kp_value *field = CAST("arith.extui", WITH_INT("arith.addi", exponent, BIAS), KP_I64);
    return CAST("arith.bitcast", WITH_INT("arith.shli", field, FRACTION_BITS), KP_F64);
}

static kp_value *inverse_power_of_two(kp_builder *b, kp_value *exponent)
{
    return power_of_two(b, BINARY("arith.subi", kp_build_zero(b, KP_I32), exponent));
}

/* The cubic step first leaves so little error that the second rounds correctly. */
static kp_value *reciprocal(kp_builder *b, kp_value *y)
{
    kp_value *narrow = CAST("arith.truncf", y, KP_F32);
    kp_value *r = CAST("arith.extf", rough_quotient(b, number_like(b, narrow, 1), narrow), KP_F64);
    kp_value *one = number_like(b, y, 1);

    /* From a power of two, the steps for a divisor of all ones would stop at a tie. */
    r = CAST("arith.bitcast", WITH_INT("arith.ori", bits_of(b, r), 1), KP_F64);
    kp_value *error = fused(b, NEGATED(y), r, one);
    r = fused(b, r, fused(b, error, error, error), r);
    return fused(b, r, fused(b, NEGATED(y), r, one), r);
}

static kp_value *quotient(kp_builder *b, kp_value *x, kp_value *y, kp_value *inverse)
{
    kp_value *q = MUL(x, inverse);
    return fused(b, fused(b, NEGATED(y), q, x), inverse, q);
}

/* Scaling rounds a denormal result a second time, so one more step corrects it on its own grid. */
static kp_value *divide_magnitudes(kp_builder *b, parts x, parts y)
{
    kp_value *inverse = reciprocal(b, y.significand);
    kp_value *q = quotient(b, x.significand, y.significand, inverse);
    kp_value *exponent = BINARY("arith.subi", x.exponent, y.exponent);

    exponent = WITH_INT("arith.maxsi", WITH_INT("arith.minsi", exponent, 1100), -1100);
    kp_value *first = WITH_INT("arith.shrsi", exponent, 1);
    kp_value *second = BINARY("arith.subi", exponent, first);
    kp_value *first_factor = power_of_two(b, first);
    kp_value *second_factor = power_of_two(b, second);
    kp_value *scaled = MUL(MUL(q, first_factor), second_factor);

    kp_value *back = MUL(scaled, inverse_power_of_two(b, second));
    back = MUL(back, inverse_power_of_two(b, first));
    kp_value *residual = fused(b, NEGATED(y.significand), back, x.significand);
    kp_value *corrected =
        fused(b, MUL(MUL(residual, inverse), first_factor), second_factor, scaled);
    return SELECT(compare_with(b, scaled, KP_FLOAT_OLE, DBL_MIN), corrected, scaled);
}

static kp_value *divide_any(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *dividend = UNARY("math.absf", x);
    kp_value *divisor = UNARY("math.absf", y);
    parts dividend_parts = split(b, dividend);
    kp_value *result = divide_magnitudes(b, dividend_parts, split(b, divisor));

    /* With a zero, an infinity or a NaN, the order of the magnitudes tells the result. */
    kp_value *special = SELECT(kp_build_compare(b, KP_FLOAT_OGT, dividend, divisor),
                               number_like(b, x, INFINITY), number_like(b, x, NAN));
    special =
        SELECT(kp_build_compare(b, KP_FLOAT_OLT, dividend, divisor), number_like(b, x, 0), special);
    result = SELECT(is_positive_and_finite(b, dividend), result, special);
    result = SELECT(is_positive_and_finite(b, divisor), result, special);

    kp_value *x_bits = bits_of(b, x);
    kp_value *sign = WITH_INT("arith.andi", BINARY("arith.xori", x_bits, bits_of(b, y)), SIGN);
    return CAST("arith.bitcast", BINARY("arith.ori", bits_of(b, result), sign), KP_F64);
}

kp_value *vulkan_divide_doubles(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *usual = quotient(b, x, y, reciprocal(b, y));
    kp_value *x_fits = is_within(b, UNARY("math.absf", x), DIVIDEND_RANGE);
    kp_value *y_fits = is_within(b, UNARY("math.absf", y), SEED_RANGE);
    kp_op *branch = start_rare_case(b, BINARY("arith.andi", x_fits, y_fits), usual);

    return end_rare_case(b, branch, divide_any(b, x, y));
}

/* One cubic step: r (1 + e/2 + 3e^2/8), where e = 1 - x r^2. */
static kp_value *inverse_root(kp_builder *b, kp_value *x)
{
    kp_value *seed = rough(UNARY("math.rsqrt", CAST("arith.truncf", x, KP_F32)));
    kp_value *r = CAST("arith.extf", seed, KP_F64);
    /* The square of an f32 is exact here. */
    kp_value *error = fused(b, NEGATED(MUL(r, r)), x, number_like(b, x, 1));
    kp_value *series = fused(b, error, number_like(b, x, 0.375), number_like(b, x, 0.5));

    return fused(b, series, MUL(error, r), r);
}

static kp_value *root(kp_builder *b, kp_value *x)
{
    kp_value *r = inverse_root(b, x);
    kp_value *guess = MUL(x, r);
    kp_value *residual = fused(b, NEGATED(guess), guess, x);

    return fused(b, residual, times(b, r, 0.5), guess);
}

static kp_value *either_root(kp_builder *b, kp_value *x, bool is_inverse)
{
    kp_value *usual = is_inverse ? inverse_root(b, x) : root(b, x);
    kp_op *branch = start_rare_case(b, is_within(b, x, SEED_RANGE), usual);
    parts p = split(b, x);
    kp_value *half = WITH_INT("arith.shrsi", p.exponent, 1);
    kp_value *near_one = MUL(p.significand, power_of_two(b, WITH_INT("arith.andi", p.exponent, 1)));
    kp_value *result = is_inverse ? inverse_root(b, near_one) : root(b, near_one);

    result = MUL(result, is_inverse ? inverse_power_of_two(b, half) : power_of_two(b, half));
    kp_value *special = x;
    if (is_inverse) {
        /* Zero and infinity differ in just these bits. */
        uint64_t infinity = ~(SIGN | FRACTION);
        special = CAST("arith.bitcast", WITH_INT("arith.xori", bits_of(b, x), infinity), KP_F64);
    }
    special = SELECT(compare_with(b, x, KP_FLOAT_OGE, 0), special, number_like(b, x, NAN));
    return end_rare_case(b, branch, SELECT(is_positive_and_finite(b, x), result, special));
}

kp_value *vulkan_root_of_double(kp_builder *b, kp_value *x)
{
    return either_root(b, x, false);
}

kp_value *vulkan_inverse_root_of_double(kp_builder *b, kp_value *x)
{
    return either_root(b, x, true);
}

/* With s = f / (2 + f), ln(1 + f) = 2 atanh(s) = f - s (f - 2s^2/3 - 2s^4/5 - ...). */
kp_value *vulkan_logarithm_of_double(kp_builder *b, kp_value *x)
{
    uint64_t root_of_half = UINT64_C(0x3fe6a09e) << 32;
    kp_value *bits = bits_of(b, x);
    kp_value *exponent =
        WITH_INT("arith.shrsi", WITH_INT("arith.subi", bits, root_of_half), FRACTION_BITS);
    bits = BINARY("arith.subi", bits, WITH_INT("arith.shli", exponent, FRACTION_BITS));
    kp_value *f = SUB(CAST("arith.bitcast", bits, KP_F64), number_like(b, x, 1));
    kp_value *s = MUL(f, reciprocal(b, ADD(f, number_like(b, x, 2))));
    kp_value *square = MUL(s, s);
    kp_value *series = number_like(b, x, -2.0 / 21);

    for (int odd = 19; odd > 1; odd -= 2)
        series = fused(b, series, square, number_like(b, x, -2.0 / odd));
    series = fused(b, series, square, f);
    kp_value *result = fused(b, NEGATED(s), series, f);
    kp_value *whole = CAST("arith.sitofp", CAST("arith.trunci", exponent, KP_I32), KP_F64);
    result = fused(b, whole, number_like(b, x, LN2_TAIL), result);
    result = fused(b, whole, number_like(b, x, M_LN2), result);

    kp_op *branch = start_rare_case(b, is_within(b, x, BIAS - 1), result);
    return end_rare_case(b, branch, UNARY("math.log", x));
}

/* Gives common math functions short sequences on a fused multiply-add and an exponential, where
 * the math library's take several times as long. Rare operands branch to the op itself, which the
 * core then expands.
 *
 * The polynomials are minimax fits, rounded to f32 a term at a time, lowest first. */
#include "functions.h"

#include "formula.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* In x^2: (sin(x) - x) / x^3 and (cos(x) - 1) / x^2 up to 0.8, (tanh(x) - x) / x^3 up to 0.6, and
 * erf(x) / x - 1 up to 1. */
static const float sine_terms[] = {-0x1.555544p-3f, 0x1.1106aep-7f, -0x1.990f9p-13f};
static const float cosine_terms[] = {-0.5f, 0x1.555548p-5f, -0x1.6c0af4p-10f, 0x1.999116p-16f};
static const float tanh_terms[] = {-0x1.555368p-2f, 0x1.10a71ep-3f, -0x1.abb8b6p-5f,
                                   0x1.ff9ac6p-7f};
static const float erf_terms[] = {0x1.06eba8p-3f, -0x1.81273ep-2f,  0x1.ce2ce6p-4f, -0x1.b7f71ap-6f,
                                  0x1.53f224p-8f, -0x1.a3515ep-11f, 0x1.4771fcp-14f};
/* log2(erfc(x)) from 1 to 4 */
static const float erfc_terms[] = {-0x1.f49564p-11f, -0x1.9fc62cp+0f, -0x1.d90ee4p-1f,
                                   -0x1.2a9d92p-3f,  0x1.ec6d26p-6f,  -0x1.fc767ap-9f,
                                   0x1.e1bb8ap-13f};
/* In x^2: 2 (atanh(x) - x) / (x^3 ln(2)) up to 0.1716 */
static const float log2_terms[] = {0x1.ec70d2p-1f, 0x1.274c9ep-1f, 0x1.b93f5ep-2f};

/* All are positive, so that the sine of -0 keeps its sign. */
static const float half_pi_parts[] = {0x1.921fb4p0f, 0x1.4442dp-24f, 0x1.84698ap-48f};
#define LARGEST_USUAL_ANGLE 0x1p15
/* Adding this leaves the nearest integer in the low bits. */
#define ROUNDER 0x1.8p23

#define POLYNOMIAL(x, terms) polynomial(b, x, terms, KP_COUNT_OF(terms))

/* `y` is NULL for an op with one operand. */
typedef kp_value *formula(kp_builder *b, kp_value *x, kp_value *y);

static kp_value *polynomial(kp_builder *b, kp_value *x, const float *terms, size_t count)
{
    kp_value *sum = number_like(b, x, terms[--count]);

    while (count > 0)
        sum = fused(b, sum, x, number_like(b, x, terms[--count]));
    return sum;
}

static kp_value *sine_or_cosine(kp_builder *b, kp_value *x, bool is_cosine)
{
    kp_value *rounder = number_like(b, x, ROUNDER);
    kp_value *shifted = fused(b, x, number_like(b, x, M_2_PI), rounder);
    kp_value *quarters = SUB(shifted, rounder);
    kp_value *rest = x;

    for (size_t i = 0; i < KP_COUNT_OF(half_pi_parts); i++)
        rest = fused(b, quarters, number_like(b, x, -half_pi_parts[i]), rest);
    kp_value *square = MUL(rest, rest);
    kp_value *cube = fused(b, square, rest, number_like(b, x, 0));
    kp_value *sine = fused(b, POLYNOMIAL(square, sine_terms), cube, rest);
    kp_value *cosine = fused(b, POLYNOMIAL(square, cosine_terms), square, number_like(b, x, 1));

    kp_value *quadrant = WITH_INT("arith.addi", CAST("arith.bitcast", shifted, KP_I32), is_cosine);
    kp_value *is_odd = kp_build_compare_int(b, KP_NE, WITH_INT("arith.andi", quadrant, 1), 0);
    kp_value *sign = WITH_INT("arith.andi", WITH_INT("arith.shli", quadrant, 30), 1U << 31);
    kp_value *bits = CAST("arith.bitcast", SELECT(is_odd, cosine, sine), KP_I32);
    kp_value *usual = CAST("arith.bitcast", BINARY("arith.xori", bits, sign), KP_F32);

    kp_value *is_usual = compare_with(b, UNARY("math.absf", x), KP_FLOAT_OLT, LARGEST_USUAL_ANGLE);
    kp_op *branch = start_rare_case(b, is_usual, usual);
    return end_rare_case(b, branch, UNARY(is_cosine ? "math.cos" : "math.sin", x));
}

static kp_value *sine(kp_builder *b, kp_value *x, kp_value *y)
{
    (void)y;
    return sine_or_cosine(b, x, false);
}

static kp_value *cosine(kp_builder *b, kp_value *x, kp_value *y)
{
    (void)y;
    return sine_or_cosine(b, x, true);
}

/* 1 - 2 / (e^2x + 1), which cancels near zero. */
static kp_value *large_tanh(kp_builder *b, kp_value *x)
{
    kp_value *one = number_like(b, x, 1);
    kp_value *power = rough(UNARY("math.exp2", times(b, x, 2 * M_LOG2E)));

    return SUB(one, rough_quotient(b, number_like(b, x, 2), ADD(power, one)));
}

static kp_value *hyperbolic_tangent(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *magnitude = UNARY("math.absf", x);
    kp_value *square = MUL(x, x);
    kp_value *small = fused(b, MUL(POLYNOMIAL(square, tanh_terms), square), magnitude, magnitude);
    kp_value *large = large_tanh(b, magnitude);

    (void)y;
    return BINARY("math.copysign",
                  SELECT(compare_with(b, magnitude, KP_FLOAT_OGE, 0.6), large, small), x);
}

static kp_value *error_function(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *magnitude = UNARY("math.absf", x);
    kp_value *small = fused(b, POLYNOMIAL(MUL(x, x), erf_terms), magnitude, magnitude);
    kp_value *held = BINARY("arith.minnumf", magnitude, number_like(b, x, 4));
    kp_value *large =
        SUB(number_like(b, x, 1), rough(UNARY("math.exp2", POLYNOMIAL(held, erfc_terms))));

    (void)y;
    return BINARY("math.copysign",
                  SELECT(compare_with(b, magnitude, KP_FLOAT_OGE, 1), large, small), x);
}

/* log2 of a positive, normal x to 28 bits, as the result plus `low`. With x = 2^k m and
 * u = (m - 1) / (m + 1), it is k + 2 atanh(u) / ln(2). */
static kp_value *long_log2(kp_builder *b, kp_value *x, kp_value **low)
{
    kp_value *one = number_like(b, x, 1);
    kp_value *bits = CAST("arith.bitcast", x, KP_I32);
    kp_value *exponent = WITH_INT("arith.shrsi", WITH_INT("arith.subi", bits, 0x3f3504f3), 23);
    bits = BINARY("arith.subi", bits, WITH_INT("arith.shli", exponent, 23));
    kp_value *m = CAST("arith.bitcast", bits, KP_F32);
    kp_value *f = SUB(m, one);
    kp_value *inverse = rough_quotient(b, one, ADD(m, one));
    kp_value *u = MUL(f, inverse);
    kp_value *residual = fused(b, u, number_like(b, x, -2), f);
    kp_value *u_low = MUL(fused(b, NEGATED(u), f, residual), inverse);

    double factor = (float)(2 * M_LOG2E);
    kp_value *k = CAST("arith.sitofp", exponent, KP_F32);
    kp_value *head = fused(b, u, number_like(b, x, factor), k);
    kp_value *tail = fused(b, u, number_like(b, x, factor), SUB(k, head));
    kp_value *square = MUL(u, u);
    kp_value *series = MUL(POLYNOMIAL(square, log2_terms), square);
    kp_value *slope = fused(b, series, number_like(b, x, 3), number_like(b, x, factor));
    tail = fused(b, u_low, slope, tail);
    tail = fused(b, u, number_like(b, x, 2 * M_LOG2E - factor), tail);
    tail = fused(b, u, series, tail);

    kp_value *sum = ADD(head, tail);
    *low = ADD(SUB(head, sum), tail);
    return sum;
}

/* The square of 2^(t/2), so that the rounding of t cannot tip it into overflow or underflow. */
static kp_value *power(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *low;
    kp_value *logarithm = long_log2(b, x, &low);
    kp_value *t = MUL(y, logarithm);
    kp_value *lost = fused(b, y, low, fused(b, y, logarithm, NEGATED(t)));
    kp_value *root = rough(UNARY("math.exp2", times(b, t, 0.5)));
    kp_value *usual = MUL(fused(b, root, times(b, lost, M_LN2), root), root);

    kp_value *is_normal = compare_with(b, x, KP_FLOAT_OGE, FLT_MIN);
    kp_value *is_finite = compare_with(b, x, KP_FLOAT_OLT, INFINITY);
    kp_value *is_moderate = compare_with(b, UNARY("math.absf", t), KP_FLOAT_OLT, 250);
    kp_value *is_usual =
        BINARY("arith.andi", BINARY("arith.andi", is_normal, is_finite), is_moderate);
    kp_op *branch = start_rare_case(b, is_usual, usual);
    return end_rare_case(b, branch, BINARY("math.powf", x, y));
}

static kp_value *rough_logarithm(kp_builder *b, kp_value *x, kp_value *y)
{
    (void)y;
    return times(b, rough(UNARY("math.log2", x)), M_LN2);
}

static kp_value *rough_decimal_logarithm(kp_builder *b, kp_value *x, kp_value *y)
{
    (void)y;
    return times(b, rough(UNARY("math.log2", x)), M_LN2 / M_LN10);
}

static kp_value *rough_tangent(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *opposite = rough(UNARY("math.sin", x));

    (void)y;
    return rough_quotient(b, opposite, rough(UNARY("math.cos", x)));
}

static kp_value *rough_hyperbolic_tangent(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *large = large_tanh(b, x);

    (void)y;
    return SELECT(compare_with(b, UNARY("math.absf", x), KP_FLOAT_OLT, 0x1p-6), x, large);
}

/* Unlike a shader's, it takes a negative base and a zero exponent. */
static kp_value *rough_power(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *logarithm = rough(UNARY("math.log2", UNARY("math.absf", x)));
    kp_value *magnitude = rough(UNARY("math.exp2", MUL(logarithm, y)));
    kp_value *half = times(b, y, 0.5);
    kp_value *is_whole = kp_build_compare(b, KP_FLOAT_OEQ, UNARY("math.trunc", y), y);
    kp_value *is_even = kp_build_compare(b, KP_FLOAT_OEQ, UNARY("math.trunc", half), half);
    kp_value *of_negative = SELECT(is_even, magnitude, NEGATED(magnitude));

    of_negative = SELECT(is_whole, of_negative, number_like(b, x, NAN));
    kp_value *result = SELECT(compare_with(b, x, KP_FLOAT_OLT, 0), of_negative, magnitude);
    return SELECT(compare_with(b, y, KP_FLOAT_OEQ, 0), number_like(b, x, 1), result);
}

/* The first row that fits is taken. One with no formula leaves an instruction to the emitter. */
static const struct row {
    const char *op;
    uint32_t flags;
    uint32_t traits;
    formula *build;
} rows[] = {
    {"math.sin", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, NULL},
    {"math.cos", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, NULL},
    {"math.tan", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, rough_tangent},
    {"math.tanh", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, rough_hyperbolic_tangent},
    {"math.log", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, rough_logarithm},
    {"math.log10", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, rough_decimal_logarithm},
    {"math.powf", KP_FLAG_APPROXIMATE, MATH_APPROXIMATES, rough_power},
    {"math.sin", 0, MATH_FUSES, sine},
    {"math.cos", 0, MATH_FUSES, cosine},
    {"math.erf", 0, MATH_FUSES, error_function},
    {"math.tanh", 0, MATH_FUSES | MATH_CLOSE_EXP2, hyperbolic_tangent},
    {"math.powf", 0, MATH_FUSES | MATH_CLOSE_EXP2, power},
};

static const struct row *row_for(const kp_op *op, uint32_t traits)
{
    for (const struct row *row = rows; row != rows + KP_COUNT_OF(rows); row++) {
        if (kp_op_is(op, row->op) && kp_value_type(kp_op_result(op, 0)) == KP_F32 &&
            !(row->flags & ~kp_op_flags(op)) && !(row->traits & ~traits))
            return row;
    }
    return NULL;
}

/* The core makes a quotient or products of these. */
static bool is_simple_exponent(const kp_value *y)
{
    uint64_t bits;
    float number;

    if (!y || !kp_value_as_uint(y, &bits))
        return false;
    memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
    return number == -1 || number == 3 || number == 4;
}

bool math_shorten_function(kp_builder *b, kp_op *op, uint32_t traits)
{
    const struct row *row = row_for(op, traits);
    kp_value *y = kp_op_operand_count(op) > 1 ? kp_op_operand(op, 1) : NULL;

    if (!row || !row->build || is_simple_exponent(y))
        return false;
    kp_builder_before(b, op);
    kp_op_replace(op, row->build(b, kp_op_operand(op, 0), y));
    return true;
}

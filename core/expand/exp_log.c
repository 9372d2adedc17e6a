/* The f32 exponentials and logarithms. They are the commonest math in kernels, and the library's
 * versions divide or read tables, which on wide vectors costs more than all the rest of them.
 *
 * The polynomials are minimax fits of the relative error, rounded to f32 a term at a time. The
 * results hold their bounds whether or not the multiply-adds are fused. */
#include "expand/formula.h"

#include <float.h>
#include <math.h>

/* e^r on [-ln(2)/2, ln(2)/2], and 2^r on [-1/2, 1/2] */
static const float exp_terms[] = {
    1, 1, 0x1.fffffcp-2f, 0x1.555492p-3f, 0x1.5558b6p-5f, 0x1.1239a2p-7f, 0x1.6a4746p-10f};
static const float exp2_terms[] = {1,
                                   0x1.62e43p-1f,
                                   0x1.ebfbdcp-3f,
                                   0x1.c6af7cp-5f,
                                   0x1.3b2dep-7f,
                                   0x1.5f083p-10f,
                                   0x1.416b6p-13f};
/* (ln(1 + f) - f) / f^2, for 1 + f in [sqrt(1/2), sqrt(2)] */
static const float log_terms[] = {-0x1.fffff8p-2f, 0x1.55555p-2f,   -0x1.000438p-2f,
                                  0x1.99a428p-3f,  -0x1.542402p-3f, 0x1.226b2ap-3f,
                                  -0x1.0f4f0ep-3f, 0x1.087e6p-3f,   -0x1.383ebcp-4f};

/* So few digits of ln(2) that its product with any exponent is exact. */
#define LN2_HEAD 0x1.62e4p-1
/* Adding this leaves the nearest integer in the low bits. */
#define ROUNDER 0x1.8p23
enum { FRACTION_BITS = FLT_MANT_DIG - 1, BIAS = FLT_MAX_EXP - 1 };

static kp_value *mul_add(kp_builder *b, kp_value *x, kp_value *y, kp_value *z)
{
    return kp_build_value(b, KP_OP_MUL_ADD, x->type, 0, KP_VALUES(x, y, z));
}

static kp_value *scale_add(kp_builder *b, kp_value *x, double factor, kp_value *z)
{
    return mul_add(b, x, kp_build_float(b, x->type, factor), z);
}

static kp_value *polynomial(kp_builder *b, kp_value *x, const float *terms, size_t count)
{
    kp_value *sum = kp_build_float(b, x->type, terms[--count]);

    while (count > 0)
        sum = mul_add(b, sum, x, kp_build_float(b, x->type, terms[--count]));
    return sum;
}

/* A NaN stays. */
static kp_value *clamp(kp_builder *b, kp_value *x, double limit)
{
    kp_value *low = kp_build_float(b, x->type, -limit);
    kp_value *high = kp_build_float(b, x->type, limit);

    x = SELECT(IS(x, FLOAT_OLT, low), low, x);
    return SELECT(IS(x, FLOAT_OGT, high), high, x);
}

static kp_value *times_power_of_two(kp_builder *b, kp_value *x, kp_value *biased)
{
    return BINARY(FMUL, x, CAST(BITCAST, WITH_INT(SHL, biased, FRACTION_BITS), KP_F32));
}

kp_value *kp_expand_exp(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    bool is_natural = op->kind == KP_OP_EXP;
    kp_value *fraction;

    if (kp_type_element(x->type) != KP_F32)
        return kp_expand_math(e, op);
    x = clamp(b, x, is_natural ? 128 : 192);
    kp_value *rounder = kp_build_float(b, x->type, ROUNDER);
    kp_value *shifted = is_natural ? scale_add(b, x, M_LOG2E, rounder) : BINARY(FADD, x, rounder);
    kp_value *whole = BINARY(FSUB, shifted, rounder);
    if (is_natural) {
        kp_value *rest = scale_add(b, whole, LN2_HEAD - M_LN2, scale_add(b, whole, -LN2_HEAD, x));
        fraction = polynomial(b, rest, exp_terms, KP_COUNT_OF(exp_terms));
    } else {
        fraction = polynomial(b, BINARY(FSUB, x, whole), exp2_terms, KP_COUNT_OF(exp2_terms));
    }

    /* Two normal factors reach both overflow and the denormals, with one rounding. */
    uint64_t offset = kp_float_to_bits(KP_F32, ROUNDER - 2 * BIAS);
    kp_value *both = WITH_INT(SUB, bits_of(b, shifted), offset);
    kp_value *first = WITH_INT(USHR, both, 1);
    fraction = times_power_of_two(b, fraction, first);
    return times_power_of_two(b, fraction, BINARY(SUB, both, first));
}

/* For a positive, finite x. */
static kp_value *ordinary_log(kp_builder *b, kp_kind kind, kp_value *x)
{
    kp_value *is_tiny = IS_FLOAT(x, OLT, FLT_MIN);
    kp_value *bits = bits_of(b, SELECT(is_tiny, WITH_FLOAT(FMUL, x, 1 << FRACTION_BITS), x));
    kp_value *exponent =
        WITH_INT(SSHR, WITH_INT(SUB, bits, kp_float_to_bits(KP_F32, M_SQRT1_2)), FRACTION_BITS);
    kp_value *near_one =
        CAST(BITCAST, BINARY(SUB, bits, WITH_INT(SHL, exponent, FRACTION_BITS)), KP_F32);
    kp_value *f = WITH_FLOAT(FSUB, near_one, 1);
    kp_value *square = BINARY(FMUL, f, f);
    kp_value *natural = mul_add(b, polynomial(b, f, log_terms, KP_COUNT_OF(log_terms)), square, f);

    exponent = SELECT(is_tiny, WITH_INT(SUB, exponent, FRACTION_BITS), exponent);
    kp_value *whole = CAST(SIGNED_TO_FLOAT, exponent, KP_F32);
    if (kind == KP_OP_LOG2)
        return scale_add(b, natural, M_LOG2E, whole);
    return scale_add(b, whole, LN2_HEAD, scale_add(b, whole, M_LN2 - LN2_HEAD, natural));
}

kp_value *kp_expand_log(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);

    if (kp_type_element(x->type) != KP_F32)
        return kp_expand_math(e, op);
    kp_value *result = ordinary_log(b, op->kind, x);
    result = SELECT(IS_FLOAT(x, OLT, INFINITY), result, x);
    kp_value *pole = kp_build_float(b, x->type, -INFINITY);
    result = SELECT(IS_FLOAT(x, OEQ, 0), pole, result);
    kp_value *nan = kp_build_float(b, x->type, NAN);
    return SELECT(IS_FLOAT(x, OLT, 0), nan, result);
}

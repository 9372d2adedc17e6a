/* Multiply-add, and an exactly fused one for targets that lack it. Nothing here branches. */
#include "expand/formula.h"

#include <math.h>

kp_value *kp_expand_mul_add(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);
    kp_value *z = kp_operand(op, 2);

    if (kp_accepts(e, KP_OP_FMA, x->type))
        return kp_build_value(b, KP_OP_FMA, x->type, 0, KP_VALUES(x, y, z));
    kp_value *product = BINARY(FMUL, x, y);
    kp_value *sum = BINARY(FADD, product, z);
    product->op->flags = KP_FLAG_CONTRACT;
    sum->op->flags = KP_FLAG_CONTRACT;
    return sum;
}

/* The product is exact in the wider type. Rounding the sum to odd there makes the second rounding
 * harmless (Boldo and Melquiond, "Emulation of FMA and Correctly Rounded Sums", 2008). */
static kp_value *fuse_in_wider_type(kp_builder *b, const kp_op *op, kp_type wider)
{
    kp_value *x = CAST(FEXT, kp_operand(op, 0), wider);
    kp_value *y = CAST(FEXT, kp_operand(op, 1), wider);
    kp_value *z = CAST(FEXT, kp_operand(op, 2), wider);
    kp_value *product = BINARY(FMUL, x, y);
    kp_value *sum = BINARY(FADD, product, z);
    kp_value *z_part = BINARY(FSUB, sum, product);
    kp_value *product_lost = BINARY(FSUB, product, BINARY(FSUB, sum, z_part));
    kp_value *lost = BINARY(FADD, product_lost, BINARY(FSUB, z, z_part));

    kp_value *bits = bits_of(b, sum);
    kp_value *overshot =
        WITH_INT(USHR, BINARY(XOR, bits, bits_of(b, lost)), kp_type_bits(wider) - 1);
    kp_value *odd = CAST(BITCAST, WITH_INT(OR, BINARY(SUB, bits, overshot), 1), wider);
    return CAST(FTRUNCATE, SELECT(IS_FLOAT(lost, ONE, 0), odd, sum), op->results[0]->type);
}

/* An integer of two words, each as wide as the float. */
typedef struct wide {
    kp_value *high;
    kp_value *low;
} wide;

static wide wide_select(kp_builder *b, kp_value *condition, wide yes, wide no)
{
    kp_value *high = SELECT(condition, yes.high, no.high);
    return (wide){high, SELECT(condition, yes.low, no.low)};
}

static wide wide_add(kp_builder *b, wide x, wide y)
{
    kp_value *low = BINARY(ADD, x.low, y.low);
    kp_value *carry = CAST(ZEXT, IS(low, ULT, x.low), low->type);
    return (wide){BINARY(ADD, BINARY(ADD, x.high, y.high), carry), low};
}

static wide wide_negate_if(kp_builder *b, kp_value *condition, wide x)
{
    kp_value *zero = kp_build_zero(b, x.low->type);
    kp_value *high = BINARY(SUB, zero, BINARY(ADD, x.high, any_bit(b, x.low)));
    return wide_select(b, condition, (wide){high, BINARY(SUB, zero, x.low)}, x);
}

/* The top bit of each factor is clear, so the middle terms add without a carry. */
static wide wide_multiply(kp_builder *b, kp_value *x, kp_value *y)
{
    uint32_t half = kp_type_bits(x->type) / 2;
    kp_value *x_low = WITH_INT(AND, x, kp_low_bits(half));
    kp_value *y_low = WITH_INT(AND, y, kp_low_bits(half));
    kp_value *x_high = WITH_INT(USHR, x, half);
    kp_value *y_high = WITH_INT(USHR, y, half);
    kp_value *cross = BINARY(MUL, x_high, y_low);
    kp_value *middle = BINARY(ADD, cross, BINARY(MUL, x_low, y_high));
    kp_value *high = BINARY(MUL, x_high, y_high);
    wide outer = {high, BINARY(MUL, x_low, y_low)};
    kp_value *middle_high = WITH_INT(USHR, middle, half);

    return wide_add(b, outer, (wide){middle_high, WITH_INT(SHL, middle, half)});
}

/* Any bit that is shifted out sets the lowest bit. */
static wide wide_shift_right(kp_builder *b, wide x, kp_value *count)
{
    uint32_t width = kp_type_bits(count->type);
    kp_value *zero = kp_build_zero(b, count->type);

    count = WITH_INT(UMIN, count, 2 * width - 1);
    kp_value *far = IS_INT(count, UGE, width);
    kp_value *lost = SELECT(far, x.low, zero);
    x = wide_select(b, far, (wide){zero, x.high}, x);
    count = WITH_INT(AND, count, width - 1);

    /* Two shifts, because one by the whole width gives any value. */
    kp_value *rest = WITH_INT(XOR, count, width - 1);
    lost = BINARY(OR, lost, BINARY(SHL, WITH_INT(SHL, x.low, 1), rest));
    kp_value *low = BINARY(SHL, WITH_INT(SHL, x.high, 1), rest);
    low = BINARY(OR, low, BINARY(USHR, x.low, count));
    low = BINARY(OR, low, any_bit(b, lost));
    return (wide){BINARY(USHR, x.high, count), low};
}

/* The significand's top bit is the word's second. The exponent is biased, and may be negative. */
typedef struct unpacked {
    kp_value *bits;
    kp_value *significand;
    kp_value *exponent;
} unpacked;

static unpacked unpack(kp_builder *b, kp_value *x)
{
    uint32_t width = kp_type_bits(x->type);
    uint32_t fraction = fraction_bits(x->type);
    kp_value *bits = bits_of(b, x);
    kp_value *is_tiny = IS_INT(WITH_INT(AND, bits, infinity_bits(x->type)), EQ, 0);
    kp_value *normal = SELECT(is_tiny, bits_of(b, WITH_FLOAT(FMUL, x, ldexp(1, (int)width))), bits);
    kp_value *exponent = WITH_INT(USHR, WITH_INT(AND, normal, infinity_bits(x->type)), fraction);
    kp_value *significand =
        WITH_INT(OR, WITH_INT(AND, normal, kp_low_bits(fraction)), UINT64_C(1) << fraction);

    significand = WITH_INT(SHL, significand, width - 2 - fraction);
    return (unpacked){bits, significand, SELECT(is_tiny, WITH_INT(SUB, exponent, width), exponent)};
}

/* The bits of the float nearest to `x`, which is not zero. `exponent` is that of its third bit. */
static kp_value *pack(kp_builder *b, kp_type type, wide x, kp_value *exponent)
{
    uint32_t width = kp_type_bits(type);
    uint32_t fraction = fraction_bits(type);
    kp_value *zero = kp_build_zero(b, exponent->type);
    kp_value *is_short = IS(x.high, EQ, zero);

    x = wide_select(b, is_short, (wide){x.low, zero}, x);
    kp_value *count = UNARY(LEADING_ZEROS, x.high);
    exponent = SELECT(is_short, WITH_INT(SUB, exponent, width), exponent);
    exponent = WITH_INT(ADD, BINARY(SUB, exponent, count), 2);
    kp_value *top = BINARY(SHL, x.high, count);
    kp_value *rest = WITH_INT(XOR, count, width - 1);
    top = BINARY(OR, top, BINARY(USHR, WITH_INT(USHR, x.low, 1), rest));
    kp_value *lost = BINARY(SHL, x.low, count);
    lost = any_bit(b, BINARY(OR, lost, WITH_INT(AND, top, 1)));
    top = BINARY(OR, WITH_INT(USHR, top, 1), lost);

    /* The leading one, and a carry out of rounding, add themselves to the exponent field. */
    kp_value *field = WITH_INT(SMAX, exponent, 1);
    kp_value *dropped = WITH_INT(ADD, BINARY(SUB, field, exponent), width - 2 - fraction);
    kp_value *bits = shift_right_rounding(b, top, dropped);
    bits = BINARY(ADD, bits, WITH_INT(SHL, WITH_INT(SUB, field, 1), fraction));
    bits = SELECT(IS_INT(dropped, UGE, width), zero, bits);
    kp_value *infinity = kp_build_int(b, bits->type, infinity_bits(type));
    return SELECT(IS_INT(exponent, SGT, 2 * exponent_bias(type)), infinity, bits);
}

/* For finite operands, none of them zero. */
static kp_value *fuse_in_integers(kp_builder *b, const kp_op *op)
{
    kp_type type = op->results[0]->type;
    unpacked x = unpack(b, kp_operand(op, 0));
    unpacked y = unpack(b, kp_operand(op, 1));
    unpacked z = unpack(b, kp_operand(op, 2));
    kp_value *zero = kp_build_zero(b, x.bits->type);
    wide product = wide_multiply(b, x.significand, y.significand);
    wide addend = {WITH_INT(USHR, z.significand, 1), zero};
    kp_value *product_sign = BINARY(XOR, x.bits, y.bits);
    kp_value *exponent =
        WITH_INT(SUB, BINARY(ADD, x.exponent, y.exponent), exponent_bias(type) - 1);

    kp_value *product_leads = IS(exponent, SGT, z.exponent);
    wide leading = wide_select(b, product_leads, product, addend);
    wide trailing = wide_select(b, product_leads, addend, product);
    trailing = wide_shift_right(b, trailing, UNARY(ABS, BINARY(SUB, exponent, z.exponent)));
    trailing = wide_negate_if(b, IS_INT(BINARY(XOR, product_sign, z.bits), SLT, 0), trailing);
    wide sum = wide_add(b, leading, trailing);
    kp_value *sign = BINARY(XOR, SELECT(product_leads, product_sign, z.bits), sum.high);
    sum = wide_negate_if(b, IS(sum.high, SLT, zero), sum);

    kp_value *bits = pack(b, type, sum, SELECT(product_leads, exponent, z.exponent));
    bits = BINARY(OR, bits, WITH_INT(AND, sign, sign_bit(type)));
    return CAST(BITCAST, SELECT(IS(BINARY(OR, sum.high, sum.low), EQ, zero), zero, bits), type);
}

static kp_value *is_finite_nonzero(kp_builder *b, kp_value *x)
{
    kp_value *magnitude = UNARY(FABS, x);
    kp_value *is_finite = IS_FLOAT(magnitude, OLT, INFINITY);
    return BINARY(AND, is_finite, IS_FLOAT(magnitude, OGT, 0));
}

kp_value *kp_expand_fma(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);
    kp_value *z = kp_operand(op, 2);
    kp_type element = kp_type_element(x->type);
    bool has_f64 = kp_has_feature(e, KP_FEATURE_F64);

    if (element == KP_F16 || (element == KP_BF16 && !has_f64))
        return fuse_in_wider_type(b, op, KP_F32);
    if (element != KP_F64 && has_f64)
        return fuse_in_wider_type(b, op, KP_F64);

    kp_value *product = BINARY(FMUL, x, y);
    kp_value *special = SELECT(IS_FLOAT(z, OEQ, 0), product, z);
    kp_value *result = fuse_in_integers(b, op);
    result = SELECT(is_finite_nonzero(b, z), result, special);
    kp_value *x_is_ordinary = is_finite_nonzero(b, x);
    kp_value *is_ordinary = BINARY(AND, x_is_ordinary, is_finite_nonzero(b, y));
    return SELECT(is_ordinary, result, BINARY(FADD, product, z));
}

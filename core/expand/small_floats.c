/* f16 and bf16: arithmetic in f32, and exact conversions in integer code. */
#include "expand/formula.h"

/* f32 has over twice the digits of either, so rounding twice gives the correctly rounded sum,
 * product, quotient and square root. */
kp_value *kp_expand_in_f32(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_type type = op->results[0]->type;
    kp_op *wider = kp_build_op(b, op->kind, op->operand_count, NULL);

    *b = kp_before(wider);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *x = kp_operand(op, i);
        kp_op_set_operand(wider, i, is_small_float(x->type) ? CAST(FEXT, x, KP_F32) : x);
    }
    *b = kp_before(op);
    wider->flags = op->flags;
    wider->immediate = op->immediate;
    if (!is_small_float(type))
        return kp_op_add_result(wider, type);
    return CAST(FTRUNCATE, kp_op_add_result(wider, shaped_like(op->results[0], KP_F32)), type);
}

static kp_value *f32_bits_of_f16(kp_builder *b, kp_value *bits)
{
    uint32_t shift = fraction_bits(KP_F32) - fraction_bits(KP_F16);
    uint64_t rebias = (exponent_bias(KP_F32) - exponent_bias(KP_F16)) << fraction_bits(KP_F32);
    kp_value *magnitude = WITH_INT(AND, bits, sign_bit(KP_F16) - 1);
    kp_value *moved = WITH_INT(SHL, magnitude, shift);
    kp_value *tiny =
        bits_of(b, WITH_FLOAT(FMUL, CAST(SIGNED_TO_FLOAT, magnitude, KP_F32), 0x1p-24));
    kp_value *special = WITH_INT(OR, moved, infinity_bits(KP_F32));
    kp_value *result = WITH_INT(ADD, moved, rebias);

    result = SELECT(IS_INT(magnitude, ULT, UINT64_C(1) << fraction_bits(KP_F16)), tiny, result);
    result = SELECT(IS_INT(magnitude, UGE, infinity_bits(KP_F16)), special, result);
    return BINARY(OR, result, WITH_INT(SHL, WITH_INT(AND, bits, sign_bit(KP_F16)), 16));
}

kp_value *kp_expand_small_extend(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *bits = CAST(ZEXT, bits_of(b, x), KP_I32);

    bits = kp_type_element(x->type) == KP_F16 ? f32_bits_of_f16(b, bits) : WITH_INT(SHL, bits, 16);
    kp_value *single = CAST(BITCAST, bits, KP_F32);
    return single->type == op->results[0]->type ? single : CAST(FEXT, single, KP_F64);
}

/* The nearest denormal of type `to`, for a magnitude of type `from` that is below its normals. */
static kp_value *round_to_denormal(kp_builder *b, kp_value *magnitude, kp_type from, kp_type to)
{
    uint32_t fraction = fraction_bits(from);
    uint64_t limit = exponent_bias(from) - exponent_bias(to) + 1 + fraction - fraction_bits(to);
    kp_value *significand =
        WITH_INT(OR, WITH_INT(AND, magnitude, kp_low_bits(fraction)), UINT64_C(1) << fraction);
    kp_value *exponent = WITH_INT(USHR, magnitude, fraction);
    kp_value *count = BINARY(SUB, kp_build_int(b, magnitude->type, limit), exponent);

    return shift_right_rounding(b, significand, WITH_INT(UMIN, count, fraction + 2));
}

kp_value *kp_expand_small_truncate(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_type from = kp_operand(op, 0)->type;
    kp_type to = op->results[0]->type;
    uint32_t dropped = fraction_bits(from) - fraction_bits(to);
    uint64_t rebias = (exponent_bias(from) - exponent_bias(to)) << fraction_bits(from);
    kp_value *bits = bits_of(b, kp_operand(op, 0));
    kp_value *magnitude = WITH_INT(AND, bits, sign_bit(from) - 1);
    kp_value *count = kp_build_int(b, bits->type, dropped);
    kp_value *result = shift_right_rounding(b, WITH_INT(SUB, magnitude, rebias), count);

    if (rebias) {
        uint64_t least_normal = rebias + (UINT64_C(1) << fraction_bits(from));
        kp_value *denormal = round_to_denormal(b, magnitude, from, to);
        result = WITH_INT(UMIN, result, infinity_bits(to));
        result = SELECT(IS_INT(magnitude, ULT, least_normal), denormal, result);
    }
    uint64_t quiet = infinity_bits(to) | UINT64_C(1) << (fraction_bits(to) - 1);
    kp_value *nan = kp_build_int(b, bits->type, quiet);
    result = SELECT(IS_INT(magnitude, UGT, infinity_bits(from)), nan, result);
    kp_value *sign = WITH_INT(AND, WITH_INT(USHR, bits, kp_type_bits(from) - 16), sign_bit(to));
    return CAST(BITCAST, CAST(TRUNCATE, BINARY(OR, result, sign), KP_I16), to);
}

/* Rounds the integer to odd at f32's precision, which makes the step through f32 exact. */
kp_value *kp_expand_int_to_bf16(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    uint32_t width = kp_type_bits(x->type);
    uint32_t digits = fraction_bits(KP_F32) + 1;

    if (width <= digits)
        return kp_expand_in_f32(e, op);
    kp_value *magnitude = op->kind == KP_OP_SIGNED_TO_FLOAT ? UNARY(ABS, x) : x;
    kp_value *zeros = WITH_INT(UMIN, UNARY(LEADING_ZEROS, magnitude), width - digits);
    kp_value *mask = BINARY(USHR, kp_build_int(b, x->type, kp_low_bits(width - digits)), zeros);
    /* Adding the mask carries into the lowest bit that is kept, if any lower one is set. */
    kp_value *odd = BINARY(OR, x, BINARY(ADD, BINARY(AND, x, mask), mask));
    odd = BINARY(AND, odd, kp_build_not(b, mask));
    return CAST(FTRUNCATE, convert(b, op->kind, odd, KP_F32), KP_BF16);
}

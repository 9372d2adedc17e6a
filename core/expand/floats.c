/* Float signs, extremes and roundings. */
#include "expand/formula.h"

#include <math.h>

kp_value *kp_expand_negate(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);

    return CAST(BITCAST, WITH_INT(XOR, bits_of(b, x), sign_bit(x->type)), x->type);
}

/* math.absf and math.copysign */
kp_value *kp_expand_sign(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_type type = op->results[0]->type;
    kp_value *bits = WITH_INT(AND, bits_of(b, kp_operand(op, 0)), ~sign_bit(type));

    if (op->kind == KP_OP_COPYSIGN)
        bits = BINARY(OR, bits, WITH_INT(AND, bits_of(b, kp_operand(op, 1)), sign_bit(type)));
    return CAST(BITCAST, bits, type);
}

/* A NaN loses to a number. */
kp_value *kp_expand_min_max_number(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);
    kp_value *wins = op->kind == KP_OP_FMIN ? IS(x, FLOAT_OLT, y) : IS(x, FLOAT_OGT, y);

    return SELECT(BINARY(OR, wins, IS(y, FLOAT_UNO, y)), x, y);
}

/* A NaN wins, and -0 is less than +0. */
kp_value *kp_expand_minimum_maximum(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);
    bool is_minimum = op->kind == KP_OP_FMINIMUM;
    kp_value *x_bits = bits_of(b, x);
    kp_value *merged = kp_build_binary(b, is_minimum ? KP_OP_OR : KP_OP_AND, x_bits, bits_of(b, y));
    kp_value *tie = CAST(BITCAST, merged, x->type);
    kp_value *sum = BINARY(FADD, x, y);
    kp_value *result = SELECT(is_minimum ? IS(x, FLOAT_OLT, y) : IS(x, FLOAT_OGT, y), x, y);

    result = SELECT(IS(x, FLOAT_OEQ, y), tie, result);
    return SELECT(IS(x, FLOAT_UNO, y), sum, result);
}

/* From this magnitude up, every float is whole. */
static double first_whole(kp_type type)
{
    return ldexp(1, (int)fraction_bits(type));
}

/* math.trunc and math.roundeven */
kp_value *kp_expand_whole(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *magnitude = UNARY(FABS, x);
    double limit = first_whole(x->type);
    kp_value *whole;

    if (op->kind == KP_OP_ROUND_TO_EVEN) {
        whole = WITH_FLOAT(FSUB, WITH_FLOAT(FADD, magnitude, limit), limit);
    } else {
        kp_type integer = kp_type_bits(x->type) == 64 ? KP_I64 : KP_I32;
        whole = CAST(SIGNED_TO_FLOAT, CAST(FLOAT_TO_SIGNED, magnitude, integer), x->type);
    }
    whole = BINARY(COPYSIGN, whole, x);
    return SELECT(IS_FLOAT(magnitude, OLT, limit), whole, x);
}

kp_value *kp_expand_floor_ceil(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *whole = UNARY(ROUND_TO_ZERO, x);
    bool is_floor = op->kind == KP_OP_FLOOR;
    kp_value *missed = is_floor ? IS(whole, FLOAT_OGT, x) : IS(whole, FLOAT_OLT, x);

    return SELECT(missed, WITH_FLOAT(FADD, whole, is_floor ? -1 : 1), whole);
}

kp_value *kp_expand_round(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *whole = UNARY(ROUND_TO_ZERO, x);
    kp_value *away = BINARY(FADD, whole, BINARY(COPYSIGN, kp_build_float(b, x->type, 1), x));

    return SELECT(IS_FLOAT(UNARY(FABS, BINARY(FSUB, x, whole)), OGE, 0.5), away, whole);
}

kp_value *kp_expand_rsqrt(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);

    if (is_small_float(x->type))
        return kp_expand_in_f32(e, op);
    kp_value *root = UNARY(SQRT, x);
    kp_value *result = BINARY(FDIV, kp_build_float(b, x->type, 1), root);
    root->op->flags = op->flags;
    result->op->flags = op->flags;
    return result;
}

/* Integer minimum, maximum, magnitude and bit counts. */
#include "expand/formula.h"

kp_value *kp_expand_min_max(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);
    bool is_signed = op->kind == KP_OP_SMIN || op->kind == KP_OP_SMAX;
    kp_value *less = is_signed ? IS(x, SLT, y) : IS(x, ULT, y);

    return op->kind == KP_OP_SMIN || op->kind == KP_OP_UMIN ? SELECT(less, x, y)
                                                            : SELECT(less, y, x);
}

kp_value *kp_expand_abs(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *negated = BINARY(SUB, kp_build_zero(b, x->type), x);

    return SELECT(IS_INT(x, SLT, 0), negated, x);
}

/* Runs of `width` ones and `width` zeros in turn, the ones lowest: 0x55..., 0x33..., 0x0f... */
static uint64_t stripes(uint32_t width)
{
    return UINT64_MAX / ((UINT64_C(1) << width) + 1);
}

kp_value *kp_expand_population(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    uint32_t bits = kp_type_bits(x->type);

    for (uint32_t width = 1; width < 8 && width < bits; width *= 2) {
        kp_value *low = WITH_INT(AND, x, stripes(width));
        x = BINARY(ADD, low, WITH_INT(AND, WITH_INT(USHR, x, width), stripes(width)));
    }
    /* Each byte now holds its own count, and the product sums them in the top one. */
    return bits <= 8 ? x : WITH_INT(USHR, WITH_INT(MUL, x, UINT64_MAX / 255), bits - 8);
}

kp_value *kp_expand_leading_zeros(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);

    for (uint32_t width = 1; width < kp_type_bits(x->type); width *= 2)
        x = BINARY(OR, x, WITH_INT(USHR, x, width));
    return UNARY(POPULATION, kp_build_not(b, x));
}

kp_value *kp_expand_trailing_zeros(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);
    kp_value *below = WITH_INT(SUB, x, 1);

    return UNARY(POPULATION, BINARY(AND, below, kp_build_not(b, x)));
}

kp_value *kp_expand_reverse_bits(kp_expansion *e, kp_op *op)
{
    kp_builder *b = e->b;
    kp_value *x = kp_operand(op, 0);

    for (uint32_t width = 1; width < kp_type_bits(x->type); width *= 2) {
        kp_value *raised = WITH_INT(SHL, WITH_INT(AND, x, stripes(width)), width);
        x = BINARY(OR, raised, WITH_INT(AND, WITH_INT(USHR, x, width), stripes(width)));
    }
    return x;
}

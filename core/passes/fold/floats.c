/* Rules for floats. Unless a flag allows more, they hold for every input in IEEE arithmetic. */
#include "passes/fold/fold.h"

#include <math.h>

static bool is_number(const kp_value *value, double number)
{
    return kp_is_constant(value) && kp_has_bits(value, kp_float_to_bits(value->type, number));
}

static kp_value *negation_of(const kp_value *value)
{
    return kp_defined_by(value, KP_OP_FNEG) ? kp_operand(value->op, 0) : NULL;
}

static bool fold_to_binary(kp_folder *f, kp_op *op, kp_kind kind, kp_value *x, kp_value *y)
{
    return kp_fold_to(f, op, kp_with_flags(kp_build_binary(f->b, kind, x, y), op->flags));
}

static bool fold_to_negation(kp_folder *f, kp_op *op, kp_value *x)
{
    return kp_fold_to(f, op, kp_with_flags(kp_build_unary(f->b, KP_OP_FNEG, x), op->flags));
}

static bool simplify_sum(kp_folder *f, kp_op *op)
{
    /* Adding +0 would turn -0 into +0. */
    if (is_number(kp_operand(op, 1), -0.0))
        return kp_fold_to(f, op, kp_operand(op, 0));
    for (uint32_t i = 0; i < 2; i++) {
        kp_value *negated = negation_of(kp_operand(op, i));
        if (negated)
            return fold_to_binary(f, op, KP_OP_FSUB, kp_operand(op, 1 - i), negated);
    }
    return false;
}

static bool simplify_difference(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);

    if (is_number(x, -0.0))
        return fold_to_negation(f, op, y);
    if (!kp_is_constant(y) && !negation_of(y))
        return false;
    return fold_to_binary(f, op, KP_OP_FADD, x, kp_build_unary(f->b, KP_OP_FNEG, y));
}

static bool simplify_product(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);
    kp_value *y = kp_operand(op, 1);

    if (is_number(y, 1))
        return kp_fold_to(f, op, x);
    if (is_number(y, -1))
        return fold_to_negation(f, op, x);
    if (!negation_of(x) || (!kp_is_constant(y) && !negation_of(y)))
        return false;
    return fold_to_binary(f, op, op->kind, negation_of(x), kp_build_unary(f->b, KP_OP_FNEG, y));
}

/* A device may flush any other number to zero. */
static bool is_normal_in(kp_type type, double number)
{
    double held = kp_float_from_bits(type, kp_float_to_bits(type, number));
    int least_exponent = kp_type_bits(type) == 64 ? -1022 : -126;

    if (kp_type_element(type) == KP_F16)
        least_exponent = -14;
    return isnormal(held) && ilogb(held) >= least_exponent;
}

static bool multiply_by_reciprocal(kp_folder *f, kp_op *op)
{
    kp_type type = kp_result_type(op);
    uint64_t bits;
    int exponent;

    if (!kp_value_as_uint(kp_operand(op, 1), &bits))
        return false;
    double divisor = kp_float_from_bits(type, bits);
    if (!is_normal_in(type, divisor) || !is_normal_in(type, 1 / divisor))
        return false;
    if (fabs(frexp(divisor, &exponent)) != 0.5 && !(op->flags & KP_FLAG_RECIPROCAL))
        return false;
    return fold_to_binary(f, op, KP_OP_FMUL, kp_operand(op, 0),
                          kp_build_float(f->b, type, 1 / divisor));
}

static bool negates_twice(kp_folder *f, kp_op *op)
{
    kp_value *x = negation_of(kp_operand(op, 0));
    return x && kp_fold_to(f, op, x);
}

/* The op drops its first operand's sign. */
static bool ignore_sign(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_operand(op, 0)->op;

    (void)f;
    if (!inner ||
        (inner->kind != KP_OP_FNEG && inner->kind != KP_OP_FABS && inner->kind != KP_OP_COPYSIGN))
        return false;
    kp_op_set_operand(op, 0, kp_operand(inner, 0));
    return true;
}

static bool has_equal_operands(kp_folder *f, kp_op *op)
{
    return kp_operand(op, 0) == kp_operand(op, 1) && kp_fold_to(f, op, kp_operand(op, 0));
}

static bool simplify_multiply_add(kp_folder *f, kp_op *op)
{
    if (is_number(kp_operand(op, 1), 1))
        return fold_to_binary(f, op, KP_OP_FADD, kp_operand(op, 0), kp_operand(op, 2));
    if (is_number(kp_operand(op, 1), -1))
        return fold_to_binary(f, op, KP_OP_FSUB, kp_operand(op, 2), kp_operand(op, 0));
    return is_number(kp_operand(op, 2), -0.0) &&
           fold_to_binary(f, op, KP_OP_FMUL, kp_operand(op, 0), kp_operand(op, 1));
}

static bool simplify_power(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);

    if (is_number(kp_operand(op, 1), 1))
        return kp_fold_to(f, op, x);
    return is_number(kp_operand(op, 1), 2) && fold_to_binary(f, op, KP_OP_FMUL, x, x);
}

kp_fold_rules kp_fold_floats = {
    [KP_OP_FADD] = {simplify_sum},
    [KP_OP_FSUB] = {simplify_difference},
    [KP_OP_FMUL] = {simplify_product},
    [KP_OP_FDIV] = {simplify_product, multiply_by_reciprocal},
    [KP_OP_FNEG] = {negates_twice},
    [KP_OP_FABS] = {ignore_sign},
    [KP_OP_COPYSIGN] = {has_equal_operands, ignore_sign},
    [KP_OP_FMIN] = {has_equal_operands},
    [KP_OP_FMAX] = {has_equal_operands},
    [KP_OP_FMINIMUM] = {has_equal_operands},
    [KP_OP_FMAXIMUM] = {has_equal_operands},
    [KP_OP_FMA] = {simplify_multiply_add},
    [KP_OP_MUL_ADD] = {simplify_multiply_add},
    [KP_OP_POW] = {simplify_power},
};

/* Rules for integer sums, products, quotients and extremes. Constants move outward and merge. */
#include "passes/fold/fold.h"

static bool adds_zero(kp_folder *f, kp_op *op)
{
    return kp_has_bits(kp_operand(op, 1), 0) && kp_fold_to(f, op, kp_operand(op, 0));
}

static bool scales_by_unit(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);

    if (kp_has_bits(kp_operand(op, 1), 1))
        return kp_fold_to(f, op, x);
    if (!kp_has_bits(kp_operand(op, 1), UINT64_MAX))
        return false;
    kp_value *negated = kp_build_binary(f->b, KP_OP_SUB, kp_build_zero(f->b, x->type), x);
    return kp_fold_to(f, op, kp_with_flags(negated, op->flags & KP_FLAG_NO_SIGNED_WRAP));
}

/* (x op a) op b is x op (a op b). */
static bool merge_constants(kp_folder *f, kp_op *op)
{
    uint64_t constants[2];
    uint64_t merged;
    const kp_op *inner = kp_defined_with_constant(kp_operand(op, 0), op->kind, &constants[0]);

    if (!inner || !kp_value_as_uint(kp_operand(op, 1), &constants[1]) ||
        !kp_op_evaluate(op, constants, &merged))
        return false;
    uint32_t flags = op->flags & inner->flags;
    if (flags)
        flags &= kp_facts_no_wrap(op->kind, kp_fold_facts(f, inner, 1), kp_fold_facts(f, op, 1));
    kp_value *result = kp_build_binary_int(f->b, op->kind, kp_operand(inner, 0), merged);
    return kp_fold_to(f, op, kp_with_flags(result, flags));
}

/* The flag that stays when a constant is added in place of being subtracted. */
static uint32_t flags_after_negating(const kp_op *op, uint64_t constant)
{
    bool is_least = constant == UINT64_C(1) << (kp_type_bits(kp_result_type(op)) - 1);
    return is_least ? 0 : op->flags & KP_FLAG_NO_SIGNED_WRAP;
}

static bool subtracts_constant(kp_folder *f, kp_op *op)
{
    uint64_t constant;

    if (!kp_value_as_uint(kp_operand(op, 1), &constant))
        return false;
    kp_value *sum = kp_build_binary_int(f->b, KP_OP_ADD, kp_operand(op, 0), -constant);
    return kp_fold_to(f, op, kp_with_flags(sum, flags_after_negating(op, constant)));
}

/* x - x, (x + y) - y and x - (x - y). */
static bool cancel_difference(kp_folder *f, kp_op *op)
{
    kp_value *left = kp_operand(op, 0);
    kp_value *right = kp_operand(op, 1);
    const kp_op *sum = kp_defined_by(left, KP_OP_ADD);
    const kp_op *difference = kp_defined_by(right, KP_OP_SUB);

    if (left == right)
        return kp_fold_to_int(f, op, 0);
    for (uint32_t i = 0; sum && i < 2; i++) {
        if (kp_operand(sum, i) == right)
            return kp_fold_to(f, op, kp_operand(sum, 1 - i));
    }
    return difference && kp_are_equal(kp_operand(difference, 0), left) &&
           kp_fold_to(f, op, kp_operand(difference, 1));
}

/* (x - y) + y and (0 - y) + x. */
static bool cancel_sum(kp_folder *f, kp_op *op)
{
    for (uint32_t i = 0; i < 2; i++) {
        const kp_op *difference = kp_defined_by(kp_operand(op, i), KP_OP_SUB);
        kp_value *other = kp_operand(op, 1 - i);
        if (!difference)
            continue;
        if (kp_operand(difference, 1) == other)
            return kp_fold_to(f, op, kp_operand(difference, 0));
        if (!kp_has_bits(kp_operand(difference, 0), 0) || kp_is_constant(other))
            continue;
        kp_value *result = kp_build_binary(f->b, KP_OP_SUB, other, kp_operand(difference, 1));
        uint32_t flags = op->flags & difference->flags & KP_FLAG_NO_SIGNED_WRAP;
        return kp_fold_to(f, op, kp_with_flags(result, flags));
    }
    return false;
}

/* An index narrower than a pointer is worth more with its promise not to wrap than with its
 * constant outside. The rules for addresses can still take such a one apart. */
static bool loses_promise(const kp_op *op, uint32_t flags)
{
    return (op->flags & ~flags & KP_FLAG_NO_SIGNED_WRAP) && kp_type_bits(kp_result_type(op)) < 64;
}

/* (x + c) + y is (x + y) + c, and likewise for a difference. */
static bool move_constant_out_of_sum(kp_folder *f, kp_op *op)
{
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t constant;
        const kp_op *inner = kp_defined_with_constant(kp_operand(op, i), KP_OP_ADD, &constant);
        if (!inner || !kp_is_used_once(inner->results[0]) || kp_is_constant(kp_operand(op, 1 - i)))
            continue;

        kp_value *terms[] = {kp_operand(op, 0), kp_operand(op, 1)};
        terms[i] = kp_operand(inner, 0);
        bool negates = op->kind == KP_OP_SUB && i == 1;
        uint32_t exact = kp_facts_no_wrap(op->kind, kp_facts_of(f->ranges, terms[0]),
                                          kp_facts_of(f->ranges, terms[1]));
        if (op->kind == KP_OP_ADD)
            exact |= KP_FLAG_NO_UNSIGNED_WRAP; /* a part of a sum is no greater than the whole */
        uint32_t flags = op->flags & inner->flags & exact;
        if (negates)
            flags &= flags_after_negating(op, constant);
        if (loses_promise(op, flags))
            continue;

        kp_value *rest = kp_with_flags(kp_build_binary(f->b, op->kind, terms[0], terms[1]), flags);
        kp_value *sum = kp_build_binary_int(f->b, KP_OP_ADD, rest, negates ? -constant : constant);
        return kp_fold_to(f, op, kp_with_flags(sum, flags));
    }
    return false;
}

/* (x + a) * b is x * b + a * b, and likewise for a shift. */
static bool move_constant_out_of_product(kp_folder *f, kp_op *op)
{
    uint64_t constants[2];
    uint64_t scaled;
    const kp_op *inner = kp_defined_with_constant(kp_operand(op, 0), KP_OP_ADD, &constants[0]);

    if (!inner || !kp_is_used_once(inner->results[0]) ||
        !kp_value_as_uint(kp_operand(op, 1), &constants[1]) ||
        !kp_op_evaluate(op, constants, &scaled))
        return false;

    kp_facts factor = kp_fold_facts(f, op, 1);
    uint32_t flags = op->flags & inner->flags &
                     kp_facts_no_wrap(op->kind, kp_fold_facts(f, inner, 0), factor) &
                     kp_facts_no_wrap(op->kind, kp_fold_facts(f, inner, 1), factor);
    if (loses_promise(op, flags))
        return false;
    kp_value *rest = kp_build_binary(f->b, op->kind, kp_operand(inner, 0), kp_operand(op, 1));
    return kp_fold_to(f, op,
                      kp_with_flags(kp_build_binary_int(f->b, KP_OP_ADD, rest, scaled), flags));
}

static bool divide_without_signs(kp_folder *f, kp_op *op)
{
    if (kp_fold_facts(f, op, 0).as_signed.low < 0 || kp_fold_facts(f, op, 1).as_signed.low < 0)
        return false;
    op->kind = op->kind == KP_OP_SDIV ? KP_OP_UDIV : KP_OP_UREM;
    return true;
}

static bool divide_by_power_of_two(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);
    uint64_t divisor;

    if (!kp_value_as_uint(kp_operand(op, 1), &divisor) || __builtin_popcountll(divisor) != 1)
        return false;
    if (op->kind == KP_OP_UREM)
        return kp_fold_to(f, op, kp_build_binary_int(f->b, KP_OP_AND, x, divisor - 1));
    return kp_fold_to(f, op, kp_build_binary_int(f->b, KP_OP_USHR, x, kp_trailing_ones(~divisor)));
}

static bool remainder_of_smaller(kp_folder *f, kp_op *op)
{
    return kp_facts_prove(kp_fold_facts(f, op, 0), KP_ULT, kp_fold_facts(f, op, 1)) &&
           kp_fold_to(f, op, kp_operand(op, 0));
}

static bool divide_in_32_bits(kp_folder *f, kp_op *op)
{
    kp_facts x = kp_fold_facts(f, op, 0);
    kp_facts y = kp_fold_facts(f, op, 1);
    bool is_signed = op->kind == KP_OP_SDIV || op->kind == KP_OP_SREM;
    kp_interval limits = is_signed ? kp_signed_limits(32) : kp_unsigned_limits(32);

    if (x.bits != 64 || !kp_interval_within(is_signed ? x.as_signed : x.as_unsigned, limits) ||
        !kp_interval_within(is_signed ? y.as_signed : y.as_unsigned, limits))
        return false;
    if (is_signed && x.as_signed.low == INT32_MIN && y.as_signed.low < 0)
        return false;

    kp_type narrow = kp_int_type_like(kp_result_type(op), 32);
    kp_value *dividend = kp_build_resize(f->b, kp_operand(op, 0), narrow, is_signed);
    kp_value *divisor = kp_build_resize(f->b, kp_operand(op, 1), narrow, is_signed);
    kp_value *result = kp_build_binary(f->b, op->kind, dividend, divisor);
    return kp_fold_to(f, op, kp_build_resize(f->b, result, kp_result_type(op), is_signed));
}

static bool decide_extreme(kp_folder *f, kp_op *op)
{
    uint32_t wins = op->kind == KP_OP_SMIN || op->kind == KP_OP_SMAX ? KP_SLE : KP_ULE;

    if (op->kind == KP_OP_SMAX || op->kind == KP_OP_UMAX)
        wins = kp_predicate_swapped(KP_OP_COMPARE, wins);
    for (uint32_t i = 0; i < 2; i++) {
        if (kp_operand(op, 0) == kp_operand(op, 1) ||
            kp_facts_prove(kp_fold_facts(f, op, i), wins, kp_fold_facts(f, op, 1 - i)))
            return kp_fold_to(f, op, kp_operand(op, i));
    }
    return false;
}

static bool is_never_negative(kp_folder *f, kp_op *op)
{
    return kp_fold_facts(f, op, 0).as_signed.low >= 0 && kp_fold_to(f, op, kp_operand(op, 0));
}

kp_fold_rules kp_fold_integers = {
    [KP_OP_ADD] = {adds_zero, merge_constants, cancel_sum, move_constant_out_of_sum},
    [KP_OP_SUB] = {subtracts_constant, cancel_difference, move_constant_out_of_sum},
    [KP_OP_MUL] = {scales_by_unit, merge_constants, move_constant_out_of_product},
    [KP_OP_SDIV] = {scales_by_unit, divide_without_signs, divide_in_32_bits},
    [KP_OP_UDIV] = {divide_by_power_of_two, divide_in_32_bits},
    [KP_OP_SREM] = {divide_without_signs, divide_in_32_bits},
    [KP_OP_UREM] = {remainder_of_smaller, divide_by_power_of_two, divide_in_32_bits},
    [KP_OP_AND] = {merge_constants},
    [KP_OP_OR] = {merge_constants},
    [KP_OP_XOR] = {adds_zero, merge_constants},
    [KP_OP_SHL] = {adds_zero, move_constant_out_of_product},
    [KP_OP_SSHR] = {adds_zero},
    [KP_OP_USHR] = {adds_zero},
    [KP_OP_SMIN] = {decide_extreme, merge_constants},
    [KP_OP_SMAX] = {decide_extreme, merge_constants},
    [KP_OP_UMIN] = {decide_extreme, merge_constants},
    [KP_OP_UMAX] = {decide_extreme, merge_constants},
    [KP_OP_ABS] = {is_never_negative},
};

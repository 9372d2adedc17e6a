/* Rules for comparisons and selects. */
#include "passes/fold/fold.h"

static bool compares_with_itself(kp_folder *f, kp_op *op)
{
    uint32_t outcomes = kp_predicate_outcomes(op->kind, (uint32_t)op->immediate);

    return kp_operand(op, 0) == kp_operand(op, 1) &&
           kp_fold_to_int(f, op, (outcomes & KP_OUTCOME_EQUAL) != 0);
}

/* A truth value, perhaps extended, against a constant. */
static bool compare_truth_value(kp_folder *f, kp_op *op)
{
    kp_value *left = kp_operand(op, 0);
    const kp_op *extension = kp_extension_of(left);
    kp_value *truth = extension ? kp_operand(extension, 0) : left;
    uint64_t operands[2] = {0};
    uint64_t if_false;
    uint64_t if_true;

    if (kp_type_bits(truth->type) != 1 || !kp_value_as_uint(kp_operand(op, 1), &operands[1]) ||
        !kp_op_evaluate(op, operands, &if_false))
        return false;
    operands[0] = kp_defined_by(left, KP_OP_SEXT) ? kp_low_bits(kp_type_bits(left->type)) : 1;
    if (!kp_op_evaluate(op, operands, &if_true))
        return false;
    if (if_true == if_false)
        return kp_fold_to_int(f, op, if_true);
    return kp_fold_to(f, op, if_true ? truth : kp_build_not(f->b, truth));
}

/* Structured jumps select a number and then test it. */
static bool compare_each_arm(kp_folder *f, kp_op *op)
{
    const kp_op *select = kp_defined_by(kp_operand(op, 0), KP_OP_SELECT);
    kp_value *constant = kp_operand(op, 1);

    if (!select || !kp_is_constant(constant))
        return false;
    int constant_arms =
        kp_is_constant(kp_operand(select, 1)) + kp_is_constant(kp_operand(select, 2));
    if (constant_arms + kp_is_used_once(select->results[0]) < 2)
        return false;
    kp_value *yes =
        kp_build_compare(f->b, (uint32_t)op->immediate, kp_operand(select, 1), constant);
    kp_value *no = kp_build_compare(f->b, (uint32_t)op->immediate, kp_operand(select, 2), constant);
    return kp_fold_to(f, op, kp_build_select(f->b, kp_operand(select, 0), yes, no));
}

/* x + a == b is x == b - a. */
static bool move_constant_across(kp_folder *f, kp_op *op)
{
    uint64_t addend;
    uint64_t other;
    const kp_op *sum = kp_defined_with_constant(kp_operand(op, 0), KP_OP_ADD, &addend);

    if (op->immediate > KP_NE || !sum || !kp_is_used_once(sum->results[0]) ||
        !kp_value_as_uint(kp_operand(op, 1), &other))
        return false;
    return kp_fold_to(
        f, op,
        kp_build_compare_int(f->b, (uint32_t)op->immediate, kp_operand(sum, 0), other - addend));
}

static bool compare_in_32_bits(kp_folder *f, kp_op *op)
{
    kp_type type = kp_operand(op, 0)->type;
    uint32_t predicate = (uint32_t)op->immediate;

    if (!kp_type_is_int(type) || kp_type_bits(type) != 64)
        return false;
    kp_interval both = kp_facts_join(kp_fold_facts(f, op, 0), kp_fold_facts(f, op, 1)).as_signed;
    bool is_signed = kp_interval_within(both, kp_signed_limits(32));
    if ((!is_signed && !kp_interval_within(both, kp_unsigned_limits(32))) ||
        !kp_fold_narrows_freely(kp_operand(op, 0), 32) ||
        !kp_fold_narrows_freely(kp_operand(op, 1), 32))
        return false;

    if (!is_signed && predicate >= KP_SLT && predicate <= KP_SGE)
        predicate += KP_ULT - KP_SLT;
    kp_value *x = kp_build_resize(f->b, kp_operand(op, 0), kp_int_type_like(type, 32), is_signed);
    kp_value *y = kp_build_resize(f->b, kp_operand(op, 1), x->type, is_signed);
    return kp_fold_to(f, op, kp_build_compare(f->b, predicate, x, y));
}

static bool ignores_operands(kp_folder *f, kp_op *op)
{
    return (op->immediate == KP_FLOAT_FALSE || op->immediate == KP_FLOAT_TRUE) &&
           kp_fold_to_int(f, op, op->immediate == KP_FLOAT_TRUE);
}

static bool decide_select(kp_folder *f, kp_op *op)
{
    const kp_value *condition = kp_operand(op, 0);
    kp_value *yes = kp_operand(op, 1);
    kp_value *no = kp_operand(op, 2);

    if (kp_is_constant(condition))
        return kp_fold_to(f, op, kp_has_bits(condition, 1) ? yes : no);
    if (kp_are_equal(yes, no) || kp_defined_by(no, KP_OP_UNDEFINED))
        return kp_fold_to(f, op, yes);
    return kp_defined_by(yes, KP_OP_UNDEFINED) && kp_fold_to(f, op, no);
}

static bool select_on_complement(kp_folder *f, kp_op *op)
{
    kp_value *condition = kp_complement_of(kp_operand(op, 0));

    return condition &&
           kp_fold_to(f, op,
                      kp_build_select(f->b, condition, kp_operand(op, 2), kp_operand(op, 1)));
}

/* An arm that selects on the same condition, or that is the condition. */
static bool decide_arms(kp_folder *f, kp_op *op)
{
    const kp_value *condition = kp_operand(op, 0);

    for (uint32_t i = 1; i <= 2; i++) {
        const kp_op *inner = kp_defined_by(kp_operand(op, i), KP_OP_SELECT);
        if (kp_operand(op, i) == condition)
            kp_op_set_operand(op, i, kp_build_int(f->b, condition->type, i == 1));
        else if (inner && kp_operand(inner, 0) == condition)
            kp_op_set_operand(op, i, kp_operand(inner, i));
        else
            continue;
        return true;
    }
    return false;
}

static bool select_as_logic(kp_folder *f, kp_op *op)
{
    kp_value *condition = kp_operand(op, 0);
    kp_type type = kp_result_type(op);

    if (!kp_type_is_int(type) || kp_type_lanes(type) != kp_type_lanes(condition->type))
        return false;
    if (kp_has_bits(kp_operand(op, 1), 1) && kp_has_bits(kp_operand(op, 2), 0))
        return kp_fold_to(f, op, kp_build_resize(f->b, condition, type, false));

    for (uint32_t i = 1; i <= 2 && type == condition->type; i++) {
        if (!kp_is_constant(kp_operand(op, i)))
            continue;
        bool is_true = kp_has_bits(kp_operand(op, i), 1);
        kp_value *gate = is_true == (i == 1) ? condition : kp_build_not(f->b, condition);
        kp_kind kind = is_true ? KP_OP_OR : KP_OP_AND;
        return kp_fold_to(f, op, kp_build_binary(f->b, kind, gate, kp_operand(op, 3 - i)));
    }
    return false;
}

static bool select_as_extreme(kp_folder *f, kp_op *op)
{
    const kp_op *test = kp_defined_by(kp_operand(op, 0), KP_OP_COMPARE);
    kp_type type = kp_result_type(op);

    if (!f->makes_min_max || !test || test->immediate <= KP_NE || !kp_type_is_int(type) ||
        kp_operand(test, 0)->type != type)
        return false;

    for (uint32_t i = 0; i < 2; i++) {
        if (!kp_are_equal(kp_operand(test, i), kp_operand(op, 1)) ||
            !kp_are_equal(kp_operand(test, 1 - i), kp_operand(op, 2)))
            continue;
        bool if_less =
            kp_predicate_outcomes(test->kind, (uint32_t)test->immediate) & KP_OUTCOME_LESS;
        kp_kind kind = if_less == (i == 0) ? KP_OP_SMIN : KP_OP_SMAX;
        if (test->immediate >= KP_ULT)
            kind = kind == KP_OP_SMIN ? KP_OP_UMIN : KP_OP_UMAX;
        return (!f->legal.target || kp_accepts(&f->legal, kind, type)) &&
               kp_fold_to(f, op, kp_build_binary(f->b, kind, kp_operand(op, 1), kp_operand(op, 2)));
    }
    return false;
}

kp_fold_rules kp_fold_compares = {
    [KP_OP_COMPARE] = {compares_with_itself, compare_truth_value, compare_each_arm,
                       move_constant_across, compare_in_32_bits},
    [KP_OP_FCOMPARE] = {ignores_operands},
    [KP_OP_SELECT] = {decide_select, select_on_complement, decide_arms, select_as_logic,
                      select_as_extreme},
};

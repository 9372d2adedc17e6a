/* Rules for bitwise logic and shifts. */
#include "passes/fold/fold.h"

/* One operand of an `and` or `or` changes no bit of the other. */
static bool drop_redundant_operand(kp_folder *f, kp_op *op)
{
    for (uint32_t i = 0; i < 2; i++) {
        kp_facts kept = kp_fold_facts(f, op, i);
        kp_facts other = kp_fold_facts(f, op, 1 - i);
        uint64_t same = op->kind == KP_OP_AND ? kept.zeros | other.ones : kept.ones | other.zeros;
        if (same == kp_low_bits(kept.bits))
            return kp_fold_to(f, op, kp_operand(op, i));
    }
    return false;
}

static bool has_operand(const kp_op *op, const kp_value *value)
{
    return op && (kp_operand(op, 0) == value || kp_operand(op, 1) == value);
}

/* x & x, x & ~x, x & (x & y) and x & (x | y), and their duals. */
static bool absorb(kp_folder *f, kp_op *op)
{
    kp_kind dual = op->kind == KP_OP_AND ? KP_OP_OR : KP_OP_AND;

    for (uint32_t i = 0; i < 2; i++) {
        kp_value *x = kp_operand(op, i);
        kp_value *other = kp_operand(op, 1 - i);
        if (x == other || has_operand(kp_defined_by(other, dual), x))
            return kp_fold_to(f, op, x);
        if (has_operand(kp_defined_by(other, op->kind), x))
            return kp_fold_to(f, op, other);
        if (kp_complement_of(other) == x)
            return kp_fold_to_int(f, op, op->kind == KP_OP_AND ? 0 : UINT64_MAX);
    }
    return false;
}

/* x ^ x and x ^ (x ^ y). */
static bool cancel_xor(kp_folder *f, kp_op *op)
{
    if (kp_operand(op, 0) == kp_operand(op, 1))
        return kp_fold_to_int(f, op, 0);
    for (uint32_t i = 0; i < 2; i++) {
        const kp_value *x = kp_operand(op, i);
        const kp_op *inner = kp_defined_by(kp_operand(op, 1 - i), KP_OP_XOR);
        if (has_operand(inner, x))
            return kp_fold_to(f, op, kp_operand(inner, kp_operand(inner, 0) == x));
    }
    return false;
}

static bool invert_comparison(kp_folder *f, kp_op *op)
{
    const kp_value *inverted = kp_complement_of(op->results[0]);
    const kp_op *test = inverted ? inverted->op : NULL;

    if (!test || (test->kind != KP_OP_COMPARE && test->kind != KP_OP_FCOMPARE) ||
        !kp_is_used_once(inverted))
        return false;
    uint32_t predicate = kp_predicate_inverse(test->kind, (uint32_t)test->immediate);
    return kp_fold_to(f, op,
                      kp_build_compare(f->b, predicate, kp_operand(test, 0), kp_operand(test, 1)));
}

/* Strides and addresses are read from sums. */
static bool add_disjoint_bits(kp_folder *f, kp_op *op)
{
    kp_facts x = kp_fold_facts(f, op, 0);

    if ((x.zeros | kp_fold_facts(f, op, 1).zeros) != kp_low_bits(x.bits))
        return false;
    op->kind = KP_OP_ADD;
    op->flags = KP_WRAP_FLAGS;
    return true;
}

static bool extend_low_word(kp_folder *f, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);

    if (kp_type_bits(x->type) != 64 || !kp_has_bits(kp_operand(op, 1), UINT32_MAX) ||
        !kp_fold_narrows_freely(x, 32))
        return false;
    kp_value *low = kp_build_resize(f->b, x, kp_int_type_like(x->type, 32), false);
    return kp_fold_to(f, op, kp_build_resize(f->b, low, x->type, false));
}

static bool merge_shifts(kp_folder *f, kp_op *op)
{
    uint32_t bits = kp_type_bits(kp_result_type(op));
    uint64_t first;
    uint64_t second;
    const kp_op *inner = kp_defined_with_constant(kp_operand(op, 0), op->kind, &first);

    if (!inner || !kp_value_as_uint(kp_operand(op, 1), &second) || first >= bits ||
        second >= bits - first)
        return false;
    kp_value *shifted = kp_build_binary_int(f->b, op->kind, kp_operand(inner, 0), first + second);
    return kp_fold_to(f, op, kp_with_flags(shifted, op->flags & inner->flags));
}

/* (x << n) >> n keeps the low bits. */
static bool mask_shifted_back(kp_folder *f, kp_op *op)
{
    uint32_t bits = kp_type_bits(kp_result_type(op));
    uint64_t amount;
    const kp_op *left = kp_defined_with_constant(kp_operand(op, 0), KP_OP_SHL, &amount);

    if (!left || amount >= bits || !kp_has_bits(kp_operand(op, 1), amount))
        return false;
    uint64_t mask = kp_low_bits(bits - (uint32_t)amount);
    return kp_fold_to(f, op, kp_build_binary_int(f->b, KP_OP_AND, kp_operand(left, 0), mask));
}

/* LLVM writes sext(trunc(x) + c) as ((x << n) + (c << n)) >> n, and shifts back by less to scale
 * it. */
static bool extend_shifted_back(kp_folder *f, kp_op *op)
{
    kp_type type = kp_result_type(op);
    uint64_t addend = 0;
    uint64_t up;
    uint64_t down;
    const kp_op *sum = kp_defined_with_constant(kp_operand(op, 0), KP_OP_ADD, &addend);
    const kp_op *left = kp_defined_with_constant(kp_operand(sum ? sum : op, 0), KP_OP_SHL, &up);

    if (!left || !kp_value_as_uint(kp_operand(op, 1), &down) || up == 0 || down > up || up >= 63 ||
        up >= kp_type_bits(type) - 1)
        return false;
    uint32_t kept = kp_type_bits(type) - (uint32_t)up;
    if (!kp_type_int(kept) || (addend & kp_low_bits((uint32_t)up)))
        return false;

    kp_value *low = kp_build_resize(f->b, kp_operand(left, 0), kp_int_type_like(type, kept), true);
    low = kp_build_binary_int(f->b, KP_OP_ADD, low, addend >> up);
    kp_value *extended = kp_build_resize(f->b, low, type, true);
    return kp_fold_to(f, op, kp_build_binary_int(f->b, KP_OP_SHL, extended, up - down));
}

kp_fold_rules kp_fold_bits = {
    [KP_OP_AND] = {drop_redundant_operand, absorb, extend_low_word},
    [KP_OP_OR] = {drop_redundant_operand, absorb, add_disjoint_bits},
    [KP_OP_XOR] = {cancel_xor, invert_comparison},
    [KP_OP_SHL] = {merge_shifts},
    [KP_OP_SSHR] = {merge_shifts, extend_shifted_back},
    [KP_OP_USHR] = {merge_shifts, mask_shifted_back},
};

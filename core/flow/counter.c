/* Recognises invariants and counters in an scf.while. */
#include "flow/counter.h"

/* How many ops are looked at behind one value. */
enum { LARGEST_INVARIANT = 48 };

kp_value *kp_negated(const kp_value *condition)
{
    const kp_op *op = kp_defined_by(condition, KP_OP_XOR);
    uint64_t bits;

    return op && kp_value_as_uint(kp_operand(op, 1), &bits) && bits ? kp_operand(op, 0) : NULL;
}

bool kp_is_plain(const kp_op *op)
{
    return op->region_count == 0 && !kp_has_trait(op, KP_TRAIT_TERMINATOR) && !kp_op_effects(op);
}

static bool is_outside(const kp_op *loop, const kp_value *value)
{
    return !kp_region_defines(loop->regions[0], value) &&
           !kp_region_defines(loop->regions[1], value);
}

static bool is_invariant(const kp_op *loop, kp_value *value, int *fuel)
{
    value = kp_while_source(loop, value);
    if (is_outside(loop, value))
        return true;
    if (!value->op || !kp_is_plain(value->op) || --*fuel < 0)
        return false;
    for (uint32_t i = 0; i < value->op->operand_count; i++) {
        if (!is_invariant(loop, kp_operand(value->op, i), fuel))
            return false;
    }
    return true;
}

bool kp_is_invariant(const kp_op *loop, kp_value *value)
{
    int fuel = LARGEST_INVARIANT;
    return is_invariant(loop, value, &fuel);
}

kp_value *kp_hoist_invariant(kp_op *loop, kp_value *value)
{
    kp_builder b = kp_before(loop);

    value = kp_while_source(loop, value);
    if (is_outside(loop, value))
        return value;
    for (uint32_t i = 0; i < value->op->operand_count; i++)
        kp_op_set_operand(value->op, i, kp_hoist_invariant(loop, kp_operand(value->op, i)));
    kp_build_move(&b, value->op);
    return value;
}

kp_value *kp_counter_step(const kp_op *loop, const kp_value *counter, const kp_value *next)
{
    const kp_op *op = next->op;

    if (!op || (op->kind != KP_OP_ADD && op->kind != KP_OP_SUB))
        return NULL;
    for (uint32_t side = 0; side < (op->kind == KP_OP_ADD ? 2 : 1); side++) {
        kp_value *step = kp_while_source(loop, kp_operand(op, 1 - side));
        if (kp_while_source(loop, kp_operand(op, side)) == counter && kp_is_invariant(loop, step))
            return step;
    }
    return NULL;
}

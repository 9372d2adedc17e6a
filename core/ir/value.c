/* Values and their uses. */
#include "ir/ir.h"

kp_value *kp_value_create(kp_ir *ir, kp_type type)
{
    kp_value *value = kp_arena_allocate(ir->arena, 1, sizeof *value);
    value->type = type;
    value->id = ir->value_limit++;
    value->attributes.ir = ir;
    return value;
}

kp_type kp_value_type(const kp_value *value)
{
    return value->type;
}

void kp_value_set_type(kp_value *value, kp_type type)
{
    value->type = type;
}

uint32_t kp_value_id(const kp_value *value)
{
    return value->id;
}

kp_op *kp_value_op(const kp_value *value)
{
    return value->op;
}

kp_region *kp_value_region(const kp_value *value)
{
    return value->op ? value->op->parent : value->region;
}

uint32_t kp_value_index(const kp_value *value)
{
    return value->index;
}

kp_attributes *kp_value_attributes(const kp_value *value)
{
    return (kp_attributes *)&value->attributes;
}

bool kp_value_as_uint(const kp_value *value, uint64_t *bits)
{
    if (kp_defined_by(value, KP_OP_BROADCAST))
        value = kp_operand(value->op, 0);
    if (!kp_defined_by(value, KP_OP_CONSTANT))
        return false;
    *bits = value->op->immediate;
    return true;
}

bool kp_value_as_int(const kp_value *value, int64_t *number)
{
    uint64_t bits;

    if (!kp_value_as_uint(value, &bits))
        return false;
    *number = kp_sign_extend(bits, kp_type_bits(value->type));
    return true;
}

void kp_value_replace_uses(kp_value *value, kp_value *replacement)
{
    while (value != replacement && value->uses)
        kp_op_set_operand(value->uses->op, kp_use_index(value->uses), replacement);
}

kp_use *kp_value_first_use(const kp_value *value)
{
    return value->uses;
}

kp_use *kp_use_next(const kp_use *use)
{
    return use->next;
}

kp_op *kp_use_op(const kp_use *use)
{
    return use->op;
}

uint32_t kp_use_index(const kp_use *use)
{
    return (uint32_t)(use - use->op->operands);
}

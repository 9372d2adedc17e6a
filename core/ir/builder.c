/* The builder's cursor, and making, moving and copying any op. */
#include "ir/ir.h"

kp_builder *kp_builder_create(kp_ir *ir)
{
    kp_builder *b = kp_arena_allocate(ir->arena, 1, sizeof *b);
    b->region = &ir->body;
    return b;
}

void kp_builder_before(kp_builder *b, kp_op *op)
{
    *b = kp_before(op);
}

void kp_builder_after(kp_builder *b, kp_op *op)
{
    *b = kp_after(op);
}

void kp_builder_at_start(kp_builder *b, kp_region *region)
{
    b->region = region;
    b->before = region->first;
}

void kp_builder_at_end(kp_builder *b, kp_region *region)
{
    b->region = region;
    b->before = NULL;
}

void kp_builder_set_location(kp_builder *b, kp_location location)
{
    b->location = location;
}

static void insert(kp_builder *b, kp_op *op)
{
    op->parent = b->region;
    op->next = b->before;
    op->previous = b->before ? b->before->previous : b->region->last;
    *(op->previous ? &op->previous->next : &b->region->first) = op;
    *(op->next ? &op->next->previous : &b->region->last) = op;
}

kp_op *kp_build_op(kp_builder *b, kp_kind kind, uint32_t count, kp_value *const *operands)
{
    kp_ir *ir = b->region->ir;
    kp_op *op = kp_arena_allocate(ir->arena, 1, sizeof *op);

    op->kind = kind;
    op->attributes.ir = ir;
    op->location = b->location;
    op->operands = kp_arena_allocate(ir->arena, kp_ir_capacity(count), sizeof(kp_use));
    op->operand_count = count;
    for (uint32_t i = 0; i < count; i++)
        kp_op_set_operand(op, i, operands ? operands[i] : NULL);
    insert(b, op);
    return op;
}

kp_value *kp_build_value(kp_builder *b, kp_kind kind, kp_type type, uint64_t immediate,
                         uint32_t count, kp_value *const *operands)
{
    kp_op *op = kp_build_op(b, kind, count, operands);
    op->immediate = immediate;
    return kp_op_add_result(op, type);
}

void kp_build_move(kp_builder *b, kp_op *op)
{
    if (b->before == op) {
        b->before = op->next;
        return;
    }
    kp_op_unlink(op);
    insert(b, op);
}

void kp_build_splice(kp_builder *b, kp_region *region)
{
    while (region->first && !kp_has_trait(region->first, KP_TRAIT_TERMINATOR))
        kp_build_move(b, region->first);
}

static void clone_region(kp_region *to, const kp_region *from, kp_map *values)
{
    /* An op with no location keeps none, so that a copy prints as its original does. */
    kp_builder b = {.region = to};

    for (uint32_t i = 0; i < from->argument_count; i++) {
        kp_value *argument =
            kp_region_add_argument(to, kp_type_carry(to->ir, from->arguments[i]->type));
        kp_attributes_copy(&argument->attributes, &from->arguments[i]->attributes);
        kp_map_set(values, from->arguments[i], argument);
    }
    KP_EACH_OP (op, from)
        kp_build_clone(&b, op, values);
}

static kp_location carry_location(kp_ir *to, const kp_op *op)
{
    if (to == kp_op_ir(op))
        return op->location;
    return kp_location_make(to, kp_location_file(kp_op_ir(op), op->location),
                            kp_location_line(op->location), kp_location_column(op->location));
}

kp_op *kp_build_clone(kp_builder *b, const kp_op *op, kp_map *values)
{
    kp_op *clone = kp_build_op(b, op->kind, op->operand_count, NULL);

    clone->flags = op->flags;
    clone->immediate = op->immediate;
    if (op->location)
        clone->location = carry_location(b->region->ir, op);
    if (op->symbol)
        kp_op_set_symbol(clone, op->symbol);
    kp_attributes_copy(&clone->attributes, &op->attributes);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *mapped = kp_map_get(values, kp_operand(op, i));
        kp_op_set_operand(clone, i, mapped ? mapped : kp_operand(op, i));
    }
    for (uint32_t i = 0; i < op->region_count; i++)
        clone_region(kp_op_add_region(clone), op->regions[i], values);
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_map_set(values, op->results[i],
                   kp_op_add_result(clone, kp_type_carry(b->region->ir, op->results[i]->type)));
    return clone;
}

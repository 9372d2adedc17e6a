/* Ops: reading them, changing their operands and results, and erasing them. */
#include "ir/ir.h"

#include <string.h>

kp_kind kp_op_kind(const kp_op *op)
{
    return op->kind;
}

const char *kp_op_name(const kp_op *op)
{
    return op->kind == KP_OP_FOREIGN && op->symbol ? op->symbol : kp_op_table[op->kind].name;
}

bool kp_op_is(const kp_op *op, const char *name)
{
    return strcmp(kp_op_name(op), name) == 0;
}

kp_ir *kp_op_ir(const kp_op *op)
{
    return op->attributes.ir;
}

kp_region *kp_op_parent(const kp_op *op)
{
    return op->parent;
}

kp_op *kp_op_next(const kp_op *op)
{
    return op->next;
}

kp_op *kp_op_previous(const kp_op *op)
{
    return op->previous;
}

kp_location kp_op_location(const kp_op *op)
{
    return op->location;
}

uint32_t kp_op_flags(const kp_op *op)
{
    return op->flags;
}

void kp_op_set_flags(kp_op *op, uint32_t flags)
{
    op->flags = flags;
}

uint64_t kp_op_immediate(const kp_op *op)
{
    return op->immediate;
}

void kp_op_set_immediate(kp_op *op, uint64_t immediate)
{
    op->immediate = immediate;
}

const char *kp_op_symbol(const kp_op *op)
{
    return op->symbol;
}

void kp_op_set_symbol(kp_op *op, const char *symbol)
{
    kp_ir *ir = kp_op_ir(op);

    op->symbol = kp_arena_copy(ir->arena, symbol, strlen(symbol));
    if (op->kind == KP_OP_FUNCTION || op->kind == KP_OP_GLOBAL)
        kp_map_insert(ir->symbols, symbol, strlen(symbol), op);
}

kp_attributes *kp_op_attributes(const kp_op *op)
{
    return (kp_attributes *)&op->attributes;
}

uint32_t kp_op_effects(const kp_op *op)
{
    uint32_t effects = kp_op_table[op->kind].traits & KP_TRAIT_EFFECTS;

    if (op->flags & KP_FLAG_VOLATILE)
        effects |= KP_EFFECT_READS | KP_EFFECT_WRITES;
    for (uint32_t i = 0; i < op->region_count; i++)
        effects |= kp_region_effects(op->regions[i]);
    return effects;
}

uint32_t kp_op_operand_count(const kp_op *op)
{
    return op->operand_count;
}

kp_value *kp_op_operand(const kp_op *op, uint32_t index)
{
    return kp_operand(op, index);
}

void kp_op_set_operand(kp_op *op, uint32_t index, kp_value *value)
{
    kp_use *use = &op->operands[index];

    if (use->value) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
    }
    *use = (kp_use){.value = value, .op = op};
    if (!value)
        return;
    use->next = value->uses;
    use->link = &value->uses;
    if (use->next)
        use->next->link = &use->next;
    value->uses = use;
}

/* The lists of uses point into the array, so each use is linked afresh. */
static void move_operands(kp_op *op, uint32_t capacity)
{
    kp_use *from = op->operands;
    kp_use *to = kp_arena_allocate(kp_op_ir(op)->arena, capacity, sizeof *to);

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *value = from[i].value;
        op->operands = from;
        kp_op_set_operand(op, i, NULL);
        op->operands = to;
        kp_op_set_operand(op, i, value);
    }
    op->operands = to;
}

void kp_op_add_operand(kp_op *op, kp_value *value)
{
    if (op->operand_count == kp_ir_capacity(op->operand_count))
        move_operands(op, kp_ir_capacity(op->operand_count + 1));
    kp_op_set_operand(op, op->operand_count++, value);
}

void kp_op_remove_operand(kp_op *op, uint32_t index)
{
    for (uint32_t i = index; i + 1 < op->operand_count; i++)
        kp_op_set_operand(op, i, kp_operand(op, i + 1));
    kp_op_set_operand(op, --op->operand_count, NULL);
}

uint32_t kp_op_result_count(const kp_op *op)
{
    return op->result_count;
}

kp_value *kp_op_result(const kp_op *op, uint32_t index)
{
    return op->results[index];
}

kp_value *kp_op_add_result(kp_op *op, kp_type type)
{
    kp_value *result = kp_value_create(kp_op_ir(op), type);
    result->op = op;
    result->index = op->result_count;
    op->results = kp_ir_grow(kp_op_ir(op), op->results, op->result_count, sizeof(kp_value *));
    op->results[op->result_count++] = result;
    return result;
}

void kp_op_remove_result(kp_op *op, uint32_t index)
{
    op->result_count--;
    for (uint32_t i = index; i < op->result_count; i++) {
        op->results[i] = op->results[i + 1];
        op->results[i]->index = i;
    }
}

uint32_t kp_op_region_count(const kp_op *op)
{
    return op->region_count;
}

kp_region *kp_op_region(const kp_op *op, uint32_t index)
{
    return op->regions[index];
}

kp_region *kp_op_add_region(kp_op *op)
{
    kp_region *region = kp_region_create(kp_op_ir(op));
    region->owner = op;
    op->regions = kp_ir_grow(kp_op_ir(op), op->regions, op->region_count, sizeof(kp_region *));
    op->regions[op->region_count++] = region;
    return region;
}

bool kp_op_contains(const kp_op *outer, const kp_op *inner)
{
    while (inner && inner != outer)
        inner = inner->parent ? inner->parent->owner : NULL;
    return inner != NULL;
}

bool kp_op_is_cold(const kp_op *op)
{
    for (; op->kind != KP_OP_FUNCTION; op = op->parent->owner) {
        const kp_op *owner = op->parent->owner;
        if (op->parent != owner->regions[0] && kp_attribute_has(&owner->attributes, "kp.likely"))
            return true;
    }
    return false;
}

kp_op *kp_op_function(const kp_op *op)
{
    kp_op *outer = op->parent->owner;
    while (outer && outer->kind != KP_OP_FUNCTION)
        outer = outer->parent->owner;
    return outer;
}

int kp_op_pointer_index(const kp_op *op)
{
    switch (op->kind) {
    case KP_OP_LOAD:
    case KP_OP_MASKED_LOAD:
    case KP_OP_GATHER:
    case KP_OP_ATOMIC:
    case KP_OP_COMPARE_EXCHANGE:
    case KP_OP_MATRIX_LOAD:
    case KP_OP_MATRIX_STORE:
    case KP_OP_FRAGMENT_LOAD:
    case KP_OP_FRAGMENT_STORE:
        return 0;
    case KP_OP_STORE:
    case KP_OP_MASKED_STORE:
    case KP_OP_SCATTER:
        return 1;
    default:
        return -1;
    }
}

void kp_op_unlink(kp_op *op)
{
    if (!op->parent)
        return;
    *(op->previous ? &op->previous->next : &op->parent->first) = op->next;
    *(op->next ? &op->next->previous : &op->parent->last) = op->previous;
    op->parent = NULL;
    op->previous = NULL;
    op->next = NULL;
}

void kp_op_erase(kp_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        while (op->regions[i]->last)
            kp_op_erase(op->regions[i]->last);
    }
    while (op->operand_count > 0)
        kp_op_set_operand(op, --op->operand_count, NULL);
    kp_op_unlink(op);
}

void kp_op_replace(kp_op *op, kp_value *value)
{
    kp_value_replace_uses(op->results[0], value);
    kp_op_erase(op);
}

kp_status kp_op_fail(const kp_op *op, kp_error **error, kp_status status, const char *format, ...)
{
    while (!op->location && op->parent && op->parent->owner)
        op = op->parent->owner;

    kp_text *message = kp_text_create();
    va_list list;
    va_start(list, format);
    kp_text_format_list(message, format, list);
    va_end(list);
    kp_fail_at(error, status, kp_location_file(kp_op_ir(op), op->location),
               kp_location_line(op->location), kp_location_column(op->location), "%s",
               kp_text_data(message));
    kp_text_free(message);
    return status;
}

bool kp_op_is_kernel(const kp_op *op)
{
    return op->kind == KP_OP_FUNCTION && kp_attribute_has(&op->attributes, "kp.kernel");
}

bool kp_op_is_program(const kp_op *op)
{
    return op->kind == KP_OP_FUNCTION && kp_attribute_has(&op->attributes, "kp.program");
}

bool kp_kernel_fixed_block(const kp_op *kernel, uint32_t block[3])
{
    size_t count;
    const int64_t *shape = kp_attribute_ints(&kernel->attributes, "kp.block", &count);
    bool fixed = shape && count == 3;

    for (int i = 0; i < 3; i++)
        block[i] = fixed ? (uint32_t)shape[i] : 0;
    return fixed;
}

/* Tells memory accesses apart by their spaces, the objects they point into, and their offsets. */
#include "analysis/alias.h"

#include <string.h>

enum { MAX_STEPS = 32 };

typedef enum object_kind {
    OBJECT_UNKNOWN,
    OBJECT_PARAMETER,
    OBJECT_GLOBAL,
    OBJECT_PRIVATE,
    OBJECT_DYNAMIC_SHARED,
} object_kind;

bool kp_is_plain_access(const kp_op *op)
{
    return kp_op_pointer_index(op) >= 0 && !(op->flags & KP_FLAG_VOLATILE) &&
           !kp_has_trait(op, KP_EFFECT_CONVERGENT) &&
           kp_has_trait(op, KP_EFFECT_READS) != kp_has_trait(op, KP_EFFECT_WRITES);
}

bool kp_clobbers_all_memory(const kp_op *op)
{
    return op->kind != KP_OP_EACH_THREAD && !kp_is_plain_access(op) &&
           (kp_has_trait(op, KP_EFFECT_READS | KP_EFFECT_WRITES) || (op->flags & KP_FLAG_VOLATILE));
}

static bool derives_pointer(const kp_op *op)
{
    return op && (op->kind == KP_OP_ADDRESS || op->kind == KP_OP_SPACE_CAST ||
                  op->kind == KP_OP_BROADCAST);
}

/* The first value of a pointer that an scf.for only steps, or NULL. */
static const kp_value *start_of_stepped(const kp_value *pointer)
{
    const kp_op *loop = pointer->op ? pointer->op : pointer->region->owner;

    if (!loop || loop->kind != KP_OP_FOR || !loop->parent)
        return NULL;
    uint32_t index = pointer->op ? pointer->index : pointer->index - 1;
    const kp_value *next = kp_operand(loop->regions[0]->last, index);
    for (int i = 0; i < MAX_STEPS && derives_pointer(next->op); i++)
        next = kp_operand(next->op, 0);
    return next == loop->regions[0]->arguments[index + 1] ? kp_operand(loop, KP_FOR_BOUNDS + index)
                                                          : NULL;
}

kp_access kp_access_of(kp_op *op)
{
    const kp_value *pointer = kp_operand(op, (uint32_t)kp_op_pointer_index(op));
    const kp_value *data = op->result_count ? op->results[0] : kp_operand(op, 0);
    kp_access access = {op, pointer, pointer, 0, 0, kp_type_space(pointer->type)};
    int64_t index;

    if (!kp_type_lanes(pointer->type))
        access.size = kp_type_bytes(data->type);
    for (int i = 0; i < MAX_STEPS && kp_defined_by(access.base, KP_OP_ADDRESS) &&
                    kp_value_as_int(kp_operand(access.base->op, 1), &index);
         i++) {
        access.offset += (uint64_t)index * access.base->op->immediate;
        access.base = kp_operand(access.base->op, 0);
    }
    for (int i = 0; i < MAX_STEPS; i++) {
        const kp_op *source = access.root->op;
        const kp_value *earlier =
            derives_pointer(source) ? kp_operand(source, 0) : start_of_stepped(access.root);
        if (!earlier)
            break;
        access.root = earlier;
        if (access.space == KP_SPACE_GENERIC)
            access.space = kp_type_space(earlier->type);
    }
    return access;
}

bool kp_access_is_constant(const kp_access *access)
{
    const kp_op *source = access->root->op;

    if (access->space == KP_SPACE_CONSTANT)
        return true;
    return source && source->kind == KP_OP_ADDRESS_OF &&
           kp_attribute_has(&kp_ir_find(kp_op_ir(source), source->symbol)->attributes, "read_only");
}

static object_kind object_of(const kp_value *root)
{
    if (!root->op)
        return root->region->owner->kind == KP_OP_FUNCTION ? OBJECT_PARAMETER : OBJECT_UNKNOWN;
    switch (root->op->kind) {
    case KP_OP_ARGUMENT:
        return OBJECT_PARAMETER;
    case KP_OP_ADDRESS_OF:
        return OBJECT_GLOBAL;
    case KP_OP_PRIVATE:
        return OBJECT_PRIVATE;
    case KP_OP_DYNAMIC_SHARED:
        return OBJECT_DYNAMIC_SHARED;
    default:
        return OBJECT_UNKNOWN;
    }
}

static bool is_restricted(const kp_value *root)
{
    return root->op ? kp_attribute_has(&root->op->attributes, "no_alias")
                    : kp_attribute_has(&root->attributes, "kp.no_alias");
}

static bool are_distinct_objects(const kp_value *x, const kp_value *y)
{
    object_kind left = object_of(x);
    object_kind right = object_of(y);

    if (x == y || left == OBJECT_UNKNOWN || right == OBJECT_UNKNOWN)
        return false;
    if (left == OBJECT_PRIVATE || right == OBJECT_PRIVATE)
        return true;
    if (left == OBJECT_PARAMETER && right == OBJECT_PARAMETER &&
        (!x->op != !y->op || (x->op && x->op->immediate == y->op->immediate)))
        return false;
    if (left == OBJECT_PARAMETER || right == OBJECT_PARAMETER)
        return is_restricted(x) || is_restricted(y);
    return left != right || (left == OBJECT_GLOBAL && strcmp(x->op->symbol, y->op->symbol) != 0);
}

bool kp_may_alias(const kp_access *x, const kp_access *y)
{
    if (x->space != y->space && x->space != KP_SPACE_GENERIC && y->space != KP_SPACE_GENERIC)
        return false;
    if (kp_access_is_constant(x) || kp_access_is_constant(y))
        return false;
    if (x->base == y->base && x->size && y->size)
        return y->offset - x->offset < x->size || x->offset - y->offset < y->size;
    return !are_distinct_objects(x->root, y->root);
}

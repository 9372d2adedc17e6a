/* Turns StableHLO's control flow into scf, with as much of it in scalars of the host as can be. */
#include "stablehlo/decompose.h"

bool kp_tensor_is_uniform(const kp_value *tensor)
{
    const kp_op *constant = kp_defined_by(tensor, KP_OP_HLO_CONSTANT);
    return constant ? kp_constant_is_splat(constant, &(uint64_t){0})
                    : kp_defined_by(tensor, KP_OP_HLO_SPLAT) != NULL;
}

bool kp_keeps_uniform(const kp_op *op)
{
    switch (op->kind) {
    case KP_OP_HLO_BROADCAST_IN_DIM:
    case KP_OP_HLO_RESHAPE:
    case KP_OP_HLO_TRANSPOSE:
    case KP_OP_HLO_REVERSE:
    case KP_OP_HLO_SLICE:
        return true;
    case KP_OP_HLO_BITCAST:
        return SHAPE(0).count == kp_shape_of(op->results[0]).count;
    default:
        return kp_is_tensor_op(op) && kp_tensor_info_of(op->kind)->elements;
    }
}

kp_value *kp_scalar_of(kp_builder *b, kp_value *tensor)
{
    kp_type element = kp_tensor_element(tensor->type);
    uint64_t bits;

    if (!kp_tensor_is_uniform(tensor))
        return kp_build_value(b, KP_OP_HLO_READ, element, 0, 1, &tensor);
    if (tensor->op->kind == KP_OP_HLO_SPLAT)
        return kp_operand(tensor->op, 0);
    kp_constant_is_splat(tensor->op, &bits);
    return kp_build_int(b, element, bits);
}

void kp_make_scalar(kp_builder *b, kp_value *value)
{
    kp_value *splat = kp_build_value(b, KP_OP_HLO_SPLAT, value->type, 0, 1, NULL);

    kp_value_replace_uses(value, splat);
    kp_op_set_operand(splat->op, 0, value);
    value->type = kp_tensor_element(value->type);
}

bool kp_drop_unchanged_carries(kp_op *op, void *unused)
{
    (void)unused;
    for (uint32_t i = op->kind == KP_OP_HLO_WHILE ? op->operand_count : 0; i-- > 0;) {
        kp_region *body = op->regions[1];
        kp_value *next = kp_operand(body->last, i);
        if (next != body->arguments[i] && next != kp_operand(op, i))
            continue;
        kp_op_remove_operand(body->last, i);
        for (int part = 0; part < 2; part++) {
            kp_value_replace_uses(op->regions[part]->arguments[i], kp_operand(op, i));
            kp_region_remove_argument(op->regions[part], i);
        }
        kp_value_replace_uses(op->results[i], kp_operand(op, i));
        kp_op_remove_result(op, i);
        kp_op_remove_operand(op, i);
    }
    return false;
}

static bool is_one_integer(const kp_value *value)
{
    return kp_type_is_int(kp_tensor_element(value->type)) && kp_tensor_count(value->type) == 1;
}

/* A bound that lies on the device is read once, not at each trip. */
static void read_bounds(kp_op *loop)
{
    kp_builder b = kp_before(loop);
    kp_region *head = loop->regions[0];

    KP_EACH_OP (op, head) {
        for (uint32_t i = 0; kp_keeps_uniform(op) && i < op->operand_count; i++) {
            kp_value *x = kp_operand(op, i);
            if (kp_value_region(x) == head || !is_one_integer(x) || kp_tensor_is_uniform(x))
                continue;
            kp_value *bound = kp_scalar_of(&b, x);
            kp_op_set_operand(op, i, kp_build_value(&b, KP_OP_HLO_SPLAT, x->type, 0, 1, &bound));
        }
    }
}

/* Clears each flag whose next value does not follow from those that are set, and tells if any. */
static bool narrow_scalars(const kp_region *body, bool *is_scalar)
{
    kp_map *uniform = kp_map_create();
    bool changed = false;

    for (uint32_t i = 0; i < body->argument_count; i++)
        kp_map_set(uniform, body->arguments[i], is_scalar[i] ? uniform : NULL);
    KP_EACH_OP (op, body) {
        bool follows = kp_keeps_uniform(op);
        for (uint32_t i = 0; follows && i < op->operand_count; i++)
            follows =
                kp_map_get(uniform, kp_operand(op, i)) || kp_tensor_is_uniform(kp_operand(op, i));
        if (follows)
            kp_map_set(uniform, op->results[0], uniform);
    }
    for (uint32_t i = 0; i < body->argument_count; i++) {
        const kp_value *next = kp_operand(body->last, i);
        bool stays = kp_map_get(uniform, next) || kp_tensor_is_uniform(next);
        changed |= is_scalar[i] && !stays;
        is_scalar[i] &= stays;
    }
    kp_map_free(uniform);
    return changed;
}

/* The read goes when its operand turns out to be uniform. */
static void pass_scalar(kp_op *op, uint32_t index)
{
    kp_builder b = kp_before(op);
    kp_op_set_operand(op, index, kp_scalar_of(&b, kp_operand(op, index)));
}

static void carry_as_scalar(kp_op *loop, uint32_t index)
{
    kp_builder after = kp_after(loop);

    pass_scalar(loop, index);
    for (int part = 0; part < 2; part++) {
        kp_builder b = kp_at_start(loop->regions[part]);
        kp_make_scalar(&b, b.region->arguments[index]);
    }
    pass_scalar(loop->regions[1]->last, index);
    kp_make_scalar(&after, loop->results[index]);
}

void kp_decompose_while(kp_op *op, bool all_scalar)
{
    kp_region *head = op->regions[0];
    bool *is_scalar = kp_allocate(op->operand_count, sizeof *is_scalar);

    read_bounds(op);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *first = kp_operand(op, i);
        is_scalar[i] = kp_tensor_count(first->type) == 1 &&
                       (all_scalar || is_one_integer(first) || kp_tensor_is_uniform(first));
    }
    for (bool more = !all_scalar; more;)
        more = narrow_scalars(op->regions[1], is_scalar);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (is_scalar[i])
            carry_as_scalar(op, i);
    }
    kp_free(is_scalar);

    pass_scalar(head->last, 0);
    for (uint32_t i = 0; i < head->argument_count; i++)
        kp_op_add_operand(head->last, head->arguments[i]);
    op->kind = KP_OP_WHILE;
    head->last->kind = KP_OP_CONDITION;
    op->regions[1]->last->kind = KP_OP_YIELD;
}

typedef struct choice {
    const kp_op *op;
    kp_value *selector;
    bool all_scalar;
} choice;

static bool gives_scalar(const choice *c, uint32_t index)
{
    return c->all_scalar && kp_tensor_count(c->op->results[index]->type) == 1;
}

/* Runs one of the regions from `first` up to `end`, by halving. Gives a growing array. An index
 * out of range is large as an unsigned number, and so takes the last region. */
static kp_value **choose(kp_builder *b, const choice *c, uint32_t first, uint32_t end)
{
    uint32_t middle = (first + end) / 2;
    kp_value **values = NULL;

    if (middle == first) {
        kp_region *region = c->op->regions[first];
        kp_build_splice(b, region);
        for (uint32_t i = 0; i < c->op->result_count; i++) {
            kp_value *value = kp_operand(region->last, i);
            KP_PUSH(values, gives_scalar(c, i) ? kp_scalar_of(b, value) : value);
        }
        return values;
    }

    kp_op *branch = kp_build_if(b, c->op->kind == KP_OP_HLO_IF
                                       ? c->selector
                                       : kp_build_compare_int(b, KP_ULT, c->selector, middle));
    for (int side = 0; side < 2; side++) {
        kp_builder inside = kp_at_end(branch->regions[side]);
        kp_value **given = choose(&inside, c, side ? middle : first, side ? end : middle);
        kp_build_yield(&inside, c->op->result_count, given);
        for (size_t i = 0; side && i < kp_array_count(given); i++)
            KP_PUSH(values, kp_op_add_result(branch, given[i]->type));
        kp_array_free(given);
    }
    return values;
}

void kp_decompose_branch(kp_op *op, bool all_scalar)
{
    kp_builder b = kp_before(op);
    choice c = {op, kp_scalar_of(&b, kp_operand(op, 0)), all_scalar};
    kp_value **values = choose(&b, &c, 0, op->region_count);

    for (uint32_t i = 0; i < kp_array_count(values); i++) {
        kp_value *value = values[i];
        if (gives_scalar(&c, i))
            value = kp_build_value(&b, KP_OP_HLO_SPLAT, op->results[i]->type, 0, 1, &value);
        kp_value_replace_uses(op->results[i], value);
    }
    kp_array_free(values);
    kp_op_erase(op);
}

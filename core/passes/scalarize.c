/* Replicates vector code lane by lane, down to scalar ops. */
#include "matrix/matrix.h"
#include "passes/passes.h"

typedef struct scalarizer {
    kp_arena *arena;
    kp_map *lanes; /* from a vector to the array of its lanes */
    kp_op **replaced;
} scalarizer;

static uint32_t lane_count(const kp_value *value)
{
    return kp_type_lanes(value->type);
}

static kp_value **define(const scalarizer *s, const kp_value *vector)
{
    kp_value **lanes = kp_arena_allocate(s->arena, lane_count(vector), sizeof(kp_value *));
    kp_map_set(s->lanes, vector, lanes);
    return lanes;
}

/* A scalar stands for itself in every lane. */
static kp_value *lane_of(const scalarizer *s, kp_value *value, uint32_t lane)
{
    return lane_count(value) ? ((kp_value **)kp_map_get(s->lanes, value))[lane] : value;
}

static kp_value *choose_lane(const scalarizer *s, kp_builder *b, kp_value *vector, kp_value *index)
{
    uint64_t constant;

    if (kp_value_as_uint(index, &constant))
        return lane_of(s, vector, (uint32_t)(constant % lane_count(vector)));
    kp_value *chosen = lane_of(s, vector, 0);
    for (uint32_t lane = 1; lane < lane_count(vector); lane++)
        chosen = kp_build_select(b, kp_build_compare_int(b, KP_EQ, index, lane),
                                 lane_of(s, vector, lane), chosen);
    return chosen;
}

static kp_value *mask_bits(const scalarizer *s, kp_builder *b, kp_value *mask)
{
    kp_value *bits = kp_build_zero(b, KP_I64);

    for (uint32_t lane = 0; lane < lane_count(mask); lane++) {
        kp_value *bit = kp_build_resize(b, lane_of(s, mask, lane), KP_I64, false);
        bits = kp_build_binary(b, KP_OP_OR, bits, kp_build_binary_int(b, KP_OP_SHL, bit, lane));
    }
    return bits;
}

static kp_value *access_lane(const scalarizer *s, kp_builder *b, const kp_op *op, uint32_t lane)
{
    uint32_t index = (uint32_t)kp_op_pointer_index(op);
    kp_value *pointer = lane_of(s, kp_operand(op, index), lane);
    kp_type type = kp_type_element((index ? kp_operand(op, 0) : op->results[0])->type);
    uint64_t offset = lane_count(kp_operand(op, index)) ? 0 : (uint64_t)lane * kp_type_bytes(type);
    uint64_t both = op->immediate | offset;
    kp_op *guard = NULL;
    kp_value *loaded = NULL;

    pointer = kp_build_offset(b, pointer, (int64_t)offset);
    if (op->operand_count > index + 1)
        guard = kp_build_when(b, lane_of(s, kp_operand(op, index + 1), lane));
    if (index)
        kp_build_store(b, lane_of(s, kp_operand(op, 0), lane), pointer, (uint32_t)(both & -both));
    else
        loaded = kp_build_load(b, type, pointer, (uint32_t)(both & -both));
    b->before->previous->flags = op->flags;
    if (guard && loaded) {
        *b = kp_before(guard);
        kp_op_add_operand(guard->regions[0]->last, loaded);
        kp_op_add_operand(guard->regions[1]->last, kp_build_zero(b, type));
        loaded = kp_op_add_result(guard, type);
    }
    if (guard)
        *b = kp_after(guard);
    return loaded;
}

static kp_value *copy_lane(const scalarizer *s, kp_builder *b, const kp_op *op, uint32_t lane)
{
    kp_value *result =
        kp_build_value(b, op->kind, kp_type_element(op->results[0]->type), op->immediate, 0, NULL);

    result->op->flags = op->flags;
    for (uint32_t i = 0; i < op->operand_count; i++)
        kp_op_add_operand(result->op, lane_of(s, kp_operand(op, i), lane));
    return result;
}

static kp_value *result_lane(const scalarizer *s, kp_builder *b, const kp_op *op, uint32_t lane)
{
    switch (op->kind) {
    case KP_OP_BROADCAST:
        return kp_operand(op, 0);
    case KP_OP_FROM_ELEMENTS:
        return kp_operand(op, lane);
    case KP_OP_INSERT:
        return kp_build_select(b, kp_build_compare_int(b, KP_EQ, kp_operand(op, 2), lane),
                               kp_operand(op, 1), lane_of(s, kp_operand(op, 0), lane));
    case KP_OP_PERMUTE:
        return choose_lane(s, b, kp_operand(op, 0), lane_of(s, kp_operand(op, 1), lane));
    case KP_OP_REARRANGE: {
        int64_t from = kp_attribute_ints(&op->attributes, "mask", NULL)[lane];
        uint32_t source = from < 0 ? 0 : (uint32_t)from;
        uint32_t count = lane_count(kp_operand(op, 0));
        return lane_of(s, kp_operand(op, source / count), source % count);
    }
    default:
        return kp_op_pointer_index(op) >= 0 ? access_lane(s, b, op, lane)
                                            : copy_lane(s, b, op, lane);
    }
}

/* Each vector among a region's arguments or an op's results gives way to its lanes, at the end. */
static void split_definitions(const scalarizer *s, kp_op *op, kp_region *region)
{
    uint32_t count = op ? op->result_count : region->argument_count;

    for (uint32_t i = 0; i < count; i++) {
        const kp_value *vector = op ? op->results[i] : region->arguments[i];
        if (!lane_count(vector))
            continue;
        kp_value **lanes = define(s, vector);
        kp_type element = kp_type_element(vector->type);
        for (uint32_t lane = 0; lane < lane_count(vector); lane++)
            lanes[lane] =
                op ? kp_op_add_result(op, element) : kp_region_add_argument(region, element);
    }
    for (uint32_t i = count; i-- > 0;) {
        if (!op && lane_count(region->arguments[i]))
            kp_region_remove_argument(region, i);
        else if (op && lane_count(op->results[i]))
            kp_op_remove_result(op, i);
    }
}

static void split_operands(const scalarizer *s, kp_op *op)
{
    uint32_t count = op->operand_count;

    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t lane = 0; lane < lane_count(kp_operand(op, i)); lane++)
            kp_op_add_operand(op, lane_of(s, kp_operand(op, i), lane));
    }
    for (uint32_t i = count; i-- > 0;) {
        if (lane_count(kp_operand(op, i)))
            kp_op_remove_operand(op, i);
    }
}

static void replace_op(scalarizer *s, kp_op *op)
{
    kp_builder b = kp_before(op);

    if (op->kind == KP_OP_EXTRACT) {
        kp_op_replace(op, choose_lane(s, &b, kp_operand(op, 0), kp_operand(op, 1)));
    } else if (op->kind == KP_OP_MASK_BITS) {
        kp_op_replace(op, mask_bits(s, &b, kp_operand(op, 0)));
    } else if (op->result_count) {
        kp_value **lanes = define(s, op->results[0]);
        for (uint32_t lane = 0; lane < lane_count(op->results[0]); lane++)
            lanes[lane] = result_lane(s, &b, op, lane);
        KP_PUSH(s->replaced, op);
    } else {
        for (uint32_t lane = 0; lane < lane_count(kp_operand(op, 0)); lane++)
            access_lane(s, &b, op, lane);
        kp_op_erase(op);
    }
}

static bool touches_vectors(kp_op *op, void *data)
{
    bool found = false;

    (void)data;
    for (uint32_t i = 0; i < op->operand_count; i++)
        found |= lane_count(kp_operand(op, i)) != 0;
    for (uint32_t i = 0; i < op->result_count; i++)
        found |= lane_count(op->results[i]) != 0;
    return found;
}

static void scalarize_region(scalarizer *s, kp_region *region)
{
    split_definitions(s, NULL, region);
    KP_EACH_OP (op, region) {
        if (op->kind == KP_OP_FUNCTION && kp_attribute_has(&op->attributes, "kp.whole_block"))
            continue;
        if (op->region_count || op->kind == KP_OP_CALL || op->kind == KP_OP_FOREIGN ||
            kp_is_fragment_op(op) || kp_has_trait(op, KP_TRAIT_TERMINATOR)) {
            split_operands(s, op);
            for (uint32_t i = 0; i < op->region_count; i++)
                scalarize_region(s, op->regions[i]);
            split_definitions(s, op, NULL);
        } else if (touches_vectors(op, NULL)) {
            replace_op(s, op);
        }
    }
}

static bool is_foreign_on_vectors(kp_op *op, void *found)
{
    if (op->kind != KP_OP_FOREIGN || !touches_vectors(op, NULL))
        return false;
    *(kp_op **)found = op;
    return true;
}

static kp_outcome scalarize(kp_step *step, kp_ir *ir)
{
    kp_op *foreign;

    if (!kp_region_walk(&ir->body, touches_vectors, NULL))
        return KP_UNCHANGED;
    if (kp_region_walk(&ir->body, is_foreign_on_vectors, &foreign))
        return kp_step_refuse(step, foreign, "'%s' is an unknown op on vectors",
                              kp_op_name(foreign));

    scalarizer s = {.arena = kp_arena_create(), .lanes = kp_map_create()};
    scalarize_region(&s, &ir->body);
    for (size_t i = kp_array_count(s.replaced); i-- > 0;)
        kp_op_erase(s.replaced[i]);
    kp_array_free(s.replaced);
    kp_map_free(s.lanes);
    kp_arena_free(s.arena);
    return KP_CHANGED;
}

const kp_pass kp_pass_scalarize = {
    .size = sizeof(kp_pass),
    .name = "scalarize",
    .summary = "Replicates vector code lane by lane",
    .run_module = scalarize,
};

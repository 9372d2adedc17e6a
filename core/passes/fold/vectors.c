/* Rules for vectors and masked accesses. */
#include "passes/fold/fold.h"

enum { MAX_OPERANDS = 3 };

/* The scalar in a lane, where the vector is built from scalars; a scalar stands for each lane. */
static kp_value *scalar_in(kp_value *vector, uint32_t lane)
{
    if (!kp_type_lanes(vector->type))
        return vector;
    if (kp_defined_by(vector, KP_OP_BROADCAST))
        return kp_operand(vector->op, 0);
    return kp_defined_by(vector, KP_OP_FROM_ELEMENTS) ? kp_operand(vector->op, lane) : NULL;
}

static bool constant_in(kp_value *vector, uint32_t lane, uint64_t *bits)
{
    const kp_value *scalar = scalar_in(vector, lane);
    return scalar && kp_value_as_uint(scalar, bits);
}

static bool has_constant_lanes(kp_value *vector)
{
    uint64_t bits;

    for (uint32_t lane = 1; lane < kp_type_lanes(vector->type); lane++) {
        if (!constant_in(vector, lane, &bits))
            return false;
    }
    return constant_in(vector, 0, &bits);
}

static bool fold_to_broadcast(kp_folder *f, kp_op *op, kp_value *scalar)
{
    return kp_fold_to(f, op, kp_build_broadcast(f->b, scalar, kp_type_lanes(kp_result_type(op))));
}

/* Frees `elements`. */
static bool fold_to_elements(kp_folder *f, kp_op *op, kp_value **elements)
{
    kp_type type = kp_result_type(op);
    kp_value *vector =
        kp_build_value(f->b, KP_OP_FROM_ELEMENTS, type, 0, kp_type_lanes(type), elements);

    kp_free(elements);
    return kp_fold_to(f, op, vector);
}

static bool compute_once(kp_folder *f, kp_op *op)
{
    kp_value *scalars[MAX_OPERANDS] = {0};

    for (uint32_t i = 0; i < op->operand_count; i++) {
        scalars[i] = scalar_in(kp_operand(op, i), 0);
        if (!scalars[i] || kp_defined_by(kp_operand(op, i), KP_OP_FROM_ELEMENTS))
            return false;
    }
    kp_value *scalar = kp_build_value(f->b, op->kind, kp_type_element(kp_result_type(op)),
                                      op->immediate, op->operand_count, scalars);
    return fold_to_broadcast(f, op, kp_with_flags(scalar, op->flags));
}

static bool evaluate_lanes(kp_folder *f, kp_op *op)
{
    kp_type type = kp_result_type(op);

    if (!kp_op_table[op->kind].evaluate || kp_type_is_pointer(type))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!has_constant_lanes(kp_operand(op, i)))
            return false;
    }

    kp_value **elements = kp_allocate(kp_type_lanes(type), sizeof(kp_value *));
    for (uint32_t lane = 0; lane < kp_type_lanes(type); lane++) {
        uint64_t operands[MAX_OPERANDS] = {0};
        uint64_t bits = 0;
        for (uint32_t i = 0; i < op->operand_count; i++)
            constant_in(kp_operand(op, i), lane, &operands[i]);
        kp_op_evaluate(op, operands, &bits);
        elements[lane] = kp_build_int(f->b, kp_type_element(type), bits);
    }
    return fold_to_elements(f, op, elements);
}

bool kp_fold_lanewise(kp_folder *f, kp_op *op)
{
    return compute_once(f, op) || evaluate_lanes(f, op);
}

static bool spreads_undefined(kp_folder *f, kp_op *op)
{
    return kp_defined_by(kp_operand(op, 0), KP_OP_UNDEFINED) &&
           kp_fold_to(f, op, kp_build_undefined(f->b, kp_result_type(op)));
}

static bool repeats_one_element(kp_folder *f, kp_op *op)
{
    for (uint32_t i = 1; i < op->operand_count; i++) {
        if (!kp_are_equal(kp_operand(op, 0), kp_operand(op, i)))
            return false;
    }
    return fold_to_broadcast(f, op, kp_operand(op, 0));
}

/* One lane of a vector. */
typedef struct origin {
    kp_value *vector;
    uint32_t lane;
} origin;

static origin origin_of(const kp_op *shuffle, uint32_t lane)
{
    int64_t number = kp_attribute_ints(&shuffle->attributes, "mask", NULL)[lane];
    uint32_t lanes = kp_type_lanes(kp_operand(shuffle, 0)->type);

    return (origin){kp_operand(shuffle, number >= lanes), (uint32_t)(number % lanes)};
}

static bool extract_at_origin(kp_folder *f, kp_op *op)
{
    kp_value *vector = kp_operand(op, 0);
    uint64_t lane;
    uint64_t inserted;

    if (kp_defined_by(vector, KP_OP_BROADCAST))
        return kp_fold_to(f, op, scalar_in(vector, 0));
    if (!kp_value_as_uint(kp_operand(op, 1), &lane) || lane >= kp_type_lanes(vector->type))
        return false;
    if (kp_defined_by(vector, KP_OP_FROM_ELEMENTS))
        return kp_fold_to(f, op, scalar_in(vector, (uint32_t)lane));

    origin from = {0};
    if (kp_defined_by(vector, KP_OP_REARRANGE))
        from = origin_of(vector->op, (uint32_t)lane);
    if (kp_defined_by(vector, KP_OP_INSERT) &&
        kp_value_as_uint(kp_operand(vector->op, 2), &inserted)) {
        if (inserted == lane)
            return kp_fold_to(f, op, kp_operand(vector->op, 1));
        from = (origin){kp_operand(vector->op, 0), (uint32_t)lane};
    }
    return from.vector && kp_fold_to(f, op, kp_build_extract(f->b, from.vector, from.lane));
}

static bool keeps_lanes_in_place(kp_folder *f, kp_op *op)
{
    kp_value *source = origin_of(op, 0).vector;

    if (source->type != kp_result_type(op))
        return false;
    for (uint32_t lane = 0; lane < kp_type_lanes(source->type); lane++) {
        origin from = origin_of(op, lane);
        if (from.vector != source || from.lane != lane)
            return false;
    }
    return kp_fold_to(f, op, source);
}

/* A blend of two broadcasts is cheaper than a vector built lane by lane, so it stays. */
static bool shuffle_scalars(kp_folder *f, kp_op *op)
{
    uint32_t lanes = kp_type_lanes(kp_result_type(op));
    kp_value **elements = kp_allocate(lanes, sizeof(kp_value *));

    for (uint32_t lane = 0; lane < lanes; lane++) {
        origin from = origin_of(op, lane);
        kp_value *scalar = scalar_in(from.vector, from.lane);
        elements[lane] = scalar;
        if (!scalar || (scalar != elements[0] && !kp_is_constant(scalar) &&
                        kp_defined_by(from.vector, KP_OP_BROADCAST))) {
            kp_free(elements);
            return false;
        }
    }
    return fold_to_elements(f, op, elements);
}

/* Gives the vector one of the two places in `sources`, if its type and the others there allow. */
static int place_among(kp_value **sources, kp_value *vector)
{
    if (sources[0] && sources[0]->type != vector->type)
        return -1;
    for (int i = 0; i < 2; i++) {
        if (!sources[i] || sources[i] == vector) {
            sources[i] = vector;
            return i;
        }
    }
    return -1;
}

static bool merge_shuffles(kp_folder *f, kp_op *op)
{
    uint32_t lanes = kp_type_lanes(kp_result_type(op));
    int64_t *mask = kp_allocate(lanes, sizeof *mask);
    kp_value *sources[2] = {0};
    bool merges = false;

    for (uint32_t lane = 0; lane < lanes; lane++) {
        origin from = origin_of(op, lane);
        if (kp_defined_by(from.vector, KP_OP_REARRANGE)) {
            from = origin_of(from.vector->op, from.lane);
            merges = true;
        }
        int place = place_among(sources, from.vector);
        if (place < 0) {
            merges = false;
            break;
        }
        mask[lane] = ((int64_t)place * kp_type_lanes(from.vector->type)) + from.lane;
    }
    if (merges)
        kp_fold_to(f, op,
                   kp_build_shuffle(f->b, sources[0], sources[sources[1] != NULL], lanes, mask));
    kp_free(mask);
    return merges;
}

static bool permute_by_constants(kp_folder *f, kp_op *op)
{
    kp_value *vector = kp_operand(op, 0);
    uint32_t lanes = kp_type_lanes(kp_result_type(op));

    if (kp_defined_by(vector, KP_OP_BROADCAST))
        return fold_to_broadcast(f, op, scalar_in(vector, 0));
    if (!has_constant_lanes(kp_operand(op, 1)))
        return false;

    int64_t *mask = kp_allocate(lanes, sizeof *mask);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint64_t number = 0;
        constant_in(kp_operand(op, 1), lane, &number);
        mask[lane] = number < kp_type_lanes(vector->type) ? (int64_t)number : 0;
    }
    kp_value *shuffled = kp_build_shuffle(f->b, vector, vector, lanes, mask);
    kp_free(mask);
    return kp_fold_to(f, op, shuffled);
}

static bool bits_of_known_mask(kp_folder *f, kp_op *op)
{
    kp_value *mask = kp_operand(op, 0);
    uint32_t lanes = kp_type_lanes(mask->type);
    uint64_t bits = 0;

    if (kp_defined_by(mask, KP_OP_BROADCAST)) {
        kp_value *all = kp_build_int(f->b, KP_I64, kp_low_bits(lanes));
        kp_value *none = kp_build_zero(f->b, KP_I64);
        return kp_fold_to(f, op, kp_build_select(f->b, scalar_in(mask, 0), all, none));
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint64_t is_on;
        if (!constant_in(mask, lane, &is_on))
            return false;
        bits |= is_on << lane;
    }
    return kp_fold_to_int(f, op, bits);
}

static bool has_no_lanes_on(kp_folder *f, kp_op *op)
{
    if (!kp_has_bits(kp_operand(op, op->operand_count - 1), 0))
        return false;
    if (op->result_count > 0)
        return kp_fold_to(f, op, kp_build_zero(f->b, kp_result_type(op)));
    kp_op_erase(op);
    return true;
}

static bool has_all_lanes_on(kp_folder *f, kp_op *op)
{
    (void)f;
    if (!kp_has_bits(kp_operand(op, op->operand_count - 1), 1))
        return false;
    kp_op_remove_operand(op, op->operand_count - 1);
    op->kind = op->kind == KP_OP_MASKED_LOAD ? KP_OP_LOAD : KP_OP_STORE;
    return true;
}

kp_fold_rules kp_fold_vectors = {
    [KP_OP_BROADCAST] = {spreads_undefined},
    [KP_OP_FROM_ELEMENTS] = {repeats_one_element},
    [KP_OP_EXTRACT] = {spreads_undefined, extract_at_origin},
    [KP_OP_REARRANGE] = {keeps_lanes_in_place, shuffle_scalars, merge_shuffles},
    [KP_OP_PERMUTE] = {permute_by_constants},
    [KP_OP_MASK_BITS] = {bits_of_known_mask},
    [KP_OP_MASKED_LOAD] = {has_no_lanes_on, has_all_lanes_on},
    [KP_OP_MASKED_STORE] = {has_no_lanes_on, has_all_lanes_on},
    [KP_OP_GATHER] = {has_no_lanes_on},
    [KP_OP_SCATTER] = {has_no_lanes_on},
};

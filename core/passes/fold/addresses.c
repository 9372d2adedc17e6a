/* Rules for addresses. A constant offset ends up last, as an i64 count of bytes, so that
 * neighbouring accesses share the rest. */
#include "passes/fold/fold.h"

enum { MAX_INDEX_DEPTH = 4 };

static bool constant_offset(const kp_op *address, int64_t *bytes)
{
    int64_t index;

    if (!kp_value_as_int(kp_operand(address, 1), &index))
        return false;
    *bytes = (int64_t)((uint64_t)index * address->immediate);
    return true;
}

static bool merge_offsets(kp_folder *f, kp_op *op)
{
    kp_value *pointer = kp_operand(op, 0);
    const kp_op *inner = kp_defined_by(pointer, KP_OP_ADDRESS);
    int64_t bytes = 0;
    int64_t more = 0;

    if ((op->immediate != 0 && !constant_offset(op, &bytes)) || pointer->type != kp_result_type(op))
        return false;
    if (inner && constant_offset(inner, &more) && kp_operand(inner, 0)->type == pointer->type)
        pointer = kp_operand(inner, 0);
    else if (bytes != 0 && op->immediate == 1 && kp_operand(op, 1)->type == KP_I64)
        return false;
    else
        more = 0;
    return kp_fold_to(f, op,
                      kp_build_offset(f->b, pointer, (int64_t)((uint64_t)bytes + (uint64_t)more)));
}

/* A scalar address takes its constant last. A vector of them takes what all lanes share first,
 * which leaves one base and a vector of indices for a gather. */
static bool swap_steps(kp_folder *f, kp_op *op)
{
    const kp_op *inner = kp_defined_by(kp_operand(op, 0), KP_OP_ADDRESS);
    kp_value *index = kp_operand(op, 1);

    if (!inner)
        return false;
    if (kp_type_lanes(kp_result_type(op)) == 0) {
        if (!kp_is_constant(kp_operand(inner, 1)))
            return false;
    } else if (kp_type_lanes(index->type) || kp_type_lanes(kp_operand(inner, 0)->type) ||
               !kp_type_lanes(kp_operand(inner, 1)->type)) {
        return false;
    }
    kp_value *base = kp_build_address(f->b, kp_operand(inner, 0), index, op->immediate);
    return kp_fold_to(f, op, kp_build_address(f->b, base, kp_operand(inner, 1), inner->immediate));
}

/* An address spreads a scalar over the lanes by itself. */
static bool drop_broadcast(kp_folder *f, kp_op *op)
{
    (void)f;
    for (uint32_t i = 0; i < 2; i++) {
        const kp_op *broadcast = kp_defined_by(kp_operand(op, i), KP_OP_BROADCAST);
        if (broadcast && kp_type_lanes(kp_operand(op, 1 - i)->type)) {
            kp_op_set_operand(op, i, kp_operand(broadcast, 0));
            return true;
        }
    }
    return false;
}

/* Whether the op gives the same offset when it is done in the pointer's 64 bits. */
static bool is_exact(const kp_op *op)
{
    return kp_type_bits(kp_result_type(op)) == 64 || (op->flags & KP_FLAG_NO_SIGNED_WRAP);
}

/* The scale for x in place of x * c or x << c, or 0. */
static uint64_t scale_through(const kp_op *op, uint64_t scale)
{
    int64_t factor;

    if ((op->kind != KP_OP_MUL && op->kind != KP_OP_SHL) ||
        !kp_value_as_int(kp_operand(op, 1), &factor) || factor <= 0)
        return 0;
    if (op->kind == KP_OP_SHL)
        factor = factor < 31 ? INT64_C(1) << factor : INT64_MAX;
    return scale <= (uint64_t)(INT32_MAX / factor) ? scale * (uint64_t)factor : 0;
}

static bool hides_constant(const kp_value *index, uint64_t scale, int depth)
{
    const kp_op *op = index->op;

    if (!op || depth == 0 || !is_exact(op))
        return false;
    if (op->kind == KP_OP_ADD)
        return kp_is_constant(kp_operand(op, 1)) ||
               hides_constant(kp_operand(op, 0), scale, depth - 1) ||
               hides_constant(kp_operand(op, 1), scale, depth - 1);
    scale = scale_through(op, scale);
    return scale != 0 && hides_constant(kp_operand(op, 0), scale, depth - 1);
}

/* Each term becomes a step of its own, since a sum of just some of them might wrap. */
static kp_value *add_terms(kp_folder *f, kp_value *pointer, kp_value *index, uint64_t scale,
                           int depth)
{
    const kp_op *op = index->op;

    if (!hides_constant(index, scale, depth))
        return kp_build_address(f->b, pointer, index, scale);
    if (op->kind != KP_OP_ADD)
        return add_terms(f, pointer, kp_operand(op, 0), scale_through(op, scale), depth - 1);
    pointer = add_terms(f, pointer, kp_operand(op, 0), scale, depth - 1);
    return add_terms(f, pointer, kp_operand(op, 1), scale, depth - 1);
}

/* The steps that a split makes are not split again: on sums that share their terms that would
 * take exponential time. */
static bool split_index(kp_folder *f, kp_op *op)
{
    kp_value *pointer = kp_operand(op, 0);
    kp_value *index = kp_operand(op, 1);

    if (kp_type_lanes(kp_result_type(op)) || kp_map_get(f->split_indices, index) ||
        !hides_constant(index, op->immediate, MAX_INDEX_DEPTH))
        return false;

    kp_value *result = add_terms(f, pointer, index, op->immediate, MAX_INDEX_DEPTH);
    for (const kp_value *step = result; step != pointer; step = kp_operand(step->op, 0)) {
        kp_value *term = kp_operand(step->op, 1);
        if (hides_constant(term, step->op->immediate, MAX_INDEX_DEPTH))
            kp_map_set(f->split_indices, term, term);
    }
    return kp_fold_to(f, op, result);
}

static bool index_in_32_bits(kp_folder *f, kp_op *op)
{
    kp_value *index = kp_operand(op, 1);

    if (kp_type_bits(index->type) != 64 || kp_is_constant(index) ||
        !kp_interval_within(kp_fold_facts(f, op, 1).as_signed, kp_signed_limits(32)) ||
        !kp_fold_narrows_freely(index, 32))
        return false;
    index = kp_build_resize(f->b, index, kp_int_type_like(index->type, 32), true);
    kp_value *address = kp_build_address(f->b, kp_operand(op, 0), index, op->immediate);
    return kp_fold_to(f, op, kp_with_flags(address, op->flags));
}

static bool read_table(kp_folder *f, kp_op *op)
{
    const kp_value *pointer = kp_operand(op, 0);
    kp_type type = kp_result_type(op);
    int64_t offset = 0;
    size_t size;

    if (kp_defined_by(pointer, KP_OP_ADDRESS) && constant_offset(pointer->op, &offset))
        pointer = kp_operand(pointer->op, 0);
    if (!kp_defined_by(pointer, KP_OP_ADDRESS_OF) || (op->flags & KP_FLAG_VOLATILE) ||
        kp_type_lanes(type) || kp_type_is_pointer(type))
        return false;

    const kp_attributes *global = &kp_ir_find(kp_op_ir(op), pointer->op->symbol)->attributes;
    const char *data = kp_attribute_bytes(global, "data", &size);
    if (!data || !kp_attribute_has(global, "read_only") || offset < 0 ||
        (uint64_t)offset + kp_type_bytes(type) > size)
        return false;
    uint64_t bits = 0;
    for (uint32_t i = kp_type_bytes(type); i-- > 0;)
        bits = bits << 8 | (uint8_t)data[offset + i];
    return kp_fold_to_int(f, op, bits);
}

kp_fold_rules kp_fold_addresses = {
    [KP_OP_ADDRESS] = {drop_broadcast, merge_offsets, swap_steps, split_index, index_in_32_bits},
    [KP_OP_LOAD] = {read_table},
};

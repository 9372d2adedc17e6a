/* Packs ops that work lane by lane, and hands the others to their own files. */
#include "passes/pack/packer.h"

#include <kernpipe/matrix.h>
#include <kernpipe/tensor.h>

enum { WRAP_FLAGS = KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP | KP_FLAG_IN_BOUNDS };

static kp_op *copy_op(kp_packer *p, const kp_op *op, kp_value *const *operands, uint32_t lanes)
{
    kp_op *copy = kp_build_op(&p->b, op->kind, op->operand_count, operands);

    copy->flags = op->flags;
    copy->immediate = op->immediate;
    if (op->symbol)
        kp_op_set_symbol(copy, op->symbol);
    kp_attributes_copy(&copy->attributes, &op->attributes);
    if (op->result_count)
        kp_op_add_result(copy, kp_type_vector(op->results[0]->type, lanes));
    return copy;
}

static kp_value *pack_row(kp_packer *p, const kp_op *op, uint32_t row, kp_shape shape)
{
    kp_value *operands[3];

    if (op->kind == KP_OP_ADDRESS) {
        bool is_signed;
        kp_value *index = kp_address_index(op, &is_signed);
        return kp_build_address(&p->b, kp_pack_row(p, kp_operand(op, 0), row),
                                kp_pack_extended_row(p, index, row, is_signed), op->immediate);
    }
    if (shape.stride != 0 && (op->kind == KP_OP_SEXT || op->kind == KP_OP_ZEXT))
        return kp_build_resize(
            &p->b, kp_pack_extended_row(p, kp_operand(op, 0), row, op->kind == KP_OP_SEXT),
            op->results[0]->type, false);

    for (uint32_t i = 0; i < op->operand_count; i++)
        operands[i] = kp_pack_row(p, kp_operand(op, i), row);
    kp_op *copy = copy_op(p, op, operands, 0);
    /* The promises are for running threads, and a row's first may not be one. */
    if (p->mask && !kp_shape_is_uniform(shape))
        copy->flags &= ~WRAP_FLAGS;
    return copy->results[0];
}

static kp_value *pack_vector(kp_packer *p, const kp_op *op)
{
    kp_value *operands[3];

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *operand = kp_operand(op, i);
        bool may_be_scalar = i == 0 && (op->kind == KP_OP_SELECT || op->kind == KP_OP_ADDRESS);
        operands[i] = may_be_scalar && kp_shape_is_uniform(kp_shape_of(p->shapes, operand))
                          ? kp_pack_row(p, operand, 0)
                          : kp_pack_vector(p, operand);
    }
    kp_op *copy = copy_op(p, op, operands, p->lanes);
    copy->flags &= ~WRAP_FLAGS;
    return copy->results[0];
}

static void pack_lanewise(kp_packer *p, const kp_op *op)
{
    kp_shape shape = kp_shape_of(p->shapes, op->results[0]);
    kp_packed *packed = kp_pack_define(p, op->results[0]);

    if (shape.kind == KP_SHAPE_VARYING) {
        packed->vector = pack_vector(p, op);
        return;
    }
    for (uint32_t row = 0; row < p->rows; row++)
        packed->rows[row] = row && !shape.per_row ? packed->rows[0] : pack_row(p, op, row, shape);
}

static void define_uniform(kp_packer *p, const kp_value *old, kp_value *value)
{
    kp_packed *packed = kp_pack_define(p, old);
    for (uint32_t row = 0; row < p->rows; row++)
        packed->rows[row] = value;
}

static void pack_invariant(kp_packer *p, const kp_op *op)
{
    kp_value *old = kp_operand(op, 0);

    if (kp_shape_is_uniform(kp_shape_of(p->shapes, old))) {
        define_uniform(p, op->results[0], kp_pack_row(p, old, 0));
        return;
    }
    kp_value *first = kp_build_unary(&p->b, KP_OP_TRAILING_ZEROS, kp_pack_bits(p, p->mask));
    define_uniform(p, op->results[0], kp_pack_lane(p, kp_pack_vector(p, old), first));
}

static void pack_private(kp_packer *p, const kp_op *op)
{
    int64_t stride = kp_attribute_int(&op->attributes, "lane_stride", 0);
    uint32_t alignment = (uint32_t)kp_attribute_int(&op->attributes, "alignment", 1);
    uint32_t register_bytes = p->target ? p->target->vector_bits / 8 : 0;
    kp_value *memory = kp_build_private(&p->b, op->immediate,
                                        alignment > register_bytes ? alignment : register_bytes);
    kp_packed *packed = kp_pack_define(p, op->results[0]);

    for (uint32_t row = 0; row < p->rows; row++)
        packed->rows[row] = kp_build_offset(&p->b, memory, stride * row * p->columns);
}

/* All threads reach it, so the pack votes for its lanes. */
static void pack_barrier_any(kp_packer *p, const kp_op *op)
{
    kp_value *any = kp_pack_any(p, kp_pack_running(p, kp_pack_vector(p, kp_operand(op, 0))));
    define_uniform(p, op->results[0], kp_build_unary(&p->b, KP_OP_BARRIER_ANY, any));
}

/* Each pack counts its own lanes, and the block adds those counts up a bit at a time. */
static void pack_barrier_count(kp_packer *p, const kp_op *op)
{
    kp_builder *b = &p->b;
    kp_value *votes = kp_pack_bits(p, kp_pack_running(p, kp_pack_vector(p, kp_operand(op, 0))));
    kp_value *own = kp_build_unary(b, KP_OP_POPULATION, votes);
    kp_value *total = kp_build_zero(b, KP_I32);

    for (uint32_t bit = 1; bit <= p->lanes; bit *= 2) {
        kp_value *has_bit =
            kp_build_compare_int(b, KP_NE, kp_build_binary_int(b, KP_OP_AND, own, bit), 0);
        kp_value *count = kp_build_cast(b, KP_OP_BARRIER_COUNT, has_bit, KP_I32);
        total = kp_build_binary(b, KP_OP_ADD, total, kp_build_binary_int(b, KP_OP_MUL, count, bit));
    }
    define_uniform(p, op->results[0], total);
}

static void pack_thread_id(kp_packer *p, const kp_op *op)
{
    *kp_pack_define(p, op->results[0]) =
        op->kind == KP_OP_THREAD_ID ? p->thread_id[op->immediate] : p->thread_index;
}

/* The lanes of a pack are always in step. */
static void pack_ordering(kp_packer *p, const kp_op *op)
{
    if (!p->owns_block || (op->kind == KP_OP_FENCE && op->immediate != KP_SCOPE_BLOCK))
        copy_op(p, op, NULL, 0);
}

/* For the ops that do not work lane by lane. */
static void (*const packers[KP_OP_LIMIT])(kp_packer *p, const kp_op *op) = {
    [KP_OP_IF] = kp_pack_if,
    [KP_OP_FOR] = kp_pack_loop,
    [KP_OP_WHILE] = kp_pack_loop,
    [KP_OP_LOAD] = kp_pack_access,
    [KP_OP_STORE] = kp_pack_access,
    [KP_OP_ATOMIC] = kp_pack_atomic,
    [KP_OP_COMPARE_EXCHANGE] = kp_pack_atomic,
    [KP_OP_SHUFFLE] = kp_pack_shuffle,
    [KP_OP_BALLOT] = kp_pack_ballot,
    [KP_OP_FRAGMENT_LOAD] = kp_pack_fragment,
    [KP_OP_FRAGMENT_STORE] = kp_pack_fragment,
    [KP_OP_FRAGMENT_MUL_ADD] = kp_pack_fragment,
    [KP_OP_THREAD_ID] = pack_thread_id,
    [KP_OP_THREAD_INDEX] = pack_thread_id,
    [KP_OP_THREAD_INVARIANT] = pack_invariant,
    [KP_OP_PRIVATE] = pack_private,
    [KP_OP_BARRIER_ANY] = pack_barrier_any,
    [KP_OP_BARRIER_COUNT] = pack_barrier_count,
    [KP_OP_WARP_BARRIER] = pack_ordering,
    [KP_OP_BARRIER] = pack_ordering,
    [KP_OP_FENCE] = pack_ordering,
};

static bool is_scalar(const kp_value *value)
{
    kp_type type = value->type;
    return !kp_type_lanes(type) && !kp_type_is_matrix(type) && !kp_type_is_tensor(type);
}

bool kp_can_pack(const kp_op *op)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        if (!is_scalar(op->results[i]))
            return false;
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!is_scalar(kp_operand(op, i)))
            return false;
    }
    if (packers[op->kind] || kp_has_trait(op, KP_TRAIT_TERMINATOR))
        return true;
    return op->result_count == 1 && op->operand_count <= 3 && !op->region_count &&
           !kp_has_trait(op, KP_EFFECT_READS | KP_EFFECT_WRITES | KP_TRAIT_VECTOR | KP_TRAIT_HOST);
}

void kp_pack_op(kp_packer *p, const kp_op *op)
{
    (packers[op->kind] ? packers[op->kind] : pack_lanewise)(p, op);
}

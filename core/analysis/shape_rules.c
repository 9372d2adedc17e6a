/* The shape of an op's result, from the shapes of its operands. */
#include "analysis/shapes.h"

/* Larger strides are of no use, and leaving them out keeps this arithmetic from overflowing. */
#define LARGEST_STRIDE (INT64_C(1) << 30)
enum { MOST_DISTRIBUTED_OPS = 12, NO_FIELD = 255 };

static uint32_t smaller(uint32_t x, uint32_t y)
{
    return x < y ? x : y;
}

static uint32_t trailing_zeros(uint64_t bits)
{
    return bits ? (uint32_t)__builtin_ctzll(bits) : 64;
}

/* For a flat value the ranges know more than the shape does. */
static kp_shape operand_shape(const kp_shapes *shapes, const kp_value *value)
{
    kp_shape shape = kp_shape_of(shapes, value);

    if (kp_shape_is_flat(shape) && kp_type_is_int(value->type)) {
        uint32_t known = trailing_zeros(~kp_known_zeros(shapes->ranges, value));
        shape.zeros = (uint8_t)(known > shape.zeros ? known : shape.zeros);
    }
    return shape;
}

static kp_shape strided(kp_type type, int64_t stride, uint32_t zeros)
{
    if (stride > LARGEST_STRIDE || stride < -LARGEST_STRIDE ||
        stride != kp_sign_extend((uint64_t)stride, kp_type_bits(type)))
        return KP_VARYING_SHAPE;
    return (kp_shape){
        .kind = KP_SHAPE_STRIDED, .stride = stride, .zeros = (uint8_t)smaller(zeros, 64)};
}

static int64_t times(int64_t stride, int64_t factor)
{
    int64_t product;
    bool overflows = __builtin_mul_overflow(stride, factor, &product);
    return overflows || product > LARGEST_STRIDE || product < -LARGEST_STRIDE ? INT64_MAX / 4
                                                                              : product;
}

/* The number of low bits outside which a row's values all agree, if there is one. */
static uint32_t varying_field(const kp_shapes *shapes, kp_shape shape, kp_type type)
{
    if (shape.stride <= 0)
        return NO_FIELD;
    uint64_t span = (uint64_t)shape.stride * (shapes->group.columns - 1);
    uint32_t bits = span ? 64 - (uint32_t)__builtin_clzll(span) : 0;
    return bits <= shape.zeros && bits < kp_type_bits(type) ? bits : NO_FIELD;
}

kp_extension kp_shape_extension(const kp_shapes *shapes, const kp_value *value, bool is_signed)
{
    kp_shape shape = kp_shape_of(shapes, value);
    kp_extension plain = is_signed ? KP_EXTEND_SIGNED : KP_EXTEND_UNSIGNED;
    uint32_t bits = kp_type_bits(value->type);

    if (shape.kind == KP_SHAPE_VARYING)
        return KP_EXTEND_MAY_WRAP;
    if (shape.stride == 0 || bits == 64 || varying_field(shapes, shape, value->type) != NO_FIELD)
        return plain;

    int64_t low;
    int64_t high;
    kp_range_signed(shapes->ranges, value, &low, &high);
    bool as_signed = is_signed || low >= 0;
    /* The range is that of the running threads, and the row's first may be a whole row away. */
    int64_t span = (shape.stride < 0 ? -shape.stride : shape.stride) * (shapes->group.columns - 1);
    int64_t most = (int64_t)kp_low_bits(bits - 1);
    if (as_signed && (shape.stride > 0 ? low - span >= -most - 1 : high + span <= most))
        return KP_EXTEND_SIGNED;
    if (as_signed && shape.distributes[1])
        return KP_EXTEND_OPERANDS_SIGNED;
    if ((!is_signed || low >= 0) && shape.distributes[0])
        return KP_EXTEND_OPERANDS_UNSIGNED;
    return KP_EXTEND_MAY_WRAP;
}

static uint8_t distributed_ops(const kp_shapes *shapes, const kp_op *op, bool is_signed)
{
    uint32_t count = 1;

    if (!(op->flags & (is_signed ? KP_FLAG_NO_SIGNED_WRAP : KP_FLAG_NO_UNSIGNED_WRAP)))
        return 0;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *operand = kp_operand(op, i);
        kp_extension extension = kp_shape_extension(shapes, operand, is_signed);
        int64_t factor;
        bool flips = op->kind == KP_OP_MUL && kp_value_as_int(operand, &factor) && factor < 0;
        if (extension == KP_EXTEND_MAY_WRAP || (flips && !is_signed))
            return 0;
        if (extension >= KP_EXTEND_OPERANDS_UNSIGNED)
            count +=
                kp_shape_of(shapes, operand).distributes[extension == KP_EXTEND_OPERANDS_SIGNED];
    }
    return count <= MOST_DISTRIBUTED_OPS ? (uint8_t)count : 0;
}

static kp_shape derive_linear(const kp_shapes *shapes, const kp_op *op, kp_shape x, kp_shape y)
{
    kp_type type = op->results[0]->type;
    kp_shape shape = KP_VARYING_SHAPE;
    int64_t constant;

    if (op->kind == KP_OP_ADD)
        shape = strided(type, x.stride + y.stride, smaller(x.zeros, y.zeros));
    else if (op->kind == KP_OP_SUB)
        shape = strided(type, x.stride - y.stride, smaller(x.zeros, y.zeros));
    else if (op->kind == KP_OP_MUL && kp_value_as_int(kp_operand(op, 1), &constant))
        shape = strided(type, times(x.stride, constant), x.zeros + y.zeros);
    else if (op->kind == KP_OP_MUL && kp_value_as_int(kp_operand(op, 0), &constant))
        shape = strided(type, times(y.stride, constant), x.zeros + y.zeros);
    else if (op->kind == KP_OP_SHL && kp_value_as_int(kp_operand(op, 1), &constant) &&
             (uint64_t)constant < smaller(kp_type_bits(type), 32))
        shape =
            strided(type, times(x.stride, INT64_C(1) << constant), x.zeros + (uint32_t)constant);

    for (int is_signed = 0; is_signed < 2 && shape.kind == KP_SHAPE_STRIDED; is_signed++)
        shape.distributes[is_signed] = distributed_ops(shapes, op, is_signed);
    return shape;
}

static bool is_aligned_constant(const kp_value *value, uint64_t plus, uint32_t field)
{
    uint64_t bits;
    return kp_value_as_uint(value, &bits) && trailing_zeros(bits + plus) >= field;
}

/* A threshold on the grid of rows cuts no row in two. */
static bool compares_whole_rows(const kp_op *op, uint32_t row_side, kp_shape other, uint32_t field)
{
    uint32_t predicate = (uint32_t)op->immediate;
    if (predicate == KP_EQ || predicate == KP_NE)
        return false;

    bool is_strict_bound =
        predicate == KP_SLT || predicate == KP_SGE || predicate == KP_ULT || predicate == KP_UGE;
    if (is_strict_bound == (row_side == 0))
        return other.zeros >= field;
    return is_aligned_constant(kp_operand(op, 1 - row_side), 1, field);
}

/* Ops between a flat value and a row that varies only in its low bits, such as `thread / 32`. */
static kp_shape derive_bitwise(const kp_shapes *shapes, const kp_op *op, kp_shape x, kp_shape y)
{
    uint32_t side = x.stride == 0;
    kp_shape row = side ? y : x;
    kp_shape other = side ? x : y;
    const kp_value *flat = kp_operand(op, 1 - side);
    uint32_t field = varying_field(shapes, row, flat->type);
    uint64_t constant;

    if (field == NO_FIELD || other.stride != 0 ||
        (side && op->kind != KP_OP_COMPARE && !kp_has_trait(op, KP_TRAIT_COMMUTES)))
        return KP_VARYING_SHAPE;

    kp_shape same = strided(flat->type, row.stride, smaller(row.zeros, other.zeros));
    bool passes = false;
    bool drops = false;
    switch (op->kind) {
    case KP_OP_AND:
        same.zeros = row.zeros;
        passes = trailing_zeros(~kp_known_ones(shapes->ranges, flat)) >= field;
        drops = other.zeros >= field;
        break;
    case KP_OP_OR:
    case KP_OP_XOR:
    case KP_OP_UREM:
        passes = other.zeros >= field;
        break;
    case KP_OP_UDIV:
        drops = other.zeros >= field;
        break;
    case KP_OP_USHR:
    case KP_OP_SSHR:
        drops = kp_value_as_uint(flat, &constant) && constant >= field;
        break;
    default:
        drops = compares_whole_rows(op, side, other, field);
        break;
    }
    if (passes)
        return same;
    return drops ? KP_UNIFORM_SHAPE : KP_VARYING_SHAPE;
}

bool kp_is_near_pointer(kp_type type)
{
    return kp_type_space(type) == KP_SPACE_SHARED || kp_type_space(type) == KP_SPACE_PRIVATE;
}

kp_value *kp_address_index(const kp_op *address, bool *is_signed)
{
    kp_value *index = kp_operand(address, 1);
    bool is_extension = kp_defined_by(index, KP_OP_SEXT) || kp_defined_by(index, KP_OP_ZEXT);

    *is_signed = true;
    if (!is_extension || index->type != KP_I64 || kp_operand(index->op, 0)->type != KP_I32)
        return index;
    *is_signed = index->op->kind == KP_OP_SEXT || kp_is_near_pointer(address->results[0]->type);
    return kp_operand(index->op, 0);
}

static kp_shape derive_address(const kp_shapes *shapes, const kp_op *op)
{
    bool is_signed;
    const kp_value *index = kp_address_index(op, &is_signed);
    kp_type type = op->results[0]->type;
    kp_shape base = kp_shape_of(shapes, kp_operand(op, 0));
    kp_shape step = kp_shape_of(shapes, index);

    if (base.kind == KP_SHAPE_VARYING || step.kind == KP_SHAPE_VARYING ||
        (!kp_is_near_pointer(type) &&
         kp_shape_extension(shapes, index, is_signed) == KP_EXTEND_MAY_WRAP))
        return KP_VARYING_SHAPE;

    kp_shape shape = strided(type, base.stride + times(step.stride, (int64_t)op->immediate), 0);
    shape.per_row = shape.kind == KP_SHAPE_STRIDED && (base.per_row || step.per_row);
    return shape;
}

/* At least one operand has a stride, and none varies. */
static kp_shape derive_strided(const kp_shapes *shapes, const kp_op *op)
{
    kp_type type = op->results[0]->type;
    kp_shape x = operand_shape(shapes, kp_operand(op, 0));
    kp_shape y = operand_shape(shapes, kp_operand(op, op->operand_count > 1));

    switch (op->kind) {
    case KP_OP_ADD:
    case KP_OP_SUB:
    case KP_OP_MUL:
    case KP_OP_SHL:
        return derive_linear(shapes, op, x, y);
    case KP_OP_AND:
    case KP_OP_OR:
    case KP_OP_XOR:
    case KP_OP_UREM:
    case KP_OP_UDIV:
    case KP_OP_USHR:
    case KP_OP_SSHR:
    case KP_OP_COMPARE:
        return derive_bitwise(shapes, op, x, y);
    case KP_OP_SEXT:
    case KP_OP_ZEXT:
        if (kp_shape_extension(shapes, kp_operand(op, 0), op->kind == KP_OP_SEXT) ==
            KP_EXTEND_MAY_WRAP)
            return KP_VARYING_SHAPE;
        return strided(type, x.stride, smaller(x.zeros, kp_type_bits(kp_operand(op, 0)->type)));
    case KP_OP_TRUNCATE:
        return type == KP_I1 ? KP_VARYING_SHAPE : strided(type, x.stride, x.zeros);
    case KP_OP_POINTER_TO_INT:
    case KP_OP_INT_TO_POINTER:
    case KP_OP_SPACE_CAST:
        return strided(type, x.stride, 0);
    case KP_OP_SELECT: {
        kp_shape z = operand_shape(shapes, kp_operand(op, 2));
        bool agree = x.stride == 0 && y.stride == z.stride;
        return agree ? strided(type, y.stride, smaller(y.zeros, z.zeros)) : KP_VARYING_SHAPE;
    }
    default:
        return KP_VARYING_SHAPE;
    }
}

/* A pack with warp ops is a warp or lies within one, and has memory of its own for each lane. */
static kp_shape derive_in_pack(const kp_shapes *shapes, const kp_op *op)
{
    bool is_warp = shapes->group.columns * shapes->group.rows == KP_WARP_SIZE;

    if (op->kind == KP_OP_BALLOT)
        return KP_UNIFORM_SHAPE;
    if (op->kind == KP_OP_SHUFFLE &&
        ((is_warp && kp_shape_is_uniform(kp_shape_of(shapes, kp_operand(op, 0)))) ||
         kp_shape_is_uniform(kp_shape_of(shapes, kp_operand(op, 1)))))
        return KP_UNIFORM_SHAPE;
    if (op->kind != KP_OP_PRIVATE)
        return KP_VARYING_SHAPE;

    int64_t stride = kp_attribute_int(&op->attributes, "lane_stride", 0);
    kp_shape shape = strided(op->results[0]->type, shapes->group.columns > 1 ? stride : 0, 0);
    shape.per_row = shape.kind == KP_SHAPE_STRIDED && shapes->group.rows > 1;
    return shape;
}

kp_shape kp_shape_derive(const kp_shapes *shapes, const kp_op *op)
{
    bool in_pack = shapes->group.rows > 0;

    if (op->kind == KP_OP_UNDEFINED)
        return (kp_shape){.kind = KP_SHAPE_UNDEFINED, .zeros = 64};
    if (op->kind == KP_OP_THREAD_ID)
        return shapes->group.thread_id[op->immediate];
    if (op->kind == KP_OP_THREAD_INDEX)
        return shapes->group.thread_index;
    if (op->kind == KP_OP_ADDRESS)
        return derive_address(shapes, op);
    if (kp_has_trait(op, KP_TRAIT_UNIFORM))
        return KP_UNIFORM_SHAPE;
    if (kp_has_trait(op, KP_TRAIT_VARYING))
        return in_pack ? derive_in_pack(shapes, op) : KP_VARYING_SHAPE;
    if ((op->flags & KP_FLAG_VOLATILE) && !in_pack)
        return KP_VARYING_SHAPE;

    bool is_flat = true;
    bool per_row = false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_shape operand = kp_shape_of(shapes, kp_operand(op, i));
        if (operand.kind == KP_SHAPE_VARYING)
            return KP_VARYING_SHAPE;
        is_flat &= operand.stride == 0;
        per_row |= operand.per_row;
    }
    kp_shape shape = is_flat ? KP_UNIFORM_SHAPE : derive_strided(shapes, op);
    shape.per_row = per_row && shape.kind == KP_SHAPE_STRIDED;
    if (is_flat && kp_type_is_int(op->results[0]->type))
        shape.zeros = (uint8_t)trailing_zeros(~kp_known_zeros(shapes->ranges, op->results[0]));
    return shape;
}

/* Builder calls for constants, arithmetic, memory and vectors. */
#include "ir/ir.h"

static kp_value *spread(kp_builder *b, kp_value *scalar, kp_type type)
{
    return kp_type_lanes(type) ? kp_build_broadcast(b, scalar, kp_type_lanes(type)) : scalar;
}

kp_value *kp_build_int(kp_builder *b, kp_type type, uint64_t bits)
{
    bits &= kp_low_bits(kp_type_bits(type));
    return spread(b, kp_build_value(b, KP_OP_CONSTANT, kp_type_element(type), bits, 0, NULL), type);
}

kp_value *kp_build_float(kp_builder *b, kp_type type, double number)
{
    return kp_build_int(b, type, kp_float_to_bits(type, number));
}

kp_value *kp_build_zero(kp_builder *b, kp_type type)
{
    kp_kind kind = kp_type_is_pointer(type) ? KP_OP_NULL_POINTER : KP_OP_CONSTANT;
    return spread(b, kp_build_value(b, kind, kp_type_element(type), 0, 0, NULL), type);
}

kp_value *kp_build_undefined(kp_builder *b, kp_type type)
{
    return kp_build_value(b, KP_OP_UNDEFINED, type, 0, 0, NULL);
}

kp_value *kp_build_unary(kp_builder *b, kp_kind kind, kp_value *x)
{
    return kp_build_cast(b, kind, x, x->type);
}

kp_value *kp_build_binary(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y)
{
    return kp_build_value(b, kind, x->type, 0, KP_VALUES(x, y));
}

kp_value *kp_build_binary_int(kp_builder *b, kp_kind kind, kp_value *x, uint64_t y)
{
    return kp_build_binary(b, kind, x, kp_build_int(b, x->type, y));
}

kp_value *kp_build_cast(kp_builder *b, kp_kind kind, kp_value *x, kp_type type)
{
    return kp_build_value(b, kind, type, 0, 1, &x);
}

kp_value *kp_build_resize(kp_builder *b, kp_value *x, kp_type type, bool is_signed)
{
    if (x->type == type)
        return x;
    if (kp_type_bits(type) < kp_type_bits(x->type))
        return kp_build_cast(b, KP_OP_TRUNCATE, x, type);
    return kp_build_cast(b, is_signed ? KP_OP_SEXT : KP_OP_ZEXT, x, type);
}

kp_value *kp_build_compare(kp_builder *b, uint32_t predicate, kp_value *x, kp_value *y)
{
    kp_kind kind = kp_type_is_float(x->type) ? KP_OP_FCOMPARE : KP_OP_COMPARE;
    kp_type type = kp_type_vector(KP_I1, kp_type_lanes(x->type));
    return kp_build_value(b, kind, type, predicate, KP_VALUES(x, y));
}

kp_value *kp_build_compare_int(kp_builder *b, uint32_t predicate, kp_value *x, uint64_t y)
{
    return kp_build_compare(b, predicate, x, kp_build_int(b, x->type, y));
}

kp_value *kp_build_not(kp_builder *b, kp_value *x)
{
    return kp_build_binary_int(b, KP_OP_XOR, x, UINT64_MAX);
}

kp_value *kp_build_select(kp_builder *b, kp_value *condition, kp_value *yes, kp_value *no)
{
    return kp_build_value(b, KP_OP_SELECT, yes->type, 0, KP_VALUES(condition, yes, no));
}

kp_value *kp_build_address(kp_builder *b, kp_value *pointer, kp_value *index, uint64_t scale)
{
    uint32_t lanes = kp_type_lanes(index->type);
    kp_type type = lanes ? kp_type_vector(pointer->type, lanes) : pointer->type;
    return kp_build_value(b, KP_OP_ADDRESS, type, scale, KP_VALUES(pointer, index));
}

kp_value *kp_build_offset(kp_builder *b, kp_value *pointer, int64_t bytes)
{
    if (bytes == 0)
        return pointer;
    return kp_build_address(b, pointer, kp_build_int(b, KP_I64, (uint64_t)bytes), 1);
}

static uint32_t alignment_or_natural(uint32_t alignment, kp_type type)
{
    return alignment ? alignment : kp_type_bytes(kp_type_element(type));
}

kp_value *kp_build_load(kp_builder *b, kp_type type, kp_value *pointer, uint32_t alignment)
{
    return kp_build_value(b, KP_OP_LOAD, type, alignment_or_natural(alignment, type), 1, &pointer);
}

kp_op *kp_build_store(kp_builder *b, kp_value *value, kp_value *pointer, uint32_t alignment)
{
    kp_op *store = kp_build_op(b, KP_OP_STORE, KP_VALUES(value, pointer));
    store->immediate = alignment_or_natural(alignment, value->type);
    return store;
}

kp_value *kp_build_private(kp_builder *b, uint64_t size, uint32_t alignment)
{
    kp_value *pointer =
        kp_build_value(b, KP_OP_PRIVATE, kp_type_pointer(KP_SPACE_PRIVATE), size, 0, NULL);
    kp_attribute_set_int(&pointer->op->attributes, "alignment", alignment);
    return pointer;
}

kp_value *kp_build_broadcast(kp_builder *b, kp_value *x, uint32_t lanes)
{
    return kp_build_cast(b, KP_OP_BROADCAST, x, kp_type_vector(x->type, lanes));
}

kp_value *kp_build_extract(kp_builder *b, kp_value *vector, uint32_t lane)
{
    kp_value *index = kp_build_int(b, KP_I32, lane);
    return kp_build_value(b, KP_OP_EXTRACT, kp_type_element(vector->type), 0,
                          KP_VALUES(vector, index));
}

kp_value *kp_build_shuffle(kp_builder *b, kp_value *x, kp_value *y, uint32_t count,
                           const int64_t *lanes)
{
    kp_value *result =
        kp_build_value(b, KP_OP_REARRANGE, kp_type_vector(x->type, count), 0, KP_VALUES(x, y));
    kp_attribute_set_ints(&result->op->attributes, "mask", lanes, count);
    return result;
}

/* Each round swaps one bit of the vector's number with the same bit of the lane's. */
void kp_build_transpose(kp_builder *b, uint32_t lanes, kp_value **vectors)
{
    enum { MOST_LANES = 64 };
    int64_t low[MOST_LANES];
    int64_t high[MOST_LANES];

    for (uint32_t bit = 1; bit < lanes; bit *= 2) {
        for (uint32_t lane = 0; lane < lanes; lane++) {
            low[lane] = lane & bit ? lanes + lane - bit : lane;
            high[lane] = low[lane] + bit;
        }
        for (uint32_t i = 0; i < lanes; i++) {
            if (i & bit)
                continue;
            kp_value *x = vectors[i];
            vectors[i] = kp_build_shuffle(b, x, vectors[i + bit], lanes, low);
            vectors[i + bit] = kp_build_shuffle(b, x, vectors[i + bit], lanes, high);
        }
    }
}

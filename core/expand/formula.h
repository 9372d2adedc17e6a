/* Short names that let an expansion read like its formula. All work on vectors too. */
#ifndef KP_EXPAND_FORMULA_H
#define KP_EXPAND_FORMULA_H

#include "expand/expand.h"

/* These expect a builder called `b`. */
#define UNARY(kind, x) kp_build_unary(b, KP_OP_##kind, x)
#define BINARY(kind, x, y) kp_build_binary(b, KP_OP_##kind, x, y)
#define WITH_INT(kind, x, y) kp_build_binary_int(b, KP_OP_##kind, x, (uint64_t)(y))
#define WITH_FLOAT(kind, x, y) with_float(b, KP_OP_##kind, x, y)
#define CAST(kind, x, type) convert(b, KP_OP_##kind, x, type)
#define IS(x, predicate, y) kp_build_compare(b, KP_##predicate, x, y)
#define IS_INT(x, predicate, y) kp_build_compare_int(b, KP_##predicate, x, (uint64_t)(y))
#define IS_FLOAT(x, predicate, y) compare_float(b, KP_FLOAT_##predicate, x, y)
#define SELECT(condition, yes, no) kp_build_select(b, condition, yes, no)

/* `element`, with as many lanes as `x` has. */
static inline kp_type shaped_like(const kp_value *x, kp_type element)
{
    return kp_type_vector(element, kp_type_lanes(x->type));
}

static inline kp_value *convert(kp_builder *b, kp_kind kind, kp_value *x, kp_type element)
{
    return kp_build_cast(b, kind, x, shaped_like(x, element));
}

static inline kp_value *with_float(kp_builder *b, kp_kind kind, kp_value *x, double y)
{
    return kp_build_binary(b, kind, x, kp_build_float(b, x->type, y));
}

static inline kp_value *compare_float(kp_builder *b, uint32_t predicate, kp_value *x, double y)
{
    return kp_build_compare(b, predicate, x, kp_build_float(b, x->type, y));
}

static inline kp_value *bits_of(kp_builder *b, kp_value *x)
{
    return CAST(BITCAST, x, kp_type_int(kp_type_bits(x->type)));
}

/* 1 where `x` has any bit set, else 0. */
static inline kp_value *any_bit(kp_builder *b, kp_value *x)
{
    return CAST(ZEXT, IS_INT(x, NE, 0), x->type);
}

static inline bool is_small_float(kp_type type)
{
    return kp_type_is_float(type) && kp_type_bits(type) == 16;
}

static inline uint64_t sign_bit(kp_type type)
{
    return UINT64_C(1) << (kp_type_bits(type) - 1);
}

static inline uint32_t fraction_bits(kp_type type)
{
    kp_type element = kp_type_element(type);
    if (element == KP_F64)
        return 52;
    if (element == KP_F32)
        return 23;
    return element == KP_F16 ? 10 : 7;
}

static inline uint64_t exponent_bias(kp_type type)
{
    return kp_low_bits(kp_type_bits(type) - fraction_bits(type) - 2);
}

static inline uint64_t infinity_bits(kp_type type)
{
    return (2 * exponent_bias(type) + 1) << fraction_bits(type);
}

/* x / 2^count, to the nearest and ties to even. x's top bit is clear, and 0 < count < width. */
static inline kp_value *shift_right_rounding(kp_builder *b, kp_value *x, kp_value *count)
{
    kp_value *half = BINARY(SHL, kp_build_int(b, x->type, 1), WITH_INT(SUB, count, 1));
    kp_value *odd = WITH_INT(AND, BINARY(USHR, x, count), 1);
    kp_value *bias = BINARY(ADD, WITH_INT(SUB, half, 1), odd);
    return BINARY(USHR, BINARY(ADD, x, bias), count);
}

#endif

/* What each element-wise op computes, as scalar ops. Where StableHLO leaves a result to the
 * implementation, it is XLA's. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

#include <math.h>

/* The ops that are one scalar op: for signed integers, unsigned ones, floats and bools. */
enum { SIGNED, UNSIGNED, FLOAT, BOOL, CLASSES };
#define ON_FLOATS(hlo, kind) [KP_OP_HLO_##hlo] = {[FLOAT] = KP_OP_##kind}
#define ON_BITS(kind) [KP_OP_HLO_##kind] = {KP_OP_##kind, KP_OP_##kind, 0, KP_OP_##kind}
static const uint16_t plain[KP_OP_LIMIT][CLASSES] = {
    [KP_OP_HLO_ABS] = {KP_OP_ABS, 0, KP_OP_FABS},
    [KP_OP_HLO_ADD] = {KP_OP_ADD, KP_OP_ADD, KP_OP_FADD, KP_OP_OR},
    [KP_OP_HLO_SUBTRACT] = {KP_OP_SUB, KP_OP_SUB, KP_OP_FSUB},
    [KP_OP_HLO_MULTIPLY] = {KP_OP_MUL, KP_OP_MUL, KP_OP_FMUL, KP_OP_AND},
    [KP_OP_HLO_MAXIMUM] = {KP_OP_SMAX, KP_OP_UMAX, KP_OP_FMAXIMUM, KP_OP_OR},
    [KP_OP_HLO_MINIMUM] = {KP_OP_SMIN, KP_OP_UMIN, KP_OP_FMINIMUM, KP_OP_AND},
    ON_BITS(AND),
    ON_BITS(OR),
    ON_BITS(XOR),
    ON_BITS(LEADING_ZEROS),
    ON_BITS(POPULATION),
    ON_FLOATS(ACOS, ACOS),
    ON_FLOATS(ACOSH, ACOSH),
    ON_FLOATS(ASIN, ASIN),
    ON_FLOATS(ASINH, ASINH),
    ON_FLOATS(ATAN, ATAN),
    ON_FLOATS(ATAN2, ATAN2),
    ON_FLOATS(ATANH, ATANH),
    ON_FLOATS(CBRT, CBRT),
    ON_FLOATS(CEIL, CEIL),
    ON_FLOATS(COS, COS),
    ON_FLOATS(COSH, COSH),
    ON_FLOATS(DIVIDE, FDIV),
    ON_FLOATS(ERF, ERF),
    ON_FLOATS(ERFC, ERFC),
    ON_FLOATS(EXP, EXP),
    ON_FLOATS(EXPM1, EXPM1),
    ON_FLOATS(FLOOR, FLOOR),
    ON_FLOATS(LOG, LOG),
    ON_FLOATS(LOG1P, LOG1P),
    ON_FLOATS(NEGATE, FNEG),
    ON_FLOATS(POWER, POW),
    ON_FLOATS(REMAINDER, FREM),
    ON_FLOATS(ROUND, ROUND),
    ON_FLOATS(ROUND_TO_EVEN, ROUND_TO_EVEN),
    ON_FLOATS(RSQRT, RSQRT),
    ON_FLOATS(SIN, SIN),
    ON_FLOATS(SINH, SINH),
    ON_FLOATS(SQRT, SQRT),
    ON_FLOATS(TAN, TAN),
    ON_FLOATS(TANGENT, TAN),
    ON_FLOATS(TANH, TANH),
};

static int class_of(kp_type tensor)
{
    if (kp_tensor_element(tensor) == KP_I1)
        return BOOL;
    if (kp_type_is_float(kp_tensor_element(tensor)))
        return FLOAT;
    return kp_tensor_is_unsigned(tensor) ? UNSIGNED : SIGNED;
}

static kp_value *like(kp_builder *b, const kp_value *x, int64_t number)
{
    return kp_build_int(b, x->type, (uint64_t)number);
}

kp_value *kp_widen_float(kp_builder *b, kp_value *x)
{
    return is_small_float(x->type) ? CAST(FEXT, x, KP_F32) : x;
}

kp_value *kp_narrow_float(kp_builder *b, kp_value *x, kp_type type)
{
    return x->type == type ? x : CAST(FTRUNCATE, x, type);
}

/* Out of range gives the nearest integer, and NaN gives 0. */
static kp_value *float_to_integer(kp_builder *b, kp_value *x, kp_type type, bool is_signed)
{
    uint32_t bits = kp_type_bits(type) - is_signed;
    double limit = ldexp(1, (int)bits);
    kp_value *result =
        is_signed ? CAST(FLOAT_TO_SIGNED, x, type) : CAST(FLOAT_TO_UNSIGNED, x, type);

    result = SELECT(IS_FLOAT(x, OGE, limit), kp_build_int(b, type, kp_low_bits(bits)), result);
    if (!is_signed)
        return SELECT(IS_FLOAT(x, ULE, 0), like(b, result, 0), result);
    result = SELECT(IS_FLOAT(x, OLE, -limit), kp_build_int(b, type, sign_bit(type)), result);
    return SELECT(IS(x, FLOAT_UNO, x), like(b, result, 0), result);
}

static kp_value *convert_element(kp_builder *b, kp_value *x, int from, kp_type tensor)
{
    kp_type type = kp_tensor_element(tensor);
    int to = class_of(tensor);

    if (x->type == type)
        return x;
    if (to == BOOL)
        return from == FLOAT ? IS_FLOAT(x, UNE, 0) : IS_INT(x, NE, 0);
    if (from == BOOL && to == FLOAT)
        return SELECT(x, kp_build_float(b, type, 1), kp_build_float(b, type, 0));
    if (from != FLOAT && to != FLOAT)
        return kp_build_resize(b, x, type, from == SIGNED);
    if (from != FLOAT)
        return from == SIGNED ? CAST(SIGNED_TO_FLOAT, x, type) : CAST(UNSIGNED_TO_FLOAT, x, type);
    x = kp_widen_float(b, x);
    if (to != FLOAT)
        return float_to_integer(b, x, type, to == SIGNED);
    return type == KP_F64 ? CAST(FEXT, x, type) : kp_narrow_float(b, x, type);
}

/* A signed integer that rises from -NaN through -0 and +0 to +NaN. */
static kp_value *total_order(kp_builder *b, kp_value *x)
{
    kp_value *bits = bits_of(b, x);
    return BINARY(XOR, bits, WITH_INT(USHR, WITH_INT(SSHR, bits, kp_type_bits(x->type) - 1), 1));
}

/* The same with the zeros as one, and all NaNs as one at the top. */
static kp_value *weak_order(kp_builder *b, kp_value *x)
{
    kp_value *bits = bits_of(b, x);
    kp_value *size = WITH_INT(AND, bits, sign_bit(x->type) - 1);
    kp_value *place = SELECT(IS_INT(bits, SLT, 0), BINARY(SUB, like(b, size, 0), size), size);

    return SELECT(IS_INT(size, UGT, infinity_bits(x->type)),
                  kp_build_int(b, size->type, sign_bit(x->type) - 1), place);
}

static kp_value *compare(kp_builder *b, const kp_op *op, int class, kp_value *x, kp_value *y)
{
    static const uint8_t predicates[][6] = {
        [SIGNED] = {KP_EQ, KP_NE, KP_SGE, KP_SGT, KP_SLE, KP_SLT},
        [UNSIGNED] = {KP_EQ, KP_NE, KP_UGE, KP_UGT, KP_ULE, KP_ULT},
        [FLOAT] = {KP_FLOAT_OEQ, KP_FLOAT_UNE, KP_FLOAT_OGE, KP_FLOAT_OGT, KP_FLOAT_OLE,
                   KP_FLOAT_OLT},
    };
    int64_t order = kp_op_number(op, "compare_type");

    if (order == KP_ORDER_TOTAL || order == KP_ORDER_WEAK) {
        x = (order == KP_ORDER_TOTAL ? total_order : weak_order)(b, x);
        y = (order == KP_ORDER_TOTAL ? total_order : weak_order)(b, y);
        class = SIGNED;
    }
    return kp_build_compare(
        b, predicates[class == BOOL ? UNSIGNED : class][kp_op_number(op, "comparison_direction")],
        x, y);
}

/* x / 0 has all bits set, x % 0 is x, and the lowest number over -1 wraps. */
static kp_value *divide(kp_builder *b, kp_value *x, kp_value *y, bool is_signed, bool for_remainder)
{
    kp_value *result = for_remainder
                           ? kp_build_binary(b, is_signed ? KP_OP_SREM : KP_OP_UREM, x, y)
                           : kp_build_binary(b, is_signed ? KP_OP_SDIV : KP_OP_UDIV, x, y);

    if (is_signed) {
        kp_value *zero = like(b, x, 0);
        result = SELECT(IS_INT(y, EQ, -1), for_remainder ? zero : BINARY(SUB, zero, x), result);
    }
    return SELECT(IS_INT(y, EQ, 0), for_remainder ? x : like(b, x, -1), result);
}

static kp_value *integer_power(kp_builder *b, kp_value *x, kp_value *y, bool is_signed)
{
    kp_value *start[] = {like(b, x, 1), x, y};
    kp_op *loop =
        kp_build_for(b, kp_build_int(b, KP_I32, 0), kp_build_int(b, KP_I32, kp_type_bits(x->type)),
                     kp_build_int(b, KP_I32, 1), 3, start);
    kp_builder *outside = b;
    kp_builder inside = kp_at_end(loop->regions[0]);
    kp_value **carried = inside.region->arguments + 1;

    b = &inside;
    kp_value *is_odd = IS_INT(WITH_INT(AND, carried[2], 1), NE, 0);
    kp_value *next[] = {SELECT(is_odd, BINARY(MUL, carried[0], carried[1]), carried[0]),
                        BINARY(MUL, carried[1], carried[1]), WITH_INT(USHR, carried[2], 1)};
    kp_build_yield(b, 3, next);
    b = outside;
    if (!is_signed)
        return loop->results[0];

    /* Only 1 and -1 have whole powers below zero. */
    kp_value *vanishes = BINARY(AND, IS_INT(y, SLT, 0), IS_INT(UNARY(ABS, x), NE, 1));
    return SELECT(vanishes, like(b, x, 0), loop->results[0]);
}

static kp_value *high_product(kp_builder *b, kp_value *x, kp_value *y, bool is_signed)
{
    uint32_t bits = kp_type_bits(x->type);

    if (bits < 64) {
        kp_type wide = kp_type_int(2 * bits);
        kp_value *product = BINARY(MUL, kp_build_resize(b, x, wide, is_signed),
                                   kp_build_resize(b, y, wide, is_signed));
        return CAST(TRUNCATE, WITH_INT(USHR, product, bits), x->type);
    }

    kp_value *x_low = WITH_INT(AND, x, UINT32_MAX);
    kp_value *y_low = WITH_INT(AND, y, UINT32_MAX);
    kp_kind down = is_signed ? KP_OP_SSHR : KP_OP_USHR;
    kp_value *x_high = kp_build_binary_int(b, down, x, 32);
    kp_value *y_high = kp_build_binary_int(b, down, y, 32);
    kp_value *first =
        BINARY(ADD, BINARY(MUL, x_high, y_low), WITH_INT(USHR, BINARY(MUL, x_low, y_low), 32));
    kp_value *second = BINARY(ADD, BINARY(MUL, x_low, y_high), WITH_INT(AND, first, UINT32_MAX));
    kp_value *carries = BINARY(ADD, kp_build_binary_int(b, down, first, 32),
                               kp_build_binary_int(b, down, second, 32));
    return BINARY(ADD, BINARY(MUL, x_high, y_high), carries);
}

static kp_value *on_integers(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y, bool is_signed)
{
    uint32_t last = kp_type_bits(x->type) - 1;

    switch (kind) {
    case KP_OP_HLO_NOT:
        return kp_build_not(b, x);
    case KP_OP_HLO_NEGATE:
        return BINARY(SUB, like(b, x, 0), x);
    case KP_OP_HLO_SQUARE:
        return BINARY(MUL, x, x);
    case KP_OP_HLO_SIGN:
        return WITH_INT(SMAX, WITH_INT(SMIN, x, 1), -1);
    case KP_OP_HLO_DIVIDE:
    case KP_OP_HLO_REMAINDER:
        return divide(b, x, y, is_signed, kind == KP_OP_HLO_REMAINDER);
    case KP_OP_HLO_POWER:
        return integer_power(b, x, y, is_signed);
    case KP_OP_HLO_MUL_HIGH:
        return high_product(b, x, y, is_signed);
    case KP_OP_HLO_SHL:
        return SELECT(IS_INT(y, UGT, last), like(b, x, 0), BINARY(SHL, x, y));
    case KP_OP_HLO_USHR:
        return SELECT(IS_INT(y, UGT, last), like(b, x, 0), BINARY(USHR, x, y));
    case KP_OP_HLO_SSHR:
        return BINARY(SSHR, x, WITH_INT(UMIN, y, last));
    default: /* the absolute value of an unsigned number */
        return x;
    }
}

/* Rounds the fraction to even; what is then past the exponent's range becomes infinity or zero. */
static kp_value *reduce_precision(kp_builder *b, const kp_op *op, kp_value *x)
{
    int64_t exponent = kp_op_number(op, "exponent_bits");
    int64_t dropped = fraction_bits(x->type) - kp_op_number(op, "mantissa_bits");
    uint64_t infinity = infinity_bits(x->type);
    kp_value *sign = WITH_INT(AND, bits_of(b, x), sign_bit(x->type));
    kp_value *size = WITH_INT(AND, bits_of(b, x), sign_bit(x->type) - 1);
    kp_value *is_nan = IS_INT(size, UGT, infinity);

    if (dropped > 0)
        size = WITH_INT(SHL, shift_right_rounding(b, size, like(b, size, dropped)), dropped);
    if (exponent < kp_type_bits(x->type) - fraction_bits(x->type) - 1) {
        uint64_t reach = kp_low_bits((uint32_t)exponent - 1);
        kp_value *biased = WITH_INT(USHR, size, fraction_bits(x->type));
        size = SELECT(IS_INT(biased, UGT, exponent_bias(x->type) + reach),
                      kp_build_int(b, size->type, infinity), size);
        size = SELECT(IS_INT(biased, ULE, exponent_bias(x->type) - reach), like(b, size, 0), size);
    }
    /* With no fraction there is no NaN. */
    kp_value *nan = kp_op_number(op, "mantissa_bits") ? x : kp_build_float(b, x->type, INFINITY);
    return SELECT(is_nan, nan, CAST(BITCAST, BINARY(OR, sign, size), x->type));
}

/* On the bits, so that it does not matter whether a device flushes denormals. */
static kp_value *next_after(kp_builder *b, kp_value *x, kp_value *y)
{
    uint64_t magnitude = sign_bit(x->type) - 1;
    kp_value *from = bits_of(b, x);
    kp_value *to = bits_of(b, y);
    kp_value *is_zero = IS_INT(WITH_INT(AND, from, magnitude), EQ, 0);
    kp_value *shrinks = BINARY(OR, IS(from, UGT, to), IS_INT(BINARY(XOR, from, to), SLT, 0));
    kp_value *next = BINARY(ADD, from, SELECT(shrinks, like(b, from, -1), like(b, from, 1)));
    kp_value *least = WITH_INT(OR, WITH_INT(AND, to, sign_bit(x->type)), 1);
    kp_value *stays =
        BINARY(OR, IS(from, EQ, to), IS_INT(WITH_INT(AND, BINARY(OR, from, to), magnitude), EQ, 0));

    next = CAST(BITCAST, SELECT(stays, to, SELECT(is_zero, least, next)), x->type);
    return SELECT(IS(x, FLOAT_UNO, y), kp_build_float(b, x->type, NAN), next);
}

static kp_value *on_floats(kp_builder *b, const kp_op *op, kp_value *x, kp_value *y)
{
    switch (op->kind) {
    case KP_OP_HLO_REAL:
        return x;
    case KP_OP_HLO_IMAG:
        return kp_build_float(b, x->type, 0);
    case KP_OP_HLO_SQUARE:
        return BINARY(FMUL, x, x);
    case KP_OP_HLO_SIGN:
        return SELECT(IS_FLOAT(x, ONE, 0), BINARY(COPYSIGN, kp_build_float(b, x->type, 1), x), x);
    case KP_OP_HLO_IS_FINITE:
        return IS_FLOAT(UNARY(FABS, x), OLT, INFINITY);
    case KP_OP_HLO_IS_INF:
        return IS_FLOAT(UNARY(FABS, x), OEQ, INFINITY);
    case KP_OP_HLO_IS_POS_INF:
        return IS_FLOAT(x, OEQ, INFINITY);
    case KP_OP_HLO_IS_NEG_INF:
        return IS_FLOAT(x, OEQ, -INFINITY);
    case KP_OP_HLO_REDUCE_PRECISION:
        return reduce_precision(b, op, x);
    case KP_OP_HLO_NEXT_AFTER:
        return next_after(b, x, y);
    default:
        y = kp_widen_float(b, y);
        return kp_narrow_float(b, kp_build_special(b, op->kind, kp_widen_float(b, x), y), x->type);
    }
}

kp_value *kp_build_element(kp_builder *b, const kp_op *op, kp_value *const *x)
{
    int class = class_of(TYPE(0));
    kp_kind kind = plain[op->kind][class];
    kp_value *y = x[op->operand_count > 1];

    if (kind)
        return kp_build_value(b, kind, x[0]->type, 0, op->operand_count, x);
    switch (op->kind) {
    case KP_OP_HLO_CONVERT:
        return convert_element(b, x[0], class, op->results[0]->type);
    case KP_OP_HLO_BITCAST:
        if (x[0]->type == kp_tensor_element(op->results[0]->type))
            return x[0];
        return CAST(BITCAST, x[0], kp_tensor_element(op->results[0]->type));
    case KP_OP_HLO_COMPARE:
        return compare(b, op, class, x[0], y);
    case KP_OP_HLO_SELECT:
        return SELECT(x[0], y, x[2]);
    case KP_OP_HLO_FMA:
        return kp_build_value(b, KP_OP_FMA, x[0]->type, 0, 3, x);
    case KP_OP_HLO_CLAMP:
        return kp_build_binary(b, plain[KP_OP_HLO_MINIMUM][class],
                               kp_build_binary(b, plain[KP_OP_HLO_MAXIMUM][class], y, x[0]), x[2]);
    default:
        return class == FLOAT ? on_floats(b, op, x[0], y)
                              : on_integers(b, op->kind, x[0], y, class == SIGNED);
    }
}

/* Built-ins that take a float apart: its class, exponent, fraction and neighbours. */
#include "builtins.h"

#include <math.h>

/* The bits of llvm.is.fpclass. Those from NEGATIVE_INFINITY up are in the order of the numbers. */
enum {
    SIGNALING_NAN = 1 << 0,
    QUIET_NAN = 1 << 1,
    NEGATIVE_INFINITY = 1 << 2,
    POSITIVE_ZERO = 1 << 6,
};

enum { FREXP, MODF, FRACT, SINCOS, LIBRARY };

static uint32_t fraction_bits(kp_type type)
{
    return type == KP_F64 ? 52 : type == KP_F32 ? 23 : type == KP_F16 ? 10 : 7;
}

static uint64_t exponent_bias(kp_type type)
{
    return low_bits(kp_type_bits(type) - fraction_bits(type) - 2);
}

static uint64_t infinity_bits(kp_type type)
{
    return (2 * exponent_bias(type) + 1) << fraction_bits(type);
}

static kp_value *magnitude_bits(kp_builder *b, kp_value *x)
{
    return zero_extended(b, to_bits(b, x), width_of(x) - 1);
}

static kp_value *is_between(kp_builder *b, kp_value *bits, uint64_t first, uint64_t end)
{
    return kp_build_compare_int(b, KP_ULT, binary_int(b, "arith.subi", bits, first), end - first);
}

static kp_value *is_of_class(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_type type = kp_value_type(x[0]);
    uint64_t sign = UINT64_C(1) << (width_of(x[0]) - 1);
    uint64_t normal = UINT64_C(1) << fraction_bits(type);
    uint64_t infinity = infinity_bits(type);
    /* Where zero, subnormals, normals, infinity and the two kinds of NaN start. */
    const uint64_t starts[] = {0, 1, normal, infinity, infinity + 1, infinity + normal / 2, sign};
    kp_value *bits = to_bits(b, x[0]);
    kp_value *magnitude = magnitude_bits(b, x[0]);
    kp_value *result = kp_build_zero(b, KP_I1);
    uint64_t classes = 0;

    kp_value_as_uint(x[1], &classes);
    for (unsigned i = 0; i < 6; i++) {
        bool positive = classes & (i < 4 ? POSITIVE_ZERO << i : SIGNALING_NAN << (i - 4));
        bool negative = i < 4 ? classes & (NEGATIVE_INFINITY << (3 - i)) : positive;
        uint64_t base = positive ? 0 : sign;

        if (positive || negative)
            result = binary(b, "arith.ori", result,
                            is_between(b, positive && negative ? magnitude : bits, base + starts[i],
                                       base + starts[i + 1]));
    }
    return result;
}

static kp_value *against_infinity(const call *c, kp_value **x)
{
    return truth(c, compare_float(c, c->variant, unary(c->b, "math.absf", x[0]), INFINITY));
}

static kp_value *is_normal(const call *c, kp_value **x)
{
    kp_type type = kp_value_type(x[0]);
    return truth(c, is_between(c->b, magnitude_bits(c->b, x[0]), UINT64_C(1) << fraction_bits(type),
                               infinity_bits(type)));
}

static kp_value *sign_bit(const call *c, kp_value **x)
{
    return truth(c, kp_build_compare_int(c->b, KP_SLT, to_bits(c->b, x[0]), 0));
}

static kp_value *not_a_number(const call *c, kp_value **x)
{
    (void)x;
    return kp_build_float(c->b, c->type, NAN);
}

static kp_value *next_after(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *bits = to_bits(b, x[0]);
    kp_value *rises = kp_build_compare(b, KP_FLOAT_OLT, x[0], x[1]);
    kp_value *grows = binary(b, "arith.xori", rises, kp_build_compare_int(b, KP_SLT, bits, 0));
    kp_value *outward = binary_int(b, "arith.addi", bits, 1);
    kp_value *next = kp_build_select(b, grows, outward, binary_int(b, "arith.subi", bits, 1));
    kp_value *least = binary(b, "math.copysign", kp_build_int(b, c->type, 1), x[1]);

    next = from_bits(b, next, c->type);
    next = kp_build_select(b, is_nonzero(b, magnitude_bits(b, x[0])), next, least);
    next = kp_build_select(b, kp_build_compare(b, KP_FLOAT_UEQ, x[0], x[1]), x[1], next);
    return kp_build_select(b, compare_float(c, KP_FLOAT_UNO, x[0], 0), x[0], next);
}

static kp_value *times_power_of_two(kp_builder *b, kp_value *x, kp_value *exponent)
{
    kp_type type = kp_value_type(x);
    kp_value *biased = binary_int(b, "arith.addi", exponent, exponent_bias(type));

    biased = kp_build_resize(b, biased, kp_type_int(width_of(x)), false);
    biased = binary_int(b, "arith.shli", biased, fraction_bits(type));
    return binary(b, "arith.mulf", x, from_bits(b, biased, type));
}

static kp_value *clamp_int(kp_builder *b, kp_value *x, int64_t low, int64_t high)
{
    return binary_int(b, "arith.minsi", binary_int(b, "arith.maxsi", x, (uint64_t)low),
                      (uint64_t)high);
}

/* Three factors reach any exponent. The last is as large as it can be, so that a subnormal result
 * is rounded only once. */
static kp_value *load_exponent(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *result = resize_float(b, x[0], c->type == KP_F64 ? KP_F64 : KP_F32);
    int64_t bias = (int64_t)exponent_bias(kp_value_type(result));
    kp_value *rest = kp_build_resize(b, x[1], KP_I32, true);
    kp_value *exponents[3];

    for (unsigned i = 0; i < 3; i++) {
        exponents[i] = clamp_int(b, rest, 1 - bias, bias);
        rest = binary(b, "arith.subi", rest, exponents[i]);
    }
    for (unsigned i = 3; i-- > 0;)
        result = times_power_of_two(b, result, exponents[i]);
    return resize_float(b, result, c->type);
}

/* By bits alone, since a device may flush subnormals. */
static kp_value *split_exponent(const call *c, kp_value *x, kp_value **exponent)
{
    kp_builder *b = c->b;
    uint32_t fraction = fraction_bits(c->type);
    uint32_t spare = width_of(x) - fraction - 1;
    uint64_t half = exponent_bias(c->type) - 1;
    kp_value *magnitude = magnitude_bits(b, x);
    kp_value *is_ordinary = is_between(b, magnitude, 1, infinity_bits(c->type));
    kp_value *zeros = binary_int(b, "arith.maxui", unary(b, "math.ctlz", magnitude), spare);
    kp_value *shift = binary_int(b, "arith.subi", zeros, spare);
    kp_value *normal = binary(b, "arith.shli", magnitude, shift);
    kp_value *power =
        binary(b, "arith.subi", binary_int(b, "arith.shrui", normal, fraction), shift);
    kp_value *bits =
        binary_int(b, "arith.ori", zero_extended(b, normal, fraction), half << fraction);

    power = kp_build_resize(b, binary_int(b, "arith.subi", power, half), KP_I32, true);
    *exponent = kp_build_select(b, is_ordinary, power, kp_build_zero(b, KP_I32));
    return kp_build_select(b, is_ordinary,
                           binary(b, "math.copysign", from_bits(b, bits, c->type), x), x);
}

/* modf truncates. fract rounds down, and stays below 1. */
static kp_value *split_whole(const call *c, kp_value *x, kp_value **whole)
{
    kp_builder *b = c->b;

    *whole = unary(b, c->variant == MODF ? "math.trunc" : "math.floor", x);
    kp_value *rest = binary(b, "arith.subf", x, *whole);
    kp_value *size = unary(b, "math.absf", x);
    if (c->variant == FRACT) {
        kp_value *most =
            kp_build_int(b, c->type, (exponent_bias(c->type) << fraction_bits(c->type)) - 1);
        rest = kp_build_select(b, kp_build_compare(b, KP_FLOAT_OGT, rest, most), most, rest);
        rest = kp_build_select(b, compare_float(c, KP_FLOAT_OEQ, x, 0), x, rest);
    } else {
        rest = binary(b, "math.copysign", rest, x);
    }
    kp_value *zero = binary(b, "math.copysign", float_like(c, x, 0), x);
    return kp_build_select(b, compare_float(c, KP_FLOAT_OEQ, size, INFINITY), zero, rest);
}

static kp_value *first_of_two(const call *c, kp_value **x, kp_value **second)
{
    switch (c->variant) {
    case FREXP:
        return split_exponent(c, x[0], second);
    case SINCOS:
        *second = float_op(c, "math.cos", 1, x);
        return float_op(c, "math.sin", 1, x);
    case LIBRARY:
        return call_library(c, c->count - 1, x, second);
    default:
        return split_whole(c, x[0], second);
    }
}

/* The second result goes through the last argument. */
static void store_second(const call *c, kp_value **out)
{
    kp_value *pointer = writable(c->im, lane_of(c, c->count - 1, 0));

    for (uint32_t i = 0; i < c->lanes; i++) {
        kp_value *second;
        out[i] = first_of_two(c, (kp_value *[]){lane_of(c, 0, i), lane_of(c, 1, i)}, &second);
        int64_t offset = (int64_t)i * kp_type_bytes(kp_value_type(second));
        kp_build_store(c->b, second, kp_build_offset(c->b, pointer, offset), 0);
    }
}

static void return_both(const call *c, kp_value **out)
{
    uint32_t lanes = c->lanes / 2;

    for (uint32_t i = 0; i < lanes; i++)
        out[i] = first_of_two(c, (kp_value *[]){lane_of(c, 0, i), NULL}, &out[lanes + i]);
}

const builtin float_part_builtins[] = {
    {"llvm.is.fpclass", "ifi", .lane = is_of_class},
    {"isnan __isnan", "iF", .lane = against_infinity, .traits = KP_FLOAT_UNO},
    {"isinf __isinf", "iF", .lane = against_infinity, .traits = KP_FLOAT_OEQ},
    {"isfinite __finite", "iF", .lane = against_infinity, .traits = KP_FLOAT_OLT},
    {"isnormal", "iF", .lane = is_normal},
    {"signbit __signbit", "iF", .lane = sign_bit},
    {"nan nanf", "fa", .lane = not_a_number},
    {"nextafter", "FFF", .lane = next_after},
    {"ldexp scalbn llvm.ldexp", "FFi", .lane = load_exponent},
    {"frexp", "FFp", .whole = store_second, .traits = FREXP},
    {"modf", "FFp", .whole = store_second, .traits = MODF},
    {"fract", "FFp", .whole = store_second, .traits = FRACT},
    {"sincos", "FFp", .whole = store_second, .traits = SINCOS},
    {"lgamma_r", "FFp", .whole = store_second, .traits = LIBRARY},
    {"remquo", "FFFp", .whole = store_second, .traits = LIBRARY},
    {"llvm.frexp", "FF", .whole = return_both, .traits = FREXP},
    {"llvm.modf", "FF", .whole = return_both, .traits = MODF},
    {"llvm.sincos", "FF", .whole = return_both, .traits = SINCOS},
    {0},
};

/* Conversions between numbers, with the rounding and saturation that a function's name asks for. */
#include "builtins.h"

#include <math.h>
#include <string.h>

typedef enum rounding { DEFAULT, TO_NEAREST, TO_ZERO, UP, DOWN } rounding;

enum { SATURATES = 1 };

static rounding rounding_in(const char *name)
{
    /* OpenCL's suffix, then CUDA's. */
    static const char *const suffixes[][2] = {[TO_NEAREST] = {"_rte", "_rn"},
                                              [TO_ZERO] = {"_rtz", "_rz"},
                                              [UP] = {"_rtp", "_ru"},
                                              [DOWN] = {"_rtn", "_rd"}};
    const char *suffix = strrchr(name, '_');

    for (rounding mode = TO_NEAREST; suffix && mode <= DOWN; mode++) {
        if (strcmp(suffix, suffixes[mode][0]) == 0 || strcmp(suffix, suffixes[mode][1]) == 0)
            return mode;
    }
    return DEFAULT;
}

static kp_value *float_to_integer(kp_builder *b, kp_value *x, kp_type type, bool is_signed)
{
    return cast(b, is_signed ? "arith.fptosi" : "arith.fptoui", x, type);
}

/* The first whole number past an integer type's range. A float holds it exactly. */
static double range_end(kp_type type, bool is_signed)
{
    return ldexp(1, (int)kp_type_bits(type) - is_signed);
}

static kp_value *at_least_f32(kp_builder *b, kp_value *x)
{
    return width_of(x) < 32 ? resize_float(b, x, KP_F32) : x;
}

/* A NaN gives 0. */
static kp_value *saturate_float(const call *c, kp_value *x, kp_type type, bool is_signed)
{
    kp_builder *b = c->b;
    double end = range_end(type, is_signed);
    uint64_t largest = low_bits(kp_type_bits(type) - is_signed);

    x = at_least_f32(b, x);
    kp_value *result = float_to_integer(b, x, type, is_signed);
    kp_value *is_high = compare_float(c, KP_FLOAT_OGE, x, end);
    result = kp_build_select(b, is_high, kp_build_int(b, type, largest), result);
    kp_value *is_low = compare_float(c, KP_FLOAT_ULE, x, is_signed ? -end : 0);
    result = kp_build_select(b, is_low, kp_build_int(b, type, ~largest), result);
    if (!is_signed)
        return result;
    kp_value *is_number = compare_float(c, KP_FLOAT_ORD, x, 0);
    return kp_build_select(b, is_number, result, kp_build_zero(b, type));
}

/* Which way rounding to nearest went from `x`. */
static void find_error(const call *c, kp_value *x, kp_value *nearest, kp_value **up,
                       kp_value **down)
{
    kp_builder *b = c->b;
    kp_type type = kp_value_type(x);

    if (kp_type_is_float(type)) {
        kp_value *back = resize_float(b, nearest, type);
        *up = kp_build_compare(b, KP_FLOAT_OGT, back, x);
        *down = kp_build_compare(b, KP_FLOAT_OLT, back, x);
        return;
    }

    double end = range_end(type, c->is_signed);
    kp_value *wide = at_least_f32(b, nearest);
    kp_value *back = saturate_float(c, wide, type, c->is_signed);
    *up = kp_build_compare(b, c->is_signed ? KP_SGT : KP_UGT, back, x);
    *up = binary(b, "arith.ori", *up, compare_float(c, KP_FLOAT_OGE, wide, end));
    *down = kp_build_compare(b, c->is_signed ? KP_SLT : KP_ULT, back, x);
    *down = binary(b, "arith.ori", *down, compare_float(c, KP_FLOAT_OLT, wide, -end));
}

/* Rounds to nearest, and steps to the neighbour if that went the wrong way. */
kp_value *round_to_float(const call *c, kp_value *x, kp_type type)
{
    kp_builder *b = c->b;
    rounding mode = rounding_in(c->name);
    kp_value *nearest = kp_type_is_float(kp_value_type(x))
                            ? resize_float(b, x, type)
                            : cast(b, c->is_signed ? "arith.sitofp" : "arith.uitofp", x, type);
    kp_value *up;
    kp_value *down;

    if (mode <= TO_NEAREST || width_of(x) < kp_type_bits(type))
        return nearest;
    find_error(c, x, nearest, &up, &down);

    kp_value *bits = to_bits(b, nearest);
    kp_value *is_negative = kp_build_compare_int(b, KP_SLT, bits, 0);
    kp_value *too_large = kp_build_select(b, is_negative, down, up);
    kp_value *is_wrong = mode == TO_ZERO ? too_large : mode == UP ? down : up;
    kp_value *inward = binary_int(b, "arith.subi", bits, 1);
    kp_value *other = kp_build_select(b, too_large, inward, binary_int(b, "arith.addi", bits, 1));
    return from_bits(b, kp_build_select(b, is_wrong, other, bits), type);
}

static kp_value *saturate_integer(const call *c, kp_value *x, bool to_signed)
{
    uint32_t value_bits = kp_type_bits(c->type) - to_signed;
    uint64_t largest = low_bits(value_bits);
    bool narrows = value_bits < width_of(x) - c->is_signed;

    if (c->is_signed && (narrows || !to_signed))
        x = binary_int(c->b, "arith.maxsi", x, to_signed ? ~largest : 0);
    if (narrows)
        x = binary_int(c->b, c->is_signed ? "arith.minsi" : "arith.minui", x, largest);
    return x;
}

static kp_value *convert(const call *c, kp_value **x)
{
    static const char *const roundings[] = {
        [TO_NEAREST] = "math.roundeven", [UP] = "math.ceil", [DOWN] = "math.floor"};
    bool saturates = c->variant == SATURATES || strstr(c->name, "_sat");
    bool to_signed = !strstr(c->name, "_u") && !strstr(c->name, "2u") && !strstr(c->name, "toui");
    const char *rounds = roundings[rounding_in(c->name)];
    kp_value *value = x[0];

    if (kp_type_is_float(c->type))
        return round_to_float(c, value, c->type);
    if (kp_type_is_int(kp_value_type(value))) {
        value = saturates ? saturate_integer(c, value, to_signed) : value;
        return kp_build_resize(c->b, value, c->type, c->is_signed);
    }
    if (rounds)
        value = unary(c->b, rounds, value);
    return saturates ? saturate_float(c, value, c->type, to_signed)
                     : float_to_integer(c->b, value, c->type, to_signed);
}

static void reinterpret(const call *c, kp_value **out)
{
    repack(c->im, layout_of_value(c->im, LLVMGetOperand(c->instruction, 0)), c->arguments[0], 0,
           layout_of_value(c->im, c->instruction), out);
}

const builtin conversion_builtins[] = {
    {"convert_*", "nn", .lane = convert},
    {"__float2* __double2* __int2* __uint2* __ll2* __ull2* __kp_convert_* llvm.fptosi.sat "
     "llvm.fptoui.sat",
     "nn", .lane = convert, .traits = SATURATES},
    {"__float_as_* __int_as_* __uint_as_* __double_as_* __longlong_as_*", "nn",
     .whole = reinterpret},
    {0},
};

/* Converts between doubles and the bits of each float type, rounding to nearest even. */
#include "ir/ir.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct float_format {
    int fraction_bits;
    int bias;
} float_format;

static float_format format_of(kp_type type)
{
    switch (kp_type_element(type)) {
    case KP_F16:
        return (float_format){10, 15};
    case KP_BF16:
        return (float_format){7, 127};
    default:
        return (float_format){23, 127};
    }
}

/* The caller's rounding mode must not reach constants, so this avoids rint. */
static uint64_t round_to_even(double number)
{
    uint64_t whole = (uint64_t)number;
    double rest = number - (double)whole;
    return whole + (rest > 0.5 || (rest == 0.5 && (whole & 1)));
}

uint64_t kp_float_to_bits(kp_type type, double number)
{
    if (kp_type_bits(type) == 64) {
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        return bits;
    }

    /* The common case, a normal f32, drops 29 bits of the fraction and moves the bias. */
    if (kp_type_bits(type) == 32 && fabs(number) >= FLT_MIN && fabs(number) <= FLT_MAX) {
        uint64_t wide = kp_float_to_bits(KP_F64, fabs(number));
        wide += (UINT64_C(1) << 28) - 1 + (wide >> 29 & 1);
        return (uint64_t)(number < 0) << 31 | ((wide >> 29) - ((uint64_t)(1023 - 127) << 23));
    }

    float_format format = format_of(type);
    uint64_t sign = (uint64_t)(signbit(number) != 0) << (kp_type_bits(type) - 1);
    uint64_t infinity = (uint64_t)(2 * format.bias + 1) << format.fraction_bits;
    if (isnan(number))
        return sign | infinity | UINT64_C(1) << (format.fraction_bits - 1);
    if (number == 0)
        return sign;

    int exponent = ilogb(number);
    if (exponent > format.bias)
        return sign | infinity;
    if (exponent < 1 - format.bias)
        exponent = 1 - format.bias;
    /* The leading one, and a carry out of rounding, add themselves to the exponent field. */
    uint64_t significand = round_to_even(ldexp(fabs(number), format.fraction_bits - exponent));
    return sign | (((uint64_t)(exponent + format.bias - 1) << format.fraction_bits) + significand);
}

double kp_float_from_bits(kp_type type, uint64_t bits)
{
    double number;

    if (kp_type_bits(type) == 64) {
        memcpy(&number, &bits, sizeof number);
        return number;
    }

    float single;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    if (kp_type_bits(type) == 32 && isnormal(single))
        return single;

    float_format format = format_of(type);
    uint64_t one = UINT64_C(1) << format.fraction_bits;
    uint64_t fraction = bits & (one - 1);
    int field = (int)(bits >> format.fraction_bits) & (2 * format.bias + 1);
    if (field == 2 * format.bias + 1)
        number = fraction ? NAN : INFINITY;
    else if (field == 0)
        number = ldexp((double)fraction, 1 - format.bias - format.fraction_bits);
    else
        number = ldexp((double)(one | fraction), field - format.bias - format.fraction_bits);
    return (bits >> (kp_type_bits(type) - 1)) & 1 ? -number : number;
}

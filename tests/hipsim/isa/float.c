/* Vector floating point. What the hardware gives within 1 ulp is correctly rounded here. */
#include "vector.h"

#include <fenv.h>
#include <float.h>
#include <tgmath.h>

typedef struct format {
    int digits;
    int least_exponent; /* of a normal number */
    int division_scale;
    int division_gap; /* from this difference of exponents on, a quotient is scaled down */
} format;

static const format format_f16 = {11, -14, 0, 0};
static const format format_f32 = {24, -126, 64, 96};
static const format format_f64 = {53, -1022, 128, 768};

/* In IEEE mode a signalling NaN gives a NaN. Otherwise a NaN loses, and -0 is below +0. */
#define DEFINE_EXTREME(name, type)                                 \
    static type name(type a, type b, bool most, bool ieee)         \
    {                                                              \
        if (!isunordered(a, b))                                    \
            return (a == b ? !signbit(a) : a > b) == most ? a : b; \
        if (ieee && (issignaling(a) || issignaling(b)))            \
            return a + b;                                          \
        return isnan(a) ? b : a;                                   \
    }
DEFINE_EXTREME(extreme_float, float)
DEFINE_EXTREME(extreme_double, double)

#define EXTREME(a, b, most) \
    _Generic(a, float: extreme_float, double: extreme_double)(a, b, most, step->ieee)
#define LEAST(a, b) EXTREME(a, b, false)
#define MOST(a, b) EXTREME(a, b, true)
#define MEDIAN(a, b, c)                                    \
    (isunordered(a, b) || isnan(c) ? LEAST(LEAST(a, b), c) \
                                   : MOST(LEAST(a, b), LEAST(MOST(a, b), c)))

static double below_one(double fraction, const format *type)
{
    double limit = 1 - ldexp(1.0, -type->digits);

    return fraction > limit ? limit : fraction;
}

/* The manuals allow these 2^29 ulp of error, so code that does not refine them must fail. */
static double estimate(double exact)
{
    return isnormal(exact) ? double_value(double_bits(exact) & ~low_bits(28)) : exact;
}

static double mantissa(double value)
{
    int exponent;

    return frexp(value, &exponent);
}

static int binary_exponent(double value)
{
    return isfinite(value) && value != 0 ? ilogb(value) + 1 : 0;
}

static int64_t to_integer(double value, int64_t low, int64_t high)
{
    if (isnan(value))
        return 0;
    return value <= (double)low ? low : value >= (double)high ? high : (int64_t)value;
}

static double sine_of_turns(double turns)
{
    double reduced = remainder(turns, 1.0);

    if (fabs(reduced) > 0.25)
        reduced = copysign(0.5, reduced) - reduced;
    return sin(2 * M_PI * reduced);
}

static double unfused_half(double a, double b, double c)
{
    double product = half_value(half_bits(a * b));

    return (fabs(product) < 0x1p-14 ? copysign(0.0, product) : product) + c;
}

static uint32_t truncated_halves(float low, float high)
{
    fesetround(FE_TOWARDZERO);

    uint32_t packed = half_bits(low) | (uint32_t)half_bits(high) << 16;

    fesetround(FE_TONEAREST);
    return packed;
}

static double dot_of_pairs(const vector_step *step, uint32_t a, uint32_t b, double sum, bool bfloat)
{
    const instruction *in = step->instruction;

    if (has_bit(in->negate_low, 2))
        sum = -sum;
    for (unsigned half = 0; half < 2; half++) {
        unsigned negate = half ? in->negate_high : in->negate_low;
        uint16_t x = a >> 16 * half;
        uint16_t y = b >> 16 * half;
        double product =
            bfloat ? (double)bfloat_value(x) * bfloat_value(y) : half_value(x) * half_value(y);

        sum += has_bit(negate, 0) != has_bit(negate, 1) ? -product : product;
    }
    return sum;
}

/* The exponent field, which is 0 for denormals. */
static int biased_exponent(double value, const format *type)
{
    if (!isfinite(value))
        return 3 - 2 * type->least_exponent;
    if (fabs(value) < ldexp(1.0, type->least_exponent))
        return 0;
    return ilogb(value) + 1 - type->least_exponent;
}

/* Keeps the terms of a Newton-Raphson division normal. The mask marks the lanes where only one
 * side is scaled. Where both the reciprocal and the quotient are denormal, the manual scales the
 * denominator up, which would overflow: only scaling it down gives a quotient. */
static double division_scale(vector_step *step, unsigned lane, double value, double denominator,
                             double numerator, const format *type)
{
    if (numerator == 0 || denominator == 0)
        return NAN;

    int top = biased_exponent(numerator, type);
    int bottom = biased_exponent(denominator, type);
    double up = ldexp(value, type->division_scale);
    double down = ldexp(value, -type->division_scale);
    bool tiny_reciprocal = fabs(denominator) > ldexp(1.0, -type->least_exponent);
    bool tiny_quotient = ldexp(fabs(numerator), -type->least_exponent) < fabs(denominator);

    if (top - bottom >= type->division_gap) {
        STORE_bit(true);
        return value == denominator ? up : value;
    }
    if (!bottom)
        return up;
    STORE_bit(tiny_quotient);
    if (tiny_reciprocal)
        return !tiny_quotient || value == denominator ? down : value;
    if (tiny_quotient)
        return value == numerator ? up : value;
    return top <= (type->digits == 24 ? 23 : 53) ? up : value;
}

/* Undoes division_scale: a large quotient was scaled down, and a small one up. The sum is rounded
 * to odd, so that the caller's conversion is the only rounding that counts. */
static long double scaled_fma(long double a, long double b, long double c, const format *type)
{
    long double sum = fma(a, b, c);
    long double error = fma(a, b, c - sum);
    int exponent;

    if (isfinite(sum) && error != 0 && fmod(ldexp(frexp(sum, &exponent), LDBL_MANT_DIG), 2) == 0)
        sum = nextafter(sum, error > 0 ? HUGE_VALL : -HUGE_VALL);
    return ldexp(sum, fabs(c) >= 1 ? type->division_scale : -type->division_scale);
}

static double division_fixup(double quotient, double denominator, double numerator,
                             const format *type)
{
    double sign = !signbit(denominator) == !signbit(numerator) ? 1 : -1;
    int gap = biased_exponent(numerator, type) - biased_exponent(denominator, type);

    if (isnan(numerator))
        return numerator + 0;
    if (isnan(denominator))
        return denominator + 0;
    if ((denominator == 0 && numerator == 0) || (isinf(denominator) && isinf(numerator)))
        return copysign(NAN, -1.0);
    if (denominator == 0 || isinf(numerator))
        return sign * INFINITY;
    if (isinf(denominator) || numerator == 0 || gap < type->least_exponent - type->digits)
        return sign * 0;
    /* An overflow during the refinement leaves an infinity or a NaN. */
    return isfinite(quotient) ? copysign(quotient, sign) : sign * INFINITY;
}

/* 53 bits of 2/pi, from a place that depends on the exponent of the angle. */
static double two_over_pi_segment(double angle, unsigned segment)
{
    static const uint64_t fraction[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
    const unsigned known_bits = 1201;
    int exponent = (int)bit_field(double_bits(angle), 52, 11);
    int shift = (int)segment * 53 + (exponent > 1077 ? exponent - 1077 : 0);
    uint64_t bits = 0;

    for (unsigned place = shift; place < shift + 53u; place++)
        bits = bits << 1 | (place < known_bits && has_bit(fraction[place / 64], 63 - place % 64));
    return ldexp((double)bits, (exponent >= 1968 ? 128 : 0) - 53 - shift);
}

#define OP VECTOR_FORMULA
#include "float.def"

static const vector_entry float_opcodes[] = {
#define OP VECTOR_ENTRY
#include "float.def"
};

void add_float_opcodes(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(float_opcodes); i++)
        add_vector_opcode(float_opcodes[i].names, float_opcodes[i].meaning);
}

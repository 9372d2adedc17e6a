/* Arithmetic that rounds up, down or to zero. Each operation rounds to nearest, finds the sign of
 * its error exactly, and steps to the neighbour if it went the wrong way. */
#pragma once

struct __kp_rounded {
    double nearest;
    double error; /* has the sign of the exact result less `nearest` */

    __KP_DEVICE double step(bool upward) const
    {
        long long bits = __double_as_longlong(nearest);
        return __longlong_as_double(bits + (upward == (bits >= 0) ? 1 : -1));
    }
    __KP_DEVICE double _ru() const { return error > 0 ? step(true) : nearest; }
    __KP_DEVICE double _rd() const { return error < 0 ? step(false) : nearest; }
    __KP_DEVICE double _rz() const { return signbit(nearest) ? _ru() : _rd(); }
};

/* Knuth's two-sum. */
__KP_DEVICE __kp_rounded __kp_exact_sum(double a, double b)
{
    double sum = __dadd_rn(a, b);
    double part = __dsub_rn(sum, a);
    return {sum, __dadd_rn(__dsub_rn(a, __dsub_rn(sum, part)), __dsub_rn(b, part))};
}

/* Boldo and Muller, "Exact and approximated error of the FMA" (2011), on operands that are scaled
 * so that nothing overflows. A term far below the other only has to keep its sign. */
__KP_DEVICE __kp_rounded __kp_exact_fma(double a, double b, double c)
{
    double nearest = __fma_rn(a, b, c);
    if (!isfinite(a) || !isfinite(b) || !isfinite(c) || a == 0 || b == 0)
        return {nearest, 0};

    int exponent_a, exponent_b, exponent_c;
    a = frexp(a, &exponent_a), b = frexp(b, &exponent_b), c = frexp(c, &exponent_c);
    int scale = c == 0 ? exponent_a + exponent_b : max(exponent_a + exponent_b, exponent_c);
    a = ldexp(a, max(exponent_a + exponent_b - scale, -200));
    c = ldexp(c, max(exponent_c - scale, -200));
    double scaled = __fma_rn(a, b, c), product = __dmul_rn(a, b);
    __kp_rounded low = __kp_exact_sum(c, __fma_rn(a, b, -product));
    __kp_rounded high = __kp_exact_sum(product, low.nearest);
    double error = __dadd_rn(__dadd_rn(__dsub_rn(high.nearest, scaled), high.error), low.error);
    double lost = __dsub_rn(scaled, ldexp(nearest, -scale));
    return {nearest, lost != 0 ? lost : error};
}

__KP_DEVICE __kp_rounded __kp_exact_quotient(double a, double b)
{
    double nearest = __ddiv_rn(a, b);
    if (!isfinite(a) || !isfinite(b) || a == 0 || b == 0)
        return {nearest, 0};

    int exponent_a, exponent_b;
    a = frexp(a, &exponent_a), b = frexp(b, &exponent_b);
    double rest = __fma_rn(-ldexp(nearest, exponent_b - exponent_a), b, a);
    return {nearest, b < 0 ? -rest : rest};
}

__KP_DEVICE __kp_rounded __kp_exact_root(double a)
{
    double nearest = __dsqrt_rn(a), scale = a < 1 ? 0x1p200 : 1;
    double scaled = __dmul_rn(nearest, scale);
    return {nearest, __fma_rn(-scaled, scaled, __dmul_rn(a, scale * scale))};
}

/* Going down is going up on the negated terms, which also gives an exact zero its sign. */
__KP_DEVICE double __fma_ru(double a, double b, double c) { return __kp_exact_fma(a, b, c)._ru(); }
__KP_DEVICE double __fma_rz(double a, double b, double c) { return __kp_exact_fma(a, b, c)._rz(); }
__KP_DEVICE double __fma_rd(double a, double b, double c) { return -__fma_ru(-a, b, -c); }

/* Rounding a float's operation twice in one direction is the same as rounding it once. */
#define __KP_DIRECTED(mode)                                                                          \
    __KP_DEVICE double __dadd##mode(double a, double b) { return __fma##mode(a, 1, b); }             \
    __KP_DEVICE double __dsub##mode(double a, double b) { return __dadd##mode(a, -b); }              \
    __KP_DEVICE double __dmul##mode(double a, double b) { return __kp_exact_fma(a, b, -0.0).mode(); } \
    __KP_DEVICE double __ddiv##mode(double a, double b) { return __kp_exact_quotient(a, b).mode(); } \
    __KP_DEVICE double __drcp##mode(double a) { return __ddiv##mode(1, a); }                         \
    __KP_DEVICE double __dsqrt##mode(double a) { return __kp_exact_root(a).mode(); }                 \
    __KP_DEVICE float __fmaf##mode(float a, float b, float c)                                        \
    {                                                                                                \
        double product = __dmul_rn(a, b);                                                            \
        return __double2float##mode(__kp_sum##mode(product, c));                                     \
    }                                                                                                \
    __KP_DEVICE float __fadd##mode(float a, float b) { return __double2float##mode(__kp_sum##mode(a, b)); } \
    __KP_DEVICE float __fsub##mode(float a, float b) { return __fadd##mode(a, -b); }                 \
    __KP_DEVICE float __fmul##mode(float a, float b) { return __double2float##mode(__dmul_rn(a, b)); } \
    __KP_DEVICE float __fdiv##mode(float a, float b) { return __double2float##mode(__ddiv_rn(a, b)); } \
    __KP_DEVICE float __frcp##mode(float a) { return __fdiv##mode(1, a); }                           \
    __KP_DEVICE float __fsqrt##mode(float a) { return __double2float##mode(__dsqrt_rn(a)); }
__KP_DEVICE double __kp_sum_ru(double a, double b) { return __kp_exact_sum(a, b)._ru(); }
__KP_DEVICE double __kp_sum_rz(double a, double b) { return __kp_exact_sum(a, b)._rz(); }
__KP_DEVICE double __kp_sum_rd(double a, double b) { return -__kp_sum_ru(-a, -b); }
__KP_DIRECTED(_ru)
__KP_DIRECTED(_rd)
__KP_DIRECTED(_rz)
__KP_DEVICE float __fmaf_ieee_rn(float a, float b, float c) { return __fmaf_rn(a, b, c); }

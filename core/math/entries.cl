/* The functions of the math library, in terms of libclc's. generate.sh compiles this file. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef float f32;
typedef double f64;

#define NAMED(symbol, result, name, ...)     \
    result name(__VA_ARGS__) __asm__(symbol); \
    result name(__VA_ARGS__)
#define ENTRY(name, type, result, ...) \
    NAMED("kp.math." #name "." #type, result, name##_##type, __VA_ARGS__)

#define PLAIN(name, type, arguments, ...) \
    ENTRY(name, type, type, __VA_ARGS__) { return name arguments; }
#define UNARY(name, type) PLAIN(name, type, (x), type x)
#define BINARY(name, type) PLAIN(name, type, (x, y), type x, type y)
#define WITH_INT(name, type) PLAIN(name, type, (x, n), type x, int n)
#define BOTH(form, name) form(name, f32) form(name, f64)

/* The core expands the f32 forms of these itself. */
UNARY(exp, f64)
UNARY(exp2, f64)
UNARY(log, f64)
UNARY(log2, f64)

BOTH(UNARY, acos)
BOTH(UNARY, acosh)
BOTH(UNARY, acospi)
BOTH(UNARY, asin)
BOTH(UNARY, asinh)
BOTH(UNARY, asinpi)
BOTH(UNARY, atan)
BOTH(UNARY, atanh)
BOTH(UNARY, atanpi)
BOTH(UNARY, cbrt)
BOTH(UNARY, cos)
BOTH(UNARY, cosh)
BOTH(UNARY, cospi)
BOTH(UNARY, erf)
BOTH(UNARY, erfc)
BOTH(UNARY, exp10)
BOTH(UNARY, expm1)
BOTH(UNARY, lgamma)
BOTH(UNARY, log10)
BOTH(UNARY, log1p)
BOTH(UNARY, logb)
BOTH(UNARY, sin)
BOTH(UNARY, sinh)
BOTH(UNARY, sinpi)
BOTH(UNARY, tan)
BOTH(UNARY, tanh)
BOTH(UNARY, tanpi)
BOTH(UNARY, tgamma)
BOTH(BINARY, atan2)
BOTH(BINARY, atan2pi)
BOTH(BINARY, fdim)
BOTH(BINARY, fmod)
BOTH(BINARY, hypot)
BOTH(BINARY, nextafter)
BOTH(BINARY, pow)
BOTH(BINARY, powr)
BOTH(BINARY, remainder)
BOTH(WITH_INT, pown)
BOTH(WITH_INT, rootn)

#define PARTS(type)                                                \
    ENTRY(ilogb, type, int, type x) { return ilogb(x); }           \
    PLAIN(frexp, type, (x, exponent), type x, int *exponent)       \
    PLAIN(modf, type, (x, whole), type x, type *whole)             \
    PLAIN(lgamma_r, type, (x, sign), type x, int *sign)            \
    PLAIN(remquo, type, (x, y, quotient), type x, type y, int *quotient)
PARTS(f32)
PARTS(f64)

/* What follows stands in for instructions of AMD's that libclc counts on. */

ENTRY(rsqrt, f64, f64, f64 x)
{
    return 1 / __builtin_sqrt(x);
}

/* A step down is short enough that it rounds only where the whole result is zero anyway. */
#define LDEXP(type, word, bias, digits)                                     \
    static type power_of_two_##type(int n)                                  \
    {                                                                       \
        return __builtin_astype((word)(n + bias) << (digits - 1), type);    \
    }                                                                       \
    ENTRY(ldexp, type, type, type x, int n)                                 \
    {                                                                       \
        if (n > bias || n <= -bias) {                                       \
            int step = n > 0 ? bias : digits + 1 - bias;                    \
            x *= power_of_two_##type(step);                                 \
            n -= step;                                                      \
            step = n > bias || n <= -bias ? step : 0;                       \
            x *= power_of_two_##type(step);                                 \
            n = clamp(n - step, 1 - bias, bias);                            \
        }                                                                   \
        return x * power_of_two_##type(n);                                  \
    }
LDEXP(f32, uint, 127, 24)
LDEXP(f64, ulong, 1023, 53)

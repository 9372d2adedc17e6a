/* The functions of the math library, in terms of libclc's. generate.sh compiles this file. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

typedef float f32;
typedef double f64;

#define NAMED(symbol, result, name, ...)      \
    result name(__VA_ARGS__) __asm__(symbol); \
    result name(__VA_ARGS__)
#define ENTRY(name, type, result, ...) \
    NAMED("kp.math." #name "." #type, result, name##_##type, __VA_ARGS__)

#define BOTH(form, name) form(name, f32) form(name, f64)

#define PLAIN(name, type, arguments, ...) \
    ENTRY(name, type, type, __VA_ARGS__)  \
    {                                     \
        return name arguments;            \
    }
#define UNARY(name, type) PLAIN(name, type, (x), type x)
#define BINARY(name, type) PLAIN(name, type, (x, y), type x, type y)

/* The core expands the f32 forms of these itself. */
UNARY(exp, f64)
UNARY(exp2, f64)
UNARY(log, f64)
UNARY(log2, f64)

BOTH(UNARY, acos)
BOTH(UNARY, acosh)
BOTH(UNARY, acospi)
BOTH(UNARY, cbrt)
BOTH(UNARY, cos)
BOTH(UNARY, cosh)
BOTH(UNARY, exp10)
BOTH(UNARY, log10)
BOTH(UNARY, logb)
BOTH(BINARY, atan2)
BOTH(BINARY, atan2pi)
BOTH(BINARY, fdim)
BOTH(BINARY, hypot)
UNARY(erfc, f64)
BINARY(pow, f32)
BINARY(powr, f32)
PLAIN(rootn, f64, (x, n), f64 x, int n)

#define OTHERS(type)                                         \
    ENTRY(ilogb, type, int, type x)                          \
    {                                                        \
        return ilogb(x);                                     \
    }                                                        \
    PLAIN(pown, type, (x, n), type x, int n)                 \
    PLAIN(frexp, type, (x, exponent), type x, int *exponent) \
    PLAIN(modf, type, (x, whole), type x, type *whole)
OTHERS(f32)
OTHERS(f64)

/* What follows mends cases where libclc misses C's result or OpenCL's bound. */

/* Older versions give a step onto zero the sign of its goal. */
#define NEXTAFTER(type)                                          \
    ENTRY(nextafter, type, type, type x, type y)                 \
    {                                                            \
        type result = nextafter(x, y);                           \
        return result == 0 && x != 0 ? copysign(result, x) : result; \
    }
NEXTAFTER(f32)
NEXTAFTER(f64)

/* Several f64 functions lose the sign of a zero. */
#define ODD(name)                   \
    UNARY(name, f32)                \
    ENTRY(name, f64, f64, f64 x)    \
    {                               \
        f64 result = name(x);       \
        return x == 0 ? x : result; \
    }
ODD(asin)
ODD(asinh)
ODD(asinpi)
ODD(atan)
ODD(atanh)
ODD(atanpi)
ODD(erf)
ODD(expm1)
ODD(log1p)
ODD(sin)
ODD(sinh)
ODD(tan)
ODD(tanh)

/* So do these, at their other zeros. */
#define IN_HALF_TURNS(type)                                               \
    ENTRY(sinpi, type, type, type x)                                      \
    {                                                                     \
        type result = sinpi(x);                                           \
        return result == 0 ? copysign(result, x) : result;                \
    }                                                                     \
    ENTRY(cospi, type, type, type x)                                      \
    {                                                                     \
        return cospi(x) + 0;                                              \
    }                                                                     \
    ENTRY(tanpi, type, type, type x)                                      \
    {                                                                     \
        type result = tanpi(x);                                           \
        bool is_even = trunc(x * 0.5f) == x * 0.5f;                       \
        return result == 0 ? copysign(result, is_even ? x : -x) : result; \
    }
IN_HALF_TURNS(f32)
IN_HALF_TURNS(f64)

/* A product with a huge exponent overflows. Past 2^64, all finite exponents give the same. */
static f64 tamed(f64 y)
{
    return fabs(y) > 0x1p64 && isfinite(y) ? copysign(0x1p64, y) : y;
}
PLAIN(pow, f64, (x, tamed(y)), f64 x, f64 y)
PLAIN(powr, f64, (x, tamed(y)), f64 x, f64 y)

/* The f32 remainders flush denormals, and the f64 ones go wrong on a device that does. Against a
 * tiny y, x first loses a multiple of y that is too round to show in the quotient's low bits; then
 * both can be scaled up. */
#define WITHOUT_DENORMALS(type, tiny, factor)                                     \
    __attribute__((overloadable)) static type without_denormals(type *x, type *y) \
    {                                                                             \
        if (!(fabs(*y) < (tiny)))                                                 \
            return 1;                                                             \
        *y *= (factor);                                                           \
        if (!(fabs(*x) < fabs(*y)))                                               \
            *x = fmod(*x, *y);                                                    \
        *x *= (factor);                                                           \
        return 1 / (factor);                                                      \
    }
WITHOUT_DENORMALS(f32, 0x1p-64f, 0x1p64f)
WITHOUT_DENORMALS(f64, 0x1p-900, 0x1p128)

ENTRY(fmod, f64, f64, f64 x, f64 y)
{
    f64 scale = without_denormals(&x, &y);
    return fmod(x, y) * scale;
}

ENTRY(remainder, f64, f64, f64 x, f64 y)
{
    f64 scale = without_denormals(&x, &y);
    return remainder(x, y) * scale;
}

ENTRY(remquo, f64, f64, f64 x, f64 y, int *quotient)
{
    f64 scale = without_denormals(&x, &y);
    return remquo(x, y, quotient) * scale;
}

static bool is_own_remainder(f32 x, f32 y)
{
    return fabs(x) * 2 <= fabs(y) && y != 0 && fabs(x) < 0x1p-100f;
}

ENTRY(fmod, f32, f32, f32 x, f32 y)
{
    if (is_own_remainder(x, y))
        return x;
    f32 scale = without_denormals(&x, &y);
    return fmod(x, y) * scale;
}

ENTRY(remquo, f32, f32, f32 x, f32 y, int *quotient)
{
    *quotient = 0;
    if (is_own_remainder(x, y))
        return x;
    f32 scale = without_denormals(&x, &y);
    return remquo(x, y, quotient) * scale;
}

ENTRY(remainder, f32, f32, f32 x, f32 y)
{
    int quotient;
    return remquo_f32(x, y, &quotient);
}

/* Only these two degrees can have a denormal root. */
ENTRY(rootn, f32, f32, f32 x, int n)
{
    if (n == 1 || n == -1)
        return n == 1 ? x : 1 / x;
    return rootn(x, n);
}

/* The asymptotic series, for results near and among the denormals. The head's square is exact. */
ENTRY(erfc, f32, f32, f32 x)
{
    if (!(x > 9 && x < 11))
        return erfc(x);
    f32 head = as_float(as_uint(x) & 0xfffff000);
    f32 u = 0.5f / (x * x);
    f32 series = 1 - u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u)));
    f32 gaussian = __builtin_expf(16 - head * head) * __builtin_expf((head - x) * (head + x));
    return gaussian * series * (M_2_SQRTPI_F / 2) / x * 1.12535175e-7f; /* e^-16 */
}

/* libclc's tgamma is exp(lgamma(x)), which is accurate only between 1 and 2. The recurrence gets
 * there, with its product in two floats, and scaled so that it overflows no sooner than the result.
 * lgamma goes wrong at minus infinity and for tiny negative numbers. */
#define GAMMA(type, fused, limit, scale)                                    \
    ENTRY(lgamma_r, type, type, type x, int *sign)                          \
    {                                                                       \
        bool is_tiny = fabs(x) < 0x1p-60f;                                  \
        type result = lgamma_r(is_tiny ? fabs(x) : x, sign);                \
        if (is_tiny)                                                        \
            *sign = signbit(x) ? -1 : 1;                                    \
        return isinf(x) ? INFINITY : result;                                \
    }                                                                       \
    ENTRY(lgamma, type, type, type x)                                       \
    {                                                                       \
        int sign;                                                           \
        return lgamma_r_##type(x, &sign);                                   \
    }                                                                       \
    ENTRY(tgamma, type, type, type x)                                       \
    {                                                                       \
        if (x < 0 && x == trunc(x))                                         \
            return NAN;                                                     \
        if (!(fabs(x) < limit))                                             \
            return x < 0 ? copysign((type)0, sinpi(x)) : x * INFINITY;      \
        type unit = fabs(x) > 2 ? scale : 1;                                \
        type high = unit;                                                   \
        type low = 0;                                                       \
        type rest = x;                                                      \
        while (rest < 1 || rest > 2) {                                      \
            type factor = x < 1 ? rest : rest - 1;                          \
            type product = high * factor;                                   \
            low = low * factor + fused(high, factor, -product);             \
            high = product;                                                 \
            rest = x < 1 ? rest + 1 : factor;                               \
        }                                                                   \
        type product = x == 0 ? x : high + low;                             \
        type reduced = exp(lgamma(rest));                                   \
        return x < 1 ? reduced / product * unit : reduced * product / unit; \
    }
GAMMA(f32, __builtin_fmaf, 46, 0x1p-80f)
GAMMA(f64, __builtin_fma, 190, 0x1p-200)

/* An f32 power with no tables, for wide vectors. In f64, plain series are accurate enough to make
 * the one rounding at the end all but correct, so that exact powers come out exact. */

static f64 wide_log2(f32 x)
{
    long bits = as_long((f64)x);
    long exponent = (bits - as_long(M_SQRT1_2)) >> 52;
    f64 near_one = as_double(bits - (exponent << 52));
    f64 s = (near_one - 1) / (near_one + 1);
    f64 z = s * s;
    f64 sum = mad(mad(mad(1.0 / 15, z, 1.0 / 13), z, 1.0 / 11), z, 1.0 / 9);

    sum = mad(mad(mad(mad(sum, z, 1.0 / 7), z, 1.0 / 5), z, 1.0 / 3), z, 1.0);
    f64 result = mad(s * (2 * M_LOG2E), sum, (f64)(int)exponent);
    f64 special = x == 0 ? -INFINITY : x;
    return ((x > 0) & (x < INFINITY)) ? result : special;
}

static f64 wide_exp2(f64 x)
{
    x = x < -160 ? -160 : x;
    x = x > 160 ? 160 : x;
    f64 shifted = x + (0x1.8p52 + 1023);
    f64 r = (x - (shifted - (0x1.8p52 + 1023))) * M_LN2;
    f64 sum =
        mad(mad(mad(mad(1.0 / 362880, r, 1.0 / 40320), r, 1.0 / 5040), r, 1.0 / 720), r, 1.0 / 120);

    sum = mad(mad(mad(mad(mad(sum, r, 1.0 / 24), r, 1.0 / 6), r, 0.5), r, 1.0), r, 1.0);
    return sum * as_double(as_ulong(shifted) << 52);
}

ENTRY(pow_through_f64, f32, f32, f32 x, f32 y)
{
    f32 result = (f32)wide_exp2(y * wide_log2(fabs(x)));
    bool is_whole = trunc(y) == y;
    bool is_odd = is_whole & (trunc(y * 0.5f) != y * 0.5f);
    f32 with_sign = copysign(result, x);

    result = is_odd ? with_sign : result;
    result = ((x < 0) & (x > -INFINITY) & !is_whole) ? NAN : result;
    return ((y == 0) | (x == 1) | ((x == -1) & is_whole & !is_odd)) ? 1 : result;
}

/* What follows stands in for instructions of AMD's that libclc counts on. */

ENTRY(rsqrt, f64, f64, f64 x)
{
    return 1 / __builtin_sqrt(x);
}

/* A step down is short enough that it rounds only where the whole result is zero anyway. */
#define LDEXP(type, word, bias, digits)                                  \
    static type power_of_two_##type(int n)                               \
    {                                                                    \
        return __builtin_astype((word)(n + bias) << (digits - 1), type); \
    }                                                                    \
    ENTRY(ldexp, type, type, type x, int n)                              \
    {                                                                    \
        if (n > bias || n <= -bias) {                                    \
            int step = n > 0 ? bias : digits + 1 - bias;                 \
            x *= power_of_two_##type(step);                              \
            n -= step;                                                   \
            step = n > bias || n <= -bias ? step : 0;                    \
            x *= power_of_two_##type(step);                              \
            n = clamp(n - step, 1 - bias, bias);                         \
        }                                                                \
        return x * power_of_two_##type(n);                               \
    }
LDEXP(f32, uint, 127, 24)
LDEXP(f64, ulong, 1023, 53)

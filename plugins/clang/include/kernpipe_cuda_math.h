/* C's and CUDA's math for both host and device code. It stands in for <math.h> and <cmath>, which
 * take several times longer to read than a small kernel takes to compile. */
#pragma once

#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.434294481903251827651
#define M_LN2 0.693147180559945309417
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.785398163397448309616
#define M_1_PI 0.318309886183790671538
#define M_2_PI 0.636619772367581343076
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.707106781186547524401
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define HUGE_VAL __builtin_inf()
#define HUGE_VALF __builtin_inff()
#define HUGE_VALL __builtin_infl()
#define MAXFLOAT __FLT_MAX__
#define M_El 2.718281828459045235360287471352662498L
#define M_PIl 3.141592653589793238462643383279502884L
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MIN
typedef float float_t;
typedef double double_t;

#define __KP_MATH __host__ __device__
#define __KP_PURE_MATH __host__ __device__ __attribute__((const))

template <bool, class> struct __kp_enable {};
template <class T> struct __kp_enable<true, T> { typedef T type; };
#define __KP_IF(condition, T) typename __kp_enable<(condition), T>::type

/* Integers and mixed arguments are computed as doubles. */
#define __KP_UNARY(Float, Double, name)                                                     \
    extern "C" __KP_PURE_MATH Float name##f(float);                                         \
    extern "C" __KP_PURE_MATH Double name(double);                                          \
    __KP_PURE_MATH Float name(float);                                                       \
    template <class X> __KP_BOTH __KP_IF(__is_arithmetic(X), Double) name(X x)              \
    {                                                                                       \
        return name((double)x);                                                             \
    }
#define __KP_MATH_1(name) __KP_UNARY(float, double, name)
#define __KP_MATH_2(name)                                                                   \
    extern "C" __KP_PURE_MATH float name##f(float, float);                                  \
    extern "C" __KP_PURE_MATH double name(double, double);                                  \
    __KP_PURE_MATH float name(float, float);                                                \
    template <class X, class Y>                                                             \
    __KP_BOTH __KP_IF(__is_arithmetic(X) && __is_arithmetic(Y), double) name(X x, Y y)      \
    {                                                                                       \
        return name((double)x, (double)y);                                                  \
    }
#define __KP_MATH_WITH(name, Float, Double)                 \
    extern "C" __KP_MATH float name##f Float;               \
    extern "C" __KP_MATH double name Double;                \
    __KP_MATH float name Float;
#define __KP_TEST(name)                                                         \
    __KP_PURE_MATH bool name(float), name(double);                              \
    template <class X> __KP_BOTH __KP_IF(__is_arithmetic(X), bool) name(X x)    \
    {                                                                           \
        return name((double)x);                                                 \
    }

#define __KP_EACH_MATH_1(F)                                                                       \
    F(acos) F(acosh) F(asin) F(asinh) F(atan) F(atanh) F(cbrt) F(ceil) F(cos) F(cosh) F(erf)      \
    F(erfc) F(exp) F(exp2) F(expm1) F(fabs) F(floor) F(lgamma) F(log) F(log10) F(log1p) F(log2)   \
    F(logb) F(nearbyint) F(rint) F(round) F(sin) F(sinh) F(sqrt) F(tan) F(tanh) F(tgamma) F(trunc)
#define __KP_EACH_MATH_2(F) \
    F(atan2) F(copysign) F(fdim) F(fmax) F(fmin) F(fmod) F(hypot) F(nextafter) F(pow) F(remainder)
#define __KP_EACH_TEST(F) F(isfinite) F(isinf) F(isnan) F(isnormal) F(signbit)

__KP_EACH_MATH_1(__KP_MATH_1)
__KP_EACH_MATH_2(__KP_MATH_2)
__KP_EACH_TEST(__KP_TEST)
__KP_MATH_1(cospi)
__KP_MATH_1(exp10)
__KP_MATH_1(rsqrt)
__KP_MATH_1(sinpi)
__KP_UNARY(int, int, ilogb)
__KP_UNARY(long, long, lrint)
__KP_UNARY(long, long, lround)
__KP_UNARY(long long, long long, llrint)
__KP_UNARY(long long, long long, llround)
__KP_MATH_WITH(fma, (float, float, float), (double, double, double))
__KP_MATH_WITH(frexp, (float, int *), (double, int *))
__KP_MATH_WITH(ldexp, (float, int), (double, int))
__KP_MATH_WITH(modf, (float, float *), (double, double *))
__KP_MATH_WITH(remquo, (float, float, int *), (double, double, int *))
__KP_MATH_WITH(scalbn, (float, int), (double, int))
template <class X, class Y, class Z>
__KP_BOTH __KP_IF(__is_arithmetic(X) && __is_arithmetic(Y) && __is_arithmetic(Z), double)
fma(X x, Y y, Z z) { return fma((double)x, (double)y, (double)z); }
template <class X> __KP_BOTH __KP_IF(__is_integral(X), double) ldexp(X x, int exponent)
{
    return ldexp((double)x, exponent);
}
__KP_PURE_MATH float __kp_pown(float, int);
__KP_PURE_MATH double __kp_pown(double, int);
__KP_BOTH float pow(float x, int y) { return __kp_pown(x, y); }
__KP_BOTH double pow(double x, int y) { return __kp_pown(x, y); }
__KP_BOTH float nanf(const char *) { return NAN; }
__KP_BOTH double nan(const char *) { return NAN; }

#define __KP_SINCOS(name, T, sine, cosine) \
    __KP_BOTH void name(T x, T *s, T *c) { *s = sine(x), *c = cosine(x); }
__KP_SINCOS(sincos, double, sin, cos)
__KP_SINCOS(sincos, float, sinf, cosf)
__KP_SINCOS(sincosf, float, sinf, cosf)
__KP_SINCOS(sincospi, double, sinpi, cospi)
__KP_SINCOS(sincospif, float, sinpif, cospif)

/* The host's come from <stdlib.h>. */
__KP_PURE int abs(int);
__KP_PURE long abs(long), labs(long);
__KP_PURE long long abs(long long), llabs(long long);
__KP_PURE float abs(float);
__KP_PURE double abs(double);

#define __KP_MIN_MAX(T) __KP_PURE_MATH T min(T, T), max(T, T);
#define __KP_MIXED(T, Other)                                        \
    __KP_MIN_MAX(T)                                                 \
    __KP_MIN_MAX(Other)                                             \
    __KP_BOTH T min(T x, Other y) { return min(x, (T)y); }          \
    __KP_BOTH T min(Other x, T y) { return min((T)x, y); }          \
    __KP_BOTH T max(T x, Other y) { return max(x, (T)y); }          \
    __KP_BOTH T max(Other x, T y) { return max((T)x, y); }
__KP_MIXED(unsigned, int)
__KP_MIXED(unsigned long, long)
__KP_MIXED(unsigned long long, long long)
__KP_MIXED(double, float)
__KP_PURE_MATH unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__KP_PURE_MATH long long llmin(long long, long long), llmax(long long, long long);
__KP_PURE_MATH unsigned long long ullmin(unsigned long long, unsigned long long),
    ullmax(unsigned long long, unsigned long long);

/* Approximations, and operations that are never contracted */
__KP_PURE float __expf(float), __exp10f(float), __logf(float), __log2f(float), __log10f(float),
    __sinf(float), __cosf(float), __tanf(float), __tanhf(float), __powf(float, float),
    __fdividef(float, float), fdividef(float, float), __saturatef(float);
__KP_DEVICE void __sincosf(float x, float *s, float *c) { *s = __sinf(x), *c = __cosf(x); }
__KP_PURE float __fadd_rn(float, float), __fsub_rn(float, float), __fmul_rn(float, float),
    __fdiv_rn(float, float), __fmaf_rn(float, float, float), __frcp_rn(float), __fsqrt_rn(float),
    __frsqrt_rn(float);
__KP_PURE double __dadd_rn(double, double), __dsub_rn(double, double), __dmul_rn(double, double),
    __ddiv_rn(double, double), __fma_rn(double, double, double), __drcp_rn(double),
    __dsqrt_rn(double);

#define __KP_USE(name) using ::name;
#define __KP_USE_BOTH(name) using ::name, ::name##f;
namespace std {
__KP_EACH_MATH_1(__KP_USE_BOTH)
__KP_EACH_MATH_2(__KP_USE_BOTH)
__KP_EACH_TEST(__KP_USE)
using ::abs, ::fma, ::fmaf, ::frexp, ::ilogb, ::labs, ::ldexp, ::llabs, ::llrint, ::llround, ::lrint,
    ::lround, ::modf, ::nan, ::nanf, ::remquo, ::scalbn, ::float_t, ::double_t, ::frexpf, ::ilogbf,
    ::ldexpf, ::llrintf, ::llroundf, ::lrintf, ::lroundf, ::modff, ::remquof, ::scalbnf, ::memcpy,
    ::memset, ::printf;
}

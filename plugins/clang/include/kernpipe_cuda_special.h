/* The rarer math functions, written in terms of the common ones. */
#pragma once

#define __KP_FLOAT_FORMS(name)                                  \
    __KP_BOTH float name##f(float x) { return name((double)x); } \
    __KP_BOTH float name(float x) { return name##f(x); }        \
    template <class X> __KP_BOTH __KP_IF(__is_integral(X), double) name(X x) { return name((double)x); }

/* Classes and comparisons */
template <class X> __KP_BOTH constexpr __KP_IF(__is_arithmetic(X), int) fpclassify(X x)
{
    std::conditional_t<__is_integral(X), double, X> number = x;
    return __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, number);
}
#define __KP_RELATION(name) \
    __KP_BOTH bool name(double x, double y) { return __builtin_##name(x, y); } namespace std { using ::name; }
__KP_RELATION(isgreater) __KP_RELATION(isgreaterequal) __KP_RELATION(isless)
__KP_RELATION(islessequal) __KP_RELATION(islessgreater) __KP_RELATION(isunordered)
#define __KP_OLD_TEST(name, test) \
    __KP_BOTH int name(double x) { return test(x); } __KP_BOTH int name##f(float x) { return test(x); }
__KP_OLD_TEST(__isnan, isnan) __KP_OLD_TEST(__isinf, isinf)
__KP_OLD_TEST(__finite, isfinite) __KP_OLD_TEST(__signbit, signbit)
__KP_BOTH int isnanf(float x) { return isnan(x); }
__KP_BOTH int isinff(float x) { return isinf(x); }
__KP_BOTH double scalbln(double x, long n) { return scalbn(x, (int)max(min(n, 9999l), -9999l)); }
__KP_BOTH float scalblnf(float x, long n) { return scalbn(x, (int)max(min(n, 9999l), -9999l)); }
__KP_BOTH float scalbln(float x, long n) { return scalblnf(x, n); }
__KP_BOTH double fdivide(double x, double y) { return x / y; }

/* Lengths */
#define __KP_LENGTHS(T, f)                                                                       \
    __KP_BOTH T rhypot##f(T x, T y) { return 1 / hypot(x, y); }                                  \
    __KP_BOTH T norm3d##f(T x, T y, T z) { return hypot(hypot(x, y), z); }                       \
    __KP_BOTH T norm4d##f(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }        \
    __KP_BOTH T rnorm3d##f(T x, T y, T z) { return 1 / norm3d##f(x, y, z); }                     \
    __KP_BOTH T rnorm4d##f(T x, T y, T z, T w) { return 1 / norm4d##f(x, y, z, w); }             \
    __KP_BOTH T norm##f(int count, const T *x)                                                   \
    {                                                                                            \
        T length = 0;                                                                            \
        for (int i = 0; i < count; i++)                                                          \
            length = hypot(length, x[i]);                                                        \
        return length;                                                                           \
    }                                                                                            \
    __KP_BOTH T rnorm##f(int count, const T *x) { return 1 / norm##f(count, x); }                \
    __KP_BOTH T rcbrt##f(T x) { return 1 / cbrt(x); }
__KP_LENGTHS(double, )
__KP_LENGTHS(float, f)
__KP_BOTH float rcbrt(float x) { return rcbrtf(x); }

/* Solves erfc(x) = tail, or near zero erf(x) = 1 - tail = middle, by Halley's method. The first
 * guess is formula 26.2.22 of Abramowitz and Stegun. */
template <class T> __KP_BOTH T __kp_invert_erf(T middle, T tail)
{
    bool is_near = middle < T(0.5);
    T t = sqrt(2 * (T(M_LN2) - log(tail)));
    T x = T(M_SQRT1_2) * (t - (T(2.30753) + T(0.27061) * t) / (1 + t * (T(0.99229) + T(0.04481) * t)));
    x = is_near ? middle / T(M_2_SQRTPI) * (1 + T(M_PI / 12) * middle * middle) : x;
    for (int i = 0; i < (sizeof(T) == 4 ? 2 : 3); i++) {
        T root = exp(x * x / 2);
        T step = (is_near ? middle - erf(x) : erfc(x) - tail) * root * root / T(M_2_SQRTPI);
        x += step / (1 - x * step);
    }
    return tail == 0 ? T(INFINITY) : tail > 0 ? x : T(NAN);
}
#define __KP_INVERSES(T, f)                                                                      \
    __KP_BOTH T erfinv##f(T y) { return copysign(__kp_invert_erf<T>(fabs(y), 1 - fabs(y)), y); } \
    __KP_BOTH T erfcinv##f(T y) { return copysign(__kp_invert_erf<T>(fabs(1 - y), y > 1 ? 2 - y : y), 1 - y); } \
    __KP_BOTH T normcdfinv##f(T p) { return 0 - T(M_SQRT2) * erfcinv##f(2 * p); }                \
    /* The tail is steep, so the rounding of x / sqrt(2) is made up for. */                      \
    __KP_BOTH T normcdf##f(T x)                                                                  \
    {                                                                                            \
        T high = T(M_SQRT1_2), low = T((M_SQRT1_2 - high) - 4.833646656726457e-17);              \
        T z = fma(-x, high, T(0)), lost = fma(-x, low, fma(-x, high, -z));                       \
        return erfc(z) / 2 * (z > 1 && z < 30 ? 1 - 2 * z * lost : 1);                           \
    }
__KP_INVERSES(double, )
__KP_INVERSES(float, f)
__KP_BOTH float erfinv(float x) { return erfinvf(x); }
__KP_BOTH float erfcinv(float x) { return erfcinvf(x); }
__KP_BOTH float normcdf(float x) { return normcdff(x); }
__KP_BOTH float normcdfinv(float x) { return normcdfinvf(x); }

__KP_BOTH double erfcx(double x)
{
    double square = fma(x, x, 0.0), series = 1;
    if (!(x > 20))
        return x < -27 ? HUGE_VAL : exp(square) * erfc(x) * (1 + fma(x, x, -square));
    for (int k = 17; k > 0; k -= 2)
        series = 1 - series * k / (2 * square);
    return series * (M_2_SQRTPI / 2) / x;
}
__KP_FLOAT_FORMS(erfcx)

/* Bessel functions of a whole order and a positive argument */
struct __kp_bessel { double j, y; };

/* Hankel's expansion, for orders 0 and 1 and x of at least 25. */
__KP_BOTH __kp_bessel __kp_bessel_far(int order, double x)
{
    double p = 1, q = 0, term = 1;
    for (int k = 1; k < 24; k += 2) {
        q += term *= (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
        p += term *= -(4 * order - (2 * k + 1) * (2 * k + 1)) / (8 * (k + 1) * x);
    }
    double sum = sin(x) + cos(x), difference = sin(x) - cos(x);
    double cosine = order ? difference : sum, sine = order ? -sum : difference;
    double scale = (M_2_SQRTPI / 2) * rsqrt(x);
    return {scale * (p * cosine - q * sine), scale * (p * sine + q * cosine)};
}

/* Miller's backward recurrence gives J of the order, and Neumann's series the first two Y. */
__KP_BOTH double __kp_bessel_near(int order, double x, __kp_bessel *first)
{
    double above = 0, j = 0x1p-500, wanted = 0, total = 0, even = 0, odd = 0;
    double reach = fmax((double)order, x);
    for (int n = (int)(reach + 30 + 12 * cbrt(reach)); n > 0; n--) {
        double below = 2 * n / x * j - above;
        wanted = n == order ? j : wanted;
        if (n % 2 == 0) {
            double weight = (n % 4 ? -2.0 : 2.0) / n;
            total += 2 * j, even += weight * j, odd += weight * (below - above);
        }
        double scale = fabs(below) > 1 ? 0x1p-500 : 1;
        above = j * scale, j = below * scale;
        wanted *= scale, total *= scale, even *= scale, odd *= scale;
    }
    total += j;
    double logarithm = log(x) - M_LN2 + 0.57721566490153286;
    first[0] = {j / total, M_2_PI * (logarithm * j - 2 * even) / total};
    first[1] = {above / total, M_2_PI * ((logarithm * above + odd) / total - j / total / x)};
    return (order ? wanted : j) / total;
}

__KP_BOTH __kp_bessel __kp_bessel_at(int order, double x)
{
    __kp_bessel pair[2];
    if (!(x > 0) || isinf(x) || order < 0)
        return order < 0 || isnan(x) ? __kp_bessel{NAN, NAN} : __kp_bessel{x == 0 && !order ? 1.0 : 0, x == 0 ? -HUGE_VAL : 0};

    bool is_far = x >= 25 && order < x;
    double j = 0;
    if (is_far) {
        for (int i = 0; i < 2; i++)
            pair[i] = __kp_bessel_far(i, x);
    } else if (x < 0x1p-60) {
        pair[0] = {1, M_2_PI * (log(x) - M_LN2 + 0.57721566490153286)}, pair[1] = {x / 2, -M_2_PI / x};
        j = 1;
        for (int n = 1; n <= order && j != 0; n++)
            j *= x / (2 * n);
    } else {
        j = __kp_bessel_near(order, x, pair);
    }
    for (int n = 1; n <= order && !isinf(pair[0].y); n++) {
        __kp_bessel next = {2 * n / x * pair[1].j - pair[0].j, 2 * n / x * pair[1].y - pair[0].y};
        pair[0] = pair[1], pair[1] = next;
    }
    return {is_far ? pair[0].j : j, pair[0].y};
}
__KP_BOTH double jn(int order, double x) { return __kp_bessel_at(order, fabs(x)).j * (x < 0 && order % 2 ? -1 : 1); }
__KP_BOTH double yn(int order, double x) { return x < 0 ? NAN : __kp_bessel_at(order, x).y; }
__KP_BOTH float jnf(int order, float x) { return jn(order, x); }
__KP_BOTH float ynf(int order, float x) { return yn(order, x); }
__KP_BOTH double j0(double x) { return jn(0, x); }
__KP_BOTH double j1(double x) { return jn(1, x); }
__KP_BOTH double y0(double x) { return yn(0, x); }
__KP_BOTH double y1(double x) { return yn(1, x); }

/* The power series, whose terms all have one sign. */
__KP_BOTH double __kp_modified_bessel(int order, double x)
{
    double term = order ? x / 2 : 1, sum = term;
    for (int k = 1; !isinf(sum) && fabs(term) > 0x1p-60 * fabs(sum); k++)
        sum += term *= x * x / (4.0 * k * (k + order));
    return sum;
}
__KP_BOTH double cyl_bessel_i0(double x) { return __kp_modified_bessel(0, x); }
__KP_BOTH double cyl_bessel_i1(double x) { return __kp_modified_bessel(1, x); }
__KP_FLOAT_FORMS(j0) __KP_FLOAT_FORMS(j1) __KP_FLOAT_FORMS(y0) __KP_FLOAT_FORMS(y1)
__KP_FLOAT_FORMS(cyl_bessel_i0) __KP_FLOAT_FORMS(cyl_bessel_i1)

/* What only host code has */
#define __KP_LONG_1(name) extern "C" long double name##l(long double); namespace std { using ::name##l; }
#define __KP_LONG_2(name) extern "C" long double name##l(long double, long double); namespace std { using ::name##l; }
__KP_EACH_MATH_1(__KP_LONG_1)
__KP_EACH_MATH_2(__KP_LONG_2)
extern "C" long double ldexpl(long double, int), frexpl(long double, int *), modfl(long double, long double *);
extern "C" double nexttoward(double, long double), lgamma_r(double, int *);

namespace std {
using ::fpclassify, ::scalbln, ::scalblnf, ::nexttoward;
template <class X, class Y, class Z> __KP_BOTH auto hypot(X x, Y y, Z z) { return ::hypot(::hypot(x, y), z); }
}

/* The math functions that OpenCL has and C lacks, on long doubles. */
#ifndef KP_TESTS_MATH_REFERENCES_H
#define KP_TESTS_MATH_REFERENCES_H

#include <math.h>
#include <stdbool.h>

typedef long double real;

static inline real rsqrt(real x)
{
    return 1 / sqrtl(x);
}

/* The reduction is exact, and so are the zeros. */
static inline real sin_pi(real x)
{
    real turn = remainderl(x, 2);
    if (turn == truncl(turn))
        return copysignl(0, x);
    return sinl(M_PIl * (fabsl(turn) > 0.5 ? copysignl(1, turn) - turn : turn));
}

static inline real cos_pi(real x)
{
    return sinl(M_PIl * (0.5 - fabsl(remainderl(x, 2))));
}

static inline real tan_pi(real x)
{
    return sin_pi(x) / cos_pi(x);
}

static inline real asin_pi(real x)
{
    return asinl(x) / M_PIl;
}

static inline real acos_pi(real x)
{
    return acosl(x) / M_PIl;
}

static inline real atan_pi(real x)
{
    return atanl(x) / M_PIl;
}

static inline real atan2_pi(real y, real x)
{
    return atan2l(y, x) / M_PIl;
}

static inline real scale(real x, real exponent)
{
    return ldexpl(x, (int)exponent);
}

static inline real root(real x, real degree)
{
    bool is_odd = fmodl(degree, 2) != 0;
    if (degree == 0 || (x < 0 && !is_odd))
        return NAN;
    return copysignl(powl(fabsl(x), 1 / degree), is_odd ? x : 1);
}

static inline real positive_power(real x, real y)
{
    if (x < 0)
        return NAN;
    return isnan(y * logl(x)) ? NAN : powl(fabsl(x), y);
}

#endif

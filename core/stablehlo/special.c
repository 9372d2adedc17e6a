/* The logistic function and chlo's special functions, from scalar ops. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

#include <math.h>

/* These expect a value called `x`, and give its type. */
#define NUMBER(number) kp_build_float(b, x->type, number)
#define OVER(number, y) BINARY(FDIV, NUMBER(number), y)
#define FROM(number, y) BINARY(FSUB, NUMBER(number), y)

/* The highest power comes first. */
static kp_value *polynomial(kp_builder *b, kp_value *x, const double *terms, size_t count)
{
    kp_value *sum = NUMBER(terms[0]);

    for (size_t i = 1; i < count; i++)
        sum = kp_build_value(b, KP_OP_MUL_ADD, x->type, 0, 3,
                             (kp_value *[]){sum, x, NUMBER(terms[i])});
    return sum;
}

/* Giles, "Approximating the erfinv function", 2010: good to an f32's precision. */
static kp_value *single_erf_inv(kp_builder *b, kp_value *x)
{
    static const double centre[] = {2.81022636e-08,  3.43273939e-07, -3.5233877e-06,
                                    -4.39150654e-06, 0.00021858087,  -0.00125372503,
                                    -0.00417768164,  0.246640727,    1.50140941};
    static const double tails[] = {-0.000200214257, 0.000100950558, 0.00134934322,
                                   -0.00367342844,  0.00573950773,  -0.0076224613,
                                   0.00943887047,   1.00167406,     2.83297682};
    kp_value *w = UNARY(FNEG, UNARY(LOG, BINARY(FMUL, FROM(1, x), WITH_FLOAT(FADD, x, 1))));
    kp_value *near = polynomial(b, WITH_FLOAT(FSUB, w, 2.5), centre, KP_COUNT_OF(centre));
    kp_value *far = polynomial(b, WITH_FLOAT(FSUB, UNARY(SQRT, w), 3), tails, KP_COUNT_OF(tails));

    return BINARY(FMUL, SELECT(IS_FLOAT(w, OLT, 5), near, far), x);
}

/* Halley's method, from that or, nearer to 1 than an f32 gets, from erfc's asymptote. */
static kp_value *double_erf_inv(kp_builder *b, kp_value *x)
{
    kp_value *rest = FROM(1, x);
    kp_value *t = UNARY(FNEG, UNARY(LOG, rest));
    kp_value *far =
        UNARY(SQRT, BINARY(FSUB, t, WITH_FLOAT(FMUL, UNARY(LOG, WITH_FLOAT(FMUL, t, M_PI)), 0.5)));
    kp_value *y = SELECT(IS_FLOAT(t, OGT, 16), far, single_erf_inv(b, x));
    kp_op *loop = kp_build_for(b, kp_build_int(b, KP_I32, 0), kp_build_int(b, KP_I32, 3),
                               kp_build_int(b, KP_I32, 1), 1, &y);
    kp_builder inside = kp_at_end(loop->regions[0]);

    b = &inside;
    y = inside.region->arguments[1];
    kp_value *miss = SELECT(IS_FLOAT(x, OLT, 0.5), BINARY(FSUB, UNARY(ERF, y), x),
                            BINARY(FSUB, rest, UNARY(ERFC, y)));
    kp_value *slope = WITH_FLOAT(FMUL, UNARY(EXP, UNARY(FNEG, BINARY(FMUL, y, y))), M_2_SQRTPI);
    y = BINARY(FSUB, y, BINARY(FDIV, miss, BINARY(FADD, slope, BINARY(FMUL, y, miss))));
    kp_build_yield(b, 1, &y);
    return loop->results[0];
}

static kp_value *erf_inv(kp_builder *b, kp_value *x)
{
    kp_value *size = UNARY(FABS, x);
    kp_value *y = x->type == KP_F64 ? double_erf_inv(b, size) : single_erf_inv(b, size);

    return BINARY(COPYSIGN, SELECT(IS_FLOAT(size, OEQ, 1), NUMBER(INFINITY), y), x);
}

/* Both gamma functions move their argument up by this, to where Stirling's series is exact. */
enum { SHIFT = 9 };

/* B(2k), the Bernoulli numbers, for k from 1 on. */
static const double bernoulli[] = {1.0 / 6,       -1.0 / 30,      1.0 / 42, -1.0 / 30,
                                   5.0 / 66,      -691.0 / 2730,  7.0 / 6,  -3617.0 / 510,
                                   43867.0 / 798, -174611.0 / 330};

/* The sum of B(2k) / (2k x^(2k-2)), in which for lgamma each term is also divided by 2k - 1. */
static kp_value *stirling(kp_builder *b, kp_value *x, bool for_lgamma)
{
    double terms[KP_COUNT_OF(bernoulli)];
    size_t count = x->type == KP_F64 ? 8 : 3;

    for (size_t k = 1; k <= count; k++)
        terms[count - k] = bernoulli[k - 1] / (double)(2 * k * (for_lgamma ? 2 * k - 1 : 1));
    return polynomial(b, OVER(1, BINARY(FMUL, x, x)), terms, count);
}

/* Pi times the distance to the nearest integer, which keeps a sine accurate near its zeros. */
static kp_value *reduced_angle(kp_builder *b, kp_value *x)
{
    return WITH_FLOAT(FMUL, BINARY(FSUB, x, UNARY(ROUND_TO_EVEN, x)), M_PI);
}

static kp_value *log_gamma(kp_builder *b, kp_value *x)
{
    kp_value *reflects = IS_FLOAT(x, OLT, 0);
    kp_value *z = UNARY(FABS, x);
    kp_value *is_small = IS_FLOAT(z, OLT, SHIFT);
    kp_value *far = SELECT(is_small, WITH_FLOAT(FADD, z, SHIFT), z);
    kp_value *y = BINARY(FMUL, WITH_FLOAT(FSUB, far, 0.5), WITH_FLOAT(FSUB, UNARY(LOG, far), 1));
    kp_value *product = z;

    y = BINARY(
        FADD, y,
        WITH_FLOAT(FADD, BINARY(FDIV, stirling(b, far, true), far), 0.5 * log(2 * M_PI) - 0.5));
    for (int i = 1; i < SHIFT; i++)
        product = BINARY(FMUL, product, WITH_FLOAT(FADD, z, i));
    y = SELECT(is_small, BINARY(FSUB, y, UNARY(LOG, product)), y);
    y = SELECT(BINARY(OR, IS_FLOAT(z, OEQ, 1), IS_FLOAT(z, OEQ, 2)), NUMBER(0), y);

    /* gamma(x) gamma(-x) = -pi / (x sin(pi x)) */
    kp_value *sine = UNARY(FABS, UNARY(SIN, reduced_angle(b, x)));
    kp_value *logs = BINARY(FADD, UNARY(LOG, sine), UNARY(LOG, z));
    y = SELECT(reflects, BINARY(FSUB, FROM(log(M_PI), logs), y), y);
    return SELECT(IS_FLOAT(z, OEQ, INFINITY), z, y);
}

static kp_value *is_pole(kp_builder *b, kp_value *x)
{
    return BINARY(AND, IS_FLOAT(x, OLE, 0), IS(x, FLOAT_OEQ, UNARY(FLOOR, x)));
}

static kp_value *digamma(kp_builder *b, kp_value *x)
{
    kp_value *reflects = IS_FLOAT(x, OLT, 0);
    kp_value *z = SELECT(reflects, FROM(1, x), x);
    kp_value *far = WITH_FLOAT(FADD, z, SHIFT);
    kp_value *less =
        BINARY(FDIV, WITH_FLOAT(FADD, BINARY(FDIV, stirling(b, far, false), far), 0.5), far);

    for (int i = SHIFT - 1; i >= 0; i--)
        less = BINARY(FADD, less, OVER(1, WITH_FLOAT(FADD, z, i)));

    kp_value *y = BINARY(FSUB, UNARY(LOG, far), less);
    y = SELECT(reflects, BINARY(FSUB, y, OVER(M_PI, UNARY(TAN, reduced_angle(b, x)))), y);
    return SELECT(IS_FLOAT(x, OEQ, 0), OVER(-1, x), SELECT(is_pole(b, x), NUMBER(NAN), y));
}

/* Hurwitz's for q > 0, by Euler-Maclaurin summation after the first terms. */
static kp_value *positive_zeta(kp_builder *b, kp_value *x, kp_value *q)
{
    kp_value *minus_x = UNARY(FNEG, x);
    kp_value *far = WITH_FLOAT(FADD, q, SHIFT + 1);
    kp_value *inverse_square = OVER(1, BINARY(FMUL, far, far));
    kp_value *term = BINARY(FDIV, x, WITH_FLOAT(FMUL, far, 2));
    kp_value *tail = WITH_FLOAT(FADD, BINARY(FDIV, far, WITH_FLOAT(FSUB, x, 1)), 0.5);

    for (int k = 1; k <= (int)KP_COUNT_OF(bernoulli); k++) {
        tail = BINARY(FADD, tail, WITH_FLOAT(FMUL, term, bernoulli[k - 1]));
        kp_value *rising = BINARY(FMUL, WITH_FLOAT(FADD, x, 2 * k - 1), WITH_FLOAT(FADD, x, 2 * k));
        term = BINARY(FMUL, term,
                      WITH_FLOAT(FMUL, BINARY(FMUL, rising, inverse_square),
                                 1.0 / ((2 * k + 1) * (2 * k + 2))));
    }

    kp_value *scale = BINARY(POW, far, minus_x);
    kp_value *sum = SELECT(IS_FLOAT(scale, OEQ, 0), scale, BINARY(FMUL, scale, tail));
    for (int i = SHIFT; i >= 0; i--)
        sum = BINARY(FADD, sum, BINARY(POW, WITH_FLOAT(FADD, q, i), minus_x));
    return sum;
}

/* The terms below zero mirror a run above it, which is the difference of two more series. */
static kp_value *mirrored_zeta(kp_builder *b, kp_value *x, kp_value *q, kp_value *is_even)
{
    kp_value *is_negative = IS_FLOAT(q, OLT, 0);
    kp_value *one = kp_build_int(b, KP_I32, 1);
    kp_value *first = SELECT(is_negative, BINARY(FSUB, q, UNARY(FLOOR, q)), q);
    kp_value *nearest = BINARY(FSUB, UNARY(CEIL, q), q);
    kp_value *zero = NUMBER(0);
    kp_op *loop = kp_build_for(b, kp_build_int(b, KP_I32, 0),
                               SELECT(is_negative, kp_build_int(b, KP_I32, 3), one), one, 1, &zero);
    kp_builder inside = kp_at_end(loop->regions[0]);

    b = &inside;
    kp_value *is_first = IS_INT(inside.region->arguments[0], EQ, 0);
    kp_value *is_second = IS_INT(inside.region->arguments[0], EQ, 1);
    kp_value *series =
        positive_zeta(b, x, SELECT(is_first, first, SELECT(is_second, nearest, FROM(1, q))));
    kp_value *adds = BINARY(OR, is_first, IS(is_second, EQ, is_even));
    kp_value *sum =
        BINARY(FADD, inside.region->arguments[1], SELECT(adds, series, UNARY(FNEG, series)));
    kp_build_yield(b, 1, &sum);
    return loop->results[0];
}

static kp_value *zeta(kp_builder *b, kp_value *x, kp_value *q)
{
    kp_value *half = WITH_FLOAT(FMUL, x, 0.5);
    kp_value *is_even = IS(half, FLOAT_OEQ, UNARY(FLOOR, half));
    kp_value *is_complex = BINARY(AND, IS_FLOAT(q, OLT, 0), IS(x, FLOAT_UNE, UNARY(FLOOR, x)));
    kp_value *sum = mirrored_zeta(b, x, q, is_even);

    sum = SELECT(is_complex, NUMBER(NAN), sum);
    sum = SELECT(is_pole(b, q), SELECT(is_even, NUMBER(INFINITY), NUMBER(NAN)), sum);
    sum = SELECT(IS_FLOAT(x, OLT, 1), NUMBER(NAN), sum);
    return SELECT(IS_FLOAT(x, OEQ, 1), NUMBER(INFINITY), sum);
}

static kp_value *polygamma(kp_builder *b, kp_value *n, kp_value *x)
{
    kp_value *next = WITH_FLOAT(FADD, n, 1);
    kp_value *factorial = UNARY(ROUND, UNARY(EXP, log_gamma(b, next)));
    kp_value *y = BINARY(FMUL, factorial, zeta(b, next, x));
    kp_value *half = WITH_FLOAT(FMUL, n, 0.5);

    y = SELECT(IS(half, FLOAT_OEQ, UNARY(FLOOR, half)), UNARY(FNEG, y), y);
    y = SELECT(IS_FLOAT(n, OEQ, 0), digamma(b, x), y);
    return SELECT(BINARY(OR, IS_FLOAT(n, OLT, 0), IS(n, FLOAT_UNE, UNARY(FLOOR, n))), NUMBER(NAN),
                  y);
}

/* The power series, and beyond `turn` the asymptotic one. Both are in powers of a ratio to `turn`,
 * so that their coefficients stay in range. */
static kp_value *bessel_i1e(kp_builder *b, kp_value *x)
{
    enum { MOST_TERMS = 40 };
    int count = x->type == KP_F64 ? MOST_TERMS : MOST_TERMS / 2;
    double turn = x->type == KP_F64 ? 20 : 10;
    double rising[MOST_TERMS];
    double falling[MOST_TERMS];

    rising[count - 1] = 0.5;
    falling[count - 1] = 1 / sqrt(2 * M_PI);
    for (int k = 1; k < count; k++) {
        rising[count - 1 - k] = rising[count - k] * turn * turn / (4 * k * (k + 1));
        falling[count - 1 - k] =
            falling[count - k] * ((2 * k - 1) * (2 * k - 1) - 4) / (8 * k * turn);
    }

    kp_value *z = UNARY(FABS, x);
    kp_value *square = WITH_FLOAT(FDIV, BINARY(FMUL, z, z), turn * turn);
    kp_value *near = BINARY(FMUL, BINARY(FMUL, polynomial(b, square, rising, (size_t)count), z),
                            UNARY(EXP, UNARY(FNEG, z)));
    kp_value *far =
        BINARY(FDIV, polynomial(b, OVER(turn, z), falling, (size_t)count), UNARY(SQRT, z));
    return BINARY(COPYSIGN, SELECT(IS_FLOAT(z, OLE, turn), near, far), x);
}

kp_value *kp_build_special(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y)
{
    switch (kind) {
    case KP_OP_HLO_LOGISTIC:
        return OVER(1, WITH_FLOAT(FADD, UNARY(EXP, UNARY(FNEG, x)), 1));
    case KP_OP_HLO_ERF_INV:
        return erf_inv(b, x);
    case KP_OP_HLO_LGAMMA:
        return log_gamma(b, x);
    case KP_OP_HLO_DIGAMMA:
        return digamma(b, x);
    case KP_OP_HLO_ZETA:
        return zeta(b, x, y);
    case KP_OP_HLO_POLYGAMMA:
        return polygamma(b, x, y);
    case KP_OP_HLO_BESSEL_I1E:
        return bessel_i1e(b, x);
    default:
        return NULL;
    }
}

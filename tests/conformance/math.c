/* Math functions against the C library's long double ones, and half precision against its
 * definition. */
#include "../math_references.h"
#include "conformance.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define SAMPLES 8192
#define HALVES 65536
/* For lgamma, where OpenCL sets none. Results below 1 then have the ulp of 1. */
#define NO_BOUND 64

enum precision { SINGLE, DOUBLE, HALF };

static const struct format {
    const char *name;
    size_t bytes;
    int digits, min_exponent, max_exponent;
} formats[] = {
    {"f32", sizeof(float), FLT_MANT_DIG, FLT_MIN_EXP - 1, FLT_MAX_EXP},
    {"f64", sizeof(double), DBL_MANT_DIG, DBL_MIN_EXP - 1, DBL_MAX_EXP},
    {"f16", sizeof(uint16_t), 11, -14, 16},
};

struct function {
    const char *name;
    real (*reference)(real a, real b, const struct format *format);
    double ulps[2];
    bool is_rare;
};

static double half_value(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);

    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

static double round_to_half(double value)
{
    if (value == 0 || !isfinite(value))
        return value;

    double step = ldexp(1, (ilogb(value) > -14 ? ilogb(value) : -14) - 10);
    double rounded = rint(value / step) * step;

    return fabs(rounded) > 65504 ? copysign(INFINITY, value) : rounded;
}

/* As convert_int_sat. */
static real whole(real x)
{
    return isnan(x) ? 0 : truncl(fminl(fmaxl(x, INT_MIN), INT_MAX));
}

static real fused(real a, real b, real c, const struct format *format)
{
    if (format == &formats[SINGLE])
        return fmaf((float)a, (float)b, (float)c);
    double result = fma((double)a, (double)b, (double)c);
    return format == &formats[HALF] ? round_to_half(result) : result;
}

#define RARE MATH
#define MATH(name, expression, reference, float_ulps, double_ulps)            \
    static real name##_reference(real a, real b, const struct format *format) \
    {                                                                         \
        (void)b;                                                              \
        (void)format;                                                         \
        return reference;                                                     \
    }
#include "kernels/math.def"
#undef MATH
#undef RARE

static const struct function functions[] = {
#define MATH(name, expression, reference, float_ulps, double_ulps) \
    {#name, name##_reference, {float_ulps, double_ulps}, false},
#define RARE(name, expression, reference, float_ulps, double_ulps) \
    {#name, name##_reference, {float_ulps, double_ulps}, true},
#include "kernels/math.def"
};

/* Every pair of special values, then ordinary ones, those near 1, and those of any magnitude. */
static double sample(uint32_t i, bool second, const struct format *format, uint64_t *state)
{
    int lowest = format->min_exponent - format->digits;
    double largest = ldexp(1 - ldexp(1, -format->digits), format->max_exponent);
    double normal = ldexp(1, format->min_exponent), least = ldexp(2, lowest);
    const double specials[] = {0,       -0.0,     1,      -1,      INFINITY, -INFINITY,
                               NAN,     0.5,      -0.5,   2,       -2,       3,
                               -3,      2.5,      100,    -100,    1e-30,    1e30,
                               M_PI,    M_PI_2,   88.5,   -87,     709.5,    0x1.fffffep-2,
                               largest, -largest, normal, -normal, least,    -least};
    const uint32_t count = KP_COUNT_OF(specials);
    double unit = next_random(state) * 0x1p-31 - 1;
    uint32_t kind = i / 64 % 7;

    unit += next_random(state) * 0x1p-63;
    if (i < count * count)
        return specials[second ? i / count : i % count];
    if (kind < 4)
        return unit * (double[]){1, 4, 30, 120}[kind];
    if (kind == 4)
        return second ? unit * 1000 : 1 + ldexp(unit, -(int)(next_random(state) % format->digits));
    return ldexp(unit, lowest + (int)(next_random(state) % (format->max_exponent - lowest)));
}

static real element(const void *array, enum precision precision, size_t i)
{
    if (precision == HALF)
        return half_value(((const uint16_t *)array)[i]);
    return precision == SINGLE ? ((const float *)array)[i] : ((const double *)array)[i];
}

/* The first argument goes through all halves. */
static void *samples(struct trial *trial, enum precision precision, uint32_t count, bool second)
{
    void *array = kp_arena_allocate(trial->arena, count, formats[precision].bytes);
    uint64_t state = 1 + second;

    for (uint32_t i = 0; i < count; i++) {
        if (precision == HALF)
            ((uint16_t *)array)[i] = second ? next_random(&state) : i;
        else if (precision == SINGLE)
            ((float *)array)[i] = sample(i, second, &formats[precision], &state);
        else
            ((double *)array)[i] = sample(i, second, &formats[precision], &state);
    }
    return array;
}

/* Infinite where a special case is wrong. An overflow counts as the power of two past the last. */
static double error_in_ulps(long double got, long double exact, const struct format *format)
{
    long double overflow = ldexpl(1, format->max_exponent);

    if (isnan(exact) || isnan(got))
        return isnan(exact) && isnan(got) ? 0 : INFINITY;
    if (exact == 0 || isinf(exact))
        return got == exact && !signbit(got) == !signbit(exact) ? 0 : INFINITY;
    got = fminl(fmaxl(got, -overflow), overflow);
    exact = fminl(fmaxl(exact, -overflow), overflow);

    int exponent = ilogbl(exact) > format->min_exponent ? ilogbl(exact) : format->min_exponent;

    return fabsl(got - exact) / ldexpl(1, exponent - format->digits + 1);
}

static bool is_denormal(long double value, const struct format *format)
{
    return value != 0 && fabsl(value) < ldexpl(1, format->min_exponent);
}

/* Halves are held to 1 ulp, which is the least that OpenCL allows an inexact function. */
static double bound_of(const struct function *function, enum precision precision)
{
    return precision == HALF ? fmin(function->ulps[DOUBLE], 1) : function->ulps[precision];
}

static double error_of(const struct function *function, const struct format *format, real got,
                       real exact)
{
    if (function->ulps[DOUBLE] == NO_BOUND && fabsl(exact) < 1 && !isnan(got))
        return ldexpl(fabsl(got - exact), format->digits - 1);
    return error_in_ulps(got, exact, format);
}

static void judge(struct trial *trial, const struct test_case *self, const void *const arrays[3])
{
    const struct function *function = self->data;
    enum precision precision = self->variant;
    const struct format *format = &formats[precision];
    uint32_t features = kp_device_describe(trial->session->device)->target->features;
    bool flushes = precision != HALF && (features & KP_FEATURE_FLUSHES_DENORMALS);
    real at[4] = {0};
    double worst = 0;

    for (size_t i = 0; i < self->grid.x; i++) {
        real a = element(arrays[0], precision, i), b = element(arrays[1], precision, i);
        real got = element(arrays[2], precision, i), exact = function->reference(a, b, format);
        double error = error_of(function, format, got, exact);

        if (error <= worst || (flushes && (is_denormal(a, format) || is_denormal(b, format) ||
                                           (is_denormal(exact, format) && got == 0))))
            continue;
        worst = error;
        memcpy(at, (real[]){a, b, got, exact}, sizeof at);
    }
    printf("# worst error: %s %s %.2f of %g ulps\n", function->name, format->name, worst,
           bound_of(function, precision));
    if (worst > bound_of(function, precision))
        trial_fail(trial, "a = %a and b = %a give %a, not %La: %.3g ulps", (double)at[0],
                   (double)at[1], (double)at[2], at[3], worst);
}

/* The case's grid has the number of samples, and whether this is a run with --accuracy. */
static void run_function(struct trial *trial, const struct test_case *self)
{
    const struct function *function = self->data;
    uint32_t count = self->grid.x;
    size_t bytes = count * formats[self->variant].bytes;
    void *as = samples(trial, self->variant, count, false);
    void *bs = samples(trial, self->variant, count, true);
    kp_buffer *out = trial_buffer(trial, bs, bytes);
    char *kernel = kp_format("%s_%s", function->name, formats[self->variant].name);

    trial_launch(trial, self->grid.y ? "accuracy/math.cl" : "math.cl", kernel,
                 LINEAR(count / 128, 128, KP_BUFFER(trial_buffer(trial, as, bytes)),
                        KP_BUFFER(trial_buffer(trial, bs, bytes)), KP_BUFFER(out)));
    kp_free(kernel);

    const void *results = trial_read(trial, out, 0, bytes);

    if (trial->verdict == VERDICT_PASSED)
        judge(trial, self, (const void *[]){as, bs, results});
}

enum half_case { WIDEN, NARROW, ARITHMETIC };
static const char *const half_kernels[] = {"widen_halves", "narrow_to_halves", "half_arithmetic"};

static double half_result(enum half_case kind, uint32_t i, const float *floats)
{
    double a = half_value(i), b = half_value(i * 31);

    if (kind == ARITHMETIC)
        return round_to_half(a < b ? a + b : a * b);
    return kind == WIDEN ? a : round_to_half(floats[i]);
}

/* Every half; to narrow, the floats at and beside the ties between them. */
static void run_halves(struct trial *trial, const struct test_case *self)
{
    uint16_t *halves = kp_arena_allocate(trial->arena, HALVES, sizeof *halves);
    float *floats = kp_arena_allocate(trial->arena, HALVES, sizeof *floats);

    for (uint32_t i = 0; i < HALVES; i++) {
        float tie = (i & 0x7fff) == 0x7bff ? copysign(65520, half_value(i))
                                           : (half_value(i) + half_value(i + 1)) / 2;

        halves[i] = i;
        floats[i] = nextafterf(tie, (float[]){tie, 0, 2 * tie}[i % 3]);
    }

    kp_buffer *in = self->variant == NARROW ? trial_buffer(trial, floats, HALVES * sizeof *floats)
                                            : trial_buffer(trial, halves, HALVES * sizeof *halves);
    kp_buffer *out = trial_buffer(trial, floats, HALVES * sizeof *floats);

    trial_launch(trial, "opencl.cl", half_kernels[self->variant],
                 LINEAR(HALVES / 64, 64, KP_BUFFER(in), KP_BUFFER(out)));

    const void *results = trial_read(trial, out, 0, HALVES * sizeof *floats);

    for (uint32_t i = 0; i < HALVES; i++) {
        double exact = half_result(self->variant, i, floats);
        double got = self->variant == WIDEN ? ((const float *)results)[i]
                                            : half_value(((const uint16_t *)results)[i]);

        if (error_in_ulps(got, exact, &formats[SINGLE]) > 0)
            trial_fail(trial, "element 0x%x is %a, not %a", i, got, exact);
    }
}

void add_math_cases(struct test_case **cases, bool measures)
{
    for (uint32_t kind = WIDEN; kind <= ARITHMETIC; kind++)
        KP_PUSH(*cases, (struct test_case){.name = kp_format("math/%s", half_kernels[kind]),
                                           .run = run_halves,
                                           .variant = kind});
    for (size_t i = 0; i < KP_COUNT_OF(functions); i++) {
        if (functions[i].is_rare && !measures)
            continue;
        /* Compilers are apt to get these two wrong on halves: the rounding, and the sign of 0. */
        bool tries_halves = measures || functions[i].reference == fma_reference ||
                            functions[i].reference == fmod_reference;

        for (uint32_t precision = SINGLE; precision <= (tries_halves ? HALF : DOUBLE); precision++)
            KP_PUSH(*cases,
                    (struct test_case){
                        .name = kp_format("math/%s %s", functions[i].name, formats[precision].name),
                        .run = run_function,
                        .data = &functions[i],
                        .grid = {measures || precision == HALF ? HALVES : SAMPLES, measures},
                        .variant = precision});
    }
}

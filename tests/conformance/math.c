/* Math functions against the C library's long double ones, and half precision against its
 * definition. */
#include "conformance.h"

#include <float.h>
#include <math.h>

#define SAMPLES 8192
#define HALVES 65536

enum precision { SINGLE, DOUBLE };

struct function {
    const char *name;
    long double (*reference)(long double a, long double b);
    double ulps[2];
};

#define MATH(name, expression, reference, float_ulps, double_ulps)    \
    static long double name##_reference(long double a, long double b) \
    {                                                                 \
        (void)b;                                                      \
        return reference;                                             \
    }
#include "kernels/math.def"
#undef MATH

static const struct function functions[] = {
#define MATH(name, expression, reference, float_ulps, double_ulps) \
    {#name, name##_reference, {float_ulps, double_ulps}},
#include "kernels/math.def"
};

static const struct format {
    const char *name;
    size_t bytes;
    int digits, min_exponent, max_exponent;
} formats[] = {
    {"f32", sizeof(float), FLT_MANT_DIG, FLT_MIN_EXP - 1, FLT_MAX_EXP},
    {"f64", sizeof(double), DBL_MANT_DIG, DBL_MIN_EXP - 1, DBL_MAX_EXP},
};

/* Every pair of special values, then ordinary ones, then those of any magnitude. */
static double sample(uint32_t i, bool second, const struct format *format, uint64_t *state)
{
    static const double specials[] = {
        0,  -0.0, 1,   -1,   INFINITY, -INFINITY, NAN,  0.5,    -0.5, 2,   -2,    3,
        -3, 2.5,  100, -100, 1e-30,    1e30,      M_PI, M_PI_2, 88.5, -87, 709.5, 0x1.fffffep-2};
    const uint32_t count = KP_COUNT_OF(specials);
    double unit = next_random(state) * 0x1p-31 - 1;

    unit += next_random(state) * 0x1p-63;
    if (i < count * count)
        return specials[second ? i / count : i % count];
    if (i < SAMPLES * 3 / 4)
        return unit * (double[]){1, 4, 30, 120}[i / 64 % 4];

    int lowest = format->min_exponent - format->digits;

    return ldexp(unit, lowest + (int)(next_random(state) % (format->max_exponent - lowest)));
}

static long double element(const void *array, enum precision precision, size_t i)
{
    return precision == SINGLE ? ((const float *)array)[i] : ((const double *)array)[i];
}

static void *samples(struct trial *trial, enum precision precision, bool second)
{
    void *array = kp_arena_allocate(trial->arena, SAMPLES, formats[precision].bytes);
    uint64_t state = 1 + second;

    for (uint32_t i = 0; i < SAMPLES; i++) {
        double value = sample(i, second, &formats[precision], &state);

        if (precision == SINGLE)
            ((float *)array)[i] = value;
        else
            ((double *)array)[i] = value;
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

static void run_function(struct trial *trial, const struct test_case *self)
{
    const struct function *function = self->data;
    const struct format *format = &formats[self->variant];
    size_t bytes = SAMPLES * format->bytes;
    void *as = samples(trial, self->variant, false), *bs = samples(trial, self->variant, true);
    kp_buffer *out = trial_buffer(trial, bs, bytes);
    char *kernel = kp_format("%s_%s", function->name, format->name);
    bool flushes =
        kp_device_describe(trial->session->device)->target->features & KP_FEATURE_FLUSHES_DENORMALS;

    trial_launch(trial, "math.cl", kernel,
                 LINEAR(SAMPLES / 128, 128, KP_BUFFER(trial_buffer(trial, as, bytes)),
                        KP_BUFFER(trial_buffer(trial, bs, bytes)), KP_BUFFER(out)));
    kp_free(kernel);

    const void *results = trial_read(trial, out, 0, bytes);

    for (size_t i = 0; i < SAMPLES && trial->verdict == VERDICT_PASSED; i++) {
        long double a = element(as, self->variant, i), b = element(bs, self->variant, i);
        long double got = element(results, self->variant, i), exact = function->reference(a, b);
        double error = error_in_ulps(got, exact, format);

        if (flushes && (is_denormal(a, format) || is_denormal(b, format) ||
                        (is_denormal(exact, format) && got == 0)))
            continue;
        if (error > function->ulps[self->variant])
            trial_fail(trial, "a = %La and b = %La give %La, not %La: %.3g ulps", a, b, got, exact,
                       error);
    }
}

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

void add_math_cases(struct test_case **cases)
{
    for (uint32_t kind = WIDEN; kind <= ARITHMETIC; kind++)
        KP_PUSH(*cases, (struct test_case){.name = kp_format("math/%s", half_kernels[kind]),
                                           .run = run_halves,
                                           .variant = kind});
    for (size_t i = 0; i < KP_COUNT_OF(functions); i++)
        for (uint32_t precision = SINGLE; precision <= DOUBLE; precision++)
            KP_PUSH(*cases, (struct test_case){.name = kp_format("math/%s %s", functions[i].name,
                                                                 formats[precision].name),
                                               .run = run_function,
                                               .data = &functions[i],
                                               .variant = precision});
}

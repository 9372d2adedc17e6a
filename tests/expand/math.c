/* Math functions keep OpenCL's full-profile error bounds and C's special cases, on targets with and
 * without a fused multiply-add. The reference is the host's long double libm. An argument
 * multiplies the number of samples. */
#include "../math_references.h"
#include "../tap.h"
#include "subject.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t samples = 400;

typedef struct function {
    const char *name; /* an op's has a dot */
    real bound;       /* in ulps */
    real (*unary)(real);
    real (*binary)(real, real);
    bool takes_int;   /* as its second argument */
    bool is_absolute; /* results below 1 have the ulp of 1 */
} function;

#define UNARY(text, ulps, reference) {.name = (text), .bound = (ulps), .unary = (reference)}
#define BINARY(text, ulps, reference) {.name = (text), .bound = (ulps), .binary = (reference)}
#define WITH_INT(text, ulps, reference) \
    {.name = (text), .bound = (ulps), .binary = (reference), .takes_int = true}

static const function functions[] = {
    UNARY("math.rsqrt", 2, rsqrt),
    UNARY("math.cbrt", 2, cbrtl),
    UNARY("math.exp", 3, expl),
    UNARY("math.exp2", 3, exp2l),
    UNARY("math.expm1", 3, expm1l),
    UNARY("math.log", 3, logl),
    UNARY("math.log2", 3, log2l),
    UNARY("math.log10", 3, log10l),
    UNARY("math.log1p", 2, log1pl),
    UNARY("math.sin", 4, sinl),
    UNARY("math.cos", 4, cosl),
    UNARY("math.tan", 5, tanl),
    UNARY("math.asin", 4, asinl),
    UNARY("math.acos", 4, acosl),
    UNARY("math.atan", 5, atanl),
    UNARY("math.sinh", 4, sinhl),
    UNARY("math.cosh", 4, coshl),
    UNARY("math.tanh", 5, tanhl),
    UNARY("math.asinh", 4, asinhl),
    UNARY("math.acosh", 4, acoshl),
    UNARY("math.atanh", 5, atanhl),
    UNARY("math.erf", 16, erfl),
    UNARY("math.erfc", 16, erfcl),
    BINARY("math.powf", 16, powl),
    BINARY("math.atan2", 6, atan2l),
    BINARY("arith.remf", 0, fmodl),
    UNARY("exp10", 3, exp10l),
    UNARY("sinpi", 4, sin_pi),
    UNARY("cospi", 4, cos_pi),
    UNARY("tanpi", 6, tan_pi),
    UNARY("asinpi", 5, asin_pi),
    UNARY("acospi", 5, acos_pi),
    UNARY("atanpi", 5, atan_pi),
    BINARY("atan2pi", 6, atan2_pi),
    UNARY("logb", 0, logbl),
    UNARY("tgamma", 16, tgammal),
    /* OpenCL gives this one no bound. */
    {.name = "lgamma", .bound = 64, .unary = lgammal, .is_absolute = true},
    BINARY("hypot", 4, hypotl),
    BINARY("remainder", 0, remainderl),
    BINARY("fdim", 0.501, fdiml),
    BINARY("powr", 16, positive_power),
    WITH_INT("ldexp", 0.5, scale),
    WITH_INT("pown", 16, powl),
    WITH_INT("rootn", 16, root),
};

static subject *create(const char *name, subject_op op, bool is_fused)
{
    static const char *const fused[] = {"math.fma", NULL};
    kp_type type = op.operands[0];
    char *symbol = kp_format("kp.math.%s.f%u", name, kp_type_bits(type));

    op.name = strchr(name, '.') ? name : symbol;
    /* No f32 function may need f64, unless its name says so. */
    subject *s = subject_create(&op, type == KP_F64 || strstr(name, "f64") ? KP_FEATURE_F64 : 0,
                                is_fused ? fused : NULL);
    kp_free(symbol);
    return s;
}

static real error_in_ulps(kp_type type, const function *f, real got, real exact)
{
    real rounded = number_of(type, bits_of(type, exact));
    int least = (type == KP_F64 ? DBL_MIN_EXP : FLT_MIN_EXP) - 1;
    int digits = type == KP_F64 ? DBL_MANT_DIG : FLT_MANT_DIG;

    if (isnan(exact) || isnan(got))
        return isnan(exact) && isnan(got) ? 0 : INFINITY;
    if (f->is_absolute)
        least = 0;
    else if (exact == 0 || isinf(exact))
        return got == exact && !signbit(got) == !signbit(exact) ? 0 : INFINITY;
    if (isinf(got) && got == rounded)
        return 0;
    if (isinf(got))
        got = copysignl(type == KP_F64 ? ldexpl(1, DBL_MAX_EXP) : ldexpl(1, FLT_MAX_EXP), got);
    if (isinf(exact))
        return INFINITY;
    int exponent = exact != 0 && ilogbl(exact) > least ? ilogbl(exact) : least;
    return ldexpl(fabsl(got - exact), digits - 1 - exponent);
}

/* Any bits, the range where most functions are neither flat nor infinite, and near 1. */
static uint64_t sample(kp_type type)
{
    real fraction = ldexpl((int64_t)random_bits(), -63);

    switch (random_bits() % 8) {
    case 0:
    case 1:
        return random_bits() >> (64 - kp_type_bits(type));
    case 2:
        return bits_of(type, 1 + ldexpl(fraction, -(int)(random_bits() % 24)));
    case 3:
        return bits_of(type, ldexpl(fraction, (int)(random_bits() % 100) - 40));
    default:
        return bits_of(type, ldexpl(fraction, (int)(random_bits() % 12) - 1));
    }
}

static int sample_int(size_t index)
{
    static const int special[] = {0,   1,    -1,   2,     -2,   3,       -3,
                                  150, -150, 1100, -1100, 2098, INT_MAX, INT_MIN};
    if (index < KP_COUNT_OF(special))
        return special[index];
    return (int)((int64_t)random_bits() >> (52 + random_bits() % 10));
}

static void test_function(const function *f, kp_type type, bool is_fused)
{
    kp_type second = f->takes_int ? KP_I32 : type;
    subject *s =
        create(f->name, (subject_op){NULL, type, {type, f->binary ? second : 0}, 0}, is_fused);
    /* Special cases hardly depend on fusing, and a software fma is slow to interpret. */
    size_t specials =
        (size_t)SPECIAL_COUNT * (f->binary ? (is_fused || type == KP_F32 ? SPECIAL_COUNT : 6) : 1);
    real worst = 0;
    real at[4] = {0};

    for (size_t i = 0; s && i < specials + samples; i++) {
        uint64_t x[2] = {i < specials ? special_bits(type, i % SPECIAL_COUNT) : sample(type),
                         i < specials ? special_bits(type, i / SPECIAL_COUNT) : sample(type)};
        real first = number_of(type, x[0]);
        real other = number_of(type, x[1]);
        if (f->takes_int) {
            other = sample_int(i < specials ? i / SPECIAL_COUNT : SIZE_MAX);
            x[1] = (uint32_t)(int)other;
        }
        real exact = f->binary ? f->binary(first, other) : f->unary(first);
        real got = number_of(type, subject_run(s, x));
        real error = error_in_ulps(type, f, got, exact);
        if (error > worst) {
            worst = error;
            memcpy(at, (real[]){first, other, got, exact}, sizeof at);
        }
    }
    if (!tap_ok(s && worst <= f->bound, "%s on f%u, %s: %.2Lg ulp", f->name, kp_type_bits(type),
                is_fused ? "fused" : "not fused", worst))
        printf("# %.17Lg, %.17Lg gives %.17Lg, not %.17Lg\n", at[0], at[1], at[2], at[3]);
    subject_free(s);
}

static bool is_same(real x, real y)
{
    return (isnan(x) && isnan(y)) || (x == y && !signbit(x) == !signbit(y));
}

/* Functions that take a float apart. `other` is the second result, which they store. */
static bool part_is_right(size_t which, kp_type type, const real x[2], uint64_t bits,
                          uint64_t other)
{
    real got = number_of(type, bits);
    real whole;
    int number = 0;

    switch (which) {
    case 0:
        return is_same(got, frexpl(x[0], &number)) && (!isfinite(x[0]) || (int)other == number);
    case 1:
        return is_same(got, modfl(x[0], &whole)) && is_same(number_of(type, other), whole);
    case 2:
        return is_same(got, remquol(x[0], x[1], &number)) &&
               (isnan(got) || (int)other % 8 == number % 8);
    case 3:
        return (int)bits == (isnan(x[0]) ? INT_MAX : ilogbl(x[0])) ||
               (x[0] == 0 && (int)bits == INT_MIN);
    default:
        return is_same(got, type == KP_F64 ? nextafter((double)x[0], (double)x[1])
                                           : nextafterf((float)x[0], (float)x[1]));
    }
}

static void test_parts(kp_type type)
{
    kp_type pointer = kp_type_pointer(KP_SPACE_GENERIC);
    const subject_op ops[] = {{"frexp", type, {type, pointer}, 0},
                              {"modf", type, {type, pointer}, 0},
                              {"remquo", type, {type, type, pointer}, 0},
                              {"ilogb", KP_I32, {type}, 0},
                              {"nextafter", type, {type, type}, 0}};
    size_t specials = (size_t)SPECIAL_COUNT * SPECIAL_COUNT;

    for (size_t which = 0; which < KP_COUNT_OF(ops); which++) {
        subject *s = create(ops[which].name, ops[which], true);
        bool passed = s != NULL;
        for (size_t i = 0; passed && i < specials + samples; i++) {
            uint64_t other = 0;
            uint64_t x[3] = {i < specials ? special_bits(type, i % SPECIAL_COUNT) : sample(type),
                             i < specials ? special_bits(type, i / SPECIAL_COUNT) : sample(type),
                             (uintptr_t)&other};
            const real numbers[] = {number_of(type, x[0]), number_of(type, x[1])};
            if (ops[which].operands[1] == pointer)
                x[1] = x[2];
            uint64_t bits = subject_run(s, x);
            passed = part_is_right(which, type, numbers, bits, other);
            if (!passed)
                printf("# %La, %La gives %La and %d\n", numbers[0], numbers[1],
                       number_of(type, bits), (int)other);
        }
        tap_ok(passed, "%s on f%u", ops[which].name, kp_type_bits(type));
        subject_free(s);
    }
}

int main(int argc, char **argv)
{
    char *path = kp_data_file("math.mlir");
    FILE *library = fopen(path, "r");

    kp_free(path);
    if (!library) {
        tap_skip("math functions", "the math library is not built");
        return tap_done();
    }
    fclose(library);
    if (argc > 1)
        samples *= strtoul(argv[1], NULL, 10);
    for (int i = 0; i < 2; i++) {
        kp_type type = i ? KP_F64 : KP_F32;
        for (size_t f = 0; f < KP_COUNT_OF(functions); f++) {
            test_function(&functions[f], type, true);
            test_function(&functions[f], type, false);
        }
        test_parts(type);
    }
    test_function(&(function)BINARY("pow_through_f64", 0.501, powl), KP_F32, true);
    test_function(&(function)BINARY("pow_through_f64", 0.501, powl), KP_F32, false);
    return tap_done();
}

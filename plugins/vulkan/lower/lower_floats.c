/* Builds accurate division, roots and exponentials from the instructions that Vulkan has, which are
 * rough, or hold over only a part of the range. An op that may be approximate gets them bare. */
#include "../../math-common/formula.h"
#include "../compiler.h"
#include "doubles.h"

#include <float.h>
#include <math.h>

typedef struct lowering {
    kp_builder *b;
    vulkan_traits traits;
    kp_op *op;
    bool is_rough;
} lowering;

/* `y` is NULL for an op with one operand. NULL leaves the op as it is. */
typedef kp_value *formula(const lowering *l, kp_value *x, kp_value *y);

static kp_value *factor_if(kp_builder *b, kp_value *condition, double factor)
{
    return SELECT(condition, kp_build_float(b, KP_F32, factor), kp_build_float(b, KP_F32, 1));
}

/* The instructions may flush denormals even where sums and products keep them. */
static kp_value *is_tiny(const lowering *l, kp_value *x, double limit)
{
    if (VULKAN_HAS(&l->traits, FLUSHES_DENORMALS))
        return kp_build_zero(l->b, KP_I1);
    return compare_with(l->b, x, KP_FLOAT_OLT, limit);
}

/* One step on the residual makes nearly every quotient the correctly rounded one, as in CUDA. It
 * turns an infinity into a NaN and may lose a zero's sign, so those keep the first guess. */
static kp_value *refined_quotient(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *inverse = rough_quotient(b, number_like(b, y, 1), y);
    kp_value *guess = MUL(x, inverse);
    kp_value *better = fused(b, fused(b, NEGATED(y), guess, x), inverse, guess);

    return SELECT(compare_with(b, better, KP_FLOAT_ONE, 0), better, guess);
}

/* Vulkan bounds the error only for divisors from 2^-126 to 2^126. */
static kp_value *divide(const lowering *l, kp_value *x, kp_value *y)
{
    kp_builder *b = l->b;

    if (VULKAN_HAS(&l->traits, EXACT_DIVISION))
        return NULL;
    if (kp_value_type(x) == KP_F64)
        return vulkan_divide_doubles(b, x, y);
    if (l->is_rough || kp_op_flags(l->op) & KP_FLAG_RECIPROCAL)
        return NULL;
    kp_value *magnitude = UNARY("math.absf", y);
    kp_value *scale = factor_if(b, is_tiny(l, magnitude, FLT_MIN), 0x1p24);
    scale =
        SELECT(compare_with(b, magnitude, KP_FLOAT_OGT, 0x1p122), number_like(b, y, 0x1p-4), scale);
    y = MUL(y, scale);
    bool refines = VULKAN_HAS(&l->traits, FUSED_FMA);
    return MUL(refines ? refined_quotient(b, x, y) : rough_quotient(b, x, y), scale);
}

static kp_value *inverse_root(const lowering *l, kp_value *x, kp_value *y)
{
    kp_builder *b = l->b;

    (void)y;
    if (kp_value_type(x) == KP_F64)
        return vulkan_inverse_root_of_double(b, x);
    if (l->is_rough)
        return NULL;
    kp_value *is_denormal = is_tiny(l, x, FLT_MIN);
    kp_value *result = rough(UNARY("math.rsqrt", MUL(x, factor_if(b, is_denormal, 0x1p24))));
    return MUL(result, factor_if(b, is_denormal, 0x1p12));
}

/* For a positive, normal x. Unfused, the guess's square could overflow, so the step works on the
 * relative error. */
static kp_value *refined_root(const lowering *l, kp_value *x)
{
    kp_builder *b = l->b;
    kp_value *inverse = rough(UNARY("math.rsqrt", x));
    kp_value *guess = MUL(x, inverse);
    kp_value *half = times(b, inverse, 0.5);

    if (VULKAN_HAS(&l->traits, FUSED_FMA))
        return fused(b, fused(b, NEGATED(guess), guess, x), half, guess);
    kp_value *error = SUB(number_like(b, x, 0.5), MUL(guess, half));
    return ADD(guess, MUL(guess, error));
}

/* Vulkan's own may be off by 4.5 ulps. */
static kp_value *root(const lowering *l, kp_value *x, kp_value *y)
{
    kp_builder *b = l->b;

    (void)y;
    if (VULKAN_HAS(&l->traits, EXACT_DIVISION))
        return NULL;
    if (kp_value_type(x) == KP_F64)
        return vulkan_root_of_double(b, x);
    if (l->is_rough)
        return NULL;
    kp_value *is_small = is_tiny(l, x, 0x1p-96);
    x = MUL(x, factor_if(b, is_small, 0x1p64));
    kp_value *result = refined_root(l, x);
    result = MUL(result, factor_if(b, is_small, 0x1p-32));
    kp_value *is_zero = compare_with(b, UNARY("math.absf", x), KP_FLOAT_OLT, FLT_MIN);
    kp_value *is_infinite = compare_with(b, x, KP_FLOAT_OEQ, INFINITY);
    return SELECT(BINARY("arith.ori", is_zero, is_infinite), x, result);
}

static kp_value *power_of_two(const lowering *l, kp_value *x, kp_value *y)
{
    kp_builder *b = l->b;

    (void)y;
    if (l->is_rough || VULKAN_HAS(&l->traits, FLUSHES_DENORMALS))
        return rough(UNARY("math.exp2", x));
    kp_value *underflows = is_tiny(l, x, FLT_MIN_EXP - 1);
    x = SELECT(underflows, ADD(x, number_like(b, x, 32)), x);
    kp_value *result = rough(UNARY("math.exp2", x));
    return MUL(result, factor_if(b, underflows, 0x1p-32));
}

/* e^x = 2^t (1 + d), where t is x / ln(2) rounded, and d is what that rounding lost. */
static kp_value *exponential(const lowering *l, kp_value *x, kp_value *y)
{
    kp_builder *b = l->b;
    kp_value *t = times(b, x, M_LOG2E);
    kp_value *power = power_of_two(l, t, y);
    double head = (float)M_LN2;

    if (l->is_rough)
        return power;
    kp_value *d = fused(b, t, number_like(b, x, -head), x);
    d = fused(b, t, number_like(b, x, head - M_LN2), d);
    kp_value *result = fused(b, power, d, power);
    /* An infinite x or power makes a NaN of it. */
    return SELECT(kp_build_compare(b, KP_FLOAT_UNO, result, result), power, result);
}

static const struct {
    const char *op;
    formula *build;
} formulas[] = {
    {"arith.divf", divide},      {"math.sqrt", root},       {"math.rsqrt", inverse_root},
    {"math.exp2", power_of_two}, {"math.exp", exponential},
};

/* f32 has more than twice the digits of f16, so rounding twice does no harm. */
static kp_value *through_f32(kp_builder *b, const kp_op *op)
{
    kp_value *operands[2];
    uint32_t count = kp_op_operand_count(op);

    for (uint32_t i = 0; i < count; i++)
        operands[i] = CAST("arith.extf", kp_op_operand(op, i), KP_F32);
    kp_value *result = kp_build_value(b, kp_op_kind(op), KP_F32, 0, count, operands);
    kp_op_set_flags(kp_value_op(result), kp_op_flags(op));
    return result;
}

static bool lower_op(kp_op *op, void *data)
{
    lowering *l = data;
    kp_builder *b = l->b;
    size_t index = 0;

    while (index < KP_COUNT_OF(formulas) && !kp_op_is(op, formulas[index].op))
        index++;
    if (index == KP_COUNT_OF(formulas))
        return false;

    kp_value *x = kp_op_operand(op, 0);
    kp_builder_before(b, op);
    if (kp_value_type(x) == KP_F16) {
        kp_value *wide = through_f32(b, op);
        kp_op_replace(op, CAST("arith.truncf", wide, KP_F16));
        lower_op(kp_value_op(wide), l);
        return true;
    }
    l->op = op;
    l->is_rough = kp_op_flags(op) & KP_FLAG_APPROXIMATE;
    kp_value *result =
        formulas[index].build(l, x, kp_op_operand_count(op) > 1 ? kp_op_operand(op, 1) : NULL);
    if (result)
        kp_op_replace(op, result);
    return result;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    lowering l = {
        .b = kp_builder_create(kp_op_ir(function)),
        .traits = vulkan_traits_of(kp_step_target(step)),
    };

    return kp_region_walk(kp_op_region(function, 0), lower_op, &l) ? KP_CHANGED : KP_UNCHANGED;
}

/* Here the math library is already inlined, and licm has yet to hoist a divisor's reciprocal. */
const kp_pass vulkan_pass_lower_floats = {
    .size = sizeof(kp_pass),
    .name = "vulkan-lower-floats",
    .summary = "Builds accurate division, roots and exponentials from Vulkan's instructions",
    .run_function = run,
    .phase = "legalize",
    .before = "lower-globals",
    .backend = "vulkan",
};

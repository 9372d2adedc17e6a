/* Math functions: an op where there is one, a short formula, or a call into the math library. */
#include "builtins.h"

#include <math.h>

kp_value *float_op(const call *c, const char *name, uint32_t count, kp_value *const *operands)
{
    return flagged(
        kp_build_value(c->b, kp_kind_named(name), kp_value_type(operands[0]), 0, count, operands),
        c->flags);
}

kp_value *multiply_add(const call *c, kp_value *x, kp_value *y, kp_value *z)
{
    return kp_build_value(c->b, kp_kind_named("llvm.intr.fmuladd"), kp_value_type(x), 0,
                          VALUES(x, y, z));
}

kp_value *float_like(const call *c, const kp_value *model, double number)
{
    return kp_build_float(c->b, kp_value_type(model), number);
}

kp_value *compare_float(const call *c, uint32_t predicate, kp_value *x, double number)
{
    return kp_build_compare(c->b, predicate, x, float_like(c, x, number));
}

static kp_op *library_function(importer *im, const char *name, uint32_t count, kp_value **arguments,
                               kp_type result)
{
    char *symbol = kp_format("kp.math.%s.f%u", name, width_of(arguments[0]));
    kp_op *function = kp_ir_find(im->ir, symbol);

    if (!function) {
        kp_builder_set_location(im->module_end, 0);
        function = kp_build_function(im->module_end, symbol);
        for (uint32_t i = 0; i < count; i++)
            kp_region_add_argument(kp_op_region(function, 0), kp_value_type(arguments[i]));
        kp_op_add_result(function, result);
    }
    kp_free(symbol);
    return function;
}

kp_value *call_library(const call *c, uint32_t count, kp_value **x, kp_value **second)
{
    kp_builder *b = c->b;
    kp_type working = width_of(x[0]) == 64 ? KP_F64 : KP_F32;
    bool gives_float = kp_type_is_float(c->type);
    kp_value *arguments[MAX_BUILTIN_ARGUMENTS] = {0};

    for (uint32_t i = 0; i < count; i++)
        arguments[i] = kp_type_is_float(kp_value_type(x[i]))
                           ? resize_float(b, x[i], working)
                           : kp_build_resize(b, x[i], KP_I32, true);
    if (second)
        arguments[count++] = allocate_private(c->im, sizeof(int32_t), sizeof(int32_t));

    kp_op *function = library_function(c->im, c->builtin->op ? c->builtin->op : c->name, count,
                                       arguments, gives_float ? working : KP_I32);
    kp_value *result = kp_op_result(kp_build_call(b, function, count, arguments), 0);
    if (second)
        *second = kp_build_load(b, KP_I32, arguments[count - 1], 0);
    return gives_float ? resize_float(b, result, c->type)
                       : kp_build_resize(b, result, c->type, true);
}

static kp_value *library(const call *c, kp_value **x)
{
    return call_library(c, c->count, x, NULL);
}

static kp_value *plain(const call *c, kp_value **x)
{
    return float_op(c, c->builtin->op, c->count, x);
}

/* C++ code squares with pow(x, 2). A few products are well within pow's error bound. */
static kp_value *integer_power(const call *c, kp_value **x)
{
    kp_value *product = x[0];
    int64_t exponent;

    if (!kp_value_as_int(x[1], &exponent) || exponent < 1 || exponent > 4)
        return library(c, x);
    while (--exponent)
        product = float_op(c, "arith.mulf", VALUES(product, x[0]));
    return product;
}

static kp_value *unfused(const call *c, kp_value **x)
{
    return multiply_add(c, x[0], x[1], x[2]);
}

static kp_value *reciprocal(const call *c, kp_value **x)
{
    return float_op(c, "arith.divf", VALUES(float_like(c, x[0], 1), x[0]));
}

static kp_value *times(const call *c, kp_value *x, double factor)
{
    return float_op(c, "arith.mulf", VALUES(x, float_like(c, x, factor)));
}

static kp_value *rough_exp10(const call *c, kp_value **x)
{
    return float_op(c, "math.exp2", 1, (kp_value *[]){times(c, x[0], M_LN10 / M_LN2)});
}

static kp_value *angle(const call *c, kp_value **x)
{
    kp_value *wide = resize_float(c->b, x[0], width_of(x[0]) == 64 ? KP_F64 : KP_F32);
    return resize_float(c->b, times(c, wide, c->variant ? 180 / M_PI : M_PI / 180), c->type);
}

static kp_value *to_integer(const call *c, kp_value **x)
{
    return cast(c->b, "arith.fptosi", float_op(c, c->builtin->op, 1, x), c->type);
}

static kp_value *unit_clamp(const call *c, kp_value *x)
{
    kp_value *positive = maximum(c, x, float_like(c, x, 0));
    return minimum(c, positive, float_like(c, x, 1));
}

static kp_value *saturate(const call *c, kp_value **x)
{
    return unit_clamp(c, x[0]);
}

static kp_value *mix(const call *c, kp_value **x)
{
    return multiply_add(c, float_op(c, "arith.subf", VALUES(x[1], x[0])), x[2], x[0]);
}

static kp_value *step(const call *c, kp_value **x)
{
    return cast(c->b, "arith.uitofp", kp_build_compare(c->b, KP_FLOAT_UGE, x[1], x[0]), c->type);
}

static kp_value *smooth_step(const call *c, kp_value **x)
{
    kp_value *along = float_op(c, "arith.subf", VALUES(x[2], x[0]));
    kp_value *span = float_op(c, "arith.subf", VALUES(x[1], x[0]));
    kp_value *t = unit_clamp(c, float_op(c, "arith.divf", VALUES(along, span)));
    kp_value *square = float_op(c, "arith.mulf", VALUES(t, t));
    kp_value *slope = float_like(c, t, -2);
    kp_value *rest = multiply_add(c, slope, t, float_like(c, t, 3));
    return float_op(c, "arith.mulf", VALUES(square, rest));
}

/* Zeros keep their sign, and a NaN gives 0. */
static kp_value *sign(const call *c, kp_value **x)
{
    kp_value *size = cast(c->b, "arith.uitofp", compare_float(c, KP_FLOAT_ONE, x[0], 0), c->type);
    kp_value *with_sign = binary(c->b, "math.copysign", size, x[0]);
    return kp_build_select(c->b, compare_float(c, KP_FLOAT_ORD, x[0], 0), with_sign, size);
}

static kp_value *positive_difference(const call *c, kp_value **x)
{
    kp_value *difference = float_op(c, "arith.subf", 2, x);
    kp_value *wanted = kp_build_compare(c->b, KP_FLOAT_UGT, x[0], x[1]);
    return kp_build_select(c->b, wanted, difference, float_like(c, x[0], 0));
}

/* The variant is the predicate by which a magnitude wins, and the op breaks a tie. */
static kp_value *by_magnitude(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *first = unary(b, "math.absf", x[0]);
    kp_value *second = unary(b, "math.absf", x[1]);
    kp_value *result = plain(c, x);

    result = kp_build_select(b, kp_build_compare(b, c->variant, second, first), x[1], result);
    return kp_build_select(b, kp_build_compare(b, c->variant, first, second), x[0], result);
}

static kp_value *relation(const call *c, kp_value **x)
{
    return truth(c, kp_build_compare(c->b, c->variant, x[0], x[1]));
}

#define LLVM_TOO(name) name " llvm." name
#define ROUGH(name) "native_" name " half_" name " __" name "f fast_" name "f"

const builtin math_builtins[] = {
    {LLVM_TOO("sqrt"), "FF", .lane = plain, .op = "math.sqrt"},
    {"rsqrt", "FF", .lane = plain, .op = "math.rsqrt"},
    {"cbrt", "FF", .lane = plain, .op = "math.cbrt"},
    {LLVM_TOO("fabs"), "FF", .lane = plain, .op = "math.absf"},
    {LLVM_TOO("floor"), "FF", .lane = plain, .op = "math.floor"},
    {LLVM_TOO("ceil"), "FF", .lane = plain, .op = "math.ceil"},
    {LLVM_TOO("trunc"), "FF", .lane = plain, .op = "math.trunc"},
    {LLVM_TOO("round"), "FF", .lane = plain, .op = "math.round"},
    {"rint nearbyint llvm.rint llvm.nearbyint llvm.roundeven", "FF", .lane = plain,
     .op = "math.roundeven"},
    {LLVM_TOO("exp"), "FF", .lane = plain, .op = "math.exp"},
    {LLVM_TOO("exp2"), "FF", .lane = plain, .op = "math.exp2"},
    {"expm1", "FF", .lane = plain, .op = "math.expm1"},
    {LLVM_TOO("log"), "FF", .lane = plain, .op = "math.log"},
    {LLVM_TOO("log2"), "FF", .lane = plain, .op = "math.log2"},
    {LLVM_TOO("log10"), "FF", .lane = plain, .op = "math.log10"},
    {"log1p", "FF", .lane = plain, .op = "math.log1p"},
    {LLVM_TOO("sin"), "FF", .lane = plain, .op = "math.sin"},
    {LLVM_TOO("cos"), "FF", .lane = plain, .op = "math.cos"},
    {LLVM_TOO("tan"), "FF", .lane = plain, .op = "math.tan"},
    {LLVM_TOO("asin"), "FF", .lane = plain, .op = "math.asin"},
    {LLVM_TOO("acos"), "FF", .lane = plain, .op = "math.acos"},
    {LLVM_TOO("atan"), "FF", .lane = plain, .op = "math.atan"},
    {LLVM_TOO("sinh"), "FF", .lane = plain, .op = "math.sinh"},
    {LLVM_TOO("cosh"), "FF", .lane = plain, .op = "math.cosh"},
    {LLVM_TOO("tanh"), "FF", .lane = plain, .op = "math.tanh"},
    {"asinh", "FF", .lane = plain, .op = "math.asinh"},
    {"acosh", "FF", .lane = plain, .op = "math.acosh"},
    {"atanh", "FF", .lane = plain, .op = "math.atanh"},
    {"erf", "FF", .lane = plain, .op = "math.erf"},
    {"erfc", "FF", .lane = plain, .op = "math.erfc"},
    {LLVM_TOO("pow"), "FFF", .lane = plain, .op = "math.powf"},
    {LLVM_TOO("atan2"), "FFF", .lane = plain, .op = "math.atan2"},
    {LLVM_TOO("copysign"), "FFF", .lane = plain, .op = "math.copysign"},
    {"fmod", "FFF", .lane = plain, .op = "arith.remf"},
    {"fdivide", "FFF", .lane = plain, .op = "arith.divf"},
    {"fmin llvm.minnum llvm.minimumnum", "FFF", .lane = plain, .op = "arith.minnumf"},
    {"fmax llvm.maxnum llvm.maximumnum", "FFF", .lane = plain, .op = "arith.maxnumf"},
    {"llvm.minimum", "FFF", .lane = plain, .op = "arith.minimumf"},
    {"llvm.maximum", "FFF", .lane = plain, .op = "arith.maximumf"},
    {"fma __kp_fma llvm.fma", "FFFF", .lane = plain, .op = "math.fma"},
    {"mad llvm.fmuladd", "FFFF", .lane = unfused},

    {"acospi asinpi atanpi cospi sinpi tanpi lgamma tgamma logb", "FF", .lane = library},
    {LLVM_TOO("exp10"), "FF", .lane = library, .op = "exp10"},
    {"atan2pi hypot powr remainder", "FFF", .lane = library},
    {"pown __kp_pown powi llvm.powi", "FFi", .lane = integer_power, .op = "pown"},
    {"rootn", "FFi", .lane = library},
    {"ilogb", "iF", .lane = library},

    {"native_sqrt half_sqrt llvm.amdgcn.sqrt llvm.nvvm.sqrt.approx.*", "FF", .lane = plain,
     .op = "math.sqrt", .traits = APPROXIMATE},
    {"native_rsqrt half_rsqrt llvm.amdgcn.rsq llvm.nvvm.rsqrt.approx.*", "FF", .lane = plain,
     .op = "math.rsqrt", .traits = APPROXIMATE},
    {ROUGH("exp"), "FF", .lane = plain, .op = "math.exp", .traits = APPROXIMATE},
    {ROUGH("exp2") " llvm.amdgcn.exp2 llvm.nvvm.ex2.approx*", "FF", .lane = plain,
     .op = "math.exp2", .traits = APPROXIMATE},
    {ROUGH("exp10"), "FF", .lane = rough_exp10, .traits = APPROXIMATE},
    {ROUGH("log"), "FF", .lane = plain, .op = "math.log", .traits = APPROXIMATE},
    {ROUGH("log2") " llvm.amdgcn.log llvm.nvvm.lg2.approx.*", "FF", .lane = plain,
     .op = "math.log2", .traits = APPROXIMATE},
    {ROUGH("log10"), "FF", .lane = plain, .op = "math.log10", .traits = APPROXIMATE},
    {ROUGH("sin") " llvm.nvvm.sin.approx.*", "FF", .lane = plain, .op = "math.sin",
     .traits = APPROXIMATE},
    {ROUGH("cos") " llvm.nvvm.cos.approx.*", "FF", .lane = plain, .op = "math.cos",
     .traits = APPROXIMATE},
    {ROUGH("tan"), "FF", .lane = plain, .op = "math.tan", .traits = APPROXIMATE},
    {"__tanhf", "FF", .lane = plain, .op = "math.tanh", .traits = APPROXIMATE},
    {"native_powr half_powr __powf", "FFF", .lane = plain, .op = "math.powf",
     .traits = APPROXIMATE},
    {"native_divide half_divide __fdividef", "FFF", .lane = plain, .op = "arith.divf",
     .traits = APPROXIMATE},
    {"native_recip half_recip llvm.amdgcn.rcp", "FF", .lane = reciprocal, .traits = APPROXIMATE},

    {"__fadd_rn __dadd_rn", "FFF", .lane = plain, .op = "arith.addf", .traits = EXACT},
    {"__fsub_rn __dsub_rn", "FFF", .lane = plain, .op = "arith.subf", .traits = EXACT},
    {"__fmul_rn __dmul_rn", "FFF", .lane = plain, .op = "arith.mulf", .traits = EXACT},
    {"__fdiv_rn __ddiv_rn", "FFF", .lane = plain, .op = "arith.divf", .traits = EXACT},
    {"__fmaf_rn __fma_rn", "FFFF", .lane = plain, .op = "math.fma", .traits = EXACT},
    {"__fsqrt_rn __dsqrt_rn llvm.nvvm.sqrt.f", "FF", .lane = plain, .op = "math.sqrt",
     .traits = EXACT},
    {"__frsqrt_rn", "FF", .lane = plain, .op = "math.rsqrt", .traits = EXACT},
    {"__frcp_rn __drcp_rn", "FF", .lane = reciprocal, .traits = EXACT},

    {"lrint llrint llvm.lrint llvm.llrint", "iF", .lane = to_integer, .op = "math.roundeven"},
    {"lround llround llvm.lround llvm.llround", "iF", .lane = to_integer, .op = "math.round"},
    {"__saturatef", "FF", .lane = saturate},
    {"degrees", "FF", .lane = angle, .traits = true},
    {"radians", "FF", .lane = angle},
    {"mix", "FFFF", .lane = mix},
    {"step", "FFF", .lane = step},
    {"smoothstep", "FFFF", .lane = smooth_step},
    {"sign", "FF", .lane = sign},
    {"fdim", "FFF", .lane = positive_difference},
    {"maxmag", "FFF", .lane = by_magnitude, .op = "arith.maxnumf", .traits = KP_FLOAT_OGT},
    {"minmag", "FFF", .lane = by_magnitude, .op = "arith.minnumf", .traits = KP_FLOAT_OLT},

    {"isequal", "iFF", .lane = relation, .traits = KP_FLOAT_OEQ},
    {"isnotequal", "iFF", .lane = relation, .traits = KP_FLOAT_UNE},
    {"isgreater", "iFF", .lane = relation, .traits = KP_FLOAT_OGT},
    {"isgreaterequal", "iFF", .lane = relation, .traits = KP_FLOAT_OGE},
    {"isless", "iFF", .lane = relation, .traits = KP_FLOAT_OLT},
    {"islessequal", "iFF", .lane = relation, .traits = KP_FLOAT_OLE},
    {"islessgreater", "iFF", .lane = relation, .traits = KP_FLOAT_ONE},
    {"isordered", "iFF", .lane = relation, .traits = KP_FLOAT_ORD},
    {"isunordered", "iFF", .lane = relation, .traits = KP_FLOAT_UNO},
    {0},
};

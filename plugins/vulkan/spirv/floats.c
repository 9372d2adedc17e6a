/* Rules for floats. Each gives the bare instruction: vulkan-lower-floats has already built around
 * those that Vulkan promises too little for. */
#include "emitter.h"

/* Without NoContraction, drivers do not only fuse but also reorder, and so break compensated sums.
 * So it is on all that may not be reordered, and contraction is done here. */
static spirv_id keep_order(spirv_emitter *e, const kp_op *op, spirv_id result)
{
    if (!(kp_op_flags(op) & KP_FLAG_REASSOCIATE))
        spirv_write(e->module, SPIRV_DECORATIONS, SpvOpDecorate,
                    SPIRV_WORDS(result, SpvDecorationNoContraction));
    return result;
}

static spirv_id binary(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    return keep_order(e, op,
                      SPIRV_VALUE(e->module, opcode, spirv_result_type(e, op),
                                  spirv_operand(e, op, 0), spirv_operand(e, op, 1)));
}

static spirv_id unary(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    return keep_order(
        e, op, SPIRV_VALUE(e->module, opcode, spirv_result_type(e, op), spirv_operand(e, op, 0)));
}

static spirv_id divide(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    spirv_id result = SPIRV_VALUE(e->module, opcode, spirv_result_type(e, op),
                                  spirv_operand(e, op, 0), spirv_operand(e, op, 1));
    bool is_rough = kp_op_flags(op) & (KP_FLAG_APPROXIMATE | KP_FLAG_RECIPROCAL);

    return is_rough && VULKAN_HAS(e->traits, SLOW_ROUNDING) ? result : keep_order(e, op, result);
}

static bool is_only_stored(const kp_value *value)
{
    for (const kp_use *use = kp_value_first_use(value); use; use = kp_use_next(use)) {
        const kp_op *user = kp_use_op(use);
        bool is_kept = kp_op_is(user, "kp.matrix_from_elements") || kp_op_is(user, "llvm.store");
        bool is_packed = kp_op_is(user, "vector.from_elements") || kp_op_is(user, "arith.bitcast");
        if (!is_kept && !(is_packed && is_only_stored(kp_op_result(user, 0))))
            return false;
    }
    return true;
}

static spirv_id narrow(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    const kp_value *result = kp_op_result(op, 0);
    spirv_id x = unary(e, op, opcode);

    if (!VULKAN_HAS(e->traits, SKIPS_NARROWING) || kp_value_type(result) != KP_F16 ||
        is_only_stored(result))
        return x;
    x = spirv_hide(e, spirv_reinterpret(e, x, KP_F16, KP_I16), KP_I32);
    return spirv_reinterpret(e, x, KP_I16, KP_F16);
}

/* A sign is free as part of the next instruction, but with NoContraction a GPU's driver spends an
 * addition on it. */
static spirv_id negated(spirv_emitter *e, const kp_op *op, spirv_id x)
{
    spirv_id result = SPIRV_VALUE(e->module, SpvOpFNegate, spirv_result_type(e, op), x);

    return VULKAN_HAS(e->traits, NATIVE_MATH) ? result : keep_order(e, op, result);
}

static spirv_id negate(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    (void)detail;
    return negated(e, op, spirv_operand(e, op, 0));
}

static spirv_id function(spirv_emitter *e, const kp_op *op, uint32_t instruction)
{
    uint32_t words[5] = {e->module->glsl, instruction};
    uint32_t count = 2;

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        words[count++] = spirv_operand(e, op, i);
    return keep_order(
        e, op, spirv_compute(e->module, SpvOpExtInst, spirv_result_type(e, op), count, words));
}

static spirv_id rough_function(spirv_emitter *e, const kp_op *op, uint32_t instruction)
{
    if (!(kp_op_flags(op) & KP_FLAG_APPROXIMATE))
        return spirv_refuse(e, op, "'%s' needs the pass vulkan-lower-floats", kp_op_name(op));
    return function(e, op, instruction);
}

/* 0 if the sum's operand is no product that may fuse, 2 if it then disappears, and else 1. */
static int gain_of_fusing(const kp_op *sum, uint32_t index)
{
    const kp_value *value = kp_op_operand(sum, index);
    const kp_op *product = kp_value_op(value);

    if (!product || !kp_op_is(product, "arith.mulf") ||
        !(kp_op_flags(product) & kp_op_flags(sum) & KP_FLAG_CONTRACT))
        return 0;
    if (kp_op_parent(product) != kp_op_parent(sum))
        return 0;
    return kp_use_next(kp_value_first_use(value)) ? 1 : 2;
}

static spirv_id sum(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    spirv_module *m = e->module;
    uint32_t index = gain_of_fusing(op, 1) > gain_of_fusing(op, 0);

    if (!gain_of_fusing(op, index))
        return binary(e, op, opcode);
    const kp_op *product = kp_value_op(kp_op_operand(op, index));
    spirv_id type = spirv_result_type(e, op);
    spirv_id factor = spirv_operand(e, product, 0);
    spirv_id addend = spirv_operand(e, op, 1 - index);
    if (opcode == SpvOpFSub) {
        spirv_id *subtracted = index ? &factor : &addend;
        *subtracted = negated(e, op, *subtracted);
    }
    return keep_order(
        e, op, SPIRV_GLSL(m, GLSLstd450Fma, type, factor, spirv_operand(e, product, 1), addend));
}

static spirv_id is_unordered(spirv_emitter *e, spirv_id x, spirv_id y)
{
    spirv_module *m = e->module;
    spirv_id truth = spirv_bool_type(m);
    spirv_id first = SPIRV_VALUE(m, SpvOpIsNan, truth, x);

    if (x == y)
        return first;
    return SPIRV_VALUE(m, SpvOpLogicalOr, truth, first, SPIRV_VALUE(m, SpvOpIsNan, truth, y));
}

static spirv_id compare(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    static const SpvOp opcodes[] = {
        [KP_FLOAT_OEQ] = SpvOpFOrdEqual,
        [KP_FLOAT_OGT] = SpvOpFOrdGreaterThan,
        [KP_FLOAT_OGE] = SpvOpFOrdGreaterThanEqual,
        [KP_FLOAT_OLT] = SpvOpFOrdLessThan,
        [KP_FLOAT_OLE] = SpvOpFOrdLessThanEqual,
        [KP_FLOAT_ONE] = SpvOpFOrdNotEqual,
        [KP_FLOAT_UEQ] = SpvOpFUnordEqual,
        [KP_FLOAT_UGT] = SpvOpFUnordGreaterThan,
        [KP_FLOAT_UGE] = SpvOpFUnordGreaterThanEqual,
        [KP_FLOAT_ULT] = SpvOpFUnordLessThan,
        [KP_FLOAT_ULE] = SpvOpFUnordLessThanEqual,
        [KP_FLOAT_UNE] = SpvOpFUnordNotEqual,
    };
    uint64_t predicate = kp_op_immediate(op);
    spirv_id x = spirv_operand(e, op, 0);
    spirv_id y = spirv_operand(e, op, 1);
    spirv_id truth = spirv_bool_type(e->module);

    (void)detail;
    switch (predicate) {
    case KP_FLOAT_FALSE:
    case KP_FLOAT_TRUE:
        return spirv_constant(e, KP_I1, predicate == KP_FLOAT_TRUE);
    case KP_FLOAT_UNO:
        return is_unordered(e, x, y);
    case KP_FLOAT_ORD:
        return SPIRV_VALUE(e->module, SpvOpLogicalNot, truth, is_unordered(e, x, y));
    default:
        return SPIRV_VALUE(e->module, opcodes[predicate], truth, x, y);
    }
}

static spirv_id from_integer(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    spirv_id x = spirv_widen(e, kp_op_operand(op, 0), opcode == SpvOpConvertSToF);
    return keep_order(e, op, SPIRV_VALUE(e->module, opcode, spirv_result_type(e, op), x));
}

/* The bits of a power of two in f32 or f64. */
static uint64_t power_of_two(kp_type type, uint64_t exponent)
{
    return type == KP_F64 ? (1023 + exponent) << 52 : (127 + exponent) << 23;
}

/* A float out of range is undefined behaviour, unless the driver is known to saturate. */
static spirv_id clamp_to_integer(spirv_emitter *e, const kp_op *op, uint32_t bits, bool is_signed)
{
    kp_type type = kp_value_type(kp_op_operand(op, 0));
    spirv_id x = spirv_operand(e, op, 0);

    if (VULKAN_HAS(e->traits, NATIVE_MATH))
        return x;
    if (type == KP_F16) {
        type = KP_F32;
        x = SPIRV_VALUE(e->module, SpvOpFConvert, spirv_type(e, type), x);
    }
    uint64_t limit = power_of_two(type, bits - is_signed);
    uint64_t sign = UINT64_C(1) << (kp_type_bits(type) - 1);
    spirv_id low = spirv_constant(e, type, is_signed ? sign | limit : 0);
    spirv_id high = spirv_constant(e, type, limit - 1);
    return SPIRV_GLSL(e->module, GLSLstd450NClamp, spirv_type(e, type), x, low, high);
}

static spirv_id to_integer(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    uint32_t bits = type == KP_I64 ? 64 : 32;
    spirv_id x = clamp_to_integer(e, op, bits, opcode == SpvOpConvertFToS);

    x = SPIRV_VALUE(e->module, opcode, spirv_int_type(e->module, bits), x);
    if (type == KP_I64 && VULKAN_HAS(e->traits, NARROWS_CONVERSIONS))
        x = spirv_hide(e, x, type);
    return spirv_narrow(e, x, type);
}

void spirv_set_float_controls(spirv_emitter *e)
{
    static const struct {
        SpvCapability capability;
        SpvExecutionMode mode;
        uint64_t features[3]; /* for 16, 32 and 64 bits */
    } controls[] = {
#define WIDTHS(name)                                                                       \
    {                                                                                      \
        VULKAN_FEATURE(name##_F16), VULKAN_FEATURE(name##_F32), VULKAN_FEATURE(name##_F64) \
    }
        {SpvCapabilitySignedZeroInfNanPreserve, SpvExecutionModeSignedZeroInfNanPreserve,
         WIDTHS(SPECIALS)},
        {SpvCapabilityDenormPreserve, SpvExecutionModeDenormPreserve, WIDTHS(DENORMALS)},
        {SpvCapabilityRoundingModeRTE, SpvExecutionModeRoundingModeRTE, WIDTHS(ROUND_EVEN)},
#undef WIDTHS
    };
    uint64_t wanted = e->traits->features;

    if (VULKAN_HAS(e->traits, SLOW_ROUNDING))
        wanted &= ~VULKAN_FEATURE(ROUND_EVEN_F32);
    for (size_t i = 0; i < KP_COUNT_OF(controls); i++) {
        for (uint32_t width = 0; width < 3; width++) {
            uint32_t bits = 16u << width;
            if (e->module->float_widths & bits && wanted & controls[i].features[width]) {
                spirv_capability(e->module, controls[i].capability);
                SPIRV_MODE(e->module, controls[i].mode, bits);
            }
        }
    }
}

const spirv_rule spirv_float_rules[] = {
    {"arith.addf", sum, SpvOpFAdd},
    {"arith.subf", sum, SpvOpFSub},
    {"arith.mulf", binary, SpvOpFMul},
    {"arith.divf", divide, SpvOpFDiv},
    {"arith.negf", negate, 0},
    {"arith.cmpf", compare, 0},
    {"arith.minnumf", function, GLSLstd450NMin},
    {"arith.maxnumf", function, GLSLstd450NMax},
    {"math.absf", function, GLSLstd450FAbs},
    {"math.fma", function, GLSLstd450Fma},
    {"llvm.intr.fmuladd", function, GLSLstd450Fma},
    {"math.floor", function, GLSLstd450Floor},
    {"math.ceil", function, GLSLstd450Ceil},
    {"math.trunc", function, GLSLstd450Trunc},
    {"math.roundeven", function, GLSLstd450RoundEven},
    {"math.sqrt", function, GLSLstd450Sqrt},
    {"math.rsqrt", rough_function, GLSLstd450InverseSqrt},
    {"math.exp2", rough_function, GLSLstd450Exp2},
    {"math.log2", rough_function, GLSLstd450Log2},
    {"math.sin", rough_function, GLSLstd450Sin},
    {"math.cos", rough_function, GLSLstd450Cos},
    {"arith.extf", unary, SpvOpFConvert},
    {"arith.truncf", narrow, SpvOpFConvert},
    {"arith.sitofp", from_integer, SpvOpConvertSToF},
    {"arith.uitofp", from_integer, SpvOpConvertUToF},
    {"arith.fptosi", to_integer, SpvOpConvertFToS},
    {"arith.fptoui", to_integer, SpvOpConvertFToU},
    {NULL, NULL, 0},
};

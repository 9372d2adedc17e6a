/* Rules for integers. Each computes in 32 or 64 bits, and narrows the result again. */
#include "emitter.h"

/* A rule's detail is an instruction and these. */
enum {
    INSTRUCTION = 0xffff,
    GLSL = 1 << 16,
    SIGNED = 1 << 17,    /* it reads its operands' signs */
    FITS = 1 << 18,      /* its result is never wider than its operands */
    REMAINDER = 1 << 19, /* it gives what the division leaves */
};

static kp_type wide_type(kp_type type)
{
    return type == KP_I64 ? KP_I64 : KP_I32;
}

static kp_type result_of(const kp_op *op)
{
    return kp_value_type(kp_op_result(op, 0));
}

spirv_id spirv_widen(spirv_emitter *e, const kp_value *value, bool is_signed)
{
    spirv_module *m = e->module;
    spirv_id x = spirv_value(e, value);
    uint32_t bits = kp_type_bits(kp_value_type(value));
    int64_t number;

    if (bits >= 32 || (bits > 1 && !is_signed))
        return x;
    if (is_signed && kp_value_as_int(value, &number))
        return spirv_u32(m, (uint32_t)number);
    spirv_id word = spirv_int_type(m, 32);
    spirv_id zero = spirv_u32(m, 0);
    if (bits == 1)
        return SPIRV_VALUE(m, SpvOpSelect, word, x, spirv_u32(m, is_signed ? UINT32_MAX : 1), zero);
    return SPIRV_VALUE(m, SpvOpBitFieldSExtract, word, x, zero, spirv_u32(m, bits));
}

spirv_id spirv_narrow(spirv_emitter *e, spirv_id wide, kp_type type)
{
    spirv_module *m = e->module;
    uint32_t bits = kp_type_bits(type);

    if (bits >= 32)
        return wide;
    spirv_id word = spirv_int_type(m, 32);
    spirv_id low = SPIRV_VALUE(m, SpvOpBitwiseAnd, word, wide, spirv_u32(m, (1u << bits) - 1));
    if (bits > 1)
        return low;
    spirv_id zero = spirv_u32(m, 0);
    return SPIRV_VALUE(m, SpvOpINotEqual, spirv_bool_type(m), low, zero);
}

static spirv_id finish(spirv_emitter *e, const kp_op *op, uint32_t detail, spirv_id wide)
{
    return detail & FITS && result_of(op) != KP_I1 ? wide : spirv_narrow(e, wide, result_of(op));
}

static spirv_id arithmetic(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    uint32_t words[4] = {e->module->glsl, detail & INSTRUCTION};
    uint32_t count = detail & GLSL ? 2 : 0;

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        words[count++] = spirv_widen(e, kp_op_operand(op, i), detail & SIGNED);
    return finish(e, op, detail,
                  spirv_compute(e->module, detail & GLSL ? SpvOpExtInst : detail & INSTRUCTION,
                                spirv_type(e, wide_type(result_of(op))), count, words));
}

static spirv_id bitwise(spirv_emitter *e, const kp_op *op, uint32_t opcode)
{
    if (result_of(op) == KP_I1 && opcode == SpvOpBitwiseXor)
        opcode = SpvOpLogicalNotEqual;
    else if (result_of(op) == KP_I1)
        opcode = opcode == SpvOpBitwiseAnd ? SpvOpLogicalAnd : SpvOpLogicalOr;
    return SPIRV_VALUE(e->module, opcode, spirv_result_type(e, op), spirv_operand(e, op, 0),
                       spirv_operand(e, op, 1));
}

/* SPIR-V leaves a count past the width undefined. Hardware masks it, so the mask is free. */
static spirv_id shift(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    kp_type type = wide_type(result_of(op));
    uint32_t mask = kp_type_bits(type) - 1;
    spirv_id word = spirv_int_type(m, 32);
    spirv_id x = spirv_widen(e, kp_op_operand(op, 0), detail & SIGNED);
    spirv_id count;
    uint64_t known;

    if (kp_value_as_uint(kp_op_operand(op, 1), &known)) {
        count = spirv_u32(m, known & mask);
    } else {
        count = spirv_widen(e, kp_op_operand(op, 1), false);
        if (type == KP_I64)
            count = SPIRV_VALUE(m, SpvOpUConvert, word, count);
        count = SPIRV_VALUE(m, SpvOpBitwiseAnd, word, count, spirv_u32(m, mask));
    }
    return finish(e, op, detail,
                  SPIRV_VALUE(m, detail & INSTRUCTION, spirv_type(e, type), x, count));
}

/* Division by zero and its overflow are undefined behaviour. Only zero changes the divisor, so a
 * driver can still hoist its reciprocal out of a loop. */
static void make_division_safe(spirv_emitter *e, kp_type type, bool is_signed, spirv_id *x,
                               spirv_id *y)
{
    spirv_module *m = e->module;
    spirv_id truth = spirv_bool_type(m);
    spirv_id integer = spirv_type(e, type);
    spirv_id one = spirv_constant(e, type, 1);

    *y = SPIRV_GLSL(m, GLSLstd450UMax, integer, *y, one);
    if (!is_signed)
        return;
    uint64_t least = UINT64_C(1) << (kp_type_bits(type) - 1);
    spirv_id negates = SPIRV_VALUE(m, SpvOpIEqual, truth, *y, spirv_constant(e, type, -1));
    spirv_id lowest = spirv_constant(e, type, least);
    lowest =
        SPIRV_VALUE(m, SpvOpSelect, integer, negates, spirv_constant(e, type, least + 1), lowest);
    *x = SPIRV_GLSL(m, GLSLstd450SMax, integer, *x, lowest);
}

static bool computes_from(const kp_value *value, const char *name, const kp_value *operand)
{
    const kp_op *op = kp_value_op(value);

    return op && kp_op_is(op, name) &&
           (kp_op_operand(op, 0) == operand || kp_op_operand(op, 1) == operand);
}

static spirv_id divide(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    spirv_id type = spirv_type(e, wide_type(result_of(op)));
    spirv_id x = spirv_widen(e, kp_op_operand(op, 0), detail & SIGNED);
    spirv_id y = spirv_widen(e, kp_op_operand(op, 1), detail & SIGNED);
    int64_t known;

    if (!kp_value_as_int(kp_op_operand(op, 1), &known) || known == 0 || known == -1)
        make_division_safe(e, wide_type(result_of(op)), detail & SIGNED, &x, &y);
    if (VULKAN_HAS(e->traits, FRAGILE_OVERFLOW) &&
        computes_from(kp_op_operand(op, 0), "arith.muli", kp_op_operand(op, 1)))
        x = spirv_hide(e, x, wide_type(result_of(op)));
    spirv_id result = SPIRV_VALUE(m, detail & INSTRUCTION, type, x, y);

    if (detail & REMAINDER)
        result = SPIRV_VALUE(m, SpvOpISub, type, x, SPIRV_VALUE(m, SpvOpIMul, type, result, y));
    return finish(e, op, detail, result);
}

/* Vulkan counts the bits of 32-bit integers only. */
static spirv_id count_ones(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;

    if (result_of(op) != KP_I64)
        return arithmetic(e, op, detail);
    spirv_id word = spirv_int_type(m, 32);
    spirv_id pair = spirv_vector_type(m, word, 2);
    spirv_id counts = SPIRV_VALUE(m, SpvOpBitCount, pair,
                                  SPIRV_VALUE(m, SpvOpBitcast, pair, spirv_operand(e, op, 0)));
    spirv_id low = SPIRV_VALUE(m, SpvOpCompositeExtract, word, counts, 0);
    spirv_id high = SPIRV_VALUE(m, SpvOpCompositeExtract, word, counts, 1);
    return SPIRV_VALUE(m, SpvOpUConvert, spirv_int_type(m, 64),
                       SPIRV_VALUE(m, SpvOpIAdd, word, low, high));
}

/* Both searches give -1 for zero. */
static spirv_id count_zeros(spirv_emitter *e, const kp_op *op, uint32_t search)
{
    spirv_module *m = e->module;
    spirv_id word = spirv_int_type(m, 32);
    spirv_id place = SPIRV_GLSL(m, search, word, spirv_operand(e, op, 0));

    if (search == GLSLstd450FindUMsb)
        return SPIRV_VALUE(m, SpvOpISub, word, spirv_u32(m, 31), place);
    return SPIRV_GLSL(m, GLSLstd450UMin, word, place, spirv_u32(m, 32));
}

/* What LLVM, inside a driver, turns into intrinsics that check or saturate: `a + b < a`, and a wide
 * product beside the largest narrow number. */
static bool may_test_overflow(const kp_value *value, const kp_value *other)
{
    const kp_op *op = kp_value_op(value);
    uint64_t limit;

    if (op && kp_op_is(op, "arith.muli") && kp_value_as_uint(other, &limit))
        return limit >= UINT8_MAX && !((limit & (limit + 1)) && (limit & (limit - 1)));
    return computes_from(value, "arith.addi", other);
}

static spirv_id compared_operand(spirv_emitter *e, const kp_op *op, uint32_t index, bool is_signed)
{
    const kp_value *value = kp_op_operand(op, index);
    spirv_id x = spirv_widen(e, value, is_signed);

    if (VULKAN_HAS(e->traits, FRAGILE_OVERFLOW) &&
        may_test_overflow(value, kp_op_operand(op, 1 - index)))
        return spirv_hide(e, x, wide_type(kp_value_type(value)));
    return x;
}

static spirv_id compare(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    static const uint32_t predicates[] = {
        [KP_EQ] = SpvOpIEqual,
        [KP_NE] = SpvOpINotEqual,
        [KP_SLT] = SpvOpSLessThan | SIGNED,
        [KP_SLE] = SpvOpSLessThanEqual | SIGNED,
        [KP_SGT] = SpvOpSGreaterThan | SIGNED,
        [KP_SGE] = SpvOpSGreaterThanEqual | SIGNED,
        [KP_ULT] = SpvOpULessThan,
        [KP_ULE] = SpvOpULessThanEqual,
        [KP_UGT] = SpvOpUGreaterThan,
        [KP_UGE] = SpvOpUGreaterThanEqual,
    };

    detail = predicates[kp_op_immediate(op)];
    spirv_id x = compared_operand(e, op, 0, detail & SIGNED);
    spirv_id y = compared_operand(e, op, 1, detail & SIGNED);
    return SPIRV_VALUE(e->module, detail & INSTRUCTION, spirv_bool_type(e->module), x, y);
}

static spirv_id resize(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    kp_type type = wide_type(result_of(op));
    spirv_id x = spirv_widen(e, kp_op_operand(op, 0), detail & SIGNED);

    if (wide_type(kp_value_type(kp_op_operand(op, 0))) != type)
        x = SPIRV_VALUE(e->module, detail & INSTRUCTION, spirv_type(e, type), x);
    if (type == KP_I64 && detail & SIGNED && VULKAN_HAS(e->traits, MISFOLDS_EXTENSIONS))
        x = spirv_hide(e, x, type);
    return finish(e, op, detail, x);
}

const spirv_rule spirv_integer_rules[] = {
    {"arith.addi", arithmetic, SpvOpIAdd},
    {"arith.subi", arithmetic, SpvOpISub},
    {"arith.muli", arithmetic, SpvOpIMul},
    {"arith.divsi", divide, SpvOpSDiv | SIGNED},
    {"arith.divui", divide, SpvOpUDiv | FITS},
    /* Vulkan leaves OpSRem undefined for negative operands. */
    {"arith.remsi", divide, SpvOpSDiv | SIGNED | REMAINDER},
    {"arith.remui", divide, SpvOpUMod | FITS},
    {"arith.andi", bitwise, SpvOpBitwiseAnd},
    {"arith.ori", bitwise, SpvOpBitwiseOr},
    {"arith.xori", bitwise, SpvOpBitwiseXor},
    {"arith.shli", shift, SpvOpShiftLeftLogical},
    {"arith.shrsi", shift, SpvOpShiftRightArithmetic | SIGNED},
    {"arith.shrui", shift, SpvOpShiftRightLogical | FITS},
    {"arith.minsi", arithmetic, GLSL | GLSLstd450SMin | SIGNED},
    {"arith.maxsi", arithmetic, GLSL | GLSLstd450SMax | SIGNED},
    {"arith.minui", arithmetic, GLSL | GLSLstd450UMin | FITS},
    {"arith.maxui", arithmetic, GLSL | GLSLstd450UMax | FITS},
    {"math.absi", arithmetic, GLSL | GLSLstd450SAbs | SIGNED | FITS},
    {"math.ctlz", count_zeros, GLSLstd450FindUMsb},
    {"math.cttz", count_zeros, GLSLstd450FindILsb},
    {"math.ctpop", count_ones, SpvOpBitCount | FITS},
    {"llvm.intr.bitreverse", arithmetic, SpvOpBitReverse},
    {"arith.cmpi", compare, 0},
    {"arith.extsi", resize, SpvOpSConvert | SIGNED},
    {"arith.extui", resize, SpvOpUConvert | FITS},
    {"arith.trunci", resize, SpvOpUConvert},
    {NULL, NULL, 0},
};

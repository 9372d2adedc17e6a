/* The instructions that only compute. */
#include "shader.h"

#include <float.h>
#include <math.h>

#define GLSL(name) (SHADER_GLSL + GLSLstd450##name)

typedef union number {
    uint64_t u64;
    uint32_t u32;
    uint16_t u16;
    double f64;
    float f32;
    _Float16 f16;
} number;

static int64_t signed_of(uint64_t x, uint32_t bits)
{
    return (int64_t)(x << (64 - bits)) >> (64 - bits);
}

static uint64_t reversed(uint64_t x, uint32_t bits)
{
    uint64_t result = 0;

    for (uint32_t i = 0; i < bits; i++)
        result = result << 1 | (x >> i & 1);
    return result;
}

/* To f32, without denormals. */
static double rounded(double x)
{
    float near = (float)x;

    return fabsf(near) < FLT_MIN ? copysignf(0, near) : near;
}

static double float_of(uint64_t x, uint32_t bits)
{
    if (bits == 16)
        return (number){.u16 = (uint16_t)x}.f16;
    return bits == 32 ? rounded((number){.u32 = (uint32_t)x}.f32) : (number){.u64 = x}.f64;
}

static uint64_t bits_of(double x, uint32_t bits)
{
    if (bits == 16)
        return (number){.f16 = (_Float16)x}.u16;
    return bits == 32 ? (number){.f32 = (float)rounded(x)}.u32 : (number){.f64 = x}.u64;
}

static uint64_t saturated(double x, uint32_t bits, bool is_signed)
{
    uint64_t most = UINT64_MAX >> (64 - bits + is_signed);
    double limit = ldexp(1, (int)(bits - is_signed));

    if (isnan(x) || (x < 0 && !is_signed))
        return 0;
    if (fabs(x) >= limit)
        return x < 0 ? ~most : most;
    return x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x;
}

static double float_function(uint32_t opcode, uint32_t bits, double x, double y, double z)
{
    switch (opcode) {
    case SpvOpFAdd:
    case SpvOpAtomicFAddEXT:
        return x + y;
    case SpvOpFSub:
        return x - y;
    case SpvOpFMul:
        return x * y;
    case SpvOpFDiv:
        return bits == 32 ? x * rounded(1 / y) : x / y;
    case SpvOpFConvert:
        return x;
    case GLSL(Fma):
        return bits == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
    case GLSL(NMin):
        return fmin(x, y);
    case GLSL(NMax):
        return fmax(x, y);
    case GLSL(NClamp):
        return fmin(fmax(x, y), z);
    case GLSL(Floor):
        return floor(x);
    case GLSL(Ceil):
        return ceil(x);
    case GLSL(Trunc):
        return trunc(x);
    case GLSL(RoundEven):
        return nearbyint(x);
    case GLSL(Sqrt):
        return bits == 32 ? 1 / rounded(1 / sqrt(x)) : sqrt(x);
    case GLSL(InverseSqrt):
        return 1 / sqrt(x);
    case GLSL(Exp2):
        return exp2(x);
    case GLSL(Log2):
        return log2(x);
    case GLSL(Sin):
        return sin(x);
    case GLSL(Cos):
        return cos(x);
    default:
        shader_fault("the interpreter lacks opcode %#x", opcode);
    }
}

static uint64_t on_floats(uint32_t opcode, uint32_t bits, uint32_t from, const uint64_t operands[3])
{
    double x = float_of(operands[0], from);
    double y = float_of(operands[1], from);

    switch (opcode) {
    case SpvOpIsNan:
        return isnan(x) != 0;
    case SpvOpFOrdEqual:
        return x == y;
    case SpvOpFOrdNotEqual:
        return islessgreater(x, y);
    case SpvOpFOrdLessThan:
        return x < y;
    case SpvOpFOrdLessThanEqual:
        return x <= y;
    case SpvOpFOrdGreaterThan:
        return x > y;
    case SpvOpFOrdGreaterThanEqual:
        return x >= y;
    case SpvOpFUnordEqual:
        return !islessgreater(x, y);
    case SpvOpFUnordNotEqual:
        return x != y;
    case SpvOpFUnordLessThan:
        return !(x >= y);
    case SpvOpFUnordLessThanEqual:
        return !(x > y);
    case SpvOpFUnordGreaterThan:
        return !(x <= y);
    case SpvOpFUnordGreaterThanEqual:
        return !(x < y);
    case SpvOpFNegate:
        return operands[0] ^ UINT64_C(1) << (bits - 1);
    case GLSL(FAbs):
        return operands[0] & ~(UINT64_C(1) << (bits - 1));
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        return saturated(x, bits, opcode == SpvOpConvertFToS);
    default:
        return bits_of(float_function(opcode, bits, x, y, float_of(operands[2], from)), bits);
    }
}

static uint64_t inspect_integers(uint32_t opcode, uint32_t bits, uint32_t from, const uint64_t x[3])
{
    int64_t a = signed_of(x[0], from);
    int64_t b = signed_of(x[1], from);

    switch (opcode) {
    case SpvOpIEqual:
        return a == b;
    case SpvOpINotEqual:
        return a != b;
    case SpvOpSLessThan:
        return a < b;
    case SpvOpSLessThanEqual:
        return a <= b;
    case SpvOpSGreaterThan:
        return a > b;
    case SpvOpSGreaterThanEqual:
        return a >= b;
    case SpvOpULessThan:
        return x[0] < x[1];
    case SpvOpULessThanEqual:
        return x[0] <= x[1];
    case SpvOpUGreaterThan:
        return x[0] > x[1];
    case SpvOpUGreaterThanEqual:
        return x[0] >= x[1];
    case GLSL(SMin):
    case SpvOpAtomicSMin:
        return a < b ? a : b;
    case GLSL(SMax):
    case SpvOpAtomicSMax:
        return a > b ? a : b;
    case GLSL(UMin):
    case SpvOpAtomicUMin:
        return x[0] < x[1] ? x[0] : x[1];
    case GLSL(UMax):
    case SpvOpAtomicUMax:
        return x[0] > x[1] ? x[0] : x[1];
    case GLSL(SAbs):
        return a < 0 ? -x[0] : x[0];
    case GLSL(FindILsb):
        return __builtin_ffsll(a) - 1;
    case GLSL(FindUMsb):
        return x[0] ? 63 - __builtin_clzll(x[0]) : -1;
    case SpvOpBitCount:
        return __builtin_popcountll(x[0]);
    case SpvOpBitReverse:
        return reversed(x[0], bits);
    case SpvOpBitFieldSExtract:
        return signed_of(x[0] >> x[1], (uint32_t)x[2]);
    default:
        return on_floats(opcode, bits, from, x);
    }
}

static uint64_t on_integers(uint32_t opcode, uint32_t bits, uint32_t from, const uint64_t x[3])
{
    int64_t a = signed_of(x[0], from);
    int64_t b = signed_of(x[1], from);

    switch (opcode) {
    case SpvOpIAdd:
    case SpvOpAtomicIAdd:
        return x[0] + x[1];
    case SpvOpISub:
    case SpvOpAtomicISub:
        return x[0] - x[1];
    case SpvOpIMul:
        return x[0] * x[1];
    case SpvOpUDiv:
        return x[0] / x[1];
    case SpvOpUMod:
        return x[0] % x[1];
    case SpvOpSDiv:
        return a / b;
    case SpvOpBitwiseAnd:
    case SpvOpLogicalAnd:
    case SpvOpAtomicAnd:
        return x[0] & x[1];
    case SpvOpBitwiseOr:
    case SpvOpLogicalOr:
    case SpvOpAtomicOr:
        return x[0] | x[1];
    case SpvOpBitwiseXor:
    case SpvOpLogicalNotEqual:
    case SpvOpAtomicXor:
        return x[0] ^ x[1];
    case SpvOpLogicalNot:
        return !x[0];
    case SpvOpShiftLeftLogical:
        return x[0] << x[1];
    case SpvOpShiftRightLogical:
        return x[0] >> x[1];
    case SpvOpShiftRightArithmetic:
        return a >> x[1];
    case SpvOpUConvert:
    case SpvOpConvertUToPtr:
        return x[0];
    case SpvOpSConvert:
        return a;
    case SpvOpSelect:
        return x[0] ? x[1] : x[2];
    case SpvOpAtomicExchange:
        return x[1];
    case SpvOpConvertSToF:
        return bits_of(bits == 32 ? (float)a : (double)a, bits);
    case SpvOpConvertUToF:
        return bits_of(bits == 32 ? (float)x[0] : (double)x[0], bits);
    default:
        return inspect_integers(opcode, bits, from, x);
    }
}

uint64_t shader_compute(uint32_t opcode, uint32_t bits, uint32_t from, const uint64_t x[3])
{
    uint64_t result = on_integers(opcode, bits, from, x);

    return bits < 64 ? result & ((UINT64_C(1) << bits) - 1) : result;
}

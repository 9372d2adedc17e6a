#include "emit_x86.h"

#include "compiler.h"

enum { AVX2_BITS = 256, AVX512_BITS = 512 };

static LLVMValueRef pick_lanes(llvm_translator *t, LLVMValueRef low, LLVMValueRef high,
                               uint32_t first, uint32_t count)
{
    LLVMValueRef lanes[CPU_MOST_LANES];

    for (uint32_t i = 0; i < count; i++)
        lanes[i] = llvm_int(t, KP_I32, first + i);
    return LLVMBuildShuffleVector(t->builder, low, high, LLVMConstVector(lanes, count), "");
}

static uint32_t lanes_of(LLVMValueRef vector)
{
    return LLVMGetVectorSize(LLVMTypeOf(vector));
}

static LLVMValueRef half_of(llvm_translator *t, LLVMValueRef vector, uint32_t which)
{
    return pick_lanes(t, vector, vector, which * lanes_of(vector) / 2, lanes_of(vector) / 2);
}

static LLVMValueRef join(llvm_translator *t, const LLVMValueRef halves[2])
{
    return pick_lanes(t, halves[0], halves[1], 0, 2 * lanes_of(halves[0]));
}

static LLVMValueRef permute_two_registers(llvm_translator *t, LLVMValueRef words,
                                          LLVMValueRef order)
{
    LLVMValueRef halves[2];

    for (uint32_t i = 0; i < 2; i++) {
        LLVMValueRef arguments[3];
        arguments[0] = half_of(t, words, 0);
        arguments[1] = half_of(t, order, i);
        arguments[2] = half_of(t, words, 1);
        halves[i] = llvm_intrinsic(t, "llvm.x86.avx512.vpermi2var.d.512", NULL, 0, arguments, 3);
    }
    return join(t, halves);
}

LLVMValueRef cpu_emit_permute(llvm_translator *t, const kp_op *op, uint32_t vector_bits)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    uint32_t bits = kp_type_bits(type);
    uint32_t total = bits * kp_type_lanes(type);
    const char *name = NULL;

    if (bits == 32 && total == AVX2_BITS && vector_bits >= AVX2_BITS)
        name = "llvm.x86.avx2.permd";
    if (bits >= 32 && total == AVX512_BITS && vector_bits == AVX512_BITS)
        name = bits == 32 ? "llvm.x86.avx512.permvar.si.512" : "llvm.x86.avx512.permvar.di.512";
    bool has_two = bits == 32 && total == 2 * AVX512_BITS && vector_bits == AVX512_BITS;
    if ((!name && !has_two) || kp_type_is_pointer(type))
        return llvm_permute(t, op, NULL);

    LLVMTypeRef words = llvm_type(t, kp_type_vector(kp_type_int(bits), kp_type_lanes(type)));
    LLVMValueRef arguments[2];
    arguments[0] = LLVMBuildBitCast(t->builder, llvm_operand(t, op, 0), words, "");
    arguments[1] = LLVMBuildZExtOrBitCast(t->builder, llvm_operand(t, op, 1), words, "");
    LLVMValueRef result = name ? llvm_intrinsic(t, name, NULL, 0, arguments, 2)
                               : permute_two_registers(t, arguments[0], arguments[1]);
    return LLVMBuildBitCast(t->builder, result, llvm_result_type(t, op), "");
}

static LLVMValueRef number(LLVMValueRef like, double value)
{
    LLVMTypeRef type = LLVMTypeOf(like);
    LLVMValueRef lanes[CPU_MOST_LANES];

    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return LLVMConstReal(type, value);
    for (uint32_t i = 0; i < lanes_of(like); i++)
        lanes[i] = LLVMConstReal(LLVMGetElementType(type), value);
    return LLVMConstVector(lanes, lanes_of(like));
}

/* To 14 bits, for a power of two of whole registers. */
static LLVMValueRef estimate_rsqrt(llvm_translator *t, LLVMValueRef x)
{
    LLVMValueRef halves[2];

    if (lanes_of(x) == AVX512_BITS / 32)
        return llvm_intrinsic(t, "llvm.x86.avx512.rsqrt14.ps.512", NULL, 0,
                              (LLVMValueRef[]){x, x, llvm_int(t, KP_I16, UINT16_MAX)}, 3);
    for (uint32_t i = 0; i < 2; i++)
        halves[i] = estimate_rsqrt(t, half_of(t, x, i));
    return join(t, halves);
}

/* One step of Newton's method leaves about an ulp. It gives a NaN for zero and infinity, where the
 * estimate is exact. */
LLVMValueRef cpu_emit_rsqrt(llvm_translator *t, const kp_op *op, uint32_t vector_bits)
{
    LLVMBuilderRef b = t->builder;
    LLVMValueRef x = llvm_operand(t, op, 0);
    LLVMTypeRef type = LLVMTypeOf(x);
    uint32_t lanes = kp_type_lanes(kp_value_type(kp_op_result(op, 0)));

    if (vector_bits != AVX512_BITS || lanes * 32 < AVX512_BITS || (lanes & (lanes - 1)))
        return LLVMBuildFDiv(b, number(x, 1), llvm_intrinsic(t, "llvm.sqrt", &type, 1, &x, 1), "");

    LLVMValueRef guess = estimate_rsqrt(t, x);
    LLVMValueRef root = LLVMBuildFNeg(b, LLVMBuildFMul(b, x, guess, ""), "");
    LLVMValueRef error =
        llvm_intrinsic(t, "llvm.fma", &type, 1, (LLVMValueRef[]){root, guess, number(x, 1)}, 3);
    LLVMValueRef half = LLVMBuildFMul(b, guess, number(x, 0.5), "");
    LLVMValueRef better =
        llvm_intrinsic(t, "llvm.fma", &type, 1, (LLVMValueRef[]){half, error, guess}, 3);
    return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealORD, error, error, ""), better, guess, "");
}

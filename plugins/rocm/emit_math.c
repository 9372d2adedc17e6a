/* Rules for the math functions that the hardware has. */
#include "emitter.h"

#include <float.h>
#include <string.h>

static LLVMValueRef scale_when(const llvm_translator *t, LLVMValueRef condition, LLVMValueRef x,
                               double factor)
{
    LLVMValueRef scaled = LLVMBuildFMul(t->builder, x, LLVMConstReal(LLVMTypeOf(x), factor), "");
    return LLVMBuildSelect(t->builder, condition, scaled, x, "");
}

static LLVMValueRef build_fma(const llvm_translator *t, LLVMValueRef x, LLVMValueRef y,
                              LLVMValueRef z)
{
    LLVMTypeRef type = LLVMTypeOf(x);
    return llvm_intrinsic(t, "llvm.fma", &type, 1, (LLVMValueRef[]){x, y, z}, 3);
}

/* The f64 instruction gives half the digits. With e = 1 - x g g, the root is g (1 - e)^-1/2, and
 * three terms of that series give the rest. e is a NaN just where the guess is exact. */
static LLVMValueRef refine_root(const llvm_translator *t, LLVMValueRef x, LLVMValueRef guess)
{
    LLVMBuilderRef b = t->builder;
    LLVMTypeRef type = LLVMTypeOf(x);
    LLVMValueRef e = build_fma(t, LLVMBuildFMul(b, LLVMBuildFNeg(b, x, ""), guess, ""), guess,
                               LLVMConstReal(type, 1));
    LLVMValueRef series = build_fma(t, e, LLVMConstReal(type, 0.375), LLVMConstReal(type, 0.5));
    LLVMValueRef refined = build_fma(t, LLVMBuildFMul(b, guess, e, ""), series, guess);

    return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealUNO, e, e, ""), guess, refined, "");
}

/* The f32 instruction is good to an ulp, but takes a denormal for zero. */
static LLVMValueRef reciprocal_root(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef x = llvm_operand(t, op, 0);
    LLVMTypeRef type = LLVMTypeOf(x);

    if (LLVMGetTypeKind(type) == LLVMDoubleTypeKind)
        return refine_root(t, x, llvm_intrinsic(t, detail, &type, 1, &x, 1));
    if (kp_op_flags(op) & KP_FLAG_APPROXIMATE)
        return llvm_intrinsic(t, detail, &type, 1, &x, 1);

    LLVMValueRef is_tiny =
        LLVMBuildFCmp(t->builder, LLVMRealOLT, x, LLVMConstReal(type, FLT_MIN), "");
    x = scale_when(t, is_tiny, x, 0x1p24);
    return scale_when(t, is_tiny, llvm_intrinsic(t, detail, &type, 1, &x, 1), 0x1p12);
}

LLVMValueRef rocm_hide(const llvm_translator *t, LLVMValueRef value, const char *tied)
{
    static const char *const pure[] = {"memory", "nounwind", "willreturn"};
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef identity = LLVMFunctionType(type, &type, 1, false);
    LLVMValueRef hide = LLVMGetInlineAsm(identity, "", 0, tied, strlen(tied), false, false,
                                         LLVMInlineAsmDialectATT, false);

    value = LLVMBuildCall2(t->builder, identity, hide, &value, 1, "");
    for (size_t i = 0; i < KP_COUNT_OF(pure); i++)
        LLVMAddCallSiteAttribute(value, LLVMAttributeFunctionIndex,
                                 llvm_attribute(t->context, pure[i], 0));
    return value;
}

/* LLVM turns a product that is narrowed to f16 into an fma with +0, which loses the sign of -0.
 * It can find a product behind a select, too. An empty asm hides it; llvm.arithmetic.fence would
 * too, but does not compile for a uniform value that is in a vector register. */
static LLVMValueRef narrow(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef x = llvm_operand(t, op, 0);
    kp_type to = kp_value_type(kp_op_result(op, 0));
    LLVMOpcode opcode = LLVMGetInstructionOpcode(x);
    bool may_be_product = opcode && opcode != LLVMLoad && opcode != LLVMCall && opcode != LLVMFAdd;

    if (to == KP_F16 && may_be_product)
        x = rocm_hide(t, x, detail);
    return LLVMBuildFPTrunc(t->builder, x, llvm_type(t, to), "");
}

const llvm_rule rocm_math_rules[] = {
    {"arith.truncf", narrow, "=v,0"},
    {"math.cos", llvm_call_intrinsic, "llvm.cos"},
    {"math.exp", llvm_call_intrinsic, "llvm.exp"},
    {"math.exp2", llvm_call_intrinsic, "llvm.exp2"},
    {"math.log", llvm_call_intrinsic, "llvm.log"},
    {"math.log10", llvm_call_intrinsic, "llvm.log10"},
    {"math.log2", llvm_call_intrinsic, "llvm.log2"},
    {"math.round", llvm_call_intrinsic, "llvm.round"},
    {"math.rsqrt", reciprocal_root, "llvm.amdgcn.rsq"},
    {"math.sin", llvm_call_intrinsic, "llvm.sin"},
    {NULL, NULL, NULL},
};

/* Rules for the math functions that the hardware has. */
#include "emitter.h"

#include <float.h>

static LLVMValueRef scale_when(const llvm_translator *t, LLVMValueRef condition, LLVMValueRef x,
                               double factor)
{
    LLVMValueRef scaled = LLVMBuildFMul(t->builder, x, LLVMConstReal(LLVMTypeOf(x), factor), "");
    return LLVMBuildSelect(t->builder, condition, scaled, x, "");
}

/* The f32 instruction is good to an ulp, but takes a denormal for zero. */
static LLVMValueRef reciprocal_root(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef x = llvm_operand(t, op, 0);
    LLVMTypeRef type = LLVMTypeOf(x);

    if (kp_op_flags(op) & KP_FLAG_APPROXIMATE)
        return llvm_intrinsic(t, detail, &type, 1, &x, 1);

    LLVMValueRef is_tiny =
        LLVMBuildFCmp(t->builder, LLVMRealOLT, x, LLVMConstReal(type, FLT_MIN), "");
    x = scale_when(t, is_tiny, x, 0x1p24);
    return scale_when(t, is_tiny, llvm_intrinsic(t, detail, &type, 1, &x, 1), 0x1p12);
}

const llvm_rule rocm_math_rules[] = {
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

/* Rules for constants, arithmetic and casts. */
#include "translate.h"

#define OPCODE(name) (&(const LLVMOpcode){LLVM##name})

LLVMValueRef llvm_with_float_flags(const llvm_translator *t, LLVMValueRef value, const kp_op *op)
{
    uint32_t flags = kp_op_flags(op);
    bool approximates = t->keeps_all_flags && (flags & KP_FLAG_APPROXIMATE);

    if (LLVMIsAInstruction(value) && LLVMCanValueUseFastMathFlags(value))
        LLVMSetFastMathFlags(value,
                             (approximates ? LLVMFastMathApproxFunc : 0) |
                                 (flags & KP_FLAG_CONTRACT ? LLVMFastMathAllowContract : 0) |
                                 (flags & KP_FLAG_REASSOCIATE ? LLVMFastMathAllowReassoc : 0) |
                                 (flags & KP_FLAG_RECIPROCAL ? LLVMFastMathAllowReciprocal : 0));
    return value;
}

static LLVMValueRef constant(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    kp_type bits = kp_type_int(kp_type_bits(kp_value_type(kp_op_result(op, 0))));
    return LLVMConstBitCast(llvm_int(t, bits, kp_op_immediate(op)), llvm_result_type(t, op));
}

static LLVMValueRef zero(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMConstNull(llvm_result_type(t, op));
}

/* To LLVM, a branch on undef is unreachable; ours may go either way. */
static LLVMValueRef undefined(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMBuildFreeze(t->builder, LLVMGetPoison(llvm_result_type(t, op)), "");
}

static LLVMValueRef binary(llvm_translator *t, const kp_op *op, const void *detail)
{
    return llvm_with_float_flags(t,
                                 LLVMBuildBinOp(t->builder, *(const LLVMOpcode *)detail,
                                                llvm_operand(t, op, 0), llvm_operand(t, op, 1), ""),
                                 op);
}

/* Lanes that are off compute on rubbish, and LLVM's poison would spread from there to masks. So
 * only scalars, whose loops need the flags, keep them. */
static LLVMValueRef wrapping(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef value = binary(t, op, detail);

    if (LLVMIsAInstruction(value) && !kp_type_lanes(kp_value_type(kp_op_result(op, 0)))) {
        LLVMSetNSW(value, (kp_op_flags(op) & KP_FLAG_NO_SIGNED_WRAP) != 0);
        LLVMSetNUW(value, (kp_op_flags(op) & KP_FLAG_NO_UNSIGNED_WRAP) != 0);
    }
    return value;
}

/* A count past the width would give poison. */
static LLVMValueRef shift(llvm_translator *t, const kp_op *op, const void *detail)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    uint64_t bits;

    if (t->keeps_all_flags && kp_op_is(op, "arith.shli") &&
        kp_value_as_uint(kp_op_operand(op, 1), &bits) && bits < kp_type_bits(type))
        return wrapping(t, op, detail);

    LLVMValueRef count = LLVMBuildAnd(t->builder, llvm_operand(t, op, 1),
                                      llvm_int(t, type, kp_type_bits(type) - 1), "");
    return LLVMBuildBinOp(t->builder, *(const LLVMOpcode *)detail, llvm_operand(t, op, 0), count,
                          "");
}

static LLVMValueRef negate(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return llvm_with_float_flags(t, LLVMBuildFNeg(t->builder, llvm_operand(t, op, 0), ""), op);
}

LLVMValueRef llvm_call_intrinsic(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMTypeRef type = llvm_result_type(t, op);
    LLVMValueRef arguments[3];
    uint32_t count = kp_op_operand_count(op);

    for (uint32_t i = 0; i < count; i++)
        arguments[i] = llvm_operand(t, op, i);
    return llvm_with_float_flags(t, llvm_intrinsic(t, detail, &type, 1, arguments, count), op);
}

/* These intrinsics take a flag that makes their edge case poison. */
static LLVMValueRef total_intrinsic(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMTypeRef type = llvm_result_type(t, op);
    LLVMValueRef arguments[] = {llvm_operand(t, op, 0), llvm_int(t, KP_I1, 0)};
    return llvm_intrinsic(t, detail, &type, 1, arguments, 2);
}

static LLVMValueRef compare_ints(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const LLVMIntPredicate predicates[] = {
        [KP_EQ] = LLVMIntEQ,   [KP_NE] = LLVMIntNE,   [KP_SLT] = LLVMIntSLT, [KP_SLE] = LLVMIntSLE,
        [KP_SGT] = LLVMIntSGT, [KP_SGE] = LLVMIntSGE, [KP_ULT] = LLVMIntULT, [KP_ULE] = LLVMIntULE,
        [KP_UGT] = LLVMIntUGT, [KP_UGE] = LLVMIntUGE,
    };
    (void)detail;
    return LLVMBuildICmp(t->builder, predicates[kp_op_immediate(op)], llvm_operand(t, op, 0),
                         llvm_operand(t, op, 1), "");
}

static LLVMValueRef compare_floats(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const LLVMRealPredicate predicates[] = {
        LLVMRealPredicateFalse,
        LLVMRealOEQ,
        LLVMRealOGT,
        LLVMRealOGE,
        LLVMRealOLT,
        LLVMRealOLE,
        LLVMRealONE,
        LLVMRealORD,
        LLVMRealUEQ,
        LLVMRealUGT,
        LLVMRealUGE,
        LLVMRealULT,
        LLVMRealULE,
        LLVMRealUNE,
        LLVMRealUNO,
        LLVMRealPredicateTrue,
    };
    (void)detail;
    return LLVMBuildFCmp(t->builder, predicates[kp_op_immediate(op)], llvm_operand(t, op, 0),
                         llvm_operand(t, op, 1), "");
}

static LLVMValueRef choose(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMBuildSelect(t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1),
                           llvm_operand(t, op, 2), "");
}

static LLVMValueRef cast(llvm_translator *t, const kp_op *op, const void *detail)
{
    return LLVMBuildCast(t->builder, *(const LLVMOpcode *)detail, llvm_operand(t, op, 0),
                         llvm_result_type(t, op), "");
}

/* A float out of range would give poison. */
static LLVMValueRef float_to_int(llvm_translator *t, const kp_op *op, const void *detail)
{
    return LLVMBuildFreeze(t->builder, cast(t, op, detail), "");
}

const llvm_rule llvm_arithmetic_rules[] = {
    {"arith.constant", constant, NULL},
    {"llvm.mlir.zero", zero, NULL},
    {"llvm.mlir.undef", undefined, NULL},
    {"arith.addi", wrapping, OPCODE(Add)},
    {"arith.subi", wrapping, OPCODE(Sub)},
    {"arith.muli", wrapping, OPCODE(Mul)},
    {"arith.divsi", binary, OPCODE(SDiv)},
    {"arith.divui", binary, OPCODE(UDiv)},
    {"arith.remsi", binary, OPCODE(SRem)},
    {"arith.remui", binary, OPCODE(URem)},
    {"arith.andi", binary, OPCODE(And)},
    {"arith.ori", binary, OPCODE(Or)},
    {"arith.xori", binary, OPCODE(Xor)},
    {"arith.shli", shift, OPCODE(Shl)},
    {"arith.shrsi", shift, OPCODE(AShr)},
    {"arith.shrui", shift, OPCODE(LShr)},
    {"arith.minsi", llvm_call_intrinsic, "llvm.smin"},
    {"arith.maxsi", llvm_call_intrinsic, "llvm.smax"},
    {"arith.minui", llvm_call_intrinsic, "llvm.umin"},
    {"arith.maxui", llvm_call_intrinsic, "llvm.umax"},
    {"math.absi", total_intrinsic, "llvm.abs"},
    {"math.ctlz", total_intrinsic, "llvm.ctlz"},
    {"math.cttz", total_intrinsic, "llvm.cttz"},
    {"math.ctpop", llvm_call_intrinsic, "llvm.ctpop"},
    {"llvm.intr.bitreverse", llvm_call_intrinsic, "llvm.bitreverse"},
    {"arith.cmpi", compare_ints, NULL},
    {"arith.select", choose, NULL},
    {"arith.addf", binary, OPCODE(FAdd)},
    {"arith.subf", binary, OPCODE(FSub)},
    {"arith.mulf", binary, OPCODE(FMul)},
    {"arith.divf", binary, OPCODE(FDiv)},
    {"arith.negf", negate, NULL},
    {"arith.cmpf", compare_floats, NULL},
    {"arith.minnumf", llvm_call_intrinsic, "llvm.minnum"},
    {"arith.maxnumf", llvm_call_intrinsic, "llvm.maxnum"},
    {"arith.minimumf", llvm_call_intrinsic, "llvm.minimum"},
    {"arith.maximumf", llvm_call_intrinsic, "llvm.maximum"},
    {"math.sqrt", llvm_call_intrinsic, "llvm.sqrt"},
    {"math.absf", llvm_call_intrinsic, "llvm.fabs"},
    {"math.copysign", llvm_call_intrinsic, "llvm.copysign"},
    {"math.fma", llvm_call_intrinsic, "llvm.fma"},
    {"llvm.intr.fmuladd", llvm_call_intrinsic, "llvm.fmuladd"},
    {"math.floor", llvm_call_intrinsic, "llvm.floor"},
    {"math.ceil", llvm_call_intrinsic, "llvm.ceil"},
    {"math.trunc", llvm_call_intrinsic, "llvm.trunc"},
    {"math.roundeven", llvm_call_intrinsic, "llvm.roundeven"},
    {"arith.extsi", cast, OPCODE(SExt)},
    {"arith.extui", cast, OPCODE(ZExt)},
    {"arith.trunci", cast, OPCODE(Trunc)},
    {"arith.extf", cast, OPCODE(FPExt)},
    {"arith.truncf", cast, OPCODE(FPTrunc)},
    {"arith.sitofp", cast, OPCODE(SIToFP)},
    {"arith.uitofp", cast, OPCODE(UIToFP)},
    {"arith.fptosi", float_to_int, OPCODE(FPToSI)},
    {"arith.fptoui", float_to_int, OPCODE(FPToUI)},
    {"arith.bitcast", cast, OPCODE(BitCast)},
    {"llvm.ptrtoint", cast, OPCODE(PtrToInt)},
    {"llvm.inttoptr", cast, OPCODE(IntToPtr)},
    /* The builder drops a cast between equal types, as it is where there is one address space. */
    {"llvm.addrspacecast", cast, OPCODE(AddrSpaceCast)},
    {NULL, NULL, NULL},
};

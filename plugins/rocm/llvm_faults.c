/* Rewrites what LLVM's code generator for AMDGPU is known to get wrong. */
#include "emitter.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>

static bool calls(LLVMValueRef call, const char *prefix)
{
    size_t length;
    return LLVMIsAIntrinsicInst(call) &&
           strncmp(LLVMGetValueName2(LLVMGetCalledValue(call), &length), prefix, strlen(prefix)) ==
               0;
}

static bool is_product(LLVMValueRef instruction)
{
    return calls(instruction, "llvm.amdgcn.wmma.");
}

/* A later product or the next trip already does. */
static bool is_held(LLVMValueRef product)
{
    for (LLVMUseRef use = LLVMGetFirstUse(product); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMGetInstructionParent(user) == LLVMGetInstructionParent(product) &&
            (is_product(user) || LLVMIsAPHINode(user)))
            return true;
    }
    return false;
}

static void use_before(LLVMBuilderRef builder, LLVMValueRef value, LLVMValueRef place)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef user =
        LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetTypeContext(type)), &type, 1, false);

    LLVMPositionBuilderBefore(builder, place);
    LLVMBuildCall2(
        builder, user,
        LLVMGetInlineAsm(user, "", 0, "v", 1, true, false, LLVMInlineAsmDialectATT, false), &value,
        1, "");
}

/* It moves an instruction into the branch that uses it, unless that is marked as needing the whole
 * wave. WMMA lacks the mark up to LLVM 22, and permlanex16 before it. A use by empty assembly holds
 * each where it is. */
static void anchor(LLVMBuilderRef builder, LLVMValueRef instruction)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(instruction));

    if (LLVMIsAReturnInst(end))
        return;
    if (is_product(instruction) && !is_held(instruction))
        use_before(builder, instruction, end);
    else if (LLVM_VERSION_MAJOR < 22 && calls(instruction, "llvm.amdgcn.permlanex16"))
        use_before(builder, instruction, LLVMGetNextInstruction(instruction));
}

/* In its short way through a division of 64 bits, it takes a constant such as 0xffffffff for a
 * small number, and divides as floats. */
static void hide_dividend(const llvm_translator *t, LLVMValueRef instruction)
{
    LLVMOpcode code = LLVMGetInstructionOpcode(instruction);

    if ((code != LLVMUDiv && code != LLVMSDiv && code != LLVMURem && code != LLVMSRem) ||
        LLVMTypeOf(instruction) != LLVMInt64TypeInContext(t->context))
        return;

    LLVMValueRef dividend = LLVMGetOperand(instruction, 0);
    if (!LLVMIsAConstantInt(dividend) || LLVMConstIntGetZExtValue(dividend) >> 23 != 0x1ff)
        return;
    LLVMPositionBuilderBefore(t->builder, instruction);
    LLVMSetOperand(instruction, 0, rocm_hide(t, dividend, "=s,0"));
}

/* LLVM 22 counts from bit 31 in `x ? ctlz(x) : -1` however narrow x is. Counting the trailing zeros
 * of the reversed bits is safe. Erases the call. */
static void mirror_narrow_count(const llvm_translator *t, LLVMValueRef call)
{
    if (!calls(call, "llvm.ctlz."))
        return;

    LLVMTypeRef type = LLVMTypeOf(call);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    if (LLVMGetIntTypeWidth(is_vector ? LLVMGetElementType(type) : type) >= 32)
        return;

    LLVMValueRef arguments[] = {LLVMGetOperand(call, 0), LLVMGetOperand(call, 1)};
    LLVMPositionBuilderBefore(t->builder, call);
    arguments[0] = llvm_intrinsic(t, "llvm.bitreverse", &type, 1, arguments, 1);
    LLVMReplaceAllUsesWith(call, llvm_intrinsic(t, "llvm.cttz", &type, 1, arguments, 2));
    LLVMInstructionEraseFromParent(call);
}

static bool may_cost_nothing(LLVMValueRef value)
{
    return LLVMIsACastInst(value) || LLVMIsAFreezeInst(value) || LLVMIsAGetElementPtrInst(value) ||
           LLVMIsAExtractElementInst(value) || LLVMIsAInsertElementInst(value) ||
           LLVMIsAShuffleVectorInst(value) || LLVMIsAExtractValueInst(value);
}

static bool is_plain_arm(LLVMBasicBlockRef block)
{
    LLVMUseRef entry = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
    return !entry || (!LLVMGetNextUse(entry) && !LLVMIsASwitchInst(LLVMGetUser(entry)));
}

static bool depends_on_arm(LLVMValueRef instruction, LLVMBasicBlockRef arm)
{
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        if (LLVMIsAInstruction(operand) && LLVMGetInstructionParent(operand) == arm)
            return true;
    }
    return false;
}

/* LLVM 22 hoists a free instruction out of an arm that gives it to a phi, and then mixes up the
 * paths unless the branch is a plain if and else. A select is not free. */
static void weigh_down_inputs(const llvm_translator *t, LLVMValueRef phi)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef input = LLVMGetIncomingValue(phi, i);
        LLVMBasicBlockRef arm = LLVMGetIncomingBlock(phi, i);
        LLVMValueRef end = LLVMGetBasicBlockTerminator(arm);
        if (!may_cost_nothing(input) || LLVMGetNumSuccessors(end) != 1 ||
            (LLVMCountIncoming(phi) == 2 && is_plain_arm(arm)) || depends_on_arm(input, arm))
            continue;

        LLVMPositionBuilderBefore(t->builder, end);
        LLVMValueRef zero = rocm_hide(t, llvm_int(t, KP_I32, 0), "=s,0");
        LLVMValueRef never = LLVMBuildIsNotNull(t->builder, zero, "");
        LLVMSetOperand(
            phi, i, LLVMBuildSelect(t->builder, never, LLVMConstNull(LLVMTypeOf(phi)), input, ""));
    }
}

void rocm_avoid_llvm_faults(LLVMValueRef function)
{
    llvm_translator t = {.module = LLVMGetGlobalParent(function),
                         .context = LLVMGetTypeContext(LLVMTypeOf(function))};

    t.builder = LLVMCreateBuilderInContext(t.context);
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(b), next; i; i = next) {
            next = LLVMGetNextInstruction(i);
            anchor(t.builder, i);
            hide_dividend(&t, i);
            if (LLVM_VERSION_MAJOR == 22 && LLVMIsAPHINode(i))
                weigh_down_inputs(&t, i);
            mirror_narrow_count(&t, i);
        }
    }
    LLVMDisposeBuilder(t.builder);
}

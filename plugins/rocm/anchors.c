/* LLVM's code generator moves an instruction into the branch that uses it, unless it is marked as
 * one that needs the whole wave. WMMA lacks that mark up to LLVM 22, and permlanex16 before it. A
 * use by empty assembly holds each where it is. */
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

void rocm_anchor_wave_ops(LLVMValueRef function)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function)));

    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(b);
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i && !LLVMIsAReturnInst(end);
             i = LLVMGetNextInstruction(i)) {
            if (is_product(i) && !is_held(i))
                use_before(builder, i, end);
            else if (LLVM_VERSION_MAJOR < 22 && calls(i, "llvm.amdgcn.permlanex16"))
                use_before(builder, i, LLVMGetNextInstruction(i));
        }
    }
    LLVMDisposeBuilder(builder);
}

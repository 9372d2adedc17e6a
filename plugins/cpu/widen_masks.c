/* Without mask registers, LLVM squeezes a mask that crosses a basic block into bytes, and spreads
 * it out again for each use. Masks of words stay as the comparisons gave them. */
#include "widen_masks.h"

#include <kernpipe/support.h>
#include <llvm-c/Core.h>

typedef struct widening {
    LLVMBuilderRef builder;
    kp_map *words; /* from a mask to its lanes as words of all ones or all zeros */
} widening;

static bool is_mask(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);

    return LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
           LLVMGetElementType(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

static LLVMTypeRef words_type(LLVMValueRef mask)
{
    LLVMTypeRef type = LLVMTypeOf(mask);
    return LLVMVectorType(LLVMInt32TypeInContext(LLVMGetTypeContext(type)),
                          LLVMGetVectorSize(type));
}

static void place_after(const widening *w, LLVMValueRef instruction)
{
    do
        instruction = LLVMGetNextInstruction(instruction);
    while (LLVMIsAPHINode(instruction));
    LLVMPositionBuilderBefore(w->builder, instruction);
}

static LLVMValueRef words_of(const widening *w, LLVMValueRef mask)
{
    LLVMValueRef words = kp_map_get(w->words, mask);
    if (words)
        return words;

    if (LLVMIsAInstruction(mask))
        place_after(w, mask);
    words = LLVMBuildSExt(w->builder, mask, words_type(mask), "");
    kp_map_set(w->words, mask, words);
    return words;
}

static LLVMValueRef select_words(const widening *w, LLVMValueRef select)
{
    LLVMValueRef yes = words_of(w, LLVMGetOperand(select, 1));
    LLVMValueRef no = words_of(w, LLVMGetOperand(select, 2));

    place_after(w, select);
    return LLVMBuildSelect(w->builder, LLVMGetOperand(select, 0), yes, no, "");
}

static LLVMValueRef insert_word(const widening *w, LLVMValueRef insert)
{
    LLVMValueRef words = words_of(w, LLVMGetOperand(insert, 0));

    place_after(w, insert);
    LLVMValueRef word = LLVMBuildSExt(w->builder, LLVMGetOperand(insert, 1),
                                      LLVMGetElementType(LLVMTypeOf(words)), "");
    return LLVMBuildInsertElement(w->builder, words, word, LLVMGetOperand(insert, 2), "");
}

static LLVMValueRef combine_words(const widening *w, LLVMValueRef op)
{
    LLVMValueRef x = words_of(w, LLVMGetOperand(op, 0));
    LLVMValueRef y = words_of(w, LLVMGetOperand(op, 1));

    place_after(w, op);
    if (!LLVMIsAShuffleVectorInst(op))
        return LLVMBuildBinOp(w->builder, LLVMGetInstructionOpcode(op), x, y, "");

    LLVMTypeRef word = LLVMGetElementType(LLVMTypeOf(x));
    LLVMValueRef *lanes = NULL;
    for (unsigned i = 0; i < LLVMGetNumMaskElements(op); i++)
        KP_PUSH(lanes, LLVMGetMaskValue(op, i) < 0
                           ? LLVMGetPoison(word)
                           : LLVMConstInt(word, (unsigned)LLVMGetMaskValue(op, i), false));
    LLVMValueRef order = LLVMConstVector(lanes, LLVMGetNumMaskElements(op));
    kp_array_free((void *)lanes);
    return LLVMBuildShuffleVector(w->builder, x, y, order, "");
}

/* NULL for an instruction that does not make its mask from others. A phi gets its inputs later. */
static LLVMValueRef widen(const widening *w, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMPHI:
        LLVMPositionBuilderBefore(w->builder, instruction);
        return LLVMBuildPhi(w->builder, words_type(instruction), "");
    case LLVMSelect:
        return select_words(w, instruction);
    case LLVMInsertElement:
        return insert_word(w, instruction);
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor:
    case LLVMShuffleVector:
        return combine_words(w, instruction);
    default:
        return NULL;
    }
}

static void connect_phi(const widening *w, LLVMValueRef phi)
{
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef words = words_of(w, LLVMGetIncomingValue(phi, i));
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        LLVMAddIncoming(kp_map_get(w->words, phi), &words, &from, 1);
    }
}

/* The code generator copies the comparison into each block that uses it. */
static void replace_by_sign(const widening *w, LLVMValueRef mask)
{
    LLVMValueRef words = kp_map_get(w->words, mask);

    place_after(w, LLVMIsAInstruction(words) ? words : mask);
    LLVMReplaceAllUsesWith(
        mask, LLVMBuildICmp(w->builder, LLVMIntSLT, words, LLVMConstNull(LLVMTypeOf(words)), ""));
    LLVMInstructionEraseFromParent(mask);
}

void cpu_widen_masks(LLVMValueRef function)
{
    widening w = {LLVMCreateBuilderInContext(LLVMGetTypeContext(LLVMTypeOf(function))),
                  kp_map_create()};
    LLVMValueRef *widened = NULL;

    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i)) {
            LLVMValueRef words = is_mask(i) && !kp_map_get(w.words, i) ? widen(&w, i) : NULL;
            if (!words)
                continue;
            kp_map_set(w.words, i, words);
            KP_PUSH(widened, i);
        }
    }
    for (size_t i = 0; i < kp_array_count(widened); i++) {
        if (LLVMIsAPHINode(widened[i]))
            connect_phi(&w, widened[i]);
    }
    for (size_t i = 0; i < kp_array_count(widened); i++)
        replace_by_sign(&w, widened[i]);
    kp_array_free((void *)widened);
    kp_map_free(w.words);
    LLVMDisposeBuilder(w.builder);
}

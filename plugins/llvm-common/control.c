/* Rules for structured control flow. */
#include "translate.h"

enum { LONGEST_LOOP = 1000 };

static LLVMBasicBlockRef add_block(const llvm_translator *t)
{
    return LLVMAppendBasicBlockInContext(t->context, t->function, "");
}

/* Keeps the blocks in source order. */
static void continue_in(const llvm_translator *t, LLVMBasicBlockRef block)
{
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(t->builder));
    LLVMPositionBuilderAtEnd(t->builder, block);
}

static void add_phi(llvm_translator *t, const kp_value *value)
{
    t->values[kp_value_id(value)] =
        LLVMBuildPhi(t->builder, llvm_type(t, kp_value_type(value)), "");
}

static void add_incoming(const llvm_translator *t, const kp_value *phi, const kp_op *from,
                         uint32_t index, LLVMBasicBlockRef block)
{
    LLVMValueRef value = llvm_operand(t, from, index);
    LLVMAddIncoming(t->values[kp_value_id(phi)], &value, &block, 1);
}

/* An op with the attribute "kp.likely" takes its first region nearly always. */
static void weigh(const llvm_translator *t, LLVMValueRef jump, const kp_op *op)
{
    static const char label[] = "branch_weights";

    if (!kp_attribute_has(kp_op_attributes(op), "kp.likely"))
        return;
    LLVMMetadataRef fields[] = {
        LLVMMDStringInContext2(t->context, label, sizeof label - 1),
        LLVMValueAsMetadata(llvm_int(t, KP_I32, 100)),
        LLVMValueAsMetadata(llvm_int(t, KP_I32, 1)),
    };
    llvm_set_metadata(jump, "prof", fields, KP_COUNT_OF(fields));
}

static LLVMValueRef branch(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMBasicBlockRef arms[] = {add_block(t), add_block(t)};
    LLVMBasicBlockRef join = add_block(t);

    (void)detail;
    weigh(t, LLVMBuildCondBr(t->builder, llvm_operand(t, op, 0), arms[0], arms[1]), op);
    for (uint32_t arm = 0; arm < 2; arm++) {
        continue_in(t, arms[arm]);
        llvm_translate_region(t, kp_op_region(op, arm));
        arms[arm] = LLVMGetInsertBlock(t->builder);
        LLVMBuildBr(t->builder, join);
    }
    continue_in(t, join);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++) {
        add_phi(t, kp_op_result(op, i));
        for (uint32_t arm = 0; arm < 2; arm++)
            add_incoming(t, kp_op_result(op, i), kp_region_last(kp_op_region(op, arm)), i,
                         arms[arm]);
    }
    return NULL;
}

/* A loop with a second way in is no loop to LLVM. Both ways lead to the same place, so the choice
 * between them may be anything. The builder stands at the end of the body. */
static void add_second_entrance(llvm_translator *t, const kp_op *op, LLVMBasicBlockRef entry,
                                LLVMBasicBlockRef head_block)
{
    LLVMTypeRef nothing = LLVMFunctionType(LLVMVoidTypeInContext(t->context), NULL, 0, false);
    LLVMTypeRef anything = LLVMFunctionType(llvm_type(t, KP_I32), NULL, 0, false);
    LLVMBasicBlockRef sources[] = {entry, LLVMGetInsertBlock(t->builder)};
    LLVMBasicBlockRef entrance = add_block(t);
    const kp_op *yield = kp_region_last(kp_op_region(op, 1));

    LLVMBuildBr(t->builder, entrance);
    continue_in(t, entrance);
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        LLVMValueRef values[] = {llvm_operand(t, op, i), llvm_operand(t, yield, i)};
        LLVMValueRef phi = LLVMBuildPhi(t->builder, LLVMTypeOf(values[0]), "");
        LLVMAddIncoming(phi, values, sources, 2);
        LLVMAddIncoming(t->values[kp_value_id(kp_region_argument(kp_op_region(op, 0), i))], &phi,
                        &entrance, 1);
    }
    LLVMBuildCall2(t->builder, nothing, llvm_opaque(nothing, ""), NULL, 0, "");
    LLVMBuildBr(t->builder, head_block);

    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(entry));
    LLVMPositionBuilderAtEnd(t->builder, entry);
    LLVMValueRef choice =
        LLVMBuildCall2(t->builder, anything, llvm_opaque(anything, "=r"), NULL, 0, "");
    LLVMBuildCondBr(t->builder, LLVMBuildIsNull(t->builder, choice, ""), entrance, head_block);
    LLVMPositionBuilderAtEnd(t->builder, entrance);
}

static void close_loop(llvm_translator *t, const kp_op *op, LLVMBasicBlockRef head_block)
{
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++)
        add_incoming(t, kp_region_argument(kp_op_region(op, 0), i),
                     kp_region_last(kp_op_region(op, 1)), i, LLVMGetInsertBlock(t->builder));
    LLVMBuildBr(t->builder, head_block);
}

static LLVMValueRef loop(llvm_translator *t, const kp_op *op, const void *detail)
{
    const kp_region *head = kp_op_region(op, 0);
    const kp_region *body = kp_op_region(op, 1);
    LLVMBasicBlockRef entry = LLVMGetInsertBlock(t->builder);
    LLVMBasicBlockRef head_block = add_block(t);
    LLVMBasicBlockRef body_block = add_block(t);
    LLVMBasicBlockRef exit_block = add_block(t);
    uint64_t ops_before = t->op_count;

    (void)detail;
    LLVMBuildBr(t->builder, head_block);
    continue_in(t, head_block);
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        add_phi(t, kp_region_argument(head, i));
        add_incoming(t, kp_region_argument(head, i), op, i, entry);
    }
    llvm_translate_region(t, head);

    const kp_op *test = kp_region_last(head);
    LLVMBuildCondBr(t->builder, llvm_operand(t, test, 0), body_block, exit_block);
    for (uint32_t i = 0; i < kp_op_result_count(op); i++) {
        t->values[kp_value_id(kp_op_result(op, i))] = llvm_operand(t, test, i + 1);
        t->values[kp_value_id(kp_region_argument(body, i))] = llvm_operand(t, test, i + 1);
    }
    continue_in(t, body_block);
    llvm_translate_region(t, body);
    if (t->op_count - ops_before > LONGEST_LOOP)
        add_second_entrance(t, op, entry, head_block);
    else
        close_loop(t, op, head_block);
    continue_in(t, exit_block);
    return NULL;
}

const llvm_rule llvm_control_rules[] = {
    {"scf.if", branch, NULL},
    {"scf.while", loop, NULL},
    {NULL, NULL, NULL},
};

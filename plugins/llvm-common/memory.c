/* Rules for addresses, plain and atomic accesses, stack memory and globals. */
#include "translate.h"

/* Seldom `inbounds`: a pack's first lane may be off, and point outside the object. */
static LLVMValueRef address(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef index = llvm_operand(t, op, 1);
    LLVMTypeRef element = LLVMArrayType2(llvm_type(t, KP_I8), kp_op_immediate(op));

    (void)detail;
    if (t->keeps_all_flags && (kp_op_flags(op) & KP_FLAG_IN_BOUNDS))
        return LLVMBuildInBoundsGEP2(t->builder, element, llvm_operand(t, op, 0), &index, 1, "");
    return LLVMBuildGEP2(t->builder, element, llvm_operand(t, op, 0), &index, 1, "");
}

static LLVMValueRef as_access(LLVMValueRef access, const kp_op *op)
{
    LLVMSetAlignment(access, (unsigned)kp_op_immediate(op));
    LLVMSetVolatile(access, (kp_op_flags(op) & KP_FLAG_VOLATILE) != 0);
    return access;
}

static LLVMValueRef load(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return as_access(
        LLVMBuildLoad2(t->builder, llvm_result_type(t, op), llvm_operand(t, op, 0), ""), op);
}

static LLVMValueRef store(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    as_access(LLVMBuildStore(t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1)), op);
    return NULL;
}

static LLVMValueRef atomic(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const LLVMAtomicRMWBinOp operations[] = {
        [KP_ATOMIC_EXCHANGE] = LLVMAtomicRMWBinOpXchg,
        [KP_ATOMIC_ADD] = LLVMAtomicRMWBinOpAdd,
        [KP_ATOMIC_SUB] = LLVMAtomicRMWBinOpSub,
        [KP_ATOMIC_AND] = LLVMAtomicRMWBinOpAnd,
        [KP_ATOMIC_OR] = LLVMAtomicRMWBinOpOr,
        [KP_ATOMIC_XOR] = LLVMAtomicRMWBinOpXor,
        [KP_ATOMIC_MAX] = LLVMAtomicRMWBinOpMax,
        [KP_ATOMIC_MIN] = LLVMAtomicRMWBinOpMin,
        [KP_ATOMIC_UMAX] = LLVMAtomicRMWBinOpUMax,
        [KP_ATOMIC_UMIN] = LLVMAtomicRMWBinOpUMin,
        [KP_ATOMIC_FADD] = LLVMAtomicRMWBinOpFAdd,
        [KP_ATOMIC_FMAX] = LLVMAtomicRMWBinOpFMax,
        [KP_ATOMIC_FMIN] = LLVMAtomicRMWBinOpFMin,
        [KP_ATOMIC_INC_WRAP] = LLVMAtomicRMWBinOpUIncWrap,
        [KP_ATOMIC_DEC_WRAP] = LLVMAtomicRMWBinOpUDecWrap,
    };
    (void)detail;
    return LLVMBuildAtomicRMW(t->builder, operations[kp_op_immediate(op)], llvm_operand(t, op, 0),
                              llvm_operand(t, op, 1), LLVMAtomicOrderingMonotonic, false);
}

static LLVMValueRef compare_exchange(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    LLVMValueRef pair = LLVMBuildAtomicCmpXchg(
        t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1), llvm_operand(t, op, 2),
        LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic, false);
    return LLVMBuildExtractValue(t->builder, pair, 0, "");
}

static unsigned alignment_of(const kp_op *op)
{
    return (unsigned)kp_attribute_int(kp_op_attributes(op), "alignment", 1);
}

static LLVMValueRef stack_memory(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMBasicBlockRef here = LLVMGetInsertBlock(t->builder);

    (void)detail;
    LLVMPositionBuilderAtEnd(t->builder, t->entry);
    LLVMValueRef memory =
        LLVMBuildAlloca(t->builder, LLVMArrayType2(llvm_type(t, KP_I8), kp_op_immediate(op)), "");
    LLVMSetAlignment(memory, alignment_of(op));
    LLVMPositionBuilderAtEnd(t->builder, here);
    return memory;
}

enum { WIDEST_ACCESS = 16 };

static LLVMValueRef add_global(const llvm_translator *t, const kp_op *global, const char *name,
                               LLVMTypeRef pointer)
{
    const kp_attributes *attributes = kp_op_attributes(global);
    size_t size = (size_t)kp_attribute_int(attributes, "size", 0);
    const char *data = kp_attribute_bytes(attributes, "data", NULL);
    /* An atomic on a byte works on the word around it. */
    LLVMTypeRef type = LLVMArrayType2(llvm_type(t, KP_I8), data ? size : (size + 3) / 4 * 4);
    LLVMValueRef variable =
        LLVMAddGlobalInAddressSpace(t->module, type, name, LLVMGetPointerAddressSpace(pointer));

    if (data)
        LLVMSetInitializer(variable, LLVMConstStringInContext2(t->context, data, size, true));
    else if (kp_attribute_int(attributes, "space", 0) == KP_SPACE_SHARED)
        LLVMSetInitializer(variable, LLVMGetUndef(type));
    else
        LLVMSetInitializer(variable, LLVMConstNull(type));
    LLVMSetGlobalConstant(variable, kp_attribute_has(attributes, "read_only"));
    LLVMSetLinkage(variable, LLVMPrivateLinkage);
    LLVMSetAlignment(variable, alignment_of(global));
    /* The code generator aligns shared arrays so, but too late for accesses to be merged. */
    if (kp_attribute_int(attributes, "space", 0) == KP_SPACE_SHARED && size >= WIDEST_ACCESS &&
        alignment_of(global) < WIDEST_ACCESS)
        LLVMSetAlignment(variable, WIDEST_ACCESS);
    return variable;
}

static LLVMValueRef address_of(llvm_translator *t, const kp_op *op, const void *detail)
{
    /* The prefix keeps a user's name apart from LLVM's and the backend's own. */
    char *name = kp_format("data.%s", kp_op_symbol(op));
    LLVMValueRef variable = LLVMGetNamedGlobal(t->module, name);

    (void)detail;
    if (!variable)
        variable = add_global(t, kp_ir_find(kp_op_ir(op), kp_op_symbol(op)), name,
                              llvm_result_type(t, op));
    kp_free(name);
    return variable;
}

const llvm_rule llvm_memory_rules[] = {
    {"llvm.getelementptr", address, NULL},
    {"llvm.load", load, NULL},
    {"llvm.store", store, NULL},
    {"llvm.atomicrmw", atomic, NULL},
    {"kp.compare_exchange", compare_exchange, NULL},
    {"kp.private", stack_memory, NULL},
    {"kp.address_of", address_of, NULL},
    {NULL, NULL, NULL},
};

/* Rules for vectors and masked accesses. */
#include "translate.h"

#include <llvm/Config/llvm-config.h>

static uint32_t result_lanes(const kp_op *op)
{
    return kp_type_lanes(kp_value_type(kp_op_result(op, 0)));
}

static LLVMValueRef broadcast(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef empty = LLVMGetPoison(llvm_result_type(t, op));
    LLVMValueRef first = LLVMBuildInsertElement(t->builder, empty, llvm_operand(t, op, 0),
                                                llvm_int(t, KP_I32, 0), "");
    LLVMValueRef zeros = LLVMConstNull(llvm_type(t, kp_type_vector(KP_I32, result_lanes(op))));

    (void)detail;
    return LLVMBuildShuffleVector(t->builder, first, empty, zeros, "");
}

static LLVMValueRef from_elements(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef vector = LLVMGetPoison(llvm_result_type(t, op));

    (void)detail;
    for (uint32_t i = 0; i < result_lanes(op); i++)
        vector = LLVMBuildInsertElement(t->builder, vector, llvm_operand(t, op, i),
                                        llvm_int(t, KP_I32, i), "");
    return vector;
}

static LLVMValueRef extract(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMBuildExtractElement(t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1), "");
}

static LLVMValueRef insert(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return LLVMBuildInsertElement(t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1),
                                  llvm_operand(t, op, 2), "");
}

static LLVMValueRef rearrange(llvm_translator *t, const kp_op *op, const void *detail)
{
    size_t count;
    const int64_t *lanes = kp_attribute_ints(kp_op_attributes(op), "mask", &count);
    LLVMValueRef *elements = kp_allocate(count, sizeof(LLVMValueRef));

    (void)detail;
    for (size_t i = 0; i < count; i++)
        elements[i] = llvm_int(t, KP_I32, lanes[i] < 0 ? 0 : (uint64_t)lanes[i]);
    LLVMValueRef mask = LLVMConstVector(elements, (unsigned)count);
    kp_free(elements);
    return LLVMBuildShuffleVector(t->builder, llvm_operand(t, op, 0), llvm_operand(t, op, 1), mask,
                                  "");
}

/* LLVM has no op for this, but finds the machine's own in the lane-by-lane form. */
LLVMValueRef llvm_permute(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef vector = LLVMGetPoison(llvm_result_type(t, op));

    (void)detail;
    for (uint32_t i = 0; i < result_lanes(op); i++) {
        LLVMValueRef lane = llvm_int(t, KP_I32, i);
        LLVMValueRef from = LLVMBuildExtractElement(t->builder, llvm_operand(t, op, 1), lane, "");
        LLVMValueRef value = LLVMBuildExtractElement(t->builder, llvm_operand(t, op, 0), from, "");
        vector = LLVMBuildInsertElement(t->builder, vector, value, lane, "");
    }
    return vector;
}

static LLVMValueRef mask_bits(llvm_translator *t, const kp_op *op, const void *detail)
{
    LLVMValueRef mask = llvm_operand(t, op, 0);
    LLVMTypeRef exact = LLVMIntTypeInContext(t->context, LLVMGetVectorSize(LLVMTypeOf(mask)));

    (void)detail;
    return LLVMBuildZExt(t->builder, LLVMBuildBitCast(t->builder, mask, exact, ""),
                         llvm_type(t, KP_I64), "");
}

/* The IR's operands are LLVM's, but for the alignment and what lanes that are off load. */
static LLVMValueRef masked_access(llvm_translator *t, const kp_op *op, const void *detail)
{
    bool loads = kp_op_result_count(op) > 0;
    unsigned pointer = loads ? 0 : 1;
    LLVMValueRef arguments[4] = {llvm_operand(t, op, 0), llvm_operand(t, op, 1)};
    LLVMTypeRef types[] = {loads ? llvm_result_type(t, op) : LLVMTypeOf(arguments[0]),
                           LLVMTypeOf(arguments[pointer])};
    unsigned count = pointer + 1;

    if (LLVM_VERSION_MAJOR < 22)
        arguments[count++] = llvm_int(t, KP_I32, kp_op_immediate(op));
    arguments[count++] = llvm_operand(t, op, pointer + 1);
    if (loads)
        arguments[count++] = LLVMConstNull(types[0]);

    LLVMValueRef call = llvm_intrinsic(t, detail, types, 2, arguments, count);
    if (LLVM_VERSION_MAJOR >= 22)
        LLVMAddCallSiteAttribute(call, pointer + 1,
                                 llvm_attribute(t->context, "align", kp_op_immediate(op)));
    if (kp_op_flags(op) & KP_FLAG_VOLATILE)
        LLVMBuildFence(t->builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
    return call;
}

const llvm_rule llvm_vector_rules[] = {
    {"vector.broadcast", broadcast, NULL},
    {"vector.from_elements", from_elements, NULL},
    {"llvm.extractelement", extract, NULL},
    {"llvm.insertelement", insert, NULL},
    {"vector.shuffle", rearrange, NULL},
    {"kp.permute", llvm_permute, NULL},
    {"kp.mask_bits", mask_bits, NULL},
    {"kp.masked_load", masked_access, "llvm.masked.load"},
    {"kp.masked_store", masked_access, "llvm.masked.store"},
    {"kp.gather", masked_access, "llvm.masked.gather"},
    {"kp.scatter", masked_access, "llvm.masked.scatter"},
    {NULL, NULL, NULL},
};

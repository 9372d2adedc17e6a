/* The kernel's signature, and the rules that read its arguments.
 *
 * The kernel argument segment is the core's argument block, then the first block's id. Only a
 * parameter can be `noalias`, so each `restrict` pointer is one, and the rest are runs of bytes. */
#include "code_object.h"
#include "emitter.h"

#include <stdlib.h>
#include <string.h>

enum { POINTER_BYTES = 8, SEGMENT_ALIGNMENT = 16 };

static uint64_t first_block_offset(const kp_op *kernel)
{
    return rocm_first_block_offset(
        (uint64_t)kp_attribute_int(kp_op_attributes(kernel), "kp.argument_bytes", 0));
}

static bool is_restrict(const kp_op *op)
{
    return kp_op_is(op, "kp.argument") && kp_attribute_has(kp_op_attributes(op), "no_alias") &&
           kp_type_is_pointer(kp_value_type(kp_op_result(op, 0))) &&
           kp_op_immediate(op) % POINTER_BYTES == 0;
}

/* `data` has a flag for each eight bytes of the block. */
static bool mark_restrict(kp_op *op, void *data)
{
    bool *marks = data;

    if (is_restrict(op) && kp_op_immediate(op) < ROCM_MOST_ARGUMENT_BYTES)
        marks[kp_op_immediate(op) / POINTER_BYTES] = true;
    return false;
}

static void describe_bytes(LLVMValueRef function, unsigned index, uint64_t size)
{
    static const char byref[] = "byref";
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMTypeRef type = LLVMArrayType2(LLVMInt8TypeInContext(context), size);
    unsigned kind = LLVMGetEnumAttributeKindForName(byref, sizeof byref - 1);

    LLVMAddAttributeAtIndex(function, index + 1, LLVMCreateTypeAttribute(context, kind, type));
    LLVMAddAttributeAtIndex(function, index + 1,
                            llvm_attribute(context, "align", index ? 4 : SEGMENT_ALIGNMENT));
}

void rocm_declare_kernel(rocm_emitter *e, const char *name)
{
    llvm_translator *t = &e->translator;
    LLVMContextRef context = LLVMGetModuleContext(t->module);
    uint64_t end = first_block_offset(e->kernel) + sizeof(uint32_t);
    bool marks[ROCM_MOST_ARGUMENT_BYTES / POINTER_BYTES] = {0};
    LLVMTypeRef *types = NULL;

    kp_region_walk(kp_op_region(e->kernel, 0), mark_restrict, marks);
    for (uint64_t i = 0; i * POINTER_BYTES < end; i++) {
        if (i > 0 && !marks[i] && !marks[i - 1])
            continue;
        KP_PUSH(e->parameter_offsets, i * POINTER_BYTES);
        KP_PUSH(types,
                LLVMPointerTypeInContext(context, marks[i] ? KP_SPACE_GLOBAL : KP_SPACE_CONSTANT));
    }

    unsigned count = (unsigned)kp_array_count(types);
    t->function = LLVMAddFunction(
        t->module, name, LLVMFunctionType(LLVMVoidTypeInContext(context), types, count, false));
    for (unsigned i = 0; i < count; i++) {
        uint64_t start = e->parameter_offsets[i];
        if (marks[start / POINTER_BYTES])
            LLVMAddAttributeAtIndex(t->function, i + 1, llvm_attribute(context, "noalias", 0));
        else
            describe_bytes(t->function, i,
                           (i + 1 < count ? e->parameter_offsets[i + 1] : end) - start);
    }
    kp_array_free((void *)types);
}

static LLVMValueRef address_in_segment(const llvm_translator *t, uint64_t offset)
{
    LLVMValueRef segment = llvm_intrinsic(t, "llvm.amdgcn.kernarg.segment.ptr", NULL, 0, NULL, 0);
    uint64_t size = first_block_offset(rocm_emitter_of(t)->kernel) + sizeof(uint32_t);

    LLVMAddCallSiteAttribute(segment, LLVMAttributeReturnIndex,
                             llvm_attribute(t->context, "align", SEGMENT_ALIGNMENT));
    LLVMAddCallSiteAttribute(segment, LLVMAttributeReturnIndex,
                             llvm_attribute(t->context, "dereferenceable", size));
    return llvm_offset(t, segment, offset);
}

static LLVMValueRef read_segment(const llvm_translator *t, LLVMTypeRef type, uint64_t offset)
{
    LLVMValueRef value = LLVMBuildLoad2(t->builder, type, address_in_segment(t, offset), "");

    LLVMSetAlignment(value, 1U << __builtin_ctzll(offset | SEGMENT_ALIGNMENT));
    llvm_set_metadata(value, "invariant.load", NULL, 0);
    llvm_set_metadata(value, "noundef", NULL, 0);
    return value;
}

LLVMValueRef rocm_first_block(const llvm_translator *t)
{
    uint64_t offset = first_block_offset(rocm_emitter_of(t)->kernel);
    return rocm_bound(t, read_segment(t, llvm_type(t, KP_I32), offset), INT32_MAX);
}

static LLVMValueRef argument(llvm_translator *t, const kp_op *op, const void *detail)
{
    const uint64_t *offsets = rocm_emitter_of(t)->parameter_offsets;

    (void)detail;
    for (unsigned i = 0; is_restrict(op) && i < kp_array_count(offsets); i++) {
        if (offsets[i] == kp_op_immediate(op))
            return LLVMBuildPointerCast(t->builder, LLVMGetParam(t->function, i),
                                        llvm_result_type(t, op), "");
    }
    return read_segment(t, llvm_result_type(t, op), kp_op_immediate(op));
}

static LLVMValueRef argument_address(llvm_translator *t, const kp_op *op, const void *detail)
{
    (void)detail;
    return address_in_segment(t, kp_op_immediate(op));
}

/* LLVM puts an external array of no size after the static variables. */
static LLVMValueRef dynamic_shared(llvm_translator *t, const kp_op *op, const void *detail)
{
    static const char name[] = "dynamic.shared";
    enum { ALIGNMENT = 128 }; /* of OpenCL's largest vectors */
    LLVMValueRef variable = LLVMGetNamedGlobal(t->module, name);

    (void)op;
    (void)detail;
    if (variable)
        return variable;
    variable = LLVMAddGlobalInAddressSpace(t->module, LLVMArrayType2(llvm_type(t, KP_I8), 0), name,
                                           KP_SPACE_SHARED);
    LLVMSetAlignment(variable, ALIGNMENT);
    return variable;
}

const llvm_rule rocm_argument_rules[] = {
    {"kp.argument", argument, NULL},
    {"kp.argument_address", argument_address, NULL},
    {"kp.dynamic_shared", dynamic_shared, NULL},
    {NULL, NULL, NULL},
};

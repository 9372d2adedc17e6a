/* Walks a kernel and hands each op to its rule. */
#include "translate.h"

#include <string.h>

enum { LONGEST_BLOCK = 300 };

static LLVMTypeRef element_type(const llvm_translator *t, kp_type type)
{
    if (kp_type_is_pointer(type))
        return LLVMPointerTypeInContext(t->context,
                                        t->has_address_spaces ? kp_type_space(type) : 0);
    switch (type) {
    case KP_F16:
        return LLVMHalfTypeInContext(t->context);
    case KP_BF16:
        return LLVMBFloatTypeInContext(t->context);
    case KP_F32:
        return LLVMFloatTypeInContext(t->context);
    case KP_F64:
        return LLVMDoubleTypeInContext(t->context);
    default:
        return LLVMIntTypeInContext(t->context, kp_type_bits(type));
    }
}

LLVMTypeRef llvm_type(const llvm_translator *t, kp_type type)
{
    LLVMTypeRef element = element_type(t, kp_type_element(type));
    return kp_type_lanes(type) ? LLVMVectorType(element, kp_type_lanes(type)) : element;
}

LLVMTypeRef llvm_result_type(const llvm_translator *t, const kp_op *op)
{
    return llvm_type(t, kp_value_type(kp_op_result(op, 0)));
}

LLVMValueRef llvm_operand(const llvm_translator *t, const kp_op *op, uint32_t index)
{
    return t->values[kp_value_id(kp_op_operand(op, index))];
}

LLVMValueRef llvm_int(const llvm_translator *t, kp_type type, uint64_t bits)
{
    LLVMValueRef scalar = LLVMConstInt(element_type(t, kp_type_element(type)), bits, false);
    uint32_t lanes = kp_type_lanes(type);
    if (!lanes)
        return scalar;

    LLVMValueRef *elements = kp_allocate(lanes, sizeof(LLVMValueRef));
    for (uint32_t i = 0; i < lanes; i++)
        elements[i] = scalar;
    LLVMValueRef vector = LLVMConstVector(elements, lanes);
    kp_free(elements);
    return vector;
}

LLVMValueRef llvm_offset(const llvm_translator *t, LLVMValueRef pointer, uint64_t bytes)
{
    LLVMValueRef index = llvm_int(t, KP_I64, bytes);
    return LLVMBuildInBoundsGEP2(t->builder, llvm_type(t, KP_I8), pointer, &index, 1, "");
}

LLVMValueRef llvm_intrinsic(const llvm_translator *t, const char *name, LLVMTypeRef *overloads,
                            unsigned overload_count, LLVMValueRef *arguments, unsigned count)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef callee = LLVMGetIntrinsicDeclaration(t->module, id, overloads, overload_count);
    return LLVMBuildCall2(t->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
}

LLVMAttributeRef llvm_attribute(LLVMContextRef context, const char *name, uint64_t value)
{
    return LLVMCreateEnumAttribute(context, LLVMGetEnumAttributeKindForName(name, strlen(name)),
                                   value);
}

void llvm_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef *fields,
                       size_t count)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));

    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, (unsigned)strlen(kind)),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, fields, count)));
}

static const llvm_rule *rule_for(const llvm_translator *t, const kp_op *op)
{
    if (kp_op_kind(op) != KP_KIND_FOREIGN)
        return t->rules[kp_op_kind(op)];
    for (const llvm_rule *rule = t->backend_rules; rule->op; rule++) {
        if (kp_op_is(op, rule->op))
            return rule;
    }
    return NULL;
}

LLVMValueRef llvm_opaque(LLVMTypeRef type, const char *constraints)
{
    return LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true, false,
                            LLVMInlineAsmDialectATT, false);
}

/* LLVM would merge two blocks with a plain branch between them. */
static void cut_long_block(llvm_translator *t)
{
    if (LLVMGetInsertBlock(t->builder) != t->measured_block) {
        t->measured_block = LLVMGetInsertBlock(t->builder);
        t->ops_before_block = t->op_count;
    }
    if (t->op_count++ - t->ops_before_block < LONGEST_BLOCK)
        return;

    LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(t->context), NULL, 0, false);
    LLVMBasicBlockRef rest = LLVMAppendBasicBlockInContext(t->context, t->function, "");
    LLVMMoveBasicBlockAfter(rest, t->measured_block);
    LLVMBuildCallBr(t->builder, type, llvm_opaque(type, ""), rest, NULL, 0, NULL, 0, NULL, 0, "");
    LLVMPositionBuilderAtEnd(t->builder, rest);
}

void llvm_translate_region(llvm_translator *t, const kp_region *region)
{
    for (kp_op *op = kp_region_first(region); op != kp_region_last(region); op = kp_op_next(op)) {
        const llvm_rule *rule = rule_for(t, op);
        if (t->bounds_compile_time)
            cut_long_block(t);
        LLVMValueRef value = rule->handler(t, op, rule->detail);
        if (value && kp_op_result_count(op) == 1)
            t->values[kp_value_id(kp_op_result(op, 0))] = value;
    }
}

static bool lacks_rule(kp_op *op, void *data)
{
    llvm_translator *t = data;
    bool lacks = op != kp_region_last(kp_op_parent(op)) && !rule_for(t, op);

    if (lacks && !t->untranslated)
        t->untranslated = op;
    return lacks;
}

static void index_rules(llvm_translator *t)
{
    const llvm_rule *const tables[] = {llvm_arithmetic_rules, llvm_control_rules, llvm_memory_rules,
                                       llvm_vector_rules, t->backend_rules};

    t->rules = kp_allocate(kp_kind_limit(), sizeof(llvm_rule *));
    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const llvm_rule *rule = tables[i]; rule->op; rule++)
            t->rules[kp_kind_named(rule->op)] = rule;
    }
}

static void translate_body(llvm_translator *t, const kp_op *kernel)
{
    t->context = LLVMGetModuleContext(t->module);
    t->builder = LLVMCreateBuilderInContext(t->context);
    t->values = kp_allocate(kp_ir_value_limit(kp_op_ir(kernel)), sizeof(LLVMValueRef));
    t->entry = LLVMAppendBasicBlockInContext(t->context, t->function, "");

    LLVMBasicBlockRef start = LLVMAppendBasicBlockInContext(t->context, t->function, "");
    LLVMPositionBuilderAtEnd(t->builder, start);
    llvm_translate_region(t, kp_op_region(kernel, 0));
    LLVMBuildRetVoid(t->builder);
    LLVMPositionBuilderAtEnd(t->builder, t->entry);
    LLVMBuildBr(t->builder, start);

    kp_free(t->values);
    LLVMDisposeBuilder(t->builder);
}

kp_status llvm_translate(llvm_translator *t, const kp_op *kernel, kp_error **error)
{
    kp_status status = KP_OK;

    index_rules(t);
    if (kp_region_argument_count(kp_op_region(kernel, 0)) > 0)
        status = kp_op_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                            "the pipeline did not lower the kernel's parameters");
    else if (kp_region_walk(kp_op_region(kernel, 0), lacks_rule, t))
        status = kp_op_fail(t->untranslated, error, KP_ERROR_UNSUPPORTED,
                            "the pipeline left '%s', which this backend cannot emit",
                            kp_op_name(t->untranslated));
    else
        translate_body(t, kernel);
    kp_free(t->rules);
    return status;
}

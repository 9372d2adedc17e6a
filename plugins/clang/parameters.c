/* Parameters: how a kernel's are passed and described, and their values in any function's body. */
#include "importer.h"

#include <string.h>

static LLVMAttributeRef parameter_attribute(LLVMValueRef function, unsigned index, const char *name)
{
    return LLVMGetEnumAttributeAtIndex(function, index + 1, attribute_kind(name));
}

/* The type behind a pointer that stands for a struct passed by value, or NULL. */
static LLVMTypeRef copied_type(LLVMValueRef function, unsigned index)
{
    LLVMAttributeRef attribute = parameter_attribute(function, index, "byval");

    if (!attribute && is_kernel(function))
        attribute = parameter_attribute(function, index, "byref");
    return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

static uint32_t copied_alignment(const importer *im, LLVMValueRef function, unsigned index,
                                 LLVMTypeRef type)
{
    LLVMAttributeRef attribute = parameter_attribute(function, index, "align");
    return attribute ? (uint32_t)LLVMGetEnumAttributeValue(attribute)
                     : LLVMABIAlignmentOfType(im->data_layout, type);
}

static bool call_only_reads(LLVMValueRef call, LLVMValueRef pointer)
{
    LLVMValueRef callee = LLVMGetCalledValue(call);

    if (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee))
        return false;
    if (LLVMIsAMemCpyInst(call) || LLVMIsAMemMoveInst(call))
        return LLVMGetOperand(call, 0) != pointer;
    if (strstr(value_name(callee), "async_work_group_"))
        return LLVMGetOperand(call, 0) != pointer;
    return strstr(value_name(callee), "vload") || strstr(value_name(callee), "prefetch");
}

/* Whether nothing is written through the pointer. `const` would not tell: it can be cast away.
 * Unless it `may_merge`, the pointer must not meet another in a phi or select either. */
static bool is_only_read(LLVMValueRef pointer, bool may_merge)
{
    LLVMValueRef *derived = NULL;
    kp_map *seen = kp_map_create();
    bool only_read = true;

    KP_PUSH(derived, pointer);
    for (size_t i = 0; i < kp_array_count(derived) && only_read; i++) {
        for (LLVMUseRef use = LLVMGetFirstUse(derived[i]); use; use = LLVMGetNextUse(use)) {
            LLVMValueRef user = LLVMGetUser(use);

            if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user) ||
                (may_merge && (LLVMIsAPHINode(user) || LLVMIsASelectInst(user)))) {
                if (!kp_map_get(seen, user))
                    KP_PUSH(derived, user);
                kp_map_set(seen, user, user);
            } else if (LLVMIsALoadInst(user)) {
                only_read &= LLVMGetOrdering(user) == LLVMAtomicOrderingNotAtomic;
            } else if (!LLVMIsAICmpInst(user)) {
                only_read &= LLVMIsACallInst(user) && call_only_reads(user, derived[i]);
            }
        }
    }
    kp_map_free(seen);
    kp_array_free(derived);
    return only_read;
}

/* The type of a kernel's parameter that is passed as bytes, or NULL. */
static LLVMTypeRef by_value_type(importer *im, LLVMValueRef kernel, unsigned index)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel, index));
    const layout *parts = layout_of(im, type);
    bool is_scalar = parts->count == 1 && !member_count(type);

    return is_scalar || parts->refusal ? copied_type(kernel, index) : type;
}

static kp_value *declare_kernel_parameter(importer *im, LLVMValueRef kernel, unsigned index,
                                          kp_region *body)
{
    LLVMValueRef parameter = LLVMGetParam(kernel, index);
    LLVMTypeRef bytes = by_value_type(im, kernel, index);
    const layout *parts = layout_of_value(im, parameter);
    kp_type type = parts->refusal ? kp_type_pointer(KP_SPACE_GLOBAL) : parts->parts[0].type;

    if (bytes) {
        kp_value *value = kp_region_add_argument(body, kp_type_pointer(KP_SPACE_CONSTANT));
        uint64_t size = size_of(im, bytes);
        kp_attribute_set_int(kp_value_attributes(value), "kp.by_value", size ? (int64_t)size : 1);
        kp_attribute_set_int(kp_value_attributes(value), "kp.alignment",
                             copied_alignment(im, kernel, index, bytes));
        return value;
    }
    if (!kp_type_is_pointer(type))
        return kp_region_add_argument(body, type == KP_I1 ? KP_I8 : type);

    uint32_t space = kp_type_space(type);
    if (space != KP_SPACE_SHARED && space != KP_SPACE_CONSTANT)
        space = KP_SPACE_GLOBAL;
    kp_value *value = kp_region_add_argument(body, kp_type_pointer(space));
    if (parameter_attribute(kernel, index, "noalias") && space != KP_SPACE_SHARED)
        kp_attribute_set_unit(kp_value_attributes(value), "kp.no_alias");
    if (space == KP_SPACE_CONSTANT || (space == KP_SPACE_GLOBAL && is_only_read(parameter, true)))
        kp_attribute_set_unit(kp_value_attributes(value), "kp.read_only");
    return value;
}

void declare_kernel_parameters(importer *im, LLVMValueRef kernel, kp_op *op)
{
    LLVMValueRef names = function_metadata(kernel, "kernel_arg_name");

    for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
        kp_value *value = declare_kernel_parameter(im, kernel, i, kp_op_region(op, 0));
        const char *type = parameter_type(im, kernel, i);
        const char *name =
            names ? node_string(node_operand(names, i)) : value_name(LLVMGetParam(kernel, i));

        /* clang adds suffixes such as ".coerce". */
        if (*name)
            kp_attribute_set_bytes(kp_value_attributes(value), "kp.name", name, strcspn(name, "."));
        if (*type)
            kp_attribute_set_string(kp_value_attributes(value), "kp.type", type);
    }
}

/* A function that changes a struct passed by value needs a copy of its own. */
static kp_value *own_copy(importer *im, LLVMValueRef function, unsigned index, kp_value *pointer)
{
    LLVMValueRef parameter = LLVMGetParam(function, index);
    LLVMTypeRef type = copied_type(function, index);

    if (!type)
        return pointer;
    /* A kernel's is in constant memory, which cannot pass for private where pointers meet. */
    if (is_kernel(function) &&
        is_only_read(parameter, import_space(im, LLVMTypeOf(parameter)) != KP_SPACE_PRIVATE))
        return pointer;

    transfer copy = {.from = pointer, .contents = type};
    copy.alignment = copied_alignment(im, function, index, type);
    copy.to = allocate_private(im, size_of(im, type), copy.alignment);
    copy.size = kp_build_int(im->b, KP_I64, size_of(im, type));
    build_transfer(im, &copy);
    return copy.to;
}

static void bind_kernel_parameter(importer *im, LLVMValueRef kernel, unsigned index,
                                  kp_value *value, kp_value **out)
{
    const layout *type = layout_of_value(im, LLVMGetParam(kernel, index));
    LLVMTypeRef bytes = by_value_type(im, kernel, index);

    if (type->refusal)
        refuse(im, "%s", type->refusal);
    else if (bytes && !copied_type(kernel, index))
        load_parts(im, type, value, copied_alignment(im, kernel, index, bytes), 0, out);
    else if (type->parts[0].type == KP_I1)
        out[0] = is_nonzero(im->b, value);
    else if (kp_type_is_int(type->parts[0].type))
        out[0] = zero_extended(im->b, value, type->parts[0].bits);
    else
        out[0] = value;
}

void bind_parameters(importer *im, LLVMValueRef function, kp_op *op)
{
    kp_region *body = kp_op_region(op, 0);
    uint32_t next = 0;

    for (unsigned index = 0; index < LLVMCountParams(function); index++) {
        LLVMValueRef parameter = LLVMGetParam(function, index);
        uint32_t count = layout_of_value(im, parameter)->count;
        kp_value **parts = new_parts(im, count);

        if (kp_op_is_kernel(op)) {
            bind_kernel_parameter(im, function, index, kp_region_argument(body, index), parts);
        } else {
            for (uint32_t i = 0; i < count; i++)
                parts[i] = kp_region_argument(body, next++);
        }
        parts[0] = own_copy(im, function, index, parts[0]);
        kp_map_set(im->values, parameter, parts);
    }
}

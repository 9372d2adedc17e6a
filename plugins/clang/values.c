/* The parts of LLVM's values. Constants are built anew at each use. */
#include "importer.h"

#include <string.h>

kp_value **new_parts(importer *im, uint32_t count)
{
    return kp_arena_allocate(im->arena, count + 1, sizeof(kp_value *));
}

void refuse(importer *im, const char *format, ...)
{
    kp_op *op = kp_build_op(im->b, kp_kind_named("kp.unsupported"), 0, NULL);
    kp_text *reason = kp_text_create();
    va_list list;

    va_start(list, format);
    kp_text_format_list(reason, format, list);
    va_end(list);
    kp_attribute_set_string(kp_op_attributes(op), "reason", kp_text_data(reason));
    kp_text_free(reason);
}

kp_value *allocate_private(importer *im, uint64_t size, uint32_t alignment)
{
    kp_builder *b = kp_builder_create(im->ir);

    kp_builder_at_start(b, im->entry);
    kp_builder_set_location(b, im->location);
    return kp_build_private(b, size ? size : 1, alignment);
}

kp_value *to_space(kp_builder *b, kp_value *x, kp_type type)
{
    kp_op *op = kp_value_op(x);

    if (kp_value_type(x) == type)
        return x;
    if (op && kp_op_is(op, "llvm.mlir.zero"))
        return kp_build_zero(b, type);
    return cast(b, "llvm.addrspacecast", x, type);
}

static kp_value *scalar_constant(importer *im, LLVMValueRef constant, kp_type type, uint32_t word)
{
    if (LLVMIsAConstantInt(constant))
        return kp_build_int(im->b, type, integer_constant_bits(im, constant, word));
    if (LLVMIsAConstantFP(constant))
        return kp_build_int(im->b, type, float_constant_bits(im, constant));
    if (LLVMIsNull(constant))
        return kp_build_zero(im->b, type);

    kp_value *address = LLVMIsAGlobalVariable(constant) ? address_of_global(im, constant) : NULL;
    if (address)
        return address;
    if (!LLVMIsAGlobalVariable(constant))
        refuse(im, "pointers to kernels or labels are not supported");
    return kp_build_undefined(im->b, type);
}

static kp_value **constant_parts(importer *im, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    const layout *whole = layout_of(im, type);
    kp_value **parts = new_parts(im, whole->count);

    if (LLVMIsUndef(constant)) {
        for (uint32_t i = 0; i < whole->count; i++)
            parts[i] = kp_build_undefined(im->b, whole->parts[i].type);
    } else if (member_count(type)) {
        for (uint32_t i = 0, done = 0; done < whole->count; i++) {
            LLVMValueRef member = LLVMGetAggregateElement(constant, i);
            uint32_t count = layout_of_value(im, member)->count;
            memcpy(parts + done, parts_of(im, member), count * sizeof(kp_value *));
            done += count;
        }
    } else {
        for (uint32_t i = 0; i < whole->count; i++)
            parts[i] = scalar_constant(im, constant, whole->parts[i].type, i);
    }
    return parts;
}

kp_value **parts_of(importer *im, LLVMValueRef value)
{
    kp_value **parts = kp_map_get(im->values, value);

    if (parts)
        return parts;
    if (LLVMIsAGlobalAlias(value))
        return parts_of(im, LLVMAliasGetAliasee(value));
    return LLVMIsAConstantExpr(value) ? import_operation(im, value) : constant_parts(im, value);
}

kp_value **declared_parts_of(importer *im, LLVMValueRef value)
{
    const layout *type = layout_of_value(im, value);
    kp_value **parts = parts_of(im, value);
    kp_value **declared = new_parts(im, type->count);

    for (uint32_t i = 0; i < type->count; i++)
        declared[i] = to_space(im->b, parts[i], type->parts[i].type);
    return declared;
}

kp_value *scalar_of(importer *im, LLVMValueRef value)
{
    return parts_of(im, value)[0];
}

/* printf, failed assertions, traps and refusals. */
#include "builtins.h"

#include <string.h>

enum { MOST_FORMATS = 64 };
enum { OPENCL_PRINTF, PACKED_ARGUMENTS };

static LLVMValueRef without_casts(LLVMValueRef pointer)
{
    while ((LLVMIsAConstantExpr(pointer) || LLVMIsAInstruction(pointer)) &&
           opcode_of(pointer) == LLVMAddrSpaceCast)
        pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

/* The text of a string literal, or NULL. */
static const char *literal(const call *c, LLVMValueRef pointer)
{
    LLVMValueRef global = without_casts(pointer);
    size_t size;

    if (!LLVMIsAGlobalVariable(global) || !LLVMIsGlobalConstant(global) ||
        LLVMIsDeclaration(global))
        return NULL;

    LLVMValueRef contents = LLVMGetInitializer(global);
    if (LLVMIsNull(contents))
        return "";
    if (!LLVMIsAConstantDataArray(contents) || !LLVMIsConstantString(contents))
        return NULL;
    const char *text = LLVMGetAsString(contents, &size);
    return kp_arena_copy(c->im->arena, text, size);
}

/* Lists the literals, and the choices among them, that a pointer may come from. */
static bool find_formats(const call *c, LLVMValueRef pointer, LLVMValueRef **seen)
{
    pointer = without_casts(pointer);
    for (size_t i = 0; i < kp_array_count(*seen); i++) {
        if ((*seen)[i] == pointer)
            return true;
    }
    KP_PUSH(*seen, pointer);
    if (!LLVMIsASelectInst(pointer) && !LLVMIsAPHINode(pointer))
        return literal(c, pointer) != NULL;
    for (int i = LLVMIsASelectInst(pointer) != NULL; i < LLVMGetNumOperands(pointer); i++) {
        if (kp_array_count(*seen) > MOST_FORMATS ||
            !find_formats(c, LLVMGetOperand(pointer, i), seen))
            return false;
    }
    return true;
}

/* C widens a float to a double for the call, which the device may lack. */
static void add_value(const call *c, kp_value ***values, LLVMValueRef value)
{
    while (LLVMIsAFPExtInst(value))
        value = LLVMGetOperand(value, 0);
    for (kp_value **x = parts_of(c->im, value); *x; x++) {
        bool is_small = kp_type_is_float(kp_value_type(*x)) && width_of(*x) < 32;
        KP_PUSH(*values, is_small ? resize_float(c->b, *x, KP_F32) : *x);
    }
}

/* CUDA's printf puts its values in a struct on the stack. */
static bool unpack_values(const call *c, kp_value ***values)
{
    LLVMValueRef pointer = without_casts(LLVMGetOperand(c->instruction, 1));

    if (LLVMIsNull(pointer))
        return true;
    if (!LLVMIsAAllocaInst(pointer))
        return false;

    const layout *type = layout_of(c->im, LLVMGetAllocatedType(pointer));
    if (type->refusal || type->memory_refusal)
        return false;
    kp_value **parts = new_parts(c->im, type->count);
    load_parts(c->im, type, scalar_of(c->im, pointer), LLVMGetAlignment(pointer), 0, parts);
    for (uint32_t i = 0; i < type->count; i++)
        KP_PUSH(*values, parts[i]);
    return true;
}

static kp_value *build_printf(const call *c, LLVMValueRef format, kp_value **values)
{
    kp_value *fits = kp_build_value(c->b, kp_kind_named("kp.printf"), KP_I1, 0,
                                    (uint32_t)kp_array_count(values), values);

    kp_attribute_set_string(kp_op_attributes(kp_value_op(fits)), "format", literal(c, format));
    return fits;
}

/* Prints with the one of the literals that the pointer turns out to be. */
static kp_value *print_with_any(const call *c, LLVMValueRef *formats, kp_value **values)
{
    kp_type generic = kp_type_pointer(KP_SPACE_GENERIC);
    kp_value *fits = kp_build_zero(c->b, KP_I1);

    if (kp_array_count(formats) == 1)
        return build_printf(c, formats[0], values);
    kp_value *given = to_bits(c->b, to_space(c->b, c->arguments[0][0], generic));
    for (size_t i = 0; i < kp_array_count(formats); i++) {
        if (!literal(c, formats[i]))
            continue;
        kp_value *address = to_bits(c->b, to_space(c->b, scalar_of(c->im, formats[i]), generic));
        kp_op *choice = kp_build_if(c->b, kp_build_compare(c->b, KP_EQ, given, address));
        kp_builder_at_end(c->b, kp_op_region(choice, 0));
        kp_build_yield(c->b, VALUES(build_printf(c, formats[i], values)));
        kp_builder_at_end(c->b, kp_op_region(choice, 1));
        kp_build_yield(c->b, VALUES(fits));
        kp_builder_after(c->b, choice);
        fits = kp_op_add_result(choice, KP_I1);
    }
    return fits;
}

/* OpenCL's gives 0, and CUDA's the count of its values. Both give -1 if the buffer is full. */
static void print(const call *c, kp_value **out)
{
    LLVMValueRef *formats = NULL;
    kp_value **values = NULL;

    for (uint32_t i = 1; c->variant == OPENCL_PRINTF && i < c->count; i++)
        add_value(c, &values, LLVMGetOperand(c->instruction, i));
    if (!find_formats(c, LLVMGetOperand(c->instruction, 0), &formats)) {
        refuse(c->im, "the format of printf must be a string literal");
    } else if (c->variant == PACKED_ARGUMENTS && !unpack_values(c, &values)) {
        refuse(c->im, "the values for vprintf must be in a local struct");
    } else {
        uint64_t success =
            c->variant == OPENCL_PRINTF && !c->im->is_nvptx ? 0 : kp_array_count(values);
        kp_value *fits = print_with_any(c, formats, values);
        out[0] = kp_build_select(c->b, fits, kp_build_int(c->b, c->type, success),
                                 kp_build_int(c->b, c->type, UINT64_MAX));
    }
    kp_array_free((void *)formats);
    kp_array_free((void *)values);
}

static void trap(const call *c, kp_value **out)
{
    const char *condition = c->count ? literal(c, LLVMGetOperand(c->instruction, 0)) : NULL;
    char *reason = condition ? kp_format("the assertion '%s' is false", condition) : NULL;
    kp_op *op = kp_build_op(c->b, kp_kind_named("kp.trap"), 0, NULL);

    (void)out;
    kp_attribute_set_string(kp_op_attributes(op), "reason", reason ? reason : c->builtin->op);
    kp_free(reason);
}

/* Our headers and the repairs of a source give a reason, and may give its place. */
static void refuse_as_told(const call *c, kp_value **out)
{
    const char *reason = literal(c, LLVMGetOperand(c->instruction, 0));
    const char *file = literal(c, LLVMGetOperand(c->instruction, 1));

    (void)out;
    if (file)
        kp_builder_set_location(
            c->b, kp_location_make(c->im->ir, file,
                                   (uint32_t)node_number(LLVMGetOperand(c->instruction, 2)),
                                   (uint32_t)node_number(LLVMGetOperand(c->instruction, 3))));
    refuse(c->im, "%s", reason ? reason : "this is not supported");
}

const builtin message_builtins[] = {
    {"__kp_refuse", "vppii", .whole = refuse_as_told},
    {"printf", "ip*", .whole = print, .traits = OPENCL_PRINTF},
    {"vprintf", "ipp", .whole = print, .traits = PACKED_ARGUMENTS},
    {"__printf_alloc __ockl_printf_*", "i*", .op = "AMD's lowered printf is not supported"},
    {"__assertfail __assert_fail", "vp*", .op = "an assertion is false", .whole = trap},
    {"llvm.trap llvm.debugtrap __trap __brkpt", "v", .op = "it reached a trap", .whole = trap},
    {WILD_CALL, "v", .op = "it called through a pointer to no function", .whole = trap},
    {0},
};

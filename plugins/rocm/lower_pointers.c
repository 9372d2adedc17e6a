/* The IR's pointers have 64 bits in every space, and null is zero. The hardware's shared and
 * private pointers are 32-bit offsets, of which zero is a valid one. So wherever a pointer's bits
 * can be seen, it takes the generic form. LLVM also cannot write through a constant pointer. */
#include "compiler.h"

static bool is_offset(kp_type type)
{
    return kp_type_is_pointer(type) &&
           (kp_type_space(type) == KP_SPACE_SHARED || kp_type_space(type) == KP_SPACE_PRIVATE);
}

static kp_value *build_space_cast(kp_builder *b, kp_value *pointer, uint32_t space)
{
    return kp_build_cast(b, kp_kind_named("llvm.addrspacecast"), pointer, kp_type_pointer(space));
}

static bool cast_operand(kp_builder *b, kp_op *op, uint32_t index, uint32_t space)
{
    kp_builder_before(b, op);
    kp_op_set_operand(op, index, build_space_cast(b, kp_op_operand(op, index), space));
    return true;
}

static bool widen_operand(kp_builder *b, kp_op *op, uint32_t index)
{
    return is_offset(kp_value_type(kp_op_operand(op, index))) &&
           cast_operand(b, op, index, KP_SPACE_GENERIC);
}

static bool widen_result(kp_builder *b, kp_op *op)
{
    kp_value *result = kp_op_result(op, 0);

    if (!is_offset(kp_value_type(result)))
        return false;
    kp_builder_after(b, op);
    kp_value *narrow = build_space_cast(b, result, kp_type_space(kp_value_type(result)));
    kp_value_replace_uses(result, narrow);
    kp_op_set_operand(kp_value_op(narrow), 0, result);
    kp_value_set_type(result, kp_type_pointer(KP_SPACE_GENERIC));
    return true;
}

static bool lower_write(kp_builder *b, kp_op *op, uint32_t pointer)
{
    bool changed = kp_op_result_count(op) > 0 && widen_result(b, op);

    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        if (i != pointer)
            changed |= widen_operand(b, op, i);
        else if (kp_type_space(kp_value_type(kp_op_operand(op, i))) == KP_SPACE_CONSTANT)
            changed |= cast_operand(b, op, i, KP_SPACE_GLOBAL);
    }
    return changed;
}

static bool lower_op(kp_op *op, void *data)
{
    kp_builder *b = data;

    if (kp_op_is(op, "llvm.store"))
        return lower_write(b, op, 1);
    if (kp_op_is(op, "llvm.atomicrmw") || kp_op_is(op, "kp.compare_exchange"))
        return lower_write(b, op, 0);
    if (kp_op_is(op, "llvm.ptrtoint"))
        return widen_operand(b, op, 0);
    if (kp_op_is(op, "llvm.inttoptr") || kp_op_is(op, "llvm.mlir.zero") ||
        kp_op_is(op, "llvm.load") || kp_op_is(op, "kp.argument"))
        return widen_result(b, op);
    return false;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));

    (void)step;
    return kp_region_walk(kp_op_region(function, 0), lower_op, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass rocm_pass_lower_pointers = {
    .size = sizeof(kp_pass),
    .name = "lower-pointers",
    .summary = "Make shared and private pointers generic where their bits can be seen",
    .run_function = run,
    .phase = "lower",
    .backend = "rocm",
};

/* Turns masked accesses to shared memory into plain ones and a blend, where masks are slow. One
 * host thread owns that memory, so writing back what a lane that is off would leave is safe. */
#include "../math-common/formula.h"
#include "compiler.h"
#include "program.h"

typedef struct blender {
    kp_builder *b;
    bool masks_word_loads; /* in one instruction */
} blender;

/* With a lane on, the others lie within the scratch's margins. With none, the address may be wild.
 */
static kp_value *safe_pointer(kp_builder *b, kp_value *pointer, kp_value *mask)
{
    kp_value *bits = CAST("kp.mask_bits", mask, KP_I64);
    kp_op *margin = kp_build_op(b, KP_KIND_FOREIGN, 0, NULL);

    kp_op_set_symbol(margin, CPU_SCRATCH_OP);
    kp_value *spare = kp_op_add_result(margin, kp_value_type(pointer));
    return SELECT(kp_build_compare(b, KP_NE, bits, kp_build_zero(b, KP_I64)), pointer, spare);
}

static bool blend(kp_op *op, void *data)
{
    const blender *l = data;
    kp_builder *b = l->b;
    bool stores = kp_op_is(op, "kp.masked_store");

    if (!stores && !kp_op_is(op, "kp.masked_load"))
        return false;

    kp_value *pointer = kp_op_operand(op, stores);
    kp_value *mask = kp_op_operand(op, stores + 1U);
    kp_type type = kp_value_type(stores ? kp_op_operand(op, 0) : kp_op_result(op, 0));
    if (kp_type_space(kp_value_type(pointer)) != KP_SPACE_SHARED ||
        kp_type_bytes(type) > CPU_SCRATCH_MARGIN ||
        (!stores && l->masks_word_loads && kp_type_bits(type) >= 32))
        return false;

    kp_builder_before(b, op);
    pointer = safe_pointer(b, pointer, mask);
    kp_value *old = kp_build_load(b, type, pointer, kp_op_immediate(op));
    if (!stores) {
        kp_op_replace(op, SELECT(mask, old, kp_build_zero(b, type)));
        return true;
    }
    /* Or LLVM makes a masked store of it again. */
    kp_op_set_flags(kp_value_op(old), KP_FLAG_VOLATILE);
    kp_build_store(b, SELECT(mask, kp_op_operand(op, 0), old), pointer, kp_op_immediate(op));
    kp_op_erase(op);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    const kp_target *target = kp_step_target(step);

    if (!target || (target->features & KP_FEATURE_CHEAP_MASKS))
        return KP_UNCHANGED;

    blender l = {kp_builder_create(kp_op_ir(function)), target->vector_bits >= 256};
    if (!kp_region_walk(kp_op_region(function, 0), blend, &l))
        return KP_UNCHANGED;
    kp_attribute_set_int(kp_op_attributes(function), CPU_SCRATCH_BYTES, CPU_SCRATCH_MARGIN);
    return KP_CHANGED;
}

const kp_pass cpu_pass_blend_shared = {
    .size = sizeof(kp_pass),
    .name = "cpu-blend-shared",
    .summary = "Replaces masked accesses to shared memory by blends, where masks are slow",
    .run_function = run,
    .phase = "lower",
    .backend = "cpu",
};

/* LLVM takes a value for uniform only if its operands are. Where the core's analysis knows more,
 * this moves the value to a scalar register, and so all that is computed from such values. */
#include "compiler.h"

typedef struct keeping {
    kp_builder *b;
    const kp_uniformity *uniformity;
    kp_op **found;
} keeping;

static bool find(kp_op *op, void *data)
{
    keeping *k = data;

    if (kp_op_result_count(op) != 1 || kp_op_region_count(op) ||
        !rocm_is_scalar(kp_value_type(kp_op_result(op, 0))) ||
        !kp_is_uniform(k->uniformity, kp_op_result(op, 0)))
        return false;
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        if (!kp_is_uniform(k->uniformity, kp_op_operand(op, i))) {
            KP_PUSH(k->found, op);
            return true;
        }
    }
    return false;
}

static void keep(kp_builder *b, kp_op *op)
{
    kp_value *value = kp_op_result(op, 0);

    kp_builder_after(b, op);
    kp_value *scalar = kp_build_value(b, KP_KIND_FOREIGN, kp_value_type(value), 0, 0, NULL);
    kp_op_set_symbol(kp_value_op(scalar), ROCM_FIRST_LANE_OP);
    kp_value_replace_uses(value, scalar);
    kp_op_add_operand(kp_value_op(scalar), value);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    keeping k = {kp_builder_create(kp_op_ir(function)), kp_step_uniformity(step, function), NULL};
    bool changed = kp_region_walk(kp_op_region(function, 0), find, &k);

    for (size_t i = 0; i < kp_array_count((void *)k.found); i++)
        keep(k.b, k.found[i]);
    kp_array_free((void *)k.found);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass rocm_pass_keep_scalars = {
    .size = sizeof(kp_pass),
    .name = "keep-scalars",
    .summary = "Move values that only the core knows to be uniform to scalar registers",
    .run_function = run,
    .phase = "legalize",
    .after = "uniform-barriers",
    .backend = "rocm",
};

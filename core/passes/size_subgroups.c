/* Answers a kernel that asks for the native subgroup, early enough for loops to unroll. */
#include "matrix/matrix.h"
#include "passes/passes.h"

static bool answer(kp_op *op, void *step)
{
    if (op->kind != KP_OP_NATIVE_SUBGROUP)
        return false;

    kp_builder b = kp_before(op);
    kp_attribute_set_unit(&kp_op_function(op)->attributes, "kp.native_subgroup");
    kp_op_replace(op, kp_build_int(&b, KP_I32, kp_target_matrix_lanes(kp_step_target(step))));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    return kp_changed_if(kp_op_is_kernel(function) &&
                         kp_region_walk(function->regions[0], answer, step));
}

const kp_pass kp_pass_size_subgroups = {
    .size = sizeof(kp_pass),
    .name = "size-subgroups",
    .summary = "Fix how many threads hold a matrix in a kernel that asks for the native subgroup",
    .run_function = run,
};

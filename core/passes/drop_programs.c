/* Marks the end of what a pipeline does to programs: the passes after it see only kernels. */
#include "passes/passes.h"

static bool refuse_host_op(kp_op *op, void *step)
{
    return kp_has_trait(op, KP_TRAIT_HOST) &&
           kp_step_refuse(step, op, "'%s' cannot run in a kernel", kp_op_name(op));
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    if (!kp_op_is_program(function))
        return kp_region_walk(function->regions[0], refuse_host_op, step) ? KP_FAILED
                                                                          : KP_UNCHANGED;
    kp_op_erase(function);
    return KP_CHANGED;
}

const kp_pass kp_pass_drop_programs = {
    .size = sizeof(kp_pass),
    .name = "drop-programs",
    .summary = "Removes the programs, which run on the host as the passes before have left them",
    .run_function = run,
};

/* The math library's functions branch, which costs lanes far more than it does one thread. */
#include "../math-common/functions.h"
#include "compiler.h"
#include "target.h"

/* The core's power goes through f64, and so is exact where the result is a small integer. */
static bool shorten(kp_op *op, void *b)
{
    return !kp_op_is(op, "math.powf") && math_shorten_function(b, op, MATH_FUSES | MATH_CLOSE_EXP2);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));

    return cpu_fuses(kp_step_target(step)) && kp_region_walk(kp_op_region(function, 0), shorten, b)
               ? KP_CHANGED
               : KP_UNCHANGED;
}

const kp_pass cpu_pass_shorten_functions = {
    .size = sizeof(kp_pass),
    .name = "cpu-shorten-functions",
    .summary = "Gives common math functions sequences with no branch for usual operands",
    .run_function = run,
    .phase = "legalize",
    .before = "legalize",
    .backend = "cpu",
};

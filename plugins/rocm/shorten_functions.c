/* Gives common math functions short sequences, where the math library's take several times as long.
 */
#include "../math-common/functions.h"
#include "compiler.h"

static bool shorten(kp_op *op, void *b)
{
    return math_shorten_function(b, op, MATH_APPROXIMATES | MATH_FUSES | MATH_CLOSE_EXP2);
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));

    (void)step;
    return kp_region_walk(kp_op_region(function, 0), shorten, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass rocm_pass_shorten_functions = {
    .size = sizeof(kp_pass),
    .name = "shorten-functions",
    .summary = "Give common math functions sequences that suit a GPU",
    .run_function = run,
    .phase = "legalize",
    .before = "legalize",
    .backend = "rocm",
};

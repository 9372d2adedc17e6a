/* Gives common math functions short sequences, where the math library's take several times as long.
 */
#include "../../math-common/functions.h"
#include "../compiler.h"
#include "doubles.h"

typedef struct lowering {
    kp_builder *b;
    uint32_t traits; /* MATH_* */
} lowering;

static bool lower_op(kp_op *op, void *data)
{
    const lowering *l = data;

    if (!(l->traits & MATH_FUSES) || !kp_op_is(op, "math.log") ||
        kp_value_type(kp_op_result(op, 0)) != KP_F64)
        return math_shorten_function(l->b, op, l->traits);
    kp_builder_before(l->b, op);
    kp_op_replace(op, vulkan_logarithm_of_double(l->b, kp_op_operand(op, 0)));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    uint64_t features = vulkan_traits_of(kp_step_target(step)).features;
    lowering l = {kp_builder_create(kp_op_ir(function)),
                  MATH_APPROXIMATES | (features & VULKAN_FEATURE(FUSED_FMA) ? MATH_FUSES : 0) |
                      (features & VULKAN_FEATURE(NATIVE_MATH) ? MATH_CLOSE_EXP2 : 0)};

    return kp_region_walk(kp_op_region(function, 0), lower_op, &l) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass vulkan_pass_lower_functions = {
    .size = sizeof(kp_pass),
    .name = "vulkan-lower-functions",
    .summary = "Gives common math functions sequences that suit a GPU",
    .run_function = run,
    .phase = "legalize",
    .before = "legalize",
    .backend = "vulkan",
};

/* Gives common math functions short sequences, where the math library's take several times as long.
 */
#include "../../gpu-common/functions.h"
#include "../compiler.h"
#include "doubles.h"

typedef struct lowering {
    kp_builder *b;
    uint32_t traits; /* GPU_* */
} lowering;

static bool lower_op(kp_op *op, void *data)
{
    const lowering *l = data;

    if (!(l->traits & GPU_FUSES) || !kp_op_is(op, "math.log") ||
        kp_value_type(kp_op_result(op, 0)) != KP_F64)
        return gpu_shorten_function(l->b, op, l->traits);
    kp_builder_before(l->b, op);
    kp_op_replace(op, vulkan_logarithm_of_double(l->b, kp_op_operand(op, 0)));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    uint64_t features = vulkan_traits_of(kp_step_target(step)).features;
    lowering l = {kp_builder_create(kp_op_ir(function)),
                  (features & VULKAN_FEATURE(FUSED_FMA) ? GPU_FUSES : 0) |
                      (features & VULKAN_FEATURE(NATIVE_MATH) ? GPU_NATIVE_MATH : 0)};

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

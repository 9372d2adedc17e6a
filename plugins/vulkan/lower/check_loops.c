/* Turns a driver's silent limit on loops into an error.
 *
 * Older lavapipe counts the iterations of all of a subgroup's loops together, and once it has
 * counted 65,535, it leaves every loop after one. So a last loop of known length tells whether any
 * was cut off, those that later passes add included. */
#include "../compiler.h"

/* More than vulkan-repeat-loops fits in one iteration. */
enum { PROBE_TRIPS = 6 };

static bool may_loop(kp_op *op, void *data)
{
    static const char *const names[] = {"scf.while", "scf.for", "llvm.atomicrmw", "arith.remf",
                                        "func.call"};

    (void)data;
    for (size_t i = 0; i < KP_COUNT_OF(names); i++) {
        if (kp_op_is(op, names[i]))
            return true;
    }
    return false;
}

/* Counts the bits of a number whose top bit alone is known, which no optimiser does ahead. */
static kp_value *build_probe(kp_builder *b)
{
    uint32_t top = 1U << (PROBE_TRIPS - 1);
    kp_value *any = kp_build_value(b, kp_kind_named("kp.block_id"), KP_I32, 0, 0, NULL);
    kp_value *low = kp_build_binary_int(b, kp_kind_named("arith.andi"), any, top - 1);
    kp_value *state[] = {kp_build_binary_int(b, kp_kind_named("arith.ori"), low, top),
                         kp_build_zero(b, KP_I32)};
    kp_op *loop = kp_build_while(b, 2, state);

    kp_builder_at_end(b, kp_op_region(loop, 0));
    state[0] = kp_region_argument(kp_op_region(loop, 0), 0);
    state[1] = kp_region_argument(kp_op_region(loop, 0), 1);
    kp_build_condition(b, kp_build_compare_int(b, KP_NE, state[0], 0), 2, state);

    kp_region *body = kp_op_region(loop, 1);
    kp_builder_at_end(b, body);
    state[0] = kp_build_binary_int(b, kp_kind_named("arith.shrui"), kp_region_argument(body, 0), 1);
    state[1] = kp_build_binary_int(b, kp_kind_named("arith.addi"), kp_region_argument(body, 1), 1);
    kp_build_yield(b, 2, state);
    kp_builder_after(b, loop);
    return kp_op_result(loop, 1);
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    vulkan_traits traits = vulkan_traits_of(kp_step_target(step));
    kp_region *body = kp_op_region(kernel, 0);

    if (!VULKAN_HAS(&traits, CUTS_LOOPS) || !kp_op_is_kernel(kernel) ||
        !kp_region_walk(body, may_loop, NULL))
        return KP_UNCHANGED;

    kp_builder *b = kp_builder_create(kp_op_ir(kernel));
    kp_builder_before(b, kp_region_last(body));
    kp_builder_set_location(b, kp_op_location(kernel));
    kp_build_when(b, kp_build_compare_int(b, KP_NE, build_probe(b), PROBE_TRIPS));
    kp_op *trap = kp_build_op(b, kp_kind_named("kp.trap"), 0, NULL);
    kp_attribute_set_string(kp_op_attributes(trap), "reason",
                            "the kernel's loops ran past this driver's limit of 65,535 iterations, "
                            "which lavapipe 26 does not have");
    return KP_CHANGED;
}

const kp_pass vulkan_pass_check_loops = {
    .size = sizeof(kp_pass),
    .name = "vulkan-check-loops",
    .summary = "Reports loops that the driver has cut short",
    .run_function = run,
    .phase = "legalize",
    .before = "legalize",
    .backend = "vulkan",
};

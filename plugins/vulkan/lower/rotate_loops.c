/* Older lavapipe keeps a lane's values after it has left a loop only if the loop carries them. It
 * works the others out again on each trip, from loads that give zero for such a lane. So a test
 * that touches memory moves into the body, and the loop carries all that it gives. */
#include "../compiler.h"

/* Moves all but the terminator, whose operands are then what the region gives. */
static const kp_op *splice(kp_builder *b, kp_region *region, kp_value *const *arguments)
{
    for (uint32_t i = 0; i < kp_region_argument_count(region); i++)
        kp_value_replace_uses(kp_region_argument(region, i), arguments[i]);
    while (kp_region_first(region) != kp_region_last(region))
        kp_build_move(b, kp_region_first(region));
    return kp_region_last(region);
}

static void enter_region(kp_builder *b, kp_region *region, kp_value **state)
{
    kp_builder_at_end(b, region);
    for (uint32_t i = 0; i < kp_region_argument_count(region); i++)
        state[i] = kp_region_argument(region, i);
}

static void build_body_if_any(kp_builder *b, kp_op *loop, kp_value **state, kp_value **carried)
{
    uint32_t count = kp_op_operand_count(loop);
    kp_op *branch = kp_build_if(b, state[0]);

    kp_builder_at_end(b, kp_op_region(branch, 1));
    kp_build_yield(b, count, carried);
    kp_builder_at_end(b, kp_op_region(branch, 0));
    const kp_op *yield = splice(b, kp_op_region(loop, 1), state + 1);
    for (uint32_t i = 0; i < count; i++)
        carried[i] = kp_op_operand(yield, i);
    kp_build_yield(b, count, carried);
    for (uint32_t i = 0; i < count; i++)
        carried[i] = kp_op_add_result(branch, kp_value_type(carried[i]));
    kp_builder_after(b, branch);
}

/* All threads leave a loop with a barrier together. */
static bool rotate(kp_op *loop, void *b)
{
    uint32_t effects = 0;

    if (!kp_op_is(loop, "scf.while") || (kp_op_effects(loop) & KP_EFFECT_BARRIER))
        return false;
    for (const kp_op *op = kp_region_first(kp_op_region(loop, 0)); op; op = kp_op_next(op))
        effects |= kp_op_effects(op);
    if (!(effects & (KP_EFFECT_READS | KP_EFFECT_CONVERGENT)))
        return false;

    /* Whether to go on, the loop's results, then what it carried. */
    uint32_t given = 1 + kp_op_result_count(loop);
    uint32_t count = given + kp_op_operand_count(loop);
    kp_value **state = (kp_value **)kp_allocate(count, sizeof(kp_value *));
    kp_builder_before(b, loop);
    state[0] = kp_build_int(b, KP_I1, 1);
    for (uint32_t i = 1; i < count; i++)
        state[i] = i < given ? kp_build_undefined(b, kp_value_type(kp_op_result(loop, i - 1)))
                             : kp_op_operand(loop, i - given);

    kp_op *rotated = kp_build_while(b, count, state);
    enter_region(b, kp_op_region(rotated, 0), state);
    kp_build_condition(b, state[0], count, state);
    enter_region(b, kp_op_region(rotated, 1), state);
    const kp_op *test = splice(b, kp_op_region(loop, 0), state + given);
    for (uint32_t i = 0; i < given; i++)
        state[i] = kp_op_operand(test, i);
    build_body_if_any(b, loop, state, state + given);
    kp_build_yield(b, count, state);

    for (uint32_t i = 1; i < given; i++)
        kp_value_replace_uses(kp_op_result(loop, i - 1), kp_op_result(rotated, i));
    kp_op_erase(loop);
    kp_free((void *)state);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    vulkan_traits traits = vulkan_traits_of(kp_step_target(step));

    if (!VULKAN_HAS(&traits, OLD_LAVAPIPE))
        return KP_UNCHANGED;
    kp_builder *b = kp_builder_create(kp_op_ir(function));
    return kp_region_walk(kp_op_region(function, 0), rotate, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass vulkan_pass_rotate_loops = {
    .size = sizeof(kp_pass),
    .name = "vulkan-rotate-loops",
    .summary = "Makes loops carry their results, where the driver loses those of lanes that leave",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};

/* On a driver that allows a kernel only so many iterations, makes each iteration of a short
 * innermost loop do several trips.
 *
 * The test moves to the end of a trip, and the loop keeps one exit. So a loop that is cut off still
 * gives the values of some trip, and the kernel gets as far as vulkan-check-loops's report. */
#include "../compiler.h"

enum { MOST_TRIPS = 4, MOST_OPS = 96 };

typedef struct repeater {
    kp_builder *b;
    const kp_op *loop;
    uint32_t count;   /* of the operands of its scf.condition */
    kp_value **state; /* those operands: whether to go on, then the loop's results */
} repeater;

static bool add_size(kp_op *op, void *data)
{
    uint32_t *size = data;

    *size += !kp_op_is(op, "arith.constant");
    return kp_op_is(op, "scf.while") || kp_op_is(op, "kp.private");
}

static uint32_t trips_for(const kp_op *loop)
{
    uint32_t size = 0;

    if (kp_op_effects(loop) & KP_EFFECT_BARRIER ||
        kp_region_walk(kp_op_region(loop, 0), add_size, &size) ||
        kp_region_walk(kp_op_region(loop, 1), add_size, &size))
        return 1;
    return MOST_OPS / size < MOST_TRIPS ? MOST_OPS / size : MOST_TRIPS;
}

/* Copies the region for these arguments. `results`, which may overlap them, gets what it yields. */
static void copy_region(kp_builder *b, const kp_region *region, kp_value *const *arguments,
                        kp_value **results)
{
    kp_map *values = kp_map_create();
    const kp_op *last = kp_region_last(region);

    for (uint32_t i = 0; i < kp_region_argument_count(region); i++)
        kp_map_set(values, kp_region_argument(region, i), arguments[i]);
    for (const kp_op *op = kp_region_first(region); op != last; op = kp_op_next(op))
        kp_build_clone(b, op, values);
    for (uint32_t i = 0; i < kp_op_operand_count(last); i++) {
        kp_value *copy = kp_map_get(values, kp_op_operand(last, i));
        results[i] = copy ? copy : kp_op_operand(last, i);
    }
    kp_map_free(values);
}

static void build_trip(repeater *r)
{
    copy_region(r->b, kp_op_region(r->loop, 1), r->state + 1, r->state);
    copy_region(r->b, kp_op_region(r->loop, 0), r->state, r->state);
}

static void build_trip_if_any(repeater *r)
{
    kp_op *branch = kp_build_if(r->b, r->state[0]);

    kp_builder_at_end(r->b, kp_op_region(branch, 1));
    kp_build_yield(r->b, r->count, r->state);
    kp_builder_at_end(r->b, kp_op_region(branch, 0));
    build_trip(r);
    kp_build_yield(r->b, r->count, r->state);
    for (uint32_t i = 0; i < r->count; i++)
        r->state[i] = kp_op_add_result(branch, kp_value_type(r->state[i]));
    kp_builder_after(r->b, branch);
}

static void enter_region(repeater *r, kp_region *region)
{
    kp_builder_at_end(r->b, region);
    for (uint32_t i = 0; i < r->count; i++)
        r->state[i] = kp_region_argument(region, i);
}

static bool repeat(kp_op *loop, void *data)
{
    uint32_t trips = kp_op_is(loop, "scf.while") ? trips_for(loop) : 1;

    if (trips < 2)
        return false;
    repeater r = {data, loop, kp_op_result_count(loop) + 1, NULL};
    r.state = (kp_value **)kp_allocate(r.count + kp_op_operand_count(loop), sizeof(kp_value *));
    for (uint32_t i = 0; i < kp_op_operand_count(loop); i++)
        r.state[i] = kp_op_operand(loop, i);
    kp_builder_before(r.b, loop);
    copy_region(r.b, kp_op_region(loop, 0), r.state, r.state);

    kp_op *repeated = kp_build_while(r.b, r.count, r.state);
    enter_region(&r, kp_op_region(repeated, 0));
    kp_build_condition(r.b, r.state[0], r.count, r.state);
    enter_region(&r, kp_op_region(repeated, 1));
    build_trip(&r);
    while (--trips > 0)
        build_trip_if_any(&r);
    kp_build_yield(r.b, r.count, r.state);

    for (uint32_t i = 1; i < r.count; i++)
        kp_value_replace_uses(kp_op_result(loop, i - 1), kp_op_result(repeated, i));
    kp_op_erase(loop);
    kp_free((void *)r.state);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    vulkan_traits traits = vulkan_traits_of(kp_step_target(step));

    if (!VULKAN_HAS(&traits, CUTS_LOOPS))
        return KP_UNCHANGED;
    kp_builder *b = kp_builder_create(kp_op_ir(function));
    return kp_region_walk(kp_op_region(function, 0), repeat, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass vulkan_pass_repeat_loops = {
    .size = sizeof(kp_pass),
    .name = "vulkan-repeat-loops",
    .summary = "Fits several trips of a short loop in one, where the driver limits iterations",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};

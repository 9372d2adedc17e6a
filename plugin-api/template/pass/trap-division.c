/* A plugin that only adds a pass, to every backend's pipeline. An integer division by zero gives
 * any value; with this plugin it fails the launch, and names the line. */
#include <kernpipe/plugin.h>

static bool guard_division(kp_op *op, void *data)
{
    kp_step *step = data;
    uint64_t constant;

    if (!kp_op_is(op, "arith.divsi") && !kp_op_is(op, "arith.divui") &&
        !kp_op_is(op, "arith.remsi") && !kp_op_is(op, "arith.remui"))
        return false;

    kp_value *divisor = kp_op_operand(op, 1);
    if (kp_type_lanes(kp_value_type(divisor)) || (kp_value_as_uint(divisor, &constant) && constant))
        return false;

    kp_builder *b = kp_builder_create(kp_op_ir(op));
    kp_builder_before(b, op);
    kp_build_when(b, kp_build_compare_int(b, KP_EQ, divisor, 0));
    kp_op *trap = kp_build_op(b, kp_kind_named("kp.trap"), 0, NULL);
    kp_attribute_set_string(kp_op_attributes(trap), "reason", kp_step_option(step, "reason"));
    return true;
}

static kp_outcome guard_divisions(kp_step *step, kp_op *function)
{
    bool changed = kp_region_walk(kp_op_region(function, 0), guard_division, step);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

static const kp_pass pass = {
    .size = sizeof pass,
    .name = "trap-division",
    .summary = "Fails a launch that divides an integer by zero",
    .run_function = guard_divisions,
    .options = (const char *const[]){"reason=division by zero", NULL},
    /* Later passes may run a division where the source would not. */
    .phase = "simplify",
    .after = "inline",
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "trap-division",
    .version = "1.0",
    .passes = (const kp_pass *const[]){&pass, NULL},
};

KP_PLUGIN_ENTRY(plugin)

/* A plugin whose pass is wrong on purpose, in the way that its option names. */
#include <kernpipe/plugin.h>

#include <string.h>

/* Subtraction does not commute. */
static bool swap_operands(kp_op *op, void *data)
{
    (void)data;
    if (!kp_op_is(op, "arith.subi") && !kp_op_is(op, "arith.subf"))
        return false;
    kp_value *first = kp_op_operand(op, 0);
    kp_op_set_operand(op, 0, kp_op_operand(op, 1));
    kp_op_set_operand(op, 1, first);
    return true;
}

static bool double_scale(kp_op *op, void *data)
{
    (void)data;
    if (!kp_op_is(op, "llvm.getelementptr"))
        return false;
    kp_op_set_immediate(op, 2 * kp_op_immediate(op));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    bool swaps = strcmp(kp_step_option(step, "fault"), "swap") == 0;

    kp_region_walk(kp_op_region(function, 0), swaps ? swap_operands : double_scale, NULL);
    /* It does not even own up. */
    return KP_UNCHANGED;
}

static const kp_pass pass = {
    .size = sizeof pass,
    .name = "wrong",
    .summary = "Breaks kernels",
    .run_function = run,
    .options = (const char *const[]){"fault=swap", NULL},
    .phase = "optimize",
};

static const kp_plugin plugin = {
    .size = sizeof plugin,
    .abi = KP_PLUGIN_ABI,
    .name = "wrong",
    .passes = (const kp_pass *const[]){&pass, NULL},
};

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}

/* LLVM takes a path that divides by zero to be unreachable, while ours gives any value. The core
 * may also have moved a division above the test of its divisor. */
#include "compiler.h"

typedef struct guard {
    kp_builder *b;
    const kp_ranges *ranges;
} guard;

static bool guard_divisor(kp_op *op, void *data)
{
    const guard *g = data;
    uint64_t low;
    uint64_t high;

    if (!kp_op_is(op, "arith.divsi") && !kp_op_is(op, "arith.divui") &&
        !kp_op_is(op, "arith.remsi") && !kp_op_is(op, "arith.remui"))
        return false;
    kp_value *divisor = kp_op_operand(op, 1);
    kp_range_unsigned(g->ranges, divisor, &low, &high);
    if (low > 0)
        return false;

    kp_builder_before(g->b, op);
    kp_op_set_operand(op, 1, kp_build_binary_int(g->b, kp_kind_named("arith.maxui"), divisor, 1));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    guard g = {kp_builder_create(kp_op_ir(function)), kp_step_ranges(step, function)};
    return kp_region_walk(kp_op_region(function, 0), guard_divisor, &g) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass rocm_pass_guard_division = {
    .size = sizeof(kp_pass),
    .name = "guard-division",
    .summary = "Replace an integer divisor of zero by one",
    .run_function = run,
    .phase = "lower",
    .backend = "rocm",
};

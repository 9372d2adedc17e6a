/* ldexp and frexp have no op, but the hardware has both. This takes their calls before `inline`
 * would resolve them from the math library. */
#include "compiler.h"

#include <string.h>

/* A call with other types is left for the library to refuse. */
static bool calls(const kp_op *op, const char *function)
{
    kp_type type = kp_value_type(kp_op_result(op, 0));
    char *name = kp_format("kp.math.%s.f%u", function, kp_type_bits(type));
    bool is_named = strcmp(kp_op_symbol(op), name) == 0;

    kp_free(name);
    return is_named && (type == KP_F32 || type == KP_F64) &&
           kp_value_type(kp_op_operand(op, 0)) == type &&
           !kp_region_first(kp_op_region(kp_ir_find(kp_op_ir(op), kp_op_symbol(op)), 0));
}

static bool match(kp_op *op, void *data)
{
    kp_builder *b = data;

    if (!kp_op_is(op, "func.call") || kp_op_operand_count(op) != 2 || kp_op_result_count(op) != 1)
        return false;

    kp_type second = kp_value_type(kp_op_operand(op, 1));
    kp_builder_before(b, op);
    if (second == KP_I32 && calls(op, "ldexp")) {
        kp_op_replace(op, rocm_build_op(b, ROCM_LDEXP_OP, op, 0));
        return true;
    }
    if (!kp_type_is_pointer(second) || kp_type_lanes(second) || !calls(op, "frexp"))
        return false;
    kp_build_store(b, rocm_build_op(b, ROCM_EXPONENT_OP, op, 0), kp_op_operand(op, 1), 0);
    kp_op_replace(op, rocm_build_op(b, ROCM_MANTISSA_OP, op, 0));
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_builder *b = kp_builder_create(kp_op_ir(function));

    (void)step;
    return kp_region_walk(kp_op_region(function, 0), match, b) ? KP_CHANGED : KP_UNCHANGED;
}

const kp_pass rocm_pass_match_exponents = {
    .size = sizeof(kp_pass),
    .name = "match-exponents",
    .summary = "Use the hardware's ldexp and frexp",
    .run_function = run,
    .phase = "simplify",
    .before = "inline",
    .backend = "rocm",
};

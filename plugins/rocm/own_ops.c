/* Builds the backend's own ops, and checks them: the verifier does not know them, and IR text may
 * hold any. */
#include "compiler.h"

#include <string.h>

enum { MOVES = 1, GIVES_WORD = 2, TAKES_WORD = 4 };

static const struct {
    const char *name;
    uint32_t traits;
} own_ops[] = {
    {ROCM_DPP_OP, MOVES},
    {ROCM_DPP_SHIFT_OP, MOVES},
    {ROCM_OTHER_ROW_OP, MOVES},
    {ROCM_SWIZZLE_OP, MOVES},
    {ROCM_READ_LANE_OP, MOVES | TAKES_WORD},
    {ROCM_LDEXP_OP, TAKES_WORD},
    {ROCM_MANTISSA_OP, 0},
    {ROCM_EXPONENT_OP, GIVES_WORD},
};

static bool find_traits(const char *name, uint32_t *traits)
{
    for (size_t i = 0; i < KP_COUNT_OF(own_ops); i++) {
        *traits = own_ops[i].traits;
        if (strcmp(name, own_ops[i].name) == 0)
            return true;
    }
    return false;
}

kp_value *rocm_build_op(kp_builder *b, const char *name, const kp_op *like, uint64_t immediate)
{
    kp_value *operands[] = {kp_op_operand(like, 0), kp_op_operand(like, 1)};
    uint32_t traits;

    find_traits(name, &traits);
    kp_type type = traits & GIVES_WORD ? KP_I32 : kp_value_type(operands[0]);
    kp_value *result =
        kp_build_value(b, KP_KIND_FOREIGN, type, immediate, traits & TAKES_WORD ? 2 : 1, operands);
    kp_op_set_symbol(kp_value_op(result), name);
    return result;
}

static bool is_well_formed(const kp_op *op, uint32_t traits)
{
    if (kp_op_operand_count(op) != (traits & TAKES_WORD ? 2 : 1) || kp_op_result_count(op) != 1 ||
        kp_op_region_count(op) != 0)
        return false;

    kp_type type = kp_value_type(kp_op_operand(op, 0));
    return (type == KP_F32 || type == (traits & MOVES ? KP_I32 : KP_F64)) &&
           kp_value_type(kp_op_result(op, 0)) == (traits & GIVES_WORD ? KP_I32 : type) &&
           (!(traits & TAKES_WORD) || kp_value_type(kp_op_operand(op, 1)) == KP_I32);
}

static bool refuse_malformed(kp_op *op, void *error)
{
    uint32_t traits;

    if (kp_op_kind(op) != KP_KIND_FOREIGN || !find_traits(kp_op_name(op), &traits) ||
        is_well_formed(op, traits))
        return false;
    kp_op_fail(op, error, KP_ERROR_INVALID, "'%s' has the wrong operands or results",
               kp_op_name(op));
    return true;
}

kp_status rocm_check_own_ops(const kp_op *kernel, kp_error **error)
{
    bool refused = kp_region_walk(kp_op_region(kernel, 0), refuse_malformed, (void *)error);
    return refused ? KP_ERROR_INVALID : KP_OK;
}

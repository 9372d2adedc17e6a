/* Builds the backend's own ops, and checks them: the verifier does not know them, and IR text may
 * hold any. */
#include "compiler.h"

#include <string.h>

static const char *const moves[] = {ROCM_DPP_OP,
                                    ROCM_DPP_SHIFT_OP,
                                    ROCM_OTHER_ROW_OP,
                                    ROCM_SWIZZLE_OP,
                                    ROCM_READ_LANE_OP,
                                    ROCM_FIRST_LANE_OP,
                                    NULL};

static uint32_t operand_count(const char *name)
{
    return strcmp(name, ROCM_READ_LANE_OP) == 0 ? 2 : 1;
}

kp_value *rocm_build_op(kp_builder *b, const char *name, const kp_op *shuffle, uint64_t immediate)
{
    kp_value *operands[] = {kp_op_operand(shuffle, 0), kp_op_operand(shuffle, 1)};
    kp_value *result = kp_build_value(b, KP_KIND_FOREIGN, kp_value_type(operands[0]), immediate,
                                      operand_count(name), operands);

    kp_op_set_symbol(kp_value_op(result), name);
    return result;
}

bool rocm_is_scalar(kp_type type)
{
    return !kp_type_lanes(type) &&
           (kp_type_is_int(type) || kp_type_is_float(type) || kp_type_is_pointer(type));
}

static bool is_move(const kp_op *op)
{
    for (const char *const *name = moves; *name; name++) {
        if (kp_op_is(op, *name))
            return true;
    }
    return false;
}

static bool is_well_formed(const kp_op *op)
{
    uint32_t count = operand_count(kp_op_name(op));

    if (kp_op_operand_count(op) != count || kp_op_result_count(op) != 1 ||
        kp_op_region_count(op) != 0)
        return false;

    kp_type type = kp_value_type(kp_op_operand(op, 0));
    bool is_moved =
        kp_op_is(op, ROCM_FIRST_LANE_OP) ? rocm_is_scalar(type) : type == KP_F32 || type == KP_I32;
    return is_moved && kp_value_type(kp_op_result(op, 0)) == type &&
           (count == 1 || kp_value_type(kp_op_operand(op, 1)) == KP_I32);
}

static bool refuse_malformed(kp_op *op, void *error)
{
    if (kp_op_kind(op) != KP_KIND_FOREIGN || !is_move(op) || is_well_formed(op))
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

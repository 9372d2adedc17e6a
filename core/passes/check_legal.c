/* Refuses a module that still holds an op or a type that the target does not take. */
#include "expand/expand.h"
#include "passes/passes.h"

#include <inttypes.h>

/* What the target would need to take the type, or NULL if it does. */
static const char *missing_for(const kp_expansion *e, kp_type type)
{
    kp_type element = kp_type_element(type);

    if (!e->target)
        return NULL;
    if (element == KP_F64 && !kp_has_feature(e, KP_FEATURE_F64))
        return "double precision (f64)";
    if (element == KP_F16 && !kp_has_feature(e, KP_FEATURE_F16))
        return "half precision (f16)";
    if (element == KP_BF16 && !kp_has_feature(e, KP_FEATURE_BF16))
        return "bfloat16 (bf16)";
    return kp_type_lanes(type) && !e->target->vector_bits ? "vector types" : NULL;
}

/* Looks at uses only: a constant or an argument has often lost its line, or never had one. */
static const char *missing_type(const kp_expansion *e, const kp_op *op)
{
    const char *missing = NULL;

    for (uint32_t i = 0; !missing && i < op->operand_count; i++)
        missing = missing_for(e, kp_operand(op, i)->type);
    for (uint32_t i = 0; !missing && i < op->result_count; i++) {
        if (op->operand_count > 0 || !op->results[i]->uses)
            missing = missing_for(e, op->results[i]->type);
    }
    return missing;
}

static kp_outcome check_op(kp_step *step, const kp_expansion *e, const kp_op *op)
{
    const char *arch = e->target && e->target->arch ? e->target->arch : "base";
    const char *missing = missing_type(e, op);

    if (missing)
        return kp_step_refuse(step, op, "'%s' needs %s, which target '%s' lacks", kp_op_name(op),
                              missing, arch);
    if (op->kind == KP_OP_CALL && !kp_ir_find(kp_op_ir(op), op->symbol)->regions[0]->first)
        return kp_step_refuse(step, op, "function '%s' is called but has no definition",
                              op->symbol);
    if (!kp_accepts_op(e, op))
        return kp_step_refuse(step, op, "target '%s' does not accept '%s'", arch, kp_op_name(op));

    uint64_t limit = e->target ? e->target->max_shared_bytes : 0;
    uint64_t shared = (uint64_t)kp_attribute_int(&op->attributes, "kp.shared_bytes", 0);
    if (kp_op_is_kernel(op) && limit && shared > limit)
        return kp_step_refuse(step, op,
                              "kernel '%s' needs %" PRIu64
                              " bytes of shared memory, and the device has %" PRIu64,
                              op->symbol, shared, limit);
    return KP_UNCHANGED;
}

static kp_outcome check_region(kp_step *step, const kp_expansion *e, const kp_region *region)
{
    KP_EACH_OP (op, region) {
        for (uint32_t i = 0; i < op->region_count; i++) {
            if (check_region(step, e, op->regions[i]) == KP_FAILED)
                return KP_FAILED;
        }
        if (check_op(step, e, op) == KP_FAILED)
            return KP_FAILED;
    }
    return KP_UNCHANGED;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    kp_expansion e;

    kp_expansion_begin(&e, kp_step_target(step), kp_step_error(step));
    kp_outcome outcome = check_region(step, &e, &ir->body);
    kp_expansion_end(&e);
    return outcome;
}

const kp_pass kp_pass_check_legal = {
    .size = sizeof(kp_pass),
    .name = "check-legal",
    .summary = "Refuse ops and types that the target does not accept",
    .run_module = run,
};

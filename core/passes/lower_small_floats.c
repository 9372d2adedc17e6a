/* Where the target lacks f16 or bf16, such values become i16 and are computed in f32. Where it has
 * them, only conversions from f64, and the math functions that it does not list, are expanded. */
#include "expand/formula.h"
#include "passes/passes.h"

static bool is_lacking(const kp_expansion *e, kp_type type)
{
    return is_small_float(type) &&
           !kp_has_feature(e, kp_type_element(type) == KP_F16 ? KP_FEATURE_F16 : KP_FEATURE_BF16);
}

/* Leaves ops that only move values, which work as well on i16. */
static kp_expander *choose(const kp_expansion *e, const kp_op *op)
{
    if (op->result_count != 1 || op->operand_count == 0)
        return NULL;
    kp_type from = kp_operand(op, 0)->type;
    kp_type to = op->results[0]->type;
    /* Hardware has no such conversion, and going by way of f32 would round twice. */
    if (op->kind == KP_OP_FTRUNCATE && kp_type_element(from) == KP_F64 && is_small_float(to))
        return kp_expand_small_truncate;
    if (!is_lacking(e, from) && !is_lacking(e, to)) {
        bool is_math = is_small_float(to) && kp_has_trait(op, KP_TRAIT_COSTLY);
        return is_math && !kp_accepts_op(e, op) ? kp_expand_in_f32 : NULL;
    }

    switch (op->kind) {
    case KP_OP_SELECT:
    case KP_OP_BITCAST:
        return NULL;
    case KP_OP_FEXT:
        return kp_expand_small_extend;
    case KP_OP_FTRUNCATE:
        return kp_expand_small_truncate;
    case KP_OP_FNEG:
        return kp_expand_negate;
    case KP_OP_FABS:
    case KP_OP_COPYSIGN:
    case KP_OP_FMA:
        return kp_op_table[op->kind].expand;
    case KP_OP_ATOMIC:
        return op->immediate == KP_ATOMIC_EXCHANGE ? NULL : kp_expand_atomic;
    case KP_OP_SIGNED_TO_FLOAT:
    case KP_OP_UNSIGNED_TO_FLOAT:
        /* Any integer that f32 would round is past the largest f16. */
        return kp_type_element(to) == KP_BF16 ? kp_expand_int_to_bf16 : kp_expand_in_f32;
    default:
        return kp_has_trait(op, KP_TRAIT_LANEWISE) ? kp_expand_in_f32 : NULL;
    }
}

static bool retype_values(const kp_expansion *e, kp_value *const *values, uint32_t count)
{
    bool changed = false;

    for (uint32_t i = 0; i < count; i++) {
        if (is_lacking(e, values[i]->type)) {
            values[i]->type = shaped_like(values[i], KP_I16);
            changed = true;
        }
    }
    return changed;
}

static bool retype(kp_op *op, void *data)
{
    bool changed = retype_values(data, op->results, op->result_count);

    for (uint32_t i = 0; i < op->region_count; i++)
        changed |= retype_values(data, op->regions[i]->arguments, op->regions[i]->argument_count);
    return changed;
}

static bool drop_idle_bitcast(kp_op *op, void *data)
{
    (void)data;
    if (op->kind != KP_OP_BITCAST || kp_operand(op, 0)->type != op->results[0]->type)
        return false;
    kp_op_replace(op, kp_operand(op, 0));
    return true;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    kp_expansion e;

    kp_expansion_begin(&e, kp_step_target(step), kp_step_error(step));
    kp_outcome outcome = kp_expand_region(&e, &ir->body, choose);
    if (outcome != KP_FAILED && kp_region_walk(&ir->body, retype, &e)) {
        kp_region_walk(&ir->body, drop_idle_bitcast, NULL);
        outcome = KP_CHANGED;
    }
    kp_expansion_end(&e);
    return outcome;
}

const kp_pass kp_pass_lower_small_floats = {
    .size = sizeof(kp_pass),
    .name = "lower-small-floats",
    .summary = "Compute f16 and bf16 in f32 where the target lacks them",
    .run_module = run,
};

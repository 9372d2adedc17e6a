/* Expands every op that the target does not accept. check-legal refuses what has no expansion. */
#include "expand/expand.h"
#include "ir/signature.h"
#include "passes/passes.h"

#include <string.h>

static kp_expander *choose(const kp_expansion *e, const kp_op *op)
{
    kp_expander *expand = kp_op_table[op->kind].expand;
    return expand && !kp_accepts_op(e, op) ? expand : NULL;
}

/* Spares the ops that the execution-model passes understand better than their expansions. */
static kp_expander *choose_keeping_threads(const kp_expansion *e, const kp_op *op)
{
    bool is_kept = op->kind == KP_OP_FOR || op->kind == KP_OP_THREAD_INDEX ||
                   op->kind == KP_OP_BARRIER_ANY || op->kind == KP_OP_BARRIER_COUNT ||
                   kp_has_trait(op, KP_TRAIT_HINT);
    return is_kept ? NULL : choose(e, op);
}

/* An expansion may have added a shared variable since lower-globals counted them. */
static void recount_shared_bytes(kp_ir *ir)
{
    KP_EACH_OP (op, &ir->body) {
        int64_t counted = kp_attribute_int(&op->attributes, "kp.shared_bytes", INT64_MAX);
        int64_t needed = counted < INT64_MAX ? (int64_t)kp_static_shared_bytes(op) : 0;
        if (needed > counted)
            kp_attribute_set_int(&op->attributes, "kp.shared_bytes", needed);
    }
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    const char *keep = kp_step_option(step, "keep");
    bool keeps_threads = strcmp(keep, "threads") == 0;
    kp_expansion e;

    if (!keeps_threads && strcmp(keep, "nothing") != 0) {
        kp_fail(kp_step_error(step), KP_ERROR_INVALID,
                "legalize: keep takes 'nothing' or 'threads', not '%s'", keep);
        return KP_FAILED;
    }
    kp_outcome linked = kp_link_math_calls(ir, kp_step_error(step));
    if (linked == KP_FAILED)
        return KP_FAILED;
    kp_expansion_begin(&e, kp_step_target(step), kp_step_error(step));
    kp_outcome outcome =
        kp_expand_region(&e, &ir->body, keeps_threads ? choose_keeping_threads : choose);
    kp_expansion_end(&e);
    if (outcome == KP_CHANGED)
        recount_shared_bytes(ir);
    return outcome == KP_UNCHANGED ? linked : outcome;
}

const kp_pass kp_pass_legalize = {
    .size = sizeof(kp_pass),
    .name = "legalize",
    .summary = "Expand the ops that the target does not accept",
    .run_module = run,
    .options = (const char *const[]){"keep=nothing", NULL},
};

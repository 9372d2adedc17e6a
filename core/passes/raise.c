/* Replaces a kernel, which `specialize` has fixed to one launch, by a program of tensor ops with
 * the same effect. docs/raising.md says what that takes, and raise/analysis.h how it is done. */
#include "passes/passes.h"
#include "raise/cost.h"
#include "raise/emit.h"

enum { PERCENT = 100 };

/* `specialize` has left one kernel, or else a program. */
static kp_op *find_kernel(kp_ir *ir)
{
    kp_op *kernel = NULL;

    KP_EACH_OP (op, &ir->body) {
        if (kp_op_is_program(op))
            return NULL;
        if (!kernel && kp_op_is_kernel(op) && op->regions[0]->first)
            kernel = op;
    }
    return kernel;
}

/* Only a GPU's thread has the registers for a tile of its own. */
static void check_gain(const kp_emitter *e, const kp_target *target, uint64_t least)
{
    double launch = kp_launch_cost(target);
    double native = e->r->native_cost - (kp_has_many_threads(target) ? e->r->repeated_cost : 0);
    double gain = PERCENT * (native + launch) / (e->cost + e->launches * launch + 1);

    e->a->op = e->r->kernel;
    if (least && !e->has_product)
        kp_refuse(e->a, "holds no product, so raising would gain nothing");
    else if (gain < (double)least)
        kp_refuse(e->a, "would run at about %.0f%% of its speed, and raising needs %llu%%", gain,
                  (unsigned long long)least);
}

static void take_place(kp_op *program, const kp_op *kernel)
{
    const char *name = kernel->symbol;

    KP_EACH_OP (op, program->parent) {
        if (op != program)
            kp_op_erase(op);
    }
    kp_op_set_symbol(program, name);
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    const kp_target *target = kp_step_target(step);
    kp_op *kernel = find_kernel(ir);
    kp_outcome outcome = KP_CHANGED;
    kp_algebra a;
    kp_analysis r;

    if (!kernel)
        return KP_UNCHANGED;
    kp_analyse(&r, &a, kernel);

    kp_emitter e = {.r = &r,
                    .a = &a,
                    .ir = ir,
                    .is_standard = kp_step_number(step, "standard") ||
                                   (target && target->execution == KP_EXECUTION_TENSORS)};
    kp_op *program = a.refusal ? NULL : kp_emit_program(&e);
    check_gain(&e, target, kp_step_number(step, "least_gain"));
    if (program && !a.refusal)
        take_place(program, kernel);
    else if (a.refused == kernel)
        outcome = kp_step_refuse(step, kernel, "kernel '%s' is not raised: it %s", kernel->symbol,
                                 a.refusal);
    else
        outcome = kp_step_refuse(step, a.refused, "kernel '%s' is not raised: '%s' %s",
                                 kernel->symbol, kp_op_name(a.refused), a.refusal);
    kp_analysis_close(&r);
    return outcome;
}

const kp_pass kp_pass_raise = {
    .size = sizeof(kp_pass),
    .name = "raise",
    .summary = "Replace a kernel, fixed to one launch, by tensor ops",
    .run_module = run,
    .options = (const char *const[]){"least_gain=0", "standard=0", NULL},
};

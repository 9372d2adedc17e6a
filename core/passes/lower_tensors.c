/* Turns a program on tensors into host code and ordinary kernels. docs/tensors.md has the method.
 */
#include "expand/loops.h"
#include "passes/passes.h"
#include "tensor/lower/draft.h"
#include "tensor/lower/translate.h"

static bool has_tensor(kp_value *const *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (kp_type_is_tensor(values[i]->type))
            return true;
    }
    return false;
}

static bool makes_tensor(kp_op *op, void *data)
{
    (void)data;
    return has_tensor(op->results, op->result_count);
}

/* So that there is one kind of loop around tensors. */
static bool lower_for(kp_op *op, void *data)
{
    if (op->kind != KP_OP_FOR ||
        !(makes_tensor(op, data) || kp_region_walk(op->regions[0], makes_tensor, data)))
        return false;
    kp_for_to_while(op);
    return true;
}

static kp_outcome lower_program(kp_step *step, kp_op *function)
{
    kp_region *body = function->regions[0];
    kp_graph g;

    if (!kp_step_target(step))
        return kp_step_refuse(step, function, "kernels for tensors need a backend to be made for");
    kp_region_walk(body, lower_for, NULL);
    kp_graph_open(&g, kp_step_target(step));

    kp_node **parameters = kp_node_array(&g, body->argument_count + function->result_count);
    kp_outcome outcome = kp_translate_program(step, &g, function, parameters);
    if (outcome != KP_FAILED && kp_build_host_code(&g, function, parameters, kp_step_error(step)))
        outcome = KP_FAILED;
    kp_graph_close(&g);
    return outcome;
}

static kp_outcome run(kp_step *step, kp_ir *ir)
{
    kp_outcome outcome = KP_UNCHANGED;

    for (kp_op *op = ir->body.first; op && outcome != KP_FAILED; op = op->next) {
        kp_region *body = kp_op_is_program(op) ? op->regions[0] : NULL;
        if (body && body->first &&
            (has_tensor(body->arguments, body->argument_count) ||
             kp_region_walk(body, makes_tensor, NULL)))
            outcome = lower_program(step, op);
    }
    return outcome;
}

const kp_pass kp_pass_lower_tensors = {
    .size = sizeof(kp_pass),
    .name = "lower-tensors",
    .summary = "Turn the primitives on tensors into fused kernels and host code",
    .run_module = run,
};

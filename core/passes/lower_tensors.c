/* Turns a program on tensors into host code and ordinary kernels. docs/tensors.md has the method.
 */
#include "expand/loops.h"
#include "passes/passes.h"
#include "passes/unroll.h"
#include "tensor/lower/draft.h"
#include "tensor/lower/translate.h"

enum { UNROLLED_TRIPS = 8, UNROLLED_OPS = 2048 };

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

/* With "kp.targets", each result replaces a parameter of its type, and has no buffer of its own. */
static kp_outcome find_targets(kp_step *step, kp_graph *g, const kp_op *function)
{
    kp_node *const *parameters = g->parameters;
    const kp_region *body = function->regions[0];
    kp_list targets = kp_op_list(function, "kp.targets");

    if (!targets.count)
        return KP_CHANGED;
    g->targets = kp_node_array(g, targets.count);
    for (uint32_t i = 0; i < targets.count; i++) {
        uint64_t target = (uint64_t)targets.at[i];
        if (targets.count != function->result_count || target >= body->argument_count ||
            !parameters[target] || body->arguments[target]->type != function->results[i]->type ||
            kp_list_index(targets, targets.at[i]) != (int)i)
            return kp_step_refuse(step, function, "kp.targets must name a tensor for each result");
        g->targets[i] = parameters[target];
    }
    return KP_CHANGED;
}

/* Whether a turn must be over before the next can use what the op gives, or the op is dear. */
static bool ends_fusion(kp_op *op, void *data)
{
    switch (op->kind) {
    case KP_OP_HLO_CONSTANT:
    case KP_OP_HLO_SPLAT:
    case KP_OP_HLO_MAP:
    case KP_OP_HLO_RESHAPE:
    case KP_OP_HLO_BROADCAST_IN_DIM:
        return false;
    case KP_OP_HLO_SLICE:
        return kp_tensor_count(op->results[0]->type) > 1;
    default:
        return makes_tensor(op, data) || kp_is_tensor_op(op) || kp_op_effects(op) ||
               kp_has_trait(op, KP_TRAIT_COSTLY);
    }
}

/* A few turns of element-wise work fuse into one sweep. JAX's random bits for a CPU are such. */
static bool unroll_short_loop(kp_op *op, void *data)
{
    if (op->kind != KP_OP_WHILE || !makes_tensor(op, data) ||
        kp_region_walk(op->regions[0], ends_fusion, data) ||
        kp_region_walk(op->regions[1], ends_fusion, data))
        return false;

    size_t trips = UNROLLED_OPS / kp_region_size(op->regions[1]);
    return kp_unroll_while(op, trips < UNROLLED_TRIPS ? trips : UNROLLED_TRIPS);
}

static kp_outcome plan(kp_step *step, kp_op *function, bool keeps_barriers, kp_graph *g)
{
    kp_graph_open(g, kp_step_target(step));
    g->units = (uint32_t)kp_step_number(step, "units");
    g->keeps_barriers = keeps_barriers;
    if (kp_translate_program(step, g, function) == KP_FAILED ||
        find_targets(step, g, function) == KP_FAILED)
        return KP_FAILED;
    kp_choose_stored(g);
    kp_fuse(g);
    kp_assign_storage(g);
    return KP_CHANGED;
}

static void drop_plan(kp_graph *g)
{
    kp_fusions_free(g);
    kp_graph_close(g);
}

/* Barriers are there to make a checkpointed gradient compute its forward pass again. That costs
 * time, so it is done only where keeping the values would take much memory. */
static kp_outcome lower_program(kp_step *step, kp_op *function)
{
    kp_graph g;

    if (!kp_step_target(step))
        return kp_step_refuse(step, function, "kernels for tensors need a backend to be made for");
    kp_region_walk(function->regions[0], lower_for, NULL);
    kp_region_walk(function->regions[0], unroll_short_loop, NULL);

    kp_outcome outcome = plan(step, function, false, &g);
    if (g.has_barrier && g.scratch_bytes > kp_step_number(step, "ample_bytes")) {
        drop_plan(&g);
        outcome = plan(step, function, true, &g);
    }
    if (outcome != KP_FAILED && kp_build_host_code(&g, function, kp_step_error(step)))
        outcome = KP_FAILED;
    drop_plan(&g);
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
    .options = (const char *const[]){"units=0", "ample_bytes=268435456", NULL},
};

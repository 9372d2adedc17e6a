/* Translates regions. One with several blocks becomes a function, which kp_flow structures. */
#include "mlir/import.h"

/* Translates the ops of a block but its terminator, which it returns if there is one. */
static kp_op *lower_block(mlir_importer *m, const kp_region *block, void (*after)(mlir_importer *))
{
    for (kp_op *op = block->first; op && !mlir_is_block(op); op = op->next) {
        if ((!op->next || mlir_is_block(op->next)) && mlir_is_terminator(op))
            return op;
        mlir_lower(m, op);
        if (!after || !mlir_is(op, "cf.assert"))
            continue;
        kp_op *outer = mlir_enter(m, op);
        after(m);
        mlir_enter(m, outer);
    }
    return NULL;
}

static mlir_values passed_by(mlir_importer *m, kp_op *ending, const char *terminator)
{
    if (!ending)
        return MLIR_NONE;

    kp_op *outer = mlir_enter(m, ending);
    if (!mlir_is(ending, terminator))
        mlir_fail(m, "cannot end this region, which needs '%s'", terminator);
    mlir_values passed = mlir_rest(m, 0);
    mlir_enter(m, outer);
    return passed;
}

static bool has_blocks(const kp_region *region, bool counts_asserts)
{
    KP_EACH_OP (op, region) {
        if (mlir_is_block(op) || (counts_asserts && mlir_is(op, "cf.assert")))
            return true;
    }
    return false;
}

static void check_passed(mlir_importer *m, mlir_values passed, kp_value *const *to, uint32_t count)
{
    bool fits = passed.count == count;

    for (uint32_t i = 0; fits && i < count; i++)
        fits = passed.at[i]->type == to[i]->type;
    mlir_need(m, fits, "to pass values of other types, or another number of them");
}

static void add_edge(mlir_importer *m, uint32_t successor, kp_value *condition, mlir_values passed)
{
    size_t count;
    const int64_t *places = kp_attribute_ints(&m->op->attributes, "^", &count);

    if (!places || successor >= count)
        mlir_fail(m, "needs more successors");
    mlir_need(m, (uint64_t)places[successor] < (uint64_t)(m->p->end - m->p->text), "a successor");
    mlir_need(m, !condition || condition->type == KP_I1, "an i1 as its condition");

    kp_cursor back = kp_parse_jump(m->p, m->p->text + places[successor]);
    kp_span label = kp_parse_name(m->p, '^');
    mlir_return(m, back);
    kp_region *to = kp_map_find(m->scope->blocks, label.start, label.length);
    if (!to)
        mlir_fail(m, "names '%.*s', which is no block of its region", (int)label.length,
                  label.start);
    check_passed(m, passed, to->arguments, to->argument_count);
    kp_flow_add_edge(m->scope->flow, m->b.region, condition, to, passed.at);
}

static void lower_switch(mlir_importer *m)
{
    kp_value *selector = mlir_scalar(m, 0);
    mlir_numbers sizes = mlir_list(m, "case_operand_segments");
    mlir_numbers cases = sizes.count ? mlir_list(m, "case_values") : sizes;
    uint32_t next = mlir_segment_start(m, 2);

    mlir_need(m, cases.count == sizes.count, "a value for each case");
    for (uint32_t i = 0; i < cases.count; next += (uint32_t)sizes.at[i++]) {
        kp_value *matches = mlir_compare_int(m, KP_EQ, selector, cases.at[i]);
        add_edge(m, i + 1, matches, mlir_range(m, next, (uint32_t)sizes.at[i]));
    }
    add_edge(m, 0, NULL, mlir_segment(m, 1));
}

static void lower_ending(mlir_importer *m, kp_op *ending, const char *terminator)
{
    const kp_op *function = m->scope->function;

    mlir_need(m, ending != NULL, "a terminator at the end of each block");
    kp_op *outer = mlir_enter(m, ending);
    if (mlir_is(ending, "cf.br")) {
        add_edge(m, 0, NULL, mlir_rest(m, 0));
    } else if (mlir_is(ending, "cf.cond_br")) {
        kp_value *condition = mlir_scalar(m, 0);
        add_edge(m, 0, condition, mlir_segment(m, 1));
        add_edge(m, 1, NULL, mlir_segment(m, 2));
    } else if (mlir_is(ending, "cf.switch")) {
        lower_switch(m);
    } else if (!mlir_is(ending, "ub.unreachable")) {
        mlir_values passed = passed_by(m, ending, terminator);
        check_passed(m, passed, function->results, function->result_count);
        kp_flow_add_return(m->scope->flow, m->b.region, passed.at);
    }
    mlir_enter(m, outer);
}

/* A kernel's thread goes no further than a failed assertion. */
static void leave_unless_true(mlir_importer *m)
{
    kp_flow *flow = m->scope->flow;
    kp_region *rest = kp_flow_add_block(flow);

    kp_flow_add_edge(flow, m->b.region, mlir_scalar(m, 0), rest, NULL);
    kp_flow_add_return(flow, m->b.region, NULL);
    m->b.region = rest;
}

static void lower_graph(mlir_importer *m, kp_region *region, const char *terminator)
{
    mlir_scope *scope = m->scope;
    kp_op *owner = m->op;
    void (*after_assert)(mlir_importer *) =
        kp_op_is_kernel(scope->function) ? leave_unless_true : NULL;

    scope->flow = kp_flow_create(scope->function);
    scope->blocks = kp_map_create();
    m->b.region = kp_flow_add_block(scope->flow);
    KP_EACH_OP (op, scope->function->regions[0])
        kp_build_move(&m->b, op);
    KP_EACH_OP (op, region) {
        if (!mlir_is_block(op))
            continue;
        const kp_region *from = op->regions[0];
        kp_region *to = kp_flow_add_block(scope->flow);
        if (kp_map_find(scope->blocks, op->symbol, strlen(op->symbol)))
            mlir_fail(m, "defines the block '%s' twice", op->symbol);
        kp_map_insert(scope->blocks, op->symbol, strlen(op->symbol), to);
        mlir_bind(m, from->arguments, from->argument_count,
                  mlir_add_arguments(m, to, from->arguments, from->argument_count));
    }
    lower_ending(m, lower_block(m, region, after_assert), terminator);
    KP_EACH_OP (op, region) {
        if (!mlir_is_block(op))
            continue;
        m->b = (kp_builder){kp_map_find(scope->blocks, op->symbol, strlen(op->symbol)), NULL,
                            owner->location};
        lower_ending(m, lower_block(m, op->regions[0], after_assert), terminator);
    }

    kp_flow *flow = scope->flow;
    scope->flow = NULL;
    if (kp_flow_finish(flow, m->p->error))
        longjmp(m->failure, 1);
}

mlir_scope *mlir_open_scope(mlir_importer *m, kp_op *function)
{
    mlir_scope *scope = kp_arena_allocate(m->p->arena, 1, sizeof *scope);

    *scope = (mlir_scope){.outer = m->scope,
                          .outside = m->b,
                          .function = function,
                          .path = m->scope ? m->scope->path : "",
                          .is_on_device =
                              kp_op_is_kernel(function) || (m->scope && m->scope->is_on_device),
                          .parameters = kp_map_create()};
    KP_PUSH(m->scopes, scope);
    m->scope = scope;
    m->b = kp_at_end(function->regions[0]);
    return scope;
}

void mlir_close_scope(mlir_importer *m, kp_region *region, const char *terminator)
{
    const mlir_scope *scope = m->scope;

    if (region && has_blocks(region, kp_op_is_kernel(scope->function))) {
        lower_graph(m, region, terminator);
    } else if (region) {
        kp_op *ending = lower_block(m, region, NULL);
        if (!ending)
            mlir_fail(m, "has a region that does not end in '%s'", terminator);
        mlir_values passed = passed_by(m, ending, terminator);
        m->b.location = ending->location;
        kp_build_return(&m->b, passed.count, passed.at);
    }
    m->b = scope->outside;
    m->scope = scope->outer;
}

mlir_values mlir_body(mlir_importer *m, kp_region *region, mlir_values arguments,
                      const char *terminator)
{
    mlir_bind(m, region->arguments, region->argument_count, arguments);
    if (!has_blocks(region, false))
        return passed_by(m, lower_block(m, region, NULL), terminator);
    mlir_need(m, mlir_is(m->op, "scf.execute_region") || mlir_is(m->op, "gpu.all_reduce"),
              "regions of one block");

    kp_op *function = mlir_add_function(m, "region");
    mlir_add_results(m, function);
    const mlir_scope *scope = mlir_open_scope(m, function);
    mlir_close_scope(m, region, terminator);
    kp_op *call = kp_build_call(&m->b, function, scope->captured.count, scope->captured.at);
    return (mlir_values){call->results, call->result_count};
}

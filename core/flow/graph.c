/* Collects a control-flow graph, and tidies it into live blocks with at most two edges each. */
#include "flow/graph.h"

flow_block *kp_flow_new_block(kp_flow *flow)
{
    flow_block *block = kp_arena_allocate(flow->arena, 1, sizeof *block);

    block->region = kp_region_create(kp_op_ir(flow->function));
    KP_PUSH(flow->blocks, block);
    return block;
}

static kp_op *hold(kp_flow *flow, uint32_t count, kp_value *const *values)
{
    kp_builder b = kp_at_end(flow->holders);
    return kp_build_op(&b, KP_OP_YIELD, count, values);
}

void kp_flow_link(kp_flow *flow, flow_block *from, kp_value *condition, flow_block *to)
{
    kp_op *holder = condition ? hold(flow, 1, &condition) : NULL;
    KP_PUSH(from->edges, (flow_edge){.to = to, .meant = to, .condition = holder});
}

static void link_with(kp_flow *flow, kp_region *from, kp_value *condition, flow_block *to,
                      kp_value *const *arguments)
{
    flow_block *block = kp_map_get(flow->block_of_region, from);

    kp_flow_link(flow, block, condition, to);
    block->edges[kp_array_count(block->edges) - 1].arguments =
        hold(flow, to->region->argument_count, arguments);
}

kp_flow *kp_flow_create(kp_op *function)
{
    kp_flow *flow = kp_allocate(1, sizeof *flow);

    flow->function = function;
    flow->arena = kp_arena_create();
    flow->variables = kp_variables_create(function);
    flow->holders = kp_region_create(kp_op_ir(function));
    flow->block_of_region = kp_map_create();
    flow->start = kp_flow_new_block(flow);
    flow->exit = kp_flow_new_block(flow);
    for (uint32_t i = 0; i < function->result_count; i++)
        kp_region_add_argument(flow->exit->region, function->results[i]->type);
    return flow;
}

kp_region *kp_flow_add_block(kp_flow *flow)
{
    flow_block *block = kp_flow_new_block(flow);

    kp_map_set(flow->block_of_region, block->region, block);
    if (!flow->entry)
        flow->entry = block;
    return block->region;
}

void kp_flow_add_edge(kp_flow *flow, kp_region *from, kp_value *condition, kp_region *to,
                      kp_value *const *arguments)
{
    link_with(flow, from, condition, kp_map_get(flow->block_of_region, to), arguments);
}

void kp_flow_add_return(kp_flow *flow, kp_region *from, kp_value *const *results)
{
    link_with(flow, from, NULL, flow->exit, results);
}

void kp_flow_free(kp_flow *flow)
{
    if (!flow)
        return;
    for (size_t i = 0; i < kp_array_count(flow->blocks); i++)
        kp_array_free(flow->blocks[i]->edges);
    for (size_t i = 0; i < kp_array_count(flow->loops); i++) {
        kp_array_free(flow->loops[i]->members);
        kp_array_free(flow->loops[i]->entries);
    }
    kp_array_free(flow->blocks);
    kp_array_free(flow->live);
    kp_array_free(flow->loops);
    kp_map_free(flow->block_of_region);
    kp_variables_free(flow->variables);
    kp_arena_free(flow->arena);
    kp_free(flow);
}

kp_status kp_flow_too_deep(const kp_flow *flow, kp_location location, kp_error **error)
{
    if (!location)
        location = flow->function->location;
    return kp_fail_at(error, KP_ERROR_UNSUPPORTED,
                      kp_location_file(kp_op_ir(flow->function), location),
                      kp_location_line(location), kp_location_column(location),
                      "loops and branches in '%s' nest more than %d deep", flow->function->symbol,
                      KP_MAX_NESTING);
}

static bool is_dead_end(const kp_flow *flow, const flow_block *block)
{
    return block != flow->exit && !block->region->first && !block->edges;
}

static bool lead_alike(const flow_edge *first, const flow_edge *second)
{
    if (first->to != second->to)
        return false;
    for (uint32_t i = 0; i < first->to->region->argument_count; i++) {
        if (kp_operand(first->arguments, i) != kp_operand(second->arguments, i))
            return false;
    }
    return true;
}

/* Drops edges that are never taken, and joins neighbours such as `case 1: case 2:`. */
static void prune_edges(kp_flow *flow, flow_block *block)
{
    kp_builder b = {block->region, NULL, block->location};
    size_t kept = 0;

    for (size_t i = 0; i < kp_array_count(block->edges); i++) {
        flow_edge edge = block->edges[i];
        if (is_dead_end(flow, edge.to))
            continue;
        if (kept == 0 || !lead_alike(&block->edges[kept - 1], &edge)) {
            block->edges[kept++] = edge;
        } else if (edge.condition) {
            kp_op *holder = block->edges[kept - 1].condition;
            kp_value *either =
                kp_build_binary(&b, KP_OP_OR, kp_operand(holder, 0), kp_operand(edge.condition, 0));
            kp_op_set_operand(holder, 0, either);
        }
        if (!edge.condition)
            break;
    }
    kp_array_truncate(block->edges, kept);
    /* Returning keeps a thread that has trapped away from the code that the trap guards. */
    if (kept == 0)
        kp_flow_link(flow, block, NULL, flow->exit);
}

/* A list of edges becomes a chain of blocks with two each. */
static void split_edges(kp_flow *flow, flow_block *block)
{
    flow_edge *edges = block->edges;
    size_t count = kp_array_count(edges);

    if (count <= 2)
        return;
    block->edges = NULL;
    for (size_t i = 0; i < count; i++) {
        KP_PUSH(block->edges, edges[i]);
        if (i + 2 >= count)
            continue;
        flow_block *rest = kp_flow_new_block(flow);
        rest->location = block->location;
        kp_flow_link(flow, block, NULL, rest);
        block = rest;
    }
    kp_array_free(edges);
}

static kp_location last_location(const kp_region *region)
{
    const kp_op *op = region->last;

    while (op && !op->location)
        op = op->previous;
    return op ? op->location : 0;
}

/* Lists the blocks that can be reached, each after one of its predecessors. */
static void find_live(kp_flow *flow)
{
    for (size_t i = 0; i < kp_array_count(flow->blocks); i++)
        flow->blocks[i]->predecessors = 0;
    kp_array_truncate(flow->live, 0);
    KP_PUSH(flow->live, flow->start);
    for (size_t i = 0; i < kp_array_count(flow->live); i++) {
        flow_block *block = flow->live[i];
        for (size_t j = 0; j < kp_array_count(block->edges); j++) {
            flow_block *to = block->edges[j].to;
            if (to->predecessors++ > 0)
                continue;
            KP_PUSH(flow->live, to);
            if (!to->location)
                to->location = block->location;
        }
    }
}

/* A block with one predecessor needs no arguments, and if it is empty need not exist. An empty
 * block where paths join must stay: it may be all that tells an outer loop from an inner one. */
static void shorten(kp_flow *flow, flow_edge *edge)
{
    while (edge->to != flow->exit && edge->to->predecessors == 1 && edge->arguments) {
        flow_block *to = edge->to;
        for (uint32_t i = 0; i < to->region->argument_count; i++)
            kp_value_replace_uses(to->region->arguments[i], kp_operand(edge->arguments, i));
        to->region->argument_count = 0;
        if (to->region->first || kp_array_count(to->edges) != 1)
            return;

        kp_op *condition = edge->condition;
        *edge = to->edges[0];
        edge->condition = condition;
        kp_array_truncate(to->edges, 0);
    }
}

static void tidy(kp_flow *flow)
{
    size_t count = kp_array_count(flow->blocks);

    kp_flow_link(flow, flow->start, NULL, flow->entry ? flow->entry : flow->exit);
    flow->start->location = flow->function->location;
    for (size_t i = 0; i < count; i++) {
        flow_block *block = flow->blocks[i];
        if (block == flow->start || block == flow->exit || is_dead_end(flow, block))
            continue;
        block->location = last_location(block->region);
        prune_edges(flow, block);
        split_edges(flow, block);
    }
    find_live(flow);
    for (size_t i = 0; i < kp_array_count(flow->live); i++) {
        for (size_t j = 0; j < kp_array_count(flow->live[i]->edges); j++)
            shorten(flow, &flow->live[i]->edges[j]);
    }
    find_live(flow);
}

static void empty_region(kp_region *region)
{
    while (region->last)
        kp_op_erase(region->last);
}

kp_status kp_flow_finish(kp_flow *flow, kp_error **error)
{
    tidy(flow);

    kp_status status = kp_flow_find_loops(flow, error);
    if (status == KP_OK) {
        kp_flow_let_leavers_finish(flow);
        status = kp_flow_structure(flow, error);
    }
    if (status == KP_OK) {
        empty_region(flow->holders);
        for (size_t i = 0; i < kp_array_count(flow->blocks); i++)
            empty_region(flow->blocks[i]->region);
        kp_flow_make_values(flow);
    }
    kp_flow_free(flow);
    return status;
}

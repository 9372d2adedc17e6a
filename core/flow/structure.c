/* Nests a graph's blocks in ifs and loops, each block once.
 *
 * A block is placed when its last edge has been, in the innermost region that holds all its edges,
 * so threads meet again where their paths join. It runs under a flag only if some other path is
 * also open in that region. A loop is an scf.while with all its blocks in the first region. */
#include "flow/graph.h"

/* Blocks that would lie deeper than this within their loop go back to its top, under a flag. From
 * the second depth on, all blocks do, which leaves the remaining levels to loops. */
enum { DEEPEST_BRANCH = 24, CROWDED_DEPTH = 96 };

/* A region that is being filled. */
typedef struct scope {
    struct scope *outer;
    struct scope *top; /* the first scope of the same loop */
    flow_loop *loop;
    kp_builder b;
    uint32_t depth;
    size_t opened_at;
    size_t paths_before;
    flow_block **ready;
} scope;

typedef struct layout {
    kp_flow *flow;
    size_t clock;
    size_t open_paths; /* edges that are placed while their targets are not */
    bool is_too_deep;
    kp_location deepest;
} layout;

static void place_block(layout *l, scope *s, flow_block *block);
static void place_ready(layout *l, scope *s);

static scope open_scope(layout *l, scope *outer, kp_region *region)
{
    return (scope){outer,      outer->top,    outer->loop, kp_at_end(region), outer->depth + 1,
                   ++l->clock, l->open_paths, NULL};
}

static void close_scope(layout *l, scope *s)
{
    place_ready(l, s);
    kp_build_yield(&s->b, 0, NULL);
}

static scope *find_home(scope *s, const flow_block *block)
{
    const flow_loop *loop = block->is_header ? block->loop->outer : block->loop;

    while (s->outer && (s->loop != loop || s->opened_at > block->first_arrival))
        s = s->outer;
    bool is_crowded = s->depth - s->top->depth > DEEPEST_BRANCH || s->depth > CROWDED_DEPTH;
    return is_crowded || block->waits ? s->top : s;
}

static void take_edge(layout *l, scope *s, const flow_edge *edge)
{
    flow_block *to = edge->to;

    for (uint32_t i = 0; edge->arguments && i < edge->meant->region->argument_count; i++)
        kp_variable_write(&s->b, edge->meant->arguments[i], kp_operand(edge->arguments, i));
    if (edge->meant != to)
        kp_variable_write_int(&s->b, to->loop->selector, edge->meant->entry_number);
    l->open_paths++;
    if (edge->is_back) {
        to->loop->back_edges++;
        kp_variable_write_int(&s->b, to->loop->again, 1);
        return;
    }
    if (to == l->flow->exit)
        return;
    if (to->arrivals++ == 0)
        to->first_arrival = ++l->clock;

    scope *home = to->arrivals == to->predecessors ? find_home(s, to) : NULL;
    if (home)
        KP_PUSH(home->ready, to);
    kp_variable_write_int(&s->b, to->reached, 1);
}

static void read_arguments(kp_builder *b, const flow_block *block)
{
    for (uint32_t i = 0; i < block->region->argument_count; i++) {
        kp_value *value = kp_variable_read(b, block->arguments[i]);
        kp_value_replace_uses(block->region->arguments[i], value);
        kp_variable_write(b, block->arguments[i], NULL);
    }
}

static void place_contents(layout *l, scope *s, flow_block *block)
{
    /* The two levels are for a branch, and for a guard that follows it. */
    if (s->depth + kp_region_height(block->region) + 2 > KP_MAX_NESTING && !l->is_too_deep) {
        l->is_too_deep = true;
        l->deepest = block->location;
    }
    if (l->is_too_deep)
        return;
    s->b.location = block->location;
    read_arguments(&s->b, block);
    KP_EACH_OP (op, block->region) {
        /* A block's memory outlasts the region that the block lands in. */
        kp_builder top = kp_at_start(l->flow->function->regions[0]);
        kp_build_move(op->kind == KP_OP_PRIVATE && s->outer ? &top : &s->b, op);
    }
    if (kp_array_count(block->edges) == 1)
        take_edge(l, s, &block->edges[0]);
    if (kp_array_count(block->edges) != 2)
        return;

    kp_op *branch = kp_build_if(&s->b, kp_operand(block->edges[0].condition, 0));
    for (int i = 0; i < 2; i++) {
        scope arm = open_scope(l, s, branch->regions[i]);
        take_edge(l, &arm, &block->edges[i]);
        close_scope(l, &arm);
    }
}

static void place_loop(layout *l, scope *s, flow_loop *loop)
{
    kp_variables *variables = l->flow->variables;

    s->b.location = loop->header->location;
    kp_op *op = kp_build_while(&s->b, 0, NULL);
    loop->again = kp_variable_create_flag(variables);
    if (loop->selector)
        kp_variable_carry(variables, loop->selector, op);
    for (size_t i = 0; i < kp_array_count(loop->entries); i++) {
        for (uint32_t j = 0; j < loop->entries[i]->region->argument_count; j++)
            kp_variable_carry(variables, loop->entries[i]->arguments[j], op);
    }

    scope body = open_scope(l, s, op->regions[0]);
    body.top = &body;
    body.loop = loop;
    place_contents(l, &body, loop->header);
    place_ready(l, &body);
    kp_build_condition(&body.b, kp_variable_read(&body.b, loop->again), 0, NULL);
    l->open_paths -= loop->back_edges;

    kp_builder b = kp_at_end(op->regions[1]);
    kp_build_yield(&b, 0, NULL);
    kp_variable_write(&s->b, loop->again, NULL);
}

static void place_block(layout *l, scope *s, flow_block *block)
{
    if (block->is_header)
        place_loop(l, s, block->loop);
    else
        place_contents(l, s, block);
}

/* The block's edges end here. Clearing its flag keeps that out of the merges further out. */
static void arrive(layout *l, scope *s, const flow_block *block)
{
    l->open_paths -= block->predecessors;
    kp_variable_write(&s->b, block->reached, NULL);
}

/* `other`, if any, is where all paths go that do not go to `block`. */
static void place_guarded(layout *l, scope *s, flow_block *block, flow_block *other)
{
    s->b.location = block->location;

    kp_value *reached = kp_variable_read(&s->b, block->reached);
    arrive(l, s, block);
    if (other)
        arrive(l, s, other);

    kp_op *guard = kp_build_if(&s->b, reached);
    flow_block *blocks[2] = {block, other};
    for (int i = 0; i < 2; i++) {
        scope arm = open_scope(l, s, guard->regions[i]);
        if (blocks[i])
            place_block(l, &arm, blocks[i]);
        close_scope(l, &arm);
    }
}

static void let_others_go_first(flow_block **ready, size_t first)
{
    for (size_t i = first + 1; ready[first]->waits && i < kp_array_count(ready); i++) {
        flow_block *other = ready[i];
        ready[i] = ready[first];
        ready[first] = other;
    }
}

static void place_ready(layout *l, scope *s)
{
    for (size_t i = 0; i < kp_array_count(s->ready) && !l->is_too_deep; i++) {
        let_others_go_first(s->ready, i);
        flow_block *block = s->ready[i];
        flow_block *next = i + 1 < kp_array_count(s->ready) ? s->ready[i + 1] : NULL;
        size_t other_paths = l->open_paths - s->paths_before - block->predecessors;

        if (other_paths == 0) {
            arrive(l, s, block);
            place_block(l, s, block);
        } else if (next && next->predecessors == other_paths) {
            place_guarded(l, s, block, next);
            i++;
        } else {
            place_guarded(l, s, block, NULL);
        }
    }
    kp_array_free(s->ready);
    s->ready = NULL;
}

static void create_variables(kp_flow *flow, flow_block *block)
{
    const kp_region *region = block->region;

    block->reached = kp_variable_create_flag(flow->variables);
    block->arguments =
        kp_arena_allocate(flow->arena, region->argument_count, sizeof(kp_variable *));
    for (uint32_t i = 0; i < region->argument_count; i++)
        block->arguments[i] = kp_variable_create(flow->variables, region->arguments[i]->type);
}

kp_status kp_flow_structure(kp_flow *flow, kp_error **error)
{
    layout l = {.flow = flow};
    scope body = {.b = kp_at_end(flow->function->regions[0]), .depth = 1};
    const kp_region *results = flow->exit->region;

    body.top = &body;
    for (size_t i = 0; i < kp_array_count(flow->live); i++)
        create_variables(flow, flow->live[i]);
    if (!flow->exit->reached)
        create_variables(flow, flow->exit);
    place_block(&l, &body, flow->start);
    place_ready(&l, &body);
    if (l.is_too_deep)
        return kp_flow_too_deep(flow, l.deepest, error);

    body.b = kp_before(kp_build_return(&body.b, results->argument_count, results->arguments));
    read_arguments(&body.b, flow->exit);
    return KP_OK;
}

/* Finds the graph's loops as strongly connected components, from the outside in. A loop with
 * several entries gets a header that picks one, as in Bahmann et al., "Perfect Reconstructability
 * of Control Flow from Demand Dependence Graphs" (2015). */
#include "flow/graph.h"

/* A larger block on a loop's way out is better run once, after the loop. */
enum { LARGEST_BREAK_BLOCK = 24 };

/* Tarjan's search, among the blocks of one loop and without its back edges. */
typedef struct search {
    kp_flow *flow;
    flow_loop *within;
    flow_block **path;
    flow_block **stack;
    size_t visits;
} search;

static flow_block *pop(flow_block **array)
{
    size_t last = kp_array_count(array) - 1;

    kp_array_truncate(array, last);
    return array[last];
}

static bool leads_to_itself(const flow_block *block)
{
    for (size_t i = 0; i < kp_array_count(block->edges); i++) {
        if (block->edges[i].to == block && !block->edges[i].is_back)
            return true;
    }
    return false;
}

static void close_component(search *s, flow_block *root)
{
    flow_block *member = pop(s->stack);

    member->is_stacked = false;
    if (member == root && !leads_to_itself(root))
        return;

    flow_loop *loop = kp_arena_allocate(s->flow->arena, 1, sizeof *loop);
    loop->outer = s->within;
    loop->depth = s->within ? s->within->depth + 1 : 1;
    KP_PUSH(s->flow->loops, loop);
    for (;; member = pop(s->stack)) {
        member->is_stacked = false;
        member->loop = loop;
        KP_PUSH(loop->members, member);
        if (member == root)
            return;
    }
}

static void enter(search *s, flow_block *block)
{
    block->visit = ++s->visits;
    block->lowest_visit = block->visit;
    block->next_edge = 0;
    block->is_stacked = true;
    KP_PUSH(s->path, block);
    KP_PUSH(s->stack, block);
}

static void search_from(search *s, flow_block *root)
{
    enter(s, root);
    while (kp_array_count(s->path) > 0) {
        flow_block *block = s->path[kp_array_count(s->path) - 1];
        if (block->next_edge == kp_array_count(block->edges)) {
            pop(s->path);
            if (block->lowest_visit == block->visit)
                close_component(s, block);
            continue;
        }

        /* An edge into a new block is looked at again once that block is done. */
        const flow_edge *edge = &block->edges[block->next_edge];
        flow_block *to = edge->to;
        if (!edge->is_back && to->loop == s->within && !to->visit) {
            enter(s, to);
            continue;
        }
        if (!edge->is_back && to->is_stacked && to->lowest_visit < block->lowest_visit)
            block->lowest_visit = to->lowest_visit;
        block->next_edge++;
    }
}

static flow_block *add_member(kp_flow *flow, flow_loop *loop)
{
    flow_block *block = kp_flow_new_block(flow);

    block->loop = loop;
    block->location = loop->entries[0]->location;
    KP_PUSH(loop->members, block);
    KP_PUSH(flow->live, block);
    return block;
}

static flow_block *build_picker(kp_flow *flow, flow_loop *loop)
{
    size_t count = kp_array_count(loop->entries);
    flow_block *header = add_member(flow, loop);
    kp_builder b = {header->region, NULL, header->location};

    loop->selector = kp_variable_create(flow->variables, count == 2 ? KP_I1 : KP_I32);
    kp_value *selector = kp_variable_read(&b, loop->selector);
    kp_variable_write(&b, loop->selector, NULL);

    flow_block *block = header;
    for (size_t i = count - 1; i > 0; i--) {
        flow_block *rest = i > 1 ? add_member(flow, loop) : loop->entries[0];
        b.region = block->region;
        kp_value *picked = count == 2 ? selector : kp_build_compare_int(&b, KP_EQ, selector, i);
        kp_flow_link(flow, block, picked, loop->entries[i]);
        kp_flow_link(flow, block, NULL, rest);
        block = rest;
    }
    return header;
}

static bool leads_into_inner_loop(const flow_edge *edge, const flow_loop *within)
{
    const flow_loop *loop = edge->to->loop;
    return !edge->is_back && loop && loop->outer == within;
}

static void find_entries(flow_block *block, const flow_loop *within)
{
    for (size_t i = 0; i < kp_array_count(block->edges); i++) {
        flow_block *to = block->edges[i].to;
        if (!leads_into_inner_loop(&block->edges[i], within) || to->loop == block->loop ||
            to->is_entry)
            continue;
        to->is_entry = true;
        to->entry_number = (uint32_t)kp_array_count(to->loop->entries);
        KP_PUSH(to->loop->entries, to);
    }
}

static void lead_to_headers(flow_block *block, const flow_loop *within)
{
    for (size_t i = 0; i < kp_array_count(block->edges); i++) {
        flow_edge *edge = &block->edges[i];
        if (!leads_into_inner_loop(edge, within) || !edge->to->is_entry)
            continue;
        edge->is_back = edge->to->loop == block->loop;
        edge->to = edge->to->loop->header;
    }
}

static void find_inner_loops(search *s, flow_loop *within)
{
    kp_flow *flow = s->flow;
    flow_block ***members = within ? &within->members : &flow->live;
    size_t count = kp_array_count(*members);
    size_t first_new = kp_array_count(flow->loops);

    s->within = within;
    for (size_t i = 0; i < count; i++)
        (*members)[i]->visit = 0;
    search_from(s, within ? within->header : flow->start);
    for (size_t i = 0; i < count; i++)
        find_entries((*members)[i], within);
    for (size_t i = first_new; i < kp_array_count(flow->loops); i++) {
        flow_loop *loop = flow->loops[i];
        bool has_one_entry = kp_array_count(loop->entries) == 1;
        loop->header = has_one_entry ? loop->entries[0] : build_picker(flow, loop);
        loop->header->is_header = true;
    }
    for (size_t i = 0; i < count; i++)
        lead_to_headers((*members)[i], within);
}

static void count_predecessors(kp_flow *flow)
{
    for (size_t i = 0; i < kp_array_count(flow->live); i++)
        flow->live[i]->predecessors = 0;
    for (size_t i = 0; i < kp_array_count(flow->live); i++) {
        const flow_edge *edges = flow->live[i]->edges;
        for (size_t j = 0; j < kp_array_count(edges); j++)
            edges[j].to->predecessors += !edges[j].is_back;
    }
}

static bool may_join_loop(const flow_block *block, const flow_loop *loop)
{
    return block->loop == loop->outer && !block->is_header && block->predecessors == 1 &&
           kp_array_count(block->edges) == 1 &&
           kp_region_size(block->region) <= LARGEST_BREAK_BLOCK &&
           !(kp_region_effects(block->region) & (KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT));
}

/* The `x` of `if (c) { x; break; }` is on no cycle. Taking it in spares the loop a second exit,
 * and the flag that would tell the two apart. */
static void take_in_breaks(flow_loop *loop)
{
    kp_map *targets = kp_map_create();

    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < kp_array_count(loop->members); i++) {
            const flow_block *block = loop->members[i];
            for (size_t j = 0; j < kp_array_count(block->edges); j++) {
                flow_block *to = block->edges[j].to;
                if (round == 0)
                    kp_map_set(targets, to, to);
                else if (block->loop == loop && may_join_loop(to, loop) &&
                         kp_map_get(targets, to->edges[0].to) && to->edges[0].to != loop->header)
                    to->loop = loop;
            }
        }
    }
    kp_map_free(targets);
}

/* The edges that leave a loop for code that is in none, but for that of the loop's own test, which
 * is at its end or else at its top. */
static flow_block **early_exits(const flow_loop *loop)
{
    const flow_block *test = loop->header;
    flow_block **targets = NULL;

    for (size_t i = 0; i < kp_array_count(loop->members); i++) {
        const flow_edge *edges = loop->members[i]->edges;
        for (size_t j = 0; kp_array_count(edges) == 2 && j < 2; j++) {
            if (edges[j].to == loop->header && edges[1 - j].to->loop == loop->outer)
                test = loop->members[i];
        }
    }
    for (size_t i = 0; i < kp_array_count(loop->members); i++) {
        const flow_block *block = loop->members[i];
        for (size_t j = 0; block != test && j < kp_array_count(block->edges); j++) {
            if (!block->edges[j].to->loop)
                KP_PUSH(targets, block->edges[j].to);
        }
    }
    return targets;
}

static bool has_barrier(const flow_loop *loop)
{
    for (size_t i = 0; i < kp_array_count(loop->members); i++) {
        if (kp_region_effects(loop->members[i]->region) & KP_EFFECT_BARRIER)
            return true;
    }
    return false;
}

/* A thread that returns no longer counts at a barrier, so the `x` of `if (c) { x; return; }` must
 * be done before the others pass the loop's next one, and not after the loop. */
static void take_in_returns(const kp_flow *flow, flow_loop *loop)
{
    flow_block **arrivals = has_barrier(loop) ? early_exits(loop) : NULL;
    kp_map *counts = kp_map_create();

    for (size_t i = 0; i < kp_array_count(arrivals); i++) {
        flow_block *block = arrivals[i];
        size_t count = (size_t)kp_map_get(counts, block) + 1;
        kp_map_set(counts, block, (void *)count);
        if (count != block->predecessors || block->loop || block == flow->exit ||
            kp_region_effects(block->region) & (KP_EFFECT_BARRIER | KP_EFFECT_CONVERGENT))
            continue;
        block->loop = loop;
        for (flow_loop *around = loop; around; around = around->outer)
            KP_PUSH(around->members, block);
        for (size_t j = 0; j < kp_array_count(block->edges); j++)
            KP_PUSH(arrivals, block->edges[j].to);
    }
    kp_array_free(arrivals);
    kp_map_free(counts);
}

kp_status kp_flow_find_loops(kp_flow *flow, kp_error **error)
{
    search s = {.flow = flow};
    kp_status status = KP_OK;

    find_inner_loops(&s, NULL);
    for (size_t i = 0; i < kp_array_count(flow->loops) && status == KP_OK; i++) {
        flow_loop *loop = flow->loops[i];
        if (loop->depth < KP_MAX_NESTING)
            find_inner_loops(&s, loop);
        else
            status = kp_flow_too_deep(flow, loop->header->location, error);
    }
    kp_array_free(s.path);
    kp_array_free(s.stack);
    if (status != KP_OK)
        return status;
    count_predecessors(flow);
    for (size_t i = kp_array_count(flow->loops); i-- > 0;)
        take_in_returns(flow, flow->loops[i]);
    for (size_t i = 0; i < kp_array_count(flow->loops); i++)
        take_in_breaks(flow->loops[i]);
    return KP_OK;
}

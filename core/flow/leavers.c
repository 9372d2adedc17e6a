/* A thread that returns no longer counts at a barrier, so what it writes first must be done before
 * the others pass theirs. Nesting alone does not see to that where several edges lead to the code,
 * as in `if (a || b) { x; return; }`: that join would be placed after the arm with the barrier. */
#include "flow/graph.h"

typedef struct search {
    kp_flow *flow;
    kp_map *ahead;   /* the blocks from which a barrier can be reached */
    kp_map *origins; /* for the others, the edge that leads there from those, or MIXED */
    kp_map *after;   /* the blocks that follow a last barrier */
    flow_block **pending;
} search;

#define MIXED ((void *)1)

static bool is_barrier(kp_op *op, void *data)
{
    (void)data;
    return op->kind != KP_OP_CALL && kp_has_trait(op, KP_EFFECT_BARRIER);
}

static bool has_barrier(const flow_block *block)
{
    return kp_region_walk(block->region, is_barrier, NULL);
}

static flow_block *take_pending(const search *s)
{
    size_t count = kp_array_count(s->pending);

    if (!count)
        return NULL;
    kp_array_truncate(s->pending, count - 1);
    return s->pending[count - 1];
}

static void mark(search *s, kp_map *set, flow_block *block)
{
    if (!kp_map_get(set, block)) {
        kp_map_set(set, block, block);
        KP_PUSH(s->pending, block);
    }
}

static void find_blocks_ahead(search *s, flow_block *const *barriers)
{
    kp_map *sources = kp_map_create();

    for (size_t i = 0; i < kp_array_count(s->flow->live); i++) {
        flow_block *block = s->flow->live[i];
        for (size_t j = 0; j < kp_array_count(block->edges); j++) {
            flow_block **list = (flow_block **)kp_map_get(sources, block->edges[j].to);
            KP_PUSH(list, block);
            kp_map_set(sources, block->edges[j].to, (void *)list);
        }
    }
    for (size_t i = 0; i < kp_array_count(barriers); i++)
        mark(s, s->ahead, barriers[i]);
    for (const flow_block *block; (block = take_pending(s));) {
        flow_block **list = (flow_block **)kp_map_get(sources, block);
        for (size_t i = 0; i < kp_array_count(list); i++)
            mark(s, s->ahead, list[i]);
    }
    for (size_t i = 0; i < kp_array_count(s->flow->blocks); i++)
        kp_array_free(kp_map_get(sources, s->flow->blocks[i]));
    kp_map_free(sources);
}

static void reach(search *s, flow_block *block, void *origin)
{
    const void *known = kp_map_get(s->origins, block);

    if (known != origin && known != MIXED) {
        kp_map_set(s->origins, block, known ? MIXED : origin);
        KP_PUSH(s->pending, block);
    }
}

static void find_origins(search *s)
{
    for (size_t i = 0; i < kp_array_count(s->flow->live); i++) {
        flow_block *block = s->flow->live[i];
        for (size_t j = 0; kp_map_get(s->ahead, block) && j < kp_array_count(block->edges); j++) {
            if (!kp_map_get(s->ahead, block->edges[j].to))
                reach(s, block->edges[j].to, &block->edges[j]);
        }
    }
    for (const flow_block *block; (block = take_pending(s));) {
        for (size_t i = 0; i < kp_array_count(block->edges); i++)
            reach(s, block->edges[i].to, kp_map_get(s->origins, block));
    }
}

/* Marks what follows the block within one trip of each loop, until that meets a barrier. */
static flow_block *next_barrier(search *s, flow_block *from)
{
    kp_map_free(s->after);
    s->after = kp_map_create();
    kp_array_truncate(s->pending, 0);
    mark(s, s->after, from);
    for (flow_block *block; (block = take_pending(s));) {
        if (block != from && has_barrier(block))
            return block;
        for (size_t i = 0; i < kp_array_count(block->edges); i++) {
            if (!block->edges[i].is_back)
                mark(s, s->after, block->edges[i].to);
        }
    }
    return NULL;
}

static bool some_join_writes_and_leaves(search *s, flow_block *const *barriers)
{
    flow_block *barrier = barriers[kp_array_count(barriers) - 1];

    find_blocks_ahead(s, barriers);
    find_origins(s);
    while (barrier)
        barrier = next_barrier(s, barrier);
    for (size_t i = 0; i < kp_array_count(s->flow->live); i++) {
        const flow_block *block = s->flow->live[i];
        if (kp_map_get(s->origins, block) == MIXED && !kp_map_get(s->after, block) &&
            (kp_region_effects(block->region) & KP_EFFECT_WRITES))
            return true;
    }
    return false;
}

static void make_wait(flow_block *block)
{
    block->waits = true;
    for (const flow_loop *loop = block->loop; loop; loop = loop->outer)
        loop->header->waits = true;
}

void kp_flow_let_leavers_finish(kp_flow *flow)
{
    flow_block **barriers = NULL;

    for (size_t i = 0; i < kp_array_count(flow->live); i++) {
        if (has_barrier(flow->live[i]))
            KP_PUSH(barriers, flow->live[i]);
    }
    if (!barriers)
        return;

    search s = {flow, kp_map_create(), kp_map_create(), kp_map_create(), NULL};
    bool must_wait = some_join_writes_and_leaves(&s, barriers);
    for (size_t i = 0; must_wait && i < kp_array_count(barriers); i++)
        make_wait(barriers[i]);
    kp_map_free(s.ahead);
    kp_map_free(s.origins);
    kp_map_free(s.after);
    kp_array_free(s.pending);
    kp_array_free(barriers);
}

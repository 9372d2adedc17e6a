/* Chooses between storing a node and inlining it. The nodes are taken last to first, so each knows
 * all the kernels and positions that it would be computed for. Costs are in simple ops. */
#include "tensor/lower/plan.h"

#include <math.h>

enum {
    COSTLY_OP = 12,
    FREE_OPS = 6,    /* these hide behind the accesses of any kernel */
    MEMORY_COST = 8, /* of reading or writing an element */
    KERNEL_COST = 20000,
    REPEATED_CODE = 64, /* the most that inlining one node may add */
    MOST_DEMANDS = 32,
    MOST_DEPTH = 200,
    MOST_NESTING = 6, /* of branches and loops, and of divisions in a position */
    SURVEYED_NODES = 64,
    PRODUCT_TILE = 128, /* an operand is read again for about so many rows or columns */
    MERGE_READS = 4,
    TURNS_OF_A_LOOP = 16, /* of the host, as a guess */
};

typedef struct chooser {
    kp_graph *g;
    kp_map *demands;
    uint32_t visit;
} chooser;

static bool add_size(kp_op *op, void *size)
{
    if (op->kind != KP_OP_CONSTANT && !kp_has_trait(op, KP_TRAIT_TERMINATOR))
        *(double *)size += kp_has_trait(op, KP_TRAIT_COSTLY) ? COSTLY_OP : 1;
    return false;
}

static double own_size(const kp_node *node)
{
    double size = node->kind == KP_NODE_JOIN ? node->operand_count : node->rule && !node->region;

    if (node->region)
        kp_region_walk((kp_region *)node->region, add_size, &size);
    return size + (node->kind == KP_NODE_PAD || node->kind == KP_NODE_GATHER ? 2 : 0);
}

/* What one element takes, if all before it that can be inlined is. */
typedef struct survey {
    const kp_node *start;
    uint32_t nodes;
    double size;
    double work;
    double loads; /* from tensors at least as large */
    bool has_loop;
    bool follows; /* a kernel with as many results, which it could join */
} survey;

static void walk(const chooser *c, survey *s, kp_node *node, double turns)
{
    if (node->visit == c->visit || s->nodes++ >= SURVEYED_NODES)
        return;
    node->visit = c->visit;
    if (node != s->start && (node->is_stored || !kp_node_can_inline(node))) {
        s->loads += node->count >= s->start->count;
        s->follows |= node->count == s->start->count && node->home == s->start->home &&
                      node->kind != KP_NODE_INPUT;
        return;
    }
    if (node->kind == KP_NODE_FOLD) {
        turns *= (double)node->length;
        s->has_loop |= node->length > 1;
        s->work += turns;
    }
    s->size += own_size(node);
    s->work += own_size(node) * turns;
    for (uint32_t i = 0; i < node->operand_count; i++)
        walk(c, s, node->operands[i], turns);
}

/* All demands as one: the sum of the evaluations, and the worst of the rest. */
static void add_demand(kp_demand *all, const kp_demand *more)
{
    all->evaluations += more->evaluations;
    all->turns = fmax(all->turns, more->turns);
    all->depth = more->depth > all->depth ? more->depth : all->depth;
    all->nesting = more->nesting > all->nesting ? more->nesting : all->nesting;
    all->feeds_product |= more->feeds_product;
}

static bool is_dear_to_repeat(chooser *c, kp_node *node, const kp_demand *all)
{
    double copies = (double)kp_array_count((void *)node->demands) - 1;
    double count = (double)node->count;
    survey s = {.start = node};

    c->visit++;
    walk(c, &s, node, 1);
    if (all->feeds_product && (s.follows || s.has_loop || s.loads > 1 || s.work > FREE_OPS))
        return s.has_loop || node->kind != KP_NODE_GATHER;
    if (copies * s.size > REPEATED_CODE || (s.has_loop && copies > 0) || copies >= MOST_DEMANDS)
        return true;

    double again = fmax(all->evaluations - count, 0);
    double waste = again * fmax(s.work - FREE_OPS, 0) +
                   fmin(again, copies * count) * fmax(s.loads - 1, 0) * MEMORY_COST;
    return waste > count * MEMORY_COST * (s.follows ? 1 : 2) + (s.follows ? 0 : KERNEL_COST);
}

static bool should_store(chooser *c, kp_node *node)
{
    kp_demand all = {0};

    if (!node->operand_count)
        return false;
    for (size_t i = 0; i < kp_array_count((void *)node->demands); i++) {
        kp_demand one = *node->demands[i];
        one.evaluations *= one.root->loop == node->loop ? 1 : TURNS_OF_A_LOOP;
        add_demand(&all, &one);
        if (one.at->depth >= MOST_NESTING)
            return true;
    }
    if (all.depth >= MOST_DEPTH || all.nesting >= MOST_NESTING)
        return true;
    /* Reading a small piece at once leaves the whole free to be changed in place. */
    if (node->operands[0]->is_overwritten && node->count * 2 < node->operands[0]->count)
        return true;
    if (node->kind == KP_NODE_FOLD && all.turns * (double)node->length > KP_MOST_TURNS)
        return true;
    return node->kind != KP_NODE_VIEW && node->kind != KP_NODE_PAD &&
           is_dear_to_repeat(c, node, &all);
}

static void demand(const chooser *c, kp_demand wanted)
{
    const void *key[] = {wanted.root, wanted.node, wanted.at};
    kp_demand *known = kp_map_find(c->demands, (const void *)key, sizeof key);

    if (known) {
        wanted.evaluations = fmax(wanted.evaluations - known->evaluations, 0);
        add_demand(known, &wanted);
        return;
    }
    known = kp_graph_allocate(c->g, 1, sizeof *known);
    *known = wanted;
    kp_map_insert(c->demands, (const void *)key, sizeof key, known);
    KP_PUSH(wanted.node->demands, known);
}

static void inline_node(const chooser *c, const kp_node *node, const kp_demand *d)
{
    kp_node *root = d->root;
    bool branches = node->kind == KP_NODE_PAD || node->kind == KP_NODE_JOIN;

    root->size += own_size(node);
    root->ready = node->ready > root->ready ? node->ready : root->ready;
    root->turns += node->kind == KP_NODE_FOLD ? d->turns * (double)node->length : 0;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        kp_demand next = *d;
        next.node = node->operands[i];
        next.at = kp_operand_index(c->g, node, i, d->at);
        next.depth++;
        next.nesting += branches || node->kind == KP_NODE_FOLD;
        if (branches)
            next.evaluations *= fmin((double)next.node->count / (double)node->count, 1);
        if (node->kind == KP_NODE_FOLD && i < node->part_count) {
            next.evaluations *= (double)node->length;
            next.turns *= (double)node->length;
        }
        if (next.at)
            demand(c, next);
    }
}

/* A node with a kernel of its own kind sweeps over its operands. */
static void sweep_operands(const chooser *c, kp_node *node)
{
    node->size += own_size(node);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        kp_node *operand = node->operands[i];
        kp_demand next = {node, operand, kp_index_every(c->g, operand->count),
                          (double)operand->count, .turns = 1};
        if (node->kind == KP_NODE_PRODUCT) {
            next.evaluations *= ceil((double)(i ? node->rows : node->columns) / PRODUCT_TILE);
            next.feeds_product = true;
        } else if (node->kind == KP_NODE_MERGE) {
            next.evaluations *= MERGE_READS;
        } else if (node->kind == KP_NODE_HOST) {
            operand->is_stored |= operand->kind != KP_NODE_SCALAR;
        }
        if (node->lanes)
            next.turns = (double)kp_row_turns(node);
        else if (node->kind >= KP_NODE_SCATTER)
            next.turns = fmin((double)node->length, KP_MOST_TURNS);
        if (operand->count || node->kind == KP_NODE_HOST)
            demand(c, next);
    }
}

static bool is_needed(const kp_node *node)
{
    for (uint32_t i = 0; !kp_node_can_inline(node) && i < node->part_count; i++) {
        if (node->parts[i]->demands)
            return true;
    }
    return node->demands || node->kind == KP_NODE_HOST;
}

static void choose(chooser *c, kp_node *node)
{
    bool can_inline = kp_node_can_inline(node);

    node->is_stored = is_needed(node) && (node->is_stored || !can_inline || should_store(c, node));
    for (size_t i = 0; i < kp_array_count((void *)node->demands); i++) {
        kp_demand *d = node->demands[i];
        if (!node->is_stored) {
            inline_node(c, node, d);
            continue;
        }
        d->root->size++;
        KP_PUSH(d->root->reads, d);
    }
    if (node->is_stored && can_inline) {
        kp_demand own = {node, node, kp_index_every(c->g, node->count), (double)node->count,
                         .turns = 1};
        inline_node(c, node, &own);
    } else if (node->is_stored && !node->part) {
        sweep_operands(c, node);
    }
}

void kp_choose_stored(kp_graph *g)
{
    chooser c = {g, kp_map_create(), 0};

    for (size_t i = kp_array_count((void *)g->nodes); i-- > 0;)
        choose(&c, g->nodes[i]);
    kp_map_free(c.demands);
}

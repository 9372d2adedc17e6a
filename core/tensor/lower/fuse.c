/* Puts stored nodes together in kernels. In the program's order, each joins the kernel that makes
 * the last of its inputs, if it reads only what its own thread makes there; or else a recent one
 * that reads the same; or else it starts a kernel. */
#include "tensor/lower/plan.h"

enum {
    LARGEST_KERNEL = 1500, /* in the units of a node's size */
    LARGEST_EPILOGUE = 200,
    LARGEST_UNROLLED_EPILOGUE = 48, /* a GPU's thread has a copy for each of its results */
    MOST_MEMBERS = 24,
    RECENT = 16,
    FEW_POSITIONS = 1024, /* a launch costs more than so many */
};

/* From when a node that is read is there. */
static uint32_t ready_time(const kp_node *node)
{
    if (node->fusion)
        return node->fusion->time + 1;
    return node->constant ? 0 : node->time + 1;
}

static bool has_shape_for(const kp_fusion *f, const kp_node *node)
{
    if (node->lanes)
        return node->count * node->length == f->count &&
               (f->kind == KP_FUSION_ELEMENTS ||
                (f->kind == KP_FUSION_ROWS && f->leader->length == node->length &&
                 f->leader->lanes == node->lanes));
    if (f->kind == KP_FUSION_ROWS && node->count == f->leader->count)
        return node->turns == 0;
    return node->count == f->count && f->kind <= KP_FUSION_PRODUCT;
}

static bool has_room_for(const kp_graph *g, const kp_fusion *f, const kp_node *node)
{
    const kp_node *fold = node->lanes ? node : f->kind == KP_FUSION_ROWS ? f->leader : NULL;
    double turns = f->turns + (node->lanes ? 1 : node->turns);
    double most = LARGEST_KERNEL;

    if (f->kind == KP_FUSION_PRODUCT) {
        most = f->leader->size + (kp_runs_blocks(g) ? LARGEST_EPILOGUE : LARGEST_UNROLLED_EPILOGUE);
        if (node->turns > 0)
            return false;
    }
    return f->size + node->size <= most && kp_array_count((void *)f->members) < MOST_MEMBERS &&
           turns * (double)(fold ? kp_row_turns(fold) : 1) <= 4 * KP_MOST_TURNS;
}

/* Whether the thread that computes the node has made what it reads of a member. */
static bool stays_in_thread(kp_graph *g, const kp_fusion *f, const kp_demand *read)
{
    const kp_node *node = read->root;
    bool sweeps = node->lanes || node->count == f->count;
    const kp_index *own = kp_index_every(g, sweeps ? f->count : node->count);

    if (read->node->count == f->count)
        return sweeps && read->at == own;
    return read->at ==
           (sweeps ? kp_index_divide(g->indices, own, f->leader->length).quotient : own);
}

static bool can_join(kp_graph *g, const kp_fusion *f, const kp_node *node)
{
    if (f->members[0]->home != node->home || node->ready > f->time || !has_shape_for(f, node) ||
        !has_room_for(g, f, node))
        return false;
    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        const kp_demand *read = node->reads[i];
        if (read->node->fusion == f ? !stays_in_thread(g, f, read)
                                    : ready_time(read->node) > f->time)
            return false;
    }
    return true;
}

static bool reads_node(const kp_fusion *f, const kp_node *node)
{
    for (size_t i = 0; i < kp_array_count((void *)node->demands); i++) {
        if (node->demands[i]->root->fusion == f)
            return true;
    }
    return false;
}

static bool gains_from(const kp_fusion *f, const kp_node *node)
{
    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        const kp_node *input = node->reads[i]->node;
        if (input->fusion == f ||
            (f->kind != KP_FUSION_PRODUCT && input->count >= f->count && reads_node(f, input)))
            return true;
    }
    return f->kind == KP_FUSION_ELEMENTS && !node->lanes && f->count <= FEW_POSITIONS;
}

static kp_fusion *find_fusion(kp_graph *g, const kp_node *node)
{
    kp_fusion *latest = NULL;
    size_t count = kp_array_count((void *)g->fusions);

    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        kp_fusion *source = node->reads[i]->node->fusion;
        if (source && (!latest || source->time > latest->time))
            latest = source;
    }
    if (latest && can_join(g, latest, node))
        return latest;
    for (size_t age = 1; age <= count && age <= RECENT; age++) {
        kp_fusion *f = g->fusions[count - age];
        if (can_join(g, f, node) && gains_from(f, node))
            return f;
    }
    return NULL;
}

static kp_fusion_kind kind_for(const kp_node *node)
{
    switch (node->kind) {
    case KP_NODE_PRODUCT:
        return KP_FUSION_PRODUCT;
    case KP_NODE_SCATTER:
        return KP_FUSION_SCATTER;
    case KP_NODE_INSERTION:
        return KP_FUSION_INSERTION;
    case KP_NODE_MERGE:
        return KP_FUSION_MERGE;
    case KP_NODE_HOST:
        return KP_FUSION_HOST;
    case KP_NODE_COPY:
        if (!node->count || node->operands[0]->is_stored ||
            node->operands[0]->kind == KP_NODE_SCALAR)
            return KP_FUSION_TRANSFER;
        return KP_FUSION_ELEMENTS;
    default:
        return node->lanes ? KP_FUSION_ROWS : KP_FUSION_ELEMENTS;
    }
}

/* A stage of rows computes values for each row, then sweeps the rows. What a sweep folds is there
 * for the next stage. */
static void add_member(kp_fusion *f, kp_node *node)
{
    if (node->lanes && f->kind == KP_FUSION_ELEMENTS) {
        f->kind = KP_FUSION_ROWS;
        f->leader = node;
    }
    node->fusion = f;
    node->stage = node->lanes ? node->parts[0]->stage : 0;
    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        kp_node *input = node->reads[i]->node;
        uint32_t stage = input->stage + (input->lanes > 0);
        input->is_shared |= input->fusion != f;
        node->stage = input->fusion == f && stage > node->stage ? stage : node->stage;
    }
    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        kp_node *input = node->reads[i]->node;
        input->is_reread |=
            input->fusion == f && kp_is_row_element(f, input) && input->stage < node->stage;
    }
    f->size += node->size;
    f->turns += node->lanes ? 1 + node->turns / (double)kp_row_turns(node) : node->turns;
    KP_PUSH(f->members, node);
}

void kp_fuse(kp_graph *g)
{
    for (size_t i = 0; i < kp_array_count((void *)g->nodes); i++) {
        kp_node *node = g->nodes[i];
        if (!node->is_stored || node->kind == KP_NODE_INPUT)
            continue;

        kp_fusion_kind kind = kind_for(node);
        kp_fusion *f = node->part && kind != KP_FUSION_ELEMENTS ? node->parts[0]->fusion : NULL;
        if (!f && kind <= KP_FUSION_ROWS)
            f = find_fusion(g, node);
        if (!f) {
            f = kp_graph_allocate(g, 1, sizeof *f);
            *f = (kp_fusion){.kind = kind, .leader = node, .time = node->time};
            f->count = node->count * (node->lanes ? node->length : 1);
            KP_PUSH(g->fusions, f);
        }
        add_member(f, node);
    }
}

void kp_fusions_free(kp_graph *g)
{
    for (size_t i = 0; i < kp_array_count((void *)g->fusions); i++)
        kp_array_free((void *)g->fusions[i]->members);
    kp_array_free((void *)g->fusions);
}

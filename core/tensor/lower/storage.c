/* Finds memory for the stored nodes. A copy whose source is never read again takes over that
 * source's memory and vanishes, which makes scatters and loops work in place. What is left shares
 * the scratch memory by lifetime. */
#include "tensor/lower/plan.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 128,
    LONGEST_BRANCHES = 4096, /* in nodes; longer ones are not searched */
    LONGEST_ROW_IN_REGISTERS = 32,
};

static kp_storage *representative(kp_storage *s)
{
    while (s && s->merged) {
        s->merged = s->merged->merged ? s->merged->merged : s->merged;
        s = s->merged;
    }
    return s;
}

kp_storage *kp_storage_of(const kp_node *node)
{
    return representative(node->storage);
}

static bool needs_storage(const kp_graph *g, const kp_node *node)
{
    const kp_fusion *f = node->fusion;

    if (node->kind == KP_NODE_INPUT)
        return node->is_stored || !node->constant;
    if (!f || f->kind == KP_FUSION_HOST)
        return false;
    if (node->is_reread && !kp_runs_blocks(g) && kp_row_turns(f->leader) > LONGEST_ROW_IN_REGISTERS)
        return true;
    return node->is_shared || f->kind > KP_FUSION_PRODUCT;
}

static void create(kp_graph *g, kp_node *node)
{
    uint32_t time = node->fusion ? node->fusion->time : node->time;

    node->storage = kp_graph_allocate(g, 1, sizeof(kp_storage));
    *node->storage = (kp_storage){
        .bytes = (uint64_t)node->count * kp_type_bytes(node->type),
        .first = time,
        .last = time,
        .writer = node->fusion,
        .is_given =
            node->constant || (node->kind == KP_NODE_INPUT && !node->is_owned && !node->loop),
    };
}

/* What a loop reads from outside must last for all its turns. */
static uint32_t needed_until(const kp_node *reader, const kp_storage *s)
{
    uint32_t time = reader->fusion->time;

    for (const kp_tensor_loop *loop = reader->loop; loop && loop->start > s->first;
         loop = loop->outer)
        time = time == loop->start ? time : loop->end;
    return time;
}

static void extend_lives(const kp_node *reader)
{
    for (size_t i = 0; i < kp_array_count((void *)reader->reads); i++) {
        kp_storage *s = reader->reads[i]->node->storage;
        if (s && needed_until(reader, s) > s->last)
            s->last = needed_until(reader, s);
    }
}

static void merge(kp_storage *into, kp_storage *other)
{
    if (!into || !other || into == other)
        return;
    if (other->first < into->first) {
        into->first = other->first;
        into->writer = other->writer;
    }
    into->last = other->last > into->last ? other->last : into->last;
    into->is_result |= other->is_result;
    into->starts = into->starts ? into->starts : other->starts;
    into->ends = into->ends ? into->ends : other->ends;
    other->merged = into;
}

/* Memory that starts a turn as one carried value cannot end it as another. */
static bool can_hand_over(const kp_storage *from, const kp_storage *to)
{
    const kp_carried *starts = from->starts ? from->starts : to->starts;

    return !from->is_given && !from->is_result && !from->ends &&
           (!starts || !to->ends || starts == to->ends);
}

/* Whether each thread of a kernel reads the old memory only where it writes the new. */
static bool can_overwrite(kp_graph *g, const kp_fusion *f, const kp_storage *old)
{
    for (size_t i = 0; f && i < kp_array_count((void *)f->members); i++) {
        const kp_node *member = f->members[i];
        for (size_t j = 0; j < kp_array_count((void *)member->reads); j++) {
            const kp_demand *read = member->reads[j];
            if (kp_storage_of(read->node) == old &&
                (f->kind != KP_FUSION_ELEMENTS || read->at != kp_index_every(g, f->count)))
                return false;
        }
    }
    return f != NULL;
}

static bool exclude_each_other(const kp_region *x, const kp_region *y)
{
    for (; x->owner->kind != KP_OP_FUNCTION; x = x->owner->parent) {
        const kp_op *branch = x->owner;
        if (branch->kind == KP_OP_IF && kp_op_contains(branch, y->owner)) {
            while (y->owner != branch)
                y = y->owner->parent;
            return x != y;
        }
    }
    return false;
}

static bool touches(const kp_node *node, const kp_storage *s)
{
    for (size_t i = 0; i < kp_array_count((void *)node->reads); i++) {
        if (kp_storage_of(node->reads[i]->node) == s)
            return true;
    }
    return kp_storage_of(node) == s;
}

/* Whether a run that has come to a fusion may still use the memory, other than to copy it there. */
static bool is_needed_after(const kp_graph *g, const kp_fusion *writer, const kp_storage *s)
{
    for (size_t i = 0; i < kp_array_count((void *)g->fusions) && g->fusions[i]->time <= s->last;
         i++) {
        const kp_fusion *f = g->fusions[i];
        bool is_once = needed_until(f->leader, s) == f->time;
        if (f == writer && f->kind == KP_FUSION_TRANSFER && is_once)
            continue;
        if (needed_until(f->leader, s) < writer->time ||
            (is_once && exclude_each_other(f->leader->home, writer->leader->home)))
            continue;
        for (size_t j = 0; j < kp_array_count((void *)f->members); j++) {
            if (touches(f->members[j], s))
                return true;
        }
    }
    return false;
}

/* The branches of a condition share the memory of its result, so lifetimes seem to overlap where
 * no one run has both. */
static bool ends_first_in_each_branch(const kp_graph *g, const kp_node *copy)
{
    const kp_storage *from = kp_storage_of(copy->operands[0]);
    const kp_storage *to = kp_storage_of(copy);

    if (copy->home->owner->kind != KP_OP_IF || (copy->loop && copy->loop->start > from->first) ||
        from->first >= to->first || from->last - to->first > LONGEST_BRANCHES)
        return false;
    for (size_t i = 0; i < kp_array_count((void *)g->fusions); i++) {
        const kp_fusion *f = g->fusions[i];
        for (size_t j = 0; f->time >= to->first && f->time <= from->last &&
                           j < kp_array_count((void *)f->members);
             j++) {
            if (kp_storage_of(f->members[j]) == to && is_needed_after(g, f, from))
                return false;
        }
    }
    return true;
}

static void mark_carried(const kp_tensor_loop *loop)
{
    for (uint32_t i = 0; i < loop->carried_count; i++) {
        kp_storage_of(loop->carried[i].present)->starts = &loop->carried[i];
        kp_storage_of(loop->carried[i].next)->ends = &loop->carried[i];
    }
}

/* A value that cannot be changed in place gets two memories, which swap after each turn. */
static void settle_carried(kp_graph *g, const kp_tensor_loop *loop)
{
    for (uint32_t i = 0; i < loop->carried_count; i++) {
        kp_storage *present = kp_storage_of(loop->carried[i].present);
        kp_storage *next = kp_storage_of(loop->carried[i].next);
        if (can_hand_over(present, next) && present->last <= next->first &&
            (present->last < next->first || can_overwrite(g, next->writer, present)))
            merge(present, next);
        present->starts = present->ends = next->ends = NULL;
        present->last = next->last = loop->end;
        next->first = loop->start;
        merge(kp_storage_of(loop->carried[i].first), present);
    }
}

static void share_memory(kp_graph *g, const kp_node *node)
{
    if (node->kind == KP_NODE_HOST && node->event == KP_HOST_LOOP)
        mark_carried(node->loop);
    if (node->kind == KP_NODE_HOST && node->event == KP_HOST_REPEAT)
        settle_carried(g, node->loop);
    if (node->fusion->kind != KP_FUSION_TRANSFER)
        return;

    kp_storage *from = kp_storage_of(node->operands[0]);
    kp_storage *to = kp_storage_of(node);
    if (from && from != to && can_hand_over(from, to) &&
        (from->last <= to->first || ends_first_in_each_branch(g, node)))
        merge(from, to);
}

/* A result takes its parameter's memory if that is no longer needed. Otherwise it lies in the
 * scratch memory, and is copied at the end. */
static void settle_result(kp_graph *g, kp_storage *parameter, kp_storage *result)
{
    const kp_fusion *writer = result->writer;
    bool is_copy = writer && writer->kind == KP_FUSION_TRANSFER &&
                   kp_storage_of(writer->leader->operands[0]) == parameter;

    result->is_result = false;
    if (parameter->last < result->first ||
        (parameter->last == result->first && (is_copy || can_overwrite(g, writer, parameter))))
        merge(parameter, result);
}

static int compare_starts(const void *left, const void *right)
{
    const kp_storage *x = *(kp_storage *const *)left;
    const kp_storage *y = *(kp_storage *const *)right;

    if (x->first != y->first)
        return x->first < y->first ? -1 : 1;
    if (x->bytes != y->bytes)
        return x->bytes > y->bytes ? -1 : 1;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

/* Puts it in the smallest gap between the living, which are in the order of their offsets. */
static uint64_t place(kp_storage ***living, kp_storage *s)
{
    size_t count = 0;
    size_t best = SIZE_MAX;
    uint64_t smallest = UINT64_MAX;
    uint64_t end = 0;

    for (size_t i = 0; i < kp_array_count((void *)*living); i++) {
        kp_storage *other = (*living)[i];
        if (other->last < s->first)
            continue;
        if (other->offset - end >= s->bytes && other->offset - end < smallest) {
            smallest = other->offset - end;
            s->offset = end;
            best = count;
        }
        end = kp_round_up(other->offset + other->bytes, ALIGNMENT);
        (*living)[count++] = other;
    }
    if (best == SIZE_MAX) {
        s->offset = end;
        best = count;
    }
    kp_array_truncate((void *)*living, count);
    KP_PUSH(*living, s);
    memmove((void *)(*living + best + 1), (void *)(*living + best),
            (count - best) * sizeof(kp_storage *));
    (*living)[best] = s;
    return s->offset + s->bytes;
}

static uint64_t lay_out(const kp_graph *g)
{
    kp_storage **all = NULL;
    kp_storage **living = NULL;
    uint64_t size = 0;

    for (size_t i = 0; i < kp_array_count((void *)g->nodes); i++) {
        kp_storage *s = g->nodes[i]->storage;
        if (!s || s->merged || s->is_given || s->is_result || !s->bytes)
            continue;
        s->offset = i; /* breaks ties, so that the layout is the same each time */
        KP_PUSH(all, s);
    }
    if (all)
        qsort((void *)all, kp_array_count((void *)all), sizeof(kp_storage *), compare_starts);
    for (size_t i = 0; i < kp_array_count((void *)all); i++) {
        uint64_t end = place(&living, all[i]);
        size = end > size ? end : size;
    }
    kp_array_free((void *)all);
    kp_array_free((void *)living);
    return size;
}

void kp_assign_storage(kp_graph *g)
{
    size_t count = kp_array_count((void *)g->nodes);
    const kp_node *end = g->nodes[count - 1];

    for (size_t i = 0; i < count; i++) {
        if (needs_storage(g, g->nodes[i]))
            create(g, g->nodes[i]);
    }
    for (size_t i = 0; i < count; i++)
        extend_lives(g->nodes[i]);
    for (size_t i = 0; i < kp_array_count(g->ties); i++)
        merge(kp_storage_of(g->ties[i].nodes[0]), kp_storage_of(g->ties[i].nodes[1]));
    for (uint32_t i = 0; i < end->operand_count; i++)
        kp_storage_of(end->operands[i])->is_result = true;
    for (size_t i = 0; i < kp_array_count((void *)g->fusions); i++)
        share_memory(g, g->fusions[i]->leader);
    for (uint32_t i = 0; g->targets && i < end->operand_count; i++)
        settle_result(g, kp_storage_of(g->targets[i]), kp_storage_of(end->operands[i]));
    g->scratch_bytes = lay_out(g);
}

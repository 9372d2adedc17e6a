/* Scalar code for one element of a node. Each value is built once for each region that needs it. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

#include <stdlib.h>

static void note(kp_draft *d, const void *what, const kp_index *at, kp_value *value)
{
    kp_map_insert(d->known, (const void *[]){what, at}, 2 * sizeof(void *), value);
}

static kp_value *recall(const kp_draft *d, const void *what, const kp_index *at)
{
    kp_value *value = kp_map_find(d->known, (const void *[]){what, at}, 2 * sizeof(void *));
    const kp_region *region = d->b->region;

    while (value && region != kp_value_region(value) && region->owner)
        region = region->owner->parent;
    return value && region->owner ? value : NULL;
}

void kp_draft_forget(kp_draft *d)
{
    kp_map_free(d->known);
    d->known = kp_map_create();
}

void kp_note_element(kp_draft *d, const kp_node *node, const kp_index *at, kp_value *value)
{
    note(d, node, at, value);
}

/* Positions */

static kp_type type_for(double largest)
{
    return largest > INT32_MAX ? KP_I64 : KP_I32;
}

void kp_bind_variable(kp_draft *d, const kp_index *variable, kp_value *value)
{
    if (variable->count)
        note(d, variable->terms[0].atom, NULL,
             kp_build_resize(d->b, value, type_for((double)variable->high), true));
}

static void note_cuts(kp_trial *trial, const kp_atom *atom)
{
    if (!trial || !kp_index_factor(atom->source, trial->position))
        return;
    KP_PUSH(trial->cuts, atom->divisor);
    if (atom->wraps)
        KP_PUSH(trial->cuts, atom->divisor * atom->extent);
}

static kp_value *atom_value(kp_draft *d, const kp_atom *atom)
{
    kp_builder *b = d->b;
    kp_value *value = recall(d, atom, NULL);

    if (value)
        return value;
    note_cuts(d->trial, atom);
    value = kp_index_value(d, atom->source);
    if (atom->divisor > 1)
        value = WITH_INT(UDIV, value, atom->divisor);
    if (atom->wraps)
        value = WITH_INT(UREM, value, atom->extent);
    value = kp_build_resize(b, value, type_for((double)atom->extent - 1), true);
    note(d, atom, NULL, value);
    return value;
}

static kp_type index_type(const kp_index *at)
{
    return type_for((double)at->high - (double)at->low + (double)llabs(at->constant));
}

/* Terms from outer regions come first, so that their sum can leave loops. */
static kp_value *sum_terms(kp_draft *d, const kp_index *at, kp_type type)
{
    kp_builder *b = d->b;
    uint32_t deepest = kp_region_depth(b->region);
    kp_value *sum = NULL;

    for (uint32_t depth = 0; depth <= deepest; depth++) {
        for (size_t i = 0; i < at->count; i++) {
            kp_value *term = atom_value(d, at->terms[i].atom);
            if (kp_region_depth(kp_value_region(term)) != depth)
                continue;
            term = kp_build_resize(b, term, type, true);
            term = at->terms[i].factor == 1 ? term : TIMES(term, at->terms[i].factor);
            sum = sum ? PLUS(sum, term) : term;
        }
    }
    return sum;
}

kp_value *kp_index_value(kp_draft *d, const kp_index *at)
{
    kp_builder *b = d->b;
    kp_value *value = recall(d, NULL, at);

    if (value)
        return value;
    value = sum_terms(d, at, index_type(at));
    if (!value)
        value = kp_build_int(b, index_type(at), (uint64_t)at->constant);
    else if (at->constant)
        value = PLUS_INT(value, at->constant);
    note(d, NULL, at, value);
    return value;
}

kp_value *kp_build_bound(kp_draft *d, kp_bound bound)
{
    kp_builder *b = d->b;
    kp_value *value = kp_index_value(d, bound.value);

    if (bound.value->high < bound.limit)
        return IS_INT(value, SGE, 0);
    return bound.value->low >= 0 ? IS_INT(value, SLT, bound.limit)
                                 : IS_INT(value, ULT, bound.limit);
}

/* Memory */

kp_value *kp_element_address(kp_draft *d, const kp_node *node, const kp_index *at, bool writes)
{
    kp_value *row = node->storage ? NULL : recall(d, node, NULL);
    kp_value *index = row ? d->turn : kp_index_value(d, at);
    kp_value *address = kp_build_address(d->b, row ? row : kp_draft_pointer(d, node, writes), index,
                                         kp_type_bytes(node->type));

    address->op->flags |= KP_FLAG_IN_BOUNDS;
    return address;
}

kp_value *kp_load_element(kp_builder *b, kp_type type, kp_value *address)
{
    kp_value *value = kp_build_load(b, type == KP_I1 ? KP_I8 : type, address, 0);

    return type == KP_I1 ? IS_INT(value, NE, 0) : value;
}

void kp_store_element(kp_builder *b, kp_value *value, kp_value *address)
{
    kp_build_store(b, value->type == KP_I1 ? CAST(ZEXT, value, KP_I8) : value, address, 0);
}

static void note_turning(kp_trial *trial, const kp_index *at)
{
    enum { LINE = 16 };
    bool leaps = false;
    bool creeps = false;

    for (size_t i = 0; trial && i < at->count; i++) {
        const kp_atom *atom = at->terms[i].atom;
        if (atom->source != trial->position || atom->extent < LINE)
            continue;
        leaps |= atom->divisor == 1 && llabs(at->terms[i].factor) >= LINE;
        creeps |= atom->divisor > 1 && at->terms[i].factor == 1;
        trial->is_turned |= leaps && creeps;
    }
}

/* Nodes */

static kp_value *operand_element(kp_draft *d, const kp_node *node, uint32_t operand,
                                 const kp_index *at)
{
    return kp_element(d, node->operands[operand], kp_operand_index(d->g, node, operand, at));
}

static kp_op *open_choice(kp_builder *b, kp_value *condition)
{
    kp_op *branch = kp_build_if(b, condition);

    kp_builder_at_end(b, branch->regions[0]);
    return branch;
}

static void turn_choice(kp_builder *b, kp_op *branch, kp_value *first)
{
    kp_build_yield(b, 1, &first);
    kp_builder_at_end(b, branch->regions[1]);
}

static kp_value *close_choice(kp_builder *b, kp_op *branch, kp_value *second)
{
    kp_build_yield(b, 1, &second);
    kp_builder_after(b, branch);
    return kp_op_add_result(branch, second->type);
}

static kp_value *padded_element(kp_draft *d, const kp_node *pad, const kp_index *at)
{
    kp_builder *b = d->b;
    kp_bound *bounds = NULL;
    const kp_index *inner = kp_padded_index(d->g, pad, at, &bounds);
    kp_value *is_inside = NULL;

    for (size_t i = 0; inner && i < kp_array_count(bounds); i++) {
        kp_value *holds = kp_build_bound(d, bounds[i]);
        is_inside = is_inside ? BINARY(AND, is_inside, holds) : holds;
    }
    kp_array_free(bounds);
    if (!is_inside)
        return kp_element(d, pad->operands[!inner], inner ? inner : at);

    kp_op *branch = open_choice(b, is_inside);
    turn_choice(b, branch, kp_element(d, pad->operands[0], inner));
    return close_choice(b, branch, kp_element(d, pad->operands[1], at));
}

/* Searches the operands from `first` to `last` by halves. */
static kp_value *joined_element(kp_draft *d, const kp_node *join, const kp_index *at,
                                uint32_t first, uint32_t last)
{
    kp_builder *b = d->b;
    const kp_index *coordinate = kp_joined_coordinate(d->g, join, at);
    uint32_t middle = (first + last + 1) / 2;
    int64_t boundary = join->paddings[middle].low;

    if (first == last)
        return operand_element(d, join, first, at);
    if (coordinate->high < boundary)
        return joined_element(d, join, at, first, middle - 1);
    if (coordinate->low >= boundary)
        return joined_element(d, join, at, middle, last);

    kp_op *branch = open_choice(b, IS_INT(kp_index_value(d, coordinate), SLT, boundary));
    turn_choice(b, branch, joined_element(d, join, at, first, middle - 1));
    return close_choice(b, branch, joined_element(d, join, at, middle, last));
}

void kp_fold_element(kp_draft *d, const kp_node *fold, const kp_index *at, kp_value **sums)
{
    uint32_t count = fold->part_count;
    kp_value **in = kp_value_array(d, 2 * (size_t)count);

    for (uint32_t i = 0; i < count; i++) {
        in[i] = sums[i];
        in[count + i] = kp_element(d, fold->operands[i], at);
    }
    fold->rule(d->b, fold, in, sums);
}

static kp_value *folded_element(kp_draft *d, const kp_node *fold, const kp_index *at)
{
    kp_builder *b = d->b;
    uint32_t count = fold->part_count;
    kp_value **sums = kp_value_array(d, count);

    for (uint32_t i = 0; i < count; i++)
        sums[i] = operand_element(d, fold, count + i, at);
    for (uint32_t i = 0; i < fold->view.rank; i++)
        kp_bind_variable(
            d, kp_own_variable(d->g, fold, at, i),
            kp_gemm_open_loop(b, INDEX(0), INDEX(fold->view.axes[i].extent), 1, count, sums));
    kp_fold_element(d, fold, kp_operand_index(d->g, fold, 0, at), sums);
    for (uint32_t i = 0; i < fold->view.rank; i++)
        kp_gemm_close_loop(b, count, sums);
    for (uint32_t i = 0; i < count; i++)
        note(d, fold->parts[i], at, sums[i]);
    return sums[fold->part];
}

static kp_value *mapped_element(kp_draft *d, const kp_node *map, const kp_index *at)
{
    kp_value **in = kp_value_array(d, map->operand_count);
    kp_value *out;

    for (uint32_t i = 0; i < map->operand_count; i++)
        in[i] = kp_element(d, map->operands[i], at);
    map->rule(d->b, map, in, &out);
    return out;
}

static kp_value *compute(kp_draft *d, const kp_node *node, const kp_index *at)
{
    switch (node->kind) {
    case KP_NODE_SCALAR:
        return node->value ? kp_draft_argument(d, node->value)
                           : kp_build_int(d->b, node->type, node->bits);
    case KP_NODE_POSITION:
        return kp_build_resize(d->b, kp_index_value(d, at), node->type, true);
    case KP_NODE_MAP:
        return mapped_element(d, node, at);
    case KP_NODE_PAD:
        return padded_element(d, node, at);
    case KP_NODE_JOIN:
        return joined_element(d, node, at, 0, node->operand_count - 1);
    case KP_NODE_FOLD:
        return folded_element(d, node, at);
    default:
        for (uint32_t i = 0; i < node->starts.rank; i++)
            kp_bind_variable(d, kp_own_variable(d->g, node, at, i),
                             kp_element(d, node->operands[1 + i], at));
        return operand_element(d, node, 0, at);
    }
}

kp_value *kp_compute_element(kp_draft *d, const kp_node *node, const kp_index *at)
{
    kp_value *value = recall(d, node, at);

    value = value ? value : compute(d, node, at);
    note(d, node, at, value);
    return value;
}

kp_value *kp_element(kp_draft *d, const kp_node *node, const kp_index *at)
{
    if (!node->is_stored || recall(d, node, at))
        return kp_compute_element(d, node, at);

    kp_value *value = kp_load_element(d->b, node->type, kp_element_address(d, node, at, false));
    note_turning(d->trial, at);
    note(d, node, at, value);
    return value;
}

/* All loads come before the first store, so a result may take the place of an input. */
void kp_build_members(kp_draft *d, const kp_index *at)
{
    kp_node *const *members = d->fusion->members;
    size_t count = kp_array_count((const void *)members);

    for (size_t i = 0; i < count; i++)
        kp_compute_element(d, members[i], at);
    for (size_t i = 0; i < count; i++) {
        if (members[i]->storage)
            kp_store_element(d->b, kp_compute_element(d, members[i], at),
                             kp_element_address(d, members[i], at, true));
    }
}

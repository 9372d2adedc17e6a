/* Which elements of its operands a node's element needs. Planning and code both ask here. */
#include "tensor/lower/graph.h"

const kp_index *kp_index_every(kp_graph *g, int64_t count)
{
    return kp_index_variable(g->indices, NULL, NULL, 0, count);
}

const kp_index *kp_own_variable(kp_graph *g, const kp_node *node, const kp_index *at, uint32_t axis)
{
    const kp_view *view = node->kind == KP_NODE_FOLD ? &node->view : &node->starts;

    return kp_index_variable(g->indices, node->parts[0], at, axis, view->axes[axis].extent);
}

static const kp_index *add_own_variables(kp_graph *g, const kp_node *node, const kp_view *view,
                                         const kp_index *at, const kp_index *sum)
{
    for (uint32_t i = 0; i < view->rank; i++)
        sum = kp_index_add(g->indices, sum, kp_own_variable(g, node, at, i), view->axes[i].stride);
    return sum;
}

const kp_index *kp_moved_index(kp_graph *g, const kp_node *node, const kp_index *at)
{
    return add_own_variables(g, node, &node->starts, at, kp_view_apply(g, &node->view, at));
}

/* NULL if x is never in range. */
static const kp_index *confine(kp_graph *g, const kp_index *x, int64_t limit, kp_bound **bounds)
{
    if (x->high < 0 || x->low >= limit)
        return NULL;
    if (bounds && (x->low < 0 || x->high >= limit))
        KP_PUSH(*bounds, (kp_bound){x, limit});
    return kp_index_narrow(g->indices, x, limit);
}

static const kp_index *unpad(kp_graph *g, kp_padding axis, const kp_index *x, kp_bound **bounds)
{
    if (axis.extent == axis.size && !axis.low && axis.step == 1)
        return x;
    x = confine(g, kp_index_shift(g->indices, x, -axis.low), (axis.size - 1) * axis.step + 1,
                bounds);
    if (!x)
        return NULL;
    kp_division parts = kp_index_divide(g->indices, x, axis.step);
    return confine(g, parts.remainder, 1, bounds) ? parts.quotient : NULL;
}

const kp_index *kp_padded_index(kp_graph *g, const kp_node *pad, const kp_index *at,
                                kp_bound **bounds)
{
    const kp_index *sum = kp_index_constant(g->indices, 0);
    int64_t stride = 1;

    for (uint32_t i = pad->padding_count; i-- > 0;) {
        kp_division parts = {NULL, at};
        if (i > 0)
            parts = kp_index_divide(g->indices, at, pad->paddings[i].extent);

        const kp_index *coordinate = unpad(g, pad->paddings[i], parts.remainder, bounds);
        if (!coordinate)
            return NULL;
        sum = kp_index_add(g->indices, sum, coordinate, stride);
        stride *= pad->paddings[i].size;
        at = parts.quotient;
    }
    return sum;
}

static const kp_index *background_index(kp_graph *g, const kp_node *pad, const kp_index *at)
{
    kp_bound *bounds = NULL;
    bool is_hidden = kp_padded_index(g, pad, at, &bounds) && !bounds;

    kp_array_free(bounds);
    return is_hidden ? NULL : at;
}

static kp_division divide_rows(kp_graph *g, const kp_node *join, const kp_index *row)
{
    if (join->count == join->length * join->number)
        return (kp_division){kp_index_constant(g->indices, 0), row};
    return kp_index_divide(g->indices, row, join->length);
}

const kp_index *kp_joined_coordinate(kp_graph *g, const kp_node *join, const kp_index *at)
{
    return divide_rows(g, join, kp_index_divide(g->indices, at, join->number).quotient).remainder;
}

static const kp_index *joined_index(kp_graph *g, const kp_node *join, uint32_t operand,
                                    const kp_index *at)
{
    kp_division inner = kp_index_divide(g->indices, at, join->number);
    kp_division outer = divide_rows(g, join, inner.quotient);
    const kp_index *coordinate = unpad(g, join->paddings[operand], outer.remainder, NULL);

    if (!coordinate)
        return NULL;
    coordinate = kp_index_add(g->indices, coordinate, outer.quotient, join->paddings[operand].size);
    return kp_index_add(g->indices, inner.remainder, coordinate, join->number);
}

const kp_index *kp_operand_index(kp_graph *g, const kp_node *node, uint32_t operand,
                                 const kp_index *at)
{
    const kp_index *zero = kp_index_constant(g->indices, 0);

    switch (node->kind) {
    case KP_NODE_VIEW:
        return kp_view_apply(g, &node->view, at);
    case KP_NODE_PAD:
        return operand ? background_index(g, node, at) : kp_padded_index(g, node, at, NULL);
    case KP_NODE_JOIN:
        return joined_index(g, node, operand, at);
    case KP_NODE_GATHER:
        return operand ? at : kp_moved_index(g, node, at);
    case KP_NODE_FOLD:
        if (operand >= node->part_count)
            return zero;
        return add_own_variables(g, node, &node->view, at,
                                 kp_index_add(g->indices, zero, at, node->length));
    default:
        return at;
    }
}

const kp_index *kp_likely_address(kp_graph *g, const kp_node *node, const kp_index *at)
{
    enum { MOST_STEPS = 16 };

    for (int i = 0; i < MOST_STEPS && !node->is_stored; i++) {
        bool passes = node->kind == KP_NODE_VIEW || node->kind == KP_NODE_PAD ||
                      node->kind == KP_NODE_GATHER ||
                      (node->kind == KP_NODE_MAP && node->operand_count == 1);
        const kp_index *next = passes ? kp_operand_index(g, node, 0, at) : NULL;
        if (!next)
            break;
        at = next;
        node = node->operands[0];
    }
    return at;
}

/* The ops whose places come from data: dynamic slices and their updates, gathers and scatters. */
#include "expand/formula.h"
#include "tensor/lower/translate.h"

enum {
    FEW_TURNS = 32,     /* updates that a GPU takes one after the other */
    LONG_SMALL_SUM = 8, /* from so many turns on, f16 and bf16 are summed in f32 */
};

/* A window's place in an operand, and the nodes that move it. */
typedef struct placing {
    kp_box operand;
    int64_t sizes[KP_MAX_RANK]; /* of the window */
    kp_node *starts[KP_MAX_RANK];
    bool is_unsigned;
    bool drops; /* a start out of range, which is otherwise clamped */
} placing;

enum { IS_UNSIGNED = 1, DROPS = 2 };

static void limit_start(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    bool is_wide = node->type == KP_I64 || in[0]->type == KP_I64;
    bool is_signed = !(node->bits & IS_UNSIGNED);
    kp_value *x = kp_build_resize(b, in[0], is_wide ? KP_I64 : KP_I32, is_signed);

    if (node->bits & DROPS)
        x = SELECT(IS_INT(x, ULE, node->number), x, kp_build_int(b, x->type, UINT64_MAX));
    else
        x = WITH_INT(UMIN, is_signed ? WITH_INT(SMAX, x, 0) : x, node->number);
    *out = kp_build_resize(b, x, node->type, true);
}

static kp_node *limited(kp_graph *g, const placing *p, uint32_t axis, kp_node *start)
{
    int64_t limit = p->operand.shape[axis] - p->sizes[axis];
    kp_node model = {.type = limit >= INT32_MAX ? KP_I64 : KP_I32,
                     .rule = limit_start,
                     .number = limit,
                     .bits = (p->is_unsigned ? IS_UNSIGNED : 0) | (p->drops ? DROPS : 0)};

    if (!limit && !p->drops)
        return kp_node_scalar(g, KP_I32, start->count, 0);
    return kp_node_map(g, model, KP_NODES(start));
}

static int64_t constant_of(const kp_node *node)
{
    return kp_sign_extend(node->bits, kp_type_bits(node->type));
}

/* Puts constant starts in the model's view, and the others in `moving`. Returns their number. */
static uint32_t add_starts(kp_graph *g, const placing *p, kp_node *model, kp_node **moving)
{
    model->starts.axes = kp_graph_allocate(g, p->operand.rank, sizeof(kp_axis));
    for (uint32_t i = 0; i < p->operand.rank; i++) {
        kp_node *start = p->starts[i];
        if (start && kp_node_is_constant(start) && constant_of(start) >= 0) {
            model->view.offset += constant_of(start) * p->operand.strides[i];
        } else if (start) {
            moving[model->starts.rank] = start;
            model->starts.axes[model->starts.rank++] =
                (kp_axis){p->operand.shape[i] - p->sizes[i] + 1, p->operand.strides[i]};
        }
    }
    return model->starts.rank;
}

static kp_node *gather(kp_graph *g, kp_node *x, const placing *p, const kp_view *view)
{
    kp_node *operands[1 + KP_MAX_RANK] = {x};
    kp_node model = {.kind = KP_NODE_GATHER, .type = x->type, .count = kp_view_count(view)};

    model.view = kp_view_merge(g, view);
    uint32_t count = add_starts(g, p, &model, operands + 1);
    if (!count || !x->count || x->kind == KP_NODE_SCALAR)
        return kp_node_view(g, x, &model.view);
    return kp_node_add(g, &model, 1 + count, operands);
}

/* The operands from `first` on are the starts of one window. */
static kp_view place_slice(kp_graph *g, placing *p, kp_node *const *in, uint32_t first,
                           const kp_value *window)
{
    kp_box box = kp_box_of(window);
    kp_view view = {0};

    *p = (placing){.operand = kp_box_of(kp_operand(g->op, 0))};
    for (uint32_t i = 0; i < box.rank; i++) {
        p->sizes[i] = box.shape[i];
        p->is_unsigned = kp_tensor_is_unsigned(kp_operand(g->op, first + i)->type);
        p->starts[i] = kp_node_repeat(g, limited(g, p, i, in[first + i]), box.count);
        kp_view_add(g, &view, box.shape[i], p->operand.strides[i]);
    }
    return view;
}

void kp_translate_dynamic_slice(kp_graph *g, kp_node *const *in, kp_node **out)
{
    placing p;
    kp_view view = place_slice(g, &p, in, 1, g->op->results[0]);

    *out = gather(g, in[0], &p, &view);
}

/* The model has the rule, the view and the turns. The targets become the results. */
static void scatter(kp_graph *g, kp_node model, const placing *p, kp_node *const *updates,
                    kp_node **targets)
{
    uint32_t count = model.part_count;
    kp_node **operands = kp_node_array(g, 2 * (size_t)count + KP_MAX_RANK);

    model.kind = KP_NODE_SCATTER;
    model.type = targets[0]->type;
    model.count = targets[0]->count;
    model.view = kp_view_merge(g, &model.view);
    for (uint32_t i = 0; i < count; i++) {
        targets[i]->is_overwritten = true;
        operands[i] = kp_node_copy(g, targets[i]);
        operands[count + i] = updates[i];
    }

    uint32_t moving = add_starts(g, p, &model, operands + 2 * (size_t)count);
    const kp_node *node = kp_node_add(g, &model, 2 * count + moving, operands);
    for (uint32_t i = 0; i < count; i++) {
        targets[i] = node->parts[i];
        KP_PUSH(g->ties, (kp_tie){{targets[i], operands[i]}});
    }
}

/* A large window at a known place is written in one sweep with all that lies around it. */
static kp_node *overlay(kp_graph *g, const placing *p, kp_node *x, kp_node *update)
{
    kp_padding paddings[KP_MAX_RANK];

    if (update->count * 2 < x->count)
        return NULL;
    for (uint32_t i = 0; i < p->operand.rank; i++) {
        const kp_node *start = p->starts[i];
        if (start && (!kp_node_is_constant(start) || constant_of(start) < 0))
            return NULL;
        paddings[i] =
            (kp_padding){p->operand.shape[i], p->sizes[i], start ? constant_of(start) : 0, 1};
    }
    return kp_node_pad(g, update, x, p->operand.rank, paddings);
}

static void take_new(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    (void)b;
    for (uint32_t i = 0; i < node->part_count; i++)
        out[i] = in[node->part_count + i];
}

void kp_translate_update_slice(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_node model = {.rule = take_new, .part_count = 1, .length = 1};
    placing p;

    *out = in[0];
    if (!in[1]->count)
        return;
    model.view = place_slice(g, &p, in, 2, kp_operand(g->op, 1));

    kp_node *swept = overlay(g, &p, in[0], in[1]);
    if (swept)
        *out = swept;
    else
        scatter(g, model, &p, &in[1], out);
}

/* What a gather and a scatter share. Their domain is the gather's result or the updates. */

typedef struct indexing_names {
    const char *window;
    const char *collapsed;
    const char *operand_batch;
    const char *indices_batch;
    const char *start_map;
} indexing_names;

typedef struct domain_axis {
    int64_t extent;
    int64_t own_stride;
    int64_t operand_stride;
    int64_t indices_stride;
    bool is_moved; /* places along it may meet, as the starts vary with it or along it */
    bool is_window;
} domain_axis;

typedef struct indexing {
    placing p;
    kp_list start_map;
    int64_t start_stride;
    uint32_t rank;
    domain_axis axes[KP_MAX_RANK];
} indexing;

static indexing read_indexing(const kp_op *op, const indexing_names *names, const kp_value *indices,
                              const kp_value *domain)
{
    kp_box places = kp_box_of(indices);
    kp_box box = kp_box_of(domain);
    kp_list operand_batch = kp_op_list(op, names->operand_batch);
    uint32_t vector_axis = (uint32_t)kp_op_number(op, "index_vector_dim");
    indexing x = {
        .p = {kp_box_of(kp_operand(op, 0)), .is_unsigned = kp_tensor_is_unsigned(indices->type)},
        .start_map = kp_op_list(op, names->start_map),
        .start_stride = vector_axis < places.rank ? places.strides[vector_axis] : 0,
        .rank = box.rank};

    for (uint32_t i = 0; i < x.p.operand.rank; i++)
        x.p.sizes[i] = 1;
    for (uint32_t i = 0, window = 0, batch = 0; i < box.rank; i++) {
        domain_axis *axis = &x.axes[i];
        *axis = (domain_axis){.extent = box.shape[i], .own_stride = box.strides[i]};
        axis->is_window = kp_list_index(kp_op_list(op, names->window), i) >= 0;
        if (axis->is_window) {
            while (kp_list_index(kp_op_list(op, names->collapsed), window) >= 0 ||
                   kp_list_index(operand_batch, window) >= 0)
                window++;
            axis->is_moved = kp_list_index(x.start_map, window) >= 0;
            axis->operand_stride = x.p.operand.strides[window];
            x.p.sizes[window++] = axis->extent;
            continue;
        }
        batch += batch == vector_axis;

        int pair = kp_list_index(kp_op_list(op, names->indices_batch), batch);
        axis->is_moved = pair < 0;
        axis->operand_stride = pair < 0 ? 0 : x.p.operand.strides[operand_batch.at[pair]];
        axis->indices_stride = places.strides[batch++];
    }
    return x;
}

/* Makes the starts for the axes in their present order, and returns the view of the operand. */
static kp_view place_domain(kp_graph *g, indexing *x, kp_node *indices)
{
    kp_view operand = {0};
    kp_view distinct = {0};
    kp_view spread = {0};

    for (uint32_t i = 0; i < x->rank; i++) {
        kp_view_add(g, &operand, x->axes[i].extent, x->axes[i].operand_stride);
        if (!x->axes[i].is_window)
            kp_view_add(g, &distinct, x->axes[i].extent, x->axes[i].indices_stride);
    }

    int64_t stride = kp_view_count(&distinct);
    for (uint32_t i = 0; i < x->rank; i++) {
        stride /= x->axes[i].is_window ? 1 : x->axes[i].extent;
        kp_view_add(g, &spread, x->axes[i].extent, x->axes[i].is_window ? 0 : stride);
    }
    for (uint32_t i = 0; i < x->start_map.count; i++) {
        uint32_t axis = (uint32_t)x->start_map.at[i];
        distinct.offset = i * x->start_stride;

        kp_node *start = limited(g, &x->p, axis, kp_node_view(g, indices, &distinct));
        x->p.starts[axis] = kp_node_view(g, start, &spread);
    }
    return operand;
}

void kp_translate_gather(kp_graph *g, kp_node *const *in, kp_node **out)
{
    static const indexing_names names = {"offset_dims", "collapsed_slice_dims",
                                         "operand_batching_dims", "start_indices_batching_dims",
                                         "start_index_map"};
    indexing x = read_indexing(g->op, &names, kp_operand(g->op, 1), g->op->results[0]);
    kp_view view = place_domain(g, &x, in[1]);

    *out = gather(g, in[0], &x.p, &view);
}

/* Moves to the front the axes along which updates may meet, and returns their positions. */
static int64_t take_turns(indexing *x)
{
    domain_axis sorted[KP_MAX_RANK];
    uint32_t count = 0;
    int64_t turns = 1;

    for (int group = 0; group < 3; group++) {
        for (uint32_t i = 0; i < x->rank; i++) {
            domain_axis axis = x->axes[i];
            if ((axis.is_moved ? axis.is_window : 2) != group)
                continue;
            sorted[count++] = axis;
            turns *= axis.is_moved ? axis.extent : 1;
        }
    }
    memcpy(x->axes, sorted, count * sizeof *sorted);
    return turns;
}

static int64_t count_windows(const indexing *x)
{
    int64_t count = 1;

    for (uint32_t i = 0; i < x->rank; i++)
        count *= x->axes[i].is_moved && !x->axes[i].is_window ? x->axes[i].extent : 1;
    return count;
}

static bool overwrites(const kp_region *region)
{
    uint32_t count = region->last->operand_count;

    for (uint32_t i = 0; i < count; i++) {
        if (kp_operand(region->last, i) != region->arguments[count + i])
            return false;
    }
    return true;
}

static void take_winner(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    (void)node;
    *out = SELECT(IS_INT(in[0], SGE, 0), in[1], in[2]);
}

/* Each place finds the last update that comes to it, and fetches that. */
static void scatter_by_winner(kp_graph *g, const kp_node *model, const placing *p,
                              kp_node *const *updates, kp_node **targets)
{
    kp_node *numbers = kp_node_position(g, updates[0]->count);
    kp_node *winners = kp_node_scalar(g, numbers->type, targets[0]->count, UINT64_MAX);
    kp_node contest = {.rule = kp_rule_operation,
                       .operation = KP_OP_SMAX,
                       .part_count = 1,
                       .length = 1,
                       .view = model->view,
                       .is_atomic = true};
    placing source = {{1, numbers->count, &numbers->count, {1}}, .sizes = {1}};
    kp_view everywhere = {0};

    scatter(g, contest, p, &numbers, &winners);
    source.starts[0] = limited(g, &source, 0, winners);
    kp_view_add(g, &everywhere, winners->count, 0);
    for (uint32_t i = 0; i < model->part_count; i++)
        targets[i] =
            kp_node_map(g, (kp_node){.type = targets[i]->type, .rule = take_winner},
                        KP_NODES(winners, gather(g, updates[i], &source, &everywhere), targets[i]));
}

/* A CPU takes updates that may meet in turns, as that is faster there than atomics. */
static void scatter_with_collisions(kp_graph *g, kp_node model, const placing *p, kp_node **updates,
                                    kp_node **targets)
{
    kp_type type = targets[0]->type;
    bool is_parallel = !kp_runs_blocks(g) && model.length > FEW_TURNS;

    if (model.operation && is_small_float(type) && model.length >= LONG_SMALL_SUM) {
        *targets = kp_node_convert(g, *targets, KP_F32);
        *updates = kp_node_convert(g, *updates, KP_F32);
    }
    if (is_parallel && model.rule == take_new) {
        scatter_by_winner(g, &model, p, updates, targets);
        return;
    }
    if (is_parallel && model.operation && kp_type_bits(targets[0]->type) >= 32) {
        model.is_atomic = true;
        model.length = 1;
    }
    scatter(g, model, p, updates, targets);
    *targets = kp_node_convert(g, *targets, type);
}

void kp_translate_scatter(kp_graph *g, kp_node *const *in, kp_node **out)
{
    static const indexing_names names = {"update_window_dims", "inserted_window_dims",
                                         "input_batching_dims", "scatter_indices_batching_dims",
                                         "scatter_dims_to_operand_dims"};
    const kp_op *op = g->op;
    uint32_t count = op->result_count;
    indexing x = read_indexing(op, &names, kp_operand(op, count), kp_operand(op, count + 1));
    kp_node model = {.rule = take_new, .part_count = count, .length = 1};
    kp_node **updates = kp_node_array(g, count);
    kp_view order = {0};

    for (uint32_t i = 0; i < count; i++)
        out[i] = in[i];
    if (!in[count + 1]->count)
        return;
    if (!overwrites(op->regions[0]))
        kp_set_combiner(&model, op->regions[0]);
    if (count_windows(&x) > 1 && !kp_op_number(op, "unique_indices"))
        model.length = take_turns(&x);
    x.p.drops = true;
    model.view = place_domain(g, &x, in[count]);
    for (uint32_t i = 0; i < x.rank; i++)
        kp_view_add(g, &order, x.axes[i].extent, x.axes[i].own_stride);
    for (uint32_t i = 0; i < count; i++)
        updates[i] = kp_node_view(g, in[count + 1 + i], &order);

    int64_t window = 1;
    for (uint32_t i = 0; i < x.p.operand.rank; i++)
        window *= x.p.sizes[i];
    bool is_slice = count == 1 && model.rule == take_new && window == updates[0]->count;
    kp_node *swept = is_slice ? overlay(g, &x.p, in[0], updates[0]) : NULL;
    if (swept)
        *out = swept;
    else
        scatter_with_collisions(g, model, &x.p, updates, out);
}

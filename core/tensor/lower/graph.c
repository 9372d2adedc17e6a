/* Makes the graph's nodes: each once, with views composed and constants folded. */
#include "tensor/lower/graph.h"

void kp_graph_open(kp_graph *g, const kp_target *target)
{
    *g = (kp_graph){.target = target,
                    .scratch = kp_ir_create(),
                    .indices = kp_indices_create(),
                    .equal = kp_map_create()};
}

void kp_graph_close(kp_graph *g)
{
    for (size_t i = 0; i < kp_array_count((void *)g->nodes); i++) {
        kp_array_free((void *)g->nodes[i]->demands);
        kp_array_free((void *)g->nodes[i]->reads);
    }
    kp_array_free((void *)g->nodes);
    kp_array_free(g->ties);
    kp_map_free(g->equal);
    kp_indices_free(g->indices);
    kp_ir_free(g->scratch);
}

void *kp_graph_allocate(kp_graph *g, size_t count, size_t size)
{
    return kp_arena_allocate(g->scratch->arena, count, size);
}

static void *keep(kp_graph *g, const void *data, size_t count, size_t size)
{
    return count ? memcpy(kp_graph_allocate(g, count, size), data, count * size) : NULL;
}

/* Views */

void kp_view_add(kp_graph *g, kp_view *view, int64_t extent, int64_t stride)
{
    if ((double)kp_view_count(view) * (double)extent > (double)KP_MOST_ELEMENTS)
        g->is_too_large = true;
    if (extent == 1 || g->is_too_large)
        return;
    view->axes = kp_ir_grow(g->scratch, view->axes, view->rank, sizeof(kp_axis));
    view->axes[view->rank++] = (kp_axis){extent, stride};
}

void kp_view_append(kp_graph *g, kp_view *view, const kp_view *more)
{
    view->offset += more->offset;
    for (uint32_t i = 0; i < more->rank; i++)
        kp_view_add(g, view, more->axes[i].extent, more->axes[i].stride);
}

int64_t kp_view_count(const kp_view *view)
{
    int64_t count = 1;

    for (uint32_t i = 0; i < view->rank; i++)
        count *= view->axes[i].extent;
    return count;
}

kp_view kp_view_merge(kp_graph *g, const kp_view *view)
{
    kp_view merged = {.offset = view->offset};

    for (uint32_t i = 0; i < view->rank; i++) {
        kp_axis axis = view->axes[i];
        kp_axis *last = merged.rank ? &merged.axes[merged.rank - 1] : NULL;
        if (last && last->stride == axis.extent * axis.stride)
            *last = (kp_axis){last->extent * axis.extent, axis.stride};
        else
            kp_view_add(g, &merged, axis.extent, axis.stride);
    }
    return merged;
}

const kp_index *kp_view_apply(kp_graph *g, const kp_view *view, const kp_index *at)
{
    const kp_index *sum = kp_index_constant(g->indices, view->offset);

    for (uint32_t i = view->rank; i-- > 0;) {
        kp_division parts = {NULL, at};
        if (i > 0)
            parts = kp_index_divide(g->indices, at, view->axes[i].extent);
        sum = kp_index_add(g->indices, sum, parts.remainder, view->axes[i].stride);
        at = parts.quotient;
    }
    return sum;
}

int64_t kp_strides(kp_list shape, int64_t *strides)
{
    uint64_t count = 1; /* the other sizes of an empty shape may overflow it */

    for (uint32_t i = shape.count; i-- > 0;) {
        strides[i] = (int64_t)count;
        count *= (uint64_t)shape.at[i];
    }
    return (int64_t)count;
}

/* Nodes */

static void describe_values(kp_text *key, kp_map *numbers, kp_value *const *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        kp_text_append(key, &values[i]->type, sizeof(kp_type));
        kp_map_set(numbers, values[i], (void *)kp_text_size(key));
    }
}

static void describe_region(kp_text *key, kp_map *numbers, const kp_region *region)
{
    describe_values(key, numbers, region->arguments, region->argument_count);
    KP_EACH_OP (op, region) {
        uint64_t fields[] = {op->kind, op->flags, op->immediate, op->operand_count};
        kp_text_append(key, fields, sizeof fields);
        for (uint32_t i = 0; i < op->operand_count; i++)
            kp_text_append(key, &(size_t){(size_t)kp_map_get(numbers, kp_operand(op, i))},
                           sizeof(size_t));
        describe_values(key, numbers, op->results, op->result_count);
        for (uint32_t i = 0; i < op->region_count; i++)
            describe_region(key, numbers, op->regions[i]);
    }
}

static void describe_view(kp_text *key, const kp_view *view)
{
    int64_t fields[] = {view->offset, view->rank};

    kp_text_append(key, fields, sizeof fields);
    for (uint32_t i = 0; i < view->rank; i++)
        kp_text_append(key, &view->axes[i], sizeof(kp_axis));
}

static kp_text *describe(const kp_node *node)
{
    kp_text *key = kp_text_create();
    kp_map *numbers = kp_map_create();

    kp_text_append(key, node, offsetof(kp_node, operands));
    for (uint32_t i = 0; i < node->operand_count; i++)
        kp_text_append(key, &node->operands[i]->time, sizeof(uint32_t));
    for (uint32_t i = 0; i < node->padding_count; i++)
        kp_text_append(key, &node->paddings[i], sizeof(kp_padding));
    describe_view(key, &node->view);
    describe_view(key, &node->starts);
    if (node->region)
        describe_region(key, numbers, node->region);
    kp_map_free(numbers);
    return key;
}

static bool is_in_reach(const kp_graph *g, const kp_node *node)
{
    const kp_region *region = g->region;

    while (region != node->home && region->owner)
        region = region->owner->parent;
    return region == node->home;
}

static kp_node *add_parts(kp_graph *g, kp_node *model)
{
    model->operands =
        (kp_node **)keep(g, (const void *)model->operands, model->operand_count, sizeof(kp_node *));
    model->paddings = keep(g, model->paddings, model->padding_count, sizeof(kp_padding));
    model->parts = (kp_node **)kp_graph_allocate(g, model->part_count, sizeof(kp_node *));
    model->origin = g->op;
    model->home = g->region;
    model->loop = g->loop;
    for (uint32_t i = 0; i < model->part_count; i++) {
        kp_node *node = keep(g, model, 1, sizeof *model);
        node->type = model->part_count > 1 ? model->operands[i]->type : model->type;
        node->part = i;
        node->time = (uint32_t)kp_array_count((void *)g->nodes);
        model->parts[i] = node;
        KP_PUSH(g->nodes, node);
    }
    return model->parts[0];
}

kp_node *kp_node_add(kp_graph *g, const kp_node *model, uint32_t count, kp_node *const *operands)
{
    kp_node whole = *model;

    whole.operands = operands;
    whole.operand_count = count;
    whole.part_count += !whole.part_count;
    if (whole.kind == KP_NODE_INPUT || whole.kind == KP_NODE_COPY || whole.kind == KP_NODE_HOST)
        return add_parts(g, &whole);

    kp_text *key = describe(&whole);
    kp_node *node = kp_map_find(g->equal, kp_text_data(key), kp_text_size(key));
    if (!node || !is_in_reach(g, node)) {
        node = add_parts(g, &whole);
        kp_map_insert(g->equal, kp_text_data(key), kp_text_size(key), node);
    }
    kp_text_free(key);
    return node;
}

kp_node *kp_node_input(kp_graph *g, kp_type type, int64_t count)
{
    return kp_node_add(g, &(kp_node){.kind = KP_NODE_INPUT, .type = type, .count = count}, 0, NULL);
}

kp_node *kp_node_scalar(kp_graph *g, kp_type type, int64_t count, uint64_t bits)
{
    kp_node model = {.kind = KP_NODE_SCALAR, .type = type, .count = count};

    model.bits = bits & kp_low_bits(kp_type_bits(type));
    return kp_node_add(g, &model, 0, NULL);
}

kp_node *kp_node_position(kp_graph *g, int64_t count)
{
    kp_type type = count > INT32_MAX ? KP_I64 : KP_I32;

    return kp_node_add(g, &(kp_node){.kind = KP_NODE_POSITION, .type = type, .count = count}, 0,
                       NULL);
}

kp_node *kp_node_copy(kp_graph *g, kp_node *x)
{
    return kp_node_add(g, &(kp_node){.kind = KP_NODE_COPY, .type = x->type, .count = x->count},
                       KP_NODES(x));
}

static bool fold_op(kp_op *op)
{
    uint64_t operands[3];
    uint64_t result;

    if (op->kind == KP_OP_CONSTANT || op->operand_count > KP_COUNT_OF(operands))
        return op->kind == KP_OP_CONSTANT;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_value_as_uint(kp_operand(op, i), &operands[i]))
            return false;
    }
    if (!kp_op_evaluate(op, operands, &result))
        return false;

    kp_builder b = kp_before(op);
    kp_op_replace(op, kp_build_int(&b, op->results[0]->type, result));
    return true;
}

static bool fold_map(kp_graph *g, const kp_node *model, uint32_t count, kp_node *const *operands,
                     uint64_t *bits)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!kp_node_is_constant(operands[i]))
            return false;
    }

    kp_region *region = kp_region_create(g->scratch);
    kp_builder b = kp_at_end(region);
    kp_value **in = (kp_value **)kp_graph_allocate(g, count, sizeof(kp_value *));
    kp_value *out;
    for (uint32_t i = 0; i < count; i++)
        in[i] = kp_build_int(&b, operands[i]->type, operands[i]->bits);
    model->rule(&b, model, in, &out);

    const kp_op *end = kp_build_yield(&b, 1, &out);
    KP_EACH_OP (op, region) {
        if (op != end && !fold_op(op))
            return false;
    }
    return kp_value_as_uint(kp_operand(end, 0), bits);
}

kp_node *kp_node_map(kp_graph *g, kp_node model, uint32_t count, kp_node *const *operands)
{
    uint64_t bits;

    model.kind = KP_NODE_MAP;
    model.count = count ? operands[0]->count : model.count;
    if (fold_map(g, &model, count, operands, &bits))
        return kp_node_scalar(g, model.type, model.count, bits);
    return kp_node_add(g, &model, count, operands);
}

kp_node *kp_node_convert(kp_graph *g, kp_node *x, kp_type type)
{
    if (x->type == type)
        return x;
    return kp_node_map(g, (kp_node){.type = type, .rule = kp_rule_convert}, KP_NODES(x));
}

/* One view for two, if no division is left between them. */
static bool compose(kp_graph *g, const kp_view *outer, const kp_view *inner, kp_view *both)
{
    const kp_index *at = kp_index_constant(g->indices, outer->offset);

    for (uint32_t i = 0; i < outer->rank; i++)
        at = kp_index_add(g->indices, at,
                          kp_index_variable(g->indices, g, NULL, i, outer->axes[i].extent),
                          outer->axes[i].stride);
    at = kp_view_apply(g, inner, at);
    for (size_t i = 0; i < at->count; i++) {
        if (at->terms[i].atom->source)
            return false;
    }
    *both = (kp_view){.offset = at->constant};
    for (uint32_t i = 0; i < outer->rank; i++) {
        int64_t extent = outer->axes[i].extent;
        kp_view_add(g, both, extent,
                    kp_index_factor(at, kp_index_variable(g->indices, g, NULL, i, extent)));
    }
    return true;
}

/* A simpler node for a view that repeats one element, or NULL. */
static kp_node *repeat_element(kp_graph *g, kp_node *x, int64_t position, int64_t count)
{
    if (x->kind == KP_NODE_POSITION)
        return kp_node_scalar(g, x->type, count, (uint64_t)position);
    if (x->constant) {
        uint32_t bytes = kp_type_bytes(x->type);
        uint64_t bits = 0;
        memcpy(&bits,
               kp_attribute_bytes(&x->constant->attributes, "value", NULL) + position * bytes,
               bytes);
        return kp_node_scalar(g, x->type, count, bits);
    }
    for (uint32_t i = 0; x->kind == KP_NODE_JOIN && i < x->operand_count; i++) {
        const kp_index *at = kp_operand_index(g, x, i, kp_index_constant(g->indices, position));
        kp_view view = {.offset = at ? at->constant : 0};
        kp_view_add(g, &view, count, 0);
        if (at)
            return kp_node_view(g, x->operands[i], &view);
    }
    return NULL;
}

kp_node *kp_node_view(kp_graph *g, kp_node *x, const kp_view *view)
{
    kp_node model = {.kind = KP_NODE_VIEW, .type = x->type, .count = kp_view_count(view)};
    kp_view both;

    if (!model.count || !x->count || g->is_too_large)
        return kp_node_scalar(g, x->type, model.count, 0);
    if (x->kind == KP_NODE_SCALAR) {
        model = (kp_node){.kind = x->kind, .type = x->type, .count = model.count};
        model.value = x->value;
        model.bits = x->bits;
        model.ready = x->ready;
        return kp_node_add(g, &model, 0, NULL);
    }
    if (x->kind == KP_NODE_VIEW && !x->number && compose(g, view, &x->view, &both))
        return kp_node_view(g, x->operands[0], &both);

    model.view = kp_view_merge(g, view);
    int64_t stride = model.view.rank ? model.view.axes[0].stride : 0;
    if (model.view.rank <= 1 && model.count == x->count && (stride == 1 || x->count == 1))
        return x;
    kp_node *simpler =
        model.view.rank <= 1 && !stride ? repeat_element(g, x, view->offset, model.count) : NULL;
    return simpler ? simpler : kp_node_add(g, &model, KP_NODES(x));
}

kp_node *kp_node_repeat(kp_graph *g, kp_node *single, int64_t count)
{
    kp_view view = {0};

    kp_view_add(g, &view, count, 0);
    return kp_node_view(g, single, &view);
}

static bool is_plain(kp_padding axis)
{
    return axis.extent == axis.size && !axis.low && axis.step == 1;
}

kp_node *kp_node_pad(kp_graph *g, kp_node *x, kp_node *background, uint32_t rank,
                     const kp_padding *paddings)
{
    kp_padding *merged = kp_graph_allocate(g, rank, sizeof *merged);
    kp_node model = {.kind = KP_NODE_PAD, .type = x->type, .paddings = merged};
    kp_view shape = {0};

    for (uint32_t i = 0; i < rank; i++) {
        kp_padding axis = paddings[i];
        kp_padding *last = model.padding_count ? &merged[model.padding_count - 1] : NULL;
        axis.step = axis.size > 1 ? axis.step : 1;
        g->is_too_large |= axis.low < -KP_MOST_ELEMENTS || axis.low > KP_MOST_ELEMENTS;
        kp_view_add(g, &shape, axis.extent, 0);
        if (last && is_plain(*last) && is_plain(axis))
            last->size = last->extent *= axis.extent;
        else
            merged[model.padding_count++] = axis;
    }
    model.count = kp_view_count(&shape);
    if (background->count != model.count)
        background = kp_node_repeat(g, background, model.count);
    if (!x->count || !model.count || g->is_too_large)
        return background;
    if (!model.padding_count || (model.padding_count == 1 && is_plain(merged[0])))
        return x;
    return kp_node_add(g, &model, KP_NODES(x, background));
}

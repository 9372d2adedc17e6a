/* The ops that only move elements, and sorting. */
#include "tensor/lower/translate.h"

enum { MOST_JOINED = 32, CPU_RUN = 1 << 15, GPU_RUN = 128, MOST_INSERTED = 128 };

void kp_translate_iota(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box result = kp_box_of(g->op->results[0]);
    int64_t axis = kp_op_number(g->op, "iota_dimension");
    kp_node *numbers = kp_node_position(g, result.shape[axis]);
    kp_view view = {0};

    (void)in;
    for (uint32_t i = 0; i < result.rank; i++)
        kp_view_add(g, &view, result.shape[i], i == axis);
    numbers = kp_node_convert(g, numbers, kp_tensor_element(g->op->results[0]->type));
    *out = kp_node_view(g, numbers, &view);
}

void kp_translate_broadcast(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_box result = kp_box_of(g->op->results[0]);
    kp_list dimensions = kp_op_list(g->op, "broadcast_dimensions");
    kp_view view = {0};

    for (uint32_t i = 0; i < result.rank; i++) {
        int axis = kp_list_index(dimensions, i);
        bool repeats = axis < 0 || operand.shape[axis] == 1;
        kp_view_add(g, &view, result.shape[i], repeats ? 0 : operand.strides[axis]);
    }
    *out = kp_node_view(g, in[0], &view);
}

void kp_translate_transpose(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_list permutation = kp_op_list(g->op, "permutation");
    kp_view view = {0};

    for (uint32_t i = 0; i < permutation.count; i++)
        kp_view_add(g, &view, operand.shape[permutation.at[i]], operand.strides[permutation.at[i]]);
    *out = kp_node_view(g, in[0], &view);
}

void kp_translate_reverse(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_view view = {0};

    for (uint32_t i = 0; i < operand.rank; i++) {
        bool is_reversed = kp_list_index(kp_op_list(g->op, "dimensions"), i) >= 0;
        view.offset += is_reversed ? (operand.shape[i] - 1) * operand.strides[i] : 0;
        kp_view_add(g, &view, operand.shape[i], operand.strides[i] * (is_reversed ? -1 : 1));
    }
    *out = kp_node_view(g, in[0], &view);
}

void kp_translate_slice(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_box result = kp_box_of(g->op->results[0]);
    kp_view view = {0};

    for (uint32_t i = 0; i < operand.rank; i++) {
        view.offset += kp_op_list(g->op, "start_indices").at[i] * operand.strides[i];
        if (result.shape[i] > 1)
            kp_view_add(g, &view, result.shape[i],
                        kp_op_list(g->op, "strides").at[i] * operand.strides[i]);
    }
    *out = kp_node_view(g, in[0], &view);
}

void kp_translate_pad(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_box result = kp_box_of(g->op->results[0]);
    kp_padding paddings[KP_MAX_RANK];

    for (uint32_t i = 0; i < operand.rank; i++)
        paddings[i] = (kp_padding){result.shape[i], operand.shape[i],
                                   kp_op_list(g->op, "edge_padding_low").at[i],
                                   kp_op_list(g->op, "interior_padding").at[i] + 1};
    *out = kp_node_pad(g, in[0], in[1], operand.rank, paddings);
}

/* `line` is the elements for each step along the axis, and `inner` that axis's stride. Many
 * operands are joined in stored groups, so that no kernel grows with their number. */
static kp_node *join(kp_graph *g, kp_node *const *parts, uint32_t count, int64_t line,
                     int64_t inner)
{
    uint32_t group = 1;

    if (count == 1)
        return parts[0];
    while (count > group * MOST_JOINED)
        group *= MOST_JOINED;

    kp_node *operands[MOST_JOINED];
    kp_padding places[MOST_JOINED];
    kp_node model = {
        .kind = KP_NODE_JOIN, .type = parts[0]->type, .number = inner, .paddings = places};
    for (uint32_t i = 0; i < count; i++)
        model.count += parts[i]->count;
    model.length = model.count / line;
    for (int64_t first = 0, start = 0; first < count; first += group) {
        uint32_t size = count - first < group ? count - (uint32_t)first : group;
        kp_node *part = join(g, parts + first, size, line, inner);
        part->is_stored |= size > 1;
        operands[model.padding_count] = part;
        places[model.padding_count++] = (kp_padding){model.length, part->count / line, start, 1};
        start += part->count / line;
    }
    return kp_node_add(g, &model, model.padding_count, operands);
}

void kp_translate_concatenate(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box result = kp_box_of(g->op->results[0]);
    int64_t axis = kp_op_number(g->op, "dimension");
    kp_node **parts = kp_node_array(g, g->op->operand_count);
    uint32_t count = 0;

    for (uint32_t i = 0; i < g->op->operand_count; i++) {
        if (in[i]->count)
            parts[count++] = in[i];
    }
    *out = join(g, parts, count, result.count / result.shape[axis], result.strides[axis]);
}

/* How much of the sorted axis anything reads. A top-k needs few elements of each run. */
static int64_t used_length(const kp_op *sort, int64_t axis, int64_t length)
{
    int64_t used = 1;

    for (uint32_t i = 0; i < sort->result_count; i++) {
        for (const kp_use *use = sort->results[i]->uses; use; use = use->next) {
            if (use->op->kind != KP_OP_HLO_SLICE)
                return length;
            int64_t limit = kp_op_list(use->op, "limit_indices").at[axis];
            used = limit > used ? limit : used;
        }
    }
    return used;
}

/* Swaps the last two axes of a box of three. */
static kp_node *swap_axes(kp_graph *g, kp_node *x, int64_t middle, int64_t last)
{
    kp_view view = {0};

    kp_view_add(g, &view, x->count / middle / last, middle * last);
    kp_view_add(g, &view, last, 1);
    kp_view_add(g, &view, middle, last);
    return kp_node_view(g, x, &view);
}

/* The runs to make by insertion, which pays where few of their elements are kept; else 1. */
static int64_t insertion_length(const kp_graph *g, int64_t length, int64_t kept)
{
    int64_t run = kp_runs_blocks(g) ? CPU_RUN : GPU_RUN;

    run = run < length ? run : length;
    return kept <= MOST_INSERTED && kept * 4 <= run && length < INT32_MAX - run ? run : 1;
}

static void add_round(kp_graph *g, kp_node model, kp_node_kind kind, kp_node **parts)
{
    model.kind = kind;

    const kp_node *round = kp_node_add(g, &model, model.part_count, parts);
    for (uint32_t i = 0; i < model.part_count; i++)
        parts[i] = round->parts[i];
}

void kp_translate_sort(kp_graph *g, kp_node *const *in, kp_node **out)
{
    const kp_op *op = g->op;
    kp_box box = kp_box_of(op->results[0]);
    int64_t axis = kp_op_number(op, "dimension");
    kp_node model = {.type = in[0]->type,
                     .count = box.count,
                     .length = box.shape[axis],
                     .kept = used_length(op, axis, box.shape[axis]),
                     .rule = kp_rule_region,
                     .region = op->regions[0],
                     .part_count = op->result_count};

    for (uint32_t i = 0; i < op->result_count; i++)
        out[i] = swap_axes(g, in[i], model.length, box.strides[axis]);
    model.number = insertion_length(g, model.length, model.kept);
    if (model.number > 1)
        add_round(g, model, KP_NODE_INSERTION, out);
    for (; model.number < model.length; model.number *= 2)
        add_round(g, model, KP_NODE_MERGE, out);
    for (uint32_t i = 0; i < op->result_count; i++)
        out[i] = swap_axes(g, out[i], box.strides[axis], model.length);
}

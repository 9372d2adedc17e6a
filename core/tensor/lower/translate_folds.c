/* Reductions, windows, running totals and select_and_scatter, as folds over views. */
#include "expand/formula.h"
#include "tensor/lower/translate.h"

enum { SCAN_BLOCK = 16 };

static kp_folding start_folding(const kp_op *op, kp_node *const *in)
{
    kp_folding f = {.model.part_count = op->result_count, .first = in + op->result_count};

    kp_set_combiner(&f.model, op->regions[0]);
    return f;
}

/* Folds the positions of `loops` for each of `rows`. */
static void fold_views(kp_graph *g, kp_folding f, kp_node *const *inputs, kp_view rows,
                       const kp_view *loops, kp_node **out)
{
    kp_node **viewed = kp_node_array(g, f.model.part_count);

    f.rows = kp_view_count(&rows);
    f.loops = *loops;
    f.inputs = viewed;
    kp_view_append(g, &rows, loops);
    for (uint32_t i = 0; i < f.model.part_count; i++)
        viewed[i] = kp_node_view(g, inputs[i], &rows);
    kp_fold(g, &f, out);
}

void kp_translate_reduce(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_box operand = kp_box_of(kp_operand(g->op, 0));
    kp_view rows = {0};
    kp_view loops = {0};

    for (uint32_t i = 0; i < operand.rank; i++) {
        bool is_reduced = kp_list_index(kp_op_list(g->op, "dimensions"), i) >= 0;
        kp_view_add(g, is_reduced ? &loops : &rows, operand.shape[i], operand.strides[i]);
    }
    loops = kp_view_merge(g, &loops);
    fold_views(g, start_folding(g->op, in), in, rows, &loops, out);
}

/* Windows */

typedef struct window {
    uint32_t rank;
    kp_padding paddings[KP_MAX_RANK]; /* their extents are just what the windows cover */
    int64_t counts[KP_MAX_RANK];
    int64_t sizes[KP_MAX_RANK];
    int64_t steps[KP_MAX_RANK];
    int64_t dilations[KP_MAX_RANK];
} window;

static void add_window_axis(window *w, kp_padding padding, int64_t count, int64_t size,
                            int64_t step, int64_t dilation)
{
    w->counts[w->rank] = count;
    w->sizes[w->rank] = size;
    w->steps[w->rank] = count > 1 ? step : size;
    w->dilations[w->rank] = size > 1 ? dilation : 1;
    padding.extent = (count - 1) * step + (size - 1) * dilation + 1;
    w->paddings[w->rank++] = padding;
}

static void add_plain_axis(window *w, int64_t extent)
{
    add_window_axis(w, (kp_padding){0, extent, 0, 1}, extent, 1, 1, 1);
}

static window read_window(const kp_op *op, const kp_value *results)
{
    kp_box operand = kp_box_of(kp_operand(op, 0));
    kp_list base = kp_op_list(op, "base_dilations");
    kp_list dilations = kp_op_list(op, "window_dilations");
    window w = {0};

    for (size_t i = 0; i < operand.rank; i++) {
        kp_padding padding = {0, operand.shape[i], kp_op_list(op, "padding").at[2 * i],
                              base.count ? base.at[i] : 1};
        add_window_axis(
            &w, padding, kp_shape_of(results).at[i], kp_op_list(op, "window_dimensions").at[i],
            kp_op_list(op, "window_strides").at[i], dilations.count ? dilations.at[i] : 1);
    }
    return w;
}

static void fold_windows(kp_graph *g, kp_folding f, const window *w, kp_node *const *inputs,
                         kp_node **out)
{
    kp_node **padded = kp_node_array(g, f.model.part_count);
    kp_view rows = {0};
    kp_view loops = {0};

    for (uint32_t i = 0; i < f.model.part_count; i++)
        padded[i] = kp_node_pad(g, inputs[i], f.first[i], w->rank, w->paddings);
    for (int64_t i = 0, stride = padded[0]->count; i < w->rank; i++) {
        stride /= w->paddings[i].extent;
        kp_view_add(g, &rows, w->counts[i], stride * w->steps[i]);
        kp_view_add(g, &loops, w->sizes[i], stride * w->dilations[i]);
    }
    fold_views(g, f, padded, rows, &loops, out);
}

/* Running totals */

/* A box of three axes, with the totals along the middle one. */
typedef struct scan {
    int64_t outer;
    int64_t length;
    int64_t inner;
} scan;

static kp_node *view_scan(kp_graph *g, kp_node *x, scan s, int64_t first, kp_axis along)
{
    kp_view view = {.offset = first * s.inner};

    kp_view_add(g, &view, s.outer, s.length * s.inner);
    kp_view_add(g, &view, along.extent, along.stride * s.inner);
    kp_view_add(g, &view, s.inner, 1);
    return kp_node_view(g, x, &view);
}

static kp_node *pad_scan(kp_graph *g, kp_node *x, kp_node *first, scan s, int64_t low,
                         int64_t extent)
{
    kp_padding paddings[] = {
        {s.outer, s.outer, 0, 1}, {extent, s.length, low, 1}, {s.inner, s.inner, 0, 1}};

    return kp_node_pad(g, x, first, 3, paddings);
}

static void scan_by_windows(kp_graph *g, const kp_folding *f, scan s, kp_node **x)
{
    window w = {0};

    add_plain_axis(&w, s.outer);
    add_window_axis(&w, (kp_padding){0, s.length, s.length - 1, 1}, s.length, s.length, 1, 1);
    add_plain_axis(&w, s.inner);
    fold_windows(g, *f, &w, x, x);
}

/* Totals within blocks, then of the blocks, and each element takes in those before its own. */
static kp_node *scan_in_blocks(kp_graph *g, const kp_folding *f, scan s, kp_node *x)
{
    if (s.length <= SCAN_BLOCK) {
        scan_by_windows(g, f, s, &x);
        return x;
    }

    scan blocks = {s.outer, (s.length + SCAN_BLOCK - 1) / SCAN_BLOCK, s.inner};
    scan whole = {s.outer, blocks.length * SCAN_BLOCK, s.inner};
    kp_view spread = {0};
    x = pad_scan(g, x, f->first[0], s, 0, whole.length);
    scan_by_windows(g, f, (scan){s.outer * blocks.length, SCAN_BLOCK, s.inner}, &x);

    kp_node *totals = view_scan(g, x, whole, SCAN_BLOCK - 1, (kp_axis){blocks.length, SCAN_BLOCK});
    totals =
        pad_scan(g, scan_in_blocks(g, f, blocks, totals), f->first[0], blocks, 1, blocks.length);
    kp_view_add(g, &spread, s.outer * blocks.length, s.inner);
    kp_view_add(g, &spread, SCAN_BLOCK, 0);
    kp_view_add(g, &spread, s.inner, 1);

    kp_node model = f->model;
    model.type = x->type;
    x = kp_node_map(g, model, KP_NODES(kp_node_view(g, totals, &spread), x));
    return view_scan(g, x, whole, 0, (kp_axis){s.length, 1});
}

/* The axis along which the windows are all the prefixes or all the suffixes, or -1. */
static int scanned_axis(const window *w)
{
    int axis = -1;

    for (uint32_t i = 0; i < w->rank; i++) {
        kp_padding padding = w->paddings[i];
        bool is_scan = w->sizes[i] == padding.size && padding.size > 2 * SCAN_BLOCK && axis < 0 &&
                       (padding.low == 0 || padding.low == padding.size - 1);
        if (w->counts[i] != padding.size || padding.step != 1 || w->steps[i] != 1 ||
            w->dilations[i] != 1 || (!is_scan && (w->sizes[i] != 1 || padding.low)))
            return -1;
        axis = is_scan ? (int)i : axis;
    }
    return axis;
}

static kp_node *running_totals(kp_graph *g, kp_folding f, kp_node *x, scan s, bool is_backward)
{
    kp_type type = x->type;
    kp_type wide = f.model.operation && is_small_float(type) ? KP_F32 : type;
    kp_node *first = kp_node_convert(g, f.first[0], wide);
    int64_t start = is_backward ? s.length - 1 : 0;
    kp_axis along = {s.length, is_backward ? -1 : 1};

    f.first = &first;
    f.is_ordered = true;
    x = scan_in_blocks(g, &f, s, view_scan(g, kp_node_convert(g, x, wide), s, start, along));
    return kp_node_convert(g, view_scan(g, x, s, start, along), type);
}

void kp_translate_reduce_window(kp_graph *g, kp_node *const *in, kp_node **out)
{
    kp_folding f = start_folding(g->op, in);
    window w = read_window(g->op, g->op->results[0]);
    kp_box box = kp_box_of(g->op->results[0]);
    int axis = f.model.part_count == 1 ? scanned_axis(&w) : -1;

    if (axis < 0) {
        fold_windows(g, f, &w, in, out);
        return;
    }
    scan s = {box.count / box.shape[axis] / box.strides[axis], box.shape[axis], box.strides[axis]};
    *out = running_totals(g, f, in[0], s, w.paddings[axis].low == 0);
}

/* select_and_scatter: each window finds its choice, and each element asks the windows over it. */

/* On pairs of a value and its position, which is negative in the padding. */
static void keep_choice(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    kp_value *prefers_old;

    kp_run_region(b, node->region, (kp_value *[]){in[0], in[2]}, &prefers_old);
    prefers_old =
        BINARY(OR, IS_INT(in[3], SLT, 0), BINARY(AND, IS_INT(in[1], SGE, 0), prefers_old));
    out[0] = SELECT(prefers_old, in[0], in[2]);
    out[1] = SELECT(prefers_old, in[1], in[3]);
}

static void is_equal(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    (void)node;
    *out = IS(in[0], EQ, in[1]);
}

/* On pairs of a value and whether it counts. */
static void add_if_chosen(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    kp_value *sum;

    kp_run_region(b, node->region, (kp_value *[]){in[0], in[2]}, &sum);
    out[0] = SELECT(in[3], sum, in[0]);
    out[1] = in[1];
}

/* A coordinate is a whole number of steps and a rest. The windows that may cover it are the one
 * that starts at those steps, and a few before. Returns how to crop those pairs to the operand. */
static kp_view cover(kp_graph *g, const window *w, kp_padding *paddings, kp_view *rows,
                     kp_view *loops)
{
    int64_t steps[KP_MAX_RANK];
    int64_t padded = 1;
    int64_t covered = 1;
    kp_view crop = {0};

    for (uint32_t i = 0; i < w->rank; i++) {
        int64_t before = (w->sizes[i] - 1) / w->steps[i];
        int64_t low = w->paddings[i].low;
        int64_t skipped = low / w->steps[i] - (low % w->steps[i] < 0);
        steps[i] = (low + w->paddings[i].size - 1 - skipped * w->steps[i]) / w->steps[i] + 1;
        paddings[i] = (kp_padding){steps[i] + before, w->counts[i], before - skipped, 1};
        padded *= paddings[i].extent;
        covered *= steps[i] * w->steps[i];
    }
    for (uint32_t i = 0; i < w->rank; i++) {
        padded /= paddings[i].extent;
        covered /= steps[i] * w->steps[i];
        kp_view_add(g, rows, steps[i], padded);
        kp_view_add(g, rows, w->steps[i], 0);
        kp_view_add(g, loops, paddings[i].extent - steps[i] + 1, padded);
        crop.offset += (w->paddings[i].low % w->steps[i] + w->steps[i]) % w->steps[i] * covered;
        kp_view_add(g, &crop, w->paddings[i].size, covered);
    }
    return crop;
}

void kp_translate_select_and_scatter(kp_graph *g, kp_node *const *in, kp_node **out)
{
    const kp_op *op = g->op;
    kp_node *positions = kp_node_position(g, in[0]->count);
    kp_node *nowhere = kp_node_scalar(g, positions->type, 1, UINT64_MAX);
    kp_folding f = {{.rule = keep_choice, .region = op->regions[0], .part_count = 2},
                    .first = (kp_node *[]){kp_node_scalar(g, in[0]->type, 1, 0), nowhere},
                    .is_ordered = true};
    kp_padding paddings[KP_MAX_RANK];
    kp_view rows = {0};
    kp_view loops = {0};
    kp_view own = {0};
    kp_node *pair[2];

    *out = kp_node_repeat(g, in[2], in[0]->count);
    if (!in[1]->count)
        return;

    window w = read_window(op, kp_operand(op, 1));
    fold_windows(g, f, &w, (kp_node *[]){in[0], positions}, pair);

    kp_view crop = cover(g, &w, paddings, &rows, &loops);
    kp_node *over[] = {kp_node_pad(g, in[1], in[2], w.rank, paddings),
                       kp_node_pad(g, pair[1], nowhere, w.rank, paddings)};
    int64_t length = kp_view_count(&loops);
    kp_view_append(g, &rows, &loops);
    for (uint32_t i = 0; i < crop.rank; i++)
        crop.axes[i].stride *= length;
    crop.offset *= length;
    kp_view_add(g, &crop, length, 1);
    for (int i = 0; i < 2; i++)
        over[i] = kp_node_view(g, kp_node_view(g, over[i], &rows), &crop);
    kp_view_add(g, &own, in[0]->count, 1);
    kp_view_add(g, &own, length, 0);
    over[1] = kp_node_map(g, (kp_node){.type = KP_I1, .rule = is_equal},
                          KP_NODES(over[1], kp_node_view(g, positions, &own)));

    f = (kp_folding){{.rule = add_if_chosen, .region = op->regions[1], .part_count = 2},
                     over,
                     (kp_node *[]){in[2], kp_node_scalar(g, KP_I1, 1, 0)},
                     loops,
                     in[0]->count,
                     .is_ordered = true};
    kp_fold(g, &f, pair);
    *out = pair[0];
}

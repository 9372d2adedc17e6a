/* Chooses how a reduction runs: in one thread for each result where neighbouring results lie side
 * by side in memory, and else with threads along each row. Long rows are cut into chunks whose
 * results are reduced again, which gives a device enough threads and keeps sums accurate. */
#include "expand/formula.h"
#include "ir/evaluate.h"
#include "tensor/lower/translate.h"

#include <math.h>

enum {
    SHORTEST_ROW = 8,
    ORDERED_LENGTH = 32, /* up to here a combiner need not commute */
    TINY = 256,          /* elements that one core folds faster than it starts a kernel for them */
    MOST_LANES = 256,
    MOST_TURNS = 2048, /* of one thread in a row */
    LONGEST_COLUMN = 1024,
};

/* When work is worth cutting up for more parallelism, and into what. */
typedef struct appetite {
    int64_t rows;
    int64_t row_chunk;
    int64_t columns;
    int64_t column_chunk;
    int64_t least_work;
} appetite;

static const appetite few_cores = {32, 8192, 256, 256, 1 << 17};
static const appetite many_threads = {512, 4096, 1 << 15, 32, 1 << 13};

bool kp_runs_along_last(kp_graph *g, const kp_node *x, int64_t first, int64_t last)
{
    const kp_index *outer = kp_index_variable(g->indices, g, NULL, 0, first);
    const kp_index *inner = kp_index_variable(g->indices, g, NULL, 1, last);
    const kp_index *at = kp_likely_address(g, x, kp_index_add(g->indices, inner, outer, last));

    return kp_index_run(at, inner) > kp_index_run(at, outer);
}

static uint32_t count_lanes(const kp_graph *g, int64_t rows, int64_t length)
{
    int64_t turns = rows >= many_threads.rows * 8 ? 32 : 4;
    uint32_t lanes = SHORTEST_ROW;

    while (lanes < KP_WARP_SIZE && lanes < length)
        lanes *= 2;
    while (!kp_runs_blocks(g) && lanes < MOST_LANES && 2 * lanes <= g->target->max_block_threads &&
           length > lanes * turns)
        lanes *= 2;
    return lanes;
}

/* The loops of a chunk of about that size. They are the innermost of the row's if those divide. */
static kp_view chunk_loops(kp_graph *g, const kp_view *loops, int64_t size)
{
    uint32_t first = loops->rank - 1;
    int64_t inner = 1;
    kp_view chunk = {0};

    for (; first > 0 && inner * loops->axes[first].extent <= size; first--)
        inner *= loops->axes[first].extent;

    int64_t part = kp_largest_divisor(loops->axes[first].extent, size / inner);
    if (part * inner * 4 < size) {
        kp_view_add(g, &chunk, size, 0);
        return chunk;
    }
    kp_view_add(g, &chunk, part, 0);
    for (uint32_t i = first + 1; i < loops->rank; i++)
        kp_view_add(g, &chunk, loops->axes[i].extent, 0);
    return chunk;
}

static void add_fold(kp_graph *g, const kp_folding *f, uint32_t lanes, kp_node **out)
{
    uint32_t count = f->model.part_count;
    kp_node **operands = kp_node_array(g, 2 * (size_t)count);
    kp_node model = f->model;

    model.kind = KP_NODE_FOLD;
    model.type = f->inputs[0]->type;
    model.count = f->rows;
    model.length = kp_view_count(&f->loops);
    model.lanes = lanes;
    for (int64_t i = 0, stride = model.length; i < f->loops.rank; i++) {
        stride /= f->loops.axes[i].extent;
        kp_view_add(g, &model.view, f->loops.axes[i].extent, stride);
    }
    for (uint32_t i = 0; i < count; i++) {
        operands[i] = f->inputs[i];
        operands[count + i] = f->first[i];
    }

    const kp_node *node = kp_node_add(g, &model, 2 * count, operands);
    for (uint32_t i = 0; i < count; i++)
        out[i] = node->parts[i];
}

static void schedule(kp_graph *g, const kp_folding *f, kp_node **out);

/* The results of chunks lie in the order that suits their first stage. */
static void fold_in_chunks(kp_graph *g, const kp_folding *f, int64_t size, bool is_along_rows,
                           kp_node **out)
{
    uint32_t count = f->model.part_count;
    kp_node **nodes = kp_node_array(g, count);
    kp_folding stage = {f->model, nodes, f->first, chunk_loops(g, &f->loops, size),
                        .rows = f->rows};
    int64_t length = kp_view_count(&f->loops);
    kp_view by_chunk = {0};
    kp_view by_row = {0};

    size = kp_view_count(&stage.loops);
    int64_t chunks = (length + size - 1) / size;
    kp_padding paddings[] = {{f->rows, f->rows, 0, 1}, {chunks * size, length, 0, 1}};
    kp_view_add(g, &by_chunk, chunks, size);
    kp_view_add(g, &by_chunk, f->rows, chunks * size);
    kp_view_add(g, &by_chunk, size, 1);
    kp_view_add(g, &by_row, f->rows, 1);
    kp_view_add(g, &by_row, chunks, f->rows);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = kp_node_pad(g, f->inputs[i], f->first[i], 2, paddings);
        nodes[i] = is_along_rows ? nodes[i] : kp_node_view(g, nodes[i], &by_chunk);
    }
    stage.rows *= chunks;
    add_fold(g, &stage, is_along_rows ? count_lanes(g, stage.rows, size) : 0, nodes);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i]->is_stored = true;
        nodes[i] = is_along_rows ? nodes[i] : kp_node_view(g, nodes[i], &by_row);
    }
    stage.rows = f->rows;
    stage.loops = (kp_view){0};
    kp_view_add(g, &stage.loops, chunks, 0);
    schedule(g, &stage, out);
}

static bool suits_lanes(kp_graph *g, const kp_folding *f, int64_t length)
{
    if (length < SHORTEST_ROW || (!f->model.operation && length <= ORDERED_LENGTH))
        return false;
    if (f->rows < SHORTEST_ROW)
        return length >= ORDERED_LENGTH || f->rows == 1;
    return f->loops.axes[f->loops.rank - 1].extent >= SHORTEST_ROW &&
           kp_runs_along_last(g, f->leader ? f->leader : f->inputs[0], f->rows, length);
}

static void schedule(kp_graph *g, const kp_folding *f, kp_node **out)
{
    const appetite *wants = kp_runs_blocks(g) ? &few_cores : &many_threads;
    int64_t length = kp_view_count(&f->loops);
    bool is_large = f->rows * length >= wants->least_work;

    if (f->is_ordered || (kp_runs_blocks(g) && f->rows * length <= TINY)) {
        add_fold(g, f, 0, out);
    } else if (suits_lanes(g, f, length)) {
        uint32_t lanes = count_lanes(g, f->rows, length);
        if (length > (int64_t)lanes * MOST_TURNS ||
            (is_large && f->rows < wants->rows && length >= 4 * wants->row_chunk))
            fold_in_chunks(g, f, wants->row_chunk, true, out);
        else
            add_fold(g, f, lanes, out);
    } else if (length > LONGEST_COLUMN ||
               (is_large && f->rows < wants->columns && length >= 4 * wants->column_chunk)) {
        double size = fmin(fmax((double)wants->column_chunk, sqrt((double)length)), LONGEST_COLUMN);
        fold_in_chunks(g, f, (int64_t)size, false, out);
    } else {
        add_fold(g, f, 0, out);
    }
}

static bool may_start_every_chunk(const kp_node *first, kp_kind operation)
{
    return kp_node_is_constant(first) && (first->bits == kp_identity_of(operation, first->type) ||
                                          (operation == KP_OP_FADD && first->bits == 0));
}

/* A short sum or product of floats is rounded as in StableHLO's interpreter and in XLA: from the
 * first value on, in order, and in its own type. Many rows of f32 or f64 may go faster instead. */
static bool goes_step_by_step(const kp_folding *f)
{
    kp_kind operation = f->model.operation;
    int64_t length = kp_view_count(&f->loops);

    if ((operation != KP_OP_FADD && operation != KP_OP_FMUL) || length > ORDERED_LENGTH)
        return false;
    return is_small_float(f->inputs[0]->type) || f->rows * length <= TINY ||
           !may_start_every_chunk(f->first[0], operation);
}

/* A known combiner starts from its identity, and takes the first value in once, at the end. */
void kp_fold(kp_graph *g, const kp_folding *folding, kp_node **out)
{
    kp_folding f = *folding;
    kp_kind operation = f.model.operation;

    if (!kp_view_count(&f.loops) || g->is_too_large) {
        for (uint32_t i = 0; i < f.model.part_count; i++)
            out[i] = kp_node_repeat(g, f.first[i], f.rows);
        return;
    }
    f.is_ordered |= goes_step_by_step(&f);
    if (!operation || goes_step_by_step(&f)) {
        schedule(g, &f, out);
        return;
    }

    kp_type type = f.inputs[0]->type;
    kp_type wide = is_small_float(type) ? KP_F32 : type;
    kp_node *input = kp_node_convert(g, f.inputs[0], wide);
    kp_node *given = kp_node_convert(g, f.first[0], wide);
    kp_node *first = may_start_every_chunk(given, operation)
                         ? given
                         : kp_node_scalar(g, wide, 1, kp_identity_of(operation, wide));
    f.model.part_count = 1;
    f.inputs = &input;
    f.first = &first;
    schedule(g, &f, out);
    if (first != given)
        *out = kp_node_map(
            g, (kp_node){.type = wide, .rule = kp_rule_operation, .operation = operation},
            KP_NODES(kp_node_repeat(g, given, f.rows), *out));
    *out = kp_node_convert(g, *out, type);
}

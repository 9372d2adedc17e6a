/* dot_general and convolution. Both are loops over axes that each of two operands and the result
 * follow by a stride. Those that fill tiles become products, and the others folds. */
#include "expand/formula.h"
#include "tensor/gemm.h"
#include "tensor/lower/translate.h"

enum {
    SHALLOW = 12,          /* a depth that does not repay the filling of tiles */
    SMALL_TILE = 64,       /* results of one matrix, likewise */
    LITTLE_WORK = 1 << 16, /* multiply-adds that do not repay the compiling of tiles */
    DEEPEST = 1 << 14,     /* for one block of a GPU */
    FEW_TERMS = 256,       /* of all results, for which an fma made of other ops costs nothing */
    SHORTEST_SPLIT = 256,
    ENOUGH_RESULTS = 1 << 19, /* to keep a GPU busy */
};

typedef enum role { BATCH, ROW, COLUMN, DEPTH, ROLE_COUNT } role;
enum { LEFT, RIGHT, RESULT };

typedef struct loop_axis {
    role role;
    int64_t extent;
    int64_t strides[3];
} loop_axis;

typedef struct contraction {
    kp_node *operands[2];
    kp_type type;
    loop_axis axes[2 * KP_MAX_RANK + 1];
    uint32_t rank;
    int leader; /* the operand with more elements in memory */
} contraction;

static void add_axis(contraction *c, role kind, int64_t extent, int64_t left, int64_t right,
                     int64_t result)
{
    if (extent != 1)
        c->axes[c->rank++] = (loop_axis){kind, extent, {left, right, result}};
}

/* Adds the axes of some roles, in their order, as one side follows them. */
static void add_axes(kp_graph *g, const contraction *c, uint32_t roles, int side, kp_view *view)
{
    for (uint32_t i = 0; i < c->rank; i++) {
        if (roles >> c->axes[i].role & 1)
            kp_view_add(g, view, c->axes[i].extent, c->axes[i].strides[side]);
    }
}

static int64_t size_of(const contraction *c, role kind)
{
    int64_t size = 1;

    for (uint32_t i = 0; i < c->rank; i++)
        size *= c->axes[i].role == kind ? c->axes[i].extent : 1;
    return size;
}

static int64_t sort_key(const contraction *c, const loop_axis *axis)
{
    return axis->strides[axis->role == DEPTH ? c->leader : RESULT];
}

/* The kept axes come in the result's order, and the summed ones in the leader's. */
static void sort_axes(contraction *c)
{
    for (uint32_t i = 1; i < c->rank; i++) {
        loop_axis axis = c->axes[i];
        uint32_t place = i;
        for (; place > 0 && sort_key(c, &c->axes[place - 1]) < sort_key(c, &axis); place--)
            c->axes[place] = c->axes[place - 1];
        c->axes[place] = axis;
    }
}

static kp_node *sum_up(kp_graph *g, kp_node *terms, const kp_view *loops, const kp_node *leader)
{
    kp_node *zero = kp_node_scalar(g, terms->type, 1, 0);
    kp_folding f = {.model = {.rule = kp_rule_operation, .part_count = 1},
                    .inputs = &terms,
                    .first = &zero,
                    .loops = *loops,
                    .rows = terms->count / kp_view_count(loops),
                    .leader = leader};
    kp_node *sum;

    f.model.operation = kp_type_is_float(terms->type) ? KP_OP_FADD : KP_OP_ADD;
    kp_fold(g, &f, &sum);
    return sum;
}

/* On pairs: the sum and nothing, then two factors. */
static void add_product(kp_builder *b, const kp_node *node, kp_value *const *in, kp_value **out)
{
    (void)node;
    out[0] = kp_build_value(b, KP_OP_FMA, in[0]->type, 0, KP_VALUES(in[2], in[3], in[0]));
    out[1] = in[1];
}

/* Gives the same bits on each backend, whether or not it would fuse by itself. */
static kp_node *sum_fused(kp_graph *g, kp_node *const *factors, const kp_view *loops)
{
    kp_node *zero = kp_node_scalar(g, factors[0]->type, 1, 0);
    kp_folding f = {.model = {.rule = add_product, .part_count = 2},
                    .inputs = factors,
                    .first = (kp_node *[]){zero, zero},
                    .loops = *loops,
                    .rows = factors[0]->count / kp_view_count(loops),
                    .is_ordered = true};
    kp_node *pair[2];

    kp_fold(g, &f, pair);
    return pair[0];
}

static kp_type sum_type_of(kp_type type)
{
    return is_small_float(type) ? KP_F32 : type;
}

static kp_node *contract_by_fold(kp_graph *g, const contraction *c)
{
    kp_node model = {.type = sum_type_of(c->type), .rule = kp_rule_operation};
    kp_node *factors[2];
    kp_view loops = {0};

    model.operation = kp_type_is_float(c->type) ? KP_OP_FMUL : KP_OP_MUL;
    for (int side = LEFT; side <= RIGHT; side++) {
        kp_view view = {0};
        add_axes(g, c, ~(1U << DEPTH), side, &view);
        add_axes(g, c, 1U << DEPTH, side, &view);
        factors[side] = kp_node_view(g, kp_node_convert(g, c->operands[side], model.type), &view);
    }
    add_axes(g, c, 1U << DEPTH, c->leader, &loops);
    if (kp_type_is_float(c->type) && !is_small_float(c->type) && factors[LEFT]->count <= FEW_TERMS)
        return sum_fused(g, factors, &loops);

    kp_node *terms = kp_node_map(g, model, 2, factors);
    return kp_node_convert(g, sum_up(g, terms, &loops, factors[c->leader]), c->type);
}

/* Into how many parts to cut the depth, each with results of its own. */
static int64_t count_splits(const kp_graph *g, int64_t results, int64_t depth)
{
    int64_t least = (depth + DEEPEST - 1) / DEEPEST;
    int64_t wanted = depth >= 8 * SHORTEST_SPLIT ? ENOUGH_RESULTS / results : 1;

    if (kp_runs_blocks(g))
        return 1;
    wanted = wanted < depth / SHORTEST_SPLIT ? wanted : depth / SHORTEST_SPLIT;
    wanted = wanted > least ? wanted : least;

    int64_t exact = kp_largest_divisor(depth / kp_common_divisor(depth, KP_WARP_SIZE), wanted);
    return exact * 2 > wanted ? exact : wanted;
}

/* From [batch, before, depth, after] to [splits, batch, before, depth / splits, after]. */
static kp_node *split_depth(kp_graph *g, kp_node *x, int64_t depth, int64_t after, int64_t splits)
{
    int64_t before = x->count / depth / after;
    int64_t part = (depth + splits - 1) / splits;
    kp_padding paddings[] = {
        {before, before, 0, 1}, {part * splits, depth, 0, 1}, {after, after, 0, 1}};
    kp_view view = {0};

    kp_view_add(g, &view, splits, part * after);
    kp_view_add(g, &view, before, splits * part * after);
    kp_view_add(g, &view, part, after);
    kp_view_add(g, &view, after, 1);
    return kp_node_view(g, kp_node_pad(g, x, kp_node_scalar(g, x->type, 1, 0), 3, paddings), &view);
}

static kp_node *contract_by_tiles(kp_graph *g, const contraction *c)
{
    static const role orders[3][3] = {
        {BATCH, ROW, DEPTH}, {BATCH, DEPTH, COLUMN}, {BATCH, ROW, COLUMN}};
    kp_node model = {
        .kind = KP_NODE_PRODUCT, .rows = size_of(c, ROW), .columns = size_of(c, COLUMN)};
    int64_t results = size_of(c, BATCH) * model.rows * model.columns;
    int64_t depth = size_of(c, DEPTH);
    int64_t splits = count_splits(g, results, depth);
    kp_view views[3] = {{0}};
    kp_node *operands[2];

    /* A CPU reads windows in place, once they need no test for the padding. */
    if (kp_runs_blocks(g) && c->operands[LEFT]->kind == KP_NODE_PAD)
        c->operands[LEFT]->is_stored = true;
    kp_view_add(g, &views[RESULT], splits, results);
    for (int i = 0; i < 9; i++)
        add_axes(g, c, 1U << orders[i / 3][i % 3], i / 3, &views[i / 3]);
    for (int side = LEFT; side <= RIGHT; side++)
        operands[side] = split_depth(g, kp_node_view(g, c->operands[side], &views[side]), depth,
                                     side == LEFT ? 1 : model.columns, splits);
    model.type = splits > 1 ? sum_type_of(c->type) : c->type;
    model.count = splits * results;
    model.length = (depth + splits - 1) / splits;
    model.view = kp_view_merge(g, &views[RESULT]);

    kp_node *product = kp_node_add(g, &model, 2, operands);
    if (splits == 1)
        return product;

    kp_view loops = {0};
    kp_view by_result = {0};
    kp_view_add(g, &loops, splits, results);
    kp_view_add(g, &by_result, results, 1);
    kp_view_append(g, &by_result, &loops);
    return kp_node_convert(g, sum_up(g, kp_node_view(g, product, &by_result), &loops, NULL),
                           c->type);
}

/* Whether neighbouring results read neighbours in memory, or the same element. */
static bool reads_along_results(const contraction *c)
{
    const loop_axis *last = NULL;

    for (uint32_t i = 0; i < c->rank; i++)
        last = c->axes[i].role == DEPTH ? last : &c->axes[i];
    return last && last->strides[LEFT] <= 1 && last->strides[RIGHT] <= 1;
}

static bool fills_tiles(const contraction *c)
{
    int64_t rows = size_of(c, ROW);
    int64_t columns = size_of(c, COLUMN);
    int64_t depth = size_of(c, DEPTH);

    for (role kind = BATCH; kind < ROLE_COUNT; kind++) {
        if (size_of(c, kind) > KP_GEMM_MAX_SIZE)
            return false;
    }
    return rows > 1 && columns > 1 && (depth > SHALLOW || (depth > 1 && !reads_along_results(c))) &&
           rows * columns > SMALL_TILE && size_of(c, BATCH) * rows * columns * depth > LITTLE_WORK;
}

static kp_node *contract(kp_graph *g, contraction *c)
{
    const kp_op *op = g->op;
    int64_t count = (int64_t)kp_tensor_count(op->results[0]->type);
    kp_view all = {0};

    c->type = kp_tensor_element(op->results[0]->type);
    c->leader = kp_tensor_count(kp_operand(op, 1)->type) > kp_tensor_count(kp_operand(op, 0)->type);
    add_axes(g, c, ~0U, RESULT, &all);
    if (!kp_view_count(&all) || g->is_too_large)
        return kp_node_scalar(g, c->type, count, 0);
    sort_axes(c);
    return fills_tiles(c) ? contract_by_tiles(g, c) : contract_by_fold(g, c);
}

/* A result that is only transposed is written in that order at once, if its neighbours in memory
 * are then in one matrix. Returns the strides to write it with. */
static kp_box placed_result(const kp_op *op, uint32_t batch_rank)
{
    kp_box box = kp_box_of(op->results[0]);
    const kp_use *use = op->results[0]->uses;

    if (!use || use->next || use->op->kind != KP_OP_HLO_TRANSPOSE || !box.rank)
        return box;

    kp_list permutation = kp_op_list(use->op, "permutation");
    kp_box turned = kp_box_of(use->op->results[0]);
    for (uint32_t i = 0; i < box.rank && permutation.at[box.rank - 1] >= batch_rank; i++)
        box.strides[permutation.at[i]] = turned.strides[i];
    return box;
}

static kp_node *in_own_order(kp_graph *g, kp_node *x, const kp_box *placed)
{
    kp_view view = {0};

    for (uint32_t i = 0; i < placed->rank; i++)
        kp_view_add(g, &view, placed->shape[i], placed->strides[i]);
    return kp_node_view(g, x, &view);
}

void kp_translate_dot(kp_graph *g, kp_node *const *in, kp_node **out)
{
    const kp_op *op = g->op;
    kp_box sides[] = {kp_box_of(kp_operand(op, 0)), kp_box_of(kp_operand(op, 1))};
    kp_list batch[] = {kp_op_list(op, "lhs_batching_dimensions"),
                       kp_op_list(op, "rhs_batching_dimensions")};
    kp_list summed[] = {kp_op_list(op, "lhs_contracting_dimensions"),
                        kp_op_list(op, "rhs_contracting_dimensions")};
    kp_box result = placed_result(op, batch[LEFT].count);
    contraction c = {.operands = {in[0], in[1]}};
    uint32_t next = 0;

    for (; next < batch[LEFT].count; next++)
        add_axis(&c, BATCH, result.shape[next], sides[LEFT].strides[batch[LEFT].at[next]],
                 sides[RIGHT].strides[batch[RIGHT].at[next]], result.strides[next]);
    for (int side = LEFT; side <= RIGHT; side++) {
        for (uint32_t i = 0; i < sides[side].rank; i++) {
            int64_t stride = sides[side].strides[i];
            if (kp_list_index(batch[side], i) < 0 && kp_list_index(summed[side], i) < 0)
                add_axis(&c, side == LEFT ? ROW : COLUMN, sides[side].shape[i],
                         side == LEFT ? stride : 0, side == LEFT ? 0 : stride,
                         result.strides[next++]);
        }
    }
    for (uint32_t i = 0; i < summed[LEFT].count; i++)
        add_axis(&c, DEPTH, sides[LEFT].shape[summed[LEFT].at[i]],
                 sides[LEFT].strides[summed[LEFT].at[i]], sides[RIGHT].strides[summed[RIGHT].at[i]],
                 0);
    *out = in_own_order(g, contract(g, &c), &result);
}

/* Pads the input to just what the windows cover, and gives its strides. */
static kp_node *pad_input(kp_graph *g, kp_node *x, int64_t *strides)
{
    const kp_op *op = g->op;
    kp_list shape = kp_shape_of(kp_operand(op, 0));
    kp_list spatial = kp_op_list(op, "input_spatial_dimensions");
    kp_padding paddings[KP_MAX_RANK];
    int64_t extents[KP_MAX_RANK];

    for (uint32_t i = 0; i < shape.count; i++)
        paddings[i] = (kp_padding){shape.at[i], shape.at[i], 0, 1};
    for (size_t i = 0; i < spatial.count; i++) {
        kp_padding *axis = &paddings[spatial.at[i]];
        int64_t count =
            kp_shape_of(op->results[0]).at[kp_op_list(op, "output_spatial_dimensions").at[i]];
        int64_t size =
            kp_shape_of(kp_operand(op, 1)).at[kp_op_list(op, "kernel_spatial_dimensions").at[i]];
        axis->low = kp_op_list(op, "padding").at[2 * i];
        axis->step = kp_op_list(op, "lhs_dilation").at[i];
        axis->extent = (count - 1) * kp_op_list(op, "window_strides").at[i] +
                       (size - 1) * kp_op_list(op, "rhs_dilation").at[i] + 1;
    }
    for (uint32_t i = 0; i < shape.count; i++)
        extents[i] = paddings[i].extent;
    kp_strides((kp_list){extents, shape.count}, strides);
    return kp_node_pad(g, x, kp_node_scalar(g, x->type, 1, 0), shape.count, paddings);
}

void kp_translate_convolution(kp_graph *g, kp_node *const *in, kp_node **out)
{
    const kp_op *op = g->op;
    kp_box kernel = kp_box_of(kp_operand(op, 1));
    kp_box result = kp_box_of(op->results[0]);
    int64_t input[KP_MAX_RANK];

    *out = kp_node_scalar(g, kp_tensor_element(op->results[0]->type), result.count, 0);
    if (!kernel.count)
        return;

    contraction c = {.operands = {pad_input(g, in[0], input), in[1]}};
    int64_t batch = kp_op_number(op, "output_batch_dimension");
    int64_t feature = kp_op_number(op, "output_feature_dimension");
    int64_t depth = kp_op_number(op, "kernel_input_feature_dimension");
    int64_t input_batch = input[kp_op_number(op, "input_batch_dimension")];
    int64_t input_feature = input[kp_op_number(op, "input_feature_dimension")];
    int64_t kernel_feature = kernel.strides[kp_op_number(op, "kernel_output_feature_dimension")];
    int64_t batch_groups = kp_op_number(op, "batch_group_count");
    int64_t groups = batch_groups * kp_op_number(op, "feature_group_count");
    int64_t features = result.shape[feature] / groups;

    add_axis(&c, BATCH, groups,
             batch_groups > 1 ? result.shape[batch] * input_batch
                              : kernel.shape[depth] * input_feature,
             features * kernel_feature, features * result.strides[feature]);
    add_axis(&c, ROW, result.shape[batch], input_batch, 0, result.strides[batch]);
    add_axis(&c, COLUMN, features, 0, kernel_feature, result.strides[feature]);
    add_axis(&c, DEPTH, kernel.shape[depth], input_feature, kernel.strides[depth], 0);
    for (uint32_t i = 0; i + 2 < result.rank; i++) {
        int64_t stride = input[kp_op_list(op, "input_spatial_dimensions").at[i]];
        int64_t window = kp_op_list(op, "kernel_spatial_dimensions").at[i];
        int64_t place = kp_op_list(op, "output_spatial_dimensions").at[i];
        if (result.shape[place] > 1)
            add_axis(&c, ROW, result.shape[place], stride * kp_op_list(op, "window_strides").at[i],
                     0, result.strides[place]);
        if (kernel.shape[window] > 1)
            add_axis(&c, DEPTH, kernel.shape[window], stride * kp_op_list(op, "rhs_dilation").at[i],
                     kernel.strides[window], 0);
    }
    *out = contract(g, &c);
}

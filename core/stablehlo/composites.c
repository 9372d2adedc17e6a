/* Rewrites the ops that are made of others, and brings primitives into their promised form. */
#include "expand/formula.h"
#include "stablehlo/decompose.h"

#define TENSORS(kind, x, y) kp_build_binary(b, KP_OP_HLO_##kind, x, y)

static const kp_list no_shape;

static bool replace_all(kp_op *op, kp_value *const *values)
{
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_value_replace_uses(op->results[i], values[i]);
    kp_op_erase(op);
    return true;
}

static kp_sizes run_of(int64_t first, uint32_t count)
{
    kp_sizes numbers = {0};

    while (numbers.count < count)
        kp_sizes_add(&numbers, first + numbers.count);
    return numbers;
}

/* The op now gives the elements of the tensor type `like`, which are converted back for its uses.
 */
static void compute_in(kp_op *op, kp_type like)
{
    kp_builder b = kp_after(op);
    kp_value *result = op->results[0];
    kp_value *converted = kp_hlo_op(&b, KP_OP_HLO_CONVERT, result->type, 1, NULL);

    kp_value_replace_uses(result, converted);
    kp_op_set_operand(converted->op, 0, result);
    result->type = kp_retyped(result, kp_tensor_element(like), kp_tensor_is_unsigned(like));
}

static bool convert_operand(kp_builder *b, kp_op *op, uint32_t index, kp_type like)
{
    kp_value *old = kp_operand(op, index);

    kp_op_set_operand(op, index, kp_hlo_convert(b, old, like));
    return kp_operand(op, index) != old;
}

/* The type in which a product is summed: the result's, unless that would lose an operand's bits. */
static kp_type sum_type(const kp_op *op)
{
    kp_type widest = op->results[0]->type;

    for (uint32_t i = 0; i < 2; i++) {
        kp_type element = kp_tensor_element(TYPE(i));
        kp_type so_far = kp_tensor_element(widest);
        if (!kp_type_is_float(element) || element == so_far)
            continue;
        if (!kp_type_is_float(so_far) || kp_type_bits(element) >= kp_type_bits(so_far))
            widest = kp_retyped(op->results[0], element == KP_F64 ? KP_F64 : KP_F32, false);
    }
    return kp_tensor_element(widest) == KP_I1 ? kp_retyped(op->results[0], KP_I32, false) : widest;
}

static bool unify_product(kp_builder *b, kp_op *op)
{
    kp_type sum = sum_type(op);
    kp_type left = kp_tensor_element(TYPE(0));
    bool changed = sum != op->results[0]->type;

    if (changed)
        compute_in(op, sum);
    if (is_small_float(left) && left == kp_tensor_element(TYPE(1)) &&
        kp_tensor_element(sum) == KP_F32)
        return changed;
    changed |= convert_operand(b, op, 0, sum);
    return convert_operand(b, op, 1, sum) || changed;
}

static bool reverse_window(kp_builder *b, kp_op *op)
{
    kp_list flags = kp_op_list(op, "window_reversal");
    kp_sizes dimensions = {0};

    for (uint32_t i = 0; i < flags.count; i++) {
        if (flags.at[i])
            kp_sizes_add(&dimensions, kp_op_list(op, "kernel_spatial_dimensions").at[i]);
    }
    if (!dimensions.count)
        return false;

    kp_value *kernel = kp_hlo_op(b, KP_OP_HLO_REVERSE, TYPE(1), KP_VALUES(kp_operand(op, 1)));
    kp_hlo_set_list(kernel, "dimensions", KP_LIST_OF(dimensions));
    kp_op_set_operand(op, 1, kernel);
    kp_attribute_remove(&op->attributes, "window_reversal");
    kp_tensor_op_complete(op);
    return true;
}

static bool generalize_dot(kp_op *op)
{
    op->kind = KP_OP_HLO_DOT_GENERAL;
    kp_hlo_set_list(op->results[0], "lhs_contracting_dimensions",
                    (kp_list){&(int64_t){SHAPE(0).count - 1}, 1});
    kp_hlo_set_list(op->results[0], "rhs_contracting_dimensions", (kp_list){&(int64_t){0}, 1});
    kp_tensor_op_complete(op);
    return true;
}

static bool is_long_fold(const kp_op *op)
{
    enum { LONGEST_ROUNDED = 32 };
    bool has_window = op->kind == KP_OP_HLO_REDUCE_WINDOW;
    kp_list list = kp_op_list(op, has_window ? "window_dimensions" : "dimensions");
    double length = 1;

    for (uint32_t i = 0; i < list.count; i++)
        length *= (double)(has_window ? list.at[i] : SHAPE(0).at[list.at[i]]);
    return length > LONGEST_ROUNDED;
}

/* A long plain sum of f16 or bf16 is kept in f32. A short one rounds at each step, as XLA's does.
 */
static bool widen_sum(kp_op *op)
{
    kp_region *region = op->regions[0];
    kp_op *add = region->first;
    kp_type element = kp_tensor_element(op->results[0]->type);

    if (op->result_count != 1 || !is_small_float(element) || add->kind != KP_OP_HLO_ADD ||
        add->next != region->last || kp_operand(region->last, 0) != add->results[0] ||
        kp_operand(add, 0)->region != region || kp_operand(add, 1)->region != region ||
        !is_long_fold(op))
        return false;

    kp_type wide = kp_retyped(add->results[0], KP_F32, false);
    region->arguments[0]->type = wide;
    region->arguments[1]->type = wide;
    add->results[0]->type = wide;
    compute_in(op, wide);
    return true;
}

/* A region may work on wider elements than its op is given. */
static bool widen_inputs(kp_builder *b, kp_op *op)
{
    uint32_t count = op->result_count;
    uint32_t second = count + (op->kind == KP_OP_HLO_SCATTER);
    bool changed = false;

    for (uint32_t i = 0; i < count; i++) {
        changed |= convert_operand(b, op, i, op->results[i]->type);
        changed |= convert_operand(b, op, second + i, op->results[i]->type);
    }
    return changed;
}

/* The same, where a comparison goes on seeing the narrow elements. */
static bool widen_selection(kp_builder *b, kp_op *op)
{
    kp_region *region = op->regions[0];
    kp_builder inside = kp_at_start(region);

    if (TYPE(0) == op->results[0]->type || region->last->kind != KP_OP_HLO_RETURN)
        return false;
    for (uint32_t i = 0; i < 3; i++)
        convert_operand(b, op, i, op->results[0]->type);
    for (uint32_t i = 0; i < 2; i++) {
        kp_value *argument = region->arguments[i];
        kp_value *narrow = kp_hlo_op(&inside, KP_OP_HLO_CONVERT, argument->type, 1, NULL);
        kp_value_replace_uses(argument, narrow);
        kp_op_set_operand(narrow->op, 0, argument);
        argument->type = TYPE(2);
    }
    return true;
}

static kp_value *as_unsigned(kp_builder *b, kp_value *x)
{
    kp_type element = kp_type_int(kp_type_bits(kp_tensor_element(x->type)));
    return kp_hlo_op(b, KP_OP_HLO_BITCAST, kp_retyped(x, element, true), 1, &x);
}

/* The narrow elements lie along the last dimension, with the lowest bits first. */
static kp_value *change_width(kp_builder *b, kp_value *x, kp_type type)
{
    uint32_t from = kp_type_bits(kp_tensor_element(x->type));
    uint32_t to = kp_type_bits(kp_tensor_element(type));
    kp_list parts =
        from > to ? (kp_list){kp_tensor_shape(type), kp_tensor_rank(type)} : kp_shape_of(x);
    kp_sizes outer = run_of(0, parts.count - 1);
    int64_t last = outer.count;

    x = as_unsigned(b, x);
    x = from > to ? kp_hlo_broadcast(b, x, parts, KP_LIST_OF(outer))
                  : kp_hlo_convert(b, x, kp_retyped(x, kp_type_int(to), true));

    kp_value *place = kp_hlo_iota(b, x->type, last);
    kp_value *shift = TENSORS(MULTIPLY, place, kp_hlo_bits(b, x->type, from > to ? to : from));
    if (from < to) {
        x = kp_hlo_reduce(b, KP_OP_HLO_OR, TENSORS(SHL, x, shift), (kp_list){&last, 1});
    } else {
        x = TENSORS(USHR, x, shift);
        x = TENSORS(AND, x, kp_hlo_bits(b, x->type, kp_low_bits(to)));
        x = kp_hlo_convert(b, x, kp_retyped(x, kp_type_int(to), true));
    }
    return kp_hlo_op(b, KP_OP_HLO_BITCAST, type, 1, &x);
}

static bool sort_for_top(kp_builder *b, kp_op *op)
{
    kp_value *x = kp_operand(op, 0);
    uint32_t last = SHAPE(0).count - 1;
    kp_value *places =
        kp_hlo_iota(b, kp_retyped(x, KP_I32, kp_tensor_is_unsigned(op->results[1]->type)), last);
    kp_op *sort = kp_hlo_op(b, KP_OP_HLO_SORT, x->type, KP_VALUES(x, places))->op;
    kp_builder inside = kp_at_end(kp_op_add_region(sort));

    kp_op_add_result(sort, places->type);
    kp_attribute_set_int(&sort->attributes, "is_stable", 1);
    for (int i = 0; i < 4; i++)
        kp_region_add_argument(inside.region, kp_reshaped(i < 2 ? x : places, no_shape));

    kp_value **pair = inside.region->arguments;
    kp_value *before =
        kp_hlo_op(&inside, KP_OP_HLO_COMPARE, kp_retyped(pair[0], KP_I1, false), 2, pair);
    kp_attribute_set_int(&before->op->attributes, "comparison_direction", KP_DIRECTION_GT);
    if (kp_type_is_float(kp_tensor_element(x->type)))
        kp_attribute_set_int(&before->op->attributes, "compare_type", KP_ORDER_TOTAL);
    kp_build_op(&inside, KP_OP_HLO_RETURN, 1, &before);

    kp_value *kept[2];
    for (int i = 0; i < 2; i++)
        kept[i] = kp_hlo_slice(b, sort->results[i], last, 0, kp_op_number(op, "k"));
    return replace_all(op, kept);
}

/* Batch normalization. Its sums and products are in f32 at least. */

typedef struct batch {
    kp_builder *b;
    kp_list shape;
    int64_t feature;
    kp_sizes others;
    double size;
} batch;

static kp_value *spread(const batch *n, kp_value *x)
{
    return kp_hlo_broadcast(n->b, x, n->shape, (kp_list){&n->feature, 1});
}

static kp_value *total(const batch *n, kp_value *x)
{
    return kp_hlo_reduce(n->b, KP_OP_HLO_ADD, x, KP_LIST_OF(n->others));
}

static kp_value *per_sample(const batch *n, kp_value *sum)
{
    return kp_build_binary(n->b, KP_OP_HLO_DIVIDE, sum, kp_hlo_float(n->b, sum->type, n->size));
}

static kp_value *deviation(kp_builder *b, const kp_op *op, kp_value *variance)
{
    kp_value *epsilon = kp_hlo_float(b, variance->type, kp_op_float(op, "epsilon"));
    return UNARY(HLO_SQRT, TENSORS(ADD, variance, epsilon));
}

/* `x` has the input, the scale, the offset, the mean and the variance; training finds the last two.
 */
static void normalize(const batch *n, const kp_op *op, kp_value **x, kp_value **results)
{
    kp_builder *b = n->b;
    bool trains = op->kind == KP_OP_HLO_NORM_TRAINING;
    kp_value *mean = trains ? per_sample(n, total(n, x[0])) : x[3];
    kp_value *centred = TENSORS(SUBTRACT, x[0], spread(n, mean));
    kp_value *variance =
        trains ? per_sample(n, total(n, TENSORS(MULTIPLY, centred, centred))) : x[4];
    kp_value *unit = TENSORS(DIVIDE, centred, spread(n, deviation(b, op, variance)));
    kp_value *scaled = TENSORS(MULTIPLY, unit, spread(n, x[1]));

    results[0] = TENSORS(ADD, scaled, spread(n, x[2]));
    results[1] = mean;
    results[2] = variance;
}

/* `x` has the input, the scale, the mean, the variance and the output's gradient. */
static void differentiate(const batch *n, const kp_op *op, kp_value **x, kp_value **results)
{
    kp_builder *b = n->b;
    kp_value *sigma = deviation(b, op, x[3]);
    kp_value *centred = TENSORS(SUBTRACT, x[0], spread(n, x[2]));
    kp_value *unit = TENSORS(DIVIDE, centred, spread(n, sigma));

    results[1] = total(n, TENSORS(MULTIPLY, x[4], unit));
    results[2] = total(n, x[4]);
    kp_value *rest = TENSORS(SUBTRACT, x[4], spread(n, per_sample(n, results[2])));
    rest = TENSORS(SUBTRACT, rest, TENSORS(MULTIPLY, unit, spread(n, per_sample(n, results[1]))));
    results[0] = TENSORS(MULTIPLY, rest, spread(n, TENSORS(DIVIDE, x[1], sigma)));
}

static bool expand_batch_norm(kp_builder *b, kp_op *op)
{
    batch n = {b, SHAPE(0), kp_op_number(op, "feature_index"), .size = 1};
    bool is_small = is_small_float(kp_tensor_element(TYPE(0)));
    kp_type wide = is_small ? kp_retyped(kp_operand(op, 0), KP_F32, false) : TYPE(0);
    kp_value *x[5];
    kp_value *results[3];

    for (uint32_t i = 0; i < n.shape.count; i++) {
        if (i == n.feature)
            continue;
        kp_sizes_add(&n.others, i);
        n.size *= (double)n.shape.at[i];
    }
    x[0] = kp_hlo_convert(b, kp_operand(op, 0), wide);
    for (uint32_t i = 1; i < KP_COUNT_OF(x); i++)
        x[i] = i < op->operand_count ? kp_hlo_convert(b, kp_operand(op, i), wide) : x[0];
    (op->kind == KP_OP_HLO_NORM_GRADIENT ? differentiate : normalize)(&n, op, x, results);
    for (uint32_t i = 0; i < op->result_count && i < KP_COUNT_OF(results); i++)
        results[i] = kp_hlo_convert(b, results[i], TYPE(0));
    return replace_all(op, results);
}

/* What is known to the host goes round it. */
static bool narrow_barrier(kp_op *op)
{
    for (uint32_t i = op->result_count; i-- > 0;) {
        kp_value *operand = kp_operand(op, i);
        if (kp_type_is_tensor(operand->type) && !kp_tensor_is_uniform(operand))
            continue;
        kp_value_replace_uses(op->results[i], operand);
        kp_op_remove_result(op, i);
        kp_op_remove_operand(op, i);
    }
    return false;
}

static kp_value *broadcast_in_front(kp_builder *b, const kp_op *op)
{
    kp_sizes dimensions = run_of(kp_op_list(op, "broadcast_sizes").count, SHAPE(0).count);
    return kp_hlo_broadcast(b, kp_operand(op, 0), kp_shape_of(op->results[0]),
                            KP_LIST_OF(dimensions));
}

bool kp_decompose_composite(kp_op *op)
{
    kp_builder before = kp_before(op);
    kp_builder *b = &before;

    switch (op->kind) {
    case KP_OP_HLO_DOT:
        return generalize_dot(op);
    case KP_OP_HLO_DOT_GENERAL:
    case KP_OP_HLO_CONVOLUTION:
        return reverse_window(b, op) || unify_product(b, op);
    case KP_OP_HLO_REDUCE:
        return widen_sum(op) || widen_inputs(b, op);
    case KP_OP_HLO_REDUCE_WINDOW:
        return widen_sum(op) || widen_inputs(b, op) || kp_decompose_scan(op);
    case KP_OP_HLO_SCATTER:
        return widen_inputs(b, op);
    case KP_OP_HLO_SELECT_AND_SCATTER:
        return widen_selection(b, op);
    case KP_OP_HLO_SCAN:
        kp_decompose_scan_op(op);
        return true;
    case KP_OP_HLO_TOP_K:
        return sort_for_top(b, op);
    case KP_OP_HLO_NORM_INFERENCE:
    case KP_OP_HLO_NORM_TRAINING:
    case KP_OP_HLO_NORM_GRADIENT:
        return expand_batch_norm(b, op);
    case KP_OP_HLO_BARRIER:
        return narrow_barrier(op);
    case KP_OP_HLO_BITCAST:
        kp_op_replace(op, change_width(b, kp_operand(op, 0), op->results[0]->type));
        return true;
    case KP_OP_HLO_BROADCAST:
        kp_op_replace(op, broadcast_in_front(b, op));
        return true;
    case KP_OP_HLO_DIMENSION_SIZE:
        kp_op_replace(op, kp_hlo_bits(b, op->results[0]->type,
                                      (uint64_t)SHAPE(0).at[kp_op_number(op, "dimension")]));
        return true;
    default:
        return false;
    }
}

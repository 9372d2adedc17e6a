/* Infers the shapes of the ops that move elements about. */
#include "stablehlo/verify.h"

#include <inttypes.h>

static const kp_list no_shape;

bool kp_verify_hlo_iota(const kp_op *op, kp_error **error)
{
    return kp_verify_result_count(op, error, 1) &&
           kp_verify_dimensions(op, error, "iota_dimension", kp_shape_of(op->results[0]).count,
                                NULL);
}

bool kp_verify_hlo_dimension_size(const kp_op *op, kp_error **error)
{
    return kp_verify_dimensions(op, error, "dimension", SHAPE(0).count, NULL) &&
           kp_verify_result(op, error, 0, no_shape) &&
           (kp_tensor_element(op->results[0]->type) == KP_I32 || REJECT("gives an i32"));
}

bool kp_verify_hlo_broadcast_in_dim(const kp_op *op, kp_error **error)
{
    const char *name = "broadcast_dimensions";

    if (!kp_verify_result_count(op, error, 1))
        return false;
    kp_list to = kp_shape_of(op->results[0]);
    if (!kp_verify_length(op, error, name, SHAPE(0).count) ||
        !kp_verify_dimensions(op, error, name, to.count, NULL))
        return false;
    for (uint32_t i = 0; i < SHAPE(0).count; i++) {
        int64_t size = to.at[kp_op_list(op, name).at[i]];
        if (SHAPE(0).at[i] != 1 && SHAPE(0).at[i] != size)
            return REJECT("cannot stretch dimension %u from %" PRId64 " to %" PRId64, i,
                          SHAPE(0).at[i], size);
    }
    return kp_verify_result(op, error, TYPE(0), to);
}

bool kp_verify_hlo_broadcast(const kp_op *op, kp_error **error)
{
    kp_sizes shape = {0};

    kp_sizes_append(&shape, kp_op_list(op, "broadcast_sizes"));
    kp_sizes_append(&shape, SHAPE(0));
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

bool kp_verify_hlo_reshape(const kp_op *op, kp_error **error)
{
    if (!kp_verify_result_count(op, error, 1))
        return false;
    uint64_t count = kp_tensor_count(op->results[0]->type);
    if (count != kp_tensor_count(TYPE(0)))
        return REJECT("cannot make %" PRIu64 " elements of %" PRIu64, count,
                      kp_tensor_count(TYPE(0)));
    return kp_verify_result(op, error, TYPE(0), kp_shape_of(op->results[0]));
}

bool kp_verify_bitcast_shape(const kp_op *op, kp_error **error, uint32_t from, uint32_t to)
{
    kp_sizes shape = {0};

    kp_sizes_append(&shape, SHAPE(0));
    if (from > to)
        kp_sizes_add(&shape, from / to);
    if (from < to && (!shape.count || shape.at[shape.count - 1] != to / from))
        return REJECT("needs its operand's last dimension to be %u", to / from);
    shape.count -= from < to;
    return kp_verify_result(op, error, 0, KP_LIST_OF(shape));
}

bool kp_verify_hlo_bitcast(const kp_op *op, kp_error **error)
{
    return kp_verify_result_count(op, error, 1) &&
           kp_verify_bitcast_shape(op, error, kp_type_bits(kp_tensor_element(TYPE(0))),
                                   kp_type_bits(kp_tensor_element(op->results[0]->type)));
}

bool kp_verify_hlo_transpose(const kp_op *op, kp_error **error)
{
    kp_sizes shape = {0};

    if (!kp_verify_length(op, error, "permutation", SHAPE(0).count) ||
        !kp_verify_dimensions(op, error, "permutation", SHAPE(0).count, NULL))
        return false;
    for (uint32_t i = 0; i < SHAPE(0).count; i++)
        kp_sizes_add(&shape, SHAPE(0).at[kp_op_list(op, "permutation").at[i]]);
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

bool kp_verify_hlo_reverse(const kp_op *op, kp_error **error)
{
    return kp_verify_dimensions(op, error, "dimensions", SHAPE(0).count, NULL) &&
           kp_verify_result(op, error, TYPE(0), SHAPE(0));
}

/* Whether each of the op's attributes has an entry for each dimension. */
static bool verify_lengths(const kp_op *op, kp_error **error)
{
    KP_EACH_FIELD (field, op->kind) {
        if (!kp_verify_length(op, error, field->name, SHAPE(0).count))
            return false;
    }
    return true;
}

bool kp_verify_hlo_slice(const kp_op *op, kp_error **error)
{
    kp_sizes shape = {0};

    if (!verify_lengths(op, error))
        return false;
    for (uint32_t i = 0; i < SHAPE(0).count; i++) {
        int64_t start = kp_op_list(op, "start_indices").at[i];
        int64_t limit = kp_op_list(op, "limit_indices").at[i];
        int64_t stride = kp_op_list(op, "strides").at[i];
        if (start < 0 || start > limit || limit > SHAPE(0).at[i] || stride < 1)
            return REJECT("cannot take %" PRId64 ":%" PRId64 ":%" PRId64 " of %" PRId64
                          " in dimension %u",
                          start, limit, stride, SHAPE(0).at[i], i);
        kp_sizes_add(&shape, (limit - start + stride - 1) / stride);
    }
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

static bool holds_indices(const kp_op *op, kp_error **error, uint32_t index)
{
    kp_type element = kp_tensor_element(TYPE(index));
    return (kp_type_is_int(element) && element != KP_I1) ||
           REJECT("needs operand %u to hold integers", index);
}

static bool verify_starts(const kp_op *op, kp_error **error, uint32_t first)
{
    if (op->operand_count < first || op->operand_count != first + SHAPE(0).count)
        return REJECT("needs a start for each dimension");
    for (uint32_t i = first; i < op->operand_count; i++) {
        if (!holds_indices(op, error, i) || !kp_verify_operand(op, error, i, TYPE(first), no_shape))
            return false;
    }
    return true;
}

static bool verify_part(const kp_op *op, kp_error **error, kp_list part)
{
    if (part.count != SHAPE(0).count)
        return REJECT("needs a slice of rank %u, not %u", SHAPE(0).count, part.count);
    for (uint32_t i = 0; i < part.count; i++) {
        if (part.at[i] < 0 || part.at[i] > SHAPE(0).at[i])
            return REJECT("cannot have a slice of %" PRId64 " in dimension %u, which has %" PRId64,
                          part.at[i], i, SHAPE(0).at[i]);
    }
    return true;
}

bool kp_verify_hlo_dynamic_slice(const kp_op *op, kp_error **error)
{
    kp_list sizes = kp_op_list(op, "slice_sizes");
    return verify_starts(op, error, 1) && verify_part(op, error, sizes) &&
           kp_verify_result(op, error, TYPE(0), sizes);
}

bool kp_verify_hlo_dynamic_update_slice(const kp_op *op, kp_error **error)
{
    return verify_starts(op, error, 2) && verify_part(op, error, SHAPE(1)) &&
           kp_verify_operand(op, error, 1, TYPE(0), SHAPE(1)) &&
           kp_verify_result(op, error, TYPE(0), SHAPE(0));
}

bool kp_verify_hlo_pad(const kp_op *op, kp_error **error)
{
    kp_sizes shape = {0};

    if (!verify_lengths(op, error) || !kp_verify_operand(op, error, 1, TYPE(0), no_shape))
        return false;
    for (uint32_t i = 0; i < SHAPE(0).count; i++) {
        int64_t edges[] = {kp_op_list(op, "edge_padding_low").at[i],
                           kp_op_list(op, "edge_padding_high").at[i]};
        int64_t interior = kp_op_list(op, "interior_padding").at[i];
        /* A window with no elements has one place more than there are elements. */
        int64_t size = kp_window_places(SHAPE(0).at[i], interior + 1, edges, 0, 1, 1) - 1;
        if (interior < 0 || size < 0)
            return REJECT("has too little padding in dimension %u", i);
        kp_sizes_add(&shape, size);
    }
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

bool kp_verify_hlo_concatenate(const kp_op *op, kp_error **error)
{
    int64_t along = kp_op_number(op, "dimension");
    kp_sizes shape = {0};
    int64_t total = 0;

    if (!op->operand_count)
        return REJECT("needs an operand");
    if (!kp_verify_dimensions(op, error, "dimension", SHAPE(0).count, NULL))
        return false;
    kp_sizes_append(&shape, SHAPE(0));
    for (uint32_t i = 0; i < op->operand_count && total <= KP_MAX_OBJECT_BYTES; i++) {
        if (SHAPE(i).count == shape.count)
            shape.at[along] = SHAPE(i).at[along];
        if (!kp_verify_operand(op, error, i, TYPE(0), KP_LIST_OF(shape)))
            return false;
        total += shape.at[along];
    }
    shape.at[along] = total;
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

bool kp_verify_hlo_top_k(const kp_op *op, kp_error **error)
{
    int64_t k = kp_op_number(op, "k");
    kp_sizes shape = {0};

    kp_sizes_append(&shape, SHAPE(0));
    if (!shape.count || k < 0 || k > shape.at[shape.count - 1] ||
        shape.at[shape.count - 1] > INT32_MAX)
        return REJECT("cannot take %" PRId64 " from its operand's last dimension", k);
    shape.at[shape.count - 1] = k;
    return kp_verify_result_count(op, error, 2) &&
           kp_verify_tensor(op, error, "result", 0, op->results[0]->type, TYPE(0),
                            KP_LIST_OF(shape)) &&
           kp_verify_tensor(op, error, "result", 1, op->results[1]->type, 0, KP_LIST_OF(shape)) &&
           (kp_tensor_element(op->results[1]->type) == KP_I32 || REJECT("gives i32 indices"));
}

/* Gather and scatter. Both have the same six fields first, in the order of these names. */
enum { WINDOW, COLLAPSED, OPERAND_BATCH, INDICES_BATCH, INDEX_MAP, INDEX_VECTOR };

static const char *field_name(const kp_op *op, int which)
{
    return kp_tensor_info_of(op->kind)->fields[which].name;
}

static bool verify_rising(const kp_op *op, kp_error **error, int which)
{
    kp_list list = kp_op_list(op, field_name(op, which));

    for (uint32_t i = 1; i < list.count; i++) {
        if (list.at[i] < list.at[i - 1])
            return REJECT("needs '%s' in rising order", field_name(op, which));
    }
    return true;
}

static bool verify_indices(const kp_op *op, kp_error **error, kp_list indices)
{
    kp_list from = kp_op_list(op, field_name(op, OPERAND_BATCH));
    kp_list to = kp_op_list(op, field_name(op, INDICES_BATCH));
    int64_t vector = kp_op_number(op, field_name(op, INDEX_VECTOR));
    uint64_t used = 0;

    if (!kp_verify_dimensions(op, error, field_name(op, INDEX_VECTOR), indices.count + 1, &used) ||
        !kp_verify_dimensions(op, error, field_name(op, INDICES_BATCH), indices.count, &used) ||
        !kp_verify_length(op, error, field_name(op, INDICES_BATCH), from.count))
        return false;
    for (uint32_t i = 0; i < from.count; i++) {
        if (SHAPE(0).at[from.at[i]] != indices.at[to.at[i]])
            return REJECT("has batching dimensions of different sizes");
    }

    int64_t length = vector < indices.count ? indices.at[vector] : 1;
    return length == kp_op_list(op, field_name(op, INDEX_MAP)).count ||
           REJECT("needs %" PRId64 " entries in '%s'", length, field_name(op, INDEX_MAP));
}

/* Gives the shape of the slices side by side, where each has the sizes `slice` in the operand. */
static bool infer_slices(const kp_op *op, kp_error **error, uint32_t indices, kp_list slice,
                         kp_sizes *shape)
{
    kp_list window = kp_op_list(op, field_name(op, WINDOW));
    int64_t vector = kp_op_number(op, field_name(op, INDEX_VECTOR));
    uint32_t rank = SHAPE(indices).count - (vector < SHAPE(indices).count) + window.count;
    uint64_t dropped = 0;

    if (!holds_indices(op, error, indices) ||
        !kp_verify_dimensions(op, error, field_name(op, OPERAND_BATCH), slice.count, &dropped) ||
        !kp_verify_dimensions(op, error, field_name(op, INDEX_MAP), slice.count,
                              &(uint64_t){dropped}) ||
        !kp_verify_dimensions(op, error, field_name(op, COLLAPSED), slice.count, &dropped) ||
        !verify_indices(op, error, SHAPE(indices)) ||
        !kp_verify_length(op, error, field_name(op, WINDOW),
                          slice.count - (uint32_t)__builtin_popcountll(dropped)) ||
        !kp_verify_dimensions(op, error, field_name(op, WINDOW), rank, NULL) ||
        !verify_rising(op, error, WINDOW))
        return false;
    for (uint32_t i = 0, inner = 0, outer = 0; i < rank; i++) {
        while (dropped >> inner & 1)
            inner++;
        outer += outer == vector;
        kp_sizes_add(shape, kp_list_index(window, i) >= 0 ? slice.at[inner++]
                                                          : SHAPE(indices).at[outer++]);
    }
    return true;
}

bool kp_verify_hlo_gather(const kp_op *op, kp_error **error)
{
    kp_list slice = kp_op_list(op, "slice_sizes");
    kp_sizes shape = {0};

    if (!verify_part(op, error, slice) || !infer_slices(op, error, 1, slice, &shape))
        return false;
    for (uint32_t i = 0; i < slice.count; i++) {
        if (slice.at[i] > 1 && (kp_list_index(kp_op_list(op, "collapsed_slice_dims"), i) >= 0 ||
                                kp_list_index(kp_op_list(op, "operand_batching_dims"), i) >= 0))
            return REJECT("drops dimension %u, so its slice size cannot be above 1", i);
    }
    return kp_verify_result(op, error, TYPE(0), KP_LIST_OF(shape));
}

bool kp_verify_hlo_scatter(const kp_op *op, kp_error **error)
{
    uint32_t count = op->operand_count / 2;
    kp_list window = kp_op_list(op, "update_window_dims");
    kp_sizes shape = {0};

    if (!count || op->operand_count % 2 == 0)
        return REJECT("needs inputs, indices, and an update for each input");
    if (!infer_slices(op, error, count, SHAPE(0), &shape))
        return false;
    /* A window may be smaller than the input. */
    kp_list updates = SHAPE(count + 1);
    for (uint32_t i = 0; i < window.count && updates.count == shape.count; i++) {
        if (updates.at[window.at[i]] < shape.at[window.at[i]])
            shape.at[window.at[i]] = updates.at[window.at[i]];
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!kp_verify_operand(op, error, i, 0, SHAPE(0)) ||
            !kp_verify_operand(op, error, count + 1 + i, TYPE(i), KP_LIST_OF(shape)))
            return false;
    }
    return kp_verify_combiner(op, error, 0, count, SHAPE(0));
}

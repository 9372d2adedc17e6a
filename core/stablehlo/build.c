/* Builds tensor ops. */
#include "stablehlo/build.h"

kp_type kp_reshaped(const kp_value *like, kp_list shape)
{
    return kp_type_tensor(like->attributes.ir, kp_tensor_element(like->type),
                          kp_tensor_is_unsigned(like->type), shape.count,
                          shape.count ? shape.at : &(int64_t){0});
}

kp_type kp_retyped(const kp_value *like, kp_type element, bool is_unsigned)
{
    return kp_type_tensor(like->attributes.ir, element, is_unsigned, kp_tensor_rank(like->type),
                          kp_tensor_shape(like->type));
}

kp_value *kp_hlo_op(kp_builder *b, kp_kind kind, kp_type type, uint32_t count,
                    kp_value *const *operands)
{
    kp_value *result = kp_build_value(b, kind, type, 0, count, operands);

    kp_tensor_op_complete(result->op);
    return result;
}

void kp_hlo_set_list(kp_value *result, const char *name, kp_list list)
{
    kp_attribute_set_ints(&result->op->attributes, name, list.at, list.count);
}

kp_value *kp_hlo_bits(kp_builder *b, kp_type type, uint64_t bits)
{
    kp_value *constant = kp_hlo_op(b, KP_OP_HLO_CONSTANT, type, 0, NULL);

    kp_attribute_set_bytes(&constant->op->attributes, "value", &bits,
                           kp_type_bytes(kp_tensor_element(type)));
    return constant;
}

kp_value *kp_hlo_float(kp_builder *b, kp_type type, double number)
{
    return kp_hlo_bits(b, type, kp_float_to_bits(kp_tensor_element(type), number));
}

kp_value *kp_hlo_iota(kp_builder *b, kp_type type, int64_t dimension)
{
    kp_value *iota = kp_hlo_op(b, KP_OP_HLO_IOTA, type, 0, NULL);

    kp_attribute_set_int(&iota->op->attributes, "iota_dimension", dimension);
    return iota;
}

kp_value *kp_hlo_convert(kp_builder *b, kp_value *x, kp_type like)
{
    kp_type type = kp_retyped(x, kp_tensor_element(like), kp_tensor_is_unsigned(like));
    return type == x->type ? x : kp_hlo_op(b, KP_OP_HLO_CONVERT, type, 1, &x);
}

kp_value *kp_hlo_reshape(kp_builder *b, kp_value *x, kp_list shape)
{
    kp_type type = kp_reshaped(x, shape);
    return type == x->type ? x : kp_hlo_op(b, KP_OP_HLO_RESHAPE, type, 1, &x);
}

kp_value *kp_hlo_broadcast(kp_builder *b, kp_value *x, kp_list shape, kp_list dimensions)
{
    kp_value *result = kp_hlo_op(b, KP_OP_HLO_BROADCAST_IN_DIM, kp_reshaped(x, shape), 1, &x);

    kp_hlo_set_list(result, "broadcast_dimensions", dimensions);
    return result;
}

kp_value *kp_hlo_slice(kp_builder *b, kp_value *x, uint32_t dimension, int64_t start, int64_t count)
{
    kp_sizes shape = {0};
    kp_sizes starts = {.count = kp_shape_of(x).count};
    kp_sizes strides = {0};

    kp_sizes_append(&shape, kp_shape_of(x));
    while (strides.count < shape.count)
        kp_sizes_add(&strides, 1);
    starts.at[dimension] = start;
    shape.at[dimension] = count;

    kp_value *result = kp_hlo_op(b, KP_OP_HLO_SLICE, kp_reshaped(x, KP_LIST_OF(shape)), 1, &x);
    shape.at[dimension] += start;
    kp_hlo_set_list(result, "start_indices", KP_LIST_OF(starts));
    kp_hlo_set_list(result, "limit_indices", KP_LIST_OF(shape));
    kp_hlo_set_list(result, "strides", KP_LIST_OF(strides));
    return result;
}

void kp_hlo_add_combiner(kp_op *op, kp_kind combiner)
{
    kp_builder inside = kp_at_end(kp_op_add_region(op));
    kp_value *left = kp_region_add_argument(inside.region, TYPE(1));
    kp_value *right = kp_region_add_argument(inside.region, TYPE(1));
    kp_value *combined = kp_build_binary(&inside, combiner, left, right);

    kp_build_op(&inside, KP_OP_HLO_RETURN, 1, &combined);
}

kp_value *kp_hlo_running_window(kp_builder *b, kp_value *x, kp_value *first, uint32_t along,
                                bool is_backward)
{
    kp_list shape = kp_shape_of(x);
    kp_value *result = kp_hlo_op(b, KP_OP_HLO_REDUCE_WINDOW, x->type, KP_VALUES(x, first));
    kp_sizes window = {0};
    kp_sizes padding = {.count = 2 * shape.count};

    while (window.count < shape.count)
        kp_sizes_add(&window, window.count == along ? shape.at[along] : 1);
    padding.at[2 * along + is_backward] = shape.at[along] - 1;
    kp_hlo_set_list(result, "window_dimensions", KP_LIST_OF(window));
    kp_hlo_set_list(result, "padding", KP_LIST_OF(padding));
    return result;
}

kp_value *kp_hlo_reduce(kp_builder *b, kp_kind combiner, kp_value *x, kp_list dimensions)
{
    kp_type scalar = kp_reshaped(x, (kp_list){0});
    kp_value *zero = kp_hlo_bits(b, scalar, 0);
    kp_sizes shape = {0};

    for (uint32_t i = 0; i < kp_shape_of(x).count; i++) {
        if (kp_list_index(dimensions, i) < 0)
            kp_sizes_add(&shape, kp_shape_of(x).at[i]);
    }

    kp_value *result =
        kp_hlo_op(b, KP_OP_HLO_REDUCE, kp_reshaped(x, KP_LIST_OF(shape)), KP_VALUES(x, zero));
    kp_hlo_add_combiner(result->op, combiner);
    kp_hlo_set_list(result, "dimensions", dimensions);
    return result;
}

kp_value *kp_hlo_map(kp_builder *b, kp_type type, uint32_t count, kp_value *const *operands,
                     kp_builder *inside)
{
    kp_value *result = kp_hlo_op(b, KP_OP_HLO_MAP, type, count, operands);

    *inside = kp_at_end(kp_op_add_region(result->op));
    for (uint32_t i = 0; i < count; i++)
        kp_region_add_argument(inside->region, kp_tensor_element(operands[i]->type));
    return result;
}

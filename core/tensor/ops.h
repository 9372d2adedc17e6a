/* The ops on tensors, for the passes that read or make them. Their kinds are KP_OP_HLO_*, from
 * tensor/ops.def, and docs/stablehlo.md says how their attributes are stored. */
#ifndef KP_TENSOR_OPS_H
#define KP_TENSOR_OPS_H

#include "ir/ir.h"

#include <string.h>

typedef struct kp_list {
    const int64_t *at;
    uint32_t count;
} kp_list;

static inline bool kp_is_tensor_op(const kp_op *op)
{
    return kp_has_trait(op, KP_TRAIT_TENSOR);
}

/* Whether the op's regions compute on single elements. They use no value from outside. */
static inline bool kp_has_element_regions(const kp_op *op)
{
    return op->kind >= KP_OP_HLO_CONSTANT && op->kind <= KP_OP_HLO_CONVOLUTION && op->region_count;
}

static inline kp_list kp_op_list(const kp_op *op, const char *name)
{
    size_t count;
    const int64_t *at = kp_attribute_ints(&op->attributes, name, &count);
    return (kp_list){at, (uint32_t)count};
}

static inline int64_t kp_op_number(const kp_op *op, const char *name)
{
    return kp_attribute_int(&op->attributes, name, 0);
}

static inline kp_list kp_shape_of(const kp_value *tensor)
{
    return (kp_list){kp_tensor_shape(tensor->type), kp_tensor_rank(tensor->type)};
}

/* The position of a number in the list, or -1. */
static inline int kp_list_index(kp_list list, int64_t number)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.at[i] == number)
            return (int)i;
    }
    return -1;
}

/* Whether a stablehlo.constant holds one element that stands for all, and that element's bits. */
static inline bool kp_constant_is_splat(const kp_op *op, uint64_t *bits)
{
    size_t size;
    const char *data = kp_attribute_bytes(&op->attributes, "value", &size);

    *bits = 0;
    if (size != kp_type_bytes(kp_tensor_element(op->results[0]->type)))
        return false;
    memcpy(bits, data, size);
    return true;
}

#endif

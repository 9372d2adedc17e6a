/* Builds tensor ops, with their results' types and the defaults of their attributes. */
#ifndef KP_STABLEHLO_BUILD_H
#define KP_STABLEHLO_BUILD_H

#include "stablehlo/verify.h"

/* The type of a tensor with another shape, or with other elements. */
kp_type kp_reshaped(const kp_value *like, kp_list shape);
kp_type kp_retyped(const kp_value *like, kp_type element, bool is_unsigned);

/* Any op with one result. Set its attributes afterwards. */
kp_value *kp_hlo_op(kp_builder *b, kp_kind kind, kp_type type, uint32_t count,
                    kp_value *const *operands);
void kp_hlo_set_list(kp_value *result, const char *name, kp_list list);

/* A tensor of one element throughout. */
kp_value *kp_hlo_bits(kp_builder *b, kp_type type, uint64_t bits);
kp_value *kp_hlo_float(kp_builder *b, kp_type type, double number);
kp_value *kp_hlo_iota(kp_builder *b, kp_type type, int64_t dimension);

/* To the elements of the tensor type `like`. These two return `x` if nothing changes. */
kp_value *kp_hlo_convert(kp_builder *b, kp_value *x, kp_type like);
kp_value *kp_hlo_reshape(kp_builder *b, kp_value *x, kp_list shape);
kp_value *kp_hlo_broadcast(kp_builder *b, kp_value *x, kp_list shape, kp_list dimensions);
/* Keeps `count` entries of one dimension, from `start` on. */
kp_value *kp_hlo_slice(kp_builder *b, kp_value *x, uint32_t dimension, int64_t start,
                       int64_t count);
/* Gives a reduction of one input a region that applies an element-wise op. */
void kp_hlo_add_combiner(kp_op *op, kp_kind combiner);
/* A reduce_window over all prefixes or all suffixes along a dimension, with no region yet. */
kp_value *kp_hlo_running_window(kp_builder *b, kp_value *x, kp_value *first, uint32_t along,
                                bool is_backward);
/* Combines with an element-wise op, starting from zero. */
kp_value *kp_hlo_reduce(kp_builder *b, kp_kind combiner, kp_value *x, kp_list dimensions);

/* A map on scalars. `inside` is set to its empty region, which the caller ends with scf.yield. */
kp_value *kp_hlo_map(kp_builder *b, kp_type type, uint32_t count, kp_value *const *operands,
                     kp_builder *inside);

#endif

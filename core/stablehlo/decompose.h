/* The parts of the pass decompose-tensors.
 *
 * A tensor that holds one known scalar throughout, as a constant or a kp.tensor_splat, is called
 * uniform. An op on uniform tensors alone becomes scalar ops and a splat. That one rule folds
 * constants, keeps a loop's counter on the host, and turns a reduction's region into scalar code.
 */
#ifndef KP_STABLEHLO_DECOMPOSE_H
#define KP_STABLEHLO_DECOMPOSE_H

#include "stablehlo/build.h"

bool kp_tensor_is_uniform(const kp_value *tensor);
/* Whether the op's one result is uniform when its operands are. */
bool kp_keeps_uniform(const kp_op *op);
/* The element of a uniform tensor, or of any that has only one. */
kp_value *kp_scalar_of(kp_builder *b, kp_value *tensor);
/* Makes a value of a tensor type a scalar. Its uses get a splat, which is built at the cursor. */
void kp_make_scalar(kp_builder *b, kp_value *value);

/* What an element-wise op gives for the scalars `x`. */
kp_value *kp_build_element(kp_builder *b, const kp_op *op, kp_value *const *x);
/* f16 and bf16 become f32; and back to `type`. */
kp_value *kp_widen_float(kp_builder *b, kp_value *x);
kp_value *kp_narrow_float(kp_builder *b, kp_value *x, kp_type type);
/* The logistic function and chlo's special ones, in f32 or f64. NULL for any other kind. */
kp_value *kp_build_special(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y);

/* These replace an op with others before it, which may need decomposing in turn. */

/* False if the op is a primitive that needs nothing. */
bool kp_decompose_composite(kp_op *op);
/* False unless the reduce_window is a long scan. */
bool kp_decompose_scan(kp_op *op);
void kp_decompose_scan_op(kp_op *op);
void kp_decompose_check(kp_op *op);
/* False for the one case that is not supported: ThreeFry with under 32 bits. */
bool kp_decompose_random_bits(kp_op *op);
/* With `all_scalar`, all that is carried or given becomes a scalar. */
void kp_decompose_while(kp_op *op, bool all_scalar);
void kp_decompose_branch(kp_op *op, bool all_scalar);
/* A visitor: a stablehlo.while stops carrying what it never changes. */
bool kp_drop_unchanged_carries(kp_op *op, void *unused);

#endif

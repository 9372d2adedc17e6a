/* Tensor types, for the ops of StableHLO. They have static shapes, and lie in memory in C order
 * with a byte for each i1. Like a location, such a handle belongs to one kp_ir. */
#ifndef KERNPIPE_TENSOR_H
#define KERNPIPE_TENSOR_H

#include <kernpipe/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KP_MAX_RANK 32u

/* `element` is an integer or float type. The rank is at most KP_MAX_RANK. */
KP_API kp_type kp_type_tensor(kp_ir *ir, kp_type element, bool is_unsigned, uint32_t rank,
                              const int64_t *shape);
KP_API bool kp_type_is_tensor(kp_type type);

KP_API kp_type kp_tensor_element(kp_type type);
KP_API bool kp_tensor_is_unsigned(kp_type type);
KP_API uint32_t kp_tensor_rank(kp_type type);
KP_API const int64_t *kp_tensor_shape(kp_type type);
/* How many elements it has; UINT64_MAX if that many or more. */
KP_API uint64_t kp_tensor_count(kp_type type);

#ifdef __cplusplus
}
#endif

#endif

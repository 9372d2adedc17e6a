/* The rules of tensor ops, and what they share. A rule may count on the op's attributes having
 * their forms and numbers within 2^44, and on its counts of operands and regions, if fixed. */
#ifndef KP_STABLEHLO_VERIFY_H
#define KP_STABLEHLO_VERIFY_H

#include "ir/verify.h"
#include "stablehlo/info.h"

kp_tensor_rule kp_verify_hlo_barrier, kp_verify_hlo_batch_norm, kp_verify_hlo_bitcast,
    kp_verify_hlo_branch, kp_verify_hlo_broadcast, kp_verify_hlo_broadcast_in_dim,
    kp_verify_hlo_concatenate, kp_verify_hlo_constant, kp_verify_hlo_convolution,
    kp_verify_hlo_dimension_size, kp_verify_hlo_dot, kp_verify_hlo_dot_general,
    kp_verify_hlo_dynamic_slice, kp_verify_hlo_dynamic_update_slice, kp_verify_hlo_elements,
    kp_verify_hlo_expect, kp_verify_hlo_gather, kp_verify_hlo_iota, kp_verify_hlo_map,
    kp_verify_hlo_pad, kp_verify_hlo_random_bits, kp_verify_hlo_read, kp_verify_hlo_reduce,
    kp_verify_hlo_reduce_window, kp_verify_hlo_reshape, kp_verify_hlo_return, kp_verify_hlo_reverse,
    kp_verify_hlo_scan, kp_verify_hlo_scatter, kp_verify_hlo_select_and_scatter,
    kp_verify_hlo_slice, kp_verify_hlo_sort, kp_verify_hlo_splat, kp_verify_hlo_top_k,
    kp_verify_hlo_transpose, kp_verify_hlo_while;

/* These expect `op` and `error`. */
#define REJECT(...) kp_op_reject(op, error, __VA_ARGS__)
#define SHAPE(index) kp_shape_of(kp_operand(op, index))
#define TYPE(index) (kp_operand(op, index)->type)

/* A list that is being put together. */
typedef struct kp_sizes {
    int64_t at[KP_LONGEST_LIST + KP_MAX_RANK];
    uint32_t count;
} kp_sizes;

#define KP_LIST_OF(sizes) ((kp_list){(sizes).at, (sizes).count})

static inline void kp_sizes_add(kp_sizes *sizes, int64_t size)
{
    sizes->at[sizes->count++] = size;
}

static inline void kp_sizes_append(kp_sizes *sizes, kp_list list)
{
    for (uint32_t i = 0; i < list.count; i++)
        kp_sizes_add(sizes, list.at[i]);
}

static inline bool kp_lists_equal(kp_list left, kp_list right)
{
    return left.count == right.count &&
           (!left.count || memcmp(left.at, right.at, left.count * sizeof *left.at) == 0);
}

/* Checks that a value, which is `what` number `index`, has that shape and the elements of the
 * tensor type `like`. With no `like`, any elements will do. */
bool kp_verify_tensor(const kp_op *op, kp_error **error, const char *what, uint32_t index,
                      kp_type type, kp_type like, kp_list shape);
bool kp_verify_operand(const kp_op *op, kp_error **error, uint32_t index, kp_type like,
                       kp_list shape);
bool kp_verify_result_count(const kp_op *op, kp_error **error, uint32_t count);
/* For an op with one result. */
bool kp_verify_result(const kp_op *op, kp_error **error, kp_type like, kp_list shape);

/* Checks that an attribute's numbers are dimensions below `rank`, each once and not among the bits
 * of `used`, to which they are added. `used` may be NULL. */
bool kp_verify_dimensions(const kp_op *op, kp_error **error, const char *name, uint32_t rank,
                          uint64_t *used);
bool kp_verify_length(const kp_op *op, kp_error **error, const char *name, uint32_t count);
/* For elements of those widths. */
bool kp_verify_bitcast_shape(const kp_op *op, kp_error **error, uint32_t from, uint32_t to);
/* How many of a chlo.scan's operands are scanned. The others start its carried values. */
uint32_t kp_scan_input_count(const kp_op *op);
/* How many places a window has along a dimension. `padding` points to the low and the high. */
int64_t kp_window_places(int64_t size, int64_t dilation, const int64_t *padding, int64_t window,
                         int64_t window_dilation, int64_t stride);

/* Checks a region that combines two elements of each of the first `count` operands into one, and
 * that the op has as many results, with that shape and the region's elements. */
bool kp_verify_combiner(const kp_op *op, kp_error **error, uint32_t region, uint32_t count,
                        kp_list shape);

#endif

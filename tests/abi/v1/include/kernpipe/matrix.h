/* Matrices that the threads of a warp hold together. docs/matrices.md gives the meanings. */
#ifndef KERNPIPE_MATRIX_H
#define KERNPIPE_MATRIX_H

#include <kernpipe/builder.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A matrix's use: its place in A * B + accumulator. */
#define KP_MATRIX_A 0u
#define KP_MATRIX_B 1u
#define KP_MATRIX_ACCUMULATOR 2u
#define KP_MATRIX_USES 3u

/* 0 unless each side is 8, 16, 32 or 64 and the element is i8, i32, f16, bf16 or f32. */
KP_API kp_type kp_type_matrix(uint32_t rows, uint32_t columns, kp_type element, uint32_t use);
KP_API bool kp_type_is_matrix(kp_type type);
KP_API uint32_t kp_matrix_rows(kp_type type);
KP_API uint32_t kp_matrix_columns(kp_type type);
KP_API kp_type kp_matrix_element(kp_type type);
KP_API uint32_t kp_matrix_use(kp_type type);
/* The elements that each thread of a warp holds: rows * columns / 32. */
KP_API uint32_t kp_matrix_length(kp_type type);

/* A product that a device does natively: (m x k) * (k x n) + (m x n). */
struct kp_matrix_shape {
    uint32_t size;
    uint32_t lanes; /* 32; or 64, for kernels that hold a kp.native_subgroup */
    uint32_t m;
    uint32_t n;
    uint32_t k;
    uint32_t flags; /* KP_MATRIX_* below */
    kp_type input;
    kp_type accumulator;
    /* For each use, the bit of the row or column that each bit of the lane's number gives, from the
     * lowest: "r0 r1 r2 r3 c3". NULL where only the driver knows. */
    const char *layouts[KP_MATRIX_USES];
};
#define KP_MATRIX_SIGNED_ONLY 0x1u
#define KP_MATRIX_IN_SOFTWARE 0x2u /* the backend's own code, and no matrix unit */

/* The best shape of the target's matrix unit for these elements, or NULL. It may have a wider
 * accumulator. */
KP_API const kp_matrix_shape *kp_target_matrix_shape(const kp_target *target, kp_type input,
                                                     kp_type accumulator);
/* What kp.native_subgroup gives on the target: 32 or 64. */
KP_API uint32_t kp_target_matrix_lanes(const kp_target *target);

/* `stride` is an i32 that counts elements from one row to the next, or with `column_major` from one
 * column to the next. The pointer and the stride's bytes are multiples of `alignment`; 0 stands for
 * the element's size. */
KP_API kp_value *kp_build_matrix_load(kp_builder *b, kp_type type, kp_value *pointer,
                                      kp_value *stride, bool column_major, uint32_t alignment);
KP_API kp_op *kp_build_matrix_store(kp_builder *b, kp_value *matrix, kp_value *pointer,
                                    kp_value *stride, bool column_major, uint32_t alignment);
KP_API kp_value *kp_build_matrix_fill(kp_builder *b, kp_type type, kp_value *scalar);
/* i8 inputs are signed, unless the op is given the attribute "unsigned". */
KP_API kp_value *kp_build_matrix_mul_add(kp_builder *b, kp_value *left, kp_value *right,
                                         kp_value *accumulator);
/* To another element type, another use, or both. */
KP_API kp_value *kp_build_matrix_convert(kp_builder *b, kp_value *matrix, kp_type type);
KP_API kp_value *kp_build_matrix_element(kp_builder *b, kp_value *matrix, uint32_t index);
KP_API kp_value *kp_build_matrix_from_elements(kp_builder *b, kp_type type, uint32_t count,
                                               kp_value *const *elements);

/* Element-wise ops. `build` makes one element of the result from the matching element of each of
 * `operands`, which are matrices of one shape and use, or scalars that stand for themselves. */
typedef kp_value *kp_element_builder(kp_builder *b, kp_value *const *elements, void *data);
KP_API kp_value *kp_build_matrix_map(kp_builder *b, uint32_t count, kp_value *const *operands,
                                     kp_element_builder *build, void *data);
/* The same for one op, such as arith.mulf. Either operand may be a scalar. */
KP_API kp_value *kp_build_matrix_binary(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y);

/* For backends: the tile of that use that a kp.fragment_* op works on, or 0 if it has none. */
KP_API kp_type kp_fragment_type(const kp_op *op, uint32_t use);

#ifdef __cplusplus
}
#endif

#endif

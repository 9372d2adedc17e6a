/* Builds the body of a kernel that computes, for each matrix of a batch,
 *
 *     write(row, column, sum over i < k of A(row, i) * B(i, column))
 *
 * The code suits one target, and is right for any size. Sums are taken in blocks, in any order.
 *
 *     kp_gemm gemm = {.m = {64}, .n = {10}, .k = {784}, .batch = {1}, .sum_type = KP_F32,
 *                     .a = {.type = KP_F32, .pointer = x, .stride = {784}},
 *                     .b = {.type = KP_F32, .read = build_weight, .data = ...},
 *                     .write = build_result, .data = ...};
 *     kp_gemm_plan plan = {0};
 *     if (!kp_gemm_choose(&gemm, target, compute_units, &plan, error))
 *         kp_gemm_build(b, &gemm, &plan);
 *
 * Launch it with `plan.blocks` blocks of `plan.threads` threads, both along x. */
#ifndef KP_TENSOR_GEMM_H
#define KP_TENSOR_GEMM_H

#include "ir/ir.h"

/* The largest m, n, k and batch. Their products may be larger. */
#define KP_GEMM_MAX_SIZE (INT32_MAX - 0xfffff)

/* A constant, or with `value` a number known only at run time, on which all threads agree. `count`
 * is then what to choose tiles for. A size's value is an i32, and a stride's an i64. */
typedef struct kp_gemm_number {
    int64_t count;
    kp_value *value;
} kp_gemm_number;

/* An element's place. All three are i32, and always in range. */
typedef struct kp_gemm_index {
    kp_value *batch;
    kp_value *row;
    kp_value *column;
} kp_gemm_index;

/* Callbacks build scalar code for one thread at the cursor, and leave the cursor after it. Each is
 * called several times, in different regions, so it may keep no value from call to call. Its code
 * may branch and loop, but has no barrier, warp op or thread id. A reader's code may run several
 * times for an element; a writer's runs exactly once. */
typedef kp_value *kp_gemm_reader(kp_builder *b, void *data, kp_gemm_index at);
typedef void kp_gemm_writer(kp_builder *b, void *data, kp_gemm_index at, kp_value *sum);

/* A, which is m by k, or B, which is k by n. It has either `read` or `pointer`. */
typedef struct kp_gemm_operand {
    kp_type type;       /* no wider than the sum, and like it an integer or a float */
    bool is_unsigned;   /* how an integer is extended */
    bool is_transposed; /* neighbours in memory are in one column; for `read`, only a hint */

    kp_gemm_reader *read;
    void *data;

    /* Optional beside `read`, if an element lies at the start of its row of A or column of B, plus
     * an i32 count of elements that depends on its depth alone. So do a convolution's. Both build
     * code for the whole block, which may then read the operand with no copy. */
    kp_value *(*line_start)(kp_builder *b, void *data, kp_value *batch, kp_value *line);
    kp_value *(*depth_offset)(kp_builder *b, void *data, kp_value *depth);

    /* The plain form, which allows wide loads. Strides count elements. */
    kp_value *pointer;
    kp_gemm_number stride; /* between rows, or if transposed between columns */
    kp_gemm_number batch_stride;
    /* Optional, in place of batch_stride: builds the i64 offset of a matrix, in elements. */
    kp_value *(*batch_offset)(kp_builder *b, void *data, kp_value *batch);
    /* Bytes that every matrix's start is known to be aligned to; with 0 the code tests it. */
    uint32_t alignment;
} kp_gemm_operand;

typedef struct kp_gemm {
    kp_gemm_number m;
    kp_gemm_number n;
    kp_gemm_number k;
    kp_gemm_number batch;
    kp_type sum_type; /* f32, f64, or i8 to i64, which wrap */
    kp_gemm_operand a;
    kp_gemm_operand b;
    kp_gemm_writer *write;
    void *data;
    bool writes_transposed; /* a hint: the results of one column are neighbours in memory */
} kp_gemm;

typedef enum kp_gemm_strategy {
    KP_GEMM_ANY,
    KP_GEMM_VECTORS,  /* SIMD register tiles over packed panels, where a call runs a whole block */
    KP_GEMM_THREADS,  /* tiles in shared memory, and a register tile for each thread */
    KP_GEMM_MATRICES, /* the same, with a tile of subgroup matrices for each warp */
    KP_GEMM_DOTS,     /* threads along k, for few rows or few columns */
} kp_gemm_strategy;

/* The fields down to `buffers` are choices: kp_gemm_choose makes those that are 0. */
typedef struct kp_gemm_plan {
    kp_gemm_strategy strategy;
    uint32_t tile_m; /* the results of one block */
    uint32_t tile_n;
    uint32_t tile_k; /* how much of k it takes at a time */
    uint32_t part_m; /* the results that one thread or warp has in registers */
    uint32_t part_n;
    uint32_t buffers; /* copies of the tiles in shared memory: 1 or 2 */

    uint32_t threads;
    uint64_t blocks; /* for the sizes' counts: batch * ceil(m / tile_m) * ceil(n / tile_n) */
    uint32_t lanes;  /* of a vector or a subgroup */
    uint32_t matrix[3];
    bool is_whole_block; /* the kernel gets kp.whole_block, and a thread for each lane */
    bool is_swapped;     /* the code computes the transposed product */
} kp_gemm_plan;

/* Needs no IR: of values and pointers it only asks whether they are NULL. `compute_units` is the
 * device's, or 0 if that is unknown. Fails for bad types, sizes or choices. */
kp_status kp_gemm_choose(const kp_gemm *gemm, const kp_target *target, uint32_t compute_units,
                         kp_gemm_plan *plan, kp_error **error);

/* Builds at the cursor, which is in a kernel, and sets the kernel's block shape. The rest of the
 * kernel may only compute values on which all threads agree: with `is_whole_block` it runs once for
 * the block. */
void kp_gemm_build(kp_builder *b, const kp_gemm *gemm, const kp_gemm_plan *plan);

/* The same for one tile, for a caller that deals tiles out to blocks itself. `first` is the tile's
 * first result, which is in range. It may stand in a loop or branch on which all threads agree. */
void kp_gemm_build_tile(kp_builder *b, const kp_gemm *gemm, const kp_gemm_plan *plan,
                        kp_gemm_index first);

#endif

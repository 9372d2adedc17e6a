/* What the strategies of the GEMM generator share. */
#ifndef KP_TENSOR_GEMM_PARTS_H
#define KP_TENSOR_GEMM_PARTS_H

#include "expand/formula.h"
#include "tensor/gemm.h"

enum { KP_GEMM_MOST_LANES = 32 };

/* A or B, seen alike: `outer` is the index that the result keeps, and `depth` the one summed. */
typedef struct kp_gemm_side {
    const kp_gemm_operand *operand;
    bool is_b;
    bool runs_along_depth; /* neighbours in memory differ in depth */
    kp_gemm_number size;
    kp_value *extent; /* that size */
    kp_value *first;  /* the tile's first outer index */
    uint32_t tile;
    uint32_t part;
    kp_value *start; /* of a plain operand's matrix, with the stride; NULL for any other */
    kp_value *stride;
} kp_gemm_side;

/* One tile in the making. If the plan is swapped, `rows` is B and `columns` is A. */
typedef struct kp_gemm_tile {
    const kp_gemm *gemm;
    const kp_gemm_plan *plan;
    kp_gemm_side rows;
    kp_gemm_side columns;
    kp_value *batch;
    kp_value *depth;
    kp_type sum_type;
} kp_gemm_tile;

/* The strategies, each in its own file. A choose function completes the plan's tiles. */

typedef struct kp_gemm_choice {
    const kp_gemm *gemm;
    const kp_target *target;
    uint32_t units;
    kp_gemm_plan *plan;
    kp_error **error;
} kp_gemm_choice;

kp_status kp_gemm_choose_vectors(const kp_gemm_choice *c);
kp_status kp_gemm_choose_threads(const kp_gemm_choice *c);
kp_status kp_gemm_choose_matrices(const kp_gemm_choice *c);
kp_status kp_gemm_choose_dots(const kp_gemm_choice *c);
void kp_gemm_build_vectors(kp_builder *b, const kp_gemm_tile *t);
void kp_gemm_build_threads(kp_builder *b, const kp_gemm_tile *t);
void kp_gemm_build_matrices(kp_builder *b, const kp_gemm_tile *t);
void kp_gemm_build_dots(kp_builder *b, const kp_gemm_tile *t);

/* The target's own shape for these types, or NULL. */
const kp_matrix_shape *kp_gemm_matrix_shape(const kp_gemm *gemm, const kp_target *target);
/* Whether such tiles are mostly inside the matrix, and enough to keep the device busy. */
bool kp_gemm_fills_device(const kp_gemm_choice *c, const kp_gemm_plan *model);
/* A driver that runs GPU code on the CPU gains little from large tiles, and can take minutes to
 * compile them. */
static inline bool kp_gemm_is_software(const kp_target *target)
{
    return target->max_group_threads && !(target->features & KP_FEATURE_MANY_THREADS);
}
/* Fails with the plan's tiles and what is wrong with them. */
kp_status kp_gemm_refuse_tiles(const kp_gemm_choice *c, const char *reason);
/* Makes the choices that are still open as `model` has them. */
void kp_gemm_fill_plan(kp_gemm_plan *plan, const kp_gemm_plan *model);
uint64_t kp_gemm_count_blocks(const kp_gemm *gemm, const kp_gemm_plan *plan);

/* Elements */

kp_value *kp_gemm_address(kp_builder *b, const kp_gemm_side *side, kp_value *outer,
                          kp_value *depth);
/* In the operand's own type. */
kp_value *kp_gemm_read(kp_builder *b, const kp_gemm_tile *t, const kp_gemm_side *side,
                       kp_value *outer, kp_value *depth);
/* The same in `type`, and zero where `is_inside` is false. That may be NULL. */
kp_value *kp_gemm_read_if(kp_builder *b, const kp_gemm_tile *t, const kp_gemm_side *side,
                          kp_value *outer, kp_value *depth, kp_type type, kp_value *is_inside);
kp_value *kp_gemm_widen(kp_builder *b, const kp_gemm_side *side, kp_value *x, kp_type type);
/* Writes a result, unless it lies past the matrix. */
void kp_gemm_write(kp_builder *b, const kp_gemm_tile *t, kp_value *row, kp_value *column,
                   kp_value *sum);
/* An index of the tile, moved back into the matrix if it lies past it. */
kp_value *kp_gemm_clamp(kp_builder *b, const kp_gemm_side *side, kp_value *outer);
/* How much of the tile that starts at `first` is in the matrix. */
kp_value *kp_gemm_count_in_tile(kp_builder *b, kp_gemm_number size, kp_value *extent,
                                kp_value *first, uint32_t tile);
kp_value *kp_gemm_multiply_add(kp_builder *b, kp_value *x, kp_value *y, kp_value *sum);
kp_value *kp_gemm_add(kp_builder *b, kp_value *x, kp_value *y);
/* kp.shuffle for a number of any type. */
kp_value *kp_gemm_shuffle(kp_builder *b, kp_value *x, kp_value *lane);
kp_value *kp_gemm_shared(kp_builder *b, uint64_t bytes);

/* Indices, which never wrap, and loops */

static inline uint64_t divide_up(uint64_t x, uint64_t y)
{
    return (x + y - 1) / y;
}

static inline uint64_t least(uint64_t x, uint64_t y)
{
    return x < y ? x : y;
}

static inline bool is_multiple(kp_gemm_number number, uint32_t of)
{
    return of == 1 || (!number.value && number.count % of == 0);
}

static inline kp_value *without_wrap(kp_value *x)
{
    x->op->flags |= KP_FLAG_NO_SIGNED_WRAP;
    return x;
}

#define INDEX(number) kp_build_int(b, KP_I32, (uint64_t)(number))
#define PLUS(x, y) without_wrap(BINARY(ADD, x, y))
#define MINUS(x, y) without_wrap(BINARY(SUB, x, y))
#define PLUS_INT(x, y) without_wrap(WITH_INT(ADD, x, y))
#define TIMES(x, y) without_wrap(WITH_INT(MUL, x, y))
#define THREAD() kp_build_value(b, KP_OP_THREAD_ID, KP_I32, 0, 0, NULL)

/* A kp.each_thread with the cursor in it. Leave it with kp_builder_after. */
kp_op *kp_gemm_open_lanes(kp_builder *b);
/* The cursor moves into the body. `values` become what the loop carries, and on closing it what it
 * leaves. Returns the counter. */
kp_value *kp_gemm_open_loop(kp_builder *b, kp_value *lower, kp_value *upper, uint32_t step,
                            uint32_t count, kp_value **values);
void kp_gemm_close_loop(kp_builder *b, uint32_t count, kp_value **values);
/* Ends an scf.if that kp_build_when began. `values` come from its first region, and become its
 * results; the other region gives `otherwise`. */
void kp_gemm_close_when(kp_builder *b, uint32_t count, kp_value **values,
                        kp_value *const *otherwise);

/* Tiles in shared memory (gemm_staging.c) */

typedef struct kp_gemm_stage {
    kp_type type;
    bool runs_along_depth;
    uint32_t stride;   /* elements from one line to the next */
    uint32_t elements; /* of one buffer */
    kp_value *memory;
} kp_gemm_stage;

typedef struct kp_gemm_staging kp_gemm_staging;
/* Adds the product of the tiles that lie at the two addresses to `sums`. */
typedef void kp_gemm_step(kp_builder *b, const kp_gemm_staging *s, kp_value *const tiles[2],
                          bool is_main_loop, kp_value **sums);

struct kp_gemm_staging {
    const kp_gemm_tile *tile;
    kp_gemm_stage stages[2]; /* for the rows and the columns */
    kp_value *thread;
    uint32_t sum_count;
    kp_gemm_step *step;
};

kp_gemm_stage kp_gemm_lay_out_stage(kp_type type, bool runs_along_depth, uint32_t outer,
                                    uint32_t depth);
kp_value *kp_gemm_stage_address(kp_builder *b, const kp_gemm_stage *stage, kp_value *tile,
                                kp_value *outer, kp_value *depth);
/* Runs the steps from depth `lower`, a multiple of the tile's, to `upper`. Ends after a barrier. */
void kp_gemm_build_steps(kp_builder *b, const kp_gemm_staging *s, kp_value *lower, kp_value *upper,
                         kp_value **sums);

#endif

/* Turns matrices into the elements that each thread holds. A matrix is cut into tiles of a native
 * shape, and its elements are those of its tiles, a row of tiles at a time. */
#ifndef KP_MATRIX_LOWERING_H
#define KP_MATRIX_LOWERING_H

#include "expand/expand.h"
#include "matrix/matrix.h"

enum { KP_MOST_LANE_BITS = 6 };

/* A place is a row and a column in one number. */
#define KP_PLACE(row, column) ((row) << 8 | (column))
#define KP_PLACE_ROW(place) ((place) >> 8)
#define KP_PLACE_COLUMN(place) ((place) & 0xff)

/* How the elements of one matrix type are spread over the threads. */
typedef struct kp_tiling {
    kp_type type;
    kp_type tile;
    uint32_t tile_length; /* elements in each thread */
    uint32_t length;
    bool is_known; /* if not, only the driver knows what follows */
    uint32_t lane_bit_count;
    uint32_t lane_bits[KP_MOST_LANE_BITS]; /* the place that each adds */
} kp_tiling;

typedef struct kp_lowering {
    kp_builder b;
    kp_op *function;
    const kp_expansion *expansion;
    uint32_t lanes;
    /* It sets the accumulator's tile for the whole function. NULL: the default expansion. */
    const kp_matrix_shape *shape;
    kp_map *types; /* from a value that is now a vector to its matrix type */
} kp_lowering;

/* Where a matrix lies in memory. */
typedef struct kp_matrix_memory {
    kp_value *pointer;
    kp_value *stride;
    bool column_major;
    uint32_t alignment;
} kp_matrix_memory;

/* tiling.c */

/* Sets `shape` to the first that suits all of the function's matrices, or to NULL. */
void kp_choose_shape(kp_lowering *l);
/* The shape that multiplies these elements, or wider ones. NULL if there is none. */
const kp_matrix_shape *kp_product_shape(const kp_lowering *l, kp_type input, kp_type accumulator);
kp_tiling kp_tiling_of(const kp_lowering *l, kp_type type);
/* Where the tile of an element starts. */
uint32_t kp_tile_place(const kp_tiling *t, uint32_t element);
/* With a known layout: the place of an element in lane 0, and what this thread's lane adds. */
uint32_t kp_element_place(const kp_tiling *t, uint32_t element);
kp_value *kp_build_lane_place(kp_lowering *l, const kp_tiling *t);
kp_value *kp_build_lane(kp_lowering *l);

/* access.c: `elements` is read for a store, and written for a load. */

void kp_lower_access(kp_lowering *l, const kp_tiling *t, kp_matrix_memory memory, bool is_store,
                     kp_value **elements);

/* convert.c */

kp_value *kp_convert_element(kp_builder *b, kp_value *x, kp_type type, bool is_unsigned);
void kp_lower_convert(kp_lowering *l, kp_type from, kp_type to, kp_value **elements);

/* merge_carried.c: the values that it leaves unused are for dce. */

void kp_merge_carried(kp_op *function);

/* product.c: adds to `c`, and may change `a` and `b`. */

void kp_lower_product(kp_lowering *l, const kp_op *op, const kp_type types[KP_MATRIX_USES],
                      kp_value **a, kp_value **b, kp_value **c);

#endif

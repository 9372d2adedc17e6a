/* How a block's threads are cut into packs. */
#ifndef KP_PACK_LAYOUT_H
#define KP_PACK_LAYOUT_H

#include "analysis/shapes.h"

/* Threads are numbered as if each line of the block along x were `width` long, and a pack takes
 * consecutive numbers. Padding lets every row of a pack lie within one line. */
typedef struct kp_layout {
    kp_group group;
    uint32_t block[3]; /* zeros if the shape is known only at run time */
    uint32_t width;
    bool is_ragged;     /* lines are not padded, so a row may run from one into the next */
    bool is_transposed; /* lines run along y, and `block` starts with that size */
} kp_layout;

/* Chooses the layout that should run `region` fastest, and solves `shapes` for it. `lanes` is a
 * power of two to use where the code leaves a choice, or 0. `is_sparse` says that few threads act.
 */
kp_layout kp_choose_layout(kp_shapes *shapes, kp_region *region, const uint32_t block[3],
                           const kp_target *target, uint32_t lanes, bool is_sparse);

/* For kp_region_walk: whether the op needs a pack that is exactly one warp. */
bool kp_needs_warp(kp_op *op, void *data);
/* Builds an i32 before the segment: threads whose id in that dimension is this or more have no
 * effect there. NULL if none is known. (reach.c) */
kp_value *kp_segment_reach(kp_op *segment, uint32_t dimension);
/* Whether a loop in it spins on memory. (locks.c) */
bool kp_waits_for_threads(kp_region *region);

#endif

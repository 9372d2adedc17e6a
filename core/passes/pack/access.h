/* The ways to load or store for a pack, from the cheapest to the dearest. */
#ifndef KP_PACK_ACCESS_H
#define KP_PACK_ACCESS_H

#include "analysis/shapes.h"

typedef enum kp_access_kind {
    KP_ACCESS_SCALAR,      /* one address a row */
    KP_ACCESS_CONSECUTIVE, /* forwards or backwards */
    KP_ACCESS_SPACED,      /* every second, third or fourth element */
    KP_ACCESS_TILED,       /* consecutive from trip to trip of a loop */
    KP_ACCESS_GATHER,
} kp_access_kind;

/* The type that a load or store moves. */
kp_type kp_access_type(const kp_op *op);
/* Sets *is_guess if the kind holds only after a test, which falls back to a gather. */
kp_access_kind kp_classify_access(const kp_shapes *shapes, const kp_op *op, bool *is_guess);
bool kp_can_load_tiles(const kp_shapes *shapes, const kp_op *load);

#endif

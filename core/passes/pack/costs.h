/* Estimates how long code takes, in vector instructions, with the shapes of one layout. */
#ifndef KP_PACK_COSTS_H
#define KP_PACK_COSTS_H

#include "analysis/shapes.h"

typedef struct kp_pack_cost {
    double packed; /* for all lanes together */
    double single; /* for one thread, as scalar code */
} kp_pack_cost;

kp_pack_cost kp_pack_region_cost(const kp_shapes *shapes, const kp_region *region);
/* Whether an scf.while that lanes leave apart gains from an unmasked copy for its first trips. */
bool kp_has_full_trips(const kp_shapes *shapes, const kp_op *loop);
/* Whether a loop is faster run by one lane after another. */
bool kp_runs_in_turns(const kp_shapes *shapes, const kp_op *loop);

#endif

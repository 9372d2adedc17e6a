/* Unrolling, for other passes. */
#ifndef KP_PASSES_UNROLL_H
#define KP_PASSES_UNROLL_H

#include "ir/ir.h"

/* Replaces an scf.while by its trips, if they can be counted now and are at most so many. */
bool kp_unroll_while(kp_op *loop, size_t most_trips);

#endif

/* Computing and freeing analyses. Passes get them from the runner: see <kernpipe/pass.h>. */
#ifndef KP_ANALYSIS_H
#define KP_ANALYSIS_H

#include "ir/ir.h"

#include <kernpipe/pass.h>

/* `target` bounds the thread ids and block sizes, and may be NULL. */
kp_ranges *kp_ranges_compute(kp_op *function, const kp_target *target);
void kp_ranges_free(kp_ranges *ranges);

/* `ranges` is needed only during the call. */
kp_uniformity *kp_uniformity_compute(kp_op *function, const kp_ranges *ranges);
void kp_uniformity_free(kp_uniformity *uniformity);

#endif

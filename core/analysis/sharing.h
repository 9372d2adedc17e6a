/* Whether different threads of a block may touch the same bytes. */
#ifndef KP_SHARING_H
#define KP_SHARING_H

#include "analysis/alias.h"
#include "analysis/shapes.h"

typedef struct kp_sharing {
    const kp_uniformity *uniformity;
    uint32_t width;  /* of the block; 0 if unknown */
    bool is_one_row; /* or the kernel cannot tell its rows apart */
} kp_sharing;

kp_sharing kp_sharing_of(kp_op *kernel, const kp_uniformity *uniformity);
/* Whether their order matters when two threads run them. With a `loop` around both, they are in
 * different trips of it. */
bool kp_threads_may_meet(const kp_sharing *sharing, const kp_access *x, const kp_access *y,
                         const kp_op *loop);
/* Whether the condition holds in at most one thread. */
bool kp_picks_one_thread(const kp_sharing *sharing, const kp_value *condition);

#endif

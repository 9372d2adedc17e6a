/* Which ops hold a barrier. */
#ifndef KP_BARRIERS_H
#define KP_BARRIERS_H

#include "ir/ir.h"

/* The barriers of a function and the ops around them, each mapped to itself. Free the map. */
kp_map *kp_find_barriers(kp_op *function);

#endif

/* Lays out the private memory of many threads in one piece. */
#ifndef KP_INTERLEAVE_H
#define KP_INTERLEAVE_H

#include "ir/ir.h"

/* The distance from one thread's copy of a kp.private to the next. Where all accesses have one
 * size it is that size: threads that use the same index then touch consecutive memory. */
uint64_t kp_private_stride(const kp_op *memory);
/* Rescales the addresses into `memory` for that layout, and returns the size of all copies. */
uint64_t kp_private_spread(const kp_op *memory, uint32_t threads);

#endif

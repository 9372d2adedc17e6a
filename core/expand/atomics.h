/* What an atomic does, apart from being atomic. */
#ifndef KP_EXPAND_ATOMICS_H
#define KP_EXPAND_ATOMICS_H

#include "ir/ir.h"

/* The value that a KP_ATOMIC_* operation with operand `x` stores where it finds `old`. */
kp_value *kp_build_atomic_update(kp_builder *b, uint64_t operation, kp_value *old, kp_value *x);

#endif

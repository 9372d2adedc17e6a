/* Which memory accesses may touch the same bytes. Each query takes bounded time. */
#ifndef KP_ALIAS_H
#define KP_ALIAS_H

#include "ir/ir.h"

typedef struct kp_access {
    kp_op *op;
    const kp_value *root; /* what the pointer is derived from, as far as that can be traced */
    const kp_value *base; /* the pointer less its constant offset */
    uint64_t offset;
    uint64_t size; /* 0 for the scattered bytes of a vector of pointers */
    uint32_t space;
} kp_access;

/* Whether it is a load or store of any form, and not volatile. */
bool kp_is_plain_access(const kp_op *op);
/* Whether the op itself, leaving its regions aside, may change any memory or let another thread's
 * changes show: a barrier, fence, atomic, volatile access, call or unknown op. */
bool kp_clobbers_all_memory(const kp_op *op);

kp_access kp_access_of(kp_op *op);
/* Whether no running kernel writes these bytes. */
bool kp_access_is_constant(const kp_access *access);
/* Whether the two may overlap, and in memory that can be written. Where both are derived from one
 * value, it is taken to be the same run of that value's definition. */
bool kp_may_alias(const kp_access *x, const kp_access *y);

#endif

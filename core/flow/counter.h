/* The counters of an scf.while, and the scf.for that one may stand for. */
#ifndef KP_COUNTER_H
#define KP_COUNTER_H

#include "ir/ir.h"

#include <kernpipe/pass.h>

/* For an argument of the loop's second region, what the first forwards; else `value` itself. */
static inline kp_value *kp_while_source(const kp_op *loop, kp_value *value)
{
    if (value->region != loop->regions[1])
        return value;
    return kp_operand(loop->regions[0]->last, value->index + 1);
}

/* What an argument of the first region is in the next iteration. */
static inline kp_value *kp_while_next(const kp_op *loop, const kp_value *argument)
{
    return kp_while_source(loop, kp_operand(loop->regions[1]->last, argument->index));
}

/* The operand of a `not` of an i1, or NULL. */
kp_value *kp_negated(const kp_value *condition);
/* Whether the op has no effects, has no regions and ends none. */
bool kp_is_plain(const kp_op *op);
/* Whether `value` comes from outside the loop, or is worked out from such values alone. */
bool kp_is_invariant(const kp_op *loop, kp_value *value);
/* Moves the ops behind such a value out of the loop, and returns it as it is known there. */
kp_value *kp_hoist_invariant(kp_op *loop, kp_value *value);
/* If `next` adds an invariant to `counter` or subtracts one, that invariant; else NULL. */
kp_value *kp_counter_step(const kp_op *loop, const kp_value *counter, const kp_value *next);
/* Replaces the loop by an scf.for, if one does the same. */
bool kp_while_to_for(kp_op *loop, const kp_ranges *ranges);

#endif

/* The cost model of `auto`. Its unit is the time of one operation in a tuned product, so that a
 * multiply-add there costs 2. */
#ifndef KP_RAISE_COST_H
#define KP_RAISE_COST_H

#include "ir/ir.h"

#define KP_PRODUCT_COST 2.0
/* To move an element of a product's operand or result between memory and its tiles. */
#define KP_TRAFFIC_COST 40.0

static inline bool kp_has_many_threads(const kp_target *target)
{
    return target && target->features & KP_FEATURE_MANY_THREADS;
}

/* A few microseconds. */
static inline double kp_launch_cost(const kp_target *target)
{
    return kp_has_many_threads(target) ? 1e8 : 1e6;
}

static inline double kp_load_cost(uint32_t space)
{
    return space == KP_SPACE_SHARED || space == KP_SPACE_PRIVATE ? 1.5 : 4;
}

static inline double kp_op_cost(kp_kind kind)
{
    if (kind == KP_OP_MUL_ADD || kind == KP_OP_FMA)
        return KP_PRODUCT_COST;
    return kp_op_table[kind].traits & KP_TRAIT_COSTLY ? 20 : 1;
}

#endif

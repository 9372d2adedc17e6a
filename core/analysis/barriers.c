/* Marks the ops that hold a barrier in one walk, as asking each for its effects is quadratic. */
#include "analysis/barriers.h"

static bool mark(kp_op *op, void *holders)
{
    if (!kp_has_trait(op, KP_EFFECT_BARRIER))
        return false;
    for (; op && !kp_map_get(holders, op); op = op->parent->owner)
        kp_map_set(holders, op, op);
    return true;
}

kp_map *kp_find_barriers(kp_op *function)
{
    kp_map *holders = kp_map_create();
    kp_region_walk(function->regions[0], mark, holders);
    return holders;
}

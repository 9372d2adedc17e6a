/* Finds loops that wait for another thread, as for a lock. Lanes run in step, so the one that got
 * the lock would wait at the loop's end for those that wait for it. */
#include "passes/pack/layout.h"

typedef struct watch {
    const kp_op *loop;
    bool polls;
    bool retries; /* it swaps in what it has worked out, as an update with no lock does */
} watch;

static bool is_repeated_alike(const kp_op *op, const kp_op *loop)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *operand = kp_operand(op, i);
        if (kp_op_contains(loop, operand->op ? operand->op : operand->region->last))
            return false;
    }
    return true;
}

static bool only_looks_or_claims(const kp_op *op)
{
    uint64_t amount;

    if (op->kind != KP_OP_ATOMIC)
        return op->kind == KP_OP_COMPARE_EXCHANGE ||
               (op->kind == KP_OP_LOAD && (op->flags & KP_FLAG_VOLATILE));
    return op->immediate == KP_ATOMIC_EXCHANGE || op->immediate == KP_ATOMIC_OR ||
           (kp_value_as_uint(kp_operand(op, 1), &amount) && amount == 0);
}

static bool observe(kp_op *op, void *data)
{
    watch *w = data;

    if (!only_looks_or_claims(op) || !op->results[0]->uses)
        return false;
    if (is_repeated_alike(op, w->loop))
        w->polls = true;
    else
        w->retries |= op->kind == KP_OP_COMPARE_EXCHANGE;
    return false;
}

static bool is_wait(kp_op *op, void *data)
{
    watch w = {.loop = op};

    (void)data;
    for (uint32_t i = 0; op->kind == KP_OP_WHILE && i < op->region_count; i++)
        kp_region_walk(op->regions[i], observe, &w);
    return w.polls && !w.retries;
}

bool kp_waits_for_threads(kp_region *region)
{
    return kp_region_walk(region, is_wait, NULL);
}

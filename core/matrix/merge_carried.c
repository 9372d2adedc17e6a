/* Merges values that a branch or loop carries twice. LLVM leaves a fragment both in memory and in
 * values where a later loop only reads its elements, which would double the accumulators.
 *
 * Values that one op carries in one type start out as equal, and are told apart by what flows into
 * them until nothing changes. */
#include "matrix/lowering.h"

enum { MOST_ROUNDS = 32 };

typedef struct carried {
    kp_value *value;
    const kp_value *sources[2];
} carried;

static const kp_value *yielded(const kp_op *op, uint32_t region, uint32_t index)
{
    return kp_operand(op->regions[region]->last, index);
}

static bool collect(kp_op *op, void *data)
{
    carried **all = data;

    for (uint32_t i = 0; op->kind == KP_OP_IF && i < op->result_count; i++)
        KP_PUSH(*all, (carried){op->results[i], {yielded(op, 0, i), yielded(op, 1, i)}});
    for (uint32_t i = 0; op->kind == KP_OP_FOR && i < op->result_count; i++) {
        const kp_value *initial = kp_operand(op, KP_FOR_BOUNDS + i);
        KP_PUSH(*all, (carried){op->regions[0]->arguments[i + 1], {initial, yielded(op, 0, i)}});
        KP_PUSH(*all, (carried){op->results[i], {initial, yielded(op, 0, i)}});
    }
    for (uint32_t i = 0; op->kind == KP_OP_WHILE && i < op->operand_count; i++)
        KP_PUSH(*all,
                (carried){op->regions[0]->arguments[i], {kp_operand(op, i), yielded(op, 1, i)}});
    for (uint32_t i = 0; op->kind == KP_OP_WHILE && i < op->result_count; i++) {
        const kp_value *passed = yielded(op, 0, i + 1);
        KP_PUSH(*all, (carried){op->regions[1]->arguments[i], {passed, passed}});
        KP_PUSH(*all, (carried){op->results[i], {passed, passed}});
    }
    return false;
}

/* Sets each value's leader to the first that cannot be told from it. Returns whether any moved. */
static bool refine(const carried *all, kp_value **leaders, bool is_first)
{
    kp_map *classes = kp_map_create();
    size_t count = kp_array_count(all);
    kp_value **next = kp_allocate(count, sizeof(kp_value *));
    bool moved = false;

    for (size_t i = 0; i < count; i++) {
        kp_value *value = all[i].value;
        uintptr_t key[] = {(uintptr_t)value->op, (uintptr_t)value->region, value->type, 0, 0};
        for (int j = 0; j < 2 && !is_first; j++) {
            const kp_value *source = all[i].sources[j];
            key[3 + j] = (uintptr_t)(leaders[source->id] ? leaders[source->id] : source);
        }
        if (!kp_map_find(classes, key, sizeof key))
            kp_map_insert(classes, key, sizeof key, value);
        next[i] = kp_map_find(classes, key, sizeof key);
    }
    for (size_t i = 0; i < count; i++) {
        moved |= leaders[all[i].value->id] != next[i];
        leaders[all[i].value->id] = next[i];
    }
    kp_free((void *)next);
    kp_map_free(classes);
    return moved;
}

void kp_merge_carried(kp_op *function)
{
    kp_value **leaders = kp_allocate(kp_op_ir(function)->value_limit, sizeof(kp_value *));
    carried *all = NULL;
    int round = 0;

    kp_region_walk(function->regions[0], collect, (void *)&all);
    while (round < MOST_ROUNDS && refine(all, leaders, round == 0))
        round++;
    for (size_t i = 0; round < MOST_ROUNDS && i < kp_array_count(all); i++) {
        if (leaders[all[i].value->id] != all[i].value)
            kp_value_replace_uses(all[i].value, leaders[all[i].value->id]);
    }
    kp_array_free(all);
    kp_free((void *)leaders);
}

/* Packs atomics. The running lanes take turns, in order. */
#include "passes/pack/packer.h"

typedef struct turns {
    kp_packer *p;
    const kp_op *op;
    kp_type type;
    kp_value *operands[3]; /* each a uniform value, or memory with every lane's */
    bool in_memory[3];
    kp_value *results; /* NULL if they are unused */
} turns;

static kp_value *lane_operand(const turns *t, uint32_t index, kp_value *lane)
{
    kp_type type = kp_operand(t->op, index)->type;
    kp_builder *b = &t->p->b;

    if (!t->in_memory[index])
        return t->operands[index];
    return kp_build_load(b, type, kp_pack_lane_address(t->p, t->operands[index], lane, type), 0);
}

static kp_value *updated(const turns *t, kp_value *old, kp_value *lane)
{
    kp_builder *b = &t->p->b;
    kp_value *operand = lane_operand(t, 1, lane);

    if (t->op->kind == KP_OP_ATOMIC)
        return kp_build_atomic_update(b, t->op->immediate, old, operand);
    return kp_build_select(b, kp_build_compare(b, KP_EQ, old, operand), lane_operand(t, 2, lane),
                           old);
}

static bool is_exclusive(const turns *t)
{
    return kp_is_near_pointer(kp_operand(t->op, 0)->type);
}

/* Does one lane's update in memory, and returns what was there. */
static kp_value *update_memory(const turns *t, kp_value *lane)
{
    kp_builder *b = &t->p->b;
    kp_value *operands[3] = {lane_operand(t, 0, lane)};

    if (is_exclusive(t)) {
        kp_value *old = kp_build_load(b, t->type, operands[0], 0);
        kp_build_store(b, updated(t, old, lane), operands[0], 0);
        return old;
    }
    for (uint32_t i = 1; i < t->op->operand_count; i++)
        operands[i] = lane_operand(t, i, lane);
    return kp_build_value(b, t->op->kind, t->type, t->op->immediate, t->op->operand_count,
                          operands);
}

/* With `held` the lanes update that value, and the last one's is returned; without, memory. */
static kp_value *take_turns(const turns *t, kp_value *held)
{
    kp_packer *p = t->p;
    kp_value *lane;
    kp_op *loop = kp_pack_open_turns(p, held, &lane);
    kp_value *old = held ? loop->regions[0]->arguments[1] : update_memory(t, lane);

    if (t->results)
        kp_build_store(&p->b, old, kp_pack_lane_address(p, t->results, lane, t->type), 0);
    kp_pack_close_turns(p, loop, held ? updated(t, old, lane) : NULL);
    return held ? loop->results[1] : NULL;
}

static kp_value *as_type(kp_builder *b, kp_value *value, kp_type type)
{
    return value->type == type ? value : kp_build_cast(b, KP_OP_BITCAST, value, type);
}

/* Integer sums can be regrouped freely: the lanes add up from zero, and memory is touched once. */
static kp_value *add_once(const turns *t)
{
    kp_builder *b = &t->p->b;
    kp_value *total = take_turns(t, kp_build_zero(b, t->type));
    return kp_build_value(b, KP_OP_ATOMIC, t->type, KP_ATOMIC_ADD,
                          KP_VALUES(t->operands[0], total));
}

/* All lanes update a copy in order, which then replaces the original if that has not changed. */
static void swap_once(const turns *t)
{
    kp_builder *b = &t->p->b;
    kp_type bits = kp_type_int(kp_type_bits(t->type));
    kp_value *seen = kp_build_load(b, bits, t->operands[0], 0);
    kp_op *loop = kp_build_while(b, 1, &seen);

    seen->op->flags = KP_FLAG_VOLATILE;
    *b = kp_at_end(loop->regions[0]);
    kp_value *expected = loop->regions[0]->arguments[0];
    kp_value *wanted = as_type(b, take_turns(t, as_type(b, expected, t->type)), bits);
    seen = kp_build_value(b, KP_OP_COMPARE_EXCHANGE, bits, 0,
                          KP_VALUES(t->operands[0], expected, wanted));
    kp_build_condition(b, kp_build_compare(b, KP_NE, seen, expected), 1, &seen);
    *b = kp_at_end(loop->regions[1]);
    kp_build_yield(b, 1, loop->regions[1]->arguments);
    *b = kp_after(loop);
}

/* Returns what must still be added to each lane's result, if anything. */
static kp_value *update_all(const turns *t)
{
    kp_builder *b = &t->p->b;
    bool is_sum = t->op->kind == KP_OP_ATOMIC &&
                  (t->op->immediate == KP_ATOMIC_ADD || t->op->immediate == KP_ATOMIC_SUB);
    bool is_one_place = !t->in_memory[0];

    if (is_one_place && is_exclusive(t))
        kp_build_store(b, take_turns(t, kp_build_load(b, t->type, t->operands[0], 0)),
                       t->operands[0], 0);
    else if (is_one_place && is_sum)
        return add_once(t);
    else if (is_one_place && !kp_type_is_pointer(t->type) && kp_type_bits(t->type) >= 32)
        swap_once(t);
    else
        take_turns(t, NULL);
    return NULL;
}

/* A coarsened thread has few lanes, and would be slow to index them in memory. */
static void repeat_for_lanes(kp_packer *p, const kp_op *op)
{
    kp_builder *b = &p->b;
    kp_type type = op->results[0]->type;
    kp_value *vectors[3];
    kp_value *results[KP_MOST_LANES];

    for (uint32_t i = 0; i < op->operand_count; i++)
        vectors[i] = kp_pack_vector(p, kp_operand(op, i));
    for (uint32_t lane = 0; lane < p->lanes; lane++) {
        kp_op *guard = p->mask ? kp_build_when(b, kp_build_extract(b, p->mask, lane)) : NULL;
        kp_value *operands[3];
        for (uint32_t i = 0; i < op->operand_count; i++)
            operands[i] = kp_build_extract(b, vectors[i], lane);
        results[lane] =
            kp_build_value(b, op->kind, type, op->immediate, op->operand_count, operands);
        results[lane]->op->flags = op->flags;
        if (!guard)
            continue;
        *b = kp_before(guard);
        kp_op_add_operand(guard->regions[0]->last, results[lane]);
        kp_op_add_operand(guard->regions[1]->last, kp_build_undefined(b, type));
        results[lane] = kp_op_add_result(guard, type);
        *b = kp_after(guard);
    }
    kp_pack_define(p, op->results[0])->vector = kp_build_value(
        b, KP_OP_FROM_ELEMENTS, kp_type_vector(type, p->lanes), 0, p->lanes, results);
}

void kp_pack_atomic(kp_packer *p, const kp_op *op)
{
    turns t = {.p = p, .op = op, .type = op->results[0]->type};

    if (!p->owns_block) {
        repeat_for_lanes(p, op);
        return;
    }
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_value *old = kp_operand(op, i);
        t.in_memory[i] = !kp_shape_is_uniform(kp_shape_of(p->shapes, old));
        t.operands[i] = t.in_memory[i] ? kp_pack_lane_memory(p, old->type) : kp_pack_row(p, old, 0);
        if (t.in_memory[i])
            kp_build_store(&p->b, i ? kp_pack_vector(p, old) : kp_pack_pointers(p, old),
                           t.operands[i], 0);
    }
    t.results = op->results[0]->uses ? kp_pack_lane_memory(p, t.type) : NULL;

    kp_value *base = update_all(&t);
    if (!t.results)
        return;
    kp_value *results = kp_build_load(&p->b, kp_type_vector(t.type, p->lanes), t.results, 0);
    if (base)
        results =
            kp_build_binary(&p->b, KP_OP_ADD, results, kp_build_broadcast(&p->b, base, p->lanes));
    kp_pack_define(p, op->results[0])->vector = results;
}

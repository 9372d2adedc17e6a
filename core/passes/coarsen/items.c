/* Finds what differs among a thread's work-items, and how they can share its control flow. */
#include "passes/coarsen/items.h"

#include "analysis/shapes.h"

typedef struct spread {
    bool (*is_source)(const kp_items *items, const kp_op *op);
    const kp_items *items;
    kp_map *reached;
    kp_value **waiting;
} spread;

static void reach(spread *s, kp_value *value)
{
    if (kp_map_get(s->reached, value))
        return;
    kp_map_set(s->reached, value, value);
    KP_PUSH(s->waiting, value);
}

static void reach_op(spread *s, kp_op *op)
{
    kp_map_set(s->reached, op, op);
    for (uint32_t i = 0; i < op->result_count; i++)
        reach(s, op->results[i]);
    for (uint32_t i = 0; i < op->region_count; i++) {
        for (uint32_t j = 0; j < op->regions[i]->argument_count; j++)
            reach(s, op->regions[i]->arguments[j]);
    }
}

static void follow(spread *s, const kp_value *value)
{
    const kp_op *loop = value->op ? NULL : value->region->owner;

    if (loop && loop->kind == KP_OP_FOR && value->index > 0)
        reach(s, loop->results[value->index - 1]);
    if (loop && loop->kind == KP_OP_WHILE && value->region == loop->regions[1])
        reach(s, loop->results[value->index]);
    for (const kp_use *use = value->uses; use; use = use->next) {
        bool ends = kp_has_trait(use->op, KP_TRAIT_TERMINATOR);
        kp_value *next =
            ends || use->op->region_count ? kp_flows_to(use->op, kp_use_index(use)) : NULL;
        if (next)
            reach(s, next);
        else
            reach_op(s, ends ? use->op->parent->owner : use->op);
    }
}

static bool seed(kp_op *op, void *data)
{
    spread *s = data;

    if (s->is_source(s->items, op))
        reach_op(s, op);
    return false;
}

static kp_map *spread_from(const kp_items *items, kp_op *kernel,
                           bool (*is_source)(const kp_items *, const kp_op *))
{
    spread s = {is_source, items, kp_map_create(), NULL};

    kp_region_walk(kernel->regions[0], seed, &s);
    for (size_t i = 0; i < kp_array_count((void *)s.waiting); i++)
        follow(&s, s.waiting[i]);
    kp_array_free((void *)s.waiting);
    return s.reached;
}

static bool varies_by_itself(const kp_items *items, const kp_op *op)
{
    if (op->kind == KP_OP_THREAD_ID)
        return op->immediate == items->axis;
    return kp_has_trait(op, KP_TRAIT_VARYING);
}

static bool is_block_id(const kp_items *items, const kp_op *op)
{
    (void)items;
    return op->kind == KP_OP_BLOCK_ID;
}

static bool reads_own_data(const kp_items *items, const kp_op *op)
{
    return kp_has_trait(op, KP_EFFECT_READS | KP_EFFECT_CONVERGENT) && kp_items_repeat(items, op);
}

kp_items kp_items_study(kp_op *kernel, const uint32_t block[3], uint32_t axis)
{
    kp_items items = {.block = {block[0], block[1], block[2]}, .axis = axis};

    items.varying = spread_from(&items, kernel, varies_by_itself);
    items.from_block_id = spread_from(&items, kernel, is_block_id);
    items.from_memory = spread_from(&items, kernel, reads_own_data);
    return items;
}

void kp_items_free(kp_items *items)
{
    kp_map_free(items->varying);
    kp_map_free(items->from_block_id);
    kp_map_free(items->from_memory);
}

bool kp_items_repeat(const kp_items *items, const kp_op *op)
{
    return kp_map_get(items->varying, op) != NULL;
}

/* Control flow */

typedef struct contents {
    uint32_t accesses;
    uint32_t global_accesses;
    bool has_loop;
    bool waits_for_load;
} contents;

static bool note_contents(kp_op *op, void *data)
{
    contents *c = data;
    int pointer = kp_op_pointer_index(op);

    c->has_loop |= op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
    c->waits_for_load |= op->kind == KP_OP_LOAD && op->next->next;
    c->accesses += pointer >= 0;
    c->global_accesses +=
        pointer >= 0 && !kp_is_near_pointer(kp_operand(op, (uint32_t)pointer)->type);
    return false;
}

static bool is_in_loop(const kp_op *op)
{
    for (op = op->parent->owner; op->kind == KP_OP_IF;)
        op = op->parent->owner;
    return op->kind != KP_OP_FUNCTION;
}

/* A test of the place in the grid, such as `i < n`, splits few threads' items. */
static bool tests_an_edge(const kp_items *items, const kp_op *branch)
{
    const kp_op *test = kp_defined_by(kp_operand(branch, 0), KP_OP_COMPARE);

    return kp_map_get(items->from_block_id, branch) && !kp_map_get(items->from_memory, branch) &&
           !(test && test->immediate <= KP_NE);
}

kp_passage kp_items_passage(const kp_items *items, const kp_op *op)
{
    contents inside = {0};

    if (!kp_map_get(items->varying, op))
        return KP_PASS_TOGETHER;
    if (op->kind != KP_OP_IF)
        return KP_PASS_IN_TURN;
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], note_contents, &inside);
    if (tests_an_edge(items, op) &&
        (inside.has_loop || (inside.global_accesses > 1 && !is_in_loop(op))))
        return KP_PASS_VERSIONED;
    if (inside.has_loop || (inside.accesses <= 1 && !inside.waits_for_load))
        return KP_PASS_IN_TURN;
    return KP_PASS_PREDICATED;
}

/* Registers. Ops are visited from the last to the first. */

typedef struct liveness {
    const kp_items *items;
    kp_map *live;
    uint32_t words;
    uint32_t peak;
} liveness;

static uint32_t words_of(const kp_value *value)
{
    if (kp_type_is_pointer(value->type))
        return kp_is_near_pointer(value->type) ? 1 : 2;
    return (kp_type_bits(value->type) + 24) / 32;
}

static void set_live(liveness *l, kp_value *value, bool is_live)
{
    if (!kp_map_get(l->items->varying, value) || (kp_map_get(l->live, value) != NULL) == is_live)
        return;
    kp_map_set(l->live, value, is_live ? value : NULL);
    l->words = is_live ? l->words + words_of(value) : l->words - words_of(value);
    l->peak = l->words > l->peak ? l->words : l->peak;
}

/* An access adds a constant to its address for free. */
static kp_value *held_for(kp_value *value)
{
    const kp_op *address = kp_defined_by(value, KP_OP_ADDRESS);

    return address && kp_defined_by(kp_operand(address, 1), KP_OP_CONSTANT) ? kp_operand(address, 0)
                                                                            : value;
}

static void scan_region(liveness *l, const kp_region *region)
{
    for (const kp_op *op = region->last; op; op = op->previous) {
        for (uint32_t i = 0; i < op->result_count; i++)
            set_live(l, op->results[i], false);
        for (uint32_t i = op->region_count; i-- > 0;)
            scan_region(l, op->regions[i]);
        for (uint32_t i = 0; i < op->operand_count; i++)
            set_live(l, held_for(kp_operand(op, i)), true);
    }
    for (uint32_t i = 0; i < region->argument_count; i++)
        set_live(l, region->arguments[i], false);
}

uint32_t kp_items_registers(const kp_items *items, kp_op *kernel)
{
    liveness l = {.items = items, .live = kp_map_create()};

    scan_region(&l, kernel->regions[0]);
    kp_map_free(l.live);
    return l.peak;
}

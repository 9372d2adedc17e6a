/* Rewrites a kernel so that one thread runs several work-items, op by op. Between barriers any
 * interleaving of threads is right, so all items' loads come before the first one's store whatever
 * may alias. What the items agree on is done once. */
#include "passes/coarsen/items.h"

enum {
    MOST_VERSIONS = 2, /* each holds a copy of all that is inside it */
    SMALL_ARM = 12,
};

typedef struct jam {
    const kp_items *items;
    kp_builder b;
    uint32_t count;
    uint32_t versions;
    kp_map *copies[KP_MOST_ITEMS];
    kp_value *ids[KP_MOST_ITEMS];
    kp_value *const *masks; /* which items are running, or NULL for all */
} jam;

static void jam_region(jam *j, const kp_region *region);

static kp_value *copy_of(const jam *j, kp_value *value, uint32_t item)
{
    kp_value *copy = kp_map_get(j->copies[item], value);
    return copy ? copy : value;
}

/* Control flow carries a value as one part for each item, or as one for all. */

static uint32_t part_count(const jam *j, const kp_value *value)
{
    return kp_map_get(j->items->varying, value) ? j->count : 1;
}

static void bind(jam *j, kp_value *const *old, uint32_t count, kp_value *const *parts)
{
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t item = 0; item < j->count; item++)
            kp_map_set(j->copies[item], old[i], parts[item % part_count(j, old[i])]);
        parts += part_count(j, old[i]);
    }
}

/* Copies a control op or a terminator with no regions or results. Its last `count` operands flow
 * to `to`. */
static kp_op *build_passing(jam *j, const kp_op *op, kp_value *const *to, uint32_t count)
{
    kp_op *copy = kp_build_op(&j->b, op->kind, 0, NULL);
    uint32_t first = op->operand_count - count;

    copy->flags = op->flags;
    kp_attributes_copy(&copy->attributes, &op->attributes);
    for (uint32_t i = 0; i < op->operand_count; i++) {
        for (uint32_t item = 0; item < (i < first ? 1 : part_count(j, to[i - first])); item++)
            kp_op_add_operand(copy, copy_of(j, kp_operand(op, i), item));
    }
    return copy;
}

static void jam_whole_region(jam *j, const kp_region *region, kp_region *into)
{
    const kp_op *owner = region->owner;

    for (uint32_t i = 0; i < region->argument_count; i++) {
        for (uint32_t item = 0; item < part_count(j, region->arguments[i]); item++)
            kp_region_add_argument(into, region->arguments[i]->type);
    }
    bind(j, region->arguments, region->argument_count, into->arguments);
    j->b = kp_at_end(into);
    jam_region(j, region);
    if (owner->kind == KP_OP_WHILE && region == owner->regions[1])
        build_passing(j, region->last, owner->regions[0]->arguments, owner->operand_count);
    else
        build_passing(j, region->last, owner->results, owner->result_count);
}

static void finish_control(jam *j, const kp_op *op, kp_op *copy)
{
    for (uint32_t i = 0; i < op->result_count; i++) {
        for (uint32_t item = 0; item < part_count(j, op->results[i]); item++)
            kp_op_add_result(copy, op->results[i]->type);
    }
    bind(j, op->results, op->result_count, copy->results);
    j->b = kp_after(copy);
}

static void jam_together(jam *j, const kp_op *op)
{
    const kp_region *head = op->regions[0];
    uint32_t counters = op->kind == KP_OP_FOR;
    kp_op *copy = build_passing(j, op, counters ? head->arguments + 1 : head->arguments,
                                head->argument_count - counters);

    for (uint32_t i = 0; i < op->region_count; i++)
        jam_whole_region(j, op->regions[i], kp_op_add_region(copy));
    finish_control(j, op, copy);
}

/* Predicates */

static kp_value *combine(jam *j, kp_kind kind, kp_value *const *conditions)
{
    kp_value *all = conditions[0];

    for (uint32_t item = 1; item < j->count; item++)
        all = kp_build_binary(&j->b, kind, all, conditions[item]);
    return all;
}

/* Hands a value out of a kp_build_when. It is undefined where that was skipped. */
static kp_value *export_from(kp_op *guard, kp_value *value)
{
    kp_builder b = kp_before(guard);

    kp_op_add_operand(guard->regions[0]->last, value);
    kp_op_add_operand(guard->regions[1]->last, kp_build_undefined(&b, value->type));
    return kp_op_add_result(guard, value->type);
}

static void copy_for_item(jam *j, const kp_op *op, uint32_t item, kp_value *mask)
{
    kp_op *guard = mask ? kp_build_when(&j->b, mask) : NULL;
    kp_op *copy = kp_build_clone(&j->b, op, j->copies[item]);

    if (!guard)
        return;
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_map_set(j->copies[item], op->results[i], export_from(guard, copy->results[i]));
    j->b = kp_after(guard);
}

static bool needs_guard(const jam *j, const kp_op *op)
{
    return j->masks && (kp_op_effects(op) & (KP_EFFECT_READS | KP_EFFECT_WRITES));
}

static void jam_in_turn(jam *j, const kp_op *op)
{
    for (uint32_t item = 0; item < j->count; item++)
        copy_for_item(j, op, item, needs_guard(j, op) ? j->masks[item] : NULL);
}

static void jam_once(jam *j, const kp_op *op)
{
    copy_for_item(j, op, 0, needs_guard(j, op) ? combine(j, KP_OP_OR, j->masks) : NULL);
    for (uint32_t i = 0; i < op->result_count; i++) {
        for (uint32_t item = 1; item < j->count; item++)
            kp_map_set(j->copies[item], op->results[i], copy_of(j, op->results[i], 0));
    }
}

static void find_takers(jam *j, const kp_op *branch, uint32_t arm, kp_value **takers)
{
    for (uint32_t item = 0; item < j->count; item++) {
        kp_value *condition = copy_of(j, kp_operand(branch, 0), item);
        takers[item] = arm ? kp_build_not(&j->b, condition) : condition;
        if (j->masks)
            takers[item] = kp_build_binary(&j->b, KP_OP_AND, j->masks[item], takers[item]);
    }
}

/* Returns a growing array of what the arm yields: each value, for each item. */
static kp_value **jam_masked_arm(jam *j, const kp_op *branch, uint32_t arm)
{
    const kp_region *region = branch->regions[arm];
    kp_value *const *outer = j->masks;
    kp_value *masks[KP_MOST_ITEMS] = {NULL};
    kp_value **yielded = NULL;
    kp_op *guard = NULL;

    find_takers(j, branch, arm, masks);
    if (kp_region_size(region) > SMALL_ARM)
        guard = kp_build_when(&j->b, combine(j, KP_OP_OR, masks));
    j->masks = masks;
    jam_region(j, region);
    j->masks = outer;
    for (uint32_t i = 0; i < branch->result_count; i++) {
        for (uint32_t item = 0; item < j->count; item++) {
            kp_value *value = copy_of(j, kp_operand(region->last, i), item);
            KP_PUSH(yielded, guard ? export_from(guard, value) : value);
        }
    }
    if (guard)
        j->b = kp_after(guard);
    return yielded;
}

static void jam_predicated(jam *j, const kp_op *branch)
{
    kp_value **yes = jam_masked_arm(j, branch, 0);
    kp_value **no = jam_masked_arm(j, branch, 1);

    for (size_t i = 0; i < kp_array_count((void *)yes); i++) {
        kp_value *condition = copy_of(j, kp_operand(branch, 0), i % j->count);
        yes[i] = kp_build_select(&j->b, condition, yes[i], no[i]);
    }
    bind(j, branch->results, branch->result_count, yes);
    kp_array_free((void *)yes);
    kp_array_free((void *)no);
}

static void jam_versioned(jam *j, const kp_op *branch)
{
    uint32_t arm = kp_region_size(branch->regions[1]) > kp_region_size(branch->regions[0]);
    kp_value *takers[KP_MOST_ITEMS] = {NULL};

    find_takers(j, branch, arm, takers);
    kp_op *choice = kp_build_if(&j->b, combine(j, KP_OP_AND, takers));
    kp_attribute_set_unit(&choice->attributes, "kp.likely");
    j->versions++;
    jam_whole_region(j, branch->regions[arm], choice->regions[0]);
    j->versions--;

    j->b = kp_at_end(choice->regions[1]);
    jam_in_turn(j, branch);
    kp_op *yield = kp_build_yield(&j->b, 0, NULL);
    for (uint32_t i = 0; i < branch->result_count; i++) {
        for (uint32_t item = 0; item < j->count; item++)
            kp_op_add_operand(yield, copy_of(j, branch->results[i], item));
    }
    finish_control(j, branch, choice);
}

static bool is_loop(kp_op *op, void *data)
{
    (void)data;
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static void jam_control(jam *j, const kp_op *op)
{
    kp_passage passage = kp_items_passage(j->items, op);

    if (passage == KP_PASS_VERSIONED && (j->masks || j->versions == MOST_VERSIONS)) {
        bool has_loop = kp_region_walk(op->regions[0], is_loop, NULL) ||
                        kp_region_walk(op->regions[1], is_loop, NULL);
        passage = has_loop ? KP_PASS_IN_TURN : KP_PASS_PREDICATED;
    }
    if (passage == KP_PASS_TOGETHER)
        jam_together(j, op);
    else if (passage == KP_PASS_VERSIONED)
        jam_versioned(j, op);
    else if (passage == KP_PASS_PREDICATED)
        jam_predicated(j, op);
    else
        jam_in_turn(j, op);
}

/* The pointer that a store's address is a constant away from. */
static const kp_value *base_of(const kp_op *store)
{
    const kp_value *pointer = kp_operand(store, 1);
    uint64_t index;

    while (kp_defined_by(pointer, KP_OP_ADDRESS) &&
           kp_value_as_uint(kp_operand(pointer->op, 1), &index))
        pointer = kp_operand(pointer->op, 0);
    return pointer;
}

/* The last of the stores to one struct that start at `first`, with only arithmetic between. */
static const kp_op *last_field(const jam *j, const kp_op *first)
{
    const kp_op *last = first;

    for (const kp_op *op = first->next; op->next; op = op->next) {
        if (op->kind == KP_OP_STORE && kp_items_repeat(j->items, op) &&
            base_of(op) == base_of(first))
            last = op;
        else if (op->region_count || kp_op_effects(op))
            break;
    }
    return last;
}

static void jam_op(jam *j, const kp_op *op)
{
    j->b.location = op->location;
    if (op->region_count)
        jam_control(j, op);
    else if (op->kind == KP_OP_THREAD_ID && op->immediate == j->items->axis)
        bind(j, op->results, 1, j->ids);
    else if (kp_items_repeat(j->items, op))
        jam_in_turn(j, op);
    else
        jam_once(j, op);
}

/* Each item stores all its fields together, so that they can merge. Returns the last store. */
static const kp_op *jam_fields(jam *j, const kp_op *first)
{
    const kp_op *end = last_field(j, first)->next;

    for (const kp_op *op = first; op != end; op = op->next) {
        if (op->kind != KP_OP_STORE)
            jam_op(j, op);
    }
    for (uint32_t item = 0; item < j->count; item++) {
        for (const kp_op *op = first; op != end; op = op->next) {
            if (op->kind == KP_OP_STORE)
                copy_for_item(j, op, item, j->masks ? j->masks[item] : NULL);
        }
    }
    return end->previous;
}

/* All but the terminator. */
static void jam_region(jam *j, const kp_region *region)
{
    for (const kp_op *op = region->first; op != region->last; op = op->next) {
        j->b.location = op->location;
        if (op->kind == KP_OP_STORE && kp_items_repeat(j->items, op))
            op = jam_fields(j, op);
        else
            jam_op(j, op);
    }
}

void kp_items_jam(const kp_items *items, kp_op *kernel, uint32_t count, bool are_adjacent)
{
    kp_region *body = kernel->regions[0];
    kp_region *jammed = kp_region_create(body->ir);
    jam j = {.items = items, .b = kp_at_end(jammed), .count = count};
    int64_t block[3] = {items->block[0], items->block[1], items->block[2]};

    block[items->axis] /= count;
    kp_value *first = kp_build_value(&j.b, KP_OP_THREAD_ID, KP_I32, items->axis, 0, NULL);
    if (are_adjacent)
        first = kp_build_binary_int(&j.b, KP_OP_MUL, first, count);
    for (uint32_t item = 0; item < count; item++) {
        uint64_t distance = are_adjacent ? item : item * (uint64_t)block[items->axis];
        j.ids[item] = kp_build_binary_int(&j.b, KP_OP_ADD, first, distance);
        j.copies[item] = kp_map_create();
    }
    jam_region(&j, body);
    kp_build_return(&j.b, 0, NULL);
    for (uint32_t item = 0; item < count; item++)
        kp_map_free(j.copies[item]);

    while (body->last->previous)
        kp_op_erase(body->last->previous);
    kp_builder b = kp_at_start(body);
    kp_build_splice(&b, jammed);
    kp_attribute_set_ints(&kernel->attributes, "kp.block", block, 3);
}

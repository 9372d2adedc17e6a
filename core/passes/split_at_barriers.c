/* Turns a kernel for one thread into a kernel for a whole block. The code between two barriers
 * becomes a segment, a kp.each_thread; the uniform flow around barriers stays outside and runs
 * once. A value that crosses a barrier is computed again if that is cheap, and otherwise kept in a
 * slot: memory with one element for each thread, or a single one if the value is uniform. */
#include "analysis/barriers.h"
#include "analysis/shapes.h"
#include "passes/pack/interleave.h"
#include "passes/passes.h"

enum { RECOMPUTE_LIMIT = 48, SLOT_ALIGNMENT = 64, LARGEST_BLOCK = 1024 };

typedef struct splitter {
    kp_op *function;
    const kp_shapes *shapes;
    uint32_t threads;
    kp_map *holders;
    kp_op **segments;
    kp_op **edges;     /* control ops and terminators outside segments; each follows a segment */
    kp_op **privates;  /* those that were defined between segments */
    kp_map *slots;     /* from a value to the memory that holds it for each thread */
    kp_map *exports;   /* from a segment's uniform value to its copy outside */
    kp_map *costs;     /* from a value to the number of ops that recompute it */
    kp_map *positions; /* from a segment to its number in program order, from 1 */
    kp_value **spilled;
} splitter;

/* Where values are being fetched: they go before `b`, and are found again in `copies`. */
typedef struct fetcher {
    kp_op *segment;
    kp_builder b;
    kp_map *copies;
} fetcher;

static kp_op *segment_around(const kp_region *region)
{
    kp_op *op = region->owner;
    while (op && op->kind != KP_OP_EACH_THREAD)
        op = op->parent->owner;
    return op;
}

static bool is_uniform(const splitter *s, const kp_value *value)
{
    return kp_shape_is_uniform(kp_shape_of(s->shapes, value));
}

/* Whether a value is one for the whole block, and so visible in every segment that it dominates. */
static bool is_block_value(const splitter *s, const kp_value *value)
{
    return !segment_around(kp_value_region(value)) &&
           (value->id >= s->shapes->limit || is_uniform(s, value));
}

static kp_builder at_segment_end(const kp_op *segment)
{
    return kp_before(segment->regions[0]->last);
}

static kp_value *add_memory(const splitter *s, uint64_t size, uint64_t alignment)
{
    kp_builder b = kp_at_start(s->function->regions[0]);
    return kp_build_private(&b, size,
                            alignment > SLOT_ALIGNMENT ? (uint32_t)alignment : SLOT_ALIGNMENT);
}

/* Forming segments */

static kp_op *add_segment(splitter *s, kp_op *before)
{
    kp_builder b = kp_before(before);
    kp_op *segment = kp_build_op(&b, KP_OP_EACH_THREAD, 0, NULL);

    b = kp_at_end(kp_op_add_region(segment));
    kp_build_yield(&b, 0, NULL);
    KP_PUSH(s->segments, segment);
    kp_map_set(s->positions, segment, (void *)kp_array_count(s->segments));
    return segment;
}

static bool can_run_once(const splitter *s, const kp_op *op, bool segment_writes)
{
    uint32_t allowed = segment_writes ? 0 : KP_EFFECT_READS;

    if (op->region_count || kp_has_trait(op, KP_TRAIT_VARYING) || (kp_op_effects(op) & ~allowed))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!is_block_value(s, kp_operand(op, i)))
            return false;
    }
    return true;
}

static void replace_vote(splitter *s, kp_op *vote, kp_op *segment)
{
    kp_value *total = add_memory(s, sizeof(uint32_t), 0);
    kp_builder b = kp_before(segment);
    kp_value *one = kp_build_int(&b, KP_I32, 1);

    kp_build_store(&b, kp_build_zero(&b, KP_I32), total, 0);
    b = at_segment_end(segment);
    kp_build_when(&b, kp_operand(vote, 0));
    if (vote->kind == KP_OP_BARRIER_ANY)
        kp_build_store(&b, one, total, 0);
    else
        kp_build_value(&b, KP_OP_ATOMIC, KP_I32, KP_ATOMIC_ADD, KP_VALUES(total, one));

    b = kp_before(vote);
    kp_value *count = kp_build_load(&b, KP_I32, total, 0);
    kp_op_replace(vote, vote->kind == KP_OP_BARRIER_ANY ? kp_build_compare_int(&b, KP_NE, count, 0)
                                                        : count);
}

static void form_segments(splitter *s, kp_region *region)
{
    kp_op *segment = NULL;
    bool segment_writes = false;

    KP_EACH_OP (op, region) {
        if (!segment)
            segment = add_segment(s, op);
        if (op != region->last && !kp_map_get(s->holders, op)) {
            kp_builder b =
                can_run_once(s, op, segment_writes) ? kp_before(segment) : at_segment_end(segment);
            segment_writes |= (kp_op_effects(op) & KP_EFFECT_WRITES) != 0;
            kp_build_move(&b, op);
            if (op->kind == KP_OP_PRIVATE)
                KP_PUSH(s->privates, op);
            continue;
        }
        if (op->kind == KP_OP_BARRIER)
            kp_op_erase(op);
        else if (kp_has_trait(op, KP_EFFECT_BARRIER))
            replace_vote(s, op, segment);
        else
            KP_PUSH(s->edges, op);
        for (uint32_t i = 0; i < op->region_count; i++)
            form_segments(s, op->regions[i]);
        segment = NULL;
        segment_writes = false;
    }
}

/* Private memory */

/* Whether all that `pointer` leads to happens in one segment, which *only is set to. */
static bool stays_in_segment(const kp_value *pointer, kp_op **only, uint32_t depth)
{
    for (const kp_use *use = pointer->uses; use; use = use->next) {
        kp_op *segment = segment_around(use->op->parent);
        if (!segment || (*only && *only != segment))
            return false;
        *only = segment;
        if (kp_op_pointer_index(use->op) != (int)kp_use_index(use) &&
            (use->op->kind != KP_OP_ADDRESS || depth == RECOMPUTE_LIMIT ||
             !stays_in_segment(use->op->results[0], only, depth + 1)))
            return false;
    }
    return true;
}

static kp_value *thread_element(kp_builder *b, kp_value *memory, uint64_t stride)
{
    return kp_build_address(b, memory, kp_build_value(b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL),
                            stride);
}

static void place_private(const splitter *s, kp_op *op)
{
    kp_op *home = segment_around(op->parent);
    kp_op *only = NULL;

    if (kp_array_count(s->segments) == 1 || !op->results[0]->uses)
        return;
    /* In a nested region the segment might run again, and expect the contents to be there. */
    if (stays_in_segment(op->results[0], &only, 0) && only->parent == home->parent) {
        kp_builder b = kp_at_start(only->regions[0]);
        kp_build_move(&b, op);
        return;
    }
    uint64_t stride = kp_private_stride(op);
    kp_value *memory = add_memory(s, kp_private_spread(op, s->threads),
                                  (uint64_t)kp_attribute_int(&op->attributes, "alignment", 1));
    kp_builder b = kp_before(op);
    kp_op_replace(op, thread_element(&b, memory, stride));
}

/* Slots */

static kp_type stored_type(kp_type type)
{
    return kp_type_element(type) == KP_I1 ? kp_type_vector(KP_I32, kp_type_lanes(type)) : type;
}

static kp_value *add_slot(const splitter *s, const kp_value *value)
{
    return add_memory(s, (uint64_t)kp_type_bytes(stored_type(value->type)) * s->threads, 0);
}

static kp_value *slot_of(const splitter *s, const kp_value *value)
{
    if (!kp_map_get(s->slots, value))
        kp_map_set(s->slots, value, add_slot(s, value));
    return kp_map_get(s->slots, value);
}

static void store_as_stored_type(kp_builder *b, kp_value *value, kp_value *pointer)
{
    kp_build_store(b, kp_build_resize(b, value, stored_type(value->type), false), pointer, 0);
}

static kp_value *load_as_stored_type(kp_builder *b, kp_type type, kp_value *pointer)
{
    return kp_build_resize(b, kp_build_load(b, stored_type(type), pointer, 0), type, false);
}

static kp_value *slot_element(kp_builder *b, kp_value *slot, kp_type type)
{
    return thread_element(b, slot, kp_type_bytes(stored_type(type)));
}

static uint32_t recompute_cost(const splitter *s, const kp_value *value, uint32_t depth)
{
    const kp_op *op = value->op;
    uint64_t divisor;

    if (is_block_value(s, value))
        return 0;
    if (is_uniform(s, value))
        return 1;
    if (!op || op->region_count || kp_op_effects(op) || depth > RECOMPUTE_LIMIT ||
        (kp_has_trait(op, KP_TRAIT_COSTLY) &&
         !(kp_type_is_int(value->type) && kp_value_as_uint(kp_operand(op, 1), &divisor))))
        return RECOMPUTE_LIMIT;

    uintptr_t cost = (uintptr_t)kp_map_get(s->costs, value);
    if (cost)
        return (uint32_t)cost;
    cost = 1;
    for (uint32_t i = 0; i < op->operand_count && cost < RECOMPUTE_LIMIT; i++)
        cost += recompute_cost(s, kp_operand(op, i), depth + 1);
    kp_map_set(s->costs, value, (void *)cost);
    return (uint32_t)cost;
}

/* All threads store the same value, so it does not matter which does so last. */
static kp_value *export_uniform(const splitter *s, kp_value *value)
{
    if (!kp_map_get(s->exports, value)) {
        kp_op *segment = segment_around(kp_value_region(value));
        kp_value *memory = add_memory(s, kp_type_bytes(stored_type(value->type)), 0);
        kp_builder b = at_segment_end(segment);
        store_as_stored_type(&b, value, memory);
        b = kp_after(segment);
        kp_map_set(s->exports, value, load_as_stored_type(&b, value->type, memory));
    }
    return kp_map_get(s->exports, value);
}

static kp_value *fetch(splitter *s, fetcher *f, kp_value *value)
{
    kp_op *home = segment_around(kp_value_region(value));

    if (is_block_value(s, value) || (home && home == f->segment))
        return value;
    if (is_uniform(s, value))
        return export_uniform(s, value);
    if (kp_map_get(f->copies, value))
        return kp_map_get(f->copies, value);

    if (recompute_cost(s, value, 0) < RECOMPUTE_LIMIT) {
        for (uint32_t i = 0; i < value->op->operand_count; i++)
            kp_map_set(f->copies, kp_operand(value->op, i), fetch(s, f, kp_operand(value->op, i)));
        return kp_build_clone(&f->b, value->op, f->copies)->results[0];
    }
    if (home && !kp_map_get(s->slots, value))
        KP_PUSH(s->spilled, value);
    kp_value *pointer = slot_element(&f->b, slot_of(s, value), value->type);
    kp_map_set(f->copies, value, load_as_stored_type(&f->b, value->type, pointer));
    return kp_map_get(f->copies, value);
}

static void fetch_operands(splitter *s, fetcher *f, kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++)
        kp_op_set_operand(op, i, fetch(s, f, kp_operand(op, i)));
    for (uint32_t i = 0; i < op->region_count; i++) {
        KP_EACH_OP (inner, op->regions[i])
            fetch_operands(s, f, inner);
    }
}

static void fetch_for_segment(splitter *s, kp_op *segment)
{
    fetcher f = {.segment = segment, .copies = kp_map_create()};

    KP_EACH_OP (op, segment->regions[0]) {
        f.b = kp_before(op);
        fetch_operands(s, &f, op);
    }
    kp_map_free(f.copies);
}

/* Values that control flow carries */

static kp_op *segment_before(const kp_op *op)
{
    kp_op *segment = op->previous;
    while (segment->kind != KP_OP_EACH_THREAD)
        segment = segment->previous;
    return segment;
}

static uintptr_t last_use(const splitter *s, const kp_value *value)
{
    uintptr_t last = 0;

    for (const kp_use *use = value->uses; use; use = use->next) {
        kp_op *segment = segment_around(use->op->parent);
        uintptr_t position =
            (uintptr_t)kp_map_get(s->positions, segment ? segment : segment_before(use->op));
        last = position > last ? position : last;
    }
    return last;
}

/* A counted loop's next value can go straight to the slot of the old one, once that is dead. */
static void share_slot_with_next(splitter *s, const kp_value *carried, kp_value *next)
{
    kp_op *home = segment_around(kp_value_region(next));

    if (!home || home->parent != carried->region || is_uniform(s, next) ||
        kp_map_get(s->slots, next) || recompute_cost(s, next, 0) < RECOMPUTE_LIMIT ||
        last_use(s, carried) > (uintptr_t)kp_map_get(s->positions, home))
        return;
    kp_map_set(s->slots, next, slot_of(s, carried));
    KP_PUSH(s->spilled, next);
}

/* What a loop passes both to a region and to its result lies in one slot. */
static void share_slots(splitter *s, const kp_op *end)
{
    const kp_op *loop = end->parent->owner;
    bool is_counted = end->kind == KP_OP_YIELD && loop->kind == KP_OP_FOR;

    for (uint32_t i = 0; (is_counted || end->kind == KP_OP_CONDITION) && i < end->operand_count;
         i++) {
        kp_value *from = kp_operand(end, i);
        const kp_value *to = kp_flows_to(end, i);
        if (!to || is_uniform(s, to))
            continue;
        if (is_counted)
            share_slot_with_next(s, to, from);
        else if (from->region == end->parent && !is_uniform(s, from))
            kp_map_set(s->slots, to, slot_of(s, from));
        kp_map_set(s->slots, loop->results[to->index - is_counted], slot_of(s, to));
    }
}

static bool needs_copy(const splitter *s, const kp_value *from, const kp_value *to)
{
    return to && !is_uniform(s, to) && !kp_defined_by(from, KP_OP_UNDEFINED) &&
           kp_map_get(s->slots, from) != slot_of(s, to);
}

/* All sources are read before any slot is written, as the values may swap places. */
static void copy_along_edge(splitter *s, kp_op *edge)
{
    fetcher f = {.segment = segment_before(edge), .copies = kp_map_create()};
    kp_value **sources = kp_allocate(edge->operand_count, sizeof(kp_value *));

    f.b = at_segment_end(f.segment);
    for (uint32_t i = 0; i < edge->operand_count; i++) {
        if (needs_copy(s, kp_operand(edge, i), kp_flows_to(edge, i)))
            sources[i] = fetch(s, &f, kp_operand(edge, i));
    }
    for (uint32_t i = 0; i < edge->operand_count; i++) {
        kp_value *from = kp_operand(edge, i);
        const kp_value *to = kp_flows_to(edge, i);
        kp_builder outside = kp_before(edge);
        if (sources[i])
            store_as_stored_type(&f.b, sources[i], slot_element(&f.b, slot_of(s, to), to->type));
        if (to && !is_uniform(s, to))
            kp_op_set_operand(edge, i, kp_build_undefined(&outside, to->type));
        else if (!is_block_value(s, from))
            kp_op_set_operand(edge, i, export_uniform(s, from));
    }
    kp_free(sources);
    kp_map_free(f.copies);
}

static void split(splitter *s)
{
    form_segments(s, s->function->regions[0]);
    for (size_t i = 0; i < kp_array_count(s->privates); i++)
        place_private(s, s->privates[i]);
    for (size_t i = 0; i < kp_array_count(s->edges); i++)
        share_slots(s, s->edges[i]);
    for (size_t i = 0; i < kp_array_count(s->segments); i++)
        fetch_for_segment(s, s->segments[i]);
    for (size_t i = 0; i < kp_array_count(s->edges); i++)
        copy_along_edge(s, s->edges[i]);
    for (size_t i = 0; i < kp_array_count(s->spilled); i++) {
        kp_value *value = s->spilled[i];
        kp_builder b = at_segment_end(segment_around(kp_value_region(value)));
        store_as_stored_type(&b, value, slot_element(&b, slot_of(s, value), value->type));
    }
    for (size_t i = 0; i < kp_array_count(s->segments); i++) {
        if (s->segments[i]->regions[0]->first == s->segments[i]->regions[0]->last)
            kp_op_erase(s->segments[i]);
    }
}

static kp_op *find_obstacle(const splitter *s, const kp_region *region)
{
    KP_EACH_OP (op, region) {
        if (op->kind == KP_OP_EACH_THREAD)
            return op;
        if (!kp_map_get(s->holders, op))
            continue;
        if (op->kind == KP_OP_CALL || op->kind == KP_OP_FOREIGN ||
            (op->region_count && !kp_control_is_uniform(s->shapes, op)))
            return op;
        for (uint32_t i = 0; i < op->region_count; i++) {
            kp_op *obstacle = find_obstacle(s, op->regions[i]);
            if (obstacle)
                return obstacle;
        }
    }
    return NULL;
}

static uint32_t most_threads(const kp_op *kernel, const kp_target *target)
{
    uint32_t block[3];

    if (kp_kernel_fixed_block(kernel, block))
        return block[0] * block[1] * block[2];
    return target ? target->max_block_threads : LARGEST_BLOCK;
}

static kp_outcome split_at_barriers(kp_step *step, kp_op *function)
{
    if (!kp_op_is_kernel(function) || kp_attribute_has(&function->attributes, "kp.whole_block"))
        return KP_UNCHANGED;

    splitter s = {
        .function = function,
        .shapes = &kp_step_uniformity(step, function)->shapes,
        .threads = most_threads(function, kp_step_target(step)),
        .holders = kp_find_barriers(function),
    };
    kp_op *obstacle = find_obstacle(&s, function->regions[0]);
    kp_map **maps[] = {&s.slots, &s.exports, &s.costs, &s.positions};
    for (size_t i = 0; i < KP_COUNT_OF(maps); i++)
        *maps[i] = kp_map_create();
    if (!obstacle)
        split(&s);
    for (size_t i = 0; i < KP_COUNT_OF(maps); i++)
        kp_map_free(*maps[i]);
    kp_map_free(s.holders);
    kp_array_free(s.segments);
    kp_array_free(s.edges);
    kp_array_free(s.privates);
    kp_array_free(s.spilled);
    if (obstacle)
        return kp_step_refuse(step, obstacle,
                              "cannot split at '%s': inline and uniform-barriers must run first, "
                              "and the split only once",
                              kp_op_name(obstacle));
    kp_attribute_set_unit(&function->attributes, "kp.split");
    return KP_CHANGED;
}

const kp_pass kp_pass_split_at_barriers = {
    .size = sizeof(kp_pass),
    .name = "split-at-barriers",
    .summary = "Splits a kernel at its barriers into loops over the block",
    .run_function = split_at_barriers,
};

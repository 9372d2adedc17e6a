/* Moves loads from global memory up past the stores and long computations before them,
 * so that their latencies overlap. A driver cannot: it does not know which pointers are apart. */
#include "analysis/alias.h"
#include "analysis/shapes.h"
#include "flow/counter.h"
#include "passes/passes.h"

enum { MOST_WRITES = 64, LONGEST_CHAIN = 32, FUEL = 64 };

/* A stretch of one region, at whose start loads gather. */
typedef struct window {
    const kp_ranges *ranges;
    uint64_t most_bytes;
    kp_op *start;   /* NULL while there is nothing to pass */
    kp_map *passed; /* the ops from there on */
    kp_access *writes;
    uint64_t bytes;
} window;

static const kp_value *unextended(const kp_ranges *ranges, const kp_value *index)
{
    int64_t low = 0;
    int64_t high;

    if (kp_defined_by(index, KP_OP_ZEXT))
        kp_range_signed(ranges, kp_operand(index->op, 0), &low, &high);
    else if (!kp_defined_by(index, KP_OP_SEXT))
        return index;
    return low >= 0 ? kp_operand(index->op, 0) : index;
}

/* Whether `later` is `earlier` plus positive numbers, as in the copies of an unrolled trip. */
static bool is_beyond(const kp_ranges *ranges, const kp_value *later, const kp_value *earlier)
{
    for (int i = 0; i < LONGEST_CHAIN && kp_defined_by(later, KP_OP_ADD); i++) {
        int64_t low;
        int64_t high;
        kp_range_signed(ranges, kp_operand(later->op, 1), &low, &high);
        if (low <= 0 || !(later->op->flags & KP_FLAG_NO_SIGNED_WRAP))
            return false;
        later = kp_operand(later->op, 0);
        if (later == earlier)
            return true;
    }
    return false;
}

static bool is_later_element(const kp_ranges *ranges, const kp_access *read, const kp_access *write)
{
    const kp_op *from = kp_defined_by(read->base, KP_OP_ADDRESS);
    const kp_op *to = kp_defined_by(write->base, KP_OP_ADDRESS);

    if (!from || !to || kp_operand(from, 0) != kp_operand(to, 0) ||
        from->immediate != to->immediate || !write->size || read->offset > INT32_MAX ||
        write->offset > INT32_MAX || write->offset + write->size > to->immediate + read->offset)
        return false;
    return is_beyond(ranges, unextended(ranges, kp_operand(from, 1)),
                     unextended(ranges, kp_operand(to, 1)));
}

static bool is_plain_load(const kp_op *op)
{
    return op->kind == KP_OP_LOAD && kp_is_plain_access(op);
}

static bool passes_writes(const window *w, kp_op *load)
{
    kp_access read = kp_access_of(load);

    for (size_t i = 0; i < kp_array_count(w->writes); i++) {
        if (kp_may_alias(&read, &w->writes[i]) &&
            !is_later_element(w->ranges, &read, &w->writes[i]))
            return false;
    }
    return true;
}

static bool can_move(const window *w, kp_op *op, int *fuel)
{
    if (--*fuel < 0 || op == w->start || kp_has_trait(op, KP_TRAIT_COSTLY))
        return false;
    if (is_plain_load(op) ? !passes_writes(w, op)
                          : !kp_is_plain(op) && op->kind != KP_OP_IF && op->kind != KP_OP_YIELD)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_op *source = kp_operand(op, i)->op;
        if (source && kp_map_get(w->passed, source) && !can_move(w, source, fuel))
            return false;
    }
    for (uint32_t i = 0; i < op->region_count; i++) {
        KP_EACH_OP (inner, op->regions[i]) {
            if (!can_move(w, inner, fuel))
                return false;
        }
    }
    return true;
}

static void move(window *w, kp_op *op);

static bool move_sources(kp_op *op, void *data)
{
    window *w = data;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_op *source = kp_operand(op, i)->op;
        if (source && kp_map_get(w->passed, source))
            move(w, source);
    }
    if (op->kind == KP_OP_LOAD)
        w->bytes += kp_round_up(kp_type_bytes(op->results[0]->type), sizeof(uint32_t));
    return false;
}

static void move(window *w, kp_op *op)
{
    kp_builder b = kp_before(w->start);

    move_sources(op, w);
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], move_sources, w);
    kp_map_set(w->passed, op, NULL);
    kp_build_move(&b, op);
}

static bool loads_from_afar(kp_op *op, void *data)
{
    (void)data;
    if (op->kind == KP_OP_IF)
        return kp_region_walk(op->regions[0], loads_from_afar, NULL) ||
               kp_region_walk(op->regions[1], loads_from_afar, NULL);
    return op->kind == KP_OP_LOAD && !kp_is_near_pointer(kp_operand(op, 0)->type);
}

/* Notes what the op writes. True if no load may pass it. */
static bool note_obstacle(kp_op *op, void *data)
{
    window *w = data;
    bool is_shared_atomic =
        op->kind == KP_OP_ATOMIC && kp_type_space(kp_operand(op, 0)->type) == KP_SPACE_SHARED;

    if (is_shared_atomic || (kp_is_plain_access(op) && op->result_count == 0)) {
        KP_PUSH(w->writes, kp_access_of(op));
        return kp_array_count(w->writes) > MOST_WRITES;
    }
    return kp_clobbers_all_memory(op) || op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static void reset(window *w)
{
    if (w->start) {
        kp_map_free(w->passed);
        w->passed = NULL;
    }
    kp_array_free(w->writes);
    w->writes = NULL;
    w->start = NULL;
    w->bytes = 0;
}

static void pass_over(window *w, kp_op *op)
{
    bool is_obstacle = note_obstacle(op, w);

    for (uint32_t i = 0; i < op->region_count && !is_obstacle; i++)
        is_obstacle = kp_region_walk(op->regions[i], note_obstacle, w);
    if (is_obstacle) {
        reset(w);
        return;
    }
    if (!w->start && (w->writes || kp_has_trait(op, KP_TRAIT_COSTLY))) {
        w->start = op;
        w->passed = kp_map_create();
    }
    if (w->start)
        kp_map_set(w->passed, op, op);
}

static bool hoist_in(window *w, kp_region *region)
{
    bool changed = false;

    KP_EACH_OP (op, region) {
        int fuel = FUEL;
        if (w->bytes >= w->most_bytes)
            reset(w);
        if (w->start && loads_from_afar(op, NULL) && can_move(w, op, &fuel)) {
            move(w, op);
            changed = true;
        } else {
            pass_over(w, op);
        }
    }
    reset(w);
    return changed;
}

static bool visit(kp_op *op, void *w)
{
    bool changed = false;

    for (uint32_t i = 0; i < op->region_count; i++)
        changed |= hoist_in(w, op->regions[i]);
    return changed;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    window w = {.ranges = kp_step_ranges(step, function),
                .most_bytes = kp_step_number(step, "bytes")};
    bool changed = kp_region_walk(function->regions[0], visit, &w);

    return kp_changed_if(visit(function, &w) || changed);
}

const kp_pass kp_pass_hoist_loads = {
    .size = sizeof(kp_pass),
    .name = "hoist-loads",
    .summary = "Issue up to `bytes` of global loads ahead of the stores that they are apart from",
    .run_function = run,
    .options = (const char *const[]){"bytes=96", NULL},
};

/* Moves work out of loops, the innermost first: computations, loads, and memory that the loop
 * alone updates. A kp.each_thread counts as a loop over the threads. */
#include "analysis/alias.h"
#include "passes/passes.h"

enum { MAX_WRITES = 64 };

typedef struct loop_state {
    kp_step *step;
    kp_op *op;
    kp_access *reads; /* growing arrays of the plain accesses at any depth */
    kp_access *writes;
    bool is_opaque; /* any memory may change */
    bool surely_runs;
} loop_state;

/* For an operand of an op that lies directly in `region`. */
static bool is_invariant(const kp_value *value, const kp_region *region)
{
    return kp_value_region(value) != region;
}

static bool has_invariant_operands(const kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!is_invariant(kp_operand(op, i), op->parent))
            return false;
    }
    return true;
}

static bool is_hoistable_computation(const kp_op *op)
{
    if (op->region_count > 0 || kp_op_effects(op) || kp_has_trait(op, KP_TRAIT_TERMINATOR))
        return false;
    if (op->parent->owner->kind == KP_OP_EACH_THREAD && kp_has_trait(op, KP_TRAIT_VARYING))
        return false;
    return has_invariant_operands(op);
}

static void hoist(kp_op *op)
{
    kp_builder b = kp_before(op->parent->owner);
    kp_build_move(&b, op);
}

static bool hoist_computations(kp_op *loop)
{
    bool changed = false;

    for (uint32_t i = 0; i < loop->region_count; i++) {
        KP_EACH_OP (op, loop->regions[i]) {
            if (is_hoistable_computation(op)) {
                hoist(op);
                changed = true;
            }
        }
    }
    return changed;
}

/* Making sure that the first region runs */

static bool is_guarded(const kp_op *loop)
{
    const kp_op *branch = loop->parent->owner;

    if (branch->kind != KP_OP_IF || loop->parent != branch->regions[0])
        return false;
    const kp_op *test = kp_defined_by(kp_operand(branch, 0), KP_OP_COMPARE);
    if (!test || (test->immediate != KP_SLT && test->immediate != KP_SGT))
        return false;
    uint32_t less = test->immediate == KP_SGT;
    return kp_operand(test, less) == kp_operand(loop, 0) &&
           kp_operand(test, 1 - less) == kp_operand(loop, 1);
}

static bool has_a_trip(const loop_state *loop)
{
    int64_t lower[2];
    int64_t upper[2];

    if (is_guarded(loop->op))
        return true;
    const kp_ranges *ranges = kp_step_ranges(loop->step, kp_op_function(loop->op));
    kp_range_signed(ranges, kp_operand(loop->op, 0), &lower[0], &lower[1]);
    kp_range_signed(ranges, kp_operand(loop->op, 1), &upper[0], &upper[1]);
    return lower[1] < upper[0];
}

static bool has_room_for_guard(const kp_op *loop)
{
    return kp_region_depth(loop->parent) + kp_region_height(loop->regions[0]) < KP_MAX_NESTING;
}

static void guard(kp_op *loop)
{
    kp_builder b = kp_before(loop);
    kp_value *runs = kp_build_compare(&b, KP_SLT, kp_operand(loop, 0), kp_operand(loop, 1));
    kp_op *branch = kp_build_when(&b, runs);

    kp_build_move(&b, loop);
    for (uint32_t i = 0; i < loop->result_count; i++) {
        kp_value_replace_uses(loop->results[i], kp_op_add_result(branch, loop->results[i]->type));
        kp_op_add_operand(branch->regions[0]->last, loop->results[i]);
        kp_op_add_operand(branch->regions[1]->last, kp_operand(loop, KP_FOR_BOUNDS + i));
    }
}

/* An access may be invalid where the loop does not run. A guard around barriers would cost more
 * than the accesses that it saves. */
static bool make_sure_it_runs(loop_state *loop)
{
    loop->surely_runs = loop->surely_runs || has_a_trip(loop);
    if (!loop->surely_runs && !loop->is_opaque && has_room_for_guard(loop->op)) {
        guard(loop->op);
        loop->surely_runs = true;
    }
    return loop->surely_runs;
}

/* Loads */

static bool note_access(kp_op *op, void *data)
{
    loop_state *loop = data;

    if (kp_clobbers_all_memory(op))
        loop->is_opaque = true;
    else if (kp_is_plain_access(op) && op->result_count > 0)
        KP_PUSH(loop->reads, kp_access_of(op));
    else if (kp_is_plain_access(op))
        KP_PUSH(loop->writes, kp_access_of(op));
    return false;
}

static bool reads_unchanging_memory(const loop_state *loop, kp_op *op)
{
    if (op->result_count == 0 || !kp_is_plain_access(op) || !has_invariant_operands(op))
        return false;

    kp_access read = kp_access_of(op);
    if (loop->is_opaque || kp_array_count(loop->writes) > MAX_WRITES)
        return kp_access_is_constant(&read);
    for (size_t i = 0; i < kp_array_count(loop->writes); i++) {
        if (kp_may_alias(&read, &loop->writes[i]))
            return false;
    }
    return true;
}

static bool hoist_loads(loop_state *loop)
{
    bool changed = false;

    KP_EACH_OP (op, loop->op->regions[0]) {
        if ((changed && is_hoistable_computation(op)) ||
            (reads_unchanging_memory(loop, op) && make_sure_it_runs(loop))) {
            hoist(op);
            changed = true;
        }
    }
    return changed;
}

/* Memory that becomes a carried value */

/* Whether `op` lies beside the store, and loads or stores just what that does. */
static bool has_place_of(const kp_op *op, const kp_op *store)
{
    if (op->parent != store->parent || (op->kind != KP_OP_LOAD && op->kind != KP_OP_STORE))
        return false;
    const kp_value *data = op->kind == KP_OP_LOAD ? op->results[0] : kp_operand(op, 0);
    return kp_operand(op, op->kind == KP_OP_STORE) == kp_operand(store, 1) &&
           data->type == kp_operand(store, 0)->type;
}

static bool any_interferes(const kp_access *accesses, const kp_access *store)
{
    for (size_t i = 0; i < kp_array_count(accesses); i++) {
        const kp_op *op = accesses[i].op;
        if (op->parent && !has_place_of(op, store->op) && kp_may_alias(&accesses[i], store))
            return true;
    }
    return false;
}

/* Passes `next` to the following trip, and returns it as the loop's result. */
static kp_value *pass_on(kp_op *loop, kp_value *next)
{
    kp_op_add_operand(loop->regions[0]->last, next);
    if (loop->kind == KP_OP_WHILE) {
        kp_region *body = loop->regions[1];
        kp_op_add_operand(body->last, kp_region_add_argument(body, next->type));
    }
    return kp_op_add_result(loop, next->type);
}

static void carry(kp_op *loop, kp_op *store)
{
    kp_value *pointer = kp_operand(store, 1);
    kp_type type = kp_operand(store, 0)->type;
    kp_builder b = kp_before(loop);

    b.location = store->location;
    kp_op_add_operand(loop, kp_build_load(&b, type, pointer, (uint32_t)store->immediate));
    kp_value *current = kp_region_add_argument(loop->regions[0], type);
    KP_EACH_OP (op, loop->regions[0]) {
        if (!has_place_of(op, store))
            continue;
        if (op->kind == KP_OP_LOAD) {
            kp_op_replace(op, current);
            continue;
        }
        current = kp_operand(op, 0);
        if (op != store)
            kp_op_erase(op);
    }
    kp_op_set_operand(store, 0, pass_on(loop, current));
    b = kp_after(loop);
    kp_build_move(&b, store);
}

static bool carry_locations(loop_state *loop)
{
    const kp_region *region = loop->op->regions[0];
    size_t count = kp_array_count(loop->writes);
    bool changed = false;

    if (loop->is_opaque || loop->op->kind == KP_OP_EACH_THREAD || count > MAX_WRITES)
        return false;
    for (size_t i = 0; i < count; i++) {
        const kp_access *write = &loop->writes[i];
        if (write->op->kind != KP_OP_STORE || write->op->parent != region ||
            !is_invariant(kp_operand(write->op, 1), region) ||
            any_interferes(loop->writes, write) || any_interferes(loop->reads, write) ||
            !make_sure_it_runs(loop))
            continue;
        carry(loop->op, write->op);
        changed = true;
    }
    return changed;
}

static bool visit(kp_op *op, void *step)
{
    loop_state loop = {.step = step, .op = op, .surely_runs = op->kind != KP_OP_FOR};

    if (op->kind != KP_OP_FOR && op->kind != KP_OP_WHILE && op->kind != KP_OP_EACH_THREAD)
        return false;
    bool changed = hoist_computations(op);
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], note_access, &loop);
    changed |= hoist_loads(&loop);
    changed |= carry_locations(&loop);
    kp_array_free(loop.reads);
    kp_array_free(loop.writes);
    return changed;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    return kp_changed_if(kp_region_walk(function->regions[0], visit, step));
}

const kp_pass kp_pass_licm = {
    .size = sizeof(kp_pass),
    .name = "licm",
    .summary = "Move invariant computations, loads and stores out of loops",
    .run_function = run,
};

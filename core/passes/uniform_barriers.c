/* Makes all threads of a block reach each barrier together. A branch around a barrier becomes a
 * predicate on the code between barriers, and a loop runs until no thread continues. A thread that
 * has returned thus stays, with its predicate off. Flow that is already uniform is left alone. */
#include "analysis/barriers.h"
#include "analysis/shapes.h"
#include "expand/loops.h"
#include "passes/passes.h"

typedef struct predicated_loop {
    kp_op *loop;
    kp_value *entered;   /* the predicate of the threads that enter */
    kp_value *test;      /* the loop's own condition */
    kp_value *continues; /* that, for the threads still in the loop */
    kp_value *any;
    uint32_t own_results;
} predicated_loop;

typedef struct converter {
    const kp_shapes *shapes;
    kp_map *holders;
    predicated_loop *loops;
    bool changed;
} converter;

static void convert_region(converter *c, kp_region *region, kp_value *predicate);

static kp_value *both(kp_builder *b, kp_value *predicate, kp_value *condition)
{
    return predicate ? kp_build_binary(b, KP_OP_AND, predicate, condition) : condition;
}

/* Makes a result of the guard for a value of its that is used after it. */
static void export_value(kp_op *guard, kp_value *value)
{
    kp_value *result = NULL;

    for (kp_use *use = value->uses, *next; use; use = next) {
        next = use->next;
        if (kp_op_contains(guard, use->op))
            continue;
        if (!result)
            result = kp_op_add_result(guard, value->type);
        kp_op_set_operand(use->op, kp_use_index(use), result);
    }
    if (!result)
        return;
    kp_builder b = kp_before(guard);
    kp_op_add_operand(guard->regions[0]->last, value);
    kp_op_add_operand(guard->regions[1]->last, kp_build_undefined(&b, value->type));
}

static void close_guard(kp_op *guard)
{
    if (!guard)
        return;
    KP_EACH_OP (op, guard->regions[0]) {
        for (uint32_t i = 0; i < op->result_count; i++)
            export_value(guard, op->results[i]);
    }
}

/* What needs no guard stays outside it, where it keeps its uniformity and its stride. */
static bool needs_guard(const kp_op *op, const kp_op *guard)
{
    if (op->kind != KP_OP_PRIVATE && (op->region_count || kp_op_effects(op)))
        return true;
    for (uint32_t i = 0; guard && i < op->operand_count; i++) {
        if (kp_value_region(kp_operand(op, i)) == guard->regions[0])
            return true;
    }
    return false;
}

static kp_op *guard_op(kp_op *op, kp_op *guard, kp_value *predicate)
{
    bool inside = needs_guard(op, guard);
    kp_builder b = kp_before(op);

    if (inside && !guard)
        guard = kp_build_when(&b, predicate);
    if (guard) {
        b = kp_before(inside ? guard->regions[0]->last : guard);
        kp_build_move(&b, op);
    }
    return guard;
}

static bool is_holder(kp_op *op, void *data)
{
    const converter *c = data;
    return kp_map_get(c->holders, op);
}

static void flatten_branch(converter *c, kp_op *branch, kp_value *predicate)
{
    kp_builder b = kp_before(branch);
    kp_value *condition = kp_operand(branch, 0);
    kp_value *taken[] = {both(&b, predicate, condition),
                         both(&b, predicate, kp_build_not(&b, condition))};

    /* Threads in an arm with no barrier may be about to return, and what they write first must be
     * there after the other arm's barrier. */
    int first = !kp_region_walk(branch->regions[1], is_holder, c);
    for (int i = 0; i < 2; i++) {
        int arm = i ^ first;
        convert_region(c, branch->regions[arm], taken[arm]);
        kp_build_splice(&b, branch->regions[arm]);
    }
    for (uint32_t i = 0; i < branch->result_count; i++)
        kp_value_replace_uses(branch->results[i],
                              kp_build_select(&b, condition,
                                              kp_operand(branch->regions[0]->last, i),
                                              kp_operand(branch->regions[1]->last, i)));
    kp_op_erase(branch);
}

/* Carries `next` from the test, through the body, and back to `argument` of the first region. */
static kp_value *carry(kp_op *loop, kp_value *next)
{
    kp_op_add_operand(loop->regions[0]->last, next);
    kp_op_add_operand(loop->regions[1]->last, kp_region_add_argument(loop->regions[1], next->type));
    return kp_op_add_result(loop, next->type);
}

static kp_value *add_carried(kp_op *loop, kp_value *initial)
{
    kp_op_add_operand(loop, initial);
    return kp_region_add_argument(loop->regions[0], initial->type);
}

/* The loop's own values run on unchecked after a thread has left, so that a uniform counter stays
 * uniform. Each thread's results are caught in further values. */
static void predicate_loop(converter *c, kp_op *loop, kp_value *predicate)
{
    kp_builder outside = kp_before(loop);
    predicated_loop record = {.loop = loop, .own_results = loop->result_count};
    kp_op *test = loop->regions[0]->last;

    record.entered = predicate ? predicate : kp_build_int(&outside, KP_I1, 1);
    kp_value *active = add_carried(loop, record.entered);
    convert_region(c, loop->regions[0], active);

    kp_builder b = kp_before(test);
    record.test = kp_operand(test, 0);
    record.continues = both(&b, active, record.test);
    record.any = kp_build_unary(&b, KP_OP_BARRIER_ANY, record.continues);
    kp_op_set_operand(test, 0, record.any);
    carry(loop, record.continues);
    for (uint32_t i = 0; i < record.own_results; i++) {
        kp_value *now = kp_operand(test, i + 1);
        kp_value *caught = add_carried(loop, kp_build_undefined(&outside, now->type));
        kp_value *result = carry(loop, kp_build_select(&b, active, now, caught));
        kp_value_replace_uses(loop->results[i], result);
    }
    convert_region(c, loop->regions[1], loop->regions[1]->arguments[record.own_results]);
    KP_PUSH(c->loops, record);
}

static void convert_holder(converter *c, kp_op *op, kp_value *predicate)
{
    if (!op->region_count) {
        kp_builder b = kp_before(op);
        if (op->kind != KP_OP_BARRIER)
            kp_op_set_operand(op, 0, both(&b, predicate, kp_operand(op, 0)));
        return;
    }
    if (!predicate && kp_control_is_uniform(c->shapes, op)) {
        for (uint32_t i = 0; i < op->region_count; i++)
            convert_region(c, op->regions[i], NULL);
        return;
    }
    c->changed = true;
    if (op->kind == KP_OP_IF)
        flatten_branch(c, op, predicate);
    else
        predicate_loop(c, op->kind == KP_OP_FOR ? kp_for_to_while(op) : op, predicate);
}

/* All threads run the region. Those with `predicate` set, or all if it is NULL, run it in earnest.
 */
static void convert_region(converter *c, kp_region *region, kp_value *predicate)
{
    kp_op *guard = NULL;

    KP_EACH_OP (op, region) {
        if (kp_map_get(c->holders, op) || op == region->last) {
            close_guard(guard);
            guard = NULL;
            if (op != region->last)
                convert_holder(c, op, predicate);
        } else if (predicate) {
            guard = guard_op(op, guard, predicate);
        }
    }
}

/* The threads that enter a loop with a uniform test all leave together, so one vote will do. */
static void vote_once(const predicated_loop *record)
{
    kp_op *loop = record->loop;
    kp_builder b = kp_before(loop);
    kp_value *any_entered = kp_build_unary(&b, KP_OP_BARRIER_ANY, record->entered);

    b = kp_before(record->any->op);
    kp_op_replace(record->any->op, both(&b, any_entered, kp_operand(record->continues->op, 1)));
    kp_value_replace_uses(kp_operand(record->continues->op, 0), record->entered);
    kp_value_replace_uses(loop->regions[1]->arguments[record->own_results], record->entered);
    for (uint32_t i = 0; i < record->own_results; i++)
        kp_value_replace_uses(loop->results[record->own_results + 1 + i], loop->results[i]);
}

static bool is_opaque_holder(kp_op *op, void *data)
{
    kp_op **found = data;
    bool is_known = op->kind == KP_OP_IF || op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;

    if (!*found && (op->kind == KP_OP_CALL ||
                    (op->region_count && !is_known && (kp_op_effects(op) & KP_EFFECT_BARRIER))))
        *found = op;
    return *found != NULL;
}

static kp_outcome make_barriers_uniform(kp_step *step, kp_op *function)
{
    kp_op *opaque = NULL;

    if (!kp_op_is_kernel(function))
        return KP_UNCHANGED;
    if (kp_region_walk(function->regions[0], is_opaque_holder, &opaque))
        return kp_step_refuse(step, opaque, "'%s' may hide a barrier; inline it first",
                              kp_op_name(opaque));

    converter c = {.shapes = &kp_step_uniformity(step, function)->shapes,
                   .holders = kp_find_barriers(function)};
    convert_region(&c, function->regions[0], NULL);
    if (c.loops) {
        kp_step_invalidate(step);
        const kp_uniformity *uniformity = kp_step_uniformity(step, function);
        for (size_t i = 0; i < kp_array_count(c.loops); i++) {
            if (kp_is_uniform(uniformity, c.loops[i].test))
                vote_once(&c.loops[i]);
        }
    }
    kp_array_free(c.loops);
    kp_map_free(c.holders);
    return kp_changed_if(c.changed);
}

const kp_pass kp_pass_uniform_barriers = {
    .size = sizeof(kp_pass),
    .name = "uniform-barriers",
    .summary = "Makes all threads of a block reach each barrier together",
    .run_function = make_barriers_uniform,
};

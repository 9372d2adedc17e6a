/* Gives loops back the shape that they had in the source. A graph yields only do-while loops, with
 * the body under an `if` on the loop's own condition. */
#include "flow/counter.h"
#include "ir/evaluate.h"
#include "passes/passes.h"

/* How many ops one question may look at. */
enum { FUEL = 256 };

static bool is_choice(const kp_value *value)
{
    return kp_defined_by(value, KP_OP_IF) ||
           (kp_defined_by(value, KP_OP_SELECT) && kp_operand(value->op, 0)->type == KP_I1);
}

/* What an if or a select gives when its condition has that truth. */
static kp_value *chosen(const kp_value *choice, bool truth)
{
    if (choice->op->kind == KP_OP_SELECT)
        return kp_operand(choice->op, truth ? 1 : 2);
    return kp_operand(choice->op->regions[truth ? 0 : 1]->last, choice->index);
}

static bool is_bit(const kp_value *value, bool truth)
{
    uint64_t bits;
    return kp_value_as_uint(value, &bits) && bits == truth;
}

/* 1 if two conditions always agree, -1 if they never do, and 0 if that is not known. */
static int agreement(const kp_value *x, const kp_value *y)
{
    if (x == y)
        return 1;
    if (kp_negated(x) == y || kp_negated(y) == x)
        return -1;

    const kp_op *first = x->op;
    const kp_op *second = y->op;
    if (!first || !second || first->kind != second->kind ||
        (first->kind != KP_OP_COMPARE && first->kind != KP_OP_FCOMPARE) ||
        kp_operand(first, 0) != kp_operand(second, 0) ||
        kp_operand(first, 1) != kp_operand(second, 1))
        return 0;
    if (first->immediate == second->immediate)
        return 1;
    return -(first->immediate == kp_predicate_inverse(first->kind, (uint32_t)second->immediate));
}

/* `value`, past the ifs and selects that `condition` with that truth decides. */
static kp_value *assuming(kp_value *value, const kp_value *condition, bool truth)
{
    while (is_choice(value)) {
        int sign = agreement(kp_operand(value->op, 0), condition);
        if (sign == 0)
            break;
        value = chosen(value, truth == (sign > 0));
    }
    return value;
}

/* Moving the body into the second region */

static bool uses_result_of(const kp_op *op, const kp_op *source)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (kp_operand(op, i)->op == source)
            return true;
    }
    return false;
}

/* The `if` on the loop's condition that ends the first region, and does nothing on the way out. */
static kp_op *find_body(const kp_op *loop)
{
    const kp_op *end = loop->regions[0]->last;
    kp_op *branch = end->previous;

    while (branch && kp_is_plain(branch))
        branch = branch->previous;
    if (!branch || branch->kind != KP_OP_IF)
        return NULL;
    for (const kp_op *op = branch->next; op != end; op = op->next) {
        if (uses_result_of(op, branch))
            return NULL;
    }

    int sign = agreement(kp_operand(branch, 0), kp_operand(end, 0));
    const kp_region *way_out = branch->regions[sign > 0];
    for (const kp_op *op = way_out->first; op != way_out->last; op = op->next) {
        if (!kp_is_plain(op) || op->operand_count > 0)
            return NULL;
    }
    return sign ? branch : NULL;
}

static bool forwards_a_choice(const kp_op *loop)
{
    const kp_op *end = loop->regions[0]->last;

    for (uint32_t i = 1; i < end->operand_count; i++) {
        kp_value *value = kp_operand(end, i);
        if (kp_defined_by(value, KP_OP_SELECT) &&
            assuming(value, kp_operand(end, 0), true) != value)
            return true;
    }
    return false;
}

/* Forwards a value of the first region once, and returns its position among the results. */
static uint32_t forward(kp_op *loop, kp_map *results, kp_value *value)
{
    kp_value *result = kp_map_get(results, value);

    if (!result) {
        kp_op_add_operand(loop->regions[0]->last, value);
        kp_region_add_argument(loop->regions[1], value->type);
        result = kp_op_add_result(loop, value->type);
        kp_map_set(results, value, result);
    }
    return result->index;
}

/* Whether the value is still in the first region, once a constant has been moved out. */
static bool needs_forwarding(kp_op *loop, kp_value *value)
{
    if (kp_value_region(value) != loop->regions[0])
        return false;
    if (!value->op || value->op->operand_count > 0 || !kp_is_plain(value->op))
        return true;
    kp_hoist_invariant(loop, value);
    return false;
}

typedef struct forwarding {
    kp_op *loop;
    kp_map *results;
} forwarding;

static bool forward_operands(kp_op *op, void *data)
{
    const forwarding *f = data;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!needs_forwarding(f->loop, kp_operand(op, i)))
            continue;
        uint32_t index = forward(f->loop, f->results, kp_operand(op, i));
        kp_op_set_operand(op, i, f->loop->regions[1]->arguments[index]);
    }
    return false;
}

/* Like assuming(), but it enters no `if` other than `branch`, whose arms are about to be moved. */
static kp_value *forwarded_if(kp_value *value, const kp_op *branch, kp_value *condition, bool truth)
{
    while (is_choice(value) && (value->op == branch || value->op->kind == KP_OP_SELECT)) {
        int sign = agreement(kp_operand(value->op, 0), condition);
        if (sign == 0)
            break;
        value = chosen(value, truth == (sign > 0));
    }
    return value;
}

typedef struct leaving {
    kp_value *result;
    kp_value *value;
} leaving;

static void separate_body(kp_op *loop, kp_op *branch)
{
    kp_region *body = loop->regions[1];
    kp_op *end = loop->regions[0]->last;
    kp_value *condition = kp_operand(end, 0);
    forwarding f = {loop, kp_map_create()};
    leaving *exits = NULL;

    for (uint32_t i = loop->result_count; i-- > 0;) {
        kp_value *value = kp_operand(end, i + 1);
        kp_value_replace_uses(body->arguments[i], forwarded_if(value, branch, condition, true));
        if (loop->results[i]->uses)
            KP_PUSH(exits,
                    (leaving){loop->results[i], forwarded_if(value, branch, condition, false)});
        kp_op_remove_operand(end, i + 1);
        kp_region_remove_argument(body, i);
        kp_op_remove_result(loop, i);
    }
    if (branch) {
        bool is_same = agreement(kp_operand(branch, 0), condition) > 0;
        kp_builder b = kp_at_start(body);
        kp_build_splice(&b, branch->regions[!is_same]);
        b = kp_before(branch);
        kp_build_splice(&b, branch->regions[is_same]);
        kp_op_erase(branch);
    }
    kp_region_walk(body, forward_operands, &f);
    for (size_t i = kp_array_count(exits); i-- > 0;) {
        kp_value *value = exits[i].value;
        if (needs_forwarding(loop, value))
            value = kp_op_result(loop, forward(loop, f.results, value));
        kp_value_replace_uses(exits[i].result, value);
    }
    kp_array_free(exits);
    kp_map_free(f.results);
}

/* Making counters plain */

/* 1 if `fact` being true makes `condition` true, -1 if it makes it false, and 0 if not known. */
static int implication(const kp_value *fact, const kp_value *condition, int *fuel)
{
    int sign = agreement(fact, condition);

    if (sign != 0 || --*fuel < 0)
        return sign;
    if (kp_defined_by(fact, KP_OP_AND)) {
        sign = implication(kp_operand(fact->op, 0), condition, fuel);
        return sign ? sign : implication(kp_operand(fact->op, 1), condition, fuel);
    }
    for (int truth = 0; truth < 2 && is_choice(fact); truth++) {
        if (!is_bit(chosen(fact, !truth), false))
            continue;
        sign = agreement(kp_operand(fact->op, 0), condition) * (truth ? 1 : -1);
        return sign ? sign : implication(chosen(fact, truth), condition, fuel);
    }
    return 0;
}

/* The sums that a counter may be in the next iteration. */
typedef struct recurrence {
    kp_op *loop;
    kp_value *counter;
    kp_op *sum;
    kp_value *step;
    uint32_t flags; /* that all the sums have */
    int fuel;
} recurrence;

static bool is_same_number(const kp_value *x, const kp_value *y)
{
    uint64_t first;
    uint64_t second;

    return x == y ||
           (kp_value_as_uint(x, &first) && kp_value_as_uint(y, &second) && first == second);
}

/* Whether `next` is the one sum wherever `goes_on` is true. */
static bool is_always_sum(recurrence *r, kp_value *next, kp_value *goes_on)
{
    next = kp_while_source(r->loop, next);
    if (kp_defined_by(next, KP_OP_UNDEFINED) || is_bit(goes_on, false))
        return true;
    if (--r->fuel < 0)
        return false;
    if (is_choice(next)) {
        kp_value *condition = kp_operand(next->op, 0);
        int sign = implication(goes_on, condition, &r->fuel);
        return (sign < 0 ||
                is_always_sum(r, chosen(next, true), assuming(goes_on, condition, true))) &&
               (sign > 0 ||
                is_always_sum(r, chosen(next, false), assuming(goes_on, condition, false)));
    }

    kp_value *step = kp_counter_step(r->loop, r->counter, next);
    if (!step || (r->sum && (r->sum->kind != next->op->kind || !is_same_number(r->step, step))))
        return false;
    r->sum = next->op;
    r->step = step;
    r->flags &= next->op->flags;
    return true;
}

/* After a `break`, the next value is chosen under a condition that threads may differ on, though
 * all that go on agree. The plain sum shows that they do. */
static bool make_counter_plain(kp_op *loop, kp_map *results, kp_value *counter)
{
    kp_region *body = loop->regions[1];
    kp_value *next = kp_while_next(loop, counter);
    recurrence r = {.loop = loop, .counter = counter, .flags = UINT32_MAX, .fuel = FUEL};

    if (!is_choice(next) || !is_always_sum(&r, next, kp_operand(loop->regions[0]->last, 0)) ||
        !r.sum)
        return false;

    kp_builder b = kp_before(body->last);
    b.location = r.sum->location;
    uint32_t index = forward(loop, results, counter);
    kp_value *sum =
        kp_build_binary(&b, r.sum->kind, body->arguments[index], kp_hoist_invariant(loop, r.step));
    sum->op->flags = r.flags;
    kp_op_set_operand(body->last, counter->index, sum);
    return true;
}

static bool collect_loop(kp_op *op, void *data)
{
    kp_op ***loops = data;

    if (op->kind == KP_OP_WHILE)
        KP_PUSH(*loops, op);
    return false;
}

/* Such memory ends with the region, so its users cannot leave. */
static bool has_own_memory(const kp_region *region)
{
    KP_EACH_OP (op, region) {
        if (op->kind == KP_OP_PRIVATE)
            return true;
    }
    return false;
}

static bool reshape(kp_op *loop)
{
    kp_op *branch = find_body(loop);
    bool changed = (branch || forwards_a_choice(loop)) && !has_own_memory(loop->regions[0]);

    if (changed)
        separate_body(loop, branch);

    kp_map *results = kp_map_create();
    for (uint32_t i = 0; i < loop->result_count; i++)
        kp_map_set(results, kp_operand(loop->regions[0]->last, i + 1), loop->results[i]);
    for (uint32_t i = 0; i < loop->operand_count; i++)
        changed |= make_counter_plain(loop, results, loop->regions[0]->arguments[i]);
    kp_map_free(results);
    return changed;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_op **loops = NULL;
    bool changed = false;

    kp_region_walk(function->regions[0], collect_loop, &loops);
    for (size_t i = 0; i < kp_array_count(loops); i++)
        changed |= reshape(loops[i]);
    if (changed)
        kp_step_invalidate(step);
    for (size_t i = 0; i < kp_array_count(loops); i++)
        changed |= kp_while_to_for(loops[i], kp_step_ranges(step, function));
    kp_array_free(loops);
    return kp_changed_if(changed);
}

const kp_pass kp_pass_recover_loops = {
    .size = sizeof(kp_pass),
    .name = "recover-loops",
    .summary = "Turns do-while shapes into while loops, and counted loops into scf.for",
    .run_function = run,
};

/* Unrolls innermost loops that load, whatever their count. A new scf.for in front takes the trips
 * in groups, as far as its counter cannot wrap, and the old loop takes what is left. */
#include "flow/counter.h"
#include "passes/passes.h"

enum { MOST_COPIES = 32, COSTLY_OPS = 12, FUNCTION_OPS = 8192 };

/* A loop that goes on at least while `counter < bound`. */
typedef struct counted {
    kp_op *loop;
    uint32_t counter; /* among the arguments of the first region */
    kp_value *bound;
    kp_value *step;
    bool is_unsigned;
} counted;

typedef struct unrolling {
    uint64_t copies;
    uint64_t tail;
    uint64_t limit;
    uint64_t budget;
} unrolling;

static bool has_plain_head(const kp_op *loop)
{
    for (const kp_op *op = loop->regions[0]->first; op->next; op = op->next) {
        if (!kp_is_plain(op))
            return false;
    }
    return true;
}

static bool read_while(kp_op *loop, counted *c)
{
    const kp_region *head = loop->regions[0];
    const kp_op *test = kp_defined_by(kp_operand(head->last, 0), KP_OP_COMPARE);

    if (!test || test->immediate <= KP_NE || !has_plain_head(loop))
        return false;
    uint64_t predicate = test->immediate;
    bool is_swapped =
        predicate == KP_SGT || predicate == KP_SGE || predicate == KP_UGT || predicate == KP_UGE;
    const kp_value *counter = kp_operand(test, is_swapped);
    kp_value *bound = kp_operand(test, !is_swapped);
    if (counter->op || counter->region != head || kp_type_bits(counter->type) < 32 ||
        !kp_is_invariant(loop, bound))
        return false;

    const kp_value *next = kp_while_next(loop, counter);
    kp_value *step = kp_defined_by(next, KP_OP_ADD) ? kp_counter_step(loop, counter, next) : NULL;
    *c = (counted){loop, counter->index, bound, step, predicate >= KP_ULT};
    return step != NULL;
}

static bool read_loop(kp_op *loop, counted *c)
{
    if (loop->kind == KP_OP_WHILE)
        return read_while(loop, c);
    *c = (counted){loop, 0, kp_operand(loop, 1), kp_operand(loop, 2), false};
    return kp_type_bits(c->step->type) >= 32;
}

/* The operand that gives argument `index` of the first region its first value. */
static uint32_t operand_for(const counted *c, uint32_t index)
{
    return c->loop->kind == KP_OP_FOR && index ? index + KP_FOR_BOUNDS - 1 : index;
}

/* Where groups of `copies` trips must stop: all of a group is below the bound, and the step after
 * it fits. If the step or the start rules groups out, the lowest number. */
static kp_value *build_stop(kp_builder *b, const counted *c, kp_value *start, kp_value *step,
                            uint64_t copies)
{
    kp_type type = step->type;
    uint64_t highest = kp_low_bits(kp_type_bits(type) - 1);
    kp_value *room = kp_build_binary(b, KP_OP_SUB, kp_build_int(b, type, highest), step);
    kp_value *top = kp_build_binary(b, c->is_unsigned ? KP_OP_UMIN : KP_OP_SMIN, c->bound, room);
    kp_value *span = kp_build_binary_int(b, KP_OP_MUL, step, copies - 1);
    kp_value *stop = kp_build_binary(b, KP_OP_SUB, top, span);
    kp_value *is_sound = kp_build_binary(b, KP_OP_AND, kp_build_compare(b, KP_EQ, step, c->step),
                                         kp_build_compare(b, KP_SLT, stop, top));

    if (c->is_unsigned)
        is_sound =
            kp_build_binary(b, KP_OP_AND, is_sound, kp_build_compare_int(b, KP_SGE, start, 0));
    return kp_build_select(b, is_sound, stop, kp_build_int(b, type, highest + 1));
}

/* Copies one trip, and turns `values` from the first region's arguments into the next trip's. */
static void copy_trip(kp_builder *b, const counted *c, kp_value **values)
{
    kp_map *copies = kp_map_create();
    uint32_t is_for = c->loop->kind == KP_OP_FOR;

    for (uint32_t i = 0; i < c->loop->region_count; i++) {
        const kp_region *region = c->loop->regions[i];
        uint32_t skipped = region->last->kind == KP_OP_CONDITION;
        for (uint32_t j = 0; j < region->argument_count; j++)
            kp_map_set(copies, region->arguments[j], values[j]);
        for (const kp_op *op = region->first; op->next; op = op->next)
            kp_build_clone(b, op, copies);
        for (uint32_t j = skipped; j < region->last->operand_count; j++) {
            kp_value *copy = kp_map_get(copies, kp_operand(region->last, j));
            values[j + is_for - skipped] = copy ? copy : kp_operand(region->last, j);
        }
    }
    kp_map_free(copies);
}

/* With constant bounds the old loop's start is one too, and often leaves it no trip. */
static kp_value *known_end(kp_builder *b, const counted *c, const kp_value *start, uint64_t copies)
{
    int64_t first;
    int64_t bound;
    int64_t step;

    if (!kp_value_as_int(start, &first) || !kp_value_as_int(c->bound, &bound) ||
        !kp_value_as_int(c->step, &step) || first < 0 || bound < first || step <= 0 ||
        bound > INT32_MAX / 2 || step > INT32_MAX / (2 * MOST_COPIES))
        return NULL;
    int64_t groups = (bound - first + step - 1) / step / (int64_t)copies;
    return kp_build_int(b, start->type, (uint64_t)(first + groups * (int64_t)copies * step));
}

static void add_groups(const counted *c, uint64_t copies)
{
    kp_builder b = kp_before(c->loop);
    uint32_t count = c->loop->regions[0]->argument_count;
    kp_value **values = kp_allocate(count + c->loop->result_count, sizeof(kp_value *));
    kp_type type = c->step->type;

    for (uint32_t i = 0; i < count; i++)
        values[i] = kp_operand(c->loop, operand_for(c, i));
    /* Clamping changes nothing where groups run, and shows later passes the ranges. */
    kp_value *start = values[c->counter];
    kp_value *step = kp_build_binary_int(&b, KP_OP_SMAX, c->step, 1);
    step = kp_build_binary_int(&b, KP_OP_SMIN, step, kp_low_bits(kp_type_bits(type) - 1) / copies);
    kp_value *stop = build_stop(&b, c, start, step, copies);
    kp_value *end = known_end(&b, c, start, copies);
    kp_op *groups =
        kp_build_for(&b, c->is_unsigned ? kp_build_binary_int(&b, KP_OP_SMAX, start, 0) : start,
                     stop, kp_build_binary_int(&b, KP_OP_MUL, step, copies), count, values);
    groups->flags = KP_FLAG_NO_SIGNED_WRAP;
    kp_attribute_set_unit(&groups->attributes, "kp.unrolled");

    kp_value *counter = groups->regions[0]->arguments[0];
    b = kp_at_end(groups->regions[0]);
    for (uint32_t i = 0; i < count; i++)
        values[i] = groups->regions[0]->arguments[i + 1];
    for (uint64_t copy = 0; copy < copies; copy++) {
        values[c->counter] = counter;
        copy_trip(&b, c, values);
        counter = kp_build_binary(&b, KP_OP_ADD, counter, step);
        counter->op->flags = KP_FLAG_NO_SIGNED_WRAP;
    }
    values[c->counter] = counter;
    kp_build_yield(&b, count, values);
    for (uint32_t i = 0; i < count; i++)
        kp_op_set_operand(c->loop, operand_for(c, i),
                          end && i == c->counter ? end : groups->results[i]);
    kp_free((void *)values);
}

/* Deciding */

typedef struct weight {
    uint64_t ops;
    bool loads;
    bool is_barred;
} weight;

static bool weigh(kp_op *op, void *data)
{
    weight *w = data;

    if (op->kind != KP_OP_CONSTANT && !kp_has_trait(op, KP_TRAIT_TERMINATOR))
        w->ops += kp_has_trait(op, KP_TRAIT_COSTLY) ? COSTLY_OPS : 1;
    w->loads |= op->kind == KP_OP_LOAD;
    w->is_barred |= op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE || op->kind == KP_OP_PRIVATE ||
                    kp_has_trait(op, KP_EFFECT_BARRIER);
    return false;
}

static bool visit(kp_op *op, void *data)
{
    unrolling *u = data;
    weight w = {0};
    counted c;

    if ((op->kind != KP_OP_FOR && op->kind != KP_OP_WHILE) || !read_loop(op, &c) ||
        kp_op_is_cold(op))
        return false;
    for (uint32_t i = 0; i < op->region_count; i++)
        kp_region_walk(op->regions[i], weigh, &w);

    uint64_t copies = u->copies;
    while (copies > 1 && (copies * w.ops > u->limit || copies * w.ops > u->budget))
        copies /= 2;
    if (copies < 2 || !w.loads || w.is_barred)
        return false;
    u->budget -= copies * w.ops;
    if (op->kind == KP_OP_WHILE) {
        c.bound = kp_hoist_invariant(op, c.bound);
        c.step = kp_hoist_invariant(op, c.step);
    }
    /* A driver would unroll the loops again, though the last two have few trips. */
    kp_attribute_set_unit(&op->attributes, "kp.unrolled");
    add_groups(&c, copies);
    if (u->tail > 1 && u->tail < copies)
        add_groups(&c, u->tail);
    return true;
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    unrolling u = {kp_step_number(step, "copies"), kp_step_number(step, "tail"),
                   kp_step_number(step, "limit"), FUNCTION_OPS};

    if (u.copies > MOST_COPIES)
        return kp_step_refuse(step, function, "copies must be at most %d", MOST_COPIES);
    return kp_changed_if(kp_region_walk(function->regions[0], visit, &u));
}

const kp_pass kp_pass_unroll_partly = {
    .size = sizeof(kp_pass),
    .name = "unroll-partly",
    .summary = "Take the trips of loops that load in groups of `copies`, then of `tail`",
    .run_function = run,
    .options = (const char *const[]){"copies=8", "tail=2", "limit=320", NULL},
};

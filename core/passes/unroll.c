/* Fully unrolls loops whose trips can be counted now: tiny ones, and those that stand between a
 * private array and constant indices. Run `fold` afterwards. */
#include "passes/unroll.h"

#include "flow/counter.h"
#include "passes/passes.h"

enum {
    MOST_TRIPS = 256,
    LARGEST_ARRAY_BYTES = 1024, /* more would not stay in registers anyway */
    ARRAY_NEST_OPS = 16384,
    NEST_FACTOR = 4,      /* a nest of loops may grow to this many times the limit of one */
    LIBRARY_OPS = 64,     /* what a math function counts as, in a loop over an array */
    FUNCTION_OPS = 32768, /* a function may gain this much, and GROWTH times its size */
    GROWTH = 16,
    DEEPEST_EXPRESSION = 64,
    FUEL = 4096,
};

/* While the pass runs, this immediate marks a loop over an array. Copies inherit it. */
enum { INDEXES_ARRAY = 1 };

typedef struct unrolling {
    uint64_t limit;
    bool takes_barriers;
    uint64_t function_budget;
    uint64_t nest_budget;
    bool changed;
} unrolling;

static bool is_loop(const kp_op *op)
{
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static bool is_evaluable(const kp_op *op)
{
    return kp_op_table[op->kind].evaluate && op->operand_count <= 3 && op->result_count == 1 &&
           !kp_type_lanes(op->results[0]->type) && !kp_op_effects(op);
}

static bool is_library_math(const kp_op *op)
{
    return (op->kind >= KP_OP_FREM && op->kind <= KP_OP_ERFC) || op->kind == KP_OP_CALL;
}

/* Which values will be constants once some loops are unrolled */

typedef struct forecast {
    kp_map *seen;
    kp_op **loops; /* those that must be unrolled for it */
} forecast;

static bool will_be_constant(forecast *f, kp_value *value, int depth);

static bool will_be_counted(forecast *f, kp_op *loop, int depth)
{
    if (kp_map_get(f->seen, loop))
        return true;
    kp_map_set(f->seen, loop, loop);
    KP_PUSH(f->loops, loop);
    if (loop->kind == KP_OP_WHILE)
        return will_be_constant(f, kp_operand(loop->regions[0]->last, 0), depth);
    for (uint32_t i = 0; i < 3; i++) {
        if (!will_be_constant(f, kp_operand(loop, i), depth))
            return false;
    }
    return true;
}

static bool will_carry_constant(forecast *f, kp_op *loop, const kp_value *value, int depth)
{
    const kp_op *yield = loop->regions[loop->region_count - 1]->last;
    uint32_t index = value->index;

    if (!will_be_counted(f, loop, depth))
        return false;
    if (loop->kind == KP_OP_WHILE && value->region != loop->regions[0])
        return will_be_constant(f, kp_operand(loop->regions[0]->last, index + 1), depth);
    if (loop->kind == KP_OP_FOR && value->region && index-- == 0)
        return true;
    return will_be_constant(f, kp_operand(loop, loop->kind == KP_OP_FOR ? index + 3 : index),
                            depth) &&
           will_be_constant(f, kp_operand(yield, index), depth);
}

static bool will_be_constant(forecast *f, kp_value *value, int depth)
{
    kp_op *op = value->op ? value->op : value->region->owner;

    if (op->kind == KP_OP_CONSTANT || op->kind == KP_OP_UNDEFINED || kp_map_get(f->seen, value))
        return true;
    if (++depth > DEEPEST_EXPRESSION)
        return false;
    kp_map_set(f->seen, value, value);
    if (is_loop(op))
        return will_carry_constant(f, op, value, depth);
    if (op->kind != KP_OP_IF && !is_evaluable(op))
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!will_be_constant(f, kp_operand(op, i), depth))
            return false;
    }
    for (uint32_t i = 0; i < op->region_count; i++) {
        if (!will_be_constant(f, kp_operand(op->regions[i]->last, value->index), depth))
            return false;
    }
    return true;
}

static bool will_have_constant_offsets(forecast *f, const kp_value *pointer, int depth)
{
    for (const kp_use *use = pointer->uses; use; use = use->next) {
        kp_op *op = use->op;
        if (op->kind == KP_OP_LOAD || (op->kind == KP_OP_STORE && kp_use_index(use) == 1)) {
            if (op->flags & KP_FLAG_VOLATILE)
                return false;
            continue;
        }
        bool is_constant = op->kind == KP_OP_SPACE_CAST ||
                           (op->kind == KP_OP_ADDRESS && will_be_constant(f, kp_operand(op, 1), 0));
        if (!is_constant || depth > DEEPEST_EXPRESSION ||
            !will_have_constant_offsets(f, op->results[0], depth + 1))
            return false;
    }
    return true;
}

static void free_forecast(forecast *f)
{
    kp_map_free(f->seen);
    kp_array_free(f->loops);
}

static bool is_barred(const unrolling *u, const kp_op *loop)
{
    return !u->takes_barriers && (kp_op_effects(loop) & KP_EFFECT_BARRIER);
}

static bool mark_array_loops(kp_op *op, void *data)
{
    if (op->kind != KP_OP_PRIVATE || op->immediate > LARGEST_ARRAY_BYTES)
        return false;

    forecast f = {kp_map_create(), NULL};
    bool is_promotable = will_have_constant_offsets(&f, op->results[0], 0);
    for (size_t i = 0; i < kp_array_count(f.loops) && is_promotable; i++)
        is_promotable = f.loops[i]->immediate == INDEXES_ARRAY || !is_barred(data, f.loops[i]);
    for (size_t i = 0; i < kp_array_count(f.loops) && is_promotable; i++)
        f.loops[i]->immediate = INDEXES_ARRAY;
    free_forecast(&f);
    return false;
}

static bool clear_mark(kp_op *op, void *data)
{
    (void)data;
    if (is_loop(op))
        op->immediate = 0;
    return false;
}

/* Counting trips */

typedef struct number {
    bool is_known;
    uint64_t bits;
} number;

typedef struct evaluation {
    const kp_op *loop; /* an scf.while whose first region has `arguments`; or NULL */
    const number *arguments;
    int fuel;
} evaluation;

static number evaluate(evaluation *e, kp_value *value, int depth)
{
    number result = {0};
    uint64_t operands[3];

    if (e->loop)
        value = kp_while_source(e->loop, value);
    if (e->loop && value->region == e->loop->regions[0])
        return e->arguments[value->index];

    const kp_op *op = value->op;
    if (!op || ++depth > DEEPEST_EXPRESSION || --e->fuel < 0)
        return result;
    if (op->kind == KP_OP_CONSTANT)
        return (number){true, op->immediate};
    if (op->kind == KP_OP_IF) {
        number truth = evaluate(e, kp_operand(op, 0), depth);
        const kp_op *yield = op->regions[truth.bits ? 0 : 1]->last;
        return truth.is_known ? evaluate(e, kp_operand(yield, value->index), depth) : result;
    }
    if (!is_evaluable(op))
        return result;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        number operand = evaluate(e, kp_operand(op, i), depth);
        /* A device may round a float in its own way, and so count other trips. */
        if (!operand.is_known || kp_type_is_float(kp_operand(op, i)->type))
            return result;
        operands[i] = operand.bits;
    }
    result.is_known = kp_op_evaluate(op, operands, &result.bits);
    return result;
}

static number evaluate_in(const kp_op *loop, const number *arguments, kp_value *value)
{
    return evaluate(&(evaluation){loop, arguments, FUEL}, value, 0);
}

/* The arguments of the loop's first region each time that it runs, one row after another. */
typedef struct schedule {
    number *rows;
    uint32_t width;
    size_t trips;
} schedule;

static bool count_for(const kp_op *loop, size_t most, schedule *s)
{
    uint32_t bits = kp_type_bits(kp_operand(loop, 0)->type);
    int64_t bounds[3];

    for (uint32_t i = 0; i < 3; i++) {
        number bound = evaluate_in(NULL, NULL, kp_operand(loop, i));
        if (!bound.is_known)
            return false;
        bounds[i] = kp_sign_extend(bound.bits, bits);
    }
    s->width = 1;
    for (int64_t counter = bounds[0]; counter < bounds[1];) {
        if (s->trips++ == most || bounds[2] <= 0)
            return false;
        KP_PUSH(s->rows, (number){true, (uint64_t)counter});
        if (__builtin_add_overflow(counter, bounds[2], &counter))
            break;
    }
    return true;
}

static bool count_while(const kp_op *loop, size_t most, schedule *s)
{
    const kp_region *head = loop->regions[0];

    s->width = head->argument_count;
    for (uint32_t i = 0; i < s->width; i++)
        KP_PUSH(s->rows, evaluate_in(NULL, NULL, kp_operand(loop, i)));
    if (!s->rows)
        KP_PUSH(s->rows, (number){0});
    for (;; s->trips++) {
        size_t row = s->trips * s->width;
        number goes_on = evaluate_in(loop, s->rows + row, kp_operand(head->last, 0));
        if (!goes_on.is_known || !goes_on.bits || s->trips == most)
            return goes_on.is_known && !goes_on.bits;
        for (uint32_t i = 0; i < s->width; i++)
            KP_PUSH(s->rows,
                    evaluate_in(loop, s->rows + row, kp_while_next(loop, head->arguments[i])));
    }
}

/* Copying */

/* Copies a region to the cursor, and turns `values` from its arguments into what it hands on. */
static void copy_region(kp_builder *b, const kp_region *region, kp_map *copies, kp_value **values)
{
    const kp_op *end = region->last;
    uint32_t skipped = end->kind == KP_OP_CONDITION;

    for (uint32_t i = 0; i < region->argument_count; i++)
        kp_map_set(copies, region->arguments[i], values[i]);
    for (const kp_op *op = region->first; op != end; op = op->next)
        kp_build_clone(b, op, copies);
    values += region->owner->kind == KP_OP_FOR;
    for (uint32_t i = skipped; i < end->operand_count; i++) {
        kp_value *copy = kp_map_get(copies, kp_operand(end, i));
        values[i - skipped] = copy ? copy : kp_operand(end, i);
    }
}

static void expand(kp_op *loop, const schedule *s)
{
    kp_builder b = kp_before(loop);
    kp_map *copies = kp_map_create();
    const kp_region *head = loop->regions[0];
    uint32_t is_for = loop->kind == KP_OP_FOR;
    kp_value **values = kp_allocate(head->argument_count + loop->result_count, sizeof(kp_value *));

    for (uint32_t i = is_for; i < head->argument_count; i++)
        values[i] = kp_operand(loop, i + 2 * is_for);
    for (size_t trip = 0; trip < s->trips + !is_for; trip++) {
        for (uint32_t i = 0; i < s->width; i++) {
            number known = s->rows[trip * s->width + i];
            kp_type type = head->arguments[i]->type;
            if (known.is_known && kp_type_is_int(type))
                values[i] = kp_build_int(&b, type, known.bits);
        }
        copy_region(&b, head, copies, values);
        if (!is_for && trip < s->trips)
            copy_region(&b, loop->regions[1], copies, values);
    }
    for (uint32_t i = 0; i < loop->result_count; i++)
        kp_value_replace_uses(loop->results[i], values[i + is_for]);
    kp_op_erase(loop);
    kp_map_free(copies);
    kp_free(values);
}

bool kp_unroll_while(kp_op *loop, size_t most_trips)
{
    schedule s = {0};
    bool is_counted = count_while(loop, most_trips, &s);

    if (is_counted)
        expand(loop, &s);
    kp_array_free(s.rows);
    return is_counted;
}

/* Deciding */

typedef struct weight {
    uint64_t ops;
    uint64_t library_ops;
    bool has_memory;
    bool keeps_a_loop;
} weight;

static bool weigh(kp_op *op, void *data)
{
    weight *w = data;

    w->ops += op->kind != KP_OP_CONSTANT && !kp_has_trait(op, KP_TRAIT_TERMINATOR);
    w->library_ops += is_library_math(op);
    w->keeps_a_loop |= op->kind == KP_OP_EACH_THREAD;
    w->has_memory |= op->kind == KP_OP_PRIVATE;
    if (is_loop(op) && !w->keeps_a_loop) {
        forecast f = {kp_map_create(), NULL};
        w->keeps_a_loop = !will_be_counted(&f, op, 0);
        free_forecast(&f);
    }
    return false;
}

static uint64_t smaller(uint64_t x, uint64_t y)
{
    return x < y ? x : y;
}

static bool try_unroll(unrolling *u, kp_op *loop, bool starts_nest)
{
    weight w = {.ops = 1};
    schedule s = {0};
    bool indexes_array = loop->immediate == INDEXES_ARRAY;

    if (is_barred(u, loop))
        return false;
    for (uint32_t i = 0; i < loop->region_count; i++)
        kp_region_walk(loop->regions[i], weigh, &w);
    if (starts_nest)
        u->nest_budget =
            indexes_array ? ARRAY_NEST_OPS : NEST_FACTOR * smaller(u->limit, UINT32_MAX);

    uint64_t cost = w.ops + LIBRARY_OPS * w.library_ops;
    uint64_t budget = smaller(u->function_budget, u->nest_budget);
    if (!indexes_array)
        budget = w.library_ops || w.keeps_a_loop || w.has_memory ? 0 : smaller(budget, u->limit);

    /* One trip of a counted loop is no copy. */
    size_t most = smaller(budget / cost, MOST_TRIPS);
    bool is_counted = loop->kind == KP_OP_FOR ? count_for(loop, most ? most : 1, &s)
                                              : count_while(loop, most, &s);
    if (is_counted) {
        uint64_t growth = s.trips > 1 ? (s.trips - 1) * cost : 0;
        u->function_budget -= growth;
        u->nest_budget -= growth;
        u->changed = true;
        expand(loop, &s);
    }
    kp_array_free(s.rows);
    return is_counted;
}

/* Inner loops go first, so that an outer loop is weighed as it would be copied. Those that are left
 * get another try in each copy, where their bounds may be known. */
static void unroll_between(unrolling *u, kp_op *first, const kp_op *stop, bool is_copy)
{
    for (kp_op *op = first, *next; op != stop; op = next) {
        kp_region *region = op->parent;
        kp_op *previous = op->previous;

        next = op->next;
        for (uint32_t i = 0; i < op->region_count; i++)
            unroll_between(u, op->regions[i]->first, NULL, is_copy);
        if (is_loop(op) && try_unroll(u, op, !is_copy))
            unroll_between(u, previous ? previous->next : region->first, next, true);
    }
}

static kp_outcome run(kp_step *step, kp_op *function)
{
    kp_region *body = function->regions[0];
    unrolling u = {
        .limit = kp_step_number(step, "limit"),
        .takes_barriers = kp_step_number(step, "barriers") != 0,
        .function_budget = FUNCTION_OPS + GROWTH * kp_region_size(body),
    };

    if (u.limit == 0)
        return KP_UNCHANGED;
    kp_region_walk(body, mark_array_loops, &u);
    unroll_between(&u, body->first, NULL, false);
    kp_region_walk(body, clear_mark, NULL);
    return kp_changed_if(u.changed);
}

const kp_pass kp_pass_unroll = {
    .size = sizeof(kp_pass),
    .name = "unroll",
    .summary =
        "Fully unrolls loops that come to at most `limit` ops, or that index a private array",
    .run_function = run,
    .options = (const char *const[]){"limit=200", "barriers=0", NULL},
};

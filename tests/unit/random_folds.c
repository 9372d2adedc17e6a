/* Runs random functions before and after the simplifying passes, and checks their ranges.
 * Arguments: the number of functions, and the first seed. */
#include "analysis/facts.h"
#include "random_program.h"

#include "../tap.h"

#include <kernpipe/pipeline.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INPUTS = 12, MAX_OPERANDS = 16, DEFAULT_PROGRAMS = 3000 };

typedef struct datum {
    uint64_t lanes[RANDOM_LANES];
    bool is_arbitrary; /* the IR allows any value here */
} datum;

typedef struct cell {
    uint64_t address;
    datum contents;
} cell;

typedef struct machine {
    datum *values;
    cell *memory;
    const kp_ranges *ranges;
    uint64_t noise;
    bool is_arbitrary; /* control or an address was */
    bool breaks_facts;
} machine;

static struct {
    unsigned long compared;
    unsigned long wrong_facts;
    unsigned long wrong_results;
    unsigned long invalid;
} totals;

static uint32_t lanes_of(kp_type type)
{
    return kp_type_lanes(type) ? kp_type_lanes(type) : 1;
}

static datum operand(const machine *m, const kp_op *op, uint32_t index)
{
    return m->values[kp_operand(op, index)->id];
}

static uint64_t decisive(machine *m, const kp_op *op, uint32_t index)
{
    m->is_arbitrary |= operand(m, op, index).is_arbitrary;
    return operand(m, op, index).lanes[0];
}

static bool meets_facts(const kp_ranges *ranges, const kp_value *value, uint64_t bits)
{
    int64_t number = kp_sign_extend(bits, kp_type_bits(value->type));
    int64_t least;
    int64_t most;
    uint64_t low;
    uint64_t high;

    kp_range_signed(ranges, value, &least, &most);
    kp_range_unsigned(ranges, value, &low, &high);
    return number >= least && number <= most && bits >= low && bits <= high &&
           !(bits & kp_known_zeros(ranges, value)) && !(~bits & kp_known_ones(ranges, value));
}

static void define(machine *m, const kp_value *value, datum contents)
{
    m->values[value->id] = contents;
    if (!m->ranges || m->is_arbitrary || contents.is_arbitrary || !kp_type_is_int(value->type))
        return;
    for (uint32_t lane = 0; lane < lanes_of(value->type); lane++)
        m->breaks_facts |= !meets_facts(m->ranges, value, contents.lanes[lane]);
}

static bool wraps(const kp_op *op, kp_wide x, kp_wide y, kp_interval limits)
{
    kp_wide exact = op->kind == KP_OP_SUB ? x - y : x + y;

    if (op->kind == KP_OP_SHL)
        y = (kp_wide)1 << (int)y;
    if ((op->kind == KP_OP_MUL || op->kind == KP_OP_SHL) && __builtin_mul_overflow(x, y, &exact))
        return true;
    return exact < limits.low || exact > limits.high;
}

static bool gives_any_value(const kp_op *op, const uint64_t *x)
{
    kp_type type = op->results[0]->type;
    uint32_t bits = kp_type_bits(type);
    int64_t left = kp_sign_extend(x[0], bits);
    int64_t right = kp_sign_extend(x[1], bits);
    bool divides_signed = op->kind == KP_OP_SDIV || op->kind == KP_OP_SREM;

    if ((divides_signed || op->kind == KP_OP_UDIV || op->kind == KP_OP_UREM) && x[1] == 0)
        return true;
    if (divides_signed)
        return right == -1 && left == kp_signed_limits(bits).low;
    if ((op->kind == KP_OP_SHL || op->kind == KP_OP_SSHR || op->kind == KP_OP_USHR) && x[1] >= bits)
        return true;
    if (op->kind == KP_OP_COPYSIGN)
        return isnan(kp_float_from_bits(type, x[1])) && !isnan(kp_float_from_bits(type, x[0]));
    return ((op->flags & KP_FLAG_NO_SIGNED_WRAP) &&
            wraps(op, left, right, kp_signed_limits(bits))) ||
           ((op->flags & KP_FLAG_NO_UNSIGNED_WRAP) &&
            wraps(op, x[0], x[1], kp_unsigned_limits(bits)));
}

static uint64_t lane_of(const machine *m, const kp_op *op, uint32_t index, uint64_t lane)
{
    return operand(m, op, index).lanes[lane % lanes_of(kp_operand(op, index)->type)];
}

static uint64_t move_lane(const machine *m, const kp_op *op, uint32_t lane)
{
    uint64_t from;

    switch (op->kind) {
    case KP_OP_CONSTANT:
        return op->immediate;
    case KP_OP_BROADCAST:
        return lane_of(m, op, 0, 0);
    case KP_OP_FROM_ELEMENTS:
        return lane_of(m, op, lane, 0);
    case KP_OP_EXTRACT:
        return lane_of(m, op, 0, lane_of(m, op, 1, 0));
    case KP_OP_INSERT:
        return lane_of(m, op, lane_of(m, op, 2, 0) == lane, lane);
    case KP_OP_REARRANGE:
        from = (uint64_t)kp_attribute_ints(&op->attributes, "mask", NULL)[lane];
        return lane_of(m, op, from >= RANDOM_LANES, from);
    default:
        abort();
    }
}

/* Where any value is allowed the result is noise, so a flag that a pass made up shows. */
static datum compute(machine *m, const kp_op *op)
{
    datum result = {0};

    for (uint32_t i = 0; i < op->operand_count; i++)
        result.is_arbitrary |= operand(m, op, i).is_arbitrary;
    if (op->kind == KP_OP_SELECT && !kp_type_lanes(kp_operand(op, 0)->type))
        result.is_arbitrary = operand(m, op, 0).is_arbitrary ||
                              operand(m, op, 2 - (uint32_t)lane_of(m, op, 0, 0)).is_arbitrary;
    for (uint32_t lane = 0; lane < lanes_of(op->results[0]->type); lane++) {
        uint64_t x[RANDOM_LANES] = {0};
        for (uint32_t i = 0; i < op->operand_count; i++)
            x[i] = lane_of(m, op, i, lane);
        if (!kp_op_evaluate(op, x, &result.lanes[lane])) {
            result.lanes[lane] = move_lane(m, op, lane);
        } else if (gives_any_value(op, x)) {
            result.lanes[lane] =
                random_next(&m->noise) & kp_low_bits(kp_type_bits(op->results[0]->type));
            result.is_arbitrary = true;
        }
    }
    return result;
}

static datum *memory_at(machine *m, uint64_t address)
{
    size_t count = kp_array_count(m->memory);
    uint64_t seed = address;

    for (size_t i = 0; i < count; i++) {
        if (m->memory[i].address == address)
            return &m->memory[i].contents;
    }
    KP_PUSH(m->memory, (cell){address, {{random_bits(&seed, KP_I32)}, false}});
    return &m->memory[count].contents;
}

/* Copies the last `count` operands of an op, all at once. */
static void pass(machine *m, const kp_op *from, kp_value *const *to, uint32_t count)
{
    datum passed[MAX_OPERANDS];

    for (uint32_t i = 0; i < count; i++)
        passed[i] = operand(m, from, from->operand_count - count + i);
    for (uint32_t i = 0; i < count; i++)
        define(m, to[i], passed[i]);
}

static const kp_op *run_region(machine *m, const kp_region *region);

static void run_for(machine *m, const kp_op *loop)
{
    const kp_region *body = loop->regions[0];
    const kp_op *from = loop;
    int64_t upper = (int32_t)decisive(m, loop, 1);
    int64_t step = (int32_t)decisive(m, loop, 2);
    int trips = 0;

    /* Only arbitrary bounds give many trips. */
    for (int64_t i = (int32_t)decisive(m, loop, 0); i < upper && trips++ < 10; i += step) {
        pass(m, from, body->arguments + 1, loop->result_count);
        define(m, body->arguments[0], (datum){{(uint32_t)i}, false});
        from = run_region(m, body);
    }
    pass(m, from, loop->results, loop->result_count);
}

static void run_while(machine *m, const kp_op *loop)
{
    const kp_op *from = loop;

    for (int trips = 0; trips < 10; trips++) {
        pass(m, from, loop->regions[0]->arguments, loop->operand_count);
        from = run_region(m, loop->regions[0]);
        if (!decisive(m, from, 0))
            break;
        pass(m, from, loop->regions[1]->arguments, loop->result_count);
        from = run_region(m, loop->regions[1]);
    }
    pass(m, loop->regions[0]->last, loop->results, loop->result_count);
}

/* Returns the terminator. */
static const kp_op *run_region(machine *m, const kp_region *region)
{
    for (const kp_op *op = region->first; op->next; op = op->next) {
        if (op->kind == KP_OP_IF)
            pass(m, run_region(m, op->regions[!decisive(m, op, 0)]), op->results, op->result_count);
        else if (op->kind == KP_OP_FOR)
            run_for(m, op);
        else if (op->kind == KP_OP_WHILE)
            run_while(m, op);
        else if (op->kind == KP_OP_LOAD)
            define(m, op->results[0], *memory_at(m, decisive(m, op, 0)));
        else if (op->kind == KP_OP_STORE)
            *memory_at(m, decisive(m, op, 1)) = operand(m, op, 0);
        else
            define(m, op->results[0], compute(m, op));
    }
    return region->last;
}

/* The pointers that may alias are at most one element apart. */
static machine run(const kp_ir *ir, const kp_ranges *ranges, uint64_t seed)
{
    const kp_region *body = ir->body.first->regions[0];
    machine m = {.values = kp_allocate(ir->value_limit, sizeof(datum)), .ranges = ranges};

    for (uint32_t i = 0; i < body->argument_count; i++) {
        const kp_value *parameter = body->arguments[i];
        uint64_t bits = random_bits(&seed, parameter->type);
        if (kp_type_is_pointer(parameter->type))
            bits = parameter->attributes.first ? UINT64_C(0x5a3c96e1d2b47800) : 4 * (bits & 1);
        define(&m, parameter, (datum){{bits}, false});
    }
    run_region(&m, body);
    return m;
}

static bool allows(kp_type type, datum expected, datum actual)
{
    if (expected.is_arbitrary)
        return true;
    totals.compared++;
    if (kp_type_is_float(type) && isnan(kp_float_from_bits(type, expected.lanes[0])))
        return isnan(kp_float_from_bits(type, actual.lanes[0]));
    return memcmp(expected.lanes, actual.lanes, sizeof expected.lanes) == 0;
}

static bool agree(machine *before, const kp_op *old_end, machine *after, const kp_op *new_end)
{
    bool same = true;

    for (uint32_t i = 0; i < old_end->operand_count; i++)
        same &= allows(kp_operand(old_end, i)->type, operand(before, old_end, i),
                       operand(after, new_end, i));
    for (size_t i = 0; i < kp_array_count(after->memory); i++)
        memory_at(before, after->memory[i].address);
    for (size_t i = 0; i < kp_array_count(before->memory); i++)
        same &= allows(KP_I32, before->memory[i].contents,
                       *memory_at(after, before->memory[i].address));
    return same;
}

static void report(unsigned long *count, const char *fault, uint64_t seed, const kp_ir *before,
                   const kp_ir *after)
{
    if ((*count)++ > 0)
        return;
    kp_text *text = kp_text_create();
    kp_ir_print(before, 0, text);
    kp_ir_print(after, 0, text);
    fprintf(stderr, "seed %llu: %s\n%s", (unsigned long long)seed, fault, kp_text_data(text));
    kp_text_free(text);
}

static void try_program(const kp_pipeline *pipeline, uint64_t seed)
{
    kp_ir *ir = random_program(seed);
    kp_ir *folded = kp_ir_clone(ir);
    kp_ranges *ranges = kp_ranges_compute(ir->body.first, NULL);
    kp_run_options options = {.size = sizeof options, .flags = seed % 16 ? 0 : KP_RUN_CHECK};
    kp_error *error = NULL;

    if (kp_ir_verify(ir, &error) || kp_pipeline_run(pipeline, folded, &options, &error) ||
        kp_ir_verify(folded, &error))
        report(&totals.invalid, kp_error_message(error), seed, ir, ir);
    for (uint64_t input = 0; input < INPUTS && !error; input++) {
        machine before = run(ir, ranges, (seed * INPUTS) + input);
        machine after = run(folded, NULL, (seed * INPUTS) + input);
        if (before.breaks_facts)
            report(&totals.wrong_facts, "a value is outside its facts", seed, ir, ir);
        if (!before.is_arbitrary && !agree(&before, ir->body.first->regions[0]->last, &after,
                                           folded->body.first->regions[0]->last))
            report(&totals.wrong_results, "the results differ", seed, ir, folded);
        kp_free(before.values);
        kp_free(after.values);
        kp_array_free(before.memory);
        kp_array_free(after.memory);
    }
    kp_error_free(error);
    kp_ranges_free(ranges);
    kp_ir_free(folded);
    kp_ir_free(ir);
}

int main(int argc, char **argv)
{
    static const char *const strings[] = {"fold{min_max=1}", "cse,licm,dce",
                                          "fold,cse,dce,licm,fold{min_max=1},cse,licm,dce"};
    unsigned long count = argc > 1 ? strtoul(argv[1], NULL, 10) : DEFAULT_PROGRAMS;
    uint64_t seed = argc > 2 ? strtoul(argv[2], NULL, 10) : 0;
    kp_context *context;

    if (kp_context_create(NULL, &context, NULL))
        return 1;
    for (size_t i = 0; i < KP_COUNT_OF(strings); i++) {
        kp_pipeline *pipeline;
        if (kp_pipeline_create(context, NULL, NULL, strings[i], &pipeline, NULL))
            return 1;
        memset(&totals, 0, sizeof totals);
        for (unsigned long done = 0; done < count; done++)
            try_program(pipeline, seed++);
        tap_ok(!totals.wrong_facts, "values lie within their ranges and known bits");
        tap_ok(!totals.invalid, "%s leaves valid IR", strings[i]);
        tap_ok(!totals.wrong_results && totals.compared > count * INPUTS,
               "%s keeps the results (%lu compared)", strings[i], totals.compared);
        kp_pipeline_free(pipeline);
    }
    kp_context_release(context);
    return tap_done();
}

/* Builds, legalises and interprets a test's function. */
#include "subject.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CARRIED = 64 };

struct subject {
    kp_ir *ir;
    kp_region *body;
    uint64_t *values; /* by id */
};

static kp_op *declare(kp_builder *b, kp_ir *ir, const char *name, const subject_op *op)
{
    kp_builder_at_end(b, kp_ir_body(ir));
    kp_op *function = kp_build_function(b, name);
    for (const kp_type *type = op->operands; *type; type++)
        kp_region_add_argument(kp_op_region(function, 0), *type);
    kp_op_add_result(function, op->result);
    return function;
}

subject *subject_create(const subject_op *op, uint32_t features, const char *const *accepted)
{
    kp_ir *ir = kp_ir_create();
    kp_builder *b = kp_builder_create(ir);
    kp_kind kind = kp_kind_named(op->name);
    kp_op *callee = kind == KP_KIND_FOREIGN ? declare(b, ir, op->name, op) : NULL;
    kp_region *body = kp_op_region(declare(b, ir, "f", op), 0);
    uint32_t count = kp_region_argument_count(body);
    kp_value *operands[KP_COUNT_OF(op->operands)];

    for (uint32_t i = 0; i < count; i++)
        operands[i] = kp_region_argument(body, i);
    kp_builder_at_end(b, body);
    kp_value *result = callee ? kp_op_result(kp_build_call(b, callee, count, operands), 0)
                              : kp_build_value(b, kind, op->result, op->immediate, count, operands);
    kp_build_return(b, 1, &result);
    return subject_of_module(ir, features, accepted);
}

subject *subject_of_module(kp_ir *ir, uint32_t features, const char *const *accepted)
{
    const kp_target target = {
        .size = sizeof target, .features = features, .arch = "test", .ops = accepted};
    kp_context *context = NULL;
    kp_pipeline *pipeline = NULL;
    kp_error *error = NULL;
    subject *s = NULL;

    if (kp_context_create(NULL, &context, &error) ||
        kp_pipeline_create(context, NULL, &target, "lower-small-floats,legalize,check-legal",
                           &pipeline, &error) ||
        kp_pipeline_run(pipeline, ir, NULL, &error) || kp_ir_verify(ir, &error)) {
        printf("# %s\n", kp_error_message(error));
        kp_ir_free(ir);
    } else {
        s = kp_allocate(1, sizeof *s);
        s->ir = ir;
        s->body = kp_op_region(kp_ir_find(ir, "f"), 0);
        s->values = kp_allocate(kp_ir_value_limit(ir), sizeof(uint64_t));
    }
    kp_error_free(error);
    kp_pipeline_free(pipeline);
    kp_context_release(context);
    return s;
}

void subject_free(subject *s)
{
    if (!s)
        return;
    kp_ir_free(s->ir);
    kp_free(s->values);
    kp_free(s);
}

static size_t count_in(const kp_region *region, const char *name)
{
    size_t count = 0;

    for (const kp_op *op = kp_region_first(region); op; op = kp_op_next(op)) {
        count += kp_op_is(op, name);
        for (uint32_t i = 0; i < kp_op_region_count(op); i++)
            count += count_in(kp_op_region(op, i), name);
    }
    return count;
}

size_t subject_count(const subject *s, const char *name)
{
    return count_in(s->body, name);
}

static void run_region(subject *s, const kp_region *region, const uint64_t *arguments,
                       uint64_t *results);

static void *host_pointer(uint64_t bits)
{
    void *pointer;
    memcpy((void *)&pointer, &bits, sizeof pointer);
    return pointer;
}

static bool strays(const subject *s, const kp_op *load, uint64_t address, uint32_t size)
{
    if (kp_type_space(kp_value_type(kp_op_operand(load, 0))) != KP_SPACE_CONSTANT)
        return false;
    for (const kp_op *op = kp_region_first(kp_ir_body(s->ir)); op; op = kp_op_next(op)) {
        size_t bytes;
        uintptr_t start = (uintptr_t)kp_attribute_bytes(kp_op_attributes(op), "data", &bytes);
        if (address >= start && address - start + size <= bytes)
            return false;
    }
    return true;
}

/* Ops that the evaluator does not know. `x` holds the operands, and then the results. */
static void run_other(subject *s, const kp_op *op, uint64_t *x)
{
    uint32_t size = kp_op_result_count(op) ? kp_type_bytes(kp_value_type(kp_op_result(op, 0))) : 0;
    uint64_t found = 0;

    if (kp_op_is(op, "arith.constant") || kp_op_is(op, "llvm.mlir.undef")) {
        x[0] = kp_op_immediate(op);
    } else if (kp_op_is(op, "scf.if")) {
        run_region(s, kp_op_region(op, !x[0]), NULL, x);
    } else if (kp_op_is(op, "scf.while")) {
        for (run_region(s, kp_op_region(op, 0), x, x); x[0];
             run_region(s, kp_op_region(op, 0), x, x))
            run_region(s, kp_op_region(op, 1), x + 1, x);
        memmove(x, x + 1, kp_op_result_count(op) * sizeof *x);
    } else if (kp_op_is(op, "kp.address_of")) {
        const kp_op *global = kp_ir_find(s->ir, kp_op_symbol(op));
        x[0] = (uintptr_t)kp_attribute_bytes(kp_op_attributes(global), "data", NULL);
    } else if (kp_op_is(op, "llvm.store")) {
        memcpy(host_pointer(x[1]), x, kp_type_bytes(kp_value_type(kp_op_operand(op, 0))));
    } else if (kp_op_is(op, "llvm.load") || kp_op_is(op, "kp.compare_exchange")) {
        if (strays(s, op, x[0], size)) {
            printf("Bail out! a load is outside every table\n");
            exit(1);
        }
        memcpy(&found, host_pointer(x[0]), size);
        if (kp_op_operand_count(op) == 3 && found == x[1])
            memcpy(host_pointer(x[0]), &x[2], size);
        x[0] = found;
    } else {
        printf("Bail out! cannot interpret %s\n", kp_op_name(op));
        exit(1);
    }
}

static void run_region(subject *s, const kp_region *region, const uint64_t *arguments,
                       uint64_t *results)
{
    uint64_t x[MAX_CARRIED] = {0};

    for (uint32_t i = 0; arguments && i < kp_region_argument_count(region); i++)
        s->values[kp_value_id(kp_region_argument(region, i))] = arguments[i];
    for (const kp_op *op = kp_region_first(region); op; op = kp_op_next(op)) {
        uint32_t count = kp_op_operand_count(op);
        uint64_t result;
        for (uint32_t i = 0; i < count; i++)
            x[i] = s->values[kp_value_id(kp_op_operand(op, i))];
        if (!kp_op_next(op))
            memcpy(results, x, count * sizeof *x);
        else if (kp_op_evaluate(op, x, &result))
            x[0] = result;
        else
            run_other(s, op, x);
        for (uint32_t i = 0; i < kp_op_result_count(op); i++)
            s->values[kp_value_id(kp_op_result(op, i))] = x[i];
    }
}

uint64_t subject_run(subject *s, const uint64_t *operands)
{
    uint64_t result = 0;
    run_region(s, s->body, operands, &result);
    return result;
}

uint64_t random_bits(void)
{
    static unsigned short state[3] = {1, 2, 3};
    uint64_t high = (uint32_t)jrand48(state);
    return high << 32 | (uint32_t)jrand48(state);
}

typedef union pun {
    uint64_t bits;
    double f64;
    float f32;
} pun;

long double number_of(kp_type type, uint64_t bits)
{
    if (type == KP_F16) {
        int field = (int)(bits >> 10 & 31);
        long double magnitude =
            ldexpl((bits & 1023) + (field ? 1024 : 0), (field ? field : 1) - 25);
        if (field == 31)
            magnitude = bits & 1023 ? NAN : INFINITY;
        return bits >> 15 ? -magnitude : magnitude;
    }
    pun value = {type == KP_BF16 ? bits << 16 : bits};
    return type == KP_F64 ? value.f64 : value.f32;
}

uint64_t bits_of(kp_type type, long double number)
{
    pun value = {0};

    if (type == KP_F64)
        value.f64 = (double)number;
    else
        value.f32 = (float)number;
    return type == KP_F64 ? value.bits : (uint32_t)value.bits;
}

uint64_t special_bits(kp_type type, size_t index)
{
    bool is_double = type == KP_F64;
    long double epsilon = is_double ? DBL_EPSILON : FLT_EPSILON;
    long double least = is_double ? DBL_MIN : FLT_MIN;
    const long double magnitudes[SPECIAL_COUNT / 2] = {0,
                                                       INFINITY,
                                                       NAN,
                                                       least * epsilon,
                                                       least * (1 - epsilon),
                                                       least,
                                                       is_double ? DBL_MAX : FLT_MAX,
                                                       0.25,
                                                       0.5 - epsilon / 4,
                                                       0.5,
                                                       1 - epsilon / 2,
                                                       1,
                                                       1 + epsilon,
                                                       1.5,
                                                       2,
                                                       2.5,
                                                       3,
                                                       100,
                                                       0.5 / epsilon + 0.5,
                                                       1 / epsilon - 0.5,
                                                       1 / epsilon + 1,
                                                       2 / epsilon,
                                                       0x1p31,
                                                       M_PI_2};

    return bits_of(type, index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2]);
}

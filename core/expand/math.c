/* Math ops, and calls to functions named kp.math.*, become a copy of the library's function. */
#include "expand/formula.h"
#include "passes/inline.h"

#include <string.h>

static bool copy_table(kp_op *op, void *data)
{
    kp_ir *ir = data;

    if (op->kind != KP_OP_ADDRESS_OF || kp_ir_find(ir, op->symbol))
        return false;
    kp_builder b = kp_at_start(&ir->body);
    kp_build_clone(&b, kp_ir_find(kp_op_ir(op), op->symbol), NULL);
    return true;
}

/* A library function only stores through a pointer, so one into any space will do. */
static bool has_signature(const kp_op *op, const kp_op *function)
{
    const kp_region *body = function->regions[0];

    if (op->operand_count != body->argument_count || op->result_count != 1 ||
        function->result_count != 1 || op->results[0]->type != function->results[0]->type)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        kp_type given = kp_operand(op, i)->type;
        kp_type wanted = body->arguments[i]->type;
        if (given != wanted &&
            !(kp_type_is_pointer(given) && kp_type_is_pointer(wanted) && !kp_type_lanes(given)))
            return false;
    }
    return true;
}

static kp_value *copy_function(kp_expansion *e, kp_op *op, const char *name)
{
    if (!e->library && kp_math_library_open(op, &e->library, e->error) != KP_OK)
        return NULL;
    const kp_op *function = kp_math_library_load(e->library, name, op, e->error);
    if (!function)
        return NULL;
    if (!has_signature(op, function)) {
        kp_op_fail(op, e->error, KP_ERROR_INVALID, "'%s' has other types in the math library",
                   name);
        return NULL;
    }

    kp_region_walk(function->regions[0], copy_table, kp_op_ir(op));
    kp_inline_call(op, function);
    return NULL;
}

/* The library's functions branch, so each lane gets a copy of its own. */
static kp_value *split_lanes(kp_builder *b, const kp_op *op)
{
    kp_type type = op->results[0]->type;
    uint32_t lanes = kp_type_lanes(type);
    kp_value **results = kp_allocate(lanes, sizeof(kp_value *));

    for (uint32_t lane = 0; lane < lanes; lane++) {
        kp_value *operands[2];
        for (uint32_t i = 0; i < op->operand_count; i++)
            operands[i] = kp_build_extract(b, kp_operand(op, i), lane);
        results[lane] =
            kp_build_value(b, op->kind, kp_type_element(type), 0, op->operand_count, operands);
        results[lane]->op->flags = op->flags;
    }
    kp_value *result = kp_build_value(b, KP_OP_FROM_ELEMENTS, type, 0, lanes, results);
    kp_free((void *)results);
    return result;
}

/* These powers are within the bound, and have the same special cases; fold has seen to 1 and 2.
 * NULL for other exponents. */
static kp_value *multiply_out(kp_builder *b, kp_value *x, const kp_value *exponent)
{
    uint64_t bits;

    if (!kp_value_as_uint(exponent, &bits))
        return NULL;
    double power = kp_float_from_bits(x->type, bits);
    if (power == -1)
        return BINARY(FDIV, kp_build_float(b, x->type, 1), x);
    if (power != 3 && power != 4)
        return NULL;
    kp_value *square = BINARY(FMUL, x, x);
    return BINARY(FMUL, square, power == 3 ? x : square);
}

static const char *library_name(const kp_expansion *e, const kp_op *op)
{
    if (op->kind == KP_OP_FREM)
        return "fmod";
    if (op->kind != KP_OP_POW)
        return strchr(kp_op_name(op), '.') + 1;
    /* With SIMD registers, f64 is cheap and reading a table is dear. */
    bool widens = kp_has_feature(e, KP_FEATURE_F64) && e->target->vector_bits;
    return widens && op->results[0]->type == KP_F32 ? "pow_through_f64" : "pow";
}

kp_value *kp_expand_math(kp_expansion *e, kp_op *op)
{
    kp_type type = op->results[0]->type;

    if (is_small_float(type))
        return kp_expand_in_f32(e, op);
    kp_value *product =
        op->kind == KP_OP_POW ? multiply_out(e->b, kp_operand(op, 0), kp_operand(op, 1)) : NULL;
    if (product)
        return product;
    if (kp_type_lanes(type))
        return split_lanes(e->b, op);
    char *name = kp_format(KP_MATH_PREFIX "%s.f%u", library_name(e, op), kp_type_bits(type));
    kp_value *result = copy_function(e, op, name);
    kp_free(name);
    return result;
}

static bool is_math_declaration(const kp_op *op)
{
    return op && op->kind == KP_OP_FUNCTION && !op->regions[0]->first &&
           strncmp(op->symbol, KP_MATH_PREFIX, strlen(KP_MATH_PREFIX)) == 0;
}

static kp_value *expand_call(kp_expansion *e, kp_op *op)
{
    return copy_function(e, op, op->symbol);
}

static kp_expander *choose_math_call(const kp_expansion *e, const kp_op *op)
{
    (void)e;
    bool is_math =
        op->kind == KP_OP_CALL && is_math_declaration(kp_ir_find(kp_op_ir(op), op->symbol));
    return is_math ? expand_call : NULL;
}

kp_outcome kp_link_math_calls(kp_ir *ir, kp_error **error)
{
    kp_expansion e;

    kp_expansion_begin(&e, NULL, error);
    kp_outcome outcome = kp_expand_region(&e, &ir->body, choose_math_call);
    kp_expansion_end(&e);
    KP_EACH_OP (op, &ir->body) {
        if (outcome == KP_CHANGED && is_math_declaration(op))
            kp_op_erase(op);
    }
    return outcome;
}

/* Gives an op in MLIR's generic form the fields that its own syntax would have set. */
#include "mlir/read.h"

/* Jumps to an attribute that the parser passed over, and removes it. */
static bool take(kp_parser *p, kp_op *op, const char *name, kp_cursor *back)
{
    bool is_there = kp_parse_revisit(p, &op->attributes, name, back);

    if (is_there)
        kp_attribute_remove(&op->attributes, name);
    return is_there;
}

static void read_flags(kp_parser *p, kp_op *op, const char *name, const char *prefix,
                       uint32_t allowed)
{
    kp_cursor back;

    if (!take(p, op, name, &back))
        return;
    kp_parse_expect(p, prefix);
    op->flags |= kp_parse_flags(p, allowed);
    kp_parse_return(p, back);
}

static void read_function_type(kp_parser *p, kp_op *op)
{
    kp_region *body = op->regions[0];
    uint32_t count = 0;

    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ","), count++) {
        const char *start = p->cursor.at;
        kp_type type = kp_parse_type(p);
        if (!body->first && count == body->argument_count)
            kp_region_add_argument(body, type);
        if (count >= body->argument_count || body->arguments[count]->type != type)
            kp_parse_fail(p, start, "the function's body has no such parameter");
    }
    if (op->kind == KP_OP_FUNCTION && count != body->argument_count)
        kp_parse_fail(p, p->cursor.at, "the function's body has more parameters");
    if (op->kind != KP_OP_FUNCTION)
        kp_attribute_set_int(&op->attributes, "parameters", count);
    kp_parse_expect(p, ")");
    kp_parse_expect(p, "->");
    kp_parse_result_types(p, op);
}

static void read_function(kp_parser *p, kp_op *op, const char *start)
{
    const char *visibility = kp_attribute_bytes(&op->attributes, "sym_visibility", NULL);
    kp_cursor back;

    if (!op->symbol || op->region_count != 1 || op->result_count ||
        !take(p, op, "function_type", &back)) {
        kp_parse_fail(p, start, "a function needs a 'sym_name', a 'function_type' and one region");
        return;
    }
    read_function_type(p, op);
    kp_parse_return(p, back);

    const kp_region *body = op->regions[0];
    if (take(p, op, "arg_attrs", &back)) {
        for (uint32_t i = 0; i < body->argument_count && kp_parse_accept(p, i ? "," : "["); i++)
            kp_parse_attributes(p, &body->arguments[i]->attributes, NULL);
        kp_parse_return(p, back);
    }
    if (op->kind == KP_OP_FUNCTION && body->first &&
        (!visibility || strcmp(visibility, "public") == 0))
        KP_PUSH(p->public_functions, op);
    kp_attribute_remove(&op->attributes, "sym_visibility");
}

static void read_constant(kp_parser *p, kp_op *op, const char *start)
{
    kp_cursor back;

    if (op->result_count != 1 || op->operand_count || !take(p, op, "value", &back)) {
        kp_parse_fail(p, start, "a constant needs a 'value', one result and no operands");
        return;
    }

    kp_type type = op->results[0]->type;
    kp_cursor alias;
    kp_parse_enter_alias(p, &alias);
    kp_op_remove_result(op, 0);
    kp_parse_pattern(p, op, "$c");
    if (!p->failed && op->results[0]->type != type)
        kp_parse_fail(p, start, "this constant's value and result differ in type");
    kp_parse_return(p, back);
}

void mlir_read_properties(kp_parser *p, kp_op *op, const char *start)
{
    kp_cursor back;

    read_flags(p, op, "fastmath", "#arith.fastmath", KP_FLOAT_FLAGS);
    read_flags(p, op, "overflowFlags", "#arith.overflow", KP_WRAP_FLAGS);
    if (op->kind == KP_OP_FUNCTION || mlir_is(op, "gpu.func"))
        read_function(p, op, start);
    if (op->kind == KP_OP_CONSTANT)
        read_constant(p, op, start);
    if (op->kind == KP_OP_CALL && take(p, op, "callee", &back)) {
        kp_op_set_symbol(op, kp_parse_symbol(p));
        kp_parse_return(p, back);
    }
    if (op->kind == KP_OP_FTRUNCATE && kp_attribute_int(&op->attributes, "roundingmode", 0))
        kp_parse_fail(p, start, "only rounding to the nearest even number is supported");
}

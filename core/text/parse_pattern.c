/* Parses an op's operands, types and fields by following a pattern of syntax.h. */
#include "mlir/mlir.h"

#include <string.h>

static kp_value *parse_value(kp_parser *p)
{
    kp_span name = kp_parse_name(p, '%');
    const kp_binding *binding = kp_map_find(p->bindings, name.start, name.length);

    if (!binding || !binding->first) {
        kp_parse_fail(p, name.start, "'%.*s' is not defined here", (int)name.length, name.start);
        return NULL;
    }
    if (kp_parse_peek(p) != '#' || !kp_is_digit(p->cursor.at[1]))
        return binding->first;

    kp_parse_advance(p, 1);
    uint64_t index = kp_parse_unsigned(p, binding->count - 1);
    return index ? binding->first->op->results[binding->first->index + index] : binding->first;
}

void kp_parse_operand(kp_parser *p, kp_op *op)
{
    kp_op_add_operand(op, parse_value(p));
}

static void parse_operands(kp_parser *p, kp_op *op)
{
    if (kp_parse_peek(p) == ')')
        return;
    do
        kp_parse_operand(p, op);
    while (kp_parse_accept(p, ","));
}

static void check_operand_type(kp_parser *p, const char *at, const kp_op *op, uint32_t index,
                               kp_type type)
{
    if (index >= op->operand_count)
        kp_parse_fail(p, at, "there are more types than operands");
    if (p->failed || kp_operand(op, index)->type == type)
        return;

    kp_text *actual = kp_text_create();
    kp_type_print(kp_operand(op, index)->type, actual);
    kp_parse_fail(p, at, "operand %u has the type %s, not this one", index, kp_text_data(actual));
    kp_text_free(actual);
}

void kp_parse_operand_type(kp_parser *p, const kp_op *op, uint32_t index)
{
    const char *start = p->cursor.at;
    check_operand_type(p, start, op, index, kp_parse_type(p));
}

static void parse_operand_types(kp_parser *p, const kp_op *op, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        if (i > first)
            kp_parse_expect(p, ",");
        kp_parse_operand_type(p, op, i);
    }
}

static void parse_typed_operands(kp_parser *p, kp_op *op)
{
    uint32_t first = op->operand_count;

    if (kp_parse_peek(p) != '%')
        return;
    parse_operands(p, op);
    kp_parse_expect(p, ":");
    parse_operand_types(p, op, first, op->operand_count);
}

void kp_parse_result_types(kp_parser *p, kp_op *op)
{
    bool in_brackets = kp_parse_accept(p, "(");

    if (in_brackets && kp_parse_accept(p, ")"))
        return;
    do {
        kp_value *result = kp_op_add_result(op, kp_parse_type(p));
        if (in_brackets && op->kind == KP_OP_FUNCTION)
            kp_parse_attributes(p, &result->attributes, NULL);
    } while (in_brackets && kp_parse_accept(p, ","));
    if (in_brackets)
        kp_parse_expect(p, ")");
}

static void parse_function_type(kp_parser *p, kp_op *op)
{
    kp_parse_expect(p, "(");
    parse_operand_types(p, op, 0, op->operand_count);
    kp_parse_expect(p, ")");
    kp_parse_expect(p, "->");
    kp_parse_result_types(p, op);
}

/* Constants are scalars, so the op becomes a broadcast or a list of new ones. */
static void parse_vector_constant(kp_parser *p, kp_op *op, kp_type type)
{
    kp_builder b = kp_before(op);
    kp_mlir_shape shape = kp_mlir_shape_of(type);
    kp_type element = shape.element;
    kp_dense dense;

    kp_parse_dense(p, type, &dense);
    size_t count = p->failed ? 0 : dense.size / kp_type_bytes(element);
    op->kind = count == shape.count ? KP_OP_FROM_ELEMENTS : KP_OP_BROADCAST;
    for (size_t i = 0; i < count; i++)
        kp_op_add_operand(op, kp_build_int(&b, element, kp_dense_element(&dense, element, i)));
    kp_free(dense.data);
}

/* The type decides how to read the literal before it, so it is read first. */
static void parse_constant(kp_parser *p, kp_op *op)
{
    kp_cursor literal = p->cursor;

    if (*literal.at == 't' || *literal.at == 'f') {
        op->immediate = kp_parse_literal(p, KP_I1);
        kp_op_add_result(op, KP_I1);
        return;
    }
    while (kp_parse_peek(p) && kp_parse_peek(p) != ':' && kp_parse_peek(p) != '%')
        kp_parse_advance(p, 1);
    if (!kp_parse_accept(p, ":"))
        kp_parse_fail(p, literal.at, "expected a constant, then ':' and its type");
    kp_type type = kp_parse_type(p);
    if (p->failed)
        return;

    kp_cursor after = p->cursor;
    p->cursor = literal;
    kp_op_add_result(op, type);
    if (kp_mlir_shape_of(type).is_vector)
        parse_vector_constant(p, op, type);
    else if (!kp_scalar_name(type))
        kp_parse_fail(p, literal.at, "a constant must be an integer, a float or a vector of those");
    else
        op->immediate = kp_parse_literal(p, type);
    kp_parse_expect(p, ":");
    if (!p->failed)
        p->cursor = after;
}

static void parse_immediate_word(kp_parser *p, kp_op *op)
{
    kp_words choices = kp_immediate_words(op->kind);

    for (op->immediate = 0; op->immediate < choices.count; op->immediate++) {
        if (kp_parse_accept(p, choices.words[op->immediate]))
            return;
    }
    kp_parse_expected(p, op->kind == KP_OP_ATOMIC ? "an atomic operation" : "a predicate");
}

static void parse_op_flags(kp_parser *p, kp_op *op)
{
    uint32_t allowed = kp_starts_word(kp_parse_peek(p)) ? kp_flags_in_syntax(op->kind) : 0;

    /* Nothing makes use of the first two promises, and the third is how floats always round. */
    if (!kp_parse_accept(p, "exact") && !kp_parse_accept(p, "nneg"))
        kp_parse_accept(p, "to_nearest_even");
    if (allowed && kp_parse_accept(p, allowed == KP_WRAP_FLAGS ? "overflow" : "fastmath"))
        op->flags |= kp_parse_flags(p, allowed);
}

/* Of LLVM's three promises the IR keeps the strongest. */
static void parse_address_flags(kp_parser *p, kp_op *op)
{
    do {
        if (kp_parse_accept(p, "inbounds"))
            op->flags |= KP_FLAG_IN_BOUNDS;
        else if (!kp_parse_accept(p, "nuw") && !kp_parse_accept(p, "nusw"))
            return;
    } while (kp_parse_accept(p, "|"));
}

/* A literal index has no type in the text, so the rest of the op reads differently. */
static const char *parse_index(kp_parser *p, kp_op *op, const char *rest)
{
    kp_builder b = kp_before(op);

    if (kp_parse_peek(p) == '%') {
        kp_parse_operand(p, op);
        return rest;
    }
    kp_op_add_operand(op, kp_build_int(&b, KP_I32, (uint64_t)kp_parse_integer(p, 32)));
    return "]$a : ($0) -> $r, $e";
}

static void parse_mask_type(kp_parser *p, const kp_op *op)
{
    kp_cursor start = p->cursor;
    kp_type type = kp_parse_type(p);

    if (kp_parse_accept(p, ","))
        check_operand_type(p, start.at, op, 0, type);
    else if (!p->failed)
        p->cursor = start;
}

static void parse_inserted(kp_parser *p, kp_op *op)
{
    kp_value *element = parse_value(p);

    kp_parse_expect(p, ",");
    kp_parse_operand(p, op);
    kp_op_add_operand(op, element);
}

static void parse_field_part(kp_parser *p, kp_op *op, char part)
{
    switch (part) {
    case 'a':
        kp_parse_attributes(p, &op->attributes, op);
        break;
    case 'f':
        parse_op_flags(p, op);
        break;
    case 'V':
        op->flags |= kp_parse_accept(p, "volatile") ? KP_FLAG_VOLATILE : 0;
        break;
    case 'I':
        parse_address_flags(p, op);
        break;
    case 's':
        kp_op_set_symbol(op, kp_parse_symbol(p));
        break;
    case 'w':
        parse_immediate_word(p, op);
        break;
    case 'c':
        parse_constant(p, op);
        break;
    case 'e':
        op->immediate = kp_parse_scale(p);
        break;
    default:
        kp_parse_expect(p, "[");
        kp_parse_numbers(p, &op->attributes, "mask");
        kp_parse_expect(p, "]");
    }
}

/* Returns the rest of the pattern. */
static const char *parse_part(kp_parser *p, kp_op *op, char part, const char *rest)
{
    switch (part) {
    case 'x':
        return parse_index(p, op, rest);
    case 'o':
        kp_parse_operand(p, op);
        break;
    case '*':
        parse_operands(p, op);
        break;
    case 'v':
        parse_typed_operands(p, op);
        break;
    case 'i':
        parse_inserted(p, op);
        break;
    case '0':
    case '1':
    case '2':
        kp_parse_operand_type(p, op, (uint32_t)(part - '0'));
        break;
    case 'r':
        kp_op_add_result(op, kp_parse_type(p));
        break;
    case 'F':
        parse_function_type(p, op);
        break;
    case 'm':
        parse_mask_type(p, op);
        break;
    default:
        parse_field_part(p, op, part);
    }
    return rest;
}

/* Returns the rest of the pattern. */
static const char *parse_token(kp_parser *p, const char *pattern)
{
    char token[16] = {*pattern++};

    for (size_t i = 1;
         kp_starts_word(token[0]) ? kp_starts_word(*pattern) : *pattern == '>' && token[0] == '-';
         i++)
        token[i] = *pattern++;
    kp_parse_expect(p, token);
    return pattern;
}

void kp_parse_pattern(kp_parser *p, kp_op *op, const char *pattern)
{
    while (*pattern && !p->failed) {
        if (*pattern == ' ')
            pattern++;
        else if (*pattern == '$')
            pattern = parse_part(p, op, pattern[1], pattern + 2);
        else
            pattern = parse_token(p, pattern);
    }
}

void kp_parse_generic_rest(kp_parser *p, kp_op *op)
{
    if (kp_parse_accept(p, "<"))
        kp_parse_pattern(p, op, "$a >");
    if (kp_parse_accept(p, "(")) {
        do
            kp_parse_region(p, kp_op_add_region(op), NULL);
        while (kp_parse_accept(p, ","));
        kp_parse_expect(p, ")");
    }
    kp_parse_pattern(p, op, "$a : $F");
}

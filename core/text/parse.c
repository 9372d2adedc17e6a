/* Parses a module: its ops, their regions, and the scopes of names. */
#include "stablehlo/parse.h"
#include "mlir/mlir.h"
#include "text/parser.h"

#include <string.h>

enum { LONGEST_OP_NAME = 47 };

typedef struct result_name {
    kp_span name;
    uint32_t count;
} result_name;

static void bind(kp_parser *p, kp_span name, kp_value *first, uint32_t count)
{
    kp_binding *binding = kp_map_find(p->bindings, name.start, name.length);

    if (!binding) {
        binding = kp_arena_allocate(p->arena, 1, sizeof *binding);
        kp_map_insert(p->bindings, name.start, name.length, binding);
    }
    if (binding->first)
        kp_parse_fail(p, name.start, "'%.*s' is defined twice", (int)name.length, name.start);
    *binding = (kp_binding){first, count};
    KP_PUSH(p->in_scope, binding);
}

static void parse_op(kp_parser *p, kp_region *region);

static void parse_ops(kp_parser *p, kp_region *region)
{
    while (kp_parse_peek(p) && kp_parse_peek(p) != '}' && kp_parse_peek(p) != '^')
        parse_op(p, region);
}

static void add_argument(kp_parser *p, kp_region *region, bool takes_attributes)
{
    kp_value *argument = kp_region_add_argument(region, kp_parse_type(p));
    kp_location ignored;

    if (takes_attributes)
        kp_parse_attributes(p, &argument->attributes, NULL);
    kp_parse_location(p, &ignored);
}

/* What follows a block's name. */
static void parse_label(kp_parser *p, kp_region *region)
{
    if (kp_parse_accept(p, "(") && !kp_parse_accept(p, ")")) {
        do {
            kp_span name = kp_parse_name(p, '%');
            kp_parse_expect(p, ":");
            add_argument(p, region, false);
            bind(p, name, region->arguments[region->argument_count - 1], 1);
        } while (kp_parse_accept(p, ","));
        kp_parse_expect(p, ")");
    }
    kp_parse_expect(p, ":");
}

void kp_parse_region(kp_parser *p, kp_region *region, const kp_span *names)
{
    size_t outer = kp_array_count(p->in_scope);

    if (p->depth++ == KP_MAX_NESTING)
        kp_parse_fail(p, p->cursor.at, "regions are nested more than %d deep", KP_MAX_NESTING);
    kp_parse_expect(p, "{");
    for (uint32_t i = 0; names && i < region->argument_count && !p->failed; i++)
        bind(p, names[i], region->arguments[i], 1);
    if (!names && kp_parse_peek(p) == '^') {
        kp_parse_name(p, '^');
        parse_label(p, region);
    }
    parse_ops(p, region);
    while (kp_parse_peek(p) == '^') {
        kp_region *block = kp_mlir_add_block(region, kp_parse_name(p, '^'));
        parse_label(p, block);
        parse_ops(p, block);
    }
    kp_parse_expect(p, "}");
    for (size_t i = outer; i < kp_array_count(p->in_scope); i++)
        p->in_scope[i]->first = NULL;
    kp_array_truncate(p->in_scope, outer);
    p->depth--;
}

static void parse_marked_attributes(kp_parser *p, kp_attributes *attributes, kp_op *op)
{
    if (!kp_parse_accept(p, "attributes"))
        return;
    if (kp_parse_peek(p) != '{')
        kp_parse_expected(p, "'{'");
    kp_parse_attributes(p, attributes, op);
}

static void parse_function(kp_parser *p, kp_op *op)
{
    kp_region *body = kp_op_add_region(op);
    kp_span *names = NULL;

    bool is_private = kp_parse_accept(p, "private") || kp_parse_accept(p, "nested");
    kp_parse_accept(p, "public");
    kp_parse_pattern(p, op, "$s(");
    bool has_names = kp_parse_peek(p) == '%';
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        if (has_names) {
            KP_PUSH(names, kp_parse_name(p, '%'));
            kp_parse_expect(p, ":");
        }
        add_argument(p, body, true);
    }
    kp_parse_expect(p, ")");
    if (kp_parse_accept(p, "->"))
        kp_parse_result_types(p, op);
    parse_marked_attributes(p, &op->attributes, op);
    if (kp_parse_peek(p) == '{') {
        const char *start = p->cursor.at;
        if (body->argument_count && !has_names)
            kp_parse_fail(p, start, "a function with a body needs names for its parameters");
        kp_parse_region(p, body, names);
        if (!body->first)
            kp_parse_fail(p, start, "a function's body must end in 'func.return'");
        if (!is_private)
            KP_PUSH(p->public_functions, op);
    }
    kp_array_free(names);
}

static void parse_if(kp_parser *p, kp_op *op)
{
    kp_parse_operand(p, op);
    if (kp_parse_accept(p, "->"))
        kp_parse_result_types(p, op);
    kp_parse_region(p, kp_op_add_region(op), NULL);

    kp_region *otherwise = kp_op_add_region(op);
    if (kp_parse_accept(p, "else"))
        kp_parse_region(p, otherwise, NULL);
    kp_parse_pattern(p, op, "$a");
}

/* "(%a = %x, ...)": the operands, and the region's arguments that start with them. */
static void parse_initial_values(kp_parser *p, kp_op *op, kp_region *region, kp_span **names)
{
    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        KP_PUSH(*names, kp_parse_name(p, '%'));
        kp_parse_pattern(p, op, "= $o");
        if (!p->failed)
            kp_region_add_argument(region, kp_operand(op, op->operand_count - 1)->type);
    }
    kp_parse_expect(p, ")");
}

static void parse_for(kp_parser *p, kp_op *op)
{
    kp_region *body = kp_op_add_region(op);
    kp_span *names = NULL;

    if (kp_parse_accept(p, "unsigned"))
        kp_attribute_set_unit(&op->attributes, "unsignedCmp");
    KP_PUSH(names, kp_parse_name(p, '%'));
    kp_parse_pattern(p, op, "= $o to $o step $o");
    if (!p->failed)
        kp_region_add_argument(body, kp_operand(op, 0)->type);
    if (kp_parse_accept(p, "iter_args")) {
        parse_initial_values(p, op, body, &names);
        kp_parse_expect(p, "->");
        kp_parse_result_types(p, op);
    }
    if (kp_parse_peek(p) == ':')
        kp_parse_pattern(p, op, ": $0");
    kp_parse_region(p, body, names);
    kp_parse_pattern(p, op, "$a");
    kp_array_free(names);
}

static void parse_while(kp_parser *p, kp_op *op)
{
    kp_region *head = kp_op_add_region(op);
    kp_span *names = NULL;

    if (kp_parse_peek(p) == '(')
        parse_initial_values(p, op, head, &names);
    kp_parse_pattern(p, op, ": $F");
    kp_parse_region(p, head, names);
    kp_parse_expect(p, "do");
    kp_parse_region(p, kp_op_add_region(op), NULL);
    parse_marked_attributes(p, &op->attributes, op);
    kp_array_free(names);
}

static void parse_generic(kp_parser *p, kp_op *op)
{
    const char *start = p->cursor.at;
    const char *name = kp_parse_word_or_string(p);

    op->kind = strcmp(name, KP_GENERIC_YIELD) == 0  ? KP_OP_YIELD
               : strcmp(name, KP_GENERIC_CALL) == 0 ? KP_OP_CALL
                                                    : kp_kind_named(name);
    if (op->kind == KP_OP_FOREIGN)
        kp_op_set_symbol(op, name);
    /* MLIR's generic form keeps these ops' fields in properties, which are not read. */
    if (op->kind == KP_OP_ADDRESS || op->kind == KP_OP_ATOMIC)
        kp_parse_fail(p, start, "'%s' must be written in its own syntax, without quotes", name);
    kp_parse_pattern(p, op, "($*)");
    kp_mlir_parse_successors(p, op);
    /* No valid immediate is this large, so it shows whether the attribute was there. */
    if (kp_op_table[op->kind].immediate)
        op->immediate = UINT64_MAX;
    kp_parse_generic_rest(p, op);
    if (kp_op_table[op->kind].immediate && op->immediate == UINT64_MAX)
        kp_parse_fail(p, start, "'%s' needs the attribute '%s'", kp_op_name(op),
                      kp_op_table[op->kind].immediate);
    kp_mlir_finish_generic(p, op, start);
}

/* An op that is imported is read whole, and stays foreign. */
static kp_kind parse_op_name(kp_parser *p, kp_op *op)
{
    kp_span word = kp_parse_peek_word(p);
    char name[LONGEST_OP_NAME + 1] = {0};

    if (kp_parse_accept(p, "return"))
        return KP_OP_RETURN;
    if (kp_parse_accept(p, "call"))
        return KP_OP_CALL;
    memcpy(name, word.start, word.length < LONGEST_OP_NAME ? word.length : LONGEST_OP_NAME);

    kp_kind kind = kp_kind_named(name);
    kp_form form = kp_op_table[kind].form;
    if (kind == KP_OP_FOREIGN && kp_mlir_parse_custom(p, op))
        return kind;
    if (!word.length)
        kp_parse_expected(p, "an op");
    else if (kind == KP_OP_FOREIGN)
        kp_parse_fail(p, word.start, "unknown op '%s'", name);
    else if (form == KP_FORM_GENERIC || form == KP_FORM_GLOBAL)
        kp_parse_fail(p, word.start, "'%s' must be written in generic form, in quotes", name);
    kp_parse_advance(p, word.length);
    return kind;
}

/* The result's type, for the forms that leave it out of the text. */
static kp_type implied_result(const kp_op *op)
{
    kp_type first = op->operand_count ? kp_operand(op, 0)->type : 0;
    kp_mlir_shape shape = kp_mlir_shape_of(first);
    size_t lanes;

    switch (kp_op_table[op->kind].form) {
    case KP_FORM_INT_COMPARE:
    case KP_FORM_FLOAT_COMPARE:
        shape.element = KP_I1;
        return kp_mlir_shaped(kp_op_ir(op), &shape);
    case KP_FORM_ATOMIC:
        return kp_operand(op, 1)->type;
    case KP_FORM_EXTRACT:
        return kp_type_element(first);
    case KP_FORM_INSERT:
        return first;
    case KP_FORM_REARRANGE:
        kp_attribute_ints(&op->attributes, "mask", &lanes);
        shape.rank += !shape.rank;
        shape.size[0] = (int64_t)lanes;
        return kp_mlir_shaped(kp_op_ir(op), &shape);
    default:
        return 0;
    }
}

static void parse_by_pattern(kp_parser *p, kp_op *op, const char *pattern)
{
    kp_parse_pattern(p, op, pattern);
    if (p->failed)
        return;

    kp_type result = implied_result(op);
    if (result)
        kp_op_add_result(op, result);
    if ((op->kind == KP_OP_LOAD || op->kind == KP_OP_STORE) && !op->immediate) {
        const kp_value *data = op->kind == KP_OP_LOAD ? op->results[0] : kp_operand(op, 0);
        op->immediate = kp_type_bytes(kp_type_element(data->type));
    }
}

static void parse_custom(kp_parser *p, kp_op *op)
{
    op->kind = parse_op_name(p, op);
    if (p->failed || op->kind == KP_OP_FOREIGN)
        return;

    kp_form form = kp_op_table[op->kind].form;
    if (form == KP_FORM_FUNCTION)
        parse_function(p, op);
    else if (form == KP_FORM_IF)
        parse_if(p, op);
    else if (form == KP_FORM_FOR)
        parse_for(p, op);
    else if (form == KP_FORM_WHILE)
        parse_while(p, op);
    else
        parse_by_pattern(p, op, kp_form_pattern(form));
}

static void add_implied_yields(const kp_op *op)
{
    for (uint32_t i = 0; i < op->region_count; i++) {
        kp_builder b = kp_at_end(op->regions[i]);
        if (!b.region->last || !kp_has_trait(b.region->last, KP_TRAIT_TERMINATOR))
            kp_build_yield(&b, 0, NULL);
    }
}

static result_name parse_result_name(kp_parser *p)
{
    result_name result = {kp_parse_name(p, '%'), 1};

    if (kp_parse_accept(p, ":"))
        result.count = (uint32_t)kp_parse_unsigned(p, UINT32_MAX);
    if (!result.count)
        kp_parse_fail(p, result.name.start, "a name needs at least one result");
    return result;
}

static void bind_results(kp_parser *p, const kp_op *op, result_name first,
                         const result_name *others)
{
    uint32_t results = op->kind == KP_OP_FUNCTION ? 0 : op->result_count;
    uint64_t named = first.count;

    for (size_t i = 0; i < kp_array_count(others); i++)
        named += others[i].count;
    if (named != results)
        kp_parse_fail(p, first.name.start, "'%s' has %u result%s here, but %llu %s named",
                      kp_op_name(op), results, results == 1 ? "" : "s", (unsigned long long)named,
                      named == 1 ? "is" : "are");
    if (p->failed)
        return;

    uint32_t next = first.count;
    bind(p, first.name, op->results[0], first.count);
    for (size_t i = 0; i < kp_array_count(others); next += others[i++].count)
        bind(p, others[i].name, op->results[next], others[i].count);
}

static void parse_op(kp_parser *p, kp_region *region)
{
    result_name first = {0};
    result_name *others = NULL;

    if (kp_parse_mesh(p))
        return;
    if (kp_parse_peek(p) == '%') {
        first = parse_result_name(p);
        while (kp_parse_accept(p, ","))
            KP_PUSH(others, parse_result_name(p));
        kp_parse_expect(p, "=");
    }

    kp_cursor start = p->cursor;
    const kp_op *previous = region->last;
    kp_op *op = kp_build_op(&(kp_builder){.region = region}, KP_OP_FOREIGN, 0, NULL);
    if (!kp_parse_tensor_op(p, op))
        (kp_parse_peek(p) == '"' ? parse_generic : parse_custom)(p, op);
    if (!kp_parse_location(p, &op->location) || kp_mlir_lacks_place(op))
        op->location = kp_location_make(p->ir, p->file, start.line,
                                        (uint32_t)(start.at - start.line_start) + 1);
    /* Literals inside the op have become constants before it. */
    for (kp_op *literal = op->previous; literal != previous; literal = literal->previous)
        literal->location = op->location;
    if (op->kind == KP_OP_IF || op->kind == KP_OP_FOR)
        add_implied_yields(op);
    if (first.count)
        bind_results(p, op, first, others);
    kp_array_free(others);
}

static void parse_module_wrapper(kp_parser *p)
{
    kp_attributes ignored = {.ir = p->ir};
    kp_location location;

    if (kp_parse_peek(p) == '@')
        kp_parse_symbol(p);
    parse_marked_attributes(p, &ignored, NULL);
    kp_parse_expect(p, "{");
    parse_ops(p, &p->ir->body);
    kp_parse_expect(p, "}");
    kp_parse_location(p, &location);
}

static void parse_module(kp_parser *p)
{
    kp_parse_advance(p, 0);
    while (p->cursor.at != p->end) {
        if (kp_parse_peek(p) == '#' || kp_parse_peek(p) == '!')
            kp_parse_alias(p);
        else if (kp_parse_peek(p) == '{')
            kp_parse_resources(p);
        else if (kp_parse_accept(p, "module") || kp_parse_accept(p, "builtin.module"))
            parse_module_wrapper(p);
        else
            parse_op(p, &p->ir->body);
    }
}

static bool drop_unread(kp_op *op, void *data)
{
    (void)data;
    kp_drop_unread(&op->attributes);
    for (uint32_t i = 0; op->kind == KP_OP_FUNCTION && i < op->regions[0]->argument_count; i++)
        kp_drop_unread(&op->regions[0]->arguments[i]->attributes);
    for (uint32_t i = 0; i < op->result_count; i++)
        op->results[i]->attributes.first = NULL;
    return false;
}

static void mark_programs(const kp_parser *p)
{
    kp_implied_programs implied = kp_programs_implied_in(p->ir);

    for (size_t i = 0; i < kp_array_count(p->public_functions); i++) {
        kp_op *op = p->public_functions[i];
        if (op->parent && kp_is_implied_program(implied, op))
            kp_attribute_set_unit(&op->attributes, "kp.program");
    }
}

kp_status kp_ir_parse_in_place(const char *file, const char *text, size_t size, kp_ir **ir,
                               kp_error **error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    size_t skipped = size >= 3 && memcmp(text, byte_order_mark, 3) == 0 ? 3 : 0;
    kp_parser p = {.file = file,
                   .error = error,
                   .ir = kp_ir_create(),
                   .arena = kp_arena_create(),
                   .bindings = kp_map_create(),
                   .string = kp_text_create(),
                   .name = kp_text_create()};

    size -= skipped;
    p.text = text + skipped;
    p.end = p.text + size;
    p.cursor = (kp_cursor){p.text, p.text, 1};
    parse_module(&p);
    kp_flatten_tuples(&p);
    kp_widen_narrow_integers(&p);
    if (!p.failed)
        kp_mlir_import(&p);
    if (!p.failed && p.has_unread)
        kp_region_walk(&p.ir->body, drop_unread, NULL);
    if (!p.failed)
        mark_programs(&p);

    kp_status status = p.failed ? KP_ERROR_INVALID : kp_ir_verify(p.ir, error);
    const char *place = status && error && *error ? kp_error_file(*error) : NULL;
    if (place && file && strcmp(place, file) == 0)
        kp_error_quote(error, p.text, size);
    if (status)
        kp_ir_free(p.ir);
    *ir = status ? NULL : p.ir;
    kp_text_free(p.name);
    kp_text_free(p.string);
    kp_map_free(p.aliases);
    kp_map_free(p.bindings);
    kp_array_free(p.in_scope);
    kp_array_free(p.public_functions);
    kp_arena_free(p.arena);
    return status;
}

kp_status kp_ir_parse(const char *file, const char *text, size_t size, kp_ir **ir, kp_error **error)
{
    kp_arena *arena = kp_arena_create();
    kp_status status =
        kp_ir_parse_in_place(file, kp_arena_copy(arena, text, size), size, ir, error);

    kp_arena_free(arena);
    return status;
}

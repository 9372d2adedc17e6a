/* Prints the IR in MLIR's syntax. An op that is not well formed comes out in generic form. */
#include "ir/verify.h"
#include "matrix/matrix.h"
#include "stablehlo/info.h"
#include "text/syntax.h"

#include <string.h>

typedef struct printer {
    const kp_ir *ir;
    kp_text *out;
    bool with_locations;
    kp_implied_programs implied;
    uint32_t *numbers; /* by value id: one more than the number in its name */
    uint32_t results_named;
    uint32_t arguments_named;
    uint32_t depth;
    uint32_t generic_depth; /* how many of the enclosing ops are in generic form */
} printer;

static void put(const printer *p, const char *string)
{
    kp_text_append(p->out, string, strlen(string));
}

static void print_unsigned(kp_text *out, uint64_t number)
{
    char digits[20];
    size_t first = sizeof digits;

    do
        digits[--first] = (char)('0' + number % 10);
    while (number /= 10);
    kp_text_append(out, digits + first, sizeof digits - first);
}

static void print_signed(kp_text *out, int64_t number)
{
    if (number < 0)
        kp_text_add(out, "-");
    print_unsigned(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

static void print_numbers(const printer *p, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(p, i ? ", " : "");
        print_signed(p->out, numbers[i]);
    }
}

void kp_type_print(kp_type type, kp_text *out)
{
    if (kp_type_description(type)) {
        kp_description_print(kp_type_description(type), out);
    } else if (kp_type_lanes(type)) {
        kp_text_add(out, "vector<");
        print_unsigned(out, kp_type_lanes(type));
        kp_text_add(out, "x");
        kp_type_print(kp_type_element(type), out);
        kp_text_add(out, ">");
    } else if (kp_type_is_matrix(type)) {
        kp_matrix_print(type, out);
    } else if (!kp_type_is_pointer(type)) {
        const char *name = kp_scalar_name(type);
        kp_text_add(out, name ? name : "none");
    } else if (kp_type_space(type) == KP_SPACE_GENERIC) {
        kp_text_add(out, "!llvm.ptr");
    } else {
        kp_text_add(out, "!llvm.ptr<");
        print_unsigned(out, kp_type_space(type));
        kp_text_add(out, ">");
    }
}

static void print_string(const printer *p, const char *bytes, size_t size)
{
    static const char hex[] = "0123456789ABCDEF";
    size_t done = 0;

    put(p, "\"");
    for (size_t i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\')
            continue;
        kp_text_append(p->out, bytes + done, i - done);
        kp_text_append(p->out, (char[]){'\\', hex[byte >> 4], hex[byte & 15]}, 3);
        done = i + 1;
    }
    kp_text_append(p->out, bytes + done, size - done);
    put(p, "\"");
}

static void print_name(const printer *p, const char *name)
{
    size_t length = 0;

    while (kp_continues_word(name[length]))
        length++;
    if (kp_starts_word(name[0]) && !name[length])
        put(p, name);
    else
        print_string(p, name, strlen(name));
}

static void print_symbol(const printer *p, const char *symbol)
{
    put(p, "@");
    print_name(p, symbol);
}

static void print_value(const printer *p, const kp_value *value)
{
    if (!value || value->attributes.ir != p->ir || !p->numbers[value->id]) {
        put(p, "%undefined");
        return;
    }
    put(p, value->op ? "%" : "%arg");
    print_unsigned(p->out, p->numbers[value->id] - 1);
    if (value->op && value->op->result_count > 1) {
        put(p, "#");
        print_unsigned(p->out, value->index);
    }
}

static void print_new_argument(printer *p, const kp_value *argument)
{
    p->numbers[argument->id] = ++p->arguments_named;
    print_value(p, argument);
}

static void print_operands(const printer *p, const kp_op *op, uint32_t first)
{
    for (uint32_t i = first; i < op->operand_count; i++) {
        put(p, i > first ? ", " : "");
        print_value(p, kp_operand(op, i));
    }
}

static void print_operand_types(const printer *p, const kp_op *op, uint32_t first)
{
    for (uint32_t i = first; i < op->operand_count; i++) {
        put(p, i > first ? ", " : "");
        kp_type_print(kp_operand(op, i) ? kp_operand(op, i)->type : 0, p->out);
    }
}

static void print_result_types(const printer *p, const kp_op *op, bool in_brackets)
{
    in_brackets |= op->result_count != 1;
    put(p, in_brackets ? " -> (" : " -> ");
    for (uint32_t i = 0; i < op->result_count; i++) {
        put(p, i ? ", " : "");
        kp_type_print(op->results[i]->type, p->out);
    }
    put(p, in_brackets ? ")" : "");
}

static void print_function_type(const printer *p, const kp_op *op)
{
    put(p, "(");
    print_operand_types(p, op, 0);
    put(p, ")");
    print_result_types(p, op, false);
}

static void print_flag_words(const printer *p, const char *opening, uint32_t flags)
{
    for (int i = 0; i < KP_FLAG_COUNT; i++) {
        if (!(flags & 1u << i))
            continue;
        put(p, opening);
        put(p, kp_flag_words[i]);
        opening = ", ";
    }
    put(p, flags ? ">" : "");
}

/* A dictionary is printed only if it gets an entry. */
typedef struct dictionary {
    const char *opening;
    bool is_open;
} dictionary;

static void start_entry(const printer *p, dictionary *entries)
{
    put(p, entries->is_open ? ", " : entries->opening);
    entries->is_open = true;
}

static void print_entry(const printer *p, dictionary *entries, const kp_attribute *attribute)
{
    start_entry(p, entries);
    print_name(p, attribute->name);
    if (attribute->form == KP_ATTRIBUTE_INT) {
        put(p, " = ");
        print_signed(p->out, attribute->number);
    } else if (attribute->form == KP_ATTRIBUTE_BYTES) {
        put(p, " = ");
        print_string(p, attribute->data, attribute->count);
    } else if (attribute->form == KP_ATTRIBUTE_INTS) {
        put(p, attribute->count ? " = array<i64: " : " = array<i64");
        print_numbers(p, attribute->data, attribute->count);
        put(p, ">");
    }
}

static void print_field_entries(const printer *p, dictionary *entries, const kp_op *op,
                                bool is_generic)
{
    const char *symbol = kp_symbol_attribute(op->kind);
    uint32_t in_syntax = is_generic ? 0 : kp_flags_in_syntax(op->kind);
    bool shows_immediate = is_generic ? op->immediate || kp_op_table[op->kind].immediate
                                      : op->kind == KP_OP_LOAD || op->kind == KP_OP_STORE;

    if (is_generic && symbol && op->symbol) {
        start_entry(p, entries);
        kp_text_format(p->out, "%s = ", symbol);
        if (op->kind == KP_OP_GLOBAL || op->kind == KP_OP_FUNCTION)
            print_string(p, op->symbol, strlen(op->symbol));
        else
            print_symbol(p, op->symbol);
    }
    if (shows_immediate)
        print_entry(p, entries,
                    &(kp_attribute){.name = kp_immediate_attribute(op->kind),
                                    .form = KP_ATTRIBUTE_INT,
                                    .number = (int64_t)op->immediate});
    if (op->kind == KP_OP_MUL_ADD && op->flags & in_syntax) {
        start_entry(p, entries);
        print_flag_words(p, "fastmathFlags = #llvm.fastmath<", op->flags & in_syntax);
    }
    for (int i = 0; op->flags && i < KP_FLAG_COUNT; i++) {
        if (op->flags & ~in_syntax & 1u << i) {
            start_entry(p, entries);
            kp_text_format(p->out, "kp.%s", kp_flag_words[i]);
        }
    }
}

static void print_attributes(const printer *p, const kp_op *op, const char *opening,
                             bool is_generic)
{
    dictionary entries = {.opening = opening};
    bool hides_mask = op->kind == KP_OP_REARRANGE && !is_generic;

    print_field_entries(p, &entries, op, is_generic);
    for (const kp_attribute *at = op->attributes.first; at; at = at->next) {
        if (!hides_mask || strcmp(at->name, "mask") != 0)
            print_entry(p, &entries, at);
    }
    if (entries.is_open)
        put(p, "}");
}

static void print_constant(const printer *p, kp_type type, uint64_t bits)
{
    if (type == KP_I1) {
        put(p, bits ? "true" : "false");
        return;
    }
    if (kp_type_is_float(type))
        kp_float_print(type, bits, p->out);
    else
        print_signed(p->out, kp_sign_extend(bits, kp_type_bits(type)));
    put(p, " : ");
    kp_type_print(type, p->out);
}

static void print_scale(const printer *p, uint64_t scale)
{
    if (scale == 1) {
        put(p, "i8");
        return;
    }
    put(p, "!llvm.array<");
    print_unsigned(p->out, scale);
    put(p, " x i8>");
}

static void print_mask(const printer *p, const kp_op *op)
{
    size_t count;
    const int64_t *mask = kp_attribute_ints(&op->attributes, "mask", &count);

    put(p, "[");
    print_numbers(p, mask, count);
    put(p, "]");
}

static void print_field_part(const printer *p, const kp_op *op, char part)
{
    uint32_t flags = op->flags ? op->flags & kp_flags_in_syntax(op->kind) : 0;

    switch (part) {
    case 'a':
        print_attributes(p, op, " {", false);
        break;
    case 'f':
        if (flags)
            print_flag_words(p, flags & KP_WRAP_FLAGS ? " overflow<" : " fastmath<", flags);
        break;
    case 'V':
        put(p, flags ? " volatile" : "");
        break;
    case 'I':
        put(p, flags ? " inbounds" : "");
        break;
    case 's':
        print_symbol(p, op->symbol);
        break;
    case 'w':
        put(p, kp_immediate_words(op->kind).words[op->immediate]);
        break;
    case 'c':
        print_constant(p, op->results[0]->type, op->immediate);
        break;
    case 'e':
        print_scale(p, op->immediate);
        break;
    default:
        print_mask(p, op);
    }
}

static void print_part(const printer *p, const kp_op *op, char part, uint32_t *next_operand)
{
    switch (part) {
    case 'o':
    case 'x':
        print_value(p, kp_operand(op, (*next_operand)++));
        break;
    case '*':
        print_operands(p, op, *next_operand);
        break;
    case 'v':
        if (*next_operand == op->operand_count)
            break;
        put(p, " ");
        print_operands(p, op, *next_operand);
        put(p, " : ");
        print_operand_types(p, op, *next_operand);
        break;
    case 'i':
        print_value(p, kp_operand(op, 1));
        put(p, ", ");
        print_value(p, kp_operand(op, 0));
        *next_operand = 2;
        break;
    case '0':
    case '1':
    case '2':
        kp_type_print(kp_operand(op, part - '0')->type, p->out);
        break;
    case 'r':
        kp_type_print(op->results[0]->type, p->out);
        break;
    case 'F':
        print_function_type(p, op);
        break;
    case 'm':
        if (!kp_type_lanes(kp_operand(op, 0)->type))
            break;
        kp_type_print(kp_operand(op, 0)->type, p->out);
        put(p, ", ");
        break;
    default:
        print_field_part(p, op, part);
    }
}

static void print_pattern(const printer *p, const kp_op *op, const char *pattern)
{
    uint32_t next_operand = 0;

    while (*pattern) {
        const char *part = strchrnul(pattern, '$');
        kp_text_append(p->out, pattern, (size_t)(part - pattern));
        if (!*part)
            return;
        print_part(p, op, part[1], &next_operand);
        pattern = part + 2;
    }
}

static void indent(const printer *p)
{
    static const char spaces[] = "                                ";

    for (size_t left = 2 * (size_t)p->depth, now; left; left -= now) {
        now = left < sizeof spaces - 1 ? left : sizeof spaces - 1;
        kp_text_append(p->out, spaces, now);
    }
}

/* Whether the parser would put this op back exactly, were it left out. */
static bool is_implied(const printer *p, const kp_op *op)
{
    const kp_op *owner = op->parent->owner;
    return op->kind == KP_OP_YIELD && (owner->kind == KP_OP_IF || owner->kind == KP_OP_FOR) &&
           !op->next && !op->operand_count && !op->flags && !op->attributes.first &&
           (!p->with_locations || op->location == owner->location);
}

static void print_op(printer *p, const kp_op *op, bool in_generic);

static void print_label(printer *p, const kp_region *region)
{
    indent(p);
    put(p, "^bb0(");
    for (uint32_t i = 0; i < region->argument_count; i++) {
        put(p, i ? ", " : "");
        print_new_argument(p, region->arguments[i]);
        put(p, ": ");
        kp_type_print(region->arguments[i]->type, p->out);
    }
    put(p, "):\n");
}

typedef enum region_style { PLAIN, LABELLED, GENERIC } region_style;

static void print_region(printer *p, const kp_region *region, region_style style)
{
    put(p, "{\n");
    if (style != PLAIN && region->argument_count)
        print_label(p, region);
    p->depth++;
    KP_EACH_OP (op, region) {
        if (style != PLAIN || !is_implied(p, op))
            print_op(p, op, style == GENERIC);
    }
    p->depth--;
    indent(p);
    put(p, "}");
}

static void print_function(printer *p, const kp_op *op)
{
    const kp_region *body = op->regions[0];

    put(p, body->first && !kp_is_implied_program(p->implied, op) ? " " : " private ");
    print_symbol(p, op->symbol);
    put(p, "(");
    for (uint32_t i = 0; i < body->argument_count; i++) {
        dictionary entries = {.opening = " {"};
        put(p, i ? ", " : "");
        if (body->first) {
            print_new_argument(p, body->arguments[i]);
            put(p, ": ");
        }
        kp_type_print(body->arguments[i]->type, p->out);
        for (const kp_attribute *at = body->arguments[i]->attributes.first; at; at = at->next)
            print_entry(p, &entries, at);
        put(p, entries.is_open ? "}" : "");
    }
    put(p, ")");
    if (op->result_count)
        print_result_types(p, op, false);
    print_attributes(p, op, " attributes {", false);
    if (body->first) {
        put(p, " ");
        print_region(p, body, PLAIN);
    }
}

static void print_if(printer *p, const kp_op *op)
{
    const kp_op *otherwise = op->regions[1]->first;

    print_pattern(p, op, " $o");
    if (op->result_count)
        print_result_types(p, op, true);
    put(p, " ");
    print_region(p, op->regions[0], PLAIN);
    if (!otherwise || !is_implied(p, otherwise)) {
        put(p, " else ");
        print_region(p, op->regions[1], PLAIN);
    }
    print_attributes(p, op, " {", false);
}

static void print_initial_values(printer *p, const kp_op *op, uint32_t first,
                                 kp_value *const *arguments)
{
    for (uint32_t i = first; i < op->operand_count; i++) {
        put(p, i > first ? ", " : "(");
        print_new_argument(p, arguments[i - first]);
        put(p, " = ");
        print_value(p, kp_operand(op, i));
    }
    put(p, ")");
}

static void print_for(printer *p, const kp_op *op)
{
    put(p, " ");
    print_new_argument(p, op->regions[0]->arguments[0]);
    print_pattern(p, op, " = $o to $o step $o");
    if (op->result_count) {
        put(p, " iter_args");
        print_initial_values(p, op, 3, op->regions[0]->arguments + 1);
        print_result_types(p, op, true);
    }
    print_pattern(p, op, " : $0 ");
    print_region(p, op->regions[0], PLAIN);
    print_attributes(p, op, " {", false);
}

static void print_while(printer *p, const kp_op *op)
{
    if (op->operand_count) {
        put(p, " ");
        print_initial_values(p, op, 0, op->regions[0]->arguments);
    }
    print_pattern(p, op, " : $F ");
    print_region(p, op->regions[0], PLAIN);
    put(p, " do ");
    print_region(p, op->regions[1], LABELLED);
    print_attributes(p, op, " attributes {", false);
}

static void print_generic(printer *p, const kp_op *op, const char *name)
{
    print_string(p, name, strlen(name));
    print_pattern(p, op, "($*)");
    /* Whoever reads StableHLO knows its ops, and takes calls inside them. */
    p->generic_depth += !kp_is_tensor_op(op);
    for (uint32_t i = 0; i < op->region_count; i++) {
        put(p, i ? ", " : " (");
        print_region(p, op->regions[i], GENERIC);
    }
    p->generic_depth -= !kp_is_tensor_op(op);
    put(p, op->region_count ? ")" : "");
    if (kp_is_tensor_op(op) && kp_op_verify_alone(op, NULL))
        kp_print_tensor_attributes(op, p->out);
    else
        print_attributes(p, op, " {", true);
    print_pattern(p, op, " : $F");
}

static void print_custom(printer *p, const kp_op *op, kp_form form)
{
    put(p, kp_op_name(op));
    if (form == KP_FORM_FUNCTION)
        print_function(p, op);
    else if (form == KP_FORM_IF)
        print_if(p, op);
    else if (form == KP_FORM_FOR)
        print_for(p, op);
    else if (form == KP_FORM_WHILE)
        print_while(p, op);
    else
        print_pattern(p, op, kp_form_pattern(form));
}

static void print_location(const printer *p, kp_location location)
{
    const char *file = kp_location_file(p->ir, location);

    if (!file) {
        put(p, " loc(unknown)");
        return;
    }
    put(p, " loc(");
    print_string(p, file, strlen(file));
    put(p, ":");
    print_unsigned(p->out, kp_location_line(location));
    put(p, ":");
    print_unsigned(p->out, kp_location_column(location));
    put(p, ")");
}

static void print_new_results(printer *p, const kp_op *op)
{
    put(p, "%");
    print_unsigned(p->out, p->results_named++);
    for (uint32_t i = 0; i < op->result_count; i++)
        p->numbers[op->results[i]->id] = p->results_named;
    if (op->result_count > 1) {
        put(p, ":");
        print_unsigned(p->out, op->result_count);
    }
    put(p, " = ");
}

static void print_op(printer *p, const kp_op *op, bool in_generic)
{
    indent(p);
    if (op->kind >= KP_OP_LIMIT) {
        put(p, "// an op of no known kind\n");
        return;
    }

    kp_form form = kp_op_table[op->kind].form;
    if (op->result_count && form != KP_FORM_FUNCTION)
        print_new_results(p, op);
    if (form == KP_FORM_YIELD && in_generic)
        print_generic(p, op, KP_GENERIC_YIELD);
    else if (form == KP_FORM_CALL && p->generic_depth)
        print_generic(p, op, KP_GENERIC_CALL);
    else if (form == KP_FORM_GENERIC || form == KP_FORM_GLOBAL || !kp_op_verify_alone(op, NULL))
        print_generic(p, op, kp_op_name(op));
    else
        print_custom(p, op, form);
    if (p->with_locations)
        print_location(p, op->location);
    put(p, "\n");
}

void kp_ir_print(const kp_ir *ir, uint32_t flags, kp_text *out)
{
    printer p = {.ir = ir, .out = out, .with_locations = flags & KP_PRINT_LOCATIONS};

    p.implied = kp_programs_implied_in(ir);
    p.numbers = kp_allocate(ir->value_limit, sizeof *p.numbers);
    KP_EACH_OP (op, &ir->body) {
        p.results_named = 0;
        p.arguments_named = 0;
        print_op(&p, op, false);
    }
    kp_free(p.numbers);
}

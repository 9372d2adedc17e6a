/* Parses flags and dictionaries of attributes. */
#include "text/parser.h"

#include <string.h>

/* Bounds the work of keeping an op's attributes sorted. */
enum { MAX_ATTRIBUTES = 256 };

static uint32_t parse_flag(kp_parser *p, uint32_t allowed)
{
    for (int i = 0; i < KP_FLAG_COUNT; i++) {
        if (allowed & 1u << i && kp_parse_accept(p, kp_flag_words[i]))
            return 1u << i;
    }
    if (allowed == KP_FLOAT_FLAGS) {
        if (kp_parse_accept(p, "fast"))
            return allowed;
        /* Nothing makes use of these promises. */
        if (kp_parse_accept(p, "nnan") || kp_parse_accept(p, "ninf") || kp_parse_accept(p, "nsz"))
            return 0;
    }
    if (!kp_parse_accept(p, "none"))
        kp_parse_expected(p, "a flag");
    return 0;
}

uint32_t kp_parse_flags(kp_parser *p, uint32_t allowed)
{
    uint32_t flags = 0;

    kp_parse_expect(p, "<");
    do
        flags |= parse_flag(p, allowed);
    while (kp_parse_accept(p, ","));
    kp_parse_expect(p, ">");
    return flags;
}

size_t kp_parse_numbers(kp_parser *p, kp_attributes *attributes, const char *name)
{
    int64_t *numbers = NULL;

    do
        KP_PUSH(numbers, kp_parse_accept(p, "true")    ? 1
                         : kp_parse_accept(p, "false") ? 0
                                                       : kp_parse_integer(p, 64));
    while (kp_parse_accept(p, ","));

    size_t count = kp_array_count(numbers);
    kp_attribute_set_ints(attributes, name, numbers, count);
    kp_array_free(numbers);
    return count;
}

static void parse_integer_type(kp_parser *p)
{
    const char *start = p->cursor.at;

    if (!kp_type_is_int(kp_parse_type(p)))
        kp_parse_fail(p, start, "an attribute's numbers must be integers");
}

static int64_t parse_integer_attribute(kp_parser *p)
{
    int64_t number = kp_parse_integer(p, 64);

    if (kp_parse_accept(p, ":"))
        parse_integer_type(p);
    return number;
}

static bool is_integer(const char *at)
{
    at += *at == '-';
    const char *rest = at + strspn(at, "0123456789abcdefxABCDEF");
    bool has_float_type = strncmp(rest, " : f", 4) == 0 || strncmp(rest, " : bf", 5) == 0;
    return kp_is_digit(*at) && *rest != '.' && !has_float_type;
}

static void parse_array(kp_parser *p, kp_attributes *attributes, const char *name)
{
    kp_parse_expect(p, "<");
    parse_integer_type(p);
    if (kp_parse_accept(p, ":"))
        kp_parse_numbers(p, attributes, name);
    else
        kp_attribute_set_ints(attributes, name, NULL, 0);
    kp_parse_expect(p, ">");
}

static void parse_value(kp_parser *p, kp_attributes *attributes, const char *name)
{
    kp_cursor back;
    bool is_unit = !kp_parse_accept(p, "=");
    bool is_alias = !is_unit && kp_parse_enter_alias(p, &back);
    const char *start = p->cursor.at;

    if (is_unit || kp_parse_accept(p, "unit")) {
        kp_attribute_set_unit(attributes, name);
    } else if (*start == '"') {
        const char *bytes = kp_parse_string(p);
        kp_attribute_set_bytes(attributes, name, bytes, kp_text_size(p->string));
    } else if (kp_parse_accept(p, "true") || kp_parse_accept(p, "false")) {
        kp_attribute_set_int(attributes, name, *start == 't');
    } else if (strncmp(start, "array<i", strlen("array<i")) == 0 && kp_parse_accept(p, "array")) {
        parse_array(p, attributes, name);
    } else if (is_integer(start)) {
        kp_attribute_set_int(attributes, name, parse_integer_attribute(p));
    } else {
        kp_parse_defer(p, attributes, name);
    }
    if (is_alias)
        kp_parse_return(p, back);
}

void kp_parse_defer(kp_parser *p, kp_attributes *attributes, const char *name)
{
    kp_attribute_set_int(attributes, name, p->cursor.at - p->text);
    for (kp_attribute *at = attributes->first; at; at = at->next) {
        if (strcmp(at->name, name) == 0)
            at->form = KP_ATTRIBUTE_UNREAD;
    }
    p->has_unread = true;
    kp_parse_skip_value(p);
}

bool kp_parse_revisit(kp_parser *p, const kp_attributes *attributes, const char *name,
                      kp_cursor *back)
{
    for (const kp_attribute *at = attributes->first; at; at = at->next) {
        if (at->form == KP_ATTRIBUTE_UNREAD && strcmp(at->name, name) == 0) {
            *back = kp_parse_jump(p, p->text + at->number);
            return true;
        }
    }
    return false;
}

void kp_drop_unread(kp_attributes *attributes)
{
    for (kp_attribute **link = &attributes->first; *link;) {
        if ((*link)->form == KP_ATTRIBUTE_UNREAD)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
}

/* Reads the entry if it stands for a field of the op. */
static bool parse_field(kp_parser *p, kp_op *op, const char *name)
{
    if (op->kind == KP_OP_MUL_ADD && strcmp(name, "fastmathFlags") == 0) {
        kp_parse_expect(p, "=");
        kp_parse_expect(p, "#llvm.fastmath");
        op->flags |= kp_parse_flags(p, KP_FLOAT_FLAGS);
        return true;
    }
    /* An atomic access is always aligned to its size. */
    if (op->kind == KP_OP_ATOMIC && strcmp(name, "alignment") == 0) {
        kp_parse_expect(p, "=");
        parse_integer_attribute(p);
        return true;
    }
    if (op->kind == KP_OP_CONSTANT && strcmp(name, "value") == 0) {
        kp_parse_expect(p, "=");
        kp_parse_defer(p, &op->attributes, name);
        return true;
    }
    if (!kp_attribute_is_reserved(op->kind, name))
        return false;
    if (kp_flag_of_attribute(name)) {
        op->flags |= kp_flag_of_attribute(name);
        return true;
    }
    kp_parse_expect(p, "=");
    if (strcmp(name, kp_immediate_attribute(op->kind)) == 0)
        op->immediate = (uint64_t)parse_integer_attribute(p);
    else if (op->symbol)
        kp_parse_fail(p, p->cursor.at, "this op has a symbol already");
    else
        kp_op_set_symbol(op, strcmp(name, "sym_name") == 0 ? kp_parse_word_or_string(p)
                                                           : kp_parse_symbol(p));
    return true;
}

void kp_parse_attributes(kp_parser *p, kp_attributes *attributes, kp_op *op)
{
    uint32_t count = 0;

    if (!kp_parse_accept(p, "{") || kp_parse_accept(p, "}"))
        return;
    do {
        const char *start = p->cursor.at;
        kp_text_truncate(p->name, 0);
        kp_text_add(p->name, kp_parse_word_or_string(p));
        const char *name = kp_text_data(p->name);
        if (++count > MAX_ATTRIBUTES)
            kp_parse_fail(p, start, "more than %d attributes", MAX_ATTRIBUTES);
        if (kp_attribute_has(attributes, name))
            kp_parse_fail(p, start, "the attribute '%s' is given twice", name);
        if (!op || !parse_field(p, op, name))
            parse_value(p, attributes, name);
    } while (kp_parse_accept(p, ","));
    kp_parse_expect(p, "}");
}

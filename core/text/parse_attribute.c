/* Parses types, flags and dictionaries of attributes. */
#include "ir/verify.h"
#include "text/parser.h"

#include <string.h>

/* Bounds the work of keeping an op's attributes sorted. */
enum { MAX_ATTRIBUTES = 256 };

static kp_type parse_pointer_space(kp_parser *p)
{
    if (!kp_parse_accept(p, "<"))
        return kp_type_pointer(KP_SPACE_GENERIC);

    const char *start = p->cursor.at;
    kp_type type = kp_type_pointer((uint32_t)kp_parse_unsigned(p, KP_SPACE_PRIVATE));
    if (!kp_type_is_valid(type))
        kp_parse_fail(p, start, "there is no address space %u", kp_type_space(type));
    kp_parse_expect(p, ">");
    return type;
}

static kp_type parse_scalar_type(kp_parser *p)
{
    if (kp_parse_accept(p, "!llvm.ptr"))
        return parse_pointer_space(p);

    kp_span word = kp_parse_peek_word(p);
    kp_type type = kp_scalar_named(word.start, word.length);
    if (!type)
        kp_parse_expected(p, "a type (iN, fN, bf16, !llvm.ptr or a vector of one)");
    kp_parse_advance(p, word.length);
    return type;
}

/* The "4x" of a vector or an array, where "0xf32" is no hexadecimal number. */
static uint64_t parse_length(kp_parser *p, uint64_t highest)
{
    uint64_t length = 0;

    if (kp_parse_peek(p) == '0' && p->cursor.at[1] == 'x')
        kp_parse_advance(p, 1);
    else
        length = kp_parse_unsigned(p, highest);
    if (kp_parse_peek(p) != 'x')
        kp_parse_expected(p, "'x'");
    kp_parse_advance(p, 1);
    return length;
}

kp_type kp_parse_type(kp_parser *p)
{
    if (!kp_parse_accept(p, "vector"))
        return parse_scalar_type(p);

    kp_parse_expect(p, "<");
    const char *start = p->cursor.at;
    uint32_t lanes = (uint32_t)parse_length(p, KP_MAX_LANES);
    if (!lanes)
        kp_parse_fail(p, start, "a vector needs at least one lane");
    kp_type element = parse_scalar_type(p);
    kp_parse_expect(p, ">");
    return kp_type_vector(element, lanes);
}

uint64_t kp_parse_scale(kp_parser *p)
{
    const char *start = p->cursor.at;
    uint64_t scale = 1;
    size_t arrays = 0;
    bool overflows = false;

    for (; kp_parse_accept(p, "!llvm.array") || (arrays && kp_parse_accept(p, "array")); arrays++) {
        kp_parse_expect(p, "<");
        overflows |= __builtin_mul_overflow(scale, parse_length(p, INT64_MAX), &scale);
    }
    kp_type type = arrays && kp_parse_accept(p, "ptr") ? parse_pointer_space(p) : kp_parse_type(p);
    if (kp_type_lanes(type) && kp_type_element(type) == KP_I1)
        kp_parse_fail(p, start, "a vector of i1 has no size in memory");
    /* LLVM pads a vector to a power of two. */
    overflows |= __builtin_mul_overflow(scale, kp_ir_capacity(kp_type_bytes(type)), &scale);
    if (overflows)
        kp_parse_fail(p, start, "this type is too large");
    for (; arrays; arrays--)
        kp_parse_expect(p, ">");
    return scale;
}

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
        KP_PUSH(numbers, kp_parse_integer(p, 64));
    while (kp_parse_accept(p, ","));

    size_t count = kp_array_count(numbers);
    kp_attribute_set_ints(attributes, name, numbers, count);
    kp_array_free(numbers);
    return count;
}

static void parse_integer_type(kp_parser *p)
{
    const char *start = p->cursor.at;

    if (!kp_parse_accept(p, "index") && !kp_type_is_int(parse_scalar_type(p)))
        kp_parse_fail(p, start, "an attribute's numbers must be integers");
}

static int64_t parse_integer_attribute(kp_parser *p)
{
    int64_t number = kp_parse_integer(p, 64);

    if (kp_parse_accept(p, ":"))
        parse_integer_type(p);
    return number;
}

static void parse_value(kp_parser *p, kp_attributes *attributes, const char *name)
{
    if (!kp_parse_accept(p, "=") || kp_parse_accept(p, "unit")) {
        kp_attribute_set_unit(attributes, name);
    } else if (kp_parse_peek(p) == '"') {
        const char *bytes = kp_parse_string(p);
        kp_attribute_set_bytes(attributes, name, bytes, kp_text_size(p->string));
    } else if (kp_parse_accept(p, "array")) {
        kp_parse_expect(p, "<");
        parse_integer_type(p);
        if (kp_parse_accept(p, ":"))
            kp_parse_numbers(p, attributes, name);
        else
            kp_attribute_set_ints(attributes, name, NULL, 0);
        kp_parse_expect(p, ">");
    } else if (kp_parse_peek(p) == '-' || kp_is_digit(kp_parse_peek(p))) {
        kp_attribute_set_int(attributes, name, parse_integer_attribute(p));
    } else {
        kp_parse_expected(p, "an integer, a string or array<i64: ...>");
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
        kp_op_set_symbol(op, op->kind == KP_OP_GLOBAL ? kp_parse_word_or_string(p)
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

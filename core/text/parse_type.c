/* Parses types. `index` is read as i64, and an integer's sign is kept only in a shaped type. */
#include "ir/verify.h"
#include "matrix/matrix.h"
#include "text/parser.h"

#include <string.h>

enum { LONGEST_TYPE_TEXT = 1024 };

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

static char *copy_text(kp_parser *p, kp_span span)
{
    if (span.length > LONGEST_TYPE_TEXT)
        kp_parse_fail(p, span.start, "this type has more than %d characters", LONGEST_TYPE_TEXT);
    return kp_format("%.*s", p->failed ? 0 : (int)span.length, span.start);
}

/* A dialect's type, or one of MLIR's own that the IR lacks. */
static kp_type parse_foreign(kp_parser *p)
{
    kp_span span = {p->cursor.at, *p->cursor.at == '!'};

    while (kp_continues_word(span.start[span.length]))
        span.length++;
    kp_parse_advance(p, span.length);
    if (span.start[span.length] == '<') {
        kp_span inside = kp_parse_skip_brackets(p);
        span.length += inside.length;
    }
    char *text = copy_text(p, span);
    kp_type type = kp_matrix_named(text);
    if (!type)
        type =
            kp_type_describe(p->ir, &(kp_description){.family = KP_FAMILY_FOREIGN, .text = text});
    kp_free(text);
    return type;
}

static bool is_foreign_word(kp_span word)
{
    static const char *const names[] = {"complex", "tuple", "none", "tf32"};

    for (size_t i = 0; i < KP_COUNT_OF(names); i++) {
        if (strlen(names[i]) == word.length && memcmp(names[i], word.start, word.length) == 0)
            return true;
    }
    size_t letters = strspn(word.start, "fisu");
    return letters >= 1 && letters <= 2 && kp_is_digit(word.start[letters]);
}

static kp_type parse_scalar(kp_parser *p, bool *is_unsigned)
{
    if (kp_parse_accept(p, "!llvm.ptr"))
        return parse_pointer_space(p);
    if (kp_parse_accept(p, "index"))
        return KP_I64;

    kp_span word = kp_parse_peek_word(p);
    size_t sign = word.length > 2 && strchr("su", word.start[0]) && word.start[1] == 'i';
    kp_type type = kp_scalar_named(word.start + sign, word.length - sign);
    if (type) {
        *is_unsigned = sign && *word.start == 'u' && type != KP_I1;
        kp_parse_advance(p, word.length);
        return type;
    }
    if (*word.start == '!' || is_foreign_word(word))
        return parse_foreign(p);
    kp_parse_expected(p, "a type");
    return 0;
}

/* The "4x" of a shape or an array, where "0xf32" is no hexadecimal number. */
static int64_t parse_length(kp_parser *p)
{
    int64_t length = 0;

    if (kp_parse_peek(p) == '0' && p->cursor.at[1] == 'x')
        kp_parse_advance(p, 1);
    else
        length = kp_parse_accept(p, "?") ? KP_DYNAMIC : (int64_t)kp_parse_unsigned(p, INT64_MAX);
    if (kp_parse_peek(p) != 'x')
        kp_parse_expected(p, "'x'");
    kp_parse_advance(p, 1);
    return length;
}

static uint32_t parse_shape(kp_parser *p, int64_t shape[KP_MAX_RANK])
{
    uint32_t rank = 0;

    if (kp_parse_peek(p) == '*' && p->cursor.at[1] == 'x') {
        kp_parse_advance(p, 2);
        return KP_UNRANKED;
    }
    if (kp_parse_peek(p) == '[')
        kp_parse_fail(p, p->cursor.at, "scalable vectors are not supported");
    while (kp_is_digit(kp_parse_peek(p)) || kp_parse_peek(p) == '?') {
        if (rank == KP_MAX_RANK)
            kp_parse_fail(p, p->cursor.at, "a shape has at most %u dimensions", KP_MAX_RANK);
        else
            shape[rank++] = parse_length(p);
    }
    return rank;
}

/* A layout as MLIR prints it, whatever spaces it was written with. */
static void add_layout(kp_text *out, const char *text)
{
    static const char no_offset[] = ", offset: 0>";
    size_t length = sizeof no_offset - 1;

    kp_text_add(out, ", ");
    for (; *text; text++) {
        if (!strchr(" \t\r\n", *text))
            kp_text_format(out, strchr(",:", *text) ? "%c " : "%c", *text);
    }
    size_t size = kp_text_size(out);
    if (size > length && strcmp(kp_text_data(out) + size - length, no_offset) == 0) {
        kp_text_truncate(out, size - length);
        kp_text_add(out, ">");
    }
}

/* A layout, memory space or encoding, with aliases spelled out so that equal types compare equal.
 */
static void parse_trailer(kp_parser *p, kp_text *out)
{
    while (kp_parse_accept(p, ",")) {
        kp_cursor back;
        bool is_alias = kp_parse_enter_alias(p, &back);
        char *text = copy_text(p, kp_parse_skip_value(p));
        if (strncmp(text, "strided", strlen("strided")) == 0)
            add_layout(out, text);
        else
            kp_text_format(out, ", %s", text);
        kp_free(text);
        if (is_alias)
            kp_parse_return(p, back);
    }
}

static void check_vector(kp_parser *p, const char *start, const kp_description *d)
{
    int64_t lanes = 1;

    if (d->rank == KP_UNRANKED)
        kp_parse_fail(p, start, "a vector needs a shape");
    for (uint32_t i = 0; i < d->rank && !p->failed; i++) {
        if (d->shape[i] < 1)
            kp_parse_fail(p, start, "a vector needs at least one lane");
        else if (d->shape[i] > KP_MAX_LANES / lanes)
            kp_parse_fail(p, start, "this number is out of range; the limit is %d", KP_MAX_LANES);
        else
            lanes *= d->shape[i];
    }
    if (kp_type_lanes(d->element))
        kp_parse_fail(p, start, "a vector cannot hold vectors");
}

static kp_type parse_any(kp_parser *p, bool *is_unsigned);

static kp_type parse_shaped(kp_parser *p, kp_family family)
{
    int64_t shape[KP_MAX_RANK];
    kp_description d = {.family = family, .shape = shape};
    kp_text *trailer = kp_text_create();
    kp_type type = 0;

    kp_parse_expect(p, "<");
    const char *start = p->cursor.at;
    d.rank = parse_shape(p, shape);
    d.element = parse_any(p, &d.is_unsigned);
    if (family == KP_FAMILY_VECTOR)
        check_vector(p, start, &d);
    else
        parse_trailer(p, trailer);
    kp_parse_expect(p, ">");
    d.text = kp_text_data(trailer);
    if (!p->failed && family == KP_FAMILY_VECTOR && d.rank == 1 && !kp_type_description(d.element))
        type = kp_type_vector(d.element, (uint32_t)shape[0]);
    else if (!p->failed)
        type = kp_type_describe(p->ir, &d);
    kp_text_free(trailer);
    return type;
}

static kp_type parse_any(kp_parser *p, bool *is_unsigned)
{
    enum { DEEPEST_TYPE = 8 };
    kp_cursor back;
    kp_type type;

    if (p->type_depth++ == DEEPEST_TYPE)
        kp_parse_fail(p, p->cursor.at, "this type is nested more than %d deep", DEEPEST_TYPE);
    if (kp_parse_peek(p) == '!' && kp_parse_enter_alias(p, &back)) {
        type = parse_any(p, is_unsigned);
        kp_parse_return(p, back);
    } else if (kp_parse_accept(p, "tensor")) {
        type = parse_shaped(p, KP_FAMILY_TENSOR);
    } else if (kp_parse_accept(p, "vector")) {
        type = parse_shaped(p, KP_FAMILY_VECTOR);
    } else if (kp_parse_accept(p, "memref")) {
        type = parse_shaped(p, KP_FAMILY_MEMREF);
    } else {
        type = parse_scalar(p, is_unsigned);
    }
    p->type_depth--;
    return type;
}

kp_type kp_parse_type(kp_parser *p)
{
    bool is_unsigned;
    return parse_any(p, &is_unsigned);
}

uint32_t kp_narrow_width(kp_type type, bool *is_unsigned)
{
    const kp_description *foreign = kp_type_of_family(type, KP_FAMILY_FOREIGN);
    const char *name = foreign ? foreign->text : "";

    *is_unsigned = *name == 'u';
    name += *name == 'u' || *name == 's';
    if (strcmp(name, "i2") == 0)
        return 2;
    return strcmp(name, "i4") == 0 ? 4 : 0;
}

uint64_t kp_parse_scale(kp_parser *p)
{
    const char *start = p->cursor.at;
    uint64_t scale = 1;
    size_t arrays = 0;
    bool overflows = false;

    for (; kp_parse_accept(p, "!llvm.array") || (arrays && kp_parse_accept(p, "array")); arrays++) {
        kp_parse_expect(p, "<");
        overflows |= __builtin_mul_overflow(scale, parse_length(p), &scale);
    }
    kp_type type = arrays && kp_parse_accept(p, "ptr") ? parse_pointer_space(p) : kp_parse_type(p);
    if (kp_type_description(type))
        kp_parse_fail(p, start, "expected a number, a pointer, or a vector or array of those");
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

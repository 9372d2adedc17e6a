/* Parses literals, and the `dense` values of tensors and vectors. */
#include "text/parser.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

static uint64_t parse_float(kp_parser *p, kp_type type)
{
    const char *start = p->cursor.at;
    const char *digits = start + (*start == '-');
    const char *end;

    if (start[0] == '0' && start[1] == 'x')
        return kp_parse_unsigned(p, kp_low_bits(kp_type_bits(type)));
    if (!kp_is_digit(*digits) || digits[strspn(digits, "0123456789")] != '.') {
        kp_parse_expected(p, "a float with a decimal point, or its bits in hexadecimal");
        return 0;
    }
    uint64_t bits = kp_float_read(type, start, &end);
    kp_parse_advance(p, (size_t)(end - start));
    return bits;
}

uint64_t kp_parse_literal(kp_parser *p, kp_type type)
{
    if (kp_type_is_float(type))
        return parse_float(p, type);
    if (type == KP_I1 && kp_parse_accept(p, "true"))
        return 1;
    if (type == KP_I1 && kp_parse_accept(p, "false"))
        return 0;
    return (uint64_t)kp_parse_integer(p, kp_type_bits(type)) & kp_low_bits(kp_type_bits(type));
}

typedef struct reading {
    kp_description type;
    uint64_t count; /* of elements */
    uint32_t bytes; /* of one */
    kp_dense *dense;
    bool may_be_narrow;
    uint32_t narrow_width;
} reading;

/* The text bounds the size, so a large type with a short value allocates little. */
static char *make_room(kp_parser *p, const reading *r, uint64_t size)
{
    r->dense->data = calloc(size + 1, 1);
    if (!r->dense->data)
        kp_parse_fail(p, p->cursor.at, "there is no memory for this constant");
    return r->dense->data;
}

static void parse_element(kp_parser *p, const reading *r)
{
    uint64_t bits = htole64(r->narrow_width ? (uint64_t)kp_parse_integer(p, r->narrow_width)
                                            : kp_parse_literal(p, r->type.element));

    if (p->failed)
        return;
    memcpy(r->dense->data + r->dense->size, &bits, r->bytes);
    r->dense->size += r->bytes;
}

static void parse_list(kp_parser *p, const reading *r, uint32_t dimension)
{
    const char *start = p->cursor.at;
    int64_t count = 0;

    if (dimension == r->type.rank) {
        parse_element(p, r);
        return;
    }
    kp_parse_expect(p, "[");
    for (bool more = kp_parse_peek(p) != ']'; more && count++ < r->type.shape[dimension];
         more = kp_parse_accept(p, ","))
        parse_list(p, r, dimension + 1);
    if (count != r->type.shape[dimension])
        kp_parse_fail(p, start, "the type needs %lld entries in this list",
                      (long long)r->type.shape[dimension]);
    kp_parse_expect(p, "]");
}

/* With no branch, which weights would mispredict. Only letters have bit 6. */
static int hex_digit(char c)
{
    return (c & 15) + 9 * (c >> 6);
}

static void decode_hexadecimal(char *bytes, const char *digits, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(hex_digit(digits[2 * i]) << 4 | hex_digit(digits[2 * i + 1]));
}

/* MLIR has written an i1 both as a byte and as a bit. */
static void spread_bits(kp_parser *p, const reading *r)
{
    char *packed = r->dense->data;

    r->dense->size = make_room(p, r, r->count) ? r->count : 0;
    for (size_t i = 0; i < r->dense->size; i++)
        r->dense->data[i] = (char)(packed[i / 8] >> i % 8 & 1);
    free(packed);
}

/* A resource starts with four bytes that give its alignment. */
static void parse_hexadecimal(kp_parser *p, const reading *r, size_t skipped)
{
    const char *start = p->cursor.at;
    size_t digits =
        strncmp(start, "\"0x", 3) == 0 ? strspn(start + 3, "0123456789abcdefABCDEF") : 1;
    size_t size = digits / 2 - skipped;

    if (digits % 2 || digits / 2 < skipped || start[3 + digits] != '"') {
        kp_parse_fail(p, start, "expected a string of \"0x\" and pairs of hexadecimal digits");
        return;
    }
    bool is_packed = r->type.element == KP_I1 && size != r->count && size == (r->count + 7) / 8;
    if (size != r->bytes && !is_packed && (size % r->bytes || size / r->bytes != r->count))
        kp_parse_fail(p, start, "this constant has %zu bytes, which is not what its type needs",
                      size);
    if (p->failed || !make_room(p, r, size))
        return;
    decode_hexadecimal(r->dense->data, start + 3 + 2 * skipped, size);
    r->dense->size = size;
    if (is_packed)
        spread_bits(p, r);
    for (size_t i = 0; r->type.element == KP_I1 && i < r->dense->size; i++)
        r->dense->data[i] = r->dense->data[i] != 0;
    kp_parse_advance(p, digits + 4);
}

static void parse_resource(kp_parser *p, const reading *r)
{
    kp_span name = {p->cursor.at, strcspn(p->cursor.at, ">\r\n")};
    const kp_alias *entry = kp_parse_find_alias(p, name);

    if (!entry) {
        kp_parse_fail(p, name.start, "the file does not hold the resource '%.*s'", (int)name.length,
                      name.start);
        return;
    }
    kp_parse_advance(p, name.length);
    kp_cursor back = kp_parse_jump(p, entry->value);
    parse_hexadecimal(p, r, sizeof(uint32_t));
    kp_parse_return(p, back);
}

static bool begin_reading(kp_parser *p, const char *start, kp_type type, reading *r, int64_t *lanes)
{
    const kp_description *described = kp_type_description(type);

    *lanes = kp_type_lanes(type);
    r->type = described
                  ? *described
                  : (kp_description){.rank = 1, .shape = lanes, .element = kp_type_element(type)};
    r->narrow_width = r->may_be_narrow ? kp_narrow_width(r->type.element, &(bool){0}) : 0;
    if (r->narrow_width)
        r->type.element = KP_I8;
    kp_type element = r->type.element;
    if ((!described && !*lanes) || r->type.rank == KP_UNRANKED || kp_type_lanes(element) ||
        (!kp_type_is_int(element) && !kp_type_is_float(element))) {
        kp_text *name = kp_text_create();
        kp_type_print(type, name);
        kp_parse_fail(p, start, "constants of the type %s are not supported", kp_text_data(name));
        kp_text_free(name);
        return false;
    }
    r->bytes = kp_type_bytes(element);
    r->count = 1;
    for (uint32_t i = 0; i < r->type.rank; i++) {
        if (r->type.shape[i] < 0 || __builtin_mul_overflow(r->count, r->type.shape[i], &r->count))
            kp_parse_fail(p, start, "a constant needs a static shape of a sane size");
    }
    return !p->failed;
}

static void parse_dense(kp_parser *p, kp_type type, kp_dense *dense, bool may_be_narrow)
{
    const char *start = p->cursor.at;
    bool is_resource = kp_parse_accept(p, "dense_resource");
    reading r = {.dense = dense, .may_be_narrow = may_be_narrow};
    int64_t lanes;

    *dense = (kp_dense){.type = type};
    if (!is_resource)
        kp_parse_expect(p, "dense");
    kp_cursor inside = p->cursor;
    size_t length = kp_parse_skip_brackets(p).length;
    if (!type) {
        kp_parse_expect(p, ":");
        dense->type = kp_parse_type(p);
    }
    if (p->failed || !begin_reading(p, start, dense->type, &r, &lanes))
        return;

    kp_cursor back = kp_parse_jump(p, inside.at);
    kp_parse_expect(p, "<");
    if (is_resource)
        parse_resource(p, &r);
    else if (kp_parse_peek(p) == '"')
        parse_hexadecimal(p, &r, 0);
    else if (!make_room(p, &r, (r.count < length ? r.count + 1 : length) * r.bytes))
        return;
    else if (kp_parse_peek(p) == '[')
        parse_list(p, &r, 0);
    else if (kp_parse_peek(p) != '>' || r.count)
        parse_element(p, &r);
    kp_parse_expect(p, ">");
    kp_parse_return(p, back);
}

void kp_parse_dense(kp_parser *p, kp_type type, kp_dense *dense)
{
    parse_dense(p, type, dense, false);
}

void kp_parse_tensor_value(kp_parser *p, kp_dense *dense)
{
    parse_dense(p, 0, dense, true);
}

uint64_t kp_dense_element(const kp_dense *dense, kp_type element, uint64_t index)
{
    uint32_t bytes = kp_type_bytes(element);
    uint64_t bits = 0;

    if (dense->size)
        memcpy(&bits, dense->data + (dense->size == bytes ? 0 : index * bytes), bytes);
    return le64toh(bits);
}

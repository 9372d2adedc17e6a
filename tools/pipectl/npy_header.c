/* Reads the header of a .npy file: a Python dictionary with a type, an order and a shape. */
#include "npy.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NESTING = 32, MOST_SWAPS = 1 << 20 };
#define MOST_BYTES (UINT64_C(1) << 56)

/* The first failure is kept, and moves the reader to the end. */
typedef struct reader {
    char *at;
    kp_error *error;
    npy_swap *swaps;
    const element_type *element;
    bool is_mixed;
    uint32_t depth;
} reader;

static void stop(reader *r)
{
    r->at += strlen(r->at);
}

static void malformed(reader *r)
{
    kp_fail(&r->error, KP_ERROR_INVALID, "its header is malformed");
    stop(r);
}

static void too_large(reader *r)
{
    kp_fail(&r->error, KP_ERROR_UNSUPPORTED, "its type or shape is too large");
    stop(r);
}

static char peek(reader *r)
{
    r->at += strspn(r->at, " \t\r\n");
    return *r->at;
}

static bool take(reader *r, const char *token)
{
    if (!peek(r) || strncmp(r->at, token, strlen(token)) != 0)
        return false;
    r->at += strlen(token);
    return true;
}

static void expect(reader *r, const char *token)
{
    if (!take(r, token))
        malformed(r);
}

/* Whether another entry follows in a list, tuple or dictionary; if not, takes its end. */
static bool has_entry(reader *r, const char *closing, bool is_first)
{
    if (!is_first && !take(r, ",")) {
        expect(r, closing);
        return false;
    }
    return !r->error && !take(r, closing);
}

/* Returns the text between the quotes, with any escapes as they are. */
static char *read_string(reader *r, size_t *length)
{
    char quote = peek(r);
    char *start = r->at + 1;

    *length = 0;
    if (quote == '\'' || quote == '"') {
        while (start[*length] && start[*length] != quote)
            *length += start[*length] == '\\' && start[*length + 1] ? 2 : 1;
        if (start[*length]) {
            r->at = start + *length + 1;
            return start;
        }
    }
    *length = 0;
    malformed(r);
    return r->at;
}

static uint64_t read_size(reader *r)
{
    if (peek(r) < '0' || peek(r) > '9') {
        malformed(r);
        return 0;
    }

    uint64_t size = strtoull(r->at, &r->at, 10);
    /* Python 2 marked long integers. */
    take(r, "L");
    if (size > MOST_BYTES)
        too_large(r);
    return size;
}

static void read_shape(reader *r, npy_shape *shape)
{
    expect(r, "(");
    for (shape->rank = 0; has_entry(r, ")", shape->rank == 0); shape->rank++) {
        if (shape->rank == NPY_MOST_DIMENSIONS) {
            too_large(r);
            return;
        }
        shape->sizes[shape->rank] = read_size(r);
    }
}

bool npy_multiply_shape(const npy_shape *shape, uint64_t *product)
{
    bool fits = true;

    for (uint32_t i = 0; i < shape->rank; i++)
        fits &= !__builtin_mul_overflow(*product, shape->sizes[i], product);
    return fits && *product <= MOST_BYTES;
}

static void note_element(reader *r, const element_type *element)
{
    r->is_mixed |= r->element && r->element != element;
    r->element = element;
}

/* A type such as '<f4', at `offset` in the item. Returns its size. */
static uint64_t read_plain_type(reader *r, uint64_t offset, bool is_padding)
{
    size_t length;
    char *text = read_string(r, &length);
    char *code = text + (length && strchr("<>|=", *text));
    char *end = code;
    uint64_t bytes = code < text + length ? strtoull(code + 1, &end, 10) : 0;
    bool is_complex = *code == 'c' && bytes % 2 == 0;
    const element_type *element =
        is_complex ? element_type_of_kind('f', bytes / 2) : element_type_of_kind(*code, bytes);

    if (!element && (*code == 'V' || *code == 'S'))
        element = element_type_of_kind('u', 1);
    if (!element || end != text + length || bytes > MOST_BYTES) {
        kp_fail(&r->error, KP_ERROR_UNSUPPORTED, "no kernel can take its type '%.*s'%s",
                (int)(length < 20 ? length : 20), text, *code == 'O' ? " (Python objects)" : "");
        stop(r);
        return 0;
    }
    if (!is_padding)
        note_element(r, element);
    if ((*text == '<' || *text == '>') && *text != NPY_HOST_ORDER) {
        *text = NPY_HOST_ORDER;
        KP_PUSH(r->swaps, {offset, bytes / element->bytes, element->bytes});
    }
    return bytes;
}

static uint64_t read_type(reader *r, uint64_t offset, bool is_padding);

/* Repeats the swaps from `first` on, for each further element of a field that is an array. */
static void repeat_swaps(reader *r, size_t first, uint64_t step, uint64_t total)
{
    size_t end = kp_array_count(r->swaps);

    for (uint64_t shift = step; first < end && shift < total && !r->error; shift += step) {
        for (size_t i = first; i < end; i++)
            KP_PUSH(r->swaps, {r->swaps[i].offset + shift, r->swaps[i].count, r->swaps[i].bytes});
        if (kp_array_count(r->swaps) > MOST_SWAPS)
            too_large(r);
    }
    if (!total)
        kp_array_truncate(r->swaps, first);
}

/* (name, type) or (name, type, shape), where the name may be (title, name). Returns its size. */
static uint64_t read_field(reader *r, uint64_t offset)
{
    size_t first_swap = kp_array_count(r->swaps);
    npy_shape shape = {0};
    size_t name_length = 0;

    expect(r, "(");
    if (take(r, "(")) {
        for (bool is_first = true; has_entry(r, ")", is_first); is_first = false)
            read_string(r, &name_length);
    } else {
        read_string(r, &name_length);
    }
    expect(r, ",");

    uint64_t step = read_type(r, offset, name_length == 0);
    uint64_t bytes = step;
    if (has_entry(r, ")", false)) {
        read_shape(r, &shape);
        expect(r, ")");
    }
    if (!npy_multiply_shape(&shape, &bytes))
        too_large(r);
    repeat_swaps(r, first_swap, step, bytes);
    return bytes;
}

static uint64_t read_type(reader *r, uint64_t offset, bool is_padding)
{
    uint64_t bytes = 0;

    if (!take(r, "["))
        return read_plain_type(r, offset, is_padding);
    if (r->depth++ == MOST_NESTING)
        too_large(r);
    for (bool is_first = true; has_entry(r, "]", is_first); is_first = false) {
        bytes += read_field(r, offset + bytes);
        if (bytes > MOST_BYTES)
            too_large(r);
    }
    r->depth--;
    return bytes;
}

enum { SEEN_TYPE = 1, SEEN_ORDER = 2, SEEN_SHAPE = 4, SEEN_ALL = 7 };

static bool is_key(const char *key, size_t length, const char *name)
{
    return length == strlen(name) && memcmp(key, name, length) == 0;
}

/* Returns the entry's SEEN_ bit. */
static unsigned read_entry(reader *r, unsigned seen, npy_array *array, npy_storage *storage)
{
    size_t length;
    const char *key = read_string(r, &length);

    expect(r, ":");
    if (is_key(key, length, "descr") && !(seen & SEEN_TYPE) && peek(r)) {
        const char *start = r->at;
        array->item_bytes = read_type(r, 0, false);
        array->description = kp_format("%.*s", (int)(r->at - start), start);
        return SEEN_TYPE;
    }
    if (is_key(key, length, "shape")) {
        read_shape(r, &array->shape);
        return SEEN_SHAPE;
    }
    storage->in_fortran_order = take(r, "True");
    if (!is_key(key, length, "fortran_order") || (!storage->in_fortran_order && !take(r, "False")))
        malformed(r);
    return SEEN_ORDER;
}

kp_status npy_parse_header(char *header, npy_array *array, npy_storage *storage, kp_error **error)
{
    reader r = {0};
    unsigned seen = 0;

    r.at = header;
    expect(&r, "{");
    while (has_entry(&r, "}", seen == 0))
        seen |= read_entry(&r, seen, array, storage);
    if (seen != SEEN_ALL || peek(&r))
        malformed(&r);
    array->element = r.is_mixed ? NULL : r.element;
    storage->swaps = r.swaps;
    *error = r.error;
    return r.error ? kp_error_status(r.error) : KP_OK;
}

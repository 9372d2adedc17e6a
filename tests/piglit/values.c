/* Arguments, such as "buffer float2[4] repeat 1 2 tolerance 3 ulp", and their comparison. */
#include "piglit.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where piglit means "any value", it gives a tolerance of at least this. */
#define ANY_VALUE 0x1p24

struct element_type {
    const char *name;
    uint32_t size;
    bool is_signed;
    int digits, min_exponent; /* of a float */
};

static const struct element_type types[] = {
    {"char", 1, true, 0, 0},      {"uchar", 1, false, 0, 0},      {"short", 2, true, 0, 0},
    {"ushort", 2, false, 0, 0},   {"int", 4, true, 0, 0},         {"uint", 4, false, 0, 0},
    {"long", 8, true, 0, 0},      {"ulong", 8, false, 0, 0},      {"half", 2, true, 11, -14},
    {"float", 4, true, 24, -126}, {"double", 8, true, 53, -1022},
};

union element {
    uint64_t bits;
    _Float16 f16;
    float f32;
    double f64;
};

/* A vector of three takes the room of four. */
static size_t stride_of(const struct value *value)
{
    return value->lanes == 3 ? 4 : value->lanes;
}

static size_t element_count(const struct value *value)
{
    return value->size / value->type->size / stride_of(value) * value->lanes;
}

static size_t element_offset(const struct value *value, size_t index)
{
    return (index / value->lanes * stride_of(value) + index % value->lanes) * value->type->size;
}

static bool parse_type(char *word, struct value *value)
{
    size_t letters = strspn(word, "abcdefghijklmnopqrstuvwxyz");
    char *rest;

    for (size_t i = 0; i < KP_COUNT_OF(types); i++) {
        if (strlen(types[i].name) == letters && strncmp(word, types[i].name, letters) == 0)
            value->type = &types[i];
    }
    if (!value->type)
        return false;
    value->lanes = strtoul(word + letters, &rest, 10);
    value->lanes += !value->lanes;
    value->size = value->type->size * stride_of(value);
    if (*rest == '[')
        value->size *= strtoul(rest + 1, NULL, 10);
    return value->size > 0;
}

static bool parse_element(const struct element_type *type, const char *word, uint64_t *bits)
{
    union element element = {0};
    char *end;

    if (!type->digits)
        element.bits = strtoull(word, &end, 0);
    else if (type->size == sizeof element.f16)
        element.f16 = (_Float16)strtod(word, &end);
    else if (type->size == sizeof element.f32)
        element.f32 = (float)strtod(word, &end);
    else
        element.f64 = strtod(word, &end);
    *bits = element.bits;
    return !*end;
}

static void fill(kp_arena *arena, struct value *value, const uint64_t *elements)
{
    value->bytes = kp_arena_allocate(arena, value->size, 1);
    for (size_t i = 0; i < element_count(value); i++) {
        uint64_t bits = elements ? elements[i % kp_array_count(elements)]
                                 : (i + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 7;

        memcpy(value->bytes + element_offset(value, i), &bits, value->type->size);
    }
}

static bool parse_words(kp_arena *arena, char **words, struct value *value)
{
    uint64_t *elements = NULL;
    bool is_valid = true;

    value->is_buffer = *words && strcmp(*words, "buffer") == 0;
    words += value->is_buffer;
    if (!words[0] || !words[1] || !parse_type(*words, value))
        return false;
    words++;
    if (strcasecmp(*words, "null") == 0)
        return true;
    if (strcasecmp(*words, "random") == 0) {
        fill(arena, value, NULL);
        return true;
    }

    bool repeats = strcasecmp(*words, "repeat") == 0;
    for (words += repeats; *words && strcmp(*words, "tolerance") != 0; words++) {
        uint64_t bits;

        is_valid &= parse_element(value->type, *words, &bits);
        KP_PUSH(elements, bits);
    }
    if (words[0] && words[1]) {
        value->tolerance = strtod(words[1], NULL);
        value->in_ulps = words[2] && strcmp(words[2], "ulp") == 0;
    }
    is_valid &= elements && (repeats || kp_array_count(elements) == element_count(value));
    if (is_valid)
        fill(arena, value, elements);
    kp_array_free(elements);
    return is_valid;
}

kp_status parse_value(kp_arena *arena, const char *text, struct value *value, kp_error **error)
{
    char *rest = kp_arena_copy(arena, text, strlen(text));
    char **words = kp_arena_allocate(arena, strlen(text) + 2, sizeof *words);

    for (size_t i = 0; (words[i] = strtok_r(rest, " \t", &rest)); i++)
        continue;
    *value = (struct value){0};
    if (!parse_words(arena, words, value))
        return kp_fail(error, KP_ERROR_INVALID, "cannot understand the argument '%s'", text);
    return KP_OK;
}

/* Exact for all 64-bit integers, where a long double has 64 digits or more. */
static long double number_at(const struct element_type *type, const unsigned char *bytes)
{
    union element element = {0};
    uint32_t spare = 64 - 8 * type->size;

    memcpy(&element, bytes, type->size);
    if (type->digits && type->size == sizeof element.f16)
        return element.f16;
    if (type->digits)
        return type->size == sizeof element.f32 ? element.f32 : element.f64;
    if (type->is_signed)
        return (int64_t)(element.bits << spare) >> spare;
    return element.bits;
}

static bool is_close(const struct value *value, long double got, long double expected)
{
    const struct element_type *type = value->type;
    long double allowed = value->tolerance;

    if (value->tolerance >= ANY_VALUE)
        return true;
    if (isnan(expected) || isnan(got))
        return isnan(expected) && isnan(got);
    if (isinf(expected) || isinf(got))
        return got == expected;
    if (got == 0 && expected == 0 && value->tolerance == 0)
        return !signbit(got) == !signbit(expected);
    if (value->in_ulps && type->digits) {
        bool is_normal = expected != 0 && ilogbl(expected) > type->min_exponent;

        allowed =
            ldexpl(allowed, (is_normal ? ilogbl(expected) : type->min_exponent) + 1 - type->digits);
    }
    return fabsl(got - expected) <= allowed;
}

kp_status compare_value(const struct value *expected, const unsigned char *got, kp_error **error)
{
    int digits = expected->type->digits ? expected->type->digits / 3 + 2 : 20;

    for (size_t i = 0; i < element_count(expected); i++) {
        size_t offset = element_offset(expected, i);
        long double actual = number_at(expected->type, got + offset);
        long double wanted = number_at(expected->type, expected->bytes + offset);

        if (!is_close(expected, actual, wanted))
            return kp_fail(error, KP_ERROR_INVALID,
                           "%s %zu is %.*Lg, not %.*Lg with a tolerance of %g%s",
                           expected->type->name, i, digits, actual, digits, wanted,
                           expected->tolerance, expected->in_ulps ? " ulps" : "");
    }
    return KP_OK;
}

/* Reads a NUMBER of the command line as a scalar of a kernel's, and checks its range. */
#include "run.h"

#include <errno.h>
#include <inttypes.h>
#include <kernpipe/builder.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static kp_status read_integer(const char *word, const element_type *type, uint64_t *bits,
                              kp_error **error)
{
    const char *digits = word + (*word == '-' || *word == '+');
    bool is_hex = digits[0] == '0' && (digits[1] == 'x' || digits[1] == 'X');
    uint32_t width = type->kind == 'b' ? 1 : 8 * type->bytes - (type->kind == 'i');
    uint64_t highest = UINT64_MAX >> (64 - width);
    uint64_t deepest = type->kind == 'i' ? highest + 1 : 0;
    char *end;

    if (type->kind == 'b' && (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)) {
        *bits = *word == 't';
        return KP_OK;
    }
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, is_hex ? 16 : 10);
    if (*digits < '0' || *digits > '9' || *end)
        return kp_fail(error, KP_ERROR_INVALID, "it takes a whole number (%s), not '%s'",
                       type->name, word);
    if (errno || magnitude > (*word == '-' ? deepest : highest))
        return kp_fail(error, KP_ERROR_INVALID,
                       "%s is out of range for %s, which goes from %" PRId64 " to %" PRIu64, word,
                       type->name, (int64_t)-deepest, highest);
    *bits = *word == '-' ? -magnitude : magnitude;
    return KP_OK;
}

/* The builder knows how to round to each float type. */
static uint64_t float_bits(kp_type type, double number)
{
    kp_ir *ir = kp_ir_create();
    uint64_t bits = 0;

    kp_value_as_uint(kp_build_float(kp_builder_create(ir), type, number), &bits);
    kp_ir_free(ir);
    return bits;
}

static kp_status read_float(const char *word, const element_type *type, uint64_t *bits,
                            kp_error **error)
{
    kp_type format = type->float_type;
    char *end;

    errno = 0;
    double number = format == KP_F32 ? strtof(word, &end) : strtod(word, &end);
    bool is_lost = errno == ERANGE && (number == 0 || isinf(number));
    if (end == word || *end)
        return kp_fail(error, KP_ERROR_INVALID, "it takes a number (%s), not '%s'", type->name,
                       word);

    uint64_t magnitude = float_bits(format, fabs(number));
    if (number != 0 && isfinite(number))
        is_lost = magnitude == 0 || magnitude == float_bits(format, INFINITY);
    if (is_lost)
        return kp_fail(error, KP_ERROR_INVALID, "%s is out of range for %s: it would become %s",
                       word, type->name, magnitude ? "infinite" : "zero");
    *bits = float_bits(format, number);
    return KP_OK;
}

kp_status read_scalar(const char *word, const element_type *type, uint64_t *number,
                      kp_error **error)
{
    kp_status status = type->float_type ? read_float(word, type, number, error)
                                        : read_integer(word, type, number, error);

    if (NPY_HOST_ORDER == '>')
        *number <<= 64 - 8 * type->bytes;
    return status;
}

/* OpenCL's extensions for parts of a word: bit fields, and dot products of bytes. */
#include "builtins.h"

#include <string.h>

enum { BYTES = 4 };

static kp_value *as_amount(const call *c, kp_value *number)
{
    return kp_build_resize(c->b, number, c->type, false);
}

/* What is left of the width beside a field. A shift by that is any value for an empty field. */
static kp_value *spare_bits(const call *c, kp_value *count)
{
    kp_value *width = kp_build_int(c->b, c->type, kp_type_bits(c->type));
    return binary(c->b, "arith.subi", width, as_amount(c, count));
}

static kp_value *unless_empty(const call *c, kp_value *count, kp_value *bits)
{
    kp_value *has_bits = is_nonzero(c->b, count);
    return kp_build_select(c->b, has_bits, bits, kp_build_zero(c->b, c->type));
}

/* The row's op shifts the field down from the top. */
static kp_value *extract_field(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *spare = spare_bits(c, x[2]);
    kp_value *above = binary(b, "arith.subi", spare, as_amount(c, x[1]));
    kp_value *field = binary(b, c->builtin->op, binary(b, "arith.shli", x[0], above), spare);
    return unless_empty(c, x[2], field);
}

static kp_value *insert_field(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *offset = as_amount(c, x[2]);
    kp_value *ones = kp_build_int(b, c->type, UINT64_MAX);
    kp_value *mask = binary(b, "arith.shrui", ones, spare_bits(c, x[3]));
    kp_value *different = binary(b, "arith.xori", x[0], binary(b, "arith.shli", x[1], offset));

    mask = unless_empty(c, x[3], binary(b, "arith.shli", mask, offset));
    return binary(b, "arith.xori", x[0], binary(b, "arith.andi", different, mask));
}

static bool has_signed_bytes(const call *c, uint32_t argument)
{
    const char *packed = strstr(c->name, "packed_");
    uint32_t lanes;

    if (packed)
        return packed[strlen("packed_")] && packed[strlen("packed_") + argument] == 's';

    /* A second type that repeats the first is mangled as a reference to it. */
    const char *code = element_code(c->parameters, &lanes);
    if (argument == 0 || !*code || code[1] == 'S')
        return c->is_signed;
    return !has_unsigned_element(code + 1);
}

static kp_value *byte_of(const call *c, uint32_t argument, uint32_t index)
{
    kp_value *byte = lane_of(c, argument, index);

    if (lane_count(c, argument) == 1)
        byte = binary_int(c->b, "arith.shrui", byte, 8 * index);
    byte = kp_build_resize(c->b, byte, KP_I8, false);
    return kp_build_resize(c->b, byte, KP_I32, has_signed_bytes(c, argument));
}

void integer_dot(const call *c, kp_value **out)
{
    kp_builder *b = c->b;
    bool is_signed = has_signed_bytes(c, 0) || has_signed_bytes(c, 1);
    kp_value *sum = kp_build_zero(b, KP_I32);

    for (uint32_t i = 0; i < BYTES; i++) {
        kp_value *left = byte_of(c, 0, i);
        sum = binary(b, "arith.addi", sum, binary(b, "arith.muli", left, byte_of(c, 1, i)));
    }
    if (c->count > 2) {
        kp_value *start = kp_build_resize(b, lane_of(c, 2, 0), KP_I64, is_signed);

        sum = binary(b, "arith.addi", kp_build_resize(b, sum, KP_I64, true), start);
        sum = binary_int(b, "arith.minsi", sum, is_signed ? INT32_MAX : UINT32_MAX);
        sum = binary_int(b, "arith.maxsi", sum, (uint64_t)INT32_MIN);
    }
    out[0] = resize_to_result(c, sum);
}

const builtin bit_builtins[] = {
    {"bitfield_extract_signed", "IIii", .lane = extract_field, .op = "arith.shrsi"},
    {"bitfield_extract_unsigned", "IIii", .lane = extract_field, .op = "arith.shrui"},
    {"bitfield_insert", "IIIii", .lane = insert_field},
    {"dot_4x8packed_*", "iII", .whole = integer_dot},
    {"dot_acc_sat dot_acc_sat_4x8packed_*", "iIIi", .whole = integer_dot},
    {0},
};

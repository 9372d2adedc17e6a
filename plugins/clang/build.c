/* Builds ops by name, and the small formulas that several parts of the importer need. */
#include "importer.h"

uint32_t width_of(const kp_value *x)
{
    return kp_type_bits(kp_value_type(x));
}

uint64_t low_bits(uint32_t count)
{
    return count < 64 ? ~(UINT64_MAX << count) : UINT64_MAX;
}

kp_value *nullary(kp_builder *b, const char *name, kp_type type, uint64_t immediate)
{
    return kp_build_value(b, kp_kind_named(name), type, immediate, 0, NULL);
}

kp_value *unary(kp_builder *b, const char *name, kp_value *x)
{
    return kp_build_unary(b, kp_kind_named(name), x);
}

kp_value *binary(kp_builder *b, const char *name, kp_value *x, kp_value *y)
{
    return kp_build_binary(b, kp_kind_named(name), x, y);
}

kp_value *binary_int(kp_builder *b, const char *name, kp_value *x, uint64_t y)
{
    return kp_build_binary_int(b, kp_kind_named(name), x, y);
}

kp_value *cast(kp_builder *b, const char *name, kp_value *x, kp_type type)
{
    return kp_value_type(x) == type ? x : kp_build_cast(b, kp_kind_named(name), x, type);
}

kp_value *flagged(kp_value *result, uint32_t flags)
{
    kp_op_set_flags(kp_value_op(result), flags);
    return result;
}

kp_value *resize_float(kp_builder *b, kp_value *x, kp_type type)
{
    if (kp_value_type(x) != type && width_of(x) == kp_type_bits(type))
        x = cast(b, "arith.extf", x, KP_F32);
    return cast(b, width_of(x) < kp_type_bits(type) ? "arith.extf" : "arith.truncf", x, type);
}

kp_value *is_nonzero(kp_builder *b, kp_value *x)
{
    return width_of(x) == 1 ? x : kp_build_compare_int(b, KP_NE, x, 0);
}

kp_value *to_bits(kp_builder *b, kp_value *x)
{
    if (kp_type_is_pointer(kp_value_type(x)))
        return cast(b, "llvm.ptrtoint", x, KP_I64);
    return cast(b, "arith.bitcast", x, kp_type_int(width_of(x)));
}

kp_value *from_bits(kp_builder *b, kp_value *bits, kp_type type)
{
    return cast(b, kp_type_is_pointer(type) ? "llvm.inttoptr" : "arith.bitcast", bits, type);
}

/* Long multiplication in 32-bit digits. */
static kp_value *multiply_high_64(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_value *x_low = binary_int(b, "arith.andi", x, UINT32_MAX);
    kp_value *y_low = binary_int(b, "arith.andi", y, UINT32_MAX);
    kp_value *x_high = binary_int(b, "arith.shrui", x, 32);
    kp_value *y_high = binary_int(b, "arith.shrui", y, 32);
    kp_value *carry = binary_int(b, "arith.shrui", binary(b, "arith.muli", x_low, y_low), 32);
    kp_value *first = binary(b, "arith.addi", binary(b, "arith.muli", x_high, y_low), carry);
    kp_value *first_low = binary_int(b, "arith.andi", first, UINT32_MAX);
    kp_value *second = binary(b, "arith.addi", binary(b, "arith.muli", x_low, y_high), first_low);
    kp_value *high = binary(b, "arith.muli", x_high, y_high);

    high = binary(b, "arith.addi", high, binary_int(b, "arith.shrui", first, 32));
    return binary(b, "arith.addi", high, binary_int(b, "arith.shrui", second, 32));
}

kp_value *multiply_high(kp_builder *b, kp_value *x, kp_value *y, bool is_signed)
{
    uint32_t bits = width_of(x);

    if (bits < 64) {
        kp_type wide = bits == 32 ? KP_I64 : KP_I32;
        kp_value *wide_x = kp_build_resize(b, x, wide, is_signed);
        kp_value *product = binary(b, "arith.muli", wide_x, kp_build_resize(b, y, wide, is_signed));
        return kp_build_resize(b, binary_int(b, "arith.shrui", product, bits), kp_value_type(x),
                               false);
    }

    kp_value *high = multiply_high_64(b, x, y);
    if (!is_signed)
        return high;
    /* Read as unsigned, a negative factor is 2^64 too large. */
    kp_value *x_excess = binary(b, "arith.andi", binary_int(b, "arith.shrsi", x, 63), y);
    kp_value *y_excess = binary(b, "arith.andi", binary_int(b, "arith.shrsi", y, 63), x);
    return binary(b, "arith.subi", binary(b, "arith.subi", high, x_excess), y_excess);
}

kp_value *choose(kp_builder *b, kp_value *index, kp_value *const *values, uint32_t count)
{
    kp_value *chosen = values[0];
    uint64_t known;

    if (kp_value_as_uint(index, &known))
        return values[known < count ? known : 0];
    for (uint32_t i = 1; i < count && i <= low_bits(width_of(index)); i++)
        chosen = kp_build_select(b, kp_build_compare_int(b, KP_EQ, index, i), values[i], chosen);
    return chosen;
}

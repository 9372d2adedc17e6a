#include "atomics.h"

#include <math.h>

static double real_value(value_type type, uint64_t bits)
{
    return type == TYPE_f32 ? float_value(bits) : double_value(bits);
}

static uint64_t float_result(atomic_kind kind, value_type type, uint64_t old, uint64_t data,
                             uint64_t extra)
{
    double a = real_value(type, old);
    double b = real_value(type, data);

    if (kind == ATOMIC_ADD)
        return type == TYPE_f32 ? float_bits((float)(a + b)) : double_bits(a + b);
    if (kind == ATOMIC_COMPARE_SWAP)
        return a == real_value(type, extra) ? data : old;
    if (isunordered(a, b))
        return isnan(b) ? old : data;

    bool above = a == b ? !signbit(b) : b > a;

    return above == (kind == ATOMIC_MAX) ? data : old;
}

static uint32_t add_pairs(uint32_t a, uint32_t b, bool bfloat)
{
    uint32_t sums = 0;

    for (unsigned shift = 0; shift < 32; shift += 16) {
        uint16_t x = a >> shift;
        uint16_t y = b >> shift;
        uint32_t sum = bfloat ? bfloat_bits((double)bfloat_value(x) + bfloat_value(y))
                              : half_bits(half_value(x) + half_value(y));

        sums |= sum << shift;
    }
    return sums;
}

static bool is_below(value_type type, uint64_t a, uint64_t b)
{
    if (type == TYPE_i32 || type == TYPE_i64)
        return sign_extend(a, type_width(type)) < sign_extend(b, type_width(type));
    return a < b;
}

uint64_t atomic_result(atomic_kind kind, value_type type, uint64_t old, uint64_t data,
                       uint64_t extra)
{
    if (type == TYPE_f32 || type == TYPE_f64)
        return float_result(kind, type, old, data, extra);
    switch (kind) {
    case ATOMIC_SWAP:
        return data;
    case ATOMIC_COMPARE_SWAP:
        return old == extra ? data : old;
    case ATOMIC_ADD:
        return old + data;
    case ATOMIC_SUBTRACT:
        return old - data;
    case ATOMIC_REVERSE_SUBTRACT:
        return data - old;
    case ATOMIC_CLAMPED_SUBTRACT:
        return old < data ? 0 : old - data;
    case ATOMIC_MIN:
        return is_below(type, data, old) ? data : old;
    case ATOMIC_MAX:
        return is_below(type, old, data) ? data : old;
    case ATOMIC_AND:
        return old & data;
    case ATOMIC_OR:
        return old | data;
    case ATOMIC_XOR:
        return old ^ data;
    case ATOMIC_MASKED_OR:
        return (old & ~data) | extra;
    case ATOMIC_INCREMENT:
        return old >= data ? 0 : old + 1;
    case ATOMIC_DECREMENT:
        return !old || old > data ? data : old - 1;
    case ATOMIC_ADD_HALVES:
    case ATOMIC_ADD_BFLOATS:
        break;
    }
    return add_pairs(old, data, kind == ATOMIC_ADD_BFLOATS);
}

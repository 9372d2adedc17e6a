/* Vector moves and integer arithmetic. */
#include "vector.h"

#include <stdlib.h>

ALWAYS_INLINE int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

ALWAYS_INLINE int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

ALWAYS_INLINE int64_t within(int64_t value, int64_t low, int64_t high)
{
    return least(most(value, low), high);
}

#define FIT(exact, low, high) (step->clamp ? within(exact, low, high) : (exact))
#define FIT_u16(exact) FIT(exact, 0, UINT16_MAX)
#define FIT_i16(exact) FIT(exact, INT16_MIN, INT16_MAX)
#define FIT_u32(exact) FIT(exact, 0, UINT32_MAX)
#define FIT_i32(exact) FIT(exact, INT32_MIN, INT32_MAX)
#define CARRIED(exact) with_carry(step, lane, exact)

ALWAYS_INLINE uint32_t with_carry(vector_step *step, unsigned lane, int64_t exact)
{
    STORE_bit(exact >> 32);
    return FIT_u32(exact);
}

ALWAYS_INLINE uint64_t with_bit_64(vector_step *step, unsigned lane, __int128 exact)
{
    STORE_bit(exact >> 64 & 1);
    return (uint64_t)exact;
}

ALWAYS_INLINE int64_t product_u24(uint32_t a, uint32_t b)
{
    return (int64_t)(a & 0xffffff) * (b & 0xffffff);
}

ALWAYS_INLINE int64_t product_i24(uint32_t a, uint32_t b)
{
    return sign_extend(a, 24) * sign_extend(b, 24);
}

/* Selectors 8 to 11 repeat the sign of a 16-bit part, 12 gives zeros and the rest give ones. */
static uint32_t permute_bytes(uint64_t bytes, uint32_t selectors)
{
    uint32_t result = 0;

    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t selector = bit_field(selectors, shift, 8);
        uint32_t byte = selector > 12 ? 0xff : 0;

        if (selector < 8)
            byte = bit_field(bytes, 8 * selector, 8);
        else if (selector < 12)
            byte = has_bit(bytes, 16 * (selector - 8) + 15) ? 0xff : 0;
        result |= byte << shift;
    }
    return result;
}

static uint32_t average_bytes(uint32_t a, uint32_t b, uint32_t round_up)
{
    uint32_t result = 0;

    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t sum = bit_field(a, shift, 8) + bit_field(b, shift, 8) + has_bit(round_up, shift);

        result |= sum / 2 << shift;
    }
    return result;
}

static int64_t distance(uint32_t a, uint32_t b, unsigned width)
{
    int64_t sum = 0;

    for (unsigned shift = 0; shift < 32; shift += width)
        sum += llabs((int64_t)bit_field(a, shift, width) - bit_field(b, shift, width));
    return sum;
}

/* Bits 0 and 1 of `signs` say whether the parts of a and of b are signed. */
static int64_t dot(uint32_t a, uint32_t b, unsigned width, unsigned signs)
{
    int64_t sum = 0;

    for (unsigned shift = 0; shift < 32; shift += width) {
        sum += integer_part(a >> shift, width, has_bit(signs, 0)) *
               integer_part(b >> shift, width, has_bit(signs, 1));
    }
    return sum;
}

#define OP VECTOR_FORMULA
#include "integer.def"

static const vector_entry integer_opcodes[] = {
#define OP VECTOR_ENTRY
#include "integer.def"
};

void add_integer_opcodes(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(integer_opcodes); i++)
        add_vector_opcode(integer_opcodes[i].names, integer_opcodes[i].meaning);
}

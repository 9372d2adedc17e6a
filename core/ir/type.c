/* Types. An odd handle spells its type out: the element in the low byte, a pointer's space in the
 * next, and the lanes above that. Even handles are the business of described.c. */
#include "ir/ir.h"

enum { POINTER = 0x21, CODE_MASK = 0xff, SPACE_SHIFT = 8, LANES_SHIFT = 16 };

static kp_type code_of(kp_type type)
{
    return type & 1 ? type & CODE_MASK : 0;
}

kp_type kp_type_int(uint32_t bits)
{
    for (kp_type type = KP_I1; type <= KP_I64; type += 2) {
        if (kp_type_bits(type) == bits)
            return type;
    }
    return 0;
}

kp_type kp_type_pointer(uint32_t space)
{
    return POINTER | (kp_type)(space & CODE_MASK) << SPACE_SHIFT;
}

kp_type kp_type_vector(kp_type type, uint32_t lanes)
{
    return kp_type_element(type) | (kp_type)lanes << LANES_SHIFT;
}

kp_type kp_type_element(kp_type type)
{
    return type & 1 ? type & kp_low_bits(LANES_SHIFT) : type;
}

uint32_t kp_type_lanes(kp_type type)
{
    return type & 1 ? (uint32_t)(type >> LANES_SHIFT) : 0;
}

bool kp_type_is_int(kp_type type)
{
    return code_of(type) >= KP_I1 && code_of(type) <= KP_I64;
}

bool kp_type_is_float(kp_type type)
{
    return code_of(type) >= KP_F16 && code_of(type) <= KP_F64;
}

bool kp_type_is_pointer(kp_type type)
{
    return code_of(type) == POINTER;
}

uint32_t kp_type_bits(kp_type type)
{
    switch (code_of(type)) {
    case KP_I1:
        return 1;
    case KP_I8:
        return 8;
    case KP_I16:
    case KP_F16:
    case KP_BF16:
        return 16;
    case KP_I32:
    case KP_F32:
        return 32;
    default:
        return 64;
    }
}

uint32_t kp_type_space(kp_type type)
{
    return (type >> SPACE_SHIFT) & CODE_MASK;
}

uint32_t kp_type_bytes(kp_type type)
{
    uint32_t lanes = kp_type_lanes(type);
    return (kp_type_bits(type) + 7) / 8 * (lanes ? lanes : 1);
}

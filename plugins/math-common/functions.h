/* Short sequences for f32 math functions. */
#ifndef MATH_COMMON_FUNCTIONS_H
#define MATH_COMMON_FUNCTIONS_H

#include <kernpipe/builder.h>

enum {
    MATH_FUSES = 1,        /* math.fma is one instruction */
    MATH_CLOSE_EXP2 = 2,   /* approximate exp2 and division are good to about an ulp */
    MATH_APPROXIMATES = 4, /* approximate sin, cos, exp2 and log2 are instructions */
};

/* Replaces the op if a device with those traits has a sequence for it. */
bool math_shorten_function(kp_builder *b, kp_op *op, uint32_t traits);

#endif

/* Whole-number arithmetic for indices. */
#ifndef KP_DIVISORS_H
#define KP_DIVISORS_H

#include <stdint.h>
#include <stdlib.h>

static inline int64_t kp_common_divisor(int64_t x, int64_t y)
{
    return y ? kp_common_divisor(y, x % y) : llabs(x);
}

static inline int64_t kp_floor_divide(int64_t x, int64_t positive)
{
    return x / positive - (x % positive < 0);
}

#endif

/* Between these calls, the C library reads and prints floats the same in every program. */
#ifndef KP_NUMERALS_H
#define KP_NUMERALS_H

#include <fenv.h>
#include <locale.h>
#include <stddef.h>

typedef struct kp_host_numerals {
    locale_t locale;
    int rounding;
} kp_host_numerals;

static inline kp_host_numerals kp_numerals_enter(void)
{
    kp_host_numerals host = {uselocale(newlocale(LC_ALL_MASK, "C", NULL)), fegetround()};
    fesetround(FE_TONEAREST);
    return host;
}

static inline void kp_numerals_leave(kp_host_numerals host)
{
    fesetround(host.rounding);
    freelocale(uselocale(host.locale));
}

#endif

/* Float constants to and from decimal text, whatever locale and rounding mode the host has set. */
#include "text/syntax.h"

#include <fenv.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct host_state {
    locale_t locale;
    int rounding;
} host_state;

static host_state enter_defaults(void)
{
    host_state host = {uselocale(newlocale(LC_ALL_MASK, "C", NULL)), fegetround()};
    fesetround(FE_TONEAREST);
    return host;
}

static void leave_defaults(host_state host)
{
    fesetround(host.rounding);
    freelocale(uselocale(host.locale));
}

/* Like MLIR, this rounds to a double first. */
uint64_t kp_float_read(kp_type type, const char *decimal, const char **end)
{
    host_state host = enter_defaults();
    char *rest;
    double number = strtod(decimal, &rest);

    leave_defaults(host);
    *end = rest;
    return kp_float_to_bits(type, number);
}

void kp_float_print(kp_type type, uint64_t bits, kp_text *out)
{
    double number = kp_float_from_bits(type, bits);
    char decimal[40];

    if (!isfinite(number)) {
        kp_text_format(out, "0x%" PRIX64, bits);
        return;
    }

    /* Each type's first try is exact for any shorter decimal, as %g drops final zeros. */
    host_state host = enter_defaults();
    for (int digits = type == KP_F64 ? 15 : 6; digits <= 17; digits++) {
        snprintf(decimal, sizeof decimal, "%.*g", digits, number);
        if (kp_float_to_bits(type, strtod(decimal, NULL)) == bits)
            break;
    }
    leave_defaults(host);

    size_t mantissa = strcspn(decimal, "e");
    kp_text_append(out, decimal, mantissa);
    if (!strchr(decimal, '.'))
        kp_text_add(out, ".0");
    kp_text_add(out, decimal + mantissa);
}

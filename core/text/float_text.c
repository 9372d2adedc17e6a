/* Float constants to and from decimal text, whatever locale and rounding mode the host has set. */
#include "support/numerals.h"
#include "text/syntax.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Like MLIR, this rounds to a double first. */
uint64_t kp_float_read(kp_type type, const char *decimal, const char **end)
{
    kp_host_numerals host = kp_numerals_enter();
    char *rest;
    double number = strtod(decimal, &rest);

    kp_numerals_leave(host);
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
    kp_host_numerals host = kp_numerals_enter();
    for (int digits = type == KP_F64 ? 15 : 6; digits <= 17; digits++) {
        snprintf(decimal, sizeof decimal, "%.*g", digits, number);
        if (kp_float_to_bits(type, strtod(decimal, NULL)) == bits)
            break;
    }
    kp_numerals_leave(host);

    size_t mantissa = strcspn(decimal, "e");
    kp_text_append(out, decimal, mantissa);
    if (!strchr(decimal, '.'))
        kp_text_add(out, ".0");
    kp_text_add(out, decimal + mantissa);
}

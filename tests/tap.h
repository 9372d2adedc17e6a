/* TAP output for test programs. End main with `return tap_done();`. */
#ifndef KP_TESTS_TAP_H
#define KP_TESTS_TAP_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

static unsigned tap_count;
static unsigned tap_failures;

__attribute__((format(printf, 2, 3))) static inline bool tap_ok(bool passed, const char *name, ...)
{
    va_list list;

    tap_failures += !passed;
    printf("%sok %u - ", passed ? "" : "not ", ++tap_count);
    va_start(list, name);
    vprintf(name, list);
    va_end(list);
    printf("\n");
    fflush(stdout);
    return passed;
}

static inline void tap_skip(const char *name, const char *reason)
{
    printf("ok %u - %s # SKIP %s\n", ++tap_count, name, reason);
}

static inline int tap_done(void)
{
    printf("1..%u\n", tap_count);
    return tap_failures != 0;
}

#endif

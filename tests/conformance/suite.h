/* The conformance suite, for the two programs that run it. */
#ifndef KP_CONFORMANCE_SUITE_H
#define KP_CONFORMANCE_SUITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Zero asks for the default. The switches are ints for getopt's sake. */
struct suite_options {
    const char *backend;
    uint32_t device, seconds;
    uint32_t turn; /* unless 0, picks one of the three shapes of each mirrored kernel */
    const char *folder, *suffix; /* a kernel's file is FOLDER/SOURCE and the suffix */
    const char *passes;
    const char *raise;
    const char *const *names; /* parts of the names of the cases to run, ended by NULL */
    size_t share, shares;
    int accuracy, all_shapes, strict, in_process, list;
    int plugins_may_refuse; /* a plugin's own refusal counts as unsupported, not as failed */
};

/* Reads "I/N". */
bool parse_share(const char *text, struct suite_options *options);
/* Prints TAP, and returns an exit status. */
int run_suite(const struct suite_options *options);

#endif

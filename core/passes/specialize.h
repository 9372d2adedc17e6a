/* The part of `specialize` that fixes a whole launch, for `raise`. (specialize_launch.c) */
#ifndef KP_SPECIALIZE_H
#define KP_SPECIALIZE_H

#include "passes/passes.h"

kp_outcome kp_fix_launch(kp_step *step, kp_op *kernel);

/* For both files (specialize.c). The first two move past what they read. */
bool kp_option_read_number(const char **text, int base, uint64_t *number);
bool kp_option_skip(const char **text, char separator);
/* Sizes that are left out are `least`. */
bool kp_option_read_shape(const char *text, int64_t least, int64_t most, int64_t shape[3]);
kp_outcome kp_refuse_option(kp_step *step, const char *name, const char *form);

#endif

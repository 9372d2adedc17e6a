/* The math library: a file of IR that core/math/generate.sh makes from libclc. */
#ifndef KP_MATH_LIBRARY_H
#define KP_MATH_LIBRARY_H

#include "ir/ir.h"

/* Its functions are named with this, then C's name, then ".f32" or ".f64". */
#define KP_MATH_PREFIX "kp.math."

typedef struct kp_math_library kp_math_library;

/* For both, a failure is reported at the place of `user`, the op that needs the library. */
kp_status kp_math_library_open(const kp_op *user, kp_math_library **library, kp_error **error);
/* Parses just that function and its tables, the first time. It calls no other function, has no
 * source locations, and lives as long as the library. NULL on failure. */
const kp_op *kp_math_library_load(kp_math_library *library, const char *name, const kp_op *user,
                                  kp_error **error);
void kp_math_library_close(kp_math_library *library);

/* Puts each costly computation that only one side of a select needs behind an scf.if. */
void kp_guard_costly_arms(kp_region *region);
/* Keeps each read of a table inside it, whatever the input. False if there is one that it cannot.
 */
bool kp_bound_table_reads(kp_region *region);

#endif

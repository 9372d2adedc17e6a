/* The backend's lowering passes and its emitter. */
#ifndef ROCM_COMPILER_H
#define ROCM_COMPILER_H

#include "target.h"

extern const kp_pass rocm_pass_guard_division;
extern const kp_pass rocm_pass_lower_pointers;

kp_status rocm_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                    kp_error **error);

/* Has lld make a code object of bitcode. A failure is reported at `kernel`. */
kp_status rocm_link(const kp_op *kernel, const rocm_target_id *id, const kp_text *bitcode,
                    kp_text *out, kp_error **error);
void rocm_identify(kp_text *key);

#endif

/* The backend's lowering passes and its emitter. */
#ifndef ROCM_COMPILER_H
#define ROCM_COMPILER_H

#include "target.h"

/* These move an i32 or f32 between lanes. The immediate is the instruction's own control. */
#define ROCM_DPP_OP "rocm.dpp"
#define ROCM_DPP_SHIFT_OP "rocm.dpp_shift" /* a lane with no source keeps its value */
#define ROCM_OTHER_ROW_OP "rocm.other_row"
#define ROCM_SWIZZLE_OP "rocm.swizzle"
/* A shuffle from a lane on which the whole wave agrees. */
#define ROCM_READ_LANE_OP "rocm.read_lane"
/* Moves any scalar on which the wave agrees to a scalar register. */
#define ROCM_FIRST_LANE_OP "rocm.first_lane"

/* One of those, on the operands of a shuffle. */
kp_value *rocm_build_op(kp_builder *b, const char *name, const kp_op *shuffle, uint64_t immediate);
bool rocm_is_scalar(kp_type type);
kp_status rocm_check_own_ops(const kp_op *kernel, kp_error **error);

extern const kp_pass rocm_pass_match_shuffles;
extern const kp_pass rocm_pass_keep_scalars;
extern const kp_pass rocm_pass_shorten_functions;
extern const kp_pass rocm_pass_guard_division;
extern const kp_pass rocm_pass_lower_pointers;

kp_status rocm_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                    kp_error **error);

/* Has lld make a code object of bitcode. A failure is reported at `kernel`. */
kp_status rocm_link(const kp_op *kernel, const rocm_target_id *id, const kp_text *bitcode,
                    kp_text *out, kp_error **error);
void rocm_identify(kp_text *key);

#endif

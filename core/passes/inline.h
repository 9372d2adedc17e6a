/* Inlining one function. */
#ifndef KP_INLINE_H
#define KP_INLINE_H

#include "ir/ir.h"

/* Copies the body of a function, of any module, to the cursor. `arguments` holds a value for each
 * parameter, and `results` gets one for each result. Ops with no location take the builder's.
 * Calls and global addresses are copied as they are. The caller sees to it that the cursor's
 * kp_region_depth plus the body's kp_region_height stays within KP_MAX_NESTING. */
void kp_build_inline(kp_builder *b, const kp_op *function, kp_value *const *arguments,
                     kp_value **results);
/* Replaces an op by such a copy, with the op's operands as the arguments. */
void kp_inline_call(kp_op *call, const kp_op *function);

#endif

/* Raising kernels to tensor ops. kp_module_options.raise turns it on; docs/raising.md has the rest.
 */
#ifndef KERNPIPE_RAISE_H
#define KERNPIPE_RAISE_H

#include <kernpipe/support.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Does what kp_queue_prepare does, and adds a line to `out`, with no newline: what that launch was
 * raised to, or why it was not. */
KP_API kp_status kp_queue_explain(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                                  kp_text *out, kp_error **error);

/* Adds what the launch computes to `out`, as StableHLO. It needs no device: in place of a buffer,
 * an argument may give its size in `bytes`. */
KP_API kp_status kp_kernel_to_stablehlo(kp_kernel *kernel, const kp_launch *launch, kp_text *out,
                                        kp_error **error);

#ifdef __cplusplus
}
#endif

#endif

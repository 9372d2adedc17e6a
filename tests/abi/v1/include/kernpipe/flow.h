/* Builds a function's structured body from any control-flow graph. */
#ifndef KERNPIPE_FLOW_H
#define KERNPIPE_FLOW_H

#include <kernpipe/builder.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kp_flow kp_flow;

/* `function` has its parameters and results, and an empty body. */
KP_API kp_flow *kp_flow_create(kp_op *function);
/* A basic block to build ops in, with no terminator op; the first is the entry. Its arguments are
 * its phis. An op may use the parameters, and any value of a block that dominates its own. */
KP_API kp_region *kp_flow_add_block(kp_flow *flow);
/* A block's edges are tried in the order they were added. The last has no condition. `arguments`
 * holds a value for each argument of `to`. */
KP_API void kp_flow_add_edge(kp_flow *flow, kp_region *from, kp_value *condition, kp_region *to,
                             kp_value *const *arguments);
/* A block with neither edges nor a return is never reached to its end. */
KP_API void kp_flow_add_return(kp_flow *flow, kp_region *from, kp_value *const *results);
/* Moves the blocks into the function, and frees `flow` whether or not it succeeds. */
KP_API kp_status kp_flow_finish(kp_flow *flow, kp_error **error);
/* Gives up; the module is then fit only to be freed. */
KP_API void kp_flow_free(kp_flow *flow);

#ifdef __cplusplus
}
#endif

#endif

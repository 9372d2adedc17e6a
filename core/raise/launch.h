/* Raising at launch: what the runtime sees of it. */
#ifndef KP_RAISE_LAUNCH_H
#define KP_RAISE_LAUNCH_H

#include "runtime/objects.h"

/* A launch whose arguments and shape have been checked. */
typedef struct kp_raise_request {
    kp_kernel *kernel;
    const kp_launch *launch;
    kp_hidden_arguments shape;
    kp_argument *arguments; /* full-size copies */
    kp_queue *queue;        /* NULL for an export */
    bool runs;
    kp_text *remark; /* or NULL */
} kp_raise_request;

static inline bool kp_runs_only_tensors(const kp_device *device)
{
    return device->platform.target.execution == KP_EXECUTION_TENSORS;
}

/* Sets `is_taken` unless the kernel is to run as it is. (launch.c) */
kp_status kp_raise_submit(kp_raise_request *request, bool *is_taken, kp_error **error);
void kp_raised_launches_free(struct kp_raised_launches *all);

/* (request.c) */

/* Free them with kp_free. */
kp_argument *kp_copy_arguments(const kp_kernel *kernel, const kp_launch *launch);
/* Adds all that raising depends on, as options of `specialize`, each name and value with a zero
 * byte after it. */
void kp_describe_request(const kp_raise_request *request, kp_text *options);
/* Runs the pipeline as far as the platform's tensor ops. On success the caller frees `*ir`. */
kp_status kp_raise_request_run(const kp_raise_request *request, const kp_platform *platform,
                               const char *policy, kp_ir **ir, kp_error **error);
/* Such as "1 product and 2 reductions". */
void kp_summarize_tensor_ops(const kp_op *program, kp_text *out);

#endif

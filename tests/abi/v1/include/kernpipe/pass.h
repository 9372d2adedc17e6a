/* Passes, and the analyses that they can ask for. */
#ifndef KERNPIPE_PASS_H
#define KERNPIPE_PASS_H

#include <kernpipe/builder.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One run of one pass. */
typedef struct kp_step kp_step;

typedef int32_t kp_outcome;
#define KP_UNCHANGED 0
#define KP_CHANGED 1
#define KP_FAILED 2 /* the step's error is set */

/* Constant, and alive while its plugin is loaded. */
typedef struct kp_pass {
    uint32_t size;
    uint32_t flags; /* none yet */
    const char *name;
    const char *summary;
    /* Exactly one is set. The second is called for each function that has a body. */
    kp_outcome (*run_module)(kp_step *step, kp_ir *ir);
    kp_outcome (*run_function)(kp_step *step, kp_op *function);
    /* "name=default" for each option, ended by NULL; or NULL. */
    const char *const *options;
    /* Where a plugin's pass joins default pipelines: at the end of "simplify", "raise", "tensor",
     * "optimize", "legalize" or "lower", or there beside a named pass. NULL: only by name. */
    const char *phase;
    const char *before;
    const char *after;
    /* It joins only this backend's pipelines; NULL for all. */
    const char *backend;
} kp_pass;

/* NULL when the pipeline runs for no device. */
KP_API const kp_target *kp_step_target(const kp_step *step);
KP_API kp_error **kp_step_error(kp_step *step);
/* The value in the pipeline string, or the default. The runner has checked that an option whose
 * default is a number holds a number that is not negative. */
KP_API const char *kp_step_option(const kp_step *step, const char *name);
KP_API uint64_t kp_step_number(const kp_step *step, const char *name);
/* Reports unsupported input at the op's place, and returns KP_FAILED. */
KP_API kp_outcome kp_step_refuse(kp_step *step, const kp_op *op, const char *format, ...)
    KP_PRINTF(3, 4);

/* Analyses belong to the runner, which keeps them until a pass reports a change or calls
 * kp_step_invalidate. They give the safe answer for a value made after they were computed. */

typedef struct kp_ranges kp_ranges;
typedef struct kp_uniformity kp_uniformity;

KP_API const kp_ranges *kp_step_ranges(kp_step *step, kp_op *function);
KP_API const kp_uniformity *kp_step_uniformity(kp_step *step, kp_op *function);
KP_API void kp_step_invalidate(kp_step *step);

/* Inclusive bounds and known bits of an integer. They hold wherever the value is defined, so
 * they owe nothing to the branches around its uses. */
KP_API void kp_range_signed(const kp_ranges *ranges, const kp_value *value, int64_t *low,
                            int64_t *high);
KP_API void kp_range_unsigned(const kp_ranges *ranges, const kp_value *value, uint64_t *low,
                              uint64_t *high);
KP_API uint64_t kp_known_zeros(const kp_ranges *ranges, const kp_value *value);
KP_API uint64_t kp_known_ones(const kp_ranges *ranges, const kp_value *value);

/* Whether all threads of a block that compute the value together agree on it. */
KP_API bool kp_is_uniform(const kp_uniformity *uniformity, const kp_value *value);
/* Whether it grows by a constant from one thread to the next along x, in its type's wrapping
 * arithmetic. A pointer's stride is in bytes. */
KP_API bool kp_has_stride(const kp_uniformity *uniformity, const kp_value *value, int64_t *stride);

#ifdef __cplusplus
}
#endif

#endif

/* Building, printing and running pass pipelines. docs/pipeline.md has the syntax of the strings.
 *
 * A pipeline must not outlive its context or its target. Several threads may run one, if none
 * changes it. */
#ifndef KERNPIPE_PIPELINE_H
#define KERNPIPE_PIPELINE_H

#include <kernpipe/inventory.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kp_pipeline kp_pipeline;

/* Makes the pipeline that `string` spells out, or with `string` NULL the default one for a backend
 * and its target. With a string, `backend` and `target` may be NULL. */
KP_API kp_status kp_pipeline_create(kp_context *context, const char *backend,
                                    const kp_target *target, const char *string,
                                    kp_pipeline **pipeline, kp_error **error);
KP_API void kp_pipeline_free(kp_pipeline *pipeline);

/* Sets an option of the pass `specialize` ("kernel", "block", "constants"), which is put in front
 * if the pipeline lacks it. */
KP_API kp_status kp_pipeline_specialize(kp_pipeline *pipeline, const char *option,
                                        const char *value, kp_error **error);
/* The same for "kernel" and "block". Either may be NULL, which leaves that option as it is. */
KP_API kp_status kp_pipeline_select(kp_pipeline *pipeline, const char *kernel,
                                    const uint32_t block[3], kp_error **error);

/* Gives a default pipeline the passes that raise under that kp_module_options.raise. */
KP_API kp_status kp_pipeline_set_raising(kp_pipeline *pipeline, const char *policy,
                                         kp_error **error);

/* Passed back, the string gives the same passes with the same options. */
KP_API void kp_pipeline_print(const kp_pipeline *pipeline, kp_text *out);

typedef struct kp_stage_info {
    uint32_t size;
    uint32_t index;
    const kp_pass_info *pass;
    const char *phase; /* NULL in a pipeline made from a string */
    const char *text;  /* the pass with its options, as in a pipeline string */
} kp_stage_info;

/* NULL past the last. Lives until the pipeline changes. */
KP_API const kp_stage_info *kp_pipeline_stage(const kp_pipeline *pipeline, uint32_t index);

/* What one pass did. Lives until the callback returns. */
typedef struct kp_stage_report {
    uint32_t size;
    kp_outcome outcome;
    const kp_stage_info *stage;
    const kp_ir *ir;  /* as the pass left it; NULL if it failed or broke the IR */
    const char *diff; /* with KP_RUN_DIFF: the hunks of a unified diff, empty for no change */
    uint64_t pass_ns; /* with the analyses that it asked for */
    uint64_t verify_ns;
} kp_stage_report;

typedef struct kp_run_options {
    uint32_t size;
    uint32_t flags;                                             /* KP_RUN_* */
    void (*observe)(const kp_stage_report *report, void *data); /* after each pass; or NULL */
    void *data;
    uint32_t print_flags; /* KP_PRINT_*, for diffs */
    uint32_t reserved;
} kp_run_options;
/* Fails a pass that changes the IR and says that it did not. Slow: it prints the IR each time. */
#define KP_RUN_CHECK 1u
#define KP_RUN_DIFF 2u

/* `options` may be NULL. After a failure the module is fit only to be freed. */
KP_API kp_status kp_pipeline_run(const kp_pipeline *pipeline, kp_ir *ir,
                                 const kp_run_options *options, kp_error **error);

#ifdef __cplusplus
}
#endif

#endif

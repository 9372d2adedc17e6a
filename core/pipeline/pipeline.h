/* Pipelines as the core sees them. To compile for a launch: kp_pipeline_build, kp_pipeline_select,
 * kp_pipeline_set_constants, kp_pipeline_run. Building loads each plugin that may add passes, so
 * do it only after the cache has missed: kp_loader_identify_backend gives the key. */
#ifndef KP_PIPELINE_H
#define KP_PIPELINE_H

#include "loader/loader.h"

#include <kernpipe/pipeline.h>

/* kp_pipeline_create, for a loader. */
kp_status kp_pipeline_build(kp_loader *loader, const char *backend, const kp_target *target,
                            const char *string, kp_pipeline **pipeline, kp_error **error);

typedef struct kp_pipeline_constant {
    uint32_t parameter;
    uint64_t bits;
} kp_pipeline_constant;

/* Has `specialize` replace these scalar parameters by their values. */
kp_status kp_pipeline_set_constants(kp_pipeline *pipeline, const kp_pipeline_constant *constants,
                                    size_t count, kp_error **error);

#endif

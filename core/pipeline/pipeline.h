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

/* The default one, which here always simplifies. With `backend` NULL it has the core's passes
 * alone. */
kp_status kp_pipeline_build_default(kp_loader *loader, const char *backend, const kp_target *target,
                                    kp_pipeline **pipeline, kp_error **error);
/* Drops the phases after `raise` from a default one. */
void kp_pipeline_end_after_raising(kp_pipeline *pipeline);

/* Drops the first stage that runs that pass and all after it; all stages if there is none. */
void kp_pipeline_end_before(kp_pipeline *pipeline, const char *pass);

/* Has `lower-tensors` size its grids for so many compute units. */
void kp_pipeline_set_units(kp_pipeline *pipeline, uint32_t units);

typedef struct kp_pipeline_constant {
    uint32_t parameter;
    uint64_t bits;
} kp_pipeline_constant;

/* Has `specialize` replace these scalar parameters by their values. */
kp_status kp_pipeline_set_constants(kp_pipeline *pipeline, const kp_pipeline_constant *constants,
                                    size_t count, kp_error **error);
/* Removes the passes that plugins add to every backend's pipeline. */
void kp_pipeline_drop_guests(kp_pipeline *pipeline);

#endif

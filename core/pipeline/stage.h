/* What a pipeline is made of, for the files of this folder. */
#ifndef KP_STAGE_H
#define KP_STAGE_H

#include "pipeline/pipeline.h"

typedef struct kp_stage {
    kp_stage_info info;
    const char **values; /* one for each of the pass's options */
} kp_stage;

struct kp_pipeline {
    kp_loader *loader;
    kp_arena *arena;
    const char *backend;     /* or NULL */
    const kp_target *target; /* a full-size copy, or NULL */
    kp_stage *stages;        /* a growing array */
};

/* Its options have their defaults. The result moves when another stage is added. */
kp_stage *kp_pipeline_insert(kp_pipeline *pipeline, size_t index, const kp_pass_info *pass,
                             const char *phase);
/* Adds the stages of a pipeline string at the end. */
kp_status kp_pipeline_parse(kp_pipeline *pipeline, const char *string, const char *phase,
                            kp_error **error);
kp_status kp_pipeline_add_defaults(kp_pipeline *pipeline, kp_error **error);

/* The position of an option among the pass's, or -1. */
int kp_option_index(const kp_pass *pass, const char *name);
const char *kp_option_default(const kp_pass *pass, size_t index);
/* Takes decimal digits alone. */
bool kp_option_number(const char *value, uint64_t *number);
kp_status kp_stage_set(kp_pipeline *pipeline, kp_stage *stage, const char *option,
                       const char *value, kp_error **error);
void kp_stage_print(const kp_stage *stage, kp_text *out);

/* Adds the hunks of a unified diff. Both texts end in a newline, or are empty. */
void kp_diff(const char *before, const char *after, kp_text *out);

#endif

/* A context's plugins and pipelines, for tools. */
#include "pipeline/pipeline.h"
#include "runtime/context.h"

const kp_inventory *kp_context_inventory(kp_context *context)
{
    return kp_loader_inventory(context->loader);
}

const kp_plugin_info *kp_context_examine_plugin(kp_context *context, const char *path)
{
    return kp_loader_examine(context->loader, path);
}

kp_status kp_context_backend(kp_context *context, const char *name, const kp_backend **backend,
                             kp_error **error)
{
    return kp_loader_backend(context->loader, name, backend, NULL, error);
}

kp_status kp_pipeline_create(kp_context *context, const char *backend, const kp_target *target,
                             const char *string, kp_pipeline **pipeline, kp_error **error)
{
    return kp_pipeline_build(context->loader, backend, target, string, pipeline, error);
}

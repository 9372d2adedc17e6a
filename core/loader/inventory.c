/* A context's plugins and pipelines, for tools. */
#include "pipeline/pipeline.h"
#include <kernpipe/compile.h>

/* BEGIN interim: lets `pipectl opt` read IR until the runtime defines these. */
#include <stdio.h>
#include <string.h>
#define WEAK __attribute__((weak))
struct kp_context {
    uint64_t references;
    kp_loader *loader;
};
struct kp_module {
    kp_ir *ir;
    kp_text *text;
};
WEAK const char *kp_version(void)
{
    return PACKAGE_VERSION;
}
WEAK kp_status kp_context_create(const kp_context_options *o, kp_context **c, kp_error **e)
{
    (void)e;
    *c = kp_allocate(1, sizeof **c);
    (*c)->loader = kp_loader_create(o ? o->plugin_path : NULL);
    return KP_OK;
}
WEAK void kp_context_release(kp_context *c)
{
    if (c)
        kp_loader_free(c->loader);
    kp_free(c);
}
WEAK kp_status kp_module_load_memory(kp_context *c, const char *name, const void *data, size_t size,
                                     const kp_module_options *o, kp_module **m, kp_error **e)
{
    const char *dot = strrchr(name, '.');
    const char *language = o->language ? o->language : dot ? dot + 1 : "";
    const kp_frontend *frontend;
    *m = kp_allocate(1, sizeof **m);
    (*m)->text = kp_text_create();
    kp_text_append((*m)->text, data, size);
    if (strcmp(language, "mlir") == 0)
        return kp_ir_parse(name, kp_text_data((*m)->text), size, &(*m)->ir, e);
    if (kp_loader_frontend(c->loader, language, &frontend, NULL, e))
        return KP_ERROR_UNSUPPORTED;
    kp_source source = {sizeof source,
                        o->flags,
                        name,
                        language,
                        kp_text_data((*m)->text),
                        size,
                        o->defines,
                        o->include_folders,
                        kp_text_create()};
    (*m)->ir = kp_ir_create();
    return frontend->import(&source, (*m)->ir, e) ? KP_ERROR_INVALID : kp_ir_verify((*m)->ir, e);
}
WEAK kp_status kp_module_load_file(kp_context *c, const char *path, const kp_module_options *o,
                                   kp_module **m, kp_error **e)
{
    FILE *file = fopen(path, "rb");
    char *data = NULL;
    size_t room = 0;
    if (!file)
        return kp_fail(e, KP_ERROR_SYSTEM, "cannot read %s", path);
    ssize_t size = getdelim(&data, &room, 0, file);
    fclose(file);
    return kp_module_load_memory(c, path, data, size < 0 ? 0 : (size_t)size, o, m, e);
}
WEAK void kp_module_release(kp_module *m)
{
    (void)m;
}
WEAK const kp_ir *kp_module_ir(const kp_module *m)
{
    return m->ir;
}
WEAK void kp_module_quote(const kp_module *m, kp_error **e)
{
    kp_error_quote(e, kp_text_data(m->text), kp_text_size(m->text));
}
WEAK void kp_kernel_release(kp_kernel *k) { (void)k; }
/* END interim */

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

/* Finds plugins, and loads those that a question needs: docs/plugins.md gives the rule.
 * Any thread may make any call. What a call gives lives as long as the loader, and its descriptors
 * are full-size copies, so every field can be read. */
#ifndef KP_LOADER_H
#define KP_LOADER_H

#include <kernpipe/inventory.h>

typedef struct kp_loader kp_loader;

/* `path` is kp_context_options.plugin_path, or NULL for the default search. Loads nothing. */
kp_loader *kp_loader_create(const char *path);
void kp_loader_free(kp_loader *loader);

/* `owner` may be NULL. A missing backend is KP_ERROR_NO_DEVICE. */
kp_status kp_loader_backend(kp_loader *loader, const char *name, const kp_backend **backend,
                            const kp_plugin_info **owner, kp_error **error);
/* `language` is a file extension. A missing frontend is KP_ERROR_UNSUPPORTED. */
kp_status kp_loader_frontend(kp_loader *loader, const char *language, const kp_frontend **frontend,
                             const kp_plugin_info **owner, kp_error **error);

/* Every backend, ended by NULL. Loads only the plugins that may hold one. */
const kp_backend *const *kp_loader_backends(kp_loader *loader);

/* Both add to a cache key the build id of libkernpipe and of each plugin that may take part, and
 * load nothing: in a backend's pipelines, so that the key needs no pipeline to be built, or in
 * reading a language. With `backend` NULL every plugin counts, as a pipeline string may name any
 * pass. */
void kp_loader_identify_backend(kp_loader *loader, const char *backend, kp_text *key);
void kp_loader_identify_frontend(kp_loader *loader, const char *language, kp_text *key);

/* The passes that may join the pipelines of a backend, the core's first, in a growing array for
 * the caller to free. `backend` may be NULL. */
const kp_pass_info **kp_loader_passes(kp_loader *loader, const char *backend);
/* Looks among those, then in all other plugins. NULL if there is none. */
const kp_pass_info *kp_loader_pass(kp_loader *loader, const char *backend, const char *name);

/* Loads every plugin. */
const kp_inventory *kp_loader_inventory(kp_loader *loader);
/* Loads one file, which takes no part in searches. A refusal is in the result. */
const kp_plugin_info *kp_loader_examine(kp_loader *loader, const char *path);

#endif

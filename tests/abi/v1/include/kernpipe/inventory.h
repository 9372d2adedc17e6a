/* What a context can find: plugins, their backends, frontends and passes, and the files that it
 * refused. All of it lives as long as the context. Each list is ended by NULL. */
#ifndef KERNPIPE_INVENTORY_H
#define KERNPIPE_INVENTORY_H

#include <kernpipe/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kp_plugin_info {
    uint32_t size;
    uint32_t flags; /* none yet */
    const char *path;
    const char *build_id;  /* in hexadecimal; a hash of the file where it has none */
    const char *rejection; /* why it was refused, or NULL */
    /* NULL if it was refused. A copy whose structs have this release's sizes, and whose lists are
     * never NULL. */
    const kp_plugin *plugin;
} kp_plugin_info;

typedef struct kp_pass_info {
    uint32_t size;
    uint32_t flags; /* none yet */
    const kp_pass *pass;
    const kp_plugin_info *owner; /* NULL for a pass of the core */
} kp_pass_info;

typedef struct kp_inventory {
    uint32_t size;
    uint32_t flags; /* none yet */
    const char *const *folders;
    const kp_plugin_info *const *plugins; /* in the order of the search, refused ones too */
    const kp_pass_info *const *passes;    /* the core's first */
} kp_inventory;

/* Loads every plugin. */
KP_API const kp_inventory *kp_context_inventory(kp_context *context);
/* Loads and checks one file, wherever it is. It takes no part in the context's work. */
KP_API const kp_plugin_info *kp_context_examine_plugin(kp_context *context, const char *path);
/* Loads no more than it must. A missing backend is KP_ERROR_NO_DEVICE. */
KP_API kp_status kp_context_backend(kp_context *context, const char *name,
                                    const kp_backend **backend, kp_error **error);

#ifdef __cplusplus
}
#endif

#endif

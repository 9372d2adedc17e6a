/* The format of bundles and of cache entries. docs/bundles.md is its specification. */
#ifndef KP_BUNDLE_H
#define KP_BUNDLE_H

#include "store/file.h"

#include <kernpipe/compile.h>

#define KP_BUNDLE_VERSION 1u

/* One kernel's code for one target. */
typedef struct kp_binary {
    kp_binary_info info;
    const char *build;    /* the build id of the backend's plugin */
    const char *pipeline; /* empty for the default one */
    kp_bytes code;
    kp_bytes tables;
    kp_bytes catalog; /* of its messages */
} kp_binary;

/* A file that a source's IR depends on. */
typedef struct kp_dependency {
    const char *path;
    bool exists;
    kp_hash contents;
} kp_dependency;

typedef struct kp_bundle {
    uint32_t version;
    const char *name;     /* of the source; NULL if the bundle has no IR */
    const char *pipeline; /* empty for the default one */
    kp_bytes ir;
    kp_binary *binaries;         /* a growing array */
    kp_dependency *dependencies; /* likewise */
} kp_bundle;

/* Whether the data starts as a bundle does, even one that is cut short. */
bool kp_is_bundle(kp_bytes data);
/* The result points into `data` and `arena`. Clear it after use, also after a failure. `file`
 * stands in messages. */
kp_status kp_bundle_read(const char *file, kp_bytes data, kp_arena *arena, kp_bundle *bundle,
                         kp_error **error);
void kp_bundle_write(const kp_bundle *bundle, kp_text *out);
/* Frees the arrays. */
void kp_bundle_clear(kp_bundle *bundle);

#endif

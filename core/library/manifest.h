/* A library kernel's manifest, whose form docs/library.md gives, and the values of its settings. */
#ifndef KP_LIBRARY_MANIFEST_H
#define KP_LIBRARY_MANIFEST_H

#include "ir/ir.h"

#include <kernpipe/library.h>

#define KP_MANIFEST_MARK "//! "

/* Beside the public kinds: a value that users cannot set. */
#define KP_SETTING_DERIVED 0x100u

typedef struct kp_setting {
    kp_setting_info info;
    const char *usual; /* a formula, for an argument with no other word on its value */
    /* The rest is set by kp_manifest_resolve. */
    bool is_parameter; /* `number` is then only the usual value */
    int64_t number;    /* of a word, its place among the values */
    double real;
    const char *word; /* NULL for a number */
} kp_setting;

typedef struct kp_requirement {
    const char *formula;
    const char *message;
} kp_requirement;

typedef struct kp_manifest kp_manifest;
/* Adds the kernel to an empty module, with its block shape. It may set the manifest's grid. */
typedef kp_status kp_library_generator(kp_manifest *manifest, kp_ir *ir, kp_error **error);

struct kp_manifest {
    kp_arena *arena;
    const char *name;
    const char *summary;
    const char *details;
    kp_setting **settings;         /* ended by NULL */
    kp_requirement **requirements; /* likewise */
    const char *kernel; /* for a user's source, this, the block and the grid may be NULL */
    const char *block;  /* these three are formulas, with commas between dimensions */
    const char *grid;
    const char *shared;
    const char *align;
    const char *text; /* the whole file; for a generated kernel, the manifest */
    const char *path; /* NULL unless it is a user's source */
    kp_library_generator *generate;
    const kp_target *target;
    uint32_t compute_units;
};

/* Reads the lines that start with "//! ". The manifest has its arena and name. */
kp_status kp_manifest_parse(kp_manifest *manifest, const char *text, kp_error **error);
/* Gives each setting its value. The manifest has its target. */
kp_status kp_manifest_resolve(kp_manifest *manifest, const char *const *given, kp_error **error);
/* A setting, or with "device_" in front a fact of the target. NULL if there is none. */
kp_setting *kp_manifest_find(const kp_manifest *manifest, const char *name, size_t length);
/* A kp_formula_names for a manifest, which knows all settings but the parameters. */
bool kp_manifest_constants(void *manifest, const char *name, size_t length, int64_t *value);
/* Adds its word or number. */
void kp_setting_spell(const kp_setting *setting, kp_text *out);
/* The constant for a setting; NULL, with an error, if it does not fit the type. */
kp_value *kp_manifest_build_constant(kp_builder *b, const kp_manifest *manifest,
                                     const kp_setting *setting, kp_type type, kp_error **error);
/* The message starts with the kernel's name. */
kp_status kp_manifest_fail(const kp_manifest *manifest, kp_error **error, const char *format, ...)
    KP_PRINTF(3, 4);

/* Stores the grid, shared memory and requirements in the kernel, for kp_kernel_shape. (shape.c) */
void kp_manifest_keep_shape(kp_manifest *manifest, kp_op *kernel);

/* Users' sources (own_source.c) */

/* Whether the name has an extension, as none in the library does. */
bool kp_names_source(const char *name);
/* The manifest has its arena, and the path as its name. */
kp_status kp_manifest_read_source(kp_manifest *manifest, kp_error **error);
/* Whether a given "NAME=VALUE" is no setting, and goes to the frontend as it is. */
bool kp_manifest_is_macro(const kp_manifest *manifest, const char *given);
kp_status kp_manifest_load_source(const kp_manifest *manifest, kp_context *context,
                                  kp_module_options options, kp_module **module, kp_error **error);

/* For a manifest that was resolved with the options' defines (tuned.c) */

/* Resolves it again with the tunables that the cache has, unless the defines give any. */
void kp_manifest_apply_tuned(kp_manifest *manifest, kp_context *context,
                             const kp_module_options *options);
kp_status kp_manifest_keep_tuned(const kp_manifest *manifest, kp_context *context,
                                 const kp_module_options *options, kp_error **error);
/* Sets the kernel's attribute kp.tunables. */
void kp_manifest_note_tunables(const kp_manifest *manifest, kp_op *kernel);

/* The generated kernels, ended by one with no name. (products.c) */
typedef struct kp_generated_kernel {
    const char *name;
    const char *manifest;
    kp_library_generator *generate;
} kp_generated_kernel;
extern const kp_generated_kernel kp_generated_kernels[];

#endif

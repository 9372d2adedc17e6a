/* The installed kernel library, which docs/library.md describes. It needs no clang. */
#ifndef KERNPIPE_LIBRARY_H
#define KERNPIPE_LIBRARY_H

#include <kernpipe/support.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a kernel of the library for `device`. `settings` are "NAME=VALUE", ended by NULL; or NULL.
 * An argument that is given a value becomes a constant and leaves the kernel's parameters. With
 * "NAME=any" it is a parameter, and "NAME=any:VALUE" also tells its usual value.
 * A name with an extension is the path of a source that has a manifest. */
KP_API kp_status kp_library_load(kp_device *device, const char *name, const char *const *settings,
                                 kp_kernel **kernel, kp_error **error);

/* The same as a module of one kernel, for a target that need not be present. The settings are the
 * options' defines. `compute_units` is 0 if it is unknown. */
KP_API kp_status kp_library_load_module(kp_context *context, const char *name,
                                        const kp_target *target, uint32_t compute_units,
                                        const kp_module_options *options, kp_module **module,
                                        kp_error **error);

/* Whether the file is a source with a manifest. */
KP_API bool kp_library_accepts(const char *path);

/* Keeps the tunables among the options' defines in the cache. A later load gets them if it is for
 * the same kind of device, has the same options and like sizes, and gives neither a tunable nor
 * KP_LIBRARY_UNTUNED. A kernel's attribute "kp.tunables" says what it got. */
KP_API kp_status kp_library_keep_tuned(kp_device *device, const char *name,
                                       const kp_module_options *options, kp_error **error);
#define KP_LIBRARY_UNTUNED "untuned"

/* Whether the kernel knows its launch shape, as those of the library and their bundles do. */
KP_API bool kp_kernel_has_shape(const kp_kernel *kernel);
/* Checks the launch's scalar arguments, and from them sets its dimensions, grid, block and shared
 * bytes. */
KP_API kp_status kp_kernel_shape(const kp_kernel *kernel, kp_launch *launch, kp_error **error);

#define KP_SETTING_OPTION 0u
#define KP_SETTING_INTEGER 1u /* an argument, which may be left to the launch */
#define KP_SETTING_REAL 2u    /* likewise */
#define KP_SETTING_TUNABLE 3u /* changes only the speed */

typedef struct kp_setting_info {
    uint32_t size;
    uint32_t kind; /* KP_SETTING_* */
    const char *name;
    const char *help;
    const char *default_value; /* a word, a number or a formula; "any" for a parameter */
    /* Ended by NULL. If there are any, an option takes only these, and a tunable is best among
     * them. */
    const char *const *values;
} kp_setting_info;

typedef struct kp_library_entry {
    uint32_t size;
    const char *name;
    const char *summary;
    const char *details;                    /* whole lines */
    const kp_setting_info *const *settings; /* ended by NULL */
} kp_library_entry;

/* Both give memory from `arena`. The list is sorted by name, and ended by NULL. */
KP_API kp_status kp_library_list(kp_arena *arena, const kp_library_entry *const **entries,
                                 kp_error **error);
KP_API kp_status kp_library_describe(kp_arena *arena, const char *name,
                                     const kp_library_entry **entry, kp_error **error);

#ifdef __cplusplus
}
#endif

#endif

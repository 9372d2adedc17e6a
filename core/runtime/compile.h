/* From a kernel's IR to its code. */
#ifndef KP_RUNTIME_COMPILE_H
#define KP_RUNTIME_COMPILE_H

#include "pipeline/pipeline.h"
#include "runtime/objects.h"

/* What a launch notices of itself, for a target with KP_FEATURE_MANY_THREADS. Each is an option of
 * `specialize`. Code made without one is right for every launch. */
enum {
    KP_LAUNCH_ALIGNED = 1,  /* every pointer is a multiple of 16 */
    KP_LAUNCH_DISTINCT = 2, /* no two point into the same memory */
    /* The grid has too few threads to fill the device with more work-items each than this. */
    KP_LAUNCH_ONE_ITEM = 4,
    KP_LAUNCH_TWO_ITEMS = 8,
    KP_LAUNCH_FOUR_ITEMS = 16,
};

/* That limit for a grid, or 0 for none. Times KP_LAUNCH_ONE_ITEM it is the fact. */
uint32_t kp_most_items(double threads, uint32_t units);

typedef struct kp_specialization {
    uint32_t block[3]; /* zeros leave the shape open */
    bool has_offset;   /* without it, code for a fixed shape takes the global offset as zero */
    uint8_t facts;     /* KP_LAUNCH_* */
    uint32_t constant_count;
    const kp_pipeline_constant *constants; /* in the order of the parameters */
} kp_specialization;

/* Adds what tells a binary from others: its kernel, its target, and how it was compiled. */
void kp_binary_add_key(const kp_binary *binary, kp_text *key);
/* Takes exactly that binary from the module's bundle or the cache, or compiles it. The result
 * points into `arena` and the module. */
kp_status kp_binary_obtain(const kp_kernel *kernel, const kp_platform *platform,
                           const kp_specialization *wanted, kp_arena *arena, kp_binary *binary,
                           kp_error **error);
/* The most specialised binary of the module's bundle that can serve, or NULL. */
const kp_binary *kp_binary_find_bundled(const kp_kernel *kernel, const kp_platform *platform,
                                        const kp_specialization *wanted);
/* Compiles to "ir", "binary" or one of the backend's formats, with no cache. */
kp_status kp_compile_to_format(const kp_kernel *kernel, const kp_platform *platform,
                               const kp_specialization *wanted, const char *format, kp_text *out,
                               kp_error **error);

/* Finds the variant, or makes and loads it. It lives as long as the module. */
kp_status kp_variant_obtain(kp_kernel *kernel, kp_device *device, const kp_specialization *wanted,
                            const kp_variant **variant, kp_error **error);
void kp_variants_free(kp_kernel *kernel);

#endif

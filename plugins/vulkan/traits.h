/* All that code generation knows of a device. It converts to and from the target's `arch` string,
 * such as "baseline,subgroup=32,threads=1024,shared=49152,push=256,+int8,+f64". */
#ifndef VULKAN_TRAITS_H
#define VULKAN_TRAITS_H

#include <kernpipe/support.h>

/* The baseline is Vulkan 1.2 with buffer device addresses, 64-bit integers and the basic subgroup
 * operations. These come on top of it. */
#define VULKAN_FEATURES(X)                                                                        \
    X(INT8, "int8")                                                                               \
    X(INT16, "int16")                                                                             \
    X(F16, "f16")                                                                                 \
    X(F64, "f64")                                                                                 \
    X(STORAGE8, "storage8")   /* 8-bit loads and stores through device addresses */               \
    X(STORAGE16, "storage16") /* likewise */                                                      \
    X(SCALAR_LAYOUT, "scalar-layout")                                                             \
    X(ATOMIC64, "atomic64")                                                                       \
    X(SHARED_ATOMIC64, "shared-atomic64")                                                         \
    X(ATOMIC_ADD_F32, "atomic-add-f32")                                                           \
    X(ATOMIC_ADD_F64, "atomic-add-f64")                                                           \
    X(SHARED_ATOMIC_ADD_F32, "shared-atomic-add-f32")                                             \
    X(SHARED_ATOMIC_ADD_F64, "shared-atomic-add-f64")                                             \
    X(SHARED_LAYOUT, "shared-layout") /* explicit workgroup layout, with aliased blocks */        \
    X(SHARED_LAYOUT8, "shared-layout8")                                                           \
    X(SHARED_LAYOUT16, "shared-layout16")                                                         \
    X(MEMORY_MODEL, "memory-model") /* Vulkan's own, with device scope */                         \
    /* Float controls. Each can be set for its width whatever is set for the others. */           \
    X(SPECIALS_F16, "specials-f16") /* SignedZeroInfNanPreserve */                                \
    X(SPECIALS_F32, "specials-f32")                                                               \
    X(SPECIALS_F64, "specials-f64")                                                               \
    X(DENORMALS_F16, "denormals-f16") /* DenormPreserve */                                        \
    X(DENORMALS_F32, "denormals-f32")                                                             \
    X(DENORMALS_F64, "denormals-f64")                                                             \
    X(ROUND_EVEN_F16, "round-even-f16") /* RoundingModeRTE */                                     \
    X(ROUND_EVEN_F32, "round-even-f32")                                                           \
    X(ROUND_EVEN_F64, "round-even-f64")                                                           \
    /* The launcher pins the subgroup size and asks for full subgroups. Without them it relies on \
     * a driver that has one size, and on workgroups that are a multiple of it. */                \
    X(SIZE_CONTROL, "size-control")                                                               \
    X(FULL_SUBGROUPS, "full-subgroups")                                                           \
    X(VOTE, "vote")                                                                               \
    X(BALLOT, "ballot")                                                                           \
    X(SHUFFLE, "shuffle")                                                                         \
    X(SHUFFLE_RELATIVE, "shuffle-relative")                                                       \
    X(SUBGROUP_ARITHMETIC, "subgroup-arithmetic")                                                 \
    X(SUBGROUP_CLUSTERS, "subgroup-clusters")                                                     \
    X(SUBGROUP_TYPES, "subgroup-types") /* of 8, 16 and 64 bits in subgroup operations */         \
    X(UNIFORM_FLOW, "uniform-flow")     /* SubgroupUniformControlFlowKHR */                       \
    X(RECONVERGENCE, "reconvergence")   /* MaximallyReconvergesKHR */                             \
    /* Cooperative matrices. matrices.c has their shapes. */                                      \
    X(MATRIX, "matrix")                                                                           \
    X(MATRIX_F16, "matrix-f16")                                                                   \
    X(MATRIX_BF16, "matrix-bf16")                                                                 \
    X(MATRIX_I8, "matrix-i8")                                                                     \
    X(MATRIX_NARROW, "matrix-narrow")                                                             \
    /* What is known of the driver. */                                                            \
    X(GPU, "gpu")                       /* not a software driver */                               \
    X(FUSED_FMA, "fused-fma")           /* Fma rounds once */                                     \
    X(EXACT_DIVISION, "exact-division") /* FDiv and Sqrt are IEEE's */                            \
    X(NATIVE_MATH, "native-math")       /* f32 Exp2 is within 2 ulps, and conversions saturate */ \
    X(FLUSHES_DENORMALS, "flushes-denormals")     /* f32 denormals may become zero */             \
    X(MISFOLDS_FLOATS, "misfolds-floats")         /* it takes x * 0 for 0, and -0 for +0 */       \
    X(MISFOLDS_EXTENSIONS, "misfolds-extensions") /* it gets (long)x < constant wrong */          \
    X(WIDE_BARRIERS, "wide-barriers") /* a subgroup's barrier acts as the workgroup's */          \
    X(SHALLOW_FLOW, "shallow-flow")   /* it ignores branches and loops that nest too deep */      \
    X(IDLE_LOADS, "idle-loads")       /* a uniform load runs in a branch that no lane takes */    \
    X(FRAGILE_EXCHANGE, "fragile-exchange")       /* a shared atomic exchange can crash it */     \
    X(FRAGILE_OVERFLOW, "fragile-overflow")       /* it cannot compile some tests for overflow */ \
    X(NARROWS_CONVERSIONS, "narrows-conversions") /* (int)(ulong)x saturates for a float x */     \
    X(SKIPS_NARROWING, "skips-narrowing")         /* it takes (float)(half)x for x */             \
    X(SLOW_ROUNDING, "slow-rounding") /* f32 rounds to even unasked, and asking slows FDiv */     \
    X(SMALL_PRIVATE, "small-private") /* it cannot compile large private arrays */                \
    X(CUTS_LOOPS, "cuts-loops") /* loops end silently after about 65,535 iterations in all */     \
    X(MISROUNDS_DOUBLES, "misrounds-doubles") /* Floor and its like are wrong on f64 */           \
    X(MISCOUNTS_WRAPS, "miscounts-wraps")     /* it miscounts a loop whose counter wraps */       \
    X(OLD_LAVAPIPE, "old-lavapipe")           /* the other faults of lavapipe before 26 */

enum {
#define X(name, text) VULKAN_BIT_##name,
    VULKAN_FEATURES(X)
#undef X
        VULKAN_FEATURE_COUNT
};
_Static_assert(VULKAN_FEATURE_COUNT < 64, "the features are the bits of one word");

/* VULKAN_HAS(traits, F64), or traits->features & VULKAN_FEATURE(F64). */
#define VULKAN_FEATURE(name) (UINT64_C(1) << VULKAN_BIT_##name)
#define VULKAN_HAS(traits, name) (((traits)->features & VULKAN_FEATURE(name)) != 0)
/* Faults rather than abilities: code that allows for one also runs where it is absent. */
#define VULKAN_QUIRKS                                                                            \
    (VULKAN_FEATURE(FLUSHES_DENORMALS) | VULKAN_FEATURE(MISFOLDS_FLOATS) |                       \
     VULKAN_FEATURE(WIDE_BARRIERS) | VULKAN_FEATURE(SHALLOW_FLOW) | VULKAN_FEATURE(IDLE_LOADS) | \
     VULKAN_FEATURE(MISFOLDS_EXTENSIONS) | VULKAN_FEATURE(FRAGILE_EXCHANGE) |                    \
     VULKAN_FEATURE(FRAGILE_OVERFLOW) | VULKAN_FEATURE(NARROWS_CONVERSIONS) |                    \
     VULKAN_FEATURE(SKIPS_NARROWING) | VULKAN_FEATURE(SMALL_PRIVATE) |                           \
     VULKAN_FEATURE(CUTS_LOOPS) | VULKAN_FEATURE(MISROUNDS_DOUBLES) |                            \
     VULKAN_FEATURE(MISCOUNTS_WRAPS) | VULKAN_FEATURE(OLD_LAVAPIPE))

typedef struct vulkan_traits {
    uint64_t features;
    uint32_t subgroup_size;
    uint32_t max_threads; /* of a one-dimensional workgroup; a multiple of the subgroup size */
    uint32_t max_shared_bytes;
    uint32_t max_push_bytes;
} vulkan_traits;

vulkan_traits vulkan_baseline(void);
/* Applies a list such as "-f64,+int8,threads=256". "baseline" in it starts afresh. */
kp_status vulkan_traits_edit(vulkan_traits *traits, const char *edits, kp_error **error);
/* The traits of a target that this backend described. */
vulkan_traits vulkan_traits_of(const kp_target *target);
const char *vulkan_traits_arch(const vulkan_traits *traits, kp_arena *arena);
/* The name of the lowest feature in a set that is not empty. */
const char *vulkan_feature_name(uint64_t features);

#endif

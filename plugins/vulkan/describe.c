/* Tells the core what a device with given traits accepts. */
#include "compiler.h"
#include "matrices.h"

/* CUDA's limit. The core packs a block that is larger than the device's workgroups. */
enum { LARGEST_BLOCK = 1024 };

/* Ops beyond the base set, with the traits that each needs. */
static const struct {
    const char *op;
    uint64_t needs;
} optional_ops[] = {
    {"arith.minsi", 0},
    {"arith.maxsi", 0},
    {"arith.minui", 0},
    {"arith.maxui", 0},
    {"math.absi", 0},
    {"math.ctlz:i32", 0},
    {"math.cttz:i32", 0},
    {"math.ctpop", 0},
    {"llvm.intr.bitreverse:i32", 0},
    {"arith.minnumf", 0},
    {"arith.maxnumf", 0},
    {"math.absf", 0},
    {"llvm.intr.fmuladd", 0},
    {"kp.fragment_load", VULKAN_FEATURE(MATRIX)},
    {"kp.fragment_store", VULKAN_FEATURE(MATRIX)},
    {"math.fma:f32", VULKAN_FEATURE(FUSED_FMA)},
    {"math.fma:f64", VULKAN_FEATURE(FUSED_FMA)},
    /* lavapipe rounds the product of halves. */
    {"math.fma:f16", VULKAN_FEATURE(FUSED_FMA) | VULKAN_FEATURE(NATIVE_MATH)},
    {"llvm.atomicrmw:i32", 0},
    {"llvm.atomicrmw:i64", 0},
    {"llvm.atomicrmw:f32:xchg", 0},
    {"llvm.atomicrmw:f64:xchg", 0},
    {"llvm.atomicrmw:f32:fadd", 0},
    {"llvm.atomicrmw:f64:fadd", 0},
    /* vulkan-lower-floats rewrites those of the rest that are no instruction, or too rough a one.
     */
    {"math.rsqrt:f32", 0},
    {"math.rsqrt:f64", VULKAN_FEATURE(FUSED_FMA)},
    {"math.exp2:f32", VULKAN_FEATURE(NATIVE_MATH)},
    {"math.exp:f32", VULKAN_FEATURE(NATIVE_MATH) | VULKAN_FEATURE(FUSED_FMA)},
    {"math.exp:f32:approximate", 0},
    {"math.exp2:f32:approximate", 0},
    {"math.log2:f32:approximate", 0},
    {"math.sin:f32:approximate", 0},
    {"math.cos:f32:approximate", 0},
};

static const char *const roundings[] = {"math.floor", "math.ceil", "math.trunc", "math.roundeven"};
static const char *const single_roundings[] = {"math.floor:f32", "math.ceil:f32", "math.trunc:f32",
                                               "math.roundeven:f32"};

static const char *const *accepted_ops(const vulkan_traits *traits, kp_arena *arena)
{
    const char **ops = (const char **)kp_arena_allocate(
        arena, KP_COUNT_OF(optional_ops) + KP_COUNT_OF(roundings) + 1, sizeof *ops);
    size_t count = 0;

    for (size_t i = 0; i < KP_COUNT_OF(optional_ops); i++) {
        if (!(optional_ops[i].needs & ~traits->features))
            ops[count++] = optional_ops[i].op;
    }
    for (size_t i = 0; i < KP_COUNT_OF(roundings); i++)
        ops[count++] = VULKAN_HAS(traits, MISROUNDS_DOUBLES) ? single_roundings[i] : roundings[i];
    return ops;
}

/* Otherwise the core computes f16 in f32, and rounds it in integers. A processor's conversions keep
 * f16 denormals without being asked. */
static bool has_exact_halves(const vulkan_traits *traits)
{
    return VULKAN_HAS(traits, F16) && VULKAN_HAS(traits, SPECIALS_F16) &&
           VULKAN_HAS(traits, ROUND_EVEN_F16) &&
           (VULKAN_HAS(traits, DENORMALS_F16) || !VULKAN_HAS(traits, GPU));
}

const kp_target *vulkan_target(const vulkan_traits *traits, kp_arena *arena)
{
    kp_target *target = kp_arena_allocate(arena, 1, sizeof *target);

    *target = (kp_target){
        .size = sizeof *target,
        .features = (VULKAN_HAS(traits, GPU) ? KP_FEATURE_MANY_THREADS | KP_FEATURE_WIDE_ACCESSES |
                                                   KP_FEATURE_MERGED_BLOCKS
                                             : 0) |
                    (has_exact_halves(traits) ? KP_FEATURE_F16 : 0) |
                    (VULKAN_HAS(traits, F64) ? KP_FEATURE_F64 : 0) |
                    (VULKAN_HAS(traits, FLUSHES_DENORMALS) ? KP_FEATURE_FLUSHES_DENORMALS : 0),
        .arch = vulkan_traits_arch(traits, arena),
        .ops = accepted_ops(traits, arena),
        .matrices = vulkan_matrix_shapes(traits, has_exact_halves(traits), arena),
        .execution = KP_EXECUTION_UNIFORM_BARRIERS,
        .subgroup_size = traits->subgroup_size,
        .max_block_threads = LARGEST_BLOCK,
        .max_block = {LARGEST_BLOCK, LARGEST_BLOCK, LARGEST_BLOCK},
        .max_group_threads = traits->max_threads,
        .max_shared_bytes = traits->max_shared_bytes,
        .max_private_bytes = 64 << 10,
    };
    return target;
}

kp_status vulkan_describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    vulkan_traits traits = vulkan_baseline();
    kp_status status = vulkan_traits_edit(&traits, arch ? arch : "", error);

    if (status == KP_OK)
        *target = vulkan_target(&traits, arena);
    return status;
}

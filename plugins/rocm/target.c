/* Reads target ids, and describes their processors. */
#include "target.h"

#include "compiler.h"

#include <llvm/Config/llvm-config.h>
#include <string.h>
#include <sys/param.h>

enum { KIB = 1024, SIMDS_PER_UNIT = 4 };

static const rocm_design gcn = {64, 10, 256, 4, 64 * KIB, 64 * KIB};
static const rocm_design cdna = {64, 8, 512, 8, 64 * KIB, 64 * KIB};
static const rocm_design cdna4 = {64, 8, 512, 8, 160 * KIB, 160 * KIB};
static const rocm_design rdna1 = {32, 20, 1024, 8, 128 * KIB, 64 * KIB};
static const rocm_design rdna = {32, 16, 1024, 16, 128 * KIB, 64 * KIB};
static const rocm_design large_rdna = {32, 16, 1536, 24, 128 * KIB, 64 * KIB};

/* LLVM aborts on a name that it does not know, so only these reach it. */
static const rocm_processor processors[] = {
    /* clang-format off */
    {"gfx900", &gcn, {false, true}, 19},
    {"gfx902", &gcn, {false, true}, 19},
    {"gfx904", &gcn, {false, true}, 19},
    {"gfx906", &gcn, {true, true}, 19},
    {"gfx908", &gcn, {true, true}, 19},
    {"gfx909", &gcn, {false, true}, 19},
    {"gfx90a", &cdna, {true, true}, 19},
    {"gfx90c", &gcn, {false, true}, 19},
    {"gfx942", &cdna, {true, true}, 19},
    {"gfx950", &cdna4, {true, true}, 20},
    {"gfx1010", &rdna1, {false, true}, 19},
    {"gfx1011", &rdna1, {false, true}, 19},
    {"gfx1012", &rdna1, {false, true}, 19},
    {"gfx1013", &rdna1, {false, true}, 19},
    {"gfx1030", &rdna, {false, false}, 19},
    {"gfx1031", &rdna, {false, false}, 19},
    {"gfx1032", &rdna, {false, false}, 19},
    {"gfx1033", &rdna, {false, false}, 19},
    {"gfx1034", &rdna, {false, false}, 19},
    {"gfx1035", &rdna, {false, false}, 19},
    {"gfx1036", &rdna, {false, false}, 19},
    {"gfx1100", &large_rdna, {false, false}, 19},
    {"gfx1101", &large_rdna, {false, false}, 19},
    {"gfx1102", &rdna, {false, false}, 19},
    {"gfx1103", &rdna, {false, false}, 19},
    {"gfx1150", &rdna, {false, false}, 19},
    {"gfx1151", &large_rdna, {false, false}, 19},
    {"gfx1152", &rdna, {false, false}, 19},
    {"gfx1153", &rdna, {false, false}, 20},
    {"gfx1200", &large_rdna, {false, false}, 19},
    {"gfx1201", &large_rdna, {false, false}, 19},
    /* clang-format on */
};

static const char *const setting_names[] = {[ROCM_SRAMECC] = "sramecc", [ROCM_XNACK] = "xnack"};

/* LLVM's f32 exponentials and logarithms refine the hardware's to about an ulp. Its sine and cosine
 * are the bare instructions, and it aborts on all of these in f64. */
static const char *const accepted_ops[] = {
    /* clang-format off */
    "arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui", "math.absi",
    "math.ctlz", "math.cttz", "math.ctpop", "llvm.intr.bitreverse",
    "arith.minnumf", "arith.maxnumf", "arith.minimumf", "arith.maximumf",
    "math.absf", "math.copysign", "math.fma", "llvm.intr.fmuladd",
    "math.floor", "math.ceil", "math.trunc", "math.round", "math.roundeven",
    "math.exp:f32", "math.exp2:f32", "math.log:f32", "math.log2:f32", "math.log10:f32",
    "math.rsqrt:f32", "math.rsqrt:f64",
    "math.sin:f32:approximate", "math.cos:f32:approximate",
    "llvm.atomicrmw:i32", "llvm.atomicrmw:i64", "llvm.atomicrmw:f32", "llvm.atomicrmw:f64",
    ROCM_FIRST_LANE_OP,
    ROCM_DPP_OP, ROCM_DPP_SHIFT_OP, ROCM_OTHER_ROW_OP, ROCM_SWIZZLE_OP, ROCM_READ_LANE_OP,
    NULL,
    /* clang-format on */
};

static bool spells(const char *word, size_t size, const char *name)
{
    return strlen(name) == size && memcmp(word, name, size) == 0;
}

static const rocm_processor *find_processor(const char *name, size_t size, kp_error **error)
{
    const rocm_processor *found = NULL;
    kp_text *known = kp_text_create();

    for (size_t i = 0; i < KP_COUNT_OF(processors); i++) {
        if (processors[i].oldest_llvm > LLVM_VERSION_MAJOR)
            continue;
        kp_text_format(known, "%s%s", i ? ", " : "", processors[i].name);
        if (spells(name, size, processors[i].name))
            found = &processors[i];
    }
    if (!found)
        kp_fail(error, KP_ERROR_INVALID, "unknown rocm architecture '%.*s'; choose from %s",
                (int)size, name, kp_text_data(known));
    kp_text_free(known);
    return found;
}

static kp_status read_setting(rocm_target_id *id, const char *word, size_t size, kp_error **error)
{
    for (size_t i = 0; size > 0 && i < ROCM_SETTING_COUNT; i++) {
        if (!spells(word, size - 1, setting_names[i]) || !strchr("+-", word[size - 1]))
            continue;
        if (!id->processor->has_setting[i])
            return kp_fail(error, KP_ERROR_INVALID, "%s has no setting '%s'", id->processor->name,
                           setting_names[i]);
        if (id->settings[i])
            return kp_fail(error, KP_ERROR_INVALID, "the target id sets '%s' twice",
                           setting_names[i]);
        id->settings[i] = word[size - 1];
        return KP_OK;
    }
    return kp_fail(error, KP_ERROR_INVALID,
                   "unknown setting '%.*s' in a target id; choose from sramecc+, sramecc-, xnack+, "
                   "xnack-",
                   (int)size, word);
}

kp_status rocm_parse_target_id(const char *text, rocm_target_id *id, kp_error **error)
{
    size_t size = strcspn(text, ":");

    *id = (rocm_target_id){.processor = find_processor(text, size, error)};
    if (!id->processor)
        return KP_ERROR_INVALID;
    for (text += size; *text++ == ':'; text += size) {
        size = strcspn(text, ":");
        if (read_setting(id, text, size, error))
            return KP_ERROR_INVALID;
    }
    return KP_OK;
}

void rocm_add_features(const rocm_target_id *id, kp_text *features)
{
    for (size_t i = 0; i < ROCM_SETTING_COUNT; i++) {
        if (id->settings[i])
            kp_text_format(features, "%s%c%s", kp_text_size(features) ? "," : "", id->settings[i],
                           setting_names[i]);
    }
}

static const char *canonical_name(const rocm_target_id *id, kp_arena *arena)
{
    kp_text *text = kp_text_create();

    kp_text_add(text, id->processor->name);
    for (size_t i = 0; i < ROCM_SETTING_COUNT; i++) {
        if (id->settings[i])
            kp_text_format(text, ":%s%c", setting_names[i], id->settings[i]);
    }
    const char *name = kp_arena_copy(arena, kp_text_data(text), kp_text_size(text));
    kp_text_free(text);
    return name;
}

kp_status rocm_describe(const char *arch, kp_arena *arena, const kp_target **target,
                        kp_error **error)
{
    rocm_target_id id;

    if (rocm_parse_target_id(arch, &id, error))
        return KP_ERROR_INVALID;

    kp_target *described = kp_arena_allocate(arena, 1, sizeof *described);
    *described = (kp_target){
        .size = sizeof *described,
        .features = KP_FEATURE_F16 | KP_FEATURE_F64 | KP_FEATURE_CONSTANT_DATA,
        .arch = canonical_name(&id, arena),
        .ops = accepted_ops,
        .matrices = rocm_matrix_shapes(id.processor),
        /* The lanes of a wave take a branch in turns, so those in one arm would pass its barrier
         * before those in the other had written. */
        .execution = KP_EXECUTION_UNIFORM_BARRIERS,
        .subgroup_size = id.processor->design->lanes,
        .max_block_threads = ROCM_MOST_THREADS,
        .max_block = {ROCM_MOST_THREADS, ROCM_MOST_THREADS, ROCM_MOST_THREADS},
        .max_shared_bytes = id.processor->design->block_lds_bytes,
        /* A 64-lane wave can address just under 128 KiB a lane, and spills need some. */
        .max_private_bytes = (uint64_t)120 * KIB,
    };
    *target = described;
    return KP_OK;
}

uint64_t rocm_most_threads(const kp_op *kernel)
{
    uint32_t block[3];
    uint64_t most = (uint64_t)kp_attribute_int(kp_op_attributes(kernel), "kp.max_block_threads", 0);

    if (kp_kernel_fixed_block(kernel, block))
        most = (uint64_t)block[0] * block[1] * block[2];
    return most && most < ROCM_MOST_THREADS ? most : ROCM_MOST_THREADS;
}

/* Only gfx9, which is what has 64 lanes, shares out scalar registers. */
static uint64_t waves_for_sgprs(const rocm_design *design, uint64_t sgprs)
{
    enum { GFX9_SGPRS = 800 };
    return design->lanes == 64 ? GFX9_SGPRS / MAX(sgprs, 1) : design->most_waves;
}

/* A unit holds whole blocks, and a block of several waves takes one of its barriers. */
static uint64_t waves_for_blocks(const rocm_design *design, const rocm_resources *used)
{
    uint64_t barriers = design->lanes == 64 ? 16 : 32;
    uint64_t block_waves = howmany(MAX(used->block_threads, 1), design->lanes);
    uint64_t blocks = (uint64_t)design->most_waves * SIMDS_PER_UNIT / block_waves;

    if (block_waves > 1)
        blocks = MIN(blocks, barriers);
    if (used->lds_bytes)
        blocks = MIN(blocks, design->unit_lds_bytes / used->lds_bytes);
    return howmany(blocks * block_waves, SIMDS_PER_UNIT);
}

uint64_t rocm_occupancy(const rocm_design *design, const rocm_resources *used)
{
    uint64_t for_vgprs = design->vgprs / roundup(MAX(used->vgprs, 1), design->vgpr_granule);
    uint64_t for_sgprs = waves_for_sgprs(design, used->sgprs);
    uint64_t for_blocks = waves_for_blocks(design, used);

    return MIN(MIN(for_vgprs, for_sgprs), for_blocks);
}

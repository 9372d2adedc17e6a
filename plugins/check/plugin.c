/* The check plugin's descriptor and target. Its binary is the IR as text. */
#include "program.h"
#include "runner.h"

#include <string.h>

#define ARCH "interpreter"

/* The evaluator covers the two dialects. The rest are worth more to the checks than their
 * expansions would be. */
static const char *const *accepted_ops(kp_arena *arena)
{
    static const char *const others[] = {
        "llvm.intr.bitreverse", "llvm.intr.fmuladd", "llvm.atomicrmw",
        "kp.compare_exchange",  "kp.thread_index",   "kp.barrier_count",
        "kp.barrier_any",       "kp.each_thread",    "kp.thread_invariant",
    };
    const char **ops = kp_arena_allocate(arena, kp_kind_limit() + 1, sizeof(char *));
    const char **end = mempcpy((void *)ops, (const void *)others, sizeof others);

    for (kp_kind kind = 0; kind < kp_kind_limit(); kind++) {
        const char *name = kp_kind_name(kind);
        if (strstr(name, "arith.") == name || strstr(name, "math.") == name)
            *end++ = name;
    }
    return ops;
}

static kp_status describe(const char *arch, kp_arena *arena, const kp_target **target,
                          kp_error **error)
{
    if (arch && strcmp(arch, ARCH) != 0)
        return kp_fail(error, KP_ERROR_INVALID,
                       "unknown check architecture '%s'; the only one is " ARCH, arch);

    kp_target *described = kp_arena_allocate(arena, 1, sizeof *described);
    *described = (kp_target){
        .size = sizeof *described,
        .features = KP_FEATURE_F16 | KP_FEATURE_BF16 | KP_FEATURE_F64 | KP_FEATURE_CONSTANT_DATA |
                    KP_FEATURE_AS_WRITTEN,
        .arch = ARCH,
        .ops = accepted_ops(arena),
        .execution = KP_EXECUTION_THREADS,
        .subgroup_size = KP_WARP_SIZE,
        .vector_bits = 128,
        .vector_registers = 32,
        .max_block_threads = CHECK_THREADS,
        .max_block = {CHECK_THREADS, CHECK_THREADS, CHECK_THREADS},
        .max_shared_bytes = 1 << 20,
        .max_private_bytes = 1 << (CHECK_COPY_BITS - 1),
    };
    *target = described;
    return KP_OK;
}

static kp_status emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                      kp_error **error)
{
    (void)target;
    (void)format;
    (void)error;
    kp_ir_print(kp_op_ir(kernel), KP_PRINT_LOCATIONS, out);
    return KP_OK;
}

static const kp_backend backend = {
    .size = sizeof(kp_backend),
    .flags = KP_BACKEND_CHECKS,
    .name = "check",
    .summary = "An interpreter that finds bad accesses, races and divergent barriers",
    .describe = describe,
    .emit = emit,
    .runner = &check_runner,
};

static const kp_plugin plugin = {
    .size = sizeof(kp_plugin),
    .abi = KP_PLUGIN_ABI,
    .name = "check",
    .version = PACKAGE_VERSION,
    .backends = (const kp_backend *const[]){&backend, NULL},
    .passes = (const kp_pass *const[]){&check_pass_name_objects, NULL},
};

KP_PLUGIN_OFFERS("check", "");

const kp_plugin *kp_plugin_entry(uint32_t oldest_abi, uint32_t newest_abi)
{
    return oldest_abi <= KP_PLUGIN_ABI && KP_PLUGIN_ABI <= newest_abi ? &plugin : NULL;
}

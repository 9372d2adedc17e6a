/* Describes this host, and the portable instruction sets that it can compile for. */
#include "target.h"

#include "compiler.h"
#include "program.h"

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct processor {
    const char *arch;
    const char *cpu;
    const char *features; /* as LLVM lists them: "+avx,-sse4a" */
} processor;

#define X86_V2 "+sse3,+ssse3,+sse4.1,+sse4.2,+popcnt,+cx16"
#define X86_V3 X86_V2 ",+avx,+avx2,+bmi,+bmi2,+f16c,+fma,+lzcnt,+movbe"
#define X86_V4 X86_V3 ",+avx512f,+avx512bw,+avx512cd,+avx512dq,+avx512vl"

static const processor portable[] = {
#ifdef __x86_64__
    {"x86-64", "x86-64", "+sse2"},
    {"x86-64-v2", "x86-64-v2", X86_V2},
    {"x86-64-v3", "x86-64-v3", X86_V3},
    {"x86-64-v4", "x86-64-v4", X86_V4},
#else
    {"generic", "generic", "+neon"},
#endif
};

static const char *const common_ops[] = {
    "arith.minsi",        "arith.maxsi",
    "arith.minui",        "arith.maxui",
    "math.absi",          "math.ctlz",
    "math.cttz",          "math.ctpop",
    "arith.minnumf",      "arith.maxnumf",
    "arith.minimumf",     "arith.maximumf",
    "math.absf",          "math.copysign",
    "llvm.intr.fmuladd",  "llvm.atomicrmw:i8",
    "llvm.atomicrmw:i16", "llvm.atomicrmw:i32",
    "llvm.atomicrmw:i64", "llvm.atomicrmw:f32",
    "llvm.atomicrmw:f64", "llvm.intr.bitreverse",
    "kp.fragment_load",   "kp.fragment_store",
    "math.rsqrt:f32",
};
static const char *const rounding_ops[] = {"math.floor", "math.ceil", "math.trunc",
                                           "math.roundeven"};

static processor host;
static pthread_once_t started = PTHREAD_ONCE_INIT;

static void start(void)
{
    LLVMInitializeNativeTarget();
    LLVMInitializeNativeAsmPrinter();
    host.cpu = LLVMGetHostCPUName();
    host.features = LLVMGetHostCPUFeatures();
#ifdef __aarch64__
    /* All have it, but LLVM knows only what /proc/cpuinfo says. */
    host.features = kp_format("+neon%s%s", *host.features ? "," : "", host.features);
#endif

    /* Machines of one model can have features switched off, and must not share binaries. */
    uint32_t digest = 0;
    for (const char *c = host.features; *c; c++)
        digest = digest * 31 + (unsigned char)*c;
    host.arch = kp_format("%s-%08x", host.cpu, digest);
}

void cpu_start_llvm(void)
{
    pthread_once(&started, start);
}

/* `feature` ends at a comma or a zero. */
static bool has(const processor *cpu, const char *feature)
{
    size_t length = strcspn(feature, ",");

    for (const char *at = strchr(cpu->features, '+'); at; at = strchr(at + 1, '+')) {
        if (strcspn(at, ",") == length && strncmp(at, feature, length) == 0)
            return true;
    }
    return false;
}

static bool host_can_run(const processor *cpu)
{
    for (const char *at = strchr(cpu->features, '+'); at; at = strchr(at + 1, '+')) {
        if (!has(&host, at))
            return false;
    }
    return true;
}

static const processor *find_processor(const char *arch, kp_error **error)
{
    cpu_start_llvm();
    if (strcmp(arch, "native") == 0 || strcmp(arch, host.arch) == 0)
        return &host;
    for (size_t i = 0; i < KP_COUNT_OF(portable); i++) {
        if (strcmp(arch, portable[i].arch) == 0)
            return &portable[i];
    }

    kp_text *known = kp_text_create();
    for (size_t i = 0; i < KP_COUNT_OF(portable); i++)
        kp_text_format(known, ", %s", portable[i].arch);
    kp_fail(error, KP_ERROR_INVALID, "unknown cpu architecture '%s'; choose from native%s", arch,
            kp_text_data(known));
    kp_text_free(known);
    return NULL;
}

static bool fuses(const processor *cpu)
{
    return has(cpu, "+neon") || has(cpu, "+fma");
}

bool cpu_fuses(const kp_target *target)
{
    const processor *cpu = target && target->arch ? find_processor(target->arch, NULL) : NULL;
    return cpu && fuses(cpu);
}

/* What is left out would become a call to the C library, lane by lane. */
static const char *const *accepted_ops(const processor *cpu, kp_arena *arena)
{
    static const char *const fused_ops[] = {"math.fma:f32", "math.fma:f64"};
    const char **ops = kp_arena_allocate(
        arena, KP_COUNT_OF(common_ops) + KP_COUNT_OF(rounding_ops) + KP_COUNT_OF(fused_ops) + 1,
        sizeof(char *));
    const char **end = mempcpy(ops, common_ops, sizeof common_ops);

    if (has(cpu, "+neon") || has(cpu, "+sse4.1"))
        end = mempcpy(end, rounding_ops, sizeof rounding_ops);
    if (fuses(cpu))
        memcpy(end, fused_ops, sizeof fused_ops);
    return ops;
}

static const kp_target *describe(const processor *cpu, kp_arena *arena)
{
    kp_target *target = kp_arena_allocate(arena, 1, sizeof *target);
    bool has_avx512 = has(cpu, "+avx512bw") && has(cpu, "+avx512vl");
    uint32_t narrower_bits = has(cpu, "+avx2") ? 256 : 128;
    long cache_bytes = cpu == &host ? sysconf(_SC_LEVEL2_CACHE_SIZE) : 0;

    *target = (kp_target){
        .size = sizeof *target,
        .features = KP_FEATURE_F64 | KP_FEATURE_CONSTANT_DATA |
                    (has(cpu, "+f16c") ? KP_FEATURE_F16 : 0) |
                    (has_avx512 ? KP_FEATURE_CHEAP_MASKS : 0),
        .arch = cpu->arch,
        .ops = accepted_ops(cpu, arena),
        .matrices = cpu_matrix_shapes,
        .execution = KP_EXECUTION_BLOCKS,
        .subgroup_size = KP_WARP_SIZE,
        .vector_bits = has_avx512 ? 512 : narrower_bits,
        .vector_registers = has_avx512 || has(cpu, "+neon") ? 32 : 16,
        .max_block_threads = 1024,
        .max_block = {1024, 1024, 1024},
        .max_shared_bytes = 1 << 20,
        .max_private_bytes = 512 << 10,
        .cache_bytes = cache_bytes > 0 ? (uint64_t)cache_bytes : 0,
    };
    return target;
}

kp_status cpu_describe(const char *arch, kp_arena *arena, const kp_target **target,
                       kp_error **error)
{
    const char *chosen = arch ? arch : secure_getenv("KERNPIPE_CPU_ARCH");
    const processor *cpu = find_processor(chosen && *chosen ? chosen : "native", error);

    if (!cpu)
        return KP_ERROR_INVALID;
    if (!arch && !host_can_run(cpu))
        return kp_fail(error, KP_ERROR_NO_DEVICE,
                       "KERNPIPE_CPU_ARCH asks for %s, which this processor cannot run", chosen);
    *target = describe(cpu, arena);
    return KP_OK;
}

/* A machine's first function costs it two milliseconds, so machines are used again. */
typedef struct idle_machine {
    const processor *cpu;
    LLVMTargetMachineRef machine;
} idle_machine;

static idle_machine *idle_machines;
static pthread_mutex_t idle_lock = PTHREAD_MUTEX_INITIALIZER;

static LLVMTargetMachineRef take_idle_machine(const processor *cpu)
{
    LLVMTargetMachineRef machine = NULL;

    pthread_mutex_lock(&idle_lock);
    for (size_t i = 0, count = kp_array_count(idle_machines); i < count && !machine; i++) {
        if (idle_machines[i].cpu != cpu)
            continue;
        machine = idle_machines[i].machine;
        idle_machines[i] = idle_machines[count - 1];
        kp_array_truncate(idle_machines, count - 1);
    }
    pthread_mutex_unlock(&idle_lock);
    return machine;
}

void cpu_return_machine(const char *arch, LLVMTargetMachineRef machine)
{
    pthread_mutex_lock(&idle_lock);
    KP_PUSH(idle_machines, (idle_machine){find_processor(arch, NULL), machine});
    pthread_mutex_unlock(&idle_lock);
}

kp_status cpu_borrow_machine(const char *arch, LLVMTargetMachineRef *machine, kp_error **error)
{
    const processor *cpu = find_processor(arch, error);
    if (!cpu)
        return KP_ERROR_INVALID;
    *machine = take_idle_machine(cpu);
    if (*machine)
        return KP_OK;

    char *triple = LLVMGetDefaultTargetTriple();
    char *message = NULL;
    LLVMTargetRef target;
    kp_status status = KP_OK;
    if (LLVMGetTargetFromTriple(triple, &target, &message))
        status = kp_fail(error, KP_ERROR_UNSUPPORTED, "LLVM: %s", message);
    else
        *machine =
            LLVMCreateTargetMachine(target, triple, cpu->cpu, cpu->features,
                                    LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelSmall);
    LLVMDisposeMessage(message);
    LLVMDisposeMessage(triple);
    return status;
}

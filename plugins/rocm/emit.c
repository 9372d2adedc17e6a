/* Emits a kernel as a code object, and reports what it takes of the device. */
#include "../llvm-common/compile.h"
#include "code_object.h"
#include "compiler.h"
#include "emitter.h"

#include <inttypes.h>
#include <llvm-c/Target.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define TRIPLE "amdgcn-amd-amdhsa"

/* Every runtime from HIP 5.0 loads version 4. What later versions add concerns the runtime's hidden
 * arguments, calls and generic targets, and we use none of those. */
enum { CODE_OBJECT_VERSION = 400 };

static void start_llvm(void)
{
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTarget();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUAsmPrinter();
}

static LLVMTargetMachineRef create_machine(const char *processor, const char *features)
{
    static pthread_once_t started = PTHREAD_ONCE_INIT;

    pthread_once(&started, start_llvm);
    return LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), TRIPLE, processor, features,
                                   LLVMCodeGenLevelAggressive, LLVMRelocPIC, LLVMCodeModelDefault);
}

/* Other characters mean something to LLVM or the linker. Free it with kp_free. */
static char *symbol_for(const kp_op *kernel)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    const char *name = kp_op_symbol(kernel);
    char *symbol = kp_format("%s", *name ? name : "kernel");

    for (char *at = symbol + strspn(symbol, plain); *at; at += strspn(at, plain))
        *at = '_';
    return symbol;
}

static void describe_block(const rocm_emitter *e)
{
    static const char kind[] = "reqd_work_group_size";
    LLVMValueRef function = e->translator.function;
    LLVMContextRef context = LLVMGetModuleContext(e->translator.module);
    uint64_t most = rocm_most_threads(e->kernel);
    uint32_t block[3];
    bool is_fixed = kp_kernel_fixed_block(e->kernel, block);
    char *range = kp_format("%" PRIu64 ",%" PRIu64, is_fixed ? most : 1, most);
    LLVMMetadataRef sizes[3];

    LLVMAddTargetDependentFunctionAttr(function, "amdgpu-flat-work-group-size", range);
    LLVMAddTargetDependentFunctionAttr(function, "uniform-work-group-size", "true");
    kp_free(range);
    if (!is_fixed)
        return;
    for (size_t i = 0; i < KP_COUNT_OF(sizes); i++)
        sizes[i] = LLVMValueAsMetadata(LLVMConstInt(LLVMInt32TypeInContext(context), block[i], 0));
    LLVMGlobalSetMetadata(function, LLVMGetMDKindIDInContext(context, kind, sizeof kind - 1),
                          LLVMMDNodeInContext2(context, sizes, KP_COUNT_OF(sizes)));
}

static void add_kernel(rocm_emitter *e, const char *processor, const char *features)
{
    static const char flag[] = "amdhsa_code_object_version";
    LLVMContextRef context = LLVMGetModuleContext(e->translator.module);
    LLVMValueRef version = LLVMConstInt(LLVMInt32TypeInContext(context), CODE_OBJECT_VERSION, 0);
    char *symbol = symbol_for(e->kernel);

    LLVMAddModuleFlag(e->translator.module, LLVMModuleFlagBehaviorError, flag, sizeof flag - 1,
                      LLVMValueAsMetadata(version));
    rocm_declare_kernel(e, symbol);
    kp_free(symbol);

    LLVMValueRef function = e->translator.function;
    LLVMSetFunctionCallConv(function, LLVMAMDGPUKERNELCallConv);
    LLVMSetVisibility(function, LLVMProtectedVisibility);
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            llvm_attribute(context, "convergent", 0));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            llvm_attribute(context, "nounwind", 0));
    LLVMAddTargetDependentFunctionAttr(function, "target-cpu", processor);
    LLVMAddTargetDependentFunctionAttr(function, "target-features", features);
    LLVMAddTargetDependentFunctionAttr(function, "amdgpu-implicitarg-num-bytes", "0");
    describe_block(e);
}

/* All buffers are the device's own coarse-grained memory, where the hardware's atomics work. */
static void keep_atomics_on_device(LLVMValueRef function)
{
    for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(function); b; b = LLVMGetNextBasicBlock(b)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(b); i; i = LLVMGetNextInstruction(i)) {
            if (!LLVMIsAAtomicRMWInst(i) && !LLVMIsAAtomicCmpXchgInst(i))
                continue;
            rocm_set_scope(i, "agent");
            llvm_set_metadata(i, "amdgpu.no.fine.grained.memory", NULL, 0);
            llvm_set_metadata(i, "amdgpu.no.remote.memory", NULL, 0);
        }
    }
}

static llvm_rule *gather_rules(void)
{
    const llvm_rule *const tables[] = {rocm_argument_rules, rocm_math_rules, rocm_matrix_rules,
                                       rocm_thread_rules};
    llvm_rule *rules = NULL;

    for (size_t i = 0; i < KP_COUNT_OF(tables); i++) {
        for (const llvm_rule *rule = tables[i]; rule->op; rule++)
            KP_PUSH(rules, *rule);
    }
    KP_PUSH(rules, {NULL, NULL, NULL});
    return rules;
}

/* `format` is one of llvm_compile's. */
static kp_status write_optimized(const rocm_target_id *id, const kp_op *kernel, const char *format,
                                 kp_text *out, kp_error **error)
{
    kp_text *features = kp_text_create();
    rocm_add_features(id, features);

    LLVMTargetMachineRef machine = create_machine(id->processor->name, kp_text_data(features));
    llvm_rule *rules = gather_rules();
    rocm_emitter e = {.translator = {.module = llvm_module_create(machine),
                                     .backend_rules = rules,
                                     .has_address_spaces = true,
                                     .keeps_all_flags = true},
                      .kernel = kernel,
                      .processor = id->processor,
                      .design = id->processor->design};

    add_kernel(&e, id->processor->name, kp_text_data(features));
    kp_status status = llvm_translate(&e.translator, kernel, error);
    if (status == KP_OK) {
        keep_atomics_on_device(e.translator.function);
        status = llvm_compile(e.translator.module, machine, "default<O3>,amdgpu-attributor",
                              rocm_avoid_llvm_faults, format, out, error);
    }
    llvm_module_free(e.translator.module);
    LLVMDisposeTargetMachine(machine);
    kp_array_free(e.parameter_offsets);
    kp_array_free(rules);
    kp_text_free(features);
    return status;
}

static void report(kp_op *kernel, const rocm_design *design, const rocm_code_object *code)
{
    kp_attributes *attributes = kp_op_attributes(kernel);
    rocm_resources used = {.vgprs = rocm_metadata_number(code, ".vgpr_count"),
                           .sgprs = rocm_metadata_number(code, ".sgpr_count"),
                           .lds_bytes = rocm_metadata_number(code, ".group_segment_fixed_size"),
                           .block_threads = rocm_most_threads(kernel)};
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {
        {"kp.shared_bytes", used.lds_bytes},
        {"report.lds_bytes", used.lds_bytes},
        {"report.occupancy", rocm_occupancy(design, &used)},
        {"report.occupancy_limit", design->most_waves},
        {"report.scratch_bytes", rocm_metadata_number(code, ".private_segment_fixed_size")},
        {"report.sgprs", used.sgprs},
        {"report.spilled_sgprs", rocm_metadata_number(code, ".sgpr_spill_count")},
        {"report.spilled_vgprs", rocm_metadata_number(code, ".vgpr_spill_count")},
        {"report.vgprs", used.vgprs},
        {"report.wave_lanes", design->lanes},
    };

    for (size_t i = 0; i < KP_COUNT_OF(figures); i++)
        kp_attribute_set_int(attributes, figures[i].name, (int64_t)figures[i].value);
}

static kp_status check_limits(const kp_op *kernel, kp_error **error)
{
    uint64_t most = ROCM_MOST_ARGUMENT_BYTES - sizeof(uint32_t);
    uint64_t bytes = (uint64_t)kp_attribute_int(kp_op_attributes(kernel), "kp.argument_bytes", 0);

    if (bytes > most)
        return kp_op_fail(kernel, error, KP_ERROR_UNSUPPORTED,
                          "kernel '%s' has an argument block of %" PRIu64
                          " bytes, and rocm takes %" PRIu64,
                          kp_op_symbol(kernel), bytes, most);
    return KP_OK;
}

static kp_status write_code_object(const rocm_target_id *id, kp_op *kernel, kp_text *out,
                                   kp_error **error)
{
    kp_text *bitcode = kp_text_create();
    size_t start = kp_text_size(out);
    rocm_code_object code;
    kp_status status = write_optimized(id, kernel, "bitcode", bitcode, error);

    if (status == KP_OK)
        status = rocm_link(kernel, id, bitcode, out, error);
    if (status == KP_OK)
        status = rocm_read_code_object(kp_text_data(out) + start, kp_text_size(out) - start, &code,
                                       error);
    if (status == KP_OK)
        report(kernel, id->processor->design, &code);
    kp_text_free(bitcode);
    return status;
}

/* lld writes assembly only to a file of its own naming. So it is made in this process, once lld has
 * shown that the code generator survives the kernel. */
static kp_status write_assembly(const rocm_target_id *id, kp_op *kernel, kp_text *out,
                                kp_error **error)
{
    kp_text *trial = kp_text_create();
    kp_status status = write_code_object(id, kernel, trial, error);

    kp_text_free(trial);
    return status == KP_OK ? write_optimized(id, kernel, "asm", out, error) : status;
}

kp_status rocm_emit(const kp_target *target, kp_op *kernel, const char *format, kp_text *out,
                    kp_error **error)
{
    rocm_target_id id;
    kp_status status = rocm_parse_target_id(target->arch, &id, error);

    if (status == KP_OK)
        status = check_limits(kernel, error);
    if (status == KP_OK)
        status = rocm_check_own_ops(kernel, error);
    if (status != KP_OK)
        return status;
    if (strcmp(format, "llvm") == 0)
        return write_optimized(&id, kernel, format, out, error);
    if (strcmp(format, "asm") == 0)
        return write_assembly(&id, kernel, out, error);
    return write_code_object(&id, kernel, out, error);
}

/* Drives LLVM's optimiser and code generator, and turns their failures into errors. */
#include "compile.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

typedef struct diagnosis {
    kp_status status;
    kp_error **error;
} diagnosis;

LLVMModuleRef llvm_module_create(LLVMTargetMachineRef machine)
{
    LLVMModuleRef module = LLVMModuleCreateWithNameInContext("kernel", LLVMContextCreate());
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    char *triple = LLVMGetTargetMachineTriple(machine);

    LLVMSetModuleDataLayout(module, layout);
    LLVMSetTarget(module, triple);
    LLVMDisposeMessage(triple);
    LLVMDisposeTargetData(layout);
    return module;
}

void llvm_module_free(LLVMModuleRef module)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    LLVMDisposeModule(module);
    LLVMContextDispose(context);
}

kp_status llvm_check(LLVMErrorRef failure, const char *action, kp_error **error)
{
    if (!failure)
        return KP_OK;

    char *message = LLVMGetErrorMessage(failure);
    kp_fail(error, KP_ERROR_INTERNAL, "LLVM cannot %s: %s", action, message);
    LLVMDisposeErrorMessage(message);
    return KP_ERROR_INTERNAL;
}

/* With no handler LLVM exits on an error; with one it reports success, so the error is kept. */
static void record_diagnostic(LLVMDiagnosticInfoRef info, void *data)
{
    diagnosis *found = data;

    if (LLVMGetDiagInfoSeverity(info) != LLVMDSError)
        return;
    char *message = LLVMGetDiagInfoDescription(info);
    found->status = kp_fail(found->error, KP_ERROR_UNSUPPORTED, "LLVM: %s", message);
    LLVMDisposeMessage(message);
}

static kp_status optimize(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                          kp_error **error)
{
    char *message = NULL;
    bool broken = LLVMVerifyModule(module, LLVMReturnStatusAction, &message);

    if (broken)
        kp_fail(error, KP_ERROR_INTERNAL, "the kernel became invalid LLVM IR: %s", message);
    LLVMDisposeMessage(message);
    if (broken)
        return KP_ERROR_INTERNAL;

    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    /* As clang has it. Only LLVM's ready-made pipelines look at this. */
    LLVMPassBuilderOptionsSetSLPVectorization(options, true);
    LLVMErrorRef failure = LLVMRunPasses(module, passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    return llvm_check(failure, "optimise the kernel", error);
}

static bool calls_intrinsic(LLVMValueRef call, const char *name)
{
    return LLVMIsAIntrinsicInst(call) && LLVMGetIntrinsicID(LLVMGetCalledValue(call)) ==
                                             LLVMLookupIntrinsicID(name, strlen(name));
}

static bool stores_first_lane_alone(LLVMValueRef call)
{
    if (!calls_intrinsic(call, "llvm.masked.store"))
        return false;

    LLVMValueRef mask = LLVMGetOperand(call, LLVMGetNumArgOperands(call) - 1);
    if (!LLVMIsAConstantVector(mask))
        return false;
    for (unsigned lane = 0; lane < LLVMGetVectorSize(LLVMTypeOf(mask)); lane++) {
        LLVMValueRef bit = LLVMGetAggregateElement(mask, lane);
        if ((LLVMIsAConstantInt(bit) && !LLVMIsNull(bit)) != (lane == 0))
            return false;
    }
    return true;
}

/* For AVX-512, LLVM 22 drops the truncation before a masked store of the first lane alone, and
 * overwrites the bytes that follow. A plain store is safe. */
static void unmask_first_lane_stores(LLVMBuilderRef builder, LLVMBasicBlockRef block)
{
    for (LLVMValueRef call = LLVMGetFirstInstruction(block), next; call; call = next) {
        next = LLVMGetNextInstruction(call);
        if (!stores_first_lane_alone(call))
            continue;

        LLVMValueRef zero =
            LLVMConstNull(LLVMInt32TypeInContext(LLVMGetTypeContext(LLVMTypeOf(call))));
        LLVMPositionBuilderBefore(builder, call);
        LLVMValueRef lane = LLVMBuildExtractElement(builder, LLVMGetOperand(call, 0), zero, "");
        LLVMSetAlignment(LLVMBuildStore(builder, lane, LLVMGetOperand(call, 1)), 1);
        LLVMInstructionEraseFromParent(call);
    }
}

static void avoid_code_generator_faults(LLVMModuleRef module)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(LLVMGetModuleContext(module));

    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        for (LLVMBasicBlockRef b = LLVMGetFirstBasicBlock(f); b; b = LLVMGetNextBasicBlock(b))
            unmask_first_lane_stores(builder, b);
    }
    LLVMDisposeBuilder(builder);
}

static kp_status write_out(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *format,
                           kp_text *out, kp_error **error)
{
    char *message = NULL;
    LLVMMemoryBufferRef buffer;

    if (strcmp(format, "llvm") == 0) {
        char *text = LLVMPrintModuleToString(module);
        kp_text_add(out, text);
        LLVMDisposeMessage(text);
        return KP_OK;
    }

    LLVMCodeGenFileType type = strcmp(format, "asm") == 0 ? LLVMAssemblyFile : LLVMObjectFile;
    if (strcmp(format, "bitcode") == 0) {
        buffer = LLVMWriteBitcodeToMemoryBuffer(module);
    } else if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, type, &message, &buffer)) {
        kp_fail(error, KP_ERROR_INTERNAL, "LLVM cannot generate code: %s", message);
        LLVMDisposeMessage(message);
        return KP_ERROR_INTERNAL;
    }
    kp_text_append(out, LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer));
    LLVMDisposeMemoryBuffer(buffer);
    return KP_OK;
}

kp_status llvm_compile(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                       void (*finish)(LLVMValueRef function), const char *format, kp_text *out,
                       kp_error **error)
{
    diagnosis found = {KP_OK, error};

    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), record_diagnostic, &found);
    kp_status status = optimize(module, machine, passes, error);
    if (status == KP_OK) {
        for (LLVMValueRef f = LLVMGetFirstFunction(module); f && finish; f = LLVMGetNextFunction(f))
            finish(f);
        avoid_code_generator_faults(module);
        status = write_out(module, machine, format, out, error);
    }
    LLVMContextSetDiagnosticHandler(LLVMGetModuleContext(module), NULL, NULL);
    return status == KP_OK ? found.status : status;
}

void llvm_identify(kp_text *key)
{
    unsigned major;
    unsigned minor;
    unsigned patch;

    LLVMGetVersion(&major, &minor, &patch);
    kp_text_format(key, "LLVM %u.%u.%u", major, minor, patch);
}

/* Loads an LLVM module, and runs the few passes that make it plain to import. */
#include "frontend.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

/* LLVM inlines a function of up to this many instructions, calls included, so that structs and
 * references dissolve. Larger ones are left to the core, which bounds the growth. */
enum { INLINE_LIMIT = 20000, MAX_CALL_DEPTH = 200 };

/* None of these drops a no-wrap flag, rewrites an index, rotates a loop or copies a barrier. */
#define TIDY_FLOW \
    "simplifycfg<keep-loops;no-switch-to-lookup;no-hoist-common-insts;no-sink-common-insts>"
static const char passes[] = "globaldce,function(sroa),always-inline,globaldce,"
                             "function(sroa,early-cse," TIDY_FLOW ",sroa,instsimplify)";

/* LLVM's own handler prints, and exits on an error. The calls' results tell of those. */
static void ignore_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *data)
{
    (void)diagnostic;
    (void)data;
}

static kp_status check_target(LLVMModuleRef module, const char *name, kp_error **error)
{
    LLVMTargetDataRef data_layout = LLVMGetModuleDataLayout(module);

    if (LLVMPointerSizeForAS(data_layout, KP_SPACE_GLOBAL) == sizeof(uint64_t) &&
        LLVMPointerSize(data_layout) == sizeof(uint64_t) &&
        LLVMByteOrder(data_layout) == LLVMLittleEndian)
        return KP_OK;
    return kp_fail_at(error, KP_ERROR_UNSUPPORTED, name, 0, 0,
                      "the target '%s' is not little-endian with 64-bit pointers",
                      LLVMGetTarget(module));
}

kp_status load_module(LLVMContextRef context, const char *name, const kp_text *code,
                      LLVMModuleRef *module, kp_error **error)
{
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRange(kp_text_data(code), kp_text_size(code), name, true);
    char *message = NULL;

    LLVMContextSetDiagnosticHandler(context, ignore_diagnostic, NULL);
    bool failed = LLVMParseIRInContext(context, buffer, module, &message) ||
                  LLVMVerifyModule(*module, LLVMReturnStatusAction, &message);
    if (failed)
        kp_fail_at(error, KP_ERROR_INVALID, name, 0, 0, "invalid LLVM IR: %.*s",
                   (int)strcspn(message, "\n"), message);
    LLVMDisposeMessage(message);
    return failed ? KP_ERROR_INVALID : check_target(*module, name, error);
}

static void force_inlining(LLVMValueRef function)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));

    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                   attribute_kind("noinline"));
    LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                            LLVMCreateEnumAttribute(context, attribute_kind("alwaysinline"), 0));
}

/* Marks the function if it is small enough, and gives its size with all calls inlined. A function
 * counts as too large while it is being measured, which keeps recursion out. */
static size_t choose_inlining(LLVMValueRef function, kp_map *sizes, kp_arena *arena, unsigned depth)
{
    size_t *known = kp_map_get(sizes, function);
    size_t size = 0;

    if (known || depth > MAX_CALL_DEPTH)
        return known ? *known : INLINE_LIMIT;
    known = kp_arena_allocate(arena, 1, sizeof *known);
    *known = INLINE_LIMIT;
    kp_map_set(sizes, function, known);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i)) {
            LLVMValueRef callee = LLVMIsACallInst(i) ? LLVMGetCalledValue(i) : NULL;
            size++;
            if (LLVMIsAFunction(callee) && !LLVMIsDeclaration(callee))
                size += choose_inlining(callee, sizes, arena, depth + 1);
        }
    }
    if (size < INLINE_LIMIT) {
        *known = size;
        force_inlining(function);
    }
    return *known;
}

/* A module with no kernel is a library: its functions all stay, and so do the calls among them. */
static void mark_functions(LLVMModuleRef module)
{
    bool is_library = !has_kernels(module);
    kp_map *sizes = kp_map_create();
    kp_arena *arena = kp_arena_create();

    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (LLVMIsDeclaration(f))
            continue;
        LLVMRemoveEnumAttributeAtIndex(f, LLVMAttributeFunctionIndex, attribute_kind("optnone"));
        if (!is_library)
            LLVMSetLinkage(f, is_kernel(f) ? LLVMExternalLinkage : LLVMInternalLinkage);
        else if (LLVMGetLinkage(f) != LLVMInternalLinkage &&
                 LLVMGetLinkage(f) != LLVMPrivateLinkage)
            LLVMSetLinkage(f, LLVMExternalLinkage);
        if (!is_library)
            choose_inlining(f, sizes, arena, 0);
    }
    kp_arena_free(arena);
    kp_map_free(sizes);
}

/* clang takes a static __constant__ for a true constant unless the file's own host code sets it. */
static void mark_variables(LLVMModuleRef module)
{
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g)) {
        unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(g));
        if (LLVMIsDeclaration(g) || (space != KP_SPACE_GLOBAL && space != KP_SPACE_CONSTANT) ||
            !is_declared_writable(g))
            continue;
        LLVMSetExternallyInitialized(g, true);
        LLVMSetGlobalConstant(g, false);
        LLVMSetLinkage(g, LLVMExternalLinkage);
    }
}

static bool has_wide_vectors(LLVMValueRef function)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef i = LLVMGetFirstInstruction(block); i; i = LLVMGetNextInstruction(i)) {
            if (LLVMGetTypeKind(LLVMTypeOf(i)) != LLVMVectorTypeKind)
                continue;
            LLVMTypeRef element = LLVMGetElementType(LLVMTypeOf(i));
            if (LLVMGetTypeKind(element) == LLVMIntegerTypeKind &&
                LLVMGetIntTypeWidth(element) > 64)
                return true;
        }
    }
    return false;
}

static kp_status run_passes(LLVMModuleRef module, const char *pipeline, kp_error **error)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef failure = LLVMRunPasses(module, pipeline, NULL, options);

    LLVMDisposePassBuilderOptions(options);
    if (!failure)
        return KP_OK;

    char *message = LLVMGetErrorMessage(failure);
    kp_fail(error, KP_ERROR_INTERNAL, "LLVM's passes failed: %s", message);
    LLVMDisposeErrorMessage(message);
    return KP_ERROR_INTERNAL;
}

kp_status simplify_module(LLVMModuleRef module, kp_error **error)
{
    mark_functions(module);
    mark_variables(module);
    kp_status status = run_passes(module, passes, error);

    if (status == KP_OK && has_kernels(module) && replace_function_pointers(module)) {
        mark_functions(module);
        status = run_passes(module, passes, error);
    }
    if (status == KP_OK && answer_space_questions(module))
        status = run_passes(module, "function(instsimplify)", error);

    /* The importer splits vectors and wide integers, but not one inside the other, which -O2 can
     * make. LLVM's scalarizer comes last, as it crashes on an unfolded lane that is out of range.
     */
    for (LLVMValueRef f = LLVMGetFirstFunction(module); f; f = LLVMGetNextFunction(f)) {
        if (status == KP_OK && has_wide_vectors(f))
            return run_passes(module, "function(scalarizer)", error);
    }
    return status;
}

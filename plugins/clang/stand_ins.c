/* Where a CUDA file gets something other than it may expect, and a warning that says so. */
#include "frontend.h"

#include <llvm-c/Target.h>
#include <string.h>

/* The counter in kernpipe_cuda_intrinsics.h */
#define CLOCK_VARIABLE "_ZZ7clock64vE5ticks"

static bool is_defined_elsewhere(LLVMModuleRef module, LLVMValueRef global)
{
    static const char *const supplied[] = {"threadIdx", "blockIdx", "blockDim", "gridDim"};
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
    LLVMTypeRef type = LLVMGlobalGetValueType(global);

    for (size_t i = 0; i < KP_COUNT_OF(supplied); i++) {
        if (strcmp(value_name(global), supplied[i]) == 0)
            return false;
    }
    return LLVMIsDeclaration(global) && !starts_with(value_name(global), "_ZT") &&
           (space == KP_SPACE_GLOBAL || space == KP_SPACE_CONSTANT) && LLVMTypeIsSized(type) &&
           LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type) > 0;
}

void supply_stand_ins(LLVMModuleRef module, const kp_source *source, remarks *out)
{
    if (LLVMGetNamedGlobal(module, CLOCK_VARIABLE))
        add_warning(out, kp_format("%s: warning: clock() counts how often it is read, not time",
                                   source->name));
    /* nvcc does the same, unless it is told to link files. */
    for (LLVMValueRef g = LLVMGetFirstGlobal(module); g; g = LLVMGetNextGlobal(g)) {
        if (!is_defined_elsewhere(module, g))
            continue;
        LLVMSetInitializer(g, LLVMConstNull(LLVMGlobalGetValueType(g)));
        LLVMSetGlobalConstant(g, false);
        LLVMSetExternallyInitialized(g, true);
        add_warning(out, kp_format("%s: warning: the extern variable '%s' has no definition here, "
                                   "and is zero until it is set",
                                   source->name, value_name(g)));
    }
}

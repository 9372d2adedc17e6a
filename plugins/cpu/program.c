/* Loads a kernel's object file into this process. */
#include "program.h"

#include "../llvm-common/compile.h"
#include "target.h"

#include <llvm-c/Core.h>
#include <llvm-c/LLJIT.h>
#include <string.h>

/* The look-up that meets a failure reports it too, and the default is to print it. */
static void discard_error(void *data, LLVMErrorRef failure)
{
    (void)data;
    LLVMConsumeError(failure);
}

static LLVMErrorRef link_object(cpu_program *program, const void *binary, uint64_t size)
{
    LLVMOrcLLJITRef jit;
    LLVMErrorRef failure = LLVMOrcCreateLLJIT(&jit, NULL);
    if (failure)
        return failure;

    program->jit = jit;
    LLVMOrcExecutionSessionSetErrorReporter(LLVMOrcLLJITGetExecutionSession(jit), discard_error,
                                            NULL);
    failure = LLVMOrcLLJITAddObjectFile(
        jit, LLVMOrcLLJITGetMainJITDylib(jit),
        LLVMCreateMemoryBufferWithMemoryRangeCopy(binary, size, "kernel"));

    LLVMOrcExecutorAddress entry;
    LLVMOrcExecutorAddress needs;
    if (!failure)
        failure = LLVMOrcLLJITLookup(jit, &entry, CPU_ENTRY_SYMBOL);
    if (!failure)
        failure = LLVMOrcLLJITLookup(jit, &needs, CPU_NEEDS_SYMBOL);
    if (failure)
        return failure;
    program->run_block = (__typeof__(program->run_block))(uintptr_t)entry;
    program->scratch_bytes = ((const uint64_t *)(uintptr_t)needs)[0];
    program->most_blocks = ((const uint64_t *)(uintptr_t)needs)[1];
    return NULL;
}

kp_status cpu_program_load(const void *binary, uint64_t size, cpu_program **program,
                           kp_error **error)
{
    cpu_program *loaded = kp_allocate(1, sizeof *loaded);

    cpu_start_llvm();
    kp_status status = llvm_check(link_object(loaded, binary, size), "load the kernel", error);
    if (status == KP_OK)
        *program = loaded;
    else
        cpu_program_destroy(loaded);
    return status;
}

void cpu_program_destroy(cpu_program *program)
{
    if (program->jit)
        llvm_check(LLVMOrcDisposeLLJIT(program->jit), "unload the kernel", NULL);
    kp_free(program);
}

/* Optimises an LLVM module and writes it out. */
#ifndef LLVM_COMMON_COMPILE_H
#define LLVM_COMMON_COMPILE_H

#include <kernpipe/support.h>
#include <llvm-c/Error.h>
#include <llvm-c/TargetMachine.h>

/* A module for `machine`, in a context of its own. */
LLVMModuleRef llvm_module_create(LLVMTargetMachineRef machine);
void llvm_module_free(LLVMModuleRef module);

/* Runs `passes`, then `finish` on each function unless that is NULL, and adds the module to `out`
 * as "llvm", "bitcode", "asm", or an object file for "binary". */
kp_status llvm_compile(LLVMModuleRef module, LLVMTargetMachineRef machine, const char *passes,
                       void (*finish)(LLVMValueRef function), const char *format, kp_text *out,
                       kp_error **error);

/* Consumes `failure`, which may be NULL for success. */
kp_status llvm_check(LLVMErrorRef failure, const char *action, kp_error **error);

/* Adds the running LLVM's version to a cache key. */
void llvm_identify(kp_text *key);

#endif

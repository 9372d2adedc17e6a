/* The processors that the backend compiles for. */
#ifndef CPU_TARGET_H
#define CPU_TARGET_H

#include <kernpipe/plugin.h>
#include <llvm-c/TargetMachine.h>

void cpu_start_llvm(void);
kp_status cpu_create_machine(const char *arch, LLVMTargetMachineRef *machine, kp_error **error);

#endif

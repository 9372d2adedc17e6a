/* The processors that the backend compiles for. */
#ifndef CPU_TARGET_H
#define CPU_TARGET_H

#include <kernpipe/plugin.h>
#include <llvm-c/TargetMachine.h>

void cpu_start_llvm(void);
/* Whether a multiply-add is one instruction. */
bool cpu_fuses(const kp_target *target);
/* The machine is the caller's alone until it is returned. */
kp_status cpu_borrow_machine(const char *arch, LLVMTargetMachineRef *machine, kp_error **error);
void cpu_return_machine(const char *arch, LLVMTargetMachineRef machine);

#endif

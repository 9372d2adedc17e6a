/* Holds masks as vectors of words, for processors that have no mask registers. */
#ifndef CPU_WIDEN_MASKS_H
#define CPU_WIDEN_MASKS_H

#include <llvm-c/Types.h>

void cpu_widen_masks(LLVMValueRef function);

#endif

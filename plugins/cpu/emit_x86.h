/* Ops for which x86 has instructions that LLVM would not find. */
#ifndef CPU_EMIT_X86_H
#define CPU_EMIT_X86_H

#include "../llvm-common/translate.h"

/* `vector_bits` is the target's. Both do without where the instruction does not fit. */
LLVMValueRef cpu_emit_permute(llvm_translator *t, const kp_op *op, uint32_t vector_bits);
LLVMValueRef cpu_emit_rsqrt(llvm_translator *t, const kp_op *op, uint32_t vector_bits);

#endif

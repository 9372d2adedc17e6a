/* The rules that take a kernel to LLVM IR for AMDGPU, beside the common ones. */
#ifndef ROCM_EMITTER_H
#define ROCM_EMITTER_H

#include "../llvm-common/translate.h"
#include "compiler.h"

typedef struct rocm_emitter {
    llvm_translator translator;
    const kp_op *kernel;
    const rocm_processor *processor;
    const rocm_design *design;
    /* The offset in the argument block of each of the function's parameters. A growing array. */
    uint64_t *parameter_offsets;
} rocm_emitter;

/* A handler's translator is the first field of its emitter. */
static inline const rocm_emitter *rocm_emitter_of(const llvm_translator *t)
{
    return (const rocm_emitter *)t;
}

/* Sets the translator's function. */
void rocm_declare_kernel(rocm_emitter *e, const char *name);
/* The id along x of the first block of this part of the launch. */
LLVMValueRef rocm_first_block(const llvm_translator *t);
/* Promises that an i32 is below `end`. */
LLVMValueRef rocm_bound(const llvm_translator *t, LLVMValueRef value, uint64_t end);
/* Sets the threads that an atomic or fence orders: "wavefront", "workgroup" or "agent". */
void rocm_set_scope(LLVMValueRef instruction, const char *scope);
/* The same value, behind empty assembly. `tied` is "=s,0" or "=v,0", for its kind of register. */
LLVMValueRef rocm_hide(const llvm_translator *t, LLVMValueRef value, const char *tied);
/* For the optimised function. */
void rocm_avoid_llvm_faults(LLVMValueRef function);

extern const llvm_rule rocm_argument_rules[];
extern const llvm_rule rocm_math_rules[];
extern const llvm_rule rocm_matrix_rules[];
extern const llvm_rule rocm_thread_rules[];

#endif

/* Translates a legalised kernel to LLVM IR, for the backends that compile through LLVM. */
#ifndef LLVM_COMMON_TRANSLATE_H
#define LLVM_COMMON_TRANSLATE_H

#include <kernpipe/builder.h>
#include <llvm-c/Core.h>

typedef struct llvm_translator llvm_translator;

/* Returns the op's value, or NULL if it has none. `detail` is that of the op's rule. */
typedef LLVMValueRef llvm_handler(llvm_translator *t, const kp_op *op, const void *detail);

typedef struct llvm_rule {
    const char *op;
    llvm_handler *handler;
    const void *detail;
} llvm_rule;

struct llvm_translator {
    /* The backend sets these. Its rules end with a NULL op, and override the common ones. */
    LLVMModuleRef module;
    LLVMValueRef function;
    const llvm_rule *backend_rules;
    bool has_address_spaces; /* if so, LLVM numbers them as the IR does */
    /* LLVM's time grows with the square of a block's length, and of a loop's. With this set, long
     * blocks are cut, and nothing is hoisted out of long loops. */
    bool bounds_compile_time;
    /* The code runs one thread, and never computes for one that is off. So `inbounds` and the flags
     * of shifts hold, and LLVM gets them; it may also approximate where the op allows that. */
    bool keeps_all_flags;

    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMBasicBlockRef entry; /* holds the stack memory */
    LLVMValueRef *values;
    const llvm_rule **rules;
    const kp_op *untranslated;
    uint64_t op_count;
    LLVMBasicBlockRef measured_block;
    uint64_t ops_before_block;
};

/* Gives t->function, which returns void, the kernel's body. */
kp_status llvm_translate(llvm_translator *t, const kp_op *kernel, kp_error **error);

/* For handlers */

LLVMTypeRef llvm_type(const llvm_translator *t, kp_type type);
LLVMTypeRef llvm_result_type(const llvm_translator *t, const kp_op *op);
LLVMValueRef llvm_operand(const llvm_translator *t, const kp_op *op, uint32_t index);
LLVMValueRef llvm_int(const llvm_translator *t, kp_type type, uint64_t bits);
LLVMValueRef llvm_offset(const llvm_translator *t, LLVMValueRef pointer, uint64_t bytes);
LLVMValueRef llvm_intrinsic(const llvm_translator *t, const char *name, LLVMTypeRef *overloads,
                            unsigned overload_count, LLVMValueRef *arguments, unsigned count);
LLVMAttributeRef llvm_attribute(LLVMContextRef context, const char *name, uint64_t value);
/* Empty inline assembly that LLVM cannot see through. `type` is its function type. */
LLVMValueRef llvm_opaque(LLVMTypeRef type, const char *constraints);
LLVMValueRef llvm_with_float_flags(const llvm_translator *t, LLVMValueRef value, const kp_op *op);
void llvm_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef *fields,
                       size_t count);
/* A handler. `detail` names an intrinsic that takes the op's operands, overloaded on its type. */
llvm_handler llvm_call_intrinsic;
/* The handler of kp.permute. */
llvm_handler llvm_permute;
void llvm_translate_region(llvm_translator *t, const kp_region *region);

extern const llvm_rule llvm_arithmetic_rules[];
extern const llvm_rule llvm_control_rules[];
extern const llvm_rule llvm_memory_rules[];
extern const llvm_rule llvm_vector_rules[];

#endif

/* The steps from a source file to IR: run clang, load and tidy LLVM's module, import it. */
#ifndef KP_CLANG_FRONTEND_H
#define KP_CLANG_FRONTEND_H

#include "../llvm-common/process.h"

#include <kernpipe/plugin.h>
#include <llvm-c/Core.h>

/* What clang's streams hold. */
enum { STREAM_BITCODE = STREAM_OUTPUT, STREAM_HEADERS = STREAM_EXTRA };
#define HEADERS_PATH "/dev/fd/3"

/* The same for OpenCL C, whose stream is a #line directive and then the file. Where clang
 * refuses what vendors' compilers take, it runs again with a remedy. */
kp_status run_leniently(const kp_source *source, const char *const *arguments, process *run,
                        kp_error **error);

/* Fills a growing array with the usual arguments, those for the source's options, and a NULL. */
kp_status add_opencl_options(const kp_source *source, const char *const *usual,
                             const char ***arguments, kp_error **error);
bool allows_fast_math(const kp_source *source);

typedef struct text_place {
    unsigned long line, column;
} text_place;

/* A `local` or `constant` variable in a scope where clang takes none. The place is its name's. */
typedef struct inner_variable {
    text_place at;
    bool is_constant;
} inner_variable;

/* A conversion that clang wants spelled out. */
typedef struct missing_cast {
    text_place start, end;
    char *type; /* the array's owner frees it */
} missing_cast;
bool may_lack_casts(const char *errors);
/* Adds to a growing array, from a run that printed its errors' ranges. False if nothing is new. */
bool find_missing_casts(const char *name, const process *run, missing_cast **casts);

/* Writes the text with all that two growing arrays hold in a form that clang takes. */
void write_rewritten(const char *text, const inner_variable *variables, const missing_cast *casts,
                     kp_text *out);

/* Gives bitcode, or for a source that is LLVM IR, the same IR once it is known to be readable. */
kp_status compile_source(const kp_source *source, kp_text *out, kp_error **error);
kp_status report_failed_run(const kp_source *source, const process *run, kp_error **error);

kp_status load_module(LLVMContextRef context, const char *name, const kp_text *code,
                      LLVMModuleRef *module, kp_error **error);
kp_status simplify_module(LLVMModuleRef module, kp_error **error);
/* Replaces calls of to_global and its kin. False if there is none. */
bool answer_space_questions(LLVMModuleRef module);
kp_status import_module(LLVMModuleRef module, const kp_source *source, kp_ir *ir, kp_error **error);

bool is_kernel(LLVMValueRef function);
bool has_kernels(LLVMModuleRef module);
/* The number that !nvvm.annotations gives a function under `key`, or 0. */
uint64_t nvvm_annotation(LLVMValueRef function, const char *key);
/* NULL if `node` is, or if it has no such operand. */
LLVMValueRef node_operand(LLVMValueRef node, unsigned index);
/* Empty unless `node` is a metadata string. */
const char *node_string(LLVMValueRef node);
uint64_t node_number(LLVMValueRef node);
LLVMValueRef function_metadata(LLVMValueRef function, const char *kind);
const char *value_name(LLVMValueRef value);
bool starts_with(const char *string, const char *prefix);
unsigned attribute_kind(const char *name);

#endif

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

/* An error's cause and place. */
typedef struct fault {
    const char *message;
    const char *file;
    uint32_t line, column;
} fault;

typedef struct lost_kernel {
    const char *name;
    const fault *why;
} lost_kernel;

typedef struct kernel_template {
    const char *name, *parameters, *arguments, *file;
    uint32_t line;
} kernel_template;

/* What is known of a source beside its code. The lists are growing arrays. */
typedef struct remarks {
    kp_arena *arena;
    kernel_template *templates;
    lost_kernel *lost_kernels;
    const char **warnings;
    const char *first_errors; /* what clang printed, if the source had to be repaired */
    bool has_device_errors;
    bool is_cuda; /* or HIP */
} remarks;

/* This variable, with an index into kp_source.kernels, points to the kernel of that name. */
#define REQUEST_VARIABLE "__kp_request_%u"

/* remarks.c. `found` is the list that add_dependencies takes, and `rule` is one for make. */
void find_templates(remarks *out, const char *file, const char *text, size_t size);
void write_requests(const kp_source *source, const remarks *known, kp_text *out);
void note_headers(const kp_source *source, char **folders, const char *found, const char *rule,
                  remarks *out);
/* Frees the text. */
void add_warning(remarks *out, char *text);
void warn_of_preprocessing(remarks *out, const char *diagnostics);
kp_status report_fault(const kp_source *source, const fault *why, kp_error **error);
kp_status check_for_survivors(const kp_source *source, const remarks *known, kp_ir *ir,
                              kp_error **error);
void add_remarks(const remarks *known, kp_ir *ir);
void clear_remarks(remarks *known);

/* compile.c. `folders` is a growing array: the source's own, the user's, then ours. */
void add_options(const char ***arguments, const char *before, const char *const *options);
void add_joined(const char ***arguments, kp_arena *arena, const char *option, const char *word);
void add_shared_options(const char ***arguments, const char *before_cc1);
void add_folders(const char ***arguments, kp_arena *arena, char **folders);
void add_string_literal(kp_text *out, const char *string);
void write_named_source(const kp_source *source, kp_text *out);
void add_tools(kp_text *dependencies);
void add_dependencies(kp_text *dependencies, const char *list, char **folders);

kp_status compile_cuda(const kp_source *source, char **folders, process *run, remarks *out,
                       kp_error **error);
/* Gives bitcode, or for a source that is LLVM IR, the same IR once it is known to be readable. */
kp_status compile_source(const kp_source *source, kp_text *out, remarks *noted, kp_error **error);
kp_status report_failed_run(const kp_source *source, const process *run, kp_error **error);

kp_status load_module(LLVMContextRef context, const char *name, const kp_text *code,
                      LLVMModuleRef *module, kp_error **error);
void supply_stand_ins(LLVMModuleRef module, const kp_source *source, remarks *out);
kp_status simplify_module(LLVMModuleRef module, kp_error **error);
/* Replaces calls of to_global and its kin. False if there is none. */
bool answer_space_questions(LLVMModuleRef module);
/* Replaces functions' addresses, and the calls through them. False if none is taken. */
bool replace_function_pointers(LLVMModuleRef module);
/* The built-in that such a call reaches when its pointer is to no function of its type. */
#define WILD_CALL "__kp_wild_call"
kp_status import_module(LLVMModuleRef module, const kp_source *source, kp_ir *ir, kp_error **error);

/* source_types.c: whether debug information shows a variable that is not const. */
bool is_declared_writable(LLVMValueRef global);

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

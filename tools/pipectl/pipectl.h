/* The frame that pipectl's commands share: options, errors and output. */
#ifndef PIPECTL_H
#define PIPECTL_H

#include <jansson.h>
#include <kernpipe/compile.h>
#include <kernpipe/library.h>
#include <kernpipe/pipeline.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2, EXIT_NO_DEVICE = 77 };

typedef struct option_spec {
    const char *name;
    char letter;          /* or 0 */
    const char *argument; /* its name in the help, or NULL for a switch */
    const char *help;
} option_spec;

typedef struct invocation invocation;

typedef struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary;
    const char *details;               /* more lines for its help, or NULL */
    const option_spec *const *options; /* ended by NULL */
    size_t least_operands;
    size_t most_operands;
    int (*run)(const invocation *call); /* returns the exit status */
} command;

struct invocation {
    const command *command;
    kp_context *context;
    const char **operands; /* a growing array; negative numbers are operands too */
    kp_map *values;
    const char *text; /* stands for the contents of the first operand; or NULL */
    size_t text_size;
    struct observer *observer; /* or NULL */
};

/* main.c lists these. */
extern const command command_backends;
extern const command command_devices;
extern const command command_passes;
extern const command command_pipeline;
extern const command command_opt;
extern const command command_compile;
extern const command command_conform;
extern const command command_inspect;
extern const command command_run;
extern const command command_bench;
extern const command command_tune;
extern const command command_library;
extern const command command_doctor;

/* Options (options.c) */

extern const option_spec option_arch;
extern const option_spec option_backend;
extern const option_spec option_block;
extern const option_spec option_define;
extern const option_spec option_device;
extern const option_spec option_entry;
extern const option_spec option_fast_math;
extern const option_spec option_frontend;
extern const option_spec option_include;
extern const option_spec option_json;
extern const option_spec option_kernel;
extern const option_spec option_language;
extern const option_spec option_no_cache;
extern const option_spec option_output;
extern const option_spec option_passes;
extern const option_spec option_raise;

/* Those that load_module reads, but for --passes. */
#define SOURCE_OPTIONS                                                                      \
    &option_define, &option_include, &option_language, &option_frontend, &option_fast_math, \
        &option_no_cache
/* Both spellings give values to option_kernel. */
#define KERNEL_OPTIONS &option_kernel, &option_entry

/* The last value given, or NULL. A switch has the value "". */
const char *option_value(const invocation *call, const option_spec *option);
/* All of them, ended by NULL. */
const char *const *option_values(const invocation *call, const option_spec *option);

kp_status read_standard_input(kp_text *text, kp_error **error);

/* Each function from here to the next heading returns an exit status, and has printed why unless
 * that is EXIT_DONE. */

/* Leaves *number as it is if the option is absent. */
int option_number(const invocation *call, const option_spec *option, uint64_t most,
                  uint64_t *number);
/* X[,Y[,Z]]: sizes left out are 1. An absent option gives zeros. `dimensions` may be NULL. */
int option_sizes(const invocation *call, const option_spec *option, uint64_t most,
                 uint64_t sizes[3], uint32_t *dimensions);
/* The same for --block, which takes no 0. */
int option_block_shape(const invocation *call, uint32_t block[3], uint32_t *dimensions);

/* Loads the first operand ("-" is standard input), with SOURCE_OPTIONS, --kernel and --passes, and
 * prints its warnings. */
int load_module(const invocation *call, kp_module **module);
/* From SOURCE_OPTIONS and --passes. */
kp_module_options source_options(const invocation *call);
void print_warnings(const kp_module *module);
/* From --backend and --device. */
int open_device(const invocation *call, kp_device **device);
/* From --backend, --arch, --passes and --block, for one kernel or with `kernel` NULL for all. The
 * target is kept in `arena`. */
int create_pipeline(const invocation *call, const char *kernel, kp_arena *arena,
                    kp_pipeline **pipeline);

/* The kernel library (library.c) */

/* The NAME of a first operand library:NAME, or the path of a source with a manifest; else NULL. */
const char *library_name(const invocation *call);
kp_module_options library_options(const invocation *call, const char *const *settings);
/* Loads it for `device`, or with NULL for --backend and --arch. Returns an exit status. */
int load_from_library(const invocation *call, kp_device *device, const char *const *settings,
                      kp_module **module);

/* Errors and output (output.c) */

/* Prints and frees the error, and returns its exit status: EXIT_DONE for NULL. */
int report_error(kp_error *error);
/* Prints the complaint and where to find help, and returns EXIT_USAGE. `about` may be NULL. */
int usage_error(const command *about, const char *format, ...) KP_PRINTF(2, 3);

/* Files are written whole or not at all. Staging writes one beside its place; `staged` is a growing
 * array that starts as NULL. "-" is standard output. */
typedef struct staged_file staged_file;
kp_status stage_file(staged_file **staged, const char *path, const void *data, size_t size,
                     kp_error **error);
/* Puts the files in their places, or with an error in *error removes them. Frees the array. */
void finish_files(staged_file *staged, kp_error **error);
/* Both steps for the file of --output, or standard output. Returns an exit status. */
int write_output(const invocation *call, const kp_text *text);

/* Bytes that are not UTF-8 become U+FFFD. NULL gives null. */
json_t *json_text(const char *string);
/* Of a list that is ended by NULL, or is NULL. */
json_t *json_texts(const char *const *strings);
json_t *sizes_json(const uint32_t sizes[3]);
/* Takes over the reference. */
void print_json(json_t *value);

/* Descriptions of plugins (listings.c) */

json_t *plugin_json(const kp_plugin_info *info);
void print_plugin(const kp_plugin_info *info);
json_t *rejections_json(const kp_inventory *inventory);
void print_rejections(const kp_inventory *inventory);

/* Such as "f32", or for a tensor "f32:4x8". Free it with kp_free. (tensors.c) */
char *parameter_type_text(const kp_parameter_info *parameter);

static inline const char *noun_of(const kp_kernel_info *kernel)
{
    return kernel->flags & KP_KERNEL_PROGRAM ? "program" : "kernel";
}

#endif

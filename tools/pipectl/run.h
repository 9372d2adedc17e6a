/* What the commands `run` and `bench` share: a kernel with its arguments, ready to launch. */
#ifndef PIPECTL_RUN_H
#define PIPECTL_RUN_H

#include "npy.h"
#include "pipectl.h"

/* One ARG of the command line. */
typedef struct argument {
    kp_argument passed;
    npy_array array;
    bool is_buffer;  /* it starts with the array's data, or else with `number` all over */
    bool is_printed; /* a program's result of one number, which goes to no file */
    char *output;    /* the file that the buffer goes to, or NULL */
    uint64_t number;
    void *value; /* a copy of a struct or vector */
} argument;

/* Reads a word for each of the kernel's parameters into zeroed `arguments`. Errors are placed at
 * the kernel. (arguments.c) */
kp_status read_kernel_arguments(const kp_kernel_info *kernel, const char *const *words,
                                size_t count, argument *arguments, kp_error **error);
/* `wanted` may be NULL. Memory of bytes takes any array. */
kp_status check_array_type(const element_type *wanted, const npy_array *array, bool is_memory,
                           const char *source, kp_error **error);
/* Stores a NUMBER as the first bytes of *number. (number.c) */
kp_status read_scalar(const char *word, const element_type *type, uint64_t *number,
                      kp_error **error);

/* The parameters of a program that have a shape. (tensors.c) */
kp_status describe_tensor(const kp_parameter_info *parameter, npy_array *array, kp_error **error);
kp_status check_tensor(const kp_parameter_info *parameter, const npy_array *array,
                       const char *source, kp_error **error);
/* Reads a word that names no array. */
kp_status read_tensor_word(const kp_parameter_info *parameter, const char *word, argument *given,
                           kp_error **error);
kp_status omit_result(const kp_parameter_info *parameter, argument *omitted, kp_error **error);
kp_status print_result(kp_queue *queue, const argument *result, kp_error **error);

/* The options that give a launch its shape. (geometry.c) */
typedef struct geometry {
    uint64_t sizes[3]; /* of --grid or --global */
    bool counts_threads;
    uint32_t block[3]; /* zeros if none is given */
    uint32_t dimensions;
    uint64_t shared_bytes;
} geometry;

extern const option_spec option_grid;
extern const option_spec option_global;
extern const option_spec option_shared;
/* Returns an exit status. */
int read_geometry(const invocation *call, geometry *wanted);
kp_status shape_launch(const geometry *wanted, const kp_kernel_info *kernel,
                       const kp_target *target, kp_launch *launch, kp_error **error);

/* One --set, or with an output one --get. */
typedef struct setting {
    const kp_variable_info *variable;
    argument argument;
} setting;

/* (run.c) */
typedef struct job {
    kp_module *module; /* this, the entry and the device may be set beforehand */
    const char *entry;
    kp_module *first_module; /* if it was loaded again; `settings` point into this one */
    kp_kernel *kernel;
    kp_device *device;
    kp_queue *queue;
    argument *arguments;
    uint32_t argument_count;
    const kp_argument **passed;
    setting *settings; /* a growing array */
    geometry wanted;
    kp_launch launch;
    bool prints_results;
    int64_t compile_ns; /* to load the source, and to make and load its code */
} job;

extern const option_spec option_verbose;
#define RUN_OPTIONS                                                                               \
    &option_backend, &option_device, KERNEL_OPTIONS, &option_grid, &option_global, &option_block, \
        &option_shared, &option_set, &option_get, &option_raise, &option_verbose, &option_passes, \
        SOURCE_OPTIONS
#define RUN_OPERANDS "FILE [ARG]..."

/* Both return an exit status. A job starts zeroed, and needs job_close even after a failure.
 * One that opens needs job_finish. */
int job_open(const invocation *call, job *work);
/* Reports `error`, or with none writes the output files. */
int job_finish(const job *work, kp_error *error);
/* Makes the queue and the arguments' buffers on the job's device. */
kp_status job_create_buffers(job *work, kp_error **error);
/* Queues what gives buffers their first contents; `in:` is left out unless `with_inputs`. */
kp_status job_reset(const job *work, bool with_inputs, kp_error **error);
void job_close(job *work);
/* Loads a kernel that has a manifest again, with more settings. It then needs job_prepare. */
kp_status job_reload(const invocation *call, job *work, const char *const *more, kp_error **error);
/* Shapes the launch, and compiles for it. */
kp_status job_prepare(job *work, kp_error **error);
/* Returns an exit status. */
int job_keep_tuned(const invocation *call, const job *work, const char *const *best);
/* Of warm launches, of which there are at least five. (bench.c) */
double job_median_us(const job *work, int64_t budget_ns, kp_error **error);
/* Opens a job, launches it once and finishes it. */
int job_run(const invocation *call, job *work);
int64_t now_ns(void);
/* For the launch and the arguments of the command line. Returns an exit status. */
int export_stablehlo(const invocation *call, kp_text *out);

/* `run` for MLIR text, which may have several parts and functions. (parts.c) */
bool names_mlir(const invocation *call);
int run_parts(const invocation *call);

/* Copies of a job's out: and inout: arrays. (outputs.c) */
typedef struct outputs {
    char **arrays;    /* a growing array */
    double tolerance; /* as a share of an array's largest number; NaN leaves it to the type */
} outputs;

/* An element of an array of floats. */
double number_at(const element_type *type, const char *data, uint64_t index);
kp_status read_outputs(const job *work, outputs *copies, kp_error **error);
kp_status check_outputs(const job *work, const outputs *expected, kp_error **error);
void free_outputs(outputs *copies);

/* Launches a job once each stage of its pipeline has given the same result. (verify.c) */
void launch_verified(const invocation *call, const job *work, kp_error **error);

/* (variables.c) */
extern const option_spec option_set;
extern const option_spec option_get;
kp_status read_settings(const invocation *call, job *work, kp_error **error);
/* Queues the values of --set. */
kp_status write_settings(const job *work, kp_error **error);

/* Between these, a bad access prints an error at the kernel and ends the process. (faults.c) */
void catch_faults(const job *work);
void stop_catching_faults(void);

#endif

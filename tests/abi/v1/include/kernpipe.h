/* kernpipe: compile a compute kernel and run it on any device that a plugin drives.
 *
 * A call that can fail returns a status and, unless `error` is NULL, stores an error object in
 * *error for the caller to free. *error must start as NULL; if it is set already it is kept.
 * Every object is reference counted and keeps alive what it was made from, so objects may be
 * released in any order. Releasing NULL does nothing. All objects can be shared between threads.
 * A struct starts with its own size, and zero in any field asks for the default. */
#ifndef KERNPIPE_H
#define KERNPIPE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KP_API __attribute__((visibility("default")))

typedef struct kp_error kp_error;
typedef struct kp_context kp_context;
typedef struct kp_device kp_device;
typedef struct kp_module kp_module;
typedef struct kp_kernel kp_kernel;
typedef struct kp_buffer kp_buffer;
typedef struct kp_queue kp_queue;
typedef struct kp_event kp_event;

KP_API const char *kp_version(void);

/* Errors */

typedef int32_t kp_status;
#define KP_OK 0
#define KP_ERROR_INVALID 1     /* the caller's arguments or input are wrong */
#define KP_ERROR_UNSUPPORTED 2 /* valid, but past what this device or release can do */
#define KP_ERROR_NO_DEVICE 3   /* no such backend or device here */
#define KP_ERROR_NO_MEMORY 4
#define KP_ERROR_TIMEOUT 5
#define KP_ERROR_SYSTEM 6   /* a file, process or driver call failed */
#define KP_ERROR_KERNEL 7   /* a running kernel trapped, or its device was lost */
#define KP_ERROR_INTERNAL 8 /* a fault in kernpipe or a plugin */

KP_API kp_status kp_error_status(const kp_error *error);
/* The cause alone. */
KP_API const char *kp_error_message(const kp_error *error);
/* NULL, 0 and 0 when the error has no place in a source. */
KP_API const char *kp_error_file(const kp_error *error);
KP_API uint32_t kp_error_line(const kp_error *error);
KP_API uint32_t kp_error_column(const kp_error *error);
/* "file:line:col: error: cause", then the source line, a caret and notes. No final newline. */
KP_API const char *kp_error_text(const kp_error *error);
/* The plugin whose pass, emitter or loader failed on a kernel; NULL for any other error. */
KP_API const char *kp_error_plugin(const kp_error *error);
KP_API void kp_error_free(kp_error *error);

/* Contexts */

/* Gets what one launch printed, during a later call on its queue: at the latest, the wait for it.
 * It must not use that queue. `text` is followed by a zero byte. */
typedef void kp_printer(void *data, const char *text, size_t size);

/* Gets each step of compiling and each queued command, maybe on several threads at once. It must
 * not use the context. Timing a command adds two events to its queue. */
typedef struct kp_span kp_span; /* in <kernpipe/trace.h> */
typedef void kp_tracer(void *data, const kp_span *span);

typedef struct kp_context_options {
    uint32_t size;
    uint32_t flags;          /* KP_CONTEXT_* */
    const char *plugin_path; /* folders, separated by ':', in place of the default search */
    const char *cache_folder;
    uint64_t cache_limit; /* bytes */
    kp_printer *print;    /* for printf in kernels; without it their text is dropped */
    void *print_data;
    kp_tracer *trace;
    void *trace_data;
} kp_context_options;
#define KP_CONTEXT_NO_CACHE 1u

/* `options` may be NULL. */
KP_API kp_status kp_context_create(const kp_context_options *options, kp_context **context,
                                   kp_error **error);
KP_API void kp_context_release(kp_context *context);

/* Devices */

typedef struct kp_matrix_shape kp_matrix_shape; /* in <kernpipe/matrix.h> */

/* What a compiler must know of a device, or of an architecture with no device present. */
typedef struct kp_target {
    uint32_t size;
    uint32_t features; /* KP_FEATURE_* */
    /* With the backend's name, this decides the code: equal names can share binaries. */
    const char *arch;
    /* Accepted ops beyond the base set, ended by NULL: "math.sqrt" for every accepted type,
     * "math.sqrt:f32" for one, "math.exp:f32:approximate" where the op allows approximation. */
    const char *const *ops;
    uint32_t execution;     /* KP_EXECUTION_* */
    uint32_t subgroup_size; /* the hardware's own */
    uint32_t vector_bits;   /* of one SIMD register; 0 for a device that takes scalar code */
    uint32_t vector_registers;
    uint32_t max_block_threads;
    uint32_t max_block[3];
    uint64_t max_shared_bytes;
    uint64_t max_private_bytes; /* for one thread */
    /* If not 0, the device runs a block as a one-dimensional group of at most so many threads, and
     * the core fits blocks and warps to that. docs/warps.md says what the backend must do. */
    uint64_t max_group_threads;
    uint64_t cache_bytes; /* the largest cache that a core has to itself; 0 if unknown */
    /* The native matrix products, the best first, ended by NULL; or NULL. */
    const kp_matrix_shape *const *matrices;
} kp_target;

#define KP_FEATURE_F16 0x1u  /* without it f16 values become i16 and are computed in f32 */
#define KP_FEATURE_BF16 0x2u /* likewise */
#define KP_FEATURE_F64 0x4u  /* without it a kernel that uses f64 is refused */
#define KP_FEATURE_FLUSHES_DENORMALS 0x8u
#define KP_FEATURE_CONSTANT_DATA 0x10u /* read-only tables can stay in the binary */
#define KP_FEATURE_CHEAP_MASKS 0x20u   /* a masked access costs what a plain one does */
/* It hides latency by running many threads at once, and wants the passes of docs/tuning.md. */
#define KP_FEATURE_MANY_THREADS 0x40u
/* Its own passes take aligned loads and stores of 2 or 4 lanes, up to 16 bytes. */
#define KP_FEATURE_WIDE_ACCESSES 0x80u
/* Its launcher divides the grid's x by the kernel's "kp.merged_blocks", rounding up. */
#define KP_FEATURE_MERGED_BLOCKS 0x100u
/* It wants every access that the source has, so no pass optimises. */
#define KP_FEATURE_AS_WRITTEN 0x8000u

/* The device runs threads, and takes barriers wherever the source has them. */
#define KP_EXECUTION_THREADS 0u
/* The device runs threads, all of which must reach each barrier together. */
#define KP_EXECUTION_UNIFORM_BARRIERS 1u
/* One call of the kernel runs a whole block: the backend sees no thread, warp or barrier. */
#define KP_EXECUTION_BLOCKS 2u
/* The device runs only tensor ops: each kernel is raised, and the backend sees StableHLO. */
#define KP_EXECUTION_TENSORS 3u

typedef struct kp_device_info {
    uint32_t size;
    /* The default device has the highest: software driver 10, CPU 20, integrated GPU 30, GPU 40.
     * One below 0 is opened only by its backend's name. */
    int32_t rank;
    const char *name;
    const kp_target *target;
    uint64_t memory_bytes;
    uint64_t max_buffer_bytes;
    uint32_t compute_units;
    uint32_t flags; /* KP_DEVICE_* */
} kp_device_info;
#define KP_DEVICE_WRAPS_HOST_MEMORY 1u

/* Opens device `index` of a backend. With `backend` NULL, `index` counts the devices of all
 * backends from the best down. */
KP_API kp_status kp_device_open(kp_context *context, const char *backend, uint32_t index,
                                kp_device **device, kp_error **error);
KP_API void kp_device_release(kp_device *device);
/* Both live as long as the device. */
KP_API const kp_device_info *kp_device_describe(const kp_device *device);
KP_API const char *kp_device_backend(const kp_device *device);
KP_API kp_status kp_device_free_memory(kp_device *device, uint64_t *bytes, kp_error **error);

/* Modules: a source file, IR text or a bundle. A module belongs to no device. */

typedef struct kp_module_options {
    uint32_t size;
    uint32_t flags;             /* KP_MODULE_* */
    const char *language;       /* a file extension such as "cu", in place of the name's own */
    const char *const *defines; /* "NAME" or "NAME=VALUE", ended by NULL */
    const char *const *include_folders; /* ended by NULL */
    const char *pipeline;               /* a pipeline string, in place of the device's own */
    const char *const *options;         /* for the frontend, such as "-std=c++20"; ended by NULL */
    /* Names of kernels that will be looked up, ended by NULL. Templates among them are instantiated
     * at once, which saves reading the source again and puts them in the module's IR. */
    const char *const *kernels;
    /* Whether launches raise kernels to tensor ops: "off", "auto", "require", or a pipeline string
     * in place of the raising passes. See <kernpipe/raise.h>. */
    const char *raise;
} kp_module_options;
#define KP_MODULE_FAST_MATH 1u

/* `options` may be NULL. */
KP_API kp_status kp_module_load_file(kp_context *context, const char *path,
                                     const kp_module_options *options, kp_module **module,
                                     kp_error **error);
/* `name` stands in messages, and its extension gives the language. `data` is copied. */
KP_API kp_status kp_module_load_memory(kp_context *context, const char *name, const void *data,
                                       size_t size, const kp_module_options *options,
                                       kp_module **module, kp_error **error);
KP_API void kp_module_release(kp_module *module);
KP_API uint32_t kp_module_kernel_count(const kp_module *module);
KP_API const char *kp_module_kernel_name(const kp_module *module, uint32_t index);
/* What the frontend left out, as "file:line: warning: cause". NULL past the last. */
KP_API const char *kp_module_warning(const kp_module *module, uint32_t index);

typedef struct kp_template_info {
    uint32_t size;
    uint32_t line;
    const char *file;
    const char *name;
    const char *parameters; /* such as "typename T, int Size" */
    const char *arguments;  /* such as "const T *in, T *out" */
} kp_template_info;

/* The source's kernel templates. They live as long as the module; NULL past the last. */
KP_API const kp_template_info *kp_module_template(const kp_module *module, uint32_t index);

/* Variables, such as CUDA's __device__ and __constant__ ones. Each device has its own copy. */

typedef struct kp_variable_info {
    uint32_t size;
    uint32_t flags; /* KP_VARIABLE_* */
    const char *name;
    const char *type; /* of its numbers, as in kp_parameter_info */
    uint64_t bytes;
} kp_variable_info;
#define KP_VARIABLE_CONSTANT 1u /* only the host writes it */

/* Both results live as long as the module. The first is NULL past the last variable. */
KP_API const kp_variable_info *kp_module_variable(kp_module *module, uint32_t index);
KP_API kp_status kp_variable_find(kp_module *module, const char *name,
                                  const kp_variable_info **variable, kp_error **error);
/* Where it is on a device, for a fill, a copy or an argument. The module owns the buffer. */
KP_API kp_status kp_variable_locate(kp_module *module, const char *name, kp_device *device,
                                    kp_buffer **buffer, uint64_t *offset, kp_error **error);

/* Kernels */

typedef struct kp_parameter_info {
    uint32_t size;
    uint32_t kind;    /* KP_PARAMETER_* */
    const char *name; /* empty where the source gives none */
    /* "i8" to "i64", "u8" to "u64", "bool", "f16", "bf16", "f32" or "f64": the type of a scalar,
     * or of the elements behind a pointer or in a vector. Empty for anything else. */
    const char *type;
    uint32_t bytes; /* of the argument itself */
    uint32_t flags; /* KP_PARAMETER_READ_ONLY and the like */
    /* A program's tensor has `rank` sizes here, and lies in its buffer in C order, at a multiple of
     * KP_TENSOR_ALIGNMENT. NULL for anything else. */
    const int64_t *shape;
    uint64_t rank;
} kp_parameter_info;
#define KP_PARAMETER_SCALAR 0u
#define KP_PARAMETER_BUFFER 1u
#define KP_PARAMETER_SHARED 2u /* OpenCL's `local` pointer */
#define KP_PARAMETER_VALUE 3u  /* a struct or vector */
#define KP_PARAMETER_READ_ONLY 1u
#define KP_PARAMETER_NO_ALIAS 2u
#define KP_PARAMETER_RESULT 4u /* a program writes it; it must not overlap another tensor */
#define KP_TENSOR_ALIGNMENT 16u

typedef struct kp_kernel_info {
    uint32_t size;
    uint32_t parameter_count;
    const kp_parameter_info *const *parameters;
    const char *name;
    const char *file; /* where it is defined; NULL if unknown */
    uint32_t line;
    uint32_t column;
    uint32_t required_block[3]; /* zeros unless the source fixes the shape */
    uint32_t max_block_threads; /* the source's own bound, or 0 */
    uint64_t shared_bytes;      /* static shared memory */
    const char *refusal;        /* "file:line: cause" if it is known that no device can run it */
    uint64_t flags;             /* KP_KERNEL_* */
} kp_kernel_info;
/* A host function or tensor program. A launch calls it, with no grid or block. Its results follow
 * its parameters. */
#define KP_KERNEL_PROGRAM 1u

/* `name` may be NULL if the module has one kernel, or one called "main". A name such as
 * "sum<float, 4>" instantiates a template of the source. */
KP_API kp_status kp_kernel_find(kp_module *module, const char *name, kp_kernel **kernel,
                                kp_error **error);
KP_API void kp_kernel_release(kp_kernel *kernel);
/* Lives as long as the kernel. */
KP_API const kp_kernel_info *kp_kernel_describe(const kp_kernel *kernel);
/* The most threads that one block of this kernel can have on `device`. */
KP_API kp_status kp_kernel_max_block(kp_kernel *kernel, kp_device *device, uint32_t *threads,
                                     kp_error **error);

/* Buffers */

/* The contents start undefined. */
KP_API kp_status kp_buffer_create(kp_device *device, uint64_t size, kp_buffer **buffer,
                                  kp_error **error);
/* Uses `host` with no copy, or fails as unsupported. It must outlive the buffer's queued work. */
KP_API kp_status kp_buffer_wrap(kp_device *device, void *host, uint64_t size, kp_buffer **buffer,
                                kp_error **error);
KP_API void kp_buffer_release(kp_buffer *buffer);
KP_API uint64_t kp_buffer_size(const kp_buffer *buffer);
/* What a kernel sees as a pointer to the first byte. */
KP_API uint64_t kp_buffer_address(const kp_buffer *buffer);

/* Queues. Work is asynchronous, runs in order, and keeps its buffers and kernels alive. */

typedef struct kp_argument {
    uint32_t size;
    uint32_t flags;    /* KP_ARGUMENT_* */
    kp_buffer *buffer; /* for a pointer; NULL passes a null pointer */
    uint64_t offset;   /* into the buffer */
    const void *value; /* for a scalar, struct or vector; for a pointer, a raw 64-bit address */
    uint64_t bytes;    /* of `value`, or of the memory for a shared parameter */
} kp_argument;
/* The code may be specialised on this scalar's value. */
#define KP_ARGUMENT_CONSTANT 1u

/* Each gives a `const kp_argument *` that lives until the end of the enclosing C block. */
#define KP_BUFFER(b) (&(kp_argument){.size = sizeof(kp_argument), .buffer = (b)})
#define KP_VALUE(type, v) \
    (&(kp_argument){.size = sizeof(kp_argument), .value = &(type){v}, .bytes = sizeof(type)})
#define KP_SHARED(n) (&(kp_argument){.size = sizeof(kp_argument), .bytes = (n)})

typedef struct kp_launch {
    uint32_t size;
    uint32_t dimensions; /* how many of the three below count; the others are 1 */
    uint32_t grid[3];    /* in blocks; a 0 makes the launch do nothing */
    uint32_t block[3];
    const kp_argument *const *arguments; /* ended by NULL; read before the call returns */
    uint64_t shared_bytes;               /* dynamic shared memory */
    uint64_t global_offset[3];           /* added to OpenCL's global ids */
} kp_launch;

#define KP_FOREVER UINT64_MAX

KP_API kp_status kp_queue_create(kp_device *device, kp_queue **queue, kp_error **error);
/* The last release waits for the queue's work. */
KP_API void kp_queue_release(kp_queue *queue);
/* Compiles on first use of a block shape and set of constants, unless a bundle or the cache has
 * the code. */
KP_API kp_status kp_queue_launch(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                                 kp_error **error);
/* Checks, compiles and loads what that launch needs, and runs nothing. */
KP_API kp_status kp_queue_prepare(kp_queue *queue, kp_kernel *kernel, const kp_launch *launch,
                                  kp_error **error);
/* For both, `host` must stay valid and untouched until the copy is done. */
KP_API kp_status kp_queue_write(kp_queue *queue, kp_buffer *buffer, uint64_t offset,
                                const void *host, uint64_t size, kp_error **error);
KP_API kp_status kp_queue_read(kp_queue *queue, kp_buffer *buffer, uint64_t offset, void *host,
                               uint64_t size, kp_error **error);
/* The same for a module's variable, from `offset` bytes into it. */
KP_API kp_status kp_queue_write_variable(kp_queue *queue, kp_module *module, const char *name,
                                         uint64_t offset, const void *host, uint64_t size,
                                         kp_error **error);
KP_API kp_status kp_queue_read_variable(kp_queue *queue, kp_module *module, const char *name,
                                        uint64_t offset, void *host, uint64_t size,
                                        kp_error **error);
/* The two ranges must not overlap. */
KP_API kp_status kp_queue_copy(kp_queue *queue, kp_buffer *to, uint64_t to_offset, kp_buffer *from,
                               uint64_t from_offset, uint64_t size, kp_error **error);
/* Repeats a pattern of 1, 2, 4 or 8 bytes; offset and size are multiples of that. */
KP_API kp_status kp_queue_fill(kp_queue *queue, kp_buffer *buffer, uint64_t offset, uint64_t size,
                               const void *pattern, uint32_t pattern_size, kp_error **error);
/* Waits for all work queued so far, and reports a kernel that failed. */
KP_API kp_status kp_queue_finish(kp_queue *queue, uint64_t timeout_ns, kp_error **error);

/* Events */

/* The event is done when all work queued before it is. */
KP_API kp_status kp_queue_record(kp_queue *queue, kp_event **event, kp_error **error);
/* Later work on `queue` starts after `event`, which is of the same device. */
KP_API kp_status kp_queue_after(kp_queue *queue, kp_event *event, kp_error **error);
KP_API kp_status kp_event_wait(kp_event *event, uint64_t timeout_ns, kp_error **error);
/* Device time between two events of one device. Waits for both. */
KP_API kp_status kp_event_elapsed(kp_event *start, kp_event *end, int64_t *ns, kp_error **error);
KP_API void kp_event_release(kp_event *event);

#ifdef __cplusplus
}
#endif

#endif

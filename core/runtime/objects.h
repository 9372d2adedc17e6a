/* The objects of the application API. References run one way, so there are no cycles: a module
 * keeps the devices that it has run on, a buffer or a queue keeps its device, and all of them
 * keep the context. */
#ifndef KP_OBJECTS_H
#define KP_OBJECTS_H

#include "ir/signature.h"
#include "runtime/context.h"
#include "store/bundle.h"

/* What code is compiled for. */
typedef struct kp_platform {
    const kp_backend *backend;
    const kp_plugin_info *plugin;
    kp_target target;
    uint32_t compute_units; /* 0 with no device */
} kp_platform;

struct kp_device {
    kp_references references;
    kp_context *context;
    struct kp_opened_driver *driver;
    uint32_t index;
    const kp_launcher *launcher;
    kp_driver_device *handle;
    kp_platform platform;
    kp_device_info info;
};

struct kp_buffer {
    kp_references references;
    kp_device *device;
    kp_driver_memory *handle; /* NULL if it is empty */
    uint64_t size;
    uint64_t address;
    const void *host; /* the memory that it wraps, or NULL */
};

/* Bytes on a device, at an address that suits any variable. */
typedef struct kp_upload {
    kp_buffer *buffer;
    uint64_t address;
} kp_upload;

/* A kernel's code on one device, for one block shape and set of constants. */
typedef struct kp_variant {
    struct kp_variant *next;
    kp_device *device;
    kp_module *module;
    const char *name; /* of the kernel */
    kp_driver_program *program;
    kp_bytes catalog; /* empty unless it reports to its queue */
    bool prints;
    kp_upload tables;
    uint64_t state_address;
    uint64_t shared_bytes;
    uint32_t max_block_threads;
    uint32_t block[3];
    bool has_offset;
    uint8_t facts;
    uint32_t constant_count;
    struct kp_pipeline_constant *constants;
} kp_variant;

enum { KP_VARIANT_LISTS = 64 };

/* Part of its module, whose references it shares. */
struct kp_kernel {
    kp_module *module;
    kp_kernel_info info;
    kp_signature signature;
    bool is_generated; /* so it holds the facts of its launch already */
    pthread_mutex_t compiling;
    /* A hash table that only grows, at the heads of its lists, so that a launch needs no lock. */
    kp_variant *_Atomic variants[KP_VARIANT_LISTS];
    struct kp_program *_Atomic programs;       /* likewise, for a program: one for each device */
    struct kp_raised_launches *_Atomic raised; /* `compiling` guards what it holds */
};

typedef struct kp_kernel_slot {
    const kp_op *function;
    kp_kernel *kernel; /* made when it is first asked for */
} kp_kernel_slot;

/* A module's variables on one device. */
typedef struct kp_state {
    kp_upload memory;
    uint64_t initialized; /* bytes */
} kp_state;

/* An instance is the same source read again, for a template that was named after the load, or the
 * kernels that a program was lowered to. It shares its owner's references, lock, arena, contents,
 * bundle and variables. */
struct kp_module {
    kp_references references;
    kp_module *owner; /* itself, unless it is an instance */
    kp_context *context;
    kp_arena *arena;
    const char *name;
    const char *pipeline; /* empty for the default one */
    const char *raise;    /* NULL for "off" */
    char *contents;       /* the source as UTF-8, or the bundle */
    size_t contents_size;
    kp_bundle bundle; /* zeros for a source */
    kp_ir *ir;
    kp_ir *stage;              /* from kp_kernel_from_stage: compiled in place of `ir`; or NULL */
    kp_hash ir_hash;           /* set if the context has a cache */
    kp_module_options options; /* `language` is NULL unless a frontend made the IR */
    kp_kernel_slot *kernels;   /* this and the pointers below are growing arrays */
    kp_template_info **templates;
    const char **warnings;

    pthread_mutex_t instantiating; /* for the instances; taken before `lock` */
    kp_module **instances;

    pthread_mutex_t lock;  /* for the arena, the kernels in their slots, and all below */
    const kp_op **globals; /* those in the state buffer */
    kp_variable_info **variables;
    uint64_t state_used;
    uint64_t state_bytes;
    kp_state *states;
};

/* Makes `data`, which is from kp_file_read or like it, UTF-8 with no byte-order mark. */
kp_status kp_source_decode(const char *name, char **data, size_t *size, kp_error **error);
/* Sets the module's IR and its hash from its contents, through the cache or a frontend. */
kp_status kp_module_import(kp_module *module, const char *language,
                           const kp_module_options *options, kp_error **error);
void kp_module_list_kernels(kp_module *module);
void kp_module_destroy_kernels(kp_module *module);
/* It has no IR yet. */
kp_module *kp_instance_create(kp_module *owner);
void kp_instance_destroy(kp_module *instance);

kp_status kp_module_place_variables(kp_module *module, kp_error **error);
/* Gives an instance its owner's variables, and adds those that are new. Hold the owner's lock. */
kp_status kp_module_share_variables(kp_module *instance, kp_error **error);
/* The memory of the module's variables on a device, which get their initial values once. */
kp_status kp_module_state(kp_module *module, kp_device *device, kp_upload *memory,
                          kp_error **error);

/* From the worst to the best. A bare name leaves out a template's arguments, or an overload's
 * parameters. */
typedef enum kp_name_match {
    KP_NO_MATCH,
    KP_NO_NAMESPACE,
    KP_BARE_NAME,
    KP_OTHER_SPACING,
    KP_EXACT_NAME
} kp_name_match;
kp_name_match kp_match_name(const char *wanted, const char *symbol);
/* Adds name `index` of `count` to a list in a message, which is cut short if it is long. */
void kp_list_name(kp_text *list, const char *name, size_t index, size_t count);

kp_status kp_kernel_create(kp_module *module, kp_kernel_slot *slot, kp_error **error);
/* kp_kernel_find, with no new reference. */
kp_status kp_kernel_look_up(kp_module *module, const char *name, kp_kernel **kernel,
                            kp_error **error);
void kp_kernel_destroy(kp_kernel *kernel);
/* Fails at the kernel's place in the source. The message starts with the kernel's name. */
kp_status kp_kernel_fail(const kp_kernel *kernel, kp_error **error, kp_status status,
                         const char *format, ...) KP_PRINTF(4, 5);
kp_status kp_refuse_argument(const kp_kernel *kernel, uint32_t index, kp_error **error,
                             const char *format, ...) KP_PRINTF(4, 5);
kp_status kp_kernel_check_block(const kp_kernel *kernel, const kp_platform *platform,
                                const uint32_t block[3], kp_error **error);

/* Checks a launch's grid and block, and fills in those of `shape`. */
kp_status kp_launch_shape(const kp_kernel *kernel, const kp_platform *platform,
                          const kp_launch *launch, kp_hidden_arguments *shape, kp_error **error);
/* The bits of an argument of 1 to 8 bytes. */
uint64_t kp_read_scalar(const void *value, uint32_t bytes);

kp_status kp_upload_reserve(kp_device *device, uint64_t size, kp_upload *upload, kp_error **error);
/* Returns when the bytes are there. */
kp_status kp_upload_write(const kp_upload *upload, uint64_t offset, const void *data, uint64_t size,
                          kp_error **error);
/* Both steps. */
kp_status kp_upload_create(kp_device *device, const void *data, uint64_t size, kp_upload *upload,
                           kp_error **error);

/* Queues a checked launch, and keeps its module and its arguments' buffers alive. `arguments` is
 * the dispatch's block, which gains the address to report to. */
kp_status kp_queue_dispatch(kp_queue *queue, const kp_variant *variant, const kp_dispatch *dispatch,
                            char *arguments, kp_buffer *const *buffers, uint32_t buffer_count,
                            kp_error **error);
kp_device *kp_queue_device(const kp_queue *queue);
/* The queue's buffer for temporaries, which one caller has at a time. NULL if none needed any. */
kp_status kp_queue_claim_scratch(kp_queue *queue, uint64_t size, kp_buffer **scratch,
                                 kp_error **error);
void kp_queue_yield_scratch(kp_queue *queue);

#endif

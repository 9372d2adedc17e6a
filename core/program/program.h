/* Programs: entry points that run on the host and launch kernels. docs/programs.md says what they
 * mean. The pipeline up to `drop-programs` turns one into host code and kernels for a platform. The
 * host code is interpreted, and each kernel is compiled like any other. */
#ifndef KP_PROGRAM_H
#define KP_PROGRAM_H

#include "runtime/objects.h"

/* One kp.launch. */
typedef struct kp_launch_site {
    kp_kernel *kernel;
    uint32_t block[3]; /* zeros if it is known only at run time */
} kp_launch_site;

/* A global that host code names. */
typedef struct kp_program_global {
    const kp_op *op;
    kp_buffer *buffer; /* of a read-only one, once a device has it */
} kp_program_global;

typedef struct kp_program {
    struct kp_program *next; /* of the same entry point */
    kp_device *device;       /* NULL until it is loaded */
    kp_module *kernels;      /* an instance of the entry point's module */
    /* The host code alone, so that its values' ids are few. The immediate of a kp.launch is its
     * index among the sites, and that of a kp.address_of its index among the globals. */
    kp_ir *host;
    const kp_op *function;
    kp_launch_site *sites;      /* a growing array */
    kp_program_global *globals; /* likewise */
    uint64_t scratch_bytes;
    uint32_t most_operands; /* of any op */
} kp_program;

/* Lowers the program `name` of `ir`, which it takes over. `ir_hash` stands for all that decided
 * the IR, in the keys of the cache. Errors quote `module`, whose variables the program shares. */
kp_status kp_program_lower(kp_module *module, kp_ir *ir, kp_hash ir_hash, const char *name,
                           const kp_platform *platform, kp_program **program, kp_error **error);
/* The same for an entry point of a module. */
kp_status kp_program_lower_entry(const kp_kernel *entry, const kp_platform *platform,
                                 kp_program **program, kp_error **error);
/* Compiles the kernels whose block shape is known, and gives the device the read-only data. */
kp_status kp_program_load(kp_program *program, kp_device *device, kp_error **error);
void kp_program_free(kp_program *program);

/* Gives the queue the memory for the program's temporaries. */
kp_status kp_program_reserve(const kp_program *program, kp_queue *queue, kp_error **error);

/* Runs a loaded program. There is a checked, full-size argument for each of its parameters, and
 * then a buffer for each result that it still returns. `entry` stands in messages. */
kp_status kp_program_call(const kp_program *program, const kp_kernel *entry, kp_queue *queue,
                          const kp_argument *arguments, kp_error **error);

/* kp_queue_launch, or without `runs` kp_queue_prepare, for an entry point that is a program. */
kp_status kp_program_submit(kp_queue *queue, kp_kernel *entry, const kp_launch *launch, bool runs,
                            kp_error **error);

#endif

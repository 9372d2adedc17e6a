/* What a launch and a kernel's code must agree on: the layout of the argument block and of the
 * module's state buffer. */
#ifndef KP_SIGNATURE_H
#define KP_SIGNATURE_H

#include "ir/ir.h"
#include "runtime/argument_block.h"

/* Each shared parameter's piece of dynamic shared memory starts at a multiple of this. */
#define KP_SHARED_PIECE_ALIGNMENT 128u
/* What `specialize{aligned=1}` promises of every pointer to a buffer. */
#define KP_LAUNCH_ALIGNMENT 16u
/* No parameter or variable may ask for more. */
#define KP_MAX_ALIGNMENT 4096u
#define KP_MAX_ARGUMENT_BYTES 65536u
#define KP_MAX_VARIABLE_BYTES (UINT64_C(1) << 40)

typedef struct kp_parameter {
    /* Its strings belong to the module. A shared parameter's 4 bytes hold its piece's offset. */
    kp_parameter_info info;
    uint32_t offset;       /* in the argument block */
    uint64_t tensor_bytes; /* where it has a shape */
} kp_parameter;

typedef struct kp_signature {
    kp_parameter *parameters; /* in the module's order; from the arena */
    uint32_t parameter_count;
    uint32_t argument_bytes; /* the hidden arguments included; a multiple of 8 */
} kp_signature;

/* Reads a program, or a kernel that has not been through lower-arguments. Fails if no launch could
 * pass one of its parameters. */
kp_status kp_signature_read(const kp_op *kernel, kp_arena *arena, kp_signature *signature,
                            kp_error **error);

/* The static shared memory of a function and of all that it calls, with padding. */
uint64_t kp_static_shared_bytes(const kp_op *function);

/* The function, then the functions and globals that it refers to at any depth, each once, in the
 * order of first mention. Free it with kp_array_free. */
kp_op **kp_reached_symbols(const kp_op *function);

uint32_t kp_global_space(const kp_op *global);
uint64_t kp_global_size(const kp_op *global);
uint32_t kp_global_alignment(const kp_op *global);
/* Whether the op is a variable that lives in the module's state buffer. */
bool kp_global_is_state(const kp_op *op);

/* Gives a "state_offset" to each state variable that has none, and returns the buffer's size.
 * Call it on the whole module, before a pass can drop a variable. */
uint64_t kp_state_lay_out(kp_ir *ir);

#endif

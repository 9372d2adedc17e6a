/* Loads, stores and atomics, and the ways to make one out of accesses of another size. */
#ifndef VULKAN_LOWER_ACCESS_H
#define VULKAN_LOWER_ACCESS_H

#include <kernpipe/pass.h>

/* The pointer of one access to shared or private memory: element `operand 0` of the array that the
 * immediate numbers, taken as an array of the accessed type. Its attributes describe the array. */
#define VULKAN_ELEMENT_OP "vulkan.element"
/* An i32 that numbers the invocations of one dispatch from 0. */
#define VULKAN_INVOCATION_OP "vulkan.invocation"
/* On a kernel: vulkan_binary.spilled_bytes. */
#define VULKAN_SPILLED_BYTES "vulkan.spilled_bytes"
#define VULKAN_ARRAY_BYTES "bytes"
#define VULKAN_ARRAY_DYNAMIC                                            \
    "dynamic" /* the launch's dynamic shared memory follows those bytes \
               */
/* On a kernel: its shared memory is one array with an explicit layout, and a view for each type. */
#define VULKAN_SHARED_VIEWS "vulkan.shared_views"
/* On a load: nothing writes that memory while the kernel runs. */
#define VULKAN_READ_ONLY "read_only"
/* On a barrier: it orders no global memory; or it orders that for the device, like a fence. */
#define VULKAN_SHARED_ONLY "vulkan.shared_only"
#define VULKAN_DEVICE_WIDE "vulkan.device_wide"

/* The thread's element of a cooperative matrix that the immediate numbers; and the reverse. */
#define VULKAN_MATRIX_PART_OP "vulkan.matrix_part"
#define VULKAN_MATRIX_JOIN_OP "vulkan.matrix_join"

typedef struct vulkan_access {
    kp_op *op; /* NULL if the op is no access */
    kp_value *pointer;
    uint32_t pointer_index;
    uint32_t space;
    kp_type type;
    uint32_t bytes;
    bool writes;
    bool is_atomic;
    bool is_matrix; /* the type is then what its pointer points to */
} vulkan_access;

/* Whether it is shared or private. */
bool vulkan_is_local(uint32_t space);
vulkan_access vulkan_access_of(const kp_op *op);
bool vulkan_is_atomic(const kp_op *op, uint32_t operation);

/* Makes the op access another type of its size, or an i64 in place of a pointer. */
void vulkan_retype_access(kp_builder *b, kp_op *op, kp_type type);
/* Replaces a load or store by one for each lane of its vector, or else for each `bytes` of its
 * scalar. Adds the new accesses to `pieces`. */
void vulkan_split_access(kp_builder *b, kp_op *op, uint32_t bytes, kp_op ***pieces);
/* Replaces a load or store of a vector of at most 8 bytes by one of an integer, and returns that.
 */
kp_op *vulkan_pack_access(kp_builder *b, kp_op *op);
/* Replaces an access by those of the aligned integer `word` around it. */
void vulkan_widen_access(kp_builder *b, kp_op *op, kp_type word);

/* Short names for formulas. They expect a builder called `b`. */
#define BINARY(name, x, y) kp_build_binary(b, kp_kind_named("arith." name), x, y)
#define WITH_INT(name, x, y) kp_build_binary_int(b, kp_kind_named("arith." name), x, (uint64_t)(y))
#define TO_INT(pointer) kp_build_cast(b, kp_kind_named("llvm.ptrtoint"), pointer, KP_I64)
#define TO_POINTER(x, space) \
    kp_build_cast(b, kp_kind_named("llvm.inttoptr"), x, kp_type_pointer(space))

/* The op that defines a value, if it has that name. */
kp_op *vulkan_defined_by(const kp_value *value, const char *name);

#endif

/* Translates a lowered kernel to SPIR-V: what the rules for its ops share.
 *
 * How values are held: i1 is a bool. i8 and i16 are zero-extended in 32 bits on every device, as
 * GPUs hold them anyway. Global, constant and generic pointers are 64-bit integers, and shared and
 * private pointers 32-bit ones. Floats and vectors are themselves. */
#ifndef VULKAN_SPIRV_EMITTER_H
#define VULKAN_SPIRV_EMITTER_H

#include "../binary.h"
#include "../lower/access.h"
#include "../traits.h"
#include "module.h"

#include <kernpipe/builder.h>

typedef struct spirv_emitter spirv_emitter;

/* Returns the id of the op's one result, or 0. `detail` is that of the op's rule. */
typedef spirv_id spirv_handler(spirv_emitter *e, const kp_op *op, uint32_t detail);

/* A table ends with a NULL op. It may name the backend's own ops. */
typedef struct spirv_rule {
    const char *op;
    spirv_handler *handler;
    uint32_t detail;
} spirv_rule;

struct spirv_emitter {
    spirv_module *module;
    const vulkan_traits *traits;
    kp_op *kernel;
    kp_arena *arena; /* lives until the module is written */
    struct spirv_memory *memory;
    struct spirv_arguments *arguments;
    vulkan_binary binary;
    vulkan_piece *pieces; /* a growing array */

    spirv_id *values;
    const spirv_rule **rules;
    uint32_t depth; /* of the region being translated */
    kp_error **error;
    kp_status status;
};

spirv_id spirv_type(spirv_emitter *e, kp_type type);
spirv_id spirv_matrix_type(spirv_emitter *e, kp_type type);
spirv_id spirv_result_type(spirv_emitter *e, const kp_op *op);
/* A scalar of any type, from its bits. */
spirv_id spirv_constant(spirv_emitter *e, kp_type type, uint64_t bits);
spirv_id spirv_value(const spirv_emitter *e, const kp_value *value);
spirv_id spirv_operand(const spirv_emitter *e, const kp_op *op, uint32_t index);
void spirv_define(spirv_emitter *e, const kp_value *value, spirv_id id);
/* Reads a value as another type of its size: an integer as a float, or a float as an integer. */
spirv_id spirv_reinterpret(spirv_emitter *e, spirv_id value, kp_type from, kp_type to);
/* Fails the kernel at the op's place, and returns 0. Only the first refusal is kept, and no
 * further op is translated. */
spirv_id spirv_refuse(spirv_emitter *e, const kp_op *op, const char *format, ...) KP_PRINTF(3, 4);

/* An integer or i1 in 32 or 64 bits, extended by its sign or with zeros; and the way back. */
spirv_id spirv_widen(spirv_emitter *e, const kp_value *value, bool is_signed);
spirv_id spirv_narrow(spirv_emitter *e, spirv_id wide, kp_type type);

/* Translates the ops from `first` up to `end`, which is left out. */
void spirv_translate_ops(spirv_emitter *e, const kp_op *first, const kp_op *end);
/* Translates all but the region's terminator. */
void spirv_translate_region(spirv_emitter *e, const kp_region *region);

/* The launch's bytes of dynamic shared memory: a specialisation constant, by default 16. */
spirv_id spirv_dynamic_shared_bytes(spirv_emitter *e);

/* A 32-bit zero that the driver's compiler does not know. */
spirv_id spirv_hidden_zero(spirv_emitter *e);
/* The same integer, of whose origin the driver can know nothing. */
spirv_id spirv_hide(spirv_emitter *e, spirv_id value, kp_type integer);

/* Called once before the kernel's ops, with the code in its first block. */
void spirv_arguments_start(spirv_emitter *e);
void spirv_memory_start(spirv_emitter *e);

/* Called once after them, when the widths in use are known. */
void spirv_set_float_controls(spirv_emitter *e);
void spirv_memory_end(spirv_emitter *e);

spirv_id spirv_point_at(spirv_emitter *e, const vulkan_access *access);
/* Adds the memory operands to `count` words, and returns the new count. */
uint32_t spirv_add_memory_operands(spirv_emitter *e, const vulkan_access *access, uint32_t *words,
                                   uint32_t count);

/* Waits for the threads of a scope, and orders the memory that the op asks for. */
void spirv_barrier(spirv_emitter *e, const kp_op *op, SpvScope scope);

extern const spirv_rule spirv_integer_rules[];
extern const spirv_rule spirv_float_rules[];
extern const spirv_rule spirv_value_rules[];
extern const spirv_rule spirv_control_rules[];
extern const spirv_rule spirv_thread_rules[];
extern const spirv_rule spirv_matrix_rules[];
extern const spirv_rule spirv_argument_rules[];
/* Addresses, accesses, atomics, fences, pointer casts and variables. */
extern const spirv_rule spirv_memory_rules[];

#endif

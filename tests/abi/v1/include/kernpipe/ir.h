/* The IR: SSA values and ops in nested regions of one block each. docs/ir.md lists the ops.
 *
 * A kp_ir owns all its objects and strings. Several threads may read one, if none changes it. */
#ifndef KERNPIPE_IR_H
#define KERNPIPE_IR_H

#include <kernpipe/support.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kp_ir kp_ir;
typedef struct kp_region kp_region;
typedef struct kp_op kp_op;
typedef struct kp_value kp_value;
typedef struct kp_use kp_use;
typedef struct kp_attributes kp_attributes;

/* Types are handles that compare with ==. 0 is no type. */

typedef uint64_t kp_type;
#define KP_I1 ((kp_type)0x03)
#define KP_I8 ((kp_type)0x05)
#define KP_I16 ((kp_type)0x07)
#define KP_I32 ((kp_type)0x09)
#define KP_I64 ((kp_type)0x0b)
#define KP_F16 ((kp_type)0x11)
#define KP_BF16 ((kp_type)0x13)
#define KP_F32 ((kp_type)0x15)
#define KP_F64 ((kp_type)0x17)

#define KP_SPACE_GENERIC 0u /* any of the others, known only at run time */
#define KP_SPACE_GLOBAL 1u
#define KP_SPACE_SHARED 3u
#define KP_SPACE_CONSTANT 4u /* global memory that no running kernel writes */
#define KP_SPACE_PRIVATE 5u

#define KP_WARP_SIZE 32u

/* 0 unless `bits` is 1, 8, 16, 32 or 64. */
KP_API kp_type kp_type_int(uint32_t bits);
KP_API kp_type kp_type_pointer(uint32_t space);
/* A vector of `type`'s element; with 0 lanes, that element. */
KP_API kp_type kp_type_vector(kp_type type, uint32_t lanes);
KP_API kp_type kp_type_element(kp_type type);
/* 0 for a scalar. */
KP_API uint32_t kp_type_lanes(kp_type type);
/* These five describe a scalar, or a vector's element. */
KP_API bool kp_type_is_int(kp_type type);
KP_API bool kp_type_is_float(kp_type type);
KP_API bool kp_type_is_pointer(kp_type type);
KP_API uint32_t kp_type_bits(kp_type type);
KP_API uint32_t kp_type_space(kp_type type);
/* The size in memory of the whole type. */
KP_API uint32_t kp_type_bytes(kp_type type);

/* Modules */

KP_API kp_ir *kp_ir_create(void);
KP_API kp_ir *kp_ir_clone(const kp_ir *ir);
KP_API void kp_ir_free(kp_ir *ir);
/* Holds the functions and globals. */
KP_API kp_region *kp_ir_body(const kp_ir *ir);
/* The function or global of that name, or NULL. */
KP_API kp_op *kp_ir_find(const kp_ir *ir, const char *symbol);
/* Every value's id is below this. */
KP_API uint32_t kp_ir_value_limit(const kp_ir *ir);
KP_API kp_status kp_ir_verify(const kp_ir *ir, kp_error **error);

#define KP_PRINT_LOCATIONS 1u
KP_API void kp_ir_print(const kp_ir *ir, uint32_t flags, kp_text *out);
KP_API void kp_type_print(kp_type type, kp_text *out);
/* Parses and verifies. An op with no location of its own gets its place in this text. */
KP_API kp_status kp_ir_parse(const char *file, const char *text, size_t size, kp_ir **ir,
                             kp_error **error);

/* Places in a source file. A handle belongs to one kp_ir; 0 is an unknown place. */

typedef uint64_t kp_location;
KP_API kp_location kp_location_make(kp_ir *ir, const char *file, uint32_t line, uint32_t column);
KP_API const char *kp_location_file(const kp_ir *ir, kp_location location);
KP_API uint32_t kp_location_line(kp_location location);
KP_API uint32_t kp_location_column(kp_location location);

/* Kinds of op. Ops are known by name: the numbers are dense, and hold for this process only. */

typedef uint32_t kp_kind;
/* An op that the core does not know, such as a backend's own. Its symbol is its name. */
#define KP_KIND_FOREIGN 0u
KP_API kp_kind kp_kind_named(const char *name);
KP_API const char *kp_kind_name(kp_kind kind);
KP_API uint32_t kp_kind_limit(void);

/* Regions */

KP_API kp_op *kp_region_owner(const kp_region *region);
KP_API kp_op *kp_region_first(const kp_region *region);
KP_API kp_op *kp_region_last(const kp_region *region);
KP_API uint32_t kp_region_argument_count(const kp_region *region);
KP_API kp_value *kp_region_argument(const kp_region *region, uint32_t index);
KP_API kp_value *kp_region_add_argument(kp_region *region, kp_type type);
KP_API void kp_region_remove_argument(kp_region *region, uint32_t index);

/* Visits each op under `region`, an op's regions before the op, and returns whether any visit
 * returned true. A visit may erase or move its op; ops that it adds beside it are not visited. */
typedef bool kp_visitor(kp_op *op, void *data);
KP_API bool kp_region_walk(kp_region *region, kp_visitor *visit, void *data);

/* Ops */

/* A broken promise gives any value, and has no other effect. */
#define KP_FLAG_NO_SIGNED_WRAP 0x1u
#define KP_FLAG_NO_UNSIGNED_WRAP 0x2u
#define KP_FLAG_IN_BOUNDS 0x4u
#define KP_FLAG_VOLATILE 0x8u
#define KP_FLAG_CONTRACT 0x10u
#define KP_FLAG_REASSOCIATE 0x20u
#define KP_FLAG_APPROXIMATE 0x40u
#define KP_FLAG_RECIPROCAL 0x80u

#define KP_EFFECT_READS 0x1u
#define KP_EFFECT_WRITES 0x2u
#define KP_EFFECT_BARRIER 0x4u    /* waits for the block */
#define KP_EFFECT_CONVERGENT 0x8u /* depends on which lanes of the warp run it */
#define KP_EFFECT_PINNED 0x10u    /* must not be merged, or run where it would not have run */

KP_API kp_kind kp_op_kind(const kp_op *op);
KP_API const char *kp_op_name(const kp_op *op);
KP_API bool kp_op_is(const kp_op *op, const char *name);
KP_API kp_ir *kp_op_ir(const kp_op *op);
KP_API kp_region *kp_op_parent(const kp_op *op);
KP_API kp_op *kp_op_next(const kp_op *op);
KP_API kp_op *kp_op_previous(const kp_op *op);
KP_API kp_location kp_op_location(const kp_op *op);
KP_API uint32_t kp_op_flags(const kp_op *op);
KP_API void kp_op_set_flags(kp_op *op, uint32_t flags);
/* The op's one number: a constant's bits, a predicate, a dimension, a scale, an alignment. */
KP_API uint64_t kp_op_immediate(const kp_op *op);
KP_API void kp_op_set_immediate(kp_op *op, uint64_t immediate);
/* The name that the op defines or refers to, or NULL. */
KP_API const char *kp_op_symbol(const kp_op *op);
KP_API void kp_op_set_symbol(kp_op *op, const char *symbol);
KP_API kp_attributes *kp_op_attributes(const kp_op *op);
/* KP_EFFECT_* of the op and all inside it. With none, it may run anywhere, or not at all. */
KP_API uint32_t kp_op_effects(const kp_op *op);

KP_API uint32_t kp_op_operand_count(const kp_op *op);
KP_API kp_value *kp_op_operand(const kp_op *op, uint32_t index);
KP_API void kp_op_set_operand(kp_op *op, uint32_t index, kp_value *value);
KP_API void kp_op_add_operand(kp_op *op, kp_value *value);
KP_API void kp_op_remove_operand(kp_op *op, uint32_t index);
KP_API uint32_t kp_op_result_count(const kp_op *op);
KP_API kp_value *kp_op_result(const kp_op *op, uint32_t index);
KP_API kp_value *kp_op_add_result(kp_op *op, kp_type type);
KP_API void kp_op_remove_result(kp_op *op, uint32_t index);
KP_API uint32_t kp_op_region_count(const kp_op *op);
KP_API kp_region *kp_op_region(const kp_op *op, uint32_t index);
KP_API kp_region *kp_op_add_region(kp_op *op);

/* Computes one lane of an arithmetic op, cast or address from the zero-extended bits of its
 * operands. False for any other op. Flags are ignored, and math functions are the host's. */
KP_API bool kp_op_evaluate(const kp_op *op, const uint64_t *operands, uint64_t *result);

/* Whether `inner` is `outer`, or lies in its regions at any depth. */
KP_API bool kp_op_contains(const kp_op *outer, const kp_op *inner);
/* Its results must have no uses left. */
KP_API void kp_op_erase(kp_op *op);
/* Gives the uses of the op's one result to `value`, and erases the op. */
KP_API void kp_op_replace(kp_op *op, kp_value *value);
/* Fails at the op's place in the source, or at that of the nearest enclosing op with one. */
KP_API kp_status kp_op_fail(const kp_op *op, kp_error **error, kp_status status, const char *format,
                            ...) KP_PRINTF(4, 5);

/* Functions. The parameters are the arguments of the one region, which is empty in a declaration.
 * The result types are those of the op's own results, which nothing uses. */

KP_API bool kp_op_is_kernel(const kp_op *op);
/* An entry point that runs on the host, and launches kernels or computes with tensors. */
KP_API bool kp_op_is_program(const kp_op *op);
/* The block shape that the kernel is fixed to. False, with zeros, if it is known only at launch. */
KP_API bool kp_kernel_fixed_block(const kp_op *kernel, uint32_t block[3]);

/* Values */

KP_API kp_type kp_value_type(const kp_value *value);
KP_API void kp_value_set_type(kp_value *value, kp_type type);
/* Unique in the module, and small enough to index an array. */
KP_API uint32_t kp_value_id(const kp_value *value);
/* NULL for a region's argument. */
KP_API kp_op *kp_value_op(const kp_value *value);
/* The region that defines it. */
KP_API kp_region *kp_value_region(const kp_value *value);
/* Its position among its op's results or its region's arguments. */
KP_API uint32_t kp_value_index(const kp_value *value);
/* Only those of a function's parameters are printed. */
KP_API kp_attributes *kp_value_attributes(const kp_value *value);
/* The bits of an integer or float constant, or of the broadcast of one. */
KP_API bool kp_value_as_uint(const kp_value *value, uint64_t *bits);
KP_API bool kp_value_as_int(const kp_value *value, int64_t *number);
KP_API void kp_value_replace_uses(kp_value *value, kp_value *replacement);

KP_API kp_use *kp_value_first_use(const kp_value *value);
KP_API kp_use *kp_use_next(const kp_use *use);
KP_API kp_op *kp_use_op(const kp_use *use);
KP_API uint32_t kp_use_index(const kp_use *use);

/* Named attributes, in the order of their names. */

#define KP_ATTRIBUTE_ABSENT 0u
#define KP_ATTRIBUTE_UNIT 1u
#define KP_ATTRIBUTE_INT 2u
#define KP_ATTRIBUTE_INTS 3u
#define KP_ATTRIBUTE_BYTES 4u

/* The name of attribute `index`, or NULL past the last. */
KP_API const char *kp_attribute_name(const kp_attributes *attributes, uint32_t index);
KP_API uint32_t kp_attribute_form(const kp_attributes *attributes, const char *name);
KP_API bool kp_attribute_has(const kp_attributes *attributes, const char *name);
KP_API int64_t kp_attribute_int(const kp_attributes *attributes, const char *name, int64_t absent);
/* Both give NULL if it is absent. Bytes are followed by a zero. The count may be NULL. */
KP_API const int64_t *kp_attribute_ints(const kp_attributes *attributes, const char *name,
                                        size_t *count);
KP_API const char *kp_attribute_bytes(const kp_attributes *attributes, const char *name,
                                      size_t *count);
KP_API void kp_attribute_set_unit(kp_attributes *attributes, const char *name);
KP_API void kp_attribute_set_int(kp_attributes *attributes, const char *name, int64_t number);
KP_API void kp_attribute_set_ints(kp_attributes *attributes, const char *name,
                                  const int64_t *numbers, size_t count);
KP_API void kp_attribute_set_bytes(kp_attributes *attributes, const char *name, const void *data,
                                   size_t count);
KP_API void kp_attribute_set_string(kp_attributes *attributes, const char *name,
                                    const char *string);
KP_API void kp_attribute_remove(kp_attributes *attributes, const char *name);
KP_API void kp_attributes_copy(kp_attributes *to, const kp_attributes *from);

#ifdef __cplusplus
}
#endif

#endif

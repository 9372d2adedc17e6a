/* Adds ops at a cursor. Nothing is folded or checked here: passes and the verifier do that. */
#ifndef KERNPIPE_BUILDER_H
#define KERNPIPE_BUILDER_H

#include <kernpipe/ir.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kp_builder kp_builder;

/* Predicates of arith.cmpi */
#define KP_EQ 0u
#define KP_NE 1u
#define KP_SLT 2u
#define KP_SLE 3u
#define KP_SGT 4u
#define KP_SGE 5u
#define KP_ULT 6u
#define KP_ULE 7u
#define KP_UGT 8u
#define KP_UGE 9u

/* Predicates of arith.cmpf: an ordered one is false for a NaN, an unordered one true. */
#define KP_FLOAT_FALSE 0u
#define KP_FLOAT_OEQ 1u
#define KP_FLOAT_OGT 2u
#define KP_FLOAT_OGE 3u
#define KP_FLOAT_OLT 4u
#define KP_FLOAT_OLE 5u
#define KP_FLOAT_ONE 6u
#define KP_FLOAT_ORD 7u
#define KP_FLOAT_UEQ 8u
#define KP_FLOAT_UGT 9u
#define KP_FLOAT_UGE 10u
#define KP_FLOAT_ULT 11u
#define KP_FLOAT_ULE 12u
#define KP_FLOAT_UNE 13u
#define KP_FLOAT_UNO 14u
#define KP_FLOAT_TRUE 15u

/* Operations of llvm.atomicrmw */
#define KP_ATOMIC_EXCHANGE 0u
#define KP_ATOMIC_ADD 1u
#define KP_ATOMIC_SUB 2u
#define KP_ATOMIC_AND 3u
#define KP_ATOMIC_OR 4u
#define KP_ATOMIC_XOR 5u
#define KP_ATOMIC_MAX 6u
#define KP_ATOMIC_MIN 7u
#define KP_ATOMIC_UMAX 8u
#define KP_ATOMIC_UMIN 9u
#define KP_ATOMIC_FADD 10u
#define KP_ATOMIC_FMAX 11u
#define KP_ATOMIC_FMIN 12u
#define KP_ATOMIC_INC_WRAP 13u
#define KP_ATOMIC_DEC_WRAP 14u

/* Scopes of kp.fence */
#define KP_SCOPE_BLOCK 0u
#define KP_SCOPE_DEVICE 1u

/* The module owns the builder. The cursor starts at the end of the module's body. */
KP_API kp_builder *kp_builder_create(kp_ir *ir);
/* These two also take over the op's location. */
KP_API void kp_builder_before(kp_builder *b, kp_op *op);
KP_API void kp_builder_after(kp_builder *b, kp_op *op);
KP_API void kp_builder_at_start(kp_builder *b, kp_region *region);
KP_API void kp_builder_at_end(kp_builder *b, kp_region *region);
KP_API void kp_builder_set_location(kp_builder *b, kp_location location);

/* Any op. Results and regions are added to it afterwards. */
KP_API kp_op *kp_build_op(kp_builder *b, kp_kind kind, uint32_t count, kp_value *const *operands);
/* An op with one result. */
KP_API kp_value *kp_build_value(kp_builder *b, kp_kind kind, kp_type type, uint64_t immediate,
                                uint32_t count, kp_value *const *operands);
/* Moves an op of this module to the cursor. */
KP_API void kp_build_move(kp_builder *b, kp_op *op);
/* Copies an op of any module with all inside it. `values` maps old values to new ones and gains
 * those that the op defines; an operand that it lacks is kept. */
KP_API kp_op *kp_build_clone(kp_builder *b, const kp_op *op, kp_map *values);

/* Constants. A vector type gives a broadcast. kp_build_int also takes a float's bits. */
KP_API kp_value *kp_build_int(kp_builder *b, kp_type type, uint64_t bits);
KP_API kp_value *kp_build_float(kp_builder *b, kp_type type, double number);
/* Zero, or a null pointer. */
KP_API kp_value *kp_build_zero(kp_builder *b, kp_type type);
KP_API kp_value *kp_build_undefined(kp_builder *b, kp_type type);

/* The result has the type of `x`. */
KP_API kp_value *kp_build_unary(kp_builder *b, kp_kind kind, kp_value *x);
KP_API kp_value *kp_build_binary(kp_builder *b, kp_kind kind, kp_value *x, kp_value *y);
/* The same, with a constant of x's type on the right. */
KP_API kp_value *kp_build_binary_int(kp_builder *b, kp_kind kind, kp_value *x, uint64_t y);
KP_API kp_value *kp_build_cast(kp_builder *b, kp_kind kind, kp_value *x, kp_type type);
/* Extends, truncates or returns an integer. */
KP_API kp_value *kp_build_resize(kp_builder *b, kp_value *x, kp_type type, bool is_signed);
/* arith.cmpi or arith.cmpf, by the operands' type. */
KP_API kp_value *kp_build_compare(kp_builder *b, uint32_t predicate, kp_value *x, kp_value *y);
KP_API kp_value *kp_build_compare_int(kp_builder *b, uint32_t predicate, kp_value *x, uint64_t y);
KP_API kp_value *kp_build_not(kp_builder *b, kp_value *x);
KP_API kp_value *kp_build_select(kp_builder *b, kp_value *condition, kp_value *yes, kp_value *no);

/* pointer + index * scale, where the index is a signed i32 or i64. */
KP_API kp_value *kp_build_address(kp_builder *b, kp_value *pointer, kp_value *index,
                                  uint64_t scale);
KP_API kp_value *kp_build_offset(kp_builder *b, kp_value *pointer, int64_t bytes);
/* An alignment of 0 is that of the element. */
KP_API kp_value *kp_build_load(kp_builder *b, kp_type type, kp_value *pointer, uint32_t alignment);
KP_API kp_op *kp_build_store(kp_builder *b, kp_value *value, kp_value *pointer, uint32_t alignment);
KP_API kp_value *kp_build_private(kp_builder *b, uint64_t size, uint32_t alignment);

/* The address of the aligned i32 or i64 around a pointer's byte, and in `shift`, of that type, the
 * bits that lie below the byte. */
KP_API kp_value *kp_build_word_address(kp_builder *b, kp_value *pointer, kp_type word,
                                       kp_value **shift);
/* The value that a KP_ATOMIC_* operation with operand `x` stores where it finds `old`. */
KP_API kp_value *kp_build_atomic_update(kp_builder *b, uint64_t operation, kp_value *old,
                                        kp_value *x);
/* Replaces an atomic by a loop around a compare-and-swap of the i32 or i64 that holds it. */
KP_API void kp_op_expand_atomic(kp_op *op, kp_type word);

KP_API kp_value *kp_build_broadcast(kp_builder *b, kp_value *x, uint32_t lanes);
KP_API kp_value *kp_build_extract(kp_builder *b, kp_value *vector, uint32_t lane);
/* Lane i of the result is lane `lanes[i]` of x followed by y. */
KP_API kp_value *kp_build_shuffle(kp_builder *b, kp_value *x, kp_value *y, uint32_t count,
                                  const int64_t *lanes);

/* These leave their regions empty, with the arguments that the operands imply. The caller ends
 * each region. An scf.if gets its results from kp_op_add_result; an scf.while gets them, and the
 * arguments of its second region, from kp_build_condition. */
KP_API kp_op *kp_build_if(kp_builder *b, kp_value *condition);
KP_API kp_op *kp_build_for(kp_builder *b, kp_value *lower, kp_value *upper, kp_value *step,
                           uint32_t count, kp_value *const *initial);
KP_API kp_op *kp_build_while(kp_builder *b, uint32_t count, kp_value *const *initial);
KP_API kp_op *kp_build_condition(kp_builder *b, kp_value *condition, uint32_t count,
                                 kp_value *const *forwarded);
KP_API kp_op *kp_build_yield(kp_builder *b, uint32_t count, kp_value *const *values);
/* An scf.if with no results and both regions ended. The cursor moves into the first; leave it
 * with kp_builder_after. */
KP_API kp_op *kp_build_when(kp_builder *b, kp_value *condition);

/* A function with an empty region and no parameters or results yet. */
KP_API kp_op *kp_build_function(kp_builder *b, const char *name);
KP_API kp_op *kp_build_call(kp_builder *b, const kp_op *function, uint32_t count,
                            kp_value *const *arguments);
KP_API kp_op *kp_build_return(kp_builder *b, uint32_t count, kp_value *const *values);
/* `data` is NULL for memory that starts zeroed, or undefined in shared space. */
KP_API kp_op *kp_build_global(kp_builder *b, const char *name, uint32_t space, uint64_t size,
                              uint32_t alignment, const void *data);
KP_API kp_value *kp_build_address_of(kp_builder *b, const kp_op *global);

#ifdef __cplusplus
}
#endif

#endif

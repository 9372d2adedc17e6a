/* What the core knows about each kind of op. The rows are in ops.def. */
#ifndef KP_OP_TABLE_H
#define KP_OP_TABLE_H

#include <kernpipe/builder.h>

enum {
#define OP(constant, ...) KP_OP_##constant,
#include "ir/ops.def"
#undef OP
    KP_OP_LIMIT
};

typedef enum kp_form {
    KP_FORM_GENERIC,
    KP_FORM_FUNCTION,
    KP_FORM_RETURN,
    KP_FORM_CALL,
    KP_FORM_GLOBAL,
    KP_FORM_IF,
    KP_FORM_FOR,
    KP_FORM_WHILE,
    KP_FORM_YIELD,
    KP_FORM_CONDITION,
    KP_FORM_BARE,
    KP_FORM_CONSTANT,
    KP_FORM_NULLARY,
    KP_FORM_INT_UNARY,
    KP_FORM_INT_BINARY,
    KP_FORM_INT_INTRINSIC,
    KP_FORM_INT_COMPARE,
    KP_FORM_SELECT,
    KP_FORM_FLOAT_UNARY,
    KP_FORM_FLOAT_BINARY,
    KP_FORM_FLOAT_TERNARY,
    KP_FORM_FLOAT_INTRINSIC,
    KP_FORM_FLOAT_COMPARE,
    KP_FORM_CAST,
    KP_FORM_ADDRESS,
    KP_FORM_LOAD,
    KP_FORM_STORE,
    KP_FORM_ATOMIC,
    KP_FORM_BROADCAST,
    KP_FORM_FROM_ELEMENTS,
    KP_FORM_EXTRACT,
    KP_FORM_INSERT,
    KP_FORM_REARRANGE,
} kp_form;

/* The low byte of an op's traits holds its KP_EFFECT_* bits. */
enum {
    KP_TRAIT_EFFECTS = 0xff,
    KP_TRAIT_BASE = 1 << 8, /* every backend accepts it on scalars */
    KP_TRAIT_TERMINATOR = 1 << 9,
    KP_TRAIT_LANEWISE = 1 << 10, /* on vectors it works lane by lane */
    KP_TRAIT_COMMUTES = 1 << 11,
    KP_TRAIT_COSTLY = 1 << 12,  /* not worth computing twice, or when it may not be needed */
    KP_TRAIT_VARYING = 1 << 13, /* threads may differ on it even with equal operands */
    KP_TRAIT_UNIFORM = 1 << 14, /* threads agree on it whatever the operands */
    KP_TRAIT_HINT = 1 << 15,    /* it expands to its operand */
    KP_TRAIT_VECTOR = 1 << 16,  /* it exists only on vectors */
    KP_TRAIT_WRAP_FLAGS = 1 << 17,
    KP_TRAIT_FLOAT_FLAGS = 1 << 18,
    KP_TRAIT_TENSOR = 1 << 27, /* a row of tensor/ops.def */
    KP_TRAIT_HOST = 1 << 24,   /* only a program may hold it */
};

/* See kp_op_evaluate. Bits past the width of the result are dropped afterwards. */
typedef uint64_t kp_evaluator(const kp_op *op, const uint64_t *x);

/* Builds simpler ops before `op`, and returns the value that replaces it. NULL means that it has
 * erased the op itself, or else that it has failed. See expand/expand.h. */
typedef struct kp_expansion kp_expansion;
typedef kp_value *kp_expander(kp_expansion *e, kp_op *op);

typedef struct kp_op_info {
    const char *name;
    kp_form form;
    uint32_t traits;
    const char *immediate; /* what the immediate is called in text; NULL if it is unused */
    /* A letter for each operand, a separator, and a letter for each result:
     *   b i1   w i32   l i64   k i32 or i64   h i32 or f32   i j integer   f g float
     *   n u integer or float   p q pointer   s shared, c constant, o private pointer
     *   m any but i1   a any
     * A letter stands for one type throughout. Capitals are vectors of it, all of one length; in a
     * lanewise op or a hint all may be. After ~ the length is free, and a small letter may be a
     * vector. The separator is : or, where it compares the two sides' widths, < = or >. */
    const char *signature;
    kp_evaluator *evaluate;
    double (*libm)(double); /* for kp_evaluate_libm */
    kp_expander *expand;
} kp_op_info;

extern const kp_op_info kp_op_table[KP_OP_LIMIT];

#endif

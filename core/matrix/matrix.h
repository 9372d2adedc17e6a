/* What the rest of the core needs of matrices. */
#ifndef KP_MATRIX_H
#define KP_MATRIX_H

#include "ir/ir.h"

#include <kernpipe/matrix.h>

enum { KP_LONGEST_MATRIX = 64 * 64 / KP_WARP_SIZE };

/* A load's or store's pointer and stride come before any elements. */
enum { KP_MATRIX_PLACE = 2 };

void kp_matrix_print(kp_type type, kp_text *out);
/* Reads "!kp.matrix<16x16xf16, a>", and gives 0 for any other text. */
kp_type kp_matrix_named(const char *text);
void kp_fragment_set_type(kp_op *op, kp_type tile);
bool kp_verify_matrix_op(const kp_op *op, kp_error **error);
/* The target's shapes, ended by NULL. */
const kp_matrix_shape *const *kp_target_shapes(const kp_target *target);

static inline bool kp_is_fragment_op(const kp_op *op)
{
    return op->kind >= KP_OP_FRAGMENT_LOAD && op->kind <= KP_OP_FRAGMENT_MUL_ADD;
}

static inline bool kp_is_matrix_op(const kp_op *op)
{
    return op->kind >= KP_OP_MATRIX_LOAD && op->kind <= KP_OP_MATRIX_FROM_ELEMENTS;
}

#endif

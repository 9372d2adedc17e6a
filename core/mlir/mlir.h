/* The parser's way into the import of MLIR's dialects, which docs/mlir.md describes.
 *
 * An imported op is parsed as a foreign op in the shape of MLIR's generic form, whichever form the
 * text has. When parsing ends, the module is translated, and none of them is left. */
#ifndef KP_MLIR_H
#define KP_MLIR_H

#include "text/parser.h"

/* If an imported op's own syntax comes next, reads it. */
bool kp_mlir_parse_custom(kp_parser *p, kp_op *op);
/* "[^a, ^b]", if it comes next. */
void kp_mlir_parse_successors(kp_parser *p, kp_op *op);
/* Moves the properties of an op in generic form, whose text began at `start`, to its fields. */
void kp_mlir_finish_generic(kp_parser *p, kp_op *op, const char *start);
/* A block that is not its region's first is an op at that region's end. Returns its own region. */
kp_region *kp_mlir_add_block(kp_region *region, kp_span label);
/* Whether it is an imported op with an unknown location, whose errors need its place in the text.
 */
bool kp_mlir_lacks_place(const kp_op *op);
/* Translates the module if it holds anything that the IR lacks. */
void kp_mlir_import(kp_parser *p);

/* A vector of any rank, or a scalar. */
typedef struct kp_mlir_shape {
    kp_type element;
    bool is_vector;
    uint32_t rank;
    uint32_t count;
    int64_t size[KP_MAX_RANK];
} kp_mlir_shape;

kp_mlir_shape kp_mlir_shape_of(kp_type type);
kp_type kp_mlir_shaped(kp_ir *ir, const kp_mlir_shape *shape);

#endif

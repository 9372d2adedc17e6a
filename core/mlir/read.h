/* The table of imported ops, and the reading of their own syntax. */
#ifndef KP_MLIR_READ_H
#define KP_MLIR_READ_H

#include "mlir/mlir.h"

#include <string.h>

/* The rows of the tables leave out the fields that they do not need. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

typedef struct mlir_importer mlir_importer;

typedef struct mlir_reader {
    kp_parser *p;
    kp_op *op;
    uint8_t *segments; /* a growing array: the segment of each operand */
    kp_span *names;    /* a growing array: the arguments of the next region */
    kp_type *types;
    int64_t *successors;
} mlir_reader;

/* A syntax is a list of parts with spaces between. N is the hexadecimal number of a segment of the
 * generic form's operands, and NAME is that of an attribute.
 *   %N an operand   *N any number   $tN their types   $pN "%x : type, ..."   $^N a successor
 *   $r a result's type   $R a list of them   $=N, $eN a result of N's type, or of its element's
 *   $i, $b an index or i1 result   $y `async` and the tokens of segment 0   $g a region
 *   $a attributes   $A those after `attributes`   $f flags   $T a type that is not needed
 *   $u:NAME a unit   $w:NAME a word   $n:NAME an integer   $q:NAME a string   $s:NAME a symbol
 *   $l:NAME a list of integers   $mN:NAME a list of integers and operands
 *   $M:NAME a map or set   $oN its operands   $xN:NAME expressions of operands, in brackets
 *   { ... } is read if its first part comes next. Anything else stands for itself. */
typedef struct mlir_op {
    const char *name;
    const char *syntax;
    void (*lower)(mlir_importer *m); /* NULL for a terminator */
    uint32_t variant;                /* for `lower` */
    void (*read)(mlir_reader *r);    /* what follows `syntax` */
} mlir_op;

/* Each ends with a row that has no name. */
extern const mlir_op mlir_affine_ops[], mlir_arith_ops[], mlir_flow_ops[], mlir_gpu_ops[],
    mlir_matrix_ops[], mlir_memref_ops[], mlir_reduce_ops[], mlir_symbol_ops[], mlir_transfer_ops[],
    mlir_vector_ops[], mlir_view_ops[], mlir_warp_ops[];

const mlir_op *mlir_find_op(const char *name, size_t length);
/* Whether any imported op is of the same dialect as this one. */
bool mlir_knows_dialect(const char *name);

static inline bool mlir_is(const kp_op *op, const char *name)
{
    return strcmp(op->kind == KP_OP_FOREIGN ? op->symbol : kp_kind_name(op->kind), name) == 0;
}

static inline bool mlir_is_block(const kp_op *op)
{
    return op->kind == KP_OP_FOREIGN && *op->symbol == '^' && op->region_count == 1;
}

void mlir_read(mlir_reader *r, const char *syntax);
void mlir_read_operand(mlir_reader *r, uint32_t segment);
/* Reads a name for the next argument of the next region. */
void mlir_read_argument(mlir_reader *r, kp_type type);
/* "(%a, %b)" of the type index. */
void mlir_read_counters(mlir_reader *r);
/* "(%a : type, ...)". Returns their number. */
uint32_t mlir_read_typed_arguments(mlir_reader *r);
/* "workgroup(...) private(...)", both optional. */
void mlir_read_attributions(mlir_reader *r);
/* The type of the last operand, or 0 after a failure. */
kp_type mlir_last_type(const mlir_reader *r);
/* Appends "[1, 2]" to a growing array. An inner list is followed by MLIR_GROUP_END. */
#define MLIR_GROUP_END (KP_DYNAMIC + 1)
void mlir_read_integers(kp_parser *p, int64_t **numbers);
/* Sets the attribute, and frees the growing array. */
void mlir_set_integers(kp_op *op, const char *name, int64_t *numbers);
/* "@a" or "@a::@b", as "a::b". Free it with kp_free. */
char *mlir_read_symbol(kp_parser *p);
void mlir_read_properties(kp_parser *p, kp_op *op, const char *start);
/* A parser for the text that a description holds. It reports nothing. Free its `aliases`. */
kp_parser mlir_text_parser(kp_ir *ir, const char *text);

/* A map or set is a program for a stack: the number of its inputs, then pairs of one of these and
 * a number. What is left on the stack are its results. */
enum {
    MLIR_NUMBER,
    MLIR_INPUT,
    MLIR_ADD,
    MLIR_SUBTRACT,
    MLIR_MULTIPLY,
    MLIR_FLOOR_DIVIDE,
    MLIR_CEIL_DIVIDE,
    MLIR_MODULO,
    MLIR_COMPARE, /* the number is the predicate */
};
/* These append to a growing array. The first reads a map or a set, or the alias of one. */
void mlir_read_map(kp_parser *p, int64_t **program);
/* An expression whose values become operands. */
void mlir_read_expression(mlir_reader *r, uint32_t segment, int64_t **program);
/* Such expressions with commas between. Returns their number. */
uint32_t mlir_read_expressions(mlir_reader *r, uint32_t segment, int64_t **program);

#endif

/* The parser's part for StableHLO and the dialects that come with it. */
#ifndef KP_STABLEHLO_PARSE_H
#define KP_STABLEHLO_PARSE_H

#include "stablehlo/info.h"
#include "text/parser.h"

/* If an op of these dialects comes next, in either form, reads it into the blank `op`. */
bool kp_parse_tensor_op(kp_parser *p, kp_op *op);
/* Passes over an sdy.mesh, if one comes next. */
bool kp_parse_mesh(kp_parser *p);
/* Replaces each tuple of a module that has been read by its elements. */
void kp_flatten_tuples(kp_parser *p);
/* After that, turns its tensors of 2-bit and 4-bit integers into those of bytes. */
void kp_widen_narrow_integers(kp_parser *p);

/* For the files that implement those. */

/* A field's value, in any of its spellings. */
void kp_parse_field(kp_parser *p, kp_op *op, const kp_field *field);
/* The same for the field of that name, which the op has. */
void kp_parse_field_named(kp_parser *p, kp_op *op, const char *name);
/* "key = value" */
void kp_parse_keyed_field(kp_parser *p, kp_op *op);
/* Reads the fields that the op's dictionaries have left unread, and completes it. */
void kp_parse_deferred_fields(kp_parser *p, kp_op *op);
void kp_parse_convolution_layouts(kp_parser *p, kp_op *op);
/* What follows the name of an op of the table in its custom form. */
void kp_parse_tensor_syntax(kp_parser *p, kp_op *op);
void kp_parse_generic_tensor_op(kp_parser *p, kp_op *op);
/* Reads what follows the name, if it is that of an op with sizes for operands. */
bool kp_parse_dynamic_op(kp_parser *p, kp_op *op, const char *start, const char *name);
/* Operands and keyed fields, with commas between. */
void kp_parse_tensor_operands(kp_parser *p, kp_op *op);

#endif

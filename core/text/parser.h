/* The parser's state, and the calls that its files share.
 *
 * Failure is sticky: the first error is kept, the cursor jumps to the end of the text, and later
 * calls match nothing. After any call the cursor is at the start of a token. */
#ifndef KP_PARSER_H
#define KP_PARSER_H

#include "text/syntax.h"

typedef struct kp_span {
    const char *start;
    size_t length;
} kp_span;

typedef struct kp_cursor {
    const char *at;
    const char *line_start;
    uint32_t line;
} kp_cursor;

/* What a name such as %x stands for: `count` neighbouring results, or one region argument. */
typedef struct kp_binding {
    kp_value *first; /* NULL out of scope */
    uint32_t count;
} kp_binding;

typedef struct kp_parser {
    const char *file;
    const char *text; /* followed by a zero byte */
    const char *end;
    kp_cursor cursor;
    kp_error **error;
    bool failed;
    kp_ir *ir;
    kp_arena *arena;
    kp_map *bindings;
    kp_binding **in_scope;    /* a growing array, innermost last */
    kp_map *aliases;          /* and resources; NULL until one is used */
    kp_op **public_functions; /* a growing array */
    kp_text *string;          /* the last one read */
    kp_text *name;            /* of the attribute being read */
    uint32_t depth;
    uint32_t type_depth;
    bool has_unread; /* attributes */
} kp_parser;

/* Tokens */

void kp_parse_fail(kp_parser *p, const char *at, const char *format, ...) KP_PRINTF(3, 4);
/* Fails with "expected `what`, found ...". */
void kp_parse_expected(kp_parser *p, const char *what);
/* Moves on by `length` bytes, and past any space and comments. */
void kp_parse_advance(kp_parser *p, size_t length);
/* A token is punctuation or a whole word. */
bool kp_parse_accept(kp_parser *p, const char *token);
void kp_parse_expect(kp_parser *p, const char *token);
/* The word at the cursor, which may be empty. It is not consumed. */
kp_span kp_parse_peek_word(const kp_parser *p);
/* A name that starts with `sigil`, such as %x or #loc3. */
kp_span kp_parse_name(kp_parser *p, char sigil);
uint64_t kp_parse_unsigned(kp_parser *p, uint64_t highest);
/* A decimal or hexadecimal integer that fits `bits` as signed or as unsigned, sign-extended. */
int64_t kp_parse_integer(kp_parser *p, uint32_t bits);
/* These leave the text in p->string. The last two refuse an empty one, and zero bytes. */
const char *kp_parse_string(kp_parser *p);
const char *kp_parse_word_or_string(kp_parser *p);
const char *kp_parse_symbol(kp_parser *p);

static inline char kp_parse_peek(const kp_parser *p)
{
    return *p->cursor.at;
}

/* Detours */

typedef struct kp_alias {
    const char *value;
    kp_location location; /* once it is known, for the alias of one */
    bool is_known;
} kp_alias;

/* The alias, with its sigil, or the resource of that name; or NULL. */
kp_alias *kp_parse_find_alias(kp_parser *p, kp_span name);
/* Reads on from another place, until kp_parse_return is given the result. */
kp_cursor kp_parse_jump(kp_parser *p, const char *to);
void kp_parse_return(kp_parser *p, kp_cursor back);
/* If an alias of a type or an attribute comes next, takes it and jumps to its value. */
bool kp_parse_enter_alias(kp_parser *p, kp_cursor *back);
/* These pass over a pair of brackets, or any attribute's value with its type. */
kp_span kp_parse_skip_brackets(kp_parser *p);
kp_span kp_parse_skip_value(kp_parser *p);
/* These pass over a definition such as `#map = ...`, or the `{-# ... #-}` that ends a file. */
void kp_parse_alias(kp_parser *p);
void kp_parse_resources(kp_parser *p);

/* Constants */

/* Elements in C order, with a byte for each i1. One alone stands for all. */
typedef struct kp_dense {
    kp_type type;
    char *data; /* free it with kp_free, also after a failure */
    size_t size;
} kp_dense;

/* The bits of one number. */
uint64_t kp_parse_literal(kp_parser *p, kp_type type);
/* `dense<...>` or `dense_resource<...>`, followed by ": type" if `type` is 0. */
void kp_parse_dense(kp_parser *p, kp_type type, kp_dense *dense);
/* The same with its type, which may also be a tensor of narrow integers: those take a byte each. */
void kp_parse_tensor_value(kp_parser *p, kp_dense *dense);
uint64_t kp_dense_element(const kp_dense *dense, kp_type element, uint64_t index);

/* Types, attributes and locations */

/* An attribute of a form that the IR lacks keeps its place in the text. Code that knows its meaning
 * can come back to read it; when parsing ends, those that are left are dropped. */
#define KP_ATTRIBUTE_UNREAD 100u
void kp_parse_defer(kp_parser *p, kp_attributes *attributes, const char *name);
/* If the attribute is such a one, jumps to its value. */
bool kp_parse_revisit(kp_parser *p, const kp_attributes *attributes, const char *name,
                      kp_cursor *back);
void kp_drop_unread(kp_attributes *attributes);

kp_type kp_parse_type(kp_parser *p);
/* The bits of an integer type of 2 or 4, which is parsed as a foreign one; else 0. */
uint32_t kp_narrow_width(kp_type type, bool *is_unsigned);
/* The size of a getelementptr's element type. */
uint64_t kp_parse_scale(kp_parser *p);
/* Numbers with commas between, as the attribute `name`. Returns their count. */
size_t kp_parse_numbers(kp_parser *p, kp_attributes *attributes, const char *name);
/* "<a, b>" after `overflow` or `fastmath`. */
uint32_t kp_parse_flags(kp_parser *p, uint32_t allowed);
/* A dictionary, if one comes next. Entries that stand for fields of `op`, if given, set those. */
void kp_parse_attributes(kp_parser *p, kp_attributes *attributes, kp_op *op);
/* A loc(...), if one comes next. */
bool kp_parse_location(kp_parser *p, kp_location *location);

/* Ops */

/* "{ ... }". `names` is NULL, or has a name for each argument that the region has already. */
void kp_parse_region(kp_parser *p, kp_region *region, const kp_span *names);
/* Reads a value's name, and adds it to the op's operands. */
void kp_parse_operand(kp_parser *p, kp_op *op);
/* Reads a type, which must be that of the operand. */
void kp_parse_operand_type(kp_parser *p, const kp_op *op, uint32_t index);
/* What follows "->". */
void kp_parse_result_types(kp_parser *p, kp_op *op);
/* Reads text that follows a pattern of syntax.h. */
void kp_parse_pattern(kp_parser *p, kp_op *op, const char *pattern);
/* What follows the operands and successors in generic form: properties, regions, attributes, type.
 */
void kp_parse_generic_rest(kp_parser *p, kp_op *op);

#endif

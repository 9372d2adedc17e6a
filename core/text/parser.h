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
    kp_binding **in_scope; /* a growing array, innermost last */
    kp_map *aliases;       /* of locations; NULL until one is used */
    kp_text *string;       /* the last one read */
    kp_text *name;         /* of the attribute being read */
    uint32_t depth;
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

/* Types, attributes and locations */

kp_type kp_parse_type(kp_parser *p);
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
/* A definition such as `#loc1 = loc(...)`. */
void kp_parse_alias(kp_parser *p);

/* Ops */

/* Reads a value's name, and adds it to the op's operands. */
void kp_parse_operand(kp_parser *p, kp_op *op);
/* Reads a type, which must be that of the operand. */
void kp_parse_operand_type(kp_parser *p, const kp_op *op, uint32_t index);
/* What follows "->". */
void kp_parse_result_types(kp_parser *p, kp_op *op);
/* Reads text that follows a pattern of syntax.h. */
void kp_parse_pattern(kp_parser *p, kp_op *op, const char *pattern);

#endif

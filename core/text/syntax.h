/* What the printer and the parser both know about the text. */
#ifndef KP_SYNTAX_H
#define KP_SYNTAX_H

#include "ir/ir.h"

/* What follows the name of an op of this form; NULL if it is generic or has regions. Text stands
 * for itself, and $ starts a part:
 *   $o the next operand   $* the rest   $v the rest with their types, if any   $x an index
 *   $0 $1 $2 an operand's type   $r the result's type   $F a function type   $m a mask's type
 *   $a attributes   $f flags   $V `volatile`   $I `inbounds`   $s the symbol
 *   $w the immediate as a word   $c as a constant   $e as an element type   $k a shuffle's mask
 *   $i the element and the vector of an insert */
const char *kp_form_pattern(kp_form form);

typedef struct kp_words {
    const char *const *words;
    uint32_t count;
} kp_words;
/* The spellings of a predicate or an atomic operation; none for other ops. */
kp_words kp_immediate_words(kp_kind kind);

/* MLIR's word for each KP_FLAG_* bit. Where an op's syntax has no place for a flag, it is a unit
 * attribute: that word after "kp.". */
#define KP_FLAG_COUNT 8
extern const char *const kp_flag_words[KP_FLAG_COUNT];
#define KP_WRAP_FLAGS (KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP)
#define KP_FLOAT_FLAGS \
    (KP_FLAG_CONTRACT | KP_FLAG_REASSOCIATE | KP_FLAG_APPROXIMATE | KP_FLAG_RECIPROCAL)
uint32_t kp_flags_in_syntax(kp_kind kind);
/* The flag that an attribute of this name stands for, or 0. */
uint32_t kp_flag_of_attribute(const char *name);

/* The attributes that hold an op's immediate and its symbol. The second is NULL if it has none. */
const char *kp_immediate_attribute(kp_kind kind);
const char *kp_symbol_attribute(kp_kind kind);
/* Whether the name stands for one of the op's fields in text. */
bool kp_attribute_is_reserved(kp_kind kind, const char *name);

/* MLIR allows neither scf.yield nor func.call in an op that it does not know. */
#define KP_GENERIC_YIELD "kp.yield"
#define KP_GENERIC_CALL "kp.call"

static inline bool kp_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool kp_starts_word(char c)
{
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static inline bool kp_continues_word(char c)
{
    return kp_starts_word(c) || kp_is_digit(c) || c == '.' || c == '$';
}

/* The name of an integer or float type, or NULL. */
const char *kp_scalar_name(kp_type type);
kp_type kp_scalar_named(const char *name, size_t length);

/* Our own text says which functions are programs. In others' it is the public ones: all of them
 * where there are tensors, and otherwise "main". */
typedef enum kp_implied_programs {
    KP_IMPLIES_NONE,
    KP_IMPLIES_MAIN,
    KP_IMPLIES_ALL
} kp_implied_programs;
kp_implied_programs kp_programs_implied_in(const kp_ir *ir);
bool kp_is_implied_program(kp_implied_programs implied, const kp_op *function);

/* Floats in text. Neither depends on the locale or the rounding mode. */
void kp_float_print(kp_type type, uint64_t bits, kp_text *out);
uint64_t kp_float_read(kp_type type, const char *decimal, const char **end);

#endif

/* Atomics as a loop around a compare-and-swap of the word that holds them. */
#include "expand/formula.h"

static kp_value *wrap_around(kp_builder *b, bool increments, kp_value *old, kp_value *limit)
{
    kp_value *zero = kp_build_zero(b, old->type);
    kp_value *stepped = WITH_INT(ADD, old, increments ? 1 : -1);

    if (increments)
        return SELECT(IS(old, UGE, limit), zero, stepped);
    kp_value *is_zero = IS(old, EQ, zero);
    return SELECT(BINARY(OR, is_zero, IS(old, UGT, limit)), limit, stepped);
}

static kp_value *to_integer(kp_builder *b, kp_value *x)
{
    if (kp_type_is_pointer(x->type))
        return CAST(POINTER_TO_INT, x, KP_I64);
    return kp_type_is_float(x->type) ? bits_of(b, x) : x;
}

static kp_value *from_integer(kp_builder *b, kp_value *x, kp_type type)
{
    if (kp_type_is_pointer(type))
        return CAST(INT_TO_POINTER, x, type);
    return kp_type_is_float(type) ? CAST(BITCAST, x, type) : x;
}

kp_value *kp_build_atomic_update(kp_builder *b, uint64_t operation, kp_value *old, kp_value *x)
{
    static const kp_kind kinds[] = {
        [KP_ATOMIC_ADD] = KP_OP_ADD,   [KP_ATOMIC_SUB] = KP_OP_SUB,   [KP_ATOMIC_AND] = KP_OP_AND,
        [KP_ATOMIC_OR] = KP_OP_OR,     [KP_ATOMIC_XOR] = KP_OP_XOR,   [KP_ATOMIC_MAX] = KP_OP_SMAX,
        [KP_ATOMIC_MIN] = KP_OP_SMIN,  [KP_ATOMIC_UMAX] = KP_OP_UMAX, [KP_ATOMIC_UMIN] = KP_OP_UMIN,
        [KP_ATOMIC_FADD] = KP_OP_FADD, [KP_ATOMIC_FMAX] = KP_OP_FMAX, [KP_ATOMIC_FMIN] = KP_OP_FMIN,
    };

    if (operation == KP_ATOMIC_EXCHANGE)
        return x;
    if (operation >= KP_COUNT_OF(kinds))
        return wrap_around(b, operation == KP_ATOMIC_INC_WRAP, old, x);
    return kp_build_binary(b, kinds[operation], old, x);
}

/* The bits that the op stores where it finds the bits `old`. */
static kp_value *updated(kp_builder *b, const kp_op *op, kp_value *old)
{
    kp_value *x = kp_operand(op, 1);

    if (op->kind == KP_OP_COMPARE_EXCHANGE) {
        kp_value *matches = IS(old, EQ, to_integer(b, x));
        return SELECT(matches, to_integer(b, kp_operand(op, 2)), old);
    }
    return to_integer(b,
                      kp_build_atomic_update(b, op->immediate, from_integer(b, old, x->type), x));
}

/* `shift` is NULL where the value is the whole word. */
static kp_value *piece_of(kp_builder *b, kp_value *word, kp_value *shift, kp_type piece)
{
    return shift ? CAST(TRUNCATE, BINARY(USHR, word, shift), piece) : word;
}

kp_value *kp_build_word_address(kp_builder *b, kp_value *pointer, kp_type word, kp_value **shift)
{
    kp_value *low = CAST(TRUNCATE, to_integer(b, pointer), KP_I32);
    kp_value *byte = WITH_INT(AND, low, kp_type_bytes(word) - 1);

    pointer = kp_build_address(b, pointer, BINARY(SUB, kp_build_zero(b, KP_I32), byte), 1);
    *shift = kp_build_resize(b, WITH_INT(SHL, byte, 3), word, false);
    return pointer;
}

static kp_value *build_swap_loop(kp_builder *b, kp_op *op, kp_type word)
{
    kp_type type = op->results[0]->type;
    kp_type piece = kp_type_int(kp_type_bits(type));
    kp_value *pointer = kp_operand(op, 0);
    kp_value *shift = NULL;

    if (piece != word)
        pointer = kp_build_word_address(b, pointer, word, &shift);
    /* Only a first guess, so it need not be atomic. */
    kp_value *guess = kp_build_load(b, word, pointer, 0);
    kp_op *loop = kp_build_while(b, 1, &guess);

    kp_builder_at_end(b, loop->regions[0]);
    kp_value *expected = loop->regions[0]->arguments[0];
    kp_value *old = piece_of(b, expected, shift, piece);
    kp_value *desired = updated(b, op, old);
    if (shift) {
        kp_value *flipped = CAST(ZEXT, BINARY(XOR, old, desired), word);
        desired = BINARY(XOR, expected, BINARY(SHL, flipped, shift));
    }
    kp_value *found =
        kp_build_value(b, KP_OP_COMPARE_EXCHANGE, word, 0, KP_VALUES(pointer, expected, desired));
    kp_build_condition(b, IS(found, NE, expected), 1, &found);
    kp_builder_at_end(b, loop->regions[1]);
    kp_build_yield(b, 1, loop->regions[1]->arguments);

    kp_builder_before(b, op);
    return from_integer(b, piece_of(b, loop->results[0], shift, piece), type);
}

kp_value *kp_expand_atomic(kp_expansion *e, kp_op *op)
{
    return build_swap_loop(e->b, op, kp_type_bits(op->results[0]->type) == 64 ? KP_I64 : KP_I32);
}

void kp_op_expand_atomic(kp_op *op, kp_type word)
{
    kp_builder b = kp_before(op);
    kp_op_replace(op, build_swap_loop(&b, op, word));
}

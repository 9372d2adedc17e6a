/* Reads affine maps, sets and expressions into programs for a stack. */
#include "mlir/read.h"

typedef struct expression_reader {
    kp_parser *p;
    int64_t **program;
    kp_span *inputs;       /* a growing array */
    mlir_reader *operands; /* or NULL, where the inputs have names */
    uint32_t segment;
    uint32_t depth;
} expression_reader;

static void emit(const expression_reader *e, int64_t code, int64_t number)
{
    KP_PUSH(*e->program, code);
    KP_PUSH(*e->program, number);
}

static void read_input(expression_reader *e)
{
    kp_span word = kp_parse_peek_word(e->p);

    if (e->operands) {
        emit(e, MLIR_INPUT, (*e->program)[0]++);
        mlir_read_operand(e->operands, e->segment);
        return;
    }
    for (size_t i = 0; i < kp_array_count(e->inputs); i++) {
        if (e->inputs[i].length != word.length ||
            memcmp(e->inputs[i].start, word.start, word.length) != 0)
            continue;
        emit(e, MLIR_INPUT, (int64_t)i);
        kp_parse_advance(e->p, word.length);
        return;
    }
    kp_parse_expected(e->p, "a dimension, a symbol or a number");
}

static void read_sum(expression_reader *e);

static void read_factor(expression_reader *e)
{
    kp_parser *p = e->p;

    if (e->depth++ == KP_MAX_NESTING)
        kp_parse_fail(p, p->cursor.at, "this expression is nested more than %d deep",
                      KP_MAX_NESTING);
    if (e->operands)
        kp_parse_accept(p, "symbol");
    if (kp_parse_accept(p, "(")) {
        read_sum(e);
        kp_parse_expect(p, ")");
    } else if (kp_parse_accept(p, "-")) {
        emit(e, MLIR_NUMBER, 0);
        read_factor(e);
        emit(e, MLIR_SUBTRACT, 0);
    } else if (kp_is_digit(kp_parse_peek(p))) {
        emit(e, MLIR_NUMBER, kp_parse_integer(p, 64));
    } else {
        read_input(e);
    }
    e->depth--;
}

static void read_product(expression_reader *e)
{
    read_factor(e);
    for (;;) {
        int code = kp_parse_accept(e->p, "*")          ? MLIR_MULTIPLY
                   : kp_parse_accept(e->p, "floordiv") ? MLIR_FLOOR_DIVIDE
                   : kp_parse_accept(e->p, "ceildiv")  ? MLIR_CEIL_DIVIDE
                   : kp_parse_accept(e->p, "mod")      ? MLIR_MODULO
                                                       : MLIR_NUMBER;
        if (code == MLIR_NUMBER)
            return;
        read_factor(e);
        emit(e, code, 0);
    }
}

static void read_sum(expression_reader *e)
{
    read_product(e);
    for (char sign; (sign = kp_parse_peek(e->p)) == '+' || sign == '-';) {
        kp_parse_advance(e->p, 1);
        read_product(e);
        emit(e, sign == '+' ? MLIR_ADD : MLIR_SUBTRACT, 0);
    }
}

static void read_relation(expression_reader *e)
{
    int predicate = kp_parse_accept(e->p, ">=")   ? KP_SGE
                    : kp_parse_accept(e->p, "<=") ? KP_SLE
                                                  : KP_EQ;

    if (predicate == KP_EQ)
        kp_parse_expect(e->p, "==");
    read_sum(e);
    emit(e, MLIR_COMPARE, predicate);
}

static void read_names(expression_reader *e, const char *closing)
{
    kp_parser *p = e->p;

    for (bool more = kp_parse_peek(p) != *closing; more; more = kp_parse_accept(p, ",")) {
        kp_span word = kp_parse_peek_word(p);
        if (!word.length)
            kp_parse_expected(p, "a name");
        KP_PUSH(e->inputs, word);
        kp_parse_advance(p, word.length);
    }
    kp_parse_expect(p, closing);
}

void mlir_read_map(kp_parser *p, int64_t **program)
{
    expression_reader e = {.p = p, .program = program};
    kp_cursor back;
    bool is_alias = kp_parse_enter_alias(p, &back);
    bool is_set = kp_parse_accept(p, "affine_set");
    bool is_wrapped = is_set || kp_parse_accept(p, "affine_map");

    if (is_wrapped)
        kp_parse_expect(p, "<");
    kp_parse_expect(p, "(");
    read_names(&e, ")");
    if (kp_parse_accept(p, "["))
        read_names(&e, "]");
    KP_PUSH(*program, (int64_t)kp_array_count(e.inputs));
    kp_parse_expect(p, is_set ? ":" : "->");
    kp_parse_expect(p, "(");
    for (bool more = kp_parse_peek(p) != ')'; more; more = kp_parse_accept(p, ",")) {
        read_sum(&e);
        if (is_set)
            read_relation(&e);
    }
    kp_parse_expect(p, ")");
    if (is_wrapped)
        kp_parse_expect(p, ">");
    if (is_alias)
        kp_parse_return(p, back);
    kp_array_free(e.inputs);
}

void mlir_read_expression(mlir_reader *r, uint32_t segment, int64_t **program)
{
    expression_reader e = {.p = r->p, .program = program, .operands = r, .segment = segment};

    if (!*program)
        KP_PUSH(*program, 0);
    read_sum(&e);
}

uint32_t mlir_read_expressions(mlir_reader *r, uint32_t segment, int64_t **program)
{
    uint32_t count = 0;

    if (!*program)
        KP_PUSH(*program, 0);
    for (bool more = kp_parse_peek(r->p) != ']'; more; more = kp_parse_accept(r->p, ","), count++)
        mlir_read_expression(r, segment, program);
    return count;
}

/* Builds arithmetic, loops and branches for the translation. */
#include "ir/evaluate.h"
#include "mlir/import.h"

enum { DEEPEST_NEST = 32 };

kp_value *mlir_index(mlir_importer *m, int64_t number)
{
    return kp_build_int(&m->b, KP_I64, (uint64_t)number);
}

static bool is_number(const kp_value *x, uint64_t number)
{
    uint64_t bits;
    return kp_value_as_uint(x, &bits) && bits == number;
}

static kp_value *folded(mlir_importer *m, kp_value *value)
{
    kp_op *op = value->op;
    uint64_t operands[2];
    uint64_t result;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!kp_type_is_int(kp_operand(op, i)->type) ||
            !kp_value_as_uint(kp_operand(op, i), &operands[i]))
            return value;
    }
    if (!kp_op_evaluate(op, operands, &result))
        return value;
    kp_op_erase(op);
    return kp_build_int(&m->b, value->type, result);
}

kp_value *mlir_binary(mlir_importer *m, kp_kind kind, kp_value *x, kp_value *y)
{
    mlir_need(m, x->type == y->type, "operands of one type");
    mlir_need(m, kp_type_is_int(x->type) || kp_type_is_float(x->type), "numbers");
    return folded(m, kp_build_binary(&m->b, kind, x, y));
}

kp_value *mlir_binary_int(mlir_importer *m, kp_kind kind, kp_value *x, int64_t y)
{
    mlir_need(m, kp_type_is_int(x->type), "integers");
    return mlir_binary(m, kind, x, kp_build_int(&m->b, x->type, (uint64_t)y));
}

static kp_value *without_wrap(kp_value *value)
{
    if (value->op->kind != KP_OP_CONSTANT)
        value->op->flags |= KP_FLAG_NO_SIGNED_WRAP;
    return value;
}

kp_value *mlir_add(mlir_importer *m, kp_value *x, kp_value *y)
{
    if (x->type == y->type && (is_number(x, 0) || is_number(y, 0)))
        return is_number(x, 0) ? y : x;
    return without_wrap(mlir_binary(m, KP_OP_ADD, x, y));
}

kp_value *mlir_multiply(mlir_importer *m, kp_value *x, kp_value *y)
{
    if (x->type == y->type && (is_number(x, 1) || is_number(y, 1)))
        return is_number(x, 1) ? y : x;
    return without_wrap(mlir_binary(m, KP_OP_MUL, x, y));
}

kp_value *mlir_compare(mlir_importer *m, uint32_t predicate, kp_value *x, kp_value *y)
{
    mlir_need(m, x->type == y->type, "operands of one type");
    return folded(m, kp_build_compare(&m->b, predicate, x, y));
}

kp_value *mlir_compare_int(mlir_importer *m, uint32_t predicate, kp_value *x, int64_t y)
{
    mlir_need(m, kp_type_is_int(x->type), "integers");
    return mlir_compare(m, predicate, x, kp_build_int(&m->b, x->type, (uint64_t)y));
}

kp_value *mlir_select(mlir_importer *m, kp_value *condition, kp_value *yes, kp_value *no)
{
    uint64_t is_true;

    mlir_need(m, condition->type == KP_I1 && yes->type == no->type, "an i1 and two of one type");
    if (kp_value_as_uint(condition, &is_true))
        return is_true ? yes : no;
    return kp_build_select(&m->b, condition, yes, no);
}

kp_value *mlir_convert(mlir_importer *m, kp_value *x, kp_type type, bool is_signed)
{
    if (x->type == type)
        return x;
    if (kp_type_is_pointer(x->type) && kp_type_is_pointer(type)) {
        if (kp_type_space(type) && kp_type_space(x->type))
            x = mlir_convert(m, x, kp_type_pointer(KP_SPACE_GENERIC), false);
        return kp_build_cast(&m->b, KP_OP_SPACE_CAST, x, type);
    }
    if (kp_type_is_int(x->type) && kp_type_is_int(type))
        return folded(m, kp_build_resize(&m->b, x, type, is_signed));
    mlir_need(m, kp_type_is_float(x->type) && kp_type_is_float(type), "types of one kind");
    return kp_build_cast(
        &m->b, kp_type_bits(x->type) < kp_type_bits(type) ? KP_OP_FEXT : KP_OP_FTRUNCATE, x, type);
}

kp_value *mlir_bitcast(mlir_importer *m, kp_value *x, kp_type type)
{
    mlir_need(m, type != 0, "numbers");
    return x->type == type ? x : kp_build_cast(&m->b, KP_OP_BITCAST, x, type);
}

kp_value *mlir_divide_rounding(mlir_importer *m, kp_value *x, kp_value *y, bool rounds_up)
{
    kp_value *quotient = mlir_binary(m, KP_OP_SDIV, x, y);
    kp_value *remainder = mlir_binary(m, KP_OP_SREM, x, y);
    kp_value *signs = mlir_binary(m, KP_OP_XOR, x, y);
    kp_value *is_inexact = mlir_compare_int(m, KP_NE, remainder, 0);
    kp_value *is_wrong_way = mlir_compare_int(m, rounds_up ? KP_SGE : KP_SLT, signs, 0);
    kp_value *moved = mlir_binary_int(m, KP_OP_ADD, quotient, rounds_up ? 1 : -1);

    return mlir_select(m, mlir_binary(m, KP_OP_AND, is_inexact, is_wrong_way), moved, quotient);
}

kp_value *mlir_modulo(mlir_importer *m, kp_value *x, kp_value *y)
{
    kp_value *remainder = mlir_binary(m, KP_OP_SREM, x, y);
    kp_value *is_negative = mlir_compare_int(m, KP_SLT, remainder, 0);

    return mlir_select(m, is_negative, mlir_binary(m, KP_OP_ADD, remainder, y), remainder);
}

kp_value *mlir_pick(mlir_importer *m, mlir_values list, kp_value *index)
{
    int64_t known;

    mlir_need(m, list.count, "something to choose from");
    if (kp_value_as_int(index, &known))
        return list.at[(uint64_t)known < list.count ? known : 0];

    kp_value *picked = list.at[0];
    for (uint32_t i = 1; i < list.count; i++)
        picked = mlir_select(m, mlir_compare_int(m, KP_EQ, index, i), list.at[i], picked);
    return picked;
}

/* The first rows are in the order of MLIR's atomic kinds. */
enum { ATOMIC_KINDS = 16 };
static const struct combination {
    const char *word;
    kp_kind on_integers;
    kp_kind on_floats;
} combinations[] = {
    {"addf", 0, KP_OP_FADD},    {"addi", KP_OP_ADD, 0},          {"andi", KP_OP_AND, 0},
    {"assign", 0, 0},           {"maximumf", 0, KP_OP_FMAXIMUM}, {"maxnumf", 0, KP_OP_FMAX},
    {"maxs", KP_OP_SMAX, 0},    {"maxu", KP_OP_UMAX, 0},         {"minimumf", 0, KP_OP_FMINIMUM},
    {"minnumf", 0, KP_OP_FMIN}, {"mins", KP_OP_SMIN, 0},         {"minu", KP_OP_UMIN, 0},
    {"mulf", 0, KP_OP_FMUL},    {"muli", KP_OP_MUL, 0},          {"ori", KP_OP_OR, 0},
    {"xori", KP_OP_XOR, 0},     {"add", KP_OP_ADD, KP_OP_FADD},  {"mul", KP_OP_MUL, KP_OP_FMUL},
    {"minsi", KP_OP_SMIN, 0},   {"minui", KP_OP_UMIN, 0},        {"maxsi", KP_OP_SMAX, 0},
    {"maxui", KP_OP_UMAX, 0},   {"and", KP_OP_AND, 0},           {"or", KP_OP_OR, 0},
    {"xor", KP_OP_XOR, 0},
};

const char *mlir_atomic_word(mlir_importer *m, int64_t kind)
{
    mlir_need(m, (uint64_t)kind < ATOMIC_KINDS, "a known kind");
    return combinations[kind].word;
}

int64_t mlir_read_atomic_kind(kp_parser *p)
{
    const char *start = p->cursor.at;
    const char *word = kp_parse_word_or_string(p);

    for (int64_t kind = 0; kind < ATOMIC_KINDS; kind++) {
        if (strcmp(combinations[kind].word, word) == 0)
            return kind;
    }
    kp_parse_fail(p, start, "unknown kind '%s'", word);
    return 0;
}

static kp_kind combining_kind(mlir_importer *m, const char *word, kp_type type)
{
    for (size_t i = 0; i < KP_COUNT_OF(combinations); i++) {
        const struct combination *row = &combinations[i];
        kp_kind kind = kp_type_is_float(type) ? row->on_floats : row->on_integers;
        if (kind && strcmp(row->word, word) == 0 && kp_scalar_name(type))
            return kind;
    }
    mlir_fail(m, "cannot combine values of this type by '%s'", word);
}

kp_value *mlir_combine(mlir_importer *m, const char *word, kp_value *x, kp_value *y)
{
    return mlir_binary(m, combining_kind(m, word, x->type), x, y);
}

kp_value *mlir_neutral(mlir_importer *m, const char *word, kp_type type)
{
    kp_kind kind = combining_kind(m, word, type);

    /* MLIR starts a sum from +0. */
    return kp_build_int(&m->b, type, kind == KP_OP_FADD ? 0 : kp_identity_of(kind, type));
}

mlir_values mlir_arguments(const kp_region *region)
{
    return (mlir_values){region->arguments, region->argument_count};
}

kp_op *mlir_begin_for(mlir_importer *m, kp_value *lower, kp_value *upper, kp_value *step,
                      mlir_values initial)
{
    kp_op *loop = kp_build_for(&m->b, lower, upper, step, initial.count, initial.at);

    m->b = kp_at_end(loop->regions[0]);
    return loop;
}

kp_op *mlir_begin_if(mlir_importer *m, kp_value *condition)
{
    kp_op *branch = kp_build_if(&m->b, condition);

    m->b = kp_at_end(branch->regions[0]);
    return branch;
}

void mlir_else(mlir_importer *m, kp_op *op, mlir_values yielded)
{
    kp_build_yield(&m->b, yielded.count, yielded.at);
    for (uint32_t i = 0; i < yielded.count; i++)
        kp_op_add_result(op, yielded.at[i]->type);
    m->b = kp_at_end(op->regions[1]);
}

mlir_values mlir_end(mlir_importer *m, kp_op *op, mlir_values yielded)
{
    if (op->kind == KP_OP_IF && m->b.region == op->regions[0])
        mlir_else(m, op, MLIR_NONE);
    kp_build_yield(&m->b, yielded.count, yielded.at);
    m->b = kp_after(op);
    return (mlir_values){op->results, op->result_count};
}

mlir_nest mlir_begin_nest(mlir_importer *m, mlir_values lower, mlir_values upper, mlir_values steps,
                          mlir_values initial)
{
    mlir_nest nest = {.carried = initial};

    mlir_need(m, upper.count <= DEEPEST_NEST, "at most 32 dimensions");
    mlir_need(m, lower.count == steps.count && (!lower.count || lower.count == upper.count),
              "as many bounds as steps");
    for (uint32_t i = 0; i < upper.count; i++) {
        kp_value *first = lower.count ? lower.at[i] : mlir_index(m, 0);
        kp_value *step = lower.count ? steps.at[i] : mlir_index(m, 1);
        mlir_begin_for(m, first, upper.at[i], step, nest.carried);
        mlir_push(m, &nest.counters, m->b.region->arguments[0]);
        nest.carried = mlir_tail(m, mlir_arguments(m->b.region), 1);
    }
    return nest;
}

mlir_values mlir_end_nest(mlir_importer *m, const mlir_nest *nest, mlir_values yielded)
{
    for (uint32_t i = 0; i < nest->counters.count; i++)
        yielded = mlir_end(m, m->b.region->owner, yielded);
    return yielded;
}

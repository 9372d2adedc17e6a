/* Integer ops on indices. Sums and multiples keep the low bits right whatever wraps. Division,
 * comparison and extension need the number itself, and so a proof that it has not wrapped. */
#include "raise/analysis.h"

#include "ir/evaluate.h"

#include <math.h>

/* This leaves room to scale an index to bytes, and to add some. */
#define LARGEST 0x1p52
enum { MOST_CASES = 16 };

static double magnitude(const kp_term *index)
{
    return fmax(fabs((double)index->low), fabs((double)index->high));
}

kp_term *kp_exact(kp_algebra *a, kp_term *term, kp_type type, bool is_signed)
{
    uint32_t bits = kp_type_bits(type);

    if (term->type)
        return NULL;
    if (bits == 64)
        return is_signed || kp_stays_within(a, term, 0, INT64_MAX) ? term : NULL;

    int64_t period = INT64_C(1) << bits;
    int64_t low = is_signed ? -period / 2 : 0;
    if (kp_stays_within(a, term, low, low + period - 1))
        return term;
    term = kp_offset(a, term, -kp_floor_divide(term->low - low, period) * period);
    return term->high < low + period ? term : NULL;
}

static kp_term *multiply(kp_algebra *a, kp_term *x, kp_term *y)
{
    if (magnitude(x) * magnitude(y) > LARGEST)
        return NULL;
    if (kp_is_number(y))
        return kp_scale(a, x, y->number);
    return kp_is_number(x) ? kp_scale(a, y, x->number) : NULL;
}

/* For a mask whose ones are neighbours. */
static kp_term *mask_bits(kp_algebra *a, kp_term *x, const kp_term *mask)
{
    uint64_t lowest = (uint64_t)mask->number & -(uint64_t)mask->number;
    uint64_t past = (uint64_t)mask->number + lowest;

    if (!kp_is_number(mask) || !lowest || past & (past - 1) || magnitude(mask) > LARGEST)
        return NULL;
    return kp_add(a, past ? kp_remainder(a, x, (int64_t)past) : x, -1,
                  kp_remainder(a, x, (int64_t)lowest));
}

static kp_term *bitwise(kp_algebra *a, kp_kind kind, kp_term *x, kp_term *y)
{
    kp_term *common = mask_bits(a, x, y);

    if (!common || kind == KP_OP_AND)
        return common;
    return kp_add(a, kp_add(a, x, 1, y), kind == KP_OP_OR ? -1 : -2, common);
}

static kp_term *compare(kp_algebra *a, uint32_t predicate, kp_term *const *x, kp_type type)
{
    uint32_t outcomes = kp_predicate_outcomes(KP_OP_COMPARE, predicate) & ~KP_OUTCOME_UNORDERED;
    bool is_signed = predicate < KP_ULT;
    kp_term *left = kp_exact(a, x[0], type, is_signed);
    kp_term *right = kp_exact(a, x[1], type, is_signed);
    kp_term *guard = a->yes;

    if (outcomes & KP_OUTCOME_GREATER) {
        kp_term *inverse = compare(a, kp_predicate_inverse(KP_OP_COMPARE, predicate), x, type);
        return inverse ? kp_not(a, inverse) : NULL;
    }
    /* As in (unsigned)i < n, where a negative i counts as large. */
    if (!left && right && right == kp_exact(a, x[1], type, true)) {
        left = kp_exact(a, x[0], type, true);
        guard = left ? kp_nonnegative(a, left) : NULL;
    }
    if (!left || !right)
        return NULL;
    if (outcomes == KP_OUTCOME_EQUAL)
        return kp_equal(a, left, right);
    return kp_both(a, guard, kp_below(a, left, kp_offset(a, right, outcomes != KP_OUTCOME_LESS)));
}

static kp_term *exact_op(kp_algebra *a, kp_kind kind, kp_term *const *operands, kp_type type)
{
    bool is_signed = kind == KP_OP_SDIV || kind == KP_OP_SREM || kind == KP_OP_SSHR ||
                     kind == KP_OP_SMIN || kind == KP_OP_SMAX;
    kp_term *x = kp_exact(a, operands[0], type, is_signed);
    kp_term *y = kp_exact(a, operands[1], type, is_signed);

    if (!x || !y)
        return NULL;
    if (kind == KP_OP_SMIN || kind == KP_OP_UMIN)
        return kp_least(a, x, y);
    if (kind == KP_OP_SMAX || kind == KP_OP_UMAX)
        return kp_most(a, x, y);
    if (!kp_is_number(y) || y->number <= 0)
        return NULL;
    if (kind == KP_OP_SSHR || kind == KP_OP_USHR)
        return y->number < 50 ? kp_quotient(a, x, INT64_C(1) << y->number) : NULL;
    if (!kp_stays_within(a, x, 0, INT64_MAX))
        return NULL;
    if (kind == KP_OP_SDIV || kind == KP_OP_UDIV)
        return kp_quotient(a, x, y->number);
    return kp_remainder(a, x, y->number);
}

kp_term *kp_integer_op(kp_algebra *a, const kp_op *op, kp_term *const *x)
{
    kp_type type = kp_operand(op, 0)->type;

    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (x[i]->type || magnitude(x[i]) > LARGEST)
            return NULL;
    }
    switch (op->kind) {
    case KP_OP_ADD:
    case KP_OP_SUB:
        return kp_add(a, x[0], op->kind == KP_OP_ADD ? 1 : -1, x[1]);
    case KP_OP_MUL:
        return multiply(a, x[0], x[1]);
    case KP_OP_SHL:
        if (!kp_is_number(x[1]) || x[1]->number < 0 || x[1]->number >= 50)
            return NULL;
        return multiply(a, x[0], kp_number(a, INT64_C(1) << x[1]->number));
    case KP_OP_AND:
    case KP_OP_OR:
    case KP_OP_XOR:
        return bitwise(a, op->kind, x[0], x[1]);
    case KP_OP_TRUNCATE:
        if (op->results[0]->type != KP_I1)
            return x[0];
        return kp_below(a, kp_number(a, 0), kp_remainder(a, x[0], 2));
    case KP_OP_SEXT:
    case KP_OP_ZEXT:
        return kp_exact(a, x[0], type, op->kind == KP_OP_SEXT);
    case KP_OP_COMPARE:
        return compare(a, (uint32_t)op->immediate, x, type);
    case KP_OP_SDIV:
    case KP_OP_UDIV:
    case KP_OP_SREM:
    case KP_OP_UREM:
    case KP_OP_SSHR:
    case KP_OP_USHR:
    case KP_OP_SMIN:
    case KP_OP_SMAX:
    case KP_OP_UMIN:
    case KP_OP_UMAX:
        return exact_op(a, op->kind, x, type);
    default:
        return NULL;
    }
}

kp_term *kp_compare_as_float(kp_algebra *a, uint64_t predicate, kp_term *x, const kp_term *y)
{
    bool is_signed = kp_term_is(x, KP_OP_SIGNED_TO_FLOAT);

    if ((!is_signed && !kp_term_is(x, KP_OP_UNSIGNED_TO_FLOAT)) || kp_type_bits(x->type) < 32 ||
        y->form != KP_TERM_CONSTANT || (predicate != KP_FLOAT_OLT && predicate != KP_FLOAT_OLE))
        return NULL;

    kp_term *whole = x->operands.at[0];
    kp_term *index = kp_exact(a, kp_slot_of(a, whole).term, whole->type, is_signed);
    double bound = kp_float_from_bits(y->type, (uint64_t)y->number);
    if (!index || magnitude(index) > 0x1p24 || !(fabs(bound) < LARGEST))
        return NULL;
    return kp_below(
        a, index,
        kp_number(a, (int64_t)(predicate == KP_FLOAT_OLT ? ceil(bound) : floor(bound) + 1)));
}

/* For a number that is 0 or 1, the condition that it is 1; or NULL. */
static kp_term *as_condition(kp_algebra *a, const kp_term *term)
{
    if (kp_is_number(term) && (term->number == 0 || term->number == 1))
        return term->number ? a->yes : a->no;
    return kp_term_is(term, KP_OP_ZEXT) && term->operands.at[0]->type == KP_I1
               ? term->operands.at[0]
               : NULL;
}

static kp_term *join_flags(kp_algebra *a, const kp_op *op, kp_term *const *x)
{
    kp_term *left = as_condition(a, x[0]);
    kp_term *right = as_condition(a, x[1]);

    if (!left || !right)
        return NULL;
    return kp_apply(a, KP_OP_ZEXT, 0, 0, op->results[0]->type,
                    KP_TERMS(kp_apply(a, op->kind, 0, 0, KP_I1, KP_TERMS(left, right))));
}

/* Whether conditions alone choose it from constants. */
static bool is_flag(const kp_term *term, int *room)
{
    kp_term **x = term->operands.at;

    if (kp_term_is(term, KP_OP_SELECT))
        return --*room > 0 && is_flag(x[1], room) && is_flag(x[2], room);
    return term->form == KP_TERM_CONSTANT || (kp_term_is(term, KP_OP_ZEXT) && x[0]->type == KP_I1);
}

static kp_term *test_each_case(kp_algebra *a, const kp_op *op, kp_term *flag, kp_term *other)
{
    kp_term **x = flag->operands.at;

    if (flag->form == KP_TERM_CONSTANT)
        return kp_apply(a, op->kind, op->immediate, 0, KP_I1,
                        (kp_terms){(kp_term *[]){flag, other}, op->operand_count});

    bool is_select = kp_term_is(flag, KP_OP_SELECT);
    return kp_select(
        a, x[0], test_each_case(a, op, is_select ? x[1] : kp_constant(a, flag->type, 1), other),
        test_each_case(a, op, is_select ? x[2] : kp_constant(a, flag->type, 0), other));
}

kp_term *kp_flag_op(kp_algebra *a, const kp_op *op, kp_term *const *x)
{
    bool is_compare = op->kind == KP_OP_COMPARE && kp_is_number(x[1]);
    int room = MOST_CASES;

    if (op->kind == KP_OP_AND || op->kind == KP_OP_OR)
        return join_flags(a, op, x);
    if ((!is_compare && op->kind != KP_OP_TRUNCATE) || op->results[0]->type != KP_I1 ||
        !is_flag(x[0], &room))
        return NULL;
    return test_each_case(a, op, x[0], is_compare ? kp_typed(a, x[1], x[0]->type) : NULL);
}

static bool holds_where(kp_algebra *a, kp_term *condition, kp_term *small, kp_term *large)
{
    kp_term *context = kp_assume(a, condition);
    bool holds = kp_stays_within(a, kp_add(a, large, -1, small), 0, INT64_MAX);

    a->context = context;
    return holds;
}

static kp_term *extreme_of_data(kp_algebra *a, const kp_term *test, kp_term *yes, kp_term *no)
{
    if (!kp_term_is(test, KP_OP_COMPARE) || test->number < KP_SLT)
        return NULL;

    kp_term **x = test->operands.at;
    bool is_less = kp_predicate_outcomes(KP_OP_COMPARE, (uint32_t)test->number) & KP_OUTCOME_LESS;
    if ((x[0] != yes || x[1] != no) && (x[0] != no || x[1] != yes))
        return NULL;
    if (is_less == (x[0] == yes))
        return kp_combine(a, test->number < KP_ULT ? KP_OP_SMIN : KP_OP_UMIN, yes, no);
    return kp_combine(a, test->number < KP_ULT ? KP_OP_SMAX : KP_OP_UMAX, yes, no);
}

kp_term *kp_integer_choice(kp_algebra *a, kp_term *condition, kp_term *yes, kp_term *no,
                           kp_type type)
{
    if (yes->type || no->type || condition->form != KP_TERM_NONNEGATIVE)
        return extreme_of_data(a, condition, kp_typed(a, yes, type), kp_typed(a, no, type));
    if (magnitude(yes) > LARGEST || magnitude(no) > LARGEST)
        return NULL;
    if (holds_where(a, condition, yes, no) && holds_where(a, kp_not(a, condition), no, yes))
        return kp_least(a, yes, no);
    if (holds_where(a, condition, no, yes) && holds_where(a, kp_not(a, condition), yes, no))
        return kp_most(a, yes, no);

    /* As in i < n ? i : i - n. The quotient is 0 where the condition holds, and otherwise -1. */
    kp_term *way = kp_add(a, yes, -1, no);
    kp_term *tested = condition->operands.at[0];
    if (!kp_is_number(way) || kp_is_number(yes) || !kp_is_affine(tested))
        return NULL;
    return kp_add(
        a, yes, way->number,
        kp_quotient(a, tested, -tested->low > tested->high ? -tested->low : tested->high + 1));
}

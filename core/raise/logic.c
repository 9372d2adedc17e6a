/* Conditions, as conjunctions of inequalities and of whatever else a kernel tests. */
#include "raise/term.h"

/* Takes no notice of the context. */
static kp_term *inequality(kp_algebra *a, kp_term *index)
{
    kp_sum sum = kp_sum_of(index);
    int64_t common = 0;

    if (index->low >= 0 || index->high < 0)
        return index->low >= 0 ? a->yes : a->no;
    for (uint32_t i = 0; i < sum.count; i++)
        common = kp_common_divisor(common, sum.factors[i]);
    for (uint32_t i = 0; common && i < sum.count; i++)
        sum.factors[i] /= common;
    sum.constant = kp_floor_divide(sum.constant, common ? common : 1);
    return kp_intern(a, (kp_term){KP_TERM_NONNEGATIVE, .type = KP_I1,
                                  .operands = KP_TERMS(kp_sum_term(a, &sum))});
}

kp_term *kp_nonnegative(kp_algebra *a, kp_term *index)
{
    int64_t low;
    int64_t high;

    if (index->low >= 0 || index->high < 0)
        return inequality(a, index);
    if (!kp_bounds(a, index, &low, &high) || high < 0)
        return a->no;
    return low >= 0 ? a->yes : inequality(a, index);
}

kp_term *kp_below(kp_algebra *a, kp_term *x, kp_term *y)
{
    return kp_nonnegative(a, kp_offset(a, kp_add(a, y, -1, x), -1));
}

kp_term *kp_equal(kp_algebra *a, kp_term *x, kp_term *y)
{
    return kp_both(a, kp_nonnegative(a, kp_add(a, x, -1, y)),
                   kp_nonnegative(a, kp_add(a, y, -1, x)));
}

kp_terms kp_conjuncts(kp_algebra *a, kp_term *condition)
{
    if (condition->form == KP_TERM_ALL)
        return condition->operands;
    return condition == a->yes ? (kp_terms){0}
                               : kp_terms_join(a, KP_TERMS(condition), (kp_terms){0});
}

kp_term *kp_all(kp_algebra *a, kp_terms conditions)
{
    kp_terms parts = {0};

    for (uint32_t i = 0; i < conditions.count; i++)
        parts = kp_terms_join(a, parts, kp_conjuncts(a, conditions.at[i]));
    for (uint32_t i = 0; i < parts.count; i++) {
        kp_term *part = parts.at[i];
        if (part == a->no ||
            (part->form == KP_TERM_NOT && kp_terms_have(parts, part->operands.at[0])))
            return a->no;
        for (uint32_t j = i; j && parts.at[j - 1]->id > part->id; j--) {
            parts.at[j] = parts.at[j - 1];
            parts.at[j - 1] = part;
        }
    }
    if (parts.count < 2)
        return parts.count ? parts.at[0] : a->yes;
    return kp_intern(a, (kp_term){KP_TERM_ALL, .type = KP_I1, .operands = parts});
}

kp_term *kp_both(kp_algebra *a, kp_term *x, kp_term *y)
{
    return kp_all(a, KP_TERMS(x, y));
}

kp_term *kp_not(kp_algebra *a, kp_term *x)
{
    if (x->form == KP_TERM_CONSTANT)
        return x == a->yes ? a->no : a->yes;
    if (x->form == KP_TERM_NOT)
        return x->operands.at[0];
    if (x->form == KP_TERM_NONNEGATIVE)
        return inequality(a, kp_add(a, kp_number(a, -1), -1, x->operands.at[0]));
    return kp_intern(a, (kp_term){KP_TERM_NOT, .type = KP_I1, .operands = KP_TERMS(x)});
}

kp_term *kp_either(kp_algebra *a, kp_term *x, kp_term *y)
{
    kp_terms left = kp_conjuncts(a, x);
    kp_terms right = kp_conjuncts(a, y);
    kp_terms only_left = kp_terms_without(a, left, right);
    kp_term *common = kp_all(a, kp_terms_without(a, left, only_left));

    x = kp_all(a, only_left);
    y = kp_all(a, kp_terms_without(a, right, left));
    if (x == kp_not(a, y))
        return common;
    return kp_both(a, common, kp_not(a, kp_both(a, kp_not(a, x), kp_not(a, y))));
}

kp_term *kp_apart_from(kp_algebra *a, kp_term *condition, kp_terms axes)
{
    kp_terms parts = kp_conjuncts(a, condition);
    kp_term *kept = a->yes;

    for (uint32_t i = 0; i < parts.count; i++) {
        if (!kp_terms_meet(parts.at[i]->axes, axes))
            kept = kp_both(a, kept, parts.at[i]);
    }
    return kept;
}

kp_term *kp_decide(kp_algebra *a, kp_term *condition)
{
    kp_term *context = a->context;
    kp_terms known = kp_conjuncts(a, context);

    if (condition->form == KP_TERM_CONSTANT || !kp_spend(a, 1))
        return condition;
    if (kp_terms_have(known, condition))
        return a->yes;
    if (kp_terms_have(known, kp_not(a, condition)))
        return a->no;
    if (condition->form == KP_TERM_NONNEGATIVE)
        return kp_nonnegative(a, condition->operands.at[0]);
    if (condition->form == KP_TERM_NOT)
        return kp_not(a, kp_decide(a, condition->operands.at[0]));
    if (condition->form != KP_TERM_ALL)
        return condition;

    kp_term *open = a->yes;
    for (uint32_t i = 0; i < condition->operands.count && open != a->no; i++) {
        open = kp_both(a, open, kp_decide(a, condition->operands.at[i]));
        a->context = kp_both(a, context, open);
    }
    a->context = context;
    return open;
}

kp_term *kp_assume(kp_algebra *a, kp_term *condition)
{
    kp_term *before = a->context;

    a->context = kp_both(a, before, condition);
    return before;
}

kp_term *kp_select(kp_algebra *a, kp_term *condition, kp_term *yes, kp_term *no)
{
    condition = kp_decide(a, condition);
    if (condition == a->yes || yes == no)
        return yes;
    if (condition == a->no || yes->form == KP_TERM_UNDEFINED)
        return no;
    if (no->form == KP_TERM_UNDEFINED)
        return yes;
    if (yes == a->yes || no == a->yes)
        return yes == a->yes ? kp_either(a, condition, no)
                             : kp_either(a, kp_not(a, condition), yes);
    if (yes->type == KP_I1)
        return kp_either(a, kp_both(a, condition, yes), kp_both(a, kp_not(a, condition), no));
    if (kp_term_is(yes, KP_OP_SELECT) && yes->operands.at[2] == no)
        return kp_select(a, kp_both(a, condition, yes->operands.at[0]), yes->operands.at[1], no);
    return kp_intern(a, (kp_term){KP_TERM_OP, .kind = KP_OP_SELECT, .type = yes->type,
                                  .operands = KP_TERMS(condition, yes, no)});
}

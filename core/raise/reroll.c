/* Finds the loop in what was unrolled by hand, or written as the parts of a vector. */
#include "raise/term.h"

enum { MOST_COMPARED_TERMS = 500, MOST_SUMMANDS = 64 };

typedef struct progression {
    kp_algebra *a;
    kp_term *axis;
    int64_t steps;
    int room;
} progression;

static kp_term *interpolate(progression *p, kp_term *first, kp_term *last)
{
    if (first == last || p->room-- <= 0)
        return first == last ? first : NULL;
    if (!first->type && !last->type) {
        kp_term *way = kp_add(p->a, last, -1, first);
        if (!kp_is_number(way) || way->number % p->steps)
            return NULL;
        return kp_add(p->a, first, way->number / p->steps, p->axis);
    }
    if (first->form != last->form || first->kind != last->kind || first->type != last->type ||
        first->flags != last->flags || first->number != last->number ||
        first->object != last->object || first->operands.count != last->operands.count)
        return NULL;

    kp_terms operands = {
        (kp_term **)kp_arena_allocate(p->a->arena, first->operands.count + 1, sizeof(kp_term *)),
        first->operands.count};
    for (uint32_t i = 0; i < operands.count; i++) {
        operands.at[i] = interpolate(p, first->operands.at[i], last->operands.at[i]);
        if (!operands.at[i])
            return NULL;
    }
    return kp_with_operands(p->a, first, operands);
}

kp_term *kp_interpolate(kp_algebra *a, kp_term *first, kp_term *last, kp_term *axis, int64_t steps)
{
    return interpolate(&(progression){a, axis, steps, MOST_COMPARED_TERMS}, first, last);
}

typedef struct summands {
    kp_term *at[MOST_SUMMANDS];
    int count;
} summands;

static int64_t first_offset(const kp_term *term)
{
    while (term->type && term->operands.count)
        term = term->operands.at[0];
    return term->form == KP_TERM_SUM ? term->number : 0;
}

/* Sorts them, as contraction changes their order. */
static bool list_summands(kp_term *sum, kp_kind add, summands *list, int depth)
{
    if (list->count == MOST_SUMMANDS || depth == MOST_SUMMANDS)
        return false;
    if (kp_term_is(sum, add))
        return list_summands(sum->operands.at[0], add, list, depth + 1) &&
               list_summands(sum->operands.at[1], add, list, depth + 1);

    int place = list->count++;
    for (; place && first_offset(list->at[place - 1]) > first_offset(sum); place--)
        list->at[place] = list->at[place - 1];
    list->at[place] = sum;
    return true;
}

kp_term *kp_reroll(kp_algebra *a, kp_kind add, kp_box box)
{
    summands list = {0};

    if (!list_summands(box.value, add, &list, 0) || list.count < 2)
        return NULL;

    kp_term *axis = kp_new_axis(a, list.count, 0);
    kp_term *each = kp_interpolate(a, list.at[0], list.at[1], axis, 1);
    for (int i = 2; each && i < list.count; i++) {
        if (kp_interpolate(a, list.at[0], list.at[i], axis, i) != each)
            return NULL;
    }
    if (!each)
        return NULL;

    kp_term *sum =
        kp_reduce(a, add, (kp_box){kp_terms_join(a, box.axes, axis->axes), box.mask, NULL, each});
    return sum->form == KP_TERM_REDUCE && kp_box_of(sum).axes.count <= box.axes.count ? sum : NULL;
}

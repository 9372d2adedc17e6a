/* Recovers the dimensions that a kernel's author had in mind. A block id and a thread id, or a tile
 * and a place in it, merge into one axis; guards become extents; a flat axis that is divided splits
 * into digits. */
#include "raise/term.h"

enum { MOST_CHANGES = 64 };

/* The tags of derived axes. A narrowed one has its start, which is not negative. */
enum { MERGED = -1, REVERSED = -2, HIGH_DIGIT = -3, LOW_DIGIT = -4 };

static void change_axes(kp_algebra *a, kp_box *box, kp_terms old, kp_terms indices, kp_terms added,
                        kp_term *guard)
{
    box->axes = kp_terms_without(a, box->axes, old);
    for (uint32_t i = 0; i < added.count; i++)
        box->axes = kp_terms_join(a, box->axes, added.at[i]->axes);
    box->mask = kp_decide(a, kp_both(a, kp_substitute(a, box->mask, old, indices), guard));

    kp_term *context = kp_assume(a, box->mask);
    if (box->index)
        box->index = kp_substitute(a, box->index, old, indices);
    box->value = kp_substitute(a, box->value, old, indices);
    a->context = context;
}

typedef struct collector {
    kp_terms axes;
    kp_map *seen;
    kp_term **indices; /* both are growing arrays */
    kp_term **quotients;
} collector;

static void collect(collector *c, kp_term *term, bool is_atom)
{
    if (!term || !kp_terms_meet(term->axes, c->axes))
        return;
    if (!term->type && !is_atom)
        KP_PUSH(c->indices, term);
    if (term->form == KP_TERM_AXIS || kp_map_get(c->seen, term))
        return;
    kp_map_set(c->seen, term, term);
    if (term->form == KP_TERM_QUOTIENT)
        KP_PUSH(c->quotients, term);
    for (uint32_t i = 0; i < term->operands.count; i++)
        collect(c, term->operands.at[i], term->form == KP_TERM_SUM);
}

/* Whether the indices have the two only as outer * extent + inner. */
static bool go_together(kp_term **indices, const kp_term *outer, const kp_term *inner)
{
    bool are_used = false;

    for (size_t i = 0; i < kp_array_count((void *)indices); i++) {
        int64_t factor = kp_factor_of(indices[i], inner);
        if (kp_factor_of(indices[i], outer) != (__int128)factor * inner->number)
            return false;
        are_used |= factor != 0;
    }
    return are_used && (__int128)outer->number * inner->number < KP_INDEX_LIMIT;
}

static bool merge(kp_algebra *a, kp_box *box, kp_term **indices)
{
    for (uint32_t i = 0; i < box->axes.count; i++) {
        for (uint32_t j = 0; j < box->axes.count; j++) {
            kp_term *outer = box->axes.at[i];
            kp_term *inner = box->axes.at[j];
            if (i == j || !go_together(indices, outer, inner))
                continue;
            int64_t extent = inner->number;
            kp_term *both =
                kp_derived_axis(a, KP_TERMS(outer, inner), MERGED, outer->number * extent);
            change_axes(a, box, KP_TERMS(outer, inner),
                        KP_TERMS(kp_quotient(a, both, extent), kp_remainder(a, both, extent)),
                        KP_TERMS(both), a->yes);
            return true;
        }
    }
    return false;
}

static bool narrow(kp_algebra *a, kp_box *box)
{
    for (uint32_t i = 0; i < box->axes.count; i++) {
        kp_term *axis = box->axes.at[i];
        int64_t low;
        int64_t high;
        if (!kp_terms_have(box->mask->axes, axis))
            continue;
        kp_term *context = kp_assume(a, box->mask);
        if (!kp_bounds(a, axis, &low, &high))
            box->mask = a->no;
        a->context = context;
        if (box->mask == a->no || high - low + 1 == axis->number)
            continue;
        kp_term *part = kp_derived_axis(a, KP_TERMS(axis), low, high - low + 1);
        change_axes(a, box, KP_TERMS(axis), KP_TERMS(kp_offset(a, part, low)), KP_TERMS(part),
                    a->yes);
        return true;
    }
    return false;
}

static bool split(kp_algebra *a, kp_box *box, const kp_term *quotient)
{
    for (uint32_t i = 0; i < box->axes.count; i++) {
        kp_term *axis = box->axes.at[i];
        int64_t factor = kp_factor_of(quotient->operands.at[0], axis);
        int64_t radix =
            factor > 0 && quotient->number % factor == 0 ? quotient->number / factor : 1;
        if (radix == 1 || radix >= axis->number)
            continue;
        kp_term *low = kp_derived_axis(a, KP_TERMS(axis), LOW_DIGIT, radix);
        kp_term *high =
            kp_derived_axis(a, KP_TERMS(axis, low), HIGH_DIGIT, (axis->number - 1) / radix + 1);
        kp_term *whole = kp_add(a, low, radix, high);
        change_axes(a, box, KP_TERMS(axis), KP_TERMS(whole), KP_TERMS(high, low),
                    kp_below(a, whole, kp_number(a, axis->number)));
        return true;
    }
    return false;
}

static bool reverse(kp_algebra *a, kp_box *box)
{
    for (uint32_t i = 0; box->index && i < box->axes.count; i++) {
        kp_term *axis = box->axes.at[i];
        if (kp_factor_of(box->index, axis) >= 0)
            continue;
        kp_term *back = kp_derived_axis(a, KP_TERMS(axis), REVERSED, axis->number);
        change_axes(a, box, KP_TERMS(axis), KP_TERMS(kp_add(a, kp_number(a, axis->high), -1, back)),
                    KP_TERMS(back), a->yes);
        return true;
    }
    return false;
}

/* With `for_index`, axes merge whatever that does to the value. */
static bool improve(kp_algebra *a, kp_box *box, bool for_index)
{
    collector c = {.axes = box->axes, .seen = kp_map_create()};

    collect(&c, box->index, false);
    collect(&c, box->mask, false);
    collect(&c, for_index ? NULL : box->value, false);
    bool changed = merge(a, box, c.indices) || narrow(a, box);
    for (size_t i = 0; !changed && !for_index && i < kp_array_count((void *)c.quotients); i++)
        changed = split(a, box, c.quotients[i]);
    kp_array_free((void *)c.indices);
    kp_array_free((void *)c.quotients);
    kp_map_free(c.seen);
    return changed || reverse(a, box);
}

void kp_box_simplify(kp_algebra *a, kp_box *box)
{
    for (int i = 0; i < MOST_CHANGES && !a->refusal && improve(a, box, false); i++)
        continue;
    for (int i = 0; i < MOST_CHANGES && !a->refusal && box->index && !kp_box_order(a, box); i++) {
        if (!improve(a, box, true))
            break;
    }
}

bool kp_box_order(kp_algebra *a, kp_box *box)
{
    kp_terms axes = kp_terms_join(a, box->axes, (kp_terms){0});
    kp_term *offset = box->index;
    int64_t span = 0;

    for (uint32_t i = 0; i < axes.count; i++) {
        kp_term *axis = axes.at[i];
        int64_t stride = kp_factor_of(box->index, axis);
        for (uint32_t j = i; j && kp_factor_of(box->index, axes.at[j - 1]) < stride; j--) {
            axes.at[j] = axes.at[j - 1];
            axes.at[j - 1] = axis;
        }
        offset = kp_add(a, offset, -stride, axis);
    }
    box->axes = axes;
    for (uint32_t i = axes.count; i-- > 0 && !a->refusal;) {
        int64_t stride = kp_factor_of(box->index, axes.at[i]);
        if (stride && stride <= span)
            return false;
        span += stride * axes.at[i]->high;
    }
    return !kp_terms_meet(offset->axes, axes);
}

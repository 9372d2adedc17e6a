/* Index arithmetic. A remainder is x - c * (x / c), so that digits cancel when they are summed. */
#include "raise/term.h"

kp_sum kp_sum_of(kp_term *term)
{
    if (term->form == KP_TERM_CONSTANT)
        return (kp_sum){.constant =
                            kp_sign_extend((uint64_t)term->number, kp_type_bits(term->type))};
    if (term->form != KP_TERM_SUM)
        return (kp_sum){0, 1, {term}, {1}};

    kp_sum sum = {.constant = term->number, .count = term->operands.count};
    for (uint32_t i = 0; i < sum.count; i++) {
        sum.atoms[i] = term->operands.at[i];
        sum.factors[i] = term->factors[i];
    }
    return sum;
}

kp_term *kp_sum_term(kp_algebra *a, const kp_sum *sum)
{
    kp_sum sorted = {0};

    for (uint32_t i = 0; i < sum->count; i++) {
        if (!sum->factors[i])
            continue;
        uint32_t place = sorted.count++;
        for (; place && sorted.atoms[place - 1]->id > sum->atoms[i]->id; place--) {
            sorted.atoms[place] = sorted.atoms[place - 1];
            sorted.factors[place] = sorted.factors[place - 1];
        }
        sorted.atoms[place] = sum->atoms[i];
        sorted.factors[place] = sum->factors[i];
    }
    if (sorted.count == 1 && sorted.factors[0] == 1 && !sum->constant && !sorted.atoms[0]->type)
        return sorted.atoms[0];
    return kp_intern(a, (kp_term){KP_TERM_SUM, .number = sum->constant,
                                  .operands = {sorted.atoms, sorted.count},
                                  .factors = sorted.factors});
}

int64_t kp_factor_of(kp_term *index, const kp_term *atom)
{
    for (uint32_t i = 0; index->form == KP_TERM_SUM && i < index->operands.count; i++) {
        if (index->operands.at[i] == atom)
            return index->factors[i];
    }
    return index == atom;
}

kp_term *kp_number(kp_algebra *a, int64_t number)
{
    return kp_sum_term(a, &(kp_sum){.constant = number});
}

static bool add_product(int64_t *to, int64_t x, int64_t y)
{
    __int128 sum = *to + (__int128)x * y;

    *to = (int64_t)sum;
    return sum >= -KP_INDEX_LIMIT && sum <= KP_INDEX_LIMIT;
}

kp_term *kp_add(kp_algebra *a, kp_term *x, int64_t factor, kp_term *y)
{
    kp_sum sum = kp_sum_of(x);
    kp_sum other = kp_sum_of(y);
    bool fits = add_product(&sum.constant, factor, other.constant);

    for (uint32_t i = 0; fits && i < other.count; i++) {
        uint32_t place = 0;
        while (place < sum.count && sum.atoms[place] != other.atoms[i])
            place++;
        fits = place < KP_MOST_ATOMS;
        if (fits && place == sum.count)
            sum.atoms[sum.count++] = other.atoms[i];
        fits = fits && add_product(&sum.factors[place], factor, other.factors[i]);
    }
    if (fits)
        return kp_sum_term(a, &sum);
    kp_refuse(a, "has an index that is too large or has too many parts");
    return kp_number(a, 0);
}

kp_term *kp_offset(kp_algebra *a, kp_term *x, int64_t number)
{
    return kp_add(a, x, number, kp_number(a, 1));
}

kp_term *kp_scale(kp_algebra *a, kp_term *x, int64_t factor)
{
    return kp_add(a, kp_number(a, 0), factor, x);
}

/* Which atoms to take whole multiples of. A quotient that is taken out no longer bounds the rest.
 */
typedef enum reach { ALL_ATOMS, AXES, NO_ATOMS } reach;

/* Returns q, where x is divisor * q + *rest. */
static kp_term *take_multiples(kp_algebra *a, kp_term *x, int64_t divisor, reach taken,
                               kp_term **rest)
{
    kp_sum whole = kp_sum_of(x);

    whole.constant = kp_floor_divide(whole.constant, divisor);
    for (uint32_t i = 0; i < whole.count; i++) {
        bool takes = taken == ALL_ATOMS || (taken == AXES && whole.atoms[i]->form == KP_TERM_AXIS);
        whole.factors[i] =
            takes && whole.factors[i] % divisor == 0 ? whole.factors[i] / divisor : 0;
    }
    kp_term *quotient = kp_sum_term(a, &whole);
    *rest = kp_add(a, x, -divisor, quotient);
    return quotient;
}

/* The quotient where it needs no division, or NULL. */
static kp_term *divide_plainly(kp_algebra *a, kp_term *x, int64_t divisor)
{
    for (reach taken = ALL_ATOMS; taken <= (kp_is_affine(x) ? ALL_ATOMS : NO_ATOMS); taken++) {
        kp_term *rest;
        kp_term *quotient = take_multiples(a, x, divisor, taken, &rest);
        int64_t low = rest->low;
        int64_t high = rest->high;
        if (kp_floor_divide(low, divisor) != kp_floor_divide(high, divisor) &&
            !kp_bounds(a, rest, &low, &high))
            return quotient;
        if (kp_floor_divide(low, divisor) == kp_floor_divide(high, divisor))
            return kp_offset(a, quotient, kp_floor_divide(low, divisor));
    }
    return NULL;
}

static kp_term *divide_rest(kp_algebra *a, kp_term *rest, int64_t divisor)
{
    kp_sum sum = kp_sum_of(rest);
    int64_t product;

    if (sum.count == 1 && sum.factors[0] == 1 && sum.atoms[0]->form == KP_TERM_QUOTIENT &&
        !__builtin_mul_overflow(sum.atoms[0]->number, divisor, &product)) {
        const kp_term *inner = sum.atoms[0];
        return kp_quotient(
            a, kp_add(a, inner->operands.at[0], inner->number, kp_number(a, sum.constant)),
            product);
    }
    /* So that the two halves of a double buffer have one form, however they are written. */
    if (divisor == 2 && sum.constant == 1) {
        rest = kp_offset(a, rest, -1);
        return kp_add(a, rest, -1, kp_quotient(a, rest, 2));
    }
    for (uint32_t i = 0; i < sum.count; i++) {
        int64_t common = kp_common_divisor(sum.factors[i], divisor);
        kp_term *part = common > 1 ? divide_plainly(a, rest, common) : NULL;
        if (part)
            return kp_quotient(a, part, divisor / common);
    }
    return kp_intern(a, (kp_term){KP_TERM_QUOTIENT, .number = divisor, .operands = KP_TERMS(rest)});
}

kp_term *kp_quotient(kp_algebra *a, kp_term *x, int64_t positive)
{
    kp_term *rest;
    kp_term *quotient = a->refusal ? x : divide_plainly(a, x, positive);

    if (quotient)
        return quotient;
    quotient = take_multiples(a, x, positive, ALL_ATOMS, &rest);
    return kp_add(a, quotient, 1, divide_rest(a, rest, positive));
}

kp_term *kp_remainder(kp_algebra *a, kp_term *x, int64_t positive)
{
    return kp_add(a, x, -positive, kp_quotient(a, x, positive));
}

kp_term *kp_vanishes(kp_algebra *a, kp_term *index)
{
    kp_sum sum = kp_sum_of(index);

    /* A remainder's stride shows only as what two factors have in common. */
    for (uint32_t i = 0; i < sum.count * sum.count && !a->refusal; i++) {
        int64_t radix = kp_common_divisor(sum.factors[i / sum.count], sum.factors[i % sum.count]);
        int64_t low;
        int64_t high;
        kp_term *rest;
        kp_term *whole = take_multiples(a, index, radix, ALL_ATOMS, &rest);
        if (kp_is_number(rest))
            continue;
        if (!kp_bounds(a, rest, &low, &high))
            return a->no;
        int64_t carry = kp_floor_divide(high, radix);
        if (carry * radix < low)
            return a->no;
        if ((carry - 1) * radix < low)
            return kp_both(a, kp_vanishes(a, kp_offset(a, rest, -carry * radix)),
                           kp_vanishes(a, kp_offset(a, whole, carry)));
    }
    return kp_equal(a, index, kp_number(a, 0));
}

kp_term *kp_least(kp_algebra *a, kp_term *x, kp_term *y)
{
    int64_t low;
    int64_t high;

    if (!kp_bounds(a, kp_add(a, x, -1, y), &low, &high) || high <= 0)
        return x;
    if (low >= 0)
        return y;
    return kp_intern(a, (kp_term){KP_TERM_LEAST, .operands = KP_TERMS(x, y)});
}

kp_term *kp_most(kp_algebra *a, kp_term *x, kp_term *y)
{
    return kp_scale(a, kp_least(a, kp_scale(a, x, -1), kp_scale(a, y, -1)), -1);
}

bool kp_is_affine(kp_term *index)
{
    kp_sum sum = kp_sum_of(index);

    for (uint32_t i = 0; i < sum.count; i++) {
        if (sum.atoms[i]->form != KP_TERM_AXIS)
            return false;
    }
    return true;
}

/* The algebra of positions. Most divisions vanish, as the ranges of a sum's terms show which of
 * them reach the quotient. */
#include "tensor/lower/index.h"

#include <stdlib.h>
#include <string.h>

kp_indices *kp_indices_create(void)
{
    kp_arena *arena = kp_arena_create();
    kp_indices *all = kp_arena_allocate(arena, 1, sizeof *all);

    *all = (kp_indices){arena, kp_map_create(), kp_map_create(), 0};
    return all;
}

void kp_indices_free(kp_indices *all)
{
    kp_map_free(all->sums);
    kp_map_free(all->atoms);
    kp_arena_free(all->arena);
}

int64_t kp_largest_divisor(int64_t x, int64_t most)
{
    int64_t divisor = x < most ? x : most;

    while (divisor > 1 && x % divisor)
        divisor--;
    return divisor > 1 ? divisor : 1;
}

/* A sum in the making. */
typedef struct sum {
    int64_t constant;
    kp_term *terms; /* a growing array */
} sum;

static void add_term(sum *s, const kp_atom *atom, int64_t factor)
{
    for (size_t i = 0; i < kp_array_count(s->terms); i++) {
        if (s->terms[i].atom == atom) {
            s->terms[i].factor += factor;
            return;
        }
    }
    KP_PUSH(s->terms, (kp_term){atom, factor});
}

static void add_index(sum *s, const kp_index *x, int64_t factor)
{
    s->constant += x->constant * factor;
    for (size_t i = 0; i < x->count; i++)
        add_term(s, x->terms[i].atom, x->terms[i].factor * factor);
}

static int compare_terms(const void *left, const void *right)
{
    size_t x = ((const kp_term *)left)->atom->number;
    size_t y = ((const kp_term *)right)->atom->number;
    return (x > y) - (x < y);
}

/* Takes over the sum. */
static const kp_index *intern(kp_indices *all, sum *s)
{
    kp_index *made = kp_allocate(1, sizeof *made + kp_array_count(s->terms) * sizeof(kp_term));

    made->constant = made->low = made->high = s->constant;
    for (size_t i = 0; i < kp_array_count(s->terms); i++) {
        kp_term term = s->terms[i];
        *(term.factor < 0 ? &made->low : &made->high) += term.factor * (term.atom->extent - 1);
        if (!term.factor)
            continue;
        made->terms[made->count++] = term;
        if (term.atom->source && term.atom->source->depth >= made->depth)
            made->depth = term.atom->source->depth + 1;
    }
    qsort(made->terms, made->count, sizeof(kp_term), compare_terms);

    size_t size = sizeof *made + made->count * sizeof(kp_term);
    kp_index *kept = kp_map_find(all->sums, made, size);
    if (!kept) {
        kept = memcpy(kp_arena_allocate(all->arena, 1, size), made, size);
        kp_map_insert(all->sums, made, size, kept);
    }
    kp_free(made);
    kp_array_free(s->terms);
    return kept;
}

const kp_index *kp_index_constant(kp_indices *all, int64_t number)
{
    return intern(all, &(sum){.constant = number});
}

static const kp_index *atom_alone(kp_indices *all, kp_atom model, const void *owner,
                                  const void *place, uint32_t number)
{
    uint64_t key[] = {(uintptr_t)model.source, (uint64_t)model.divisor, (uint64_t)model.extent,
                      (uintptr_t)owner,        (uintptr_t)place,        number};
    kp_atom *atom = kp_map_find(all->atoms, key, sizeof key);
    sum alone = {0};

    if (model.extent <= 1)
        return intern(all, &alone);
    if (!atom) {
        atom = kp_arena_allocate(all->arena, 1, sizeof *atom);
        *atom = model;
        atom->number = all->atom_count++;
        kp_map_insert(all->atoms, key, sizeof key, atom);
    }
    add_term(&alone, atom, 1);
    return intern(all, &alone);
}

const kp_index *kp_index_variable(kp_indices *all, const void *owner, const kp_index *place,
                                  uint32_t number, int64_t extent)
{
    return atom_alone(all, (kp_atom){.extent = extent}, owner, place, number);
}

const kp_index *kp_index_narrow(kp_indices *all, const kp_index *x, int64_t extent)
{
    if (x->low >= 0 && x->high < extent)
        return x;
    return atom_alone(all, (kp_atom){.source = x, .extent = extent}, NULL, NULL, 0);
}

/* source / divisor % modulus, where a modulus of 0 is none. */
static const kp_index *digit(kp_indices *all, const kp_index *source, int64_t divisor,
                             int64_t modulus)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): divisors are positive. */
    int64_t top = source->high / divisor + 1;
    bool wraps = modulus && modulus < top;

    if (divisor == 1 && !wraps)
        return source;
    return atom_alone(all, (kp_atom){source, divisor, wraps ? modulus : top, wraps, 0}, NULL, NULL,
                      0);
}

static bool are_neighbours(kp_term low, kp_term high)
{
    return low.factor && low.atom->wraps && low.atom->source == high.atom->source &&
           high.atom->divisor == low.atom->divisor * low.atom->extent &&
           high.factor == low.factor * low.atom->extent;
}

static bool join_two_digits(kp_indices *all, sum *s)
{
    size_t count = kp_array_count(s->terms);

    for (size_t i = 0; i < count * count; i++) {
        kp_term low = s->terms[i / count];
        kp_term high = s->terms[i % count];
        if (!are_neighbours(low, high))
            continue;
        int64_t modulus = high.atom->wraps ? low.atom->extent * high.atom->extent : 0;
        s->terms[i / count].factor = s->terms[i % count].factor = 0;
        add_index(s, digit(all, low.atom->source, low.atom->divisor, modulus), low.factor);
        return true;
    }
    return false;
}

const kp_index *kp_index_add(kp_indices *all, const kp_index *x, const kp_index *y, int64_t factor)
{
    sum s = {0};

    add_index(&s, x, 1);
    add_index(&s, y, factor);
    while (join_two_digits(all, &s))
        continue;
    return intern(all, &s);
}

const kp_index *kp_index_shift(kp_indices *all, const kp_index *x, int64_t by)
{
    sum s = {.constant = by};

    add_index(&s, x, 1);
    return intern(all, &s);
}

/* Takes out the whole multiples. The remainder starts below the divisor, but may pass it. */
static kp_division split(kp_indices *all, const kp_index *x, int64_t divisor)
{
    sum whole = {0};
    sum rest = {0};
    int64_t low = x->constant;

    for (size_t i = 0; i < x->count; i++) {
        kp_term term = x->terms[i];
        if (term.factor % divisor == 0) {
            add_term(&whole, term.atom, term.factor / divisor);
            continue;
        }
        add_term(&rest, term.atom, term.factor);
        low += term.factor < 0 ? term.factor * (term.atom->extent - 1) : 0;
    }
    whole.constant = low / divisor - (low % divisor < 0);
    rest.constant = x->constant - whole.constant * divisor;
    return (kp_division){intern(all, &whole), intern(all, &rest)};
}

static kp_division divide_rest(kp_indices *all, const kp_index *x, int64_t divisor)
{
    /* Terms that stay below a common factor of the others pass straight to the remainder. */
    for (size_t i = 0; i < x->count; i++) {
        int64_t common = kp_common_divisor(x->terms[i].factor, divisor);
        kp_division parts = split(all, x, common);
        if (common == 1 || parts.remainder->high >= common)
            continue;
        kp_division upper = kp_index_divide(all, parts.quotient, divisor / common);
        return (kp_division){upper.quotient,
                             kp_index_add(all, parts.remainder, upper.remainder, common)};
    }

    const kp_atom *atom = x->terms[0].atom;
    bool is_digit = x->count == 1 && !x->constant && x->terms[0].factor == 1 && atom->divisor;
    if (!is_digit || (atom->wraps && atom->extent % divisor))
        return (kp_division){digit(all, x, divisor, 0), digit(all, x, 1, divisor)};
    return (kp_division){
        digit(all, atom->source, atom->divisor * divisor, atom->wraps ? atom->extent / divisor : 0),
        digit(all, atom->source, atom->divisor, divisor)};
}

kp_division kp_index_divide(kp_indices *all, const kp_index *x, int64_t divisor)
{
    kp_division parts = split(all, x, divisor);

    if (parts.remainder->high < divisor)
        return parts;
    kp_division rest = divide_rest(all, parts.remainder, divisor);
    return (kp_division){kp_index_add(all, parts.quotient, rest.quotient, 1), rest.remainder};
}

static bool is_variable(const kp_atom *atom, const kp_index *variable)
{
    return variable->count && atom == variable->terms[0].atom;
}

static bool atom_uses(const kp_atom *atom, const kp_index *variable)
{
    return is_variable(atom, variable) || (atom->source && kp_index_uses(atom->source, variable));
}

bool kp_index_uses(const kp_index *x, const kp_index *variable)
{
    for (size_t i = 0; i < x->count; i++) {
        if (atom_uses(x->terms[i].atom, variable))
            return true;
    }
    return false;
}

const kp_index *kp_index_part(kp_indices *all, const kp_index *x, const kp_index *variable)
{
    sum part = {0};

    for (size_t i = 0; i < x->count; i++) {
        if (atom_uses(x->terms[i].atom, variable))
            add_term(&part, x->terms[i].atom, x->terms[i].factor);
    }
    return intern(all, &part);
}

int64_t kp_index_factor(const kp_index *x, const kp_index *variable)
{
    for (size_t i = 0; i < x->count; i++) {
        if (is_variable(x->terms[i].atom, variable))
            return x->terms[i].factor;
    }
    return 0;
}

int64_t kp_index_run(const kp_index *x, const kp_index *variable)
{
    int64_t longest = 0;

    for (size_t i = 0; i < x->count; i++) {
        const kp_atom *atom = x->terms[i].atom;
        int64_t run = is_variable(atom, variable) ? atom->extent : 0;
        if (llabs(x->terms[i].factor) != 1 || atom->divisor > 1)
            continue;
        if (atom->source)
            run = kp_index_run(atom->source, variable);
        run = run < atom->extent ? run : atom->extent;
        longest = run > longest ? run : longest;
    }
    return longest;
}

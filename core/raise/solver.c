/* Bounds an index under the inequalities of the context, by Fourier-Motzkin elimination with
 * integer rounding and exact elimination of equalities (Pugh, "The Omega Test", 1991, without its
 * splintering). Whatever does not fit is dropped, which only widens the bounds. */
#include "raise/term.h"

#include <stdlib.h>
#include <string.h>

/* Column 0 is the constant, and column 1 the index that is asked about. */
enum { CONSTANT, GOAL, FIRST_VARIABLE, COLUMNS = 48, MOST_ROWS = 400, MOST_STEPS = 400 };
enum { MOST_VALUES = 8, MOST_CASES = 32 };

/* The sum of its columns times the variables is not negative. */
typedef struct row {
    int64_t at[COLUMNS];
    uint64_t hash; /* linear in the variables' factors */
} row;

typedef struct system_of_rows {
    kp_algebra *a;
    kp_term *atoms[COLUMNS];
    uint32_t columns;
    row *rows; /* a growing array */
    bool is_empty;
    row equality; /* one that tidy found */
    bool has_equality;
} system_of_rows;

static void require(system_of_rows *s, kp_term *index, int64_t goal);

static void require_digit(system_of_rows *s, kp_term *whole, kp_term *quotient, int64_t radix)
{
    kp_term *digit = kp_add(s->a, whole, -radix, quotient);

    require(s, digit, 0);
    require(s, kp_add(s->a, kp_number(s->a, radix - 1), -1, digit), 0);
}

/* The equality then replaces one of the dividend's variables by the remainder. */
static void add_remainder(system_of_rows *s, kp_term *quotient)
{
    kp_algebra *a = s->a;
    kp_term *digit = kp_derived_axis(a, KP_TERMS(quotient), 0, quotient->number);
    kp_term *rest =
        kp_add(a, kp_add(a, quotient->operands.at[0], -quotient->number, quotient), -1, digit);

    require(s, rest, 0);
    require(s, kp_scale(a, rest, -1), 0);
}

/* Elimination alone may miss how two quotients of one index bound each other. */
static void relate_quotients(system_of_rows *s, kp_term *x, kp_term *y)
{
    if (y->form != KP_TERM_QUOTIENT || x->operands.at[0] != y->operands.at[0])
        return;
    if (x->number % y->number == 0)
        require_digit(s, y, x, x->number / y->number);
    else if (y->number % x->number == 0)
        require_digit(s, x, y, y->number / x->number);
}

static uint32_t column_of(system_of_rows *s, kp_term *atom)
{
    kp_algebra *a = s->a;

    for (uint32_t i = FIRST_VARIABLE; i < s->columns; i++) {
        if (s->atoms[i] == atom)
            return i;
    }
    if (s->columns == COLUMNS)
        return 0;

    uint32_t column = s->columns++;
    row above = {.at = {-atom->low}};
    row below = {.at = {atom->high}};
    s->atoms[column] = atom;
    above.at[column] = 1;
    below.at[column] = -1;
    KP_PUSH(s->rows, above);
    KP_PUSH(s->rows, below);
    if (atom->form == KP_TERM_QUOTIENT) {
        require_digit(s, atom->operands.at[0], atom, atom->number);
        if (a->solves_in_digits)
            add_remainder(s, atom);
        for (uint32_t i = FIRST_VARIABLE; i < column; i++)
            relate_quotients(s, atom, s->atoms[i]);
    }
    for (uint32_t i = 0; atom->form == KP_TERM_LEAST && i < 2; i++)
        require(s, kp_add(a, atom->operands.at[i], -1, atom), 0);
    return column;
}

static void require(system_of_rows *s, kp_term *index, int64_t goal)
{
    kp_sum sum = kp_sum_of(index);
    row made = {.at = {sum.constant, goal}};

    for (uint32_t i = 0; i < sum.count; i++) {
        uint32_t column = column_of(s, sum.atoms[i]);
        if (!column)
            return;
        made.at[column] = sum.factors[i];
    }
    KP_PUSH(s->rows, made);
}

/* False if it has no variable. */
static bool reduce_row(const system_of_rows *s, row *r)
{
    int64_t common = 0;

    for (uint32_t i = GOAL; i < s->columns && common != 1; i++)
        common = kp_common_divisor(r->at[i], common);
    if (!common)
        return false;
    r->at[CONSTANT] = kp_floor_divide(r->at[CONSTANT], common);
    r->hash = 0;
    for (uint32_t i = GOAL; i < s->columns; i++) {
        if (common > 1)
            r->at[i] /= common;
        r->hash = r->hash * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)r->at[i];
    }
    return true;
}

static bool is_multiple(const system_of_rows *s, const row *x, const row *y, int64_t sign)
{
    if (x->hash != y->hash * (uint64_t)sign)
        return false;
    for (uint32_t i = GOAL; i < s->columns; i++) {
        if (x->at[i] != sign * y->at[i])
            return false;
    }
    return true;
}

/* The variable with the least factor that is not 0; or 0. */
static uint32_t smallest_column(const system_of_rows *s, const row *r)
{
    uint32_t best = 0;

    for (uint32_t i = FIRST_VARIABLE; i < s->columns; i++) {
        if (r->at[i] && (!best || llabs(r->at[i]) < llabs(r->at[best])))
            best = i;
    }
    return best;
}

static void note_equality(system_of_rows *s, const row *r)
{
    uint32_t column = smallest_column(s, r);

    if (!column || (r->at[GOAL] && llabs(r->at[column]) != 1))
        return;
    if (s->has_equality && (r->at[GOAL] || !s->equality.at[GOAL]))
        return;
    s->equality = *r;
    s->has_equality = true;
}

/* Keeps the tightest of parallel rows, and compares opposite ones. */
static void tidy(system_of_rows *s)
{
    size_t kept = 0;

    s->has_equality = false;
    for (size_t i = 0; i < kp_array_count(s->rows); i++) {
        row *r = &s->rows[i];
        size_t same = 0;
        if (!reduce_row(s, r)) {
            s->is_empty |= r->at[CONSTANT] < 0;
            continue;
        }
        while (same < kept && !is_multiple(s, &s->rows[same], r, 1))
            same++;
        if (same == kept ? kept < MOST_ROWS : r->at[CONSTANT] < s->rows[same].at[CONSTANT]) {
            s->rows[same] = *r;
            kept += same == kept;
        }
    }
    kp_spend(s->a, kp_array_count(s->rows) * (kept + s->columns) / 4);
    kp_array_truncate(s->rows, kept);
    for (size_t i = 0; i < kept; i++) {
        for (size_t j = 0; j < i; j++) {
            if (!is_multiple(s, &s->rows[i], &s->rows[j], -1))
                continue;
            int64_t room = s->rows[i].at[CONSTANT] + s->rows[j].at[CONSTANT];
            s->is_empty |= room < 0;
            if (!room)
                note_equality(s, &s->rows[i]);
        }
    }
}

/* p * x + q * y, or on overflow a row that says nothing. */
static row mix(const system_of_rows *s, int64_t p, const row *x, int64_t q, const row *y)
{
    row mixed = {0};

    for (uint32_t i = 0; i < s->columns; i++) {
        __int128 sum = (__int128)p * x->at[i] + (__int128)q * y->at[i];
        if (sum > KP_INDEX_LIMIT || sum < -KP_INDEX_LIMIT)
            return (row){0};
        mixed.at[i] = (int64_t)sum;
    }
    return mixed;
}

/* Solves for a variable with the factor 1. With none, a change of that variable takes one step of
 * Euclid's algorithm on the equality's factors. */
static void use_equality(system_of_rows *s)
{
    row change = s->equality;
    uint32_t column = smallest_column(s, &change);
    int64_t pivot = change.at[column];

    for (uint32_t i = 0; i < s->columns; i++)
        change.at[i] /= pivot;
    if (llabs(pivot) != 1)
        change.at[column] = 0;
    for (size_t i = 0; i < kp_array_count(s->rows); i++) {
        if (s->rows[i].at[column])
            s->rows[i] = mix(s, 1, &s->rows[i], -s->rows[i].at[column], &change);
    }
}

/* Elimination loses nothing where all of a variable's lower or upper bounds have the factor 1. */
static uint32_t choose_variable(const system_of_rows *s)
{
    uint32_t best = 0;
    double least = 0;

    for (uint32_t column = FIRST_VARIABLE; column < s->columns; column++) {
        double counts[2] = {0};
        int64_t largest[2] = {0};
        for (size_t i = 0; i < kp_array_count(s->rows); i++) {
            int64_t factor = s->rows[i].at[column];
            counts[factor < 0] += factor != 0;
            if (llabs(factor) > largest[factor < 0])
                largest[factor < 0] = llabs(factor);
        }
        double cost = counts[0] * counts[1] - counts[0] - counts[1];
        if (largest[0] > 1 && largest[1] > 1)
            cost += MOST_ROWS * (double)(largest[0] < largest[1] ? largest[0] : largest[1]);
        if (counts[0] + counts[1] > 0 && (!best || cost < least)) {
            best = column;
            least = cost;
        }
    }
    return best;
}

static void eliminate(system_of_rows *s, uint32_t column)
{
    size_t count = kp_array_count(s->rows);

    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; s->rows[i].at[column] > 0 && j < count; j++) {
            if (s->rows[j].at[column] < 0 && kp_array_count(s->rows) < (size_t)4 * MOST_ROWS)
                KP_PUSH(s->rows, mix(s, -s->rows[j].at[column], &s->rows[i], s->rows[i].at[column],
                                     &s->rows[j]));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (s->rows[i].at[column])
            s->rows[i] = (row){0};
    }
}

typedef struct interval {
    int64_t low;
    int64_t high;
} interval;

static interval solve(kp_algebra *a, kp_term *index)
{
    system_of_rows s = {a, .columns = FIRST_VARIABLE, .is_empty = a->context == a->no};
    kp_terms facts = kp_conjuncts(a, a->context);
    interval found = {index->low, index->high};

    require(&s, index, -1);
    require(&s, kp_scale(a, index, -1), 1);
    for (uint32_t i = 0; i < facts.count; i++) {
        if (facts.at[i]->form == KP_TERM_NONNEGATIVE)
            require(&s, facts.at[i]->operands.at[0], 0);
    }
    tidy(&s);
    for (int step = 0; step < MOST_STEPS && !s.is_empty && !a->refusal; step++) {
        uint32_t column = choose_variable(&s);
        if (!column)
            break;
        if (s.has_equality)
            use_equality(&s);
        else
            eliminate(&s, column);
        tidy(&s);
    }
    for (size_t i = 0; i < kp_array_count(s.rows); i++) {
        const row *r = &s.rows[i];
        if (smallest_column(&s, r))
            continue;
        if (r->at[GOAL] > 0 && -r->at[CONSTANT] > found.low)
            found.low = -r->at[CONSTANT];
        if (r->at[GOAL] < 0 && r->at[CONSTANT] < found.high)
            found.high = r->at[CONSTANT];
    }
    kp_array_free(s.rows);
    return s.is_empty ? (interval){1, 0} : found;
}

bool kp_bounds(kp_algebra *a, kp_term *index, int64_t *low, int64_t *high)
{
    const kp_term *key[] = {index, a->context, a->solves_in_digits ? a->yes : a->no};
    interval *known = kp_map_find(a->bounds, (const void *)key, sizeof key);

    if (!known) {
        bool is_plain = a->refusal || (a->context == a->yes && kp_is_affine(index));
        known = kp_arena_allocate(a->arena, 1, sizeof *known);
        *known = is_plain ? (interval){index->low, index->high} : solve(a, index);
        kp_map_insert(a->bounds, (const void *)key, sizeof key, known);
    }
    *low = known->low;
    *high = known->high;
    return *low <= *high;
}

bool kp_stays_within(kp_algebra *a, kp_term *index, int64_t low, int64_t high)
{
    int64_t least;
    int64_t most;

    if (index->low >= low && index->high <= high)
        return true;
    return !kp_bounds(a, index, &least, &most) || (least >= low && most <= high);
}

bool kp_may_hold(kp_algebra *a, kp_term *condition)
{
    kp_term *context = a->context;
    int64_t low;
    int64_t high;

    a->context = condition;
    bool may = kp_bounds(a, kp_number(a, 0), &low, &high);
    a->context = context;
    return may;
}

static bool has_case(kp_algebra *a, kp_terms indices, int *room)
{
    interval fewest = {0, MOST_VALUES};
    kp_term *chosen = NULL;

    for (uint32_t i = 0; i < indices.count; i++) {
        interval each;
        if (!kp_bounds(a, indices.at[i], &each.low, &each.high))
            return false;
        if (each.low < each.high && each.high - each.low < fewest.high - fewest.low) {
            fewest = each;
            chosen = indices.at[i];
        }
    }
    bool has = !chosen;
    for (int64_t value = fewest.low; !has && value <= fewest.high; value++) {
        kp_term *context = kp_assume(a, kp_equal(a, chosen, kp_number(a, value)));
        has = --*room < 0 || has_case(a, kp_terms_without(a, indices, KP_TERMS(chosen)), room);
        a->context = context;
    }
    return has;
}

bool kp_may_hold_by_cases(kp_algebra *a, kp_term *condition, kp_terms indices)
{
    kp_term *context = a->context;
    int room = MOST_CASES;

    a->context = condition;
    bool may = has_case(a, indices, &room);
    a->context = context;
    return may;
}

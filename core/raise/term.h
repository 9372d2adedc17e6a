/* Terms: what a kernel's values are, as functions of axes. An axis counts from 0 to below its
 * extent, and stands for a thread id, a block id or a loop's trip. Equal terms are one object.
 *
 * An *index* is a term with no type: a whole number that never wraps. Every term has a value at
 * every point of its axes; a load outside its memory has any value.
 *
 * Constructors simplify with what `context` says, so a result stands for what was asked only where
 * the context holds. Past a limit they set `refusal` and return something harmless. */
#ifndef KP_RAISE_TERM_H
#define KP_RAISE_TERM_H

#include "ir/ir.h"
#include "support/divisors.h"

#define KP_INDEX_LIMIT (INT64_C(1) << 61)
enum { KP_MOST_ATOMS = 24 };

typedef enum kp_term_form {
    KP_TERM_SUM,         /* number + factors * operands; a typed operand counts as signed */
    KP_TERM_AXIS,        /* `number` is its extent; operands only tell it from others */
    KP_TERM_QUOTIENT,    /* operand / number, rounded down */
    KP_TERM_LEAST,       /* of two indices */
    KP_TERM_NONNEGATIVE, /* this and the next two are i1 */
    KP_TERM_ALL,
    KP_TERM_NOT,
    KP_TERM_CONSTANT, /* `number` holds the bits */
    KP_TERM_UNDEFINED,
    KP_TERM_SCALAR,  /* the kernel's parameter `object` */
    KP_TERM_CAST,    /* the low bits of an index */
    KP_TERM_OP,      /* `kind` and `flags`, with `number` as the immediate */
    KP_TERM_LOAD,    /* from the version `object` of a memory, at an index */
    KP_TERM_REDUCE,  /* by `kind`; the operands are a mask, the body, and the axes that it binds */
    KP_TERM_CARRIED, /* what the last trip of the loop at depth `number` left in `object` */
} kp_term_form;

typedef struct kp_term kp_term;

/* It never changes. */
typedef struct kp_terms {
    kp_term **at;
    uint32_t count;
} kp_terms;

#define KP_TERMS(...) \
    ((kp_terms){(kp_term *[]){__VA_ARGS__}, (uint32_t)KP_COUNT_OF(((kp_term *[]){__VA_ARGS__}))})

struct kp_term {
    kp_term_form form;
    kp_kind kind;
    uint32_t flags;
    kp_type type;
    int64_t number;
    int64_t tag;
    const void *object;
    kp_terms operands;
    const int64_t *factors;
    /* The deepest serial loop that it changes in, or 0. An axis with one is that loop's counter. */
    uint32_t depth;

    /* These follow from the above. */
    uint32_t id;
    int64_t low; /* of an index, in any context */
    int64_t high;
    kp_terms axes;    /* those that are free in it */
    uint64_t carried; /* a bit for the depth of each loop whose KP_TERM_CARRIED it holds */
    uint32_t loads;   /* how many it would have as a tree; this saturates */
    uint32_t height;
    const kp_op *origin;
};

typedef struct kp_algebra {
    kp_arena *arena;
    kp_map *terms;
    kp_map *bounds;
    kp_term *context;
    kp_term *yes;
    kp_term *no;
    uint32_t term_count;
    uint64_t work;
    bool solves_in_digits; /* remainders are variables of their own, which suits other proofs */
    const kp_op *op;       /* the one to blame */
    const kp_op *refused;
    const char *refusal;
} kp_algebra;

/* (term.c) */

/* Keeps `work`, so that its limit holds for all attempts together. */
void kp_algebra_open(kp_algebra *a);
void kp_algebra_close(kp_algebra *a);
/* The first refusal is kept. */
void kp_refuse(kp_algebra *a, const char *format, ...) KP_PRINTF(2, 3);
/* False once there is a refusal, which too much work is. */
bool kp_spend(kp_algebra *a, uint64_t work);
/* These two simplify nothing. The second takes no sum or axis. */
kp_term *kp_intern(kp_algebra *a, kp_term fields);
kp_term *kp_with_operands(kp_algebra *a, const kp_term *model, kp_terms operands);

bool kp_terms_have(kp_terms list, const kp_term *term);
bool kp_terms_meet(kp_terms left, kp_terms right);
bool kp_terms_within(kp_terms part, kp_terms whole);
/* Both keep the order. */
kp_terms kp_terms_join(kp_algebra *a, kp_terms left, kp_terms right);
kp_terms kp_terms_without(kp_algebra *a, kp_terms list, kp_terms dropped);
/* The product of the extents of axes, but for the counters of serial loops. */
double kp_points(kp_terms axes);

/* With an extent of 1, both give the number 0. The second gives the same axis each time. */
kp_term *kp_new_axis(kp_algebra *a, int64_t extent, uint32_t depth);
kp_term *kp_derived_axis(kp_algebra *a, kp_terms parents, int64_t tag, int64_t extent);

kp_term *kp_constant(kp_algebra *a, kp_type type, uint64_t bits);
kp_term *kp_undefined(kp_algebra *a, kp_type type);
/* An index becomes a term of that type; others stay. */
kp_term *kp_typed(kp_algebra *a, kp_term *term, kp_type type);
kp_term *kp_apply(kp_algebra *a, kp_kind kind, uint64_t immediate, uint32_t flags, kp_type type,
                  kp_terms operands);
kp_term *kp_combine(kp_algebra *a, kp_kind kind, kp_term *x, kp_term *y);
static inline bool kp_term_is(const kp_term *term, kp_kind kind)
{
    return term->form == KP_TERM_OP && term->kind == kind;
}

/* The same term of other operands, simplified. */
kp_term *kp_rebuild(kp_algebra *a, const kp_term *term, kp_terms operands);
/* Replaces axes by indices, all at once. */
kp_term *kp_substitute(kp_algebra *a, kp_term *term, kp_terms axes, kp_terms indices);

/* Indices (index.c) */

typedef struct kp_sum {
    int64_t constant;
    uint32_t count;
    kp_term *atoms[KP_MOST_ATOMS];
    int64_t factors[KP_MOST_ATOMS];
} kp_sum;

/* Of an index, or of an integer term. */
kp_sum kp_sum_of(kp_term *term);
kp_term *kp_sum_term(kp_algebra *a, const kp_sum *sum);
int64_t kp_factor_of(kp_term *index, const kp_term *atom);
kp_term *kp_number(kp_algebra *a, int64_t number);
static inline bool kp_is_number(const kp_term *term)
{
    return term->form == KP_TERM_SUM && !term->operands.count;
}
/* x + factor * y */
kp_term *kp_add(kp_algebra *a, kp_term *x, int64_t factor, kp_term *y);
kp_term *kp_offset(kp_algebra *a, kp_term *x, int64_t number);
kp_term *kp_scale(kp_algebra *a, kp_term *x, int64_t factor);
kp_term *kp_quotient(kp_algebra *a, kp_term *x, int64_t positive);
kp_term *kp_remainder(kp_algebra *a, kp_term *x, int64_t positive);
kp_term *kp_least(kp_algebra *a, kp_term *x, kp_term *y);
kp_term *kp_most(kp_algebra *a, kp_term *x, kp_term *y);
/* The condition that it is 0, digit by digit where the context keeps the digits apart. */
kp_term *kp_vanishes(kp_algebra *a, kp_term *index);
/* Whether it is a sum of axes alone. */
bool kp_is_affine(kp_term *index);

/* Conditions (logic.c) */

kp_term *kp_nonnegative(kp_algebra *a, kp_term *index);
kp_term *kp_below(kp_algebra *a, kp_term *x, kp_term *y);
kp_term *kp_equal(kp_algebra *a, kp_term *x, kp_term *y);
/* These four take no notice of the context. */
kp_term *kp_all(kp_algebra *a, kp_terms conditions);
kp_term *kp_both(kp_algebra *a, kp_term *x, kp_term *y);
kp_term *kp_either(kp_algebra *a, kp_term *x, kp_term *y);
kp_term *kp_not(kp_algebra *a, kp_term *x);
/* The conditions that must all hold for it. */
kp_terms kp_conjuncts(kp_algebra *a, kp_term *condition);
/* Those of them that depend on none of the axes. */
kp_term *kp_apart_from(kp_algebra *a, kp_term *condition, kp_terms axes);
/* What the context leaves open of it. */
kp_term *kp_decide(kp_algebra *a, kp_term *condition);
/* Adds to the context, and returns the one before. */
kp_term *kp_assume(kp_algebra *a, kp_term *condition);
kp_term *kp_select(kp_algebra *a, kp_term *condition, kp_term *yes, kp_term *no);

/* Proofs (solver.c) */

/* Bounds of an index where the context holds. False if it is proved to hold nowhere. */
bool kp_bounds(kp_algebra *a, kp_term *index, int64_t *low, int64_t *high);
bool kp_stays_within(kp_algebra *a, kp_term *index, int64_t low, int64_t high);
/* False if it is proved that it never holds, in any context. */
bool kp_may_hold(kp_algebra *a, kp_term *condition);
/* The same, trying each value of those of the indices that have few. */
bool kp_may_hold_by_cases(kp_algebra *a, kp_term *condition, kp_terms indices);

/* Boxes (box.c) */

/* The points of some axes where a mask holds, and what is computed at each. */
typedef struct kp_box {
    kp_terms axes;
    kp_term *mask;
    kp_term *index; /* or NULL */
    kp_term *value;
} kp_box;

/* Changes to the axes in which the box is simplest, and keeps its points. */
void kp_box_simplify(kp_algebra *a, kp_box *box);
/* Whether the index is an offset plus the axes in mixed radix, which are then in order from the
 * largest stride down. Other axes of the box come last. */
bool kp_box_order(kp_algebra *a, kp_box *box);

/* Reductions (reduce.c) */

bool kp_is_associative(kp_kind kind);
kp_term *kp_identity(kp_algebra *a, kp_kind kind, kp_type type);
/* Of the box's values. */
kp_term *kp_reduce(kp_algebra *a, kp_kind kind, kp_box box);
/* What a loop leaves in a variable that starts as `start`, where each point of `trips` turns
 * `carried` into the box's value. NULL if that is no reduction. */
kp_term *kp_accumulate(kp_algebra *a, kp_box trips, kp_term *carried, kp_term *start);
static inline kp_box kp_box_of(const kp_term *reduction)
{
    kp_term **x = reduction->operands.at;
    return (kp_box){{x + 2, reduction->operands.count - 2}, x[0], NULL, x[1]};
}

/* Unrolled code (reroll.c) */

/* The term that is `first` at 0 on the axis, and `last` after so many steps, if the two differ only
 * by constants in their indices; or NULL. */
kp_term *kp_interpolate(kp_algebra *a, kp_term *first, kp_term *last, kp_term *axis, int64_t steps);
/* The sum of the box, if its value is a sum whose parts fill the gaps in an axis; or NULL. */
kp_term *kp_reroll(kp_algebra *a, kp_kind add, kp_box box);

#endif

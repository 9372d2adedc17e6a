/* What the rules of the pass `fold` share.
 *
 * A rule looks at one op, and returns whether it changed or replaced it. It builds before that
 * op, and what it builds is folded next. The pass also runs on legal code, so a rule builds only
 * base ops, kinds that it was given, and vector ops where it was given vectors. */
#ifndef KP_FOLD_H
#define KP_FOLD_H

#include "analysis/facts.h"
#include "expand/expand.h"
#include "ir/evaluate.h"

typedef struct kp_folder {
    kp_builder *b; /* before the op at hand */
    kp_ranges *ranges;
    kp_expansion legal; /* what the target accepts */
    bool makes_min_max;
    bool changed;
    kp_op *resume_after;   /* where the sweep goes on after a change; NULL for the region's start */
    kp_map *entered;       /* the ops whose regions are folded */
    kp_map *truths;        /* the conditions that the enclosing branches decide */
    kp_map *split_indices; /* the terms at which splitting an index stopped */
    uint32_t loop_depth;
} kp_folder;

typedef bool kp_fold_rule(kp_folder *f, kp_op *op);

/* A family's rules for each kind of op, in the order in which they are tried. */
enum { KP_FOLD_MAX_RULES = 5 };
typedef kp_fold_rule *const kp_fold_rules[KP_OP_LIMIT][KP_FOLD_MAX_RULES];
extern kp_fold_rules kp_fold_addresses, kp_fold_bits, kp_fold_casts, kp_fold_compares,
    kp_fold_floats, kp_fold_flow, kp_fold_integers, kp_fold_vectors;
/* For every lanewise op with a vector result. */
kp_fold_rule kp_fold_lanewise;

#define KP_WRAP_FLAGS (KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP)

/* Replaces the op, and returns true. */
bool kp_fold_to(kp_folder *f, kp_op *op, kp_value *value);
bool kp_fold_to_int(kp_folder *f, kp_op *op, uint64_t bits);
/* Folds the ops of a region that follow `after`, or all of them if it is NULL. */
void kp_fold_region(kp_folder *f, kp_region *region, kp_op *after);
/* Whether truncating the integer takes no more than redoing a few ops on narrower operands. */
bool kp_fold_narrows_freely(const kp_value *value, uint32_t bits);

static inline kp_facts kp_fold_facts(const kp_folder *f, const kp_op *op, uint32_t operand)
{
    return kp_facts_of(f->ranges, kp_operand(op, operand));
}

static inline kp_type kp_result_type(const kp_op *op)
{
    return op->results[0]->type;
}

static inline kp_value *kp_with_flags(kp_value *value, uint32_t flags)
{
    value->op->flags = flags;
    return value;
}

static inline bool kp_is_used_once(const kp_value *value)
{
    return value->uses && !value->uses->next;
}

static inline bool kp_is_constant(const kp_value *value)
{
    uint64_t bits;
    return kp_value_as_uint(value, &bits);
}

/* Whether it is the constant with the low bits of `expected`. */
static inline bool kp_has_bits(const kp_value *value, uint64_t expected)
{
    uint64_t bits;
    return kp_value_as_uint(value, &bits) &&
           bits == (expected & kp_low_bits(kp_type_bits(value->type)));
}

/* Whether two values of one type are the same, or are equal constants. */
static inline bool kp_are_equal(const kp_value *x, const kp_value *y)
{
    uint64_t bits;
    return x == y || (kp_value_as_uint(x, &bits) && kp_has_bits(y, bits));
}

/* The op that defines `value`, if it is of that kind and has a constant on its right. */
static inline kp_op *kp_defined_with_constant(const kp_value *value, kp_kind kind, uint64_t *bits)
{
    kp_op *op = kp_defined_by(value, kind);
    return op && kp_value_as_uint(kp_operand(op, 1), bits) ? op : NULL;
}

/* The x of ~x, or NULL. */
static inline kp_value *kp_complement_of(const kp_value *value)
{
    const kp_op *op = kp_defined_by(value, KP_OP_XOR);
    return op && kp_has_bits(kp_operand(op, 1), UINT64_MAX) ? kp_operand(op, 0) : NULL;
}

/* The sign or zero extension that defines `value`, or NULL. */
static inline kp_op *kp_extension_of(const kp_value *value)
{
    return kp_defined_by(value, KP_OP_SEXT) ? value->op : kp_defined_by(value, KP_OP_ZEXT);
}

/* An integer of `bits` with the lanes of `like`. */
static inline kp_type kp_int_type_like(kp_type like, uint32_t bits)
{
    return kp_type_vector(kp_type_int(bits), kp_type_lanes(like));
}

#endif

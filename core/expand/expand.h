/* Default expansions: each op beyond the base set, in terms of simpler ops. ops.def says which
 * function expands which op. The ops that an expansion builds may need expanding in turn. */
#ifndef KP_EXPAND_H
#define KP_EXPAND_H

#include "math/library.h"

#include <kernpipe/pass.h>

typedef struct kp_accepted kp_accepted;

struct kp_expansion {
    kp_builder *b;           /* stands before the op */
    const kp_target *target; /* NULL for the base set alone */
    kp_error **error;
    kp_accepted *accepted;    /* the target's list of ops, parsed */
    kp_math_library *library; /* opened on first use */
};

void kp_expansion_begin(kp_expansion *e, const kp_target *target, kp_error **error);
void kp_expansion_end(kp_expansion *e);

/* Whether the target takes the op as it is. Its types are another matter. */
bool kp_accepts_op(const kp_expansion *e, const kp_op *op);
/* The same for an op that is yet to be built. */
bool kp_accepts(const kp_expansion *e, kp_kind kind, kp_type type);

static inline bool kp_has_feature(const kp_expansion *e, uint32_t feature)
{
    return e->target && (e->target->features & feature);
}

/* Expands each op for which `choose` gives an expander, also among the ops that this builds. */
typedef kp_expander *kp_chooser(const kp_expansion *e, const kp_op *op);
kp_outcome kp_expand_region(kp_expansion *e, kp_region *region, kp_chooser *choose);

/* Rebuilds a lanewise op with f32 in place of f16 and bf16. */
kp_expander kp_expand_in_f32;
/* arith.extf from, and arith.truncf to, f16 or bf16 as integer code. */
kp_expander kp_expand_small_extend, kp_expand_small_truncate;
/* An integer to bf16, with one rounding. */
kp_expander kp_expand_int_to_bf16;
kp_expander kp_expand_negate;

/* Inlines the math library's function at each call of a bodiless function named kp.math.*. */
kp_outcome kp_link_math_calls(kp_ir *ir, kp_error **error);

/* Those of the op table */
kp_expander kp_expand_unsupported;
kp_expander kp_expand_for;
kp_expander kp_expand_min_max, kp_expand_abs, kp_expand_population, kp_expand_leading_zeros,
    kp_expand_trailing_zeros, kp_expand_reverse_bits;
kp_expander kp_expand_sign, kp_expand_min_max_number, kp_expand_minimum_maximum, kp_expand_whole,
    kp_expand_floor_ceil, kp_expand_round, kp_expand_rsqrt;
kp_expander kp_expand_mul_add, kp_expand_fma;
kp_expander kp_expand_exp, kp_expand_log, kp_expand_math;
kp_expander kp_expand_atomic;
kp_expander kp_expand_printf, kp_expand_trap;
kp_expander kp_expand_launch_value, kp_expand_thread_index, kp_expand_barrier_vote, kp_expand_hint;

#endif

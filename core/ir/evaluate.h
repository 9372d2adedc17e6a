/* The evaluators that the op table names, and the algebra of comparison predicates. */
#ifndef KP_EVALUATE_H
#define KP_EVALUATE_H

#include "ir/ir.h"

kp_evaluator kp_evaluate_add, kp_evaluate_sub, kp_evaluate_mul, kp_evaluate_sdiv, kp_evaluate_udiv,
    kp_evaluate_srem, kp_evaluate_urem, kp_evaluate_and, kp_evaluate_or, kp_evaluate_xor,
    kp_evaluate_shl, kp_evaluate_sshr, kp_evaluate_ushr, kp_evaluate_smin, kp_evaluate_smax,
    kp_evaluate_umin, kp_evaluate_umax, kp_evaluate_abs, kp_evaluate_leading_zeros,
    kp_evaluate_trailing_zeros, kp_evaluate_population, kp_evaluate_reverse_bits,
    kp_evaluate_compare, kp_evaluate_select, kp_evaluate_sext, kp_evaluate_copy,
    kp_evaluate_address;

kp_evaluator kp_evaluate_fadd, kp_evaluate_fsub, kp_evaluate_fmul, kp_evaluate_fdiv,
    kp_evaluate_fneg, kp_evaluate_fabs, kp_evaluate_copysign, kp_evaluate_fcompare,
    kp_evaluate_extreme, kp_evaluate_fma, kp_evaluate_rsqrt, kp_evaluate_frem, kp_evaluate_pow,
    kp_evaluate_atan2, kp_evaluate_libm, kp_evaluate_fresize, kp_evaluate_to_float,
    kp_evaluate_to_int;

/* The bits with which that op leaves any value unchanged. For a float sum they are those of -0. */
uint64_t kp_identity_of(kp_kind operation, kp_type type);

/* How two numbers can compare. A predicate is the set of outcomes for which it is true. */
enum {
    KP_OUTCOME_LESS = 1,
    KP_OUTCOME_EQUAL = 2,
    KP_OUTCOME_GREATER = 4,
    KP_OUTCOME_UNORDERED = 8,
};

/* `kind` is KP_OP_COMPARE or KP_OP_FCOMPARE. */
uint32_t kp_predicate_outcomes(kp_kind kind, uint32_t predicate);
/* The predicate with the opposite answer, and the one with the same answer for swapped operands. */
uint32_t kp_predicate_inverse(kp_kind kind, uint32_t predicate);
uint32_t kp_predicate_swapped(kp_kind kind, uint32_t predicate);

#endif

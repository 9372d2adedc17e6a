/* Evaluates one lane of an op, and holds the evaluators of integer and pointer ops. Where an op
 * may give any value, they give what GPUs commonly do. */
#include "ir/evaluate.h"

#include <math.h>

bool kp_op_evaluate(const kp_op *op, const uint64_t *operands, uint64_t *result)
{
    kp_evaluator *evaluate = kp_op_table[op->kind].evaluate;

    if (!evaluate)
        return false;
    *result = evaluate(op, operands) & kp_low_bits(kp_type_bits(op->results[0]->type));
    return true;
}

static uint32_t width(const kp_op *op)
{
    return kp_type_bits(kp_operand(op, 0)->type);
}

static int64_t as_signed(const kp_op *op, uint64_t bits)
{
    return kp_sign_extend(bits, width(op));
}

uint64_t kp_evaluate_add(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] + x[1];
}

uint64_t kp_evaluate_sub(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] - x[1];
}

uint64_t kp_evaluate_mul(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] * x[1];
}

uint64_t kp_evaluate_sdiv(const kp_op *op, const uint64_t *x)
{
    int64_t divisor = as_signed(op, x[1]);

    if (divisor == -1)
        return -x[0];
    return divisor ? (uint64_t)(as_signed(op, x[0]) / divisor) : UINT64_MAX;
}

uint64_t kp_evaluate_udiv(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[1] ? x[0] / x[1] : UINT64_MAX;
}

uint64_t kp_evaluate_srem(const kp_op *op, const uint64_t *x)
{
    int64_t divisor = as_signed(op, x[1]);

    if (divisor == -1)
        return 0;
    return divisor ? (uint64_t)(as_signed(op, x[0]) % divisor) : x[0];
}

uint64_t kp_evaluate_urem(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[1] ? x[0] % x[1] : x[0];
}

uint64_t kp_evaluate_and(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] & x[1];
}

uint64_t kp_evaluate_or(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] | x[1];
}

uint64_t kp_evaluate_xor(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] ^ x[1];
}

uint64_t kp_evaluate_shl(const kp_op *op, const uint64_t *x)
{
    return x[1] < width(op) ? x[0] << x[1] : 0;
}

uint64_t kp_evaluate_sshr(const kp_op *op, const uint64_t *x)
{
    return (uint64_t)(as_signed(op, x[0]) >> (x[1] < 63 ? x[1] : 63));
}

uint64_t kp_evaluate_ushr(const kp_op *op, const uint64_t *x)
{
    return x[1] < width(op) ? x[0] >> x[1] : 0;
}

uint64_t kp_evaluate_smin(const kp_op *op, const uint64_t *x)
{
    return as_signed(op, x[0]) < as_signed(op, x[1]) ? x[0] : x[1];
}

uint64_t kp_evaluate_smax(const kp_op *op, const uint64_t *x)
{
    return as_signed(op, x[0]) > as_signed(op, x[1]) ? x[0] : x[1];
}

uint64_t kp_evaluate_umin(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] < x[1] ? x[0] : x[1];
}

uint64_t kp_evaluate_umax(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] > x[1] ? x[0] : x[1];
}

uint64_t kp_evaluate_abs(const kp_op *op, const uint64_t *x)
{
    return as_signed(op, x[0]) < 0 ? -x[0] : x[0];
}

uint64_t kp_evaluate_leading_zeros(const kp_op *op, const uint64_t *x)
{
    return x[0] ? (uint64_t)__builtin_clzll(x[0]) - (64 - width(op)) : width(op);
}

uint64_t kp_evaluate_trailing_zeros(const kp_op *op, const uint64_t *x)
{
    return x[0] ? (uint64_t)__builtin_ctzll(x[0]) : width(op);
}

uint64_t kp_evaluate_population(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return (uint64_t)__builtin_popcountll(x[0]);
}

uint64_t kp_evaluate_reverse_bits(const kp_op *op, const uint64_t *x)
{
    uint64_t reversed = 0;

    for (uint32_t i = 0; i < width(op); i++)
        reversed = reversed << 1 | ((x[0] >> i) & 1);
    return reversed;
}

uint64_t kp_evaluate_compare(const kp_op *op, const uint64_t *x)
{
    bool less = op->immediate >= KP_ULT ? x[0] < x[1] : as_signed(op, x[0]) < as_signed(op, x[1]);
    uint32_t outcome = less ? KP_OUTCOME_LESS : KP_OUTCOME_GREATER;

    if (x[0] == x[1])
        outcome = KP_OUTCOME_EQUAL;
    return (kp_predicate_outcomes(op->kind, (uint32_t)op->immediate) & outcome) != 0;
}

uint64_t kp_evaluate_select(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0] ? x[1] : x[2];
}

uint64_t kp_evaluate_sext(const kp_op *op, const uint64_t *x)
{
    return (uint64_t)as_signed(op, x[0]);
}

uint64_t kp_evaluate_copy(const kp_op *op, const uint64_t *x)
{
    (void)op;
    return x[0];
}

uint64_t kp_evaluate_address(const kp_op *op, const uint64_t *x)
{
    int64_t index = kp_sign_extend(x[1], kp_type_bits(kp_operand(op, 1)->type));
    return x[0] + ((uint64_t)index * op->immediate);
}

uint64_t kp_identity_of(kp_kind operation, kp_type type)
{
    uint64_t sign = UINT64_C(1) << (kp_type_bits(type) - 1);

    switch (operation) {
    case KP_OP_MUL:
        return 1;
    case KP_OP_AND:
    case KP_OP_UMIN:
        return kp_low_bits(kp_type_bits(type));
    case KP_OP_SMIN:
        return sign - 1;
    case KP_OP_SMAX:
    case KP_OP_FADD:
        return sign;
    case KP_OP_FMUL:
        return kp_float_to_bits(type, 1);
    case KP_OP_FMIN:
    case KP_OP_FMAX:
        return kp_float_to_bits(type, NAN);
    case KP_OP_FMINIMUM:
        return kp_float_to_bits(type, INFINITY);
    case KP_OP_FMAXIMUM:
        return kp_float_to_bits(type, -INFINITY);
    default:
        return 0;
    }
}

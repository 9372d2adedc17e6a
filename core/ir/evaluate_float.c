/* The evaluators of float ops. They compute in double, which has over twice the digits of the
 * other types, so rounding a sum, product, quotient or root a second time does no harm. */
#include "ir/evaluate.h"

#include <math.h>

static double real(const kp_op *op, uint64_t bits)
{
    return kp_float_from_bits(kp_operand(op, 0)->type, bits);
}

/* Hosts differ in the NaN that they make, and the compiler's output must not. */
static uint64_t rounded(const kp_op *op, double number)
{
    return kp_float_to_bits(op->results[0]->type, isnan(number) ? NAN : number);
}

static uint64_t sign_bit(const kp_op *op)
{
    return UINT64_C(1) << (kp_type_bits(op->results[0]->type) - 1);
}

uint64_t kp_evaluate_fadd(const kp_op *op, const uint64_t *x)
{
    return rounded(op, real(op, x[0]) + real(op, x[1]));
}

uint64_t kp_evaluate_fsub(const kp_op *op, const uint64_t *x)
{
    return rounded(op, real(op, x[0]) - real(op, x[1]));
}

uint64_t kp_evaluate_fmul(const kp_op *op, const uint64_t *x)
{
    return rounded(op, real(op, x[0]) * real(op, x[1]));
}

uint64_t kp_evaluate_fdiv(const kp_op *op, const uint64_t *x)
{
    return rounded(op, real(op, x[0]) / real(op, x[1]));
}

uint64_t kp_evaluate_fneg(const kp_op *op, const uint64_t *x)
{
    return x[0] ^ sign_bit(op);
}

uint64_t kp_evaluate_fabs(const kp_op *op, const uint64_t *x)
{
    return x[0] & ~sign_bit(op);
}

uint64_t kp_evaluate_copysign(const kp_op *op, const uint64_t *x)
{
    return (x[0] & ~sign_bit(op)) | (x[1] & sign_bit(op));
}

uint64_t kp_evaluate_fcompare(const kp_op *op, const uint64_t *x)
{
    double left = real(op, x[0]);
    double right = real(op, x[1]);
    uint32_t outcome = KP_OUTCOME_UNORDERED;

    if (left < right)
        outcome = KP_OUTCOME_LESS;
    else if (left > right)
        outcome = KP_OUTCOME_GREATER;
    else if (left == right)
        outcome = KP_OUTCOME_EQUAL;
    return (kp_predicate_outcomes(op->kind, (uint32_t)op->immediate) & outcome) != 0;
}

uint64_t kp_evaluate_extreme(const kp_op *op, const uint64_t *x)
{
    double left = real(op, x[0]);
    double right = real(op, x[1]);
    bool keeps_nan = op->kind == KP_OP_FMINIMUM || op->kind == KP_OP_FMAXIMUM;
    bool wants_least = op->kind == KP_OP_FMINIMUM || op->kind == KP_OP_FMIN;

    if (isnan(left) || isnan(right))
        return rounded(op, (isnan(left) != 0) == keeps_nan ? left : right);
    bool left_is_least = left < right || (left == right && signbit(left));
    return left_is_least == wants_least ? x[0] : x[1];
}

uint64_t kp_evaluate_fma(const kp_op *op, const uint64_t *x)
{
    double addend = real(op, x[2]);

    if (kp_type_bits(op->results[0]->type) == 64)
        return rounded(op, fma(real(op, x[0]), real(op, x[1]), addend));

    /* The product is exact. An inexact sum goes to its odd neighbour, which is never a tie in the
     * narrower type (Boldo and Melquiond's rounding to odd). */
    double product = real(op, x[0]) * real(op, x[1]);
    double sum = product + addend;
    double part = sum - product;
    double error = (product - (sum - part)) + (addend - part);
    if (isfinite(sum) && error != 0 && !(kp_float_to_bits(KP_F64, sum) & 1))
        sum = nextafter(sum, error > 0 ? INFINITY : -INFINITY);
    return rounded(op, sum);
}

uint64_t kp_evaluate_rsqrt(const kp_op *op, const uint64_t *x)
{
    return rounded(op, 1 / sqrt(real(op, x[0])));
}

uint64_t kp_evaluate_frem(const kp_op *op, const uint64_t *x)
{
    return rounded(op, fmod(real(op, x[0]), real(op, x[1])));
}

uint64_t kp_evaluate_pow(const kp_op *op, const uint64_t *x)
{
    return rounded(op, pow(real(op, x[0]), real(op, x[1])));
}

uint64_t kp_evaluate_atan2(const kp_op *op, const uint64_t *x)
{
    return rounded(op, atan2(real(op, x[0]), real(op, x[1])));
}

uint64_t kp_evaluate_libm(const kp_op *op, const uint64_t *x)
{
    /* glibc's cbrt is off by more than OpenCL allows. */
    if (op->kind == KP_OP_CBRT)
        return rounded(op, (double)cbrtl(real(op, x[0])));
    return rounded(op, kp_op_table[op->kind].libm(real(op, x[0])));
}

uint64_t kp_evaluate_fresize(const kp_op *op, const uint64_t *x)
{
    return rounded(op, real(op, x[0]));
}

uint64_t kp_evaluate_to_float(const kp_op *op, const uint64_t *x)
{
    int64_t number = kp_sign_extend(x[0], kp_type_bits(kp_operand(op, 0)->type));
    bool negative = op->kind == KP_OP_SIGNED_TO_FLOAT && number < 0;
    uint64_t magnitude = negative ? -(uint64_t)number : x[0];
    const uint64_t past_double = kp_low_bits(11);

    /* Bits that a double would round away are kept as one sticky bit. */
    if (kp_type_bits(op->results[0]->type) < 64 && magnitude >> 53 && (magnitude & past_double))
        magnitude = (magnitude & ~past_double) | (past_double + 1);
    return rounded(op, negative ? -(double)magnitude : (double)magnitude);
}

uint64_t kp_evaluate_to_int(const kp_op *op, const uint64_t *x)
{
    bool is_signed = op->kind == KP_OP_FLOAT_TO_SIGNED;
    uint32_t digits = kp_type_bits(op->results[0]->type) - is_signed;
    double limit = ldexp(1, (int)digits);
    double number = real(op, x[0]);

    if (number >= limit)
        return kp_low_bits(digits);
    if (isnan(number) || (!is_signed && number < 0))
        return 0;
    return is_signed ? (uint64_t)(int64_t)fmax(number, -limit) : (uint64_t)number;
}

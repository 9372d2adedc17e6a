/* Integer built-ins, and those that take floats as well. */
#include "builtins.h"

enum { ADD, SUBTRACT, MULTIPLY };

kp_value *truth(const call *c, kp_value *condition)
{
    return kp_build_resize(c->b, condition, c->type, c->lanes > 1);
}

kp_value *resize_to_result(const call *c, kp_value *x)
{
    return kp_build_resize(c->b, x, c->type, false);
}

kp_value *minimum(const call *c, kp_value *x, kp_value *y)
{
    if (kp_type_is_float(kp_value_type(x)))
        return float_op(c, "arith.minnumf", VALUES(x, y));
    return binary(c->b, c->is_signed ? "arith.minsi" : "arith.minui", x, y);
}

kp_value *maximum(const call *c, kp_value *x, kp_value *y)
{
    if (kp_type_is_float(kp_value_type(x)))
        return float_op(c, "arith.maxnumf", VALUES(x, y));
    return binary(c->b, c->is_signed ? "arith.maxsi" : "arith.maxui", x, y);
}

static kp_value *smaller(const call *c, kp_value **x)
{
    return minimum(c, x[0], x[1]);
}

static kp_value *larger(const call *c, kp_value **x)
{
    return maximum(c, x[0], x[1]);
}

static kp_value *clamp(const call *c, kp_value **x)
{
    return minimum(c, maximum(c, x[0], x[1]), x[2]);
}

static kp_value *absolute(const call *c, kp_value **x)
{
    if (kp_type_is_float(c->type))
        return float_op(c, "math.absf", 1, x);
    return c->is_signed ? unary(c->b, "math.absi", x[0]) : x[0];
}

/* A third argument is added. */
static kp_value *plus_rest(const call *c, kp_value *result, kp_value **x)
{
    return x[2] ? binary(c->b, "arith.addi", result, x[2]) : result;
}

static kp_value *distance(const call *c, kp_value **x)
{
    kp_value *high = maximum(c, x[0], x[1]);
    return plus_rest(c, binary(c->b, "arith.subi", high, minimum(c, x[0], x[1])), x);
}

static kp_value *bit_operation(const call *c, kp_value **x)
{
    return resize_to_result(c, unary(c->b, c->builtin->op, x[0]));
}

static kp_value *first_set(const call *c, kp_value **x)
{
    kp_value *position = binary_int(c->b, "arith.addi", unary(c->b, "math.cttz", x[0]), 1);
    return resize_to_result(c, kp_build_select(c->b, is_nonzero(c->b, x[0]), position, x[0]));
}

static kp_value *swap_bytes(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *result = kp_build_zero(b, c->type);

    for (uint32_t at = 0; at < width_of(x[0]); at += 8) {
        kp_value *byte = binary_int(b, "arith.andi", binary_int(b, "arith.shrui", x[0], at), 0xff);
        result = binary(b, "arith.ori", binary_int(b, "arith.shli", result, 8), byte);
    }
    return result;
}

/* Shifts the pair, and keeps the high half going left or the low half going right. The other half
 * moves in two steps, so that no shift is by the whole width. */
static kp_value *funnel(kp_builder *b, kp_value *high, kp_value *low, kp_value *amount, bool left)
{
    const char *along = left ? "arith.shli" : "arith.shrui";
    const char *against = left ? "arith.shrui" : "arith.shli";
    uint32_t last = width_of(high) - 1;

    amount = binary_int(b, "arith.andi", amount, last);
    kp_value *kept = binary(b, along, left ? high : low, amount);
    kp_value *other = binary_int(b, against, left ? low : high, 1);
    return binary(b, "arith.ori", kept,
                  binary(b, against, other, binary_int(b, "arith.xori", amount, last)));
}

static kp_value *funnel_shift(const call *c, kp_value **x)
{
    return funnel(c->b, x[0], x[1], x[2], c->variant);
}

static kp_value *rotate(const call *c, kp_value **x)
{
    return funnel(c->b, x[0], x[0], x[1], true);
}

static kp_value *high_product(const call *c, kp_value **x)
{
    return plus_rest(c, multiply_high(c->b, x[0], x[1], c->is_signed), x);
}

/* OpenCL leaves the product of larger numbers open. */
static kp_value *small_product(const call *c, kp_value **x)
{
    return plus_rest(c, binary(c->b, "arith.muli", x[0], x[1]), x);
}

static kp_value *product_of_24_bits(const call *c, kp_value **x)
{
    kp_value *(*extend)(kp_builder *, kp_value *, uint32_t) =
        c->is_signed ? sign_extended : zero_extended;
    kp_value *left = extend(c->b, x[0], 24);
    return binary(c->b, "arith.muli", left, extend(c->b, x[1], 24));
}

/* The variant rounds up. */
static kp_value *average(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *common = binary(b, c->variant ? "arith.ori" : "arith.andi", x[0], x[1]);
    kp_value *half = binary_int(b, c->is_signed ? "arith.shrsi" : "arith.shrui",
                                binary(b, "arith.xori", x[0], x[1]), 1);
    return binary(b, c->variant ? "arith.subi" : "arith.addi", common, half);
}

static kp_value *sign_fill(kp_builder *b, kp_value *x)
{
    return binary_int(b, "arith.shrsi", x, width_of(x) - 1);
}

/* Whether a number of two words does not fit the low one. */
static kp_value *needs_high_word(const call *c, kp_value *high, kp_value *low)
{
    return c->is_signed ? kp_build_compare(c->b, KP_NE, high, sign_fill(c->b, low))
                        : is_nonzero(c->b, high);
}

static kp_value *checked(const call *c, kp_value *x, kp_value *y, kp_value **overflows)
{
    static const char *const ops[] = {"arith.addi", "arith.subi", "arith.muli"};
    kp_builder *b = c->b;
    kp_value *result = binary(b, ops[c->variant], x, y);

    if (c->variant == MULTIPLY) {
        *overflows = needs_high_word(c, multiply_high(b, x, y, c->is_signed), result);
    } else if (!c->is_signed) {
        *overflows = kp_build_compare(b, KP_ULT, c->variant == ADD ? result : x, y);
    } else {
        kp_value *moved = kp_build_compare(b, c->variant == ADD ? KP_SLT : KP_SGT, result, x);
        *overflows = binary(b, "arith.xori", moved, kp_build_compare_int(b, KP_SLT, y, 0));
    }
    return result;
}

static void with_overflow(const call *c, kp_value **out)
{
    uint32_t lanes = c->lanes / 2;

    for (uint32_t i = 0; i < lanes; i++)
        out[i] = checked(c, lane_of(c, 0, i), lane_of(c, 1, i), &out[lanes + i]);
}

/* The end of the range that has the sign of `x`. */
static kp_value *signed_limit(kp_builder *b, kp_value *x)
{
    return binary_int(b, "arith.xori", sign_fill(b, x), low_bits(width_of(x) - 1));
}

static kp_value *saturating(const call *c, kp_value **x)
{
    kp_value *overflows;
    kp_value *result = checked(c, x[0], x[1], &overflows);
    kp_value *limit = c->is_signed
                          ? signed_limit(c->b, x[0])
                          : kp_build_int(c->b, c->type, c->variant == ADD ? UINT64_MAX : 0);
    return kp_build_select(c->b, overflows, limit, result);
}

static kp_value *saturating_multiply_add(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *low = binary(b, "arith.addi", binary(b, "arith.muli", x[0], x[1]), x[2]);
    kp_value *carry = resize_to_result(c, kp_build_compare(b, KP_ULT, low, x[2]));
    kp_value *high = binary(b, "arith.addi", multiply_high(b, x[0], x[1], c->is_signed), carry);

    if (c->is_signed)
        high = binary(b, "arith.addi", high, sign_fill(b, x[2]));
    kp_value *limit = c->is_signed ? signed_limit(b, high) : kp_build_int(b, c->type, UINT64_MAX);
    return kp_build_select(b, needs_high_word(c, high, low), limit, low);
}

static kp_value *three_way_compare(const call *c, kp_value **x)
{
    kp_value *above = kp_build_compare(c->b, c->is_signed ? KP_SGT : KP_UGT, x[0], x[1]);
    kp_value *below = kp_build_compare(c->b, c->is_signed ? KP_SLT : KP_ULT, x[0], x[1]);

    above = resize_to_result(c, above);
    return binary(c->b, "arith.subi", above, resize_to_result(c, below));
}

static kp_value *upsample(const call *c, kp_value **x)
{
    kp_value *high = binary_int(c->b, "arith.shli", resize_to_result(c, x[0]), width_of(x[1]));
    return binary(c->b, "arith.ori", high, resize_to_result(c, x[1]));
}

/* A vector's lane is tested by its top bit. */
static kp_value *select_lane(const call *c, kp_value **x)
{
    kp_value *second = kp_build_compare_int(c->b, c->lanes > 1 ? KP_SLT : KP_NE, x[2], 0);
    return kp_build_select(c->b, second, x[1], x[0]);
}

static kp_value *select_bits(const call *c, kp_value **x)
{
    kp_builder *b = c->b;
    kp_value *first = to_bits(b, x[0]);
    kp_value *different = binary(b, "arith.xori", first, to_bits(b, x[1]));
    kp_value *changed = binary(b, "arith.andi", different, to_bits(b, x[2]));
    return from_bits(b, binary(b, "arith.xori", first, changed), c->type);
}

const builtin integer_builtins[] = {
    {"min llmin llvm.smin", "NNN", .lane = smaller},
    {"max llmax llvm.smax", "NNN", .lane = larger},
    {"umin ullmin llvm.umin", "III", .lane = smaller, .traits = UNSIGNED},
    {"umax ullmax llvm.umax", "III", .lane = larger, .traits = UNSIGNED},
    {"clamp", "NNNN", .lane = clamp},
    {"abs labs llabs llvm.abs", "NN*", .lane = absolute},
    {"abs_diff", "III", .lane = distance},
    {"__sad __usad", "IIII", .lane = distance},
    {"clz __clz __clzll llvm.ctlz", "ii*", .lane = bit_operation, .op = "math.ctlz"},
    {"ctz llvm.cttz", "ii*", .lane = bit_operation, .op = "math.cttz"},
    {"popcount __popc __popcll llvm.ctpop", "ii", .lane = bit_operation, .op = "math.ctpop"},
    {"bit_reverse __brev __brevll llvm.bitreverse", "II", .lane = bit_operation,
     .op = "llvm.intr.bitreverse"},
    {"__ffs __ffsll", "ii", .lane = first_set},
    {"llvm.bswap", "II", .lane = swap_bytes},
    {"llvm.fshl", "IIII", .lane = funnel_shift, .traits = true},
    {"llvm.fshr", "IIII", .lane = funnel_shift},
    {"rotate", "III", .lane = rotate},
    {"mul_hi __mulhi __umulhi __mul64hi __umul64hi", "III", .lane = high_product},
    {"mad_hi", "IIII", .lane = high_product},
    {"mul24", "III", .lane = small_product},
    {"mad24", "IIII", .lane = small_product},
    {"__mul24 __umul24", "III", .lane = product_of_24_bits},
    {"hadd __uhadd", "III", .lane = average},
    {"rhadd __rhadd __urhadd", "III", .lane = average, .traits = true},
    {"add_sat llvm.sadd.sat", "III", .lane = saturating, .traits = ADD},
    {"sub_sat llvm.ssub.sat", "III", .lane = saturating, .traits = SUBTRACT},
    {"llvm.uadd.sat", "III", .lane = saturating, .traits = ADD | UNSIGNED},
    {"llvm.usub.sat", "III", .lane = saturating, .traits = SUBTRACT | UNSIGNED},
    {"mad_sat", "IIII", .lane = saturating_multiply_add},
    {"llvm.sadd.with.overflow", "III", .whole = with_overflow, .traits = ADD},
    {"llvm.ssub.with.overflow", "III", .whole = with_overflow, .traits = SUBTRACT},
    {"llvm.smul.with.overflow", "III", .whole = with_overflow, .traits = MULTIPLY},
    {"llvm.uadd.with.overflow", "III", .whole = with_overflow, .traits = ADD | UNSIGNED},
    {"llvm.usub.with.overflow", "III", .whole = with_overflow, .traits = SUBTRACT | UNSIGNED},
    {"llvm.umul.with.overflow", "III", .whole = with_overflow, .traits = MULTIPLY | UNSIGNED},
    {"llvm.scmp", "iII", .lane = three_way_compare},
    {"llvm.ucmp", "iII", .lane = three_way_compare, .traits = UNSIGNED},
    {"upsample", "iII", .lane = upsample},
    {"select", "NNNi", .lane = select_lane},
    {"bitselect", "NNNN", .lane = select_bits},
    {0},
};

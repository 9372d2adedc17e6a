/* A kernel's scalar ops on whole tensors. For kernpipe's own lowering each is a map of that very
 * op, so that it rounds as it did. For others it is spelt in StableHLO. */
#include "ir/evaluate.h"
#include "raise/emit.h"

#include <math.h>

enum { EQUAL, UNEQUAL, AT_LEAST, GREATER, AT_MOST, LESS }; /* in StableHLO's order */

#define SAME(kind, counterpart) [KP_OP_##kind] = {KP_OP_HLO_##counterpart, false}
#define UNSIGNED(kind, counterpart) [KP_OP_##kind] = {KP_OP_HLO_##counterpart, true}

static const struct {
    kp_kind kind;
    bool is_unsigned;
} counterparts[KP_OP_LIMIT] = {
    SAME(ADD, ADD),
    SAME(SUB, SUBTRACT),
    SAME(MUL, MULTIPLY),
    SAME(SDIV, DIVIDE),
    UNSIGNED(UDIV, DIVIDE),
    SAME(SREM, REMAINDER),
    UNSIGNED(UREM, REMAINDER),
    SAME(AND, AND),
    SAME(OR, OR),
    SAME(XOR, XOR),
    SAME(SHL, SHL),
    SAME(SSHR, SSHR),
    SAME(USHR, USHR),
    SAME(SMIN, MINIMUM),
    SAME(SMAX, MAXIMUM),
    UNSIGNED(UMIN, MINIMUM),
    UNSIGNED(UMAX, MAXIMUM),
    SAME(ABS, ABS),
    SAME(LEADING_ZEROS, LEADING_ZEROS),
    SAME(POPULATION, POPULATION),
    SAME(SELECT, SELECT),
    SAME(FADD, ADD),
    SAME(FSUB, SUBTRACT),
    SAME(FMUL, MULTIPLY),
    SAME(FDIV, DIVIDE),
    SAME(FNEG, NEGATE),
    SAME(SQRT, SQRT),
    SAME(FMINIMUM, MINIMUM),
    SAME(FMAXIMUM, MAXIMUM),
    SAME(FABS, ABS),
    SAME(FLOOR, FLOOR),
    SAME(CEIL, CEIL),
    SAME(ROUND, ROUND),
    SAME(ROUND_TO_EVEN, ROUND_TO_EVEN),
    SAME(RSQRT, RSQRT),
    SAME(FREM, REMAINDER),
    SAME(CBRT, CBRT),
    SAME(EXP, EXP),
    SAME(EXPM1, EXPM1),
    SAME(LOG, LOG),
    SAME(LOG1P, LOG1P),
    SAME(POW, POWER),
    SAME(SIN, SIN),
    SAME(COS, COS),
    SAME(TAN, TAN),
    SAME(ASIN, ASIN),
    SAME(ACOS, ACOS),
    SAME(ATAN, ATAN),
    SAME(ATAN2, ATAN2),
    SAME(SINH, SINH),
    SAME(COSH, COSH),
    SAME(TANH, TANH),
    SAME(ASINH, ASINH),
    SAME(ACOSH, ACOSH),
    SAME(ATANH, ATANH),
    SAME(ERF, ERF),
    SAME(ERFC, ERFC),
    SAME(SEXT, CONVERT),
    UNSIGNED(ZEXT, CONVERT),
    SAME(TRUNCATE, CONVERT),
    SAME(FEXT, CONVERT),
    SAME(FTRUNCATE, CONVERT),
    SAME(SIGNED_TO_FLOAT, CONVERT),
    UNSIGNED(UNSIGNED_TO_FLOAT, CONVERT),
    SAME(FLOAT_TO_SIGNED, CONVERT),
    UNSIGNED(FLOAT_TO_UNSIGNED, CONVERT),
    SAME(BITCAST, BITCAST),
};

static kp_value *same_type(kp_builder *b, kp_kind kind, uint32_t count, kp_value *const *x)
{
    return kp_hlo_op(b, kind, x[count - 1]->type, count, x);
}

#define HLO(kind, ...) same_type(b, KP_OP_HLO_##kind, KP_VALUES(__VA_ARGS__))

static kp_value *with_bits_of(kp_builder *b, kp_value *x, kp_type element, bool is_unsigned)
{
    kp_type type =
        kp_retyped(x, element, is_unsigned && kp_type_is_int(element) && element != KP_I1);
    return type == x->type ? x : kp_hlo_op(b, KP_OP_HLO_BITCAST, type, 1, &x);
}

static kp_value *with_sign(kp_builder *b, kp_value *x, bool is_unsigned)
{
    return with_bits_of(b, x, kp_tensor_element(x->type), is_unsigned);
}

static kp_value *compare(kp_builder *b, int direction, kp_value *x, kp_value *y)
{
    kp_value *result =
        kp_hlo_op(b, KP_OP_HLO_COMPARE, kp_retyped(x, KP_I1, false), KP_VALUES(x, y));

    kp_attribute_set_int(&result->op->attributes, "comparison_direction", direction);
    return result;
}

static kp_value *has_outcome(kp_builder *b, uint32_t outcomes, kp_value *x, kp_value *y)
{
    enum { ORDERED = KP_OUTCOME_LESS | KP_OUTCOME_EQUAL | KP_OUTCOME_GREATER };
    static const int directions[] = {[KP_OUTCOME_LESS] = LESS,
                                     [KP_OUTCOME_EQUAL] = EQUAL,
                                     [KP_OUTCOME_LESS | KP_OUTCOME_EQUAL] = AT_MOST,
                                     [KP_OUTCOME_GREATER] = GREATER,
                                     [KP_OUTCOME_GREATER | KP_OUTCOME_EQUAL] = AT_LEAST};

    if (outcomes & KP_OUTCOME_UNORDERED)
        return HLO(NOT, has_outcome(b, ORDERED & ~outcomes, x, y));
    if (!outcomes)
        return kp_hlo_bits(b, kp_retyped(x, KP_I1, false), 0);
    if (outcomes & KP_OUTCOME_LESS && outcomes & KP_OUTCOME_GREATER)
        return HLO(OR, compare(b, LESS, x, y), has_outcome(b, outcomes & ~KP_OUTCOME_LESS, x, y));
    return compare(b, directions[outcomes], x, y);
}

static kp_value *copy_sign(kp_builder *b, kp_value *x, kp_value *y)
{
    kp_type bits = kp_type_int(kp_type_bits(kp_tensor_element(x->type)));
    kp_value *word = with_bits_of(b, y, bits, false);
    kp_value *size = HLO(ABS, x);

    return HLO(SELECT, compare(b, LESS, word, kp_hlo_bits(b, word->type, 0)), HLO(NEGATE, size),
               size);
}

/* StableHLO has no fused multiply-add. An f64 holds the product of two narrower floats exactly. */
static kp_value *multiply_add(kp_builder *b, kp_value *const *x)
{
    kp_type wide = kp_retyped(x[0], KP_F64, false);
    kp_value *product = HLO(MULTIPLY, kp_hlo_convert(b, x[0], wide), kp_hlo_convert(b, x[1], wide));

    return kp_hlo_convert(b, HLO(ADD, product, kp_hlo_convert(b, x[2], wide)), x[0]->type);
}

/* NULL for an op that needs no formula. */
static kp_value *formula(kp_builder *b, const kp_term *op, kp_value *const *x)
{
    kp_type type = x[0]->type;
    bool is_unsigned = op->kind == KP_OP_COMPARE && op->number >= KP_ULT;
    kp_value *part;

    switch (op->kind) {
    case KP_OP_COMPARE:
    case KP_OP_FCOMPARE:
        return has_outcome(b, kp_predicate_outcomes(op->kind, (uint32_t)op->number),
                           with_sign(b, x[0], is_unsigned), with_sign(b, x[1], is_unsigned));
    case KP_OP_FMIN:
    case KP_OP_FMAX:
        part = op->kind == KP_OP_FMIN ? HLO(MINIMUM, x[0], x[1]) : HLO(MAXIMUM, x[0], x[1]);
        part = HLO(SELECT, compare(b, UNEQUAL, x[1], x[1]), x[0], part);
        return HLO(SELECT, compare(b, UNEQUAL, x[0], x[0]), x[1], part);
    case KP_OP_COPYSIGN:
        return copy_sign(b, x[0], x[1]);
    case KP_OP_ROUND_TO_ZERO:
        return copy_sign(b, HLO(FLOOR, HLO(ABS, x[0])), x[0]);
    case KP_OP_FMA:
        return multiply_add(b, x);
    case KP_OP_EXP2:
        return HLO(POWER, kp_hlo_float(b, type, 2), x[0]);
    case KP_OP_LOG2:
    case KP_OP_LOG10:
        return HLO(DIVIDE, HLO(LOG, x[0]),
                   kp_hlo_float(b, type, op->kind == KP_OP_LOG2 ? M_LN2 : M_LN10));
    case KP_OP_TRAILING_ZEROS:
        return HLO(POPULATION,
                   HLO(AND, HLO(NOT, x[0]), HLO(SUBTRACT, x[0], kp_hlo_bits(b, type, 1))));
    case KP_OP_TRUNCATE:
        part = kp_hlo_bits(b, type, 1);
        return op->type == KP_I1 ? compare(b, EQUAL, HLO(AND, x[0], part), part) : NULL;
    case KP_OP_SEXT:
        if (kp_tensor_element(type) != KP_I1)
            return NULL;
        return HLO(NEGATE, kp_hlo_convert(b, x[0], kp_retyped(x[0], op->type, false)));
    default:
        return NULL;
    }
}

/* StableHLO's bools are unsigned, and their sum does not wrap. */
static bool suits_bools(const kp_term *op)
{
    return op->kind == KP_OP_AND || op->kind == KP_OP_OR || op->kind == KP_OP_XOR ||
           op->kind == KP_OP_SELECT || op->kind == KP_OP_SEXT || op->kind == KP_OP_ZEXT ||
           op->kind == KP_OP_UNSIGNED_TO_FLOAT ||
           (op->kind == KP_OP_COMPARE && (op->number <= KP_NE || op->number >= KP_ULT));
}

static kp_value *spell(kp_algebra *a, kp_builder *b, const kp_term *op, kp_value *const *x,
                       uint32_t count)
{
    kp_kind kind = counterparts[op->kind].kind;
    bool is_unsigned = counterparts[op->kind].is_unsigned;
    kp_value *operands[] = {x[0], x[count > 1], x[count - 1]};
    kp_value *result = formula(b, op, operands);

    if ((!result && !kind) || (kp_tensor_element(x[0]->type) == KP_I1 && !suits_bools(op)))
        kp_refuse(a, "has no counterpart in StableHLO");
    if (result)
        return result;
    if (!kind)
        return kp_hlo_bits(b, kp_retyped(x[0], op->type, false), 0);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = with_sign(b, x[i], is_unsigned);
    is_unsigned &= kp_type_is_int(op->type) && op->type != KP_I1;
    return with_sign(
        b, kp_hlo_op(b, kind, kp_retyped(x[0], op->type, is_unsigned), count, operands), false);
}

static void fill_region(kp_builder *inside, const kp_term *op)
{
    const kp_region *region = inside->region;
    kp_value *result = region->arguments[region->argument_count - 1];

    if (op->kind) {
        result = kp_build_value(inside, op->kind, op->type, (uint64_t)op->number,
                                region->argument_count, region->arguments);
        result->op->flags = op->flags;
    }
    kp_build_yield(inside, 1, &result);
}

kp_value *kp_emit_elements(kp_emitter *e, const kp_term *op, kp_value *const *x, uint32_t count)
{
    kp_builder b = *e->b;
    kp_builder inside;

    b.location = op->origin ? op->origin->location : b.location;
    if (e->is_standard)
        return spell(e->a, &b, op, x, count);

    kp_value *map = kp_hlo_map(&b, kp_retyped(x[0], op->type, false), count, x, &inside);
    fill_region(&inside, op);
    return map;
}

void kp_emit_combiner(kp_emitter *e, kp_op *owner, kp_kind kind)
{
    kp_term op = {.kind = kind, .type = kp_tensor_element(owner->results[0]->type)};
    kp_type type = e->is_standard ? kp_reshaped(owner->results[0], (kp_list){0}) : op.type;
    kp_builder inside = kp_at_end(kp_op_add_region(owner));
    kp_value *x[] = {kp_region_add_argument(inside.region, type), NULL};

    x[1] = kp_region_add_argument(inside.region, type);
    if (!e->is_standard) {
        fill_region(&inside, &op);
        return;
    }
    kp_value *result = kind ? spell(e->a, &inside, &op, x, 2) : x[1];
    kp_build_op(&inside, KP_OP_HLO_RETURN, 1, &result);
}

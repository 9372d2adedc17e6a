/* Finds how far along the block a segment has any effect, so that the loop over packs can stop
 * there. A step of a tree, or `if (t == 0)`, leaves most threads with nothing to do. */
#include "passes/pack/layout.h"

enum { DEEPEST_CONDITION = 6 };

typedef struct search {
    kp_builder *b;
    const kp_region *segment;
    uint32_t dimension;
} search;

static bool is_position(const search *s, const kp_value *value)
{
    if (kp_defined_by(value, KP_OP_SEXT) || kp_defined_by(value, KP_OP_ZEXT))
        value = kp_operand(value->op, 0);
    return kp_defined_by(value, KP_OP_THREAD_ID) && value->op->immediate == s->dimension;
}

static bool puts_left_below(uint64_t predicate)
{
    return predicate == KP_SLT || predicate == KP_SLE || predicate == KP_ULT || predicate == KP_ULE;
}

static kp_value *reach_of_comparison(const search *s, const kp_op *compare, bool wanted)
{
    enum { FAR = 1 << 16 };
    uint64_t predicate = compare->immediate;
    uint32_t side = !is_position(s, kp_operand(compare, 0));
    kp_value *bound = kp_operand(compare, 1 - side);
    bool is_equality = predicate == KP_EQ || predicate == KP_NE;
    bool is_strict = predicate == KP_NE || predicate == KP_SLT || predicate == KP_SGT ||
                     predicate == KP_ULT || predicate == KP_UGT;

    if (!is_position(s, kp_operand(compare, side)) || kp_region_defines(s->segment, bound) ||
        (is_equality ? predicate == KP_EQ : puts_left_below(predicate) == (side == 0)) != wanted)
        return NULL;
    /* A negative bound counts as a far one. */
    bound = kp_build_resize(s->b, kp_build_binary_int(s->b, KP_OP_UMIN, bound, FAR), KP_I32, false);
    return is_strict == wanted ? bound : kp_build_binary_int(s->b, KP_OP_ADD, bound, 1);
}

/* A position from which on the condition is never `wanted`, or NULL. */
static kp_value *reach_of(const search *s, const kp_value *condition, bool wanted, int depth)
{
    const kp_op *op = condition->op;
    uint64_t constant;

    if (!op || depth == DEEPEST_CONDITION)
        return NULL;
    if (op->kind == KP_OP_COMPARE)
        return reach_of_comparison(s, op, wanted);
    if (op->kind == KP_OP_XOR && kp_value_as_uint(kp_operand(op, 1), &constant))
        return reach_of(s, kp_operand(op, 0), wanted != constant, depth + 1);
    if (op->kind != (wanted ? KP_OP_AND : KP_OP_OR))
        return NULL;

    kp_value *left = reach_of(s, kp_operand(op, 0), wanted, depth + 1);
    return left ? left : reach_of(s, kp_operand(op, 1), wanted, depth + 1);
}

kp_value *kp_segment_reach(kp_op *segment, uint32_t dimension)
{
    kp_builder b = kp_before(segment);
    search s = {&b, segment->regions[0], dimension};
    kp_value *furthest = NULL;

    KP_EACH_OP (op, segment->regions[0]) {
        if (op->kind != KP_OP_IF && (kp_op_effects(op) & KP_EFFECT_WRITES))
            return NULL;
        for (uint32_t arm = 0; op->kind == KP_OP_IF && arm < 2; arm++) {
            if (!(kp_region_effects(op->regions[arm]) & KP_EFFECT_WRITES))
                continue;
            kp_value *reach = reach_of(&s, kp_operand(op, 0), arm == 0, 0);
            if (!reach)
                return NULL;
            furthest = furthest ? kp_build_binary(&b, KP_OP_UMAX, furthest, reach) : reach;
        }
    }
    return furthest;
}

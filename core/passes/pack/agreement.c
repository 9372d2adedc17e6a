/* Tests whether all lanes agree on a condition, with scalars where it can: for a bounds check it
 * is enough to try one end of each row. Then the path for a full mask never builds a mask. */
#include "passes/pack/packer.h"

enum { DEEPEST_CONDITION = 6 };

static kp_value *require(kp_packer *p, kp_value *all, kp_value *condition, bool wanted)
{
    if (!wanted)
        condition = kp_build_not(&p->b, condition);
    return all ? kp_build_binary(&p->b, KP_OP_AND, all, condition) : condition;
}

static bool is_signed_order(uint64_t predicate)
{
    return predicate >= KP_SLT && predicate <= KP_SGE;
}

/* Which operand of an ordering runs along the row with no wrap, the other being flat; or -1. */
static int monotone_side(const kp_packer *p, const kp_op *compare)
{
    if (compare->immediate == KP_EQ || compare->immediate == KP_NE)
        return -1;
    for (uint32_t side = 0; side < 2; side++) {
        const kp_value *row = kp_operand(compare, side);
        if (row->type != KP_I64 &&
            kp_shape_is_flat(kp_shape_of(p->shapes, kp_operand(compare, 1 - side))) &&
            kp_shape_extension(p->shapes, row, is_signed_order(compare->immediate)) !=
                KP_EXTEND_MAY_WRAP)
            return (int)side;
    }
    return -1;
}

static kp_value *test_row_ends(kp_packer *p, const kp_op *compare, uint32_t side, bool wanted)
{
    uint64_t predicate = compare->immediate;
    bool is_less =
        predicate == KP_SLT || predicate == KP_SLE || predicate == KP_ULT || predicate == KP_ULE;
    int64_t stride = kp_shape_of(p->shapes, kp_operand(compare, side)).stride;
    bool is_bounded_above = (is_less == (side == 0)) == wanted;
    uint64_t to_end = is_bounded_above == (stride > 0) ? (uint64_t)stride * (p->columns - 1) : 0;
    kp_value *all = NULL;

    for (uint32_t row = 0; row < p->rows; row++) {
        kp_value *operands[] = {kp_pack_row(p, kp_operand(compare, 0), row),
                                kp_pack_row(p, kp_operand(compare, 1), row)};
        operands[side] = kp_build_binary_int(&p->b, KP_OP_ADD, operands[side], to_end);
        all = require(
            p, all, kp_build_compare(&p->b, (uint32_t)predicate, operands[0], operands[1]), wanted);
    }
    return all;
}

/* NULL where only a vector can tell. */
static kp_value *agree_by_scalars(kp_packer *p, kp_value *condition, bool wanted, int depth)
{
    const kp_op *op = condition->op;
    kp_value *all = NULL;
    uint64_t constant;

    if (kp_shape_is_flat(kp_shape_of(p->shapes, condition))) {
        for (uint32_t row = 0; row < p->rows; row++)
            all = require(p, all, kp_pack_row(p, condition, row), wanted);
        return all;
    }
    if (!op || depth == DEEPEST_CONDITION)
        return NULL;
    if (op->kind == KP_OP_XOR && kp_value_as_uint(kp_operand(op, 1), &constant))
        return agree_by_scalars(p, kp_operand(op, 0), wanted != constant, depth + 1);
    if (op->kind == KP_OP_COMPARE && monotone_side(p, op) >= 0)
        return test_row_ends(p, op, (uint32_t)monotone_side(p, op), wanted);
    if (op->kind != (wanted ? KP_OP_AND : KP_OP_OR))
        return NULL;

    kp_value *left = agree_by_scalars(p, kp_operand(op, 0), wanted, depth + 1);
    kp_value *right = left ? agree_by_scalars(p, kp_operand(op, 1), wanted, depth + 1) : NULL;
    return right ? require(p, left, right, true) : NULL;
}

kp_value *kp_pack_agreement(kp_packer *p, kp_value *condition, bool wanted)
{
    kp_value *all = agree_by_scalars(p, condition, wanted, 0);
    return all ? all : kp_pack_all(p, require(p, NULL, kp_pack_vector(p, condition), wanted));
}

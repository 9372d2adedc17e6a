/* Packs the ops on tiles of matrices. The whole warp runs one with the same pointer and stride, so
 * the pack runs it once, on the elements of all its lanes. */
#include "matrix/matrix.h"
#include "passes/pack/packer.h"

static kp_value *first_lane(kp_packer *p, kp_value *old)
{
    if (kp_shape_of(p->shapes, old).kind == KP_SHAPE_VARYING)
        return kp_build_extract(&p->b, kp_pack_vector(p, old), 0);
    return kp_pack_row(p, old, 0);
}

void kp_pack_fragment(kp_packer *p, const kp_op *op)
{
    uint32_t scalars = op->kind == KP_OP_FRAGMENT_MUL_ADD ? 0 : KP_MATRIX_PLACE;
    kp_value **operands = kp_arena_allocate(p->arena, op->operand_count, sizeof(kp_value *));

    for (uint32_t i = 0; i < op->operand_count; i++)
        operands[i] =
            i < scalars ? first_lane(p, kp_operand(op, i)) : kp_pack_vector(p, kp_operand(op, i));

    kp_op *copy = kp_build_op(&p->b, op->kind, op->operand_count, operands);
    copy->immediate = op->immediate;
    kp_attributes_copy(&copy->attributes, &op->attributes);
    for (uint32_t i = 0; i < op->result_count; i++)
        kp_pack_define(p, op->results[i])->vector =
            kp_op_add_result(copy, kp_type_vector(op->results[i]->type, p->lanes));
}

/* Packs shuffles and votes. The pack is exactly one warp. */
#include "passes/pack/packer.h"

static void define_for_all(kp_packer *p, const kp_op *op, kp_value *value)
{
    kp_value *rows[KP_MOST_ROWS];

    for (uint32_t row = 0; row < p->rows; row++)
        rows[row] = value;
    kp_pack_define_flat(p, op->results[0], rows);
}

void kp_pack_shuffle(kp_packer *p, const kp_op *op)
{
    kp_value *value = kp_operand(op, 0);
    kp_value *source = kp_operand(op, 1);

    if (kp_shape_is_uniform(kp_shape_of(p->shapes, value))) {
        define_for_all(p, op, kp_pack_row(p, value, 0));
        return;
    }

    bool is_broadcast = kp_shape_is_uniform(kp_shape_of(p->shapes, source));
    kp_value *vector = kp_pack_vector(p, value);
    kp_value *lane = is_broadcast ? kp_pack_row(p, source, 0) : kp_pack_vector(p, source);
    lane = kp_build_binary_int(&p->b, KP_OP_AND, lane, KP_WARP_SIZE - 1);
    if (is_broadcast)
        define_for_all(p, op, kp_pack_lane(p, vector, lane));
    else
        kp_pack_define(p, op->results[0])->vector =
            kp_build_binary(&p->b, KP_OP_PERMUTE, vector, lane);
}

void kp_pack_ballot(kp_packer *p, const kp_op *op)
{
    kp_value *votes = kp_pack_running(p, kp_pack_vector(p, kp_operand(op, 0)));
    define_for_all(p, op, kp_build_resize(&p->b, kp_pack_bits(p, votes), KP_I32, false));
}

/* Packs a kernel that has not been split: each thread takes over several neighbours along x, and
 * the block shrinks to match. */
#include "passes/pack/packer.h"

void kp_pack_coarsen(kp_packer *p, kp_op *kernel, const uint32_t block[3], uint32_t lanes)
{
    kp_region *body = kernel->regions[0];
    kp_region *packed = kp_region_create(body->ir);
    kp_shape along_x = {
        .kind = KP_SHAPE_STRIDED, .stride = 1, .zeros = (uint8_t)__builtin_ctz(lanes)};
    kp_group group = {
        lanes, 1, {along_x, KP_UNIFORM_SHAPE, KP_UNIFORM_SHAPE}, .thread_index = along_x};

    kp_shapes_solve(p->shapes, body, &group);
    kp_packer_open(p, body, &group);
    p->b = kp_at_end(packed);
    for (uint32_t i = 0; i < 3; i++) {
        kp_value *id = kp_build_value(&p->b, KP_OP_THREAD_ID, KP_I32, i, 0, NULL);
        p->thread_id[i].rows[0] = i ? id : kp_build_binary_int(&p->b, KP_OP_MUL, id, lanes);
    }
    kp_value *index = kp_build_value(&p->b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL);
    p->thread_index.rows[0] = kp_build_binary_int(&p->b, KP_OP_MUL, index, lanes);
    kp_pack_region(p, body);
    kp_packer_close(p);

    while (body->last->previous)
        kp_op_erase(body->last->previous);
    kp_builder b = kp_at_start(body);
    kp_build_splice(&b, packed);
    if (block[0])
        kp_attribute_set_ints(&kernel->attributes, "kp.block",
                              (int64_t[]){block[0] / lanes, block[1], block[2]}, 3);
    else
        kp_attribute_set_int(&kernel->attributes, "kp.items_per_thread", lanes);
}

/* Shapes across a whole block: what passes and plugins know as uniformity and strides. */
#include "analysis/analysis.h"
#include "analysis/shapes.h"

/* No device has a wider block. */
enum { WIDEST_BLOCK = 1 << 16 };

kp_uniformity *kp_uniformity_compute(kp_op *function, const kp_ranges *ranges)
{
    uint32_t block[3];
    bool is_fixed = kp_kernel_fixed_block(function, block);
    kp_group group = {.columns = is_fixed ? block[0] : WIDEST_BLOCK};
    kp_shape along_x = {.kind = KP_SHAPE_STRIDED, .stride = group.columns > 1, .zeros = 64};

    group.thread_id[0] = along_x;
    for (int i = 1; i < 3; i++)
        group.thread_id[i] = (kp_shape){.kind = KP_SHAPE_STRIDED, .per_row = block[i] != 1};
    group.thread_index = along_x;
    group.thread_index.per_row = block[1] != 1 || block[2] != 1;
    if (group.thread_index.per_row)
        group.thread_index.zeros = is_fixed ? (uint8_t)__builtin_ctz(block[0]) : 0;

    kp_uniformity *uniformity = kp_allocate(1, sizeof *uniformity);
    kp_region *body = function->regions[0];
    uniformity->shapes = kp_shapes_create(body->ir, ranges);
    for (uint32_t i = 0; i < body->argument_count && !kp_op_is_kernel(function); i++)
        uniformity->shapes.of[body->arguments[i]->id] = KP_VARYING_SHAPE;
    kp_shapes_solve(&uniformity->shapes, body, &group);
    uniformity->shapes.ranges = NULL;
    return uniformity;
}

void kp_uniformity_free(kp_uniformity *uniformity)
{
    if (!uniformity)
        return;
    kp_free(uniformity->shapes.of);
    kp_free(uniformity);
}

bool kp_is_uniform(const kp_uniformity *uniformity, const kp_value *value)
{
    return kp_shape_is_uniform(kp_shape_of(&uniformity->shapes, value));
}

bool kp_has_stride(const kp_uniformity *uniformity, const kp_value *value, int64_t *stride)
{
    kp_shape shape = kp_shape_of(&uniformity->shapes, value);
    *stride = shape.stride;
    return shape.kind != KP_SHAPE_VARYING;
}

/* The forms of a packed value, and the vector and mask idioms that the packer builds with. */
#include "passes/pack/packer.h"

kp_packed *kp_pack_define(kp_packer *p, const kp_value *old)
{
    kp_packed *packed = kp_arena_allocate(p->arena, 1, sizeof *packed);
    kp_map_set(p->values, old, packed);
    return packed;
}

void kp_pack_define_flat(kp_packer *p, const kp_value *old, kp_value *const *rows)
{
    kp_packed *packed = kp_pack_define(p, old);

    if (kp_shape_of(p->shapes, old).kind == KP_SHAPE_VARYING)
        packed->vector = kp_pack_spread(p, rows, 0);
    for (uint32_t row = 0; row < p->rows && !packed->vector; row++)
        packed->rows[row] = rows[row];
}

kp_value *kp_pack_row(kp_packer *p, kp_value *old, uint32_t row)
{
    const kp_packed *packed = kp_map_get(p->values, old);

    if (!packed)
        return old;
    return packed->rows[row] ? packed->rows[row] : kp_build_undefined(&p->b, old->type);
}

/* The vector is built at each use, so that it is not computed on paths that do not need it. */
kp_value *kp_pack_vector(kp_packer *p, kp_value *old)
{
    const kp_packed *packed = kp_map_get(p->values, old);

    if (kp_shape_of(p->shapes, old).kind == KP_SHAPE_UNDEFINED)
        return kp_build_undefined(&p->b, kp_type_vector(old->type, p->lanes));
    if (!packed)
        return kp_build_broadcast(&p->b, old, p->lanes);
    if (packed->vector)
        return packed->vector;
    return kp_pack_spread(p, packed->rows, kp_shape_of(p->shapes, old).stride);
}

kp_value *kp_pack_extended_row(kp_packer *p, kp_value *old, uint32_t row, bool is_signed)
{
    kp_extension extension = kp_shape_extension(p->shapes, old, is_signed);

    if (extension < KP_EXTEND_OPERANDS_UNSIGNED)
        return kp_build_resize(&p->b, kp_pack_row(p, old, row), KP_I64,
                               extension != KP_EXTEND_UNSIGNED);

    is_signed = extension == KP_EXTEND_OPERANDS_SIGNED;
    kp_value *x = kp_pack_extended_row(p, kp_operand(old->op, 0), row, is_signed);
    kp_value *y = kp_pack_extended_row(p, kp_operand(old->op, 1), row, is_signed);
    return kp_build_binary(&p->b, old->op->kind, x, y);
}

kp_value *kp_pack_steps(kp_packer *p, kp_type element, int64_t step, uint32_t period)
{
    kp_value *lanes[KP_MOST_LANES] = {0};

    for (uint32_t i = 0; i < p->lanes; i++)
        lanes[i] =
            i < period ? kp_build_int(&p->b, element, (uint64_t)step * i) : lanes[i - period];
    return kp_build_value(&p->b, KP_OP_FROM_ELEMENTS, kp_type_vector(element, p->lanes), 0,
                          p->lanes, lanes);
}

kp_value *kp_pack_spread(kp_packer *p, kp_value *const *rows, int64_t stride)
{
    kp_value *parts[KP_MOST_ROWS] = {rows[0]};
    kp_type type = rows[0]->type;
    kp_value *vector;

    if (rows[0] == rows[p->rows - 1]) {
        vector = kp_build_broadcast(&p->b, rows[0], p->lanes);
    } else if (type == KP_I1) {
        /* Processors are slow to join masks, and quick to compare. */
        for (uint32_t row = 0; row < p->rows; row++)
            parts[row] = kp_build_resize(&p->b, rows[row], KP_I32, false);
        vector = kp_build_compare_int(&p->b, KP_NE, kp_pack_spread(p, parts, 0), 0);
    } else {
        for (uint32_t row = 0; row < p->rows; row++)
            parts[row] = kp_build_broadcast(&p->b, rows[row], p->columns);
        vector = kp_pack_join(p, parts, p->rows);
    }
    if (stride == 0)
        return vector;
    if (kp_type_is_pointer(type))
        return kp_build_address(&p->b, vector, kp_pack_steps(p, KP_I64, stride, p->columns), 1);
    return kp_build_binary(&p->b, KP_OP_ADD, vector, kp_pack_steps(p, type, stride, p->columns));
}

kp_value *kp_pack_join(kp_packer *p, kp_value *const *parts, uint32_t count)
{
    if (count == 1)
        return parts[0];

    kp_value *low = kp_pack_join(p, parts, count / 2);
    kp_value *high = kp_pack_join(p, parts + count / 2, count / 2);
    int64_t lanes[KP_MOST_LANES];
    uint32_t total = 2 * kp_type_lanes(low->type);
    for (uint32_t i = 0; i < total; i++)
        lanes[i] = i;
    return kp_build_shuffle(&p->b, low, high, total, lanes);
}

kp_value *kp_pack_pick(kp_packer *p, kp_value *vector, int64_t first, int64_t step, uint32_t count)
{
    int64_t lanes[KP_MOST_LANES];

    if (first == 0 && step == 1 && count == kp_type_lanes(vector->type))
        return vector;
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = first + step * i;
    return kp_build_shuffle(&p->b, vector, vector, count, lanes);
}

kp_value *kp_pack_slice(kp_packer *p, kp_value *vector, uint32_t row)
{
    return vector ? kp_pack_pick(p, vector, (int64_t)row * p->columns, 1, p->columns) : NULL;
}

kp_value *kp_pack_bits(kp_packer *p, kp_value *mask)
{
    if (!mask)
        return kp_build_int(&p->b, KP_I64, kp_low_bits(p->lanes));
    return kp_build_cast(&p->b, KP_OP_MASK_BITS, mask, KP_I64);
}

/* Without mask registers, it is quicker to merge vectors than to line their bits up. */
static kp_value *fold_to_register(kp_packer *p, kp_value *mask, kp_kind merge)
{
    const kp_group *group = &p->shapes->group;

    while (mask && group->tile_side && !group->has_cheap_masks &&
           kp_type_lanes(mask->type) > group->tile_side) {
        uint32_t half = kp_type_lanes(mask->type) / 2;
        kp_value *low = kp_pack_pick(p, mask, 0, 1, half);
        mask = kp_build_binary(&p->b, merge, low, kp_pack_pick(p, mask, half, 1, half));
    }
    return mask;
}

kp_value *kp_pack_any(kp_packer *p, kp_value *mask)
{
    mask = fold_to_register(p, mask, KP_OP_OR);
    return kp_build_compare_int(&p->b, KP_NE, kp_pack_bits(p, mask), 0);
}

kp_value *kp_pack_all(kp_packer *p, kp_value *mask)
{
    mask = fold_to_register(p, mask, KP_OP_AND);
    return kp_build_compare_int(&p->b, KP_EQ, kp_pack_bits(p, mask),
                                kp_low_bits(kp_type_lanes(mask->type)));
}

kp_value *kp_pack_running(kp_packer *p, kp_value *condition)
{
    return p->mask ? kp_build_binary(&p->b, KP_OP_AND, p->mask, condition) : condition;
}

kp_value *kp_pack_lane(kp_packer *p, kp_value *vector, kp_value *lane)
{
    return kp_build_value(&p->b, KP_OP_EXTRACT, kp_type_element(vector->type), 0,
                          KP_VALUES(vector, kp_build_resize(&p->b, lane, KP_I32, false)));
}

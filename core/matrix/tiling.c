/* Chooses a native shape for a function, and says where each thread's elements lie. */
#include "matrix/lowering.h"

#include <string.h>

/* One layout for all three uses makes conversions free, and gives each thread a block of rows and
 * columns, so that a product needs few shuffles. */
static const kp_matrix_shape expanded = {
    .m = 8,
    .n = 8,
    .k = 8,
    .layouts = {"c0 c1 r0 r1 r2", "c0 c1 r0 r1 r2", "c0 c1 r0 r1 r2"},
};

static const kp_matrix_shape *find_shape(const kp_lowering *l, kp_type input, kp_type accumulator)
{
    for (const kp_matrix_shape *const *at = kp_target_shapes(l->expansion->target); *at; at++) {
        const kp_matrix_shape *shape = *at;
        if (shape->lanes == l->lanes && shape->m == l->shape->m && shape->n == l->shape->n &&
            shape->input == input && (!accumulator || shape->accumulator == accumulator))
            return shape;
    }
    return NULL;
}

/* Only elements in a known layout can be widened in place. */
static const kp_matrix_shape *input_shape(const kp_lowering *l, kp_type input)
{
    const kp_matrix_shape *shape = find_shape(l, input, 0);

    if (shape || !l->shape->layouts[KP_MATRIX_A])
        return shape;
    return find_shape(l, kp_type_is_float(input) ? KP_F32 : KP_I32, 0);
}

const kp_matrix_shape *kp_product_shape(const kp_lowering *l, kp_type input, kp_type accumulator)
{
    const kp_matrix_shape *first = input_shape(l, input);
    const kp_matrix_shape *shape = first ? find_shape(l, first->input, accumulator) : NULL;

    if (first && !shape && accumulator == KP_F16)
        shape = find_shape(l, first->input, KP_F32);
    return shape && shape->k == first->k ? shape : NULL;
}

static const kp_matrix_shape *shape_for(const kp_lowering *l, kp_type type)
{
    if (!l->shape)
        return &expanded;
    return kp_matrix_use(type) == KP_MATRIX_ACCUMULATOR ? l->shape
                                                        : input_shape(l, kp_matrix_element(type));
}

static kp_type tile_of(const kp_matrix_shape *shape, kp_type type)
{
    uint32_t use = kp_matrix_use(type);

    return kp_type_matrix(use == KP_MATRIX_B ? shape->k : shape->m,
                          use == KP_MATRIX_A ? shape->k : shape->n, kp_matrix_element(type), use);
}

static bool is_made_of_tiles(const kp_lowering *l, kp_type type)
{
    const kp_matrix_shape *shape = shape_for(l, type);
    kp_type tile = shape ? tile_of(shape, type) : 0;

    return tile && kp_matrix_rows(tile) <= kp_matrix_rows(type) &&
           kp_matrix_columns(tile) <= kp_matrix_columns(type);
}

static bool is_misfit(kp_op *op, void *data)
{
    const kp_lowering *l = data;
    kp_type type = op->result_count ? op->results[0]->type : 0;

    if (!kp_type_is_matrix(type))
        return false;
    if (!is_made_of_tiles(l, type))
        return true;
    /* A conversion may pass through an accumulator. */
    if (op->kind == KP_OP_MATRIX_CONVERT)
        return kp_matrix_rows(type) < l->shape->m || kp_matrix_columns(type) < l->shape->n;
    if (op->kind != KP_OP_MATRIX_MUL_ADD)
        return false;

    const kp_matrix_shape *shape =
        kp_product_shape(l, kp_matrix_element(kp_operand(op, 0)->type), kp_matrix_element(type));
    return !shape || ((shape->flags & KP_MATRIX_SIGNED_ONLY) &&
                      kp_attribute_has(&op->attributes, "unsigned"));
}

void kp_choose_shape(kp_lowering *l)
{
    for (const kp_matrix_shape *const *at = kp_target_shapes(l->expansion->target); *at; at++) {
        l->shape = *at;
        if (l->shape->lanes == l->lanes && !kp_region_walk(l->function->regions[0], is_misfit, l))
            return;
    }
    l->shape = NULL;
}

kp_tiling kp_tiling_of(const kp_lowering *l, kp_type type)
{
    const kp_matrix_shape *shape = shape_for(l, type);
    const char *layout = shape->layouts[kp_matrix_use(type)];
    kp_tiling t = {.type = type, .tile = tile_of(shape, type), .is_known = layout != NULL};

    t.tile_length = kp_matrix_length(t.tile) * KP_WARP_SIZE / l->lanes;
    t.length = kp_matrix_length(type) * KP_WARP_SIZE / l->lanes;
    for (const char *at = layout; at && t.lane_bit_count < KP_MOST_LANE_BITS;
         at = strpbrk(at + 1, "rc")) {
        uint32_t bit = 1U << (at[1] & 7);
        t.lane_bits[t.lane_bit_count++] = *at == 'r' ? KP_PLACE(bit, 0) : bit;
    }
    return t;
}

uint32_t kp_tile_place(const kp_tiling *t, uint32_t element)
{
    uint32_t across = kp_matrix_columns(t->type) / kp_matrix_columns(t->tile);
    uint32_t tile = element / t->tile_length;

    return KP_PLACE(tile / across * kp_matrix_rows(t->tile),
                    tile % across * kp_matrix_columns(t->tile));
}

/* The element's number fills the bits that the lane leaves, the column's before the row's. */
uint32_t kp_element_place(const kp_tiling *t, uint32_t element)
{
    uint32_t open = KP_PLACE(kp_matrix_rows(t->tile) - 1, kp_matrix_columns(t->tile) - 1);
    uint32_t place = kp_tile_place(t, element);

    for (uint32_t i = 0; i < t->lane_bit_count; i++)
        open &= ~t->lane_bits[i];
    for (uint32_t rest = element % t->tile_length; rest; rest /= 2, open &= open - 1)
        place |= rest & 1 ? open & -open : 0;
    return place;
}

kp_value *kp_build_lane(kp_lowering *l)
{
    kp_value *index = kp_build_value(&l->b, KP_OP_THREAD_INDEX, KP_I32, 0, 0, NULL);
    return kp_build_binary_int(&l->b, KP_OP_AND, index, l->lanes - 1);
}

kp_value *kp_build_lane_place(kp_lowering *l, const kp_tiling *t)
{
    kp_builder *b = &l->b;
    kp_value *lane = kp_build_lane(l);
    kp_value *place = kp_build_zero(b, KP_I32);

    for (uint32_t first = 0, count; first < t->lane_bit_count; first += count) {
        for (count = 1; first + count < t->lane_bit_count; count++) {
            if (t->lane_bits[first + count] != t->lane_bits[first] << count)
                break;
        }
        kp_value *run = kp_build_binary_int(b, KP_OP_USHR, lane, first);
        run = kp_build_binary_int(b, KP_OP_AND, run, kp_low_bits(count));
        run = kp_build_binary_int(b, KP_OP_SHL, run, (uint64_t)__builtin_ctz(t->lane_bits[first]));
        place = kp_build_binary(b, KP_OP_OR, place, run);
    }
    return place;
}

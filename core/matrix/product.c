/* Multiplies matrices: a native product for each three tiles, or else shuffles and scalar sums. */
#include "matrix/lowering.h"

#include <string.h>

/* In the default layout a warp covers 8 rows of 4 columns with each element. */
enum { WARP_ROWS = 8, WARP_COLUMNS = 4, LONGEST_SIDE = 64 };

typedef struct factor {
    kp_tiling tiling;
    kp_value **elements;
} factor;

static void convert_factor(kp_lowering *l, const factor *f, kp_type element, bool is_unsigned)
{
    for (uint32_t i = 0; i < f->tiling.length; i++)
        f->elements[i] = kp_convert_element(&l->b, f->elements[i], element, is_unsigned);
}

/* The elements of the tile that starts at a place. */
static kp_value **tile_at(const factor *f, uint32_t row, uint32_t column)
{
    const kp_tiling *t = &f->tiling;
    size_t across = kp_matrix_columns(t->type) / kp_matrix_columns(t->tile);
    size_t tile = row / kp_matrix_rows(t->tile) * across + column / kp_matrix_columns(t->tile);

    return f->elements + tile * t->tile_length;
}

static void multiply_tile(kp_lowering *l, const factor f[KP_MATRIX_USES], uint32_t place,
                          uint32_t k, bool is_unsigned)
{
    kp_value **tiles[] = {tile_at(&f[0], KP_PLACE_ROW(place), k),
                          tile_at(&f[1], k, KP_PLACE_COLUMN(place)),
                          tile_at(&f[2], KP_PLACE_ROW(place), KP_PLACE_COLUMN(place))};
    kp_op *op = kp_build_op(&l->b, KP_OP_FRAGMENT_MUL_ADD, 0, NULL);

    if (is_unsigned)
        kp_attribute_set_unit(&op->attributes, "unsigned");
    for (uint32_t use = 0; use < KP_MATRIX_USES; use++) {
        kp_type tile = f[use].tiling.tile;
        kp_fragment_set_type(op, kp_type_matrix(kp_matrix_rows(tile), kp_matrix_columns(tile),
                                                tiles[use][0]->type, use));
        for (uint32_t i = 0; i < f[use].tiling.tile_length; i++)
            kp_op_add_operand(op, tiles[use][i]);
    }
    for (uint32_t i = 0; i < f[2].tiling.tile_length; i++)
        tiles[2][i] = kp_op_add_result(op, tiles[2][i]->type);
}

static void multiply_tiles(kp_lowering *l, const factor f[KP_MATRIX_USES], bool is_unsigned)
{
    const kp_tiling *a = &f[0].tiling;
    const kp_tiling *c = &f[2].tiling;

    for (uint32_t k = 0; k < kp_matrix_columns(a->type); k += kp_matrix_columns(a->tile)) {
        for (uint32_t first = 0; first < c->length; first += c->tile_length)
            multiply_tile(l, f, kp_tile_place(c, first), k, is_unsigned);
    }
}

static kp_value **element_at(const factor *f, uint32_t row, uint32_t column)
{
    return tile_at(f, row, column) + column / WARP_COLUMNS % 2;
}

static kp_value *mul_add(kp_builder *b, kp_value *x, kp_value *y, kp_value *sum)
{
    if (sum->type == KP_I32)
        return kp_build_binary(b, KP_OP_ADD, sum, kp_build_binary(b, KP_OP_MUL, x, y));
    return kp_build_value(b, KP_OP_MUL_ADD, KP_F32, 0, KP_VALUES(x, y, sum));
}

/* Adds the outer product of A's column and B's row `k + step`, where `step` is below 4. */
static void add_outer_product(kp_lowering *l, const factor f[KP_MATRIX_USES], uint32_t k,
                              kp_value *step)
{
    kp_builder *b = &l->b;
    kp_type type = f[2].tiling.type;
    kp_value *lane = kp_build_lane(l);
    kp_value *own_row = kp_build_binary_int(b, KP_OP_AND, lane, KP_WARP_SIZE - WARP_COLUMNS);
    kp_value *own_column = kp_build_binary_int(b, KP_OP_AND, lane, WARP_COLUMNS - 1);
    kp_value *row = kp_build_binary_int(b, KP_OP_OR, step, k % WARP_ROWS);
    kp_value *from_a = kp_build_binary(b, KP_OP_OR, own_row, step);
    kp_value *from_b = kp_build_binary(
        b, KP_OP_OR, kp_build_binary_int(b, KP_OP_MUL, row, WARP_COLUMNS), own_column);
    kp_value *left[LONGEST_SIDE] = {0};

    for (uint32_t i = 0; i < kp_matrix_rows(type); i += WARP_ROWS)
        left[i] = kp_build_binary(b, KP_OP_SHUFFLE, *element_at(&f[0], i, k), from_a);
    for (uint32_t j = 0; j < kp_matrix_columns(type); j += WARP_COLUMNS) {
        kp_value *right = kp_build_binary(b, KP_OP_SHUFFLE, *element_at(&f[1], k, j), from_b);
        for (uint32_t i = 0; i < kp_matrix_rows(type); i += WARP_ROWS) {
            kp_value **sum = element_at(&f[2], i, j);
            *sum = mul_add(b, left[i], right, *sum);
        }
    }
}

/* The part of k that picks a lane is a loop, which keeps the code short. */
static void multiply_by_shuffles(kp_lowering *l, const factor f[KP_MATRIX_USES])
{
    kp_builder *b = &l->b;
    uint32_t length = f[2].tiling.length;
    kp_value *zero = kp_build_zero(b, KP_I32);
    kp_value *one = kp_build_int(b, KP_I32, 1);
    kp_op *loop =
        kp_build_for(b, zero, kp_build_int(b, KP_I32, WARP_COLUMNS), one, length, f[2].elements);
    kp_region *body = loop->regions[0];

    *b = kp_at_end(body);
    memcpy((void *)f[2].elements, (void *)(body->arguments + 1), length * sizeof(kp_value *));
    for (uint32_t k = 0; k < kp_matrix_columns(f[0].tiling.type); k += WARP_COLUMNS)
        add_outer_product(l, f, k, body->arguments[0]);
    kp_build_yield(b, length, f[2].elements);
    memcpy((void *)f[2].elements, (void *)loop->results, length * sizeof(kp_value *));
    *b = kp_after(loop);
}

void kp_lower_product(kp_lowering *l, const kp_op *op, const kp_type types[KP_MATRIX_USES],
                      kp_value **a, kp_value **b, kp_value **c)
{
    const factor f[] = {{kp_tiling_of(l, types[0]), a},
                        {kp_tiling_of(l, types[1]), b},
                        {kp_tiling_of(l, types[2]), c}};
    kp_type input = kp_matrix_element(types[0]);
    kp_type result = kp_matrix_element(types[2]);
    kp_type wide = input == KP_I8 ? KP_I32 : KP_F32;
    bool is_unsigned = input == KP_I8 && kp_attribute_has(&op->attributes, "unsigned");
    const kp_matrix_shape *shape = l->shape ? kp_product_shape(l, input, result) : NULL;

    convert_factor(l, &f[0], shape ? shape->input : wide, is_unsigned);
    convert_factor(l, &f[1], shape ? shape->input : wide, is_unsigned);
    convert_factor(l, &f[2], shape ? shape->accumulator : wide, false);
    if (shape)
        multiply_tiles(l, f, is_unsigned);
    else
        multiply_by_shuffles(l, f);
    convert_factor(l, &f[2], result, false);
}

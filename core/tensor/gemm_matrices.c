/* GEMM on a matrix unit: tiles in shared memory, of which each warp keeps a part's sums as subgroup
 * matrices. The unit sums in blocks by itself. */
#include "tensor/gemm_parts.h"

#include <kernpipe/matrix.h>

enum {
    SHORTEST_SIDE = 16,
    LONGEST_PART = 8,
    MOST_SUMS = LONGEST_PART * LONGEST_PART,
    ALIGNED = 16
};

/* From the fastest down, for elements of two bytes. */
static const kp_gemm_plan models[] = {
    {.tile_m = 128, .tile_n = 128, .tile_k = 64, .part_m = 64, .part_n = 64, .buffers = 1},
    {.tile_m = 64, .tile_n = 128, .tile_k = 64, .part_m = 32, .part_n = 64, .buffers = 1},
    {.tile_m = 64, .tile_n = 64, .tile_k = 32, .part_m = 32, .part_n = 32, .buffers = 2},
    {.tile_m = 32, .tile_n = 32, .tile_k = 64, .part_m = 16, .part_n = 16, .buffers = 2},
};

static const kp_gemm_plan software_model = {
    .tile_m = 32, .tile_n = 32, .tile_k = 16, .part_m = 16, .part_n = 16, .buffers = 2};

const kp_matrix_shape *kp_gemm_matrix_shape(const kp_gemm *gemm, const kp_target *target)
{
    if (gemm->a.type != gemm->b.type || gemm->a.is_unsigned != gemm->b.is_unsigned)
        return NULL;

    const kp_matrix_shape *shape = kp_target_matrix_shape(target, gemm->a.type, gemm->sum_type);
    if (shape && shape->flags & KP_MATRIX_SIGNED_ONLY && gemm->a.is_unsigned)
        return NULL;
    return shape && shape->input == gemm->a.type && shape->accumulator == gemm->sum_type ? shape
                                                                                         : NULL;
}

/* The tiles lie as they do in memory, since a matrix loads either way. */
static uint64_t lay_out(const kp_gemm *gemm, const kp_gemm_plan *plan, kp_gemm_stage stages[2])
{
    stages[0] =
        kp_gemm_lay_out_stage(gemm->a.type, !gemm->a.is_transposed, plan->tile_m, plan->tile_k);
    stages[1] =
        kp_gemm_lay_out_stage(gemm->b.type, gemm->b.is_transposed, plan->tile_n, plan->tile_k);
    return ((uint64_t)stages[0].elements + stages[1].elements) * plan->buffers *
           kp_type_bytes(gemm->a.type);
}

/* Results leave through the same memory, one row of a warp's matrices at a time. */
static kp_gemm_stage lay_out_strip(const kp_gemm *gemm, const kp_gemm_plan *plan)
{
    return kp_gemm_lay_out_stage(gemm->sum_type, false, plan->part_n, plan->matrix[0]);
}

static uint32_t count_warps(const kp_gemm_plan *plan)
{
    return plan->tile_m / plan->part_m * (plan->tile_n / plan->part_n);
}

static uint64_t shared_bytes(const kp_gemm *gemm, const kp_gemm_plan *plan)
{
    kp_gemm_stage stages[2];
    uint64_t tiles = lay_out(gemm, plan, stages);
    uint64_t strips = (uint64_t)lay_out_strip(gemm, plan).elements * count_warps(plan) *
                      kp_type_bytes(gemm->sum_type);

    return tiles > strips ? tiles : strips;
}

static kp_gemm_plan fit_model(const kp_gemm_choice *c, size_t index)
{
    kp_gemm_plan model = kp_gemm_is_software(c->target) ? software_model : models[index];

    for (int i = 0; i < 3; i++)
        model.matrix[i] = c->plan->matrix[i];
    model.tile_k =
        (uint32_t)kp_round_up(model.tile_k * 2 / kp_type_bytes(c->gemm->a.type), model.matrix[2]);
    model.part_m = (uint32_t)kp_round_up(model.part_m, model.matrix[0]);
    model.part_n = (uint32_t)kp_round_up(model.part_n, model.matrix[1]);
    if (shared_bytes(c->gemm, &model) > c->target->max_shared_bytes)
        model.buffers = 1;
    while (shared_bytes(c->gemm, &model) > c->target->max_shared_bytes &&
           model.tile_k % (2 * model.matrix[2]) == 0)
        model.tile_k /= 2;
    return model;
}

/* Single elements take too many registers on their way to a large tile. */
static bool has_long_pieces(const kp_gemm_operand *operand, bool is_b)
{
    if (!operand->pointer)
        return operand->is_transposed == is_b;
    return operand->stride.count * kp_type_bytes(operand->type) % (ALIGNED / 2) == 0;
}

kp_status kp_gemm_choose_matrices(const kp_gemm_choice *c)
{
    const kp_matrix_shape *shape = kp_gemm_matrix_shape(c->gemm, c->target);
    kp_gemm_plan *plan = c->plan;
    uint32_t *matrix = plan->matrix;
    size_t index =
        has_long_pieces(&c->gemm->a, false) && has_long_pieces(&c->gemm->b, true) ? 0 : 2;

    matrix[0] = (uint32_t)kp_round_up(shape->m, SHORTEST_SIDE);
    matrix[1] = (uint32_t)kp_round_up(shape->n, SHORTEST_SIDE);
    matrix[2] = (uint32_t)kp_round_up(shape->k, SHORTEST_SIDE);
    plan->lanes = kp_target_matrix_lanes(c->target);
    while (index + 1 < KP_COUNT_OF(models) && !kp_gemm_fills_device(c, &models[index]))
        index++;
    kp_gemm_plan model = fit_model(c, index);
    /* Where lanes hold copies of the factors, the largest part would spill. */
    if (model.part_m == models[0].part_m && plan->lanes == KP_WARP_SIZE &&
        shape->layouts[KP_MATRIX_A])
        model.part_n /= 2;
    kp_gemm_fill_plan(plan, &model);
    if (plan->tile_m % plan->part_m || plan->tile_n % plan->part_n || plan->part_m % matrix[0] ||
        plan->part_n % matrix[1] || plan->tile_k % matrix[2] ||
        plan->part_m > LONGEST_PART * matrix[0] || plan->part_n > LONGEST_PART * matrix[1])
        return kp_gemm_refuse_tiles(c, "a warp's part divides the tile and has up to 8 by 8 whole "
                                       "matrices, and the tile's depth is whole matrices");
    if (shared_bytes(c->gemm, plan) > c->target->max_shared_bytes)
        return kp_gemm_refuse_tiles(c, "they need more shared memory than a block has");
    plan->threads = count_warps(plan) * plan->lanes;
    return KP_OK;
}

static kp_value *own_warp(kp_builder *b, const kp_gemm_staging *s)
{
    return WITH_INT(UDIV, s->thread, s->tile->plan->lanes);
}

/* Where in the tile the warp's part starts. */
static kp_value *own_start(kp_builder *b, const kp_gemm_staging *s, const kp_gemm_side *side)
{
    const kp_gemm_side *columns = &s->tile->columns;
    kp_kind which = side == columns ? KP_OP_UREM : KP_OP_UDIV;

    return TIMES(kp_build_binary_int(b, which, own_warp(b, s), columns->tile / columns->part),
                 side->part);
}

static void load_part(kp_builder *b, const kp_gemm_staging *s, uint32_t use, kp_value *tile,
                      uint32_t depth, kp_value **matrices)
{
    const uint32_t *sides = s->tile->plan->matrix;
    const kp_gemm_side *side = use == KP_MATRIX_A ? &s->tile->rows : &s->tile->columns;
    const kp_gemm_stage *stage = &s->stages[use];
    kp_type type = use == KP_MATRIX_A ? kp_type_matrix(sides[0], sides[2], stage->type, use)
                                      : kp_type_matrix(sides[2], sides[1], stage->type, use);

    for (uint32_t i = 0; i < side->part; i += sides[use]) {
        kp_value *outer = PLUS_INT(own_start(b, s, side), i);
        kp_value *address = kp_gemm_stage_address(b, stage, tile, outer, INDEX(depth));
        *matrices++ = kp_build_matrix_load(b, type, address, INDEX(stage->stride),
                                           side->operand->is_transposed, ALIGNED);
    }
}

static void multiply(kp_builder *b, const kp_gemm_staging *s, kp_value *const tiles[2],
                     bool is_main_loop, kp_value **sums)
{
    const kp_gemm_plan *plan = s->tile->plan;
    uint32_t across = plan->part_n / plan->matrix[1];
    kp_value *rows[LONGEST_PART] = {0};
    kp_value *columns[LONGEST_PART] = {0};

    (void)is_main_loop;
    for (uint32_t depth = 0; depth < plan->tile_k; depth += plan->matrix[2]) {
        load_part(b, s, KP_MATRIX_A, tiles[0], depth, rows);
        load_part(b, s, KP_MATRIX_B, tiles[1], depth, columns);
        for (uint32_t i = 0; i < s->sum_count; i++) {
            sums[i] = kp_build_matrix_mul_add(b, rows[i / across], columns[i % across], sums[i]);
            if (s->stages[0].type == KP_I8 && s->tile->gemm->a.is_unsigned)
                kp_attribute_set_unit(&sums[i]->op->attributes, "unsigned");
        }
    }
}

/* Neighbouring lanes take results that are neighbours in memory. */
static void write_strip(kp_builder *b, const kp_gemm_staging *s, const kp_gemm_stage *strip,
                        uint32_t first_row)
{
    const kp_gemm_tile *t = s->tile;
    const kp_gemm_plan *plan = t->plan;
    bool is_turned = t->gemm->writes_transposed;
    uint32_t line = is_turned ? plan->matrix[0] : plan->part_n;
    kp_value *count = INDEX(plan->matrix[0] * plan->part_n);
    kp_value *first = kp_gemm_open_loop(b, INDEX(0), count, plan->lanes, 0, NULL);
    kp_value *element = PLUS(first, WITH_INT(UREM, s->thread, plan->lanes));
    kp_value *row = kp_build_binary_int(b, is_turned ? KP_OP_UREM : KP_OP_UDIV, element, line);
    kp_value *column = kp_build_binary_int(b, is_turned ? KP_OP_UDIV : KP_OP_UREM, element, line);
    kp_value *sum = kp_build_load(b, t->sum_type,
                                  kp_gemm_stage_address(b, strip, strip->memory, column, row), 0);

    row = PLUS(PLUS_INT(PLUS(t->rows.first, own_start(b, s, &t->rows)), first_row), row);
    column = PLUS(PLUS(t->columns.first, own_start(b, s, &t->columns)), column);
    kp_gemm_write(b, t, row, column, sum);
    kp_gemm_close_loop(b, 0, NULL);
}

static void write_part(kp_builder *b, const kp_gemm_staging *s, kp_value **sums)
{
    const kp_gemm_plan *plan = s->tile->plan;
    kp_gemm_stage strip = lay_out_strip(s->tile->gemm, plan);
    uint32_t bytes = kp_type_bytes(strip.type);

    strip.memory =
        kp_build_address(b, s->stages[0].memory, TIMES(own_warp(b, s), strip.elements), bytes);
    for (uint32_t row = 0; row < plan->part_m; row += plan->matrix[0]) {
        for (uint32_t column = 0; column < plan->part_n; column += plan->matrix[1])
            kp_build_matrix_store(b, *sums++,
                                  kp_build_offset(b, strip.memory, (int64_t)column * bytes),
                                  INDEX(strip.stride), false, ALIGNED);
        kp_build_op(b, KP_OP_BARRIER, 0, NULL);
        write_strip(b, s, &strip, row);
        kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    }
}

void kp_gemm_build_matrices(kp_builder *b, const kp_gemm_tile *t)
{
    const kp_gemm_plan *plan = t->plan;
    kp_type type =
        kp_type_matrix(plan->matrix[0], plan->matrix[1], t->sum_type, KP_MATRIX_ACCUMULATOR);
    kp_gemm_staging s = {
        .tile = t,
        .thread = THREAD(),
        .sum_count = plan->part_m / plan->matrix[0] * (plan->part_n / plan->matrix[1]),
        .step = multiply,
    };
    kp_value *sums[MOST_SUMS] = {0};

    if (plan->lanes != KP_WARP_SIZE)
        kp_build_value(b, KP_OP_NATIVE_SUBGROUP, KP_I32, 0, 0, NULL);
    lay_out(t->gemm, plan, s.stages);
    s.stages[0].memory = kp_gemm_shared(b, shared_bytes(t->gemm, plan));
    s.stages[1].memory = kp_build_offset(b, s.stages[0].memory,
                                         (int64_t)s.stages[0].elements * plan->buffers *
                                             kp_type_bytes(s.stages[0].type));
    for (uint32_t i = 0; i < s.sum_count; i++)
        sums[i] = kp_build_matrix_fill(b, type, kp_build_zero(b, t->sum_type));
    kp_gemm_build_steps(b, &s, INDEX(0), t->depth, sums);
    write_part(b, &s, sums);
}

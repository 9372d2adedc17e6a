/* GEMM with tiles in shared memory, of which each thread keeps a part's sums in registers. A part
 * is made of runs of 16 bytes, which lie apart so that neighbouring threads read neighbours. */
#include "tensor/gemm_parts.h"

enum {
    RUN_BYTES = 16,
    LONGEST_PART = 16,
    MOST_SUMS = LONGEST_PART * LONGEST_PART,
    WARP_COLUMNS = 8,      /* a warp of 4 by 8 threads reads the least */
    LONGEST_SUM = 1 << 15, /* a longer k is summed in blocks */
    UNROLLED_PRODUCTS = 1024,
};

/* From the fastest down. */
static const kp_gemm_plan models[] = {
    {.tile_m = 128, .tile_n = 128, .tile_k = 16, .part_m = 8, .part_n = 8, .buffers = 2},
    {.tile_m = 128, .tile_n = 128, .tile_k = 8, .part_m = 8, .part_n = 8, .buffers = 2},
    {.tile_m = 64, .tile_n = 64, .tile_k = 16, .part_m = 4, .part_n = 4, .buffers = 2},
    {.tile_m = 32, .tile_n = 32, .tile_k = 32, .part_m = 2, .part_n = 4, .buffers = 2},
    {.tile_m = 16, .tile_n = 16, .tile_k = 16, .part_m = 2, .part_n = 2, .buffers = 1},
};

static const kp_gemm_plan software_model = {
    .tile_m = 32, .tile_n = 32, .tile_k = 4, .part_m = 4, .part_n = 4, .buffers = 2};

/* Narrow integers are summed in words, whose low bits are the same. */
static kp_type working_type(kp_type sum_type)
{
    return kp_type_bits(sum_type) < 32 ? KP_I32 : sum_type;
}

static uint64_t shared_bytes(kp_type type, const kp_gemm_plan *plan)
{
    uint64_t elements = kp_gemm_lay_out_stage(type, false, plan->tile_m, plan->tile_k).elements;

    elements += kp_gemm_lay_out_stage(type, false, plan->tile_n, plan->tile_k).elements;
    return elements * plan->buffers * kp_type_bytes(type);
}

static uint32_t count_threads(const kp_gemm_plan *plan)
{
    return plan->tile_m / plan->part_m * (plan->tile_n / plan->part_n);
}

static bool suits(const kp_gemm_choice *c, const kp_gemm_plan *model, bool is_small)
{
    kp_type type = working_type(c->gemm->sum_type);
    const kp_target *target = c->target;

    if (shared_bytes(type, model) > target->max_shared_bytes ||
        count_threads(model) > target->max_block_threads ||
        model->part_m * model->part_n * kp_type_bytes(type) > 256)
        return false;
    return is_small || kp_gemm_fills_device(c, model);
}

kp_status kp_gemm_choose_threads(const kp_gemm_choice *c)
{
    kp_gemm_plan *plan = c->plan;
    size_t index = 0;

    while (index + 1 < KP_COUNT_OF(models) && !suits(c, &models[index], models[index].tile_m <= 32))
        index++;
    kp_gemm_fill_plan(plan, kp_gemm_is_software(c->target) ? &software_model : &models[index]);
    if (plan->tile_m % plan->part_m || plan->tile_n % plan->part_n || LONGEST_PART % plan->part_m ||
        LONGEST_PART % plan->part_n || LONGEST_SUM % plan->tile_k)
        return kp_gemm_refuse_tiles(c, "a thread's part divides the tile and 16, and the tile's "
                                       "depth is a power of two");
    if (shared_bytes(working_type(c->gemm->sum_type), plan) > c->target->max_shared_bytes)
        return kp_gemm_refuse_tiles(c, "they need more shared memory than a block has");
    plan->threads = count_threads(plan);
    return KP_OK;
}

static uint32_t run_length(const kp_gemm_staging *s, const kp_gemm_side *side)
{
    return (uint32_t)least(side->part, RUN_BYTES / kp_type_bytes(s->stages[0].type));
}

/* Where in the tile element `index` of the thread's part lies. */
static kp_value *own_index(kp_builder *b, const kp_gemm_staging *s, const kp_gemm_side *side,
                           uint32_t index)
{
    const kp_gemm_tile *t = s->tile;
    uint32_t down = t->rows.tile / t->rows.part;
    uint32_t across = t->columns.tile / t->columns.part;
    uint32_t strip = across % WARP_COLUMNS ? across : WARP_COLUMNS;
    uint32_t run = run_length(s, side);
    kp_value *line = WITH_INT(UDIV, s->thread, strip);
    kp_value *position = side == &t->rows ? WITH_INT(UREM, line, down)
                                          : PLUS(TIMES(WITH_INT(UDIV, line, down), strip),
                                                 WITH_INT(UREM, s->thread, strip));

    return PLUS_INT(TIMES(position, run),
                    index / run * run * (side->tile / side->part) + index % run);
}

static void load_part(kp_builder *b, const kp_gemm_staging *s, uint32_t index, kp_value *tile,
                      kp_value *depth, kp_value **elements)
{
    const kp_gemm_side *side = index ? &s->tile->columns : &s->tile->rows;
    const kp_gemm_stage *stage = &s->stages[index];
    uint32_t run = run_length(s, side);
    kp_type type = kp_type_vector(stage->type, run);

    for (uint32_t i = 0; i < side->part; i += run) {
        kp_value *address = kp_gemm_stage_address(b, stage, tile, own_index(b, s, side, i), depth);
        kp_value *loaded = kp_build_load(b, type, address, kp_type_bytes(type));
        for (uint32_t lane = 0; lane < run; lane++)
            elements[i + lane] = kp_build_extract(b, loaded, lane);
    }
}

static void multiply(kp_builder *b, const kp_gemm_staging *s, kp_value *const tiles[2],
                     bool is_main_loop, kp_value **sums)
{
    const kp_gemm_tile *t = s->tile;
    uint32_t tile_k = t->plan->tile_k;
    uint32_t unrolled =
        is_main_loop ? (uint32_t)least(tile_k, UNROLLED_PRODUCTS / s->sum_count) : 1;
    kp_value *first = kp_gemm_open_loop(b, INDEX(0), INDEX(tile_k), unrolled, s->sum_count, sums);
    kp_value *rows[LONGEST_PART] = {0};
    kp_value *columns[LONGEST_PART] = {0};

    for (uint32_t depth = 0; depth < unrolled; depth++) {
        load_part(b, s, 0, tiles[0], PLUS_INT(first, depth), rows);
        load_part(b, s, 1, tiles[1], PLUS_INT(first, depth), columns);
        for (uint32_t i = 0; i < s->sum_count; i++)
            sums[i] = kp_gemm_multiply_add(b, rows[i / t->columns.part],
                                           columns[i % t->columns.part], sums[i]);
    }
    kp_gemm_close_loop(b, s->sum_count, sums);
}

/* The totals are seldom used, and must not take registers from the main loop. An index that no
 * compiler can see is zero keeps them in memory. */
static void sum_in_blocks(kp_builder *b, const kp_gemm_staging *s, kp_value **sums)
{
    kp_type type = s->stages[0].type;
    uint32_t bytes = kp_type_bytes(type);
    kp_value *depth = s->tile->depth;
    kp_value *totals = kp_build_private(b, (uint64_t)(s->sum_count + 1) * bytes, bytes);
    kp_value *fresh[MOST_SUMS];

    totals = kp_build_address(b, totals, WITH_INT(USHR, depth, 31), bytes);
    for (uint32_t i = 0; i < s->sum_count; i++)
        fresh[i] = sums[i];
    kp_value *lower = kp_gemm_open_loop(b, INDEX(0), depth, LONGEST_SUM, s->sum_count, sums);
    kp_gemm_build_steps(b, s, lower, BINARY(SMIN, PLUS_INT(lower, LONGEST_SUM), depth), fresh);
    kp_build_when(b, IS_INT(depth, SGT, LONGEST_SUM));
    for (uint32_t i = 0; i < s->sum_count; i++) {
        kp_value *address = kp_build_offset(b, totals, (int64_t)i * bytes);
        kp_value *total = kp_gemm_add(b, kp_build_load(b, type, address, 0), fresh[i]);
        sums[i] = SELECT(IS_INT(lower, EQ, 0), fresh[i], total);
        kp_build_store(b, sums[i], address, 0);
    }
    kp_gemm_close_when(b, s->sum_count, sums, fresh);
    kp_gemm_close_loop(b, s->sum_count, sums);
}

void kp_gemm_build_threads(kp_builder *b, const kp_gemm_tile *t)
{
    kp_type type = working_type(t->sum_type);
    kp_gemm_staging s = {.tile = t,
                         .thread = THREAD(),
                         .sum_count = t->rows.part * t->columns.part,
                         .step = multiply};
    kp_value *sums[MOST_SUMS];

    for (uint32_t i = 0; i < 2; i++) {
        s.stages[i] =
            kp_gemm_lay_out_stage(type, false, i ? t->columns.tile : t->rows.tile, t->plan->tile_k);
        s.stages[i].memory = kp_gemm_shared(b, (uint64_t)s.stages[i].elements * t->plan->buffers *
                                                   kp_type_bytes(type));
    }
    for (uint32_t i = 0; i < s.sum_count; i++)
        sums[i] = kp_build_zero(b, type);
    if (kp_type_is_float(type) && (t->gemm->k.value || t->gemm->k.count > LONGEST_SUM))
        sum_in_blocks(b, &s, sums);
    else
        kp_gemm_build_steps(b, &s, INDEX(0), t->depth, sums);

    for (uint32_t i = 0; i < s.sum_count; i++) {
        kp_value *row = PLUS(t->rows.first, own_index(b, &s, &t->rows, i / t->columns.part));
        kp_value *column =
            PLUS(t->columns.first, own_index(b, &s, &t->columns, i % t->columns.part));
        kp_gemm_write(b, t, row, column, kp_build_resize(b, sums[i], t->sum_type, false));
    }
}

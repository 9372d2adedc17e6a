/* GEMM with a block's threads along k, for products with few rows, few columns or few results.
 * Nothing is staged, as little is read twice. */
#include "tensor/gemm_parts.h"

enum {
    MOST_SUMS = KP_WARP_SIZE, /* a lane writes each */
    MOST_THREADS = 256,
    STEPS_IN_A_SUM = 1024,
    LONGEST_SUM = 1 << 15, /* of k, over all the threads */
    STEPS_FOR_A_THREAD = 8,
    LONGEST_TILE = 512,
    BLOCK_ELEMENTS = 1 << 16,
};

static uint32_t fit_part(kp_gemm_number size, uint32_t most)
{
    return size.count ? (uint32_t)least((uint64_t)size.count, most) : 1;
}

/* A thread that reads across the lines of memory takes a whole sector of each. */
static void choose_part(const kp_gemm_choice *c, kp_gemm_plan *model, uint32_t most_sums)
{
    const kp_gemm *gemm = c->gemm;
    bool is_tall = gemm->m.count > gemm->n.count;
    bool is_across = is_tall ? gemm->a.is_transposed : !gemm->b.is_transposed;
    uint32_t *wide = is_tall ? &model->part_m : &model->part_n;
    uint32_t *narrow = is_tall ? &model->part_n : &model->part_m;

    *narrow = fit_part(is_tall ? gemm->n : gemm->m, (uint32_t)least(most_sums, 4));
    *wide = fit_part(is_tall ? gemm->m : gemm->n, is_across || c->plan->is_whole_block ? 8 : 4);
    while (*wide * *narrow > most_sums)
        *wide /= 2;
    model->tile_m = model->part_m;
    model->tile_n = model->part_n;
    /* A block takes enough parts to hide its start. */
    uint32_t *tile = is_tall ? &model->tile_m : &model->tile_n;
    while (c->plan->is_whole_block && *tile < (is_tall ? gemm->m : gemm->n).count &&
           *tile < LONGEST_TILE && *tile * gemm->k.count < BLOCK_ELEMENTS)
        *tile *= 2;
}

kp_status kp_gemm_choose_dots(const kp_gemm_choice *c)
{
    kp_gemm_plan *plan = c->plan;
    uint32_t lanes = plan->is_whole_block ? plan->lanes : KP_WARP_SIZE;
    kp_gemm_plan model = {.tile_k = lanes};

    choose_part(c, &model, lanes);
    while (!plan->is_whole_block &&
           2 * model.tile_k <= least(MOST_THREADS, c->target->max_block_threads) &&
           (int64_t)model.tile_k * STEPS_FOR_A_THREAD < c->gemm->k.count)
        model.tile_k *= 2;
    kp_gemm_fill_plan(plan, &model);
    if (!plan->is_whole_block) {
        plan->part_m = plan->tile_m;
        plan->part_n = plan->tile_n;
        plan->threads = plan->tile_k;
    }
    if (plan->part_m * plan->part_n > lanes || plan->threads % lanes ||
        plan->tile_m % plan->part_m || plan->tile_n % plan->part_n)
        return kp_gemm_refuse_tiles(c, "a part of dots divides the tile and has at most a result "
                                       "for each lane, and the depth is whole warps");
    return KP_OK;
}

static void read_side(kp_builder *b, const kp_gemm_tile *t, const kp_gemm_side *side,
                      kp_value *depth, kp_value **elements)
{
    for (uint32_t i = 0; i < side->tile; i++) {
        kp_value *outer = kp_gemm_clamp(b, side, PLUS_INT(side->first, i));
        elements[i] = kp_gemm_read_if(b, t, side, outer, depth, t->sum_type, NULL);
    }
}

static void add_products(kp_builder *b, const kp_gemm_tile *t, kp_value *depth, kp_value **sums)
{
    kp_value *rows[MOST_SUMS];
    kp_value *columns[MOST_SUMS];

    read_side(b, t, &t->rows, depth, rows);
    read_side(b, t, &t->columns, depth, columns);
    for (uint32_t i = 0; i < t->rows.tile; i++) {
        for (uint32_t j = 0; j < t->columns.tile; j++, sums++)
            *sums = kp_gemm_multiply_add(b, rows[i], columns[j], *sums);
    }
}

static void sum_in_threads(kp_builder *b, const kp_gemm_tile *t, uint32_t count, kp_value **totals)
{
    uint32_t threads = t->plan->threads;
    kp_value *whole = MINUS(t->depth, WITH_INT(UREM, t->depth, threads));
    uint32_t span = threads * (uint32_t)least(STEPS_IN_A_SUM, LONGEST_SUM / threads);
    kp_value *sums[MOST_SUMS];

    for (uint32_t i = 0; i < count; i++)
        totals[i] = sums[i] = kp_build_zero(b, t->sum_type);
    kp_value *start = kp_gemm_open_loop(b, INDEX(0), whole, span, count, totals);
    kp_value *end = BINARY(SMIN, PLUS_INT(start, span), whole);
    kp_value *depth = kp_gemm_open_loop(b, start, end, threads, count, sums);
    add_products(b, t, PLUS(depth, THREAD()), sums);
    kp_gemm_close_loop(b, count, sums);
    for (uint32_t i = 0; i < count; i++)
        totals[i] = sums[i] = kp_gemm_add(b, totals[i], sums[i]);
    kp_gemm_close_loop(b, count, totals);
    if (is_multiple(t->gemm->k, threads))
        return;

    for (uint32_t i = 0; i < count; i++)
        sums[i] = totals[i];
    depth = PLUS(whole, THREAD());
    kp_build_when(b, IS(depth, SLT, t->depth));
    add_products(b, t, depth, totals);
    kp_gemm_close_when(b, count, totals, sums);
}

/* Leaves sum i in lane i. Each round also halves the number of values, as lanes trade them. */
static kp_value *sum_in_warp(kp_builder *b, kp_value *lane, uint32_t count, kp_value **sums)
{
    for (uint32_t bit = 1; bit < KP_WARP_SIZE; bit *= 2) {
        kp_value *is_odd = IS_INT(WITH_INT(AND, lane, bit), NE, 0);
        for (uint32_t i = 0; i < count; i += 2) {
            bool has_pair = i + 1 < count;
            kp_value *kept = has_pair ? SELECT(is_odd, sums[i + 1], sums[i]) : sums[i];
            kp_value *sent = has_pair ? SELECT(is_odd, sums[i], sums[i + 1]) : sums[i];
            sums[i / 2] = kp_gemm_add(b, kept, kp_gemm_shuffle(b, sent, WITH_INT(XOR, lane, bit)));
        }
        count = (count + 1) / 2;
    }
    return sums[0];
}

static kp_value *sum_in_block(kp_builder *b, const kp_gemm_tile *t, kp_value *lane, kp_value *sum)
{
    uint32_t bytes = kp_type_bytes(t->sum_type);
    kp_value *memory = kp_gemm_shared(b, (uint64_t)t->plan->threads * bytes);

    kp_build_store(b, sum, kp_build_address(b, memory, THREAD(), bytes), 0);
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    for (uint32_t first = 0; first < t->plan->threads; first += KP_WARP_SIZE) {
        kp_value *address = kp_build_address(b, memory, PLUS_INT(lane, first), bytes);
        kp_value *part = kp_build_load(b, t->sum_type, address, 0);
        sum = first ? kp_gemm_add(b, sum, part) : part;
    }
    kp_build_op(b, KP_OP_BARRIER, 0, NULL);
    return sum;
}

/* The same for vectors, whose lanes trade by constant shuffles. */
static kp_value *sum_in_vector(kp_builder *b, uint32_t lanes, uint32_t count, kp_value **sums)
{
    int64_t kept[KP_GEMM_MOST_LANES];
    int64_t sent[KP_GEMM_MOST_LANES];

    for (uint32_t bit = 1; bit < lanes; bit *= 2) {
        for (uint32_t lane = 0; lane < lanes; lane++) {
            kept[lane] = lane & bit ? lanes + lane : lane;
            sent[lane] = kept[lane] ^ bit;
        }
        for (uint32_t i = 0; i < count; i += 2) {
            kp_value *other = sums[i + 1 < count ? i + 1 : i];
            kp_value *own = kp_build_shuffle(b, sums[i], other, lanes, kept);
            sums[i / 2] = kp_gemm_add(b, own, kp_build_shuffle(b, sums[i], other, lanes, sent));
        }
        count = (count + 1) / 2;
    }
    return sums[0];
}

/* Thread i has sum i. */
static void write_sum(kp_builder *b, const kp_gemm_tile *t, kp_value *sum)
{
    kp_op *guard = kp_build_when(b, IS_INT(THREAD(), SLT, t->rows.tile * t->columns.tile));
    kp_value *row = PLUS(t->rows.first,
                         t->rows.tile == 1 ? INDEX(0) : WITH_INT(UDIV, THREAD(), t->columns.tile));
    kp_value *column = t->rows.tile == 1 ? THREAD() : WITH_INT(UREM, THREAD(), t->columns.tile);

    kp_gemm_write(b, t, row, PLUS(t->columns.first, column), sum);
    kp_builder_after(b, guard);
}

/* Opens a loop over the parts of a side, which then stands for one of them. */
static void open_parts(kp_builder *b, kp_gemm_side *side)
{
    kp_value *count = side->tile == side->part ? INDEX(1)
                                               : kp_gemm_count_in_tile(b, side->size, side->extent,
                                                                       side->first, side->tile);
    kp_value *offset = kp_gemm_open_loop(b, INDEX(0), count, side->part, 0, NULL);

    side->first = PLUS(side->first, offset);
    side->tile = side->part;
}

static void build_for_whole_block(kp_builder *b, kp_gemm_tile t)
{
    uint32_t count = t.rows.part * t.columns.part;
    uint32_t bytes = kp_type_bytes(t.sum_type);
    kp_type vector = kp_type_vector(t.sum_type, t.plan->lanes);
    int64_t vector_bytes = kp_type_bytes(vector);
    kp_value *memory = kp_gemm_shared(b, (uint64_t)(count * vector_bytes));
    kp_value *sums[MOST_SUMS] = {0};

    open_parts(b, &t.rows);
    open_parts(b, &t.columns);
    kp_op *lanes = kp_gemm_open_lanes(b);
    sum_in_threads(b, &t, count, sums);
    kp_value *own = kp_build_address(b, memory, THREAD(), bytes);
    for (uint32_t i = 0; i < count; i++)
        kp_build_store(b, sums[i], kp_build_offset(b, own, i * vector_bytes), 0);
    kp_builder_after(b, lanes);

    for (uint32_t i = 0; i < count; i++)
        sums[i] = kp_build_load(b, vector, kp_build_offset(b, memory, i * vector_bytes), 0);
    kp_build_store(b, sum_in_vector(b, t.plan->lanes, count, sums), memory, 0);
    lanes = kp_gemm_open_lanes(b);
    write_sum(b, &t, kp_build_load(b, t.sum_type, kp_build_address(b, memory, THREAD(), bytes), 0));
    kp_builder_after(b, lanes);
    kp_gemm_close_loop(b, 0, NULL);
    kp_gemm_close_loop(b, 0, NULL);
}

void kp_gemm_build_dots(kp_builder *b, const kp_gemm_tile *t)
{
    if (t->plan->is_whole_block) {
        build_for_whole_block(b, *t);
        return;
    }

    uint32_t count = t->rows.tile * t->columns.tile;
    kp_value *sums[MOST_SUMS] = {0};
    kp_value *lane = WITH_INT(AND, THREAD(), KP_WARP_SIZE - 1);
    sum_in_threads(b, t, count, sums);
    kp_value *sum = sum_in_warp(b, lane, count, sums);
    write_sum(b, t, t->plan->threads > KP_WARP_SIZE ? sum_in_block(b, t, lane, sum) : sum);
}

/* Chooses the orientation, the register part and the cache tile for KP_GEMM_VECTORS, each by an
 * estimate of cycles on a core with two vector multipliers and two load ports. */
#include "tensor/gemm_vectors.h"

#include <float.h>
#include <math.h>

enum {
    USUAL_CACHE_BYTES = 512 << 10,
    LATENCY = 4,            /* cycles of a multiply-add */
    MOST_ROWS_IN_PLACE = 8, /* each takes an address register, and a way of the cache */
    MOST_ROWS = 14,
    MOST_ACROSS = 8,
    STEP_BYTES = 1024, /* of one row */
    STREAMING_STEP_BYTES = 128,
    FEW = 4,
    MANY = 128,
    LONGEST_SIDE = 2048,
    COPY_BY_PLACES = 20, /* a vector of an operand whose places take divisions to find */
    BLOCK_CYCLES = 300,
    WAKING_CYCLES = 12000, /* until another core helps */
};

/* The product as the code sees it, after any swap. */
typedef struct view {
    const kp_gemm_operand *left;
    uint64_t rows;
    uint64_t columns;
    bool rows_run_deep;
    bool columns_run_deep;
    uint32_t tile_rows;
    uint32_t tile_columns;
    uint32_t part_rows;
    uint32_t part_columns;
} view;

static uint64_t at_least_one(kp_gemm_number size)
{
    return size.count ? (uint64_t)size.count : 1;
}

static view view_of(const kp_gemm *gemm, const kp_gemm_plan *plan, bool is_swapped)
{
    uint64_t m = at_least_one(gemm->m);
    uint64_t n = at_least_one(gemm->n);
    bool a_runs_deep = !gemm->a.is_transposed;
    bool b_runs_deep = gemm->b.is_transposed;

    if (is_swapped)
        return (view){
            &gemm->b,     n,           m, b_runs_deep, a_runs_deep, plan->tile_n, plan->tile_m,
            plan->part_n, plan->part_m};
    return (view){
        &gemm->a,     m,           n, a_runs_deep, b_runs_deep, plan->tile_m, plan->tile_n,
        plan->part_m, plan->part_n};
}

static bool reads_in_place(const kp_gemm *gemm, const view *v)
{
    if (v->left->line_start)
        return v->left->type == gemm->sum_type && v->part_rows <= MOST_ROWS_IN_PLACE;
    return v->left->pointer && v->left->type == gemm->sum_type && v->rows_run_deep &&
           (v->part_rows <= MOST_ROWS_IN_PLACE ||
            (is_multiple(v->left == &gemm->a ? gemm->m : gemm->n, v->part_rows) &&
             !v->left->stride.value && v->left->stride.count % 512 != 0));
}

static kp_gemm_panels size_panels(const kp_gemm *gemm, const view *v, uint32_t tile_k,
                                  uint32_t lanes)
{
    uint64_t bytes = kp_type_bytes(gemm->sum_type);
    bool has_one_step = !gemm->k.value && gemm->k.count <= tile_k;
    /* The odd vectors keep strides from being powers of two, which would share cache sets. */
    kp_gemm_panels sizes = {.panel_elements = tile_k * v->part_columns + lanes,
                            .group_rows = v->part_rows,
                            .group_stride = tile_k + lanes,
                            .sums_stride = v->tile_columns};

    sizes.panels_bytes = bytes * sizes.panel_elements * (v->tile_columns / v->part_columns);
    sizes.sums_bytes = bytes * sizes.sums_stride * (has_one_step ? v->part_rows : v->tile_rows);
    if (reads_in_place(gemm, v))
        return sizes;
    if (!v->rows_run_deep) {
        while (sizes.group_rows % lanes && sizes.group_rows < v->tile_rows)
            sizes.group_rows += v->part_rows;
        sizes.group_stride = (uint32_t)kp_round_up(sizes.group_rows, lanes);
        sizes.group_bytes = bytes * sizes.group_stride * tile_k;
    } else {
        sizes.group_bytes = bytes * sizes.group_stride * sizes.group_rows;
    }
    return sizes;
}

kp_gemm_panels kp_gemm_size_panels(const kp_gemm *gemm, const kp_gemm_plan *plan)
{
    view v = view_of(gemm, plan, plan->is_swapped);
    return size_panels(gemm, &v, plan->tile_k, plan->lanes);
}

/* For one unit of depth of so many rows and columns. */
static double cycles_for(const kp_gemm_choice *c, const view *v, uint64_t rows, uint64_t columns)
{
    double lanes = c->plan->lanes;
    double across = v->part_columns / lanes;
    double products = v->part_rows * across / 2;
    double loads = (v->part_rows + 2 * across) / 2;
    double part = fmax(fmax(products, loads), LATENCY) + loads / 8 + 0.25;
    double parts = (double)(divide_up(rows, v->part_rows) * divide_up(columns, v->part_columns));
    double packing = ceil((double)columns / lanes) * (v->columns_run_deep ? 7 : 4);
    if ((v->left == &c->gemm->a ? &c->gemm->b : &c->gemm->a)->line_start)
        packing += (double)columns / lanes * COPY_BY_PLACES;
    double copying = v->left->line_start ? COPY_BY_PLACES : 5;
    double reading = (double)rows / lanes * (reads_in_place(c->gemm, v) ? 3 : copying);

    return parts * part + packing + reading;
}

static double choose_part(const kp_gemm_choice *c, view *v)
{
    uint32_t registers = (uint32_t)least(c->target->vector_registers, KP_GEMM_MOST_VECTORS);
    uint32_t spare = kp_type_is_float(c->gemm->sum_type) ? 1 : 2;
    view trial = *v;
    view best = *v;
    double lowest = INFINITY;

    for (uint32_t across = 1; across <= MOST_ACROSS; across++) {
        for (uint32_t rows = 1; rows <= MOST_ROWS; rows++) {
            if (rows * across > 1 && (rows + 1) * across + spare > registers)
                break;
            trial.part_rows = v->part_rows ? v->part_rows : rows;
            trial.part_columns = v->part_columns ? v->part_columns : across * c->plan->lanes;
            double cycles = cycles_for(c, &trial, v->rows, v->columns);
            if (v->tile_rows % trial.part_rows || v->tile_columns % trial.part_columns)
                cycles = DBL_MAX;
            if (cycles < lowest) {
                lowest = cycles;
                best = trial;
            }
        }
    }
    *v = best;
    return lowest;
}

/* Results that are not neighbours along a vector are stored one by one. */
static double cycles_to_write(const kp_gemm_choice *c, const view *v, bool is_swapped)
{
    bool scatters = is_swapped != c->gemm->writes_transposed && v->rows > 1;
    double vectors = (double)(v->rows * divide_up(v->columns, c->plan->lanes));

    return vectors * (scatters ? 3.0 * c->plan->lanes : 2) / (double)at_least_one(c->gemm->k);
}

static uint64_t memory_for(const kp_gemm_choice *c, const view *v)
{
    kp_gemm_panels sizes = size_panels(c->gemm, v, c->plan->tile_k, c->plan->lanes);
    uint64_t square = (uint64_t)c->plan->lanes * c->plan->lanes * sizeof(double);
    return sizes.panels_bytes + sizes.group_bytes + sizes.sums_bytes + 2 * square +
           c->plan->tile_k * sizeof(int32_t);
}

static double cycles_for_grid(const kp_gemm_choice *c, const view *v)
{
    double blocks =
        (double)(divide_up(v->rows, v->tile_rows) * divide_up(v->columns, v->tile_columns)) *
        (double)at_least_one(c->gemm->batch);
    double each =
        cycles_for(c, v, v->tile_rows, v->tile_columns) * (double)at_least_one(c->gemm->k) +
        BLOCK_CYCLES;

    return fmin(blocks * each, ceil(blocks / c->units) * each + WAKING_CYCLES);
}

static void choose_tile(const kp_gemm_choice *c, view *v)
{
    uint64_t cache = c->target->cache_bytes ? c->target->cache_bytes : USUAL_CACHE_BYTES;
    uint64_t room = least(cache * 3 / 4, c->target->max_shared_bytes);
    uint64_t most_rows = least(kp_round_up(v->rows, v->part_rows), LONGEST_SIDE);
    uint64_t most_columns = least(kp_round_up(v->columns, v->part_columns), LONGEST_SIDE);
    view trial = *v;
    view best = *v;
    double lowest = INFINITY;

    for (uint32_t columns = v->part_columns; columns <= most_columns; columns += v->part_columns) {
        for (uint32_t rows = v->part_rows; rows <= most_rows; rows += v->part_rows) {
            trial.tile_rows = v->tile_rows ? v->tile_rows : rows;
            trial.tile_columns = v->tile_columns ? v->tile_columns : columns;
            if (isfinite(lowest) && memory_for(c, &trial) > room)
                break;
            double cycles = cycles_for_grid(c, &trial);
            if (cycles < lowest) {
                lowest = cycles;
                best = trial;
            }
        }
    }
    *v = best;
}

static bool are_sound(const kp_gemm_choice *c, const view *v)
{
    uint32_t lanes = c->plan->lanes;

    return v->tile_rows && v->tile_columns && v->tile_rows % v->part_rows == 0 &&
           v->tile_columns % v->part_columns == 0 && v->part_columns % lanes == 0 &&
           c->plan->tile_k % lanes == 0 &&
           v->part_rows * (v->part_columns / lanes) <= KP_GEMM_MOST_VECTORS;
}

/* Steps are of even length. Panels that are used only once had best stay in the nearest cache. */
static uint32_t choose_depth(const kp_gemm_choice *c, uint32_t bytes)
{
    const kp_gemm *gemm = c->gemm;
    uint64_t depth = at_least_one(gemm->k);
    bool streams = (gemm->m.count <= FEW && gemm->n.count >= MANY && !gemm->b.is_transposed) ||
                   (gemm->n.count <= FEW && gemm->m.count >= MANY && gemm->a.is_transposed);
    uint64_t steps = divide_up(depth, (streams ? STREAMING_STEP_BYTES : STEP_BYTES) / bytes);

    return (uint32_t)kp_round_up(divide_up(depth, steps), c->plan->lanes);
}

kp_status kp_gemm_choose_vectors(const kp_gemm_choice *c)
{
    const kp_gemm *gemm = c->gemm;
    kp_gemm_plan *plan = c->plan;
    uint32_t bytes = kp_type_bits(gemm->sum_type) > 32 ? 8 : 4;
    bool is_open = !plan->tile_m && !plan->tile_n && !plan->part_m && !plan->part_n;

    if (!plan->tile_k)
        plan->tile_k = choose_depth(c, bytes);

    view straight = view_of(gemm, plan, false);
    view swapped = view_of(gemm, plan, true);
    double cycles = choose_part(c, &straight) + cycles_to_write(c, &straight, false);
    plan->is_swapped =
        is_open && choose_part(c, &swapped) + cycles_to_write(c, &swapped, true) < cycles * 0.95;
    view *v = plan->is_swapped ? &swapped : &straight;
    choose_tile(c, v);
    plan->tile_m = plan->is_swapped ? v->tile_columns : v->tile_rows;
    plan->tile_n = plan->is_swapped ? v->tile_rows : v->tile_columns;
    plan->part_m = plan->is_swapped ? v->part_columns : v->part_rows;
    plan->part_n = plan->is_swapped ? v->part_rows : v->part_columns;
    if (!are_sound(c, v))
        return kp_gemm_refuse_tiles(c, "a part divides the tile and has up to 32 whole vectors, "
                                       "and the tile's depth is whole vectors");
    if (memory_for(c, v) > c->target->max_shared_bytes)
        return kp_gemm_refuse_tiles(c, "they need more shared memory than a block has");
    return KP_OK;
}

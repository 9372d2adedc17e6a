/* Deals positions out to threads. A block's rows are as long as the body's accesses stay simple:
 * where it divides the position, the row ends. Threads along x then need no division, so they are
 * one vector on a CPU and coalesce on a GPU. */
#include "tensor/gemm_parts.h"
#include "tensor/lower/draft.h"

enum {
    GPU_THREADS = 256,
    VECTOR_UNIT = 16,
    FEWEST_LANES = 64,
    BLOCK_WORK = 1 << 16, /* on a CPU; with more, the cores would not end together */
    TURNED_LANES = 32,    /* the width of a block that transposes */
    TURNED_THREADS = 8,
};

int64_t kp_fit_side(int64_t extent, int64_t most, int64_t unit)
{
    if (extent <= most)
        return extent;

    int64_t whole = extent % unit ? 0 : unit * kp_largest_divisor(extent / unit, most / unit);
    if (whole && whole * 4 >= most && whole <= most)
        return whole;
    return most;
}

static const kp_index *launch_variable(kp_draft *d, kp_kind kind, uint32_t axis, int64_t extent)
{
    const kp_index *variable =
        kp_index_variable(d->g->indices, NULL, NULL, 4 * kind + axis, extent);

    kp_bind_variable(d, variable, kp_build_value(d->b, kind, KP_I32, axis, 0, NULL));
    return variable;
}

kp_division kp_draft_tile(kp_draft *d, int64_t columns, int64_t rows, int64_t width, int64_t height)
{
    kp_builder *b = d->b;
    kp_indices *all = d->g->indices;
    int64_t across = (columns + width - 1) / width;

    d->blocks = across * ((rows + height - 1) / height);
    kp_attribute_set_ints(&d->function->attributes, "kp.block", (int64_t[]){width, height, 1}, 3);

    kp_division block =
        kp_index_divide(all, launch_variable(d, KP_OP_BLOCK_ID, 0, d->blocks), across);
    kp_bound x = {
        kp_index_add(all, launch_variable(d, KP_OP_THREAD_ID, 0, width), block.remainder, width),
        columns};
    kp_bound y = {
        kp_index_add(all, launch_variable(d, KP_OP_THREAD_ID, 1, height), block.quotient, height),
        rows};
    kp_value *is_inside = columns % width ? kp_build_bound(d, x) : NULL;

    if (rows % height)
        is_inside = is_inside ? BINARY(AND, is_inside, kp_build_bound(d, y)) : kp_build_bound(d, y);
    if (is_inside)
        kp_build_when(b, is_inside);
    return (kp_division){kp_index_narrow(all, y.value, rows),
                         kp_index_narrow(all, x.value, columns)};
}

static kp_trial try_body(const kp_draft *d, int64_t count, kp_thread_body *body)
{
    kp_trial trial = {.position = kp_index_variable(d->g->indices, d->g, NULL, 0, count)};
    kp_draft copy = kp_draft_open(d->host, d->fusion);

    copy.trial = &trial;
    copy.first_turn = d->first_turn;
    kp_bind_variable(&copy, trial.position, kp_build_undefined(copy.b, KP_I64));
    body(&copy, trial.position);
    kp_draft_free(&copy);
    return trial;
}

/* The longest run of positions, past `shortest`, that no cut falls in. */
static int64_t uncut_run(const kp_trial *trial, int64_t count, int64_t shortest)
{
    for (size_t i = 0; i < kp_array_count(trial->cuts); i++) {
        if (trial->cuts[i] > shortest)
            count = kp_common_divisor(count, trial->cuts[i]);
    }
    return count;
}

static int64_t count_threads(const kp_graph *g, double work)
{
    int64_t threads = kp_runs_blocks(g) ? g->target->max_block_threads : GPU_THREADS;

    while (kp_runs_blocks(g) && threads > FEWEST_LANES && (double)threads * work > BLOCK_WORK)
        threads /= 2;
    return threads < g->target->max_block_threads ? threads : g->target->max_block_threads;
}

void kp_draft_cover(kp_draft *d, int64_t count, double work, kp_thread_body *body)
{
    bool has_lanes = kp_runs_blocks(d->g);
    kp_trial trial = try_body(d, count, body);
    int64_t threads = count_threads(d->g, work);
    int64_t columns = uncut_run(&trial, count, 1);
    int64_t plane = uncut_run(&trial, count, columns) / columns;
    int64_t widest = threads;

    if (trial.is_turned)
        widest = has_lanes ? TURNED_LANES : TURNED_THREADS;

    int64_t width = kp_fit_side(columns, widest, has_lanes ? VECTOR_UNIT : KP_WARP_SIZE);
    int64_t tallest = threads / width;
    int64_t height = kp_largest_divisor(plane, tallest);
    if (height * 4 < tallest || height * width < FEWEST_LANES)
        height = kp_fit_side(count / columns, tallest, 1);

    kp_division place = kp_draft_tile(d, columns, count / columns, width, height);
    body(d, kp_index_add(d->g->indices, place.remainder, place.quotient, columns));
    kp_array_free(trial.cuts);
}

void kp_launch_elements(kp_host_code *host, const kp_fusion *fusion)
{
    kp_draft d = kp_draft_open(host, fusion);

    kp_draft_cover(&d, fusion->count, fusion->size * (1 + fusion->turns), kp_build_members);
    kp_draft_launch(&d);
}

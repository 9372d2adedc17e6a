/* Chooses the number of lanes by the code's need for independent work, and the length of a row by
 * an estimate of the instructions that each length leads to. */
#include "passes/pack/layout.h"

#include "passes/pack/access.h"
#include "passes/pack/costs.h"

enum {
    DEFAULT_VECTOR_BITS = 128,
    LINE_BITS = 512,
    SHORTEST_ROW = 4,
    TINY_LOOP = 16,
    LARGE_LOOP = 120
};
/* Straight code with this much work gains from wider packs. */
enum { LEAST_WORK = 12, LARGE_WORK = 250 };

typedef struct estimator {
    kp_shapes *shapes;
    kp_region *region;
    uint32_t vector_bits;
    uint32_t registers;
    bool has_cheap_masks;
} estimator;

/* What a region asks of the registers. */
typedef struct demand {
    const kp_shapes *shapes;
    bool has_rows; /* the block has several */
    bool has_loop;
    bool walks; /* in a loop, each lane reads along memory of its own */
    size_t loop_size;
    uint32_t carried_bits; /* for one lane, as are the next two */
    uint32_t live_bits;
    uint32_t most_live_bits;
    uint32_t work; /* of ops that are slow to give their result */
    uint32_t accesses;
    kp_map *uses_left;
} demand;

static kp_shape seed(int64_t stride, bool per_row, uint32_t columns)
{
    return (kp_shape){.kind = KP_SHAPE_STRIDED,
                      .stride = columns > 1 ? stride : 0,
                      .per_row = per_row,
                      .zeros = (uint8_t)(stride ? __builtin_ctz(columns) : 0)};
}

static kp_layout make_layout(const uint32_t block[3], uint32_t columns, uint32_t rows,
                             bool is_ragged)
{
    kp_layout layout = {.group = {.columns = columns, .rows = rows}, .is_ragged = is_ragged};
    kp_group *group = &layout.group;
    uint32_t lanes = columns * rows;

    for (int i = 0; i < 3; i++)
        layout.block[i] = block[i];
    layout.width = is_ragged ? block[0] : (uint32_t)kp_round_up(block[0], columns);
    group->thread_index = seed(1, rows > 1, columns);
    if (is_ragged) {
        for (int i = 0; i < 3; i++)
            group->thread_id[i] = block[i] == 1 ? KP_UNIFORM_SHAPE : KP_VARYING_SHAPE;
        return layout;
    }
    if (block[1] * block[2] != 1 && (!block[0] || layout.width != block[0]))
        group->thread_index.zeros = 0;
    group->thread_id[0] = seed(1, rows > 1 && layout.width != columns, columns);
    group->thread_id[1] = seed(0, block[1] != 1 && layout.width % lanes != 0, columns);
    group->thread_id[2] = seed(0, block[2] != 1 && layout.width * block[1] % lanes != 0, columns);
    return layout;
}

/* For a kernel whose neighbours in memory are neighbours along y. */
static kp_layout make_transposed_layout(const uint32_t block[3], uint32_t columns, uint32_t rows)
{
    kp_layout layout =
        make_layout((uint32_t[]){block[1], block[0], block[2]}, columns, rows, false);
    kp_shape along_row = layout.group.thread_id[0];

    layout.is_transposed = true;
    layout.group.thread_id[0] = layout.group.thread_id[1];
    layout.group.thread_id[1] = along_row;
    layout.group.thread_index =
        (kp_shape){.kind = KP_SHAPE_STRIDED, .stride = block[0], .per_row = rows > 1};
    return layout;
}

static void solve(const estimator *e, kp_layout *layout)
{
    layout->group.tile_side = e->vector_bits / 32;
    layout->group.has_cheap_masks = e->has_cheap_masks;
    kp_shapes_solve(e->shapes, e->region, &layout->group);
}

/* For the whole block. */
static kp_pack_cost layout_cost(const estimator *e, kp_layout *layout)
{
    uint32_t lanes = layout->group.columns * layout->group.rows;
    uint64_t lines = (uint64_t)layout->block[1] * layout->block[2];

    solve(e, layout);
    kp_pack_cost cost = kp_pack_region_cost(e->shapes, e->region);
    cost.packed += layout->is_ragged ? 8 : 0;
    cost.packed *= (double)kp_round_up(layout->width * lines, lanes) / lanes;
    cost.single *= (double)(layout->block[0] * lines);
    return cost;
}

static bool scatters(kp_op *op, void *shapes)
{
    bool is_guess;
    return op->kind == KP_OP_STORE && !kp_is_near_pointer(kp_pointer_of(op)->type) &&
           kp_classify_access(shapes, op, &is_guess) == KP_ACCESS_GATHER;
}

/* Walking down columns costs in the cache what no count of instructions shows, and writing down
 * them costs most. */
static double cost_with_cache(const estimator *e, kp_layout *layout)
{
    double cost = layout_cost(e, layout).packed * (layout->is_transposed ? 1.5 : 1);
    return kp_region_walk(e->region, scatters, e->shapes) ? 2 * cost : cost;
}

static kp_layout best_layout(const estimator *e, const uint32_t block[3], uint32_t lanes,
                             bool is_warp)
{
    bool is_line = block[1] * block[2] == 1;
    kp_layout best = make_layout(block, lanes, 1, !is_line && lanes > 1 && (block[0] || is_warp));

    if (block[0] && lanes > 1) {
        double lowest = cost_with_cache(e, &best);
        for (uint32_t columns = lanes; columns >= SHORTEST_ROW && lanes / columns <= KP_MOST_ROWS;
             columns /= 2) {
            if ((is_line && columns == lanes) || (is_warp && !is_line && block[0] % columns != 0))
                continue;
            kp_layout layouts[] = {make_layout(block, columns, lanes / columns, false),
                                   make_transposed_layout(block, columns, lanes / columns)};
            for (int i = 0; i < (is_warp || block[1] < SHORTEST_ROW ? 1 : 2); i++) {
                double cost = cost_with_cache(e, &layouts[i]);
                if (cost < lowest || (cost == lowest && best.is_ragged)) {
                    best = layouts[i];
                    lowest = cost;
                }
            }
        }
    }
    solve(e, &best);
    return best;
}

/* Old kernels count on a warp moving in step, and mark the shared memory that they use so. */
bool kp_needs_warp(kp_op *op, void *data)
{
    (void)data;
    return kp_has_trait(op, KP_EFFECT_CONVERGENT) ||
           ((op->flags & KP_FLAG_VOLATILE) &&
            kp_type_space(kp_operand(op, (uint32_t)kp_op_pointer_index(op))->type) !=
                KP_SPACE_PRIVATE);
}

static bool is_varying(const demand *d, const kp_value *value)
{
    return kp_shape_of(d->shapes, value).kind == KP_SHAPE_VARYING;
}

static void note_liveness(demand *d, const kp_op *op)
{
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const kp_value *value = kp_operand(op, i);
        uintptr_t left = (uintptr_t)kp_map_get(d->uses_left, value);
        if (left)
            kp_map_set(d->uses_left, value, (void *)(left - 1));
        d->live_bits -= left == 1 ? kp_type_bits(value->type) : 0;
    }
    for (uint32_t i = 0; i < op->result_count; i++) {
        uintptr_t uses = 0;
        for (const kp_use *use = op->results[i]->uses; use; use = use->next)
            uses++;
        if (!uses || !is_varying(d, op->results[i]) || kp_type_is_pointer(op->results[i]->type))
            continue;
        kp_map_set(d->uses_left, op->results[i], (void *)uses);
        d->live_bits += kp_type_bits(op->results[i]->type);
        d->work += kp_type_is_float(op->results[i]->type) || op->kind == KP_OP_MUL;
    }
    d->most_live_bits = d->live_bits > d->most_live_bits ? d->live_bits : d->most_live_bits;
}

static void note_loop(demand *d, const kp_op *loop)
{
    size_t size = 0;
    uint32_t bits = 0;

    for (uint32_t i = 0; i < loop->region_count; i++)
        size += kp_region_size(loop->regions[i]);
    for (uint32_t i = 0; i < loop->regions[0]->argument_count; i++) {
        const kp_value *carried = loop->regions[0]->arguments[i];
        bits += is_varying(d, carried) ? kp_type_bits(carried->type) : 0;
    }
    /* A mask that has no register of its own takes a vector's. */
    if (!d->shapes->group.has_cheap_masks && !kp_control_is_uniform(d->shapes, loop) &&
        !kp_has_full_trips(d->shapes, loop))
        bits += 32;
    d->has_loop = true;
    d->loop_size = size > d->loop_size ? size : d->loop_size;
    d->carried_bits = bits > d->carried_bits ? bits : d->carried_bits;
}

static bool measure(kp_op *op, void *data)
{
    demand *d = data;
    bool is_guess;

    if (kp_op_is_cold(op))
        return false;
    note_liveness(d, op);
    if (op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE)
        note_loop(d, op);
    if (op->kind != KP_OP_LOAD && op->kind != KP_OP_STORE)
        return false;
    kp_access_kind kind = kp_classify_access(d->shapes, op, &is_guess);
    bool gathers = kind >= KP_ACCESS_TILED;
    bool is_shared = kind == KP_ACCESS_TILED && d->has_rows && kp_rows_share_tile(d->shapes, op);
    d->walks |= gathers && kp_access_walks(op) && !is_shared;
    d->work += gathers ? LEAST_WORK / 2 : 0;
    d->accesses += !gathers;
    return false;
}

/* A loop or a long formula waits on its own results, so it runs faster with several registers'
 * worth of lanes, while they fit. Short code overlaps with the next pack anyway, but
 * with narrow registers it would spend most of its time on addresses. */
static uint32_t registers_per_value(const estimator *e, const uint32_t block[3], bool is_sparse)
{
    demand d = {.shapes = e->shapes, .has_rows = block[1] > 1, .uses_left = kp_map_create()};

    kp_region_walk(e->region, measure, &d);
    kp_map_free(d.uses_left);

    size_t size = d.has_loop ? d.loop_size : d.work;
    size_t large = d.has_loop ? LARGE_LOOP : LARGE_WORK;
    uint32_t needed = (d.has_loop ? 2 * d.carried_bits : d.most_live_bits * 3 / 4) / 32;
    uint32_t factor = size > large ? 2 : 4;
    if (d.walks || size > 4 * large || (!d.has_loop && is_sparse))
        return 1;
    if (!d.has_loop && size < LEAST_WORK + 2 * d.accesses)
        factor = e->vector_bits < LINE_BITS ? 2 : 1;
    /* A product's loop is one sum, whose loads the rows share. */
    if (d.has_loop && d.has_rows && size <= TINY_LOOP)
        factor = 8;
    while (factor > 1 && factor * needed > e->registers)
        factor /= 2;
    return factor;
}

static uint32_t fit_to_block(uint32_t lanes, const uint32_t block[3])
{
    uint32_t threads = block[0] * block[1] * block[2];
    uint32_t fitted = 1;

    while (fitted < lanes && fitted < KP_MOST_LANES && (!threads || fitted < threads))
        fitted *= 2;
    return fitted;
}

kp_layout kp_choose_layout(kp_shapes *shapes, kp_region *region, const uint32_t block[3],
                           const kp_target *target, uint32_t lanes, bool is_sparse)
{
    bool has_vectors = target && target->vector_bits >= DEFAULT_VECTOR_BITS;
    estimator e = {shapes, region, has_vectors ? target->vector_bits : DEFAULT_VECTOR_BITS,
                   has_vectors ? target->vector_registers : 0,
                   target && (target->features & KP_FEATURE_CHEAP_MASKS)};

    if (!(kp_region_effects(region) & KP_EFFECT_CONVERGENT) && kp_waits_for_threads(region))
        return best_layout(&e, block, 1, false);
    if (kp_region_walk(region, kp_needs_warp, NULL))
        return best_layout(&e, block, KP_WARP_SIZE, true);
    if (lanes || (target && !has_vectors))
        return best_layout(&e, block, lanes ? lanes : 1, false);

    uint32_t native = fit_to_block(UINT32_C(1) << (31 - __builtin_clz(e.vector_bits / 32)), block);
    kp_layout layout = best_layout(&e, block, native, false);
    if (!block[0])
        return layout;

    /* Code that does little but gather and scatter is faster with no lanes at all. */
    kp_pack_cost cost = layout_cost(&e, &layout);
    if (cost.single * 1.25 < cost.packed) {
        layout = layout.is_transposed ? make_transposed_layout(block, 1, 1)
                                      : make_layout(block, 1, 1, false);
        solve(&e, &layout);
        return layout;
    }
    lanes = fit_to_block(native * registers_per_value(&e, block, is_sparse), block);
    int64_t most = kp_attribute_int(&region->owner->attributes, "most_lanes", KP_MOST_LANES);
    while (lanes > most && lanes > native)
        lanes /= 2;
    return lanes > native && lanes > 1 ? best_layout(&e, block, lanes, false) : layout;
}

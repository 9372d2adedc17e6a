/* Chooses the number of lanes by the code's need for independent work, and the length of a row by
 * an estimate of the instructions that each length leads to. */
#include "passes/pack/layout.h"

#include "passes/pack/access.h"
#include "passes/pack/packer.h"

enum { DEFAULT_VECTOR_BITS = 128, SHORTEST_ROW = 4, LOOP_WEIGHT = 8, LARGE_LOOP = 120 };

typedef struct estimator {
    const kp_shapes *shapes;
    uint32_t vector_bits;
    uint32_t registers;
} estimator;

/* What the innermost loops of a region ask for. */
typedef struct demand {
    const estimator *e;
    bool has_loop;
    size_t loop_size;
    uint32_t carried_bits; /* for one lane */
    uint32_t gathers;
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

static double registers_for(const estimator *e, kp_type type, uint32_t lanes)
{
    uint32_t bits = kp_type_bits(type) > 32 ? 64 : 32;
    return (double)kp_round_up((uint64_t)lanes * bits, e->vector_bits) / e->vector_bits;
}

static double access_cost(const estimator *e, const kp_op *op)
{
    const kp_group *group = &e->shapes->group;
    kp_shape pointer = kp_shape_of(e->shapes, kp_operand(op, (uint32_t)kp_op_pointer_index(op)));
    bool is_guess;
    kp_access_kind kind = kp_classify_access(e->shapes, op, &is_guess);
    double lanes = group->columns * group->rows;
    double row = registers_for(e, kp_access_type(op), group->columns);
    double whole = registers_for(e, kp_access_type(op), group->columns * group->rows);
    double rows = pointer.per_row || is_guess || op->kind == KP_OP_STORE ? group->rows : 1;
    double joins = group->rows * row - whole;
    /* The longer the row, the more often a guess is wrong. */
    double test = is_guess ? 3 * group->rows + lanes * group->columns / 256 : 0;

    switch (kind) {
    case KP_ACCESS_SCALAR:
        return test + rows / 2 + (rows > 1 ? joins : 0);
    case KP_ACCESS_CONSECUTIVE:
        return test + rows * row + joins;
    case KP_ACCESS_SPACED:
        return test + 6 * rows * row + joins;
    case KP_ACCESS_TILED:
        return 8 * whole;
    default:
        return 3 * lanes;
    }
}

static double region_cost(const estimator *e, const kp_region *region);

static double control_cost(const estimator *e, const kp_op *op)
{
    bool is_uniform = kp_control_is_uniform(e->shapes, op);
    double cost = is_uniform ? 0.5 : 2;

    for (uint32_t i = 0; i < op->region_count; i++)
        cost += region_cost(e, op->regions[i]);
    /* Lanes that leave a loop early wait for the last. */
    return op->kind == KP_OP_IF ? cost : cost * LOOP_WEIGHT * (is_uniform ? 1 : 1.5);
}

static double region_cost(const estimator *e, const kp_region *region)
{
    const kp_group *group = &e->shapes->group;
    double cost = 0;

    KP_EACH_OP (op, region) {
        if (op->region_count) {
            cost += control_cost(e, op);
        } else if (op->kind == KP_OP_LOAD || op->kind == KP_OP_STORE) {
            cost += access_cost(e, op);
        } else if (op->result_count) {
            kp_shape shape = kp_shape_of(e->shapes, op->results[0]);
            /* Scalar index arithmetic mostly moves out of loops, or into addressing modes. */
            cost += shape.kind == KP_SHAPE_VARYING
                        ? registers_for(e, op->results[0]->type, group->columns * group->rows)
                        : (shape.per_row ? group->rows : 1) * 0.25;
        }
    }
    return cost;
}

static double layout_cost(estimator *e, kp_shapes *shapes, kp_region *region, kp_layout *layout)
{
    uint32_t lanes = layout->group.columns * layout->group.rows;
    uint64_t numbers = (uint64_t)layout->width * layout->block[1] * layout->block[2];

    layout->group.tile_side = e->vector_bits / 32;
    kp_shapes_solve(shapes, region, &layout->group);
    return (region_cost(e, region) + (layout->is_ragged ? 8 : 0)) *
           (double)kp_round_up(numbers, lanes) / lanes;
}

static kp_layout best_layout(estimator *e, kp_shapes *shapes, kp_region *region,
                             const uint32_t block[3], uint32_t lanes, bool is_warp)
{
    bool is_line = block[1] * block[2] == 1;
    kp_layout best = make_layout(block, lanes, 1, !is_line && lanes > 1 && (block[0] || is_warp));

    if (block[0] && lanes > 1) {
        double lowest = layout_cost(e, shapes, region, &best);
        for (uint32_t columns = lanes; columns >= SHORTEST_ROW && lanes / columns <= KP_MOST_ROWS;
             columns /= 2) {
            if ((is_line && columns == lanes) || (is_warp && !is_line && block[0] % columns != 0))
                continue;
            kp_layout layouts[] = {make_layout(block, columns, lanes / columns, false),
                                   make_transposed_layout(block, columns, lanes / columns)};
            for (int i = 0; i < (is_warp || block[1] < SHORTEST_ROW ? 1 : 2); i++) {
                /* Walking down columns costs in the cache what no count of instructions shows. */
                double cost = layout_cost(e, shapes, region, &layouts[i]) * (i ? 1.5 : 1);
                if (cost < lowest || (cost == lowest && best.is_ragged)) {
                    best = layouts[i];
                    lowest = cost;
                }
            }
        }
    }
    kp_shapes_solve(shapes, region, &best.group);
    return best;
}

/* Old kernels count on a warp moving in step, and mark the shared memory that they use so. */
static bool needs_warp(kp_op *op, void *data)
{
    (void)data;
    return kp_has_trait(op, KP_EFFECT_CONVERGENT) ||
           ((op->flags & KP_FLAG_VOLATILE) &&
            kp_type_space(kp_operand(op, (uint32_t)kp_op_pointer_index(op))->type) !=
                KP_SPACE_PRIVATE);
}

static bool count_gather(kp_op *op, void *data)
{
    demand *d = data;
    bool is_guess;

    if (op->kind == KP_OP_LOAD || op->kind == KP_OP_STORE)
        d->gathers += kp_classify_access(d->e->shapes, op, &is_guess) >= KP_ACCESS_TILED;
    return op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
}

static void measure_loops(demand *d, const kp_region *region)
{
    KP_EACH_OP (op, region) {
        bool is_loop = op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE;
        size_t size = 0;
        uint32_t bits = 0;
        for (uint32_t i = 0; i < op->region_count; i++) {
            measure_loops(d, op->regions[i]);
            if (is_loop) {
                size += kp_region_size(op->regions[i]);
                kp_region_walk(op->regions[i], count_gather, d);
            }
        }
        for (uint32_t i = 0; is_loop && i < op->regions[0]->argument_count; i++) {
            const kp_value *carried = op->regions[0]->arguments[i];
            if (kp_shape_of(d->e->shapes, carried).kind == KP_SHAPE_VARYING)
                bits += kp_type_bits(carried->type);
        }
        d->has_loop |= is_loop;
        d->loop_size = size > d->loop_size ? size : d->loop_size;
        d->carried_bits = bits > d->carried_bits ? bits : d->carried_bits;
    }
}

/* A loop waits on its own results, so it runs faster with several registers' worth of lanes, while
 * they fit. Straight code overlaps with the next pack anyway. */
static uint32_t registers_per_value(const estimator *e, const kp_region *region)
{
    demand d = {.e = e};
    uint32_t factor = 4;

    measure_loops(&d, region);
    if (!d.has_loop || d.gathers || d.loop_size > 4 * LARGE_LOOP)
        return 1;
    if (d.loop_size > LARGE_LOOP)
        factor = 2;
    while (factor > 1 && factor * d.carried_bits / 32 > e->registers / 2)
        factor /= 2;
    return factor;
}

static uint32_t fit_to_block(uint32_t lanes, const uint32_t block[3])
{
    uint32_t threads = block[0] * block[1] * block[2];

    while (lanes > KP_MOST_LANES || (threads && lanes >= 2 * threads))
        lanes /= 2;
    return lanes;
}

kp_layout kp_choose_layout(kp_shapes *shapes, kp_region *region, const uint32_t block[3],
                           const kp_target *target, uint32_t lanes)
{
    bool has_vectors = target && target->vector_bits >= DEFAULT_VECTOR_BITS;
    estimator e = {shapes, has_vectors ? target->vector_bits : DEFAULT_VECTOR_BITS,
                   has_vectors ? target->vector_registers : 0};

    if (kp_region_walk(region, needs_warp, NULL))
        return best_layout(&e, shapes, region, block, KP_WARP_SIZE, true);
    if (lanes || (target && !has_vectors))
        return best_layout(&e, shapes, region, block, lanes ? lanes : 1, false);

    uint32_t native = fit_to_block(UINT32_C(1) << (31 - __builtin_clz(e.vector_bits / 32)), block);
    kp_layout scalar = make_layout(block, 1, 1, false);
    double scalar_cost = layout_cost(&e, shapes, region, &scalar);
    kp_layout layout = best_layout(&e, shapes, region, block, native, false);
    /* Code that does little but gather is faster with no lanes at all. */
    if (block[0] && scalar_cost < layout_cost(&e, shapes, region, &layout))
        return best_layout(&e, shapes, region, block, 1, false);
    lanes = fit_to_block(native * registers_per_value(&e, region), block);
    return lanes == native || !block[0] ? layout
                                        : best_layout(&e, shapes, region, block, lanes, false);
}

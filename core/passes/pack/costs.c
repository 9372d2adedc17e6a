/* The unit is about half a cycle. */
#include "passes/pack/costs.h"

#include "passes/pack/access.h"

#include <math.h>

enum {
    USUAL_TRIPS = 8,
    DIVISION = 8,
    ATOMIC = 20,
    MISPREDICTION = 24,
    GATHERED_LANE = 3,
    DIVERTED_LANE = 3,
    LONGEST_CHAIN = 200,
    LARGEST_COPIED_LOOP = 400,
};

static double registers_for(const kp_group *group, kp_type type, uint32_t lanes)
{
    return ceil((kp_type_bits(type) > 32 ? 2.0 : 1.0) * lanes / group->tile_side);
}

/* Counters that advance in step pass a bound within a trip or so of each other. */
static bool ends_together(const kp_shapes *shapes, const kp_op *loop)
{
    const kp_op *test = kp_defined_by(kp_operand(loop->regions[0]->last, 0), KP_OP_COMPARE);

    return test && kp_shape_of(shapes, kp_operand(test, 0)).kind == KP_SHAPE_STRIDED &&
           kp_shape_of(shapes, kp_operand(test, 1)).kind == KP_SHAPE_STRIDED;
}

bool kp_has_full_trips(const kp_shapes *shapes, const kp_op *loop)
{
    return !shapes->group.has_cheap_masks && loop->kind == KP_OP_WHILE &&
           ends_together(shapes, loop) &&
           kp_region_size(loop->regions[0]) + kp_region_size(loop->regions[1]) <=
               LARGEST_COPIED_LOOP;
}

/* Without masks in hardware, small elements go lane by lane. A branch that threads
 * disagree on has a copy for all lanes, so only a loop with no such copy counts. */
static bool goes_lane_by_lane(const kp_shapes *shapes, const kp_op *op)
{
    enum { NARROWEST_MASKED_REGISTER = 8 };
    const kp_group *group = &shapes->group;
    const kp_op *owner = op->parent->owner;

    if (group->has_cheap_masks ||
        (group->tile_side >= NARROWEST_MASKED_REGISTER && kp_type_bits(kp_access_type(op)) >= 32))
        return false;
    while (owner->kind == KP_OP_IF)
        owner = owner->parent->owner;
    return owner->kind == KP_OP_WHILE && !kp_control_is_uniform(shapes, owner) &&
           !kp_has_full_trips(shapes, owner);
}

static double access_cost(const kp_shapes *shapes, const kp_op *op)
{
    const kp_group *group = &shapes->group;
    bool is_guess;
    kp_access_kind kind = kp_classify_access(shapes, op, &is_guess);
    double lanes = group->columns * group->rows;
    double row = registers_for(group, kp_access_type(op), group->columns);
    double whole = registers_for(group, kp_access_type(op), group->columns * group->rows);
    bool per_row = kp_shape_of(shapes, kp_pointer_of(op)).per_row;
    double rows = per_row || is_guess || op->kind == KP_OP_STORE ? group->rows : 1;
    double joins = group->rows * row - whole;
    /* The longer the row, the more often a guess is wrong. */
    double test = is_guess ? 3 * group->rows + lanes * group->columns / 256 : 0;

    if (kind != KP_ACCESS_SCALAR && kind != KP_ACCESS_GATHER && goes_lane_by_lane(shapes, op))
        return DIVERTED_LANE * lanes;
    switch (kind) {
    case KP_ACCESS_SCALAR:
        return test + rows / 2 + (rows > 1 ? joins : 0);
    case KP_ACCESS_CONSECUTIVE:
        return test + rows * row + joins;
    case KP_ACCESS_EXCHANGED:
    case KP_ACCESS_RECORD:
        return test / 2 + 5 * group->rows * row + joins;
    case KP_ACCESS_SPACED:
        return test + 6 * rows * row + joins;
    case KP_ACCESS_TILED:
        return 8 * (kp_rows_share_tile(shapes, op) ? row : whole);
    default:
        /* Lanes that each walk along a row of their own often share a set of the cache. */
        return (GATHERED_LANE + kp_access_walks(op) + !group->has_cheap_masks) * lanes;
    }
}

static bool is_division(const kp_op *op)
{
    uint64_t constant;
    return kp_has_trait(op, KP_TRAIT_COSTLY) && !(kp_type_is_int(op->results[0]->type) &&
                                                  kp_value_as_uint(kp_operand(op, 1), &constant));
}

static kp_pack_cost computation_cost(const kp_shapes *shapes, const kp_op *op)
{
    const kp_group *group = &shapes->group;
    kp_type type = op->results[0]->type;
    kp_shape shape = kp_shape_of(shapes, op->results[0]);

    /* Scalar index arithmetic mostly moves out of loops, or into addressing modes. */
    if (shape.kind != KP_SHAPE_VARYING)
        return (kp_pack_cost){(shape.per_row ? group->rows : 1) * 0.25, 0.25};

    double registers = registers_for(group, type, group->columns * group->rows);
    if (is_division(op))
        return (kp_pack_cost){2 * DIVISION * registers, DIVISION};
    return (kp_pack_cost){registers, kp_type_is_float(type) ? 1 : 0.5};
}

/* A search for the slowest way from a loop's variable to its next value. */
typedef struct chain {
    const kp_op *loop;
    const kp_value *start;
    int budget;
} chain;

static double latency_of(const kp_op *op)
{
    if (op->kind == KP_OP_LOAD)
        return 10;
    if (op->kind == KP_OP_ADDRESS || op->kind == KP_OP_SEXT || op->kind == KP_OP_ZEXT)
        return 0;
    return kp_type_is_float(op->results[0]->type) ? 8 : op->kind == KP_OP_MUL ? 6 : 2;
}

/* Minus infinity if the value does not depend on the start. */
static double latency_to(chain *c, const kp_value *value)
{
    const kp_op *op = value->op;
    double longest = -INFINITY;

    if (value == c->start)
        return 0;
    if (c->budget-- <= 0 || !kp_op_contains(c->loop, op ? op : value->region->last))
        return longest;
    if (!op)
        return c->loop->kind == KP_OP_WHILE && value->region == c->loop->regions[1]
                   ? latency_to(c, kp_operand(c->loop->regions[0]->last, value->index + 1))
                   : longest;
    for (uint32_t i = 0; i < op->operand_count; i++)
        longest = fmax(longest, latency_to(c, kp_operand(op, i)));
    for (uint32_t i = 0; op->kind == KP_OP_IF && i < op->region_count; i++)
        longest = fmax(longest, latency_to(c, kp_operand(op->regions[i]->last, value->index)));
    return longest + latency_of(op);
}

/* One thread alone can go round no faster than this. */
static double trip_latency(const kp_op *loop)
{
    const kp_op *yield = loop->regions[loop->region_count - 1]->last;
    double longest = 0;

    for (uint32_t i = 0; i < yield->operand_count; i++) {
        chain c = {loop, kp_flows_to(yield, i), LONGEST_CHAIN};
        longest = fmax(longest, latency_to(&c, kp_operand(yield, i)));
    }
    return longest;
}

static kp_pack_cost control_cost(const kp_shapes *shapes, const kp_op *op)
{
    bool is_uniform = kp_control_is_uniform(shapes, op);
    kp_pack_cost cost = {is_uniform ? 0.5 : 2, 0.5};
    uint32_t counted =
        is_uniform && kp_attribute_has(&op->attributes, "kp.likely") ? 1 : op->region_count;

    for (uint32_t i = 0; i < counted; i++) {
        kp_pack_cost inner = kp_pack_region_cost(shapes, op->regions[i]);
        cost.packed += inner.packed;
        cost.single += inner.single;
    }
    if (op->kind == KP_OP_IF)
        return (kp_pack_cost){cost.packed, cost.single + (is_uniform ? 0 : MISPREDICTION / 8.0)};
    /* Lanes that leave a loop early wait for the last. */
    cost.packed *= USUAL_TRIPS * (is_uniform ? 1 : 1.5);
    cost.single =
        fmax(cost.single, trip_latency(op)) * USUAL_TRIPS + (is_uniform ? 0 : MISPREDICTION);
    return cost;
}

static double cost_in_turns(const kp_shapes *shapes, const kp_op *loop, kp_pack_cost cost)
{
    enum { TURN = 8 };
    double lanes = shapes->group.columns * shapes->group.rows;
    double total = (cost.single + TURN) * lanes;

    return loop->kind != KP_OP_IF && total < cost.packed && kp_can_take_turns(shapes, loop)
               ? total
               : INFINITY;
}

bool kp_runs_in_turns(const kp_shapes *shapes, const kp_op *loop)
{
    return shapes->group.tile_side && shapes->group.columns > 1 &&
           cost_in_turns(shapes, loop, control_cost(shapes, loop)) < INFINITY;
}

static kp_pack_cost op_cost(const kp_shapes *shapes, const kp_op *op)
{
    if (op->region_count) {
        kp_pack_cost cost = control_cost(shapes, op);
        return (kp_pack_cost){fmin(cost.packed, cost_in_turns(shapes, op, cost)), cost.single};
    }
    if (op->kind == KP_OP_LOAD || op->kind == KP_OP_STORE)
        return (kp_pack_cost){access_cost(shapes, op), op->kind == KP_OP_LOAD ? 1 : 1.5};
    if (op->kind == KP_OP_ATOMIC || op->kind == KP_OP_COMPARE_EXCHANGE) {
        double lanes = shapes->group.columns * shapes->group.rows;
        double single = kp_is_near_pointer(kp_pointer_of(op)->type) ? 4 : ATOMIC;
        bool is_one = kp_shape_is_uniform(kp_shape_of(shapes, kp_pointer_of(op)));
        return (kp_pack_cost){2 * lanes + single * (is_one ? 1 : lanes), single};
    }
    return op->result_count ? computation_cost(shapes, op) : (kp_pack_cost){0};
}

kp_pack_cost kp_pack_region_cost(const kp_shapes *shapes, const kp_region *region)
{
    kp_pack_cost total = {0};

    KP_EACH_OP (op, region) {
        kp_pack_cost cost = op_cost(shapes, op);
        total.packed += cost.packed;
        total.single += cost.single;
    }
    return total;
}

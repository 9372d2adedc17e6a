/* Loads for a loop in which each thread walks along memory of its own, as with a thread for each
 * row of a matrix. In place of a gather a trip, each lane loads a whole register for the trips to
 * come, and the square tile that they form is transposed. */
#include "passes/pack/access.h"

enum { LONGEST_BODY = 200, DEEPEST_ADDRESS = 6, SMALLEST_SIDE = 8 };

/* Whether the value grows by exactly `step` a trip: in bytes for a pointer, and with no wrap. */
static bool advances(const kp_value *counter, const kp_value *value, uint64_t step, int depth)
{
    const kp_region *body = counter->region;
    const kp_op *op = value->op;

    if (value == counter)
        return step == 1;
    if (!op || op->parent != body || depth == DEEPEST_ADDRESS)
        return false;
    if (op->kind == KP_OP_SEXT)
        return advances(counter, kp_operand(op, 0), step, depth + 1);

    bool is_exact_sum =
        op->kind == KP_OP_ADD && (value->type == KP_I64 || (op->flags & KP_FLAG_NO_SIGNED_WRAP));
    if (!is_exact_sum && op->kind != KP_OP_ADDRESS)
        return false;
    if (!kp_region_defines(body, kp_operand(op, 1)))
        return advances(counter, kp_operand(op, 0), step, depth + 1);
    return !kp_region_defines(body, kp_operand(op, 0)) && (is_exact_sum || op->immediate == step) &&
           advances(counter, kp_operand(op, 1), 1, depth + 1);
}

/* What an scf.while's body gets as its counter, if that goes up by one. */
static const kp_value *counter_of_while(const kp_op *loop)
{
    const kp_op *yield = loop->regions[1]->last;
    uint64_t step;

    for (uint32_t i = 0; i < yield->operand_count; i++) {
        const kp_op *sum = kp_defined_by(kp_operand(yield, i), KP_OP_ADD);
        if (sum && kp_operand(sum, 0)->region == loop->regions[1] &&
            kp_value_as_uint(kp_operand(sum, 1), &step) && step == 1)
            return kp_operand(sum, 0);
    }
    return NULL;
}

bool kp_access_walks(const kp_op *op)
{
    const kp_op *loop = op->parent->owner;
    const kp_value *counter = NULL;
    uint64_t step;

    if (loop->kind == KP_OP_FOR && kp_value_as_uint(kp_operand(loop, 2), &step) && step == 1)
        counter = op->parent->arguments[0];
    else if (loop->kind == KP_OP_WHILE && op->parent == loop->regions[1])
        counter = counter_of_while(loop);
    return counter && advances(counter, kp_pointer_of(op), kp_type_bytes(kp_access_type(op)), 0);
}

/* Whether later trips would load the same if they did it now. */
static bool can_load_early(const kp_op *load)
{
    kp_access read = kp_access_of((kp_op *)load);
    uint32_t count = 0;

    KP_EACH_OP (op, load->parent) {
        if (++count > LONGEST_BODY || op->kind == KP_OP_FOR || op->kind == KP_OP_WHILE)
            return false;
        if (!(kp_op_effects(op) & KP_EFFECT_WRITES))
            continue;
        if (!kp_is_plain_access(op))
            return false;
        kp_access write = kp_access_of(op);
        write.size = 0;
        if (kp_may_alias(&read, &write))
            return false;
    }
    return true;
}

bool kp_can_load_tiles(const kp_shapes *shapes, const kp_op *load)
{
    return load->kind == KP_OP_LOAD && shapes->group.tile_side >= SMALLEST_SIDE &&
           shapes->group.columns * shapes->group.rows % shapes->group.tile_side == 0 &&
           kp_type_bits(load->results[0]->type) == 32 && load->parent->owner->kind == KP_OP_FOR &&
           kp_access_walks(load) && can_load_early(load);
}

static bool rows_agree(const kp_shapes *shapes, const kp_value *value, int depth)
{
    const kp_op *op = value->op;

    if (kp_shape_of(shapes, value).kind != KP_SHAPE_VARYING)
        return !kp_shape_of(shapes, value).per_row;
    if (!op || !kp_has_trait(op, KP_TRAIT_LANEWISE) || depth == DEEPEST_ADDRESS)
        return false;
    for (uint32_t i = 0; i < op->operand_count; i++) {
        if (!rows_agree(shapes, kp_operand(op, i), depth + 1))
            return false;
    }
    return true;
}

bool kp_rows_share_tile(const kp_shapes *shapes, const kp_op *load)
{
    return shapes->group.columns % shapes->group.tile_side == 0 &&
           rows_agree(shapes, kp_operand(load, 0), 0);
}

static uint32_t lanes_of_tile(const kp_packer *p, const kp_op *load)
{
    return kp_rows_share_tile(p->shapes, load) ? p->columns : p->lanes;
}

static bool is_tiled(const kp_packer *p, const kp_op *op)
{
    bool is_guess;
    return op->kind == KP_OP_LOAD &&
           kp_classify_access(p->shapes, op, &is_guess) == KP_ACCESS_TILED;
}

bool kp_pack_wants_tiles(const kp_packer *p, const kp_op *loop)
{
    KP_EACH_OP (op, loop->regions[0]) {
        if (is_tiled(p, op))
            return true;
    }
    return false;
}

static void pack_address(kp_packer *p, const kp_region *body, const kp_value *value)
{
    if (!value->op || value->op->parent != body)
        return;
    for (uint32_t i = 0; i < value->op->operand_count; i++)
        pack_address(p, body, kp_operand(value->op, i));
    kp_pack_op(p, value->op);
}

/* Lanes that are off borrow the address of one that is on. With fewer `lanes` than the pack's, a
 * column counts as on if it is so in any row. */
static kp_value *safe_pointers(kp_packer *p, kp_value *old, uint32_t lanes)
{
    kp_value *pointers = kp_pack_pointers(p, old);

    if (!p->mask)
        return pointers;
    kp_value *first = kp_build_unary(&p->b, KP_OP_TRAILING_ZEROS, kp_pack_bits(p, p->mask));
    kp_value *borrowed = kp_build_broadcast(&p->b, kp_pack_lane(p, pointers, first), lanes);
    kp_value *on = kp_pack_pick(p, p->mask, 0, 1, lanes);
    for (uint32_t lane = lanes; lane < p->lanes; lane += lanes)
        on = kp_build_binary(&p->b, KP_OP_OR, on, kp_pack_pick(p, p->mask, lane, 1, lanes));
    return kp_build_select(&p->b, on, kp_pack_pick(p, pointers, 0, 1, lanes), borrowed);
}

static kp_value *load_tile(kp_packer *p, const kp_op *load, kp_value *trips)
{
    uint32_t side = p->shapes->group.tile_side;
    kp_type type = kp_type_vector(load->results[0]->type, side);
    uint32_t lanes = lanes_of_tile(p, load);
    kp_value *memory =
        kp_build_private(&p->b, (uint64_t)kp_type_bytes(type) * lanes, kp_type_bytes(type));
    kp_value *pointers = safe_pointers(p, kp_operand(load, 0), lanes);
    kp_value *rows[KP_MOST_LANES];

    for (uint32_t first = 0; first < lanes; first += side) {
        for (uint32_t i = 0; i < side; i++)
            rows[i] =
                kp_build_value(&p->b, KP_OP_MASKED_LOAD, type,
                               load->immediate < sizeof(float) ? load->immediate : sizeof(float),
                               KP_VALUES(kp_build_extract(&p->b, pointers, first + i), trips));
        kp_build_transpose(&p->b, side, rows);
        for (uint32_t i = 0; i < side; i++)
            kp_build_store(
                &p->b, rows[i],
                kp_build_offset(&p->b, memory, (int64_t)sizeof(float) * (i * lanes + first)), 0);
    }
    return memory;
}

kp_value *kp_pack_load_tiles(kp_packer *p, const kp_op *loop, kp_value *start, kp_value *end)
{
    const kp_region *body = loop->regions[0];
    uint32_t side = p->shapes->group.tile_side;
    kp_value *left = kp_build_binary(&p->b, KP_OP_SUB, end, start);
    kp_value *count = kp_build_binary_int(&p->b, KP_OP_UMIN, left, side);
    kp_value *numbers = kp_pack_pick(p, kp_pack_steps(p, KP_I32, 1, side), 0, 1, side);
    kp_value *counts =
        kp_build_broadcast(&p->b, kp_build_resize(&p->b, count, KP_I32, false), side);
    kp_value *trips = kp_build_compare(&p->b, KP_SLT, numbers, counts);

    p->tile_start = start;
    KP_EACH_OP (op, body) {
        if (!is_tiled(p, op))
            continue;
        pack_address(p, body, kp_operand(op, 0));
        kp_value *memory = load_tile(p, op, trips);
        kp_pack_define(p, op->results[0])->rows[0] = memory;
    }
    return kp_build_binary(&p->b, KP_OP_ADD, start, count);
}

/* Until now, the load's result has stood for its tile. */
kp_value *kp_pack_read_tile(kp_packer *p, const kp_op *load)
{
    uint32_t lanes = lanes_of_tile(p, load);
    kp_type type = kp_type_vector(load->results[0]->type, lanes);
    kp_value *copies[KP_MOST_ROWS];
    kp_value *trip = kp_build_binary(&p->b, KP_OP_SUB,
                                     kp_pack_row(p, load->parent->arguments[0], 0), p->tile_start);

    trip = kp_build_resize(&p->b, trip, KP_I64, true);
    kp_value *pointer =
        kp_build_address(&p->b, kp_pack_row(p, load->results[0], 0), trip, kp_type_bytes(type));
    copies[0] = kp_build_load(&p->b, type, pointer, 0);
    for (uint32_t i = 1; i < p->lanes / lanes; i++)
        copies[i] = copies[0];
    return kp_pack_join(p, copies, p->lanes / lanes);
}

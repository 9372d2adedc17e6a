/* Packs shuffles and votes. In a split kernel the pack is exactly one warp. In a coarsened one a
 * warp is several threads of one subgroup: its lane i is item i % lanes of thread i / lanes, and
 * the shuffles and ballots that are left name the subgroup's own lanes. */
#include "passes/pack/packer.h"

static void define_for_all(kp_packer *p, const kp_op *op, kp_value *value)
{
    kp_value *rows[KP_MOST_ROWS];

    for (uint32_t row = 0; row < p->rows; row++)
        rows[row] = value;
    kp_pack_define_flat(p, op->results[0], rows);
}

static uint32_t threads_in_warp(const kp_packer *p)
{
    return KP_WARP_SIZE / p->lanes;
}

/* The subgroup lane of the warp's first thread. A subgroup wider than 32 is seen 32 at a time. */
static kp_value *first_thread(kp_packer *p)
{
    uint32_t width = p->target->subgroup_size;
    uint32_t bits = (width - 1) & (KP_WARP_SIZE - 1) & ~(threads_in_warp(p) - 1);
    kp_value *thread = kp_build_value(&p->b, KP_OP_THREAD_ID, KP_I32, 0, 0, NULL);

    return kp_build_binary_int(&p->b, KP_OP_AND, thread, bits);
}

/* Threads may want different items, so all are fetched. Where the item is known, as after an xor
 * with a constant, the others fold away. */
static kp_value *fetch_lane(kp_packer *p, kp_value *const *items, uint32_t count, kp_value *lane)
{
    kp_builder *b = &p->b;
    kp_value *thread = kp_build_binary_int(b, KP_OP_USHR, lane, (uint64_t)__builtin_ctz(p->lanes));
    kp_value *item = kp_build_binary_int(b, KP_OP_AND, lane, p->lanes - 1);
    kp_value *chosen = NULL;

    thread = kp_build_binary_int(b, KP_OP_AND, thread, threads_in_warp(p) - 1);
    thread = kp_build_binary(b, KP_OP_OR, thread, first_thread(p));
    for (uint32_t i = 0; i < count; i++) {
        kp_value *fetched = kp_build_binary(b, KP_OP_SHUFFLE, items[i], thread);
        chosen = i ? kp_build_select(b, kp_build_compare_int(b, KP_EQ, item, i), fetched, chosen)
                   : fetched;
    }
    return chosen;
}

static void shuffle_between_threads(kp_packer *p, const kp_op *op)
{
    kp_value *value = kp_operand(op, 0);
    kp_value *source = kp_operand(op, 1);
    uint32_t count = kp_shape_is_uniform(kp_shape_of(p->shapes, value)) ? 1 : p->lanes;
    kp_value *vector = kp_pack_vector(p, value);
    kp_value *items[KP_MOST_LANES];
    kp_value *results[KP_MOST_LANES];

    for (uint32_t i = 0; i < count; i++)
        items[i] = kp_build_extract(&p->b, vector, i);
    if (kp_shape_is_uniform(kp_shape_of(p->shapes, source))) {
        define_for_all(p, op, fetch_lane(p, items, count, kp_pack_row(p, source, 0)));
        return;
    }
    kp_value *sources = kp_pack_vector(p, source);
    for (uint32_t i = 0; i < p->lanes; i++)
        results[i] = fetch_lane(p, items, count, kp_build_extract(&p->b, sources, i));
    kp_pack_define(p, op->results[0])->vector =
        kp_build_value(&p->b, KP_OP_FROM_ELEMENTS, vector->type, 0, p->lanes, results);
}

/* The low five bits of a value in one lane of a whole warp, where they follow from its number. */
static bool evaluate_lane(const kp_value *value, uint32_t lane, int depth, uint64_t *bits)
{
    enum { DEEPEST = 4 };
    const kp_op *op = value->op;
    uint64_t operands[2];

    *bits = lane;
    if (kp_defined_by(value, KP_OP_THREAD_INDEX) || kp_value_as_uint(value, bits))
        return true;
    if (!op || depth == DEEPEST ||
        (op->kind != KP_OP_XOR && op->kind != KP_OP_AND && op->kind != KP_OP_OR &&
         op->kind != KP_OP_ADD && op->kind != KP_OP_SUB))
        return false;
    return evaluate_lane(kp_operand(op, 0), lane, depth + 1, &operands[0]) &&
           evaluate_lane(kp_operand(op, 1), lane, depth + 1, &operands[1]) &&
           kp_op_evaluate(op, operands, bits);
}

/* LLVM takes very long over a permutation whose lanes it does not know. */
static bool shuffle_by_constants(kp_packer *p, const kp_op *op)
{
    int64_t lanes[KP_WARP_SIZE];
    uint64_t bits;

    for (uint32_t i = 0; i < KP_WARP_SIZE; i++) {
        if (!evaluate_lane(kp_operand(op, 1), i, 0, &bits))
            return false;
        lanes[i] = (int64_t)(bits % KP_WARP_SIZE);
    }

    kp_value *vector = kp_pack_vector(p, kp_operand(op, 0));
    kp_pack_define(p, op->results[0])->vector =
        kp_build_shuffle(&p->b, vector, vector, KP_WARP_SIZE, lanes);
    return true;
}

void kp_pack_shuffle(kp_packer *p, const kp_op *op)
{
    kp_value *value = kp_operand(op, 0);
    kp_value *source = kp_operand(op, 1);

    if (p->lanes < KP_WARP_SIZE) {
        shuffle_between_threads(p, op);
        return;
    }
    if (kp_shape_is_uniform(kp_shape_of(p->shapes, value))) {
        define_for_all(p, op, kp_pack_row(p, value, 0));
        return;
    }

    bool is_broadcast = kp_shape_is_uniform(kp_shape_of(p->shapes, source));
    if (!is_broadcast && shuffle_by_constants(p, op))
        return;

    kp_value *vector = kp_pack_vector(p, value);
    kp_value *lane = is_broadcast ? kp_pack_row(p, source, 0) : kp_pack_vector(p, source);
    lane = kp_build_binary_int(&p->b, KP_OP_AND, lane, KP_WARP_SIZE - 1);
    if (is_broadcast)
        define_for_all(p, op, kp_pack_lane(p, vector, lane));
    else
        kp_pack_define(p, op->results[0])->vector =
            kp_build_binary(&p->b, KP_OP_PERMUTE, vector, lane);
}

/* Moves the bit of the warp's thread i to bit i * lanes, by halving runs of bits. */
static kp_value *spread_bits(kp_packer *p, kp_value *ballot)
{
    kp_builder *b = &p->b;
    kp_value *bits = kp_build_binary(b, KP_OP_USHR, ballot, first_thread(p));

    bits = kp_build_binary_int(b, KP_OP_AND, bits, kp_low_bits(threads_in_warp(p)));
    for (uint32_t run = threads_in_warp(p) / 2; run > 0; run /= 2) {
        uint64_t kept = 0;
        for (uint32_t start = 0; start < KP_WARP_SIZE; start += run * p->lanes)
            kept |= kp_low_bits(run) << start;
        kp_value *moved = kp_build_binary_int(b, KP_OP_SHL, bits, (uint64_t)run * (p->lanes - 1));
        bits = kp_build_binary_int(b, KP_OP_AND, kp_build_binary(b, KP_OP_OR, bits, moved), kept);
    }
    return bits;
}

static kp_value *ballot_between_threads(kp_packer *p, kp_value *votes)
{
    kp_builder *b = &p->b;
    kp_value *all = kp_build_zero(b, KP_I32);

    for (uint32_t i = 0; i < p->lanes; i++) {
        kp_value *ballot = kp_build_cast(b, KP_OP_BALLOT, kp_build_extract(b, votes, i), KP_I32);
        kp_value *placed = kp_build_binary_int(b, KP_OP_SHL, spread_bits(p, ballot), i);
        all = kp_build_binary(b, KP_OP_OR, all, placed);
    }
    return all;
}

void kp_pack_ballot(kp_packer *p, const kp_op *op)
{
    kp_value *votes = kp_pack_running(p, kp_pack_vector(p, kp_operand(op, 0)));

    define_for_all(p, op,
                   p->lanes < KP_WARP_SIZE
                       ? ballot_between_threads(p, votes)
                       : kp_build_resize(&p->b, kp_pack_bits(p, votes), KP_I32, false));
}

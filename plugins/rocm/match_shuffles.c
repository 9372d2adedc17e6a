/* A shuffle is a round trip through the LDS crossbar, with an address for each lane. Where the
 * source lanes are known, the hardware has cheaper ways. They are found by evaluating the lane
 * operand for each thread of the block, so it does not matter how the source spells it. */
#include "compiler.h"

#include <sys/param.h>

enum { ROW = 16, DEEPEST = 64 };

/* DPP controls. The low four bits of most are an amount. */
enum {
    QUAD_PERMUTE_END = 0x100,
    ROW_SHIFT_LEFT = 0x100,
    ROW_SHIFT_RIGHT = 0x110,
    ROW_ROTATE_RIGHT = 0x120,
    ROW_MIRROR = 0x140,
    ROW_HALF_MIRROR = 0x141,
    ROW_SHARE = 0x150, /* this and the next from gfx10 */
    ROW_XOR = 0x160,
    DPP_END = 0x170,
};

typedef struct matcher {
    kp_builder *b;
    const kp_uniformity *uniformity;
    bool is_rdna;
    bool wave_is_warp;
    uint32_t block[3]; /* zeros if the shape is open */
    uint32_t threads;
    kp_arena *arena;
    kp_map *known; /* from a value to its bits in each thread, or to `unknown` */
} matcher;

static uint64_t unknown[1];

static const uint64_t *evaluate(matcher *m, const kp_value *value, uint32_t depth);

static bool evaluate_id(const matcher *m, const kp_op *op, uint64_t *bits)
{
    bool is_index = kp_op_is(op, "kp.thread_index");
    uint64_t axis = kp_op_immediate(op);
    uint32_t stride = 1;

    if (!is_index && !m->block[0])
        return false;
    for (uint64_t earlier = 0; !is_index && earlier < axis; earlier++)
        stride *= m->block[earlier];
    for (uint32_t thread = 0; thread < m->threads; thread++)
        bits[thread] = is_index ? thread : thread / stride % m->block[axis];
    return true;
}

static bool evaluate_op(matcher *m, const kp_op *op, uint32_t depth, uint64_t *bits)
{
    const uint64_t *inputs[3];
    uint32_t count = kp_op_operand_count(op);

    if (kp_op_is(op, "kp.thread_index") || kp_op_is(op, "kp.thread_id"))
        return evaluate_id(m, op, bits);
    if (count > KP_COUNT_OF(inputs) || kp_op_region_count(op) || kp_op_effects(op))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        inputs[i] = evaluate(m, kp_op_operand(op, i), depth + 1);
        if (inputs[i] == unknown)
            return false;
    }
    for (uint32_t thread = 0; thread < m->threads; thread++) {
        uint64_t operands[KP_COUNT_OF(inputs)] = {0};
        for (uint32_t i = 0; i < count; i++)
            operands[i] = inputs[i][thread];
        if (!kp_value_as_uint(kp_op_result(op, 0), &bits[thread]) &&
            !kp_op_evaluate(op, operands, &bits[thread]))
            return false;
    }
    return true;
}

static const uint64_t *evaluate(matcher *m, const kp_value *value, uint32_t depth)
{
    uint64_t *bits = kp_map_get(m->known, value);

    if (bits)
        return bits;
    if (!kp_value_op(value) || depth > DEEPEST)
        return unknown;
    bits = kp_arena_allocate(m->arena, m->threads, sizeof *bits);
    if (!evaluate_op(m, kp_value_op(value), depth, bits))
        bits = unknown;
    kp_map_set(m->known, value, bits);
    return bits;
}

/* False unless every warp reads the same lanes. */
static bool find_sources(matcher *m, const kp_value *lane, uint32_t sources[KP_WARP_SIZE])
{
    const uint64_t *bits = evaluate(m, lane, 0);

    if (bits == unknown)
        return false;
    for (uint32_t thread = 0; thread < KP_WARP_SIZE; thread++)
        sources[thread] = bits[thread] % KP_WARP_SIZE;
    for (uint32_t thread = KP_WARP_SIZE; thread < m->threads; thread++) {
        if (bits[thread] % KP_WARP_SIZE != sources[thread % KP_WARP_SIZE])
            return false;
    }
    return true;
}

/* The place in its row that a lane reads, or ROW for a control that the processor lacks. A shift
 * leaves the lanes at the end of a row as they are. */
static uint32_t dpp_source(const matcher *m, uint32_t control, uint32_t own)
{
    uint32_t amount = control % ROW;

    if (control < QUAD_PERMUTE_END)
        return own / 4 * 4 + (control >> own % 4 * 2) % 4;
    if (control == ROW_MIRROR || control == ROW_HALF_MIRROR)
        return own ^ (control == ROW_MIRROR ? ROW - 1 : ROW / 2 - 1);
    switch (control - amount) {
    case ROW_SHIFT_LEFT:
        return own + amount < ROW ? own + amount : own;
    case ROW_SHIFT_RIGHT:
        return own >= amount ? own - amount : own;
    case ROW_ROTATE_RIGHT:
        return (own - amount) % ROW;
    case ROW_SHARE:
        return m->is_rdna ? amount : ROW;
    case ROW_XOR:
        return m->is_rdna ? own ^ amount : ROW;
    default:
        return ROW;
    }
}

static bool replace(const matcher *m, kp_op *shuffle, const char *name, uint64_t immediate)
{
    kp_builder_before(m->b, shuffle);
    kp_op_replace(shuffle, rocm_build_op(m->b, name, shuffle, immediate));
    return true;
}

/* The lowest control that fits is taken. For a shuffle that moves nothing that is a quad's, so the
 * shifts by zero, which do not exist, are never reached. */
static bool use_dpp(const matcher *m, kp_op *op, const uint32_t *sources)
{
    for (uint32_t control = 0; control < DPP_END; control++) {
        bool fits = true;
        for (uint32_t lane = 0; fits && lane < KP_WARP_SIZE; lane++)
            fits = sources[lane] / ROW == lane / ROW &&
                   sources[lane] % ROW == dpp_source(m, control, lane % ROW);
        bool shifts = control >= ROW_SHIFT_LEFT && control < ROW_ROTATE_RIGHT;
        if (fits)
            return replace(m, op, shifts ? ROCM_DPP_SHIFT_OP : ROCM_DPP_OP, control);
    }
    return false;
}

static bool use_other_row(const matcher *m, kp_op *op, const uint32_t *sources)
{
    uint64_t places = 0;

    for (uint32_t lane = 0; lane < ROW; lane++) {
        if (sources[lane] != sources[lane + ROW] + ROW)
            return false;
        places |= (uint64_t)sources[lane + ROW] << 4 * lane;
    }
    return m->is_rdna && replace(m, op, ROCM_OTHER_ROW_OP, places);
}

/* A swizzle reads lane `own & kept ^ flipped`. It takes no address. */
static bool use_swizzle(const matcher *m, kp_op *op, const uint32_t *sources)
{
    uint32_t flipped = sources[0];
    uint32_t kept = sources[KP_WARP_SIZE - 1] ^ flipped;

    for (uint32_t lane = 0; lane < KP_WARP_SIZE; lane++) {
        if (sources[lane] != ((lane & kept) ^ flipped))
            return false;
    }
    return replace(m, op, ROCM_SWIZZLE_OP, kept | flipped << 10);
}

static bool match(kp_op *op, void *data)
{
    matcher *m = data;
    uint32_t sources[KP_WARP_SIZE];

    if (!kp_op_is(op, "kp.shuffle"))
        return false;
    if (m->wave_is_warp && kp_is_uniform(m->uniformity, kp_op_operand(op, 1)))
        return replace(m, op, ROCM_READ_LANE_OP, 0);
    return find_sources(m, kp_op_operand(op, 1), sources) &&
           (use_dpp(m, op, sources) || use_other_row(m, op, sources) ||
            use_swizzle(m, op, sources));
}

static bool is_shuffle(kp_op *op, void *data)
{
    (void)data;
    return kp_op_is(op, "kp.shuffle");
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    const kp_target *target = kp_step_target(step);

    if (!target || !kp_region_walk(kp_op_region(kernel, 0), is_shuffle, NULL))
        return KP_UNCHANGED;

    uint64_t threads = rocm_most_threads(kernel);
    matcher m = {.b = kp_builder_create(kp_op_ir(kernel)),
                 .uniformity = kp_step_uniformity(step, kernel),
                 .is_rdna = target->subgroup_size == KP_WARP_SIZE,
                 .threads = (uint32_t)MAX(threads, KP_WARP_SIZE),
                 .arena = kp_arena_create(),
                 .known = kp_map_create()};
    m.wave_is_warp = m.is_rdna || threads <= KP_WARP_SIZE;
    kp_kernel_fixed_block(kernel, m.block);

    bool changed = kp_region_walk(kp_op_region(kernel, 0), match, &m);
    kp_map_free(m.known);
    kp_arena_free(m.arena);
    return changed ? KP_CHANGED : KP_UNCHANGED;
}

/* It runs while kp.thread_index is still an op, and so also works for an open block shape. */
const kp_pass rocm_pass_match_shuffles = {
    .size = sizeof(kp_pass),
    .name = "match-shuffles",
    .summary = "Turn shuffles of known lanes into DPP moves, swizzles and lane reads",
    .run_function = run,
    .phase = "legalize",
    .after = "lower-arguments",
    .backend = "rocm",
};

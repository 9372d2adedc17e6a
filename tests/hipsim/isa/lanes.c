/* Instructions that move data between lanes. DPP is a modifier, which vector.c applies. */
#include "isa.h"

static void run_read_lane(wave *w, const instruction *in)
{
    unsigned lane = read_scalar(w, &in->operands[2]) % w->lanes;

    w->s[in->operands[0].index] = read_lane(w, &in->operands[1], lane);
}

static void run_read_first_lane(wave *w, const instruction *in)
{
    uint64_t exec = read_mask(w, EXEC);

    w->s[in->operands[0].index] = read_lane(w, &in->operands[1], exec ? __builtin_ctzll(exec) : 0);
}

static void run_write_lane(wave *w, const instruction *in)
{
    unsigned lane = read_scalar(w, &in->operands[2]) % w->lanes;

    w->v[in->operands[0].index][lane] = read_scalar(w, &in->operands[1]);
}

static void run_swap(wave *w, const instruction *in)
{
    const operand *first = &in->operands[0];
    const operand *second = &in->operands[1];

    EACH_LANE (lane, read_mask(w, EXEC)) {
        uint32_t *a = &w->v[first->index][lane];
        uint32_t *b = &w->v[second->index][lane];
        uint32_t change =
            bit_field(*a >> first->shift ^ *b >> second->shift, 0, in->opcode->variant);

        *a ^= change << first->shift;
        *b ^= change << second->shift;
    }
}

/* Lanes that are not `readable` read as zero. */
static void snapshot(const wave *w, const operand *source, uint64_t readable, uint32_t *values)
{
    memset(values, 0, MAX_LANES * sizeof *values);
    EACH_LANE (lane, readable)
        values[lane] = read_lane(w, source, lane);
}

/* The first bit of op_sel lets inactive lanes be read, and the second makes them read as zero. */
static void run_permute_rows(wave *w, const instruction *in)
{
    uint64_t exec = read_mask(w, EXEC);
    uint64_t readable = has_bit(in->select, 0) ? low_bits(w->lanes) : exec;
    uint64_t selectors = join(read_scalar(w, &in->operands[2]), read_scalar(w, &in->operands[3]));
    uint32_t values[MAX_LANES];

    snapshot(w, &in->operands[1], readable, values);
    EACH_LANE (lane, exec) {
        unsigned from =
            ((lane & ~15u) ^ in->opcode->variant) + bit_field(selectors, lane % 16 * 4, 4);

        if (has_bit(readable, from) || has_bit(in->select, 1))
            w->v[in->operands[0].index][lane] = values[from];
    }
}

/* It exchanges the halves of 64 lanes, and does nothing in a wave of 32. */
static void run_permute_halves(wave *w, const instruction *in)
{
    (void)w;
    (void)in;
}

static void finish_through_lds(wave *w, const instruction *in, const uint32_t *results)
{
    unsigned target = in->operands[0].index;

    EACH_LANE (lane, read_mask(w, EXEC))
        w->v[target][lane] = results[lane];
    w->lds_ticket[target] = ++w->lds_counter.issued;
}

static void run_permute(wave *w, const instruction *in)
{
    bool backward = in->opcode->variant;
    uint64_t exec = read_mask(w, EXEC);
    uint32_t values[MAX_LANES];
    uint32_t results[MAX_LANES] = {0};

    snapshot(w, &in->operands[2], exec, values);
    EACH_LANE (lane, exec) {
        unsigned other = (read_lane(w, &in->operands[1], lane) + in->offsets[0]) / 4 % w->lanes;

        results[backward ? lane : other] = values[backward ? other : lane];
    }
    finish_through_lds(w, in, results);
}

static unsigned swizzle_source(const wave *w, unsigned control, unsigned lane)
{
    unsigned kept = bit_field(control, 0, 5);
    unsigned middle = bit_field(control, 5, 5);

    if (control < 0x8000)
        return (lane & 32) | (((lane & kept) | middle) ^ bit_field(control, 10, 5));
    if (control < 0xc000)
        return (lane & ~3u) | bit_field(control, lane % 4 * 2, 2);
    if (control >= 0xe000)
        wave_fault(w, "unknown swizzle mode");

    unsigned rotated = has_bit(control, 10) ? lane - middle : lane + middle;

    return (lane & (32 | kept)) | (rotated & 31 & ~kept);
}

static void run_swizzle(wave *w, const instruction *in)
{
    uint64_t exec = read_mask(w, EXEC);
    uint32_t values[MAX_LANES];
    uint32_t results[MAX_LANES] = {0};

    snapshot(w, &in->operands[1], exec, values);
    EACH_LANE (lane, exec)
        results[lane] = values[swizzle_source(w, in->raw_field, lane)];
    finish_through_lds(w, in, results);
}

static bool prepare_lanes(instruction *in, const architecture *target)
{
    (void)target;
    for (unsigned i = 0; i < in->operand_count; i++)
        settle_constant(&in->operands[i], TYPE_u32);
    in->first_awaited = in->opcode->modifiers == HAS_OFFSET;
    return true;
}

void add_lane_opcodes(void)
{
    static const struct {
        const char *name;
        opcode meaning;
    } entries[] = {
        {"v_readlane_b32", {.run = run_read_lane}},
        {"v_readfirstlane_b32", {.run = run_read_first_lane}},
        {"v_writelane_b32", {.run = run_write_lane}},
        {"v_swap_b32", {.run = run_swap, .variant = 32}},
        {"v_swap_b16", {.run = run_swap, .variant = 16}},
        {"v_permlane16_b32", {.run = run_permute_rows, .modifiers = HAS_SELECT}},
        {"v_permlanex16_b32", {.run = run_permute_rows, .modifiers = HAS_SELECT, .variant = 16}},
        {"v_permlane64_b32", {.run = run_permute_halves}},
        {"ds_permute_b32", {.run = run_permute, .modifiers = HAS_OFFSET}},
        {"ds_bpermute_b32", {.run = run_permute, .modifiers = HAS_OFFSET, .variant = true}},
        {"ds_swizzle_b32", {.run = run_swizzle, .modifiers = HAS_OFFSET}},
    };

    for (size_t i = 0; i < KP_COUNT_OF(entries); i++) {
        opcode added = entries[i].meaning;

        added.prepare = prepare_lanes;
        add_opcode("", entries[i].name, added);
    }
}

/* What surrounds a vector formula: operand selection, modifiers, float modes and the write. */
#include "vector.h"

#include <fenv.h>
#include <math.h>

/* Where prepare_vector puts the operands. */
enum { RESULT, FIRST_SOURCE, MASK_OUT = 4, MASK_IN };

double half_value(uint16_t bits)
{
    uint64_t sign = (uint64_t)(bits >> 15) << 63;
    uint64_t exponent = bit_field(bits, 10, 5);
    uint64_t fraction = bit_field(bits, 0, 10);

    if (!exponent)
        return double_value(sign | double_bits((double)fraction * 0x1p-24));
    return double_value(sign | (exponent == 31 ? 2047 : exponent + 1008) << 52 | fraction << 42);
}

/* Rounds once, in the current direction, to a format with so many fraction bits. */
static double round_to_format(double value, int fraction_bits, int least_exponent)
{
    int exponent = (int)bit_field(double_bits(value), 52, 11) - 1023;
    int unit = (exponent < least_exponent ? least_exponent : exponent) - fraction_bits;

    return ldexp(rint(ldexp(value, -unit)), unit);
}

uint16_t half_bits(double value)
{
    uint16_t sign = signbit(value) ? 0x8000 : 0;

    if (isnan(value))
        return sign | 0x7e00 | bit_field(double_bits(value), 42, 10);

    double rounded = fabs(round_to_format(value, 10, -14));

    if (rounded < 0x1p-14)
        return sign | (uint16_t)(rounded * 0x1p24);
    if (rounded < 0x1p16)
        return sign | ((double_bits(rounded) >> 42) - (1008 << 10));

    int direction = fegetround();
    bool inwards = direction == FE_TOWARDZERO || direction == (sign ? FE_UPWARD : FE_DOWNWARD);

    return sign | (inwards && isfinite(value) ? 0x7bff : 0x7c00);
}

uint16_t bfloat_bits(double value)
{
    return float_bits((float)round_to_format(value, 7, -126)) >> 16;
}

static bool is_float(value_type type)
{
    return type == TYPE_f16 || type == TYPE_f32 || type == TYPE_f64;
}

/* Each denormal field has one bit that allows them as input, then one for output. */
static bool flushes(const wave *w, const opcode *op, value_type type, unsigned as_output)
{
    unsigned field = type == TYPE_f32 ? MODE_DENORMAL_SINGLE : MODE_DENORMAL_OTHER;

    if (!is_float(type) || op->flags & ANY_DENORMALS)
        return false;
    return op->flags & NO_DENORMALS || !has_bit(w->mode, field + as_output);
}

static void flush(uint32_t words[2][MAX_LANES], unsigned count, value_type type)
{
    uint32_t *top = words[type == TYPE_f64];
    uint32_t exponent = type == TYPE_f16 ? 0x7c00 : type == TYPE_f32 ? 0x7f800000 : 0x7ff00000;
    uint32_t sign = type == TYPE_f16 ? 0x8000 : 0x80000000;

    for (unsigned lane = 0; lane < count; lane++) {
        if (!(top[lane] & exponent)) {
            uint32_t kept = top[lane] & sign;

            words[0][lane] = 0;
            top[lane] = kept;
        }
    }
}

static void copy_source(const wave *w, const operand *source, const lane_pattern *pattern,
                        unsigned count, uint32_t *words, unsigned part)
{
    if (source->kind != OPERAND_VECTOR) {
        uint32_t value = read_scalar(w, source) >> 32 * part;

        for (unsigned lane = 0; lane < count; lane++)
            words[lane] = value;
    } else if (!pattern) {
        memcpy(words, w->v[source->index + part], count * sizeof *words);
    } else {
        uint64_t readable = pattern->fetch_inactive ? UINT64_MAX : read_mask(w, EXEC);

        for (unsigned lane = 0; lane < count; lane++) {
            int from = (int)pattern->source[lane];

            words[lane] =
                from >= 0 && has_bit(readable, from) ? w->v[source->index + part][from] : 0;
        }
    }
}

static void select_part(const operand *source, uint32_t *words, unsigned count)
{
    unsigned width = source->width ? source->width : 32 - source->shift;

    for (unsigned lane = 0; lane < count; lane++) {
        uint32_t part = bit_field(words[lane], source->shift, width);

        words[lane] = source->sign_extend ? (uint32_t)sign_extend(part, width) : part;
    }
}

static void change_sign(const operand *source, uint32_t *words, unsigned count, uint32_t sign)
{
    uint32_t kept = source->absolute ? ~sign : UINT32_MAX;
    uint32_t flipped = source->negate ? sign : 0;

    for (unsigned lane = 0; lane < count; lane++)
        words[lane] = (words[lane] & kept) ^ flipped;
}

static void fetch(const wave *w, vector_step *step, unsigned number, const operand *source,
                  value_type type)
{
    const instruction *in = step->instruction;
    const lane_pattern *pattern = number ? NULL : in->pattern;
    bool flushed = flushes(w, in->opcode, type, 0);
    bool selects = source->shift || source->width;
    bool signs = source->negate || source->absolute;
    unsigned width = type_width(type);
    uint32_t (*words)[MAX_LANES] = step->copies[number];

    if (source->kind == OPERAND_VECTOR && !pattern && !flushed && !selects && !signs) {
        step->sources[number].low = w->v[source->index];
        step->sources[number].high = w->v[source->index + (width == 64)];
        return;
    }
    step->sources[number] = (vector_source){words[0], words[1]};
    copy_source(w, source, pattern, step->count, words[0], 0);
    if (width == 64)
        copy_source(w, source, pattern, step->count, words[1], 1);
    if (selects)
        select_part(source, words[0], step->count);
    if (signs)
        change_sign(source, words[width == 64], step->count, width == 16 ? 0x8000 : 0x80000000);
    if (flushed)
        flush(words, step->count, type);
}

static void widen_half_source(vector_step *step, unsigned number)
{
    const uint32_t *halves = step->sources[number].low;
    uint32_t *floats = step->copies[number][0];

    for (unsigned lane = 0; lane < step->count; lane++)
        floats[lane] = float_bits((float)half_value(halves[lane]));
    step->sources[number].low = floats;
}

static void scale_and_clamp(const wave *w, vector_step *step, int scale)
{
    value_type type = step->instruction->opcode->result;
    vector_source result = {step->result[0], step->result[1]};

    for (unsigned lane = 0; lane < step->count; lane++) {
        double value = type == TYPE_f16   ? LOAD_f16(result)
                       : type == TYPE_f32 ? LOAD_f32(result)
                                          : LOAD_f64(result);

        if (scale)
            value = value == 0 ? 0 : ldexp(value, scale);
        if (step->clamp && (!isnan(value) || has_bit(w->mode, MODE_DX10_CLAMP)))
            value = value > 1 ? 1 : value > 0 ? value : 0;
        if (type == TYPE_f16)
            STORE_f16(value);
        else if (type == TYPE_f32)
            STORE_f32((float)value);
        else
            STORE_f64(value);
    }
}

static void compute(const wave *w, vector_step *step)
{
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    const instruction *in = step->instruction;
    value_type type = in->opcode->result;

    if (!is_float(type)) {
        in->opcode->vector(step);
        return;
    }

    unsigned rounding =
        bit_field(w->mode, type == TYPE_f32 ? MODE_ROUND_SINGLE : MODE_ROUND_OTHER, 2);
    bool flushed = flushes(w, in->opcode, type, 1);
    /* The output modifier has no effect in IEEE mode, or where results may be denormal. */
    int scale = flushed && !step->ieee ? in->scale : 0;

    if (rounding)
        fesetround(directions[rounding]);
    in->opcode->vector(step);
    if (scale || step->clamp)
        scale_and_clamp(w, step, scale);
    if (rounding)
        fesetround(FE_TONEAREST);
    if (flushed)
        flush(step->result, step->count, type);
}

static uint64_t written_lanes(const lane_pattern *pattern, uint64_t exec)
{
    uint64_t written = exec & pattern->written;

    EACH_LANE (lane, pattern->zero_fill ? 0 : written) {
        int from = (int)pattern->source[lane];

        if (from < 0 || (!pattern->fetch_inactive && !has_bit(exec, from)))
            written &= ~(1ull << lane);
    }
    return written;
}

static void begin(const wave *w, const instruction *in, vector_step *step)
{
    uint64_t exec = read_mask(w, EXEC);

    step->instruction = in;
    step->active = in->pattern ? written_lanes(in->pattern, exec) : exec;
    step->count = exec ? 64 - __builtin_clzll(exec) : 0;
    step->clamp = in->modifiers & HAS_CLAMP;
    step->ieee = has_bit(w->mode, MODE_IEEE);
    step->carry_in = read_scalar(w, &in->operands[MASK_IN]);
    step->carry_out = 0;
}

static void evaluate(const wave *w, const instruction *in, vector_step *step)
{
    const opcode *op = in->opcode;

    begin(w, in, step);
    for (unsigned i = 0; i < 3 && op->sources[i]; i++) {
        bool is_half = op->flags & MIXED && has_bit(in->select_high, i);

        fetch(w, step, i, &in->operands[FIRST_SOURCE + i], is_half ? TYPE_f16 : op->sources[i]);
        if (is_half)
            widen_half_source(step, i);
    }
    compute(w, step);
}

static void write_part(const vector_step *step, uint32_t *target, const operand *place,
                       unused_bits unused)
{
    uint32_t mask = low_bits(place->width) << place->shift;

    EACH_LANE (lane, step->active) {
        uint32_t value = step->result[0][lane];

        if (unused == UNUSED_SEXT)
            target[lane] = (uint32_t)sign_extend(value, place->width) << place->shift;
        else
            target[lane] = (value << place->shift & mask) | (unused ? target[lane] & ~mask : 0);
    }
}

static void write_whole(const vector_step *step, uint32_t *target, const uint32_t *values)
{
    if (step->active == low_bits(step->count)) {
        memcpy(target, values, step->count * sizeof *values);
        return;
    }
    EACH_LANE (lane, step->active)
        target[lane] = values[lane];
}

static void commit(wave *w, const instruction *in, const vector_step *step)
{
    const operand *result = &in->operands[RESULT];

    if (result->width) {
        write_part(step, w->v[result->index], result, in->unused);
    } else {
        for (unsigned i = 0; i < result->count; i++)
            write_whole(step, w->v[result->index + i], step->result[i]);
    }
    if (in->operands[MASK_OUT].kind == OPERAND_SCALAR)
        write_mask(w, in->operands[MASK_OUT].index, step->carry_out & step->active);
    if (in->opcode->flags & WRITES_EXEC)
        write_mask(w, EXEC, step->carry_out & step->active);
}

/* A compiler may read at any index on speculation. The hardware then reads v0. */
static void add_index(const wave *w, operand *indexed, uint32_t index, bool written)
{
    if (indexed->kind != OPERAND_VECTOR)
        return;

    uint32_t limit = indexed->index < FIRST_ACCUMULATOR ? w->vector_count
                                                        : FIRST_ACCUMULATOR + w->accumulator_count;
    bool inside = (uint64_t)indexed->index + index + indexed->count <= limit;

    if (!inside && written)
        wave_fault(w, "an indexed register is beyond the descriptor's count");
    indexed->index = inside ? indexed->index + index : 0;
}

static void run_indexed(wave *w, const instruction *in)
{
    instruction moved = *in;
    uint32_t index = w->indexing ? w->s[M0] & 0xff : w->s[M0];
    uint32_t flags = in->opcode->flags;
    unsigned which = (flags & INDEXED_SOURCE ? 1 : 0) | (flags & INDEXED_RESULT ? 8 : 0);
    vector_step step;

    if (w->indexing)
        which = bit_field(w->s[M0], 12, 4);
    EACH_LANE (bit, which)
        add_index(w, &moved.operands[bit == 3 ? RESULT : FIRST_SOURCE + bit], index, bit == 3);
    evaluate(w, &moved, &step);
    commit(w, &moved, &step);
}

/* The halves of a dual issue both read before either writes. */
static void run_vector(wave *w, const instruction *in)
{
    vector_step step;
    vector_step other;

    if (w->indexing) {
        run_indexed(w, in);
        return;
    }
    evaluate(w, in, &step);
    if (in->partner) {
        evaluate(w, in->partner, &other);
        commit(w, in->partner, &other);
    }
    commit(w, in, &step);
}

static operand packed_half(operand source, value_type type, bool upper, bool negate)
{
    source.negate = negate;
    source.count = 1;
    if (type_width(type) == 16)
        source.shift = 16 * upper;
    else if (source.kind == OPERAND_CONSTANT)
        source.value >>= 32 * upper;
    else
        source.index += upper;
    return source;
}

static void run_packed(wave *w, const instruction *in)
{
    const opcode *op = in->opcode;
    vector_step steps[2];

    for (unsigned half = 0; half < 2; half++) {
        unsigned select = half ? in->select_high : in->select;
        unsigned negate = half ? in->negate_high : in->negate_low;

        begin(w, in, &steps[half]);
        for (unsigned i = 0; i < 3 && op->sources[i]; i++) {
            operand source = packed_half(in->operands[FIRST_SOURCE + i], op->sources[i],
                                         has_bit(select, i), has_bit(negate, i));

            fetch(w, &steps[half], i, &source, op->sources[i]);
        }
        compute(w, &steps[half]);
    }
    for (unsigned lane = 0; lane < steps[0].count; lane++) {
        if (type_width(op->result) == 16)
            steps[0].result[0][lane] |= steps[1].result[0][lane] << 16;
        else
            steps[0].result[1][lane] = steps[1].result[0][lane];
    }
    commit(w, in, &steps[0]);
}

static unsigned source_count(const opcode *op)
{
    return (op->sources[0] != 0) + (op->sources[1] != 0) + (op->sources[2] != 0);
}

/* Moves the operands to fixed places, and adds those that the text leaves out. */
static bool arrange(instruction *in, const architecture *target)
{
    const opcode *op = in->opcode;
    const operand vcc = {.kind = OPERAND_SCALAR, .index = VCC, .count = target->lanes / 32};
    unsigned sources = source_count(op) - !!(op->flags & ACCUMULATES);
    operand placed[MAX_OPERANDS] = {0};
    unsigned next = 0;

    if (op->result != TYPE_bit)
        placed[RESULT] = in->operands[next++];
    if (op->flags & CARRY_OUT || (op->result == TYPE_bit && in->operand_count > sources))
        placed[MASK_OUT] = in->operands[next++];
    if (placed[MASK_OUT].index == ALWAYS_ZERO)
        placed[MASK_OUT].index = DISCARDED;
    for (unsigned i = 0; i < sources; i++)
        placed[FIRST_SOURCE + i] = in->operands[next++];
    if (op->flags & CARRY_IN)
        placed[MASK_IN] = next < in->operand_count ? in->operands[next++] : vcc;

    bool fits = next == in->operand_count;

    memcpy(in->operands, placed, sizeof placed);
    in->operand_count = MAX_OPERANDS;
    return fits && (op->result == TYPE_bit || placed[RESULT].kind == OPERAND_VECTOR);
}

static void place_narrow_result(instruction *in, const architecture *target)
{
    const opcode *op = in->opcode;
    operand *result = &in->operands[RESULT];
    bool selected = !(op->flags & MIXED) &&
                    in->select_count > source_count(op) - !!(op->flags & ACCUMULATES) &&
                    has_bit(in->select, in->select_count - 1);
    bool keeps =
        op->flags & KEEPS_HALF || (op->sources[2] && !(op->flags & (CLEARS_HALF | ACCUMULATES)));

    if (selected || op->flags & HIGH_RESULT)
        result->shift = 16;
    if (target->generation > 9 || keeps || result->shift) {
        result->width = 16;
        in->unused = UNUSED_PRESERVE;
    }
}

static bool prepare_vector(instruction *in, const architecture *target)
{
    const opcode *op = in->opcode;

    if (!arrange(in, target))
        return false;
    if (op->flags & MIXED && !(in->modifiers & HAS_SELECT_HIGH))
        in->select_high = 0;
    if (type_width(op->result) == 16 && !(op->flags & PACKED) && !(in->modifiers & HAS_SDWA))
        place_narrow_result(in, target);
    for (unsigned i = 0; i < source_count(op); i++) {
        operand *source = &in->operands[FIRST_SOURCE + i];
        bool mixed_half = op->flags & MIXED && has_bit(in->select_high, i);
        bool pair = op->flags & PAIRS && i < 2;

        settle_constant(source, mixed_half || pair ? TYPE_f16 : op->sources[i]);
        if (has_bit(in->select, i) &&
            (mixed_half || !(op->flags & (PACKED | MIXED | WHOLE_SELECT))))
            source->shift = 16;
    }
    if (op->flags & ACCUMULATES)
        in->operands[source_count(op)] = in->operands[RESULT];
    return true;
}

void add_vector_opcode(const char *names, opcode added)
{
    added.prepare = prepare_vector;
    added.run = run_vector;
    added.modifiers = HAS_SDWA | HAS_DPP | HAS_SELECT;
    if (added.flags & (INDEXED_SOURCE | INDEXED_RESULT))
        added.run = run_indexed;
    if (added.flags & PACKED) {
        added.run = run_packed;
        added.modifiers = HAS_SELECT | HAS_SELECT_HIGH | HAS_NEGATE;
    }
    if (added.flags & READS_NEGATE)
        added.modifiers = HAS_DPP | HAS_NEGATE;
    if (added.flags & (MIXED | WHOLE_SELECT))
        added.modifiers |= HAS_SELECT_HIGH;
    if (is_float(added.result))
        added.modifiers |= HAS_CLAMP | HAS_SCALE;
    if (added.flags & SATURATES)
        added.modifiers |= HAS_CLAMP;
    add_opcode("v_", names, added);
}

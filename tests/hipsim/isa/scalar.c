/* The scalar unit's arithmetic. */
#include "isa.h"

#include <stdlib.h>

enum {
    SETS_NONZERO = 1 << 0, /* SCC says whether the result is not zero */
    COMPARES = 1 << 1,     /* the result goes to SCC */
    SAVES_EXEC = 1 << 2,
    INDEXED_SOURCE = 1 << 3,
    INDEXED_RESULT = 1 << 4,
};

typedef uint64_t none;

static uint32_t with_carry(wave *w, uint64_t exact)
{
    w->s[SCC] = exact > UINT32_MAX;
    return exact;
}

static uint32_t with_overflow(wave *w, int64_t exact)
{
    w->s[SCC] = exact != (int32_t)exact;
    return exact;
}

static unsigned field_width(uint32_t control)
{
    uint32_t width = bit_field(control, 16, 7);

    return width < 64 ? width : 64;
}

static uint64_t whole_quads(uint64_t mask)
{
    return ((mask | mask >> 1 | mask >> 2 | mask >> 3) & 0x1111111111111111) * 15;
}

static uint64_t double_each_bit(uint32_t value)
{
    uint64_t result = 0;

    EACH_LANE (bit, value)
        result |= 3ull << 2 * bit;
    return result;
}

uint64_t reverse_bits(uint64_t value, unsigned width)
{
    uint64_t result = 0;

    EACH_LANE (bit, value)
        result |= 1ull << (width - 1 - bit);
    return result;
}

#define OP(name, others, R, A, B, flags, value)                                           \
    static uint64_t scalar_##name(wave *w, uint64_t first, uint64_t second, uint64_t old) \
    {                                                                                     \
        A a = (A)first;                                                                   \
        B b = (B)second;                                                                  \
        (void)w, (void)b, (void)old;                                                      \
        return (R)(value);                                                                \
    }
#include "scalar.def"

static void run_scalar(wave *w, const instruction *in)
{
    const operand *operands = in->operands;
    uint64_t result =
        in->opcode->scalar(w, read_scalar(w, &operands[1]), read_scalar(w, &operands[2]),
                           read_scalar(w, &operands[0]));

    write_scalar(w, &operands[0], result);
    if (in->opcode->flags & SETS_NONZERO)
        w->s[SCC] = result != 0;
}

static void run_compare(wave *w, const instruction *in)
{
    w->s[SCC] = in->opcode->scalar(w, read_scalar(w, &in->operands[0]),
                                   read_scalar(w, &in->operands[1]), 0);
}

static void run_save_exec(wave *w, const instruction *in)
{
    operand exec = {.kind = OPERAND_SCALAR, .index = EXEC};

    exec.count = type_width(in->opcode->result) / 32;

    uint64_t before = read_scalar(w, &exec);
    uint64_t after = in->opcode->scalar(w, read_scalar(w, &in->operands[1]), before, 0);

    write_scalar(w, &in->operands[0], before);
    write_scalar(w, &exec, after);
    w->s[SCC] = after != 0;
}

/* A compiler may read at any index on speculation. The hardware then reads s0. */
static void run_indexed(wave *w, const instruction *in)
{
    instruction moved = *in;
    bool reads = in->opcode->flags & INDEXED_SOURCE;
    operand *indexed = &moved.operands[reads];
    uint64_t end = (uint64_t)indexed->index + w->s[M0] + indexed->count;
    bool inside = end <= w->scalar_count && end <= VCC;

    if (!inside && !reads)
        wave_fault(w, "an indexed register is beyond the descriptor's count");
    indexed->index = inside ? indexed->index + w->s[M0] : 0;
    run_scalar(w, &moved);
}

static bool prepare_scalar(instruction *in, const architecture *target)
{
    unsigned first = !(in->opcode->flags & COMPARES);

    (void)target;
    for (unsigned i = 0; i < 2; i++)
        settle_constant(&in->operands[first + i], in->opcode->sources[i]);
    return !first || in->operands[0].kind == OPERAND_SCALAR;
}

static const struct {
    const char *names;
    opcode meaning;
} scalar_opcodes[] = {
#define OP(name, others, R, A, B, flags_, value) \
    {#name " " others,                           \
     {.scalar = scalar_##name,                   \
      .result = TYPE_##R,                        \
      .sources = {TYPE_##A, TYPE_##B},           \
      .flags = (flags_)}},
#include "scalar.def"
};

void add_scalar_opcodes(void)
{
    for (size_t i = 0; i < KP_COUNT_OF(scalar_opcodes); i++) {
        opcode added = scalar_opcodes[i].meaning;

        added.prepare = prepare_scalar;
        added.run = run_scalar;
        if (added.flags & COMPARES)
            added.run = run_compare;
        else if (added.flags & SAVES_EXEC)
            added.run = run_save_exec;
        else if (added.flags & (INDEXED_SOURCE | INDEXED_RESULT))
            added.run = run_indexed;
        add_opcode("s_", scalar_opcodes[i].names, added);
    }
}

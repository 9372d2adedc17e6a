/* The vector unit. vector.c fetches operands and applies modifiers; an opcode is a formula. */
#ifndef HIPSIM_VECTOR_H
#define HIPSIM_VECTOR_H

#include "isa.h"

enum {
    CARRY_IN = 1 << 0,    /* reads a lane mask: the last operand, or else VCC */
    CARRY_OUT = 1 << 1,   /* writes one, to the second operand */
    ACCUMULATES = 1 << 2, /* the result is also the last source */
    SATURATES = 1 << 3,   /* an integer formula that obeys `clamp` */
    NO_DENORMALS = 1 << 4,
    /* Exceptions to gfx9's rule that a 16-bit result clears the upper half unless it has three
     * sources. */
    KEEPS_HALF = 1 << 5,
    CLEARS_HALF = 1 << 6,
    PACKED = 1 << 7, /* the formula runs once for each half */
    MIXED = 1 << 8,  /* each source is a float or a half, as op_sel_hi says */
    HIGH_RESULT = 1 << 9,
    WRITES_EXEC = 1 << 10,
    READS_NEGATE = 1 << 11, /* the formula gives neg_lo and neg_hi their meaning */
    INDEXED_SOURCE = 1 << 12,
    INDEXED_RESULT = 1 << 13,
    PAIRS = 1 << 14,         /* the first two sources hold two halves each */
    ANY_DENORMALS = 1 << 16, /* whatever the mode says */
    WHOLE_SELECT = 1 << 15,  /* the formula gives op_sel its meaning, and op_sel_hi has none */
};

typedef struct vector_source {
    const uint32_t *low;
    const uint32_t *high;
} vector_source;

struct vector_step {
    const instruction *instruction;
    unsigned count; /* of lanes, up to the last that is active */
    bool clamp;
    bool ieee;
    uint64_t active;
    uint64_t carry_in;
    uint64_t carry_out;
    vector_source sources[3];
    uint32_t result[2][MAX_LANES];
    uint32_t copies[3][2][MAX_LANES];
};

typedef struct vector_entry {
    const char *names;
    opcode meaning;
} vector_entry;

void add_vector_opcode(const char *names, opcode added);

#define LOW_WORD(source) (source).low[lane]
#define BOTH_WORDS(source) join((source).low[lane], (source).high[lane])
#define LOAD_none(source) ((void)(source), 0)
#define LOAD_u16(source) ((u32)(u16)LOW_WORD(source))
#define LOAD_h16 LOAD_u16
#define LOAD_i16(source) ((i32)(i16)LOW_WORD(source))
#define LOAD_f16(source) half_value(LOW_WORD(source))
#define LOAD_u32 LOW_WORD
#define LOAD_i32(source) ((i32)LOW_WORD(source))
#define LOAD_f32(source) float_value(LOW_WORD(source))
#define LOAD_u64 BOTH_WORDS
#define LOAD_i64(source) ((i64)BOTH_WORDS(source))
#define LOAD_f64(source) double_value(BOTH_WORDS(source))

ALWAYS_INLINE void store_wide(vector_step *step, unsigned lane, uint64_t value)
{
    step->result[0][lane] = value;
    step->result[1][lane] = value >> 32;
}

#define STORE_bit(value) step->carry_out |= (u64)(bool)(value) << lane
#define STORE_u32(value) step->result[0][lane] = (u32)(value)
#define STORE_u16(value) STORE_u32((u16)(value))
#define STORE_f16(value) STORE_u32(half_bits(value))
#define STORE_f32(value) STORE_u32(float_bits(value))
#define STORE_u64(value) store_wide(step, lane, value)
#define STORE_f64(value) STORE_u64(double_bits(value))

#define CARRY has_bit(step->carry_in, lane)

/* Defines the loop of a formula in the sources a, b and c. Halves are computed as doubles. */
#define VECTOR_FORMULA(name, others, R, A, B, C, flags, value)               \
    static void vector_##name(vector_step *step)                             \
    {                                                                        \
        vector_source first = step->sources[0];                              \
        vector_source second = step->sources[1];                             \
        vector_source third = step->sources[2];                              \
        for (unsigned lane = 0, count = step->count; lane < count; lane++) { \
            __auto_type a = LOAD_##A(first);                                 \
            __auto_type b = LOAD_##B(second);                                \
            __auto_type c = LOAD_##C(third);                                 \
            (void)b, (void)c;                                                \
            STORE_##R(value);                                                \
        }                                                                    \
    }

#define VECTOR_ENTRY(name, others, R, A, B, C, flags_, value) \
    {#name " " others,                                        \
     {.vector = vector_##name,                                \
      .result = TYPE_##R,                                     \
      .sources = {TYPE_##A, TYPE_##B, TYPE_##C},              \
      .flags = (flags_)}},

#endif

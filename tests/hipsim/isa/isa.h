/* Decoded instructions, and the state of the wave that runs them. */
#ifndef HIPSIM_ISA_H
#define HIPSIM_ISA_H

#include "../machine.h"

#include <string.h>

#define MAX_LANES 64
#define MAX_OPERANDS 6
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* Places in a wave's scalar file. The last ones are not registers in the hardware. */
enum {
    FLAT_SCRATCH = 102,
    VCC = 106,
    TRAP_TEMPORARIES = 108,
    M0 = 125,
    EXEC = 126,
    DISCARDED = 128,
    SCC = 130,
    ALWAYS_ZERO = 132,
    SCALAR_SLOTS = 134,
};

/* The accumulation registers follow the 256 ordinary ones. */
enum { FIRST_ACCUMULATOR = 256, VECTOR_SLOTS = 512 };

/* Bits of the MODE register. Each of the first four fields has two. */
enum {
    MODE_ROUND_SINGLE = 0,
    MODE_ROUND_OTHER = 2,
    MODE_DENORMAL_SINGLE = 4,
    MODE_DENORMAL_OTHER = 6,
    MODE_DX10_CLAMP = 8,
    MODE_IEEE = 9,
};

/* `h16` is a half that is handled as its bits, and `bit` is one bit of a lane mask. */
typedef enum {
    TYPE_none,
    TYPE_bit,
    TYPE_u16,
    TYPE_i16,
    TYPE_h16,
    TYPE_f16,
    TYPE_u32,
    TYPE_i32,
    TYPE_f32,
    TYPE_u64,
    TYPE_i64,
    TYPE_f64,
} value_type;

typedef uint16_t u16;
typedef int16_t i16;
typedef uint32_t u32;
typedef int32_t i32;
typedef uint64_t u64;
typedef int64_t i64;

typedef enum { OPERAND_OFF, OPERAND_SCALAR, OPERAND_VECTOR, OPERAND_CONSTANT } operand_kind;
typedef enum { WRITTEN_INTEGER, WRITTEN_LITERAL, WRITTEN_REAL } constant_form;

typedef struct operand {
    uint64_t value;
    uint16_t index;
    uint8_t kind;
    uint8_t count; /* of registers */
    uint8_t form;
    uint8_t shift; /* with width, the selected part of a register */
    uint8_t width; /* 0 for all of it */
    bool negate;
    bool absolute;
    bool sign_extend;
} operand;

/* Groups of modifiers. An opcode lists those that it understands. */
enum {
    HAS_CACHE = 1 << 0,
    HAS_RETURN = 1 << 1,
    HAS_OFFSET = 1 << 2,
    HAS_CLAMP = 1 << 3,
    HAS_SCALE = 1 << 4,
    HAS_SELECT = 1 << 5,
    HAS_SELECT_HIGH = 1 << 6,
    HAS_NEGATE = 1 << 7,
    HAS_SDWA = 1 << 8,
    HAS_DPP = 1 << 9,
    /* Not a modifier: the operands are one 16-bit field, which is read from the encoding. */
    HAS_RAW_FIELD = 1 << 10,
};

typedef enum { UNUSED_PAD, UNUSED_SEXT, UNUSED_PRESERVE } unused_bits;

typedef struct lane_pattern {
    int8_t source[MAX_LANES]; /* negative where there is none */
    uint64_t written;
    bool zero_fill;
    bool fetch_inactive;
} lane_pattern;

typedef struct wave wave;
typedef struct instruction instruction;
typedef struct opcode opcode;
typedef struct vector_step vector_step;

struct opcode {
    void (*run)(wave *w, const instruction *in);
    /* Puts the operands into the form that `run` expects. Returns false if they do not fit. */
    bool (*prepare)(instruction *in, const architecture *target);
    void (*vector)(vector_step *step);
    uint64_t (*scalar)(wave *w, uint64_t first, uint64_t second, uint64_t old);
    uint32_t modifiers;
    uint32_t flags;   /* the family's own */
    uint32_t variant; /* likewise */
    uint8_t result;
    uint8_t sources[3];
};

struct instruction {
    const opcode *opcode;
    operand operands[MAX_OPERANDS];
    uint8_t operand_count;
    uint8_t first_awaited; /* operands before this one may have a load in flight */
    uint8_t size;
    uint16_t scalar_top;
    uint16_t vector_top;
    uint16_t accumulator_top;
    uint16_t raw_field;
    uint32_t modifiers;
    int32_t offsets[2];
    uint8_t select;
    uint8_t select_count;
    uint8_t select_high;
    uint8_t negate_low;
    uint8_t negate_high;
    uint8_t unused;
    int8_t scale; /* the output modifier, as a power of two */
    lane_pattern *pattern;
    instruction *partner; /* the second half of a dual issue */
    const char *text;
};

/* Memory operations are numbered as they are issued. Those up to `done` were waited for. */
typedef struct counter {
    uint64_t issued;
    uint64_t done;
} counter;

typedef enum { WAVE_RUNNING, WAVE_YIELDED, WAVE_AT_BARRIER, WAVE_ENDED } wave_state;

struct wave {
    dispatch *launch;
    const instruction *current;
    uint64_t pc; /* of the next instruction, as an offset in the image */
    wave_state state;
    uint32_t lanes;
    uint32_t generation;
    uint32_t mode;
    bool indexing;
    uint32_t group[3];
    uint32_t number;
    uint32_t scalar_count;
    uint32_t vector_count;
    uint32_t accumulator_count;
    uint8_t *lds;
    uint8_t *scratch;
    region recent;
    counter memory_counter;
    counter lds_counter;
    counter scalar_counter;
    uint32_t s[SCALAR_SLOTS];
    uint64_t scalar_ticket[SCALAR_SLOTS];
    uint64_t memory_ticket[VECTOR_SLOTS];
    uint64_t lds_ticket[VECTOR_SLOTS];
    uint32_t v[VECTOR_SLOTS][MAX_LANES];
};

/* Names the kernel, the wave and the instruction, then ends the process. */
_Noreturn void wave_fault(const wave *w, const char *format, ...) KP_PRINTF(2, 3);

/* Decodes the instruction at the wave's program counter. */
instruction *decode(wave *w);
bool parse_operand(const char *token, const instruction *in, operand *parsed);
bool parse_modifier(const char *token, instruction *in, const code *program);
/* Gives a constant the bits that it has as an operand of this type. */
void settle_constant(operand *constant, value_type type);

/* `names` are separated by spaces, and each gets the prefix. */
void add_opcode(const char *prefix, const char *names, opcode added);
void add_scalar_opcodes(void);
void add_control_opcodes(void);
void add_integer_opcodes(void);
void add_float_opcodes(void);
void add_compare_opcodes(void);
void add_lane_opcodes(void);
void add_memory_opcodes(void);
void add_matrix_opcodes(void);

double half_value(uint16_t bits);
uint16_t half_bits(double value);
uint16_t bfloat_bits(double value);

#define DEFINE_BIT_CAST(name, from, to)      \
    ALWAYS_INLINE to name(from value)        \
    {                                        \
        to result;                           \
        memcpy(&result, &value, sizeof(to)); \
        return result;                       \
    }
DEFINE_BIT_CAST(float_value, uint32_t, float)
DEFINE_BIT_CAST(float_bits, float, uint32_t)
DEFINE_BIT_CAST(double_value, uint64_t, double)
DEFINE_BIT_CAST(double_bits, double, uint64_t)

ALWAYS_INLINE float bfloat_value(uint16_t bits)
{
    return float_value((uint32_t)bits << 16);
}

ALWAYS_INLINE unsigned type_width(value_type type)
{
    return type >= TYPE_u64 ? 64 : type >= TYPE_u32 ? 32 : type >= TYPE_u16 ? 16 : 0;
}

ALWAYS_INLINE uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (1ull << count) - 1;
}

ALWAYS_INLINE int64_t sign_extend(uint64_t value, unsigned width)
{
    return width ? (int64_t)(value << (64 - width)) >> (64 - width) : 0;
}

ALWAYS_INLINE int64_t integer_part(uint64_t value, unsigned width, bool is_signed)
{
    return is_signed ? sign_extend(value, width) : bit_field(value, 0, width);
}

ALWAYS_INLINE uint64_t join(uint32_t low, uint32_t high)
{
    return (uint64_t)high << 32 | low;
}

ALWAYS_INLINE uint64_t read_mask(const wave *w, unsigned index)
{
    return join(w->s[index], w->lanes == 64 ? w->s[index + 1] : 0);
}

ALWAYS_INLINE void write_mask(wave *w, unsigned index, uint64_t mask)
{
    w->s[index] = mask;
    if (w->lanes == 64)
        w->s[index + 1] = mask >> 32;
}

ALWAYS_INLINE uint64_t read_scalar(const wave *w, const operand *source)
{
    if (source->kind != OPERAND_SCALAR)
        return source->value;
    return join(w->s[source->index], source->count > 1 ? w->s[source->index + 1] : 0);
}

ALWAYS_INLINE void write_scalar(wave *w, const operand *target, uint64_t value)
{
    w->s[target->index] = value;
    if (target->count > 1)
        w->s[target->index + 1] = value >> 32;
}

ALWAYS_INLINE uint64_t read_lane(const wave *w, const operand *source, unsigned lane)
{
    if (source->kind != OPERAND_VECTOR)
        return read_scalar(w, source);
    return join(w->v[source->index][lane], source->count > 1 ? w->v[source->index + 1][lane] : 0);
}

ALWAYS_INLINE bool has_bit(uint64_t mask, unsigned bit)
{
    return mask >> bit & 1;
}

#define EACH_LANE(lane, mask)                                        \
    for (uint64_t lane##_left = (mask), lane;                        \
         lane##_left && (lane = __builtin_ctzll(lane##_left), true); \
         lane##_left &= lane##_left - 1)

/* Bit counts that both the scalar and the vector unit offer. Finding nothing gives -1. */
ALWAYS_INLINE int leading_zeros(uint64_t value, unsigned width)
{
    return value ? __builtin_clzll(value) - (64 - (int)width) : -1;
}

ALWAYS_INLINE int leading_signs(int64_t value, unsigned width)
{
    return leading_zeros(value < 0 ? ~value : value, width);
}

ALWAYS_INLINE int trailing_zeros(uint64_t value)
{
    return value ? __builtin_ctzll(value) : -1;
}

uint64_t reverse_bits(uint64_t value, unsigned width);

#endif

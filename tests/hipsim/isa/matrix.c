/* Matrix products: WMMA on gfx11, MFMA on gfx942. The manuals leave the order of the sums open.
 * Narrow products are summed in a double and rounded once; wide ones are a chain of fmas. */
#include "isa.h"

#include <math.h>

#define MAX_SIDE 32
#define MAX_DEPTH 32

typedef enum { I4, I8, F16, BF16, I32, F32, F64 } element;

static const unsigned element_widths[] = {4, 8, 16, 16, 32, 32, 64};

typedef struct shape {
    const char *name;
    unsigned side;
    unsigned depth;
    unsigned blocks; /* independent products in one instruction */
    element input;
    element output;
} shape;

static const shape shapes[] = {
    {"wmma_f32_16x16x16_f16", 16, 16, 1, F16, F32},
    {"wmma_f32_16x16x16_bf16", 16, 16, 1, BF16, F32},
    {"wmma_f16_16x16x16_f16", 16, 16, 1, F16, F16},
    {"wmma_bf16_16x16x16_bf16", 16, 16, 1, BF16, BF16},
    {"wmma_i32_16x16x16_iu8", 16, 16, 1, I8, I32},
    {"wmma_i32_16x16x16_iu4", 16, 16, 1, I4, I32},
    {"mfma_f32_16x16x16_f16", 16, 16, 1, F16, F32},
    {"mfma_f32_32x32x8_f16", 32, 8, 1, F16, F32},
    {"mfma_f32_16x16x4_4b_f16", 16, 4, 4, F16, F32},
    {"mfma_f32_32x32x4_2b_f16", 32, 4, 2, F16, F32},
    {"mfma_f32_16x16x16_bf16", 16, 16, 1, BF16, F32},
    {"mfma_f32_32x32x8_bf16", 32, 8, 1, BF16, F32},
    {"mfma_f32_16x16x4_4b_bf16", 16, 4, 4, BF16, F32},
    {"mfma_f32_32x32x4_2b_bf16", 32, 4, 2, BF16, F32},
    {"mfma_i32_16x16x32_i8", 16, 32, 1, I8, I32},
    {"mfma_i32_32x32x16_i8", 32, 16, 1, I8, I32},
    {"mfma_i32_16x16x4_4b_i8", 16, 4, 4, I8, I32},
    {"mfma_i32_32x32x4_2b_i8", 32, 4, 2, I8, I32},
    {"mfma_f32_16x16x4_f32", 16, 4, 1, F32, F32},
    {"mfma_f32_32x32x2_f32", 32, 2, 1, F32, F32},
    {"mfma_f32_16x16x1_4b_f32", 16, 1, 4, F32, F32},
    {"mfma_f32_32x32x1_2b_f32", 32, 1, 2, F32, F32},
    {"mfma_f32_4x4x4_16b_f16", 4, 4, 16, F16, F32},
    {"mfma_f32_4x4x4_16b_bf16", 4, 4, 16, BF16, F32},
    {"mfma_i32_4x4x4_16b_i8", 4, 4, 16, I8, I32},
    {"mfma_f32_4x4x1_16b_f32", 4, 1, 16, F32, F32},
    {"mfma_f64_16x16x4_f64", 16, 4, 1, F64, F64},
};

/* The rows of A or the columns of B, block after block. */
typedef double panel[MAX_LANES][MAX_DEPTH];

/* A constant stands for every element. */
static double read_element(const wave *w, const operand *source, unsigned lane, unsigned bit,
                           element type, bool is_signed)
{
    uint64_t bits = read_scalar(w, source);

    if (source->kind == OPERAND_VECTOR) {
        const uint32_t (*words)[MAX_LANES] = &w->v[source->index + bit / 32];

        bits = join(words[0][lane], type == F64 ? words[1][lane] : 0) >> bit % 32;
    }
    switch (type) {
    case F16:
        return half_value(bits);
    case BF16:
        return bfloat_value(bits);
    case F32:
        return float_value(bits);
    case F64:
        return double_value(bits);
    default:
        return (double)integer_part(bits, element_widths[type], is_signed);
    }
}

/* A WMMA lane holds a whole row, and both halves of the wave must hold the same ones. */
static void read_panel(const wave *w, const instruction *in, unsigned number, panel values)
{
    const shape *form = &shapes[in->opcode->variant];
    const operand *source = &in->operands[1 + number];
    bool wmma = w->generation == 11;
    bool is_signed = !wmma || has_bit(in->negate_low, number);
    unsigned rows = form->side * form->blocks;
    unsigned lanes = wmma ? rows : w->lanes;
    unsigned held = form->depth * rows / lanes;

    for (unsigned i = 0; wmma && i < source->count; i++) {
        if (memcmp(w->v[source->index + i], w->v[source->index + i] + 16, 16 * sizeof(uint32_t)) !=
            0)
            wave_fault(w, "lanes 16 to 31 do not repeat the matrix of lanes 0 to 15");
    }
    for (unsigned lane = 0; lane < lanes; lane++) {
        for (unsigned i = 0; i < held; i++) {
            values[lane % rows][lane / rows * held + i] = read_element(
                w, source, lane, i * element_widths[form->input], form->input, is_signed);
        }
    }
}

/* The row of a lane's element of the accumulator, counted through all blocks. */
static unsigned row_of(const wave *w, const shape *form, unsigned lane, unsigned item)
{
    unsigned groups = w->lanes / form->side;

    if (w->generation == 11 || form->output == F64)
        return item * groups + lane / form->side;
    return item / 4 * 4 * groups + lane / form->side * 4 + item % 4;
}

static double accumulate(const shape *form, const double *row, const double *column, double sum)
{
    for (unsigned k = 0; k < form->depth; k++) {
        if (form->input == F32)
            sum = fmaf((float)row[k], (float)column[k], (float)sum);
        else if (form->input == F64)
            sum = fma(row[k], column[k], sum);
        else
            sum += row[k] * column[k];
    }
    return sum;
}

static void write_element(wave *w, const instruction *in, unsigned lane, unsigned bit, double sum)
{
    element type = shapes[in->opcode->variant].output;
    uint32_t (*words)[MAX_LANES] = &w->v[in->operands[0].index + bit / 32];

    if (type == F64) {
        words[0][lane] = double_bits(sum);
        words[1][lane] = double_bits(sum) >> 32;
    } else if (type == F32) {
        words[0][lane] = float_bits((float)sum);
    } else if (type == I32) {
        words[0][lane] =
            (int64_t)(in->modifiers & HAS_CLAMP ? fmin(fmax(sum, INT32_MIN), INT32_MAX) : sum);
    } else {
        uint32_t half = type == F16 ? half_bits(sum) : bfloat_bits(sum);

        words[0][lane] = (words[0][lane] & ~(0xffffu << bit % 32)) | half << bit % 32;
    }
}

/* A 16-bit accumulator uses one half of each register, which op_sel picks. */
static void run_matrix(wave *w, const instruction *in)
{
    const shape *form = &shapes[in->opcode->variant];
    unsigned items = form->side * form->side * form->blocks / w->lanes;
    unsigned stride = form->output == F64 ? 64 : 32;
    unsigned start = has_bit(in->select, 2) ? 16 : 0;
    panel rows = {0};
    panel columns = {0};
    double sums[MAX_SIDE];

    /* MFMA reads and writes every lane, whatever EXEC holds. */
    if (w->generation == 11 && read_mask(w, EXEC) != low_bits(w->lanes))
        wave_fault(w, "WMMA runs with inactive lanes");
    read_panel(w, in, 0, rows);
    read_panel(w, in, 1, columns);
    for (unsigned lane = 0; lane < w->lanes; lane++) {
        for (unsigned item = 0; item < items; item++) {
            unsigned row = row_of(w, form, lane, item);
            unsigned column = row - row % form->side + lane % form->side;
            double sum =
                read_element(w, &in->operands[3], lane, start + item * stride, form->output, true);

            sums[item] = accumulate(form, rows[row], columns[column], sum);
        }
        for (unsigned item = 0; item < items; item++)
            write_element(w, in, lane, start + item * stride, sums[item]);
    }
}

static bool prepare_matrix(instruction *in, const architecture *target)
{
    const shape *form = &shapes[in->opcode->variant];
    operand *addend = &in->operands[3];

    (void)target;
    settle_constant(&in->operands[1], form->input == F64 ? TYPE_f64 : TYPE_f32);
    settle_constant(&in->operands[2], form->input == F64 ? TYPE_f64 : TYPE_f32);
    if (form->output == BF16 && addend->form == WRITTEN_REAL) {
        settle_constant(addend, TYPE_f32);
        addend->value >>= 16;
    }
    settle_constant(addend, form->output == F64   ? TYPE_f64
                            : form->output == F16 ? TYPE_f16
                                                  : TYPE_f32);
    return in->operand_count == 4;
}

void add_matrix_opcodes(void)
{
    for (unsigned i = 0; i < KP_COUNT_OF(shapes); i++) {
        opcode added = {.run = run_matrix, .prepare = prepare_matrix, .variant = i};

        if (shapes[i].output == I32)
            added.modifiers = HAS_NEGATE | HAS_CLAMP;
        else if (element_widths[shapes[i].output] == 16)
            added.modifiers = HAS_SELECT;
        add_opcode("v_", shapes[i].name, added);
    }
}

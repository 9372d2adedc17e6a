/* Integers of more than 64 bits, as words. They come from __int128, and from LLVM's own passes. */
#include "importer.h"

#include <string.h>

static uint32_t total_bits(const layout *type)
{
    return 64 * (type->count - 1) + type->parts[type->count - 1].bits;
}

void fill_with_sign(importer *im, const layout *from, kp_value **x, uint32_t first,
                    const layout *to, kp_value **out)
{
    kp_builder *b = im->b;
    kp_value *top = sign_extended(b, x[from->count - 1], from->parts[from->count - 1].bits);
    kp_value *sign = binary_int(b, "arith.shrsi", kp_build_resize(b, top, KP_I64, true), 63);

    for (uint32_t i = first / 64; i < to->count; i++) {
        uint64_t mask = low_bits(to->parts[i].bits) & ~low_bits(i == first / 64 ? first % 64 : 0);
        out[i] = binary(b, "arith.ori", out[i], binary_int(b, "arith.andi", sign, mask));
    }
}

static void shift_by(importer *im, LLVMOpcode opcode, const layout *type, kp_value **x,
                     uint32_t distance, kp_value **out)
{
    repack(im, type, x, opcode == LLVMShl ? -(int64_t)distance : distance, type, out);
    if (opcode == LLVMAShr)
        fill_with_sign(im, type, x, total_bits(type) - distance, type, out);
}

static void shift(importer *im, LLVMOpcode opcode, const layout *type, kp_value **x,
                  kp_value *distance, kp_value **out)
{
    uint64_t known;

    if (kp_value_as_uint(distance, &known)) {
        shift_by(im, opcode, type, x, (uint32_t)(known % total_bits(type)), out);
        return;
    }

    kp_value **shifted = new_parts(im, type->count);
    memcpy(out, x, type->count * sizeof(kp_value *));
    for (uint32_t step = 1; step < total_bits(type); step *= 2) {
        kp_value *wanted = is_nonzero(im->b, binary_int(im->b, "arith.andi", distance, step));
        shift_by(im, opcode, type, out, step, shifted);
        for (uint32_t i = 0; i < type->count; i++)
            out[i] = kp_build_select(im->b, wanted, shifted[i], out[i]);
    }
}

/* Adds a word to, or takes it from, word `first` of the total, and carries. */
static void accumulate(kp_builder *b, kp_value **total, uint32_t first, kp_value *word,
                       bool subtracts)
{
    for (uint32_t i = first; total[i]; i++) {
        kp_value *before = total[i];
        total[i] = binary(b, subtracts ? "arith.subi" : "arith.addi", before, word);
        if (total[i + 1])
            word = kp_build_resize(
                b, kp_build_compare(b, KP_ULT, subtracts ? before : total[i], word), KP_I64, false);
    }
}

static void multiply(kp_builder *b, uint32_t count, kp_value **x, kp_value **y, kp_value **out)
{
    for (uint32_t i = 0; i < count; i++)
        out[i] = kp_build_zero(b, KP_I64);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = 0; i + j < count; j++) {
            accumulate(b, out, i + j, binary(b, "arith.muli", x[i], y[j]), false);
            if (i + j + 1 < count)
                accumulate(b, out, i + j + 1, multiply_high(b, x[i], y[j], false), false);
        }
    }
}

void import_wide_operation(importer *im, LLVMValueRef operation, kp_value **out)
{
    static const char *const bitwise[] = {
        [LLVMAnd] = "arith.andi", [LLVMOr] = "arith.ori", [LLVMXor] = "arith.xori"};
    const layout *type = layout_of_value(im, operation);
    LLVMOpcode opcode = opcode_of(operation);
    kp_value **x = parts_of(im, LLVMGetOperand(operation, 0));
    kp_value **y = parts_of(im, LLVMGetOperand(operation, 1));
    uint32_t top = type->count - 1;

    if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr) {
        shift(im, opcode, type, x, y[0], out);
    } else if (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor) {
        for (uint32_t i = 0; i <= top; i++)
            out[i] = binary(im->b, bitwise[opcode], x[i], y[i]);
    } else if (opcode == LLVMAdd || opcode == LLVMSub) {
        memcpy(out, x, type->count * sizeof(kp_value *));
        for (uint32_t i = 0; i <= top; i++)
            accumulate(im->b, out, i, y[i], opcode == LLVMSub);
    } else if (opcode == LLVMMul) {
        multiply(im->b, type->count, x, y, out);
    } else {
        refuse(im, "division of integers wider than 64 bits is not supported");
        return;
    }
    out[top] = zero_extended(im->b, out[top], type->parts[top].bits);
}

/* The highest word that differs decides. Only the top one has a sign. */
kp_value *compare_wide(importer *im, uint32_t predicate, const layout *type, kp_value **x,
                       kp_value **y)
{
    kp_builder *b = im->b;
    bool is_signed = predicate >= KP_SLT && predicate <= KP_SGE;
    kp_value *result = NULL;

    for (uint32_t i = 0; i < type->count; i++) {
        bool has_sign = is_signed && i + 1 == type->count;
        kp_value *left = has_sign ? sign_extended(b, x[i], type->parts[i].bits) : x[i];
        kp_value *right = has_sign ? sign_extended(b, y[i], type->parts[i].bits) : y[i];
        uint32_t own = is_signed && !has_sign ? predicate - KP_SLT + KP_ULT : predicate;
        kp_value *word = kp_build_compare(b, own, left, right);

        result =
            i ? kp_build_select(b, kp_build_compare(b, KP_EQ, left, right), result, word) : word;
    }
    return result;
}

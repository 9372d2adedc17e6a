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

static kp_value *is_negative(kp_builder *b, const layout *type, kp_value **x)
{
    kp_value *top = sign_extended(b, x[type->count - 1], type->parts[type->count - 1].bits);
    return kp_build_compare_int(b, KP_SLT, top, 0);
}

static kp_value **negated_if(importer *im, const layout *type, kp_value **x, kp_value *condition)
{
    kp_value *flip = kp_build_resize(im->b, condition, KP_I64, true);
    kp_value **result = new_parts(im, type->count);
    uint32_t top = type->count - 1;

    for (uint32_t i = 0; i <= top; i++)
        result[i] = binary(im->b, "arith.xori", x[i], flip);
    accumulate(im->b, result, 0, kp_build_resize(im->b, condition, KP_I64, false), false);
    result[top] = zero_extended(im->b, result[top], type->parts[top].bits);
    return result;
}

/* Long division, a bit at a time. `pair` starts as the dividend followed by zeros, and ends as the
 * quotient followed by the remainder. */
static void divide_by_bits(importer *im, const layout *type, kp_value **pair, kp_value **divisor)
{
    kp_builder *b = im->b;
    uint32_t count = type->count;
    kp_value *zero = kp_build_zero(b, KP_I32);
    kp_value *one = kp_build_int(b, KP_I32, 1);
    kp_op *loop = kp_build_for(b, zero, kp_build_int(b, KP_I32, 64 * count), one, 2 * count, pair);
    kp_region *body = kp_op_region(loop, 0);

    kp_builder_at_end(b, body);
    kp_value *carry = kp_build_zero(b, KP_I64);
    for (uint32_t i = 0; i < 2 * count; i++) {
        kp_value *word = kp_region_argument(body, i + 1);
        pair[i] = binary(b, "arith.ori", binary_int(b, "arith.shli", word, 1), carry);
        carry = binary_int(b, "arith.shrui", word, 63);
    }
    kp_value *fits = compare_wide(im, KP_UGE, type, pair + count, divisor);
    kp_value *mask = kp_build_resize(b, fits, KP_I64, true);
    for (uint32_t i = 0; i < count; i++)
        accumulate(b, pair + count, i, binary(b, "arith.andi", divisor[i], mask), true);
    pair[0] = binary(b, "arith.subi", pair[0], mask);
    kp_build_yield(b, 2 * count, pair);
    kp_builder_after(b, loop);
    for (uint32_t i = 0; i < 2 * count; i++)
        pair[i] = kp_op_result(loop, i);
}

/* In OpenCL C a literal such as 10ULL has 128 bits, so most operands fit one word after all. */
static void divide_unsigned(importer *im, const layout *type, kp_value **x, kp_value **y,
                            bool gives_rest, kp_value **out)
{
    kp_builder *b = im->b;
    kp_value *zero = kp_build_zero(b, KP_I64);
    kp_value **pair = new_parts(im, 2 * type->count);
    kp_value *high = zero;

    for (uint32_t i = 0; i < type->count; i++) {
        high = i ? binary(b, "arith.ori", high, binary(b, "arith.ori", x[i], y[i])) : high;
        pair[i] = x[i];
        pair[type->count + i] = out[i] = zero;
    }

    kp_op *branch = kp_build_if(b, kp_build_compare_int(b, KP_EQ, high, 0));
    kp_builder_at_end(b, kp_op_region(branch, 0));
    out[0] = binary(b, gives_rest ? "arith.remui" : "arith.divui", x[0], y[0]);
    kp_build_yield(b, type->count, out);
    kp_builder_at_end(b, kp_op_region(branch, 1));
    divide_by_bits(im, type, pair, y);
    kp_build_yield(b, type->count, gives_rest ? pair + type->count : pair);
    kp_builder_after(b, branch);
    for (uint32_t i = 0; i < type->count; i++)
        out[i] = kp_op_add_result(branch, KP_I64);
}

static void divide(importer *im, LLVMOpcode opcode, const layout *type, kp_value **x, kp_value **y,
                   kp_value **out)
{
    bool gives_rest = opcode == LLVMURem || opcode == LLVMSRem;

    if (opcode == LLVMUDiv || opcode == LLVMURem) {
        divide_unsigned(im, type, x, y, gives_rest, out);
        return;
    }

    kp_value *x_sign = is_negative(im->b, type, x);
    kp_value *y_sign = is_negative(im->b, type, y);
    kp_value *sign = gives_rest ? x_sign : binary(im->b, "arith.xori", x_sign, y_sign);

    x = negated_if(im, type, x, x_sign);
    divide_unsigned(im, type, x, negated_if(im, type, y, y_sign), gives_rest, out);
    memcpy(out, negated_if(im, type, out, sign), type->count * sizeof(kp_value *));
}

/* The top 64 bits decide the rounding, once the lowest of them tells of any that were dropped. */
static kp_value *words_to_float(kp_builder *b, kp_value **x, kp_type type)
{
    kp_value *zeros = binary_int(b, "arith.andi", unary(b, "math.ctlz", x[1]), 63);
    kp_value *rest = binary_int(b, "arith.xori", zeros, 63);
    kp_value *kept = binary(b, "arith.shrui", binary_int(b, "arith.shrui", x[0], 1), rest);
    kp_value *dropped = is_nonzero(b, binary(b, "arith.shli", x[0], zeros));
    kp_value *top = binary(b, "arith.ori", binary(b, "arith.shli", x[1], zeros), kept);
    kp_value *power = binary(b, "arith.shli", kp_build_int(b, KP_I64, 1), rest);

    top = binary(b, "arith.ori", top, kp_build_resize(b, dropped, KP_I64, false));
    kp_value *large = cast(b, "arith.uitofp", top, type);
    large = binary(b, "arith.mulf", large, cast(b, "arith.uitofp", power, type));
    large = binary(b, "arith.addf", large, large);
    kp_value *small = cast(b, "arith.uitofp", x[0], type);
    return kp_build_select(b, is_nonzero(b, x[1]), large, small);
}

static void float_to_words(kp_builder *b, kp_value *x, kp_value **out)
{
    kp_type type = kp_value_type(x);
    kp_value *scaled = binary(b, "arith.mulf", x, kp_build_float(b, type, 0x1p-64));
    kp_value *high = unary(b, "math.trunc", scaled);
    kp_value *whole = binary(b, "arith.mulf", high, kp_build_float(b, type, 0x1p64));

    out[0] = cast(b, "arith.fptoui", binary(b, "arith.subf", x, whole), KP_I64);
    out[1] = cast(b, "arith.fptoui", high, KP_I64);
}

void import_wide_conversion(importer *im, LLVMValueRef operation, kp_value **out)
{
    kp_builder *b = im->b;
    LLVMOpcode opcode = opcode_of(operation);
    const layout *from = layout_of_value(im, LLVMGetOperand(operation, 0));
    const layout *to = layout_of_value(im, operation);
    kp_value **x = parts_of(im, LLVMGetOperand(operation, 0));

    if (from->count + to->count != 3 || opcode == LLVMPtrToInt) {
        refuse(im, "this conversion is not supported for so wide an integer");
    } else if (opcode == LLVMIntToPtr) {
        out[0] = from_bits(b, x[0], to->parts[0].type);
    } else if (opcode == LLVMSIToFP || opcode == LLVMUIToFP) {
        kp_value *sign = opcode == LLVMSIToFP ? is_negative(b, from, x) : kp_build_zero(b, KP_I1);
        kp_value *size = words_to_float(b, negated_if(im, from, x, sign), to->parts[0].type);

        out[0] = kp_build_select(b, sign, unary(b, "arith.negf", size), size);
    } else {
        kp_value *wide = width_of(x[0]) < 32 ? resize_float(b, x[0], KP_F32) : x[0];
        kp_value *sign = kp_build_compare_int(b, KP_SLT, to_bits(b, wide), 0);

        float_to_words(b, unary(b, "math.absf", wide), out);
        memcpy(out, negated_if(im, to, out, sign), to->count * sizeof(kp_value *));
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
        divide(im, opcode, type, x, y, out);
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

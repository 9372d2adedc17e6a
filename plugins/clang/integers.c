/* Integer arithmetic, comparisons and changes of width, for any width up to 64 bits. */
#include "importer.h"

kp_value *sign_extended(kp_builder *b, kp_value *x, uint32_t bits)
{
    uint32_t spare = width_of(x) - bits;
    return spare ? binary_int(b, "arith.shrsi", binary_int(b, "arith.shli", x, spare), spare) : x;
}

kp_value *zero_extended(kp_builder *b, kp_value *x, uint32_t bits)
{
    return bits < width_of(x) ? binary_int(b, "arith.andi", x, low_bits(bits)) : x;
}

static bool is_wide(importer *im, LLVMValueRef value)
{
    return !is_vector(LLVMTypeOf(value)) && layout_of_value(im, value)->count > 1;
}

static uint32_t wrap_flags(LLVMValueRef operation)
{
    LLVMOpcode opcode = opcode_of(operation);

    if (!LLVMIsAInstruction(operation))
        return 0;
    if (opcode == LLVMOr && LLVMGetIsDisjoint(operation))
        return KP_FLAG_NO_SIGNED_WRAP | KP_FLAG_NO_UNSIGNED_WRAP;
    if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMShl)
        return 0;
    return (LLVMGetNSW(operation) ? KP_FLAG_NO_SIGNED_WRAP : 0) |
           (LLVMGetNUW(operation) ? KP_FLAG_NO_UNSIGNED_WRAP : 0);
}

void import_integer_operation(importer *im, LLVMValueRef operation, kp_value **out)
{
    static const char *const names[] = {
        [LLVMAdd] = "arith.addi",   [LLVMSub] = "arith.subi",   [LLVMMul] = "arith.muli",
        [LLVMUDiv] = "arith.divui", [LLVMSDiv] = "arith.divsi", [LLVMURem] = "arith.remui",
        [LLVMSRem] = "arith.remsi", [LLVMShl] = "arith.shli",   [LLVMLShr] = "arith.shrui",
        [LLVMAShr] = "arith.shrsi", [LLVMAnd] = "arith.andi",   [LLVMOr] = "arith.ori",
        [LLVMXor] = "arith.xori",
    };
    if (is_wide(im, operation)) {
        import_wide_operation(im, operation, out);
        return;
    }

    kp_builder *b = im->b;
    LLVMOpcode opcode = opcode_of(operation);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem || opcode == LLVMAShr;
    part element = layout_of_value(im, operation)->parts[0];
    uint32_t flags = element.bits == kp_type_bits(element.type) ? wrap_flags(operation) : 0;
    /* An `or` of disjoint bits is an addition that LLVM rewrote, and strides show in that form. */
    const char *name = names[opcode == LLVMOr && flags && element.bits > 1 ? LLVMAdd : opcode];
    kp_value **x = parts_of(im, LLVMGetOperand(operation, 0));
    kp_value **y = parts_of(im, LLVMGetOperand(operation, 1));

    for (uint32_t i = 0; x[i]; i++) {
        kp_value *left = is_signed ? sign_extended(b, x[i], element.bits) : x[i];
        kp_value *right = is_signed ? sign_extended(b, y[i], element.bits) : y[i];
        kp_value *result = flagged(binary(b, name, left, right), element.bits > 1 ? flags : 0);
        out[i] = zero_extended(b, result, element.bits);
    }
}

static kp_value *compare_part(kp_builder *b, uint32_t predicate, kp_value *x, kp_value *y,
                              part type)
{
    if (kp_type_is_pointer(type.type)) {
        kp_type common = kp_value_type(x) == kp_value_type(y) ? kp_value_type(x) : type.type;
        x = to_bits(b, to_space(b, x, common));
        y = to_bits(b, to_space(b, y, common));
    } else if (predicate >= KP_SLT && predicate <= KP_SGE) {
        x = sign_extended(b, x, type.bits);
        y = sign_extended(b, y, type.bits);
    }
    return kp_build_compare(b, predicate, x, y);
}

void import_integer_compare(importer *im, LLVMValueRef operation, kp_value **out)
{
    static const uint32_t predicates[] = {
        [LLVMIntEQ] = KP_EQ,   [LLVMIntNE] = KP_NE,   [LLVMIntUGT] = KP_UGT, [LLVMIntUGE] = KP_UGE,
        [LLVMIntULT] = KP_ULT, [LLVMIntULE] = KP_ULE, [LLVMIntSGT] = KP_SGT, [LLVMIntSGE] = KP_SGE,
        [LLVMIntSLT] = KP_SLT, [LLVMIntSLE] = KP_SLE,
    };
    uint32_t predicate = predicates[LLVMGetICmpPredicate(operation)];
    const layout *type = layout_of_value(im, LLVMGetOperand(operation, 0));
    kp_value **x = parts_of(im, LLVMGetOperand(operation, 0));
    kp_value **y = parts_of(im, LLVMGetOperand(operation, 1));

    if (is_wide(im, LLVMGetOperand(operation, 0))) {
        out[0] = compare_wide(im, predicate, type, x, y);
        return;
    }
    for (uint32_t i = 0; i < type->count; i++)
        out[i] = compare_part(im->b, predicate, x[i], y[i], type->parts[i]);
}

void import_integer_resize(importer *im, LLVMValueRef operation, kp_value **out)
{
    LLVMValueRef operand = LLVMGetOperand(operation, 0);
    const layout *from = layout_of_value(im, operand);
    const layout *to = layout_of_value(im, operation);
    bool is_signed = opcode_of(operation) == LLVMSExt;
    kp_value **x = parts_of(im, operand);

    if (is_wide(im, operand) || is_wide(im, operation)) {
        repack(im, from, x, 0, to, out);
        if (is_signed)
            fill_with_sign(im, from, x, LLVMGetIntTypeWidth(LLVMTypeOf(operand)), to, out);
        return;
    }
    for (uint32_t i = 0; i < to->count; i++) {
        kp_value *whole = is_signed ? sign_extended(im->b, x[i], from->parts[i].bits) : x[i];
        whole = kp_build_resize(im->b, whole, to->parts[i].type, is_signed);
        out[i] = zero_extended(im->b, whole, to->parts[i].bits);
    }
}

/* The part `to`, whose lowest bit is bit `start` of all of `x`. */
static kp_value *gather_bits(kp_builder *b, const layout *from, kp_value **x, int64_t start,
                             part to)
{
    kp_type type = kp_type_int(kp_type_bits(to.type));
    kp_value *bits = NULL;
    int64_t shift = -start;

    for (uint32_t i = 0; i < from->count && shift < to.bits; shift += from->parts[i++].bits) {
        if (shift + from->parts[i].bits <= 0)
            continue;
        if (shift == 0 && from->parts[i].type == to.type && from->parts[i].bits == to.bits)
            return x[i];

        kp_value *piece = to_bits(b, x[i]);
        if (shift < 0)
            piece = binary_int(b, "arith.shrui", piece, (uint64_t)-shift);
        piece = kp_build_resize(b, piece, type, false);
        if (shift > 0)
            piece = binary_int(b, "arith.shli", piece, (uint64_t)shift);
        bits = bits ? binary(b, "arith.ori", bits, piece) : piece;
    }
    return bits ? from_bits(b, zero_extended(b, bits, to.bits), to.type)
                : kp_build_zero(b, to.type);
}

void repack(importer *im, const layout *from, kp_value **x, int64_t start, const layout *to,
            kp_value **out)
{
    for (uint32_t i = 0; i < to->count; start += to->parts[i++].bits)
        out[i] = gather_bits(im->b, from, x, start, to->parts[i]);
}

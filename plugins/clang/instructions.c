/* Dispatches on the opcode, and imports floats, casts and the moves of parts. */
#include "importer.h"

#include <string.h>

LLVMOpcode opcode_of(LLVMValueRef operation)
{
    return LLVMIsAInstruction(operation) ? LLVMGetInstructionOpcode(operation)
                                         : LLVMGetConstOpcode(operation);
}

uint32_t float_flags_of(const importer *im, LLVMValueRef operation)
{
    if (!LLVMIsAInstruction(operation) || !LLVMCanValueUseFastMathFlags(operation))
        return im->float_flags;

    LLVMFastMathFlags flags = LLVMGetFastMathFlags(operation);
    return im->float_flags | (flags & LLVMFastMathAllowContract ? KP_FLAG_CONTRACT : 0) |
           (flags & LLVMFastMathAllowReassoc ? KP_FLAG_REASSOCIATE : 0) |
           (flags & LLVMFastMathApproxFunc ? KP_FLAG_APPROXIMATE : 0) |
           (flags & LLVMFastMathAllowReciprocal ? KP_FLAG_RECIPROCAL : 0);
}

static kp_value **operand_parts(importer *im, LLVMValueRef operation, unsigned index)
{
    return parts_of(im, LLVMGetOperand(operation, index));
}

static void import_float_operation(importer *im, LLVMValueRef operation, kp_value **out)
{
    static const char *const names[] = {
        [LLVMFNeg] = "arith.negf", [LLVMFAdd] = "arith.addf", [LLVMFSub] = "arith.subf",
        [LLVMFMul] = "arith.mulf", [LLVMFDiv] = "arith.divf", [LLVMFRem] = "arith.remf",
    };
    const char *name = names[opcode_of(operation)];
    kp_value **x = operand_parts(im, operation, 0);
    kp_value **y = LLVMGetNumOperands(operation) > 1 ? operand_parts(im, operation, 1) : NULL;

    for (uint32_t i = 0; x[i]; i++) {
        out[i] = y ? binary(im->b, name, x[i], y[i]) : unary(im->b, name, x[i]);
        flagged(out[i], float_flags_of(im, operation));
    }
}

static void import_float_compare(importer *im, LLVMValueRef operation, kp_value **out)
{
    static const uint32_t predicates[] = {
        [LLVMRealPredicateFalse] = KP_FLOAT_FALSE,
        [LLVMRealPredicateTrue] = KP_FLOAT_TRUE,
        [LLVMRealOEQ] = KP_FLOAT_OEQ,
        [LLVMRealOGT] = KP_FLOAT_OGT,
        [LLVMRealOGE] = KP_FLOAT_OGE,
        [LLVMRealOLT] = KP_FLOAT_OLT,
        [LLVMRealOLE] = KP_FLOAT_OLE,
        [LLVMRealONE] = KP_FLOAT_ONE,
        [LLVMRealORD] = KP_FLOAT_ORD,
        [LLVMRealUNO] = KP_FLOAT_UNO,
        [LLVMRealUEQ] = KP_FLOAT_UEQ,
        [LLVMRealUGT] = KP_FLOAT_UGT,
        [LLVMRealUGE] = KP_FLOAT_UGE,
        [LLVMRealULT] = KP_FLOAT_ULT,
        [LLVMRealULE] = KP_FLOAT_ULE,
        [LLVMRealUNE] = KP_FLOAT_UNE,
    };
    kp_value **x = operand_parts(im, operation, 0);
    kp_value **y = operand_parts(im, operation, 1);

    for (uint32_t i = 0; x[i]; i++)
        out[i] = kp_build_compare(im->b, predicates[LLVMGetFCmpPredicate(operation)], x[i], y[i]);
}

static kp_value *cast_part(kp_builder *b, LLVMOpcode opcode, kp_value *x, part from, part to)
{
    switch (opcode) {
    case LLVMFPToSI:
        return zero_extended(b, cast(b, "arith.fptosi", x, to.type), to.bits);
    case LLVMFPToUI:
        return cast(b, "arith.fptoui", x, to.type);
    case LLVMSIToFP:
        return cast(b, "arith.sitofp", sign_extended(b, x, from.bits), to.type);
    case LLVMUIToFP:
        return cast(b, "arith.uitofp", x, to.type);
    case LLVMPtrToInt:
        x = kp_build_resize(b, to_bits(b, to_space(b, x, from.type)), to.type, false);
        return zero_extended(b, x, to.bits);
    case LLVMIntToPtr:
        return from_bits(b, kp_build_resize(b, x, KP_I64, false), to.type);
    case LLVMAddrSpaceCast:
        return kp_type_space(to.type) == KP_SPACE_GENERIC ? x : to_space(b, x, to.type);
    default:
        return resize_float(b, x, to.type);
    }
}

static void import_cast(importer *im, LLVMValueRef operation, kp_value **out)
{
    const layout *from = layout_of_value(im, LLVMGetOperand(operation, 0));
    const layout *to = layout_of_value(im, operation);
    kp_value **x = operand_parts(im, operation, 0);

    if (from->count != to->count) {
        import_wide_conversion(im, operation, out);
        return;
    }
    if (opcode_of(operation) == LLVMIntToPtr && to->memory_refusal) {
        refuse(im, "%s", to->memory_refusal);
        return;
    }
    for (uint32_t i = 0; i < to->count; i++)
        out[i] = cast_part(im->b, opcode_of(operation), x[i], from->parts[i], to->parts[i]);
}

static kp_value *select_part(kp_builder *b, kp_value *condition, kp_value *yes, kp_value *no,
                             kp_type declared)
{
    uint64_t bits;

    /* LLVM spells && and || as selects, to contain poison. */
    if (declared == KP_I1 && kp_value_as_uint(no, &bits) && !bits)
        return binary(b, "arith.andi", condition, yes);
    if (declared == KP_I1 && kp_value_as_uint(yes, &bits) && bits)
        return binary(b, "arith.ori", condition, no);
    if (kp_value_type(yes) != kp_value_type(no)) {
        yes = to_space(b, yes, declared);
        no = to_space(b, no, declared);
    }
    return kp_build_select(b, condition, yes, no);
}

static void import_select(importer *im, LLVMValueRef operation, kp_value **out)
{
    const layout *type = layout_of_value(im, operation);
    kp_value **conditions = operand_parts(im, operation, 0);
    kp_value **yes = operand_parts(im, operation, 1);
    kp_value **no = operand_parts(im, operation, 2);

    for (uint32_t i = 0; i < type->count; i++)
        out[i] = select_part(im->b, conditions[conditions[1] ? i : 0], yes[i], no[i],
                             type->parts[i].type);
}

static void copy_parts(kp_value **to, kp_value **from)
{
    while (*from)
        *to++ = *from++;
}

static void import_insert_element(importer *im, LLVMValueRef operation, kp_value **out)
{
    const layout *type = layout_of_value(im, operation);
    kp_value *element = operand_parts(im, operation, 1)[0];
    kp_value *index = kp_build_resize(im->b, operand_parts(im, operation, 2)[0], KP_I32, false);
    bool is_constant = LLVMIsAConstantInt(LLVMGetOperand(operation, 2));
    uint64_t lane = node_number(LLVMGetOperand(operation, 2));

    copy_parts(out, operand_parts(im, operation, 0));
    for (uint32_t i = 0; i < type->count; i++) {
        if (!is_constant)
            out[i] = select_part(im->b, kp_build_compare_int(im->b, KP_EQ, index, i), element,
                                 out[i], type->parts[i].type);
        else if (i == lane)
            out[i] = element;
    }
}

static void import_extract_element(importer *im, LLVMValueRef operation, kp_value **out)
{
    LLVMValueRef vector = LLVMGetOperand(operation, 0);
    kp_value **lanes = declared_parts_of(im, vector);

    out[0] = choose(im->b, operand_parts(im, operation, 1)[0], lanes,
                    layout_of_value(im, vector)->count);
}

/* Lanes that the mask leaves open stay empty, and so become undefined. */
static void import_shuffle(importer *im, LLVMValueRef operation, kp_value **out)
{
    int count = (int)layout_of_value(im, LLVMGetOperand(operation, 0))->count;
    kp_value **sources[2] = {NULL, NULL};

    for (unsigned i = 0; i < LLVMGetNumMaskElements(operation); i++) {
        int lane = LLVMGetMaskValue(operation, i);
        if (lane < 0)
            continue;
        unsigned side = lane >= count;
        if (!sources[side])
            sources[side] = operand_parts(im, operation, side);
        out[i] = sources[side][lane % count];
    }
}

/* Where the member that an extractvalue or insertvalue names starts among the parts. */
static uint32_t first_part_of_member(importer *im, LLVMValueRef operation)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(operation, 0));
    uint32_t first = 0;

    for (unsigned level = 0; level < LLVMGetNumIndices(operation); level++) {
        unsigned index = LLVMGetIndices(operation)[level];
        for (unsigned i = 0; i < index; i++)
            first += layout_of(im, member_type(type, i))->count;
        type = member_type(type, index);
    }
    return first;
}

static void import_extract_value(importer *im, LLVMValueRef operation, kp_value **out)
{
    memcpy(out, operand_parts(im, operation, 0) + first_part_of_member(im, operation),
           layout_of_value(im, operation)->count * sizeof(kp_value *));
}

static void import_insert_value(importer *im, LLVMValueRef operation, kp_value **out)
{
    copy_parts(out, operand_parts(im, operation, 0));
    copy_parts(out + first_part_of_member(im, operation), operand_parts(im, operation, 1));
}

static void import_bitcast(importer *im, LLVMValueRef operation, kp_value **out)
{
    LLVMValueRef operand = LLVMGetOperand(operation, 0);
    repack(im, layout_of_value(im, operand), declared_parts_of(im, operand), 0,
           layout_of_value(im, operation), out);
}

/* With no poison, only an undefined constant is left to pin down. */
static void import_freeze(importer *im, LLVMValueRef operation, kp_value **out)
{
    copy_parts(out, operand_parts(im, operation, 0));
    for (; *out; out++) {
        if (kp_value_op(*out) && kp_op_is(kp_value_op(*out), "llvm.mlir.undef"))
            *out = kp_build_zero(im->b, kp_value_type(*out));
    }
}

typedef void operation_importer(importer *im, LLVMValueRef operation, kp_value **out);

static operation_importer *const importers[] = {
    [LLVMAdd] = import_integer_operation,
    [LLVMSub] = import_integer_operation,
    [LLVMMul] = import_integer_operation,
    [LLVMUDiv] = import_integer_operation,
    [LLVMSDiv] = import_integer_operation,
    [LLVMURem] = import_integer_operation,
    [LLVMSRem] = import_integer_operation,
    [LLVMShl] = import_integer_operation,
    [LLVMLShr] = import_integer_operation,
    [LLVMAShr] = import_integer_operation,
    [LLVMAnd] = import_integer_operation,
    [LLVMOr] = import_integer_operation,
    [LLVMXor] = import_integer_operation,
    [LLVMICmp] = import_integer_compare,
    [LLVMTrunc] = import_integer_resize,
    [LLVMZExt] = import_integer_resize,
    [LLVMSExt] = import_integer_resize,
    [LLVMFNeg] = import_float_operation,
    [LLVMFAdd] = import_float_operation,
    [LLVMFSub] = import_float_operation,
    [LLVMFMul] = import_float_operation,
    [LLVMFDiv] = import_float_operation,
    [LLVMFRem] = import_float_operation,
    [LLVMFCmp] = import_float_compare,
    [LLVMFPToUI] = import_cast,
    [LLVMFPToSI] = import_cast,
    [LLVMUIToFP] = import_cast,
    [LLVMSIToFP] = import_cast,
    [LLVMFPTrunc] = import_cast,
    [LLVMFPExt] = import_cast,
    [LLVMPtrToInt] = import_cast,
    [LLVMIntToPtr] = import_cast,
    [LLVMAddrSpaceCast] = import_cast,
    [LLVMBitCast] = import_bitcast,
    [LLVMFreeze] = import_freeze,
    [LLVMSelect] = import_select,
    [LLVMExtractElement] = import_extract_element,
    [LLVMInsertElement] = import_insert_element,
    [LLVMShuffleVector] = import_shuffle,
    [LLVMExtractValue] = import_extract_value,
    [LLVMInsertValue] = import_insert_value,
    [LLVMAlloca] = import_alloca,
    [LLVMGetElementPtr] = import_address,
    [LLVMLoad] = import_load,
    [LLVMStore] = import_store,
    [LLVMFence] = import_atomic,
    [LLVMAtomicRMW] = import_atomic,
    [LLVMAtomicCmpXchg] = import_atomic,
    [LLVMCall] = import_call,
};

static const char *find_refusal(importer *im, LLVMValueRef operation)
{
    LLVMOpcode opcode = opcode_of(operation);
    const char *refusal = layout_of_value(im, operation)->refusal;

    if (opcode >= KP_COUNT_OF(importers) || !importers[opcode])
        return "exceptions, computed gotos and variable argument lists are not supported";
    if (opcode == LLVMShuffleVector && !LLVMIsAInstruction(operation))
        return "this constant expression is not supported";
    for (int i = 0; i < LLVMGetNumOperands(operation) && !refusal; i++)
        refusal = layout_of_value(im, LLVMGetOperand(operation, (unsigned)i))->refusal;
    return refusal;
}

kp_value **import_operation(importer *im, LLVMValueRef operation)
{
    const layout *type = layout_of_value(im, operation);
    const char *refusal = find_refusal(im, operation);
    kp_value **out = new_parts(im, type->count);

    if (refusal)
        refuse(im, "%s", refusal);
    else
        importers[opcode_of(operation)](im, operation, out);
    for (uint32_t i = 0; i < type->count; i++) {
        if (!out[i])
            out[i] = kp_build_undefined(im->b, type->parts[i].type);
    }
    return out;
}

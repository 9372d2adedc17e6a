/* Addresses, loads, stores and private variables. */
#include "importer.h"

static uint32_t alignment_at(uint32_t alignment, uint64_t offset)
{
    uint64_t both = alignment | offset;
    return (uint32_t)(both & -both);
}

/* An index that was only widened for the address keeps its 32 bits. */
static kp_value *index_of(importer *im, LLVMValueRef index, uint32_t lane)
{
    bool is_widened = LLVMIsASExtInst(index) || (LLVMIsAZExtInst(index) && LLVMGetNNeg(index));

    if (is_widened)
        index = LLVMGetOperand(index, 0);

    const layout *type = layout_of_value(im, index);
    kp_value *value = parts_of(im, index)[is_vector(LLVMTypeOf(index)) ? lane : 0];
    value = sign_extended(im->b, value, type->parts[0].bits);
    return width_of(value) < 32 ? kp_build_resize(im->b, value, KP_I32, true) : value;
}

static bool constant_index(LLVMValueRef index, uint32_t lane, uint64_t *number)
{
    if (is_vector(LLVMTypeOf(index)) && LLVMIsAConstant(index))
        index = LLVMGetAggregateElement(index, lane);
    if (!LLVMIsAConstantInt(index) || LLVMGetIntTypeWidth(LLVMTypeOf(index)) > 64)
        return false;
    *number = (uint64_t)LLVMConstIntGetSExtValue(index);
    return true;
}

uint64_t constant_offset(importer *im, LLVMValueRef address, uint32_t lane)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    uint64_t offset = 0;

    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        uint64_t number = 0;
        constant_index(LLVMGetOperand(address, i), lane, &number);
        offset += i > 1 ? member_offset(im, type, number) : number * size_of(im, type);
        type = i > 1 ? member_type(type, number) : type;
    }
    return offset;
}

static kp_value *address_in_lane(importer *im, LLVMValueRef address, kp_value *pointer,
                                 uint32_t lane)
{
    uint32_t flags = LLVMIsInBounds(address) ? KP_FLAG_IN_BOUNDS : 0;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(address);
    uint64_t offset = constant_offset(im, address, lane);

    for (unsigned i = 1; i < (unsigned)LLVMGetNumOperands(address); i++) {
        LLVMValueRef index = LLVMGetOperand(address, i);
        uint64_t number = 0;
        bool is_constant = constant_index(index, lane, &number);

        type = i > 1 ? member_type(type, number) : type;
        if (is_constant || !size_of(im, type))
            continue;
        kp_value *steps = index_of(im, index, lane);
        pointer = flagged(kp_build_address(im->b, pointer, steps, size_of(im, type)), flags);
    }
    return offset ? flagged(kp_build_offset(im->b, pointer, (int64_t)offset), flags) : pointer;
}

void import_address(importer *im, LLVMValueRef operation, kp_value **out)
{
    kp_value **bases = parts_of(im, LLVMGetOperand(operation, 0));

    for (uint32_t lane = 0; lane < layout_of_value(im, operation)->count; lane++)
        out[lane] = address_in_lane(im, operation, bases[bases[1] ? lane : 0], lane);
}

kp_value *offset_within(kp_builder *b, kp_value *pointer, uint64_t offset)
{
    return offset ? flagged(kp_build_offset(b, pointer, (int64_t)offset), KP_FLAG_IN_BOUNDS)
                  : pointer;
}

/* The bytes of an integer of odd width move in pieces, the largest first. */
static uint32_t piece_bytes(uint32_t remaining)
{
    return UINT32_C(1) << (31 - __builtin_clz(remaining));
}

static kp_value *load_part(kp_builder *b, part piece, kp_value *pointer, uint32_t alignment,
                           uint32_t flags)
{
    uint32_t bytes = (piece.bits + 7) / 8;
    kp_value *value = NULL;

    for (uint32_t done = 0; done < bytes; done += piece_bytes(bytes - done)) {
        bool is_integer = kp_type_is_int(piece.type);
        kp_type type = is_integer ? kp_type_int(8 * piece_bytes(bytes - done)) : piece.type;
        kp_value *address = offset_within(b, pointer, piece.offset + done);
        kp_value *loaded = flagged(
            kp_build_load(b, type, address, alignment_at(alignment, piece.offset + done)), flags);

        if (!is_integer)
            return loaded;
        loaded = kp_build_resize(b, loaded, piece.type, false);
        value = done ? binary(b, "arith.ori", value,
                              binary_int(b, "arith.shli", loaded, UINT64_C(8) * done))
                     : loaded;
    }
    return piece.bits % 8 ? zero_extended(b, value, piece.bits) : value;
}

static void store_part(kp_builder *b, part piece, kp_value *value, kp_value *pointer,
                       uint32_t alignment, uint32_t flags)
{
    uint32_t bytes = (piece.bits + 7) / 8;

    for (uint32_t done = 0; done < bytes; done += piece_bytes(bytes - done)) {
        kp_value *stored = done ? binary_int(b, "arith.shrui", value, UINT64_C(8) * done) : value;

        if (kp_type_is_int(piece.type))
            stored = kp_build_resize(b, stored, kp_type_int(8 * piece_bytes(bytes - done)), false);
        kp_value *address = offset_within(b, pointer, piece.offset + done);
        kp_op_set_flags(
            kp_build_store(b, stored, address, alignment_at(alignment, piece.offset + done)),
            flags);
    }
}

void load_parts(importer *im, const layout *type, kp_value *pointer, uint32_t alignment,
                uint32_t flags, kp_value **out)
{
    bool is_from_host = kp_type_space(kp_value_type(pointer)) == KP_SPACE_CONSTANT;

    if (type->memory_refusal)
        refuse(im, "%s", type->memory_refusal);
    for (uint32_t i = 0; i < type->count; i++) {
        part piece = type->parts[i];
        /* The host has no other addresses to give. */
        if (is_from_host && piece.type == kp_type_pointer(KP_SPACE_GENERIC))
            piece.type = kp_type_pointer(KP_SPACE_GLOBAL);
        out[i] = load_part(im->b, piece, pointer, alignment, flags);
    }
}

static uint32_t access_flags(LLVMValueRef access)
{
    return LLVMGetVolatile(access) ? KP_FLAG_VOLATILE : 0;
}

void import_load(importer *im, LLVMValueRef load, kp_value **out)
{
    const layout *type = layout_of_value(im, load);
    LLVMValueRef pointer = LLVMGetOperand(load, 0);

    if (LLVMGetOrdering(load) != LLVMAtomicOrderingNotAtomic) {
        import_atomic(im, load, out);
        return;
    }
    if (LLVMTypeOf(load) == LLVMInt32TypeInContext(im->context))
        out[0] = load_launch_variable(im, pointer);
    if (!out[0])
        load_parts(im, type, scalar_of(im, pointer), LLVMGetAlignment(load), access_flags(load),
                   out);
}

void import_store(importer *im, LLVMValueRef store, kp_value **out)
{
    const layout *type = layout_of_value(im, LLVMGetOperand(store, 0));

    if (LLVMGetOrdering(store) != LLVMAtomicOrderingNotAtomic) {
        import_atomic(im, store, out);
        return;
    }

    kp_value **values = declared_parts_of(im, LLVMGetOperand(store, 0));
    kp_value *pointer = writable(im, scalar_of(im, LLVMGetOperand(store, 1)));
    if (type->memory_refusal)
        refuse(im, "%s", type->memory_refusal);
    for (uint32_t i = 0; i < type->count; i++)
        store_part(im->b, type->parts[i], values[i], pointer, LLVMGetAlignment(store),
                   access_flags(store));
}

kp_value *writable(importer *im, kp_value *pointer)
{
    if (kp_type_space(kp_value_type(pointer)) != KP_SPACE_CONSTANT)
        return pointer;
    refuse(im, "a kernel cannot write to constant memory");
    return kp_build_undefined(im->b, kp_type_pointer(KP_SPACE_GLOBAL));
}

void import_alloca(importer *im, LLVMValueRef alloca, kp_value **out)
{
    LLVMValueRef count = LLVMGetOperand(alloca, 0);
    uint64_t size;

    if (!LLVMIsAConstantInt(count) ||
        __builtin_mul_overflow(node_number(count), size_of(im, LLVMGetAllocatedType(alloca)),
                               &size))
        refuse(im, "arrays whose size is known only at run time are not supported");
    else
        out[0] = allocate_private(im, size, LLVMGetAlignment(alloca));
}

/* How each LLVM type splits into scalars, and where they lie in memory. */
#include "importer.h"

#include <string.h>

enum { MAX_PARTS = 16384 };

uint32_t import_space(const importer *im, LLVMTypeRef pointer)
{
    static const uint32_t spir[] = {KP_SPACE_PRIVATE, KP_SPACE_GLOBAL, KP_SPACE_CONSTANT,
                                    KP_SPACE_SHARED, KP_SPACE_GENERIC};
    unsigned space = LLVMGetPointerAddressSpace(pointer);

    if (im->has_spir_spaces)
        return space < KP_COUNT_OF(spir) ? spir[space] : KP_SPACE_GLOBAL;
    /* NVPTX and AMDGPU number these four as we do. */
    if (space == KP_SPACE_GLOBAL || (space >= KP_SPACE_SHARED && space <= KP_SPACE_PRIVATE))
        return space;
    return KP_SPACE_GENERIC;
}

uint64_t size_of(const importer *im, LLVMTypeRef type)
{
    return LLVMTypeIsSized(type) ? LLVMABISizeOfType(im->data_layout, type) : 0;
}

bool is_vector(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind;
}

uint64_t member_count(LLVMTypeRef type)
{
    switch (LLVMGetTypeKind(type)) {
    case LLVMStructTypeKind:
        return LLVMCountStructElementTypes(type);
    case LLVMArrayTypeKind:
        return LLVMGetArrayLength2(type);
    case LLVMVectorTypeKind:
        return LLVMGetVectorSize(type);
    default:
        return 0;
    }
}

LLVMTypeRef member_type(LLVMTypeRef type, uint64_t index)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return LLVMStructGetTypeAtIndex(type, (unsigned)index);
    return LLVMGetElementType(type);
}

uint64_t member_offset(const importer *im, LLVMTypeRef type, uint64_t index)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return LLVMOffsetOfElement(im->data_layout, type, (unsigned)index);
    return index * size_of(im, LLVMGetElementType(type));
}

static void split_integer(uint32_t bits, part **parts)
{
    uint32_t container = bits == 1 ? 1 : 8;

    while (container < bits && container < 64)
        container *= 2;
    for (uint32_t done = 0; done < bits; done += 64)
        KP_PUSH(*parts, {kp_type_int(container), bits - done < 64 ? bits - done : 64, done / 8});
}

static void split_members(importer *im, LLVMTypeRef type, layout *result)
{
    for (uint64_t i = 0; i < member_count(type) && !result->refusal; i++) {
        const layout *member = layout_of(im, member_type(type, i));

        result->refusal = member->refusal;
        if (i >= MAX_PARTS || kp_array_count(result->parts) > MAX_PARTS)
            result->refusal = "an array or struct this large is not supported as one value";
        if (member->memory_refusal)
            result->memory_refusal = member->memory_refusal;
        for (uint32_t j = 0; j < member->count && !result->refusal; j++) {
            part piece = member->parts[j];
            piece.offset += member_offset(im, type, i);
            KP_PUSH(result->parts, piece);
        }
    }
    if (!is_vector(type) || result->refusal)
        return;
    if (kp_array_count(result->parts) != member_count(type))
        result->refusal = "vectors of integers wider than 64 bits are not supported";
    else if (result->parts[0].bits != 8 * size_of(im, LLVMGetElementType(type)))
        result->memory_refusal = "vectors of packed bits are not supported in memory";
}

static void split(importer *im, LLVMTypeRef type, layout *result)
{
    static const kp_type floats[] = {[LLVMHalfTypeKind] = KP_F16,
                                     [LLVMBFloatTypeKind] = KP_BF16,
                                     [LLVMFloatTypeKind] = KP_F32,
                                     [LLVMDoubleTypeKind] = KP_F64};
    LLVMTypeKind kind = LLVMGetTypeKind(type);

    if (kind < KP_COUNT_OF(floats) && floats[kind]) {
        KP_PUSH(result->parts, {floats[kind], kp_type_bits(floats[kind]), 0});
    } else if (kind == LLVMIntegerTypeKind && LLVMGetIntTypeWidth(type) <= 1024) {
        split_integer(LLVMGetIntTypeWidth(type), &result->parts);
    } else if (kind == LLVMPointerTypeKind) {
        KP_PUSH(result->parts, {kp_type_pointer(import_space(im, type)), 64, 0});
        if (size_of(im, type) != sizeof(uint64_t))
            result->memory_refusal = "32-bit pointers cannot be stored or made from integers";
    } else if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || is_vector(type)) {
        split_members(im, type, result);
    } else if (kind == LLVMTargetExtTypeKind && size_of(im, type) == sizeof(uint64_t)) {
        /* OpenCL's events, images and samplers are handles. Only using an image is refused. */
        KP_PUSH(result->parts, {kp_type_pointer(KP_SPACE_GLOBAL), 64, 0});
    } else if (kind != LLVMVoidTypeKind && kind != LLVMMetadataTypeKind) {
        char *name = LLVMPrintTypeToString(type);
        char *refusal = kp_format("the type '%s' is not supported", name);
        result->refusal = kp_arena_copy(im->arena, refusal, strlen(refusal));
        kp_free(refusal);
        LLVMDisposeMessage(name);
    }
}

const layout *layout_of(importer *im, LLVMTypeRef type)
{
    layout *result = kp_map_get(im->layouts, type);

    if (result)
        return result;
    result = kp_arena_allocate(im->arena, 1, sizeof *result);
    split(im, type, result);

    part *grown = result->parts;
    result->count = result->refusal ? 0 : (uint32_t)kp_array_count(grown);
    result->parts = kp_arena_allocate(im->arena, result->count + 1, sizeof(part));
    if (grown)
        memcpy(result->parts, grown, result->count * sizeof(part));
    kp_array_free(grown);
    kp_map_set(im->layouts, type, result);
    return result;
}

const layout *layout_of_value(importer *im, LLVMValueRef value)
{
    return layout_of(im, LLVMTypeOf(value));
}

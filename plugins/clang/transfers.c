/* memcpy, memmove and memset, as loads and stores or a loop of them. */
#include "importer.h"

/* Up to here the accesses have constant offsets, which lets a private array become values. */
enum { MAX_UNROLLED = 128 };

/* The type that all of an aggregate's scalars have, or 0. */
static kp_type common_scalar(importer *im, LLVMTypeRef type)
{
    if (!member_count(type)) {
        const layout *scalar = layout_of(im, type);
        return scalar->count == 1 ? scalar->parts[0].type : 0;
    }

    kp_type common = common_scalar(im, member_type(type, 0));
    for (uint64_t i = 1; LLVMGetTypeKind(type) == LLVMStructTypeKind && i < member_count(type);
         i++) {
        if (common_scalar(im, member_type(type, i)) != common)
            return 0;
    }
    return common;
}

/* The contents' own type is best, since the other accesses to that memory use it. */
static kp_type choose_unit(importer *im, const transfer *request)
{
    kp_type own = request->contents ? common_scalar(im, request->contents) : 0;
    uint64_t size;

    if (!kp_value_as_uint(request->size, &size))
        return KP_I8;
    size |= request->alignment;
    if (own && own != KP_I1 && size % kp_type_bytes(own) == 0)
        return kp_type_is_pointer(own) ? KP_I64 : own;
    return size % 4 == 0 ? KP_I32 : size % 2 == 0 ? KP_I16 : KP_I8;
}

static kp_value *repeat_byte(kp_builder *b, kp_value *byte, kp_type unit)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t known;

    if (kp_value_as_uint(byte, &known))
        return kp_build_int(b, unit, (uint8_t)known * ones);
    byte = kp_build_resize(b, kp_build_resize(b, byte, KP_I8, false),
                           kp_type_int(kp_type_bits(unit)), false);
    return from_bits(b, binary_int(b, "arith.muli", byte, ones), unit);
}

static kp_value *unit_address(kp_builder *b, kp_value *pointer, kp_value *index, kp_type unit)
{
    return flagged(kp_build_address(b, pointer, index, kp_type_bytes(unit)), KP_FLAG_IN_BOUNDS);
}

/* Backends join the units into one wide access where the first is aligned for that. */
static uint32_t unit_alignment(const transfer *request, const kp_value *index, kp_type unit)
{
    uint64_t known;

    if (!kp_value_as_uint(index, &known) || request->alignment <= kp_type_bytes(unit))
        return 0;
    known = known * kp_type_bytes(unit) | request->alignment;
    return (uint32_t)(known & -known);
}

static kp_value *read_unit(kp_builder *b, const transfer *request, kp_value *index, kp_type unit)
{
    if (!kp_type_is_pointer(kp_value_type(request->from)))
        return repeat_byte(b, request->from, unit);
    return flagged(kp_build_load(b, unit, unit_address(b, request->from, index, unit),
                                 unit_alignment(request, index, unit)),
                   request->flags);
}

static void write_unit(kp_builder *b, const transfer *request, kp_value *index, kp_value *value)
{
    kp_value *address = unit_address(b, request->to, index, kp_value_type(value));
    kp_op_set_flags(
        kp_build_store(b, value, address, unit_alignment(request, index, kp_value_type(value))),
        request->flags);
}

static void build_loop(kp_builder *b, const transfer *request, kp_value *count, kp_type unit)
{
    kp_value *zero = kp_build_zero(b, KP_I64);
    kp_op *loop = kp_build_for(b, zero, count, kp_build_int(b, KP_I64, 1), 0, NULL);
    kp_value *index = kp_region_argument(kp_op_region(loop, 0), 0);

    kp_builder_at_end(b, kp_op_region(loop, 0));
    if (request->may_overlap) {
        kp_type generic = kp_type_pointer(KP_SPACE_GENERIC);
        kp_value *to = to_bits(b, to_space(b, request->to, generic));
        kp_value *from = to_bits(b, to_space(b, request->from, generic));
        kp_value *backwards = binary(b, "arith.addi", count, kp_build_not(b, index));
        index = kp_build_select(b, kp_build_compare(b, KP_UGT, to, from), backwards, index);
    }
    write_unit(b, request, index, read_unit(b, request, index, unit));
    kp_build_yield(b, 0, NULL);
    kp_builder_after(b, loop);
}

void build_transfer(importer *im, const transfer *request)
{
    kp_builder *b = im->b;
    kp_type unit = choose_unit(im, request);
    kp_value *values[MAX_UNROLLED];
    uint64_t size;

    if (!kp_value_as_uint(request->size, &size)) {
        build_loop(b, request, kp_build_resize(b, request->size, KP_I64, false), unit);
        return;
    }

    uint64_t count = size / kp_type_bytes(unit);
    if (count > MAX_UNROLLED) {
        build_loop(b, request, kp_build_int(b, KP_I64, count), unit);
        return;
    }
    for (uint64_t i = 0; i < count; i++)
        values[i] = read_unit(b, request, kp_build_int(b, KP_I32, i), unit);
    for (uint64_t i = 0; i < count; i++)
        write_unit(b, request, kp_build_int(b, KP_I32, i), values[i]);
}

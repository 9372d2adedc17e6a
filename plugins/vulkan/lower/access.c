/* Makes an access out of accesses of another type or size. */
#include "access.h"

#include <kernpipe/matrix.h>

kp_op *vulkan_defined_by(const kp_value *value, const char *name)
{
    kp_op *op = kp_value_op(value);
    return op && kp_op_is(op, name) ? op : NULL;
}

bool vulkan_is_local(uint32_t space)
{
    return space == KP_SPACE_SHARED || space == KP_SPACE_PRIVATE;
}

/* In shared memory, a vector of words shows the driver that the rows are aligned. */
static vulkan_access matrix_access(const kp_op *op, const kp_value *matrix)
{
    kp_value *pointer = kp_op_operand(op, 0);
    uint32_t space = kp_type_space(kp_value_type(pointer));
    kp_type type = kp_matrix_element(kp_value_type(matrix));

    if (space == KP_SPACE_SHARED)
        type = kp_type_vector(KP_I32, kp_op_immediate(op) < 16 ? 2 : 4);
    return (vulkan_access){
        .op = (kp_op *)op,
        .pointer = pointer,
        .space = space,
        .type = type == KP_BF16 ? KP_I16 : type,
        .bytes = kp_type_bytes(type),
        .writes = kp_op_result_count(op) == 0,
        .is_matrix = true,
    };
}

vulkan_access vulkan_access_of(const kp_op *op)
{
    bool is_store = kp_op_is(op, "llvm.store");
    bool is_atomic = kp_op_is(op, "llvm.atomicrmw") || kp_op_is(op, "kp.compare_exchange");

    if (kp_op_is(op, "kp.matrix_load"))
        return matrix_access(op, kp_op_result(op, 0));
    if (kp_op_is(op, "kp.matrix_store"))
        return matrix_access(op, kp_op_operand(op, 2));
    if (!is_store && !is_atomic && !kp_op_is(op, "llvm.load"))
        return (vulkan_access){0};
    kp_value *pointer = kp_op_operand(op, is_store);
    kp_type type = kp_value_type(is_store ? kp_op_operand(op, 0) : kp_op_result(op, 0));
    return (vulkan_access){
        .op = (kp_op *)op,
        .pointer = pointer,
        .pointer_index = is_store,
        .space = kp_type_space(kp_value_type(pointer)),
        .type = type,
        .bytes = kp_type_bytes(type),
        .writes = is_store || is_atomic,
        .is_atomic = is_atomic,
    };
}

bool vulkan_is_atomic(const kp_op *op, uint32_t operation)
{
    return kp_op_is(op, "llvm.atomicrmw") && kp_op_immediate(op) == operation;
}

static kp_value *reinterpret(kp_builder *b, kp_value *x, kp_type type)
{
    if (kp_value_type(x) == type)
        return x;
    if (kp_type_is_pointer(kp_value_type(x)))
        return TO_INT(x);
    if (kp_type_is_pointer(type))
        return TO_POINTER(x, kp_type_space(type));
    return kp_build_cast(b, kp_kind_named("arith.bitcast"), x, type);
}

void vulkan_retype_access(kp_builder *b, kp_op *op, kp_type type)
{
    vulkan_access access = vulkan_access_of(op);

    if (access.type == type)
        return;
    kp_builder_before(b, op);
    for (uint32_t i = 0; i < kp_op_operand_count(op); i++) {
        if (i != access.pointer_index)
            kp_op_set_operand(op, i, reinterpret(b, kp_op_operand(op, i), type));
    }
    if (kp_op_result_count(op) == 0)
        return;

    kp_value *result = kp_op_result(op, 0);
    kp_builder_after(b, op);
    kp_value_set_type(result, type);
    kp_value *restored = reinterpret(b, result, access.type);
    kp_value_replace_uses(result, restored);
    kp_op_set_operand(kp_value_op(restored), 0, result);
}

/* Gives a new access what else `model` says of the memory. */
static kp_op *like(kp_op *access, const kp_op *model)
{
    kp_op_set_flags(access, kp_op_flags(model));
    kp_attributes_copy(kp_op_attributes(access), kp_op_attributes(model));
    return access;
}

/* Stores `value`, or loads if it is NULL, at an offset from where `whole` does. */
static kp_op *build_piece(kp_builder *b, const vulkan_access *whole, kp_type type, uint32_t offset,
                          kp_value *value)
{
    kp_value *pointer = offset ? kp_build_offset(b, whole->pointer, offset) : whole->pointer;
    uint32_t bits = (uint32_t)kp_op_immediate(whole->op) | offset;
    uint32_t alignment = bits & -bits;

    return like(value ? kp_build_store(b, value, pointer, alignment)
                      : kp_value_op(kp_build_load(b, type, pointer, alignment)),
                whole->op);
}

static kp_value *split_vector(kp_builder *b, const vulkan_access *whole, kp_op ***pieces)
{
    kp_type element = kp_type_element(whole->type);
    kp_value **lanes = NULL;
    kp_value *vector = NULL;

    for (uint32_t i = 0; i < kp_type_lanes(whole->type); i++) {
        kp_value *lane = whole->writes ? kp_build_extract(b, kp_op_operand(whole->op, 0), i) : NULL;
        kp_op *piece = build_piece(b, whole, element, i * kp_type_bytes(element), lane);
        KP_PUSH(*pieces, piece);
        if (!whole->writes)
            KP_PUSH(lanes, kp_op_result(piece, 0));
    }
    if (lanes)
        vector = kp_build_value(b, kp_kind_named("vector.from_elements"), whole->type, 0,
                                kp_type_lanes(whole->type), lanes);
    kp_array_free((void *)lanes);
    return vector;
}

static kp_value *split_scalar(kp_builder *b, const vulkan_access *whole, uint32_t bytes,
                              kp_op ***pieces)
{
    kp_type integer = kp_type_int(8 * whole->bytes);
    kp_type part = kp_type_int(8 * bytes);
    kp_value *bits = whole->writes ? reinterpret(b, kp_op_operand(whole->op, 0), integer) : NULL;

    for (uint32_t offset = 0; offset < whole->bytes; offset += bytes) {
        if (whole->writes) {
            kp_value *low = offset ? WITH_INT("shrui", bits, 8 * offset) : bits;
            kp_value *value = kp_build_resize(b, low, part, false);
            KP_PUSH(*pieces, build_piece(b, whole, part, offset, value));
            continue;
        }
        kp_op *piece = build_piece(b, whole, part, offset, NULL);
        kp_value *value = kp_build_resize(b, kp_op_result(piece, 0), integer, false);
        bits = offset ? BINARY("ori", bits, WITH_INT("shli", value, 8 * offset)) : value;
        KP_PUSH(*pieces, piece);
    }
    return whole->writes ? NULL : reinterpret(b, bits, whole->type);
}

void vulkan_split_access(kp_builder *b, kp_op *op, uint32_t bytes, kp_op ***pieces)
{
    vulkan_access whole = vulkan_access_of(op);

    kp_builder_before(b, op);
    kp_value *loaded = kp_type_lanes(whole.type) ? split_vector(b, &whole, pieces)
                                                 : split_scalar(b, &whole, bytes, pieces);
    if (loaded)
        kp_op_replace(op, loaded);
    else
        kp_op_erase(op);
}

kp_op *vulkan_pack_access(kp_builder *b, kp_op *op)
{
    vulkan_access whole = vulkan_access_of(op);
    kp_type element = kp_type_element(whole.type);
    uint32_t width = kp_type_bits(element);
    uint32_t count = kp_type_lanes(whole.type);
    kp_type integer = kp_type_int(count * width);
    kp_value *lanes[sizeof(uint64_t)];
    kp_value *bits = NULL;

    kp_builder_before(b, op);
    for (uint32_t i = 0; whole.writes && i < count; i++) {
        kp_value *lane = kp_build_extract(b, kp_op_operand(op, 0), i);
        lane = kp_build_resize(b, reinterpret(b, lane, kp_type_int(width)), integer, false);
        bits = i ? BINARY("ori", bits, WITH_INT("shli", lane, i * width)) : lane;
    }
    kp_op *packed = build_piece(b, &whole, integer, 0, bits);
    if (whole.writes) {
        kp_op_erase(op);
        return packed;
    }
    bits = kp_op_result(packed, 0);
    for (uint32_t i = 0; i < count; i++) {
        kp_value *low = i ? WITH_INT("shrui", bits, i * width) : bits;
        lanes[i] = reinterpret(b, kp_build_resize(b, low, kp_type_int(width), false), element);
    }
    kp_op_replace(
        op, kp_build_value(b, kp_kind_named("vector.from_elements"), whole.type, 0, count, lanes));
    return packed;
}

/* Two threads may store to one byte, and one of their values must then stay whole. That rules out
 * an atomic `and` followed by an atomic `or`. */
static void store_by_exchange(kp_builder *b, const vulkan_access *store, kp_type word)
{
    kp_value *operands[] = {store->pointer, kp_op_operand(store->op, 0)};
    kp_value *old = kp_build_value(b, kp_kind_named("llvm.atomicrmw"), store->type,
                                   KP_ATOMIC_EXCHANGE, 2, operands);

    kp_op_expand_atomic(kp_value_op(old), word);
    kp_op_erase(store->op);
}

void vulkan_widen_access(kp_builder *b, kp_op *op, kp_type word)
{
    vulkan_access access = vulkan_access_of(op);
    uint32_t word_bytes = kp_type_bytes(word);
    kp_type integer = kp_type_int(8 * access.bytes);

    kp_builder_before(b, op);
    if (access.is_atomic) {
        kp_op_expand_atomic(op, word);
        return;
    }
    if (access.writes && access.space != KP_SPACE_PRIVATE) {
        store_by_exchange(b, &access, word);
        return;
    }

    kp_value *shift = kp_build_zero(b, word);
    kp_value *pointer = access.pointer;
    if (kp_op_immediate(op) < word_bytes)
        pointer = kp_build_word_address(b, pointer, word, &shift);
    kp_value *around = kp_build_load(b, word, pointer, word_bytes);
    kp_value *old = kp_build_resize(b, BINARY("shrui", around, shift), integer, false);
    like(kp_value_op(around), op);
    if (!access.writes) {
        kp_op_replace(op, reinterpret(b, old, access.type));
        return;
    }

    /* The word may be unset, and a driver then gives it another value at each use. */
    kp_value *ones = kp_build_resize(b, kp_build_int(b, integer, UINT64_MAX), word, false);
    kp_value *kept = BINARY("andi", around, kp_build_not(b, BINARY("shli", ones, shift)));
    kp_value *own = kp_build_resize(b, reinterpret(b, kp_op_operand(op, 0), integer), word, false);
    like(kp_build_store(b, BINARY("ori", kept, BINARY("shli", own, shift)), pointer, word_bytes),
         op);
    kp_op_erase(op);
}

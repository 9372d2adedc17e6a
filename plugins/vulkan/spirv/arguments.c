/* Lays out the push constants, and has the rules for what comes from them: arguments and the
 * block's id. */
#include "../lower/access.h"
#include "emitter.h"

#include <stdlib.h>

enum { BASE_BLOCK_MEMBERS = 3, MAX_MEMBERS = VULKAN_PUSH_LIMIT / 4 };

/* The aligned 4 or 8 bytes of the argument block that hold a value. */
typedef struct field {
    uint32_t offset;
    uint32_t bytes;
} field;

struct spirv_arguments {
    field fields[MAX_MEMBERS]; /* the push constants' members after the base block id */
    uint32_t count;
    bool is_in_memory;
    spirv_id variable;
};

static field field_of(const kp_op *op)
{
    uint32_t bytes = kp_type_bytes(kp_value_type(kp_op_result(op, 0))) == 8 ? 8 : 4;
    return (field){(uint32_t)kp_op_immediate(op) & ~3u, bytes};
}

/* Those of 8 bytes come first, so that none needs padding. */
static int order_fields(const void *left, const void *right)
{
    const field *x = left;
    const field *y = right;

    if (x->bytes != y->bytes)
        return x->bytes > y->bytes ? -1 : 1;
    return (x->offset > y->offset) - (x->offset < y->offset);
}

static uint32_t index_of(const struct spirv_arguments *a, field wanted)
{
    uint32_t index = 0;

    while (index < a->count && order_fields(&a->fields[index], &wanted) != 0)
        index++;
    return index;
}

static bool note_field(kp_op *op, void *data)
{
    struct spirv_arguments *a = data;

    a->is_in_memory |= kp_op_is(op, "kp.argument_address");
    if (!kp_op_is(op, "kp.argument") || index_of(a, field_of(op)) < a->count)
        return false;
    if (a->count == MAX_MEMBERS)
        a->is_in_memory = true;
    else
        a->fields[a->count++] = field_of(op);
    return false;
}

static void add_piece(spirv_emitter *e, field added, uint32_t push_offset)
{
    size_t count = kp_array_count(e->pieces);
    vulkan_piece *last = count ? &e->pieces[count - 1] : NULL;

    if (last && last->block_offset + last->bytes == added.offset)
        last->bytes += added.bytes;
    else
        KP_PUSH(e->pieces, (vulkan_piece){added.offset, push_offset, added.bytes});
}

static void choose_fields(spirv_emitter *e, struct spirv_arguments *a)
{
    uint32_t end = VULKAN_PUSH_ADDRESS;

    kp_region_walk(kp_op_region(e->kernel, 0), note_field, a);
    qsort(a->fields, a->count, sizeof *a->fields, order_fields);
    for (uint32_t i = 0; i < a->count; i++)
        end += a->fields[i].bytes;
    a->is_in_memory |= end > e->traits->max_push_bytes;
    if (a->is_in_memory) {
        e->binary.flags |= VULKAN_BINARY_ARGUMENTS_IN_MEMORY;
        a->fields[0].bytes = sizeof(uint64_t);
        a->count = 1;
    }
}

void spirv_arguments_start(spirv_emitter *e)
{
    spirv_module *m = e->module;
    struct spirv_arguments *a = kp_arena_allocate(e->arena, 1, sizeof *a);
    spirv_id members[BASE_BLOCK_MEMBERS + MAX_MEMBERS];

    choose_fields(e, a);
    uint32_t count = BASE_BLOCK_MEMBERS + a->count;
    for (uint32_t i = 0; i < count; i++)
        members[i] = spirv_int_type(
            m, i < BASE_BLOCK_MEMBERS ? 32 : 8 * a->fields[i - BASE_BLOCK_MEMBERS].bytes);
    spirv_id block = spirv_declare(m, SpvOpTypeStruct, 0, count, members);
    SPIRV_DECORATE(m, block, SpvDecorationBlock);
    for (uint32_t i = 0; i < BASE_BLOCK_MEMBERS; i++)
        SPIRV_DECORATE_MEMBER(m, block, i, SpvDecorationOffset, VULKAN_PUSH_BASE_BLOCK + 4 * i);

    uint32_t offset = VULKAN_PUSH_ADDRESS;
    for (uint32_t i = 0; i < a->count; i++) {
        SPIRV_DECORATE_MEMBER(m, block, BASE_BLOCK_MEMBERS + i, SpvDecorationOffset, offset);
        if (!a->is_in_memory)
            add_piece(e, a->fields[i], offset);
        offset += a->fields[i].bytes;
    }
    e->binary.push_bytes = offset;
    e->binary.spilled_bytes =
        (uint32_t)kp_attribute_int(kp_op_attributes(e->kernel), VULKAN_SPILLED_BYTES, 0);
    a->variable = spirv_variable(m, SpvStorageClassPushConstant, block);
    e->arguments = a;
}

static spirv_id load_member(spirv_emitter *e, uint32_t member, uint32_t bytes)
{
    spirv_module *m = e->module;
    spirv_id type = spirv_int_type(m, 8 * bytes);
    spirv_id index = spirv_u32(m, member);
    spirv_id pointer =
        SPIRV_VALUE(m, SpvOpAccessChain, spirv_pointer_type(m, SpvStorageClassPushConstant, type),
                    e->arguments->variable, index);

    return SPIRV_VALUE(m, SpvOpLoad, type, pointer);
}

/* The base block id along y. */
spirv_id spirv_hidden_zero(spirv_emitter *e)
{
    return load_member(e, 1, sizeof(uint32_t));
}

static spirv_id address_in_block(spirv_emitter *e, uint64_t offset)
{
    spirv_module *m = e->module;
    spirv_id start = load_member(e, BASE_BLOCK_MEMBERS, sizeof(uint64_t));
    spirv_id distance = spirv_u64(m, offset);

    return SPIRV_VALUE(m, SpvOpIAdd, spirv_int_type(m, 64), start, distance);
}

static spirv_id load_field(spirv_emitter *e, field wanted)
{
    spirv_module *m = e->module;

    if (!e->arguments->is_in_memory)
        return load_member(e, BASE_BLOCK_MEMBERS + index_of(e->arguments, wanted), wanted.bytes);
    spirv_id type = spirv_int_type(m, 8 * wanted.bytes);
    spirv_id address = address_in_block(e, wanted.offset);
    spirv_id pointer =
        SPIRV_VALUE(m, SpvOpConvertUToPtr,
                    spirv_pointer_type(m, SpvStorageClassPhysicalStorageBuffer, type), address);
    return SPIRV_VALUE(m, SpvOpLoad, type, pointer, SpvMemoryAccessAlignedMask, wanted.bytes);
}

static spirv_id argument(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    kp_type type = kp_value_type(kp_op_result(op, 0));
    kp_type bits = kp_type_int(kp_type_bits(type));
    uint32_t offset = (uint32_t)kp_op_immediate(op);
    spirv_id word = spirv_int_type(m, 32);

    (void)detail;
    if (offset % kp_type_bytes(type))
        return spirv_refuse(e, op, "the pipeline left an argument that is not aligned");
    spirv_id value = load_field(e, field_of(op));
    if (offset % 4)
        value = SPIRV_VALUE(m, SpvOpShiftRightLogical, word, value, spirv_u32(m, offset % 4 * 8));
    if (kp_type_is_pointer(type) && spirv_type(e, type) == word)
        return SPIRV_VALUE(m, SpvOpUConvert, word, value);
    return spirv_reinterpret(e, spirv_narrow(e, value, bits), bits, type);
}

static spirv_id argument_address(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    (void)detail;
    return address_in_block(e, kp_op_immediate(op));
}

static spirv_id block_id(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    uint32_t dimension = (uint32_t)kp_op_immediate(op);
    spirv_id word = spirv_int_type(m, 32);
    spirv_id ids = spirv_built_in(m, SpvBuiltInWorkgroupId, spirv_vector_type(m, word, 3));
    spirv_id own = SPIRV_VALUE(m, SpvOpCompositeExtract, word, ids, dimension);

    (void)detail;
    /* The launcher splits grids along x alone. */
    if (dimension > 0)
        return own;
    return SPIRV_VALUE(m, SpvOpIAdd, word, own, load_member(e, dimension, sizeof(uint32_t)));
}

static spirv_id invocation(spirv_emitter *e, const kp_op *op, uint32_t detail)
{
    spirv_module *m = e->module;
    spirv_id word = spirv_int_type(m, 32);
    spirv_id ids = spirv_built_in(m, SpvBuiltInGlobalInvocationId, spirv_vector_type(m, word, 3));
    spirv_id sizes = spirv_built_in(m, SpvBuiltInNumWorkgroups, spirv_vector_type(m, word, 3));
    spirv_id number = SPIRV_VALUE(m, SpvOpCompositeExtract, word, ids, 0);

    (void)op;
    (void)detail;
    /* A workgroup has one dimension, so in y and z the ids are those of workgroups. */
    for (uint32_t i = 1; i < 3; i++) {
        spirv_id size = SPIRV_VALUE(m, SpvOpCompositeExtract, word, sizes, i);
        spirv_id id = SPIRV_VALUE(m, SpvOpCompositeExtract, word, ids, i);
        number = SPIRV_VALUE(m, SpvOpIMul, word, number, size);
        number = SPIRV_VALUE(m, SpvOpIAdd, word, number, id);
    }
    return number;
}

const spirv_rule spirv_argument_rules[] = {
    {"kp.argument", argument, 0},
    {"kp.argument_address", argument_address, 0},
    {"kp.block_id", block_id, 0},
    {VULKAN_INVOCATION_OP, invocation, 0},
    {NULL, NULL, 0},
};

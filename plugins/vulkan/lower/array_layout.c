/* Lays out shared and private objects, the most aligned first so that little is lost between. */
#include "array_layout.h"

#include <stdlib.h>

enum {
    FIRST_ADDRESS = 1 << 24,
    DYNAMIC_ROOM = 1 << 24,
    DYNAMIC_ALIGNMENT = 16,
    ARRAY_ALIGNMENT = 128,
};

typedef struct member {
    const kp_op *object;
    uint64_t size;
    uint64_t alignment;
    uint64_t *offset;
    size_t order;
} member;

static uint64_t larger(uint64_t x, uint64_t y)
{
    return x > y ? x : y;
}

static uint64_t aligned(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) & -alignment;
}

static bool is_dynamic(const member *m)
{
    return kp_op_is(m->object, "func.func");
}

static int compare_members(const void *left, const void *right)
{
    const member *x = left;
    const member *y = right;

    if (is_dynamic(x) != is_dynamic(y))
        return is_dynamic(x) ? 1 : -1;
    if (x->alignment != y->alignment)
        return x->alignment > y->alignment ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

static uint64_t widest_access(const vulkan_class *class)
{
    uint64_t widest = 1;

    for (size_t i = 0; i < kp_array_count((void *)class->accesses); i++)
        widest = larger(widest, vulkan_access_of(class->accesses[i]).bytes);
    return widest;
}

/* Sources cast `char` arrays to wider types without declaring their alignment, so each object is
 * aligned for the widest access that may reach it. */
static void add_members(vulkan_layout *layout, const vulkan_class *class, member **members)
{
    uint64_t widest = widest_access(class);

    for (size_t i = 0; i < kp_array_count((void *)class->sources); i++) {
        const kp_op *object = vulkan_object_of(class->sources[i]);
        if (!object || kp_map_get(layout->offsets, object))
            continue;

        const kp_attributes *facts = kp_op_attributes(object);
        uint64_t size = kp_op_is(object, "kp.private")
                            ? kp_op_immediate(object)
                            : (uint64_t)kp_attribute_int(facts, "size", 0);
        member m = {
            .object = object,
            .size = aligned(size, widest),
            .alignment = larger(widest, (uint64_t)kp_attribute_int(facts, "alignment", 1)),
            .offset = kp_arena_allocate(layout->arena, 1, sizeof(uint64_t)),
            .order = kp_array_count(*members),
        };
        if (is_dynamic(&m))
            m.alignment = DYNAMIC_ALIGNMENT;
        kp_map_set(layout->offsets, object, m.offset);
        KP_PUSH(*members, m);
    }
}

/* Returns the first address that is free after it. */
static uint64_t add_array(vulkan_layout *layout, member *members, uint64_t address)
{
    size_t count = kp_array_count(members);
    uint64_t alignment = ARRAY_ALIGNMENT;
    vulkan_array array = {0};

    if (count > 0)
        qsort(members, count, sizeof *members, compare_members);
    for (size_t i = 0; i < count; i++) {
        *members[i].offset = aligned(array.bytes, members[i].alignment);
        array.bytes = *members[i].offset + members[i].size;
        array.is_dynamic = is_dynamic(&members[i]);
        alignment = larger(alignment, members[i].alignment);
    }
    array.address = (uint32_t)aligned(address, alignment);
    layout->bytes += array.bytes;
    KP_PUSH(layout->arrays, array);
    return array.address + array.bytes + (array.is_dynamic ? DYNAMIC_ROOM : 1);
}

vulkan_layout vulkan_layout_make(const vulkan_class *classes, bool has_one_array)
{
    vulkan_layout layout = {.offsets = kp_map_create(), .arena = kp_arena_create()};
    size_t count = kp_array_count(classes);
    uint64_t address = FIRST_ADDRESS;
    member *members = NULL;

    for (size_t i = 0; i < count; i++) {
        add_members(&layout, &classes[i], &members);
        if (has_one_array && i + 1 < count)
            continue;
        address = add_array(&layout, members, address);
        kp_array_free(members);
        members = NULL;
    }
    return layout;
}

void vulkan_layout_free(vulkan_layout *layout)
{
    kp_array_free(layout->arrays);
    kp_map_free(layout->offsets);
    kp_arena_free(layout->arena);
}

uint64_t vulkan_layout_offset(const vulkan_layout *layout, const kp_op *object)
{
    return *(const uint64_t *)kp_map_get(layout->offsets, object);
}

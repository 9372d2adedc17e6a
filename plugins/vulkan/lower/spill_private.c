/* Moves all private memory to a buffer of the launcher's, where a driver fails on that much. Each
 * invocation of a dispatch has a slot there, and its address follows the kernel's arguments. */
#include "../compiler.h"
#include "access.h"

enum { MOST_PRIVATE_BYTES = 8192 };

typedef struct spill {
    kp_builder *b;
    kp_value *slot; /* NULL while measuring */
    uint64_t bytes;
    uint64_t alignment;
} spill;

static uint64_t round_up(uint64_t bytes, uint64_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

static void make_global(kp_value *value)
{
    if (kp_value_type(value) == kp_type_pointer(KP_SPACE_PRIVATE))
        kp_value_set_type(value, kp_type_pointer(KP_SPACE_GLOBAL));
}

static bool change_spaces(kp_op *op, void *data)
{
    (void)data;
    for (uint32_t i = 0; i < kp_op_result_count(op); i++)
        make_global(kp_op_result(op, i));
    for (uint32_t i = 0; i < kp_op_region_count(op); i++) {
        for (uint32_t j = 0; j < kp_region_argument_count(kp_op_region(op, i)); j++)
            make_global(kp_region_argument(kp_op_region(op, i), j));
    }
    return false;
}

static bool place(kp_op *op, void *data)
{
    spill *s = data;

    if (!kp_op_is(op, "kp.private"))
        return false;

    uint64_t alignment = (uint64_t)kp_attribute_int(kp_op_attributes(op), "alignment", 1);
    uint64_t offset = round_up(s->bytes, alignment);
    s->bytes = offset + kp_op_immediate(op);
    s->alignment = alignment > s->alignment ? alignment : s->alignment;
    if (s->slot) {
        kp_builder_before(s->b, op);
        kp_op_replace(op, kp_build_offset(s->b, s->slot, (int64_t)offset));
    }
    return true;
}

static kp_value *own_slot(kp_builder *b, kp_op *kernel, uint64_t stride)
{
    kp_attributes *attributes = kp_op_attributes(kernel);
    int64_t end = kp_attribute_int(attributes, "kp.argument_bytes", 0);

    kp_attribute_set_int(attributes, "kp.argument_bytes", end + (int64_t)sizeof(uint64_t));
    kp_attribute_set_int(attributes, VULKAN_SPILLED_BYTES, (int64_t)stride);
    kp_builder_at_start(b, kp_op_region(kernel, 0));
    kp_value *start = kp_build_value(b, kp_kind_named("kp.argument"),
                                     kp_type_pointer(KP_SPACE_GLOBAL), (uint64_t)end, 0, NULL);
    kp_op *invocation = kp_build_op(b, KP_KIND_FOREIGN, 0, NULL);
    kp_op_set_symbol(invocation, VULKAN_INVOCATION_OP);
    return kp_build_address(b, start, kp_op_add_result(invocation, KP_I32), stride);
}

static kp_outcome run(kp_step *step, kp_op *kernel)
{
    vulkan_traits traits = vulkan_traits_of(kp_step_target(step));
    kp_region *body = kp_op_region(kernel, 0);
    spill s = {.alignment = sizeof(uint32_t)};

    if (!VULKAN_HAS(&traits, SMALL_PRIVATE) ||
        !kp_attribute_has(kp_op_attributes(kernel), "kp.argument_bytes"))
        return KP_UNCHANGED;
    kp_region_walk(body, place, &s);
    if (s.bytes <= MOST_PRIVATE_BYTES)
        return KP_UNCHANGED;
    if (s.bytes > UINT32_MAX / 2)
        return kp_step_refuse(step, kernel, "a thread's private memory is too large");

    s.b = kp_builder_create(kp_op_ir(kernel));
    s.slot = own_slot(s.b, kernel, round_up(s.bytes, s.alignment));
    s.bytes = 0;
    kp_region_walk(body, change_spaces, NULL);
    kp_region_walk(body, place, &s);
    return KP_CHANGED;
}

const kp_pass vulkan_pass_spill_private = {
    .size = sizeof(kp_pass),
    .name = "vulkan-spill-private",
    .summary = "Moves private memory to a buffer, where the driver fails on that much",
    .run_function = run,
    .phase = "lower",
    .backend = "vulkan",
};

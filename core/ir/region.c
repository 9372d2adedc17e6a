/* Regions: their arguments, and walks over their ops. */
#include "ir/ir.h"

kp_region *kp_region_create(kp_ir *ir)
{
    kp_region *region = kp_arena_allocate(ir->arena, 1, sizeof *region);
    region->ir = ir;
    return region;
}

kp_op *kp_region_owner(const kp_region *region)
{
    return region->owner;
}

kp_op *kp_region_first(const kp_region *region)
{
    return region->first;
}

kp_op *kp_region_last(const kp_region *region)
{
    return region->last;
}

uint32_t kp_region_argument_count(const kp_region *region)
{
    return region->argument_count;
}

kp_value *kp_region_argument(const kp_region *region, uint32_t index)
{
    return region->arguments[index];
}

kp_value *kp_region_add_argument(kp_region *region, kp_type type)
{
    kp_value *argument = kp_value_create(region->ir, type);
    argument->region = region;
    argument->index = region->argument_count;
    region->arguments =
        kp_ir_grow(region->ir, region->arguments, region->argument_count, sizeof(kp_value *));
    region->arguments[region->argument_count++] = argument;
    return argument;
}

void kp_region_remove_argument(kp_region *region, uint32_t index)
{
    region->argument_count--;
    for (uint32_t i = index; i < region->argument_count; i++) {
        region->arguments[i] = region->arguments[i + 1];
        region->arguments[i]->index = i;
    }
}

bool kp_region_walk(kp_region *region, kp_visitor *visit, void *data)
{
    bool any = false;

    KP_EACH_OP (op, region) {
        for (uint32_t i = 0; i < op->region_count; i++)
            any |= kp_region_walk(op->regions[i], visit, data);
        any |= visit(op, data);
    }
    return any;
}

bool kp_region_defines(const kp_region *region, const kp_value *value)
{
    const kp_region *inner = kp_value_region(value);
    while (inner && inner != region)
        inner = inner->owner ? inner->owner->parent : NULL;
    return inner != NULL;
}

size_t kp_region_size(const kp_region *region)
{
    size_t size = 0;

    KP_EACH_OP (op, region) {
        size++;
        for (uint32_t i = 0; i < op->region_count; i++)
            size += kp_region_size(op->regions[i]);
    }
    return size;
}

uint32_t kp_region_depth(const kp_region *region)
{
    uint32_t depth = 0;

    for (; region && region->owner; region = region->owner->parent)
        depth++;
    return depth;
}

uint32_t kp_region_height(const kp_region *region)
{
    uint32_t below = 0;

    KP_EACH_OP (op, region) {
        for (uint32_t i = 0; i < op->region_count; i++) {
            uint32_t height = kp_region_height(op->regions[i]);
            below = height > below ? height : below;
        }
    }
    return below + 1;
}

uint32_t kp_region_effects(const kp_region *region)
{
    uint32_t effects = 0;

    KP_EACH_OP (op, region)
        effects |= kp_op_effects(op);
    return effects;
}

/* Tells the core which matrix shapes a device with given traits has. */
#include "matrices.h"

const vulkan_product vulkan_products[] = {
    {VULKAN_FEATURE(MATRIX), 32, 16, 16, 16, KP_F16, KP_F32},
    {VULKAN_FEATURE(MATRIX_F16), 32, 16, 16, 16, KP_F16, KP_F16},
    {VULKAN_FEATURE(MATRIX_BF16), 32, 16, 16, 16, KP_BF16, KP_F32},
    {VULKAN_FEATURE(MATRIX_I8), 32, 16, 16, 32, KP_I8, KP_I32},
    {VULKAN_FEATURE(MATRIX_NARROW), 32, 16, 8, 16, KP_F16, KP_F32},
    {VULKAN_FEATURE(MATRIX), 8, 8, 8, 8, KP_F16, KP_F32},
    {VULKAN_FEATURE(MATRIX_F16), 8, 8, 8, 8, KP_F16, KP_F16},
    {VULKAN_FEATURE(MATRIX_I8), 8, 8, 8, 8, KP_I8, KP_I32},
    {0},
};

/* The extension asks for the memory model and full subgroups. Shared memory is reached as vectors.
 */
static uint64_t needs_of(const vulkan_product *product)
{
    uint64_t needs = product->trait | VULKAN_FEATURE(MATRIX) | VULKAN_FEATURE(MEMORY_MODEL) |
                     VULKAN_FEATURE(FULL_SUBGROUPS) | VULKAN_FEATURE(SHARED_LAYOUT) |
                     VULKAN_FEATURE(STORAGE16) | VULKAN_FEATURE(INT16);

    return product->input == KP_I8 ? needs | VULKAN_FEATURE(INT8) | VULKAN_FEATURE(STORAGE8)
                                   : needs;
}

const kp_matrix_shape *const *vulkan_matrix_shapes(const vulkan_traits *traits, bool has_halves,
                                                   kp_arena *arena)
{
    const kp_matrix_shape **shapes = (const kp_matrix_shape **)kp_arena_allocate(
        arena, KP_COUNT_OF(vulkan_products), sizeof(kp_matrix_shape *));
    size_t count = 0;

    for (const vulkan_product *p = vulkan_products; p->input && has_halves; p++) {
        if (p->subgroup_size != traits->subgroup_size || (needs_of(p) & ~traits->features))
            continue;
        kp_matrix_shape *shape = kp_arena_allocate(arena, 1, sizeof *shape);
        *shape = (kp_matrix_shape){.size = sizeof *shape,
                                   .lanes = KP_WARP_SIZE,
                                   .m = p->m,
                                   .n = p->n,
                                   .k = p->k,
                                   .input = p->input,
                                   .accumulator = p->accumulator};
        shapes[count++] = shape;
    }
    return shapes;
}

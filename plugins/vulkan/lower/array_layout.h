/* Places the objects of shared or private memory in arrays, and the arrays at addresses. */
#ifndef VULKAN_LOWER_ARRAY_LAYOUT_H
#define VULKAN_LOWER_ARRAY_LAYOUT_H

#include "classes.h"

typedef struct vulkan_array {
    /* The address that the kernel sees for its first byte. Arrays lie apart, and far from null. */
    uint32_t address;
    uint64_t bytes;
    bool is_dynamic; /* the launch's dynamic shared memory follows those bytes */
} vulkan_array;

typedef struct vulkan_layout {
    vulkan_array *arrays; /* a growing array: one for each class, or one for all */
    uint64_t bytes;       /* that all of them take, before any dynamic shared memory */
    kp_map *offsets;      /* by object */
    kp_arena *arena;
} vulkan_layout;

vulkan_layout vulkan_layout_make(const vulkan_class *classes, bool has_one_array);
void vulkan_layout_free(vulkan_layout *layout);
/* In bytes from the start of its array. */
uint64_t vulkan_layout_offset(const vulkan_layout *layout, const kp_op *object);

#endif

/* The cooperative matrix products that the backend can use. */
#ifndef VULKAN_MATRICES_H
#define VULKAN_MATRICES_H

#include "traits.h"

#include <kernpipe/matrix.h>

/* A device with that subgroup size and that trait has the product. The best come first. */
typedef struct vulkan_product {
    uint64_t trait;
    uint32_t subgroup_size;
    uint32_t m;
    uint32_t n;
    uint32_t k;
    kp_type input; /* 0 ends the list */
    kp_type accumulator;
} vulkan_product;

extern const vulkan_product vulkan_products[];

const kp_matrix_shape *const *vulkan_matrix_shapes(const vulkan_traits *traits, bool has_halves,
                                                   kp_arena *arena);

#endif

/* A physical device: what it offers, and how to ask for that. */
#ifndef VULKAN_ADAPTER_H
#define VULKAN_ADAPTER_H

#include "../traits.h"

#include <kernpipe/plugin.h>
#include <vulkan/vulkan.h>

#define VULKAN_NO_FAMILY UINT32_MAX

typedef struct vulkan_adapter {
    kp_device_info info;
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    vulkan_traits traits;
    uint32_t extensions; /* a bit for each that is offered, of those that features.c lists */
    uint32_t family;
    uint32_t queue_count;
    uint32_t timestamp_bits;
    uint32_t sparse_family; /* VULKAN_NO_FAMILY unless sparse binding makes larger buffers */
    uint32_t heap;          /* the one that buffers live in */
    uint64_t max_allocation_bytes;
    uint64_t import_alignment; /* 0 if host memory cannot be imported */
    bool has_budget;
    bool must_stay_loaded; /* its driver goes wrong once it has been unloaded a few times */
} vulkan_adapter;

/* Fails as KP_ERROR_NO_DEVICE for a device below the baseline, and says what it lacks. */
kp_status vulkan_adapter_survey(VkInstance instance, VkPhysicalDevice handle, kp_arena *arena,
                                vulkan_adapter *adapter, kp_error **error);

/* products.c */

void vulkan_read_products(VkInstance instance, vulkan_adapter *adapter);

/* features.c */

typedef enum vulkan_extension {
    VULKAN_EXTENSION_ATOMIC_FLOAT,
    VULKAN_EXTENSION_SHARED_LAYOUT,
    VULKAN_EXTENSION_SIZE_CONTROL,
    VULKAN_EXTENSION_UNIFORM_FLOW,
    VULKAN_EXTENSION_RECONVERGENCE,
    VULKAN_EXTENSION_MATRIX,
    VULKAN_EXTENSION_BF16,
    VULKAN_EXTENSION_HOST_MEMORY,
    VULKAN_EXTENSION_BUDGET,
    VULKAN_EXTENSION_PORTABILITY,
    /* These are only asked for their properties. */
    VULKAN_EXTENSION_MAINTENANCE_4,
    VULKAN_EXTENSION_NVIDIA_CORES,
    VULKAN_EXTENSION_AMD_CORES,
    VULKAN_EXTENSION_COUNT
} vulkan_extension;

/* Also true of one that is part of the device's version of Vulkan. */
bool vulkan_adapter_offers(const vulkan_adapter *adapter, vulkan_extension extension);
/* Sets the extensions, and those traits that are Vulkan features. Returns the name of a baseline
 * feature that is missing, or NULL. */
const char *vulkan_read_features(vulkan_adapter *adapter, bool *binds_sparsely);
/* The device gets only the features that the traits still have. */
VkResult vulkan_create_device(const vulkan_adapter *adapter, VkDevice *device);

/* Puts `link` right after `head` in a chain of Vulkan structs. */
void vulkan_chain(void *head, void *link, VkStructureType type);

#endif

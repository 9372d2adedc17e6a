/* Keeps the matrix traits whose products the device lists. */
#include "../matrices.h"
#include "adapter.h"

/* VkCooperativeMatrixPropertiesKHR and its numbers, which older headers lack. */
typedef struct listed_product {
    VkStructureType type;
    void *next;
    uint32_t m;
    uint32_t n;
    uint32_t k;
    uint32_t components[4]; /* of A, B, the accumulator and the result */
    VkBool32 saturates;
    uint32_t scope;
} listed_product;

typedef VkResult(VKAPI_PTR *list_products)(VkPhysicalDevice, uint32_t *, listed_product *);

enum { PRODUCT_TYPE = 1000506001, SUBGROUP_SCOPE = 3, NVIDIA = 0x10de };
enum { F16 = 0, F32 = 1, SIGNED_8 = 3, SIGNED_32 = 5, UNSIGNED_8 = 7, UNSIGNED_32 = 9 };
enum { BF16 = 1000141000 };

static uint32_t component_of(kp_type type, bool is_unsigned)
{
    switch (type) {
    case KP_F16:
        return F16;
    case KP_BF16:
        return BF16;
    case KP_F32:
        return F32;
    case KP_I8:
        return is_unsigned ? UNSIGNED_8 : SIGNED_8;
    default:
        return is_unsigned ? UNSIGNED_32 : SIGNED_32;
    }
}

static bool is_listed(const vulkan_product *p, bool is_unsigned, const listed_product *list,
                      uint32_t count)
{
    uint32_t input = component_of(p->input, is_unsigned);
    uint32_t sum = component_of(p->accumulator, is_unsigned);

    for (const listed_product *at = list; at < list + count; at++) {
        if (at->m == p->m && at->n == p->n && at->k == p->k && at->components[0] == input &&
            at->components[1] == input && at->components[2] == sum && at->components[3] == sum &&
            !at->saturates && at->scope == SUBGROUP_SCOPE)
            return true;
    }
    return false;
}

static uint64_t listed_traits(VkInstance instance, const vulkan_adapter *adapter)
{
    list_products list = (list_products)vkGetInstanceProcAddr(
        instance, "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR");
    uint64_t traits = 0;
    uint32_t count = 0;

    if (!list || list(adapter->handle, &count, NULL) < 0)
        return 0;
    listed_product *listed = kp_allocate(count, sizeof *listed);
    for (uint32_t i = 0; i < count; i++)
        listed[i].type = (VkStructureType)PRODUCT_TYPE;
    if (list(adapter->handle, &count, listed) < 0)
        count = 0;
    for (const vulkan_product *p = vulkan_products; p->input; p++) {
        if (p->subgroup_size == adapter->traits.subgroup_size &&
            is_listed(p, false, listed, count) && is_listed(p, true, listed, count))
            traits |= p->trait;
    }
    kp_free(listed);
    return traits;
}

/* Vulkan leaves it open how many elements a thread holds. These share them out evenly, and lay out
 * accumulators of all types alike; AMD's gfx11 does neither. */
static bool has_plain_layouts(const vulkan_adapter *adapter)
{
    return adapter->properties.vendorID == NVIDIA ||
           adapter->properties.vendorID == VK_VENDOR_ID_MESA;
}

void vulkan_read_products(VkInstance instance, vulkan_adapter *adapter)
{
    vulkan_traits *traits = &adapter->traits;
    uint64_t listed = 0;

    if (VULKAN_HAS(traits, MATRIX) && has_plain_layouts(adapter))
        listed = listed_traits(instance, adapter);
    if (!VULKAN_HAS(traits, MATRIX_BF16))
        listed &= ~VULKAN_FEATURE(MATRIX_BF16);
    traits->features &= ~(VULKAN_FEATURE(MATRIX) | VULKAN_FEATURE(MATRIX_BF16));
    traits->features |= listed & VULKAN_FEATURE(MATRIX) ? listed : 0;
}

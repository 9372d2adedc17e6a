/* Finds out what a physical device can do, and describes it to the core. */
#include "../compiler.h"
#include "device.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PROPERTIES_TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

typedef struct property_set {
    VkPhysicalDeviceProperties2 v10;
    VkPhysicalDeviceVulkan11Properties v11;
    VkPhysicalDeviceVulkan12Properties v12;
    VkPhysicalDeviceSubgroupSizeControlProperties size;
    VkPhysicalDeviceMaintenance4Properties maintenance;
    VkPhysicalDeviceExternalMemoryHostPropertiesEXT host;
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV nvidia;
    VkPhysicalDeviceShaderCorePropertiesAMD amd;
} property_set;

static void read_properties(const vulkan_adapter *adapter, property_set *set)
{
    *set = (property_set){.v10.sType = PROPERTIES_TYPE(PROPERTIES_2)};
    vulkan_chain(set, &set->v11, PROPERTIES_TYPE(VULKAN_1_1_PROPERTIES));
    vulkan_chain(set, &set->v12, PROPERTIES_TYPE(VULKAN_1_2_PROPERTIES));
    if (vulkan_adapter_offers(adapter, VULKAN_EXTENSION_SIZE_CONTROL))
        vulkan_chain(set, &set->size, PROPERTIES_TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES));
    if (vulkan_adapter_offers(adapter, VULKAN_EXTENSION_MAINTENANCE_4))
        vulkan_chain(set, &set->maintenance, PROPERTIES_TYPE(MAINTENANCE_4_PROPERTIES));
    if (vulkan_adapter_offers(adapter, VULKAN_EXTENSION_HOST_MEMORY))
        vulkan_chain(set, &set->host, PROPERTIES_TYPE(EXTERNAL_MEMORY_HOST_PROPERTIES_EXT));
    if (vulkan_adapter_offers(adapter, VULKAN_EXTENSION_NVIDIA_CORES))
        vulkan_chain(set, &set->nvidia, PROPERTIES_TYPE(SHADER_SM_BUILTINS_PROPERTIES_NV));
    if (vulkan_adapter_offers(adapter, VULKAN_EXTENSION_AMD_CORES))
        vulkan_chain(set, &set->amd, PROPERTIES_TYPE(SHADER_CORE_PROPERTIES_AMD));
    vkGetPhysicalDeviceProperties2(adapter->handle, &set->v10);
}

/* Traits */

#define IF(condition, name) ((condition) ? VULKAN_FEATURE(name) : 0)

static uint64_t float_controls(const VkPhysicalDeviceVulkan12Properties *p)
{
    bool denormals_32 = p->denormBehaviorIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    bool denormals_all = p->denormBehaviorIndependence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
    bool rounding_32 = p->roundingModeIndependence != VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_NONE;
    bool rounding_all = p->roundingModeIndependence == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;

    return IF(p->shaderSignedZeroInfNanPreserveFloat16, SPECIALS_F16) |
           IF(p->shaderSignedZeroInfNanPreserveFloat32, SPECIALS_F32) |
           IF(p->shaderSignedZeroInfNanPreserveFloat64, SPECIALS_F64) |
           IF(denormals_all && p->shaderDenormPreserveFloat16, DENORMALS_F16) |
           IF(denormals_32 && p->shaderDenormPreserveFloat32, DENORMALS_F32) |
           IF(denormals_all && p->shaderDenormPreserveFloat64, DENORMALS_F64) |
           IF(rounding_all && p->shaderRoundingModeRTEFloat16, ROUND_EVEN_F16) |
           IF(rounding_32 && p->shaderRoundingModeRTEFloat32, ROUND_EVEN_F32) |
           IF(rounding_all && p->shaderRoundingModeRTEFloat64, ROUND_EVEN_F64);
}

static uint64_t subgroup_operations(VkSubgroupFeatureFlags flags)
{
    return IF(flags & VK_SUBGROUP_FEATURE_VOTE_BIT, VOTE) |
           IF(flags & VK_SUBGROUP_FEATURE_BALLOT_BIT, BALLOT) |
           IF(flags & VK_SUBGROUP_FEATURE_SHUFFLE_BIT, SHUFFLE) |
           IF(flags & VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT, SHUFFLE_RELATIVE) |
           IF(flags & VK_SUBGROUP_FEATURE_ARITHMETIC_BIT, SUBGROUP_ARITHMETIC) |
           IF(flags & VK_SUBGROUP_FEATURE_CLUSTERED_BIT, SUBGROUP_CLUSTERS);
}

/* From 26.2 on, lavapipe leaves it to the processor. */
static bool lavapipe_fuses(uint32_t version)
{
#ifdef __x86_64__
    return version >= VK_MAKE_API_VERSION(0, 26, 2, 0) && __builtin_cpu_supports("fma");
#else
    (void)version;
    return false;
#endif
}

/* Vulkan has no query for these, so a driver gets the safe answer unless better is known. */
static uint64_t driver_habits(const property_set *set)
{
    const VkPhysicalDeviceProperties *p = &set->v10.properties;
    bool is_lavapipe = set->v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE;
    bool is_old_lavapipe = is_lavapipe && VK_API_VERSION_MAJOR(p->driverVersion) < 26;
    bool is_mesa = strstr(set->v12.driverInfo, "Mesa");
    bool is_nvidia = set->v12.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;

    return IF(p->deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU, GPU) |
           IF(is_nvidia || (is_lavapipe && lavapipe_fuses(p->driverVersion)), FUSED_FMA) |
           IF(is_nvidia, NATIVE_MATH) | IF(is_nvidia, FRAGILE_EXCHANGE) |
           IF(is_nvidia, FRAGILE_OVERFLOW) | IF(is_nvidia, NARROWS_CONVERSIONS) |
           IF(is_nvidia, SKIPS_NARROWING) | IF(is_nvidia, SLOW_ROUNDING) |
           IF(is_nvidia, SMALL_PRIVATE) | IF(is_lavapipe, EXACT_DIVISION) |
           IF(is_lavapipe, MISFOLDS_FLOATS) | IF(is_lavapipe, WIDE_BARRIERS) |
           IF(is_lavapipe, SHALLOW_FLOW) | IF(is_lavapipe, MISROUNDS_DOUBLES) |
           IF(is_lavapipe && VK_API_VERSION_MAJOR(p->driverVersion) > 22, IDLE_LOADS) |
           IF(is_old_lavapipe, MISFOLDS_EXTENSIONS) | IF(is_old_lavapipe, CUTS_LOOPS) |
           IF(is_old_lavapipe, OLD_LAVAPIPE) | IF(is_mesa, MISCOUNTS_WRAPS);
}

static bool can_pin(const vulkan_traits *traits, const property_set *set, uint32_t lanes)
{
    return VULKAN_HAS(traits, SIZE_CONTROL) && set->size.minSubgroupSize <= lanes &&
           lanes <= set->size.maxSubgroupSize;
}

/* What follows from the other traits, whether or not they were edited. */
static void settle(vulkan_traits *traits, const property_set *set)
{
    if (!can_pin(traits, set, traits->subgroup_size))
        traits->subgroup_size = set->v11.subgroupSize;
    if (VULKAN_HAS(traits, SIZE_CONTROL))
        traits->max_threads = (uint32_t)vulkan_least(
            traits->max_threads,
            (uint64_t)set->size.maxComputeWorkgroupSubgroups * traits->subgroup_size);
    traits->features |= IF(!VULKAN_HAS(traits, DENORMALS_F32), FLUSHES_DENORMALS);
    vulkan_traits_edit(traits, "", NULL);
}

static void read_traits(vulkan_traits *traits, const property_set *set)
{
    const VkPhysicalDeviceLimits *limits = &set->v10.properties.limits;
    uint64_t threads =
        vulkan_least(limits->maxComputeWorkGroupInvocations, limits->maxComputeWorkGroupSize[0]);

    traits->features |= float_controls(&set->v12) | driver_habits(set) |
                        subgroup_operations(set->v11.subgroupSupportedOperations);
    if (!(set->size.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT))
        traits->features &= ~VULKAN_FEATURE(SIZE_CONTROL);
    traits->subgroup_size = KP_WARP_SIZE;
    traits->max_threads = (uint32_t)vulkan_least(threads, 1024);
    traits->max_shared_bytes = (uint32_t)vulkan_least(limits->maxComputeSharedMemorySize, 1 << 24);
    traits->max_push_bytes =
        (uint32_t)vulkan_least(limits->maxPushConstantsSize, VULKAN_PUSH_LIMIT);
    settle(traits, set);
}

static kp_status lower_traits(vulkan_adapter *adapter, const property_set *set, kp_error **error)
{
    const char *edits = secure_getenv("KERNPIPE_VULKAN_TRAITS");
    const vulkan_traits *real = &adapter->traits;
    vulkan_traits edited = *real;
    const char *excess = NULL;

    if (vulkan_traits_edit(&edited, edits ? edits : "", error)) {
        kp_error_add_note(error, "KERNPIPE_VULKAN_TRAITS is '%s'", edits);
        return KP_ERROR_INVALID;
    }
    /* Code that is tuned for a GPU runs anywhere. */
    uint64_t gained = (edited.features & ~real->features & ~VULKAN_QUIRKS & ~VULKAN_FEATURE(GPU)) |
                      (real->features & ~edited.features & VULKAN_QUIRKS);
    if (gained)
        excess = vulkan_feature_name(gained);
    else if (edited.subgroup_size != real->subgroup_size &&
             !can_pin(&edited, set, edited.subgroup_size))
        excess = "subgroup";
    else if (edited.max_threads > real->max_threads)
        excess = "threads";
    else if (edited.max_shared_bytes > real->max_shared_bytes)
        excess = "shared";
    else if (edited.max_push_bytes > real->max_push_bytes)
        excess = "push";
    if (excess)
        return kp_fail(error, KP_ERROR_INVALID,
                       "KERNPIPE_VULKAN_TRAITS asks more of '%s' than %s has", excess,
                       adapter->properties.deviceName);
    settle(&edited, set);
    adapter->traits = edited;
    return KP_OK;
}

/* Queues and memory */

/* A family that draws nothing keeps long kernels out of the display's way. */
static int family_merit(const VkQueueFamilyProperties *family)
{
    if (!(family->queueFlags & VK_QUEUE_COMPUTE_BIT))
        return 0;
    return 1 + (family->timestampValidBits ? 2 : 0) + !(family->queueFlags & VK_QUEUE_GRAPHICS_BIT);
}

static void choose_families(vulkan_adapter *adapter, bool binds_sparsely)
{
    VkQueueFamilyProperties families[32];
    uint32_t count = KP_COUNT_OF(families);
    int best = 0;

    vkGetPhysicalDeviceQueueFamilyProperties(adapter->handle, &count, families);
    adapter->family = adapter->sparse_family = VULKAN_NO_FAMILY;
    for (uint32_t i = 0; i < count; i++) {
        if (family_merit(&families[i]) <= best)
            continue;
        best = family_merit(&families[i]);
        adapter->family = i;
        adapter->queue_count = (uint32_t)vulkan_least(families[i].queueCount, VULKAN_MAX_ENGINES);
        adapter->timestamp_bits = families[i].timestampValidBits;
    }
    for (uint32_t i = 0; binds_sparsely && i < count; i++)
        if (families[i].queueFlags & VK_QUEUE_SPARSE_BINDING_BIT &&
            (i == adapter->family || adapter->sparse_family == VULKAN_NO_FAMILY))
            adapter->sparse_family = i;
}

static void read_memory(vulkan_adapter *adapter, const property_set *set)
{
    const VkMemoryHeap *heaps = adapter->memory.memoryHeaps;
    uint64_t total = 0;

    vkGetPhysicalDeviceMemoryProperties(adapter->handle, &adapter->memory);
    for (uint32_t i = 0; i < adapter->memory.memoryHeapCount; i++) {
        if (heaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heaps[i].size > total) {
            total = heaps[i].size;
            adapter->heap = i;
        }
    }
    uint64_t buffer = vulkan_least(
        set->maintenance.maxBufferSize ? set->maintenance.maxBufferSize : total, total);
    uint64_t plain = vulkan_least(buffer, set->v11.maxMemoryAllocationSize);
    uint64_t sparse = vulkan_least(buffer, set->v10.properties.limits.sparseAddressSpaceSize);

    if (sparse <= plain)
        adapter->sparse_family = VULKAN_NO_FAMILY;
    adapter->max_allocation_bytes = plain / VULKAN_ALIGNMENT * VULKAN_ALIGNMENT;
    adapter->import_alignment = set->host.minImportedHostPointerAlignment;
    adapter->has_budget = vulkan_adapter_offers(adapter, VULKAN_EXTENSION_BUDGET);
    adapter->info.memory_bytes = total;
    adapter->info.max_buffer_bytes = (adapter->sparse_family == VULKAN_NO_FAMILY ? plain : sparse) /
                                     VULKAN_ALIGNMENT * VULKAN_ALIGNMENT;
    adapter->info.flags = adapter->import_alignment ? KP_DEVICE_WRAPS_HOST_MEMORY : 0;
}

static int32_t rank_of(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
        return 40;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
        return 30;
    default:
        return 10;
    }
}

/* 0 where the driver does not tell. */
static uint32_t count_units(const property_set *set)
{
    if (set->v10.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU)
        return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
    return set->nvidia.shaderSMCount + set->amd.shaderEngineCount *
                                           set->amd.shaderArraysPerEngineCount *
                                           set->amd.computeUnitsPerShaderArray;
}

kp_status vulkan_adapter_survey(VkInstance instance, VkPhysicalDevice handle, kp_arena *arena,
                                vulkan_adapter *adapter, kp_error **error)
{
    const VkPhysicalDeviceProperties *properties = &adapter->properties;
    const char *name = properties->deviceName;
    bool binds_sparsely;
    property_set set;

    adapter->handle = handle;
    vkGetPhysicalDeviceProperties(handle, &adapter->properties);
    if (properties->apiVersion < VK_API_VERSION_1_2)
        return kp_fail(error, KP_ERROR_NO_DEVICE, "%s has Vulkan %u.%u, and 1.2 is needed", name,
                       VK_API_VERSION_MAJOR(properties->apiVersion),
                       VK_API_VERSION_MINOR(properties->apiVersion));
    const char *missing = vulkan_read_features(adapter, &binds_sparsely);
    read_properties(adapter, &set);
    choose_families(adapter, binds_sparsely);
    if (adapter->family == VULKAN_NO_FAMILY)
        missing = "a compute queue";
    else if (set.v11.subgroupSize < 4 || set.v11.subgroupSize > 128)
        missing = "subgroups of 4 to 128 lanes";
    else if (set.v12.driverID == VK_DRIVER_ID_MESA_LLVMPIPE && set.v11.subgroupSize > 16)
        missing = "the subgroups that it claims: LP_NATIVE_VECTOR_WIDTH can be at most 512";
    if (missing)
        return kp_fail(error, KP_ERROR_NO_DEVICE, "%s lacks %s", name, missing);

    adapter->must_stay_loaded = set.v12.driverID == VK_DRIVER_ID_NVIDIA_PROPRIETARY;
    read_traits(&adapter->traits, &set);
    vulkan_read_products(instance, adapter);
    kp_status status = lower_traits(adapter, &set, error);
    if (status)
        return status;
    adapter->info = (kp_device_info){
        .size = sizeof adapter->info,
        .rank = rank_of(properties->deviceType),
        .name = name,
        .target = vulkan_target(&adapter->traits, arena),
        .compute_units = count_units(&set),
    };
    read_memory(adapter, &set);
    return KP_OK;
}

/* The mock driver's entry points, and what its devices say of themselves. */
#include "mock.h"

#include <stdlib.h>
#include <string.h>

#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

mock_gpu mock;

static mock_object adapters[MOCK_DEVICES];

static VkResult enumerate(uint32_t *count, void *to, const void *from, uint32_t total, size_t size)
{
    if (!to || *count > total)
        *count = total;
    if (to)
        memcpy(to, from, *count * size);
    return *count < total ? VK_INCOMPLETE : VK_SUCCESS;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    return mock_create(instance, 0);
}

static void destroy_instance(VkInstance instance, const VkAllocationCallbacks *allocator)
{
    mock_destroy(MOCK(instance));
}

static VkResult get_version(uint32_t *version)
{
    *version = VK_API_VERSION_1_2;
    return VK_SUCCESS;
}

static VkResult list_no_extensions(const char *layer, uint32_t *count, VkExtensionProperties *list)
{
    *count = 0;
    return VK_SUCCESS;
}

static VkResult list_extensions(VkPhysicalDevice adapter, const char *layer, uint32_t *count,
                                VkExtensionProperties *list)
{
    static const VkExtensionProperties offered[] = {
        {"VK_EXT_external_memory_host", 1},
        {"VK_EXT_memory_budget", 1},
        {"VK_EXT_shader_atomic_float", 1},
        {"VK_EXT_subgroup_size_control", 2},
        {"VK_KHR_workgroup_memory_explicit_layout", 1},
        {"VK_KHR_shader_maximal_reconvergence", 1},
    };

    return enumerate(count, list, offered, mock.lanes ? KP_COUNT_OF(offered) : 2, sizeof *list);
}

static VkResult list_adapters(VkInstance instance, uint32_t *count, VkPhysicalDevice *list)
{
    mock_object *handles[MOCK_DEVICES];

    for (size_t i = 0; i < MOCK_DEVICES; i++) {
        handles[i] = &adapters[i];
        set_loader_magic_value(handles[i]);
    }
    return enumerate(count, list, (const void *)handles, mock.device_count, sizeof(void *));
}

static void get_properties(VkPhysicalDevice adapter, VkPhysicalDeviceProperties *properties)
{
    static const char *const names[] = {"old mock", "integrated mock", "discrete mock"};
    ptrdiff_t index = MOCK(adapter) - adapters;

    *properties = (VkPhysicalDeviceProperties){
        .apiVersion = index == MOCK_OLD ? VK_API_VERSION_1_1 : VK_API_VERSION_1_2,
        .deviceID = (uint32_t)index,
        .deviceType = index == MOCK_DISCRETE ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
                                             : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        .limits = {.maxPushConstantsSize = mock.lanes == 32 ? 256 : 128,
                   .maxMemoryAllocationCount = 4096,
                   .sparseAddressSpaceSize = UINT64_C(1) << 40,
                   .maxComputeSharedMemorySize = 48 << 10,
                   .maxComputeWorkGroupCount = {INT32_MAX, 65535, 65535},
                   .maxComputeWorkGroupInvocations = 1024,
                   .maxComputeWorkGroupSize = {1024, 1024, 64},
                   .timestampPeriod = MOCK_TICK_NS,
                   .nonCoherentAtomSize = 64},
    };
    memcpy(properties->deviceName, names[index], strlen(names[index]));
}

static void add_interpreter_properties(VkPhysicalDeviceProperties2 *properties)
{
    VkPhysicalDeviceVulkan11Properties *v11 = mock_find(properties, TYPE(VULKAN_1_1_PROPERTIES));
    VkPhysicalDeviceVulkan12Properties *v12 = mock_find(properties, TYPE(VULKAN_1_2_PROPERTIES));
    VkPhysicalDeviceSubgroupSizeControlProperties *size =
        mock_find(properties, TYPE(SUBGROUP_SIZE_CONTROL_PROPERTIES));

    if (v11) {
        v11->subgroupSize = mock.lanes;
        v11->subgroupSupportedOperations |= VK_SUBGROUP_FEATURE_VOTE_BIT |
                                            VK_SUBGROUP_FEATURE_BALLOT_BIT |
                                            VK_SUBGROUP_FEATURE_SHUFFLE_BIT;
    }
    if (v12) {
        v12->denormBehaviorIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
        v12->roundingModeIndependence = VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL;
        v12->shaderSignedZeroInfNanPreserveFloat16 = VK_TRUE;
        v12->shaderSignedZeroInfNanPreserveFloat32 = VK_TRUE;
        v12->shaderSignedZeroInfNanPreserveFloat64 = VK_TRUE;
        v12->shaderDenormPreserveFloat16 = VK_TRUE;
        v12->shaderRoundingModeRTEFloat16 = VK_TRUE;
        v12->shaderRoundingModeRTEFloat32 = VK_TRUE;
        v12->shaderRoundingModeRTEFloat64 = VK_TRUE;
    }
    if (size) {
        size->minSubgroupSize = size->maxSubgroupSize = mock.lanes;
        size->maxComputeWorkgroupSubgroups = 1024 / mock.lanes;
        size->requiredSubgroupSizeStages = VK_SHADER_STAGE_COMPUTE_BIT;
    }
}

static void get_properties2(VkPhysicalDevice adapter, VkPhysicalDeviceProperties2 *properties)
{
    VkPhysicalDeviceVulkan11Properties *v11 = mock_find(properties, TYPE(VULKAN_1_1_PROPERTIES));
    VkPhysicalDeviceVulkan12Properties *v12 = mock_find(properties, TYPE(VULKAN_1_2_PROPERTIES));
    VkPhysicalDeviceExternalMemoryHostPropertiesEXT *host =
        mock_find(properties, TYPE(EXTERNAL_MEMORY_HOST_PROPERTIES_EXT));

    get_properties(adapter, &properties->properties);
    if (v11) {
        v11->subgroupSize = 32;
        v11->subgroupSupportedStages = VK_SHADER_STAGE_COMPUTE_BIT;
        v11->subgroupSupportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
        v11->maxMemoryAllocationSize = MOCK_ALLOCATION_BYTES;
    }
    if (v12) {
        v12->driverID = mock.driver;
        v12->maxTimelineSemaphoreValueDifference = INT32_MAX;
    }
    if (host)
        host->minImportedHostPointerAlignment = MOCK_IMPORT_ALIGNMENT;
    if (mock.lanes)
        add_interpreter_properties(properties);
}

static void get_features(VkPhysicalDevice adapter, VkPhysicalDeviceFeatures *features)
{
    *features = (VkPhysicalDeviceFeatures){.shaderInt64 = VK_TRUE, .sparseBinding = VK_TRUE};
    features->shaderInt16 = features->shaderFloat64 = mock.lanes != 0;
}

/* Sets the flags of a struct in the chain, up to its size. */
static void offer_all(void *chain, VkStructureType type, size_t size)
{
    char *found = mock_find(chain, type);

    for (size_t at = sizeof(VkBaseOutStructure); found && at < size; at += sizeof(VkBool32))
        memcpy(found + at, &(VkBool32){VK_TRUE}, sizeof(VkBool32));
}

static void add_interpreter_features(VkPhysicalDeviceFeatures2 *features)
{
    const VkStructureType reconvergence = (VkStructureType)1000434000; /* newer than some headers */

    offer_all(features, TYPE(VULKAN_1_1_FEATURES), sizeof(VkPhysicalDeviceVulkan11Features));
    offer_all(features, TYPE(VULKAN_1_2_FEATURES), sizeof(VkPhysicalDeviceVulkan12Features));
    offer_all(features, TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT),
              sizeof(VkPhysicalDeviceShaderAtomicFloatFeaturesEXT));
    offer_all(features, TYPE(SUBGROUP_SIZE_CONTROL_FEATURES),
              sizeof(VkPhysicalDeviceSubgroupSizeControlFeatures));
    offer_all(features, TYPE(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR),
              sizeof(VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR));
    offer_all(features, reconvergence, sizeof(VkBaseOutStructure) + sizeof(VkBool32));
}

static void get_features2(VkPhysicalDevice adapter, VkPhysicalDeviceFeatures2 *features)
{
    VkPhysicalDeviceVulkan12Features *v12 = mock_find(features, TYPE(VULKAN_1_2_FEATURES));

    get_features(adapter, &features->features);
    if (v12) {
        v12->timelineSemaphore = VK_TRUE;
        v12->bufferDeviceAddress = !mock.lacks_addresses;
    }
    if (mock.lanes)
        add_interpreter_features(features);
}

/* The integrated device binds sparse memory in another family than it computes in. */
static void list_families(VkPhysicalDevice adapter, uint32_t *count, VkQueueFamilyProperties *list)
{
    VkQueueFlags computes = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    VkQueueFlags binds = VK_QUEUE_SPARSE_BINDING_BIT;
    VkQueueFamilyProperties families[] = {
        {VK_QUEUE_TRANSFER_BIT | binds, 1, 0, {1, 1, 1}},
        {VK_QUEUE_GRAPHICS_BIT | computes, 1, MOCK_CLOCK_BITS, {1, 1, 1}},
        {computes | (MOCK(adapter) == &adapters[MOCK_DISCRETE] ? binds : 0),
         2,
         MOCK_CLOCK_BITS,
         {1, 1, 1}},
    };

    enumerate(count, list, families, KP_COUNT_OF(families), sizeof *list);
}

static void get_memory(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties *memory)
{
    *memory = (VkPhysicalDeviceMemoryProperties){
        .memoryTypeCount = MOCK_MEMORY_TYPES,
        .memoryTypes = {[MOCK_SYSTEM_MEMORY] = {0, 0},
                        [MOCK_LOCAL_MEMORY] = {LOCAL, 2},
                        [MOCK_INCOHERENT_MEMORY] = {VISIBLE | CACHED, 0},
                        [MOCK_UNCACHED_MEMORY] = {VISIBLE | COHERENT, 0},
                        [MOCK_CACHED_MEMORY] = {VISIBLE | COHERENT | CACHED, 0},
                        [MOCK_WINDOW_MEMORY] = {LOCAL | VISIBLE | COHERENT, 1}},
        .memoryHeapCount = 3,
        .memoryHeaps = {{UINT64_C(8) << 30, 0},
                        {16 << 20, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT},
                        {MOCK_HEAP_BYTES, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}},
    };
}

static void get_memory2(VkPhysicalDevice adapter, VkPhysicalDeviceMemoryProperties2 *memory)
{
    VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget =
        mock_find(memory, TYPE(MEMORY_BUDGET_PROPERTIES_EXT));

    get_memory(adapter, &memory->memoryProperties);
    if (budget) {
        budget->heapBudget[2] = MOCK_FREE_BYTES;
        budget->heapUsage[2] = mock.bytes[MOCK_LOCAL_MEMORY];
    }
}

static void get_external_buffer(VkPhysicalDevice adapter,
                                const VkPhysicalDeviceExternalBufferInfo *info,
                                VkExternalBufferProperties *properties)
{
    properties->externalMemoryProperties = (VkExternalMemoryProperties){
        VK_EXTERNAL_MEMORY_FEATURE_IMPORTABLE_BIT, 0, info->handleType};
}

static void get_format(VkPhysicalDevice adapter, VkFormat format, VkFormatProperties *properties)
{
    *properties = (VkFormatProperties){0};
}

static PFN_vkVoidFunction find_function(VkDevice device, const char *name);

static const mock_function device_functions[] = {
    MOCK_FUNCTION(CreateInstance, create_instance),
    MOCK_FUNCTION(DestroyInstance, destroy_instance),
    MOCK_FUNCTION(EnumerateInstanceVersion, get_version),
    MOCK_FUNCTION(EnumerateInstanceExtensionProperties, list_no_extensions),
    MOCK_FUNCTION(EnumerateDeviceExtensionProperties, list_extensions),
    MOCK_FUNCTION(EnumeratePhysicalDevices, list_adapters),
    MOCK_FUNCTION(GetDeviceProcAddr, find_function),
    MOCK_FUNCTION(GetPhysicalDeviceProperties, get_properties),
    MOCK_FUNCTION(GetPhysicalDeviceProperties2, get_properties2),
    MOCK_FUNCTION(GetPhysicalDeviceFeatures, get_features),
    MOCK_FUNCTION(GetPhysicalDeviceFeatures2, get_features2),
    MOCK_FUNCTION(GetPhysicalDeviceQueueFamilyProperties, list_families),
    MOCK_FUNCTION(GetPhysicalDeviceMemoryProperties, get_memory),
    MOCK_FUNCTION(GetPhysicalDeviceMemoryProperties2, get_memory2),
    MOCK_FUNCTION(GetPhysicalDeviceExternalBufferProperties, get_external_buffer),
    MOCK_FUNCTION(GetPhysicalDeviceFormatProperties, get_format),
    /* The loader insists on these two, and nothing calls them. */
    {"vkGetPhysicalDeviceImageFormatProperties", abort},
    {"vkGetPhysicalDeviceSparseImageFormatProperties", abort},
    {0},
};

static PFN_vkVoidFunction find_function(VkDevice device, const char *name)
{
    const mock_function *tables[] = {device_functions, mock_object_functions, mock_queue_functions};

    for (size_t i = 0; i < KP_COUNT_OF(tables); i++)
        for (const mock_function *function = tables[i]; function->name; function++)
            if (strcmp(function->name, name) == 0)
                return function->address;
    return NULL;
}

KP_API PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *pName)
{
    return find_function(NULL, pName);
}

KP_API VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *pVersion)
{
    const char *lanes = getenv("KP_MOCK_LANES");

    if (lanes) {
        mock.device_count = MOCK_DEVICES;
        mock.lanes = (uint32_t)strtoul(lanes, NULL, 10);
        mock.driver = mock.lanes == 32 ? VK_DRIVER_ID_NVIDIA_PROPRIETARY : VK_DRIVER_ID_MESA_RADV;
    }
    *pVersion = 5;
    return VK_SUCCESS;
}

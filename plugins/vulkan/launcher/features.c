/* Maps traits to Vulkan's features and extensions, to read them and to enable them. */
#include "adapter.h"

#include <string.h>

#define FEATURES_TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name

#ifndef VK_KHR_shader_maximal_reconvergence
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR \
    ((VkStructureType)1000434000)
typedef struct VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR {
    VkStructureType sType;
    void *pNext;
    VkBool32 shaderMaximalReconvergence;
} VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR;
#endif

#ifndef VK_KHR_cooperative_matrix
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COOPERATIVE_MATRIX_FEATURES_KHR \
    ((VkStructureType)1000506000)
typedef struct VkPhysicalDeviceCooperativeMatrixFeaturesKHR {
    VkStructureType sType;
    void *pNext;
    VkBool32 cooperativeMatrix;
    VkBool32 cooperativeMatrixRobustBufferAccess;
} VkPhysicalDeviceCooperativeMatrixFeaturesKHR;
#endif

#ifndef VK_KHR_shader_bfloat16
#define VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_BFLOAT16_FEATURES_KHR ((VkStructureType)1000141000)
typedef struct VkPhysicalDeviceShaderBfloat16FeaturesKHR {
    VkStructureType sType;
    void *pNext;
    VkBool32 shaderBFloat16Type;
    VkBool32 shaderBFloat16DotProduct;
    VkBool32 shaderBFloat16CooperativeMatrix;
} VkPhysicalDeviceShaderBfloat16FeaturesKHR;
#endif

typedef struct feature_set {
    VkPhysicalDeviceFeatures2 v10;
    VkPhysicalDeviceVulkan11Features v11;
    VkPhysicalDeviceVulkan12Features v12;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT floats;
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR layout;
    VkPhysicalDeviceSubgroupSizeControlFeatures size;
    VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR flow;
    VkPhysicalDeviceShaderMaximalReconvergenceFeaturesKHR reconvergence;
    VkPhysicalDeviceCooperativeMatrixFeaturesKHR matrix;
    VkPhysicalDeviceShaderBfloat16FeaturesKHR bf16;
} feature_set;

static const struct extension {
    const char *name;
    uint64_t traits;  /* it is enabled for any of these, or always if there are none */
    uint32_t core_in; /* the version of Vulkan that took it in, or 0 */
    VkStructureType type;
    size_t offset; /* of its features, or 0 */
} extensions[VULKAN_EXTENSION_COUNT] = {
    [VULKAN_EXTENSION_ATOMIC_FLOAT] = {"VK_EXT_shader_atomic_float",
                                       VULKAN_FEATURE(ATOMIC_ADD_F32) |
                                           VULKAN_FEATURE(ATOMIC_ADD_F64) |
                                           VULKAN_FEATURE(SHARED_ATOMIC_ADD_F32) |
                                           VULKAN_FEATURE(SHARED_ATOMIC_ADD_F64),
                                       0, FEATURES_TYPE(SHADER_ATOMIC_FLOAT_FEATURES_EXT),
                                       offsetof(feature_set, floats)},
    [VULKAN_EXTENSION_SHARED_LAYOUT] = {"VK_KHR_workgroup_memory_explicit_layout",
                                        VULKAN_FEATURE(SHARED_LAYOUT), 0,
                                        FEATURES_TYPE(
                                            WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR),
                                        offsetof(feature_set, layout)},
    [VULKAN_EXTENSION_SIZE_CONTROL] = {"VK_EXT_subgroup_size_control",
                                       VULKAN_FEATURE(SIZE_CONTROL) |
                                           VULKAN_FEATURE(FULL_SUBGROUPS),
                                       VK_API_VERSION_1_3,
                                       FEATURES_TYPE(SUBGROUP_SIZE_CONTROL_FEATURES),
                                       offsetof(feature_set, size)},
    [VULKAN_EXTENSION_UNIFORM_FLOW] = {"VK_KHR_shader_subgroup_uniform_control_flow",
                                       VULKAN_FEATURE(UNIFORM_FLOW), 0,
                                       FEATURES_TYPE(
                                           SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW_FEATURES_KHR),
                                       offsetof(feature_set, flow)},
    [VULKAN_EXTENSION_RECONVERGENCE] = {"VK_KHR_shader_maximal_reconvergence",
                                        VULKAN_FEATURE(RECONVERGENCE), 0,
                                        FEATURES_TYPE(SHADER_MAXIMAL_RECONVERGENCE_FEATURES_KHR),
                                        offsetof(feature_set, reconvergence)},
    [VULKAN_EXTENSION_MATRIX] = {"VK_KHR_cooperative_matrix", VULKAN_FEATURE(MATRIX), 0,
                                 FEATURES_TYPE(COOPERATIVE_MATRIX_FEATURES_KHR),
                                 offsetof(feature_set, matrix)},
    [VULKAN_EXTENSION_BF16] = {"VK_KHR_shader_bfloat16", VULKAN_FEATURE(MATRIX_BF16), 0,
                               FEATURES_TYPE(SHADER_BFLOAT16_FEATURES_KHR),
                               offsetof(feature_set, bf16)},
    [VULKAN_EXTENSION_HOST_MEMORY] = {.name = "VK_EXT_external_memory_host"},
    [VULKAN_EXTENSION_BUDGET] = {.name = "VK_EXT_memory_budget"},
    [VULKAN_EXTENSION_PORTABILITY] = {.name = "VK_KHR_portability_subset"},
    [VULKAN_EXTENSION_MAINTENANCE_4] = {.name = "VK_KHR_maintenance4",
                                        .core_in = VK_API_VERSION_1_3},
    [VULKAN_EXTENSION_NVIDIA_CORES] = {.name = "VK_NV_shader_sm_builtins"},
    [VULKAN_EXTENSION_AMD_CORES] = {.name = "VK_AMD_shader_core_properties"},
};

/* A trait needs each of its rows. */
static const struct need {
    uint64_t trait;
    size_t offset;
} needs[] = {
#define NEED(trait, field) {VULKAN_FEATURE(trait), offsetof(feature_set, field)}
    NEED(INT8, v12.shaderInt8),
    NEED(INT16, v10.features.shaderInt16),
    NEED(F16, v12.shaderFloat16),
    NEED(F64, v10.features.shaderFloat64),
    NEED(STORAGE8, v12.storageBuffer8BitAccess),
    NEED(STORAGE16, v11.storageBuffer16BitAccess),
    NEED(SCALAR_LAYOUT, v12.scalarBlockLayout),
    NEED(ATOMIC64, v12.shaderBufferInt64Atomics),
    NEED(SHARED_ATOMIC64, v12.shaderSharedInt64Atomics),
    NEED(ATOMIC_ADD_F32, floats.shaderBufferFloat32AtomicAdd),
    NEED(ATOMIC_ADD_F64, floats.shaderBufferFloat64AtomicAdd),
    NEED(SHARED_ATOMIC_ADD_F32, floats.shaderSharedFloat32AtomicAdd),
    NEED(SHARED_ATOMIC_ADD_F64, floats.shaderSharedFloat64AtomicAdd),
    NEED(SHARED_LAYOUT, layout.workgroupMemoryExplicitLayout),
    NEED(SHARED_LAYOUT8, layout.workgroupMemoryExplicitLayout8BitAccess),
    NEED(SHARED_LAYOUT16, layout.workgroupMemoryExplicitLayout16BitAccess),
    NEED(MEMORY_MODEL, v12.vulkanMemoryModel),
    NEED(MEMORY_MODEL, v12.vulkanMemoryModelDeviceScope),
    NEED(SIZE_CONTROL, size.subgroupSizeControl),
    NEED(FULL_SUBGROUPS, size.computeFullSubgroups),
    NEED(SUBGROUP_TYPES, v12.shaderSubgroupExtendedTypes),
    NEED(UNIFORM_FLOW, flow.shaderSubgroupUniformControlFlow),
    NEED(RECONVERGENCE, reconvergence.shaderMaximalReconvergence),
    NEED(MATRIX, matrix.cooperativeMatrix),
    NEED(MATRIX_BF16, bf16.shaderBFloat16Type),
    NEED(MATRIX_BF16, bf16.shaderBFloat16CooperativeMatrix),
#undef NEED
};

void vulkan_chain(void *head, void *link, VkStructureType type)
{
    VkBaseOutStructure first;

    memcpy(&first, head, sizeof first);
    memcpy(link, &(VkBaseOutStructure){type, first.pNext}, sizeof first);
    first.pNext = link;
    memcpy(head, &first, sizeof first);
}

bool vulkan_adapter_offers(const vulkan_adapter *adapter, vulkan_extension extension)
{
    uint32_t core_in = extensions[extension].core_in;

    return adapter->extensions >> extension & 1 ||
           (core_in && adapter->properties.apiVersion >= core_in);
}

static VkBool32 *field_of(feature_set *set, const struct need *need)
{
    return (VkBool32 *)((char *)set + need->offset);
}

static void link_features(const vulkan_adapter *adapter, uint64_t traits, feature_set *set)
{
    *set = (feature_set){.v10.sType = FEATURES_TYPE(FEATURES_2)};
    vulkan_chain(set, &set->v11, FEATURES_TYPE(VULKAN_1_1_FEATURES));
    vulkan_chain(set, &set->v12, FEATURES_TYPE(VULKAN_1_2_FEATURES));
    for (vulkan_extension i = 0; i < VULKAN_EXTENSION_COUNT; i++)
        if (extensions[i].traits & traits && vulkan_adapter_offers(adapter, i))
            vulkan_chain(set, (char *)set + extensions[i].offset, extensions[i].type);
}

static uint32_t list_extensions(VkPhysicalDevice handle)
{
    uint32_t count = 0;
    uint32_t found = 0;

    vkEnumerateDeviceExtensionProperties(handle, NULL, &count, NULL);
    VkExtensionProperties *offered = kp_allocate(count, sizeof *offered);
    vkEnumerateDeviceExtensionProperties(handle, NULL, &count, offered);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < VULKAN_EXTENSION_COUNT; j++)
            found |= (uint32_t)(strcmp(offered[i].extensionName, extensions[j].name) == 0) << j;
    kp_free(offered);
    return found;
}

const char *vulkan_read_features(vulkan_adapter *adapter, bool *binds_sparsely)
{
    feature_set set;
    uint64_t missing = 0;

    adapter->extensions = list_extensions(adapter->handle);
    link_features(adapter, UINT64_MAX, &set);
    vkGetPhysicalDeviceFeatures2(adapter->handle, &set.v10);
    for (size_t i = 0; i < KP_COUNT_OF(needs); i++) {
        adapter->traits.features |= needs[i].trait;
        missing |= *field_of(&set, &needs[i]) ? 0 : needs[i].trait;
    }
    adapter->traits.features &= ~missing;
    *binds_sparsely = set.v10.features.sparseBinding;

    if (!set.v12.bufferDeviceAddress)
        return "buffer device addresses";
    if (!set.v10.features.shaderInt64)
        return "64-bit integers";
    return set.v12.timelineSemaphore ? NULL : "timeline semaphores";
}

static void choose_features(const vulkan_adapter *adapter, feature_set *set)
{
    link_features(adapter, adapter->traits.features, set);
    set->v10.features.shaderInt64 = VK_TRUE;
    set->v10.features.sparseBinding = adapter->sparse_family != VULKAN_NO_FAMILY;
    set->v12.bufferDeviceAddress = VK_TRUE;
    set->v12.timelineSemaphore = VK_TRUE;
    for (size_t i = 0; i < KP_COUNT_OF(needs); i++)
        *field_of(set, &needs[i]) = (adapter->traits.features & needs[i].trait) != 0;
}

VkResult vulkan_create_device(const vulkan_adapter *adapter, VkDevice *device)
{
    const char *names[VULKAN_EXTENSION_COUNT];
    uint32_t name_count = 0;
    feature_set set;

    choose_features(adapter, &set);
    for (uint32_t i = 0; i < VULKAN_EXTENSION_MAINTENANCE_4; i++)
        if (adapter->extensions >> i & 1 &&
            (!extensions[i].traits || extensions[i].traits & adapter->traits.features))
            names[name_count++] = extensions[i].name;

    float *priorities = kp_allocate(adapter->queue_count, sizeof *priorities);
    for (uint32_t i = 0; i < adapter->queue_count; i++)
        priorities[i] = 1;
    VkDeviceQueueCreateInfo queues[2] = {{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = adapter->family,
        .queueCount = adapter->queue_count,
        .pQueuePriorities = priorities,
    }};
    queues[1] = queues[0];
    queues[1].queueFamilyIndex = adapter->sparse_family;
    queues[1].queueCount = 1;
    bool binds_apart =
        adapter->sparse_family != VULKAN_NO_FAMILY && adapter->sparse_family != adapter->family;

    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &set,
        .queueCreateInfoCount = binds_apart ? 2 : 1,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = name_count,
        .ppEnabledExtensionNames = names,
    };
    VkResult result = vkCreateDevice(adapter->handle, &info, NULL, device);
    kp_free(priorities);
    return result;
}

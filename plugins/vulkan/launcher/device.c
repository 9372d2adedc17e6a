/* Opens and closes a device, and turns its driver's results into errors. */
#include "device.h"

#include <string.h>

const char *vulkan_result_text(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return "out of host memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "out of device memory";
    case VK_ERROR_TOO_MANY_OBJECTS:
        return "the driver allows no more allocations";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost";
    case VK_ERROR_INITIALIZATION_FAILED:
        return "the driver could not be initialised";
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "the driver could not map memory";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "a requested layer is not installed";
    case VK_ERROR_INVALID_EXTERNAL_HANDLE:
        return "the driver does not take this memory";
    default:
        return "the driver failed";
    }
}

static kp_status status_of(VkResult result)
{
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return KP_ERROR_NO_MEMORY;
    case VK_ERROR_DEVICE_LOST:
        return KP_ERROR_KERNEL;
    case VK_ERROR_INVALID_EXTERNAL_HANDLE:
        return KP_ERROR_UNSUPPORTED;
    default:
        return KP_ERROR_SYSTEM;
    }
}

kp_status vulkan_fail(kp_driver_device *device, VkResult result, kp_error **error,
                      const char *action, ...)
{
    kp_text *text = kp_text_create();
    va_list list;

    if (device && result == VK_ERROR_DEVICE_LOST)
        vulkan_mark_lost(device, vulkan_result_text(result));
    va_start(list, action);
    kp_text_format_list(text, action, list);
    va_end(list);
    kp_fail(error, status_of(result), "cannot %s: %s (VkResult %d)", kp_text_data(text),
            vulkan_result_text(result), result);
    kp_text_free(text);
    return status_of(result);
}

const char *vulkan_intern(kp_driver_device *device, const char *text)
{
    size_t size = strlen(text) + 1;

    pthread_mutex_lock(&device->lock);
    char *copy = kp_map_find(device->names, text, size);
    if (!copy) {
        copy = kp_arena_copy(device->arena, text, size);
        kp_map_insert(device->names, text, size, copy);
    }
    pthread_mutex_unlock(&device->lock);
    return copy;
}

void vulkan_mark_lost(kp_driver_device *device, const char *reason)
{
    const char *none = NULL;

    atomic_compare_exchange_strong(&device->loss, &none, reason);
}

kp_status vulkan_check_alive(kp_driver_device *device, kp_error **error)
{
    const char *loss = device->loss;

    return loss ? kp_fail(error, KP_ERROR_KERNEL, "%s", loss) : KP_OK;
}

static void find_engines(kp_driver_device *device)
{
    const vulkan_adapter *adapter = device->adapter;

    for (size_t i = 0; i < KP_COUNT_OF(device->engines); i++)
        pthread_mutex_init(&device->engines[i].lock, NULL);
    for (uint32_t i = 0; i < adapter->queue_count; i++)
        vkGetDeviceQueue(device->handle, adapter->family, i, &device->engines[i].handle);
    if (adapter->sparse_family == adapter->family) {
        device->sparse_engine = &device->engines[adapter->queue_count - 1];
    } else if (adapter->sparse_family != VULKAN_NO_FAMILY) {
        device->sparse_engine = &device->engines[VULKAN_MAX_ENGINES];
        vkGetDeviceQueue(device->handle, adapter->sparse_family, 0, &device->sparse_engine->handle);
    }
}

static VkResult create_layout(kp_driver_device *device)
{
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                 device->adapter->traits.max_push_bytes / 4 * 4};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &range,
    };

    return vkCreatePipelineLayout(device->handle, &info, NULL, &device->layout);
}

kp_status vulkan_device_open(const vulkan_adapter *adapter, kp_driver_device **device,
                             kp_error **error)
{
    VkDevice handle;
    VkResult result = vulkan_create_device(adapter, &handle);

    if (result != VK_SUCCESS)
        return vulkan_fail(NULL, result, error, "open %s", adapter->info.name);

    kp_driver_device *made = kp_allocate(1, sizeof *made);
    made->adapter = adapter;
    made->handle = handle;
    made->arena = kp_arena_create();
    made->names = kp_map_create();
    pthread_mutex_init(&made->lock, NULL);
    pthread_mutex_init(&made->read_lock, NULL);
#define X(name) made->vk.name = (PFN_vk##name)vkGetDeviceProcAddr(handle, "vk" #name);
    VULKAN_CALLS(X)
#undef X
    find_engines(made);
    result = create_layout(made);
    if (result != VK_SUCCESS) {
        made->layout = VK_NULL_HANDLE;
        vulkan_device_close(made);
        return vulkan_fail(NULL, result, error, "open %s", adapter->info.name);
    }
    *device = made;
    return KP_OK;
}

void vulkan_device_close(kp_driver_device *device)
{
    vulkan_memory_trim(device);
    vkDestroyPipelineLayout(device->handle, device->layout, NULL);
    vkDestroyDevice(device->handle, NULL);
    for (size_t i = 0; i < KP_COUNT_OF(device->engines); i++)
        pthread_mutex_destroy(&device->engines[i].lock);
    pthread_mutex_destroy(&device->lock);
    pthread_mutex_destroy(&device->read_lock);
    kp_array_free(device->slabs);
    kp_array_free(device->wrapped);
    kp_array_free(device->spare_staging);
    kp_array_free(device->reads);
    kp_map_free(device->names);
    kp_arena_free(device->arena);
    kp_free(device);
}

/* The Vulkan instance, its devices from the best down, and the launcher's table of functions. */
#include "launcher.h"
#include "queue.h"

struct kp_driver {
    VkInstance instance;
    kp_arena *arena;
    vulkan_adapter **adapters; /* a growing array */
};

/* Destroying the last instance unloads the drivers. Where one cannot bear that, all contexts share
 * an instance that lasts as long as the process. */
static _Atomic VkInstance lasting_instance;

static kp_status create_instance(VkInstance *instance, kp_error **error)
{
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pEngineName = "kernpipe",
        .apiVersion = VK_API_VERSION_1_3, /* the newest that is used, and not a demand */
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
    };
    VkResult result = vkCreateInstance(&info, NULL, instance);

    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return kp_fail(error, KP_ERROR_NO_DEVICE,
                       "no Vulkan driver was found: install the GPU's own, or mesa-vulkan-drivers");
    if (result != VK_SUCCESS)
        return kp_fail(error, KP_ERROR_NO_DEVICE, "cannot start Vulkan: %s (VkResult %d)",
                       vulkan_result_text(result), result);
    return KP_OK;
}

static bool is_better(const kp_device_info *a, const kp_device_info *b)
{
    return a->rank != b->rank ? a->rank > b->rank : a->memory_bytes > b->memory_bytes;
}

static void insert_adapter(kp_driver *driver, vulkan_adapter *adapter)
{
    size_t at = kp_array_count(driver->adapters);

    KP_PUSH(driver->adapters, adapter);
    for (; at > 0 && is_better(&adapter->info, &driver->adapters[at - 1]->info); at--)
        driver->adapters[at] = driver->adapters[at - 1];
    driver->adapters[at] = adapter;
}

/* An unsuitable device is no failure. It adds "; " and its reason to `reasons`. */
static kp_status consider(kp_driver *driver, VkPhysicalDevice handle, kp_text *reasons,
                          kp_error **error)
{
    vulkan_adapter *adapter = kp_arena_allocate(driver->arena, 1, sizeof *adapter);
    kp_error *reason = NULL;
    kp_status status =
        vulkan_adapter_survey(driver->instance, handle, driver->arena, adapter, &reason);

    if (adapter->must_stay_loaded)
        atomic_compare_exchange_strong(&lasting_instance, &(VkInstance){NULL}, driver->instance);
    if (status == KP_OK) {
        insert_adapter(driver, adapter);
    } else if (status == KP_ERROR_NO_DEVICE) {
        kp_text_format(reasons, "; %s", kp_error_message(reason));
        status = KP_OK;
    } else if (error && !*error) {
        *error = reason;
        return status;
    }
    kp_error_free(reason);
    return status;
}

static kp_status find_adapters(kp_driver *driver, kp_error **error)
{
    VkPhysicalDevice handles[64];
    uint32_t count = KP_COUNT_OF(handles);
    kp_status status = KP_OK;

    if (vkEnumeratePhysicalDevices(driver->instance, &count, handles) < 0 || !count)
        return kp_fail(error, KP_ERROR_NO_DEVICE,
                       "the installed Vulkan drivers found no device: check that the GPU's own "
                       "driver is among them, and that its files in /dev can be opened");

    kp_text *reasons = kp_text_create();
    for (uint32_t i = 0; i < count && !status; i++)
        status = consider(driver, handles[i], reasons, error);
    if (!status && !driver->adapters)
        status = kp_fail(error, KP_ERROR_NO_DEVICE, "no Vulkan device is suitable: %s",
                         kp_text_data(reasons) + 2);
    kp_text_free(reasons);
    return status;
}

static void driver_close(kp_driver *driver)
{
    if (driver->instance != lasting_instance)
        vkDestroyInstance(driver->instance, NULL);
    kp_array_free(driver->adapters);
    kp_arena_free(driver->arena);
    kp_free(driver);
}

static kp_status driver_open(kp_driver **driver, const kp_device_info *const **devices,
                             kp_error **error)
{
    VkInstance instance = lasting_instance;
    kp_status status = instance ? KP_OK : create_instance(&instance, error);

    if (status)
        return status;
    kp_driver *made = kp_allocate(1, sizeof *made);
    *made = (kp_driver){.instance = instance, .arena = kp_arena_create()};
    status = find_adapters(made, error);
    if (status) {
        driver_close(made);
        return status;
    }

    size_t count = kp_array_count(made->adapters);
    const kp_device_info **infos = kp_arena_allocate(made->arena, count + 1, sizeof(void *));
    for (size_t i = 0; i < count; i++)
        infos[i] = &made->adapters[i]->info;
    *driver = made;
    *devices = infos;
    return KP_OK;
}

static kp_status device_open(kp_driver *driver, uint32_t index, kp_driver_device **device,
                             kp_error **error)
{
    return vulkan_device_open(driver->adapters[index], device, error);
}

static void device_use_store(kp_driver_device *device, kp_store *store)
{
    device->store = store;
}

const kp_launcher vulkan_launcher = {
    .size = sizeof(kp_launcher),
    .driver_open = driver_open,
    .driver_close = driver_close,
    .device_open = device_open,
    .device_close = vulkan_device_close,
    .memory_create = vulkan_memory_create,
    .memory_destroy = vulkan_memory_destroy,
    .memory_available = vulkan_memory_available,
    .program_load = vulkan_program_load,
    .program_destroy = vulkan_program_destroy,
    .queue_create = vulkan_queue_create,
    .queue_destroy = vulkan_queue_destroy,
    .queue_dispatch = vulkan_queue_dispatch,
    .queue_write = vulkan_queue_write,
    .queue_read = vulkan_queue_read,
    .queue_copy = vulkan_queue_copy,
    .queue_fill = vulkan_queue_fill,
    .queue_record = vulkan_queue_record,
    .queue_after = vulkan_queue_after,
    .event_wait = vulkan_event_wait,
    .event_elapsed = vulkan_event_elapsed,
    .event_destroy = vulkan_event_destroy,
    .device_use_store = device_use_store,
};

/* Drivers and their devices. The context lists those that are open without keeping them alive. */
#include "runtime/host_launcher.h"
#include "runtime/objects.h"

typedef struct kp_opened_driver {
    const kp_backend *backend;
    const kp_plugin_info *plugin;
    kp_driver *handle;
    const kp_device_info *const *infos;
    uint32_t count;
    kp_device **devices; /* NULL for one that is not open */
} opened_driver;

typedef struct candidate {
    opened_driver *driver;
    uint32_t index;
} candidate;

static kp_status open_driver(kp_context *context, const char *name, opened_driver **driver,
                             kp_error **error)
{
    opened_driver opened = {0};
    kp_status status =
        kp_loader_backend(context->loader, name, &opened.backend, &opened.plugin, error);

    *driver = NULL;
    if (status)
        return status;
    for (size_t i = 0; i < kp_array_count(context->drivers); i++) {
        if (context->drivers[i]->backend == opened.backend) {
            *driver = context->drivers[i];
            return KP_OK;
        }
    }
    if (!opened.backend->launcher)
        return kp_fail(error, KP_ERROR_NO_DEVICE, "backend '%s' compiles, but runs nothing", name);
    status = opened.backend->runner
                 ? kp_host_driver_open(opened.backend, &opened.handle, &opened.infos, error)
                 : opened.backend->launcher->driver_open(&opened.handle, &opened.infos, error);
    if (status)
        return kp_fail(error, status, "backend '%s' could not start", name);

    while (opened.infos && opened.infos[opened.count])
        opened.count++;
    opened.devices = kp_allocate(opened.count, sizeof(kp_device *));
    *driver = kp_allocate(1, sizeof **driver);
    **driver = opened;
    KP_PUSH(context->drivers, *driver);
    return KP_OK;
}

static bool is_in_use(const opened_driver *driver)
{
    for (uint32_t i = 0; i < driver->count; i++) {
        if (driver->devices[i])
            return true;
    }
    return false;
}

static void close_unused_drivers(kp_context *context)
{
    size_t kept = 0;

    for (size_t i = 0; i < kp_array_count(context->drivers); i++) {
        opened_driver *driver = context->drivers[i];
        if (is_in_use(driver)) {
            context->drivers[kept++] = driver;
            continue;
        }
        driver->backend->launcher->driver_close(driver->handle);
        kp_free(driver->devices);
        kp_free(driver);
    }
    kp_array_truncate(context->drivers, kept);
}

static kp_status open_device(kp_context *context, candidate choice, kp_device **device,
                             kp_error **error)
{
    opened_driver *driver = choice.driver;
    const kp_launcher *launcher = driver->backend->launcher;
    kp_driver_device *handle;

    if (driver->devices[choice.index]) {
        *device = driver->devices[choice.index];
        kp_retain(&(*device)->references);
        return KP_OK;
    }
    kp_status status = launcher->device_open(driver->handle, choice.index, &handle, error);
    if (status)
        return status;
    if (launcher->device_use_store && context->cache)
        launcher->device_use_store(handle, (kp_store *)context->cache);

    kp_device *made = kp_allocate(1, sizeof *made);
    *made = (kp_device){.references = 1,
                        .context = context,
                        .driver = driver,
                        .index = choice.index,
                        .launcher = launcher,
                        .handle = handle,
                        .platform = {.backend = driver->backend, .plugin = driver->plugin}};
    kp_read_sized(&made->info, sizeof made->info, driver->infos[choice.index]);
    kp_read_sized(&made->platform.target, sizeof(kp_target), made->info.target);
    made->platform.target.size = sizeof(kp_target);
    made->platform.compute_units = made->info.compute_units;
    made->info.size = sizeof made->info;
    made->info.target = &made->platform.target;
    kp_retain(&context->references);
    *device = driver->devices[choice.index] = made;
    return KP_OK;
}

static kp_status open_of_backend(kp_context *context, const char *backend, uint32_t index,
                                 kp_device **device, kp_error **error)
{
    opened_driver *driver;
    kp_status status = open_driver(context, backend, &driver, error);

    if (!driver)
        return status;
    if (index >= driver->count)
        return kp_fail(error, KP_ERROR_NO_DEVICE, "backend '%s' has no device %u: it has %u",
                       backend, index, driver->count);
    return open_device(context, (candidate){driver, index}, device, error);
}

static int32_t rank_of(candidate device)
{
    return device.driver->infos[device.index]->rank;
}

/* Devices of equal rank stay in the order of their backends. */
static void insert_by_rank(candidate **ranking, candidate device)
{
    size_t at = kp_array_count(*ranking);

    KP_PUSH(*ranking, device);
    for (; at > 0 && rank_of((*ranking)[at - 1]) < rank_of(device); at--)
        (*ranking)[at] = (*ranking)[at - 1];
    (*ranking)[at] = device;
}

/* `reasons` gets a line for each backend that has no device. */
static candidate *rank_devices(kp_context *context, kp_text *reasons)
{
    candidate *ranking = NULL;

    for (const kp_backend *const *at = kp_loader_backends(context->loader); *at; at++) {
        opened_driver *driver;
        kp_error *reason = NULL;
        open_driver(context, (*at)->name, &driver, &reason);
        if (reason)
            kp_text_format(reasons, "\nnote: %s: %s", (*at)->name, kp_error_message(reason));
        kp_error_free(reason);
        for (uint32_t i = 0; driver && i < driver->count; i++) {
            if (driver->infos[i]->rank >= 0)
                insert_by_rank(&ranking, (candidate){driver, i});
            else
                kp_text_format(reasons, "\nnote: %s: it is used only when named", (*at)->name);
        }
    }
    return ranking;
}

static void add_search_notes(kp_context *context, kp_text *reasons)
{
    const kp_inventory *inventory = kp_loader_inventory(context->loader);

    for (const kp_plugin_info *const *at = inventory->plugins; *at; at++) {
        if ((*at)->rejection)
            kp_text_format(reasons, "\nnote: %s was refused: %s", (*at)->path, (*at)->rejection);
    }
    for (const char *const *folder = inventory->folders; *folder; folder++)
        kp_text_format(reasons, "\nnote: searched %s", *folder);
}

static kp_status open_by_rank(kp_context *context, uint32_t index, kp_device **device,
                              kp_error **error)
{
    kp_text *reasons = kp_text_create();
    candidate *ranking = rank_devices(context, reasons);
    size_t count = kp_array_count(ranking);
    kp_status status;

    if (index < count) {
        status = open_device(context, ranking[index], device, error);
    } else if (count) {
        status = kp_fail(error, KP_ERROR_NO_DEVICE, "there is no device %u: the backends have %zu",
                         index, count);
    } else {
        status = kp_fail(error, KP_ERROR_NO_DEVICE, "%s",
                         *kp_loader_backends(context->loader) ? "no backend has a device"
                                                              : "no backend plugin was found");
        add_search_notes(context, reasons);
    }
    if (index >= count && kp_text_size(reasons))
        kp_error_add_note(error, "%s", kp_text_data(reasons) + 1);
    kp_array_free(ranking);
    kp_text_free(reasons);
    return status;
}

kp_status kp_device_open(kp_context *context, const char *backend, uint32_t index,
                         kp_device **device, kp_error **error)
{
    *device = NULL;
    if (kp_is_inherited(context))
        return kp_refuse_inherited(error);
    pthread_mutex_lock(&context->lock);
    kp_status status = backend ? open_of_backend(context, backend, index, device, error)
                               : open_by_rank(context, index, device, error);
    close_unused_drivers(context);
    pthread_mutex_unlock(&context->lock);
    return status;
}

static bool drop_unless_last(kp_references *references)
{
    uint64_t count = atomic_load(references);

    while (count > 1) {
        if (atomic_compare_exchange_weak(references, &count, count - 1))
            return true;
    }
    return false;
}

void kp_device_release(kp_device *device)
{
    if (!device || kp_is_inherited(device->context) || drop_unless_last(&device->references))
        return;

    /* Until the lock is ours, kp_device_open may hand the device out again. */
    kp_context *context = device->context;
    pthread_mutex_lock(&context->lock);
    bool was_last = kp_drop(&device->references);
    if (was_last) {
        device->launcher->device_close(device->handle);
        device->driver->devices[device->index] = NULL;
        kp_free(device);
        close_unused_drivers(context);
    }
    pthread_mutex_unlock(&context->lock);
    if (was_last)
        kp_context_release(context);
}

const kp_device_info *kp_device_describe(const kp_device *device)
{
    return &device->info;
}

const char *kp_device_backend(const kp_device *device)
{
    return device->platform.backend->name;
}

kp_status kp_device_free_memory(kp_device *device, uint64_t *bytes, kp_error **error)
{
    if (kp_is_inherited(device->context))
        return kp_refuse_inherited(error);
    return device->launcher->memory_available(device->handle, bytes, error);
}

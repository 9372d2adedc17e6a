/* pipectl devices: each backend's devices, or why it has none. */
#include "pipectl.h"

#include <inttypes.h>
#include <stdio.h>

static json_t *features_json(const kp_target *target)
{
    static const struct {
        uint32_t bit;
        const char *name;
    } features[] = {
        {KP_FEATURE_F16, "f16"},
        {KP_FEATURE_BF16, "bf16"},
        {KP_FEATURE_F64, "f64"},
        {KP_FEATURE_FLUSHES_DENORMALS, "flushes-denormals"},
        {KP_FEATURE_CONSTANT_DATA, "constant-data"},
        {KP_FEATURE_CHEAP_MASKS, "cheap-masks"},
        {KP_FEATURE_MANY_THREADS, "many-threads"},
        {KP_FEATURE_WIDE_ACCESSES, "wide-accesses"},
        {KP_FEATURE_MERGED_BLOCKS, "merged-blocks"},
        {KP_FEATURE_AS_WRITTEN, "as-written"},
    };
    json_t *names = json_array();

    for (size_t i = 0; i < KP_COUNT_OF(features); i++)
        if (target->features & features[i].bit)
            json_array_append_new(names, json_string(features[i].name));
    return names;
}

static json_t *device_json(const char *backend, uint32_t index, const kp_device_info *info)
{
    const kp_target *target = info->target;
    json_t *device = json_pack("{s:s, s:I, s:o, s:o, s:i, s:o, s:[I, I, I]}", "backend", backend,
                               "index", (json_int_t)index, "name", json_text(info->name), "arch",
                               json_text(target->arch), "rank", info->rank, "features",
                               features_json(target), "max_block", (json_int_t)target->max_block[0],
                               (json_int_t)target->max_block[1], (json_int_t)target->max_block[2]);
    const struct {
        const char *name;
        uint64_t value;
    } numbers[] = {
        {"max_block_threads", target->max_block_threads},
        {"compute_units", info->compute_units},
        {"subgroup_size", target->subgroup_size},
        {"vector_bits", target->vector_bits},
        {"memory_bytes", info->memory_bytes},
        {"max_buffer_bytes", info->max_buffer_bytes},
        {"max_shared_bytes", target->max_shared_bytes},
        {"max_private_bytes", target->max_private_bytes},
    };

    for (size_t i = 0; i < KP_COUNT_OF(numbers); i++)
        json_object_set_new(
            device, numbers[i].name,
            json_integer(numbers[i].value > INT64_MAX ? INT64_MAX : (json_int_t)numbers[i].value));
    return device;
}

static void print_device(const char *backend, uint32_t index, const kp_device_info *info)
{
    const kp_target *target = info->target;

    printf("%s %u: %s\n", backend, index, info->name);
    printf("  arch %s, rank %d, %u compute units, %" PRIu64 " MiB\n", target->arch, info->rank,
           info->compute_units, info->memory_bytes >> 20);
    printf("  a block has up to %u threads and %" PRIu64 " KiB of shared memory\n",
           target->max_block_threads, target->max_shared_bytes >> 10);
}

/* Adds to `listing`, or prints if that is NULL. Returns whether the backend has a device. */
static bool list_backend(kp_context *context, const char *backend, json_t *listing)
{
    kp_error *error = NULL;
    kp_device *device;
    uint32_t index = 0;

    for (; !kp_device_open(context, backend, index, &device, &error); index++) {
        if (listing)
            json_array_append_new(json_object_get(listing, "devices"),
                                  device_json(backend, index, kp_device_describe(device)));
        else
            print_device(backend, index, kp_device_describe(device));
        kp_device_release(device);
    }

    bool is_news = index == 0 || kp_error_status(error) != KP_ERROR_NO_DEVICE;
    if (is_news && listing)
        json_array_append_new(json_object_get(listing, "unavailable"),
                              json_pack("{s:s, s:o}", "backend", backend, "reason",
                                        json_text(kp_error_message(error))));
    else if (is_news)
        printf("%s: %s\n", backend, kp_error_message(error));
    kp_error_free(error);
    return index > 0;
}

static void list_all(kp_context *context, json_t *listing)
{
    const kp_inventory *inventory = kp_context_inventory(context);
    bool has_device = false;

    for (const kp_plugin_info *const *info = inventory->plugins; *info; info++)
        for (size_t i = 0; (*info)->plugin && (*info)->plugin->backends[i]; i++)
            has_device |= list_backend(context, (*info)->plugin->backends[i]->name, listing);
    if (listing) {
        json_object_set_new(listing, "rejected", rejections_json(inventory));
        return;
    }
    if (!has_device)
        printf("no device was found\n");
    print_rejections(inventory);
}

static int list_devices(const invocation *call)
{
    const char *name = option_value(call, &option_backend);
    const kp_backend *backend;
    kp_error *error = NULL;
    int status = EXIT_DONE;

    if (name && kp_context_backend(call->context, name, &backend, &error))
        return report_error(error);

    json_t *listing = option_value(call, &option_json)
                          ? json_pack("{s:[], s:[], s:[]}", "devices", "unavailable", "rejected")
                          : NULL;
    if (!name)
        list_all(call->context, listing);
    else if (!list_backend(call->context, name, listing))
        status = EXIT_NO_DEVICE;
    if (listing)
        print_json(listing);
    return status;
}

const command command_devices = {
    .name = "devices",
    .operands = "",
    .summary = "list each backend's devices, or why it has none",
    .options = (const option_spec *const[]){&option_backend, &option_json, NULL},
    .run = list_devices,
};

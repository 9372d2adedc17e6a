/* A kernel's loaded programs. Finding one takes no lock; making one locks its kernel alone. */
#include "messages/messages.h"
#include "runtime/compile.h"
#include "runtime/trace.h"
#include "support/error.h"

static kp_variant *_Atomic *list_for(kp_kernel *kernel, const kp_specialization *wanted)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = 0;

    for (int i = 0; i < 3; i++)
        hash = (hash + wanted->block[i]) * odd;
    for (uint32_t i = 0; i < wanted->constant_count; i++)
        hash = (hash + wanted->constants[i].bits) * odd;
    return &kernel->variants[hash / (UINT64_MAX / KP_VARIANT_LISTS + 1)];
}

static bool serves(const kp_variant *variant, const kp_device *device,
                   const kp_specialization *wanted)
{
    if (variant->device != device || variant->has_offset != wanted->has_offset ||
        variant->facts != wanted->facts || variant->constant_count != wanted->constant_count ||
        memcmp(variant->block, wanted->block, sizeof variant->block) != 0)
        return false;
    for (uint32_t i = 0; i < wanted->constant_count; i++) {
        if (variant->constants[i].parameter != wanted->constants[i].parameter ||
            variant->constants[i].bits != wanted->constants[i].bits)
            return false;
    }
    return true;
}

static const kp_variant *find(kp_variant *_Atomic *list, const kp_device *device,
                              const kp_specialization *wanted)
{
    const kp_variant *variant = atomic_load_explicit(list, memory_order_acquire);

    while (variant && !serves(variant, device, wanted))
        variant = variant->next;
    return variant;
}

static kp_status load(kp_kernel *kernel, const kp_binary *binary, kp_variant *variant,
                      kp_error **error)
{
    kp_device *device = variant->device;
    kp_upload state;
    kp_status status = kp_module_state(variant->module, device, &state, error);

    variant->state_address = state.address;
    variant->shared_bytes = binary->info.shared_bytes;
    variant->max_block_threads = binary->info.max_block_threads;
    if (!status && binary->tables.size)
        status = kp_upload_create(device, binary->tables.data, binary->tables.size,
                                  &variant->tables, error);
    if (!status) {
        status = device->launcher->program_load(device->handle, binary->code.data,
                                                binary->code.size, &variant->program, error);
        if (status)
            kp_error_set_plugin(error, device->platform.plugin->plugin->name);
    }
    if (status) {
        kp_buffer_release(variant->tables.buffer);
        kp_error_add_note(error, "note: while loading kernel '%s' of %s on %s", kernel->info.name,
                          kernel->module->name, device->info.name);
        return status;
    }
    if (binary->catalog.size) {
        void *copy = kp_allocate(binary->catalog.size, 1);
        variant->catalog.data = memcpy(copy, binary->catalog.data, binary->catalog.size);
        variant->catalog.size = binary->catalog.size;
        variant->prints = kp_catalog_prints(variant->catalog);
    }
    return KP_OK;
}

static kp_status add(kp_kernel *kernel, kp_device *device, const kp_specialization *wanted,
                     const kp_variant **result, kp_error **error)
{
    kp_variant fields = {.device = device,
                         .module = kernel->module->owner,
                         .name = kernel->info.name,
                         .has_offset = wanted->has_offset,
                         .facts = wanted->facts,
                         .constant_count = wanted->constant_count};
    const kp_binary *bundled = kp_binary_find_bundled(kernel, &device->platform, wanted);
    kp_arena *arena = kp_arena_create();
    kp_binary binary;
    kp_status status =
        bundled ? KP_OK
                : kp_binary_obtain(kernel, &device->platform, wanted, arena, &binary, error);

    if (!status) {
        int64_t start = kp_now_ns();
        status = load(kernel, bundled ? bundled : &binary, &fields, error);
        kp_trace_host(device->context, KP_SPAN_LOAD, fields.name, start);
    }
    kp_arena_free(arena);
    if (status)
        return status;

    kp_variant *_Atomic *list = list_for(kernel, wanted);
    kp_variant *variant = kp_allocate(1, sizeof *variant);
    *variant = fields;
    memcpy(variant->block, wanted->block, sizeof variant->block);
    variant->constants = kp_allocate(wanted->constant_count, sizeof *variant->constants);
    for (uint32_t i = 0; i < wanted->constant_count; i++)
        variant->constants[i] = wanted->constants[i];
    kp_retain(&device->references);
    variant->next = atomic_load(list);
    atomic_store(list, variant);
    *result = variant;
    return KP_OK;
}

kp_status kp_variant_obtain(kp_kernel *kernel, kp_device *device, const kp_specialization *wanted,
                            const kp_variant **variant, kp_error **error)
{
    kp_variant *_Atomic *list = list_for(kernel, wanted);

    *variant = find(list, device, wanted);
    if (*variant)
        return KP_OK;

    pthread_mutex_lock(&kernel->compiling);
    *variant = find(list, device, wanted);
    kp_status status = *variant ? KP_OK : add(kernel, device, wanted, variant, error);
    pthread_mutex_unlock(&kernel->compiling);
    return status;
}

void kp_variants_free(kp_kernel *kernel)
{
    for (size_t i = 0; i < KP_VARIANT_LISTS; i++) {
        for (kp_variant *variant = kernel->variants[i], *next; variant; variant = next) {
            kp_device *device = variant->device;
            next = variant->next;
            device->launcher->program_destroy(device->handle, variant->program);
            kp_buffer_release(variant->tables.buffer);
            kp_device_release(device);
            kp_free((void *)variant->catalog.data);
            kp_free(variant->constants);
            kp_free(variant);
        }
    }
}

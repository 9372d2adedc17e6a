/* Buffers. Drivers allocate slowly and allow as few as 4,096 allocations, so all but large buffers
 * are cut from slabs. */
#include "device.h"

#include <inttypes.h>
#include <string.h>

enum {
    FIRST_SLAB_BYTES = 4 << 20,
    LARGEST_SLAB_BYTES = 64 << 20,
    LARGEST_CUT_BYTES = 16 << 20,
    KEPT_STAGING_BLOCKS = 16,
};

typedef struct gap {
    uint64_t offset;
    uint64_t size;
} gap;

typedef struct vulkan_slab {
    vulkan_block *block;
    gap *gaps; /* a growing array, by offset; no two touch */
    size_t buffer_count;
} vulkan_slab;

/* Slabs. These functions need the device's lock. */

static void remove_gap(vulkan_slab *slab, size_t index)
{
    size_t count = kp_array_count(slab->gaps) - 1;

    memmove(&slab->gaps[index], &slab->gaps[index + 1], (count - index) * sizeof(gap));
    kp_array_truncate(slab->gaps, count);
}

static bool cut(vulkan_slab *slab, kp_driver_memory *memory)
{
    for (size_t i = kp_array_count(slab->gaps); i-- > 0;) {
        gap *room = &slab->gaps[i];
        if (room->size < memory->size)
            continue;
        *memory = (kp_driver_memory){slab->block, slab, room->offset, memory->size};
        *room = (gap){room->offset + memory->size, room->size - memory->size};
        if (!room->size)
            remove_gap(slab, i);
        slab->buffer_count++;
        return true;
    }
    return false;
}

static void join_with_next(vulkan_slab *slab, size_t index)
{
    gap *gaps = slab->gaps;

    if (index + 1 >= kp_array_count(gaps) ||
        gaps[index].offset + gaps[index].size != gaps[index + 1].offset)
        return;
    gaps[index].size += gaps[index + 1].size;
    remove_gap(slab, index + 1);
}

static void put_back(vulkan_slab *slab, gap freed)
{
    size_t at = kp_array_count(slab->gaps);

    KP_PUSH(slab->gaps, freed);
    for (; at > 0 && slab->gaps[at - 1].offset > freed.offset; at--)
        slab->gaps[at] = slab->gaps[at - 1];
    slab->gaps[at] = freed;
    join_with_next(slab, at);
    if (at > 0)
        join_with_next(slab, at - 1);
    slab->buffer_count--;
}

static void free_empty_slabs(kp_driver_device *device, const vulkan_slab *spared)
{
    size_t kept = 0;

    for (size_t i = 0; i < kp_array_count(device->slabs); i++) {
        vulkan_slab *slab = device->slabs[i];
        if (slab->buffer_count || slab == spared) {
            device->slabs[kept++] = slab;
            continue;
        }
        vulkan_block_destroy(device, slab->block);
        kp_array_free(slab->gaps);
        kp_free(slab);
    }
    kp_array_truncate(device->slabs, kept);
}

/* The first offset in a block whose address is aligned. A software driver's need not be 0. */
static uint64_t aligned_start(const vulkan_block *block)
{
    return -block->address % VULKAN_ALIGNMENT;
}

static bool cut_from_slabs(kp_driver_device *device, kp_driver_memory *memory)
{
    uint64_t size = FIRST_SLAB_BYTES;
    vulkan_block *block;

    for (size_t i = 0; i < kp_array_count(device->slabs); i++) {
        if (cut(device->slabs[i], memory))
            return true;
        size = vulkan_least(2 * size, LARGEST_SLAB_BYTES);
    }
    while (size < 2 * memory->size)
        size *= 2;
    if (size > device->adapter->max_allocation_bytes ||
        vulkan_block_on_device(device, size, &block) != VK_SUCCESS)
        return false;

    vulkan_slab *slab = kp_allocate(1, sizeof *slab);
    slab->block = block;
    KP_PUSH(slab->gaps, (gap){aligned_start(block), size - aligned_start(block)});
    KP_PUSH(device->slabs, slab);
    return cut(slab, memory);
}

/* Buffers */

void vulkan_memory_trim(kp_driver_device *device)
{
    pthread_mutex_lock(&device->lock);
    free_empty_slabs(device, NULL);
    for (size_t i = 0; i < kp_array_count(device->spare_staging); i++)
        vulkan_block_destroy(device, device->spare_staging[i]);
    kp_array_truncate(device->spare_staging, 0);
    pthread_mutex_unlock(&device->lock);
}

static VkResult allocate(kp_driver_device *device, kp_driver_memory *memory)
{
    const vulkan_adapter *adapter = device->adapter;

    pthread_mutex_lock(&device->lock);
    bool was_cut = memory->size <= LARGEST_CUT_BYTES && cut_from_slabs(device, memory);
    pthread_mutex_unlock(&device->lock);
    if (was_cut)
        return VK_SUCCESS;

    uint64_t slack =
        adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? VULKAN_ALIGNMENT : 0;
    uint64_t size = vulkan_least(memory->size + slack, adapter->info.max_buffer_bytes);
    VkResult result = vulkan_block_on_device(device, size, &memory->block);
    if (result != VK_SUCCESS) {
        vulkan_memory_trim(device);
        result = vulkan_block_on_device(device, size, &memory->block);
    }
    if (result == VK_SUCCESS && size > memory->size)
        memory->offset = aligned_start(memory->block);
    return result;
}

/* Drivers import whole pages. */
static kp_status wrap(kp_driver_device *device, char *host, kp_driver_memory *memory,
                      kp_error **error)
{
    const vulkan_adapter *adapter = device->adapter;

    memory->offset = (uintptr_t)host % adapter->import_alignment;
    uint64_t size = vulkan_round_up(memory->offset + memory->size, adapter->import_alignment);
    if (memory->size > adapter->max_allocation_bytes || size > adapter->max_allocation_bytes)
        return kp_fail(error, KP_ERROR_UNSUPPORTED,
                       "cannot wrap %" PRIu64 " bytes: the limit on %s is %" PRIu64, memory->size,
                       adapter->info.name, adapter->max_allocation_bytes);
    VkResult result = vulkan_block_import(device, host - memory->offset, size, &memory->block);
    if (result != VK_SUCCESS)
        return vulkan_fail(device, result, error, "wrap %" PRIu64 " bytes on %s", memory->size,
                           adapter->info.name);
    pthread_mutex_lock(&device->lock);
    KP_PUSH(device->wrapped, memory);
    device->wrapped_count++;
    pthread_mutex_unlock(&device->lock);
    return KP_OK;
}

kp_status vulkan_memory_create(kp_driver_device *device, uint64_t size, void *host,
                               kp_driver_memory **memory, uint64_t *address, kp_error **error)
{
    kp_status status = vulkan_check_alive(device, error);

    if (status)
        return status;
    kp_driver_memory *made = kp_allocate(1, sizeof *made);
    made->size = host ? size : vulkan_round_up(size, VULKAN_ALIGNMENT);
    if (host) {
        status = wrap(device, host, made, error);
    } else {
        VkResult result = allocate(device, made);
        if (result != VK_SUCCESS)
            status = vulkan_fail(device, result, error, "make a buffer of %" PRIu64 " bytes on %s",
                                 size, device->adapter->info.name);
    }
    if (status) {
        kp_free(made);
        return status;
    }
    *memory = made;
    *address = made->block->address + made->offset;
    return KP_OK;
}

static void forget_wrapped(kp_driver_device *device, const kp_driver_memory *memory)
{
    size_t last = kp_array_count(device->wrapped) - 1;
    size_t at = last;

    while (device->wrapped[at] != memory)
        at--;
    device->wrapped[at] = device->wrapped[last];
    kp_array_truncate(device->wrapped, last);
    device->wrapped_count--;
}

void vulkan_memory_destroy(kp_driver_device *device, kp_driver_memory *memory)
{
    vulkan_slab *slab = memory->slab;

    pthread_mutex_lock(&device->lock);
    if (slab) {
        put_back(slab, (gap){memory->offset, memory->size});
        /* One empty slab stays, for a loop that makes and releases a buffer. */
        if (!slab->buffer_count)
            free_empty_slabs(device, slab);
    } else if (memory->block->host) {
        forget_wrapped(device, memory);
    }
    pthread_mutex_unlock(&device->lock);
    if (!slab)
        vulkan_block_destroy(device, memory->block);
    kp_free(memory);
}

kp_status vulkan_memory_available(kp_driver_device *device, uint64_t *bytes, kp_error **error)
{
    const vulkan_adapter *adapter = device->adapter;
    uint64_t total = adapter->info.memory_bytes;

    *bytes = total - vulkan_least(device->allocated_bytes, total);
    if (adapter->has_budget) {
        VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
        VkPhysicalDeviceMemoryProperties2 properties = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = &budget};
        vkGetPhysicalDeviceMemoryProperties2(adapter->handle, &properties);
        uint64_t allowed = budget.heapBudget[adapter->heap];
        *bytes =
            vulkan_least(*bytes, allowed - vulkan_least(budget.heapUsage[adapter->heap], allowed));
    }
    return vulkan_check_alive(device, error);
}

bool vulkan_ranges_overlap(const void *a, uint64_t a_size, const void *b, uint64_t b_size)
{
    return (uintptr_t)a < (uintptr_t)b + b_size && (uintptr_t)b < (uintptr_t)a + a_size;
}

bool vulkan_is_wrapped(kp_driver_device *device, const void *host, uint64_t size)
{
    bool found = false;

    pthread_mutex_lock(&device->lock);
    for (size_t i = 0; i < kp_array_count(device->wrapped) && !found; i++) {
        const kp_driver_memory *memory = device->wrapped[i];
        found =
            vulkan_ranges_overlap(memory->block->host + memory->offset, memory->size, host, size);
    }
    pthread_mutex_unlock(&device->lock);
    return found;
}

/* Staging */

VkResult vulkan_staging_take(kp_driver_device *device, vulkan_block **block)
{
    pthread_mutex_lock(&device->lock);
    size_t count = kp_array_count(device->spare_staging);
    if (count) {
        *block = device->spare_staging[count - 1];
        kp_array_truncate(device->spare_staging, count - 1);
    }
    pthread_mutex_unlock(&device->lock);
    return count ? VK_SUCCESS : vulkan_block_on_host(device, VULKAN_STAGING_BYTES, block);
}

void vulkan_staging_return(kp_driver_device *device, vulkan_block *block)
{
    pthread_mutex_lock(&device->lock);
    bool is_kept = kp_array_count(device->spare_staging) < KEPT_STAGING_BLOCKS;
    if (is_kept)
        KP_PUSH(device->spare_staging, block);
    pthread_mutex_unlock(&device->lock);
    if (!is_kept)
        vulkan_block_destroy(device, block);
}

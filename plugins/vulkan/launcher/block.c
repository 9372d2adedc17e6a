/* Vulkan buffers with memory of their own: on the device, sparse, on the host, or imported. */
#include "device.h"

#define HOST_ALLOCATION VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    MAPPABLE = VISIBLE | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    SPARSE_PIECE_BYTES = 1 << 30,
};

/* Of the allowed types that have `needed`, the first with the best claim. Returns -1 for none. */
static int choose_type(const vulkan_adapter *adapter, uint32_t allowed, uint32_t needed)
{
    int best = -1;
    int best_merit = -1;

    for (uint32_t i = 0; i < adapter->memory.memoryTypeCount; i++) {
        const VkMemoryType *type = &adapter->memory.memoryTypes[i];
        uint32_t flags = type->propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed ||
            flags & ~(uint32_t)(LOCAL | MAPPABLE | CACHED))
            continue;
        /* The host reads uncached memory very slowly, and mappable device memory can be scarce. */
        int merit = needed & VISIBLE ? 2 * !!(flags & CACHED) + !(flags & LOCAL)
                                     : 2 * (type->heapIndex == adapter->heap) + !(flags & VISIBLE);
        if (merit > best_merit) {
            best = (int)i;
            best_merit = merit;
        }
    }
    return best;
}

static VkResult create_buffer(kp_driver_device *device, vulkan_block *block,
                              VkBufferCreateFlags flags, const void *next,
                              VkMemoryRequirements *needs)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .pNext = next,
        .flags = flags,
        .size = block->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT,
    };
    VkBuffer buffer;
    VkResult result = vkCreateBuffer(device->handle, &info, NULL, &buffer);

    if (result == VK_SUCCESS) {
        block->buffer = buffer;
        vkGetBufferMemoryRequirements(device->handle, buffer, needs);
    }
    return result;
}

static VkResult add_piece(kp_driver_device *device, vulkan_block *block,
                          const VkMemoryRequirements *needs, uint32_t properties, const void *next)
{
    const vulkan_adapter *adapter = device->adapter;
    int type = choose_type(adapter, needs->memoryTypeBits, properties);
    VkMemoryAllocateFlagsInfo flags = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .pNext = next,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs->size,
                                 (uint32_t)type};
    VkDeviceMemory memory;

    if (type < 0)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    /* Some drivers promise any amount, and fail when it is touched. */
    uint64_t counted = properties == LOCAL ? needs->size : 0;
    block->counted_bytes += counted;
    if (atomic_fetch_add(&device->allocated_bytes, counted) + counted >
            adapter->info.memory_bytes &&
        counted)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkResult result = device->vk.AllocateMemory(device->handle, &info, NULL, &memory);
    if (result == VK_SUCCESS)
        KP_PUSH(block->pieces, memory);
    return result;
}

static VkResult back_whole(kp_driver_device *device, vulkan_block *block,
                           const VkMemoryRequirements *needs, uint32_t properties, const void *next)
{
    VkResult result = add_piece(device, block, needs, properties, next);

    if (result != VK_SUCCESS)
        return result;
    return device->vk.BindBufferMemory(device->handle, block->buffer, block->pieces[0], 0);
}

static VkResult bind_and_wait(kp_driver_device *device, VkBuffer buffer,
                              const VkSparseMemoryBind *binds)
{
    VkSparseBufferMemoryBindInfo buffer_binds = {buffer, (uint32_t)kp_array_count(binds), binds};
    VkBindSparseInfo info = {
        .sType = VK_STRUCTURE_TYPE_BIND_SPARSE_INFO,
        .bufferBindCount = 1,
        .pBufferBinds = &buffer_binds,
    };
    VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    vulkan_engine *engine = device->sparse_engine;
    VkFence fence;
    VkResult result = vkCreateFence(device->handle, &fence_info, NULL, &fence);

    if (result != VK_SUCCESS)
        return result;
    pthread_mutex_lock(&engine->lock);
    result = device->vk.QueueBindSparse(engine->handle, 1, &info, fence);
    pthread_mutex_unlock(&engine->lock);
    if (result == VK_SUCCESS)
        result = vkWaitForFences(device->handle, 1, &fence, VK_TRUE, UINT64_MAX);
    vkDestroyFence(device->handle, fence, NULL);
    return result;
}

static VkResult back_sparsely(kp_driver_device *device, vulkan_block *block,
                              const VkMemoryRequirements *needs)
{
    uint64_t step = vulkan_least(device->adapter->max_allocation_bytes, SPARSE_PIECE_BYTES) /
                    needs->alignment * needs->alignment;
    VkSparseMemoryBind *binds = NULL;
    VkResult result = VK_SUCCESS;

    for (uint64_t at = 0; at < needs->size && result == VK_SUCCESS; at += step) {
        VkMemoryRequirements piece = *needs;
        piece.size = vulkan_least(step, needs->size - at);
        result = add_piece(device, block, &piece, LOCAL, NULL);
        if (result == VK_SUCCESS)
            KP_PUSH(binds, (VkSparseMemoryBind){at, piece.size, block->pieces[at / step], 0, 0});
    }
    if (result == VK_SUCCESS)
        result = bind_and_wait(device, block->buffer, binds);
    kp_array_free(binds);
    return result;
}

static vulkan_block *new_block(uint64_t size)
{
    vulkan_block *block = kp_allocate(1, sizeof *block);

    block->size = size;
    return block;
}

static VkResult finish(kp_driver_device *device, vulkan_block *made, VkResult result,
                       vulkan_block **block)
{
    VkBufferDeviceAddressInfo info = {VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, NULL,
                                      made->buffer};

    if (result != VK_SUCCESS) {
        vulkan_block_destroy(device, made);
        return result;
    }
    made->address = vkGetBufferDeviceAddress(device->handle, &info);
    *block = made;
    return VK_SUCCESS;
}

VkResult vulkan_block_on_device(kp_driver_device *device, uint64_t size, vulkan_block **block)
{
    bool is_sparse = size > device->adapter->max_allocation_bytes && device->sparse_engine;
    vulkan_block *made = new_block(size);
    VkMemoryRequirements needs;
    VkResult result = create_buffer(
        device, made, is_sparse ? VK_BUFFER_CREATE_SPARSE_BINDING_BIT : 0, NULL, &needs);

    if (result == VK_SUCCESS)
        result = is_sparse ? back_sparsely(device, made, &needs)
                           : back_whole(device, made, &needs, LOCAL, NULL);
    return finish(device, made, result, block);
}

VkResult vulkan_block_on_host(kp_driver_device *device, uint64_t size, vulkan_block **block)
{
    vulkan_block *made = new_block(size);
    VkMemoryRequirements needs;
    void *host = NULL;
    VkResult result = create_buffer(device, made, 0, NULL, &needs);

    if (result == VK_SUCCESS)
        result = back_whole(device, made, &needs, MAPPABLE, NULL);
    if (result == VK_SUCCESS)
        result = vkMapMemory(device->handle, made->pieces[0], 0, VK_WHOLE_SIZE, 0, &host);
    made->host = host;
    return finish(device, made, result, block);
}

VkResult vulkan_block_import(kp_driver_device *device, void *host, uint64_t size,
                             vulkan_block **block)
{
    VkExternalMemoryBufferCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL, HOST_ALLOCATION};
    VkImportMemoryHostPointerInfoEXT import = {
        VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT, NULL, HOST_ALLOCATION, host};
    VkMemoryHostPointerPropertiesEXT properties = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_HOST_POINTER_PROPERTIES_EXT};
    vulkan_block *made = new_block(size);
    VkMemoryRequirements needs = {0};
    VkResult result = device->vk.GetMemoryHostPointerPropertiesEXT(device->handle, HOST_ALLOCATION,
                                                                   host, &properties);

    if (result == VK_SUCCESS)
        result = create_buffer(device, made, 0, &external, &needs);
    if (result == VK_SUCCESS && needs.size > size)
        result = VK_ERROR_INVALID_EXTERNAL_HANDLE;
    needs.size = size;
    needs.memoryTypeBits &= properties.memoryTypeBits;
    if (result == VK_SUCCESS)
        result = back_whole(device, made, &needs, MAPPABLE, &import);
    /* Drivers also blame a lack of memory for pages that they cannot pin, such as a file's. */
    if (result != VK_SUCCESS)
        result = VK_ERROR_INVALID_EXTERNAL_HANDLE;
    made->host = host;
    return finish(device, made, result, block);
}

void vulkan_block_destroy(kp_driver_device *device, vulkan_block *block)
{
    if (!block)
        return;
    vkDestroyBuffer(device->handle, block->buffer, NULL);
    for (size_t i = 0; i < kp_array_count(block->pieces); i++)
        vkFreeMemory(device->handle, block->pieces[i], NULL);
    device->allocated_bytes -= block->counted_bytes;
    kp_array_free(block->pieces);
    kp_free(block);
}

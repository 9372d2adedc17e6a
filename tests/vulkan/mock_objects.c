/* The mock driver's objects and memory. */
#include "mock.h"

#include <string.h>

enum { CACHE_BYTES = 100, SPARSE_PAGE_BYTES = 64 << 10, BUFFERS = 1 << 16 };

static mock_object *buffers[BUFFERS]; /* by the high word of the address */

bool mock_fails(VkResult as)
{
    return mock.failure == as && atomic_fetch_sub(&mock.calls_to_failure, 1) == 1;
}

static mock_object *new_object(uint64_t size)
{
    mock_object *object = kp_allocate(1, sizeof *object);

    set_loader_magic_value(object);
    object->data = kp_allocate(size, 1);
    mock.objects++;
    return object;
}

VkResult mock_create(void *handle, uint64_t size)
{
    if (mock_fails(VK_ERROR_OUT_OF_DEVICE_MEMORY))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    *(mock_object **)handle = new_object(size);
    return VK_SUCCESS;
}

void mock_destroy(mock_object *object)
{
    if (!object)
        return;
    for (size_t i = 0; i < kp_array_count(object->children); i++)
        mock_destroy(object->children[i]);
    kp_array_free(object->children);
    kp_array_free(object->commands);
    kp_array_free(object->binds);
    kp_free(object->data);
    kp_free(object);
    mock.objects--;
}

void *mock_find(const void *chain, VkStructureType type)
{
    VkBaseOutStructure link;

    for (; chain; chain = link.pNext) {
        memcpy(&link, chain, sizeof link);
        if (link.sType == type)
            break;
    }
    return (void *)chain;
}

#define CREATOR(name, size)                                                               \
    static VkResult create_##name(VkDevice device, const Vk##name##CreateInfo *info,      \
                                  const VkAllocationCallbacks *allocator, Vk##name *made) \
    {                                                                                     \
        return mock_create(made, size);                                                   \
    }
#define DESTROYER(name)                                                \
    static void destroy_##name(VkDevice device, Vk##name handle,       \
                               const VkAllocationCallbacks *allocator) \
    {                                                                  \
        mock_destroy(MOCK(handle));                                    \
    }
#define PLAIN_OBJECTS(X)                              \
    X(CommandPool, 0)                                 \
    X(Fence, 0)                                       \
    X(PipelineLayout, 0)                              \
    X(QueryPool, info->queryCount * sizeof(uint64_t)) \
    X(Semaphore, 0)

#define X(name, size) CREATOR(name, size) DESTROYER(name)
PLAIN_OBJECTS(X)
#undef X
DESTROYER(ShaderModule)
DESTROYER(Pipeline)
DESTROYER(PipelineCache)

static VkResult create_device(VkPhysicalDevice adapter, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device)
{
    return mock_create(device, 0);
}

static void destroy_device(VkDevice device, const VkAllocationCallbacks *allocator)
{
    mock_destroy(MOCK(device));
}

static void get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue)
{
    *queue = (VkQueue)new_object(0);
    KP_PUSH(MOCK(device)->children, MOCK(*queue));
}

static VkResult allocate_commands(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                  VkCommandBuffer *commands)
{
    VkResult result = mock_create(commands, 0);

    if (result == VK_SUCCESS)
        KP_PUSH(MOCK(info->commandPool)->children, MOCK(*commands));
    else
        *commands = VK_NULL_HANDLE;
    return result;
}

/* Pipelines */

static VkResult create_with_code(void *handle, const uint32_t *code, size_t bytes)
{
    VkResult result = mock_create(handle, bytes);

    if (result == VK_SUCCESS) {
        mock_object *made = *(mock_object **)handle;
        made->launch.code = memcpy(made->data, code, bytes);
        made->launch.words = bytes / sizeof *code;
    }
    return result;
}

static VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    return create_with_code(module, info->pCode, info->codeSize);
}

static VkResult create_cache(VkDevice device, const VkPipelineCacheCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkPipelineCache *cache)
{
    VkResult result = mock_create(cache, 0);

    if (result == VK_SUCCESS)
        MOCK(*cache)->number = info->initialDataSize;
    return result;
}

static VkResult get_cache(VkDevice device, VkPipelineCache cache, size_t *size, void *data)
{
    *size = MOCK(cache)->number;
    if (data)
        memset(data, 1, *size);
    return VK_SUCCESS;
}

static VkResult create_pipeline(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const VkComputePipelineCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    mock.compilations += !cache || MOCK(cache)->number != CACHE_BYTES;
    if (cache)
        MOCK(cache)->number = CACHE_BYTES;

    const shader_launch *module = &MOCK(info->stage.module)->launch;
    const VkSpecializationInfo *given = info->stage.pSpecializationInfo;
    VkResult result = create_with_code(pipeline, module->code, module->words * sizeof(uint32_t));
    for (uint32_t i = 0; result == VK_SUCCESS && i < given->mapEntryCount; i++)
        memcpy(&MOCK(*pipeline)->launch.constants[given->pMapEntries[i].constantID],
               (const char *)given->pData + given->pMapEntries[i].offset, sizeof(uint32_t));
    return result;
}

/* Memory */

static VkResult allocate_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    const VkImportMemoryHostPointerInfoEXT *import =
        mock_find(info, VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT);
    uint64_t size = info->allocationSize;

    if (size > MOCK_ALLOCATION_BYTES ||
        mock.bytes[info->memoryTypeIndex] + size > MOCK_FREE_BYTES ||
        (import && mock.refuses_imports))
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (import && ((uintptr_t)import->pHostPointer | size) % MOCK_IMPORT_ALIGNMENT)
        return VK_ERROR_INVALID_EXTERNAL_HANDLE;
    VkResult result = mock_create(memory, import ? 0 : size);
    if (result != VK_SUCCESS)
        return result;
    MOCK(*memory)->bytes = import ? import->pHostPointer : MOCK(*memory)->data;
    if (mock.lanes && !import)
        memset(MOCK(*memory)->bytes, SHADER_RUBBISH, size);
    MOCK(*memory)->size = size;
    MOCK(*memory)->number = info->memoryTypeIndex;
    mock.bytes[info->memoryTypeIndex] += size;
    mock.allocations++;
    return VK_SUCCESS;
}

static void free_memory(VkDevice device, VkDeviceMemory memory,
                        const VkAllocationCallbacks *allocator)
{
    mock.bytes[MOCK(memory)->number] -= MOCK(memory)->size;
    mock.allocations--;
    mock_destroy(MOCK(memory));
}

static VkResult map_memory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                           VkDeviceSize size, VkMemoryMapFlags flags, void **host)
{
    *host = MOCK(memory)->bytes + offset;
    return mock_fails(VK_ERROR_OUT_OF_DEVICE_MEMORY) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

static VkResult get_host_pointer(VkDevice device, VkExternalMemoryHandleTypeFlagBits type,
                                 const void *host, VkMemoryHostPointerPropertiesEXT *properties)
{
    properties->memoryTypeBits = 1 << MOCK_INCOHERENT_MEMORY | 1 << MOCK_UNCACHED_MEMORY;
    return VK_SUCCESS;
}

static VkResult create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkBuffer *buffer)
{
    static _Atomic uint64_t count;
    VkResult result = mock_create(buffer, 0);

    if (result == VK_SUCCESS) {
        MOCK(*buffer)->size = info->size;
        MOCK(*buffer)->number = ++count << 32;
        buffers[(MOCK(*buffer)->number >> 32) % BUFFERS] = MOCK(*buffer);
        MOCK(*buffer)->is_sparse = info->flags & VK_BUFFER_CREATE_SPARSE_BINDING_BIT;
    }
    return result;
}

static void destroy_buffer(VkDevice device, VkBuffer buffer, const VkAllocationCallbacks *allocator)
{
    if (buffer)
        buffers[(MOCK(buffer)->number >> 32) % BUFFERS] = NULL;
    mock_destroy(MOCK(buffer));
}

mock_object *mock_buffer_at(uint64_t address)
{
    mock_object *buffer = buffers[(address >> 32) % BUFFERS];

    return buffer && address - buffer->number < buffer->size ? buffer : NULL;
}

static void get_requirements(VkDevice device, VkBuffer buffer, VkMemoryRequirements *needs)
{
    uint64_t unit = MOCK(buffer)->is_sparse ? SPARSE_PAGE_BYTES : 256;

    *needs = (VkMemoryRequirements){(MOCK(buffer)->size + unit - 1) / unit * unit, unit,
                                    (1 << MOCK_MEMORY_TYPES) - 1};
}

static VkDeviceAddress get_address(VkDevice device, const VkBufferDeviceAddressInfo *info)
{
    return MOCK(info->buffer)->number;
}

static VkResult bind_memory(VkDevice device, VkBuffer buffer, VkDeviceMemory memory,
                            VkDeviceSize offset)
{
    KP_PUSH(MOCK(buffer)->binds, (VkSparseMemoryBind){0, MOCK(buffer)->size, memory, offset, 0});
    return mock_fails(VK_ERROR_OUT_OF_DEVICE_MEMORY) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : VK_SUCCESS;
}

const mock_function mock_object_functions[] = {
#define X(name, size) \
    MOCK_FUNCTION(Create##name, create_##name), MOCK_FUNCTION(Destroy##name, destroy_##name),
    PLAIN_OBJECTS(X)
#undef X
        MOCK_FUNCTION(CreateDevice, create_device),
    MOCK_FUNCTION(DestroyDevice, destroy_device),
    MOCK_FUNCTION(GetDeviceQueue, get_queue),
    MOCK_FUNCTION(AllocateCommandBuffers, allocate_commands),
    MOCK_FUNCTION(CreateShaderModule, create_module),
    MOCK_FUNCTION(DestroyShaderModule, destroy_ShaderModule),
    MOCK_FUNCTION(CreatePipelineCache, create_cache),
    MOCK_FUNCTION(GetPipelineCacheData, get_cache),
    MOCK_FUNCTION(DestroyPipelineCache, destroy_PipelineCache),
    MOCK_FUNCTION(CreateComputePipelines, create_pipeline),
    MOCK_FUNCTION(DestroyPipeline, destroy_Pipeline),
    MOCK_FUNCTION(AllocateMemory, allocate_memory),
    MOCK_FUNCTION(FreeMemory, free_memory),
    MOCK_FUNCTION(MapMemory, map_memory),
    MOCK_FUNCTION(GetMemoryHostPointerPropertiesEXT, get_host_pointer),
    MOCK_FUNCTION(CreateBuffer, create_buffer),
    MOCK_FUNCTION(DestroyBuffer, destroy_buffer),
    MOCK_FUNCTION(GetBufferMemoryRequirements, get_requirements),
    MOCK_FUNCTION(GetBufferDeviceAddress, get_address),
    MOCK_FUNCTION(BindBufferMemory, bind_memory),
    {0},
};
